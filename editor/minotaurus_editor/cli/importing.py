"""`import`."""

import re
import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

import typer
from typer import Argument, Option

import minotaurus
from minotaurus import FileError, Imported, InputError, check, save
from minotaurus.files.drawings import MAX_CELL_WIDTH, OWN_MEANINGS, Drawing, sign_name
from minotaurus.files.storage import errors_naming, read_bytes, read_large_file
from minotaurus.files.text import Text
from minotaurus.importing import ADDITIONS, MAX_CORRIDOR, OFFERS, import_drawing, parse_additions
from minotaurus.importing.legend import given_meanings, parse_meaning, suggested_meanings
from minotaurus_editor.cli.files import guard_output
from minotaurus_editor.cli.options import Commands, Json, only_match, parse_size
from minotaurus_editor.cli.terminal import (
    Status,
    cancel_on_ctrl_c,
    complain,
    plain,
    print_board,
    progress_line,
    say,
    say_json,
    table,
)

Maze = Annotated[
    str, Argument(metavar="FILE", callback=only_match, help="Text, code, a sheet, a workbook, a map or a picture.")
]
Output = Annotated[
    str | None, Option("--output", "-o", metavar="OUT.toml", help="Without it, only a preview is shown.")
]
Guess = Annotated[bool, Option("--guess", help="Find the maze and read it in the likeliest way, asking nothing.")]
Signs = Annotated[
    list[str] | None, Option("--sign", metavar="SIGN=MEANING", help="Such as X=hedge or blank=green; may be repeated.")
]
Add = Annotated[
    list[str] | None,
    Option("--add", metavar="PARTS", help=f"Any of {', '.join(OFFERS)}; all that is missing; or game, for everything."),
]
Corridor = Annotated[int, Option("--corridor", min=1, max=MAX_CORRIDOR, metavar="N", help="Make the ways N wide.")]
Layer = Annotated[str | None, Option("--layer", metavar="NAME", help="A map's layer, a sheet or a variable.")]
Size = Annotated[str | None, Option("--size", metavar="SIZE", help="A picture's maze in spaces, as WIDTHxHEIGHT.")]
Corners = Annotated[
    str,
    Option("--corners", metavar="POINTS", help='Its corners in pixels, clockwise from the top left: "x,y x,y ...".'),
]
CellWidth = Annotated[
    int | None, Option("--cell-width", min=1, max=MAX_CELL_WIDTH, metavar="N", help="Characters to a space.")
]


def import_maze(
    file: Maze,
    output: Output = None,
    guess: Guess = False,
    sign: Signs = None,
    add: Add = None,
    corridor: Corridor = 1,
    layer: Layer = None,
    size: Size = None,
    corners: Corners = "",
    cell_width: CellWidth = None,
    as_json: Json = False,
) -> Status:
    """Turn a maze from text, code, a workbook, a map or a picture into a labyrinth.

    Without --guess the whole text is taken for a grid, and on a terminal you are asked about each sign that is neither
    the grid's own nor given by --sign. A sign can mean green, hedge, wall, temple, off-board, red-block and so on.
    """
    wanted = parse_additions(add or [])
    signs = dict(option.rpartition("=")[::2] for option in sign or [])
    asking = sys.stdin.isatty() and sys.stdout.isatty() and not as_json
    if not guess and (layer or size or corners):
        raise InputError("--layer, --size and --corners go with --guess")
    if output is not None:
        guard_output(output, file)
    hint = None
    try:
        if guess:
            with cancel_on_ctrl_c() as cancel, progress_line() as progress:
                imported = minotaurus.import_maze(
                    file,
                    signs=signs,
                    add=wanted,
                    corridor=corridor,
                    layer=layer,
                    size=parse_size(size) if size else None,
                    corners=_parse_corners(corners),
                    cell_width=cell_width,
                    progress=progress,
                    cancel=cancel,
                )
        else:
            with errors_naming(file):
                drawing = _plain_drawing(file, cell_width)
                meanings = _meanings(drawing, signs, asking)
                if asking and add is None:
                    wanted = _ask_for_additions(lambda wanted: import_drawing(drawing, meanings, wanted, corridor))
                imported = import_drawing(drawing, meanings, wanted, corridor)
                hint = None if cell_width else _other_reading(file, drawing, meanings, signs)
        if output is not None:
            save(imported.project, output)
    except FileError as error:
        say_json({"file": file, "error": str(error)}) if as_json else complain(str(error))
        return Status.BAD_INPUT
    if as_json:
        say_json({"file": file, "output": output, **imported.to_json(), "hint": hint})
    else:
        _show(imported, guess)
        if hint:
            say(hint, "yellow")
        say("This is a preview; -o OUT.toml writes it." if output is None else f"Wrote {output}.", "bold")
    return Status.YES if check(imported.project).valid else Status.NO


