"""The pictures that lead the rules card: the race for home, and what each face of the die does.

They are for a child who cannot read yet. Each is a scene of its own, and shows only what holds under any house rules.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from minotaurus.board import Layout, Space, Wall
from minotaurus.design import HowToPlay
from minotaurus.game import JUMP, MINOTAUR, WALL, Rules
from minotaurus_editor.drawing.board.figures import paint_die, paint_hero, paint_minotaur, paint_wall
from minotaurus_editor.drawing.board.marks import paint_badge, paint_line
from minotaurus_editor.drawing.board.terrain import paint_terrain
from minotaurus_editor.drawing.documents.samples import SKY, SKY_EDGE
from minotaurus_editor.drawing.lettering import LEFT, paint_fitted
from minotaurus_editor.drawing.shapes import centre, pen, saved
from minotaurus_editor.drawing.style import DANGER, GAME

FACES_HEIGHT = 46.0
BETWEEN_PICTURES = 3.0

_CAPTION = 15.0
_RIM = 2.0
_WHITE = "#ffffff"
_FIGURE = 1.35

# A scene is drawn without its outermost spaces, so that it seems to go on.
_RACE = """
    ...............
    ...............
    ..rr...#.......
    ..r....#..###..
    .......#.......
    ...##..........
    ....#..###.RR..
    ....#......RTT.
    ............TT.
    ...............
"""
_CORNER = """
    ........
    ........
    .####...
    ....#...
    ........
    ........
"""
_HEDGE = """
    ...#....
    ...#....
    ...#....
    ...#....
    ...#....
    ...#....
"""
_OPENING = """
    ....#...
    ....#...
    ........
    ........
    ........
    ........
"""


def paint_race(painter: QPainter, box: QRectF) -> None:
    """Draw the aim of the game: a hero's way from its starting block to its home."""
    with _panel(painter, box, "Race your heroes home!", _RACE):
        paint_line(painter, _points("C4 D4 F4 F6 L6 L7"), _WHITE, arrow=True)
        for at in _points("C3 D3 C4"):
            paint_hero(painter, "red", at - QPointF(0, 0.25), GAME, _FIGURE)
        paint_minotaur(painter, QPointF(13, 7.8), GAME, 1.6)
        for word, at in ("Start", QPointF(5.6, 1.9)), ("Home", QPointF(9.6, 8.05)):
            _paint_tag(painter, at, word)


def paint_faces(painter: QPainter, box: QRectF, how: HowToPlay) -> None:
    """Draw a row with a picture for each kind of face on the die."""
    kinds = [section.faces for section in how.sections if section.faces]
    pitch = (box.width() + BETWEEN_PICTURES) / max(len(kinds), 3)
    for index, faces in enumerate(kinds):
        panel = QRectF(box.left() + index * pitch, box.top(), pitch - BETWEEN_PICTURES, box.height())
        _paint_face(painter, panel, faces, how.position.rules)


def _paint_face(painter: QPainter, box: QRectF, faces: Sequence[str], rules: Rules) -> None:
    """Draw what one of these faces does. They are the numbers, or a face of any other kind by itself."""
    face = faces[len(faces) // 2]
    if face == WALL:
        with _panel(painter, box, "Put a wall in the way", _OPENING, face):
            paint_line(painter, _points("B3 D3 D5 F5 G5"), _WHITE, arrow=True)
            paint_hero(painter, "blue", _points("B3")[0], GAME, _FIGURE)
            paint_wall(painter, Wall(Space.parse("E3"), Space.parse("E4")), GAME)
    elif face == MINOTAUR:
        with _panel(painter, box, "Chase with the Minotaur", _CORNER, face):
            paint_line(painter, _points("C5 F5 F3"), DANGER, arrow=True)
            paint_minotaur(painter, _points("C5")[0] - QPointF(0.5, 0.25), GAME, 1.5)
            paint_hero(painter, "blue", _points("F3")[0] - QPointF(0, 0.15), GAME, _FIGURE)
    elif face == JUMP:
        with _panel(painter, box, "Hop over a hedge", _HEDGE, face):
            _paint_steps(painter, _points("B3 C3 D3 E3"))
    else:
        with _panel(painter, box, f"Walk {'' if rules.exact_steps else 'up to '}that many steps", _CORNER, face):
            _paint_steps(painter, _points("B5 C5 D5 E5 F5 F4 F3")[: int(face) + 1])


@contextmanager
def _panel(painter: QPainter, box: QRectF, caption: str, grid: str, face: str = "") -> Iterator[None]:
    """Draw a caption with its die, and a scene below. The block draws on the scene, in units of one space."""
    layout = Layout.from_grid(grid)
    inside = box.adjusted(_RIM, _RIM, -_RIM, -_RIM)
    words = QRectF(inside.left() + 1, inside.top(), inside.width() - 1, _CAPTION - 2 * _RIM)
    picture = inside.adjusted(0, _CAPTION - _RIM, 0, 0)
    window = QPainterPath()
    window.addRoundedRect(picture, 2, 2)
    scale = min(picture.width() / (layout.width - 2), picture.height() / (layout.height - 2))
    with saved(painter):
        painter.setPen(pen(SKY_EDGE, 0.3))
        painter.setBrush(QColor(SKY))
        painter.drawRoundedRect(box, 3.5, 3.5)
        if face:
            paint_die(painter, QRectF(inside.left(), inside.top(), words.height(), words.height()), face)
            words.setLeft(inside.left() + words.height() + 2)
        paint_fitted(painter, words, caption, 4.4 if face else 6.5, LEFT, bold=True, wrap=True)
        painter.fillPath(window, QColor(GAME.baseplate))
        painter.setClipPath(window, Qt.ClipOperation.IntersectClip)
        with saved(painter, picture.center() - QPointF(layout.width, layout.height) * scale / 2, scale):
            paint_terrain(painter, layout, GAME)
            yield


def _points(spaces: str) -> list[QPointF]:
    return [centre(Space.parse(name)) for name in spaces.split()]


def _paint_steps(painter: QPainter, points: Sequence[QPointF]) -> None:
    """A hero on the first point, and a number on each of the others."""
    paint_line(painter, points, _WHITE, 0.14)
    for number, at in enumerate(points[1:], 1):
        paint_badge(painter, at, str(number), _WHITE)
    paint_hero(painter, "red", points[0] - QPointF(0, 0.2), GAME, _FIGURE)


def _paint_tag(painter: QPainter, at: QPointF, word: str) -> None:
    box = QRectF(at.x() - 1.25, at.y() - 0.45, 2.5, 0.9)
    with saved(painter):
        painter.setBrush(QColor(_WHITE))
        painter.drawRoundedRect(box, 0.45, 0.45)
    paint_fitted(painter, box, word, 0.62, bold=True)
