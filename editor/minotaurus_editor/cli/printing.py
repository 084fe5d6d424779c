"""`parts`, `instructions`, `stencil`, `render` and `export`."""

import os
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

import minotaurus
from minotaurus import InputError, Project, Question, Turn
from minotaurus.bricks import (
    COLUMNS,
    TIME_LIMIT,
    PartsList,
    bricklink_xml,
    ldraw_model,
    list_parts,
    load_standing,
    marking_notes,
    plan_building,
    rebrickable_csv,
    same_after_half_turn,
)
from minotaurus.design import design_fault
from minotaurus.files import write_atomically
from minotaurus.wording import counted
from minotaurus.work import DEFAULT_TIME_LIMIT
from minotaurus_editor.cli.files import Result, for_each_file, guard_output
from minotaurus_editor.cli.options import Commands, File, Files, Json, QuestionOptions, TimeLimit
from minotaurus_editor.cli.stock import StockOptions
from minotaurus_editor.cli.terminal import STATUS_OF, Status, cancel_on_ctrl_c, progress_line, say, table
from minotaurus_editor.drawing.pages.paper import PAPERS, paper_named
from minotaurus_editor.drawing.stencil import DXF, PDF, check_format, stencil_format, write_stencil
from minotaurus_editor.drawing.stencil.plan import BUILD_MAP, CUT_OUT, StencilOptions, plan_stencil
from minotaurus_editor.drawing.stencil.regions import Calibration

BrickLink = Annotated[str | None, Option("--bricklink", metavar="OUT.xml", help="Write a BrickLink wanted list.")]
Rebrickable = Annotated[str | None, Option("--rebrickable", metavar="OUT.csv", help="Write a Rebrickable list.")]
All = Annotated[bool, Option("--all", help="Put every part in those lists, not only the missing ones.")]

_MOST_PLACES_SHOWN = 12
_FROM_HINT = "It starts from an empty baseplate. To keep what is standing, add --from OLD or --from border."

StencilFile = Annotated[
    str, Option("--output", "-o", metavar="OUT", help="A .pdf to print, or an .svg or .dxf to cut by machine.")
]
PaperName = Annotated[
    str | None,
    Option("--paper", metavar="SIZE", help=f"{', '.join(PAPERS)}, or millimetres: 200x300. By default the locale's."),
]
OnePage = Annotated[bool, Option("--one-page", help="A build map that is scaled to fit one page.")]
CutOnly = Annotated[bool, Option("--cut-only", help="An SVG with no text: one path, and a square of 20 mm.")]
BuildMap = Annotated[bool, Option("--map", help="A build map, which needs no scissors.")]
Half = Annotated[bool, Option("--half", help="The half that is used twice, if the board is the same when turned.")]
RulerA = Annotated[float, Option("--ruler-a", metavar="MM", help="What ruler A measured on an uncorrected print.")]
RulerB = Annotated[float, Option("--ruler-b", metavar="MM", help="What ruler B measured on an uncorrected print.")]
Title = Annotated[str | None, Option("--title", metavar="TEXT", help="By default the labyrinth's name.")]

BookletFile = Annotated[str, Option("--output", "-o", metavar="OUT.pdf", help="The booklet to write.")]
Start = Annotated[
    str | None,
    Option("--from", metavar="OLD", help="What is standing: a labyrinth, its booklet, or just the 'border'."),
]
ModelFile = Annotated[str, Option("--output", "-o", metavar="OUT.ldr", help="The LDraw model to write.")]

PictureFile = Annotated[str, Option("--output", "-o", metavar="OUT.png", help="The picture to write.")]
Solution = Annotated[bool, Option("--solution", help="Solve the puzzle, and draw and list its line.")]
Design = Annotated[bool, Option("--design", help="The labyrinth as designed, without heroes or Minotaur.")]
Light = Annotated[bool, Option("--light", help="A flat diagram on white, which is light on ink.")]
Size = Annotated[int, Option("--size", metavar="PIXELS", min=200, max=8000, help="Of the board's longer side.")]


def parts(
    files: Files,
    options: StockOptions,
    bricklink: BrickLink = None,
    rebrickable: Rebrickable = None,
    everything: All = False,
    time_limit: TimeLimit = TIME_LIMIT,
    as_json: Json = False,
) -> Status:
    """Count the bricks that build a board, and those that are missing."""
    stock = options.stock
    wanted = [(bricklink, bricklink_xml), (rebrickable, rebrickable_csv)]
    exports = [(path, write) for path, write in wanted if path is not None]
    if everything and not exports:
        raise InputError("--all goes with --bricklink or --rebrickable")
    if exports and len(files) > 1:
        raise InputError("--bricklink and --rebrickable take one FILE")
    if bricklink and rebrickable and os.path.realpath(bricklink) == os.path.realpath(rebrickable):
        raise InputError("--bricklink and --rebrickable need a file each")
    for path, _ in exports:
        guard_output(path, *files, *options.files)
    for name, ending in (bricklink, ".xml"), (rebrickable, ".csv"):
        # A forgotten name would otherwise make the next FILE the list, and overwrite it.
        if name is not None and not name.lower().endswith(ending):
            raise InputError(f"{name}: this list's file name must end in {ending}")

    def work(project: Project) -> Result:
        with progress_line() as progress:
            parts = list_parts(project.layout, stock, time_limit=time_limit, progress=progress, cancel=cancel)
        listed = (parts.needed if everything else parts.missing) | parts.markers
        notes = [*marking_notes(project.layout, project.rules.minotaurs), *options.notes]
        for path, write in exports:
            write_atomically(path, write(listed))

        def show() -> None:
            _show_parts(parts)
            for note in notes:
                say(note)
            for path, _ in exports:
                say(f"Wrote {path}{'' if listed else ', which is empty; --all lists every part'}.")

        unused = [lot._asdict() for lot in options.listed.unused(options.any_colour)]
        return Result({**parts.to_json(), "unused": unused, "notes": notes}, show, STATUS_OF[parts.buildable])

    with cancel_on_ctrl_c() as cancel:
        return for_each_file(files, as_json, work)


