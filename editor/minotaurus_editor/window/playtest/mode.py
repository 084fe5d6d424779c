"""Runs a playtest of the document's labyrinth, and shows its verdict, its charts and its heat maps."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QProgressBar, QPushButton, QSpinBox, QWidget

from minotaurus.board.spaces import Space
from minotaurus.game.position import Position
from minotaurus.play.findings import Playtest
from minotaurus.play.playtesting import DEFAULT_GAMES, MOST_GAMES, playtest
from minotaurus.search.control import Progress
from minotaurus_editor.drawing.marks import paint_heat
from minotaurus_editor.window.charts import HeatKey, Histogram, ShareChart
from minotaurus_editor.window.context import Context, Mode, Panel
from minotaurus_editor.window.jobs import Job
from minotaurus_editor.window.widgets import STRETCH, button, fill, label, row, sentence, set_role, set_text

_HEAT_MAPS = {
    "traffic": "How often a hero entered each space",
    "captures": "Where the Minotaur captured heroes",
    "walls": "Where walls were put down",
}
_INVITATION = (
    "Bots play this labyrinth many times, with its house rules and its players. "
    "See whether a corner is favoured, how long games take, and where things happen."
)
_OUTDATED = "The labyrinth, its rules or its players have changed. Run the playtest again."
_PROGRESS_STEPS = 1000


class FindingsView(QWidget):
    heat_chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.result: Playtest | None = None
        self._verdict, self._more, self._summary = label(wrap=True), label(wrap=True), label("", "muted", wrap=True)
        self._corners, self._order, self._lengths, self._key = ShareChart(), ShareChart(), Histogram(), HeatKey()
        self._maps = QButtonGroup(self)
        for index, (name, tip) in enumerate(_HEAT_MAPS.items()):
            choice = QPushButton(name.capitalize())
            choice.setCheckable(True)
            choice.setChecked(index == 0)
            choice.setToolTip(tip)
            self._maps.addButton(choice, index)
        self._maps.idClicked.connect(self._show_heat)
        self._charts = QWidget()
        parts = [label("Wins by corner, with 95% intervals", "heading"), self._corners]
        parts += [label("Wins by order of play", "heading"), self._order, label("Turns in a game", "heading")]
        fill(self._charts, *parts, self._lengths, margin=0, spacing=7)
        fill(
            self,
            self._verdict,
            self._more,
            row(*self._maps.buttons()),
            self._key,
            self._charts,
            self._summary,
            margin=0,
            spacing=8,
        )
        self.hide()

    @property
    def heat(self) -> dict[Space, int]:
        return dict(self.result.heat[list(_HEAT_MAPS)[self._maps.checkedId()]]) if self.result else {}

    def show_result(self, result: Playtest | None) -> None:
        self.result = result
        self.setVisible(result is not None)
        if result:
            first, *others = result.verdict
            set_text(self._verdict, first, "good" if result.fair else "warning")
            self._more.setText(" ".join(others))
            self._summary.setText(result.summary)
            self._charts.setVisible(bool(result.lengths))
            most = max(share.high for share in (*result.by_team.values(), *result.by_order.values()))
            self._corners.show_shares(result.by_team, most)
            self._order.show_shares(result.by_order, most)
            self._lengths.show_bars(result.histogram)
        self._show_heat()

    def _show_heat(self) -> None:
        heat = self.heat
        hottest = max(heat, key=heat.__getitem__, default=None)
        self._key.show_most(f"{heat[hottest]:,} on {hottest}" if hottest else "none at all")
        self.heat_chosen.emit()


class PlaytestMode(Mode):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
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

        self._job = Job(context.jobs, self)
        self._job.busy_changed.connect(self._show_busy)
        self._job.progressed.connect(self._show_progress)
        self._job.finished.connect(self._show_result)
        self._job.failed.connect(lambda reason: self._say(sentence(reason), "error"))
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
        if self._job.busy:
            self._job.stop()
            return
        self._tested, self._result = self._opening, None
        self.findings.show_result(None)
        self._say("Starting…")
        self._job.start(playtest, self.document.project, self.games.value(), self._seed.value())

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
        self._job.drop()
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
