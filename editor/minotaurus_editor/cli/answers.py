"""What `solve`, `intercept`, `analyse` and `odds` share: their options, the search, and how answers are printed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated, Any

from typer import Option

from minotaurus import Answer, IllegalMoveError, InputError, Position, Project, Question, RankedMove, Ranking, Turn
from minotaurus.game.question import CAPTURE
from minotaurus.search.answer import NO, UNDECIDED, YES
from minotaurus.search.control import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT
from minotaurus.search.solving import solve_after
from minotaurus.search.story import Entry, distance_left, entries_of, turn_numbers, what_follows
from minotaurus.wording import counted
from minotaurus_editor.cli.files import Result, for_each_file
from minotaurus_editor.cli.terminal import Status, say, table
from minotaurus_editor.cli.waiting import TimeLimit, cancel_on_ctrl_c, progress_line

After = Annotated[
    str, Option("--after", metavar="MOVES", help="Play these moves first, one for each turn, and answer from there.")
]
Every = Annotated[bool, Option("--all", help="List every ranked move, not only the best few.")]

VERDICT_STATUS = {YES: Status.YES, NO: Status.NO, UNDECIDED: Status.UNKNOWN}
_RANKS_SHOWN, _MOVES_SHOWN_OF_A_RANK = 8, 4


@dataclass(frozen=True, kw_only=True)
class Limits:
    time_limit: TimeLimit = DEFAULT_TIME_LIMIT
    memory_limit: Annotated[
        int, Option("--memory-limit", metavar="MB", help="Keep the search's tables within so many megabytes.")
    ] = DEFAULT_MEMORY_LIMIT

    def __post_init__(self) -> None:
        if self.memory_limit < 1:
            raise InputError(f"--memory-limit must be at least 1 megabyte, not {self.memory_limit}")

    def search_each(self, files: Sequence[str], as_json: bool, work: Callable[..., Result]) -> Status:
        """`work` gets a project, and the keywords that every search of the library takes."""

        def watched(project: Project) -> Result:
            with progress_line() as progress:
                return work(project, **vars(self), progress=progress, cancel=cancel)

        with cancel_on_ctrl_c() as cancel:
            return for_each_file(files, as_json, watched)


def play_first(question: Question, moves: str) -> tuple[Question, tuple[Turn, ...]]:
    """What is left of the question after the moves of `--after`, and those moves as turns."""
    turns = []
    for move in moves.replace(",", " ").split():
        try:
            before, question = question, question.after(move)
        except (InputError, IllegalMoveError) as error:
            whose = " for {}'s {}".format(*question.schedule[0]) if question.turns else ""
            raise InputError(f"--after {move}{whose}: {error}") from None
        turns.append(before.next_position.turn(before.schedule[0][1], move))
    return question, tuple(turns)


def answered(question: Question, after: str, **search: Any) -> Result:
    _, played = play_first(question, after)
    answer = solve_after(question, [turn.move for turn in played], **search)
    found = answer.to_json() | ({"after": [turn.to_json() for turn in played]} if played else {})
    return Result(found, lambda: _show_answer(question, played, answer), VERDICT_STATUS[answer.verdict])


def _show_answer(asked: Question, played: tuple[Turn, ...], answer: Answer) -> None:
    say_opening(what_follows(asked, played, answer) if played else answer.summary, asked.assumptions)
    if not asked.turns and answer.verdict == NO:
        rolls = "minotaur minotaur" if asked.goal == CAPTURE else "6 wall 4"
        say(f'Give {asked.team} some with --rolls "{rolls}", or use odds if they are not known.')
        if other := next(iter(asked.rolls), None):
            say(f"To ask about {other}, add --team {other}.")
    if line := answer.line or answer.refutation:
        say()
        if answer.question.is_duel:
            say("Against the longest defence:" if answer.line else "The most promising attempt, and its defence:")
        say_line(asked.position, played + line, skip=len(played))
    proof = "Proved in" if answer.optimal else "Stopped after"
    searched = f", {counted(answer.positions, 'position')}" if answer.positions else ""
    say(f"\n{proof} {answer.seconds:.2f} s ({answer.engine}{searched}).", "dim")


def say_opening(summary: str, assumptions: Sequence[str], played: Sequence[Turn] = ()) -> None:
    say(summary, "bold")
    if played:
        say(f"That is counted from the position after {', '.join(map(str, played))}.")
    say(f"Assumed: {' '.join(assumptions)}", "dim")


def say_line(position: Position, line: Sequence[Turn], skip: int = 0) -> None:
    rows = list(map(_row, turn_numbers(line), entries_of(position, line)))[skip:]
    say(table(["turn", "team", "roll", "move", "path", ""], rows))


def _row(number: int, entry: Entry) -> tuple[object, ...]:
    turn = entry.turn
    return number, turn.team, turn.roll, turn.move, " ".join(map(str, turn.path)), entry.news


def ranked(ranking: Ranking, every: bool, played: Sequence[Turn] = ()) -> Result:
    status = Status.YES if ranking.proved else Status.UNKNOWN
    return Result(ranking.to_json(), lambda: _show_ranking(ranking, every, played), status)


def _show_ranking(ranking: Ranking, every: bool, played: Sequence[Turn]) -> None:
    say_opening(ranking.summary, ranking.assumptions, played)
    say()
    first, ranks = ranking.moves[0].turn, [list(equals) for _, equals in groupby(ranking.moves, lambda move: move.rank)]
    rows: list[tuple[object, ...]] = []
    for equals in ranks if every else ranks[:_RANKS_SHOWN]:
        shown = equals if every else equals[:_MOVES_SHOWN_OF_A_RANK]
        rows += [(move.rank, move.move, move.outcome, _remarks(move, every)) for move in shown]
        if more := sum(len(move.moves) for move in equals[len(shown) :]):
            rows.append(("", f"and {more:,} more", "", ""))
    say(table(["rank", f"{first.team}'s {first.roll}", f"for {ranking.question.team}", ""], rows))
    if not every and (worse := sum(len(move.moves) for move in ranking.moves if move.rank > _RANKS_SHOWN)):
        say(f"Then {counted(worse, 'worse move')}, down to '{ranking.moves[-1].outcome}'; --all lists them.", "dim")


def _remarks(move: RankedMove, every: bool) -> str:
    remarks = [f"captures {move.capture}"] if move.capture else []
    remarks += filter(None, [distance_left(move)])
    if others := move.moves[1:]:
        places = " ".join(str(other.destination) for other in others)
        remarks.append(f"or on {places}" if every or len(others) < 4 else f"or {len(others):,} other places")
    return "; ".join(remarks)
