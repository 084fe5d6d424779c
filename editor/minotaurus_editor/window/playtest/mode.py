"""Runs a playtest of the document's labyrinth, and shows its heat maps on the board."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QProgressBar, QSpinBox, QWidget

from minotaurus.game.position import Position
from minotaurus.play.findings import Playtest
from minotaurus.play.playtesting import DEFAULT_GAMES, MOST_GAMES, playtest
from minotaurus.search.control import Progress
from minotaurus_editor.drawing.marks import paint_heat
from minotaurus_editor.window.modes import Mode, Panel
from minotaurus_editor.window.playtest.findings_view import FindingsView
from minotaurus_editor.window.runner import Runner
from minotaurus_editor.window.widgets import STRETCH, button, fill, label, row, sentence, set_role

if TYPE_CHECKING:
    from minotaurus_editor.window.main_window import MainWindow

_INVITATION = (
    "Bots play this labyrinth many times, with its house rules and its players. "
    "See whether a corner is favoured, how long games take, and where things happen."
)
_OUTDATED = "The labyrinth, its rules or its players have changed. Run the playtest again."
_PROGRESS_STEPS = 1000


class PlaytestMode(Mode):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._tested: Position | None = None
        """The opening of the playtest that is running, or was run last."""
        self._result: Playtest | None = None
        self.games = QSpinBox(minimum=1, maximum=MOST_GAMES, singleStep=100, value=DEFAULT_GAMES, suffix=" games")
        self.games.setAccessibleName("Games")
        self._seed = QSpinBox(maximum=999_999, prefix="seed ")
        self._seed.setAccessibleName("Seed")
        self._button = button("Run", self._run_or_stop, primary=True)
        self._bar = QProgressBar(maximum=_PROGRESS_STEPS, textVisible=False)
        self._status, self.findings, self._panel = label(_INVITATION, "muted", wrap=True), FindingsView(), QWidget()
        fill(
            self._panel,
            row(self.games, self._seed, self._button),
            self._bar,
            self._status,
            self.findings,
            STRETCH,
            spacing=10,
        )
        self._bar.hide()

        self._runner = Runner(self)
        self._runner.busy_changed.connect(self._show_busy)
        self._runner.progressed.connect(self._show_progress)
        self._runner.finished.connect(self._show_result)
        self._runner.failed.connect(lambda reason: self._say(sentence(reason), "error"))
        self.findings.heat_chosen.connect(self._show_board)
        self.document.replaced.connect(self._forget)
        self.document.changed.connect(self._follow_document)

    def panels(self) -> list[Panel]:
        return [Panel("Playtest", self._panel, width=360)]

    def activate(self) -> None:
        self._show_board()

    @property
    def _opening(self) -> Position:
        project = self.document.project
        return Position.opening(project.layout, project.rules, project.setup.players)

    def _run_or_stop(self) -> None:
        if self._runner.busy:
            self._runner.stop()
            return
        self._tested, self._result = self._opening, None
        self.findings.show_result(None)
        self._say("Starting…")
        self._runner.start(playtest, self.document.project, self.games.value(), self._seed.value())

    def _forget(self) -> None:
        self._tested = self._result = None
        self._withdraw(_INVITATION)

    def _follow_document(self) -> None:
        """Findings take a while to get, so they are kept for an undo."""
        if self._tested and self._tested != self._opening:
            self._withdraw(_OUTDATED)
            if not self._result:
                self._tested = None
        elif self._result and not self.findings.result:
            self._show_result(self._result)
        self._show_board()

    def _withdraw(self, text: str) -> None:
        self._runner.drop()
        if self.findings.result:
            self.findings.show_result(None)
        self._say(text)

    def _show_busy(self, busy: bool) -> None:
        self._button.setText("Stop" if busy else "Run")
        self._bar.setValue(0)
        self._bar.setVisible(busy)

    def _show_progress(self, progress: Progress) -> None:
        if progress.fraction is not None:
            self._bar.setValue(round(progress.fraction * _PROGRESS_STEPS))
            self._say(sentence(progress.message))

    def _show_result(self, result: Playtest) -> None:
        self._result = result
        self._say("")
        self.findings.show_result(result)

    def _show_board(self) -> None:
        if self.active:
            heat = self.findings.heat
            self.canvas.show_position(self._opening)
            self.canvas.set_layer("heat", lambda painter: paint_heat(painter, heat))

    def _say(self, text: str, role: str = "muted") -> None:
        self._status.setText(text)
        self._status.setVisible(bool(text))
        set_role(self._status, role)
