"""The game so far: a bar of the chances in the position in view, and the moves as sentences."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QFocusEvent, QFont, QHelpEvent, QHideEvent, QPainter, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from minotaurus.bots import COMPILING, Outlook
from minotaurus.explain import place_of, turn_at_the_table, turn_in_brief
from minotaurus.game import Entry, Position
from minotaurus.questions import ASSUMED_PLAY, Advice, advise
from minotaurus.work import Progress
from minotaurus_editor.window import players, settings
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.jobs import Job
from minotaurus_editor.window.play.game import Game, Stage
from minotaurus_editor.window.play.recap import MISTAKE, RecapView
from minotaurus_editor.window.toolkit import icons, theme
from minotaurus_editor.window.toolkit.charts import ShareBar
from minotaurus_editor.window.toolkit.widgets import button, configured, fill, label, plain_tip, row, sentence, set_role
from minotaurus_editor.window.turns import MoveList

Align = Qt.AlignmentFlag

_SHOWN = "play_chances"
_MOST_KEPT = 5000
_SPEEDS = {"Slow": 0.6, "Normal speed": 1.0, "Fast": 3.0, "At once": 1000.0}


class ChancesBar(QWidget):
    """A bar of each team's estimated chance in the position in view. While it is hidden, nothing is estimated."""

    def __init__(self, context: Context, game: Game, recap: RecapView) -> None:
        super().__init__()
        self._game = game
        self._recap = recap
        self._known: dict[Position, Advice] = {}
        self._asked: Position | None = None
        self.job = Job(context.jobs, self)
        self.job.progressed.connect(self._take_progress)
        self.job.finished.connect(self._take)
        self.job.failed.connect(lambda reason: self._show(None, "No estimate.", sentence(reason)))
        self.bar = ShareBar()
        self._caption = configured(label(role="muted"), minimumWidth=1)
        fill(self, self.bar, self._caption, margin=0, spacing=3)
        context.document.replaced.connect(self._known.clear)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._ask(None)

    def refresh(self) -> None:
        """Show the best estimate that is known for the position in view, or start making one."""
        if not self.isVisible():
            return
        game = self._game
        position = self._game.position_in_view
        looking_back = "" if game.reviewed is None else f" after turn {game.reviewed + 1}"
        if game.fault:
            self._show(None, "")
        elif turn := self._recap.turn_in_view:
            self._show_shares(turn.shares, looking_back)
        elif game.advice and game.advice.known:
            self._show_shares(game.advice.shares, " after the hint")
        elif advice := self._known.get(position):
            before_roll = " before the roll" if game.roll else ""
            self._show_shares(advice.shares, looking_back or before_roll)
        else:
            self._ask(position)
            return
        self._ask(None)

    def _ask(self, position: Position | None) -> None:
        if position is None:
            self.job.drop()
        elif position != self._asked:
            self.bar.fade()
            self._caption.setText("Estimating…")
            self.setToolTip("")
            # On one core, which leaves the others to the bots and to a hint.
            self.job.start(advise, position, workers=1)
        self._asked = position

    def _take_progress(self, progress: Progress) -> None:
        if progress.message == COMPILING:
            self._show(None, "No estimate yet: getting ready.", sentence(COMPILING))

    def _take(self, advice: Advice) -> None:
        if len(self._known) > _MOST_KEPT:
            self._known.clear()
        if self._asked and advice.known:
            self._known[self._asked] = replace(advice, position=self._asked)
            self.refresh()

    def _show_shares(self, shares: Mapping[str, Outlook], when: str) -> None:
        if winner := next((team for team, chance in shares.items() if chance.proved and chance.share), None):
            won = self._game.position_in_view.winner
            self._show(shares, winner.capitalize() + (" has won." if won else f" is sure to win{when}."))
            return
        each = "; ".join(f"{team} {chance}" for team, chance in shares.items())
        tip = f"Chances to win, with 95% intervals, if {ASSUMED_PLAY}: {each}."
        self._show(shares, f"Estimated chances{when or ' to win'}", tip)

    def _show(self, shares: Mapping[str, Outlook] | None, caption: str, tip: str = "") -> None:
        self.bar.show_shares(shares or {})
        self._caption.setText(players.named(caption))
        self.setToolTip(plain_tip(players.named(tip)) if tip else "")


