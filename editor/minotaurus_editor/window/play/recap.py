"""Going over a game: a chart of the chances, the key moments, better moves on the board, and the die's part."""

from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from minotaurus.bots import ERRORS
from minotaurus.explain import turn_at_the_table
from minotaurus.files import Project
from minotaurus.game import Entry
from minotaurus.puzzles import puzzles_in_game
from minotaurus.questions import Recap, RecapTurn, recap
from minotaurus.wording import counted
from minotaurus_editor.drawing.board.marks import paint_badge, paint_highlight, paint_turn
from minotaurus_editor.drawing.board.position import middle
from minotaurus_editor.drawing.style import DANGER
from minotaurus_editor.window.context import PUZZLES, Context
from minotaurus_editor.window.jobs import Job, JobStrip
from minotaurus_editor.window.play.game import Game
from minotaurus_editor.window.play.second_try import BETTER, SecondTryPanel
from minotaurus_editor.window.players import name_of, named
from minotaurus_editor.window.toolkit.charts import CourseChart, FigureTable
from minotaurus_editor.window.toolkit.widgets import (
    STRETCH,
    Fold,
    button,
    configured,
    fill,
    icon_button,
    label,
    plain_tip,
    row,
    sentence,
    set_text,
    then_focus,
)
from minotaurus_editor.window.turns import landing

if TYPE_CHECKING:
    from minotaurus_editor.window.puzzles.mode import PuzzlesMode

MISTAKE = "mistake"
PUZZLE = "puzzle"
TURNING_POINT = "turning point"

_SECONDS_FOR_A_SKETCH = 1.0
_PLAYED = "\N{BALLOT X}"
ADVISED_COLOUR = "#7df0ff"
_CAUSES = "", "The die", "Own moves", "Others", "Put right"
_TABLE_IN_WORDS = (
    "The points of chance that each player won or lost, with 95% intervals. "
    "A move counts by how it compares with the best one found, and small slips count too."
)


