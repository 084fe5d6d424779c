"""Text and dice set one under another, in millimetres. What is too long for its box is set smaller, never cut off."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from minotaurus.game import Turn
from minotaurus_editor.drawing.board.figures import paint_die, paint_hero
from minotaurus_editor.drawing.board.marks import paint_badge
from minotaurus_editor.drawing.lettering import LEFT, paint_fitted, paint_title
from minotaurus_editor.drawing.shapes import FONT_PIXELS, saved, scalable_font
from minotaurus_editor.drawing.style import INK, OUTLINE, TEAM_COLOURS

MUTED = "#5d666c"
BODY = 3.1
"""The size of ordinary text."""

_WRAPPED = Qt.TextFlag.TextWordWrap.value | Qt.TextFlag.TextDontClip.value
_LABEL = 20.0
_DIE_PITCH = 8.0
_MOVE_PITCH = 4.7


class Item(Protocol):
    """Anything that can be set in a column. The classes below are items, and so are the documents' own parts."""

    def height(self, width: float) -> float:
        """The height that it needs in a column of this width."""

    def paint(self, painter: QPainter, width: float) -> None:
        """Draw it downwards from the painter's origin."""


@dataclass(frozen=True)
class Paragraph:
    """Plain text that wraps, with some room `above` it."""

    text: str
    size: float = BODY
    bold: bool = False
    colour: str = OUTLINE
    above: float = 0.6

    def height(self, width: float) -> float:
        needed = QFontMetricsF(scalable_font(self.bold)).boundingRect(self._room(width), _WRAPPED, self.text)
        return self.above + needed.height() * self.size / FONT_PIXELS

    def paint(self, painter: QPainter, width: float) -> None:
        with saved(painter, QPointF(0, self.above), self.size / FONT_PIXELS):
            painter.setFont(scalable_font(self.bold))
            painter.setPen(QColor(self.colour))
            painter.drawText(self._room(width), _WRAPPED, self.text)

    def _room(self, width: float) -> QRectF:
        return QRectF(0, 0, width / self.size * FONT_PIXELS, FONT_PIXELS)


@dataclass(frozen=True)
class Title:
    """A user's text, on one line."""

    text: str

    def height(self, width: float) -> float:
        return 5.0

    def paint(self, painter: QPainter, width: float) -> None:
        paint_title(painter, QRectF(0, 0, width, 5), self.text, 3.8)


def heading(text: str, above: float = 4) -> Paragraph:
    """A bold paragraph."""
    return Paragraph(text, bold=True, above=above)


@dataclass(frozen=True)
class LabelledText:
    """Text with a grey label to its left."""

    label: str
    text: str

    def height(self, width: float) -> float:
        return max(Paragraph(self.label).height(_LABEL), Paragraph(self.text).height(width - _LABEL))

    def paint(self, painter: QPainter, width: float) -> None:
        Paragraph(self.label, colour=MUTED).paint(painter, _LABEL)
        with saved(painter, QPointF(_LABEL, 0)):
            Paragraph(self.text).paint(painter, width - _LABEL)


@dataclass(frozen=True)
class TeamRolls:
    """A team's name, and its rolls as dice."""

    team: str
    rolls: Sequence[str]

    def height(self, width: float) -> float:
        return 0.6 + _DIE_PITCH * max(math.ceil(len(self.rolls) / self._across(width)), 1)

    def paint(self, painter: QPainter, width: float) -> None:
        with saved(painter, QPointF(2.2, 4.8), 4.8):
            paint_hero(painter, self.team, QPointF(), INK)
        paint_fitted(painter, QRectF(5.5, 1, _LABEL - 6.5, 7), self.team.capitalize(), BODY, LEFT)
        for index, roll in enumerate(self.rolls):
            down, across = divmod(index, self._across(width))
            paint_die(painter, QRectF(_LABEL + across * _DIE_PITCH, 1 + down * _DIE_PITCH, 7, 7), roll)
        if not self.rolls:
            paint_fitted(painter, QRectF(_LABEL, 1, width - _LABEL, 7), "does not move", BODY, LEFT, colour=MUTED)

    def _across(self, width: float) -> int:
        return max(int((width - _LABEL + 1) // _DIE_PITCH), 1)


@dataclass(frozen=True)
class PlayedTurn:
    """A turn of a solution on one line: its number, die, team, move and any `news` such as a capture."""

    number: int
    turn: Turn
    news: str
    bold: bool

    def height(self, width: float) -> float:
        return _MOVE_PITCH

    def paint(self, painter: QPainter, width: float) -> None:
        turn = self.turn
        paint_badge(painter, QPointF(1.9, 2.6), str(self.number), TEAM_COLOURS[turn.team], 1.8)
        paint_die(painter, QRectF(5, 0.6, 4, 4), turn.roll)
        paint_fitted(painter, QRectF(10.5, 0.6, 12, 4), turn.team, BODY, LEFT, colour=MUTED)
        words = f"{turn.move}  {self.news}".strip()
        paint_fitted(painter, QRectF(23, 0.6, width - 23, 4), words, BODY, LEFT, bold=self.bold)


def column_height(items: Sequence[Item], width: float) -> float:
    """The height of the items, one under another."""
    return sum(item.height(width) for item in items)


def paint_column(painter: QPainter, box: QRectF, items: Sequence[Item]) -> None:
    """Draw the items one under another, all of them smaller if the box is too short for them."""
    scale = 1.0
    while box.height() < math.inf and column_height(items, box.width() / scale) * scale > box.height():
        scale /= 1.04
    with saved(painter, box.topLeft(), scale):
        for item in items:
            item.paint(painter, box.width() / scale)
            painter.translate(0, item.height(box.width() / scale))
