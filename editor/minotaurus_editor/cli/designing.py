"""`generate`."""

import re
from random import SystemRandom
from typing import Annotated

from typer import Option

import minotaurus
from minotaurus import ConflictError, InputError, Project, check, load, save
from minotaurus.design.generator import MOST_SEEDS, StoppedError, redesigned
from minotaurus.design.symmetry import SYMMETRIES
from minotaurus_editor.cli.files import guard_output
from minotaurus_editor.cli.options import Bricks, Commands, Json, StockOptions
from minotaurus_editor.cli.terminal import Status, cancel_on_ctrl_c, complain, print_board, progress_line, say, say_json

Output = Annotated[str | None, Option("-o", "--output", metavar="OUT.toml", help="Write it; else it is only shown.")]
AnySeed = Annotated[int | None, Option("--seed", metavar="S", help="The same seed gives the same labyrinth.")]
Size = Annotated[str | None, Option("--size", metavar="SIZE", help="A side or WIDTHxHEIGHT; by default 32.")]
Teams = Annotated[int | None, Option("--teams", metavar="N", help="2 to 4; by default 4.")]
Symmetry = Annotated[str | None, Option("--symmetry", metavar="KIND", help=f"{', '.join(SYMMETRIES)}.")]
Route = Annotated[int | None, Option("--route", metavar="STEPS", help="The length of each team's shortest route.")]
Boxes = Annotated[
    int | None, Option("--boxes", metavar="N", help="Boxes to build it from; by default one a baseplate.")
]
AnyBricks = Annotated[bool, Option("--any-bricks", help="Do not hold it to the bricks of the boxes.")]
AnyTime = Annotated[float | None, Option("--time-limit", metavar="SECONDS", help="Give up after this long.")]
Complete = Annotated[str | None, Option("--complete", metavar="FILE", help="Complete this half-drawn design.")]


def generate(
    output: Output = None,
    seed: AnySeed = None,
    size: Size = None,
    teams: Teams = None,
    symmetry: Symmetry = None,
    route: Route = None,
    boxes: Boxes = None,
    bricks: Bricks = None,
    any_bricks: AnyBricks = False,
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
    try:
        with cancel_on_ctrl_c() as cancel, progress_line() as progress:
            layout = minotaurus.generate(
                seed,
                size=None if size is None else _parse_size(size),
                teams=teams,
                symmetry=symmetry,
                route=route,
                boxes=boxes,
                bricks=stock.loose,
                any_bricks=any_bricks,
                draft=draft,
                time_limit=time_limit,
                progress=progress,
                cancel=cancel,
            )
    except (ConflictError, StoppedError) as failure:
        if as_json:
            say_json({"seed": seed, "error": str(failure), "stopped_by": getattr(failure, "stopped_by", None)})
        else:
            complain(str(failure))
        return Status.NO if isinstance(failure, ConflictError) else Status.UNKNOWN

    project = redesigned(draft, layout) if draft else Project(layout=layout, name=f"Labyrinth {seed}")
    if output is not None:
        save(project, output)
    steps = check(layout).teams[layout.teams[0]].steps
    if as_json:
        say_json(
            {
                "file": output,
                "seed": seed,
                "steps": steps,
                "teams": layout.teams,
                "grid": layout.grid,
                "stopped_by": None,
            }
        )
    else:
        print_board(project.position())
        say(f"Seed {seed}: {layout.width} x {layout.height}, {len(layout.teams)} teams, each {steps} steps from home.")
        if draft and layout == draft.layout:
            say("Nothing was added: the design is valid, even and buildable as it stands.")
        say("Add -o OUT.toml to keep it." if output is None else f"Wrote {output}.")
    return Status.YES


def _parse_size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*([0-9]{1,6})\s*(?:[x\u00d7]\s*([0-9]{1,6})\s*)?", text.lower())):
        raise InputError(f"--size takes a side or a width and a height, such as 24 or 40x20, not {text!r}")
    return int(match[1]), int(match[2] or match[1])


COMMANDS: Commands = {"generate": generate}
