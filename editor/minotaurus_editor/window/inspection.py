"""What is known of the board: its problems and shortest routes at once, and the slower survey from a worker."""

from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from minotaurus.board.spaces import Space
from minotaurus.design.routes import Measurements, measure, shortest_routes
from minotaurus_editor.window.canvas.canvas import Canvas
from minotaurus_editor.window.runner import Runner

_PAUSE_MS = 80


class Inspection(QObject):
    """It follows the position in sight, and works only while someone wants its results."""

    changed = Signal()

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self.survey = Measurements()
        self.complete = False
        """Whether the survey is whole, and of the position in sight."""
        self._chosen_team = ""
        self._wishes: dict[str, frozenset[str]] = {}
        self._runner = Runner(self)
        self._runner.progressed.connect(self._take_part)
        self._runner.finished.connect(self._take_all)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._start)
        canvas.position_changed.connect(self._outdate)

    @property
    def team(self) -> str:
        """The one whose distances are shown."""
        players = self._canvas.position.players
        return self._chosen_team if self._chosen_team in players or not players else players[0]

    @property
    def routes(self) -> dict[str, tuple[Space, ...]]:
        return shortest_routes(self._canvas.position)

    def choose_team(self, team: str) -> None:
        self._chosen_team = team
        self._outdate()

    def want(self, who: str, parts: frozenset[str] | None) -> None:
        """Ask for the survey, with these of its optional parts; None takes the wish back."""
        if parts is None:
            self._wishes.pop(who, None)
        else:
            self._wishes[who] = parts
        self._outdate()

    def close(self) -> None:
        self._wishes.clear()
        self._pause.stop()

    def _outdate(self) -> None:
        self.complete = False
        self._runner.drop()
        if self._wishes:
            self._pause.start()
        self.changed.emit()

    def _start(self) -> None:
        if self._wishes:
            self._runner.start(measure, self._canvas.position, self.team, frozenset().union(*self._wishes.values()))

    def _take_part(self, part: Measurements) -> None:
        self.survey = replace(part, routes=self.survey.routes, chokepoints=self.survey.chokepoints)
        self.changed.emit()

    def _take_all(self, whole: Measurements) -> None:
        self.survey, self.complete = whole, True
        self.changed.emit()
