"""Grey walls, heroes, the Minotaur and the die's faces. A figure is centred on a point and about one space wide."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from minotaurus.board import Wall
from minotaurus.game import JUMP, MINOTAUR, SKIP, WALL
from minotaurus_editor.drawing.board.terrain import BRICK_HEIGHT
from minotaurus_editor.drawing.shapes import paint_mark, paint_text, pen, polygon, saved, stand_up, wall_rect
from minotaurus_editor.drawing.style import (
    GAME,
    INK,
    MINOTAUR_COLOUR,
    OUTLINE,
    TEAM_COLOURS,
    Style,
    darker,
    ink_on,
    lighter,
)

_SHADOW = QColor(0, 15, 5, 90)
_SKIN = "#ffd9a0"
_HORN = "#fff4d6"

_FACE_COLOURS = {WALL: GAME.wall, MINOTAUR: "#6b625f", JUMP: GAME.hedge}
_PIPS = {"1": "4", "2": "26", "3": "246", "4": "0268", "5": "02468", "6": "023568"}
"""Places in a square of nine, in reading order."""


def paint_wall(painter: QPainter, wall: Wall, style: Style = GAME, colour: str | None = None) -> None:
    """Draw a grey wall on its two spaces, or one of another `colour`."""
    colour = colour or style.wall
    with saved(painter):
        foot = stand_up(painter).mapRect(wall_rect(wall)).adjusted(0.06, 0.06, -0.06, -0.04)
        if style.flat:
            painter.setPen(pen(OUTLINE, 0.06))
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(foot, 0.1, 0.1)
            return
        top = foot.translated(0, -BRICK_HEIGHT)
        layers = [
            (foot.translated(0.12, 0.1), _SHADOW),
            (foot, darker(colour, 0.45)),
            (top, lighter(colour, 0.6)),
            (top.adjusted(0.04, 0.06, 0, 0), QColor(colour)),
        ]
        for rect, shade in layers:
            painter.setBrush(shade)
            painter.drawRoundedRect(rect, 0.1, 0.1)


def paint_hero(painter: QPainter, team: str, at: QPointF, style: Style = GAME, size: float = 1) -> None:
    """Draw a hero: in a diagram a counter with the team's mark, and else a warrior with the mark on a shield."""
    colour = QColor(TEAM_COLOURS[team])
    with saved(painter, at, size):
        if style.flat:
            painter.setPen(pen(OUTLINE, 0.08))
            painter.setBrush(colour)
            painter.drawEllipse(QPointF(), 0.46, 0.46)
            paint_mark(painter, team, QPointF(), 0.27, ink_on(colour))
            return
        painter.setBrush(_SHADOW)
        painter.drawEllipse(QPointF(0.07, 0.32), 0.46, 0.2)
        painter.setPen(pen(OUTLINE, 0.05))
        painter.drawLine(QPointF(0.41, 0.42), QPointF(0.41, -0.5))
        painter.setBrush(QColor("#e8ecef"))
        painter.drawPath(_SPEARHEAD)
        painter.setBrush(darker(colour, 0.22))
        painter.drawPath(_CREST)
        for left in -0.23, 0.02:
            painter.drawRoundedRect(QRectF(left, 0.1, 0.21, 0.36), 0.05, 0.05)
        painter.drawRoundedRect(QRectF(-0.2, -0.16, 0.62, 0.22), 0.1, 0.1)
        painter.setBrush(colour)
        painter.drawRoundedRect(QRectF(-0.25, -0.62, 0.5, 0.5), 0.2, 0.2)
        painter.fillPath(_VISOR, QColor(_SKIN))
        painter.fillPath(_EYES, QColor(OUTLINE))
        painter.setBrush(lighter(colour, 0.08))
        painter.drawEllipse(QPointF(-0.09, 0.1), 0.31, 0.29)
        paint_mark(painter, team, QPointF(-0.09, 0.1), 0.2, ink_on(colour))


def paint_minotaur(painter: QPainter, at: QPointF, style: Style = GAME, size: float = 1) -> None:
    """Draw the Minotaur as a bull's head."""
    with saved(painter, at, size):
        if not style.flat:
            painter.setBrush(_SHADOW)
            painter.drawEllipse(QPointF(0.07, 0.32), 0.48, 0.22)
            painter.translate(0, -0.06)
        painter.setPen(pen(OUTLINE, 0.05))
        for _ in "left", "right":
            painter.setBrush(QColor(MINOTAUR_COLOUR))
            painter.drawEllipse(QPointF(0.41, -0.06), 0.14, 0.08)
            painter.setBrush(QColor(_HORN))
            painter.drawPath(_HORN_SHAPE)
            painter.scale(-1, 1)
        painter.setBrush(QColor(MINOTAUR_COLOUR))
        painter.drawPath(_HEAD)
        painter.setBrush(QColor("#a9806a"))
        painter.drawRoundedRect(QRectF(-0.24, 0.12, 0.48, 0.3), 0.14, 0.14)
        for _ in "left", "right":
            painter.fillPath(_EYE, QColor("#ff5a3c"))
            painter.fillPath(_NOSTRIL, QColor(OUTLINE))
            painter.scale(-1, 1)
        painter.setPen(pen("#ffc933", 0.05))
        painter.drawArc(QRectF(-0.1, 0.3, 0.2, 0.21), 140 * 16, 260 * 16)


def _horn() -> QPainterPath:
    path = QPainterPath(QPointF(0.16, -0.34))
    path.quadTo(0.46, -0.36, 0.42, -0.7)
    path.cubicTo(0.7, -0.42, 0.56, -0.14, 0.26, -0.13)
    path.closeSubpath()
    return path


def _head() -> QPainterPath:
    path = QPainterPath(QPointF(0, -0.42))
    path.cubicTo(0.44, -0.42, 0.42, -0.08, 0.22, 0.3)
    path.lineTo(-0.22, 0.3)
    path.cubicTo(-0.42, -0.08, -0.44, -0.42, 0, -0.42)
    return path


def _eyes() -> QPainterPath:
    path = QPainterPath()
    for x in -0.08, 0.08:
        path.addEllipse(QPointF(x, -0.36), 0.035, 0.04)
    return path


_HORN_SHAPE = _horn()
_HEAD = _head()
_EYES = _eyes()
_VISOR = polygon([(-0.18, -0.44), (0.18, -0.44), (0.18, -0.28), (0.1, -0.18), (-0.1, -0.18), (-0.18, -0.28)])
_CREST = polygon([(-0.1, -0.5), (-0.32, -0.66), (-0.18, -0.79), (0, -0.83), (0.18, -0.79), (0.3, -0.68), (0.1, -0.5)])
_SPEARHEAD = polygon([(0.41, -0.72), (0.5, -0.46), (0.41, -0.38), (0.32, -0.46)])
_EYE = polygon([(0.06, -0.04), (0.26, -0.17), (0.23, -0.01)])
_NOSTRIL = polygon([(0.06, 0.22), (0.15, 0.2), (0.15, 0.28), (0.07, 0.29)])


def paint_die(painter: QPainter, rect: QRectF, roll: str) -> None:
    """Draw any roll, `skip` and `?` too, as a square face in the middle of `rect`."""
    with saved(painter, rect.center(), min(rect.width(), rect.height())):
        painter.setPen(pen(OUTLINE, 0.045))
        painter.setBrush(QColor(_FACE_COLOURS.get(roll, "#fdfdfa")))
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
