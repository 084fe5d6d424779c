"""Grouping elements into steps that a child can follow, each placed by counting a few studs."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from minotaurus.board.layout import BASEPLATE_SIDE, Layout
from minotaurus.board.spaces import Space
from minotaurus.bricks.elements import START, Element
from minotaurus.bricks.parts import studs_of
from minotaurus.bricks.stock import BORDER, HEDGES
from minotaurus.work.control import Control

MOST_IN_A_STEP = 5
MOST_TAKEN_OFF_IN_A_STEP = 12
_CLOSE_UP = (20, 14)
"""The columns and rows that a step may span if its studs are to be counted on paper."""
_RING = 6
"""Hedges are built in rings of this many spaces, from the outside."""
_NEAREST_TRIED = 12
_EASY_COUNT = 6
_LONGEST_RIVAL = 8
"""No longer count is less `_effort` than two easy ones."""
_WAYS = ((-1, 0), (0, -1), (0, 1), (1, 0))

Cluster = tuple[Element, ...]
_Stud = tuple[int, int]
"""A row and a column. It equals its `Space`, and is made ten times as fast."""


class Gap(NamedTuple):
    """The bare studs to count from what is built to what is new, in a line that turns at most one corner."""

    source: Space
    """A stud of an earlier step, or one just beyond the baseplate's edge."""
    studs: tuple[Space, ...]
    target: Space


class _Count(NamedTuple):
    """A `Gap` by its ends alone, since most are only weighed. A straight one has its `corner` on the target."""

    source: _Stud
    corner: _Stud
    target: _Stud
    length: int

    def as_gap(self) -> Gap:
        line = [Space(*self.source)]
        for row, column in self.corner, self.target:
            while (at := line[-1]) != (row, column):
                line.append(min(at.neighbours(), key=lambda it: abs(it.row - row) + abs(it.column - column)))
        return Gap(line[0], tuple(line[1:-1]), line[-1])


@dataclass(frozen=True)
class Step:
    """One picture of the instructions: what to put down, and the studs to count to find the places."""

    elements: tuple[Element, ...]
    gaps: tuple[Gap, ...] = ()
    takes_off: bool = False
    """Whether the elements are to be taken off, and not put down."""

    @cached_property
    def bounds(self) -> tuple[Space, Space]:
        """The top left and bottom right of all that a picture of it has to show."""
        spaces = [space for element in self.elements for space in element.spaces]
        rows, columns = zip(*spaces, *(at for gap in self.gaps for at in (gap.source, *gap.studs)), strict=True)
        return Space(min(rows), min(columns)), Space(max(rows), max(columns))

    def fits(self, width: int, height: int) -> bool:
        """Whether its picture needs no more than so many columns and rows."""
        first, last = self.bounds
        return last.column - first.column < width and last.row - first.row < height


