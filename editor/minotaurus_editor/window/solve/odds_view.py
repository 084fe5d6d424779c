"""A chance: its chart by the number of turns, and the luckiest rolls played on the board."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from minotaurus.game.moves import Turn
from minotaurus.game.position import Position
from minotaurus.search.chances import Chance, Odds
from minotaurus_editor.drawing.style import faded
from minotaurus_editor.window import theme
from minotaurus_editor.window.main_window import MainWindow
from minotaurus_editor.window.playtest.charts import Align, Chart
from minotaurus_editor.window.solve.answer_tool import AnswerTool
from minotaurus_editor.window.solve.line_player import LinePlayer
from minotaurus_editor.window.solve.view import View, Words, effort
from minotaurus_editor.window.widgets import fill, label

_MOST_BARS = 6


class ChanceChart(Chart):
    """A bar for each number of turns: solid as far as is sure, pale as far as is possible."""

    def __init__(self) -> None:
        super().__init__()
        self.bars: list[tuple[int, Chance]] = []

    def show_chances(self, chances: Sequence[Chance]) -> None:
        """Of many, the last is kept with those where the chance first leaves 0."""
        bars = list(enumerate(chances, 1))
        self.setToolTip("\n".join(f"Within {turns}: {chance}" for turns, chance in bars[:40]))
        self.setAccessibleName(self.toolTip())
        noughts = sum(not chance.high for chance in chances)
        bars = bars[max(0, min(noughts - 1, len(bars) - _MOST_BARS)) :]
        self.bars = bars[:-1][: _MOST_BARS - 1] + bars[-1:]
        self.setFixedHeight(len(self.bars) * self.line)
        self.update()

    def draw(self, painter: QPainter) -> None:
        colours, advance = theme.current(), self.fontMetrics().horizontalAdvance
        left = max((advance(f"in {turns}") for turns, _ in self.bars), default=0) + 8
        width = self.width() - left - max((advance(str(chance)) for _, chance in self.bars), default=0) - 8
        for index, (turns, chance) in enumerate(self.bars):
            top = index * self.line
            self.write(painter, top, f"in {turns}", Align.AlignLeft, muted=True)
            self.write(painter, top, str(chance), Align.AlignRight)
            painter.setPen(Qt.PenStyle.NoPen)
            parts = (1, QColor(colours.line)), (chance.high, faded(colours.accent, 0.35)), (chance.low, colours.accent)
            for share, colour in parts:
                if share:
                    painter.fillRect(QRectF(left, top + 4, max(float(share) * width, 2), self.line - 8), colour)


class OddsView(View):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.chart, self.player = ChanceChart(), LinePlayer(window)
        self._tool = AnswerTool(window, self.player)
        self._caveat = label("Pale bars are undecided. More time narrows these proved bounds.", "warning", wrap=True)
        self._heading = label(role="heading")
        fill(self, self.chart, self._caveat, self._heading, self.player, margin=0)

    def show_odds(self, odds: Odds) -> None:
        self._start, luckiest = odds.question.position, odds.luckiest
        proved = all(chance.exact is not None for chance in odds.by_turns)
        self.words = Words(odds.summary, odds.question.assumptions, effort(proved, odds.seconds, odds.positions))
        self.chart.show_chances(odds.by_turns)
        self._caveat.setVisible(not proved)
        self.player.load(self._start, luckiest.line if luckiest else ())
        self._heading.setText(f"{'Luckiest' if luckiest and luckiest.optimal else 'Lucky'} rolls, if nobody else moves")
        for part in self._heading, self.player:
            part.setVisible(bool(self.player.entries))
        self.changed.emit()

    def present(self) -> None:
        self.canvas.set_tool(self._tool)
        self.player.present()

    def leave(self) -> None:
        self.player.pause()

    def picture(self) -> tuple[Position, Sequence[Turn]]:
        return self._start, self.player.turns
