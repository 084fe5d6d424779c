"""`minotaurus compose`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from minotaurus import InputError, Project, compose
from minotaurus.files import shipped
from minotaurus.game.question import WIN
from minotaurus.puzzles.briefing import task
from minotaurus.puzzles.composing import DEFAULT_COUNT, DEFAULT_TIME_LIMIT
from minotaurus.puzzles.filing import keep, require_writable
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
    require_writable(Path(output))

    def work(project: Project) -> Result:
        with cancel_on_ctrl_c() as cancel, progress_line() as progress:
            puzzles = compose(
                options.apply(project),
                turns,
                count,
                seed,
                goal=goal,
                theme=theme,
                players=options.players,
                workers=workers,
                time_limit=time_limit,
                progress=progress,
                cancel=cancel,
            )
            found = [_described(*each) for each in zip(keep(puzzles, Path(output)), puzzles, strict=True)]
        complete = len(puzzles) == count

        def show() -> None:
            if found:
                rows = [(each["file"], each["task"], each["difficulty"]) for each in found]
                themes = (in_words(puzzle.puzzle.themes) for puzzle in puzzles)
                say(table(["file", "task", "difficulty", "themes"], [(*row, next(themes)) for row in rows]))
                say()
            if complete:
                say(f"Composed {counted(count, 'puzzle')} in {output}.", "bold")
            else:
                cause = "Stopped" if cancel.is_set() else f"The time limit of {time_limit:g} s was reached"
                say(
                    f"{cause} with {len(found)} of {counted(count, 'puzzle')} found{' and kept' * bool(found)}.", "bold"
                )

        json = {"output": output, "seed": seed, "complete": complete, "puzzles": found}
        return Result(json, show, Status.YES if complete else Status.UNKNOWN)

    return for_each_file([file], as_json, work)


def _described(path: Path, project: Project) -> dict[str, object]:
    puzzle = project.puzzle
    return {
        "file": str(path),
        "task": task(project.question()),
        "difficulty": puzzle.difficulty,
        "themes": puzzle.themes,
    }
