"""The steps of one proof: decide the question, make its line natural, and say why."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from minotaurus.explain import lines
from minotaurus.explain.commentary import Remark
from minotaurus.explain.effort import Effort
from minotaurus.explain.why import Explanation
from minotaurus.game.history import Entry
from minotaurus.game.moves import Turn
from minotaurus.game.question import CAPTURE, WIN
from minotaurus.questions.rivals import Winner, first_to_win
from minotaurus.search.driver import proved_lines
from minotaurus.search.driver.deepening import IterativeDeepening, Line
from minotaurus.search.shortcuts import PLAN_MODEL

if TYPE_CHECKING:
    # The planner is imported where it is used, since a duel that is won does without it.
    from minotaurus.search.plan.planner import Planner

# What decided a question: the values of `Answer.engine`.
RULES = "rules"
CP_SAT = "cp-sat"
SEARCH = "search"
CP_SAT_AND_SEARCH = "cp-sat and search"

_SHARE_FOR_THE_LINE = 0.12
_NO_LINE = "no line works"


class Proof:
    """Proves the deepening's question. Each step leaves a true result, since the time may run out in the next.

    Only a plan may have unknown rolls here, and is then proved for the luckiest faces. `played` is the turns that led
    to the question, which the sentences count in.
    """

    def __init__(self, deepening: IterativeDeepening, played: Sequence[Turn] = ()) -> None:
        self.deepening = deepening
        self.question = deepening.question
        self.played = played
        self.engine = RULES
        self.reason = ""
        """Why the goal cannot be met. It is set once every number of turns is ruled out."""
        self.rival: Winner | None = None
        """Another team that is proved to win first."""
        self.entries: list[Entry] = []
        """The line, or the refutation, as the rules play it."""
        self.positions = 0
        """Without those for the sentences, which may come later."""
        self._control = deepening.control
        self._turns_taken = Counter(turn.team for turn in played)
        self._refutation: Line = []
        self._too_far = False
        """Counting steps is the reason."""
        self._planner: Planner | None = None

    def run(self, natural: bool = True) -> None:
        """Work until the question is proved or the control says stop. Without `natural`, keep the search's own line."""
        control = self._control
        with control.until_stopped():
            self._decide()
        if natural and self._can_be_explained:
            with control.until_stopped(), control.overtime(proved_lines.OVERTIME):
                self._make_natural()
        line = self.deepening.line
        self.entries = lines.replay(self.question, line or self._refutation, succeeds=bool(line))
        self.positions = control.positions

    @property
    def turns(self) -> int | None:
        """The fewest turns in which the goal is known to be met."""
        return self.deepening.turns

    @property
    def lower_bound(self) -> int:
        """The goal cannot be met in fewer turns than this."""
        return self.question.turns + 1 if self.reason else self.deepening.lower_bound

    @property
    def optimal(self) -> bool:
        """Whether the fewest turns, or the no, is proved."""
        return bool(self.reason) or self.turns == self.lower_bound

    @property
    def line(self) -> tuple[Turn, ...]:
        """The turns that meet the goal, if any were found."""
        return tuple(entry.turn for entry in self.entries) if self.deepening.line else ()

    @property
    def refutation(self) -> tuple[Turn, ...]:
        """For a duel's no: the most promising attempt, and how it is met."""
        return () if self.deepening.line else tuple(entry.turn for entry in self.entries)

    def _decide(self) -> None:
        deepening = self.deepening
        question = self.question
        if question.position.winner or not deepening.deciding_turns:
            self._decide_by_rules()
        elif self._has_plan_model and not question.is_duel:
            self._decide_by_planning()
        else:
            self._decide_by_search()
        # Of equally quick captures, show the one that costs the victim most.
        if deepening.turns and question.goal == CAPTURE and not question.has_unknown_rolls:
            deepening.line = proved_lines.costliest_line(deepening, deepening.turns, deepening.line)

    def _decide_by_rules(self) -> None:
        """The game is over, or none of the team's rolls could end it."""
        question = self.question
        winner = question.position.winner
        if winner == question.team and question.goal == WIN:
            self.deepening.turns = 0
            self.deepening.lower_bound = 0
        elif winner:
            self.reason = f"the game is over, and {winner} has won"
        elif not question.turns:
            self.reason = "its rolls are used up"
        elif question.goal == CAPTURE:
            self.reason = "it has no Minotaur roll"
        else:
            self.reason = "it has no roll that moves a hero"

    def _decide_by_planning(self) -> None:
        """One side chooses every move: CP-SAT bounds the turns, and the search follows its solution."""
        from minotaurus.search.plan.planner import Planner

        self.engine = CP_SAT
        self.deepening.rule_out_before(self.deepening.deciding_turns[0])
        planner = Planner(self.deepening)
        self._planner = planner
        try:
            found_line = planner.run()
        finally:
            if planner.bound_was_short:
                self.engine = CP_SAT_AND_SEARCH
        if not found_line:
            # The no is proved even if the time runs out before there is a better reason.
            self.reason = _NO_LINE
            self.reason = planner.why_not()

    def _decide_by_search(self) -> None:
        """The search alone, one deciding turn deeper at a time."""
        deepening = self.deepening
        self.engine = SEARCH
        if turns := deepening.fewest_turns():
            deepening.record(proved_lines.main_line(deepening, turns))
            return
        if self.question.is_duel:
            self.reason = "there is a defence to every attempt"
            self._refutation = proved_lines.refutation(deepening)
        else:
            self.reason = _NO_LINE
        if self._has_plan_model:
            from minotaurus.search.plan.planner import why_too_far
            from minotaurus.search.plan.relaxation import relax

            horizon = deepening.search(deepening.deciding_turns[-1]).horizon
            if too_far := why_too_far(self.question, horizon, relax(horizon, self._control), self._control):
                self.reason = too_far
                self._too_far = True

    @property
    def _has_plan_model(self) -> bool:
        return PLAN_MODEL.holds_for(self.question.position.engine.tables)

    @property
    def _can_be_explained(self) -> bool:
        is_decided = bool(self.deepening.line or self.reason)
        # Ctrl-C may have left the tables half written.
        return is_decided and self.engine != RULES and not self._control.interrupted

    @cached_property
    def _unopposed(self) -> IterativeDeepening:
        """The same question with the other teams standing still."""
        return lines.unopposed(self.deepening)

    def _make_natural(self) -> None:
        """Replace the search's own line by one that keeps to the proof and that a person would play."""
        deepening = self.deepening
        effort = Effort(self._control, _SHARE_FOR_THE_LINE)
        if deepening.turns:
            deepening.line = lines.natural_main_line(deepening, effort)
            return
        if not self.question.is_duel:
            return
        last = deepening.deciding_turns[-1]
        defences = [deepening.search(last)]
        hopes = [self._unopposed.search(last)]
        self._refutation = lines.natural_line(self.question, None, defences, effort, hopes) or self._refutation
        if not self._too_far:
            self.rival = first_to_win(deepening, self._refutation, self._turns_taken)
        if self.rival:
            self._refutation = self.rival.line
            self.reason = self.rival.reason

    def why(self) -> tuple[Remark, ...]:
        """Sentences that explain the result of `run`: as many as are found before the control says stop."""
        if not self._can_be_explained or self.question.has_unknown_rolls:
            return ()
        explanation = Explanation(self.deepening, self.entries, self._turns_taken)
        with self._control.until_stopped(), self._control.overtime(proved_lines.OVERTIME):
            self._control.check()
            if self.rival:
                explanation.of_a_lost_race(self.rival.team)
            elif self.deepening.turns:
                explanation.of_a_yes(self._planner)
            elif self.question.is_duel and not self._too_far:
                explanation.of_a_no(self._unopposed)
            else:
                explanation.of_a_no(None)
        return explanation.remarks
