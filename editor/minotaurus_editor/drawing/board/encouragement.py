"""What is drawn on the board to help and to praise: a hint's arrows, and confetti with a star."""

import math
from collections.abc import Sequence
from random import Random

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from minotaurus.board import Layout, Space, Wall
from minotaurus.game import Turn
from minotaurus_editor.drawing.board.figures import paint_wall
from minotaurus_editor.drawing.board.marks import paint_halo, paint_way, turn_points
from minotaurus_editor.drawing.shapes import outline, pen, polygon, saved, stand_up, team_mark
from minotaurus_editor.drawing.style import OUTLINE, TEAM_COLOURS

HINT_COLOUR = "#ffc94d"

_POINTER = polygon([(0, 0), (0.6, -0.75), (0.24, -0.75), (0.24, -1.6), (-0.24, -1.6), (-0.24, -0.75), (-0.6, -0.75)])
_CONFETTI_COLOURS = (*TEAM_COLOURS.values(), "#ff6be6", "#5fe3ff")
_CONFETTI_PIECES = 110


def paint_pointer(painter: QPainter, spaces: Sequence[Space]) -> None:
    """Draw a fat arrow that points at some spaces: from above, or from below where they are near the top."""
    with saved(painter):
        box = stand_up(painter).mapRect(outline(spaces).boundingRect())
        from_above = painter.worldTransform().map(box.topLeft() - QPointF(0, 3)).y() > 0
        painter.translate(box.center().x(), box.top() - 0.4 if from_above else box.bottom() + 0.2)
        painter.rotate(0 if from_above else 180)
        painter.strokePath(_POINTER, pen(OUTLINE, 0.2))
        painter.fillPath(_POINTER, QColor(HINT_COLOUR))


def paint_hinted_move(painter: QPainter, layout: Layout, turn: Turn) -> None:
    """Draw the way that a piece should go as an arrow, or point at the place for a wall."""
    origin = turn.move.origin
    destination = turn.move.destination
    if isinstance(destination, Wall):
        if isinstance(origin, Wall):
            paint_halo(painter, tuple(origin), HINT_COLOUR, 0)
        paint_wall(painter, destination, colour=HINT_COLOUR)
        paint_pointer(painter, tuple(destination))
    else:
        paint_way(painter, layout, turn_points(layout, turn), HINT_COLOUR, 0.28, arrow=True)


def paint_celebration(painter: QPainter, at: QPointF, reach: float, share: float) -> None:
    """Draw confetti that bursts up to `reach` spaces from a point, and a star that stays above it.

    `share` runs from 0 to 1, when the confetti is gone.
    """
    if share < 1:
        _paint_confetti(painter, at, reach, share)
    growth = min(4 * share, 1)
    bounce = 0.6 * math.sin(math.pi * growth)
    if growth:
        with saved(painter, at - QPointF(0, 1.6 * growth), 0.75 * growth + bounce):
            star = team_mark("yellow")
            painter.strokePath(star, pen("#ffffff", 0.5))
            painter.strokePath(star, pen(OUTLINE, 0.22))
            painter.fillPath(star, QColor(HINT_COLOUR))


def _paint_confetti(painter: QPainter, at: QPointF, reach: float, share: float) -> None:
    scatter = Random(0)  # The same in every frame, so that each piece keeps to its course.
    flown = 1 - (1 - share) ** 4
    fallen = QPointF(0, 0.7 * reach * share**2)
    for _ in range(_CONFETTI_PIECES):
        angle = scatter.uniform(0, math.tau)
        distance = reach * flown * math.sqrt(scatter.random())
        place = at + QPointF(math.cos(angle), math.sin(angle)) * distance + fallen
        with saved(painter, place, reach / 30):
            painter.setOpacity(min(3 * (1 - share), 1))
            painter.rotate(scatter.uniform(-720, 720) * (0.3 + share))
            painter.fillRect(QRectF(-1, -0.5, 2, 1), QColor(scatter.choice(_CONFETTI_COLOURS)))
