"""The command that makes a labyrinth: `generate`."""

from random import SystemRandom
from typing import Annotated

from typer import Option

from minotaurus import ConflictError, Project, load, save
from minotaurus.design import (
    BOX_PACE,
    MOST_SEEDS,
    SYMMETRIES,
    StoppedError,
    Wishes,
    generate_and_judge,
    redesigned,
)
from minotaurus_editor.cli.files import guard_output
from minotaurus_editor.cli.options import (
    Commands,
    Json,
    Minutes,
    Output,
    Pace,
    parse_size,
)
from minotaurus_editor.cli.stock import Bricks, StockOptions
from minotaurus_editor.cli.terminal import (
    Status,
    cancel_on_ctrl_c,
    complain,
    print_board,
    progress_line,
    say,
    say_json,
)

AnySeed = Annotated[int | None, Option("--seed", metavar="S", help="The same seed gives the same labyrinth.")]
Size = Annotated[str | None, Option("--size", metavar="SIZE", help="A side or WIDTHxHEIGHT; by default 32.")]
Teams = Annotated[int | None, Option("--teams", metavar="N", help="2 to 4; by default 4.")]
Symmetry = Annotated[str | None, Option("--symmetry", metavar="KIND", help=f"{', '.join(SYMMETRIES)}.")]
Route = Annotated[int | None, Option("--route", metavar="STEPS", help="The length of each team's shortest route.")]
Corridor = Annotated[int | None, Option("--corridor", metavar="N", help="The width of the ways, 1 to 4; usually 2.")]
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


COMMANDS: Commands = {"generate": generate}
