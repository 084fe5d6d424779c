"""The measures of a printed sheet, in millimetres, and how a board too large for one is split into regions."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

from minotaurus.board.spaces import Space
from minotaurus.errors import InputError
from minotaurus_editor.drawing.paper import NARROW_MARGIN, Paper

PITCH = 8.0
OVERSIZE = 0.4
"""How far a cut stays back from the stud line, on every side of an opening."""

RULER = 100.0
SHORTEST_RULER, LONGEST_RULER = 80.0, 120.0
HEADER, SIDE_STRIP, FOOTER = 8.0, 4.6, 25.0
"""The strips hold the coordinates above and to the left of the board, and a ruler to its right."""

BESIDE_BOARD, ABOVE_AND_BELOW_BOARD = 2 * SIDE_STRIP, HEADER + SIDE_STRIP + FOOTER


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
        long, short = RULER / self.ruler_a, RULER / self.ruler_b
        return (long, short) if landscape else (short, long)


class Region(NamedTuple):
    """From the stud lines `top` and `left` to the stud lines `bottom` and `right`."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def holds(self, space: Space) -> bool:
        return self.top <= space.row < self.bottom and self.left <= space.column < self.right

    def spaces(self) -> list[Space]:
        return [Space(row, column) for row in range(self.top, self.bottom) for column in range(self.left, self.right)]

    def transposed(self) -> Self:
        return type(self)(self.left, self.top, self.right, self.bottom)

    def turned(self, far_corner: Space) -> Self:
        height, width = far_corner.row + 1, far_corner.column + 1
        return type(self)(height - self.bottom, width - self.right, height - self.top, width - self.left)

    def __str__(self) -> str:
        return f"{Space(self.top, self.left)}:{Space(self.bottom - 1, self.right - 1)}"


class Room(NamedTuple):
    """How many spaces a sheet holds, one way round."""

    width: int
    height: int

    def holds(self, region: Region) -> bool:
        return region.width <= self.width and region.height <= self.height


def room_on(paper: Paper, landscape: bool, calibration: Calibration) -> Room:
    width, height = (
        (side - 2 * NARROW_MARGIN) / stretch
        for side, stretch in zip(paper.size(landscape), calibration.stretch(landscape), strict=True)
    )
    return Room(int((width - BESIDE_BOARD) / PITCH), int((height - ABOVE_AND_BELOW_BOARD) / PITCH))


def split(region: Region, upright: Room, sideways: Room) -> list[Region]:
    """The fewest parts, in bands across or down the board, each band on sheets that lie the same way round."""
    across = list(_in_bands(region, upright, sideways))
    down = _in_bands(region.transposed(), Room(*upright[::-1]), Room(*sideways[::-1]))
    options = [*across, *([part.transposed() for part in parts] for parts in down)]
    # A plain grid has the fewest different edges, and is the easiest to put together.
    return sorted(min(options, key=lambda parts: (len(parts), _count_edges(parts))))


def alignment_points(region: Region, others: Sequence[Region]) -> list[tuple[int, int]]:
    """Two points (x, y) on each edge that the region shares. Its neighbour gets the same two."""
    points = []
    for other in others:
        top, left = max(region.top, other.top), max(region.left, other.left)
        shared = Region(top, left, min(region.bottom, other.bottom), min(region.right, other.right))
        if min(shared.width, shared.height) == 0 < max(shared.width, shared.height):
            x, y = shared.width // 4, shared.height // 4
            points += [(left + x, top + y), (shared.right - x, shared.bottom - y)]
    return points


def _in_bands(region: Region, first: Room, second: Room) -> Iterator[list[Region]]:
    for count in range(math.ceil(region.height / first.height) + 1):
        rest = max(0, math.ceil((region.height - count * first.height) / second.height))
        bands = [first] * count + [second] * rest
        rows = _share_out(region.top, region.height, [room.height for room in bands])
        yield [
            Region(top, left, bottom, right)
            for room, (top, bottom) in zip(bands, rows, strict=True)
            for left, right in _share_out(
                region.left, region.width, [room.width] * math.ceil(region.width / room.width)
            )
        ]


def _share_out(start: int, length: int, limits: list[int]) -> list[tuple[int, int]]:
    """Stretches as even as their limits allow, so that no page is a sliver."""
    sizes = list(limits)
    for _ in range(sum(limits) - length):
        sizes[sizes.index(max(sizes))] -= 1
    return list(pairwise(start + sum(sizes[:count]) for count in range(len(sizes) + 1)))


def _count_edges(parts: list[Region]) -> int:
    return len({(part.top, part.bottom) for part in parts}) + len({(part.left, part.right) for part in parts})
