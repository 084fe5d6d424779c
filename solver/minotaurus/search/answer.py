"""The answer to a question."""

from dataclasses import dataclass
from typing import Any

from minotaurus.board.spaces import Space
from minotaurus.game.moves import Move, Turn
from minotaurus.game.question import CAPTURE, Question
from minotaurus.search.control import DEFAULT_TIME_LIMIT
from minotaurus.wording import counted

YES, NO, UNDECIDED = "yes", "no", "unknown"


@dataclass(frozen=True, kw_only=True)
class Capture:
    team: str
    space: Space
    steps_lost: int | None
    """How much farther from home the victim is on its block. None if it had no way home, before or after."""

    def __str__(self) -> str:
        caught = f"the {self.team} hero on {self.space}"
        if not self.steps_lost:
            return caught if self.steps_lost is None else f"{caught}, which is then no farther from home"
        return f"{caught}, which {'gains' if self.steps_lost < 0 else 'loses'} {counted(abs(self.steps_lost), 'step')}"

    def to_json(self) -> dict[str, Any]:
        return {"team": self.team, "space": str(self.space), "steps_lost": self.steps_lost}


@dataclass(frozen=True, kw_only=True)
class Answer:
    question: Question
    verdict: str
    """"yes", "no", or "unknown" if the search was cut short before it found either."""
    turns: int | None
    optimal: bool
    """The fewest turns, or the no, is proved."""
    lower_bound: int
    """The goal cannot be met in fewer turns than this."""
    line: tuple[Turn, ...] = ()
    """For a yes; in a duel, against the longest defence."""
    refutation: tuple[Turn, ...] = ()
    """For a duel's no: the most promising attempt, and how it is met."""
    reason: str = ""
    """For a no."""
    capture: Capture | None = None
    engine: str
    positions: int = 0
    seconds: float = 0.0

    @property
    def summary(self) -> str:
        """The answer in a sentence."""
        team, goal = self.question.team, self.question.goal
        if self.turns == 0:
            return f"Yes: {team} has {'made the capture' if goal == CAPTURE else 'already won'}."
        if self.turns:
            deed = "makes a capture" if goal == CAPTURE else "wins"
            against = " against the best defence" if self.question.is_duel else ""
            caught = f": {self.capture}" if self.capture else ""
            doubt = "" if self.optimal else f" That is not proved fastest: it takes at least {self.lower_bound}."
            return f"Yes, {team} {deed} in {counted(self.turns, 'turn')}{against}{caught}.{doubt}"
        if self.verdict == NO:
            deed = "make a capture" if goal == CAPTURE else "win"
            within = f" in {counted(self.question.turns, 'turn')}" if self.question.turns else ""
            return f"No, {team} cannot {deed}{within}: {self.reason}."
        if self.lower_bound <= 1:
            return "Unknown: the search was stopped before it proved anything."
        return f"Unknown: no {goal} in {self.lower_bound - 1} or fewer; {self.lower_bound} is undecided."

    def after(self, *moves: Move | str, time_limit: float | None = DEFAULT_TIME_LIMIT) -> "Answer":
        """The answer once these moves, one for each turn of the question in order, are played."""
        from minotaurus.search.solving import solve_after  # It builds answers, so it imports this module.

        return solve_after(self.question, moves, time_limit=time_limit)

    def reply(self, *moves: Move | str, time_limit: float | None = DEFAULT_TIME_LIMIT) -> Turn | None:
        """The best next turn after these moves: the winning reply to a defence, or the defence to an attempt.

        None if play is over, if a plan can no longer succeed, or if the time ran out.
        """
        answer = self.after(*moves, time_limit=time_limit)
        return next(iter(answer.line or answer.refutation), None)

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "turns": self.turns,
            "optimal": self.optimal,
            "lower_bound": self.lower_bound,
            "summary": self.summary,
            "reason": self.reason or None,
            "line": [turn.to_json() for turn in self.line],
            "refutation": [turn.to_json() for turn in self.refutation],
            "capture": self.capture and self.capture.to_json(),
            "question": self.question.to_json(),
            "engine": self.engine,
            "positions": self.positions,
            "seconds": round(self.seconds, 4),
        }
