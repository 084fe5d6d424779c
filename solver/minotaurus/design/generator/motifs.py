"""Hedges as a designer draws them: thin strokes along a few guide lines, joined into I, L, T, U and S shapes."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count, takewhile
from random import Random
from typing import NamedTuple

from minotaurus.board.bitboard import Bitboard, any_bit, union
from minotaurus.board.spaces import Space
from minotaurus.design.generator.plot import Plot

UNLIMITED = 10**6
"""More bricks than any board takes."""

_CHARM_BY_CORNERS = (-2.5, 1.0, 2.0)
"""For a hedge with no corner, with one, and with more."""
_STUB_PENALTY = 2
_NUB_PENALTY = 3


class Motif(NamedTuple):
    """One hedge together with its images."""

    shape: int
    """The hedge without its images."""
    mask: int
    """The hedge with its images."""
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
        self.strokes: tuple[int, ...]
        """The numbers of strokes that a hedge may have."""
        if winding:
            self.strokes = (2, 3, 3, 4, 5)
            spans: tuple[int, ...] = (1, 1, 2, 3, 4)
        else:
            self.strokes = random.choice([(1, 2, 2, 2, 3), (2, 2, 3, 3), (1, 2, 3, 4)])
            spans = random.choice([(1, 1, 1, 2), (1, 1, 2, 2), (1, 1, 2, 3)])
        self.spans = tuple(2 * span for span in spans) if freehand else spans
        """The numbers of crossings that a stroke may run over."""
        self.longest = 60 if winding else 5 * max(self.strokes) + 4
        """The most studs of one hedge."""
        self.blemishes = plot.blemishes(plot.hedges)
        self.anchored = winding or not from_outside or random.random() < 0.3
        """Whether hedges may run up to the rim."""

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
        """The shape with so many more strokes, each from the last one's tip or from another crossing."""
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
        """The cells of a stroke: over some crossings, or until it meets a corridor. That makes gaps of one width."""
        plot = self.plot
        spans = self.random.choice(self.spans)
        ahead = plot.widened(shape & ~plot.widened(1 << cell, plot.gap + 1), plot.gap)
        while spans:
            cell += step
            if not (room & ~ahead) >> cell & 1:
                return
            if plot.verge >> cell & 1:
                across = list(takewhile(lambda at: room >> at & 1, count(cell, step)))
                if self.anchored and len(across) <= plot.gap and plot.anchors >> across[-1] + step & 1:
                    yield from across
                return
            yield cell
            spans -= self.crossings >> cell & 1

    def _with_images(self, shape: int) -> Motif | None:
        """The shape with its images; None unless those keep a corridor apart, or join up into one tidy hedge."""
        plot = self.plot
        board = self.plot.board
        mask = union(plot.copies(shape))
        whole = board.flood(shape, mask)
        if plot.widened(whole, plot.gap) & mask & ~whole or plot.blemishes(mask | plot.hedges) > self.blemishes:
            return None
        studs = whole.bit_count()
        if studs > self.longest:
            return None
        odd_bricks = _odd_bricks(board, whole)
        if odd_bricks >= UNLIMITED:
            return None
        copies = mask.bit_count() // studs
        return Motif(shape, mask, plot.widened(mask, plot.gap), copies * odd_bricks, copies * _charm(board, whole))


def _charm(board: Bitboard, hedge: int) -> float:
    """Corners count for a hedge. Being a mere stub counts against it, and so do nubs, the arms of a single stud."""
    left = hedge << 1
    right = hedge >> 1
    above = hedge << board.stride
    below = hedge >> board.stride
    corners = hedge & (left | right) & (above | below)
    nubs = hedge & board.spread(corners) & ~(corners | left & right | above & below)
    charm = _CHARM_BY_CORNERS[min(corners.bit_count(), 2)] - _NUB_PENALTY * nubs.bit_count()
    return charm - _STUB_PENALTY if hedge.bit_count() < 4 else charm


def _guide_lines(side: int, plot: Plot, from_outside: bool) -> list[int]:
    """The rows or columns that hedges follow: a corridor apart, from the rim or from the middle, and symmetric."""
    pitch = plot.gap + 1
    innermost = (side - plot.gap - 2) // 2
    has_border = plot.board.hedges != plot.hedges
    first = plot.gap + 1 if has_border else plot.gap
    if from_outside:
        lines = {*range(first, innermost, pitch), innermost}
    else:
        lines = set(range(innermost, first - 1, -pitch))
    return sorted(lines | {side - 1 - line for line in lines})


@lru_cache(maxsize=4096)
def _odd_bricks(board: Bitboard, mask: int) -> int:
    """The fewest 1x3 bricks with which 1x2 bricks build these hedges; `UNLIMITED` if they cannot."""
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
