"""A game in which one side does not try all of its moves."""

from typing import NamedTuple

from minotaurus.game.rolls import MINOTAUR, WALL

CHOSEN_NARROWLY = frozenset([WALL, MINOTAUR])
"""The rolls on which a narrow attack tries only its likeliest moves."""


class RestrictedGame(NamedTuple):
    """Which moves the prover leaves out. The default is the whole game; `driver/portfolio.py` chooses others."""

    number: int = 0
    """Games with the same `idle` have the same number."""
    idle: frozenset[str] = frozenset()
    """The rolls on which the defenders only wait."""
    last_idle: int = -1
    last_narrow: int = -1
    """The last plies on which the defenders, and the team's side, do not try everything."""

    def restricts(self, ply: int, roll: str, attacking: bool) -> bool:
        """Whether the mover tries only some of its moves."""
        if attacking:
            return ply <= self.last_narrow and roll in CHOSEN_NARROWLY
        return roll in self.idle

    def guesses(self, reached: bool) -> int:
        """The number under which the table keeps this game's unproved successes, or its unproved failures."""
        return 2 * self.number + (2 if reached else 1)
