"""The part of a board where a puzzle happens, drawn large: for thumbnails and printed solutions."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter

from minotaurus.board.layout import TEMPLE
from minotaurus.board.spaces import Space, Wall
from minotaurus.game.moves import Turn
from minotaurus.game.question import CAPTURE, Question
from minotaurus_editor.drawing.board import paint_board
from minotaurus_editor.drawing.shapes import saved
from minotaurus_editor.drawing.style import Style

_SMALLEST_SIDE, _RIM = 11, 1


def scene_of(question: Question, turn: Turn | None = None) -> QRect:
    """As square as the board allows, round the goal, what was put on the board, and a turn."""
    position, layout = question.position, question.position.layout
    places: list[object] = [position.minotaur, *(at for heroes in position.heroes.values() for at in heroes)]
    places += position.walls - layout.walls
    if question.goal != CAPTURE:
        places += layout.area(question.team)
    if turn:
        places += [turn.move.origin, turn.move.destination, *turn.path]
    spaces = [at for at in places if isinstance(at, Space)]
    spaces += [at for wall in places if isinstance(wall, Wall) for at in wall]
    rows, columns = zip(*(spaces or layout.spaces(TEMPLE) or [Space(0, 0)]), strict=True)
    side = max(_SMALLEST_SIDE, *(max(each) - min(each) + 1 + 2 * _RIM for each in (rows, columns)))

    def span(each: tuple[int, ...], limit: int) -> tuple[int, int]:
        length = min(side, limit)
        return min(max((min(each) + max(each) + 1 - length) // 2, 0), limit - length), length

    (left, width), (top, height) = span(columns, layout.width), span(rows, layout.height)
    return QRect(left, top, width, height)


@contextmanager
def painted_scene(painter: QPainter, box: QRectF, question: Question, scene: QRect, style: Style) -> Iterator[float]:
    """Draws the position, and lets more be drawn over it in units of one space. Gives a space's size."""
    scale = min(box.width() / scene.width(), box.height() / scene.height())
    middle = QPointF(scene.left() + scene.width() / 2, scene.top() + scene.height() / 2)
    with saved(painter, box.center() - middle * scale, scale):
        with saved(painter):
            painter.setClipRect(QRectF(scene), Qt.ClipOperation.IntersectClip)
            paint_board(painter, question.position, style, scene.adjusted(-1, -1, 1, 1))
        yield scale
