"""Everything that stands on the baseplate before a game, and an order in which a child can build it.

The booklet, Build along and the LDraw model all follow these steps.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from minotaurus.board.layout import BASEPLATE_SIDE, BLOCK, Layout
from minotaurus.board.layout import TEMPLE as TEMPLE_SIGN
from minotaurus.board.spaces import TEAMS, Space
from minotaurus.bricks.parts import PartsList, baseplates, list_parts
from minotaurus.bricks.stock import (
    BORDER,
    CORNER,
    HEDGES,
    HERO,
    MINOTAUR,
    PASSAGE,
    SHELTER,
    SQUARE,
    TEMPLE,
    WALLS,
    Brick,
    Part,
    Stock,
    printed_shape,
)
from minotaurus.errors import InputError, MinotaurusError
from minotaurus.files.project import Project, Setup
from minotaurus.game.position import Position
from minotaurus.wording import counted
from minotaurus.work.control import Cancel, Progress

START = "start"
AREA = "area"
EXTRA_SIGN = "*"
MOST_IN_A_STEP = 5

_CLOSE_UP = (20, 14)
"""The columns and rows that a step may span if its studs are to be counted on paper."""
_RING = 6
"""Hedges are built in rings of this many spaces, from the outside."""
_NEAREST_TRIED = 12
_EASY_COUNT = 6
_WAYS = ((-1, 0), (0, -1), (0, 1), (1, 0))


class Element(NamedTuple):
    """A brick, wall, marking plate or figure where it stands."""

    brick: Brick
    kind: str
    """Hedge, border, temple, a team's start or area, wall, passage, shelter, hero or minotaur."""
    team: str = ""
    extra: bool = False
    """It is not among the bricks at hand."""
    pair: int = 0
    """A passage's number."""

    @property
    def spaces(self) -> tuple[Space, ...]:
        return self.brick.spaces

    @property
    def part(self) -> Part:
        if self.kind in (START, AREA):
            return Part(self.team, self.brick.shape)
        return Part(self.kind, self.brick.shape if self.kind in (HEDGES, BORDER, TEMPLE) else "", self.pair)

    @property
    def is_figure(self) -> bool:
        return self.kind in (HERO, MINOTAUR)

    @property
    def size(self) -> str:
        return printed_shape(self.brick.shape) + EXTRA_SIGN * self.extra

    @property
    def name(self) -> str:
        """What a builder needs to know to pick it."""
        if self.kind == HEDGES:
            return self.size
        if self.kind == BORDER:
            return f"{BORDER} {self.size}"
        if not self.part.shape:
            return f"{self.team} {self.part}".strip()
        usual = self.brick.shape == (CORNER if self.team else SQUARE) and not self.extra
        return " ".join(filter(None, [self.team, self.kind, "" if usual else self.size]))


class Gap(NamedTuple):
    """The bare studs to count from what is built to what is new, in a line that turns at most one corner."""

    source: Space
    """A stud of an earlier step, or one just beyond the baseplate's edge."""
    studs: tuple[Space, ...]
    target: Space


@dataclass(frozen=True)
class Step:
    elements: tuple[Element, ...]
    gaps: tuple[Gap, ...] = ()

    @cached_property
    def bounds(self) -> tuple[Space, Space]:
        """The top left and bottom right of all that a picture of it has to show."""
        spaces = [space for element in self.elements for space in element.spaces]
        rows, columns = zip(*spaces, *(at for gap in self.gaps for at in (gap.source, *gap.studs)), strict=True)
        return Space(min(rows), min(columns)), Space(max(rows), max(columns))

    def fits(self, width: int, height: int) -> bool:
        first, last = self.bounds
        return last.column - first.column < width and last.row - first.row < height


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
        return [element for step in self.steps for element in step.elements]


