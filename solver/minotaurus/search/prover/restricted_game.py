"""A game in which one side does not try all of its moves."""

from typing import NamedTuple

from minotaurus.game.rolls import MINOTAUR, WALL

CHOSEN_NARROWLY = frozenset([WALL, MINOTAUR])


class Game(NamedTuple):
    """A restriction as it bears on one horizon."""

    number: int = 0
    """Which set of idle rolls it has."""
    idle: frozenset[str] = frozenset()
    last_idle: int = -1
    last_narrow: int = -1
    """The last plies on which the defenders, and the team's side, do not try everything."""

    def restricts(self, ply: int, roll: str, attacking: bool) -> bool:
        return ply <= self.last_narrow and roll in CHOSEN_NARROWLY if attacking else roll in self.idle

    def guesses(self, reached: bool) -> int:
        """Its shelf of the table for those in which the goal is reached, or for the others."""
        return 2 * self.number + 1 + reached
