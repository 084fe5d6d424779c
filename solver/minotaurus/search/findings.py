"""What a search has established so far. It outlives the search, so that one cut short still has something to say."""

from dataclasses import dataclass, field

from minotaurus.game.question import Question
from minotaurus.search.control import Control
from minotaurus.search.duel.ladder import Line

CP_SAT, SEARCH, CP_SAT_AND_SEARCH, RULES = "cp-sat", "search", "cp-sat and search", "rules"


@dataclass
class Findings:
    question: Question
    control: Control
    engine: str = RULES
    lower_bound: int = 1
    turns: int | None = None
    line: Line = field(default_factory=list)
    refutation: Line = field(default_factory=list)
    reason: str = ""

    def rule_out_before(self, turns: int) -> None:
        self.lower_bound = turns
        self._report()

    def rule_out_all(self, reason: str) -> None:
        self.lower_bound, self.reason = self.question.turns + 1, reason

    def record(self, turns: int, line: Line) -> None:
        self.turns, self.line = turns, line
        self._report()

    def _report(self) -> None:
        goal = self.question.goal
        known = [f"no {goal} in {self.lower_bound - 1} or fewer"] if self.lower_bound > 1 else []
        known += [f"a {goal} in {self.turns} is found"] if self.turns else []
        self.control.report("; ".join([*known, f"trying {self.lower_bound}"][: 2 if self.turns else None]))
