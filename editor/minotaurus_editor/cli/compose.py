"""`minotaurus compose`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from minotaurus import InputError, Project
from minotaurus.files import shipped
from minotaurus.game.question import WIN
from minotaurus.puzzles.briefing import task
from minotaurus.puzzles.composing import DEFAULT_COUNT, DEFAULT_TIME_LIMIT, compose_into, order_for
from minotaurus.puzzles.themes import THEMES, in_words
from minotaurus.wording import counted
from minotaurus_editor.cli.files import File, Json, Result, for_each_file
from minotaurus_editor.cli.overrides import GameOptions
from minotaurus_editor.cli.terminal import Status, say, table
from minotaurus_editor.cli.waiting import Seed, TimeLimit, Workers, cancel_on_ctrl_c, progress_line

Output = Annotated[str, Option("--output", "-o", metavar="FOLDER", help="Where the puzzles go; it is made if need be.")]
Turns = Annotated[int, Option("--turns", metavar="N", help="How many turns each puzzle takes.")]
Count = Annotated[int, Option("--count", metavar="K", help="How many puzzles to find.")]
Goal = Annotated[str, Option("--goal", metavar="win|capture", help="What the solver has to achieve.")]
Theme = Annotated[str | None, Option("--theme", metavar="THEME", help=f"Only with this: {', '.join(THEMES)}.")]


def command(
    file: File,
    output: Output,
    options: GameOptions,
    turns: Turns = 3,
    count: Count = DEFAULT_COUNT,
    seed: Seed = 0,
    goal: Goal = WIN,
    theme: Theme = None,
    workers: Workers = None,
    time_limit: TimeLimit = DEFAULT_TIME_LIMIT,
    as_json: Json = False,
) -> Status:
    """Find puzzles on a labyrinth, each proved to have one solution, and save them in a folder."""
    if shipped.is_shipped(output):
        raise InputError(f"{output}: that folder belongs to Minotaurus Workshop; choose another")

    def work(project: Project) -> Result:
        order = order_for(options.apply(project), turns, count, seed, goal, theme, options.players)
        with cancel_on_ctrl_c() as cancel, progress_line() as progress:
            kept = compose_into(Path(output), order, workers, time_limit, progress, cancel)
        complete = len(kept) == count
        if complete:
            summary = f"Composed {counted(count, 'puzzle')} in {output}."
        else:
            cause = "Stopped" if cancel.is_set() else f"The time limit of {time_limit:g} s was reached"
            summary = f"{cause} with {len(kept)} of {counted(count, 'puzzle')} found{' and kept' * bool(kept)}."
        found = {"output": output, "seed": seed, "complete": complete, "puzzles": list(map(_described, kept.items()))}
        return Result(found, lambda: _show(kept, summary), Status.YES if complete else Status.UNKNOWN)

    return for_each_file([file], as_json, work)


def _described(kept: tuple[Path, Project]) -> dict[str, object]:
    path, project = kept
    grade = {"difficulty": project.puzzle.difficulty, "themes": project.puzzle.themes}
    return {"file": str(path), "task": task(project.question()), **grade}


def _show(kept: dict[Path, Project], summary: str) -> None:
    rows = [
        (path, task(project.question()), project.puzzle.difficulty, in_words(project.puzzle.themes))
        for path, project in kept.items()
    ]
    if rows:
        say(table(["file", "task", "difficulty", "themes"], rows))
        say()
    say(summary, "bold")
