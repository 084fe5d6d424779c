"""`minotaurus stencil`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from minotaurus import InputError, Project
from minotaurus.design.bricks import same_after_half_turn
from minotaurus.design.validation import design_fault
from minotaurus_editor.cli.files import File, Json, Result, for_each_file, guard_output
from minotaurus_editor.cli.stock_options import StockOptions
from minotaurus_editor.cli.terminal import Status, say
from minotaurus_editor.cli.waiting import progress_line
from minotaurus_editor.drawing.paper import paper_named
from minotaurus_editor.drawing.stencil import SVG, stencil_format, write_stencil
from minotaurus_editor.drawing.stencil.plan import BUILD_MAP, CUT_OUT, StencilOptions, plan_stencil
from minotaurus_editor.drawing.stencil.regions import Calibration

Output = Annotated[str, Option("--output", "-o", metavar="OUT", help="A .pdf to print, or an .svg to cut by machine.")]
PaperName = Annotated[
    str | None, Option("--paper", metavar="a4|letter|a3", help="By default the locale's; an SVG is then one piece.")
]
BuildMap = Annotated[bool, Option("--map", help="A build map, which needs no scissors.")]
Half = Annotated[bool, Option("--half", help="The half that is used twice, if the board is the same when turned.")]
RulerA = Annotated[float, Option("--ruler-a", metavar="MM", help="What ruler A measured on an uncorrected print.")]
RulerB = Annotated[float, Option("--ruler-b", metavar="MM", help="What ruler B measured on an uncorrected print.")]
Title = Annotated[str | None, Option("--title", metavar="TEXT", help="By default the labyrinth's name.")]


def command(
    file: File,
    output: Output,
    options: StockOptions,
    paper: PaperName = None,
    build_map: BuildMap = False,
    half: Half = False,
    ruler_a: RulerA = 100,
    ruler_b: RulerB = 100,
    title: Title = None,
    as_json: Json = False,
) -> Status:
    """Make a true-scale stencil or build map."""
    is_svg, calibration = stencil_format(output) == SVG, Calibration(ruler_a, ruler_b)
    if is_svg and calibration != Calibration():
        raise InputError("--ruler-a and --ruler-b correct a printed PDF; an SVG is always in true millimetres")
    wishes = StencilOptions(
        kind=BUILD_MAP if build_map else CUT_OUT,
        half=half,
        paper=None if is_svg and paper is None else paper_named(paper),
        calibration=calibration,
        stock=options.stock,
    )
    guard_output(output, file, *options.files)

    def work(project: Project) -> Result:
        with progress_line() as progress:
            stencil = plan_stencil(project.layout, title_of(project, file, title), wishes, progress=progress)
        write_stencil(output, stencil)
        from minotaurus_editor.drawing.lettering import font_notes

        notes = [*stencil.notes, *font_notes(stencil.title), *filter(None, [design_fault(project)])]

        def show() -> None:
            say(f"Wrote {output}: {stencil.summary}.", "bold")
            if not is_svg:
                say("Print it at actual size (100 %), and check both rulers.")
            for note in notes:
                say(note)
            if not (half or build_map) and len(stencil.sheets) > 1 and same_after_half_turn(project.layout):
                say("This labyrinth is the same after a half turn: --half gives half as much to cut.")

        found = {"output": output, "paper": wishes.paper and wishes.paper.name.lower(), "notes": notes}
        return Result({**found, "pages": [str(sheet.region) for sheet in stencil.sheets]}, show)

    return for_each_file([file], as_json, work)


def title_of(project: Project, file: str, title: str | None) -> str:
    return project.name or Path(file).stem if title is None else title
