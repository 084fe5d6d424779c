"""`solve`: the fewest turns in which a team meets its goal. To follow a question, start at `_search`."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from minotaurus.errors import IllegalMoveError, InputError
from minotaurus.game.moves import Move, Turn
from minotaurus.game.question import CAPTURE, WIN, Question, as_question
from minotaurus.search import lines
from minotaurus.search.control import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Cancel, Control, Progress, StoppedBy
from minotaurus.search.deepening import IterativeDeepening, Line
from minotaurus.search.lines import Capture, decisive_capture
from minotaurus.search.plan.planner import Planner, why_too_far
from minotaurus.search.plan.relaxation import relax
from minotaurus.search.shortcuts import PLAN_MODEL
from minotaurus.search.why import Explanation, Remark, first_to_win
from minotaurus.wording import counted

YES, NO, UNDECIDED = "yes", "no", "unknown"
CP_SAT, SEARCH, CP_SAT_AND_SEARCH, RULES = "cp-sat", "search", "cp-sat and search", "rules"

_SHARE_FOR_THE_LINE = 0.12


class Guess(Protocol):
    """What playouts expect of a question that is left open. `play/answers.py` adds it; no search reads or makes one."""

    @property
    def summary(self) -> str: ...
    @property
    def line(self) -> tuple[Turn, ...]: ...
    def to_json(self) -> dict[str, Any]: ...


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
    why: tuple[Remark, ...] = ()
    """Sentences from the proof that can be checked on the board."""
    capture: Capture | None = None
    engine: str
    positions: int = 0
    seconds: float = 0.0
    stopped_by: StoppedBy | None = None
    estimate: Guess | None = None
    _solve_after: Callable[..., "Answer"] | None = field(default=None, repr=False, compare=False)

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
        return (self._solve_after or solve_after)(self.question, moves, time_limit=time_limit)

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
            "why": [remark.to_json() for remark in self.why],
            "line": [turn.to_json() for turn in self.line],
            "refutation": [turn.to_json() for turn in self.refutation],
            "capture": self.capture and self.capture.to_json(),
            "question": self.question.to_json(),
            "engine": self.engine,
            "positions": self.positions,
            "seconds": round(self.seconds, 4),
            "stopped_by": self.stopped_by,
            "estimate": self.estimate and self.estimate.to_json(),
        }


def solve(
    question: Question,
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
    memory_limit: float | None = DEFAULT_MEMORY_LIMIT,
) -> Answer:
    """The exact answer, or at the time limit, a cancel or Ctrl-C what is proved so far. Memory is in megabytes."""
    return solve_after(question, (), time_limit=time_limit, progress=progress, cancel=cancel, memory_limit=memory_limit)


def solve_after(
    question: Question,
    moves: Iterable[Move | str],
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
    memory_limit: float | None = DEFAULT_MEMORY_LIMIT,
) -> Answer:
    """The answer to what is left of the question after some of its turns."""
    question, capture, played = as_question(question), None, []
    for move in moves:
        if capture:
            raise IllegalMoveError(f"play is over: {question.team} has made the capture")
        before, question = question, question.after(move)
        position = before.next_position
        played.append(position.turn(before.schedule[0][1], move))
        capture = decisive_capture(before, position, played[-1])
    if capture:
        return Answer(
            question=question, verdict=YES, turns=0, optimal=True, lower_bound=0, capture=capture, engine=RULES
        )
    if question.has_unknown_rolls:
        raise InputError("a question with an unknown roll '?' is answered by a chance, not by a line: use odds")
    deepening = IterativeDeepening(question, Control(time_limit, progress, cancel), memory_limit)
    return answer_to(deepening, explained=True, played=played)


def what_follows(asked: Question, played: Sequence[Turn], answer: Answer) -> str:
    """The answer once some turns of `asked` are played, with those turns counted in."""
    team, last, rest = asked.team, played[-1], answer.line or answer.refutation
    own, after = sum(turn.team == team for turn in played), f"After {last.team}'s {last.move}"
    reply = f" {rest[0].team.capitalize()} replies {rest[0].move}." if rest and rest[0].team != last.team else ""
    if answer.turns is not None:
        deed = "makes a capture" if asked.goal == CAPTURE else "wins"
        caught = f": {answer.capture}" if answer.capture else ""
        doubt = "" if answer.optimal else " That is not proved fastest."
        return f"{after}, {team} {deed} in {counted(own + answer.turns, 'turn')} in all{caught}.{reply}{doubt}"
    if answer.verdict != NO:
        return f"{after}, it is unknown: no {asked.goal} before turn {own + answer.lower_bound}, which is undecided."
    reason = answer.reason if answer.question.turns or answer.question.position.winner else "its rolls are used up"
    return f"{after}, {team} cannot {'make a capture' if asked.goal == CAPTURE else 'win'}: {reason}.{reply}"


@dataclass
class _Conclusion:
    """What an answer needs besides the bounds and the line."""

    engine: str = RULES
    reason: str = ""
    """Set once every number of turns is ruled out."""
    refutation: Line = field(default_factory=list)
    too_far: bool = False
    """Counting steps is the reason."""
    planner: Planner | None = None
    why: tuple[Remark, ...] = ()


def answer_to(deepening: IterativeDeepening, explained: bool = False, played: Sequence[Turn] = ()) -> Answer:
    """With unknown rolls, which only a plan may have here, the answer is for the luckiest faces.

    An answer that is `explained` has natural lines and says why. Its sentences count in the turns `played` before it.
    """
    question, control, found = deepening.question, deepening.control, _Conclusion()
    with control.until_stopped():
        _search(deepening, found)
    # Ctrl-C may have left the tables half written.
    if explained and not control.interrupted and (deepening.line or found.reason) and found.engine != RULES:
        with control.until_stopped(), control.overtime(lines.OVERTIME):
            _explain(deepening, found, played)
    line, capture = lines.replay(question, deepening.line, succeeds=True)
    return Answer(
        question=question,
        verdict=YES if deepening.turns is not None else NO if found.reason else UNDECIDED,
        turns=deepening.turns,
        optimal=deepening.turns == deepening.lower_bound or bool(found.reason),
        lower_bound=question.turns + 1 if found.reason else deepening.lower_bound,
        line=line,
        refutation=lines.replay(question, found.refutation, succeeds=False)[0],
        reason=found.reason,
        why=found.why,
        capture=capture,
        engine=found.engine,
        positions=control.positions,
        seconds=control.seconds,
        stopped_by=control.stopped_by,
    )


def _search(deepening: IterativeDeepening, found: _Conclusion) -> None:
    question = deepening.question
    has_model = PLAN_MODEL.holds_for(question.position.engine.tables)
    # 1. The rules alone decide it.
    if (winner := question.position.winner) == question.team and question.goal == WIN:
        deepening.turns = deepening.lower_bound = 0
    elif winner:
        found.reason = f"the game is over, and {winner} has won"
    elif not deepening.deciding_turns:
        lacking = "Minotaur roll" if question.goal == CAPTURE else "roll that moves a hero"
        found.reason = f"it has no {lacking}" if question.turns else "it has no rolls"
    # 2. A plan: CP-SAT bounds the turns, and the search follows its solution.
    elif has_model and not question.is_duel:
        found.engine = CP_SAT
        deepening.rule_out_before(deepening.deciding_turns[0])
        planner = found.planner = Planner(deepening)
        try:
            found.reason = "" if planner.run() else "no line works"
        finally:
            found.engine = CP_SAT_AND_SEARCH if planner.bound_was_short else CP_SAT
        found.reason = found.reason and planner.why_not()
    # 3. Anything else: the search alone, one deciding turn deeper at a time.
    else:
        found.engine = SEARCH
        if turns := deepening.fewest_turns():
            deepening.record(lines.main_line(deepening, turns))
        else:
            found.reason = "there is a defence to every attempt" if question.is_duel else "no line works"
            found.refutation = lines.refutation(deepening) if question.is_duel else []
            if has_model:
                horizon, control = deepening.search(deepening.deciding_turns[-1]).horizon, deepening.control
                too_far = why_too_far(question, horizon, relax(horizon, control), control)
                found.reason, found.too_far = too_far or found.reason, bool(too_far)
    # 4. Of equally quick captures, the one that costs the victim most.
    if deepening.turns and question.goal == CAPTURE and not question.has_unknown_rolls:
        deepening.line = lines.costliest_line(deepening, deepening.turns, deepening.line)


def _explain(deepening: IterativeDeepening, found: _Conclusion, played: Sequence[Turn]) -> None:
    """Each step leaves a whole answer, as the time may run out in the next."""
    question, control = deepening.question, deepening.control
    for_line, alone = lines.Effort(control, _SHARE_FOR_THE_LINE), lines.unopposed(deepening)
    taken = Counter(turn.team for turn in played)
    rival = None
    if deepening.turns:
        deepening.line = lines.natural_main_line(deepening, for_line)
    elif question.is_duel:
        last = deepening.deciding_turns[-1]
        natural = lines.natural_line(question, None, [deepening.search(last)], for_line, [alone.search(last)])
        found.refutation = natural or found.refutation
        if rival := None if found.too_far else first_to_win(deepening, found.refutation, taken):
            found.refutation, found.reason = rival.line, rival.reason
    if not question.has_unknown_rolls:
        line = lines.replay(question, deepening.line or found.refutation, succeeds=bool(deepening.turns))[0]
        explanation = Explanation(deepening, alone, line, taken)
        try:
            if rival:
                explanation.of_a_lost_race(rival)
            elif deepening.turns:
                explanation.of_a_yes(found.planner)
            else:
                explanation.of_a_no(by_counting=found.too_far or not question.is_duel)
        finally:
            found.why = explanation.remarks
