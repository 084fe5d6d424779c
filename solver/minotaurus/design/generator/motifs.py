"""Hedges as a designer draws them: figures and thin strokes along a few guide lines."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count, takewhile
from random import Random
from typing import NamedTuple

from minotaurus.board.bitboard import Bitboard, any_bit, bits, union
from minotaurus.board.spaces import Space
from minotaurus.design.generator.figures import BAR, CHAIR, COMB, CROSS, CUP, HOOK, STEP, TEE, figures_of
from minotaurus.design.generator.plot import Plot
from minotaurus.design.lines import corners, nubs

UNLIMITED = 10**6
"""More bricks than any board takes."""

_CHARM_BY_CORNERS = (-2.5, 1.5, 2.0)
"""For a hedge with no corner, with one, and with more."""
_STUB_PENALTY = 2
_NUB_PENALTY = 3
_FIGURES_TRIED = 6
_ROOM_FOR_FIGURES = 8
"""The side that a board needs, in corridors."""
_WHIM = 0.25
"""How much the charm of a hedge varies by lot, for each stud. Without it, small boards would all come out alike."""
_VOCABULARIES = (
    (HOOK, TEE, CUP, STEP),
    (HOOK, CUP, COMB),
    (HOOK, TEE, CROSS, CUP),
    (HOOK, CUP, CHAIR),
    (HOOK, STEP, CUP),
    (HOOK, TEE, COMB, CHAIR),
    (TEE, CUP, STEP),
)
"""A labyrinth takes its figures from a few families, so that its parts rhyme."""


class Budget(NamedTuple):
    """What the bricks at hand allow, or what some hedges take of it."""

    studs: int
    odd_bricks: int
    """Bricks of an odd length. The box has only the 1x3."""
    short_studs: int
    """The studs of bricks that are shorter than a 1x4."""

    def without(self, other: "Budget") -> "Budget":
        """What is left when the other is taken."""
        return Budget(
            self.studs - other.studs, self.odd_bricks - other.odd_bricks, self.short_studs - other.short_studs
        )

    def covers(self, other: "Budget") -> bool:
        """Whether it has as much of everything as the other takes."""
        return (
            other.studs <= self.studs and other.odd_bricks <= self.odd_bricks and other.short_studs <= self.short_studs
        )


class Motif(NamedTuple):
    """One hedge together with its images."""

    shape: int
    """The hedge without its images."""
    mask: int
    """The hedge with its images."""
    halo: int
    """The cells that it keeps other hedges out of."""
    bricks: Budget
    charm: float
    """How much it adds to the look: corners count for it, stubs against it."""


class Pattern:
    """The guide lines and the habits that one labyrinth's hedges share.

    Hedges are small figures, unless they are `winding`: those are long, to lengthen routes or to make a maze.
    `freehand` makes every row and column a guide line.
    """

    def __init__(self, plot: Plot, random: Random, winding: bool = False, freehand: bool = False) -> None:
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
        self.on_rows = union(((1 << layout.width) - 1) << board.cell(Space(row, 0)) for row in self.rows)
        first_column = board.mask(Space(row, 0) for row in range(layout.height))
        self.on_columns = union(first_column << column for column in self.columns)
        self.crossings = self.on_rows & self.on_columns
        self._starts = union(1 << cell for cell in bits(self.crossings) if cell == min(plot.images(cell))) & ~plot.verge
        """The crossings that a hedge may start from. One stands for all its images."""
        self._families = (BAR, *random.choice(_VOCABULARIES))
        self._is_cramped = min(layout.width, layout.height) < _ROOM_FOR_FIGURES * (plot.gap + 1)
        """Few figures fit, so hedges are also drawn stroke by stroke."""
        self._figures: dict[int, list[int]] = {}
        self._whims: dict[int, float] = {}
        self._motifs: dict[int, Motif | None] = {}
        spans = (1, 1, 2, 3, 4) if winding else (1,)
        self.spans = tuple(2 * span for span in spans) if freehand else spans
        """The numbers of crossings that a stroke may run over."""
        self.longest = 60 if winding else 6 * plot.gap + 8
        """The most studs of one hedge."""
        self.reworking = 0.5 if winding else 0.1
        """How often a hedge that is pulled up is reworked, and not replaced."""
        self.blemishes = plot.blemishes(plot.hedges)
        self.anchored = winding or not from_outside or random.random() < 0.3
        """Whether hedges may run up to the rim."""

    def sketch(self, room: int, near: int, left: Budget) -> Motif | None:
        """A hedge within `room` that starts within `near`, if possible from the bricks `left`; or else None."""
        starts = self._starts & room & near
        if not starts:
            return None
        start = any_bit(starts, self.random)
        if self.winding:
            return self._drawn_on(1 << start, room, self.random.choice((2, 3, 3, 4, 5)))
        if self._is_cramped and self.random.random() < 0.5:
            return self._drawn_on(1 << start, room, self.random.choice((1, 2, 2, 3)))
        fitting = [figure for figure in self._figures_at(start) if figure & room == figure]
        for _ in range(min(len(fitting), _FIGURES_TRIED)):
            motif = self._motif_of(self.random.choice(fitting))
            if motif and left.covers(motif.bricks):
                return motif
        return None

    def _figures_at(self, crossing: int) -> list[int]:
        """The figures that hang on this crossing, follow the guide lines, and keep clear of all that is there."""
        if crossing not in self._figures:
            plot = self.plot
            stride = plot.board.stride
            room = (self.on_rows | self.on_columns) & plot.free & ~plot.verge
            found = []
            for family in self._families:
                for mask, origin in figures_of(family, plot.gap, stride):
                    figure = mask << crossing >> origin
                    is_whole = figure & room == figure and figure.bit_count() == mask.bit_count()
                    if is_whole and not corners(figure, stride) & ~self.crossings:
                        found.append(figure)
            self._figures[crossing] = found
        return self._figures[crossing]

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
        return self._motif_of(shape) if shape.bit_count() > 1 else None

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

    def _motif_of(self, shape: int) -> Motif | None:
        if shape not in self._motifs:
            self._motifs[shape] = self._with_images(shape)
        return self._motifs[shape]

    def _with_images(self, shape: int) -> Motif | None:
        """The shape with its images; None unless those keep a corridor apart, or join up into one tidy hedge."""
        plot = self.plot
        board = self.plot.board
        mask = plot.with_images(shape)
        whole = board.flood(shape, mask)
        if plot.widened(whole, plot.gap) & mask & ~whole or plot.blemishes(mask | plot.hedges) > self.blemishes:
            return None
        studs = whole.bit_count()
        if studs > self.longest:
            return None
        # The bricks are the same wherever a hedge stands, so it is moved to the corner for the cache's sake.
        odd_bricks, short_studs = _bricks_for(whole // (whole & -whole), board.stride)
        if odd_bricks >= UNLIMITED:
            return None
        copies = mask.bit_count() // studs
        bricks = Budget(mask.bit_count(), copies * odd_bricks, copies * short_studs)
        whim = self._whims.setdefault(mask, self.random.uniform(-_WHIM, _WHIM) * bricks.studs)
        charm = copies * _charm(board, whole) + whim * (3 if self._is_cramped else 1)
        return Motif(shape, mask, plot.widened(mask, plot.gap), bricks, charm)


def _charm(board: Bitboard, hedge: int) -> float:
    """Corners count for a hedge. Being a mere stub counts against it, and so do nubs, the arms of a single stud."""
    turns = corners(hedge, board.stride).bit_count()
    charm = _CHARM_BY_CORNERS[min(turns, 2)] - _NUB_PENALTY * nubs(hedge, board.stride).bit_count()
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


@lru_cache(maxsize=16384)
def _bricks_for(mask: int, stride: int) -> tuple[int, int]:
    """The fewest 1x3 bricks that build these hedges with 1x2 and 1x4, and then the fewest studs that no 1x4 covers.

    The first is `UNLIMITED` if those bricks cannot build them.
    """
    if not mask:
        return 0, 0
    best = UNLIMITED, 0
    for step in 1, stride:
        brick = 1
        for length in 2, 3, 4:
            brick |= brick << step
            if mask & brick != brick:
                break
            rest = mask ^ brick
            odd_bricks, short_studs = _bricks_for(rest // (rest & -rest) if rest else 0, stride)
            best = min(best, (odd_bricks + length % 2, short_studs + length % 4))
    return best
