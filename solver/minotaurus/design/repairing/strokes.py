"""*Strokes*, the small changes of hedge that a search may make: those that the designer might have drawn.

Most extend or shorten a line that is there. None leaves a lone stud or a clump, or crowds the temple.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile
from operator import or_
from typing import NamedTuple

from minotaurus.board.bitboard import bits, union
from minotaurus.design.lines import clumps, line_ends, lone_studs, slits
from minotaurus.design.repairing.draft import Draft
from minotaurus.design.symmetry import BOTH, mirrors

_LONGEST_EXTENSION = 4
_LONGEST_CUT = 6
_LARGEST_MIRRORED_PIECE = 8
_HALF_SYMMETRIC = 0.5
_SHORTEST_NEW_LINE = 3
_SLITS_OF_A_NARROW_MAZE = 0.15
"""For each hedge. With more, the drawing itself has lines side by side, and a repair may add to them."""


class Stroke(NamedTuple):
    """Some cells that all gain a hedge, or all lose theirs."""

    cells: int
    oddness: int = 0
    """How much it stands out from the drawing, as a number of changes that would be as unwelcome."""


class Lines:
    """The lines of hedge in one version of a draft, and the strokes that suit them."""

    def __init__(self, draft: Draft, hedges: int) -> None:
        self._draft = draft
        self._hedges = hedges
        self._stride = stride = draft.board.stride
        self.steps = 1, -1, stride, -stride
        court = draft.board.temple | draft.board.areas
        court |= court << 1 | court >> 1
        self._round_the_court = court | court << stride | court >> stride
        # What a repair has taken out may always come back.
        self._plantable = draft.changeable & ~hedges & (~self._round_the_court | draft.drawn)
        self._removable = draft.changeable & hedges
        drawn = draft.drawn & draft.inside
        self._is_narrow = slits(drawn, stride).bit_count() > _SLITS_OF_A_NARROW_MAZE * drawn.bit_count()
        self._blemishes = self._blemishes_of(hedges) | self._blemishes_of(draft.drawn)

    def stays_tidy(self, changed: int) -> bool:
        """Whether these changes make no blemish that was not there."""
        return not self._blemishes_of(self._hedges ^ changed) & ~self._blemishes

    def _blemishes_of(self, hedges: int) -> int:
        stride = self._stride
        found = clumps(hedges, stride) | lone_studs(hedges & self._draft.inside, stride)
        if not self._is_narrow:
            # One slit is a narrow door. Two in a row are lines that crowd each other.
            narrow = slits(hedges, stride)
            found |= narrow & (narrow >> 1 | narrow >> stride)
        return found

    def extensions(self) -> Iterator[list[int]]:
        """For each line that could be longer, the cells by which it would grow, in that order."""
        hedges = self._hedges
        for step in self.steps:
            behind = _moved(hedges & self._draft.inside, step) & _moved(hedges, 2 * step)
            for cell in bits(behind & self._plantable):
                yield self._run(cell, step, _LONGEST_EXTENSION, self._plantable)

    def cuts(self) -> Iterator[list[int]]:
        """For each loose end, the cells by which its line would shrink, in that order. It stops at a fork."""
        board = self._draft.board
        for end in bits(
            (line_ends(self._hedges, self._stride) | lone_studs(self._hedges, self._stride)) & self._removable
        ):
            cells = [end]
            left = self._hedges ^ 1 << end
            while len(cells) < _LONGEST_CUT:
                following = board.beside(1 << cells[-1]) & left & self._removable
                left ^= following
                if not following or (board.beside(following) & left).bit_count() > 1:
                    break
                cells.append(following.bit_length() - 1)
            yield cells

    def strokes(self) -> list[Stroke]:
        """Lines made longer or shorter, or turned at their ends, and pieces that restore the drawing's symmetry."""
        found = [Stroke(cells) for cells in self._mirrored_pieces()]
        for run in *self.extensions(), *self.cuts():
            found += map(Stroke, _beginnings(run))
        for end in bits(line_ends(self._hedges, self._stride)):
            for step in self.steps:
                if not self._hedges >> end - step & 1:
                    turn = self._run(end + step, step, _LONGEST_EXTENSION, self._plantable)
                    found += [Stroke(cells, oddness=1) for cells in _beginnings(turn)[1:]]
        return [stroke for stroke in found if self.stays_tidy(stroke.cells)]

    def new_line(self, cell: int, step: int, length: int) -> Stroke | None:
        """A branch from a line, or a line by itself, that begins on this cell; None if there is no room."""
        cells = union(1 << at for at in self._run(cell, step, length, self._plantable))
        is_branch = bool(self._draft.board.beside(cells) & self._hedges)
        if cells.bit_count() < (2 if is_branch else _SHORTEST_NEW_LINE) or not self.stays_tidy(cells):
            return None
        return Stroke(cells, oddness=2 if is_branch else 4)

    def door(self, cell: int, step: int, width: int) -> Stroke | None:
        """An opening in a line, that begins on this cell; None if it would leave a blemish."""
        cells = union(1 << at for at in self._run(cell, step, width, self._removable))
        return Stroke(cells, oddness=2) if cells and self.stays_tidy(cells) else None

    def _mirrored_pieces(self) -> Iterator[int]:
        """In a drawing that is partly symmetric: the pieces that lack an image, and the images that they lack."""
        draft = self._draft
        inner = self._hedges & draft.inside
        for mirror in mirrors(draft.layout, BOTH)[1:]:
            image = union(1 << draft.image(cell, mirror) for cell in bits(inner))
            if (image & inner).bit_count() >= _HALF_SYMMETRIC * inner.bit_count():
                for odd in image & self._plantable, ~image & self._removable:
                    pieces = draft.board.regions(odd, odd)
                    yield from (piece for piece in pieces if piece.bit_count() <= _LARGEST_MIRRORED_PIECE)

    @staticmethod
    def _run(first: int, step: int, most: int, room: int) -> list[int]:
        return list(takewhile(lambda cell: cell >= 0 and room >> cell & 1, range(first, first + most * step, step)))


def _moved(mask: int, step: int) -> int:
    return mask << step if step > 0 else mask >> -step


def _beginnings(cells: Sequence[int]) -> list[int]:
    """The first cell, the first two, and so on, each as a mask."""
    return list(accumulate((1 << cell for cell in cells), or_))
