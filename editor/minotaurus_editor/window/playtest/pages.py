"""The pages under a playtest's verdict. Each shows one side of the findings, and is small enough for a small screen."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QLabel, QPushButton, QWidget

from minotaurus.board import Space
from minotaurus.design import FROM_BOTS, Playtest, SeatingRow
from minotaurus.wording import listed
from minotaurus_editor.window.toolkit import icons
from minotaurus_editor.window.toolkit.charts import FigureTable, HeatKey, Histogram, ShareChart
from minotaurus_editor.window.toolkit.widgets import STRETCH, button, configured, fill, label, row, set_text

Align = Qt.AlignmentFlag

_SIGNS = {
    "better": ("\N{BLACK UP-POINTING TRIANGLE}", "good"),
    "worse": ("\N{BLACK DOWN-POINTING TRIANGLE}", "warning"),
    "level": ("\N{BULLET}", "muted"),
}
_MOST_REMARKS = 6
_MOST_SEATINGS = 11
_TEAM_ICON = 14
_HEAT_MAPS = {
    "Traffic": "How often a hero entered each space",
    "Captures": "Where the Minotaur captured heroes",
    "Walls": "Where walls were put down",
    "Unvisited": "The spaces that heroes enter less than once in a hundred games",
}
_SIDES = {
    "These rules": "Show the findings under the labyrinth's own rules",
    "Other rules": "Show the findings under the other rules",
}


def _choices(owner: QWidget, tips: dict[str, str]) -> QButtonGroup:
    """Buttons of which one is down at a time, from their texts and tips."""
    group = QButtonGroup(owner)
    for index, (name, tip) in enumerate(tips.items()):
        group.addButton(configured(QPushButton(name), checkable=True, checked=index == 0, toolTip=tip), index)
    return group


class FunPage(QWidget):
    """Each quality beside the classic's, in a sentence."""

    def __init__(self) -> None:
        super().__init__()
        self._lines = [(label(), label(wrap=True)) for _ in range(_MOST_REMARKS)]
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(1, 1)
        for line, (sign, words) in enumerate(self._lines):
            grid.addWidget(sign, line, 0, Align.AlignTop | Align.AlignHCenter)
            grid.addWidget(words, line, 1)
        fill(self, grid, label(FROM_BOTS, "muted", wrap=True), margin=0, spacing=4)

    def show_findings(self, found: Playtest) -> None:
        """A quality's interval is in its tooltip."""
        remarks = found.liveliness.remarks if found.liveliness else ()
        for line, parts in enumerate(self._lines):
            for part in parts:
                part.setVisible(line < len(remarks))
        for (sign, words), remark in zip(self._lines, remarks, strict=False):
            set_text(sign, *_SIGNS[remark.standing])
            words.setText(remark.text)
            words.setToolTip(remark.detail)


class SeatingsPage(QWidget):
    """The table of seatings, and its advice."""

    def __init__(self, print_card: Callable[[], object]) -> None:
        super().__init__()
        self._waiting = label(
            "The other seatings are tried after a whole playtest under one set of rules.", "muted", wrap=True
        )
        self._advice = label(wrap=True)
        self._card = button("Save a rules card with this advice…", print_card, "print")
        self._table = QWidget()
        grid = QGridLayout(self._table)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(0)
        for place, players in (1, "Good players"), (3, "Beginners"):
            grid.addWidget(label(players, "muted"), 0, place, 1, 2, Align.AlignHCenter)
            wins = configured(label("wins", "muted"), toolTip="Of 100 games, the wins of each colour")
            first = configured(label("starter", "muted"), toolTip="How often whoever moves first wins")
            grid.addWidget(wins, 1, place, Align.AlignHCenter)
            grid.addWidget(first, 1, place + 1, Align.AlignHCenter)
        self._rows = [[label() for _ in range(6)] for _ in range(_MOST_SEATINGS)]
        for line, cells in enumerate(self._rows, 2):
            for place, cell in enumerate(cells):
                grid.addWidget(cell, line, place, Align.AlignHCenter if 0 < place < 5 else Align.AlignLeft)
        fill(self, self._waiting, self._table, self._advice, self._card, margin=0, spacing=4)

    def show_findings(self, found: Playtest) -> None:
        """Until there is a table, it says that one will come."""
        seatings = found.seatings.rows if found.seatings else ()
        self._waiting.setVisible(not seatings)
        self._table.setVisible(bool(seatings))
        # The first sentence stands in the verdict.
        self._advice.setText(" ".join(found.seatings.advice[1:]) if found.seatings else "")
        self._advice.setVisible(bool(self._advice.text()))
        self._card.setVisible(bool(found.seatings and found.seatings.warnings))
        for line, cells in enumerate(self._rows):
            for cell in cells:
                cell.setVisible(line < len(seatings))
        for cells, seating in zip(self._rows, seatings, strict=False):
            self._show_row(cells, seating)

    def _show_row(self, cells: list[QLabel], seating: SeatingRow) -> None:
        players, *figures, judgement = cells
        players.setPixmap(self._team_icons(seating.players))
        players.setAccessibleName(listed(seating.players))
        for cell, figure in zip(figures, seating.cells, strict=True):
            cell.setText(figure)
        is_unfair = seating.good.kind in ("favoured", "first_mover") or not seating.is_playable
        set_text(judgement, seating.in_brief, "warning" if is_unfair else "muted")
        shares = ", ".join(f"{team} {share}" for team, share in seating.good.by_team.items())
        for cell in cells:
            cell.setToolTip(f"Good players, in {seating.good.games:,} games, with 95% intervals: {shares}")

    def _team_icons(self, teams: tuple[str, ...]) -> QPixmap:
        ratio = self.devicePixelRatioF()
        picture = QPixmap(round(len(teams) * _TEAM_ICON * ratio), round(_TEAM_ICON * ratio))
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            for place, team in enumerate(teams):
                icons.team_icon(team).paint(painter, place * _TEAM_ICON, 0, _TEAM_ICON, _TEAM_ICON)
        return picture


