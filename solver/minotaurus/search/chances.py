"""The answer to a question with unknown rolls."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from minotaurus.game.question import CAPTURE, HELPING, Question
from minotaurus.game.rolls import SKIP, UNKNOWN
from minotaurus.search.answer import Answer
from minotaurus.wording import counted


@dataclass(frozen=True)
class Chance:
    """Proved bounds on a probability. It prints as "7.4%", or as "5% to 12%" until they meet."""

    low: Fraction
    high: Fraction

    @property
    def exact(self) -> Fraction | None:
        return self.low if self.low == self.high else None

    def __str__(self) -> str:
        if self.exact is not None:
            return _percent(self.low, round(self.low * 1000))
        return f"{_percent(self.low, self.low * 1000 // 1)} to {_percent(self.high, -(-self.high * 1000 // 1))}"

    def to_json(self) -> dict[str, Any]:
        settled = self.exact is not None
        return {
            "chance": float(self.low) if settled else None,
            "fraction": str(self.low) if settled else None,
            "low": float(self.low),
            "high": float(self.high),
        }


def _percent(chance: Fraction, thousandths: int) -> str:
    """Only what is impossible reads 0%, and only what is certain 100%."""
    if 0 < chance < 1 and thousandths in (0, 1000):
        return "over 99.9%" if thousandths else "under 0.1%"
    return f"{thousandths / 10:g}%"


@dataclass(frozen=True, kw_only=True)
class Odds:
    question: Question
    by_turns: tuple[Chance, ...]
    """The chance within 1 turn, within 2, and so on."""
    luckiest: Answer | None
    """The quickest way with the luckiest faces while the others stand still. It may take more turns than were asked."""
    positions: int = 0
    seconds: float = 0.0

    @property
    def chance(self) -> Fraction | None:
        """None if it is not proved."""
        return self.by_turns[-1].exact

    @property
    def low(self) -> Fraction:
        return self.by_turns[-1].low

    @property
    def high(self) -> Fraction:
        return self.by_turns[-1].high

    @property
    def lucky_rolls(self) -> tuple[str, ...]:
        return tuple(turn.roll for turn in self.luckiest.line) if self.luckiest else ()

    @property
    def summary(self) -> str:
        """The answer in a sentence or two."""
        question, luckiest, rolls = self.question, self.luckiest, ", ".join(self.lucky_rolls)
        task = f"{'make a capture' if question.goal == CAPTURE else 'win'} in {counted(question.turns, 'turn')}"
        others_move = any(team != question.team and roll != SKIP for team, roll in question.schedule)
        setting = "with the others standing still"
        if others_move:
            setting = "with the others helping" if question.opponents == HELPING else "against the best defence"
        chance = f"{setting} the chance is {self.by_turns[-1]}"
        if winner := question.position.winner:
            return f"Yes: {winner} has already won." if self.high else f"No: the game is over, and {winner} has won."
        if luckiest and luckiest.turns and luckiest.turns <= question.turns:
            sooner = f"in {luckiest.turns} " if luckiest.turns < question.turns else ""
            lucky = f"{task}, for instance {sooner}with {rolls}"
            if self.high == 0:
                return f"No: if the others stood still, {question.team} could {lucky}; but {chance}."
            if others_move and not self.low:
                return f"If the others stood still, {question.team} could {lucky}; {chance}."
            return f"Yes, {question.team} can {lucky}; {chance}."
        if self.high:
            return f"For {question.team} to {task}, {chance}."
        unknown = question.rolls[question.team].count(UNKNOWN)
        how = "whatever else it rolls" if unknown else "not with these rolls"
        said = f"No, {question.team} cannot {task}, {'not with any rolls' if unknown == question.turns else how}."
        if luckiest and luckiest.turns and luckiest.optimal:
            luck = "With luck, and the others standing still," if others_move else "With luck"
            return f"{said} {luck} it takes {luckiest.turns}: {rolls}."
        return said

    def to_json(self) -> dict[str, Any]:
        luckiest = self.luckiest and {
            "turns": self.luckiest.turns,
            "optimal": self.luckiest.optimal,
            "rolls": list(self.lucky_rolls),
            "line": [turn.to_json() for turn in self.luckiest.line],
        }
        return {
            **self.by_turns[-1].to_json(),
            "summary": self.summary,
            "by_turns": [{"turns": turns, **chance.to_json()} for turns, chance in enumerate(self.by_turns, 1)],
            "luckiest": luckiest,
            "question": self.question.to_json(),
            "positions": self.positions,
            "seconds": round(self.seconds, 4),
        }
