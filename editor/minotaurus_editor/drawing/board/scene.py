"""A puzzle's scene: the part of the board where it happens, drawn large."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QMargins, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from minotaurus.board import TEMPLE, Space, Wall
from minotaurus.game import CAPTURE, IN_TEMPLE, SKIP, START, WALL, Options, Position, Question, Turn
from minotaurus_editor.drawing.board.position import (
    paint_board,
)
from minotaurus_editor.drawing.shapes import saved
from minotaurus_editor.drawing.style import Style

_SMALLEST_SCENE = 11
_ROOM_FOR_A_WALL = QMargins(2, 2, 2, 2)
_OFF_THE_BOARD = "#dcdfe2"


def scene_of(question: Question, more: Iterable[Space] = (), margin: int = 1) -> QRect:
    """The spaces to show for a puzzle: round its goal, its pieces and `more`, as square as the board allows."""
    position = question.position
    layout = question.position.layout
    places: list[object] = [*more, *position.minotaurs, *(at for heroes in position.heroes.values() for at in heroes)]
    places += position.walls - layout.walls
    if question.goal != CAPTURE:
        places += layout.area(question.team)
    elif IN_TEMPLE in position.minotaurs:
        places += layout.spaces(TEMPLE)
    spaces = [at for at in places if isinstance(at, Space)]
    spaces += [at for wall in places if isinstance(wall, Wall) for at in wall]
    rows, columns = zip(*(spaces or layout.spaces(TEMPLE) or [Space(0, 0)]), strict=True)
    side = max(_SMALLEST_SCENE, *(max(each) - min(each) + 1 + 2 * margin for each in (rows, columns)))

    def span(lines: tuple[int, ...], limit: int) -> tuple[int, int]:
        """The start and length of a stretch that is centred on the lines, and pushed inside the board."""
        length = min(side, limit)
        centred = (min(lines) + max(lines) + 1 - length) // 2
        return min(max(centred, 0), limit - length), length

    left, width = span(columns, layout.width)
    top, height = span(rows, layout.height)
    return QRect(left, top, width, height)


def scene_to_play(question: Question, played: Iterable[Turn] = ()) -> QRect:
    """The spaces to show while a puzzle is solved on the screen. They owe nothing to its solution.

    They are its scene, the places for its first move, and the block of a team that is short of heroes to win. They grow
    to keep up with the pieces in them, through the turns that have been `played`.
    """
    position = question.next_position
    more = places_to_move(question)
    heroes_out = sum(place != START for place in position.heroes[question.team])
    if question.goal != CAPTURE and heroes_out < position.heroes_needed(question.team):
        more += position.layout.block(question.team)
    scene = scene_of(question, more)
    for turn in played:
        origin = turn.move.origin
        if origin == IN_TEMPLE or (isinstance(origin, Space) and scene.contains(origin.column, origin.row)):
            for row, column in turn.path:
                scene |= QRect(column, row, 1, 1).marginsAdded(_ROOM_FOR_A_WALL)
    return scene & QRect(0, 0, position.layout.width, position.layout.height)


def places_to_move(question: Question) -> list[Space]:
    """Where the next turn's piece may end. A hero on its block counts only if no other can move."""
    position = question.next_position
    _, roll = question.schedule[0]
    if roll in (WALL, SKIP):
        return []
    options = Options(position, roll)
    places = [space for origin in options.origins if origin != START for space in options.spaces(origin)]
    if START in options.origins and not places:
        return [*position.layout.block(position.to_move), *options.spaces(START)]
    return places


@contextmanager
def painted_scene(painter: QPainter, box: QRectF, position: Position, scene: QRect, style: Style) -> Iterator[float]:
    """Draw a scene in a box, and let the block draw over it in units of one space. Gives a space's size."""
    scale = min(box.width() / scene.width(), box.height() / scene.height())
    middle = QPointF(scene.left() + scene.width() / 2, scene.top() + scene.height() / 2)
    with saved(painter, box.center() - middle * scale, scale):
        with saved(painter):
            painter.setClipRect(QRectF(scene), Qt.ClipOperation.IntersectClip)
            painter.fillRect(QRectF(scene), QColor(_OFF_THE_BOARD if style.flat else "transparent"))
            paint_board(painter, position, style, scene.adjusted(-1, -1, 1, 1))
        yield scale
