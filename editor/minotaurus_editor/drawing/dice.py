"""The faces of the die."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from minotaurus.game.rolls import JUMP, MINOTAUR, SKIP, WALL
from minotaurus_editor.drawing.figures import paint_minotaur
from minotaurus_editor.drawing.shapes import paint_text, pen, saved
from minotaurus_editor.drawing.style import GAME, INK, OUTLINE

_COLOURS = {WALL: GAME.wall, MINOTAUR: "#6b625f", JUMP: GAME.hedge}
_PIPS = {"1": "4", "2": "26", "3": "246", "4": "0268", "5": "02468", "6": "023568"}
"""Places in a square of nine, in reading order."""


def paint_die(painter: QPainter, rect: QRectF, roll: str) -> None:
    """Any roll, `skip` and `?` too, as a square face in the middle of `rect`."""
    with saved(painter, rect.center(), min(rect.width(), rect.height())):
        painter.setPen(pen(OUTLINE, 0.045))
        painter.setBrush(QColor(_COLOURS.get(roll, "#fdfdfa")))
        painter.drawRoundedRect(QRectF(-0.47, -0.47, 0.94, 0.94), 0.17, 0.17)
        if roll in _PIPS:
            painter.setBrush(QColor(OUTLINE))
            for place in map(int, _PIPS[roll]):
                painter.drawEllipse(QPointF(place % 3 - 1, place // 3 - 1) * 0.235, 0.06, 0.06)
        elif roll == WALL:
            painter.setBrush(QColor("#eef0f3"))
            for left, top in (-0.3, 0), (0, 0), (-0.15, -0.22):
                painter.drawRect(QRectF(left, top, 0.3, 0.22))
        elif roll == MINOTAUR:
            paint_minotaur(painter, QPointF(0, 0.05), INK, 0.64)
        elif roll == JUMP:
            painter.setBrush(QColor(GAME.baseplate))
            painter.drawRect(QRectF(-0.11, 0.04, 0.22, 0.24))
            painter.setPen(pen(OUTLINE, 0.07))
            painter.drawArc(QRectF(-0.27, -0.26, 0.54, 0.8), 0, 180 * 16)
            painter.drawPolyline([QPointF(0.18, 0.05), QPointF(0.27, 0.17), QPointF(0.36, 0.05)])
        else:
            paint_text(painter, QPointF(), "\N{EN DASH}" if roll == SKIP else roll, 0.54, OUTLINE, bold=True)
