"""A layout's terrain as Python integers, a bit for each space, so that a step is four shifts and a mask.

A *cell* is the number of a space's bit, and a *mask* a set of cells. An unused column keeps rows from wrapping.
A *slot* is the number of a place for a wall: its first cell if it lies across, `size` more if it lies down.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from random import Random
from typing import Annotated, NamedTuple

from minotaurus.board.layout import AREA, BLOCK, GREEN, HEDGE, TEMPLE, TERRAIN
from minotaurus.board.spaces import TEAMS, Passage, Space, Wall
from minotaurus_compiler.marks import Mask, Width


class SizeClass(NamedTuple):
    """The bits that machine code has for a mask of cells, and for a mask of slots."""

    cells: int
    slots: int


BOX_SIZE = SizeClass(1280, 2304)
SIZE_CLASSES = BOX_SIZE, SizeClass(4608, 8704), SizeClass(17408, 33792)
"""For boards of up to 32 x 32, 64 x 64 and 128 x 128, or of as many spaces. Narrower masks are faster."""
_ROWS_TO_SPARE = 4
"""A mask may be spread a few steps beyond the board before it is cut back to it."""

Cells = Annotated[int, Width("cells")]
Slots = Annotated[int, Width("slots")]
SharedCells = Annotated[int, Width("cells", shared=True)]
SharedSlots = Annotated[int, Width("slots", shared=True)]

_FEW_BITS = 24
"""It is quicker to step over so many bits than to search for one."""

OFF_GRID = 0
"""The cell of a hero on its block and of the Minotaur in the temple. It touches no space."""


def bits(mask: Mask) -> Iterator[int]:
    """The numbers of the bits that are set, highest first."""
    while mask:
        top = mask.bit_length() - 1
        yield top
        mask ^= 1 << top


def rising_bits(mask: int) -> Iterator[int]:
    """As `bits`, lowest first, and quick for a dense mask of a large board."""
    return (found.start() for found in re.finditer("1", f"{mask:b}"[::-1]))


def top_bit(mask: Mask) -> Mask:
    """A mask of the highest bit alone."""
    return mask and 1 << mask.bit_length() - 1


def union(masks: Iterable[Mask]) -> Mask:
    """The bits that are set in any of the masks."""
    every = 0
    for mask in masks:
        every |= mask
    return every


def nth_bit(mask: Mask, index: int) -> int:
    """The number of the set bit that has `index` set bits above it."""
    low = 0
    high = mask.bit_length()
    if index < _FEW_BITS:
        for _ in range(index):
            mask ^= 1 << (mask.bit_length() - 1)
        return mask.bit_length() - 1
    while high - low > 1:
        middle = (low + high) // 2
        if (mask >> middle).bit_count() > index:
            low = middle
        else:
            high = middle
    return low


def any_bit(mask: int, random: Random) -> int:
    """The number of one of the bits that are set, each being as likely as the others."""
    return nth_bit(mask, random.randrange(mask.bit_count()))


class Bitboard:
    """The masks of one terrain, and the steps, floods and shortest ways on it."""

    stride: int
    size: int
    everywhere: Cells
    hedges: Cells
    areas: Cells
    walkable: Cells
    passages: list[Cells]
    """The two mouths of each."""
    mouths: Cells
    _other_mouths: dict[int, list[int]]
    """Where each mouth leads. Only in a faulty design is there more than one place."""
    slots: Slots

    def __init__(self, rows: tuple[str, ...], passages: Iterable[Passage] = (), shelters: Iterable[Space] = ()) -> None:
        """Passages and shelters that are not on green are left out."""
        self.stride = len(rows[0]) + 1
        self.size = (len(rows) + 2) * self.stride + 1
        self.everywhere = (1 << self.size) - 1
        signs = (" " * (self.stride + 1) + " ".join(rows))[::-1]
        blank = dict.fromkeys(map(ord, [*TERRAIN, " "]), "0")
        masks = {sign: int(signs.translate(blank | {ord(sign): "1"}), 2) for sign in TERRAIN}
        self.green = masks[GREEN]
        self.hedges = masks[HEDGE]
        self.temple = masks[TEMPLE]
        self.area = {team: masks[AREA[team]] for team in TEAMS}
        self.areas = sum(self.area.values())
        self.walkable = self.green | self.areas
        green = set(self.spaces(self.green)) if passages or shelters else set()
        self.unsheltered = self.green & ~self.mask(green.intersection(shelters))
        self.passages = [self.mask(mouths) for mouths in sorted(passages) if green.issuperset(mouths)]
        self.mouths = union(self.passages)
        self._other_mouths = {}
        for mouths in self.passages:
            for mouth in bits(mouths):
                self._other_mouths.setdefault(mouth, []).extend(bits(mouths ^ (1 << mouth)))
        self.doorstep = {team: self.beside(masks[BLOCK[team]]) & self.green for team in TEAMS}
        self.temple_exits = self.beside(self.temple | self.areas) & self.unsheltered
        self.slots = self.slots_within(self.unsheltered)

    @property
    def size_class(self) -> SizeClass:
        """The smallest one whose masks hold this board."""
        cells = self.size + _ROWS_TO_SPARE * self.stride
        return next(it for it in SIZE_CLASSES if cells < it.cells and 2 * self.size < it.slots)

    def cell(self, space: Space) -> int:
        """The number of the space's bit."""
        return (space.row + 1) * self.stride + space.column + 1

    def space(self, cell: int) -> Space:
        """The space that a cell stands for."""
        row, column = divmod(cell - 1, self.stride)
        return Space(row - 1, column)

    def mask(self, spaces: Iterable[Space]) -> int:
        """The mask that has just these spaces."""
        return sum(1 << self.cell(space) for space in set(spaces))

    def spaces(self, mask: int) -> list[Space]:
        """The mask's spaces, in reading order."""
        return [self.space(cell) for cell in bits(mask)][::-1]

    def slot(self, wall: Wall) -> int:
        """The number of the place where the wall lies."""
        return self.cell(wall.first) + (0 if wall.across else self.size)

    def wall(self, slot: int) -> Wall:
        """The wall that lies in the slot."""
        one, other = self.cells_under(slot)
        return Wall(self.space(one), self.space(other))

    def cells_under(self, slot: int) -> tuple[int, int]:
        """The two cells under a wall in the slot, the upper or left one first."""
        cell = slot % self.size
        return cell, cell + (1 if slot < self.size else self.stride)

    def covered(self, slots: Slots) -> Cells:
        """The cells under the walls in these slots."""
        across: Cells = slots & self.everywhere
        down: Cells = slots >> self.size
        return across | across << 1 | down | down << self.stride

    def slots_within(self, mask: Cells) -> Slots:
        """The slots with both cells in the mask."""
        across: Slots = mask & mask >> 1
        down: Slots = mask & mask >> self.stride
        return across | down << self.size

    def slots_touching(self, mask: Cells) -> Slots:
        """The slots with at least one cell in the mask."""
        across: Slots = mask | mask >> 1
        down: Slots = mask | mask >> self.stride
        return (across | down << self.size) & self.slots

    def beside(self, mask: Cells) -> Cells:
        """The cells that share a side with one of the mask's, unused bits included: mask the result."""
        return mask << 1 | mask >> 1 | mask << self.stride | mask >> self.stride

    def spread(self, mask: Cells) -> Cells:
        """The cells one step away: those beside the mask, and those at the other end of a passage."""
        if self.passages and mask & self.mouths:
            return self.beside(mask) | self._through_passages(mask)
        return mask << 1 | mask >> 1 | mask << self.stride | mask >> self.stride

    def _through_passages(self, mask: Cells) -> Cells:
        cells: Cells = 0
        for mouth in bits(mask & self.mouths):
            for other in self._other_mouths[mouth]:
                cells |= 1 << other
        return cells

    def rings(self, source: Cells, ground: Cells, hedges: Cells = 0) -> Iterator[Cells]:
        """The cells at distance 0, 1, 2... from the source, over `ground` and over `hedges` one at a time."""
        stride = self.stride
        ring = source
        unseen = (ground | hedges) & ~source
        has_hedges = bool(hedges)
        while ring:
            yield ring
            if has_hedges:
                ring = (self.spread(ring & ~hedges) | self.spread(ring) & ground) & unseen
            elif self.passages:
                ring = self.spread(ring) & unseen
            else:
                ring = (ring << 1 | ring >> 1 | ring << stride | ring >> stride) & unseen
            unseen ^= ring

    def flood(self, source: Cells, ground: Cells) -> Cells:
        """The source, and all the ground that can be reached from it."""
        return union(self.rings(source, ground))

    def regions(self, cells: Cells, ground: Cells) -> Iterator[Cells]:
        """The connected parts of the ground that have any of the cells."""
        while cells & ground:
            region = self.flood(top_bit(cells & ground), ground)
            yield region
            ground ^= region

    def connects(self, source: Cells, target: Cells, ground: Cells) -> bool:
        """Whether some way over the ground leads from the source to the target."""
        return any(ring & target for ring in self.rings(source & ground, ground))

    def shortest_way(self, source: Cells, target: Cells, ground: Cells) -> Cells:
        """The cells of one shortest way, both ends included; 0 if there is none."""
        passed: list[Cells] = []
        for ring in self.rings(source & ground, ground):
            if ring & target:
                way = here = top_bit(ring & target)
                for earlier in reversed(passed):
                    here = top_bit(self.spread(here) & earlier)
                    way |= here
                return way
            passed.append(ring)
        return 0

    def cheapest_way(self, source: Cells, target: Cells, ground: Cells, costly: Cells) -> Cells:
        """As `shortest_way`, but over as few of the costly cells as can be."""
        free = ground & ~costly
        stages = [source & ground]
        reached = self.flood(stages[0], free) if costly & ground else target
        while not reached & target:
            stage = self.spread(reached) & ground & ~reached
            if not stage:
                return 0
            stages.append(stage)
            reached |= self.flood(stage, free & ~reached)
        way = 0
        for stage in reversed(stages):
            part = self.shortest_way(stage, target, free | stage | (target & ground))
            way |= part
            target = part & stage
        return way


@lru_cache(maxsize=32)
def bitboard(
    rows: tuple[str, ...], passages: frozenset[Passage] = frozenset(), shelters: frozenset[Space] = frozenset()
) -> Bitboard:
    """The shared `Bitboard` of a terrain. For a layout, call `bitboard(*layout.terrain)`."""
    return Bitboard(rows, passages, shelters)