class WinsPage(QWidget):
    """The wins by corner and by order of play."""

    def __init__(self) -> None:
        super().__init__()
        self._heading = label("", "heading")
        self._corners = ShareChart()
        self._level = ShareChart()
        self._order = ShareChart()
        self._on_equal_terms = QWidget()
        fill(self._on_equal_terms, label("Wins by corner, on equal terms", "heading"), self._level, margin=0, spacing=3)
        by_order = label("Wins by order of play", "heading"), self._order
        fill(self, self._heading, self._corners, self._on_equal_terms, *by_order, margin=0, spacing=3)

    def show_findings(self, found: Playtest) -> None:
        """All the charts have one scale."""
        judgement = found.judgement
        self._on_equal_terms.setVisible(found.on_equal_terms is not None)
        self._heading.setText(f"Wins with {listed(found.unequal_terms)}" if found.on_equal_terms else "Wins by corner")
        charts = {self._corners: found.by_team, self._level: judgement.by_team, self._order: judgement.by_order}
        most = max(share.high for shares in charts.values() for share in shares.values())
        for chart, shares in charts.items():
            chart.show_shares(shares, most)


class LengthPage(QWidget):
    """How long games take, and the box for the family's pace."""

    def __init__(self, pace: QWidget) -> None:
        super().__init__()
        self._lengths = Histogram()
        self._words = label(wrap=True)
        your_pace = row(label("Your pace", "muted"), pace, STRETCH)
        fill(self, self._words, label("Turns in a game", "heading"), self._lengths, your_pace, margin=0)

    def show_findings(self, found: Playtest) -> None:
        """Its minutes are at the findings' own pace."""
        self._words.setText(" ".join(found.on_length))
        self._lengths.show_bars(found.histogram)


class PlacesPage(QWidget):
    """Chooses the heat map that lies on the board, and has its key."""

    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._maps = _choices(self, _HEAT_MAPS)
        self._key = HeatKey()
        self._about = label("", "muted", wrap=True)
        self._maps.idClicked.connect(self.chosen)
        fill(self, row(*self._maps.buttons()), self._about, self._key, margin=0)

    def heat_of(self, found: Playtest) -> dict[Space, int]:
        """The heat map that is chosen."""
        if self._name in found.heat:
            return dict(found.heat[self._name])
        return dict.fromkeys(found.liveliness.unvisited if found.liveliness else (), 1)

    def show_findings(self, found: Playtest) -> None:
        """The key names the hottest space."""
        heat = self.heat_of(found)
        hottest = max(heat, key=heat.__getitem__, default=None)
        self._about.setText(f"{_HEAT_MAPS[self._name.capitalize()]}.")
        self._key.setVisible(self._name in found.heat)
        self._key.show_most(f"{heat[hottest]:,} on {hottest}" if hottest else "none at all")

    @property
    def _name(self) -> str:
        return list(_HEAT_MAPS)[self._maps.checkedId()].lower()


class ComparisonPage(QWidget):
    """The figures under two sets of rules, side by side. Its headings choose whose findings the other pages show."""

    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._sides = _choices(self, _SIDES)
        self._table = FigureTable(*self._sides.buttons())
        self._sides.idClicked.connect(self.chosen)
        fill(self, self._table, margin=0)

    def side_of(self, found: Playtest) -> Playtest:
        """The findings whose heading is chosen."""
        return found.versus if found.versus and self._sides.checkedId() == 1 else found

    def show_findings(self, found: Playtest) -> None:
        """The intervals are in the tooltip."""
        theirs = found.versus.figures if found.versus else {}
        rows = [(name.capitalize(), ours, theirs[name]) for name, ours in found.figures.items() if name in theirs]
        self._table.show_rows([[cell.partition(" (")[0] for cell in cells] for cells in rows])
        with_intervals = (f"{name}: {ours} against {other}" for name, ours, other in rows if " (" in ours)
        self._table.setToolTip("\n".join(["With 95% intervals:", *with_intervals]))
