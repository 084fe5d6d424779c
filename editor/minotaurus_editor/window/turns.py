"""How turns are shown in every mode: in a list, on the board and in words."""

import math
from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from minotaurus.board.spaces import Space
from minotaurus.game.position import Position
from minotaurus.game.rolls import JUMP, MINOTAUR, WALL
from minotaurus.search.story import Entry
from minotaurus_editor.drawing.board import middle
from minotaurus_editor.drawing.figures import paint_hero
from minotaurus_editor.drawing.marks import paint_turn
from minotaurus_editor.drawing.shapes import centre, pen, polygon, saved
from minotaurus_editor.drawing.style import DANGER, GAME, TEAM_COLOURS
from minotaurus_editor.window import icons

_ICONS = QSize(2 * icons.SIZE + 4, icons.SIZE)
_RAYS = 10


class MoveList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: list[Entry] = []
        self.setAccessibleName("Moves")
        self.setIconSize(_ICONS)
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def show_entries(self, entries: list[Entry], numbers: Sequence[int] = ()) -> None:
        kept = sum(old is new for old, new in zip(self._shown, entries, strict=False))
        while self.count() > kept:
            self.takeItem(self.count() - 1)
        for index, entry in enumerate(entries[kept:], kept):
            turn, number = entry.turn, numbers[index] if numbers else index + 1
            item = QListWidgetItem(_icon(turn.team, turn.roll), f"{number}.  {turn.move}  {entry.news}".strip(), self)
            item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{number}. {turn} {entry.news}")
            font = item.font()
            font.setBold(bool(entry.news))
            item.setFont(font)
        if kept < len(entries):
            self.scrollToBottom()
        self._shown = entries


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
    """A turn's arrow. A capture is a burst where it happened, and a dotted line back to the victim's block."""
    layout, end = entry.before.layout, entry.turn.move.destination
    with saved(painter):
        painter.setOpacity(opacity)
        paint_turn(painter, layout, entry.turn)
    if entry.victim and isinstance(end, Space):
        at, block = centre(end), layout.block(entry.victim)
        rays = [(math.pi * ray / _RAYS, 0.75 if ray % 2 else 1.3) for ray in range(2 * _RAYS)]
        with saved(painter):
            painter.setPen(pen(TEAM_COLOURS[entry.victim], 0.14, Qt.PenStyle.DotLine))
            painter.drawLine(at, middle(block))
            painter.setPen(pen(DANGER, 0.14))
            painter.setBrush(QColor("#fff3d6"))
            painter.drawPath(polygon((at.x() + far * math.cos(to), at.y() + far * math.sin(to)) for to, far in rays))
            painter.setOpacity(0.75)
            paint_hero(painter, entry.victim, at, GAME, 0.8)


def instruction(position: Position, roll: str) -> str:
    if roll == WALL:
        return f"Place a wall ({position.spare_walls} spare) or move one." if position.spare_walls else "Move a wall."
    limit = "" if position.rules.exact_steps else "up to "
    if roll == MINOTAUR:
        return f"Move the Minotaur {limit}{_steps(position.rules.minotaur_steps)}."
    return f"Move a hero {limit}{'3 steps, over a hedge if you like' if roll == JUMP else _steps(roll)}."


def _steps(count: object) -> str:
    return f"{count} step{'s' * (str(count) != '1')}"
