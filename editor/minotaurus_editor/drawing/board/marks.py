"""What is drawn over a board: a turn, a route, chosen spaces, a heat map."""

import math
from array import array
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from minotaurus.board import TEMPLE, Layout, Passage, Space, Wall
from minotaurus.game import IN_TEMPLE, MINOTAUR, Turn
from minotaurus_editor.drawing.board.figures import paint_wall
from minotaurus_editor.drawing.board.position import middle
from minotaurus_editor.drawing.shapes import (
    centre,
    outline,
    paint_text,
    pen,
    polygon,
    saved,
    smooth_line,
    towards,
    wall_rect,
)
from minotaurus_editor.drawing.style import (
    GAME,
    MINOTAUR_COLOUR,
    OUTLINE,
    TEAM_COLOURS,
    Style,
    faded,
    ink_on,
    mixed,
)

HEAT_COLOURS = ("#fff3b0", "#ffb347", "#f0553f", "#a81e6e", "#3d1a78")
"""From least to most."""


def paint_turn(painter: QPainter, layout: Layout, turn: Turn, style: Style = GAME, label: str = "") -> None:
    """Draw a piece's path as an arrow, or a wall's old and new place. A `label` goes by its end."""
    colour = TEAM_COLOURS[turn.team]
    origin = turn.move.origin
    destination = turn.move.destination
    if isinstance(destination, Wall):
        paint_wall(painter, destination, style)
        end = wall_rect(destination).center()
        _paint_frame(painter, destination, colour, Qt.PenStyle.SolidLine)
        if isinstance(origin, Wall):
            _paint_frame(painter, origin, colour, Qt.PenStyle.DotLine)
            paint_line(painter, [wall_rect(origin).center(), end], colour, 0.1, arrow=True)
    elif destination is not None:
        colour = MINOTAUR_COLOUR if turn.roll == MINOTAUR else colour
        points = turn_points(layout, turn)
        paint_way(painter, layout, points, colour, arrow=True)
        end = points[-1]
    else:
        return
    if label:
        paint_badge(painter, end + QPointF(0.5, -0.5), label, colour)


def turn_points(layout: Layout, turn: Turn) -> list[QPointF]:
    """The points that a hero or the Minotaur passes, from where it stood. Empty for a wall or a pass."""
    origin = turn.move.origin
    destination = turn.move.destination
    if not isinstance(destination, Space):
        return []
    path = turn.path or (destination,)
    points = [centre(space) for space in path]
    if isinstance(origin, Space):
        return [centre(origin), *points]
    if origin == IN_TEMPLE:
        temple = layout.spaces(TEMPLE)
        return [middle(temple), *points] if temple else points
    doors = [space for space in layout.block(turn.team) if space in path[0].neighbours()]
    return [centre(doors[0]), *points] if doors else points


def goes_underground(layout: Layout, start: QPointF, end: QPointF) -> bool:
    """Whether a step between two points leads through a passage."""
    spaces = [Space(math.floor(point.y()), math.floor(point.x())) for point in (start, end)]
    return Passage.between(*spaces) in layout.passages


def paint_way(
    painter: QPainter,
    layout: Layout,
    points: Sequence[QPointF],
    colour: QColor | str,
    width: float = 0.22,
    arrow: bool = False,
) -> None:
    """Draw a way with a point for each step. It breaks at a passage, where a bow of dots leads from mouth to mouth."""
    breaks = [index for index in range(1, len(points)) if goes_underground(layout, points[index - 1], points[index])]
    for index in breaks:
        _paint_bow(painter, points[index - 1], points[index], colour, width, arrow and index == len(points) - 1)
    for first, end in pairwise([0, *breaks, len(points)]):
        leg = list(points[first:end])
        # The line stops short of a mouth, so that its number stays in view.
        if len(leg) > 1 and first:
            leg[0] = towards(leg[0], leg[1], 0.45)
        if len(leg) > 1 and end < len(points):
            leg[-1] = towards(leg[-1], leg[-2], 0.45)
        paint_line(painter, leg, colour, width, arrow and end == len(points))


def _paint_bow(
    painter: QPainter, start: QPointF, end: QPointF, colour: QColor | str, width: float, arrow: bool
) -> None:
    way = end - start
    bow = QPainterPath(start)
    # It bends to the left, so that a way there and back shows as two.
    bow.quadTo((start + end) / 2 + QPointF(way.y(), -way.x()) * 0.15, end)
    count = max(round(bow.length() / 0.55), 3)
    dots = [bow.pointAtPercent(index / count) for index in range(1, count)]
    with saved(painter):
        painter.setPen(pen(_rim_of(colour), 0.05))
        painter.setBrush(QColor(colour))
        for dot in dots:
            painter.drawEllipse(dot, width * 0.55, width * 0.55)
    if arrow:
        paint_line(painter, [dots[-2], towards(end, dots[-2], 0.25)], colour, width, arrow=True)


def _rim_of(colour: QColor | str) -> QColor:
    return faded("#ffffff" if QColor(colour).lightnessF() < 0.3 else OUTLINE, 0.85)


