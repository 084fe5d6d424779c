"""Solving by hand: joins an attempt to the board and to its page of the panel."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QFrame, QWidget

from minotaurus.game.question import Question
from minotaurus.search.story import turn_numbers
from minotaurus_editor.drawing.marks import paint_highlight, paint_turn
from minotaurus_editor.window.main_window import MainWindow
from minotaurus_editor.window.play.marks import paint_entry
from minotaurus_editor.window.play.move_list import MoveList
from minotaurus_editor.window.puzzles import words
from minotaurus_editor.window.puzzles.attempt import WHERE_TO, WHICH_PIECE, Attempt, Stage
from minotaurus_editor.window.puzzles.brief import Brief
from minotaurus_editor.window.puzzles.shelves import Card, mark_solved
from minotaurus_editor.window.tools.move_picker import MovePicker, spaces_of
from minotaurus_editor.window.widgets import button, fill, label, row, set_role

_HINT_COLOUR = "#ffb020"
_KEYS = {Stage.SOLVED: "Space goes on to the next puzzle.", Stage.FAILED: "Space takes the move back."}


class SolvingPage(QWidget):
    solved = Signal()
    next_asked = Signal()
    share_asked = Signal(object)

    def __init__(self, window: MainWindow, card: Card) -> None:
        super().__init__()
        self._canvas, self.card, self._on_board = window.canvas, card, False
        self._offered: Question | None = None
        self.attempt = Attempt(window.canvas, card.question, self)
        self.attempt.changed.connect(self._refresh)
        self.attempt.solved.connect(self._record)
        self._tool = _SolvingTool(window, self)
        self.brief, self._headline, self._detail, self._moves = Brief(), label(), label(wrap=True), MoveList()
        self._moves.setSelectionMode(MoveList.SelectionMode.NoSelection)
        self._detail.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self._detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._hint = button("", self._acting(self.attempt.ask_for_hint), "help")
        self._go_on = button("", self._acting(self.go_on), primary=True)
        self._restart = button("Start over", self._acting(lambda: self.begin(self.card)), "first")
        share = button("Share…", lambda: self.share_asked.emit(self.card), "export")
        status = QFrame()
        status.setProperty("role", "card")
        fill(status, self._headline, self._detail, self._hint, self._go_on)
        fill(self, self.brief, status, self._moves, row(self._restart, share), spacing=10)

    def begin(self, card: Card) -> None:
        self.card, self._offered = card, None
        self.attempt.begin(card.question)

    def present(self) -> None:
        self._on_board, self._offered = True, None
        self.attempt.runner.warm_up()
        self._canvas.set_layer("turns", self._paint_turns)
        self._canvas.set_tool(self._tool)
        self._canvas.set_layer("hint", self._paint_hint, above_pieces=True)
        self._refresh()

    def leave(self) -> None:
        self._on_board = False
        self.attempt.suspend()

    def go_on(self) -> None:
        if self.attempt.stage is Stage.SOLVED:
            self.next_asked.emit()
        elif self.attempt.stage in (Stage.REFUTING, Stage.FAILED):
            self.attempt.try_again()

    def _acting(self, deed: Callable[[], object]) -> Callable[[], None]:
        """The keys belong to the board again after a button has done its work."""

        def act() -> None:
            self._canvas.setFocus()
            deed()

        return act

    def _record(self) -> None:
        mark_solved(self.card)
        self.solved.emit()

    def _refresh(self) -> None:
        attempt, stage = self.attempt, self.attempt.stage
        if not self._on_board:
            return
        self._canvas.show_position(attempt.position)
        self._tool.idle_hint = _KEYS.get(stage, "")
        offer = attempt.rest if stage is Stage.TO_MOVE else None
        if offer is None:
            self._tool.withdraw()
        elif offer is not self._offered:
            self._tool.offer(offer.next_position, offer.schedule[0][1])
        self._offered = offer

        line = [entry.turn for entry in attempt.entries]
        self.brief.show_puzzle(self.card.name, attempt.puzzle, line)
        self._moves.show_entries(attempt.entries, turn_numbers(line))
        headline, role, detail = words.status(attempt, self.card.themes, self._tool.must_pass)
        self._headline.setText(headline)
        set_role(self._headline, role)
        self._detail.setText(detail)
        over = stage in (Stage.REFUTING, Stage.FAILED, Stage.SOLVED)
        self._hint.setVisible(not over)
        self._hint.setText("Hint: where to?" if attempt.hints_asked else "Hint: which piece?")
        self._hint.setEnabled(stage is Stage.TO_MOVE and attempt.hints_asked < WHERE_TO and not self._tool.must_pass)
        self._go_on.setVisible(over)
        self._go_on.setText("Next puzzle" if stage is Stage.SOLVED else "Try again")
        self._restart.setEnabled(bool(line))

    def _paint_turns(self, painter: QPainter) -> None:
        """The answer to the user's latest move: all of a refutation, or else the defence."""
        attempt = self.attempt
        if attempt.stage in (Stage.REFUTING, Stage.FAILED):
            shown = attempt.entries[attempt.sound_entries :]
        else:
            shown = (
                attempt.entries[-1:]
                if attempt.stage is Stage.SOLVED
                else attempt.entries[1 - len(attempt.position.players) :]
            )
        for entry in shown[: len(shown) - self._canvas.animating]:
            if entry.turn.move.destination is not None:
                paint_entry(painter, entry, 0.45 if attempt.stage is Stage.TO_MOVE else 0.85)

    def _paint_hint(self, painter: QPainter) -> None:
        attempt = self.attempt
        if attempt.stage is Stage.TO_MOVE and (hint := attempt.hint):
            if attempt.hints_asked >= WHICH_PIECE and hint.move.origin:
                paint_highlight(painter, spaces_of(attempt.position, hint.move.origin), _HINT_COLOUR)
            if attempt.hints_asked >= WHERE_TO:
                paint_turn(painter, attempt.position.layout, hint, label="?")


class _SolvingTool(MovePicker):
    """Adds the keys for the hint and the main button."""

    def __init__(self, window: MainWindow, page: SolvingPage) -> None:
        super().__init__(window, page.attempt.play)
        self._page = page

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Space and self._page.attempt.stage is not Stage.TO_MOVE:
            if not event.isAutoRepeat():
                self._page.go_on()
        elif event.key() == Qt.Key.Key_H:
            self._page.attempt.ask_for_hint()
        else:
            return super().key(event)
        return True
