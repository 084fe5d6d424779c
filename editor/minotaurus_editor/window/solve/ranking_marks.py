"""A ranking on the board: each destination in the colour of the best move that ends there."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from minotaurus.board.spaces import Space, Wall
from minotaurus.search.ranking import RankedMove
from minotaurus_editor.drawing.marks import paint_badge, paint_tints
from minotaurus_editor.drawing.shapes import centre
from minotaurus_editor.drawing.style import faded, mixed

# From light to dark, and none of them a green, which the board is.
_BEST, _SECOND, _WORST, _UNDECIDED = "#ffe14d", "#f08ce0", "#46406e", "#c4c9cf"


def paint_rank(painter: QPainter, at: QPointF, move: RankedMove, last: int, radius: float) -> None:
    """`last` is the worst rank. A move that is undecided has no claim to its own."""
    paint_badge(painter, at, str(move.rank) if move.proved else "?", _colour(move, last), radius)


class RankMarks:
    def __init__(self, moves: Iterable[RankedMove], last: int) -> None:
        """The moves come best first."""
        self._last = last
        self._ends: dict[Space, RankedMove] = {}
        self._tints: dict[Space, int] = {}
        for group in moves:
            telling = group.proved and group.rank < last
            tint = faded(_colour(group, last), 0.8 if telling else 0.3).rgba()
            for move in group.moves:
                if isinstance(move.destination, Wall):
                    for space in move.destination:
                        self._tints.setdefault(space, tint)
                elif move.destination is not None:
                    self._ends.setdefault(move.destination, group)

    def paint(self, painter: QPainter) -> None:
        paint_tints(painter, self._tints)
        for space, move in self._ends.items():
            # The number must not hide a piece that stands there.
            taken = move.capture or move.move.origin == space
            at = centre(space) + (QPointF(0.45, -0.35) if taken else QPointF())
            paint_rank(painter, at, move, self._last, 0.44 if move.rank == 1 and move.proved and not taken else 0.34)


def _colour(move: RankedMove, last: int) -> QColor:
    if not move.proved:
        return QColor(_UNDECIDED)
    if move.rank == 1:
        return QColor(_BEST)
    return mixed(_SECOND, _WORST, (move.rank - 2) / (last - 2) if last > 2 else 1)
