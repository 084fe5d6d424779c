"""A playtest's findings in the panel: the verdict in words, then the heat maps' key and the charts."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QButtonGroup,
    QPushButton,
    QSpinBox,
    QWidget,
)

from minotaurus.board import Space
from minotaurus.design import Playtest
from minotaurus.wording import listed
from minotaurus_editor.window.toolkit.charts import FigureTable, HeatKey, Histogram, ShareChart
from minotaurus_editor.window.toolkit.widgets import STRETCH, configured, fill, label, row, set_text

_HEAT_MAPS = {
    "Traffic": "How often a hero entered each space",
    "Captures": "Where the Minotaur captured heroes",
    "Walls": "Where walls were put down",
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


class FindingsView(QWidget):
    """Shows one `Playtest`, with its minutes at the `pace` and the `cures` for what it finds under its verdict."""

    heat_chosen = Signal()

    def __init__(self, pace: QSpinBox, cures: QWidget) -> None:
        super().__init__()
        self.result: Playtest | None = None
        self._growing = False
        self._pace = pace
        pace.valueChanged.connect(lambda: self.show_result(self.result, self._growing))
        self._verdict = label(wrap=True)
        self._more = label(wrap=True)
        self._summary = label("", "muted", wrap=True)
        self._corners = ShareChart()
        self._order = ShareChart()
        self._lengths = Histogram()
        self._key = HeatKey()
        self._sides = _choices(self, _SIDES)
        self._maps = _choices(self, _HEAT_MAPS)
        self._comparison = label(wrap=True)
        self._table = FigureTable(*self._sides.buttons())
        self._sides.idClicked.connect(lambda: self.show_result(self.result, self._growing))
        self._maps.idClicked.connect(self._show_heat)
        self._corners_heading = label("", "heading")
        self._level = ShareChart()
        self._on_equal_terms = QWidget()
        fill(self._on_equal_terms, label("Wins by corner, on equal terms", "heading"), self._level, margin=0, spacing=7)
        self._charts = QWidget()
        fill(
            self._charts,
            *(self._corners_heading, self._corners, self._on_equal_terms),
            *(label("Wins by order of play", "heading"), self._order),
            *(label("Turns in a game", "heading"), self._lengths),
            margin=0,
            spacing=7,
        )
        your_pace = row(label("Your pace", "muted"), pace, STRETCH)
        words = (self._comparison, self._table, self._verdict, self._more, your_pace, cures)
        heat = (row(*self._maps.buttons()), self._key)
        fill(self, *words, *heat, self._charts, self._summary, margin=0, spacing=8)
        self.hide()

    @property
    def side(self) -> Playtest | None:
        """The findings in sight: of two that are compared, those whose heading is chosen."""
        if self.result and self.result.versus and self._sides.checkedId() == 1:
            return self.result.versus
        return self.result

    @property
    def heat(self) -> dict[Space, int]:
        """The heat map that is chosen; empty without findings."""
        if not self.side:
            return {}
        return dict(self.side.heat[list(_HEAT_MAPS)[self._maps.checkedId()].lower()])

    def show_result(self, result: Playtest | None, growing: bool = False) -> None:
        """Show these findings, or hide the view if there are none. They are `growing` while the games go on."""
        self.result = result
        self._growing = growing
        self.setVisible(result is not None)
        if result and self.side:
            self._show_comparison(result.at_pace(self._pace.value()))
            self._show_verdict(self.side.at_pace(self._pace.value()))
            self._show_charts(self.side)
        self._show_heat()

    def _show_comparison(self, result: Playtest) -> None:
        for part in self._comparison, self._table:
            part.setVisible(result.versus is not None)
        if result.versus:
            theirs = result.versus.figures
            # The first sentence names the other rules, which the panel has in words of its own.
            self._comparison.setText(" ".join(result.comparison[1:]))
            self._table.show_rows([(name.capitalize(), ours, theirs[name]) for name, ours in result.figures.items()])

    def _show_verdict(self, side: Playtest) -> None:
        first, *others = side.verdict
        if self._growing:
            set_text(self._verdict, f"So far: {first[0].lower()}{first[1:]}", "muted")
        elif side.fairness in ("favoured", "first_mover"):
            set_text(self._verdict, first, "warning")
        else:
            # On unequal terms the sentence also tells of lopsided shares, so it is not painted as good news.
            set_text(self._verdict, first, "good" if side.fair and not side.on_equal_terms else "")
        self._more.setText(" ".join(others))
        self._summary.setText(side.summary)

    def _show_charts(self, side: Playtest) -> None:
        judgement = side.judgement
        self._charts.setVisible(bool(side.lengths))
        self._on_equal_terms.setVisible(side.on_equal_terms is not None)
        if side.on_equal_terms:
            self._corners_heading.setText(f"Wins with {listed(side.unequal_terms)}")
        else:
            self._corners_heading.setText("Wins by corner, with 95% intervals")
        charts = {self._corners: side.by_team, self._level: judgement.by_team, self._order: judgement.by_order}
        most = max(share.high for shares in charts.values() for share in shares.values())
        for chart, shares in charts.items():
            chart.show_shares(shares, most)
        self._lengths.show_bars(side.histogram)

    def _show_heat(self) -> None:
        heat = self.heat
        hottest = max(heat, key=heat.__getitem__, default=None)
        self._key.show_most(f"{heat[hottest]:,} on {hottest}" if hottest else "none at all")
        self.heat_chosen.emit()
