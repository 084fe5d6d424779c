"""`parts`."""

import os
from typing import Annotated

from typer import Option

from minotaurus import InputError, Project
from minotaurus.bricks import (
    COLUMNS,
    TIME_LIMIT,
    PartsList,
    bricklink_xml,
    list_parts,
    marking_notes,
    rebrickable_csv,
)
from minotaurus.files import write_atomically
from minotaurus_editor.cli.files import Result, for_each_file, guard_output
from minotaurus_editor.cli.options import Commands, Files, Json, TimeLimit
from minotaurus_editor.cli.stock import StockOptions
from minotaurus_editor.cli.terminal import STATUS_OF, Status, cancel_on_ctrl_c, progress_line, say, table

BrickLink = Annotated[str | None, Option("--bricklink", metavar="OUT.xml", help="Write a BrickLink wanted list.")]
Rebrickable = Annotated[str | None, Option("--rebrickable", metavar="OUT.csv", help="Write a Rebrickable list.")]
All = Annotated[bool, Option("--all", help="Put every part in those lists, not only the missing ones.")]

_MOST_PLACES_SHOWN = 12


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


COMMANDS: Commands = {"parts": parts}
