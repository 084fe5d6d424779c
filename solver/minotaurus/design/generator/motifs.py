"""Hedges as a designer draws them: thin strokes along a few guide lines, joined into I, L, T, U and S shapes."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count, takewhile
from random import Random
from typing import NamedTuple

from minotaurus.board.bitboard import Bitboard, any_bit, bitboard, bits, union
from minotaurus.board.layout import Layout
from minotaurus.board.spaces import Space
from minotaurus.design.strokes import Box
from minotaurus.design.symmetry import mirrors

UNLIMITED = 10**6


class Plot:
    """`gap` is the width of a corridor. A hedge on the edge counts as border, so only `any_bricks` allows one there."""

    def __init__(self, layout: Layout, symmetry: str, gap: int, any_bricks: bool = False) -> None:
        self.layout = layout
        self.symmetry = symmetry
        self.gap = gap
        self.board = board = bitboard(*layout.terrain)
        self.green = board.green & ~board.mask(space for wall in layout.walls for space in wall)
        self.walkable = self.green | board.areas
        everything = Box.of(layout).spaces()
        self.grid = board.mask(everything)
        self._images = [
            {board.cell(space): board.cell(mirror(space)) for space in everything}
            for mirror in mirrors(layout, symmetry)
        ]
        inner = board.mask(
            at for at in everything if 0 < at.row < layout.height - 1 and 0 < at.column < layout.width - 1
        )
        self.hedges = board.hedges & inner
        """Those that are drawn already, without the border."""
        self.court = board.temple | board.areas
        self.rim = board.everywhere & ~(self.walkable | self.court | self.hedges | board.green)
        blocks = board.mask(space for team in layout.teams for space in layout.block(team))
        kept_clear = self.widened(board.green & ~self.green | blocks, gap) | self.widened(self.court, max(1, gap - 1))
        kept_clear |= board.mouths | board.green & ~board.unsheltered
        self.free = (
            (self.grid if any_bricks else inner)
            & self.green
            & ~union(self.copies(self.grid & (~self.green | kept_clear)))
        )
        """Where a hedge and all its images may stand."""
        self.anchors = self.rim | self.hedges | (0 if any_bricks else self.grid & ~inner)
        self.verge = self.widened(self.rim | self.hedges, gap)
        """Along the rim and the drawn hedges: a new hedge crosses it to join one of the anchors, or keeps out."""
        ends = [(board.doorstep[team], board.area[team]) for team in layout.teams]
        self.doorsteps = union(doorstep for doorstep, _ in ends)
        if len(set(self.copies(self.walkable))) == 1 and not board.mouths:
            ends = sorted({min(zip(*map(self.copies, pair), strict=True)) for pair in ends})
        self.ends = ends
        """Each team's doorstep and area. Of teams that the symmetry makes alike, one stands for all."""

    def copies(self, mask: int) -> list[int]:
        """The mask first, then its images."""
        cells = list(bits(mask))
        return [sum(1 << image[cell] for cell in cells) for image in self._images]

    def widened(self, mask: int, by: int) -> int:
        """With all cells within so many steps, diagonal ones too."""
        stride = self.board.stride
        for _ in range(by):
            mask |= mask << 1 | mask >> 1
            mask = (mask | mask << stride | mask >> stride) & self.grid
        return mask

    def blemishes(self, mask: int) -> int:
        """How far hedges are from tidy: clumps, corners that only touch, and slits narrower than a corridor."""
        stride = self.board.stride
        bare = ~mask
        right = mask >> 1
        below = mask >> stride
        across = mask >> stride + 1
        found = mask & right & below & across | mask & across & ~right & ~below | right & below & bare & ~across
        if self.gap > 1:
            found |= bare & (mask << 1 & right | mask << stride & below)
        return found.bit_count()

    def routes(self, solid: int) -> list[tuple[int, int]]:
        """For each of `ends`, the steps of a shortest route and the cells on all such routes; (0, 0) for none."""
        ground = self.walkable & ~solid
        return [_shortest_ways(self.board, doorstep & ground, area, ground) for doorstep, area in self.ends]

    def is_open(self, solid: int) -> bool:
        """Whether all green is within reach and each team has two separate routes."""
        ground = self.walkable & ~solid
        return not self.out_of_reach(solid) and all(_has_two_ways(self.board, *ends, ground) for ends in self.ends)

    def out_of_reach(self, solid: int) -> list[Space]:
        ground = self.walkable & ~solid
        reached = self.board.flood(self.doorsteps & ground, ground)
        return self.board.spaces(ground & self.green & ~reached)


