"""The measures of a printed sheet, in millimetres, and how a board too large for one is split into regions."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

from minotaurus.board import Space
from minotaurus.bricks import connected_groups
from minotaurus.errors import InputError
from minotaurus_editor.drawing.pages.paper import NARROW_MARGIN, Paper

PITCH = 8.0
OVERSIZE = 0.4
"""How far a cut stays back from the stud line, on every side of an opening."""

RULER = 100.0
SHORTEST_RULER = 80.0
LONGEST_RULER = 120.0
HEADER = 8.0
SIDE_STRIP = 4.6
FOOTER = 25.0
"""The strips hold the coordinates above and to the left of the board, and a ruler to its right."""

BESIDE_BOARD = 2 * SIDE_STRIP
ABOVE_AND_BELOW_BOARD = HEADER + SIDE_STRIP + FOOTER

_NARROWEST_PART = 12
"""A narrower page is flimsy once its openings are cut."""
_MIXES_TRIED = 6
_SLIVER = 1_000
_CUT_TEMPLE = 10_000_000
"""What these cost, where a cut brick costs 1. A sliver costs so much for each space that it is too narrow."""

Seams = dict[int, list[tuple[int, int]]]
"""For each stud line, the places along it where a cut does harm, with the cost of each."""
Stretch = tuple[int, int]


@dataclass(frozen=True)
class Calibration:
    """What the rulers measured on an uncorrected print. A lies along the paper's long edge, B along its short one."""

    ruler_a: float = RULER
    ruler_b: float = RULER

    def __post_init__(self) -> None:
        for name, length in ("A", self.ruler_a), ("B", self.ruler_b):
            if not SHORTEST_RULER <= length <= LONGEST_RULER:
                raise InputError(
                    f"ruler {name} cannot have measured {length:g} mm; give its length in millimetres, "
                    f"from {SHORTEST_RULER:g} to {LONGEST_RULER:g}"
                )

    def stretch(self, landscape: bool) -> tuple[float, float]:
        """By how much to enlarge a page, across and down, so that it comes out true."""
        long = RULER / self.ruler_a
        short = RULER / self.ruler_b
        return (long, short) if landscape else (short, long)


