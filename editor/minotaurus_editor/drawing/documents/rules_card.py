"""The rules card: how to play one labyrinth, first in pictures and then in full, on one page to keep in the box."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from minotaurus.design import HowToPlay, Section, Sentence, rules
from minotaurus.files import PathLike, Project, packed_design
from minotaurus.game import Position
from minotaurus_editor.drawing.board.figures import paint_die
from minotaurus_editor.drawing.board.position import COORDINATE_MARGIN, fitted, paint_board, paint_coordinates
from minotaurus_editor.drawing.documents.rule_pictures import BETWEEN_PICTURES, FACES_HEIGHT, paint_faces, paint_race
from minotaurus_editor.drawing.lettering import LEFT, RIGHT, paint_fitted, paint_title
from minotaurus_editor.drawing.pages.column import MUTED, Item, Paragraph, column_height, paint_column
from minotaurus_editor.drawing.pages.page import CREDIT, Page, write_pdf
from minotaurus_editor.drawing.pages.paper import A4, LETTER, MARGIN, NARROW_MARGIN, Paper
from minotaurus_editor.drawing.shapes import pen, polygon, saved
from minotaurus_editor.drawing.style import GAME, OUTLINE

if TYPE_CHECKING:
    from minotaurus.design import SeatingTable

CHANGED = "differs from the rulebook"
HIGHLIGHT = "#fff1bf"

_HEAD = 19.0
_FOOT = 6.0
_GUTTER = 5.0
_TEXT = 3.7
_INDENT = 6.0
_DICE = 30.0
_DIE = 12.0
_BOARD = 74.0
_STAR = polygon(
    [
        (math.sin(corner * math.pi / 5) * radius, -math.cos(corner * math.pi / 5) * radius)
        for corner, radius in enumerate([1, 0.45] * 5)
    ]
)


def rules_card(
    project: Project, paper: Paper, title: str | None = None, seatings: "SeatingTable | None" = None
) -> Page:
    """The card for a project, set smaller where it would not fit. The title is by default the project's name."""
    how = rules(project, seatings)
    name = project.name if title is None else title
    # It is laid out at least as wide as A4 and as long as Letter, and scaled to the paper.
    scale = min(paper.short / A4.short, paper.long / LETTER.long)
    margin = max(MARGIN, NARROW_MARGIN / scale)
    box = QRectF(margin, margin, paper.short / scale - 2 * margin, paper.long / scale - 2 * margin)

    def paint(painter: QPainter) -> None:
        left = box.left()
        top = box.top()
        width = box.width()
        with saved(painter, scale=scale):
            paint_fitted(painter, QRectF(left, top, width, 6), "How to play", 4.6, LEFT, colour=MUTED)
            paint_title(painter, QRectF(left, top + 5.5, width, 12), name or "Minotaurus", 9)
            body = box.adjusted(0, _HEAD, 0, -_FOOT)
            body.setTop(_paint_pictures(painter, body, how))
            paint_column(painter, body, [_TwoColumns([section_items(it._replace(faces=())) for it in how.sections])])
            _paint_foot(painter, QRectF(left, box.bottom() - 4, width, 4), bool(how.changes))

    return Page(paper, paint)


def write_rules_card(
    path: PathLike, project: Project, paper: Paper, title: str, seatings: "SeatingTable | None" = None
) -> None:
    """Write the card as a PDF, which carries the design."""
    write_pdf(
        path, [rules_card(project, paper, title, seatings)], f"How to play {title}", packed_design(project, title)
    )


def section_items(section: Section, size: float = _TEXT) -> list[Item]:
    """A heading and its sentences, for any column. What differs from the rulebook has a star."""
    title = Paragraph(section.heading, size * 1.2, bold=True, above=size * 0.8)
    items: list[Item] = [title, *(_Rule(sentence, size) for sentence in section.sentences)]
    return [_BesideDice(section.faces, items)] if section.faces else items


def _paint_pictures(painter: QPainter, box: QRectF, how: HowToPlay) -> float:
    """Draw the race and the board, and below them the faces of the die. Returns where they end."""
    board = QRectF(box.right() - _BOARD, box.top(), _BOARD, _BOARD)
    paint_race(painter, QRectF(box.topLeft(), board.bottomLeft() - QPointF(BETWEEN_PICTURES, 0)))
    _paint_set_up(painter, board, how.position)
    faces = QRectF(box.left(), board.bottom() + BETWEEN_PICTURES, box.width(), FACES_HEIGHT)
    paint_faces(painter, faces, how)
    return faces.bottom()


