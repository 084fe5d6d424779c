"""*Seatings*, the sets of teams that may sit down to a labyrinth, and whether a change makes any of them less even.

A family plays with four one day and with two the next. Hedges that even out four corners can tilt a pair of them.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from minotaurus.board.layout import Layout
from minotaurus.bots.playouts import Tally, play_games
from minotaurus.bots.shares import Share
from minotaurus.design.fairness import FAIR_MARGIN, level_opening, unevenness
from minotaurus.errors import MinotaurusError
from minotaurus.game.position import Position
from minotaurus.game.rules import Rules
from minotaurus.game.winnable import refuse_unwinnable
from minotaurus.wording import listed
from minotaurus.work.control import Control

Seating = tuple[str, ...]

_STAGES = 240, 720, 1920
"""The games on each side of a comparison. A seating goes on to the next number only while it looks harmed."""
_LOOKS_HARMED = 0.03
_ERRORS_TO_BE_SURE = 2.3
"""Luck alone adds this many standard errors to a seating's unevenness about once in a hundred comparisons."""


def seatings_of(layout: Layout) -> list[Seating]:
    """Every set of two or more of the board's teams, in clockwise order, the smaller sets first."""
    teams = layout.teams
    return [seating for size in range(2, len(teams) + 1) for seating in combinations(teams, size)]


def seating_in_words(teams: Sequence[str]) -> str:
    """Such as "blue against white", or "blue, red and white"."""
    return " against ".join(teams) if len(teams) == 2 else listed(teams)


class Harm(NamedTuple):
    """A seating that a change has made less even, with its shares of the wins before and after."""

    before: Mapping[str, Share]
    after: Mapping[str, Share]

    @property
    def size(self) -> float:
        """How much further from an equal share its furthest player now is."""
        return _unevenness(self.after) - _unevenness(self.before)

    @property
    def favoured(self) -> str:
        """The player whose share has grown most."""
        return max(self.after, key=lambda team: self.after[team].rate - self.before[team].rate)

    def __str__(self) -> str:
        return f"{seating_in_words(list(self.after))} from {_ratio(self.before)} to {_ratio(self.after)}"


class SeatingComparison:
    """Sets changed designs against one original, in some seatings. The original's games are played only once."""

    def __init__(self, layout: Layout, rules: Rules, seatings: Sequence[Seating], seed: int, control: Control) -> None:
        self._seed = seed
        self._control = control
        openings = {seating: playable_opening(layout, rules, seating) for seating in seatings}
        self._original = {seating: Tally(opening) for seating, opening in openings.items() if opening}

    def harms(self, layout: Layout, rules: Rules) -> list[Harm]:
        """The seatings that this design is shown to make less even, the worst first. Raises `OutOfTime` on a stop."""
        found: list[Harm] = []
        for seating, before in self._original.items():
            # A tilt shows most in a duel, so a three is played only if one of its pairs is harmed.
            is_some_three = len(seating) == 3 < len(layout.teams)
            if is_some_three and not any(set(harm.after) < set(seating) for harm in found):
                continue
            opening = playable_opening(layout, rules, seating)
            if opening and (harm := self._compare(before, Tally(opening))):
                found.append(harm)
        return sorted(found, key=lambda harm: -harm.size)

    def _compare(self, before: Tally, after: Tally) -> Harm | None:
        for games in _STAGES:
            self._play_up_to(after, games)
            if _unevenness(after.shares) <= FAIR_MARGIN:
                return None
            self._play_up_to(before, games)
            harm = Harm(before.shares, after.shares)
            if harm.size < _LOOKS_HARMED:
                return None
        finished = min(len(before.lengths), len(after.lengths))
        equal = 1 / len(after.shares)
        error = math.sqrt(2 * equal * (1 - equal) / max(finished, 1))
        return harm if harm.size > _ERRORS_TO_BE_SURE * error else None

    def _play_up_to(self, tally: Tally, games: int) -> None:
        if tally.games < games:
            tally.add(play_games(tally.position, range(tally.games, games), self._seed, self._control))
        if tally.games < games:
            self._control.check()


def playable_opening(layout: Layout, rules: Rules, seating: Seating) -> Position | None:
    """None if these teams could not play a game to its end, as when two need more room at home than four."""
    try:
        opening = level_opening(layout, rules, seating)
        refuse_unwinnable(opening)
    except MinotaurusError:
        return None
    return opening


def _unevenness(shares: Mapping[str, Share]) -> float:
    return unevenness(share.rate for share in shares.values())


def _ratio(shares: Mapping[str, Share]) -> str:
    return ":".join(f"{share.rate * 100:.0f}" for share in shares.values())
