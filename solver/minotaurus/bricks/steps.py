"""An order in which a child can build a labyrinth. The booklet, Build along and the LDraw model all follow it."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from minotaurus.board.layout import Layout
from minotaurus.board.spaces import Space
from minotaurus.bricks.building_site import BuildingSite, Step
from minotaurus.bricks.elements import AREA, START, Element, bricks_of, figures_of, markers_of
from minotaurus.bricks.parts import TIME_LIMIT, PartsList, baseplates, list_parts
from minotaurus.bricks.rebuilding import Rebuild, plan_rebuild
from minotaurus.bricks.standing import NOTHING_STANDING, Standing, load_standing
from minotaurus.bricks.stock import BORDER, HEDGES, PASSAGE, SHELTER, TEMPLE, WALLS, Stock
from minotaurus.errors import InputError, MinotaurusError
from minotaurus.files.atomic import PathLike
from minotaurus.files.project import Project, Setup, as_project
from minotaurus.wording import counted
from minotaurus.work.control import Cancel, Control, OutOfTime, Progress

_TURNING = {
    1: "Give the baseplate a quarter turn clockwise first.",
    2: "Give the baseplate a half turn first.",
    3: "Give the baseplate a quarter turn anticlockwise first.",
}
INSIDE_A_FRAME = "The border stays. This labyrinth is smaller, so play only on the part that the rules card shows."


@dataclass(frozen=True)
class Building:
    """How to build one labyrinth, on empty baseplates or out of another. It is the result of `instructions`."""

    project: Project
    """With the set-up that the steps lead to, and no game."""
    parts: PartsList
    plates: tuple[Space, ...]
    """The top left space of each baseplate under the finished labyrinth."""
    steps: tuple[Step, ...]
    notes: tuple[str, ...]
    """What the user should know before building."""
    start: Standing
    """What stands at first, before any turning."""
    rebuild: Rebuild | None
    """None if it starts from empty baseplates."""

    @property
    def staying(self) -> tuple[Element, ...]:
        """What stands before the first step, and is left in its place."""
        return self.rebuild.staying if self.rebuild else ()

    @property
    def has_frame(self) -> bool:
        """Whether the board is built inside a border that was standing, and that is no part of it."""
        return bool(self.rebuild and self.rebuild.frame)

    @cached_property
    def elements(self) -> list[Element]:
        """All that stands at the end: what stays, and then what the steps put down, in their order."""
        return [*self.staying, *(element for step in self.steps if not step.takes_off for element in step.elements)]

    @property
    def taken_off(self) -> int:
        """The number of bricks that are taken off. A marking plate counts as a brick, and a wall does not."""
        return len(self.rebuild.coming_off) if self.rebuild else 0

    @property
    def put_on(self) -> int:
        """The number of bricks that are put on."""
        return sum(not it.is_figure and it.kind != WALLS for it in self.elements[len(self.staying) :])

    @property
    def optimal(self) -> bool:
        """Whether it is a rebuild, and it is proved that no fewer moves will do without more extra bricks."""
        return self.rebuild is not None and self.rebuild.optimal

    @property
    def summary(self) -> str:
        """How many bricks move, in a sentence or two."""
        if self.rebuild is None:
            return f"Put on {counted(self.put_on, 'brick')}."
        if not self.rebuild.moves:
            return "Every brick is in its place already."
        work = f"Take off {counted(self.taken_off, 'brick')} and put on {self.put_on:,}"
        return f"{work}, the fewest that will do." if self.optimal else f"{work}. Fewer may do."

    def to_json(self) -> dict[str, Any]:
        """What `minotaurus instructions --json` prints of the building."""
        found: dict[str, Any] = {"steps": len(self.steps), "taken_off": self.taken_off, "put_on": self.put_on}
        if self.rebuild:
            found |= {"optimal": self.optimal, "quarter_turns": self.rebuild.quarter_turns}
        return found | {"notes": list(self.notes)}

    def finished(self, name: str | None = None) -> Standing:
        """What stands after the last step, for the next rebuild to start from. It is named after the project."""
        elements = tuple(element._replace(extra=False) for element in self.elements if not element.is_figure)
        return Standing(self.project.name if name is None else name, elements, self.plates)


def instructions(
    project: Project | Layout,
    start: Project | Layout | Building | PathLike | None = None,
    *,
    boxes: int = 1,
    bricks: str | Mapping[str, int] = "",
    time_limit: float | None = TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Building:
    """The steps that build a labyrinth from so many `boxes` and any loose `bricks`.

    `start` is what is standing: a labyrinth, its file or shipped name, or "border". It is taken to have been built by
    its own instructions. An earlier result of this function, or its booklet, knows the very bricks. At the time limit
    the steps are whole, but may not be `optimal`.
    """
    standing: Standing | Project | None = None
    if isinstance(start, Building):
        standing = start.finished()
    elif isinstance(start, str | os.PathLike):
        standing = load_standing(start)
    elif start is not None:
        standing = as_project(start)
    stock = Stock.of(boxes, bricks)
    return plan_building(as_project(project), stock, standing, time_limit=time_limit, progress=progress, cancel=cancel)


def plan_building(
    project: Project,
    stock: Stock | None = None,
    start: Standing | Project | None = None,
    *,
    time_limit: float | None = TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Building:
    """Plan the steps that build a labyrinth and set up its figures, from the `stock` or one box.

    With a `start`, they first take off what cannot stay of it. Then the order is border, starting blocks, hedges from
    the outside, the centre, walls, markers, head starts, and the other figures. Raises `InputError` for a board with
    no spaces, and `MinotaurusError` on a cancel.
    """
    layout = project.layout
    notes = []
    if not (plates := baseplates(layout)):
        raise InputError("the board has no spaces to build")
    project = replace(project, moves=())
    if project.setup.walls not in (None, layout.walls):
        notes.append("The file's position has moved walls, so this builds the opening instead.")
        project = replace(project, setup=Setup(players=project.setup.players))
    try:
        at_home, ahead = figures_of(project.start_position())
    except MinotaurusError:  # A design that cannot be played yet can still be built.
        at_home = []
        ahead = []
    if isinstance(start, Project):
        start = Standing.of(list_parts(start.layout, stock, progress=progress, cancel=cancel), start.name)
    rebuild = None
    start = start or NOTHING_STANDING
    if not start.plates:
        parts = list_parts(layout, stock, time_limit=time_limit, progress=progress, cancel=cancel)
        elements = (*bricks_of(parts), *markers_of(layout))
    else:
        rebuild = plan_rebuild(start, layout, stock or Stock.of(), time_limit, progress, cancel)
        parts = rebuild.parts
        elements = rebuild.going_on
        plates = baseplates(layout, rebuild.start.plates[0])
        if rebuild.frame:
            notes.append(INSIDE_A_FRAME)
            plates = sorted({*plates, *rebuild.start.plates})
        if rebuild.quarter_turns:
            notes.append(_TURNING[rebuild.quarter_turns])
    if parts.missing:
        notes.append(f"It takes {counted(sum(parts.missing.values()), 'part')} more than you have.")
    control = Control(None, progress, cancel)
    control.report("planning the steps")
    site = BuildingSite(layout, plates, rebuild.staying if rebuild else (), control)
    try:
        if rebuild:
            site.take_off(rebuild.coming_off)
        for kinds in [BORDER], [START], [HEDGES], [AREA, TEMPLE], [WALLS], [SHELTER], [PASSAGE]:
            site.build([element for element in elements if element.kind in kinds])
        site.build(ahead)
    except OutOfTime:
        raise MinotaurusError("stopped before the steps were planned") from None
    steps = list(site.steps)
    if setting_up := (*(rebuild.usual_walls if rebuild else ()), *at_home):
        steps.append(Step(setting_up))
    return Building(project, parts, tuple(plates), tuple(steps), tuple(notes), start, rebuild)