def _paint_set_up(painter: QPainter, box: QRectF, position: Position) -> None:
    layout = position.layout
    # The coordinates keep their size on paper, so they take more spaces of a large board.
    margin = COORDINATE_MARGIN * max(1, max(layout.width, layout.height) / 32)
    with fitted(painter, layout, box.adjusted(0, -1, 3, 3), margin) as scale:
        paint_board(painter, position, GAME)
        paint_coordinates(painter, layout, size=min(max(0.55, 1.7 / scale), 3 / scale))


def _paint_foot(painter: QPainter, box: QRectF, has_changes: bool) -> None:
    half = box.width() / 2
    paint_fitted(painter, box.adjusted(half, 0, 0, 0), CREDIT, 2.5, RIGHT, colour=MUTED)
    if has_changes:
        _paint_star(painter, QPointF(box.left() + 2.6, box.center().y()), 1.9)
        paint_fitted(painter, box.adjusted(_INDENT, 0, -half, 0), CHANGED, 3, LEFT)
    else:
        paint_fitted(painter, box.adjusted(0, 0, -half, 0), "These are the rulebook's rules.", 3, LEFT)


def _paint_star(painter: QPainter, at: QPointF, radius: float) -> None:
    with saved(painter, at, radius):
        painter.setPen(pen(OUTLINE, 0.12))
        painter.setBrush(QColor("#ffb300"))
        painter.drawPath(_STAR)


def _paint_stack(painter: QPainter, items: Sequence[Item], left: float, width: float) -> None:
    paint_column(painter, QRectF(left, 0, width, math.inf), items)


@dataclass(frozen=True)
class _Rule:
    """A sentence with a bullet, or highlighted and with a star if it differs from the rulebook."""

    sentence: Sentence
    size: float

    def height(self, width: float) -> float:
        return self._words.height(width - self._indent - 1) + 0.3

    def paint(self, painter: QPainter, width: float) -> None:
        bullet = QPointF(self._indent * 0.45, 0.5 + self.size * 0.6)
        with saved(painter):
            if self.sentence.changed:
                painter.setBrush(QColor(HIGHLIGHT))
                painter.drawRoundedRect(QRectF(0, 0.25, width, self.height(width) - 0.3), 1, 1)
                _paint_star(painter, bullet, self.size / 2)
            else:
                painter.setBrush(QColor(MUTED))
                painter.drawEllipse(bullet, self.size / 7, self.size / 7)
        with saved(painter, QPointF(self._indent, 0)):
            self._words.paint(painter, width - self._indent - 1)

    @property
    def _indent(self) -> float:
        return _INDENT * self.size / _TEXT

    @property
    def _words(self) -> Paragraph:
        return Paragraph(self.sentence.text, self.size, above=0.5)


@dataclass(frozen=True)
class _BesideDice:
    """Items with the faces of the die that they are about to their left."""

    faces: Sequence[str]
    items: Sequence[Item]

    def height(self, width: float) -> float:
        return max(
            column_height(self.items, width - _DICE), 3 + self._pitch * math.ceil(len(self.faces) / self._across)
        )

    def paint(self, painter: QPainter, width: float) -> None:
        across = self._across
        pitch = self._pitch
        left = (_DICE - _GUTTER / 2 - across * pitch) / 2
        for index, face in enumerate(self.faces):
            row, column = divmod(index, across)
            paint_die(painter, QRectF(left + column * pitch, 3.5 + row * pitch, pitch - 1, pitch - 1), face)
        _paint_stack(painter, self.items, _DICE, width - _DICE)

    @property
    def _across(self) -> int:
        return math.ceil(math.sqrt(len(self.faces)))

    @property
    def _pitch(self) -> float:
        return {1: _DIE + 4, 2: _DIE - 2}.get(self._across, (_DICE - _GUTTER) / self._across)


@dataclass(frozen=True)
class _TwoColumns:
    """Whole sections in two columns that are as nearly equal as they can be."""

    sections: Sequence[Sequence[Item]]

    def height(self, width: float) -> float:
        return self._split(width)[0]

    def paint(self, painter: QPainter, width: float) -> None:
        _, count = self._split(width)
        for left, sections in (0, self.sections[:count]), ((width + _GUTTER) / 2, self.sections[count:]):
            _paint_stack(painter, list(chain(*sections)), left, (width - _GUTTER) / 2)

    def _split(self, width: float) -> tuple[float, int]:
        """The height of the longer column, and the number of sections in the first."""
        ends = list(accumulate(column_height(items, (width - _GUTTER) / 2) for items in self.sections))
        return min((max(end, ends[-1] - end), count) for count, end in enumerate(ends, 1))
