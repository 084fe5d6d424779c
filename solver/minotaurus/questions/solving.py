"""`solve`: the fewest turns in which a team meets its goal. `proving.py` has the steps that lead to the answer."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol

from minotaurus.explain.captures import Capture, final_capture
from minotaurus.explain.commentary import Remark
from minotaurus.game.history import entries_of
from minotaurus.game.moves import Move, Turn
from minotaurus.game.question import CAPTURE, Question, as_question
from minotaurus.questions import keeping
from minotaurus.questions.proving import RULES, SEARCH, Proof
from minotaurus.questions.replies import Known, Replies, ReusableControl, steps_of
from minotaurus.questions.rivals import Winner
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.wording import counted
from minotaurus.work.control import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Cancel, Progress, StoppedBy

YES = "yes"
NO = "no"
UNDECIDED = "unknown"

_MOST_POSITIONS_PROVED_AGAIN = 1000
_SHARE_OF_TIME_THAT_LEAVES_PLENTY = 0.02

Why = tuple[Remark, ...]


class Guess(Protocol):
    """What playouts expect of a question that is left open. `play/answers.py` adds it; no search reads or makes one."""

    @property
    def summary(self) -> str: ...
    @property
    def line(self) -> tuple[Turn, ...]: ...
    def to_json(self) -> dict[str, Any]: ...


class _WhenFirstRead:
    """The field `why`, which may be given as the function that works it out."""

    def __get__(self, answer: "Answer | None", _: type | None = None) -> Why:
        if answer is None:
            return ()
        why: Why | Callable[[Answer], Why] = vars(answer)["why"]
        if callable(why):
            why = vars(answer)["why"] = why(answer)
        return why

    def __set__(self, answer: "Answer", why: "Why | Callable[[Answer], Why]") -> None:
        vars(answer)["why"] = why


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
    why: _WhenFirstRead = _WhenFirstRead()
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
        team = self.question.team
        goal = self.question.goal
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

        None if play is over, if a plan can no longer succeed, or if the time ran out. It never runs out for a side
        that has kept to this answer's proof: the limit then ends only the search for a quicker or more natural move.
        """
        replies = _replies_to(self, keeping.take(self))
        try:
            return replies.after(moves, time_limit)
        finally:
            # Ctrl-C may have left the tables half written.
            if not replies.control.interrupted:
                keeping.keep(self, replies)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"why": self.why}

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
    question = as_question(question)
    steps = steps_of(question, moves)
    rest, capture = steps[-1][2:] if steps else (question, None)
    if capture:
        return Answer(question=rest, verdict=YES, turns=0, optimal=True, lower_bound=0, capture=capture, engine=RULES)
    played = [step.turn for step in steps]
    control = ReusableControl(time_limit, progress, cancel)
    control.may_use_two_cores = True
    proof = Proof(IterativeDeepening(rest, control, memory_limit), played)
    proof.run()
    # The sentences take longer than an easy proof. They can wait if nothing could have stopped them.
    is_easy = proof.engine == SEARCH and control.positions <= _MOST_POSITIONS_PROVED_AGAIN
    has_time = time_limit is None or control.seconds < _SHARE_OF_TIME_THAT_LEAVES_PLENTY * time_limit
    can_wait = is_easy and has_time and cancel is None and not control.stopped_by
    answer = _answer_of(proof, partial(_why_later, played, proof.rival, memory_limit) if can_wait else proof.why())
    if not control.interrupted:
        control.restart()
        keeping.keep(answer, proof)
    return answer


def _why_later(played: Sequence[Turn], rival: Winner | None, memory_limit: float | None, answer: Answer) -> Why:
    """The sentences depend on what the tables hold, so tables that are gone or have served replies are made again."""
    proof = kept = keeping.take(answer)
    if not isinstance(proof, Proof):
        proof = Proof(IterativeDeepening(answer.question, ReusableControl(), memory_limit), played)
        proof.run()
        proof.entries = entries_of(answer.question.position, answer.line or answer.refutation)
        proof.rival = rival
    why = proof.why()
    if proof.deepening.control.interrupted:
        raise KeyboardInterrupt
    if kept:
        keeping.keep(answer, _replies_to(answer, kept))
    return why


def _replies_to(answer: Answer, kept: object) -> Replies:
    """From the searches that were kept, if any."""
    if isinstance(kept, Replies):
        return kept
    deepening = kept.deepening if isinstance(kept, Proof) else IterativeDeepening(answer.question, ReusableControl())
    is_proved = answer.line or answer.verdict == NO
    known = Known(answer.line or answer.refutation, answer.turns, answer.optimal) if is_proved else None
    return Replies(deepening, known, answer.positions)


def what_follows(asked: Question, played: Sequence[Turn], answer: Answer) -> str:
    """The answer once some turns of `asked` are played, with those turns counted in."""
    team = asked.team
    last = played[-1]
    rest = answer.line or answer.refutation
    own = sum(turn.team == team for turn in played)
    after = f"After {last.team}'s {last.move}"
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


def answer_to(deepening: IterativeDeepening, explained: bool = False, played: Sequence[Turn] = ()) -> Answer:
    """With unknown rolls, which only a plan may have here, the answer is for the luckiest faces.

    An answer that is `explained` has natural lines and says why. Its sentences count in the turns `played` before it.
    """
    proof = Proof(deepening, played)
    proof.run(natural=explained)
    return _answer_of(proof, proof.why() if explained else ())


def _answer_of(proof: Proof, why: Why | Callable[[Answer], Why]) -> Answer:
    deepening = proof.deepening
    turns = tuple(entry.turn for entry in proof.entries)
    question = deepening.question
    control = deepening.control
    return Answer(
        question=question,
        verdict=YES if deepening.turns is not None else NO if proof.reason else UNDECIDED,
        turns=deepening.turns,
        optimal=deepening.turns == deepening.lower_bound or bool(proof.reason),
        lower_bound=question.turns + 1 if proof.reason else deepening.lower_bound,
        line=turns if deepening.line else (),
        refutation=() if deepening.line else turns,
        reason=proof.reason,
        why=why,
        capture=final_capture(question, proof.entries),
        engine=proof.engine,
        positions=proof.positions,
        seconds=control.seconds,
        stopped_by=control.stopped_by,
    )