class Region(NamedTuple):
    """A rectangle of spaces, from the stud lines `top` and `left` to the stud lines `bottom` and `right`."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def width(self) -> int:
        """The number of its columns."""
        return self.right - self.left

    @property
    def height(self) -> int:
        """The number of its rows."""
        return self.bottom - self.top

    def holds(self, space: Space) -> bool:
        """Whether the space lies inside."""
        return self.top <= space.row < self.bottom and self.left <= space.column < self.right

    def spaces(self) -> list[Space]:
        """Its spaces, in reading order."""
        return [Space(row, column) for row in range(self.top, self.bottom) for column in range(self.left, self.right)]

    def transposed(self) -> Self:
        """The region with rows and columns swapped."""
        return type(self)(self.left, self.top, self.right, self.bottom)

    def turned(self, far_corner: Space) -> Self:
        """Where it lies after a half turn of the board that ends at the far corner."""
        height = far_corner.row + 1
        width = far_corner.column + 1
        return type(self)(height - self.bottom, width - self.right, height - self.top, width - self.left)

    def __str__(self) -> str:
        return f"{Space(self.top, self.left)}:{Space(self.bottom - 1, self.right - 1)}"


class Room(NamedTuple):
    """How many spaces a sheet holds, one way round."""

    width: int
    height: int

    def holds(self, region: Region) -> bool:
        """Whether the region fits on the sheet."""
        return region.width <= self.width and region.height <= self.height


def room_on(paper: Paper, landscape: bool, calibration: Calibration) -> Room:
    """The spaces that fit on a sheet at true scale, between the margins, coordinates and rulers."""
    width, height = (
        (side - 2 * NARROW_MARGIN) / stretch
        for side, stretch in zip(paper.size(landscape), calibration.stretch(landscape), strict=True)
    )
    return Room(int((width - BESIDE_BOARD) / PITCH), int((height - ABOVE_AND_BELOW_BOARD) / PITCH))


def split(
    region: Region,
    upright: Room,
    sideways: Room,
    bricks: Iterable[Sequence[Space]] = (),
    temple: Collection[Space] = (),
) -> list[Region]:
    """Split a region into pages: bands across or down the board, each on sheets that lie the same way round.

    The temple stays whole if it can, even at the cost of a page. Then come the fewest pages, no narrow one, and
    the fewest cut bricks.
    """
    seams = _seams(bricks, temple)
    options = list(_in_bands(region, upright, sideways, seams))
    turned = _in_bands(region.transposed(), Room(*upright[::-1]), Room(*sideways[::-1]), (seams[1], seams[0]))
    options += [(cost, [part.transposed() for part in parts]) for cost, parts in turned]
    # A plain grid has the fewest different edges, and is the easiest to put together.
    _, parts = min(options, key=lambda it: (it[0] >= _CUT_TEMPLE, len(it[1]), it[0], _count_edges(it[1])))
    return sorted(parts)


def alignment_points(region: Region, others: Sequence[Region]) -> list[tuple[int, int]]:
    """Two points (x, y) on each edge that the region shares. Its neighbour gets the same two."""
    points = []
    for other in others:
        top = max(region.top, other.top)
        left = max(region.left, other.left)
        shared = Region(top, left, min(region.bottom, other.bottom), min(region.right, other.right))
        is_an_edge = min(shared.width, shared.height) == 0 and max(shared.width, shared.height) > 0
        if is_an_edge:
            x = shared.width // 4
            y = shared.height // 4
            points += [(left + x, top + y), (shared.right - x, shared.bottom - y)]
    return points


def _seams(bricks: Iterable[Sequence[Space]], temple: Collection[Space]) -> tuple[Seams, Seams]:
    """For the stud lines across the board, and for those down it."""
    seams: tuple[Seams, Seams] = defaultdict(list), defaultdict(list)
    things = [(brick, 1) for brick in bricks]
    things += [(part, _CUT_TEMPLE) for part in connected_groups(temple)]
    for spaces, cost in things:
        for axis in 0, 1:
            lines = {space[axis]: space[1 - axis] for space in spaces}
            for line in sorted(lines)[1:]:
                seams[axis][line].append((lines[line], cost))
    return seams


def _in_bands(
    region: Region, first: Room, second: Room, seams: tuple[Seams, Seams]
) -> Iterator[tuple[int, list[Region]]]:
    """The mixes of the two rooms that take the fewest pages or nearly so, each with what its cuts cost."""
    mixes: list[tuple[Room, ...]] = []
    for count in range(math.ceil(region.height / first.height) + 1):
        rest = max(0, math.ceil((region.height - count * first.height) / second.height))
        mixes += [(first,) * count + (second,) * rest, (second,) * rest + (first,) * count]
    mixes = sorted(dict.fromkeys(mixes), key=lambda bands: sum(math.ceil(region.width / it.width) for it in bands))
    for bands in mixes[:_MIXES_TRIED]:
        cost, rows = _divide(
            region.top, region.bottom, [it.height for it in bands], seams[0], region.left, region.right
        )
        parts = []
        for room, (top, bottom) in zip((*bands, bands[-1]), rows, strict=False):
            limits = [room.width] * math.ceil(region.width / room.width)
            more, columns = _divide(region.left, region.right, limits, seams[1], top, bottom)
            cost += more
            parts += [Region(top, left, bottom, right) for left, right in columns]
        yield cost, parts


def _divide(start: int, end: int, limits: list[int], seams: Seams, low: int, high: int) -> tuple[int, list[Stretch]]:
    """The cheapest stretches within the limits, for cuts from `low` to `high`. One more may spare the temple."""
    costs = {line: sum(cost for at, cost in seams[line] if low <= at < high) for line in range(start + 1, end)}
    best = _cheapest(start, end, limits, costs)
    if best[0] >= _CUT_TEMPLE:
        with_one_more = _cheapest(start, end, [*limits, limits[-1]], costs)
        if with_one_more[0] < _CUT_TEMPLE:
            return with_one_more
    return best


def _cheapest(start: int, end: int, limits: list[int], costs: dict[int, int]) -> tuple[int, list[Stretch]]:
    """By dynamic programming over the last cut. Among equals the evenest wins, which has the least sum of squares."""
    narrowest = min(_NARROWEST_PART, (end - start) * 4 // 5 // len(limits))
    reached: dict[int, tuple[int, int, tuple[int, ...]]] = {start: (0, 0, (start,))}
    for index, limit in enumerate(limits):
        before = reached
        reached = {}
        for last, (cost, squares, lines) in before.items():
            # The stretches that are left have to reach the end.
            earliest = max(last + 1, end - sum(limits[index + 1 :]))
            latest = min(last + limit, end)
            for line in range(earliest, latest + 1):
                added = costs.get(line, 0) + _SLIVER * max(0, narrowest - (line - last))
                way = cost + added, squares + (line - last) ** 2, (*lines, line)
                reached[line] = min(reached.get(line, way), way)
        if end in before:
            reached[end] = min(reached.get(end, before[end]), before[end])
    cost, _, lines = reached[end]
    return cost, list(pairwise(lines))


def _count_edges(parts: list[Region]) -> int:
    return len({(part.top, part.bottom) for part in parts}) + len({(part.left, part.right) for part in parts})