def _show_parts(parts: PartsList) -> None:
    say(parts.verdict, "bold green" if parts.buildable else "bold")
    say(table(COLUMNS, parts.rows()))
    for part in parts.missing:
        if part.shape:
            places = [str(brick) for brick in parts.tilings[part.use].extra if brick.shape == part.shape]
            more = f" and {len(places) - _MOST_PLACES_SHOWN} more" if len(places) > _MOST_PLACES_SHOWN else ""
            say(f"Extra {part.use} {part.shape} on {', '.join(places[:_MOST_PLACES_SHOWN])}{more}.")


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
            stencil = plan_stencil(project, _title_of(project, file, title), wishes, progress=progress)
        write_stencil(output, stencil, cut_only)
        from minotaurus_editor.drawing.lettering import font_notes

        notes = [
            *stencil.notes,
            *options.notes,
            *(() if cut_only or suffix == DXF else font_notes(stencil.title)),
            *_fault_notes(project),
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
    if Path(output).suffix.lower() != PDF:
        raise InputError(f"{output}: a booklet's file name must end in {PDF}")
    sheet = paper_named(paper)
    stock = options.stock
    guard_output(output, file, *filter(None, [old]), *options.files)

    def work(project: Project) -> Result:
        start = None if old is None else load_standing(old)
        with progress_line() as progress:
            building = plan_building(project, stock, start, progress=progress)

        from minotaurus_editor.drawing.documents.booklet import write_booklet
        from minotaurus_editor.drawing.lettering import font_notes

        heading = _title_of(project, file, title)
        pages = write_booklet(output, building, heading, sheet)
        notes = [*building.notes, *options.notes, *font_notes(heading), *_fault_notes(project)]
        found = {"output": output, "paper": sheet.name.lower(), "pages": pages, **building.to_json()}
        summary = f"{counted(len(building.steps), 'step')} on {pages} pages of {sheet.name}"
        said = [building.summary, *notes] if building.rebuild else [*notes, _FROM_HINT]
        return Result({**found, "notes": notes}, partial(_say_written, output, summary, said))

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
        write_atomically(output, ldraw_model(building, _title_of(project, file, title), Path(output).name))
        notes = [*building.notes, *options.notes, *_fault_notes(project)]
        summary = f"an LDraw model in {counted(len(building.steps), 'step')}"
        found = {"output": output, "steps": len(building.steps), "notes": notes}
        return Result(found, partial(_say_written, output, summary, notes))

    return for_each_file([file], as_json, work)


def _say_written(output: str, what: str, notes: list[str]) -> None:
    say(f"Wrote {output}: {what}.", "bold")
    for note in notes:
        say(note)


def _fault_notes(project: Project) -> list[str]:
    fault = design_fault(project)
    return [fault] if fault else []


def _title_of(project: Project, file: str, title: str | None) -> str:
    if title is not None:
        return title
    return project.name or Path(file).stem


def render(
    file: File,
    output: PictureFile,
    options: QuestionOptions,
    solution: Solution = False,
    design: Design = False,
    light: Light = False,
    size: Size = 1400,
    title: Title = None,
    time_limit: TimeLimit = DEFAULT_TIME_LIMIT,
    as_json: Json = False,
) -> Status:
    """Draw the position, and if asked a solution, as a PNG picture."""
    if Path(output).suffix.lower() != ".png":
        raise InputError(f"{output}: a picture's file name must end in .png; for a PDF or an SVG, use `stencil`")
    if design and solution:
        raise InputError("--design leaves out the pieces, so it cannot show a --solution")
    guard_output(output, file)

    def work(project: Project) -> Result:
        board = project.layout if design else options.position(project)
        caption = ""
        line: tuple[Turn, ...] = ()
        status = Status.YES
        if solution:
            caption, line, status = _solve(options.question(project), time_limit)

        from minotaurus_editor.drawing.board.picture import picture, write_png
        from minotaurus_editor.drawing.lettering import font_notes
        from minotaurus_editor.drawing.style import GAME, INK

        heading = _title_of(project, file, title)
        image = picture(board, heading, caption, line, size, INK if light else GAME)
        write_png(output, image, project, heading)
        notes = [*filter(None, [caption]), *font_notes(heading)]

        show = partial(_say_written, output, f"{image.width()} x {image.height()} pixels", notes)
        return Result(
            {"output": output, "width": image.width(), "height": image.height(), "notes": notes}, show, status
        )

    return for_each_file([file], as_json, work)


def _solve(question: Question, time_limit: float) -> tuple[str, tuple[Turn, ...], Status]:
    from minotaurus_editor.cli.solving import VERDICT_STATUS

    with cancel_on_ctrl_c() as cancel, progress_line() as progress:
        answer = minotaurus.solve(question, time_limit=time_limit, progress=progress, cancel=cancel)
    return " ".join([answer.summary, *question.assumptions]), answer.line, VERDICT_STATUS[answer.verdict]


COMMANDS: Commands = {
    "parts": parts,
    "instructions": instructions,
    "stencil": stencil,
    "render": render,
    "export": export,
}
