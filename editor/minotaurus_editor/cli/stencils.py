"""`stencil`."""

from typing import Annotated

from typer import Option

from minotaurus import InputError, Project
from minotaurus.bricks import (
    same_after_half_turn,
)
from minotaurus_editor.cli.files import Result, for_each_file, guard_output
from minotaurus_editor.cli.options import Commands, File, Json
from minotaurus_editor.cli.outputs import PaperName, Title, fault_notes, title_of
from minotaurus_editor.cli.stock import StockOptions
from minotaurus_editor.cli.terminal import Status, progress_line, say
from minotaurus_editor.drawing.pages.paper import paper_named
from minotaurus_editor.drawing.stencil import DXF, PDF, check_format, stencil_format, write_stencil
from minotaurus_editor.drawing.stencil.plan import BUILD_MAP, CUT_OUT, StencilOptions, plan_stencil
from minotaurus_editor.drawing.stencil.regions import Calibration

StencilFile = Annotated[
    str, Option("--output", "-o", metavar="OUT", help="A .pdf to print, or an .svg or .dxf to cut by machine.")
]
OnePage = Annotated[bool, Option("--one-page", help="A build map that is scaled to fit one page.")]
CutOnly = Annotated[bool, Option("--cut-only", help="An SVG with no text: one path, and a square of 20 mm.")]
BuildMap = Annotated[bool, Option("--map", help="A build map, which needs no scissors.")]
Half = Annotated[bool, Option("--half", help="The half that is used twice, if the board is the same when turned.")]
RulerA = Annotated[float, Option("--ruler-a", metavar="MM", help="What ruler A measured on an uncorrected print.")]
RulerB = Annotated[float, Option("--ruler-b", metavar="MM", help="What ruler B measured on an uncorrected print.")]


def stencil(
    file: File,
    output: StencilFile,
    options: StockOptions,
    paper: PaperName = None,
    build_map: BuildMap = False,
    one_page: OnePage = False,
    half: Half = False,
    cut_only: CutOnly = False,
    ruler_a: RulerA = 100,
    ruler_b: RulerB = 100,
    title: Title = None,
    as_json: Json = False,
) -> Status:
    """Make a true-scale stencil or build map."""
    suffix = stencil_format(output)
    calibration = Calibration(ruler_a, ruler_b)
    has_rulers = suffix == PDF and not one_page
    if not has_rulers and calibration != Calibration():
        raise InputError(
            "--ruler-a and --ruler-b correct a printed PDF at true scale; an SVG or DXF is always in true millimetres"
        )
    wishes = StencilOptions(
        kind=BUILD_MAP if build_map or one_page else CUT_OUT,
        one_page=one_page,
        half=half,
        paper=None if suffix != PDF and paper is None and not one_page else paper_named(paper),
        calibration=calibration,
        stock=options.stock,
    )
    check_format(suffix, wishes, cut_only)
    guard_output(output, file, *options.files)

    def work(project: Project) -> Result:
        with progress_line() as progress:
            stencil = plan_stencil(project, title_of(project, file, title), wishes, progress=progress)
        write_stencil(output, stencil, cut_only)
        from minotaurus_editor.drawing.lettering import font_notes

        notes = [
            *stencil.notes,
            *options.notes,
            *(() if cut_only or suffix == DXF else font_notes(stencil.title)),
            *fault_notes(project),
        ]

        def show() -> None:
            say(f"Wrote {output}: {stencil.summary}.", "bold")
            if has_rulers:
                say("Print it at actual size (100 %), and check both rulers.")
            elif cut_only and suffix != DXF:
                say(
                    "The small square must measure 20 mm in the cutter's software; scale the whole group until it does."
                )
            for note in notes:
                say(note)
            if not (half or build_map or one_page) and len(stencil.sheets) > 1 and same_after_half_turn(project.layout):
                say("This labyrinth is the same after a half turn: --half gives half as much to cut.")

        found = {"output": output, "paper": wishes.paper.name.lower() if wishes.paper else None, "notes": notes}
        return Result({**found, "pages": [str(sheet.region) for sheet in stencil.sheets]}, show)

    return for_each_file([file], as_json, work)


COMMANDS: Commands = {"stencil": stencil}
