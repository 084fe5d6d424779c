"""`solve`: the fewest turns in which a team meets its goal. `proving.py` has the steps of the proof."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from minotaurus.explain.captures import Capture, final_capture
from minotaurus.explain.commentary import Remark
from minotaurus.game.moves import Move, Turn
from minotaurus.game.question import CAPTURE, Question, as_question
from minotaurus.game.rolls import UNKNOWN
from minotaurus.questions import exact_odds
from minotaurus.questions.estimates import Estimate, summary_of
from minotaurus.questions.exact_odds import Odds
from minotaurus.questions.examples import Example
from minotaurus.questions.follow_ups import FollowUps, release_searches
from minotaurus.questions.proving import RULES, SEARCH, Proof
from minotaurus.questions.replies import ReusableControl, play_moves
from minotaurus.questions.time_budget import AUTO, TimeBudget, TimeLimit, Watcher
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact_chances import ANY_CHANCE, CERTAIN, IMPOSSIBLE
from minotaurus.wording import counted
from minotaurus.work.control import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Cancel, StoppedBy

YES = "yes"
NO = "no"
UNDECIDED = "unknown"

_MOST_POSITIONS_PROVED_AGAIN = 1000
_SHARE_OF_TIME_THAT_LEAVES_PLENTY = 0.02
_SHARE_OF_TIME_FOR_KNOWN_ROLLS = 0.5
_SECONDS_FOR_KNOWN_ROLLS = 2.0
"""When the time limit is automatic, and unknown rolls follow them."""


@dataclass(frozen=True, kw_only=True)
class Answer:
    """What `solve` has proved: whether the asking team meets its goal, in how few turns, and by which moves."""

    question: Question
    verdict: str
    """"yes", "no", or "unknown" if the search was cut short before it found either."""
    turns: int | None
    """The fewest turns that were found, counting only the asking team's."""
    optimal: bool
    """The fewest turns, or the no, is proved."""
    lower_bound: int
    """The goal cannot be met in fewer turns than this."""
    line: tuple[Turn, ...] = ()
    """For a yes that needs no luck; in a duel, against the longest defence."""
    refutation: tuple[Turn, ...] = ()
    """For a duel's no: the most promising attempt, and how it is met."""
    reason: str = ""
    """For a no."""
    capture: Capture | None = None
    odds: Odds | None = None
    """The chance, if some rolls are not known. A yes then means that it is above 0, and a no that no rolls will do."""
    engine: str
    """What decided it: "rules", "cp-sat", "search" or "cp-sat and search"."""
    positions: int = 0
    seconds: float = 0.0
    stopped_by: StoppedBy | None = None
    estimate: Estimate | None = None
    """Only if the search left the verdict or the chance open."""
    _follow_ups: FollowUps = field(repr=False, compare=False)

    @property
    def why(self) -> tuple[Remark, ...]:
        """Sentences from the proof that can be checked on the board."""
        return self._follow_ups.why()

    @property
    def summary(self) -> str:
        """What is proved, in a sentence or two."""
        team = self.question.team
        goal = self.question.goal
        if self.odds and not self.line:
            return self.odds.summary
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

    @property
    def estimate_summary(self) -> str:
        """The estimate in words, or why there is none. Empty if nothing is left open."""
        if self.odds:
            return self.odds.estimate_summary
        return summary_of(self.estimate, self.question) if self.verdict == UNDECIDED else ""

    def after(self, *moves: Move | str, time_limit: TimeLimit = AUTO) -> "Answer":
        """The answer once these moves, one for each turn of the question in order, are played."""
        return solve_after(self.question, moves, time_limit=time_limit)

    def reply(self, *moves: Move | str, time_limit: float | None = DEFAULT_TIME_LIMIT) -> Turn | None:
        """The best next turn after these moves: the winning reply to a defence, or the defence to an attempt.

        None if play is over, if a plan can no longer succeed, or if the time ran out. It never runs out for a side
        that has kept to this answer's proof: the limit then ends only the search for a quicker or more natural move.
        """
        return self._follow_ups.reply(moves, time_limit)

    def to_json(self) -> dict[str, Any]:
        """As `minotaurus solve --json` prints it. With unknown rolls it has the keys of `odds` too."""
        asked = self.odds.question if self.odds else self.question
        return {
            **(self.odds.to_json() if self.odds else {}),
            "verdict": self.verdict,
            "turns": self.turns,
            "optimal": self.optimal,
            "lower_bound": self.lower_bound,
            "summary": self.summary,
            "reason": self.reason or None,
            "why": [remark.to_json() for remark in self.why],
            "line": [turn.to_json() for turn in self.line],
            "refutation": [turn.to_json() for turn in self.refutation],
            "capture": self.capture.to_json() if self.capture else None,
            "question": asked.to_json(),
            "engine": self.engine,
            "positions": self.positions,
            "seconds": round(self.seconds, 4),
            "stopped_by": self.stopped_by,
            "estimate": self.estimate.to_json() if self.estimate else None,
        }


