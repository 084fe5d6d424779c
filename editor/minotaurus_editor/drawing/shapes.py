"""Small tools for drawing in units of one space. Space A1 is the square from (0, 0) to (1, 1)."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from minotaurus.board import Space, Wall

FONT_PIXELS = 64

_ROUND_CAP = Qt.PenCapStyle.RoundCap
_ROUND_JOIN = Qt.PenJoinStyle.RoundJoin
_NO_PEN = QPen(Qt.PenStyle.NoPen)
_NO_BRUSH = QBrush()
_DOT_LENGTH = 0.002


class UprightPainter(QPainter):
    """For a board that may be shown turned. Whatever `saved` draws about a point, such as a figure, stands upright."""


def stand_up(painter: QPainter) -> QTransform:
    """Undo the turn of an `UprightPainter`, about its origin. Returns the map from its old units to the new."""
    turn = QTransform()
    if isinstance(painter, UprightPainter) and (now := painter.worldTransform()).m11() <= 0:
        angle = round(math.degrees(math.atan2(now.m12(), now.m11())))
        turn.rotate(angle)
        painter.rotate(-angle)
    return turn


@contextmanager
def saved(painter: QPainter, origin: QPointF | None = None, scale: float = 1) -> Iterator[None]:
    """Draw the block smoothly, with no pen or brush, about another origin and scale; then restore the painter."""
    painter.save()
    try:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(_NO_PEN)
        painter.setBrush(_NO_BRUSH)
        if origin is not None:
            painter.translate(origin)
            stand_up(painter)
        painter.scale(scale, scale)
        yield
    finally:
        painter.restore()


def pen(colour: QColor | str, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    """A pen with round ends and bends."""
    return QPen(QBrush(QColor(colour)), width, style, _ROUND_CAP, _ROUND_JOIN)


def centre(space: Space) -> QPointF:
    """The middle of a space."""
    return QPointF(space.column + 0.5, space.row + 0.5)


def stud_lines(spaces: Iterable[tuple[int, int]]) -> list[QLineF]:
    """A line through the middles of each run of spaces in a row, for `paint_studs`."""
    cells = set(spaces)
    starts = sorted((y, x) for y, x in cells if (y, x - 1) not in cells)
    ends = sorted((y, x) for y, x in cells if (y, x + 1) not in cells)
    # Each reaches a little past its last middle, to be sure of that dot.
    return [
        QLineF(first + 0.5, y + 0.5, last + 0.6, y + 0.5) for (y, first), (_, last) in zip(starts, ends, strict=True)
    ]


def paint_studs(
    painter: QPainter, lines: Sequence[QLineF], radius: float, colour: QColor | str, shift: QPointF | None = None
) -> None:
    """Fill a circle on each space of some `stud_lines`. As dotted lines they take a hundredth of the room in a PDF."""
    if lines:
        dots = pen(colour, 2 * radius)
        dots.setDashPattern([_DOT_LENGTH, 1 / (2 * radius) - _DOT_LENGTH])
        with saved(painter, shift):
            painter.setPen(dots)
            painter.drawLines(lines)


def wall_rect(wall: Wall) -> QRectF:
    """The two spaces under a wall."""
    width, height = (2, 1) if wall.across else (1, 2)
    return QRectF(wall.first.column, wall.first.row, width, height)


def polygon(points: Iterable[tuple[float, float]]) -> QPainterPath:
    """A closed path through the points (x, y)."""
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(x, y) for x, y in points]))
    path.closeSubpath()
    return path


def team_mark(team: str) -> QPainterPath:
    """The shape that tells a team apart without its colour, within a circle of radius 1 about the origin."""
    if team == "red":
        return polygon([(0, -1.05), (1, 0.72), (-1, 0.72)])
    if team == "yellow":
        reaches = [1.15, 0.5] * 5
        return polygon(
            (reach * math.sin(tip * math.pi / 5), 0.05 - reach * math.cos(tip * math.pi / 5))
            for tip, reach in enumerate(reaches)
        )
    if team == "white":
        return polygon([(-0.72, -0.72), (0.72, -0.72), (0.72, 0.72), (-0.72, 0.72)])
    path = QPainterPath()
    path.addEllipse(QPointF(), 0.82, 0.82)
    return path


def paint_mark(painter: QPainter, team: str, at: QPointF, radius: float, colour: QColor | str) -> None:
    """Fill the `team_mark` about a point."""
    with saved(painter, at, radius):
        painter.fillPath(team_mark(team), QColor(colour))


def scalable_font(bold: bool = False) -> QFont:
    """The font for all text, `FONT_PIXELS` high. Qt sizes fonts in whole pixels, so the painter is scaled instead."""
    font = QFont()
    font.setPixelSize(FONT_PIXELS)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def paint_text(
    painter: QPainter, at: QPointF, text: str, size: float, colour: QColor | str, bold: bool = False
) -> None:
    """Plain text centred on a point. `size` is the font's, in the painter's units."""
    with saved(painter, at, size / FONT_PIXELS):
        painter.setFont(scalable_font(bold))
        painter.setPen(QColor(colour))
        metrics = painter.fontMetrics()
        painter.drawText(QPointF(-metrics.horizontalAdvance(text) / 2, metrics.capHeight() / 2), text)


def outline(spaces: Iterable[tuple[int, int]], inset: float = 0, radius: float = 0) -> QPainterPath:
    """The border of a set of spaces, holes included, drawn in by `inset` and with rounded corners."""
    rows: dict[int, set[int]] = defaultdict(set)
    for y, x in spaces:
        rows[y].add(x)
    # An edge is (x, y, dx, dy), and has the inside on its right.
    edges: set[tuple[int, int, int, int]] = set()
    for y, row in rows.items():
        left_ends = row - {x + 1 for x in row}
        right_ends = row - {x - 1 for x in row}
        edges.update([(x, y, 1, 0) for x in row.difference(rows.get(y - 1, ()))])
        edges.update([(x + 1, y, 0, 1) for x in right_ends])
        edges.update([(x + 1, y + 1, -1, 0) for x in row.difference(rows.get(y + 1, ()))])
        edges.update([(x, y + 1, 0, -1) for x in left_ends])
    path = QPainterPath()
    passed = set()
    for edge in sorted(edges):
        draw_to = path.moveTo
        while edge not in passed:
            passed.add(edge)
            x, y, dx, dy = edge
            x += dx
            y += dy
            # Turn right if the border does; else go straight on, or else turn left.
            edge = (x, y, -dy, dx)
            if edge not in edges:
                edge = (x, y, dx, dy)
                if edge in edges:
                    continue
                edge = (x, y, dy, -dx)
            out_x, out_y = edge[2:]
            corner_x = x - (dy + out_y) * inset
            corner_y = y + (dx + out_x) * inset
            draw_to(corner_x - dx * radius, corner_y - dy * radius)
            if radius:
                path.quadTo(corner_x, corner_y, corner_x + out_x * radius, corner_y + out_y * radius)
            draw_to = path.lineTo
        path.closeSubpath()
    return path


def smooth_line(points: Sequence[QPointF], radius: float = 0.4) -> QPainterPath:
    """A line through the points with its bends rounded."""
    path = QPainterPath(points[0])
    for before, bend, after in zip(points, points[1:], points[2:], strict=False):
        path.lineTo(towards(bend, before, radius))
        path.quadTo(bend, towards(bend, after, radius))
    path.lineTo(points[-1])
    return path


def towards(start: QPointF, goal: QPointF, distance: float) -> QPointF:
    """The point this far from the start, but no more than half way."""
    length = math.hypot(goal.x() - start.x(), goal.y() - start.y())
    return start + (goal - start) * min(0.5, distance / length) if length else start