class SentenceList(MoveList):
    """Each turn as a sentence, in two lines: what was done, and where."""

    def __init__(self) -> None:
        super().__init__(with_names=True)
        self.tags: Mapping[int, str] = {}
        self.setItemDelegate(_TwoLines(self))

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt would choose the first row, and so Tab, on its way past, would take the game back to its first turn."""
        row = self.currentRow()
        with QSignalBlocker(self):
            super().focusInEvent(event)
            self.setCurrentRow(row)

    def describe(self, item: QListWidgetItem, entry: Entry, number: int, names: dict[str, str]) -> None:
        """Give a row its first line. The place is worked out only for rows in sight, so a long game opens at once."""
        item.setText(players.named(turn_in_brief(entry.before, entry.turn), names))
        item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{number}. {item.text()}: {entry.turn}")

    def place_in_words(self, entry: Entry) -> str:
        """A row's second line."""
        place = place_of(entry.before, entry.turn.move)
        return players.named(place.where or ("" if entry.homecoming else str(place)), self._names)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (item := self.itemAt(event.pos())):
            before, turn, _ = self.entries[self.row(item)]
            item.setToolTip(plain_tip(f"{players.named(turn_at_the_table(before, turn))} ({turn})"))
        return super().viewportEvent(event)


class _TwoLines(QStyledItemDelegate):
    def __init__(self, moves: SentenceList) -> None:
        super().__init__(moves)
        self._moves = moves

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(1, 2 * self._moves.fontMetrics().height() + 10)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        entry = self._moves.entries[index.row()]
        colours = theme.current()
        font = self._moves.font()
        side = self._moves.fontMetrics().height() + 1
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colours.chosen))
        top = option.rect.adjusted(side + 9, 4, -4, 0)
        top.setHeight(side)
        below = top.translated(0, side)

        def write(line: QRect, text: str, colour: str, align: Align = Align.AlignLeft, bold: bool = False) -> None:
            font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
            painter.setFont(font)
            painter.setPen(QColor(colour))
            fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, line.width())
            painter.drawText(line, align | Align.AlignVCenter, fitted)

        painter.save()
        for line, icon in (top, icons.team_icon(entry.turn.team)), (below, icons.die_icon(entry.turn.roll)):
            icon.paint(painter, option.rect.left() + 4, line.top(), side, side)
        if entry.victim:
            ink = colours.warning
        elif entry.homecoming:
            ink = colours.accent
        else:
            ink = colours.text
        number = str(index.row() + 1)
        write(top, number, colours.muted, Align.AlignRight)
        top.setRight(top.right() - painter.fontMetrics().horizontalAdvance(number) - 6)
        write(top, index.data(), ink)
        irregular = "put right" if entry.turn.is_put_right else "miscount" if entry.turn.miscounted else ""
        if tag := self._moves.tags.get(index.row(), irregular):
            write(below, tag, colours.error if tag == MISTAKE else colours.accent, Align.AlignRight, bold=True)
            below.setRight(below.right() - painter.fontMetrics().horizontalAdvance(tag) - 6)
        write(below, self._moves.place_in_words(entry), colours.muted)
        painter.restore()


class MovesPanel(QWidget):
    """The left panel of Play mode: the chances, the moves so far, the speed and the Recap button."""

    def __init__(self, context: Context, game: Game, recap: RecapView) -> None:
        super().__init__()
        self._canvas = context.canvas
        self._game = game
        self._recap = recap
        self.chances = ChancesBar(context, game, recap)
        self.moves = SentenceList()
        self.moves.currentRowChanged.connect(game.review)
        self.moves.clicked.connect(lambda: context.canvas.setFocus())
        shown = configured(QCheckBox("Show the chances"), checked=settings.read(_SHOWN, True))
        shown.toggled.connect(self.chances.setVisible)
        shown.toggled.connect(lambda on: settings.write(_SHOWN, on))
        self._open = button("Recap", recap.open)
        self._open.setToolTip("Go over the game: its turning points, its mistakes and its luck")
        self._speed = configured(QComboBox(), accessibleName="Speed")
        self._speed.addItems(list(_SPEEDS))
        self._speed.setCurrentIndex(1)
        self._speed.setCurrentText(settings.read("play_speed", ""))
        self._speed.currentTextChanged.connect(self._set_speed)
        fill(self, shown, self.chances, self.moves, row(self._speed, self._open), margin=8)
        self.chances.setVisible(shown.isChecked())

    @property
    def speed(self) -> float:
        """The chosen speed of animations, as a multiple of the usual."""
        return _SPEEDS[self._speed.currentText()]

    def refresh(self) -> None:
        """Show the game as it now stands."""
        game = self._game
        self.moves.blockSignals(True)
        self.moves.show_entries(game.record)
        self.moves.setCurrentRow(-1 if game.reviewed is None else game.reviewed)
        self.moves.blockSignals(False)
        self.moves.tags = self._recap.moments
        self.moves.viewport().update()
        self._open.setEnabled(bool(game.record) and not (game.fault or self._recap.is_open))
        set_role(self._open, "primary" if game.stage is Stage.WON else "")
        self.chances.refresh()

    def _set_speed(self, name: str) -> None:
        settings.write("play_speed", name)
        self._canvas.speed = self.speed
