"""Bricks as solid things, seen from above and from the south-east: a part to pick up, or the finished labyrinth."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby, starmap

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform

from minotaurus.board import Space
from minotaurus.bricks import BORDER, HEDGES, PASSAGE, SHELTER, WALLS, Element, connected_groups
from minotaurus_editor.drawing.board.figures import paint_hero, paint_minotaur
from minotaurus_editor.drawing.board.terrain import passage_colour
from minotaurus_editor.drawing.shapes import centre, outline, paint_studs, pen, polygon, saved, stud_lines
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

Footprint = tuple[tuple[int, int], ...]
"""The steps down and across from the first space of a brick to each of its spaces."""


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
    room = extent(spaces, 3.5).adjusted(-0.5, 0, 0.5, 0.5)
    stud = min(box.width() / room.width(), box.height() / room.height())
    with saved(painter, box.center() - room.center() * stud, stud):
        paint_baseplate(painter, spaces)
        paint_solids(painter, elements)


def paint_baseplate(painter: QPainter, spaces: Sequence[Space]) -> None:
    """Draw a baseplate in the shape of the spaces."""
    shape = _GROUND.map(outline(spaces, 0, 0.3))
    with saved(painter):
        painter.setPen(pen(darker(GAME.baseplate, 0.55), _LINE))
        for depth, colour in (_BASEPLATE, darker(GAME.baseplate, 0.4)), (0, QColor(GAME.baseplate)):
            painter.setBrush(colour)
            painter.drawPath(shape.translated(_lift(-depth)))
        painter.setTransform(_GROUND, combine=True)
        lines = stud_lines(spaces)
        paint_studs(painter, lines, STUD_RADIUS, darker(GAME.baseplate, 0.25))
        paint_studs(painter, lines, STUD_RADIUS, lighter(GAME.baseplate, 0.13), _lift_on_ground(_STUD_HEIGHT * 0.7))


def paint_solids(painter: QPainter, elements: Sequence[Element]) -> None:
    """Draw elements that are given in the order of building, so that each lies on those before it."""
    bases: list[float] = []
    tops: dict[Space, float] = {}
    for element in elements:
        bases.append(max(tops.get(space, 0) for space in element.spaces))
        if not element.is_figure:
            tops |= dict.fromkeys(element.spaces, bases[-1] + _height(element))
    standing = list(zip(elements, bases, strict=True))
    # What hides something else is drawn later: the higher, the nearer row, and in one row the south sides.
    sides: dict[tuple[float, int, float, str], QPainterPath] = defaultdict(QPainterPath)
    low: dict[tuple[float, int], list[Element]] = defaultdict(list)
    bricks: dict[str, list[Element]] = defaultdict(list)
    for element, base in standing:
        if element.is_figure:
            continue
        top, left = element.spaces[0]
        if element.kind != PASSAGE:
            corner = seen_at(left, top, base)
            for row, shade, side in _sides(_footprint(element), _height(element)):
                sides[base, top + row, -shade, colour_of(element)].addPath(side.translated(corner))
        if element.part.shape:
            bricks[colour_of(element)].append(element)
        else:
            low[base, element.spaces[-1].row].append(element)
    with saved(painter):
        for (base, row), in_row in groupby(sorted([*sides, *((*it, 0, "") for it in low)]), key=lambda it: it[:2]):
            for key in filter(sides.__contains__, in_row):
                *_, shade, colour = key
                painter.setPen(pen(_edge(colour), _LINE))
                painter.setBrush(darker(colour, -shade))
                painter.drawPath(sides[key])
            # Bricks are all of one height, so their tops can wait. What is lower may be hidden by the next side.
            for element in low.get((base, row), ()):
                if element.kind == PASSAGE:
                    _paint_round_plate(
                        painter, _GROUND.map(centre(element.spaces[0])) + _lift(base), colour_of(element)
                    )
                _paint_tops(painter, [element], base + _height(element))
        for of_one_colour in bricks.values():
            _paint_tops(painter, of_one_colour, BRICK)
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


def _lift_on_ground(height: float) -> QPointF:
    """The step along the baseplate that looks the same as this rise."""
    return _GROUND.inverted()[0].map(_lift(height))


def _height(element: Element) -> float:
    return BRICK if element.part.shape else PLATE * len(element.part.numbers)


def _edge(colour: str) -> QColor:
    return darker(colour, 0.7) if QColor(colour).lightnessF() > 0.2 else lighter(OUTLINE, 0.45)


def _footprint(element: Element) -> Footprint:
    top, left = element.spaces[0]
    return tuple((row - top, column - left) for row, column in element.spaces)


@cache
def _sides(footprint: Footprint, height: float) -> list[tuple[int, float, QPainterPath]]:
    """The east and south sides of a brick, each with its first row and its shade."""
    sides = []
    up = _lift(height)
    for down, right, shade in (0, 1, 0.36), (1, 0, 0.16):
        outside = [(y, x) for y, x in footprint if (y + down, x + right) not in footprint]
        for (y, x), *others in connected_groups(starmap(Space, outside)):
            start = seen_at(x + right, y + down)
            end = seen_at(x + 1 + down * len(others), y + 1 + right * len(others))
            sides.append((y, shade, polygon((at.x(), at.y()) for at in (start, end, end + up, start + up))))
    return sides


@cache
def _top(footprint: Footprint) -> QPainterPath:
    return _GROUND.map(outline(footprint))


def _paint_tops(painter: QPainter, elements: Sequence[Element], height: float) -> None:
    """Draw the tops of elements of one colour, with their studs."""
    kind = elements[0].kind
    colour = colour_of(elements[0])
    with saved(painter, _lift(height)):
        if kind != PASSAGE:
            painter.setPen(pen(_edge(colour), _LINE))
            painter.setBrush(QColor(colour))
            for element in elements:
                top, left = element.spaces[0]
                painter.drawPath(_top(_footprint(element)).translated(seen_at(left, top)))
        if kind != WALLS:
            painter.setTransform(_GROUND, combine=True)
            lines = stud_lines(space for element in elements for space in element.spaces)
            rim = _LINE * 0.4
            for rise, shade in (0, darker(colour, 0.24)), (_STUD_HEIGHT, lighter(colour, 0.16)):
                paint_studs(painter, lines, STUD_RADIUS + rim, _edge(colour), _lift_on_ground(rise))
                paint_studs(painter, lines, STUD_RADIUS - rim, shade, _lift_on_ground(rise))


def _paint_round_plate(painter: QPainter, foot: QPointF, colour: str) -> None:
    radius = 0.48
    depth = radius * math.sin(_TILT)
    top = foot + _lift(PLATE)
    side = QPainterPath(top - QPointF(radius, 0))
    side.arcTo(QRectF(foot.x() - radius, foot.y() - depth, 2 * radius, 2 * depth), 180, 180)
    side.lineTo(top + QPointF(radius, 0))
    painter.setPen(pen(_edge(colour), _LINE * 0.7))
    painter.setBrush(darker(colour, 0.24))
    painter.drawPath(side)
    painter.setBrush(lighter(colour, 0.16))
    painter.drawEllipse(top, radius, depth)
