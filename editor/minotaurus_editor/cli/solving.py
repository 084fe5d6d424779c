"""`solve`, `intercept`, `analyse` and `odds`, and how their answers are printed."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Annotated, Any

from typer import Option

import minotaurus
from minotaurus import (
    Answer,
    Chance,
    IllegalMoveError,
    InputError,
    Odds,
    Position,
    Project,
    Question,
    RankedMove,
    Ranking,
    Turn,
    rank_interceptions,
)
from minotaurus.design.asking import having_rolled, question_of
from minotaurus.game.history import Entry, entries_of, turn_numbers
from minotaurus.game.question import CAPTURE
from minotaurus.game.rolls import UNKNOWN, parse_roll
from minotaurus.questions.answers import estimate_in_words, solve_after
from minotaurus.questions.ranking import MOST_MOVES_LISTED, distance_left
from minotaurus.questions.solving import NO, UNDECIDED, YES, what_follows
from minotaurus.wording import counted
from minotaurus.work.control import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT
from minotaurus_editor.cli.files import Result, for_each_file
from minotaurus_editor.cli.options import Commands, Files, Json, QuestionOptions, TimeLimit
from minotaurus_editor.cli.terminal import Status, cancel_on_ctrl_c, console, progress_line, say, table

After = Annotated[
    str, Option("--after", metavar="MOVES", help="Play these moves first, one for each turn, and answer from there.")
]
Every = Annotated[bool, Option("--all", help="List every ranked move, not only the best few.")]

VERDICT_STATUS = {YES: Status.YES, NO: Status.NO, UNDECIDED: Status.UNKNOWN}
_RANKS_SHOWN = 8
_MOVES_SHOWN_OF_A_RANK = 4

RankCaptures = Annotated[
    bool, Option("--rank", help="The team has just rolled the Minotaur: rank every capture and every place to stand.")
]

Roll = Annotated[str | None, Option("--roll", metavar="ROLL", help="The roll that the team to move has just made.")]
Alone = Annotated[bool, Option("--alone", help="The other teams stand still.")]
Rank = Annotated[bool, Option("--rank", help="Rank the moves for the roll just made by the chance that they leave.")]

_LONGEST_BAR = 40
_SIGNS = ("\N{BLACK SQUARE}", "\N{WHITE SQUARE}", "\N{MIDDLE DOT}")
_PLAIN_SIGNS = ("#", "o", ".")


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
            before = question
            question = question.after(move)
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
    if answer.why:
        say("\nWhy:")
        for remark in answer.why:
            say(f"- {remark}")
    say_estimate(answer, asked.position, played)
    proof = "Proved in" if answer.optimal else "Stopped after"
    searched = f", {counted(answer.positions, 'position')}" if answer.positions else ""
    say(f"\n{proof} {answer.seconds:.2f} s ({answer.engine}{searched}).", "dim")


def say_estimate(result: Answer | Odds | Ranking, start: Position, played: Sequence[Turn] = ()) -> None:
    """The turns played lead from `start` to the result's question."""
    if words := estimate_in_words(result):
        say(f"\n{words}", "italic")
    if result.estimate:
        say("A likely line, from one of them:")
        say_line(start, (*played, *result.estimate.line), skip=len(played))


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
    first = ranking.moves[0].turn
    ranks = [list(equals) for _, equals in groupby(ranking.moves, lambda move: move.rank)]
    rows: list[tuple[object, ...]] = []
    most_places = MOST_MOVES_LISTED if ranking.move_count <= MOST_MOVES_LISTED else 0
    for equals in ranks if every else ranks[:_RANKS_SHOWN]:
        shown = equals if every else equals[:_MOVES_SHOWN_OF_A_RANK]
        rows += [(ranking.label(move), move.move, move.outcome, _remarks(move, every, most_places)) for move in shown]
        if more := sum(len(move.moves) for move in equals[len(shown) :]):
            rows.append(("", f"and {more:,} more", "", ""))
    say(table(["rank", f"{first.team}'s {first.roll}", f"for {ranking.question.team}", ""], rows))
    if not every and (worse := sum(len(move.moves) for move in ranking.moves if move.rank > _RANKS_SHOWN)):
        rest = counted(worse, "worse move" if ranking.proved else "more move")
        say(f"Then {rest}, down to '{ranking.moves[-1].outcome}'; --all lists them.", "dim")
    say_estimate(ranking, ranking.question.position)


