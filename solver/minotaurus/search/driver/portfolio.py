"""Restricted games. A side that succeeds with only some of its moves succeeds with all, and that is quicker to prove.

A defence that needs only walls does not depend on where the Minotaur stands, so the team's Minotaur rolls add nothing
to its proof. A win that needs no clever wall is found without refuting a thousand walls first.
"""

from collections.abc import Iterator
from typing import NamedTuple

from minotaurus.game.rolls import HERO_STEPS, MINOTAUR, WALL
from minotaurus.search.horizon import Horizon
from minotaurus.search.prover.restricted_game import CHOSEN_NARROWLY, RestrictedGame

_FIRST_POSITIONS_FOR_A_PLY = 12
_GROWTH_OF_EFFORT = 1.4
_GROWTH_BETWEEN_PAUSES = 3
_SHARE_AGAINST_ONE = 0.25
_SHARE_AGAINST_SEVERAL = 3
"""The unrestricted game's effort. Moving heroes makes the largest proofs, but one of several teams often wins first."""
FIRST_ATTEMPT = 24
"""The positions of a search's first attempt. They settle most, and if not, machine code may take over."""


class Restriction(NamedTuple):
    """Which moves the two sides leave out in a restricted game. The default leaves out none."""

    idle: frozenset[str] = frozenset()
    """The rolls on which the defenders only wait. Then a result in their favour is a proof, and any other a guess."""
    narrow: bool = False
    """Whether the team's side tries only its likeliest wall and Minotaur moves. Then the converse holds."""

    def proves(self, reached: bool) -> bool:
        """Whether this result of the restricted game holds for the whole game too."""
        return not self.idle if reached else not self.narrow


class Portfolio:
    """The restricted games of one horizon, which take turns with growing effort until one of them gives a proof."""

    def __init__(self, horizon: Horizon) -> None:
        self._horizon = horizon
        plies = horizon.plies[: horizon.end]
        self._numbers: dict[frozenset[str], int] = {frozenset(): 0}
        attackers_faces = {face for ply in plies if ply.attacking for face in horizon.faces_of(ply)}
        defenders_faces = frozenset(face for ply in plies if not ply.attacking for face in horizon.faces_of(ply))
        heroes = defenders_faces.intersection(HERO_STEPS)
        walls = defenders_faces & {WALL}
        minotaur = defenders_faces & {MINOTAUR}
        # An exact chance needs both of its bounds tight, and a restricted game seldom gives that.
        defended = bool(heroes | walls | minotaur) and horizon.certain[0] == 1
        self._idles = [heroes | minotaur, heroes | walls, heroes, frozenset()] if defended else []
        """The sets of rolls on which the defenders may idle, the largest first."""
        self._may_narrow = bool(attackers_faces & CHOSEN_NARROWLY)
        several = len({ply.seat for ply in plies if not ply.attacking}) > 1
        self._whole_share = _SHARE_AGAINST_SEVERAL if several else _SHARE_AGAINST_ONE
        self._first_effort = float(_FIRST_POSITIONS_FOR_A_PLY * (len(plies) + 1))
        self._last_proof = Restriction()
        self._is_new = True
        self._open: dict[frozenset[str], bool] = {}
        """For each set of idle rolls that may yet give a proof, whether the narrow game is still undecided."""

    def game(self, restriction: Restriction) -> RestrictedGame:
        """The restriction as the prover needs it for this horizon."""
        idle = restriction.idle
        last_with = self._horizon.last_ply_with
        last_narrow = last_with(True, CHOSEN_NARROWLY) if restriction.narrow else -1
        number = self._numbers.setdefault(idle, len(self._numbers))
        return RestrictedGame(number, idle, last_with(False, idle), last_narrow)

    def attempts(self) -> Iterator[tuple[Restriction, float]]:
        """Each game to try with its effort in positions, without end. Say what came of it with `settles`."""
        self._open = dict.fromkeys(self._idles, self._may_narrow)
        effort = self._first_effort
        # What is asked next is mostly easy, and often part of the last proof.
        if self._is_new:
            self._is_new = False
            yield self._last_proof, FIRST_ATTEMPT
        yield self._last_proof, effort
        while not self._idles:
            # The pauses let machine code take over, and then a second core.
            self._first_effort *= _GROWTH_BETWEEN_PAUSES
            yield Restriction(), self._first_effort
        while True:
            for idle in list(self._open):
                if idle in self._open:
                    share = 1 if idle or len(self._open) == 1 else self._whole_share
                    yield Restriction(idle, self._open[idle]), effort * share
            effort *= _GROWTH_OF_EFFORT

    def settles(self, restriction: Restriction, reached: bool) -> bool:
        """Whether the result is a proof. If not, it shows which other games are not worth playing."""
        if restriction.proves(reached):
            self._last_proof = restriction
        elif reached:
            # The defenders lose with these rolls idle, and so they do with more.
            self._open = {idle: narrow for idle, narrow in self._open.items() if not idle >= restriction.idle}
        else:
            # The narrow attack fails against this defence, and so it does against any stronger one.
            self._open = {idle: narrow and not idle <= restriction.idle for idle, narrow in self._open.items()}
        return restriction.proves(reached)
