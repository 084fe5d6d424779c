"""`minotaurus solve`."""

from typing import Any

from minotaurus import Project
from minotaurus_editor.cli.answers import After, Limits, answered
from minotaurus_editor.cli.files import Files, Json, Result
from minotaurus_editor.cli.overrides import QuestionOptions
from minotaurus_editor.cli.terminal import Status


def command(files: Files, options: QuestionOptions, limits: Limits, after: After = "", as_json: Json = False) -> Status:
    """Find the fewest turns in which a team wins with given rolls, or prove that it cannot."""

    def work(project: Project, **search: Any) -> Result:
        return answered(options.question(project), after, **search)

    return limits.search_each(files, as_json, work)
