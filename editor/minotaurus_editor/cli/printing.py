"""`instructions` and `export`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from minotaurus import InputError, Project
from minotaurus.bricks import (
    ldraw_model,
    load_standing,
    plan_building,
)
from minotaurus.files import write_atomically
from minotaurus.wording import counted
from minotaurus_editor.cli.files import Result, for_each_file, guard_output
from minotaurus_editor.cli.options import Commands, File, Json
from minotaurus_editor.cli.outputs import PaperName, Title, fault_notes, say_written, title_of
from minotaurus_editor.cli.stock import StockOptions
from minotaurus_editor.cli.terminal import Status, progress_line
from minotaurus_editor.drawing.pages.paper import paper_named

_FROM_HINT = "It starts from an empty baseplate. To keep what is standing, add --from OLD or --from border."

BookletFile = Annotated[str, Option("--output", "-o", metavar="OUT.pdf", help="The booklet to write.")]
Start = Annotated[
    str | None,
    Option("--from", metavar="OLD", help="What is standing: a labyrinth, its booklet, or just the 'border'."),
]
ModelFile = Annotated[str, Option("--output", "-o", metavar="OUT.ldr", help="The LDraw model to write.")]


def instructions(
    file: File,
    output: BookletFile,
    options: StockOptions,
    old: Start = None,
    paper: PaperName = None,
    title: Title = None,
    as_json: Json = False,
) -> Status:
    """Make a booklet that builds the labyrinth step by step, with the rules on its last page."""
    if Path(output).suffix.lower() != ".pdf":
        raise InputError(f"{output}: a booklet's file name must end in .pdf")
    sheet = paper_named(paper)
    stock = options.stock
    guard_output(output, file, *filter(None, [old]), *options.files)

    def work(project: Project) -> Result:
        start = None if old is None else load_standing(old)
        with progress_line() as progress:
            building = plan_building(project, stock, start, progress=progress)

        from minotaurus_editor.drawing.documents.booklet import write_booklet
        from minotaurus_editor.drawing.lettering import font_notes

        heading = title_of(project, file, title)
        pages = write_booklet(output, building, heading, sheet)
        notes = [*building.notes, *options.notes, *font_notes(heading), *fault_notes(project)]
        found = {"output": output, "paper": sheet.name.lower(), "pages": pages, **building.to_json()}
        summary = f"{counted(len(building.steps), 'step')} on {pages} pages of {sheet.name}"
        said = [building.summary, *notes] if building.rebuild else [*notes, _FROM_HINT]
        return Result({**found, "notes": notes}, partial(say_written, output, summary, said))

    return for_each_file([file], as_json, work)


def export(file: File, output: ModelFile, options: StockOptions, title: Title = None, as_json: Json = False) -> Status:
    """Write an LDraw model, for LeoCAD or BrickLink Studio, with the steps of the booklet."""
    if Path(output).suffix.lower() != ".ldr":
        raise InputError(f"{output}: a model's file name must end in .ldr; for a PDF, SVG or DXF, use `stencil`")
    stock = options.stock
    guard_output(output, file, *options.files)

    def work(project: Project) -> Result:
        with progress_line() as progress:
            building = plan_building(project, stock, progress=progress)
        write_atomically(output, ldraw_model(building, title_of(project, file, title), Path(output).name))
        notes = [*building.notes, *options.notes, *fault_notes(project)]
        summary = f"an LDraw model in {counted(len(building.steps), 'step')}"
        found = {"output": output, "steps": len(building.steps), "notes": notes}
        return Result(found, partial(say_written, output, summary, notes))

    return for_each_file([file], as_json, work)


COMMANDS: Commands = {"instructions": instructions, "export": export}
