"""Drawing a whole layout or position: its terrain, walls, figures and coordinates."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from string import ascii_uppercase
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from minotaurus.board import TEMPLE, Layout, Space, column_name
from minotaurus.game import Position
from minotaurus_editor.drawing.board.figures import paint_hero, paint_minotaur, paint_wall
from minotaurus_editor.drawing.board.terrain import BRICK_HEIGHT, paint_markers, paint_terrain
from minotaurus_editor.drawing.shapes import centre, paint_text, saved
from minotaurus_editor.drawing.style import GAME, Style

COORDINATE_MARGIN = 1.3
"""The room, in spaces, that coordinates need on each side of a board."""


class Figure(NamedTuple):
    """Where a hero, or with no team a Minotaur, is drawn. `number` is its place in the position's list of them."""

    team: str | None
    number: int
    at: QPointF
    size: float = 1


def paint_board(painter: QPainter, board: Layout | Position, style: Style = GAME, region: QRect | None = None) -> None:
    """Draw a layout with its design's walls, or a position with its walls and figures.

    To save time, a `region` limits the terrain that is drawn.
    """
    paint_terrain(painter, layout_of(board), style, region)
    for wall in sorted(board.walls):
        paint_wall(painter, wall, style)
    if isinstance(board, Position):
        for figure in figures(board, style):
            paint_figure(painter, figure, style)
    paint_hidden_markers(painter, board)


def paint_figure(painter: QPainter, figure: Figure, style: Style = GAME) -> None:
    """Draw a hero or a Minotaur."""
    if figure.team:
        paint_hero(painter, figure.team, figure.at, style, figure.size)
    else:
        paint_minotaur(painter, figure.at, style, figure.size)


def paint_hidden_markers(painter: QPainter, board: Layout | Position) -> None:
    """Show again, small and at the corner of its space, each mouth or shelter that something stands on."""
    layout = layout_of(board)
    if layout.marked:
        places: set[object] = {space for wall in board.walls for space in wall}
        if isinstance(board, Position):
            places.update(board.minotaurs, *board.heroes.values())
        for space in sorted(layout.marked):
            if space in places:
                paint_markers(painter, layout, space, centre(space) + QPointF(-0.42, 0.4), 0.56)


def figures(position: Position, style: Style = GAME) -> list[Figure]:
    """Where each hero and Minotaur is drawn, from back to front. One with no block or temple to wait on is left out."""
    layout = position.layout
    found = []
    raised = QPointF(0, 0 if style.flat else -BRICK_HEIGHT)
    standing: dict[Space, list[Figure]] = defaultdict(list)
    for team in position.players:
        block = layout.block(team)
        for number, place in enumerate(position.heroes.get(team, ())):
            if isinstance(place, Space):
                standing[place].append(Figure(team, number, centre(place)))
            elif len(block) > 2:
                found.append(Figure(team, number, centre(block[number % len(block)]) + raised))
            elif block:
                found.append(_huddled(Figure(team, number, middle(block) + raised), number, 3))
    temple = layout.spaces(TEMPLE)
    waiting = [number for number, place in enumerate(position.minotaurs) if not isinstance(place, Space)]
    for number, at in enumerate(position.minotaurs):
        if isinstance(at, Space):
            found.append(Figure(None, number, centre(at), 1.1))
        elif len(temple) >= len(position.minotaurs) > 1:
            found.append(Figure(None, number, centre(temple[number]) + raised))
        elif temple:
            alone = Figure(None, number, middle(temple) + raised / 2, 1.45 if len(temple) > 3 else 1)
            found.append(_huddled(alone, waiting.index(number), len(waiting)))
    found += [_huddled(hero, index, len(crowd)) for crowd in standing.values() for index, hero in enumerate(crowd)]
    return sorted(found, key=lambda figure: figure.at.y())


def _huddled(figure: Figure, index: int, count: int) -> Figure:
    """The figure made smaller and moved aside, as number `index` of `count` that share a place."""
    if count == 1:
        return figure
    aside = QPointF(0.6 * (index / (count - 1) - 0.5), 0.14 if index % 2 else -0.1)
    return figure._replace(at=figure.at + aside, size=0.7)


def middle(spaces: Sequence[Space]) -> QPointF:
    """The centre of a shape if that lies on it, and otherwise the centre of the nearest of its spaces."""
    row = sum(space.row for space in spaces) / len(spaces)
    column = sum(space.column for space in spaces) / len(spaces)
    nearest = min(spaces, key=lambda space: abs(space.row - row) + abs(space.column - column))
    on_shape = max(abs(nearest.row - row), abs(nearest.column - column)) <= 0.5
    return QPointF(column + 0.5, row + 0.5) if on_shape else centre(nearest)


def paint_coordinates(
    painter: QPainter, layout: Layout, colour: QColor | str = "#555b60", size: float = 0.55, all_sides: bool = False
) -> None:
    """Write letters above the board and numbers to its left. With a larger `size`, some are left out to make room."""
    gap = 0.3 + size * 0.75
    name_width = 1.7 if layout.width > len(ascii_uppercase) else 1.1
    column_step = int(size * name_width) + 1
    row_step = int(size * 1.2) + 1
    letter_lines = [-gap, layout.height + gap] if all_sides else [-gap]
    number_lines = [-gap, layout.width + gap] if all_sides else [-gap]
    for column in range(0, layout.width, column_step):
        for y in letter_lines:
            paint_text(painter, QPointF(column + 0.5, y), column_name(column), size, colour)
    for row in range(0, layout.height, row_step):
        for x in number_lines:
            paint_text(painter, QPointF(x, row + 0.5), str(row + 1), size, colour)


@contextmanager
def fitted(painter: QPainter, layout: Layout, rect: QRectF, margin: float = 0.5) -> Iterator[float]:
    """Draw in units of one space, with the board and a margin of spaces centred in `rect`. Gives a space's size."""
    scale = min(rect.width() / (layout.width + 2 * margin), rect.height() / (layout.height + 2 * margin))
    with saved(painter, rect.center() - QPointF(layout.width, layout.height) * scale / 2, scale):
        yield scale


def board_image(board: Layout | Position, side: int, style: Style = GAME) -> QImage:
    """A square picture on a clear ground, `side` pixels wide: a thumbnail."""
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter, fitted(painter, layout_of(board), QRectF(image.rect())):
        paint_board(painter, board, style)
    return image


def layout_of(board: Layout | Position) -> Layout:
    """The layout itself, or that of a position."""
    return board.layout if isinstance(board, Position) else board