def _shortest_ways(board: Bitboard, source: int, target: int, ground: int) -> tuple[int, int]:
    passed: list[int] = []
    for ring in board.rings(source, ground):
        if here := ring & target:
            cells = 0
            for earlier in reversed(passed):
                here = board.spread(here) & earlier
                cells |= here
            return len(passed) + 1, cells
        passed.append(ring)
    return 0, 0


def _has_two_ways(board: Bitboard, source: int, target: int, ground: int) -> bool:
    """By Menger's theorem there are two unless one cell cuts every way, and such a cell lies on each way found."""
    suspects = board.shortest_way(source, target, ground)
    if not suspects:
        return False
    while suspects:
        cell = 1 << suspects.bit_length() - 1
        detour = board.shortest_way(source, target, ground & ~suspects)
        if not (detour := detour or board.shortest_way(source, target, ground & ~cell)):
            return False
        suspects &= detour
    return True


_CHARM_BY_CORNERS = (-2.5, 1.0, 2.0)


class Motif(NamedTuple):
    """One hedge together with its images."""

    shape: int
    """The hedge without its images."""
    mask: int
    halo: int
    """The cells that it keeps other hedges out of."""
    odd_bricks: int
    """The fewest 1x3 bricks that it takes; they are the box's only odd ones."""
    charm: float
    """How much it adds to the look: corners count for it, stubs against it."""


