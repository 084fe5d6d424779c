"""`minotaurus review`."""

from minotaurus import Project, Review, review
from minotaurus.files.keys import MAX_DIFFICULTY
from minotaurus.puzzles.briefing import task
from minotaurus.puzzles.reviewing import FAULTS
from minotaurus.puzzles.themes import in_words
from minotaurus.search.control import DEFAULT_TIME_LIMIT
from minotaurus_editor.cli.answers import say_line, say_opening
from minotaurus_editor.cli.files import Files, Json, Result, for_each_file
from minotaurus_editor.cli.overrides import QuestionOptions
from minotaurus_editor.cli.terminal import STATUS_OF, Status, say
from minotaurus_editor.cli.waiting import TimeLimit, cancel_on_ctrl_c, progress_line


def command(
    files: Files, options: QuestionOptions, time_limit: TimeLimit = DEFAULT_TIME_LIMIT, as_json: Json = False
) -> Status:
    """Check a puzzle for a shorter solution, a second solution and idle pieces."""

    def work(project: Project) -> Result:
        with progress_line() as progress:
            found = review(options.question(project), time_limit=time_limit, progress=progress, cancel=cancel)
        return Result(found.to_json(), lambda: _show(found), STATUS_OF[found.sound])

    with cancel_on_ctrl_c() as cancel:
        return for_each_file(files, as_json, work)


def _show(found: Review) -> None:
    position = found.question.position
    say(f"{task(found.question)}.")
    say_opening(found.summary, found.question.assumptions)
    if found.line:
        say()
        say_line(position, found.line)
    if found.difficulty:
        themes = f" Themes: {in_words(found.themes)}." * bool(found.themes)
        say(f"Difficulty {found.difficulty} of {MAX_DIFFICULTY} ({found.bits} bits).{themes}")
    for flaw in found.flaws:
        say()
        say(flaw.message, "red" if flaw.kind in FAULTS else "yellow")
        if flaw.line and flaw.line != found.line:
            say_line(position, flaw.line)
