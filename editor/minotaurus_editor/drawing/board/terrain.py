"""The baseplate and what is built on it, seen from above and a little from the south."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPaintEngine, QPainter, QPainterPath, QTransform

from minotaurus.board import AREA, BLOCK, HEDGE, OFF_BOARD, TEMPLE, Layout, Space
from minotaurus.bricks import PASSAGE, Part
from minotaurus_editor.drawing.shapes import (
    centre,
    outline,
    paint_mark,
    paint_studs,
    paint_text,
    pen,
    polygon,
    saved,
    stud_lines,
)
from minotaurus_editor.drawing.style import (
    GAME,
    OUTLINE,
    SHELTER_COLOUR,
    TEAM_COLOURS,
    Style,
    darker,
    faded,
    ink_on,
    lighter,
)

BRICK_HEIGHT = 0.2
"""How far the top of a brick is drawn above its foot. A picture of a board needs this much room at the top."""

_STUD_RADIUS = 0.27
_FEWEST_PIXELS_FOR_DETAIL = 7
_TILE = 22

Cells = Sequence[tuple[int, int]]


def paint_terrain(painter: QPainter, layout: Layout, style: Style = GAME, region: QRect | None = None) -> None:
    """Draw everything but walls and figures. A `region` is cut off at its rim: give it a space to spare, and clip."""
    whole = QRect(0, 0, layout.width, layout.height)
    if region is None and max(layout.width, layout.height) > 2 * _TILE and _pixels_per_space(painter):
        # The time that Qt takes to fill a path with pixels grows much faster than the path does.
        for left, top in product(range(-1, layout.width + 1, _TILE), range(-1, layout.height + 1, _TILE)):
            tile = QRect(left, top, _TILE, _TILE)
            with saved(painter):
                painter.setClipRect(tile, Qt.ClipOperation.IntersectClip)
                paint_terrain(painter, layout, style, tile.adjusted(-1, -1, 1, 1))
        return
    region = whole if region is None else region & whole
    cells: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for row in range(region.top(), region.bottom() + 1):
        for column, sign in enumerate(layout.rows[row][region.left() : region.right() + 1], region.left()):
            cells[sign].append((row, column))
    plate = [cell for sign, found in cells.items() if sign != OFF_BOARD for cell in found]
    with saved(painter):
        _paint_baseplate(painter, plate, style)
        for team, colour in TEAM_COLOURS.items():
            _paint_area(painter, cells[AREA[team]], team, colour, style)
        rim_rows = (0, layout.height - 1)
        rim_columns = (0, layout.width - 1)
        border = [cell for cell in cells[HEDGE] if cell[0] in rim_rows or cell[1] in rim_columns]
        hedges = [cell for cell in cells[HEDGE] if cell[0] not in rim_rows and cell[1] not in rim_columns]
        bricks = [(border, style.border), (hedges, style.hedge), (cells[TEMPLE], style.temple)]
        bricks += [(cells[BLOCK[team]], colour) for team, colour in TEAM_COLOURS.items()]
        paint_bricks(painter, bricks, style)
        for team, colour in TEAM_COLOURS.items():
            for row, column in cells[BLOCK[team]]:
                at = QPointF(column + 0.5, row + 0.5 - (0 if style.flat else BRICK_HEIGHT))
                paint_mark(painter, team, at, 0.17, faded(ink_on(colour), 0.85))
        for space in sorted(layout.marked):
            if region.contains(space.column, space.row):
                paint_markers(painter, layout, space, centre(space))


def paint_markers(painter: QPainter, layout: Layout, space: Space, at: QPointF, size: float = 1) -> None:
    """Draw a space's shelter and the mouth of its passage. If it has both, the mouth is the shelter's door."""
    number = layout.passage_numbers.get(space)
    with saved(painter, at, size):
        if space in layout.shelters:
            paint_shelter(painter, QPointF())
            if number:
                paint_mouth(painter, number, QPointF(0, 0.14), 0.66)
        elif number:
            paint_mouth(painter, number, QPointF())


def paint_shelter(painter: QPainter, at: QPointF, size: float = 1) -> None:
    """Draw a shelter: a hut on a square plate."""
    with saved(painter, at, size):
        painter.setPen(pen(darker(SHELTER_COLOUR, 0.6), 0.05))
        painter.setBrush(QColor(SHELTER_COLOUR))
        painter.drawRoundedRect(QRectF(-0.46, -0.46, 0.92, 0.92), 0.1, 0.1)
        painter.fillPath(_HUT, QColor("#6b4423"))


def paint_mouth(painter: QPainter, number: int, at: QPointF, size: float = 1) -> None:
    """Draw a passage's mouth: an archway with its number, in the colour of the plates that mark it."""
    colour = passage_colour(number)
    with saved(painter, at, size):
        painter.strokePath(_ARCH, pen(OUTLINE, 0.17))
        painter.fillPath(_ARCH, QColor(colour))
        painter.strokePath(_ARCH, pen("#ffffff", 0.08))
        paint_text(painter, QPointF(0, 0.04), str(number), min(0.62, 0.9 / len(str(number))), ink_on(colour), bold=True)


def passage_colour(number: int) -> str:
    """The colour of the plates that mark the passage with this number."""
    return str(Part(PASSAGE, pair=number).colour_codes["rgb"])


