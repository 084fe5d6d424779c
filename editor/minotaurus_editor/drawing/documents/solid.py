"""Bricks as solid things, seen from above and from the south-east: a part to pick up, or the finished labyrinth."""

import math
from collections.abc import Iterable, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform

from minotaurus.board import Space
from minotaurus.bricks import BORDER, HEDGES, PASSAGE, SHELTER, WALLS, Element
from minotaurus_editor.drawing.board.figures import paint_hero, paint_minotaur
from minotaurus_editor.drawing.board.terrain import passage_colour
from minotaurus_editor.drawing.shapes import centre, outline, pen, polygon, saved
from minotaurus_editor.drawing.style import GAME, OUTLINE, SHELTER_COLOUR, TEAM_COLOURS, darker, lighter

# Lengths are in studs, and true to the bricks.
BRICK = 1.2
PLATE = 0.4
STUD_RADIUS = 0.3
_STUD_HEIGHT = 0.21
_BASEPLATE = 0.3
_FIGURE_SIZE = 1.75
_TURN = math.radians(17)
_TILT = math.radians(48)
_GROUND = QTransform().scale(1, math.sin(_TILT)).rotateRadians(_TURN)
_LINE = 0.05
_COLOURS = {HEDGES: GAME.hedge, BORDER: GAME.border, SHELTER: SHELTER_COLOUR}


def colour_of(element: Element) -> str:
    """The colour of the real part."""
    if element.team:
        return TEAM_COLOURS[element.team]
    return passage_colour(element.pair) if element.kind == PASSAGE else _COLOURS.get(element.kind, GAME.wall)


def seen_at(x: float, y: float, height: float = 0) -> QPointF:
    """Where a point of the baseplate, or one at a height above it, lies in the picture."""
    return _GROUND.map(QPointF(x, y)) + _lift(height)


def extent(spaces: Iterable[Space], height: float = BRICK + _STUD_HEIGHT) -> QRectF:
    """The room that something of this height on these spaces takes in the picture."""
    return _GROUND.map(outline(spaces)).boundingRect().adjusted(0, _lift(height).y(), 0, 0)


def paint_model(painter: QPainter, box: QRectF, spaces: Sequence[Space], elements: Sequence[Element]) -> None:
    """Draw a baseplate in the shape of the spaces, with the elements on it, so that it fills the box."""
    covered = {space for element in elements for space in element.spaces}
    room = extent(spaces, 3.5).adjusted(-0.5, 0, 0.5, 0.5)
    stud = min(box.width() / room.width(), box.height() / room.height())
    with saved(painter, box.center() - room.center() * stud, stud):
        paint_baseplate(painter, spaces, [space for space in spaces if space not in covered])
        paint_solids(painter, elements)


def paint_baseplate(painter: QPainter, spaces: Sequence[Space], studs: Iterable[Space]) -> None:
    """Draw a baseplate in the shape of the spaces, with the `studs` that are to be seen."""
    shape = _GROUND.map(outline(spaces, 0, 0.3))
    with saved(painter):
        painter.setPen(pen(darker(GAME.baseplate, 0.55), _LINE))
        for depth, colour in (_BASEPLATE, darker(GAME.baseplate, 0.4)), (0, QColor(GAME.baseplate)):
            painter.setBrush(colour)
            painter.drawPath(shape.translated(_lift(-depth)))
        tops = QPainterPath()
        for space in studs:
            tops.addEllipse(_GROUND.map(centre(space)), STUD_RADIUS, STUD_RADIUS * math.sin(_TILT))
        painter.fillPath(tops, darker(GAME.baseplate, 0.25))
        painter.fillPath(tops.translated(_lift(_STUD_HEIGHT * 0.7)), lighter(GAME.baseplate, 0.13))


