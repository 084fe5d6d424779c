"""The commands that make and mend labyrinths: `generate` and `repair`."""

from random import SystemRandom
from typing import Annotated

from typer import Option

import minotaurus
from minotaurus import ConflictError, Project, Repair, load, save
from minotaurus.design import (
    BOX_PACE,
    MOST_SEEDS,
    SYMMETRIES,
    TIME_LIMIT,
    StoppedError,
    Wishes,
    generate_and_judge,
    redesigned,
)
from minotaurus_editor.cli.files import Result, for_each_file_within, guard_output
from minotaurus_editor.cli.options import (
    Commands,
    File,
    GameOptions,
    Json,
    Seed,
    TimeLimit,
    parse_size,
)
from minotaurus_editor.cli.playing import Pace
from minotaurus_editor.cli.stock import Bricks, StockOptions
from minotaurus_editor.cli.terminal import (
    Status,
    cancel_on_ctrl_c,
    complain,
    print_board,
    progress_line,
    say,
    say_json,
    table,
)

Output = Annotated[str | None, Option("-o", "--output", metavar="OUT.toml", help="Write it; else it is only shown.")]
AnySeed = Annotated[int | None, Option("--seed", metavar="S", help="The same seed gives the same labyrinth.")]
Size = Annotated[str | None, Option("--size", metavar="SIZE", help="A side or WIDTHxHEIGHT; by default 32.")]
Teams = Annotated[int | None, Option("--teams", metavar="N", help="2 to 4; by default 4.")]
Symmetry = Annotated[str | None, Option("--symmetry", metavar="KIND", help=f"{', '.join(SYMMETRIES)}.")]
Route = Annotated[int | None, Option("--route", metavar="STEPS", help="The length of each team's shortest route.")]
Corridor = Annotated[int | None, Option("--corridor", metavar="N", help="The width of the ways, 1 to 4; usually 2.")]
Minutes = Annotated[float | None, Option("--minutes", metavar="N", help="Aim at games of about this length.")]
Boxes = Annotated[
    int | None, Option("--boxes", metavar="N", help="Boxes to build it from; by default one a baseplate.")
]
AnyBricks = Annotated[bool, Option("--any-bricks", help="Do not hold it to the bricks of the boxes.")]
AnyTime = Annotated[float | None, Option("--time-limit", metavar="SECONDS", help="Give up after this long.")]
Complete = Annotated[str | None, Option("--complete", metavar="FILE", help="Complete this half-drawn design.")]
Lively = Annotated[bool, Option("--lively", help="Search for a better game than the classic; it takes up to a minute.")]


def generate(
    output: Output = None,
    seed: AnySeed = None,
    size: Size = None,
    teams: Teams = None,
    symmetry: Symmetry = None,
    route: Route = None,
    corridor: Corridor = None,
    minutes: Minutes = None,
    pace: Pace = BOX_PACE,
    boxes: Boxes = None,
    bricks: Bricks = None,
    any_bricks: AnyBricks = False,
    lively: Lively = False,
    complete: Complete = None,
    time_limit: AnyTime = None,
    as_json: Json = False,
) -> Status:
    """Make a new labyrinth with equal routes, or complete a half-drawn one."""
    draft = None if complete is None else load(complete)
    stock = StockOptions(bricks=bricks)
    if output is not None:
        guard_output(output, *stock.files, *([] if complete is None else [complete]))
    seed = SystemRandom().randrange(MOST_SEEDS) if seed is None else seed
    wishes = Wishes(
        size=None if size is None else parse_size(size),
        teams=teams,
        symmetry=symmetry,
        route=route,
        corridor=corridor,
        minutes=minutes,
        pace=pace,
        boxes=boxes,
        bricks=stock.loose,
        any_bricks=any_bricks,
        draft=draft,
        lively=lively,
    )
    try:
        with cancel_on_ctrl_c() as cancel, progress_line() as progress:
            found = generate_and_judge(seed, wishes, time_limit=time_limit, progress=progress, cancel=cancel)
    except (ConflictError, StoppedError) as failure:
        if as_json:
            say_json({"seed": seed, "error": str(failure), "stopped_by": getattr(failure, "stopped_by", None)})
        else:
            complain(str(failure))
        return Status.NO if isinstance(failure, ConflictError) else Status.UNKNOWN

    layout = found.layout
    project = redesigned(draft, layout) if draft else Project(layout=layout, name=f"Labyrinth {seed}")
    if output is not None:
        save(project, output)
    steps = found.steps
    if as_json:
        say_json(
            {
                "file": output,
                "seed": seed,
                "steps": steps,
                "teams": layout.teams,
                "grid": layout.grid,
                "fairness": found.fairness.kind if found.fairness else None,
                "lively": found.finalist.wins if found.finalist else None,
                "qualities": found.finalist.qualities.to_json() if found.finalist else None,
                "summary": " ".join(found.verdict),
                "notes": stock.notes,
                "stopped_by": found.stopped_by,
            }
        )
    else:
        print_board(project.position())
        say(f"Seed {seed}: {layout.width} x {layout.height}, {len(layout.teams)} teams, each {steps} steps from home.")
        for note in stock.notes:
            say(note, "yellow")
        if draft and layout == draft.layout:
            say("Nothing was added: the design is valid and buildable, and its routes are equal.")
        if found.verdict:
            say(" ".join(found.verdict), "bold")
        if found.finalist:
            say(found.finalist.evidence, "dim")
        if found.fairness and found.fairness.favoured:
            say("Try another seed, or `minotaurus repair --fair`.")
        say("Add -o OUT.toml to keep it." if output is None else f"Wrote {output}.")
    if found.falls_short:
        return Status.UNKNOWN if found.stopped_by else Status.NO
    return Status.YES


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


COMMANDS: Commands = {"generate": generate, "repair": repair}
