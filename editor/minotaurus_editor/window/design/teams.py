"""A small table that compares the teams."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from minotaurus.board.spaces import TEAMS
from minotaurus_editor.window.icons import team_icon
from minotaurus_editor.window.overlays import Inspection
from minotaurus_editor.window.widgets import STRETCH, configured, fill

_COLUMNS = {
    "": "Click a team to see its distances to home",
    "Steps": "The length of the shortest route",
    "Routes": "How many routes share no space",
    "Chokes": "Chokepoints: the spaces that every route must pass",
}


class TeamsPanel(QWidget):
    def __init__(self, inspection: Inspection) -> None:
        super().__init__()
        self._inspection = inspection
        self.table = table = configured(
            QTreeWidget(), rootIsDecorated=False, uniformRowHeights=True, iconSize=QSize(18, 18)
        )
        table.setAccessibleName("Teams")
        table.setProperty("role", "bare")
        table.setHeaderLabels(list(_COLUMNS))
        table.addTopLevelItems([QTreeWidgetItem() for _ in TEAMS])
        self._rows = [row for number in range(len(TEAMS)) if (row := table.topLevelItem(number))]
        for number, tip in enumerate(_COLUMNS.values()):
            for row in table.headerItem(), *self._rows:
                row.setToolTip(number, tip)
                if number:
                    row.setTextAlignment(number, Qt.AlignmentFlag.AlignCenter)
        self._rows[0].setIcon(0, team_icon(TEAMS[0]))
        header = table.header()
        header.setSectionsMovable(False)
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        header.resizeSection(0, self.fontMetrics().horizontalAdvance("Yellow") + 42)
        table.ensurePolished()
        table.setFixedHeight(header.sizeHint().height() + len(TEAMS) * table.sizeHintForRow(0) + 2)
        table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.currentItemChanged.connect(lambda row: inspection.choose_team(row.text(0).lower()))
        table.setMinimumWidth(header.sectionSize(0) + 3 * (self.fontMetrics().horizontalAdvance("Routes") + 12))
        fill(self, table, STRETCH, margin=6, spacing=0)
        inspection.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        survey, routes = self._inspection.survey, list(self._inspection.routes.items())
        for number, row in enumerate(self._rows):
            row.setHidden(number >= len(routes))
        for row, (team, route) in zip(self._rows, routes, strict=False):
            if row.text(0) != team.capitalize():
                row.setText(0, team.capitalize())
                row.setIcon(0, team_icon(team))
            known = self._inspection.complete and team in survey.routes
            counts = (survey.routes[team], len(survey.chokepoints[team])) if known else ("…", "…")
            for column, value in enumerate((len(route), *counts) if route else ("\N{EN DASH}", 0, "\N{EN DASH}"), 1):
                row.setText(column, str(value))