def paint_solids(painter: QPainter, elements: Sequence[Element]) -> None:
    """Draw elements that are given in the order of building, so that each lies on those before it."""
    bases: list[float] = []
    tops: dict[Space, float] = {}
    for element in elements:
        bases.append(max(tops.get(space, 0) for space in element.spaces))
        if not element.is_figure:
            tops |= dict.fromkeys(element.spaces, bases[-1] + _height(element))
    standing = list(zip(elements, bases, strict=True))
    cells = [(base, space, element) for element, base in standing if not element.is_figure for space in element.spaces]
    with saved(painter):
        for base, space, element in sorted(cells):
            _paint_sides(painter, element, space, base)
            # Bricks are all of one height, so their tops can wait. What is lower may be hidden by the next side.
            if not element.part.shape and space == element.spaces[-1]:
                _paint_top(painter, element, base)
        for element, base in sorted(standing):
            if element.part.shape:
                _paint_top(painter, element, base)
    for element, base in sorted(pair for pair in standing if pair[0].is_figure):
        feet = _GROUND.map(centre(element.spaces[0])) + _lift(base)
        paint_standing(painter, element, feet - QPointF(0, 0.36 * _FIGURE_SIZE), _FIGURE_SIZE)


def paint_standing(painter: QPainter, figure: Element, at: QPointF, size: float) -> None:
    """Draw a hero or a Minotaur at a point of the picture."""
    if figure.team:
        paint_hero(painter, figure.team, at, GAME, size)
    else:
        paint_minotaur(painter, at, GAME, size * 1.15)


def _lift(height: float) -> QPointF:
    return QPointF(0, -height * math.cos(_TILT))


def _height(element: Element) -> float:
    return BRICK if element.part.shape else PLATE * len(element.part.numbers)


def _edge(colour: str) -> QColor:
    return darker(colour, 0.7) if QColor(colour).lightnessF() > 0.2 else lighter(OUTLINE, 0.45)


def _paint_sides(painter: QPainter, element: Element, space: Space, base: float) -> None:
    """Draw the east and south sides of one space of an element, where they are on its outside."""
    colour = colour_of(element)
    y, x = space
    up = _lift(_height(element))
    if element.kind == PASSAGE:
        _paint_cylinder(painter, seen_at(x + 0.5, y + 0.5, base), 0.48, PLATE, colour)
        return
    for down, right, shade in (0, 1, 0.36), (1, 0, 0.16):
        if (y + down, x + right) not in element.spaces:
            start = seen_at(x + right, y + down, base)
            end = seen_at(x + 1, y + 1, base)
            # A rim of its own colour hides the seams between the pieces of one side.
            painter.setPen(pen(darker(colour, shade), 0.02))
            painter.setBrush(darker(colour, shade))
            painter.drawPath(polygon((at.x(), at.y()) for at in (start, end, end + up, start + up)))
            edges = [QLineF(start, end)]
            for point, along in (start, -1), (end, 1):
                if (y + along * right, x + along * down) not in element.spaces:
                    edges.append(QLineF(point, point + up))
            painter.setPen(pen(_edge(colour), _LINE))
            painter.drawLines(edges)


def _paint_top(painter: QPainter, element: Element, base: float) -> None:
    colour = colour_of(element)
    up = _lift(base + _height(element))
    if element.kind != PASSAGE:
        painter.setPen(pen(_edge(colour), _LINE))
        painter.setBrush(QColor(colour))
        painter.drawPath(_GROUND.map(outline(element.spaces)).translated(up))
    if element.kind != WALLS:
        for space in element.spaces:
            _paint_cylinder(painter, _GROUND.map(centre(space)) + up, STUD_RADIUS, _STUD_HEIGHT, colour)


def _paint_cylinder(painter: QPainter, foot: QPointF, radius: float, height: float, colour: str) -> None:
    depth = radius * math.sin(_TILT)
    top = foot + _lift(height)
    side = QPainterPath(top - QPointF(radius, 0))
    side.arcTo(QRectF(foot.x() - radius, foot.y() - depth, 2 * radius, 2 * depth), 180, 180)
    side.lineTo(top + QPointF(radius, 0))
    painter.setPen(pen(_edge(colour), _LINE * 0.7))
    painter.setBrush(darker(colour, 0.24))
    painter.drawPath(side)
    painter.setBrush(lighter(colour, 0.16))
    painter.drawEllipse(top, radius, depth)