def _remarks(move: RankedMove, every: bool, most_places: int) -> str:
    remarks = [f"estimate {move.estimate}"] if move.estimate else []
    remarks += [f"captures {move.capture}"] if move.capture else []
    remarks += filter(None, [distance_left(move)])
    if (others := len(move.moves) - 1) > (most_places if every else 3):
        remarks.append(f"or {others:,} other places")
    elif others:
        remarks.append(f"or on {' '.join(str(other.destination) for other in move.moves[1:])}")
    return "; ".join(remarks)


def solve(files: Files, options: QuestionOptions, limits: Limits, after: After = "", as_json: Json = False) -> Status:
    """Find the fewest turns in which a team wins with given rolls, or prove that it cannot."""

    def work(project: Project, **search: Any) -> Result:
        return answered(options.question(project), after, **search)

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
        return ranked(rank_interceptions(question, **search), every) if rank else answered(question, after, **search)

    return limits.search_each(files, as_json, work)


def analyse(
    files: Files,
    options: QuestionOptions,
    limits: Limits,
    every: Every = False,
    after: After = "",
    as_json: Json = False,
) -> Status:
    """Rank every move of the side to move by what it leads to."""

    def work(project: Project, **search: Any) -> Result:
        question, played = play_first(options.question(project), after)
        return ranked(minotaurus.analyse(question, **search), every, played)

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
    """Give the chance of a win or a capture when rolls are not known.

    Write ? for a roll that is not known. With --turns N and no rolls, no roll of any player is.
    """
    rolled = None if roll is None else parse_roll(roll)

    def work(project: Project, **search: Any) -> Result:
        question = _odds_question(options.apply(project), rolled, alone)
        if rank:
            if question.turns and question.schedule[0][1] == UNKNOWN:
                raise InputError(f"--rank needs the roll that {question.schedule[0][0]} has just made: add --roll")
            return ranked(minotaurus.analyse(question, **search), every)
        found = minotaurus.odds(question, **search)
        status = Status.NO if found.high == 0 else Status.UNKNOWN if found.chance is None else Status.YES
        return Result(found.to_json(), lambda: _show_odds(found), status)

    return limits.search_each(files, as_json, work)


def _odds_question(project: Project, rolled: str | None, alone: bool) -> Question:
    question = question_of(project)
    if not question.turns:
        raise InputError(f'within how many turns? Add --turns N, or {question.team}\'s rolls: --rolls "6 ? ?"')
    if alone:
        question = replace(question, rolls={question.team: question.rolls[question.team]})
    return having_rolled(question, question.position.to_move, rolled) if rolled else question


def _show_odds(found: Odds) -> None:
    question = found.question
    luckiest = found.luckiest
    say_opening(found.summary, question.assumptions)
    say()
    rows = [(turns, chance, _bar(chance)) for turns, chance in enumerate(found.by_turns, 1)]
    say(table(["turns", "chance", ""], rows))
    if found.chance is None:
        say("The search was stopped early. The bounds are proved; a longer --time-limit narrows them.")
    say_estimate(found, question.position)
    if luckiest and luckiest.line:
        deed = "capture" if question.goal == CAPTURE else "win"
        say(f"\n{'The quickest' if luckiest.optimal else 'A lucky'} {deed}, with the others standing still:")
        say_line(question.position, luckiest.line)


def _bar(chance: Chance) -> str:
    """Solid as far as is sure, hollow as far as is possible."""
    sure, possible = (math.ceil(_LONGEST_BAR * bound) for bound in (chance.low, chance.high))
    solid, hollow, empty = _SIGNS if console().encoding.startswith("utf") else _PLAIN_SIGNS
    return (solid * sure).ljust(possible, hollow).ljust(_LONGEST_BAR, empty)


COMMANDS: Commands = {"solve": solve, "intercept": intercept, "analyse": analyse, "odds": odds}