def solve(
    question: Question,
    *,
    time_limit: TimeLimit = AUTO,
    progress: Watcher | None = None,
    cancel: Cancel | None = None,
    memory_limit: float | None = DEFAULT_MEMORY_LIMIT,
) -> Answer:
    """The fewest turns in which the asking team meets its goal, or the proof that it cannot.

    Where rolls are unknown, the answer has the `odds`, and by default takes as long as they do; otherwise up to a
    minute. At the time limit, on a cancel and on Ctrl-C it has what is proved so far, and an estimate of the rest. The
    memory limit is in megabytes.
    """
    return solve_after(question, (), time_limit=time_limit, progress=progress, cancel=cancel, memory_limit=memory_limit)


def solve_after(
    question: Question,
    moves: Iterable[Move | str],
    *,
    time_limit: TimeLimit = AUTO,
    progress: Watcher | None = None,
    cancel: Cancel | None = None,
    memory_limit: float | None = DEFAULT_MEMORY_LIMIT,
) -> Answer:
    """As `solve`, for what is left of the question once `moves` are played, one for each of its first turns."""
    question = as_question(question)
    if not question.position.winner:
        exact_odds.refuse_without_turns(question)
    budget = TimeBudget(time_limit)
    progress = budget.watching(question, progress)
    release_searches()

    # 1. Play the moves, which may have made the capture already.
    steps = play_moves(question, moves)
    played = [step.turn for step in steps]
    if steps:
        question = steps[-1].rest
        if steps[-1].capture:
            return _already_captured(question, steps[-1].capture, memory_limit)

    # 2. With unknown rolls, the answer is a chance.
    if question.has_unknown_rolls and not question.position.winner:
        return _answer_by_chance(question, played, budget, progress, cancel, memory_limit)

    # 3. Prove it, and estimate what the proof leaves open.
    answer = prove(question, played, budget.left_for_search(), progress, cancel, memory_limit)
    return with_estimate(answer, budget)


def prove(
    question: Question,
    played: Sequence[Turn] = (),
    time_limit: float | None = None,
    progress: Watcher | None = None,
    cancel: Cancel | None = None,
    memory_limit: float | None = DEFAULT_MEMORY_LIMIT,
) -> Answer:
    """The part of `solve` that proves, for known rolls. The sentences count in the turns `played` before."""
    control = ReusableControl(time_limit, progress, cancel)
    control.may_use_two_cores = True
    proof = Proof(IterativeDeepening(question, control, memory_limit), played)
    proof.run()

    # The sentences take as long as an easy proof, so they wait until they are read, if nothing could have stopped them.
    is_easy = proof.engine == SEARCH and control.positions <= _MOST_POSITIONS_PROVED_AGAIN
    has_time = time_limit is None or control.seconds < _SHARE_OF_TIME_THAT_LEAVES_PLENTY * time_limit
    can_wait = is_easy and has_time and cancel is None and not control.stopped_by
    follow_ups = FollowUps.of(proof, memory_limit, remarks=None if can_wait else proof.why())
    answer = _answer_of(proof, follow_ups)

    # Ctrl-C may have left the tables half written.
    if not control.interrupted:
        control.restart()
        follow_ups.keep_searches(proof)
    return answer


def with_estimate(answer: Answer, budget: TimeBudget) -> Answer:
    """The answer with an estimate beside it, if its verdict is unknown."""
    if answer.verdict != UNDECIDED:
        return answer
    estimate = budget.estimate(answer.question)
    if estimate:
        estimate = replace(estimate, caveat=estimate.caveat_if_sooner(answer.lower_bound))
    return replace(answer, estimate=estimate, seconds=budget.seconds, stopped_by=budget.stopped_by(answer.stopped_by))


def answer_to(deepening: IterativeDeepening, explained: bool = False) -> Answer:
    """The proved answer, for a caller that has its own searches and goes on using them, as a puzzle's review does.

    Only an answer that is `explained` has natural lines and says why.
    """
    proof = Proof(deepening)
    proof.run(natural=explained)
    return _answer_of(proof, FollowUps.of(proof, DEFAULT_MEMORY_LIMIT, remarks=proof.why() if explained else ()))


def _answer_of(proof: Proof, follow_ups: FollowUps) -> Answer:
    control = proof.deepening.control
    return Answer(
        question=proof.question,
        verdict=_verdict(proof.turns, is_ruled_out=bool(proof.reason)),
        turns=proof.turns,
        optimal=proof.optimal,
        lower_bound=proof.lower_bound,
        line=proof.line,
        refutation=proof.refutation,
        reason=proof.reason,
        capture=final_capture(proof.question, proof.entries),
        engine=proof.engine,
        positions=proof.positions,
        seconds=control.seconds,
        stopped_by=control.stopped_by,
        _follow_ups=follow_ups,
    )


