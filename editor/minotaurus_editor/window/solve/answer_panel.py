"""The answer in words, the view that goes with it, and the search's progress."""

from collections.abc import Callable, Sequence
from typing import Protocol

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QProgressBar, QSizePolicy, QWidget

from minotaurus import Chance
from minotaurus.game import Position, Turn
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.players import named
from minotaurus_editor.window.solve.words import AnswerWords
from minotaurus_editor.window.toolkit.charts import ChanceChart
from minotaurus_editor.window.toolkit.widgets import Fold, button, fill, icon_button, label, row, set_text


class SearchStarter(Protocol):
    """How a view asks Solve mode for one more search."""

    def __call__(self, done: Callable[..., object], function: Callable[..., object], *arguments: object) -> None:
        """Call one of the library's searches in the worker, and `done` with its result unless the question changes."""


class AnswerView(QWidget):
    """The base of the three kinds of answer: a line, a ranking and odds. It has a part of the panel, and the board."""

    changed = Signal()
    """It has other words, or another line."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.canvas = context.canvas
        self.words = AnswerWords("")

    def present(self) -> None:
        """Take the canvas, which is clear: its tool, its layers and what it shows."""

    def leave(self) -> None:
        """Stop timers and animations."""

    def picture(self) -> tuple[Position, Sequence[Turn]]:
        """What a saved picture shows."""
        return self.canvas.position, ()


class AnswerPanel(QWidget):
    """The right panel of Solve mode."""

    stop_asked = Signal()
    picture_asked = Signal()
    dismissed = Signal()

    def __init__(self, views: Sequence[AnswerView]) -> None:
        super().__init__()
        self._views = views
        self.headline = label(role="banner", wrap=True)
        self.summary = label(wrap=True)
        self._assumed = label(role="muted", wrap=True)
        self.summary.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.summary.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._stale = label("Out of date: the pieces or the question have changed. Ask again.", "warning", wrap=True)
        card = QFrame()
        card.setProperty("role", "card")
        self.estimate = label(role="warning", wrap=True)
        fill(card, self._stale, self.headline, self.summary, self.estimate, self._assumed)
        self.details = label(role="muted", wrap=True)
        self._details_fold = Fold("Details", self.details)
        self.chart_so_far = ChanceChart()
        self._bar = QProgressBar(maximum=0, textVisible=False)
        self._status = label(role="muted", wrap=True)
        self._stop = button("Stop", self.stop_asked.emit, "stop")
        self._save = icon_button("export", "Save a picture", self.picture_asked.emit)
        self._dismiss = icon_button("close", "Put the answer away", self.dismissed.emit)
        self._stop.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._filler = QWidget()
        for part in *views, self._filler:
            part.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        # A click on Stop that comes just too late must not put the answer away.
        footer = row(self._stop, self._status, row(self._save, self._dismiss, spacing=2))
        fill(self, card, self._details_fold, self.chart_so_far, *views, self._filler, self._bar, footer, spacing=6)

    def show_message(self, message: str, detail: str = "", role: str = "title") -> None:
        """Show words in place of an answer."""
        self._show(None, "", message, detail, role)
        self._status.clear()

    def show_view(self, view: AnswerView, stale: bool, said_already: Sequence[str] = ()) -> None:
        """Show an answer, without the assumptions that are `said_already`. A `stale` one's question has changed."""
        words = view.words
        assumed = " ".join(assumption for assumption in words.assumptions if assumption not in said_already)
        self._show(view, words.headline, words.summary, assumed, "muted" if stale else "", stale)
        self._status.clear()

    def show_busy(self, busy: bool) -> None:
        """Show or hide the progress bar and the Stop button."""
        self._bar.setVisible(busy)
        self._stop.setVisible(busy)
        if busy:
            self._save.hide()
            self._dismiss.hide()
        else:
            self.chart_so_far.hide()

    def show_progress(self, known: str, effort: str, chances: Sequence[Chance] = ()) -> None:
        """Show what a running search knows so far: under the question, or in the footer if an answer is there."""
        self.chart_so_far.show_chances(chances)
        self.chart_so_far.setVisible(bool(chances))
        if self._filler.isHidden():
            self._status.setText(named(known))
        else:
            self._assumed.setText(named(known))
            self._assumed.show()
            self._status.setText(effort)

    def _show(
        self, view: AnswerView | None, headline: str, summary: str, detail: str, role: str, stale: bool = False
    ) -> None:
        self.headline.setText(named(headline))
        self.headline.setVisible(bool(headline) and not stale)
        set_text(self.summary, named(summary), role)
        self.summary.setVisible(bool(summary))
        self._assumed.setText(named(detail))
        self._assumed.setVisible(bool(detail))
        self._stale.setVisible(stale)
        self.estimate.setText(named(view.words.estimate) if view and not stale else "")
        self.estimate.setVisible(bool(self.estimate.text()))
        self.details.setText(named(view.words.details) if view else "")
        self._details_fold.setVisible(view is not None and not stale)
        for other in self._views:
            if other is not view:
                other.hide()
        self._filler.setVisible(view is None)
        self._save.setVisible(view is not None and not stale)
        self._dismiss.setVisible(view is not None)
        if view:
            view.setEnabled(not stale)
            view.show()
