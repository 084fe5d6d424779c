"""What play mode draws over the board: the last turns, a capture, the win."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from minotaurus.board.spaces import Space
from minotaurus.game.position import Position
from minotaurus.search.story import Entry
from minotaurus_editor.drawing.board import middle
from minotaurus_editor.drawing.figures import paint_hero
from minotaurus_editor.drawing.marks import paint_highlight, paint_turn
from minotaurus_editor.drawing.shapes import centre, paint_text, pen, polygon, saved
from minotaurus_editor.drawing.style import DANGER, GAME, OUTLINE, TEAM_COLOURS, faded, ink_on

_RAYS = 10


def paint_entry(painter: QPainter, entry: Entry, opacity: float) -> None:
    """A turn's arrow. A capture is a burst where it happened, and a dotted line back to the victim's block."""
    layout, end = entry.before.layout, entry.turn.move.destination
    with saved(painter):
        painter.setOpacity(opacity)
        paint_turn(painter, layout, entry.turn)
    if entry.victim and isinstance(end, Space):
        at, block = centre(end), layout.block(entry.victim)
        rays = [(math.pi * ray / _RAYS, 0.75 if ray % 2 else 1.3) for ray in range(2 * _RAYS)]
        with saved(painter):
            painter.setPen(pen(TEAM_COLOURS[entry.victim], 0.14, Qt.PenStyle.DotLine))
            painter.drawLine(at, middle(block))
            painter.setPen(pen(DANGER, 0.14))
            painter.setBrush(QColor("#fff3d6"))
            painter.drawPath(polygon((at.x() + far * math.cos(to), at.y() + far * math.sin(to)) for to, far in rays))
            painter.setOpacity(0.75)
            paint_hero(painter, entry.victim, at, GAME, 0.8)


def paint_win(painter: QPainter, position: Position, team: str) -> None:
    """A banner in the half of the board that the winner's area is not in."""
    layout, colour = position.layout, TEAM_COLOURS[team]
    paint_highlight(painter, layout.area(team), "#ffffff", 0.15)
    down = 0.22 if middle(layout.area(team)).y() > 0.4 * layout.height else 0.78
    with saved(painter, QPointF(layout.width / 2, layout.height * down), min(layout.width, 1.6 * layout.height) / 10):
        banner = QRectF(-3, -0.65, 6, 1.3)
        painter.setBrush(faded(OUTLINE, 0.35))
        painter.drawRoundedRect(banner.translated(0.05, 0.09), 0.25, 0.25)
        painter.setPen(pen(ink_on(colour), 0.05))
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(banner, 0.25, 0.25)
        paint_text(painter, QPointF(), f"{team.capitalize()} wins!", 0.7, ink_on(colour), bold=True)