class RecapView(QWidget):
    """The page that goes over a game. It is open for as long as a turn is looked back at, and works only then."""

    changed = Signal()

    def __init__(self, context: Context, game: Game) -> None:
        super().__init__()
        self._context = context
        self._game = game
        self.result: Recap | None = None
        self.puzzles: dict[int, Project] | None = None
        self._last: Entry | None = None
        """The last turn of the game that was gone over. Any change to the game makes a new entry of it."""
        self._open = False
        self._failure = ""
        self._strip = JobStrip(context.jobs)
        self._puzzle_search = Job(context.jobs, self)
        self._strip.job.finished.connect(self._take)
        self._strip.job.failed.connect(self._fail)
        self._puzzle_search.finished.connect(self._take_puzzles)
        self._puzzle_search.failed.connect(lambda: self._take_puzzles({}))

        self.chart = CourseChart()
        self._title = label(role="title")
        self._counts = label(role="muted", wrap=True)
        configured(
            self._counts, minimumHeight=2 * self.fontMetrics().lineSpacing(), alignment=Qt.AlignmentFlag.AlignTop
        )
        self.chart.chosen.connect(game.review)
        self._told = label(wrap=True)
        self.second_try = SecondTryPanel(context)
        self.second_try.changed.connect(self.changed)
        self._puzzle = button("Make a puzzle of this", self._make_puzzle, "puzzles")
        self._steps = [
            icon_button(icon, f"{name} key moment", then_focus(context.canvas, lambda way=way: self.step(way)))  # type: ignore[misc]
            for icon, name, way in (("previous", "Previous", -1), ("next", "Next", 1))
        ]
        card = configured(QFrame(), minimumHeight=7 * self.fontMetrics().lineSpacing() + 22)
        card.setProperty("role", "card")
        heading = row(self._title, STRETCH, *self._steps, spacing=0)
        fill(card, heading, self._told, self.second_try, self._puzzle, STRETCH, margin=8, spacing=2)
        self._luck = configured(label(role="heading", wrap=True), minimumHeight=2 * self.fontMetrics().lineSpacing())
        self._causes = FigureTable()
        self._method = label(role="muted", wrap=True)
        figures = QWidget()
        fill(figures, self._causes, self._method, margin=0)
        back = button("Back to the game", then_focus(context.canvas, game.end_review))
        parts = self._luck, self.chart, self._counts, card, self._strip, Fold("Details", figures)
        fill(self, *parts, STRETCH, back, spacing=5)

    @property
    def is_open(self) -> bool:
        """Whether the recap has the right panel."""
        return self._open and self._game.reviewed is not None

    @property
    def turn_in_view(self) -> RecapTurn | None:
        """The recap's verdict on the turn that is looked back at, once there is one."""
        return self.result.turns[self._game.reviewed or 0] if self.is_open and self.result else None

    @property
    def mistake(self) -> RecapTurn | None:
        """The turn in view, if it was a mistake. The board then shows the position before it."""
        turn = self.turn_in_view
        return turn if turn and turn.better else None

    @property
    def moments(self) -> dict[int, str]:
        """What kind of key moment each is, by the index of its turn."""
        if not (self.is_open and self.result):
            return {}
        kinds = (
            (self.result.turning_points, TURNING_POINT),
            (self.puzzles or (), PUZZLE),
            (self.result.mistakes, MISTAKE),
        )
        return {index: kind for indexes, kind in kinds for index in indexes}

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Size the chart by the window and not by the words below, or the arrows would move from under the pointer."""
        self.chart.setFixedHeight(max(self._context.canvas.height() // 3 - 60, 4 * self.chart.line))

    def open(self) -> None:
        """Open the recap, and start on it unless this game has been gone over already."""
        game = self._game
        if game.record[-1] is not self._last:
            self._last = game.record[-1]
            self.result = None
            self.puzzles = None
        self._open = True
        self._failure = ""
        self._work(_SECONDS_FOR_A_SKETCH if self.result is None else None)
        self._context.canvas.setFocus()
        game.review(len(game.record) - 1 if game.reviewed is None else game.reviewed)

    def stop(self) -> None:
        """Close the recap, and drop its work."""
        self._open = False
        self._strip.job.drop()
        self._puzzle_search.drop()
        self.second_try.show_mistake(None)

    def step(self, way: int) -> None:
        """Go to the next key moment if `way` is 1, or to the one before if it is -1, and round again at the end."""
        now = self._game.reviewed or 0
        turns = len(self._game.record)
        self._game.review(min(self.moments, key=lambda index: (way * (index - now) - 1) % turns, default=now))

    def refresh(self) -> None:
        """Show the turn that is looked back at, or close if none is."""
        if (index := self._game.reviewed) is None or not self._open:
            self.stop()
            return
        result = self.result
        moments = self.moments
        turn = self.turn_in_view
        course = [result.start, *(each.shares for each in result.turns)] if result else []
        self.chart.show_course(
            course, result.turning_points if result else (), result.mistakes if result else (), index
        )
        self._title.setText(f"Turn {index + 1}" + (f": {moments[index]}" if index in moments else ""))
        for step in self._steps:
            step.setEnabled(bool(moments))
        entry = self._game.record[index]
        told = turn_at_the_table(entry.before, entry.turn)
        details = f"{entry.turn}."
        if result and index in result.turning_points:
            told += f" {result.swing(index)}"
        if turn and turn.better:
            told = f"{_PLAYED} {told} A better move wins about {turn.cost * 100:.0f} more games in 100."
            details += f" It cost {turn.loss.low * 100:.0f} to {turn.loss.high * 100:.0f} points (95% interval)."
        self._told.setToolTip(plain_tip(details))
        self._told.setText(named(told))
        self.second_try.show_mistake(self.mistake)
        self._puzzle.setVisible(index in (self.puzzles or ()))
        set_text(self._counts, self._failure or self._overview(), "error" if self._failure else "muted")
        self._show_luck()

    def _show_luck(self) -> None:
        result = self.result
        self._luck.setText(named(result.verdict) if result else "")
        kinds = 4 if result and result.has_corrections else 3
        causes = [
            (
                self._short_name(team),
                *(f"{round(it.mean * 100):+} ±{ERRORS * it.error * 100:.0f}" for it in changes[:kinds]),
            )
            for team, changes in (result.causes.items() if result else ())
        ]
        self._causes.show_rows([_CAUSES[: kinds + 1], *causes] if causes else [])
        summary = result.summary.removeprefix(result.verdict).strip() if result else ""
        self._method.setText(f"{_TABLE_IN_WORDS} {named(summary)}")

    def paint(self, painter: QPainter) -> None:
        """Draw a mistake on the board, and once it may be seen the better move beside it."""
        if (mistake := self.mistake) and mistake.better:
            better = mistake.before.turn(mistake.turn.roll, mistake.better)
            marks = [(mistake.turn, _PLAYED, DANGER)]
            if self.second_try.is_shown:
                marks.append((better, BETTER, ADVISED_COLOUR))
            for turn, _, colour in marks:
                paint_highlight(painter, landing(turn), colour, 0.7)
                paint_turn(painter, mistake.before.layout, turn)
            # The signs stand on opposite sides, so that neither hides the other.
            left_to_right = sorted(marks, key=lambda mark: middle(landing(mark[0])).x())
            for side, (turn, sign, colour) in zip((-1, 1), left_to_right, strict=False):
                paint_badge(painter, middle(landing(turn)) + QPointF(0.95 * side, -0.95), sign, colour, 0.65)

    def _short_name(self, team: str) -> str:
        metrics = self.fontMetrics()
        return metrics.elidedText(name_of(team), Qt.TextElideMode.ElideRight, metrics.horizontalAdvance("Yellow") + 20)

    def _overview(self) -> str:
        if not (result := self.result):
            return "The chances, turn by turn." if self._strip.job.busy else "Stopped before there was an estimate."
        judged = sum(turn.judged for turn in result.turns)
        if self._strip.job.busy:
            return "A first sketch."
        found = [f"\N{BLACK DIAMOND} {counted(len(result.turning_points), TURNING_POINT)}"]
        within = f" up to turn {judged}" if judged < len(result.turns) else ""
        found.append(f"{_PLAYED} {counted(len(result.mistakes), MISTAKE)}{within}" if judged else "no move judged")
        if self.puzzles is not None:
            found.append(counted(len(self.puzzles), PUZZLE) if self.puzzles else "no puzzle found")
        looking = " Looking for puzzles…" if self._puzzle_search.busy else ""
        return f"{', '.join(found)}.{looking} All are estimates."

    def _work(self, seconds: float | None) -> None:
        """Start the next piece of work: first a sketch, then the whole recap, then its puzzles."""
        project = self._context.document.project
        if self.result is None or self.result.stopped_by:
            self._strip.start(recap, project, time_limit=seconds)
        elif self.puzzles is None:
            self._puzzle_search.start(puzzles_in_game, project)

    def _take(self, result: Recap) -> None:
        # A recap that was stopped replaces the sketch only if it got at least as far.
        is_no_worse = self.result is None or not result.stopped_by or result.playouts >= self.result.playouts
        if result.known and is_no_worse:
            self.result = result
        if result.stopped_by != "cancel":
            self._work(None)
        self.changed.emit()

    def _fail(self, reason: str) -> None:
        self._failure = sentence(reason)
        self.changed.emit()

    def _take_puzzles(self, puzzles: dict[int, Project]) -> None:
        self.puzzles = puzzles
        self.changed.emit()

    def _make_puzzle(self) -> None:
        puzzle = (self.puzzles or {})[self._game.reviewed or 0]
        cast("PuzzlesMode", self._context.switch_mode(PUZZLES)).adopt(puzzle)
