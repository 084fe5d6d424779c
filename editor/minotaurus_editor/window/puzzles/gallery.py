"""A puzzle at a glance: its card in the gallery, and its task, rolls and house rules beside the board."""

from collections import Counter
from collections.abc import Iterable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPixmap, QResizeEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from minotaurus.board import TEAMS
from minotaurus.files import MAX_GRADE
from minotaurus.game import Question, Turn
from minotaurus.puzzles import plain_task, rolls_in_play, rules_in_force, task
from minotaurus_editor.drawing.board.scene import painted_scene, scene_of
from minotaurus_editor.drawing.shapes import pen, saved
from minotaurus_editor.drawing.style import GAME
from minotaurus_editor.window.puzzles.shelves import Card
from minotaurus_editor.window.solve.rolls import RollStrip
from minotaurus_editor.window.toolkit import icons, theme
from minotaurus_editor.window.toolkit.widgets import fill, label, plain_tip

_THUMBNAIL = 124
_RIM = 5
_DOT_PITCH = 8
_LONGEST_NAME = 60
_LONGEST_LESSON = 300


class Gallery(QListWidget):
    """A grid of puzzles' cards. `chosen` is emitted with the card that the user picks."""

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.cards: list[Card] = []
        self.solved: set[str] = set()
        self.setAccessibleName("Puzzles")
        self.setProperty("role", "bare")
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setItemDelegate(_CardPainter(self))
        # Not the current row, which also changes when the list takes the focus.
        self.itemSelectionChanged.connect(self._choose)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The cards flow anew, which would carry the chosen one out of sight."""
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.doItemsLayout()
            self.scrollTo(self.currentIndex())

    def show_cards(self, cards: list[Card]) -> None:
        """Show these puzzles."""
        with QSignalBlocker(self):
            self.clear()
            self.cards = cards
            for card in cards:
                QListWidgetItem(card.name, self).setToolTip(plain_tip(f"{card.name}. {plain_task(card.question)}"))

    def show_ticks(self, stored: set[str]) -> None:
        """Tick the puzzles that have one of these keys."""
        # A card's keys are slow to work out, so they are not asked for while there are no ticks.
        self.solved = {card.key for card in self.cards if stored and stored.intersection(card.keys)}
        for row, card in enumerate(self.cards):
            said = [card.name, _short_task(card.question)]
            if self.solved and card.key in self.solved:
                said.append("solved")
            if card.grade:
                said.append(f"grade {card.grade}")
            self.item(row).setData(Qt.ItemDataRole.AccessibleTextRole, ", ".join(said))
        self.viewport().update()

    def point_at(self, card: Card | None) -> None:
        """Select a card, or none, without emitting `chosen`."""
        with QSignalBlocker(self):
            self.setCurrentRow(self.cards.index(card) if card in self.cards else -1)

    def _choose(self) -> None:
        for item in self.selectedItems():
            self.chosen.emit(self.cards[self.row(item)])


class _CardPainter(QStyledItemDelegate):
    def __init__(self, gallery: Gallery) -> None:
        super().__init__(gallery)
        self._gallery = gallery
        self._thumbnails: dict[str, QPixmap] = {}

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(_THUMBNAIL + 2 * _RIM, _THUMBNAIL + 3 * _RIM + 2 * self._gallery.fontMetrics().height())

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        card = self._gallery.cards[index.row()]
        colours = theme.current()
        box = QRectF(option.rect)
        metrics = self._gallery.fontMetrics()
        selected = option.state & QStyle.StateFlag.State_Selected
        with saved(painter, box.topLeft() + QPointF(_RIM, _RIM)):
            if selected or option.state & QStyle.StateFlag.State_MouseOver:
                painter.setPen(pen(colours.accent if selected else colours.hover, 1))
                painter.setBrush(QColor(colours.chosen if selected else colours.hover))
                painter.drawRoundedRect(QRectF(0.5 - _RIM, 0.5 - _RIM, box.width() - 1, box.height() - 1), 8, 8)
            painter.drawPixmap(0, 0, self._thumbnail(card))
            words = QRectF(1, _THUMBNAIL + 3, _THUMBNAIL - 2, metrics.height())
            painter.setPen(QColor(colours.text))
            name = card.name.removeprefix("Lesson ") if card.lesson else card.name
            painter.drawText(words, metrics.elidedText(name, Qt.TextElideMode.ElideRight, _THUMBNAIL - 2))
            words.translate(0, metrics.height())
            painter.setPen(QColor(colours.muted))
            painter.drawText(words, "Lesson" if card.lesson else _short_task(card.question))
            if card.grade:
                _paint_grade(painter, card.grade, words)
            if card.key in self._gallery.solved:
                _paint_tick(painter, QPointF(_THUMBNAIL - 18, 18))

    def _thumbnail(self, card: Card) -> QPixmap:
        if card.key not in self._thumbnails:
            density = self._gallery.devicePixelRatioF()
            box = QRectF(0, 0, _THUMBNAIL, _THUMBNAIL)
            picture = QPixmap(QSize(_THUMBNAIL, _THUMBNAIL) * density)
            self._thumbnails[card.key] = picture
            picture.setDevicePixelRatio(density)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                with painted_scene(painter, box, card.question.position, scene_of(card.question), GAME):
                    pass
                corners = QPainterPath()
                corners.addRect(box)
                corners.addRoundedRect(box, 6, 6)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
                painter.fillPath(corners, QColor("#000000"))
        return self._thumbnails[card.key]


def _short_task(question: Question) -> str:
    return f"Defend for {question.turns}" if question.solver else f"{question.goal.capitalize()} in {question.turns}"


def _paint_grade(painter: QPainter, grade: int, line: QRectF) -> None:
    """A row of dots at the right end of a line, with a large one for each level of the grade."""
    colours = theme.current()
    painter.setPen(Qt.PenStyle.NoPen)
    for place in range(MAX_GRADE):
        reached = place < grade
        radius = 3 if reached else 1.5
        painter.setBrush(QColor(colours.accent if reached else colours.disabled))
        at = QPointF(line.right() - _DOT_PITCH * (MAX_GRADE - place - 0.5), line.center().y())
        painter.drawEllipse(at, radius, radius)


def _paint_tick(painter: QPainter, at: QPointF) -> None:
    with saved(painter, at, 13):
        painter.setPen(pen(theme.LIGHT.accent, 0.12))
        painter.setBrush(QColor("#ffffff"))
        painter.drawEllipse(QPointF(), 1, 1)
        painter.setPen(pen(theme.LIGHT.accent, 0.26))
        painter.drawPolyline([QPointF(-0.45, 0.02), QPointF(-0.12, 0.36), QPointF(0.46, -0.32)])


class PuzzleBrief(QWidget):
    """What a person must know to solve a puzzle: its task, each team's rolls, and any house rules."""

    def __init__(self) -> None:
        super().__init__()
        self._name = label(role="heading", wrap=True)
        self._task = label(role="title", wrap=True)
        self._rules = label(role="muted", wrap=True)
        self._lesson = label(wrap=True)
        self._name.setMinimumWidth(1)  # A long word must not widen the panel.
        self.rows = [(QLabel(), label(), RollStrip("does not move")) for _ in TEAMS]
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(2, 1)
        for row, widgets in enumerate(self.rows):
            for column, widget in enumerate(widgets):
                grid.addWidget(widget, row, column)
        fill(self, self._name, self._task, self._lesson, grid, self._rules, margin=0)

    def show_puzzle(self, card: Card, played: Iterable[Turn] = ()) -> None:
        """Show a puzzle, with the rolls of the turns `played` faded."""
        name = card.name
        question = card.question
        self._lesson.setText(card.lesson[:_LONGEST_LESSON])
        self._lesson.setVisible(bool(card.lesson))
        self._name.setText(name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…")
        self._task.setText(plain_task(question))
        self._task.setToolTip(task(question))
        self._rules.setText(" ".join(rules_in_force(question)))
        used = Counter(turn.team for turn in played)
        teams = list(rolls_in_play(question).items())
        for row, (mark, team_name, strip) in enumerate(self.rows):
            for widget in mark, team_name, strip:
                widget.setVisible(row < len(teams))
            if row < len(teams):
                team, rolls = teams[row]
                mark.setPixmap(icons.team_icon(team).pixmap(icons.SIZE))
                team_name.setText(team.capitalize())
                strip.setAccessibleName(f"{team.capitalize()}'s rolls")
                strip.show_rolls(rolls, range(used[team], len(rolls)))
