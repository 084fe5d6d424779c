"""The command `import`, which turns somebody's maze into a labyrinth."""

import re
import shlex
import sys
from typing import Annotated

import typer
from typer import Argument, Option

from minotaurus import FileError, Imported, InputError, save
from minotaurus.design import first_error, problems_of
from minotaurus.files import errors_naming
from minotaurus.importing import (
    ADDITIONS,
    MAX_CELL_WIDTH,
    MAX_CORRIDOR,
    OFFERS,
    Drawing,
    find_maze,
    import_drawing,
    parse_additions,
    parse_meaning,
    sign_name,
)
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
Guess = Annotated[bool, Option("--guess", help="Ask nothing: take the likeliest meaning of every sign.")]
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

    On a terminal you are asked about each sign whose meaning is only a guess, unless you add --sign or --guess.
    A sign can mean green, hedge, wall, temple, off-board, red-block and so on.
    """
    wanted = parse_additions(add or [])
    signs = {}
    for option in sign or []:
        name, _, meaning = option.rpartition("=")
        signs[name] = meaning
    spaces = parse_size(size) if size else None
    points = _parse_corners(corners)
    can_ask = sys.stdin.isatty() and sys.stdout.isatty() and not as_json
    if output is not None:
        guard_output(output, file)
    try:
        drawing = find_maze(file, signs=signs, layer=layer, size=spaces, corners=points, cell_width=cell_width)
        with errors_naming(file):
            if not guess:
                drawing = _confirmed(drawing, can_ask)
            if can_ask and not guess and add is None:
                wanted = _ask_for_additions(drawing, corridor)
            with cancel_on_ctrl_c() as cancel, progress_line() as progress:
                imported = import_drawing(drawing, drawing.meanings, wanted, corridor, progress=progress, cancel=cancel)
        if output is not None:
            save(imported.project, output)
    except FileError as error:
        if as_json:
            say_json({"file": file, "error": str(error)})
        else:
            complain(str(error))
        return Status.BAD_INPUT
    if as_json:
        say_json({"file": file, "output": output, **imported.to_json()})
    else:
        _show(imported)
        say("This is a preview; -o OUT.toml writes it." if output is None else f"Wrote {output}.", "bold")
    return Status.NO if first_error(imported.project) else Status.YES


def _parse_corners(text: str) -> list[tuple[float, float]]:
    if text and not re.fullmatch(r"\s*(-?\d+(\.\d+)?([\s,;]+|$)){8}", text):
        raise InputError(f'--corners takes four points, such as "10,10 400,12 398,300 8,297", not {text!r}')
    numbers = list(map(float, re.findall(r"[-\d.]+", text)))
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _confirmed(drawing: Drawing, can_ask: bool) -> Drawing:
    """Have the user confirm each guess. If nobody can be asked, refuse with the options that would confirm them."""
    if drawing.guessed_signs and not can_ask:
        settings = [f"{sign_name(sign)}={drawing.meanings[sign]}" for sign in drawing.guessed_signs]
        options = " ".join(f"--sign {shlex.quote(setting)}" for setting in settings)
        raise InputError(f"add --guess, or say what each sign means; a likely reading is {options}")
    answers = {}
    for sign in drawing.guessed_signs:
        question = f"{plain(sign_name(sign))} (used {drawing.signs[sign]} times) means"
        answers[sign] = _ask_for_meaning(question, drawing.meanings[sign])
    return drawing.with_confirmed(answers)


def _ask_for_meaning(question: str, likely: str) -> str:
    while True:
        try:
            return parse_meaning(typer.prompt(question, likely))
        except InputError as error:
            complain(str(error))


def _ask_for_additions(drawing: Drawing, corridor: int) -> list[str]:
    """Offer each part that is missing. That depends on the earlier answers, so the maze is imported anew for each."""
    wanted: list[str] = []
    for name in ADDITIONS:
        is_missing = name in import_drawing(drawing, drawing.meanings, wanted, corridor).offers
        if is_missing and typer.confirm(f"{OFFERS[name]}?", default=True):
            wanted.append(name)
    return wanted


def _show(imported: Imported) -> None:
    say(imported.summary, "bold")
    legend = [(sign, imported.used.get(sign, 0), meaning) for sign, meaning in imported.signs.items()]
    say(table(["sign", "used", "read as"], legend))
    say()
    print_board(imported.project.start_position())
    for line in (*imported.notes, *problems_of(imported.project)):
        say(str(line))
    for name in imported.missing:
        say(f"{OFFERS[name]} with --add {name}")
    if imported.missing:
        say("Or fit it to the baseplate, add all that and repair it with --add game")


COMMANDS: Commands = {"import": import_maze}