class BuildingSite:
    """The board as it grows. Each step is a few clusters of touching bricks, each fixed by counting studs.

    A large board takes seconds, so `build` raises `OutOfTime` when `control` stops.
    """

    def __init__(self, layout: Layout, plates: Iterable[Space], staying: Iterable[Element], control: Control) -> None:
        self._control = control
        self.steps: list[Step] = []
        self._layout = layout
        self._built: dict[_Stud, Element] = {space: element for element in staying for space in element.spaces}
        self._bare = set(studs_of(plates)).difference(self._built)

    def take_off(self, elements: Iterable[Element]) -> None:
        """Add the steps that remove these, a few neighbours at a time. They are in sight, so nothing is counted."""
        waiting = sorted(
            elements, key=lambda element: (element.spaces[0].row // _CLOSE_UP[1], element.spaces[0].column)
        )
        while waiting:
            self._control.check()
            first = waiting[0].spaces[0]
            step = Step((), takes_off=True)
            for element in sorted(waiting, key=lambda element: math.dist(element.spaces[0], first)):
                larger = Step((*step.elements, element), takes_off=True)
                if larger.fits(*_CLOSE_UP):
                    step = larger
                    waiting.remove(element)
                if len(step.elements) == MOST_TAKEN_OFF_IN_A_STEP:
                    break
            self.steps.append(step)

    def build(self, elements: Sequence[Element]) -> None:
        """Add the elements of one stage, such as all the hedges, in as many steps as they take."""
        if not elements:
            return
        order = {element: self._order(element) for element in elements}
        clusters = sorted(
            (min(map(order.__getitem__, cluster)), n, cluster) for n, cluster in enumerate(_clusters(order))
        )
        for _, ring in groupby(clusters, key=lambda ordered: ordered[0][0]):
            self._build_ring([cluster for *_, cluster in ring], elements[0].kind)

    def _build_ring(self, waiting: list[Cluster], kind: str) -> None:
        while waiting:
            self._control.check()
            first = waiting.pop(0)
            step = Step(first, self._gaps(first, Step(()), math.inf) or ())
            others = list(waiting)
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
            self._bare.difference_update(_spaces_of(step.elements))

    def _order(self, element: Element) -> tuple[int, float]:
        """Where an element comes in its stage: by its ring, and then clockwise from the top left."""
        layout = self._layout
        row, column = element.spaces[0]
        depth = min(min(y, x, layout.height - 1 - y, layout.width - 1 - x) for y, x in element.spaces)
        ring = depth // _RING if element.kind == HEDGES else 0
        middle_row = (layout.height - 1) / 2
        middle_column = (layout.width - 1) / 2
        angle = math.atan2(row - middle_row, column - middle_column) - math.atan2(-middle_row, -middle_column)
        return ring, angle % math.tau

    def _joined(self, step: Step, cluster: Cluster) -> Step | None:
        """The step with one more cluster, unless that makes it hard to follow."""
        kind = cluster[0].kind
        spaces = set(_spaces_of(cluster))
        most = MOST_IN_A_STEP - 1 if kind == BORDER else MOST_IN_A_STEP
        if len(step.elements) + len(cluster) > most or any(spaces.intersection(gap.studs) for gap in step.gaps):
            return None
        gaps = self._gaps(cluster, step, _LONGEST_RIVAL)
        if gaps is None:
            return None
        if any(len(gap.studs) > _EASY_COUNT for gap in gaps):
            return None  # A later step may have a nearer brick to count from.
        joined = Step(step.elements + cluster, step.gaps + gaps)
        # With nothing to count, the studs may be drawn small.
        from_afar = kind in (BORDER, START) and not joined.gaps
        width, height = (BASEPLATE_SIDE, BASEPLATE_SIDE) if from_afar else _CLOSE_UP
        return joined if joined.fits(width, height) else None

    def _gaps(self, cluster: Sequence[Element], step: Step, longest: float) -> tuple[Gap, ...] | None:
        """The least counting that fixes a cluster's place, if the step leaves any count up to the `longest` clear.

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
        counts = [it for space in sorted(spaces) for way in _WAYS if (it := self._count(space, way, taken, longest))]
        choices: list[tuple[_Count, ...]] = [(count,) for count in counts if self._is_landmark(count.source)]
        across = [count for count in counts if count.source[0] == count.target[0]]
        down = [count for count in counts if count.source[0] != count.target[0]]
        choices += [(one, other) for one in across for other in down if not _cross(one, other)]
        if not any(all(count.length <= _EASY_COUNT for count in choice) for choice in choices):
            # Any longer count round a corner is more effort than a choice that there is already.
            longest = min([longest, *(math.sqrt(_effort(choice)) for choice in choices)])
            choices += [(it,) for space in sorted(spaces) for it in self._counts_round_a_corner(space, taken, longest)]
        best = min(choices, key=_effort, default=None)
        return None if best is None else tuple(count.as_gap() for count in best if count.length)

    def _count(self, target: _Stud, way: _Stud, taken: set[Space], longest: float) -> _Count | None:
        """The bare studs in one direction, up to a brick or the edge. None if too many, or one is `taken`."""
        row, column = target
        down, across = way
        length = 0
        while length <= longest:
            row += down
            column += across
            at = row, column
            if at in taken:
                break
            if at not in self._bare:
                return _Count(at, target, target, length)
            length += 1
        return None

    def _counts_round_a_corner(self, target: _Stud, taken: set[Space], longest: float) -> Iterator[_Count]:
        """The counts from a landmark that turn once, a few studs before the target."""
        for down, across in _WAYS:
            for distance in range(1, _EASY_COUNT):
                corner = target[0] + down * distance, target[1] + across * distance
                if corner in taken or corner not in self._bare:
                    break
                for way in (across, down), (-across, -down):
                    if (leg := self._count(corner, way, taken, longest - distance)) and self._is_landmark(leg.source):
                        yield _Count(leg.source, corner, target, leg.length + distance)

    def _is_landmark(self, stud: _Stud) -> bool:
        """Whether one can count from this stud. Those of a long border brick all look alike."""
        element = self._built.get(stud)
        return element is not None and (element.kind != BORDER or len(element.spaces) <= 4)


def _clusters(order: Mapping[Element, tuple[int, float]]) -> Iterator[Cluster]:
    """Touching bricks that go down together. Border bricks, walls, plates and figures each go alone."""
    elements = list(order)
    if elements[0].kind == BORDER or not elements[0].part.shape:
        yield from ((element,) for element in elements)
        return
    left = {space: element for element in elements for space in element.spaces}
    for first in sorted(elements, key=order.__getitem__):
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


def _spaces_of(elements: Iterable[Element]) -> Iterator[Space]:
    return (space for element in elements for space in element.spaces)


def _effort(counts: Sequence[_Count]) -> int:
    """A long count is more than twice as hard as one of half its length, and each count or corner is a chore."""
    return sum(count.length**2 + (4 if count.corner == count.target else 16) for count in counts if count.length)


def _cross(across: _Count, down: _Count) -> bool:
    """Whether two straight counts share a stud."""
    left, right = sorted([across.source[1], across.target[1]])
    top, bottom = sorted([down.source[0], down.target[0]])
    return left < down.target[1] < right and top < across.target[0] < bottom
