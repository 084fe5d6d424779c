"""A picture of a whole board to share, with a title, a caption and a line of play."""

import math
from collections.abc import Iterable, Sequence

from PySide6.QtCore import QBuffer, QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter

from minotaurus.board import Layout, Wall
from minotaurus.files import PathLike, Project, packed_design, png_with_design, write_atomically
from minotaurus.game import Position, Turn, turn_numbers
from minotaurus_editor.drawing.board.figures import paint_die
from minotaurus_editor.drawing.board.marks import paint_badge, paint_turn
from minotaurus_editor.drawing.board.position import (
    COORDINATE_MARGIN,
    fitted,
    layout_of,
    paint_board,
    paint_coordinates,
)
from minotaurus_editor.drawing.lettering import LEFT, TOP_LEFT, ensure_application, paint_fitted, paint_title
from minotaurus_editor.drawing.shapes import saved
from minotaurus_editor.drawing.style import GAME, TEAM_COLOURS, Style

DEFAULT_SIZE = 1400

# The picture is laid out in hundredths of the board's longer side.
_RIM = 3.0
_TITLE = 5.0
_CAPTION = 7.0
_TURN_ROW = 4.2
_NARROWEST = 70.0
_TURNS_ACROSS = 3
_CORNERS = [(1, 0), (1, 1), (0, 0), (0, 1), (2, 0), (2, 1), (-1, 0), (-1, 1)]


def picture(
    board: Layout | Position,
    title: str = "",
    caption: str = "",
    line: Sequence[Turn] = (),
    size: int = DEFAULT_SIZE,
    style: Style = GAME,
) -> QImage:
    """Draw a board as an image, `size` pixels along its longer side. A `line` is drawn on it, and listed below."""
    ensure_application()
    layout = layout_of(board)
    across = layout.width + 2 * COORDINATE_MARGIN
    down = layout.height + 2 * COORDINATE_MARGIN
    width = max(100 * across / max(across, down), _NARROWEST)
    frame = QRectF(0, _RIM + _TITLE - 1 if title else 0, width, 100 * down / max(across, down))
    words = QRectF(_RIM, frame.bottom(), width - 2 * _RIM, _CAPTION if caption else 0)
    turns = QRectF(_RIM, words.bottom(), words.width(), math.ceil(len(line) / _TURNS_ACROSS) * _TURN_ROW)
    height = turns.bottom() + (_RIM / 2 if caption or line else 0)
    image = QImage(round(width * size / 100), round(height * size / 100), QImage.Format.Format_RGB32)
    image.fill(QColor("#ffffff"))
    with QPainter(image) as painter, saved(painter, scale=size / 100):
        paint_title(painter, QRectF(_RIM, _RIM / 2, words.width(), _TITLE), title, 3.6)
        with fitted(painter, layout, frame, COORDINATE_MARGIN):
            paint_board(painter, board, style)
            paint_coordinates(painter, layout, size=min(0.55, max(across, down) / 40))
            paint_numbered_turns(painter, layout, line, style)
        if caption:
            paint_fitted(painter, words, caption, 2.1, TOP_LEFT, wrap=True)
        _list_turns(painter, turns, line)
    return image


def notebook_png(position: Position) -> bytes:
    """A small PNG of a position, which a Jupyter notebook shows in place of its text."""
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(picture(position, caption=position.caption.replace(" (M)", ""), size=640))
    return bytes(buffer.data().data())


def paint_numbered_turns(painter: QPainter, layout: Layout, line: Sequence[Turn], style: Style = GAME) -> None:
    """Draw a line's turns on a board, each with its number, in units of one space."""
    for turn in line:
        paint_turn(painter, layout, turn, style)
    paint_turn_numbers(painter, zip(turn_numbers(line), line, strict=True))


def paint_turn_numbers(painter: QPainter, numbered: Iterable[tuple[int, Turn]]) -> None:
    """Draw the turns' numbers. Each takes a free corner by its turn's end, so that none hides another."""
    taken = set()
    for number, turn in numbered:
        end = turn.move.destination
        if end is not None:
            row, column = end.second if isinstance(end, Wall) else end
            corners = [(column + right, row + down) for right, down in _CORNERS]
            corner = next((corner for corner in corners if corner not in taken), corners[0])
            taken.add(corner)
            paint_badge(painter, QPointF(*corner), str(number), TEAM_COLOURS[turn.team])


def write_png(path: PathLike, image: QImage, project: Project, title: str) -> None:
    """Write a picture that is headed `title` as a PNG, which carries the project's design."""
    from PIL import Image  # Slow to import, and the window starts without it.

    rgb = image.convertToFormat(QImage.Format.Format_RGB888)
    pixels = Image.frombytes(
        "RGB", (rgb.width(), rgb.height()), bytes(rgb.constBits()), "raw", "RGB", rgb.bytesPerLine()
    )
    write_atomically(path, png_with_design(pixels, packed_design(project, title)))


def _list_turns(painter: QPainter, box: QRectF, line: Sequence[Turn]) -> None:
    rows = math.ceil(len(line) / _TURNS_ACROSS)
    width = box.width() / _TURNS_ACROSS
    for index, (number, turn) in enumerate(zip(turn_numbers(line), line, strict=True)):
        column, row = divmod(index, rows)
        with saved(painter, box.topLeft() + QPointF(column * width, row * _TURN_ROW)):
            paint_badge(painter, QPointF(1.5, 1.6), str(number), TEAM_COLOURS[turn.team], 1.4)
            paint_die(painter, QRectF(3.6, 0, 3.2, 3.2), turn.roll)
            paint_fitted(painter, QRectF(7.6, 0, width - 8.2, 3.2), f"{turn.team} {turn.move}", 1.9, LEFT)
