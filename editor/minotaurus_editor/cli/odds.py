"""`minotaurus odds`."""

import math
from dataclasses import replace
from typing import Annotated, Any

from typer import Option

from minotaurus import Chance, InputError, Odds, Project, Question, analyse, odds
from minotaurus.game.question import CAPTURE
from minotaurus.game.rolls import UNKNOWN, parse_roll
from minotaurus_editor.cli.answers import Every, Limits, ranked, say_line, say_opening
from minotaurus_editor.cli.files import Files, Json, Result
from minotaurus_editor.cli.overrides import QuestionOptions
from minotaurus_editor.cli.terminal import Status, console, say, table
from minotaurus_editor.window.solve.asking import having_rolled, question_of

Roll = Annotated[str | None, Option("--roll", metavar="ROLL", help="The roll that the team to move has just made.")]
Alone = Annotated[bool, Option("--alone", help="The other teams stand still.")]
Rank = Annotated[bool, Option("--rank", help="Rank the moves for the roll just made by the chance that they leave.")]

_LONGEST_BAR = 40
_SIGNS, _PLAIN_SIGNS = ("\N{BLACK SQUARE}", "\N{WHITE SQUARE}", "\N{MIDDLE DOT}"), ("#", "o", ".")


def command(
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
        question = _question(options.apply(project), rolled, alone)
        if rank:
            if question.turns and question.schedule[0][1] == UNKNOWN:
                raise InputError(f"--rank needs the roll that {question.schedule[0][0]} has just made: add --roll")
            return ranked(analyse(question, **search), every)
        found = odds(question, **search)
        status = Status.NO if found.high == 0 else Status.UNKNOWN if found.chance is None else Status.YES
        return Result(found.to_json(), lambda: _show(found), status)

    return limits.search_each(files, as_json, work)


def _question(project: Project, rolled: str | None, alone: bool) -> Question:
    question = question_of(project)
    if not question.turns:
        raise InputError(f'within how many turns? Add --turns N, or {question.team}\'s rolls: --rolls "6 ? ?"')
    if alone:
        question = replace(question, rolls={question.team: question.rolls[question.team]})
    return having_rolled(question, question.position.to_move, rolled) if rolled else question


def _show(found: Odds) -> None:
    question, luckiest = found.question, found.luckiest
    say_opening(found.summary, question.assumptions)
    say()
    rows = [(turns, chance, _bar(chance)) for turns, chance in enumerate(found.by_turns, 1)]
    say(table(["turns", "chance", ""], rows))
    if found.chance is None:
        say("The search was stopped early. The bounds are proved; a longer --time-limit narrows them.")
    if luckiest and luckiest.line:
        deed = "capture" if question.goal == CAPTURE else "win"
        say(f"\n{'The quickest' if luckiest.optimal else 'A lucky'} {deed}, with the others standing still:")
        say_line(question.position, luckiest.line)


def _bar(chance: Chance) -> str:
    """Solid as far as is sure, hollow as far as is possible."""
    sure, possible = (math.ceil(_LONGEST_BAR * bound) for bound in (chance.low, chance.high))
    solid, hollow, empty = _SIGNS if console().encoding.startswith("utf") else _PLAIN_SIGNS
    return (solid * sure).ljust(possible, hollow).ljust(_LONGEST_BAR, empty)
