"""A livelier game from a few strokes: entrants for the `contest`, in which the design has to beat itself."""

from collections.abc import Mapping
from random import Random

from minotaurus.board.bitboard import bitboard, bits
from minotaurus.board.layout import Layout
from minotaurus.bots.playouts import Tally
from minotaurus.design.contest import Contest
from minotaurus.design.courts import court_wall
from minotaurus.design.finalist import Finalist, Target
from minotaurus.design.pace import LENGTH_MARGIN
from minotaurus.design.qualities import QualityGames
from minotaurus.design.repairing import edits
from minotaurus.design.repairing.aim import GAMES_WITH_HEAT
from minotaurus.design.repairing.completing import Completer
from minotaurus.design.repairing.draft import Draft
from minotaurus.design.repairing.rule_changes import RuleChanges
from minotaurus.design.repairing.strengths import Strengths
from minotaurus.design.symmetry import BOTH, mirrors
from minotaurus.design.trials import play_up_to, raise_stop
from minotaurus.design.yardstick import classic_for
from minotaurus.game.position import Position
from minotaurus.work.control import Control

_MOST_CHANGES = 48
"""Twelve for each quarter of a baseplate."""
_GAMES_AS_IT_IS = 3840
_STROKES_TO_CHOOSE_FROM = 8
_TRIES = 6
_MOST_TILT = 0.1
"""The most by which an edit may be guessed to shift the strength of one corner against another's."""


def liven(
    draft: Draft,
    hedges: int,
    rule_changes: RuleChanges,
    bricks: Mapping[str, int] | None,
    turns: float | None,
    seed: int,
    control: Control,
) -> Finalist | None:
    """The liveliest edit of these hedges that is found; None if there is none to try. Raises `OutOfTime` on a stop.

    Its games take about so many `turns`; or else no longer than about the design's own, or than the classic's.
    """
    random = Random(f"liven {seed}")
    opening = draft.opening(hedges, rule_changes)
    control.report("playing it, to see how lively it is")
    as_it_is = QualityGames(opening, random.getrandbits(31))
    with control.share_of_time(0.15):
        for games in _GAMES_AS_IT_IS // 8, _GAMES_AS_IT_IS:
            as_it_is.play(games, control)
    raise_stop(control)
    if turns:
        limits = turns * (1 - LENGTH_MARGIN), turns * (1 + LENGTH_MARGIN)
    else:
        limits = 0, max(as_it_is.tally.median_turns * (1 + LENGTH_MARGIN), classic_for(opening).median_turns)
    with_heat = Tally(opening)
    play_up_to(with_heat, GAMES_WITH_HEAT // 2, seed, control, heat=True)
    breeder = _Breeder(draft, hedges, rule_changes, bricks, with_heat, random, control)
    return Contest(breeder.breed, Target("the design as it was", as_it_is.qualities, *limits), random, control).run()


class _Breeder:
    """Makes a stroke or two where heroes walk, alike in all quarters."""

    def __init__(
        self,
        draft: Draft,
        first: int,
        rule_changes: RuleChanges,
        bricks: Mapping[str, int] | None,
        played: Tally,
        random: Random,
        control: Control,
    ) -> None:
        self._draft = draft
        self._first = first
        self._rule_changes = rule_changes
        self._random = random
        self._players = len(played.position.players)
        self._traffic = edits.Traffic(draft, first, played)
        self._completer = Completer(draft, first, played, bricks, _MOST_CHANGES, random, control)
        self._strengths = Strengths(draft, played.position, random)
        self._guess = self._strengths.of(first)
        self._symmetries = [
            mirror
            for mirror in draft.symmetries
            if all(first >> draft.image(cell, mirror) & 1 for cell in bits(first & draft.inside))
        ]
        """Those that the hedges have exactly. An edit keeps them."""
        if not first & draft.inside:
            self._symmetries = mirrors(draft.layout, BOTH)[1:]

    def breed(self, parent: Layout | None) -> Position | None:
        """The opening with an edit of the parent, or else of the first hedges; None if no try came to anything."""
        hedges = bitboard(*parent.terrain).hedges if parent else self._first
        for _ in range(_TRIES):
            edited = self._completer.complete(hedges, self._strokes(hedges), self._symmetries)
            if edited not in (None, hedges, self._first) and edited and not self._tilts(edited):
                return self._draft.opening(edited, self._rule_changes)
        return None

    def _strokes(self, hedges: int) -> int:
        draft = self._draft
        random = self._random
        wall = draft.board.mask(court_wall(draft.with_hedges(hedges).layout, random))
        if wall and not wall & ~draft.changeable and random.random() < 0.6:
            return wall
        cells = 0
        strokes = self._traffic.strokes(hedges, [0] * self._players, _STROKES_TO_CHOOSE_FROM, random)
        for stroke in sorted(strokes, key=lambda it: it.oddness + 4 * random.random())[: random.choice((1, 1, 2))]:
            cells |= edits.with_images(draft, hedges, stroke, self._symmetries).cells
        return cells

    def _tilts(self, hedges: int) -> bool:
        if len(self._symmetries) >= 3:
            return False
        shifts = self._strengths.of(hedges).plus(self._guess, -1).strengths
        return max(shifts) - min(shifts) > _MOST_TILT
