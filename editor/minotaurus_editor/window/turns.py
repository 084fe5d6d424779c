"""How turns are shown in every mode: in a list, and on the board."""

import math
from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from minotaurus.board import Space, Wall
from minotaurus.game import Entry, Turn
from minotaurus_editor.drawing.board.figures import paint_hero
from minotaurus_editor.drawing.board.marks import paint_turn
from minotaurus_editor.drawing.board.position import middle
from minotaurus_editor.drawing.shapes import centre, pen, polygon, saved
from minotaurus_editor.drawing.style import DANGER, GAME, TEAM_COLOURS
from minotaurus_editor.window import players
from minotaurus_editor.window.toolkit import icons

_ICONS = QSize(2 * icons.SIZE + 4, icons.SIZE)
_RAYS = 10


class MoveList(QListWidget):
    """A list of turns, each with its team, its roll and its move."""

    def __init__(self, with_names: bool = False) -> None:
        super().__init__()
        self._with_names = with_names
        self.entries: list[Entry] = []
        self._names: dict[str, str] = {}
        self.setAccessibleName("Moves")
        self.setIconSize(_ICONS)
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def show_entries(self, entries: list[Entry], numbers: Sequence[int] = ()) -> None:
        """Show these turns, numbered by `numbers` or else from 1. Rows that are unchanged are kept."""
        names = players.names() if self._with_names else {}
        kept = sum(old is new for old, new in zip(self.entries, entries, strict=False)) if names == self._names else 0
        while self.count() > kept:
            self.takeItem(self.count() - 1)
        for index, entry in enumerate(entries[kept:], kept):
            self.describe(QListWidgetItem(self), entry, numbers[index] if numbers else index + 1, names)
        if kept < len(entries):
            self.scrollToBottom()
        self.entries = entries
        self._names = names

    def describe(self, item: QListWidgetItem, entry: Entry, number: int, names: dict[str, str]) -> None:
        """Fill in one row. `names` are the players', by team."""
        turn = entry.turn
        words = [f"{number}.", names.get(turn.team), str(turn.move), players.named(entry.news, names)]
        item.setIcon(_icon(turn.team, turn.roll))
        item.setText("  ".join(filter(None, words)))
        item.setData(Qt.ItemDataRole.AccessibleTextRole, players.named(f"{number}. {turn} {entry.news}", names))
        font = item.font()
        font.setBold(bool(entry.news))
        item.setFont(font)


@cache
def _icon(team: str, roll: str) -> QIcon:
    picture = QPixmap(_ICONS * 2)
    picture.fill(Qt.GlobalColor.transparent)
    side = picture.height()
    with QPainter(picture) as painter:
        icons.team_icon(team).paint(painter, 0, 0, side, side)
        icons.die_icon(roll).paint(painter, picture.width() - side, 0, side, side)
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)
    return icon


def paint_entry(painter: QPainter, entry: Entry, opacity: float) -> None:
    """Draw a turn's arrow. A capture is a burst where it happened, with a dotted line back to the victim's block."""
    layout = entry.before.layout
    end = entry.turn.move.destination
    with saved(painter):
        painter.setOpacity(opacity)
        paint_turn(painter, layout, entry.turn)
    if entry.victim and isinstance(end, Space):
        at = centre(end)
        block = layout.block(entry.victim)
        rays = [(math.pi * ray / _RAYS, 0.75 if ray % 2 else 1.3) for ray in range(2 * _RAYS)]
        with saved(painter):
            painter.setPen(pen(TEAM_COLOURS[entry.victim], 0.14, Qt.PenStyle.DotLine))
            painter.drawLine(at, middle(block))
            painter.setPen(pen(DANGER, 0.14))
            painter.setBrush(QColor("#fff3d6"))
            painter.drawPath(polygon((at.x() + far * math.cos(to), at.y() + far * math.sin(to)) for to, far in rays))
            painter.setOpacity(0.75)
            paint_hero(painter, entry.victim, at, GAME, 0.8)


def landing(turn: Turn) -> tuple[Space, ...]:
    """The spaces on which a turn's piece or wall ends. A pass has none."""
    end = turn.move.destination
    if isinstance(end, Wall):
        return tuple(end)
    return (end,) if end else ()
