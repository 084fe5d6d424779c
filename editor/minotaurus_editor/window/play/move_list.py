"""The game's turns, one to a row."""

from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from minotaurus.search.story import Entry
from minotaurus_editor.window import icons

_ICONS = QSize(2 * icons.SIZE + 4, icons.SIZE)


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