class Pattern:
    """The guide lines and the habits that one labyrinth's hedges share.

    `winding` hedges are long, to lengthen routes. `freehand` makes every row and column a guide line.
    """

    def __init__(self, plot: Plot, random: Random, winding: bool, freehand: bool) -> None:
        self.plot = plot
        self.random = random
        self.winding = winding
        from_outside = random.random() < 0.65 or min(plot.layout.width, plot.layout.height) < 24
        self.rows = _guide_lines(plot.layout.height, plot, from_outside)
        self.columns = _guide_lines(plot.layout.width, plot, from_outside)
        board = plot.board
        layout = plot.layout
        if freehand:
            self.rows = list(range(layout.height))
            self.columns = list(range(layout.width))
        self.on_rows = board.mask(Space(row, column) for row in self.rows for column in range(layout.width))
        self.on_columns = board.mask(Space(row, column) for row in range(layout.height) for column in self.columns)
        self.crossings = self.on_rows & self.on_columns
        self.strokes = (2, 3, 3, 4, 5) if winding else random.choice([(1, 2, 2, 2, 3), (2, 2, 3, 3), (1, 2, 3, 4)])
        spans = (1, 1, 2, 3, 4) if winding else random.choice([(1, 1, 1, 2), (1, 1, 2, 2), (1, 1, 2, 3)])
        self.spans = tuple(span * (1 + freehand) for span in spans)
        self.longest = 60 if winding else 5 * max(self.strokes) + 4
        self.blemishes = plot.blemishes(plot.hedges)
        self.anchored = winding or not from_outside or random.random() < 0.3

    def sketch(self, room: int, near: int) -> Motif | None:
        """A hedge within `room` that starts within `near`; None if this try came to nothing."""
        if not (starts := self.crossings & room & near & ~self.plot.verge):
            return None
        return self._drawn_on(1 << any_bit(starts, self.random), room, self.random.choice(self.strokes))

    def rework(self, motif: Motif, room: int) -> Motif | None:
        """The same hedge with its end cut back, or a stroke added, or both."""
        board = self.plot.board
        shape = motif.shape
        if self.random.random() < 0.5:
            shape &= ~self.plot.widened(1 << any_bit(shape, self.random), self.random.randrange(3))
            if not shape & self.crossings:
                return None
            shape = board.flood(1 << any_bit(shape & self.crossings, self.random), shape)
        return self._drawn_on(shape, room, self.random.choice((0, 1, 1, 2)))

    def _drawn_on(self, shape: int, room: int, strokes: int) -> Motif | None:
        random = self.random
        stride = self.plot.board.stride
        tip = 0
        for _ in range(strokes):
            if random.random() < 0.35 or not self.crossings >> tip & 1:
                tip = any_bit(shape & self.crossings, random)
            if stroke := list(self._stroke(tip, random.choice((1, -1, stride, -stride)), room & ~shape, shape)):
                shape |= union(1 << cell for cell in stroke)
                tip = stroke[-1]
        return self._with_images(shape) if shape.bit_count() > 1 else None

    def _stroke(self, cell: int, step: int, room: int, shape: int) -> Iterator[int]:
        """Over a number of crossings, or until it meets the next hedge's corridor; that makes gaps of one width."""
        plot = self.plot
        spans = self.random.choice(self.spans)
        ahead = plot.widened(shape & ~plot.widened(1 << cell, plot.gap + 1), plot.gap)
        while spans and (room & ~ahead) >> (cell := cell + step) & 1:
            if plot.verge >> cell & 1:
                across = list(takewhile(lambda at: room >> at & 1, count(cell, step)))
                if self.anchored and len(across) <= plot.gap and plot.anchors >> across[-1] + step & 1:
                    yield from across
                return
            yield cell
            spans -= self.crossings >> cell & 1

    def _with_images(self, shape: int) -> Motif | None:
        """Images keep a corridor apart, or else join up into one tidy hedge."""
        plot = self.plot
        board = self.plot.board
        mask = union(plot.copies(shape))
        whole = board.flood(shape, mask)
        if plot.widened(whole, plot.gap) & mask & ~whole or plot.blemishes(mask | plot.hedges) > self.blemishes:
            return None
        studs = whole.bit_count()
        left = whole << 1
        right = whole >> 1
        above = whole << board.stride
        below = whole >> board.stride
        corners = whole & (left | right) & (above | below)
        nubs = whole & board.spread(corners) & ~(corners | left & right | above & below)
        if studs > self.longest or (odd := _odd_bricks(board, whole)) >= UNLIMITED:
            return None
        hedges = mask.bit_count() // studs
        charm = hedges * (_CHARM_BY_CORNERS[min(corners.bit_count(), 2)] - 2 * (studs < 4) - 3 * nubs.bit_count())
        return Motif(shape, mask, plot.widened(mask, plot.gap), odd * hedges, charm)


def _guide_lines(side: int, plot: Plot, from_outside: bool) -> list[int]:
    """A corridor apart, counted from the rim or from the middle, and the same from both ends."""
    pitch = plot.gap + 1
    innermost = (side - plot.gap - 2) // 2
    first = plot.gap + bool(plot.board.hedges & ~plot.hedges)
    lines = {*range(first, innermost, pitch), innermost} if from_outside else {*range(innermost, first - 1, -pitch)}
    return sorted(lines | {side - 1 - line for line in lines})


@lru_cache(maxsize=4096)
def _odd_bricks(board: Bitboard, mask: int) -> int:
    if not mask:
        return 0
    first = mask & -mask
    fewest = UNLIMITED
    for step in 1, board.stride:
        two = first | first << step
        for brick, odd in (two, 0), (two | first << 2 * step, 1):
            if fewest > odd and mask & brick == brick:
                fewest = min(fewest, odd + _odd_bricks(board, mask ^ brick))
    return fewest
