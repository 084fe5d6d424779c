"""New labyrinths from a seed, and the completion of half-drawn ones."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from numbers import Integral
from random import Random

from minotaurus.board.layout import Layout
from minotaurus.design.generator.growing import grow
from minotaurus.design.generator.requirements import Wishes
from minotaurus.design.generator.result import Generated
from minotaurus.design.pace import BOX_PACE
from minotaurus.design.symmetry import treats_teams_alike
from minotaurus.errors import ConflictError, InputError, MinotaurusError
from minotaurus.files.project import Project, Puzzle, Setup
from minotaurus.work.control import Cancel, Control, OutOfTime, Progress, StoppedBy

MOST_SEEDS = 1_000_000
"""A seed that is left to chance is below this, so that it is easy to note."""


class StoppedError(MinotaurusError):
    """The time limit or a cancel came before there was a result."""

    def __init__(self, stopped_by: StoppedBy | None) -> None:
        super().__init__(stopped_by)
        self.stopped_by = stopped_by

    def __str__(self) -> str:
        return "stopped before a labyrinth was found"


def generate(
    seed: int = 0,
    *,
    size: int | tuple[int, int] | None = None,
    teams: int | None = None,
    symmetry: str | None = None,
    route: int | None = None,
    corridor: int | None = None,
    minutes: float | None = None,
    pace: float = BOX_PACE,
    boxes: int | None = None,
    bricks: str | Mapping[str, int] = "",
    any_bricks: bool = False,
    draft: Layout | Project | None = None,
    lively: bool = False,
    time_limit: float | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Layout:
    """A labyrinth in which all green is within reach and each team has two separate routes, the shortest all equal.

    `size` is a side, or a width and a height; `route` the steps of the shortest routes; `corridor` the width of the
    ways; `minutes` the length of a game between bots, at `pace` seconds a turn. It can be built from `boxes` (by
    default, one for each baseplate) and the loose `bricks`, unless `any_bricks` will do. A `draft` is completed: only
    its green changes, and one that already has all that is asked comes back as it is if nothing can be added.

    Unless its symmetry treats all teams alike, bots play it, and one that favours a corner is rejected; a draft gets
    the fairest completion that is found. A `lively` one beats the classic in some quality, is worse in none, and
    is fair in every seating, which takes up to a minute. Requirements that cannot be met raise `ConflictError`.
    """
    wishes = Wishes(size, teams, symmetry, route, corridor, minutes, pace, boxes, bricks, any_bricks, draft, lively)
    found = generate_and_judge(seed, wishes, time_limit=time_limit, progress=progress, cancel=cancel)
    if found.falls_short and found.stopped_by:
        raise StoppedError(found.stopped_by)
    if found.finalist and found.falls_short:
        best = " ".join(found.finalist.verdict(pace))
        raise ConflictError(f"found no labyrinth that beats the classic; try another seed. Of the best: {best}")
    return found.layout


def generate_and_judge(
    seed: int,
    wishes: Wishes,
    *,
    time_limit: float | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Generated:
    """The labyrinth that `generate` gives, with what is known of it. If none is lively enough, this gives the best."""
    if isinstance(seed, bool) or not isinstance(seed, Integral | str):
        raise InputError(f"the seed must be a whole number, not {seed!r}; pass a design to complete as draft=")
    wanted = wishes.checked()
    random = Random(f"labyrinth {seed}")
    control = Control(time_limit, progress, cancel)
    # The bots take a while to load, and most labyrinths need none. So what plays games is imported late.
    try:
        if wishes.lively:
            from minotaurus.design.generator.breeding import lively_labyrinth

            return lively_labyrinth(wanted, random, control)
        first = None if wanted.turns else grow(wanted, random, control)
        if first and treats_teams_alike(first):
            return Generated(first)
        from minotaurus.design.generator import choosing

        if first:
            candidates = choosing.starting_with(first, wanted, random, control)
        else:
            candidates = choosing.of_length(wanted, random, control)
        return choosing.first_fair(candidates, wanted, random, control)
    except OutOfTime:
        raise StoppedError(control.stopped_by) from None


def redesigned(project: Project, layout: Layout) -> Project:
    """The project on its completed layout. A position, game or puzzle would not fit that, and is left out."""
    if layout == project.layout:
        return project
    return replace(project, layout=layout, setup=Setup(), moves=(), puzzle=Puzzle())
