"""`import`."""

import shlex
import sys
from typing import Annotated

import typer

from minotaurus import FileError, InputError, Report, check, save
from minotaurus.design.importing import ADDITIONS, Imported, import_drawing
from minotaurus.design.importing.legend import OWN_MEANINGS, parse_meaning, sign_name, suggested_meanings
from minotaurus.files.drawings import MAX_CELL_WIDTH, Drawing
from minotaurus.files.storage import blaming, read_text
from minotaurus_editor.cli.files import guard_output
from minotaurus_editor.cli.options import Commands, Json
from minotaurus_editor.cli.terminal import Status, complain, plain, print_board, say, say_json, table


def import_maze(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The drawing: plain text, CSV or TSV.")],
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="OUT.toml", help="Without it, only a preview is shown.")
    ] = None,
    sign: Annotated[
        list[str] | None,
        typer.Option("--sign", metavar="SIGN=MEANING", help="Such as X=hedge or blank=green; may be repeated."),
    ] = None,
    add: Annotated[
        list[str] | None,
        typer.Option("--add", metavar="PARTS", help=f"Any of {', '.join(ADDITIONS)}; or all that are missing."),
    ] = None,
    cell_width: Annotated[
        int | None, typer.Option("--cell-width", min=1, max=MAX_CELL_WIDTH, metavar="N", help="Characters to a space.")
    ] = None,
    as_json: Json = False,
) -> Status:
    """Turn a maze drawn in other signs into a labyrinth.

    A sign can mean green, hedge, wall, temple, off-board, red-block, red-area and so on. On a terminal you are asked
    about each sign that is neither the grid's own nor given by --sign.
    """
    wanted, asking = _additions(add or []), sys.stdin.isatty() and sys.stdout.isatty() and not as_json
    if output is not None:
        guard_output(output, file)
    try:
        with blaming(file):
            drawing = Drawing.read(read_text(file), cell_width)
            meanings = _meanings(drawing, sign or [], asking)
            if asking and add is None:
                wanted = _ask_for_additions(drawing, meanings)
            imported = import_drawing(drawing, meanings, wanted)
        if output is not None:
            save(imported.project, output)
    except FileError as error:
        say_json({"file": file, "error": str(error)}) if as_json else complain(str(error))
        return Status.BAD_INPUT
    report, missing = check(imported.project), [name for name in imported.offers if name not in wanted]
    if as_json:
        signs = {sign_name(sign): meaning for sign, meaning in meanings.items()}
        found = {"signs": signs, "grid": imported.project.layout.grid.split(), "notes": imported.notes}
        say_json({"file": file, "output": output, **found, "missing": missing, "valid": report.valid})
    else:
        say(table(["sign", "used", "read as"], [(sign_name(it), drawing.signs[it], meanings[it]) for it in meanings]))
        _show(imported, report, missing)
        say("This is a preview; -o OUT.toml writes it." if output is None else f"Wrote {output}.", "bold")
    return Status.YES if report.valid else Status.NO


def _additions(options: list[str]) -> list[str]:
    names = [name for option in options for name in option.lower().replace(",", " ").split()]
    if strangers := [name for name in names if name not in (*ADDITIONS, "all")]:
        raise InputError(f"--add: {strangers[0]!r} is not one of {', '.join(ADDITIONS)} and all")
    return list(ADDITIONS) if "all" in names else names


def _meanings(drawing: Drawing, options: list[str], asking: bool) -> dict[str, str]:
    by_name = {sign_name(sign): sign for sign in drawing.signs}
    suggested = suggested_meanings(drawing)
    given = {sign: meaning for sign, meaning in suggested.items() if meaning == OWN_MEANINGS.get(sign)}
    for option in options:
        name, _, meaning = option.rpartition("=")
        if (sign := by_name.get("blank" if name.lower() in (" ", "space", "blank") else name)) is None:
            raise InputError(f"--sign {option!r} names none of the drawing's signs, which are: {' '.join(by_name)}")
        given[sign] = parse_meaning(meaning)
    unknown = {sign: meaning for sign, meaning in suggested.items() if sign not in given}
    if unknown and not asking:
        options = [f"--sign {shlex.quote(f'{sign_name(sign)}={meaning}')}" for sign, meaning in unknown.items()]
        raise InputError(f"say what each sign means; a likely reading is {' '.join(options)}")
    for sign, likely in unknown.items():
        given[sign] = _ask_for_meaning(f"{plain(sign_name(sign))} (used {drawing.signs[sign]} times) means", likely)
    return {sign: given[sign] for sign in drawing.signs}


def _ask_for_meaning(question: str, likely: str) -> str:
    while True:
        try:
            return parse_meaning(typer.prompt(question, likely))
        except InputError as error:
            complain(str(error))


def _ask_for_additions(drawing: Drawing, meanings: dict[str, str]) -> list[str]:
    wanted: list[str] = []
    for name, addition in ADDITIONS.items():
        if name in import_drawing(drawing, meanings, wanted).offers and typer.confirm(f"{addition.offer}?", True):
            wanted.append(name)
    return wanted


def _show(imported: Imported, report: Report, missing: list[str]) -> None:
    say()
    print_board(imported.project.position())
    for line in (*imported.notes, *report.problems):
        say(str(line))
    for name in missing:
        say(f"{ADDITIONS[name].offer} with --add {name}")


COMMANDS: Commands = {"import": import_maze}
