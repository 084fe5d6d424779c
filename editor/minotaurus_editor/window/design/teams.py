"""A small table that compares the teams: their routes, and how often bots win from each corner."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from minotaurus import bots, design
from minotaurus.board import TEAMS
from minotaurus.design import at_pace, whole_minutes
from minotaurus.files import Project, Setup
from minotaurus.wording import counted
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.design.pace_box import remembered_pace
from minotaurus_editor.window.jobs import Job
from minotaurus_editor.window.overlays import Inspection
from minotaurus_editor.window.toolkit.icons import team_icon
from minotaurus_editor.window.toolkit.widgets import (
    STRETCH,
    configured,
    fill,
    label,
    plain_tip,
    sentence,
    set_text,
)

if TYPE_CHECKING:
    # The bots are loaded when they first play, and not while the window starts.
    from minotaurus.design import Fairness, Playtest, PlaytestProgress

MS_BEFORE_PLAYING = 400
"""By then the quicker jobs of a stroke are done, and their workers free."""
GAMES: int | None = None
"""As many as it takes to tell, like any other playtest."""

_SECONDS = 20
_FEWEST_SHOWN = 20
_DASH = "\N{EN DASH}"
_COLUMNS = {
    "": "Click a team to see its distances to home",
    "Steps home": "The length of the shortest route",
    "Routes": "How many routes share no space",
    "Wins": "The corner's share of the wins between bots on equal terms",
}


class TeamsPanel(QWidget):
    """Whenever the designer pauses, bots play the design. This shows their findings beside each team's routes."""

    judged = Signal()
    """`findings` have changed."""

    def __init__(self, context: Context, inspection: Inspection) -> None:
        super().__init__()
        self._context = context
        self._inspection = inspection
        self.findings: Playtest | None = None
        """Always of the design in sight."""
        self._design: Project | None = None
        self._done = False
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._play_when_idle)
        self.job = Job(context.jobs, self)
        self.job.progressed.connect(self._take_progress)
        self.job.finished.connect(self._take_result)
        self.job.failed.connect(self._take_refusal)

        self._rows = [QTreeWidgetItem() for _ in TEAMS]
        self.table = self._make_table()
        # Of a fixed height, so that no panel moves while the designer draws.
        self._verdict = label()
        self._length = label(role="muted")
        self._note = label()
        height = self.fontMetrics().lineSpacing() + 1
        for line in self._verdict, self._length, self._note:
            configured(line, indent=4, minimumWidth=1, fixedHeight=height)
        fill(self, self.table, self._verdict, self._length, self._note, STRETCH, margin=6, spacing=0)
        inspection.changed.connect(self._refresh)
        context.document.changed.connect(self._outdate)
        context.document.committed.connect(self._outdate)
        self._refresh()

    def _make_table(self) -> QTreeWidget:
        table = configured(QTreeWidget(), rootIsDecorated=False, uniformRowHeights=True, iconSize=QSize(16, 16))
        table.setAccessibleName("Teams")
        table.setProperty("role", "bare")
        table.setHeaderLabels(list(_COLUMNS))
        table.addTopLevelItems(self._rows)
        header = table.header()
        advance = self.fontMetrics().horizontalAdvance
        configured(header, sectionsMovable=False, minimumSectionSize=1)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        for number, (title, tip) in enumerate(_COLUMNS.items()):
            header.resizeSection(number, advance(title) + 18 if number else advance("Yellow") + 37)
            for row in table.headerItem(), *self._rows:
                row.setToolTip(number, tip)
                if number:
                    row.setTextAlignment(number, Qt.AlignmentFlag.AlignCenter)
        # A row's height is only known once it has an icon.
        self._rows[0].setIcon(0, team_icon(TEAMS[0]))
        table.ensurePolished()
        table.setFixedHeight(header.sizeHint().height() + len(TEAMS) * table.sizeHintForRow(0) + 2)
        table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.currentItemChanged.connect(lambda row: self._inspection.choose_team(row.text(0).lower()))
        table.setMinimumWidth(header.sectionPosition(len(_COLUMNS) - 1) + advance("Wins") + 18)
        return table

    @property
    def fairness(self) -> "Fairness | None":
        """The judgement on the design in sight, once its games are finished."""
        if not (self._done and self.findings and self._design == self._design_in_sight):
            return None
        return self.findings.judgement

    @property
    def _design_in_sight(self) -> Project:
        """Without its pieces, game and name, which make no difference to the figures."""
        project = self._context.document.project
        return Project(layout=project.layout, rules=project.rules, setup=Setup(players=project.setup.players))

    def showEvent(self, event: QShowEvent) -> None:
        self._outdate()
        if self._done and self.findings:
            self._take_result(self.findings)  # The pace may have changed meanwhile.

    def hideEvent(self, event: QHideEvent) -> None:
        self._pause.stop()
        self.job.drop()

    def _outdate(self) -> None:
        if not self.isVisible():
            return
        in_sight = self._design_in_sight
        if in_sight != self._design:
            self._design = in_sight
            self._done = False
            self.job.drop()
            self._show(None, "Bots play it when you pause…")
        if not (self._done or self.job.busy):
            self._pause.start(MS_BEFORE_PLAYING)

    def _play_when_idle(self) -> None:
        if self._context.canvas.controls.dragging or self._context.jobs.crowded:
            self._pause.start(MS_BEFORE_PLAYING // 4)
        else:
            self._show(None, "Bots are playing it…")
            self._play()

    def _play(self) -> None:
        self.job.start(design.playtest, self._design, GAMES, qualities=False, workers=1, time_limit=_SECONDS)

    def _take_progress(self, progress: "PlaytestProgress") -> None:
        if progress.message == bots.COMPILING:
            self._show(None, "The bots are getting ready.", "That happens once, in about a minute.")
        elif (findings := progress.findings) and findings.games >= _FEWEST_SHOWN:
            games = max(findings.games, findings.judgement.games)
            self._show(findings, f"Bots have played {games:,} games so far…")

    def _take_result(self, findings: "Playtest") -> None:
        if findings.compiling:
            self._play()
            return
        self._done = True
        verdict, role = _verdict_in_a_line(findings)
        self._show(findings, verdict, role=role)

    def _take_refusal(self, reason: str) -> None:
        self._done = True
        self._show(None, "Bots cannot play this yet.")
        self._verdict.setToolTip(plain_tip(sentence(reason)))

    def _show(self, findings: "Playtest | None", verdict: str, below: str = "", role: str = "muted") -> None:
        self.findings = findings
        if findings and (turns := findings.turns_within(0.5)):
            pace = remembered_pace()
            findings = findings.at_pace(pace)
            below = f"About {counted(turns, 'turn')}: {whole_minutes(turns, pace)} min {at_pace(pace)}."
        elif findings:
            below = f"Most games last over {findings.max_turns:,} turns."
        set_text(self._verdict, verdict, role)
        self._length.setText(below)
        self._note.setText(_other_cause(findings) if findings and self._done else "")
        for line in self._verdict, self._length, self._note:
            line.setToolTip(plain_tip(" ".join(findings.verdict)) if findings else "")
        self._refresh()
        self.judged.emit()

    def _refresh(self) -> None:
        survey = self._inspection.survey
        routes = list(self._inspection.routes.items())
        for number, row in enumerate(self._rows):
            row.setHidden(number >= len(routes))
        for row, (team, route) in zip(self._rows, routes, strict=False):
            if row.text(0) != team.capitalize():
                row.setText(0, team.capitalize())
                row.setIcon(0, team_icon(team))
            known = self._inspection.complete and team in survey.routes
            count = survey.routes[team] if known else "…"
            share = self.findings.judgement.by_team.get(team) if self.findings else None
            wins = f"{share.rate:.0%}" if share and share.games else _DASH if self._done else "…"
            for column, value in enumerate((len(route), count, wins) if route else (_DASH, 0, wins), 1):
                row.setText(column, str(value))
            chokepoints = len(survey.chokepoints[team]) if known else 0
            _add_detail(row, "Routes", f"every route must pass {counted(chokepoints, 'space')}" if chokepoints else "")
            _add_detail(row, "Wins", f"{share} of {share.games:,} games" if share and share.games else "")


def _add_detail(row: QTreeWidgetItem, title: str, detail: str) -> None:
    """Put it in the tooltip of the row's cell under that title, and tell a screen reader."""
    column = list(_COLUMNS).index(title)
    tip = f"{_COLUMNS[title]}: {detail}" if detail else _COLUMNS[title]
    row.setToolTip(column, tip)
    row.setData(column, Qt.ItemDataRole.AccessibleDescriptionRole, tip)


def _other_cause(findings: "Playtest") -> str:
    """A line on what else decides who wins, beside the corners; empty if nothing does."""
    if findings.on_equal_terms and findings.lengths:
        equal = 1 / len(findings.by_team)
        team = max(findings.by_team, key=lambda team: abs(findings.by_team[team].rate - equal))
        cause = "Because of" if findings.unequal_terms_matter else "With"
        return f"{cause} the handicap, {team} wins {findings.by_team[team].rate:.0%}."
    if findings.judgement.order_matters and findings.fairness != "first_mover":
        return sentence(findings.judgement.order_in_brief)
    return ""


def _verdict_in_a_line(findings: "Playtest") -> tuple[str, str]:
    """The text, and the role that colours it."""
    fairness = findings.judgement
    basis = " without the handicap" if findings.on_equal_terms else " in the bots' games"
    if fairness.favoured:
        return f"{fairness.favoured.capitalize()} is favoured{basis}.", "warning"
    if fairness.order_decides:
        return f"Not fair: {fairness.order_in_brief}.", "warning"
    if fairness.corners_even:
        return f"The corners are even{basis}.", ""
    if fairness.too_close_to_call:
        return f"Nearly even{basis}.", ""
    if fairness.games:
        return "Too few games to tell whether it is fair.", "muted"
    return "No game between bots had a winner.", "muted"
