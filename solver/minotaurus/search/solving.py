"""`solve`: the fewest turns in which a team meets its goal."""

from collections.abc import Callable, Iterable

from minotaurus.errors import IllegalMoveError, InputError
from minotaurus.game.moves import Move
from minotaurus.game.question import CAPTURE, WIN, Question
from minotaurus.search.answer import NO, UNDECIDED, YES, Answer
from minotaurus.search.control import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Cancel, Control, Progress
from minotaurus.search.duel.ladder import Ladder
from minotaurus.search.findings import RULES, SEARCH, Findings
from minotaurus.search.plan.journeys import journeys_of
from minotaurus.search.plan.planner import Planner
from minotaurus.search.plan.reasons import why_too_far
from minotaurus.search.replay import decisive_capture, replay


def solve(
    question: Question,
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
    memory_limit: float = DEFAULT_MEMORY_LIMIT,
) -> Answer:
    """The exact answer, or at the time limit, a cancel or Ctrl-C what is proved so far. Memory is in megabytes."""
    require_known_rolls(question)
    return answer_to(Ladder(question, Control(time_limit, progress, cancel), memory_limit))


def solve_after(
    question: Question,
    moves: Iterable[Move | str],
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
    memory_limit: float = DEFAULT_MEMORY_LIMIT,
) -> Answer:
    """The answer to what is left of the question after some of its turns."""
    capture = None
    for move in moves:
        if capture:
            raise IllegalMoveError(f"play is over: {question.team} has made the capture")
        before, question = question, question.after(move)
        position = before.next_position
        capture = decisive_capture(before, position, position.turn(before.schedule[0][1], move))
    if capture:
        return Answer(
            question=question, verdict=YES, turns=0, optimal=True, lower_bound=0, capture=capture, engine=RULES
        )
    return solve(question, time_limit=time_limit, progress=progress, cancel=cancel, memory_limit=memory_limit)


def require_known_rolls(question: Question) -> None:
    if question.has_unknown_rolls:
        raise InputError("a question with an unknown roll '?' is answered by a chance, not by a line: use odds")


def answer_to(ladder: Ladder) -> Answer:
    """With unknown rolls, which only a plan may have here, the answer is for the luckiest faces."""
    question, control = ladder.question, ladder.control
    findings = Findings(question, control)
    with control.until_stopped():
        _search(ladder, findings)
    line, capture = replay(question, findings.line, succeeds=True)
    return Answer(
        question=question,
        verdict=YES if findings.turns is not None else NO if findings.reason else UNDECIDED,
        turns=findings.turns,
        optimal=findings.turns == findings.lower_bound or bool(findings.reason),
        lower_bound=findings.lower_bound,
        line=line,
        refutation=replay(question, findings.refutation, succeeds=False)[0],
        reason=findings.reason,
        capture=capture,
        engine=findings.engine,
        positions=control.positions,
        seconds=control.seconds,
    )


def _search(ladder: Ladder, findings: Findings) -> None:
    question = ladder.question
    if (winner := question.position.winner) == question.team and question.goal == WIN:
        findings.turns = findings.lower_bound = 0
    elif winner:
        findings.rule_out_all(f"the game is over, and {winner} has won")
    elif not ladder.rungs:
        lacking = "Minotaur roll" if question.goal == CAPTURE else "roll that moves a hero"
        findings.rule_out_all(f"it has no {lacking}" if question.turns else "it has no rolls")
    elif question.is_duel:
        _climb(ladder, findings)
    else:
        findings.rule_out_before(ladder.rungs[0])
        Planner(ladder, findings).run()
    if findings.turns and question.goal == CAPTURE and not question.has_unknown_rolls:
        findings.line = ladder.costliest_line(findings.turns, findings.line)


def _climb(ladder: Ladder, findings: Findings) -> None:
    findings.engine = SEARCH
    for turns in ladder.rungs:
        findings.rule_out_before(turns)
        if ladder.succeeds(turns):
            findings.record(turns, ladder.main_line(turns))
            return
    findings.rule_out_all("there is a defence to every attempt")
    findings.refutation = ladder.refutation()
    contest = ladder.prover(ladder.rungs[-1]).contest
    journeys = journeys_of(contest, ladder.control)
    findings.reason = why_too_far(ladder.question, contest, journeys, ladder.control) or findings.reason