def _parse_corners(text: str) -> list[tuple[float, float]]:
    if text and not re.fullmatch(r"\s*(-?\d+(\.\d+)?([\s,;]+|$)){8}", text):
        raise InputError(f'--corners takes four points, such as "10,10 400,12 398,300 8,297", not {text!r}')
    numbers = list(map(float, re.findall(r"[-\d.]+", text)))
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _plain_drawing(file: str, cell_width: int | None) -> Drawing:
    try:
        return Drawing.read(Text.decode(read_bytes(file)).content, cell_width)
    except (InputError, FileError):
        from minotaurus.importing.mazes import may_hold_maze

        if not may_hold_maze(read_large_file(file)):
            raise
    raise InputError("this is no plain grid of signs; add --guess, which finds the maze in it")


def _other_reading(file: str, drawing: Drawing, meanings: dict[str, str], given: dict[str, str]) -> str | None:
    """Quotes and headers are signs to the plain reading, and W is always the white area."""
    from minotaurus.importing.mazes import read_mazes

    with suppress(InputError):
        other = read_mazes(read_large_file(file))[0]
        size = len(other.cells[0]), len(other.cells)
        if size != (len(drawing.cells[0]), len(drawing.cells)):
            return f"--guess would read it otherwise, as {other.form}: {size[0]} x {size[1]} spaces."
        if hedges := [it for it in meanings if other.meanings.get(it) == "hedge" != meanings[it] and it not in given]:
            return f"--guess would take {hedges[0]!r} for the hedge."
    return None


def _meanings(drawing: Drawing, signs: dict[str, str], asking: bool) -> dict[str, str]:
    suggested = suggested_meanings(drawing)
    given = {sign: meaning for sign, meaning in suggested.items() if meaning == OWN_MEANINGS.get(sign)}
    given |= given_meanings(drawing, signs)
    unknown = {sign: meaning for sign, meaning in suggested.items() if sign not in given}
    if unknown and not asking:
        options = [f"--sign {shlex.quote(f'{sign_name(sign)}={meaning}')}" for sign, meaning in unknown.items()]
        raise InputError(f"add --guess, or say what each sign means; a likely reading is {' '.join(options)}")
    for sign, likely in unknown.items():
        given[sign] = _ask_for_meaning(f"{plain(sign_name(sign))} (used {drawing.signs[sign]} times) means", likely)
    return {sign: given[sign] for sign in drawing.signs}


def _ask_for_meaning(question: str, likely: str) -> str:
    while True:
        try:
            return parse_meaning(typer.prompt(question, likely))
        except InputError as error:
            complain(str(error))


def _ask_for_additions(imported_with: Callable[[list[str]], Imported]) -> list[str]:
    wanted: list[str] = []
    for name in ADDITIONS:
        if name in imported_with(wanted).offers and typer.confirm(f"{OFFERS[name]}?", True):
            wanted.append(name)
    return wanted


def _show(imported: Imported, guess: bool) -> None:
    if guess:
        say(imported.summary, "bold")
    say(
        table(["sign", "used", "read as"], [(it, imported.used[it], meaning) for it, meaning in imported.signs.items()])
    )
    say()
    print_board(imported.project.start_position())
    for line in (*imported.notes, *check(imported.project).problems):
        say(str(line))
    for name in imported.missing:
        say(f"{OFFERS[name]} with --add {name}")
    if imported.missing:
        say("Or fit it to the baseplate, add all that and repair it with --add game")


COMMANDS: Commands = {"import": import_maze}
