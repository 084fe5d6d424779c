"""What the commands that print or draw a labyrinth have in common."""

from pathlib import Path
from typing import Annotated

from typer import Option

from minotaurus import Project
from minotaurus.design import design_fault
from minotaurus_editor.cli.terminal import say
from minotaurus_editor.drawing.pages.paper import PAPERS

PaperName = Annotated[
    str | None,
    Option("--paper", metavar="SIZE", help=f"{', '.join(PAPERS)}, or millimetres: 200x300. By default the locale's."),
]
Title = Annotated[str | None, Option("--title", metavar="TEXT", help="By default the labyrinth's name.")]


def say_written(output: str, what: str, notes: list[str]) -> None:
    """Tell which file was written and what it holds, and then the notes."""
    say(f"Wrote {output}: {what}.", "bold")
    for note in notes:
        say(note)


def fault_notes(project: Project) -> list[str]:
    """A warning if the labyrinth cannot be played, or else an empty list."""
    fault = design_fault(project)
    return [fault] if fault else []


def title_of(project: Project, file: str, title: str | None) -> str:
    """The title that was asked for, or else the labyrinth's name or its file's."""
    if title is not None:
        return title
    return project.name or Path(file).stem