def _verdict(turns: int | None, is_ruled_out: bool) -> str:
    if turns is not None:
        return YES
    return NO if is_ruled_out else UNDECIDED


def _already_captured(rest: Question, capture: Capture, memory_limit: float | None) -> Answer:
    return Answer(
        question=rest,
        verdict=YES,
        turns=0,
        optimal=True,
        lower_bound=0,
        capture=capture,
        engine=RULES,
        _follow_ups=FollowUps(rest, memory_limit),
    )


def _answer_by_chance(
    question: Question,
    played: Sequence[Turn],
    budget: TimeBudget,
    progress: Watcher | None,
    cancel: Cancel | None,
    memory_limit: float | None,
) -> Answer:
    """If the rolls before the first unknown one are sure to meet the goal, their line. Otherwise the odds."""
    known = _until_first_unknown(question)
    if known.turns:
        time_limit = budget.left_for_search(_SHARE_OF_TIME_FOR_KNOWN_ROLLS)
        if budget.is_automatic:
            time_limit = _SECONDS_FOR_KNOWN_ROLLS
        sure = prove(known, played, time_limit, progress, cancel, memory_limit)
        if sure.verdict == YES:
            return replace(sure, odds=_odds_of_a_sure_yes(question, sure))
        release_searches()
        if sure.stopped_by == "interrupt":
            budget.interrupt()
            cancel = None
    odds = exact_odds.prove_odds(
        question, budget.left_for_search(), progress, cancel, memory_limit, budget.is_automatic
    )
    return _answer_of_odds(exact_odds.with_estimate(odds, budget), budget.seconds, memory_limit)


def _until_first_unknown(question: Question) -> Question:
    """The question cut off after the asking team's last turn that comes before any unknown roll."""
    first_unknown = [roll for _, roll in question.schedule].index(UNKNOWN)
    turns = sum(team == question.team for team, _ in question.schedule[:first_unknown])
    return replace(question, rolls={**question.rolls, question.team: question.rolls[question.team][:turns]})


def _odds_of_a_sure_yes(question: Question, sure: Answer) -> Odds:
    assert sure.turns is not None
    by_turns = []
    for turns in range(1, question.turns + 1):
        if turns >= sure.turns:
            by_turns.append(CERTAIN)
        else:
            by_turns.append(IMPOSSIBLE if turns < sure.lower_bound else ANY_CHANCE)
    example = Example.of(question, sure.turns, sure.line)
    return Odds(question=question, by_turns=tuple(by_turns), luckiest=None, example=example)


def _answer_of_odds(odds: Odds, seconds: float, memory_limit: float | None) -> Answer:
    """Its turns are the fewest within which the chance is proved to be above 0."""
    turns = odds.fewest_turns
    is_ruled_out = odds.possible is False
    return Answer(
        question=odds.question,
        verdict=_verdict(turns, is_ruled_out),
        turns=turns,
        optimal=is_ruled_out or turns == odds.lower_bound,
        lower_bound=odds.lower_bound,
        reason="the chance is 0, whatever the unknown rolls show" if is_ruled_out else "",
        odds=odds,
        engine=SEARCH,
        positions=odds.positions,
        seconds=seconds,
        stopped_by=odds.stopped_by,
        estimate=odds.estimate,
        _follow_ups=FollowUps(odds.question, memory_limit),
    )


def what_follows(asked: Question, played: Sequence[Turn], answer: Answer) -> str:
    """The summary of the answer that holds once some turns of `asked` are `played`, with those turns counted in."""
    team = asked.team
    last = played[-1]
    after = f"After {last.team}'s {last.move}"
    own_turns = sum(turn.team == team for turn in played)
    if answer.odds and not answer.line:
        goal = f"{'makes a capture' if asked.goal == CAPTURE else 'wins'} in {counted(asked.turns, 'turn')} in all"
        return f"{after}, the chance that {team} {goal} is {answer.odds.by_turns[-1]}."

    rest = answer.line or answer.refutation
    reply = ""
    if rest and rest[0].team != last.team:
        reply = f" {rest[0].team.capitalize()} replies {rest[0].move}."
    if answer.turns is not None:
        deed = "makes a capture" if asked.goal == CAPTURE else "wins"
        caught = f": {answer.capture}" if answer.capture else ""
        doubt = "" if answer.optimal else " That is not proved fastest."
        return f"{after}, {team} {deed} in {counted(own_turns + answer.turns, 'turn')} in all{caught}.{reply}{doubt}"
    if answer.verdict == UNDECIDED:
        undecided = own_turns + answer.lower_bound
        return f"{after}, it is unknown: no {asked.goal} before turn {undecided}, which is undecided."
    return f"{after}, {team} cannot {'make a capture' if asked.goal == CAPTURE else 'win'}: {answer.reason}.{reply}"
