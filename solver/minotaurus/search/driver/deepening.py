"""Iterative deepening: a search for each number of turns, and what they have established so far."""

from collections import Counter

from minotaurus.game.engine import Action
from minotaurus.game.question import Question
from minotaurus.search.driver.exact import Search
from minotaurus.search.horizon import Horizon
from minotaurus.work.control import DEFAULT_MEMORY_LIMIT, Control, MemoryBudget

Line = list[tuple[str, Action]]
"""The face and the move of each ply."""


class IterativeDeepening:
    """The searches of one question, one for each number of turns, and the bounds that they have proved.

    The bounds are recorded as they are found, so a search that is cut short still has something to say.
    """

    def __init__(self, question: Question, control: Control, memory_limit: float | None = DEFAULT_MEMORY_LIMIT) -> None:
        self.question = question
        self.control = control
        self.memory = MemoryBudget(memory_limit)
        whole = Horizon(question, question.turns)
        own = [ply for ply in whole.plies if ply.seat == whole.seat]
        self.deciding_turns = [turn for turn, ply in enumerate(own, 1) if whole.can_decide(ply)]
        """The numbers of turns that could be the answer."""
        self.searches: dict[tuple[int, int | None], Search] = {}
        self.lower_bound = 1
        """The goal cannot be met in fewer turns than this."""
        self.turns: int | None = None
        """The fewest in which the goal is known to be met, by `line`."""
        self.line: Line = []

    def search(self, turns: int, least_loss: int | None = None) -> Search:
        """The search that covers so many turns. It is made when first asked for, and then kept.

        With `least_loss`, only a capture that costs its victim so many steps meets the goal.
        """
        if (turns, least_loss) not in self.searches:
            horizon = Horizon(self.question, turns, least_loss)
            latest = next(reversed(self.searches.values()), None)
            self.searches[turns, least_loss] = Search(horizon, self.control, self.memory, latest)
        return self.searches[turns, least_loss]

    @property
    def fired(self) -> Counter[str]:
        """How often each pruning rule was used, outside machine code."""
        return sum((search.horizon.fired for search in self.searches.values()), Counter())

    def succeeds(self, turns: int) -> bool:
        """Prove whether the goal can be met within so many turns."""
        search = self.search(turns)
        return search.decide(0, search.horizon.root).value > 0

    def fewest_turns(self) -> int | None:
        """Prove the fewest turns in which the goal is met, or None if it cannot be."""
        for turns in self.deciding_turns:
            self.rule_out_before(turns)
            if self.succeeds(turns):
                return turns
        return None

    def rule_out_before(self, turns: int) -> None:
        """Record that fewer turns are proved too few."""
        self.lower_bound = turns
        self._report()

    def record(self, line: Line) -> None:
        """Record a line that meets the goal. It may be quicker than the number of turns that it was sought for."""
        self.turns = sum(team == self.question.team for team, _ in self.question.schedule[: len(line)])
        self.line = line
        self._report()

    def _report(self) -> None:
        goal = self.question.goal
        said = []
        if self.lower_bound > 1:
            said.append(f"no {goal} in {self.lower_bound - 1} or fewer")
        if self.turns:
            said.append(f"a {goal} in {self.turns} is found")
        if len(said) < 2:
            said.append(f"trying {self.lower_bound}")
        self.control.report("; ".join(said))
