"""Every move of one turn, best first."""

from dataclasses import dataclass
from typing import Any

from minotaurus.game.moves import Move, Turn
from minotaurus.game.question import Question
from minotaurus.search.answer import Capture
from minotaurus.search.chances import Chance
from minotaurus.wording import counted


@dataclass(frozen=True, kw_only=True)
class RankedMove:
    turn: Turn
    moves: tuple[Move, ...]
    """The move itself first; for a wall, then every other landing of that wall with the same outcome."""
    rank: int
    """From 1. Equally good moves share one."""
    outcome: str
    """What it leads to for the asking team, in words: "wins in 3", "no win", "41.7%", "needs 31 steps"."""
    turns: int | None = None
    """The fewest turns of the asking team, counted from before the move."""
    proved: bool = True
    chance: Chance | None = None
    """Where rolls are unknown."""
    capture: Capture | None = None
    steps: int | None = None
    """For interceptions: the steps that the target still needs, or None if it is cut off."""

    @property
    def move(self) -> Move:
        return self.turn.move

    def to_json(self) -> dict[str, Any]:
        return {
            "move": str(self.move),
            "outcome": self.outcome,
            "turns": self.turns,
            "rank": self.rank,
            "proved": self.proved,
            "path": list(map(str, self.turn.path)),
            "others": list(map(str, self.moves[1:])),
            "capture": self.capture and self.capture.to_json(),
            "steps": self.steps,
            **(self.chance.to_json() if self.chance else {}),
        }


@dataclass(frozen=True, kw_only=True)
class Ranking:
    question: Question
    """Its first turn is the one ranked, and its asking team the one whose outcomes are given."""
    moves: tuple[RankedMove, ...]
    summary: str
    positions: int = 0
    seconds: float = 0.0

    @property
    def proved(self) -> bool:
        return all(move.proved for move in self.moves)

    @property
    def assumptions(self) -> tuple[str, ...]:
        question = self.question
        if question.turns:
            return question.assumptions
        heroes = counted(question.position.heroes_to_win, "hero", "heroes")
        return (
            f"{self.moves[0].turn.team.capitalize()} has rolled the Minotaur.",
            f"{question.team.capitalize()} has no rolls, so moves rank by the steps it needs to get {heroes} home.",
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "team": self.moves[0].turn.team,
            "roll": self.moves[0].turn.roll,
            "summary": self.summary,
            "proved": self.proved,
            "moves": [move.to_json() for move in self.moves],
            "question": self.question.to_json() | {"assumptions": list(self.assumptions)},
            "positions": self.positions,
            "seconds": round(self.seconds, 4),
        }