def terrain_colour(sign: str) -> str:
    """The colour in which the game's style shows a sign of the grid."""
    of_teams = {signs[team]: colour for signs in (BLOCK, AREA) for team, colour in TEAM_COLOURS.items()}
    return {HEDGE: GAME.hedge, TEMPLE: GAME.temple, OFF_BOARD: OUTLINE, **of_teams}.get(sign, GAME.baseplate)


def paint_bricks(painter: QPainter, bricks: Sequence[tuple[Cells, str]], style: Style) -> None:
    """Draw raised shapes, each a set of (row, column) and its colour. All sides go down before any top."""
    detailed = _is_detailed(painter)
    inset, radius = (0.03, 0.12) if detailed else (0, 0)
    shapes = [(cells, outline(cells, inset, radius), colour) for cells, colour in bricks if cells]
    with saved(painter):
        if style.flat:
            for _, shape, colour in shapes:
                painter.fillPath(shape, QColor(colour))
                painter.strokePath(shape, pen(darker(colour, 0.6), 0.06))
            return
        if detailed:
            for _, shape, _ in shapes:
                painter.fillPath(shape.translated(0.12, 0.1), QColor(0, 20, 5, 70))
        for _, shape, colour in shapes:
            painter.fillPath(shape, darker(colour, 0.36))
        painter.translate(0, -BRICK_HEIGHT)
        for cells, shape, colour in shapes:
            top = shape
            if detailed:
                # A lighter copy shows as a rim along the far edge.
                painter.fillPath(shape, lighter(colour, 0.4))
                top = shape.translated(0, 0.045)
            painter.fillPath(top, QColor(colour))
            _paint_studs(painter, cells, shape, colour, 1)


def _paint_baseplate(painter: QPainter, plate: Cells, style: Style) -> None:
    shape = outline(plate, 0, 0.15)
    painter.fillPath(shape, QColor(style.baseplate))
    if style.flat:
        painter.setPen(pen("#c9ced1", 0.025))
        painter.drawLines([QLineF(column, row, column + 1, row) for row, column in plate])
        painter.drawLines([QLineF(column, row, column, row + 1) for row, column in plate])
        painter.strokePath(shape, pen(OUTLINE, 0.06))
        painter.setPen(Qt.PenStyle.NoPen)
    else:
        _paint_studs(painter, plate, shape, style.baseplate, 0.55)


def _paint_area(painter: QPainter, cells: Cells, team: str, colour: str, style: Style) -> None:
    if not cells:
        return
    shape = outline(cells, 0.05, 0.14)
    painter.fillPath(shape, lighter(colour, 0.6 if style.flat else 0.04))
    painter.strokePath(shape, pen(darker(colour, 0.4), 0.06))
    mark = darker(colour, 0.45) if style.flat else faded(ink_on(colour), 0.62)
    for row, column in cells:
        paint_mark(painter, team, QPointF(column + 0.5, row + 0.5), 0.24, mark)


def _pixels_per_space(painter: QPainter) -> float | None:
    """None where the picture is made of curves, not pixels."""
    if painter.paintEngine().type() != QPaintEngine.Type.Raster:
        return None
    return math.sqrt(abs(painter.deviceTransform().determinant()))


def _is_detailed(painter: QPainter) -> bool:
    pixels = _pixels_per_space(painter)
    return pixels is None or pixels >= _FEWEST_PIXELS_FOR_DETAIL


def _paint_studs(painter: QPainter, cells: Cells, shape: QPainterPath, colour: str, relief: float) -> None:
    pixels = _pixels_per_space(painter)
    if pixels is None:
        _draw_studs(painter, cells, colour, relief)
    elif pixels >= _FEWEST_PIXELS_FOR_DETAIL:
        # One stud as a repeating pattern is some twenty times faster than a circle for each space.
        side = round(pixels)
        pattern = QBrush(_stud_image(colour, relief, side))
        pattern.setTransform(QTransform.fromScale(1 / side, 1 / side))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, abs(side - pixels) > 1e-6)
        painter.fillPath(shape, pattern)


@lru_cache(maxsize=64)
def _stud_image(colour: str, relief: float, side: int) -> QImage:
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter, saved(painter, scale=side):
        _draw_studs(painter, [(0, 0)], colour, relief)
    return image


def _draw_studs(painter: QPainter, cells: Cells, colour: str, relief: float) -> None:
    layers = [
        (0.03, 0.07, darker(colour, 0.3 * relief)),
        (-0.015, -0.04, lighter(colour, 0.45 * relief**2)),
        (0, 0, lighter(colour, 0.1 * relief)),
    ]
    lines = stud_lines(cells)
    for right, down, shade in layers:
        paint_studs(painter, lines, _STUD_RADIUS, shade, QPointF(right, down))


def _arch() -> QPainterPath:
    path = QPainterPath(QPointF(0.39, 0.4))
    path.arcTo(QRectF(-0.39, -0.41, 0.78, 0.78), 0, 180)
    path.lineTo(-0.39, 0.4)
    path.closeSubpath()
    return path


_ARCH = _arch()
_HALF_HUT = [(0.4, -0.02), (0.27, -0.02), (0.27, 0.34), (0.09, 0.34), (0.09, 0.08)]
_HUT = polygon([(0, -0.39), *_HALF_HUT, *((-x, y) for x, y in reversed(_HALF_HUT))])
