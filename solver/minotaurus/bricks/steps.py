"""An order in which a child can build a labyrinth. The booklet, Build along and the LDraw model all follow it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from minotaurus.bricks.building_site import BuildingSite, Step
from minotaurus.bricks.elements import AREA, START, Element, bricks_of, figures_of, markers_of
from minotaurus.bricks.parts import PartsList, baseplates, list_parts
from minotaurus.bricks.stock import (
    BORDER,
    HEDGES,
    PASSAGE,
    SHELTER,
    TEMPLE,
    WALLS,
    Stock,
)
from minotaurus.errors import InputError, MinotaurusError
from minotaurus.files.project import Project, Setup
from minotaurus.wording import counted
from minotaurus.work.control import Cancel, Control, OutOfTime, Progress


@dataclass(frozen=True)
class Building:
    """How to build one labyrinth."""

    project: Project
    """With the set-up that the steps lead to, and no game."""
    parts: PartsList
    steps: tuple[Step, ...]
    notes: tuple[str, ...]
    """What the user should know before building."""

    @cached_property
    def elements(self) -> list[Element]:
        """All that the steps put down, in their order."""
        return [element for step in self.steps for element in step.elements]


def plan_building(
    project: Project,
    stock: Stock | None = None,
    *,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Building:
    """Plan the steps that build a labyrinth and set up its figures, from the `stock` or one box.

    The order is border, starting blocks, hedges from the outside, the centre, walls, markers, head starts, and the
    other figures. Raises `InputError` for a board with no spaces, and `MinotaurusError` on a cancel.
    """
    layout = project.layout
    notes = []
    if not baseplates(layout):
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
    parts = list_parts(layout, stock, progress=progress, cancel=cancel)
    if parts.missing:
        notes.append(f"It takes {counted(sum(parts.missing.values()), 'part')} more than you have.")
    elements = bricks_of(parts) + markers_of(layout)
    control = Control(None, progress, cancel)
    control.report("planning the steps")
    site = BuildingSite(layout, control)
    try:
        for kinds in [BORDER], [START], [HEDGES], [AREA, TEMPLE], [WALLS], [SHELTER], [PASSAGE]:
            site.build([element for element in elements if element.kind in kinds])
        site.build(ahead)
    except OutOfTime:
        raise MinotaurusError("stopped before the steps were planned") from None
    steps = list(site.steps)
    if at_home:
        steps.append(Step(tuple(at_home)))
    return Building(project, parts, tuple(steps), tuple(notes))
