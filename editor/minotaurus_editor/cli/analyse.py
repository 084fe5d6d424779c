"""`minotaurus analyse`."""

from typing import Any

from minotaurus import Project, analyse
from minotaurus_editor.cli.answers import After, Every, Limits, play_first, ranked
from minotaurus_editor.cli.files import Files, Json, Result
from minotaurus_editor.cli.overrides import QuestionOptions
from minotaurus_editor.cli.terminal import Status


def command(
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
        return ranked(analyse(question, **search), every, played)

    return limits.search_each(files, as_json, work)
