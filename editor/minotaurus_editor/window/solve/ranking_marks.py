"""A ranking on the board: each destination in the colour of the best move that ends there."""

from collections.abc import Iterable, Sequence

from PySide6.QtGui import QColor, QPainter

from minotaurus.board.spaces import Space, Wall
from minotaurus.search.ranking import RankedMove
from minotaurus_editor.drawing.marks import paint_badge, paint_tints
from minotaurus_editor.drawing.shapes import centre
from minotaurus_editor.drawing.style import faded, mixed

_BEST, _SECOND, _WORST = "#ffe14d", "#e58ad8", "#46406e"
"""Light to dark, and none of them a green, which the board is."""


def rank_colour(rank: int, last: int) -> QColor:
    if rank == 1:
        return QColor(_BEST)
    return mixed(_SECOND, _WORST, (rank - 2) / (last - 2) if last > 2 else 1)


def best_ranks(moves: Iterable[RankedMove]) -> dict[Space, int]:
    """For each space on which one of the moves, which come best first, puts something."""
    ranks: dict[Space, int] = {}
    for group in moves:
        for move in group.moves:
            if (end := move.destination) is not None:
                for space in end if isinstance(end, Wall) else [end]:
                    ranks.setdefault(space, group.rank)
    return ranks


class RankMarks:
    def __init__(self, moves: Sequence[RankedMove], last: int) -> None:
        self._walls = any(isinstance(move.move.destination, Wall) for move in moves)
        self._last, self._ranks = last, best_ranks(moves)
        tints = {rank: faded(rank_colour(rank, last), 0.6).rgba() for rank in set(self._ranks.values())}
        self._tints = {space: tints[rank] for space, rank in self._ranks.items()}

    def paint(self, painter: QPainter) -> None:
        if self._walls:
            paint_tints(painter, self._tints)
            return
        for space, rank in self._ranks.items():
            paint_badge(painter, centre(space), str(rank), rank_colour(rank, self._last), 0.44 if rank == 1 else 0.36)