def plan_building(
    project: Project,
    stock: Stock | None = None,
    *,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Building:
    """Border, starting blocks, hedges from the outside, the centre, walls, markers, head starts, and the figures."""
    layout = project.layout
    notes = []
    if not baseplates(layout):
        raise InputError("the board has no spaces to build")
    project = replace(project, moves=())
    if project.setup.walls not in (None, layout.walls):
        notes.append("The file's position has moved walls, so this builds the opening instead.")
        project = replace(project, setup=Setup(players=project.setup.players))
    try:
        at_home, ahead = _figures(project.start_position())
    except MinotaurusError:  # A design that cannot be played yet can still be built.
        at_home = []
        ahead = []
    parts = list_parts(layout, stock, progress=progress, cancel=cancel)
    if parts.missing:
        notes.append(f"It takes {counted(sum(parts.missing.values()), 'part')} more than you have.")
    elements = bricks_of(parts) + markers_of(layout)
    site = _BuildingSite(layout)
    for kinds in [BORDER], [START], [HEDGES], [AREA, TEMPLE], [WALLS], [SHELTER], [PASSAGE]:
        site.build([element for element in elements if element.kind in kinds])
    site.build(ahead)
    return Building(project, parts, (*site.steps, *[Step(tuple(at_home))] * bool(at_home)), tuple(notes))


def bricks_of(parts: PartsList) -> list[Element]:
    """With the design's walls, in reading order."""
    bricks = [Element(Brick(tuple(wall), "1x2"), WALLS) for wall in parts.layout.walls]
    for use, tiling in parts.tilings.items():
        extra = set(tiling.extra)
        for brick in tiling.bricks:
            if use in TEAMS:
                kind = START if parts.layout[brick.spaces[0]] == BLOCK[use] else AREA
                bricks.append(Element(brick, kind, use, brick in extra))
            else:
                bricks.append(Element(brick, use, extra=brick in extra))
    return sorted(bricks)


def markers_of(layout: Layout) -> list[Element]:
    """Shelters first, since a mouth's plate goes on top."""
    markers = [Element(_single(space), SHELTER) for space in sorted(layout.shelters)]
    markers += [Element(_single(mouth), PASSAGE, pair=number) for mouth, number in layout.passage_numbers.items()]
    return [marker for marker in markers if marker.spaces[0] in layout]


def _single(space: Space) -> Brick:
    return Brick((space,), "1x1")


def _figures(position: Position) -> tuple[list[Element], list[Element]]:
    """Those on their block or in the temple, and those with a head start."""
    layout = position.layout
    at_home = []
    ahead = []
    sides = [(HERO, team, position.heroes[team], layout.block(team)) for team in position.players]
    for kind, team, places, home in [*sides, (MINOTAUR, "", position.minotaurs, layout.spaces(TEMPLE_SIGN))]:
        ahead += [Element(_single(place), kind, team) for place in places if isinstance(place, Space)]
        waiting = sum(not isinstance(place, Space) for place in places) if home else 0
        at_home += [Element(_single(home[number % len(home)]), kind, team) for number in range(waiting)]
    return at_home, ahead


class _BuildingSite:
    """The board as it grows. Each step is a few clusters of touching bricks, each fixed by counting studs."""

    def __init__(self, layout: Layout) -> None:
        self.steps: list[Step] = []
        self._layout = layout
        self._built: dict[Space, Element] = {}
        self._plates = set(baseplates(layout))
        self._origin = Space(*map(min, zip(*self._plates, strict=True)))

    def build(self, elements: Sequence[Element]) -> None:
        """Elements of one stage, in as many steps as they take."""
        if not elements:
            return
        kind = elements[0].kind
        waiting = sorted(self._clusters(elements), key=lambda cluster: min(map(self._order, cluster)))
        ring = {cluster: min(map(self._order, cluster))[0] for cluster in waiting}
        while waiting:
            first = waiting.pop(0)
            step = Step(first, self._gaps(first, Step(())) or ())
            others = [cluster for cluster in waiting if ring[cluster] == ring[first]]
            if kind != BORDER:
                others.sort(key=lambda cluster: math.dist(cluster[0].spaces[0], first[0].spaces[0]))
            for cluster in others[:_NEAREST_TRIED]:
                if larger := self._joined(step, cluster):
                    step = larger
                    waiting.remove(cluster)
                elif kind == BORDER:
                    break
            self.steps.append(step)
            self._built |= {space: element for element in step.elements for space in element.spaces}

    def _order(self, element: Element) -> tuple[int, float]:
        """Its ring, and then clockwise from the top left."""
        layout = self._layout
        (row, column) = element.spaces[0]
        depth = min(min(y, x, layout.height - 1 - y, layout.width - 1 - x) for y, x in element.spaces)
        y = (layout.height - 1) / 2
        x = (layout.width - 1) / 2
        angle = (math.atan2(row - y, column - x) - math.atan2(-y, -x)) % math.tau
        return depth // _RING if element.kind == HEDGES else 0, angle

    def _clusters(self, elements: Sequence[Element]) -> Iterator[tuple[Element, ...]]:
        """The border goes brick by brick, and so does what is no brick. A long hedge is cut into close-ups."""
        if elements[0].kind == BORDER or not elements[0].part.shape:
            yield from ((element,) for element in elements)
            return
        left = {space: element for element in elements for space in element.spaces}
        for first in sorted(elements, key=self._order):
            cluster: list[Element] = []
            reached = [first]
            for element in reached:
                if element.spaces[0] in left and len(cluster) < MOST_IN_A_STEP:
                    if cluster and not Step((*cluster, element)).fits(_CLOSE_UP[0] - 4, _CLOSE_UP[1] - 4):
                        continue
                    cluster.append(element)
                    for space in element.spaces:
                        del left[space]
                    reached += [left[at] for space in element.spaces for at in space.neighbours() if at in left]
            if cluster:
                yield tuple(cluster)

    def _joined(self, step: Step, cluster: tuple[Element, ...]) -> Step | None:
        """The step with one more cluster, unless that makes it hard to follow."""
        kind = cluster[0].kind
        spaces = set(_spaces_of(cluster))
        if len(step.elements) + len(cluster) > MOST_IN_A_STEP - (kind == BORDER):
            return None
        if any(spaces.intersection(gap.studs) for gap in step.gaps) or (gaps := self._gaps(cluster, step)) is None:
            return None
        if any(len(gap.studs) > _EASY_COUNT for gap in gaps):
            return None  # A later step may have a nearer brick to count from.
        joined = Step(step.elements + cluster, step.gaps + gaps)
        # With nothing to count, the studs may be drawn small.
        from_afar = kind in (BORDER, START) and not joined.gaps
        return joined if joined.fits(*((BASEPLATE_SIDE,) * 2 if from_afar else _CLOSE_UP)) else None

    def _gaps(self, cluster: Sequence[Element], step: Step) -> tuple[Gap, ...] | None:
        """The least counting that fixes a cluster's place. None if the rest of the step is in the way.

        One count from a short brick is enough, since the picture shows which of its studs to start from. Along the
        border or the baseplate's edge all studs look alike, so from there it takes a count across and one down.
        """
        spaces = set(_spaces_of(cluster))
        new = set(_spaces_of(step.elements))
        if not spaces.isdisjoint(self._built):
            return ()
        is_border = cluster[0].kind == BORDER
        if is_border and any(at in new or at in self._built for space in spaces for at in space.neighbours()):
            return ()
        taken = spaces | new | {stud for gap in step.gaps for stud in gap.studs}
        gaps = [gap for space in sorted(spaces) for way in _WAYS if (gap := self._gap(space, way, taken))]
        choices: list[tuple[Gap, ...]] = [(gap,) for gap in gaps if self._is_landmark(gap.source)]
        across = [gap for gap in gaps if gap.source.row == gap.target.row]
        down = [gap for gap in gaps if gap not in across]
        choices += [(one, other) for one in across for other in down if set(one.studs).isdisjoint(other.studs)]
        if not any(all(len(gap.studs) <= _EASY_COUNT for gap in choice) for choice in choices):
            choices += [(gap,) for space in sorted(spaces) for gap in self._gaps_round_a_corner(space, taken)]
        best = min(choices, key=_effort, default=None)
        return None if best is None else tuple(gap for gap in best if gap.studs)

    def _gap(self, target: Space, way: tuple[int, int], taken: set[Space]) -> Gap | None:
        studs: list[Space] = []
        at = target
        while True:
            at = Space(at.row + way[0], at.column + way[1])
            if at in taken:
                return None
            if at in self._built or not self._on_baseplate(at):
                return Gap(at, tuple(reversed(studs)), target)
            studs.append(at)

    def _gaps_round_a_corner(self, target: Space, taken: set[Space]) -> Iterator[Gap]:
        for down, across in _WAYS:
            studs: tuple[Space, ...] = ()
            for distance in range(1, _EASY_COUNT):
                corner = Space(target.row + down * distance, target.column + across * distance)
                if corner in taken or corner in self._built or not self._on_baseplate(corner):
                    break
                studs = (corner, *studs)
                for way in (across, down), (-across, -down):
                    if (leg := self._gap(corner, way, taken)) and self._is_landmark(leg.source):
                        yield Gap(leg.source, leg.studs + studs, target)

    def _on_baseplate(self, space: Space) -> bool:
        row, column = (at - (at - first) % BASEPLATE_SIDE for at, first in zip(space, self._origin, strict=True))
        return (row, column) in self._plates

    def _is_landmark(self, space: Space) -> bool:
        element = self._built.get(space)
        return element is not None and (element.kind != BORDER or len(element.spaces) <= 4)


def _spaces_of(elements: Iterable[Element]) -> Iterator[Space]:
    return (space for element in elements for space in element.spaces)


def _effort(gaps: Sequence[Gap]) -> int:
    """A long count is more than twice as hard as one of half its length, and each count or corner is a chore."""
    bent = sum(gap.source.row != gap.target.row and gap.source.column != gap.target.column for gap in gaps)
    return sum(len(gap.studs) ** 2 + 4 for gap in gaps if gap.studs) + 12 * bent
