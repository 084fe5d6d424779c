"""A playtest's verdict and charts, and the choice of heat map."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QPushButton, QWidget

from minotaurus.board.spaces import Space
from minotaurus.play.findings import Playtest
from minotaurus_editor.window.playtest.charts import HeatKey, Histogram, ShareChart
from minotaurus_editor.window.widgets import fill, label, row, set_role

_HEAT_MAPS = {
    "traffic": "How often a hero entered each space",
    "captures": "Where the Minotaur captured heroes",
    "walls": "Where walls were put down",
}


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
            self._verdict.setText(first)
            set_role(self._verdict, "good" if result.fair else "warning")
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
