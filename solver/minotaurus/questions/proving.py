"""The steps of `solve`: prove the answer, make its line natural, say why. To follow a question, start at `search`."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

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
from minotaurus.search.plan.planner import Planner, why_too_far
from minotaurus.search.plan.relaxation import relax
from minotaurus.search.shortcuts import PLAN_MODEL

CP_SAT = "cp-sat"
SEARCH = "search"
CP_SAT_AND_SEARCH = "cp-sat and search"
RULES = "rules"

_SHARE_FOR_THE_LINE = 0.12


class Proof:
    """Each step leaves a whole answer, as the time may run out in the next. `played` is the turns before it."""

    def __init__(self, deepening: IterativeDeepening, played: Sequence[Turn] = ()) -> None:
        self.deepening = deepening
        self._question = deepening.question
        self._control = deepening.control
        self._taken = Counter(turn.team for turn in played)
        self.engine = RULES
        self.reason = ""
        """Set once every number of turns is ruled out."""
        self.rival: Winner | None = None
        self.entries: list[Entry] = []
        """The line, or the refutation, as the rules play it."""
        self.positions = 0
        """Without those for the sentences, which may come later."""
        self._refutation: Line = []
        self._too_far = False
        """Counting steps is the reason."""
        self._planner: Planner | None = None

    def run(self, natural: bool = True) -> None:
        """Until it is proved or stopped."""
        deepening = self.deepening
        control = self._control
        with control.until_stopped():
            self.search()
        if natural and self.can_be_explained:
            with control.until_stopped(), control.overtime(proved_lines.OVERTIME):
                self._make_natural()
        self.entries = lines.replay(self._question, deepening.line or self._refutation, succeeds=bool(deepening.line))
        self.positions = control.positions

    @property
    def can_be_explained(self) -> bool:
        # Ctrl-C may have left the tables half written.
        return not self._control.interrupted and bool(self.deepening.line or self.reason) and self.engine != RULES

    def search(self) -> None:
        deepening = self.deepening
        question = self._question
        has_model = PLAN_MODEL.holds_for(question.position.engine.tables)
        # 1. The rules alone decide it.
        if (winner := question.position.winner) == question.team and question.goal == WIN:
            deepening.turns = deepening.lower_bound = 0
        elif winner:
            self.reason = f"the game is over, and {winner} has won"
        elif not deepening.deciding_turns:
            lacking = "Minotaur roll" if question.goal == CAPTURE else "roll that moves a hero"
            self.reason = f"it has no {lacking}" if question.turns else "it has no rolls"
        # 2. A plan: CP-SAT bounds the turns, and the search follows its solution.
        elif has_model and not question.is_duel:
            self.engine = CP_SAT
            deepening.rule_out_before(deepening.deciding_turns[0])
            planner = self._planner = Planner(deepening)
            try:
                self.reason = "" if planner.run() else "no line works"
            finally:
                self.engine = CP_SAT_AND_SEARCH if planner.bound_was_short else CP_SAT
            self.reason = self.reason and planner.why_not()
        # 3. Anything else: the search alone, one deciding turn deeper at a time.
        else:
            self.engine = SEARCH
            if turns := deepening.fewest_turns():
                deepening.record(proved_lines.main_line(deepening, turns))
            else:
                self.reason = "there is a defence to every attempt" if question.is_duel else "no line works"
                self._refutation = proved_lines.refutation(deepening) if question.is_duel else []
                if has_model:
                    horizon = deepening.search(deepening.deciding_turns[-1]).horizon
                    too_far = why_too_far(question, horizon, relax(horizon, self._control), self._control)
                    self.reason = too_far or self.reason
                    self._too_far = bool(too_far)
        # 4. Of equally quick captures, the one that costs the victim most.
        if deepening.turns and question.goal == CAPTURE and not question.has_unknown_rolls:
            deepening.line = proved_lines.costliest_line(deepening, deepening.turns, deepening.line)

    @cached_property
    def alone(self) -> IterativeDeepening:
        return lines.unopposed(self.deepening)

    def _make_natural(self) -> None:
        deepening = self.deepening
        effort = Effort(self._control, _SHARE_FOR_THE_LINE)
        if deepening.turns:
            deepening.line = lines.natural_main_line(deepening, effort)
        elif self._question.is_duel:
            last = deepening.deciding_turns[-1]
            defences = [deepening.search(last)]
            hopes = [self.alone.search(last)]
            self._refutation = lines.natural_line(self._question, None, defences, effort, hopes) or self._refutation
            if rival := None if self._too_far else first_to_win(deepening, self._refutation, self._taken):
                self.rival = rival
                self._refutation = rival.line
                self.reason = rival.reason

    def why(self) -> tuple[Remark, ...]:
        """The sentences that are found before a stop."""
        if not self.can_be_explained or self._question.has_unknown_rolls:
            return ()
        explanation = Explanation(self.deepening, self.entries, self._taken)
        with self._control.until_stopped(), self._control.overtime(proved_lines.OVERTIME):
            self._control.check()
            if self.rival:
                explanation.of_a_lost_race(self.rival.team)
            elif self.deepening.turns:
                explanation.of_a_yes(self._planner)
            else:
                explanation.of_a_no(None if self._too_far or not self._question.is_duel else self.alone)
        return explanation.remarks
