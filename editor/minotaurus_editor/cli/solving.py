"""`solve`, `intercept`, `analyse` and `odds`: their options, and the question that each puts to the library."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from typer import Option

import minotaurus
from minotaurus import IllegalMoveError, InputError, Project, Question, Turn
from minotaurus.design import having_rolled
from minotaurus.game import CAPTURE, UNKNOWN, parse_roll
from minotaurus.questions import NO, UNDECIDED, YES, play_moves, solve_after
from minotaurus.work import DEFAULT_MEMORY_LIMIT
from minotaurus_editor.cli.answers import show_answer, show_odds, show_ranking
from minotaurus_editor.cli.files import Result, for_each_file_within
from minotaurus_editor.cli.options import Commands, Files, Json, QuestionOptions, SearchTime
from minotaurus_editor.cli.terminal import Status, cancel_on_ctrl_c, progress_line

After = Annotated[
    str, Option("--after", metavar="MOVES", help="Play these moves first, one for each turn, and answer from there.")
]
Every = Annotated[bool, Option("--all", help="List every ranked move, not only the best few.")]
RankCaptures = Annotated[
    bool, Option("--rank", help="The team has just rolled the Minotaur: rank every capture and every place to stand.")
]
Roll = Annotated[str | None, Option("--roll", metavar="ROLL", help="The roll that the team to move has just made.")]
Alone = Annotated[bool, Option("--alone", help="The other teams stand still.")]
Rank = Annotated[bool, Option("--rank", help="Rank the moves for the roll just made by the chance that they leave.")]

VERDICT_STATUS = {YES: Status.YES, NO: Status.NO, UNDECIDED: Status.UNKNOWN}


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The options that limit a search."""

    time_limit: SearchTime = None
    memory_limit: Annotated[
        int, Option("--memory-limit", metavar="MB", help="Keep the search's tables within so many megabytes.")
    ] = DEFAULT_MEMORY_LIMIT

    def __post_init__(self) -> None:
        if self.memory_limit < 1:
            raise InputError(f"--memory-limit must be at least 1 megabyte, not {self.memory_limit}")

    def search_each(self, files: Sequence[str], as_json: bool, work: Callable[..., Result]) -> Status:
        """Call `work` with each file's project, and with the keywords that every search of the library takes."""

        def watched(project: Project, time_left: float | None) -> Result:
            with progress_line() as progress:
                # Without a limit of the user's, each search has its own default.
                limit = {} if time_left is None else {"time_limit": time_left}
                return work(project, **limit, memory_limit=self.memory_limit, progress=progress, cancel=cancel)

        with cancel_on_ctrl_c() as cancel:
            return for_each_file_within(self.time_limit, files, as_json, watched)


def solve(files: Files, options: QuestionOptions, limits: Limits, after: After = "", as_json: Json = False) -> Status:
    """Find the fewest turns in which a team wins, or prove that it cannot.

    Rolls that are not given are unknown, and the answer is then that of odds.
    """

    def work(project: Project, **search: Any) -> Result:
        return _solved(options.question(project), after, **search)

    return limits.search_each(files, as_json, work)


def intercept(
    files: Files,
    options: QuestionOptions,
    limits: Limits,
    rank: RankCaptures = False,
    every: Every = False,
    after: After = "",
    as_json: Json = False,
) -> Status:
    """Find the fewest turns in which the Minotaur is sure to catch a hero, or its best move now."""
    if rank and after:
        raise InputError("--after does not go with --rank, which ranks the Minotaur's moves in the position as it is")

    def work(project: Project, **search: Any) -> Result:
        question = options.question(project, goal=CAPTURE)
        if rank:
            return _ranked(minotaurus.rank_interceptions(question, **search), every)
        return _solved(question, after, **search)

    return limits.search_each(files, as_json, work)


def analyse(
    files: Files,
    options: QuestionOptions,
    limits: Limits,
    roll: Roll = None,
    every: Every = False,
    after: After = "",
    as_json: Json = False,
) -> Status:
    """Rank every move of the side to move by what it leads to."""
    rolled = None if roll is None else parse_roll(roll)

    def work(project: Project, **search: Any) -> Result:
        question = options.question(project)
        _require_turns(question)
        question, played = _play_first(question, after)
        question = _with_roll_just_made(question, rolled)
        _require_first_roll(question)
        return _ranked(minotaurus.analyse(question, **search), every, played)

    return limits.search_each(files, as_json, work)


def odds(
    files: Files,
    options: QuestionOptions,
    limits: Limits,
    roll: Roll = None,
    alone: Alone = False,
    rank: Rank = False,
    every: Every = False,
    as_json: Json = False,
) -> Status:
    """Say whether a team can win in N turns, how likely that is, and how soon.

    Write ? for a roll that is not known. With --turns N and no rolls, no roll of any player is.
    """
    rolled = None if roll is None else parse_roll(roll)

    def work(project: Project, **search: Any) -> Result:
        question = options.question(project)
        _require_turns(question)
        if alone:
            question = replace(question, rolls={question.team: question.rolls[question.team]})
        question = _with_roll_just_made(question, rolled)
        if rank:
            _require_first_roll(question)
            return _ranked(minotaurus.analyse(question, **search), every)
        found = minotaurus.odds(question, **search)
        if found.chance is None:
            status = Status.UNKNOWN
        else:
            status = Status.YES if found.chance else Status.NO
        return Result(found.to_json(), lambda: show_odds(found), status)

    return limits.search_each(files, as_json, work)


def _solved(question: Question, after: str, **search: Any) -> Result:
    if not question.position.winner:
        _require_turns(question)
    _, played = _play_first(question, after)
    answer = solve_after(question, [turn.move for turn in played], **search)
    found = answer.to_json()
    if played:
        found["after"] = [turn.to_json() for turn in played]
    return Result(found, lambda: show_answer(question, played, answer), VERDICT_STATUS[answer.verdict])


def _ranked(ranking: "minotaurus.Ranking", every: bool, played: Sequence[Turn] = ()) -> Result:
    status = Status.YES if ranking.proved else Status.UNKNOWN
    return Result(ranking.to_json(), lambda: show_ranking(ranking, every, played), status)


def _require_turns(question: Question) -> None:
    if question.turns:
        return
    example = "minotaur ? ?" if question.goal == CAPTURE else "6 wall ?"
    message = f'{question.team} has no rolls. Add --turns N if they are not known, or give them: --rolls "{example}"'
    if question.rolls:
        other = next(iter(question.rolls))
        message += f". To ask about {other}, add --team {other}"
    raise InputError(message)


def _require_first_roll(question: Question) -> None:
    if question.turns and question.schedule[0][1] == UNKNOWN:
        raise InputError(f"a ranking needs the roll that {question.schedule[0][0]} has just made: add --roll")


def _with_roll_just_made(question: Question, rolled: str | None) -> Question:
    return having_rolled(question, question.position.to_move, rolled) if rolled else question


def _play_first(question: Question, moves: str) -> tuple[Question, tuple[Turn, ...]]:
    """What is left of the question after the moves of `--after`, and those moves as turns."""
    turns = []
    for move in moves.replace(",", " ").split():
        try:
            (played,) = play_moves(question, [move])
        except (InputError, IllegalMoveError) as error:
            whose = " for {}'s {}".format(*question.schedule[0]) if question.turns else ""
            raise InputError(f"--after {move}{whose}: {error}") from None
        question = played.rest
        turns.append(played.turn)
    return question, tuple(turns)


COMMANDS: Commands = {"solve": solve, "intercept": intercept, "analyse": analyse, "odds": odds}
