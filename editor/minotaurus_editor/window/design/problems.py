"""The list of problems. A drag gets the engine's route test at each step, and the full report when it ends."""

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy, QWidget

from minotaurus.design import Problem, Report, check, shortest_routes
from minotaurus.files import Project
from minotaurus.wording import counted
from minotaurus_editor.drawing.board.marks import paint_highlight, paint_tint
from minotaurus_editor.drawing.shapes import outline, pen
from minotaurus_editor.drawing.style import DANGER
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.design.proposal import ProposalView, repair_button
from minotaurus_editor.window.design.teams import TeamsPanel
from minotaurus_editor.window.jobs import Job
from minotaurus_editor.window.printing.bricks_panel import BricksPanel
from minotaurus_editor.window.toolkit import icons, theme
from minotaurus_editor.window.toolkit.widgets import STRETCH, configured, fill, label, row, sentence, set_text

_MS_BEFORE_ASKING = 30
"""Sending a long game to the worker takes a frame, so the end of the stroke is painted first."""
_MOST_OUTLINED = 150
_WARNING = "#ffc933"


class ProblemsPanel(QWidget):
    """Lists all that is wrong with the design, above the one button that mends it. A proposal takes their place."""

    def __init__(self, context: Context, proposal: ProposalView, teams: TeamsPanel, bricks: BricksPanel) -> None:
        super().__init__()
        self._teams = teams
        self._bricks = bricks
        teams.judged.connect(self._refresh)
        bricks.counted.connect(self._refresh)
        self._context = context
        self.problems: tuple[Problem, ...] = ()
        self._asked: Project | None = None
        self._report: Report | None = None
        """The latest, which stays in sight until the next is there."""
        self.verdict = label(wrap=True)
        self.job = Job(context.jobs, self)
        self.job.finished.connect(self._take_report)
        self.job.failed.connect(lambda reason: set_text(self.verdict, sentence(reason), "error"))
        context.document.replaced.connect(self._forget)
        context.document.changed.connect(self._refresh)
        self._pause = QTimer(self, singleShot=True, interval=_MS_BEFORE_ASKING)
        self._pause.timeout.connect(self._ask)
        context.document.committed.connect(self._outdate)
        self.list = configured(
            QListWidget(), wordWrap=True, iconSize=QSize(18, 18), textElideMode=Qt.TextElideMode.ElideNone
        )
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        policy.setVerticalStretch(1)
        self.list.setSizePolicy(policy)
        self.list.setAccessibleName("Problems")
        self.list.setProperty("role", "bare")
        self.list.currentRowChanged.connect(self._reveal)
        self._advice = label("Every team has a route home. If that changes as you draw, it shows here.", "muted", True)
        self._repair = repair_button(context)
        self._repair.hide()
        self._findings = QWidget()
        fill(self._findings, self.verdict, self._advice, self.list, row(self._repair, STRETCH), margin=0)
        fill(self, proposal, self._findings)
        proposal.shown.connect(self._findings.setHidden)

    def showEvent(self, event: QShowEvent) -> None:
        self._ask()
        self._refresh()

    def _outdate(self) -> None:
        self.job.drop()
        self._asked = None
        self._pause.start()

    def _ask(self) -> None:
        project = self._context.document.settled
        if self.isVisible() and self._asked is not project:
            self._asked = project
            self.job.start(check, project)

    def _forget(self) -> None:
        self._report = None

    def _take_report(self, report: Report) -> None:
        self._report = report
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        position = self._context.document.position
        report = self._report
        shut_in = [team for team, route in shortest_routes(position).items() if not route]
        if report and shut_in != [team for team, found in report.teams.items() if not found.route]:
            report = None
        cut_off = (
            Problem("error", f"{team} has no route to its area", position.layout.block(team)) for team in shut_in
        )
        problems = report.problems if report else tuple(cut_off)
        # The games are played with the design's walls, so they say nothing of routes that a position makes unequal.
        fairness = self._teams.fairness
        if fairness and (fairness.corners_even or fairness.favoured) and position.walls == position.layout.walls:
            problems = tuple(problem for problem in problems if not problem.doubts_fairness)
        for_repair = self._from_other_panels()
        problems += for_repair
        if errors := sum(problem.severity == "error" for problem in problems):
            set_text(self.verdict, f"{counted(errors, 'thing')} to mend before playing", "error")
        elif report:
            ready = "\N{CHECK MARK} Ready to play"
            set_text(self.verdict, f"{ready}, but have a look at:" if problems else ready, "good")
        else:
            set_text(self.verdict, "Checking…", "muted")
        self._advice.setVisible(not problems)
        self._repair.setVisible(bool(shut_in or for_repair))
        if problems != self.problems:
            self._list(problems)

    def _from_other_panels(self) -> tuple[Problem, ...]:
        """What the count of the bricks and the bots' games have found wrong."""
        found = []
        if (tiling := self._bricks.tiling) and tiling.extra and self._bricks.isVisible():
            spaces = tuple(space for brick in tiling.extra for space in brick.spaces)
            do_not = "do not" if tiling.fewest_extra else "may not"
            found.append(Problem("warning", f"your bricks {do_not} build all the hedges", spaces))
        if fairness := self._teams.fairness:
            if team := fairness.favoured:
                block = self._context.document.project.layout.block(team)
                found.append(Problem("warning", f"{team}'s corner wins too often", block))
            if fairness.order_decides:
                found.append(Problem("warning", f"the order of play decides: {fairness.order_in_brief}", ()))
        return tuple(found)

    def _list(self, problems: tuple[Problem, ...]) -> None:
        chosen = self.chosen
        self.problems = problems
        self.list.blockSignals(True)
        self.list.clear()
        for problem in problems:
            icon = icons.line_icon(problem.severity, getattr(theme.current(), problem.severity))
            self.list.addItem(QListWidgetItem(icon, sentence(problem.message)))
        if chosen in problems:
            self.list.setCurrentRow(problems.index(chosen))
        self.list.blockSignals(False)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.problems:
            self._list(self.problems)  # The icons take the theme's colours.

    @property
    def chosen(self) -> Problem | None:
        """The problem that is selected in the list, if any."""
        return self.problems[self.list.currentRow()] if self.list.currentRow() >= 0 else None

    def paint_chosen(self, painter: QPainter) -> None:
        """Mark the spaces of the selected problem on the board."""
        if problem := self.chosen:
            paint = paint_tint if len(problem.spaces) > _MOST_OUTLINED else paint_highlight
            paint(painter, problem.spaces, DANGER if problem.severity == "error" else _WARNING, 0.7)
            if paint is paint_highlight:
                painter.strokePath(outline(problem.spaces, -0.06, 0.22), pen("#ffffff", 0.1))

    def _reveal(self) -> None:
        self._context.canvas.reveal(self.chosen.spaces if self.chosen else ())
