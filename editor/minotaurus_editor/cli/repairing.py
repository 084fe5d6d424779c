"""The command that mends a labyrinth: `repair`."""

from typing import Annotated

from typer import Option

import minotaurus
from minotaurus import ConflictError, Project, Repair, save
from minotaurus.design import (
    BOX_PACE,
    TIME_LIMIT,
)
from minotaurus_editor.cli.files import Result, for_each_file_within, guard_output
from minotaurus_editor.cli.options import (
    Commands,
    File,
    GameOptions,
    Json,
    Minutes,
    Output,
    Pace,
    Seed,
    TimeLimit,
)
from minotaurus_editor.cli.stock import StockOptions
from minotaurus_editor.cli.terminal import (
    Status,
    cancel_on_ctrl_c,
    complain,
    print_board,
    progress_line,
    say,
    table,
)

Valid = Annotated[bool, Option("--valid", help="Give every team a route, by taking out the fewest hedges.")]
Buildable = Annotated[bool, Option("--buildable", help="Change the fewest spaces so that the bricks at hand build it.")]
Fair = Annotated[bool, Option("--fair", help="Even out the corners' shares of the wins, as bots play it.")]
Livelier = Annotated[bool, Option("--lively", help="Make it a better game, which is also buildable and fair.")]
Handicap = Annotated[
    str | None, Option("--handicap", metavar="TEAM", help="Suggest a head start or a lower target for a weaker player.")
]
WeakerBy = Annotated[str, Option("--weaker-by", metavar="GAP", help="How much weaker: little, some or much.")]
Keep = Annotated[
    list[str] | None, Option("--keep", metavar="SPACES", help='Never change these: "K12 C3:H9"; may be repeated.')
]

_ADDED = ("+", "bold color(16) on color(51)")
_REMOVED = ("x", "bold color(231) on color(161)")


def repair(
    file: File,
    stock: StockOptions,
    options: GameOptions,
    output: Output = None,
    valid: Valid = False,
    buildable: Buildable = False,
    fair: Fair = False,
    lively: Livelier = False,
    minutes: Minutes = None,
    pace: Pace = BOX_PACE,
    handicap: Handicap = None,
    weaker_by: WeakerBy = "much",
    keep: Keep = None,
    seed: Seed = 0,
    time_limit: TimeLimit = TIME_LIMIT,
    as_json: Json = False,
) -> Status:
    """Propose a small change that makes a design valid, buildable and fair, or only what is asked."""
    if output is not None:
        guard_output(output, file, *stock.files)

    def work(project: Project, time_left: float | None) -> Result:
        project = project if options == GameOptions() else options.apply(project)
        try:
            with cancel_on_ctrl_c() as cancel, progress_line() as progress:
                found = minotaurus.repair(
                    project,
                    valid=valid,
                    buildable=buildable,
                    fair=fair,
                    lively=lively,
                    minutes=minutes,
                    pace=pace,
                    handicap=handicap,
                    weaker_by=weaker_by,
                    keep=" ".join(keep or ()),
                    boxes=stock.boxes,
                    bricks=stock.loose,
                    seed=seed,
                    time_limit=time_left,
                    progress=progress,
                    cancel=cancel,
                )
        except ConflictError as conflict:
            message = str(conflict)
            unchanged = {"repaired": False, "changed": [], "optimal": False, "grid": project.layout.grid}
            found_json = unchanged | {"error": message, "stopped_by": None, "output": None}
            return Result(found_json, lambda: complain(f"{file}: {message}"), Status.NO)
        written = output if found.repaired or found.project != project else None
        if written is not None:
            save(found.project, written)
        extra = {"output": written, "notes": stock.notes}
        return Result(found.to_json() | extra, lambda: _show_repair(found, written, stock.notes), _status(found))

    return for_each_file_within(time_limit, [file], as_json, work)


def _status(found: Repair) -> Status:
    if found.repaired:
        return Status.YES
    return Status.UNKNOWN if found.stopped_by else Status.NO


def _show_repair(found: Repair, written: str | None, notes: list[str]) -> None:
    changed = found.project != found.original
    if changed:
        print_board(
            found.project.start_position(), dict.fromkeys(found.added, _ADDED) | dict.fromkeys(found.removed, _REMOVED)
        )
    if found.changed:
        say(f"{_ADDED[0]} is a new hedge, and {_REMOVED[0]} one that is taken out.", "dim")
    say(found.summary, "bold green" if found.repaired else "bold")
    if changed:
        say(table(("", "before", "after"), found.rows()))
    else:
        say(table(("", "as it is"), [(name, after) for name, _, after in found.rows()]))
    for note in notes:
        say(note, "yellow")
    if written is not None:
        say(f"Wrote {written}.")
    elif changed:
        say("Add -o OUT.toml to keep it.")


COMMANDS: Commands = {"repair": repair}
