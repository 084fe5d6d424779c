"""`minotaurus parts`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from typer import Option

from minotaurus import InputError, Project
from minotaurus.design.bricks import Part, PartsList, bricklink_xml, list_parts, rebrickable_csv
from minotaurus.design.bricks.parts import COLUMNS, TIME_LIMIT
from minotaurus.design.bricks.stock import HEDGES
from minotaurus.files.atomic import write_atomically
from minotaurus_editor.cli.files import Files, Json, Result, for_each_file, guard_output
from minotaurus_editor.cli.stock_options import StockOptions
from minotaurus_editor.cli.terminal import STATUS_OF, Status, say, table
from minotaurus_editor.cli.waiting import TimeLimit, cancel_on_ctrl_c, progress_line

BrickLink = Annotated[str | None, Option("--bricklink", metavar="OUT.xml", help="Write a BrickLink wanted list.")]
Rebrickable = Annotated[str | None, Option("--rebrickable", metavar="OUT.csv", help="Write a Rebrickable list.")]
All = Annotated[bool, Option("--all", help="Put every part in those lists, not only the missing ones.")]

_MOST_PLACES_SHOWN = 12


def command(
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
    if bricklink and rebrickable and Path(bricklink).resolve() == Path(rebrickable).resolve():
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
        listed = parts.needed if everything else parts.missing
        for path, write in exports:
            write_atomically(path, write(listed))

        def show() -> None:
            _show(parts)
            for path, _ in exports:
                say(f"Wrote {path}{'' if listed else ', which is empty; --all lists every part'}.")

        return Result(_to_json(parts), show, STATUS_OF[parts.buildable])

    with cancel_on_ctrl_c() as cancel:
        return for_each_file(files, as_json, work)


def _to_json(parts: PartsList) -> dict[str, object]:
    def named(counts: Mapping[Part, int]) -> dict[str, int]:
        return {str(part): count for part, count in counts.items()}

    return {
        "buildable": parts.buildable,
        "hedges": named({part: count for part, count in parts.needed.items() if part.use == HEDGES}),
        "missing": named(parts.missing),
        "parts": named(parts.needed),
        "extra_bricks": [
            {"part": str(Part(use, brick.shape)), "spaces": list(map(str, brick.spaces))}
            for use, tiling in parts.tilings.items()
            for brick in tiling.extra
        ],
        "optimal": parts.optimal,
    }


def _show(parts: PartsList) -> None:
    say(parts.verdict, "bold green" if parts.buildable else "bold")
    say(table(COLUMNS, parts.rows()))
    for part in parts.missing:
        if part.shape:
            places = [str(brick) for brick in parts.tilings[part.use].extra if brick.shape == part.shape]
            more = f" and {len(places) - _MOST_PLACES_SHOWN} more" if len(places) > _MOST_PLACES_SHOWN else ""
            say(f"Extra {part.use} {part.shape} on {', '.join(places[:_MOST_PLACES_SHOWN])}{more}.")