def paint_line(
    painter: QPainter, points: Sequence[QPointF], colour: QColor | str, width: float = 0.22, arrow: bool = False
) -> None:
    """Draw a line with a rim, so that any colour shows on any ground."""
    if len(points) < 2:
        return
    head = QPainterPath()
    if arrow:
        tip = points[-1]
        last = points[-2]
        angle = math.atan2(tip.y() - last.y(), tip.x() - last.x())
        corners = [(0, -0.18), (2.75, 0.68), (-2.75, 0.68)]  # It stops short, and leaves the figure there in view.
        head = polygon(
            (tip.x() + reach * math.cos(angle + turn), tip.y() + reach * math.sin(angle + turn))
            for turn, reach in corners
        )
        points = [*points[:-1], towards(tip, last, 0.5)]
    line = smooth_line(points)
    rim = _rim_of(colour)
    with saved(painter):
        painter.strokePath(line, pen(rim, width + 0.12))
        painter.strokePath(head, pen(rim, 0.12))
        painter.strokePath(line, pen(colour, width))
        painter.fillPath(head, QColor(colour))


def paint_badge(painter: QPainter, at: QPointF, text: str, colour: QColor | str, radius: float = 0.42) -> None:
    """Draw a few characters on a disc."""
    with saved(painter):
        painter.setPen(pen(OUTLINE, radius / 7))
        painter.setBrush(QColor(colour))
        painter.drawEllipse(at, radius, radius)
    paint_text(painter, at, text, radius * (1.4 if len(text) < 2 else 2.2 / len(text)), ink_on(colour), bold=True)


def paint_highlight(painter: QPainter, spaces: Iterable[Space], colour: QColor | str, opacity: float = 0.35) -> None:
    """Tint some spaces, and draw a line round them."""
    shape = outline(spaces, 0.05, 0.18)
    with saved(painter):
        painter.fillPath(shape, faded(colour, opacity))
        painter.strokePath(shape, pen(colour, 0.1))


def paint_tint(painter: QPainter, spaces: Iterable[Space], colour: QColor | str, opacity: float) -> None:
    """Tint some spaces on a screen. It is quick even for thousands, and draws no line round them."""
    paint_tints(painter, dict.fromkeys(spaces, faded(colour, opacity).rgba()))


def paint_tints(painter: QPainter, colours: Mapping[Space, int]) -> None:
    """Tint each space in its own colour, as from `QColor.rgba`, by one picture with a pixel to a space."""
    if not colours:
        return
    height = max(colours)[0] + 1
    width = max(column for _, column in colours) + 1
    pixels = array("I", bytes(4 * width * height))
    for (row, column), colour in colours.items():
        pixels[row * width + column] = colour
    data = pixels.tobytes()
    with saved(painter):
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.drawImage(QRectF(0, 0, width, height), QImage(data, width, height, QImage.Format.Format_ARGB32))


def paint_dots(painter: QPainter, spaces: Iterable[Space], colour: QColor | str) -> None:
    """Draw a target on each space, to show where a piece may go.

    One of its black and white rings stands out on any ground and to any eye. Only its middle has the piece's colour.
    """
    centres = [centre(space) for space in spaces]
    with saved(painter):
        for radius, shade in (0.38, "#000000"), (0.27, "#ffffff"), (0.1, colour):
            painter.setBrush(QColor(shade))
            for at in centres:
                painter.drawEllipse(at, radius, radius)


def paint_halo(painter: QPainter, spaces: Iterable[Space], colour: QColor | str, opacity: float) -> None:
    """Tint some spaces, and ring them in dark and white. It is wider than they are, to show round what stands there."""
    shape = outline(spaces, -0.2, 0.5)
    painter.fillPath(shape, faded(colour, opacity))
    paint_rim(painter, shape)


def paint_rim(painter: QPainter, shape: QPainterPath) -> None:
    """Draw a white line with dark edges, which shows on any ground and to any eye."""
    painter.strokePath(shape, pen("#000000", 0.3))
    painter.strokePath(shape, pen("#ffffff", 0.16))


def paint_heat(painter: QPainter, values: Mapping[Space, float], opacity: float = 0.8) -> None:
    """Colour spaces by their share of the highest value. The lowest fade out, and leave the board in view."""
    highest = max(values.values(), default=0) or 1
    shades = [faded(heat_colour(step / 63), opacity * min(0.12 + step / 18, 1)) for step in range(64)]
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for (row, column), value in values.items():
            painter.fillRect(QRectF(column, row, 1, 1), shades[max(0, round(63 * value / highest))])


def heat_colour(share: float) -> QColor:
    """The colour of a heat map for a share of its highest value, from 0 to 1."""
    place = min(max(share, 0), 1) * (len(HEAT_COLOURS) - 1)
    lower = min(int(place), len(HEAT_COLOURS) - 2)
    return mixed(HEAT_COLOURS[lower], HEAT_COLOURS[lower + 1], place - lower)


def _paint_frame(painter: QPainter, wall: Wall, colour: str, line: Qt.PenStyle) -> None:
    with saved(painter):
        for stroke in pen(faded(OUTLINE, 0.7), 0.2), pen(colour, 0.11, line):
            painter.setPen(stroke)
            painter.drawRoundedRect(wall_rect(wall), 0.15, 0.15)
