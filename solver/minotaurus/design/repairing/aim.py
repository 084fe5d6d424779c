"""What a repair by games between bots is to reach: even corners, a length of game, or both."""

from typing import NamedTuple

from minotaurus.bots.playouts import Tally
from minotaurus.design.fairness import judge
from minotaurus.design.pace import LENGTH_MARGIN

FRESH_SEEDS = 1_000_003
"""Multiples of this, added to a seed, give games that no search with that seed has seen."""

GAMES_WITH_HEAT = 480
"""The first games on a design, whose heat maps show where a change is likely to tell."""


class Aim(NamedTuple):
    """What is asked of a design's games."""

    fair: bool
    """Whether the corners are to be even."""
    turns: float | None
    """The length that the median game is to have, if any."""

    @property
    def needs_games(self) -> bool:
        """Whether anything is asked at all."""
        return self.fair or self.turns is not None

    @property
    def games_to_confirm(self) -> int:
        """The fewest fresh games that confirm a result."""
        return 3600 if self.fair else 1500

    def is_met(self, tally: Tally) -> bool:
        """Whether these games show all that is asked."""
        return self.has_length(tally) and (not self.fair or judge(tally).corners_even)

    def has_length(self, tally: Tally) -> bool:
        """Whether the games are about as long as asked. Any length will do if none is asked."""
        return abs(self.length_error(tally)) <= LENGTH_MARGIN

    def length_error(self, tally: Tally) -> float:
        """By what share of the length asked the median game is too long; negative if it is too short."""
        return tally.median_turns / self.turns - 1 if self.turns else 0.0
