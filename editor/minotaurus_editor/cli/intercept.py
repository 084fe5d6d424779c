"""`minotaurus intercept`."""

from typing import Annotated, Any

from typer import Option

from minotaurus import InputError, Project, rank_interceptions
from minotaurus.game.question import CAPTURE
from minotaurus_editor.cli.answers import After, Every, Limits, answered, ranked
from minotaurus_editor.cli.files import Files, Json, Result
from minotaurus_editor.cli.overrides import QuestionOptions
from minotaurus_editor.cli.terminal import Status

Rank = Annotated[
    bool, Option("--rank", help="The team has just rolled the Minotaur: rank every capture and every place to stand.")
]


def command(
    files: Files,
    options: QuestionOptions,
    limits: Limits,
    rank: Rank = False,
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
