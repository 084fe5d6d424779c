"""Charts: shares with their intervals, a histogram, the key to a heat map, and chances by the number of turns."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from minotaurus.play.findings import Bar
from minotaurus.play.shares import Share
from minotaurus.search.odds import Chance
from minotaurus_editor.drawing.marks import HEAT_COLOURS
from minotaurus_editor.drawing.shapes import pen
from minotaurus_editor.drawing.style import TEAM_COLOURS, darker, faded
from minotaurus_editor.window import theme

Align = Qt.AlignmentFlag

_MOST_BARS = 6


class Chart(QWidget):
    @property
    def line(self) -> int:
        return self.fontMetrics().height() + 3

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def write(self, painter: QPainter, top: float, text: str, align: Align, muted: bool = False) -> None:
        painter.setPen(QColor(theme.current().muted if muted else theme.current().text))
        painter.drawText(QRectF(0, top, self.width(), self.line), align | Align.AlignVCenter, text)


class ShareChart(Chart):
    """A bar for each share, a whisker for its interval, and a dotted line at the even share."""

    def __init__(self) -> None:
        super().__init__()
        self._shares: Mapping[str, Share] = {}
        self._most = 1.0

    def show_shares(self, shares: Mapping[str, Share], most: float) -> None:
        """`most` is the share that fills the width, so that several charts can have one scale."""
        self._shares, self._most = shares, most
        self.setFixedHeight(len(shares) * self.line)
        self.setAccessibleName("; ".join(f"{name} {share}" for name, share in shares.items()))
        self.update()

    def draw(self, painter: QPainter) -> None:
        if not self._shares:
            return
        colours, advance, even = theme.current(), self.fontMetrics().horizontalAdvance, 1 / len(self._shares)
        left = advance("Second") + 8
        scale = (self.width() - left - advance("88% (88 to 100%)") - 6) / max(self._most, 1.5 * even)
        for index, (name, share) in enumerate(self._shares.items()):
            top, colour = index * self.line, TEAM_COLOURS.get(name, colours.disabled)
            self.write(painter, top, name.capitalize(), Align.AlignLeft)
            self.write(painter, top, str(share), Align.AlignRight)
            painter.setPen(pen(darker(colour, 0.3), 1))
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(QRectF(left, top + 3.5, share.rate * scale, self.line - 7), 2, 2)
            whisker = QLineF(
                left + share.low * scale, top + self.line / 2, left + share.high * scale, top + self.line / 2
            )
            for stroke in pen(colours.window, 4), pen(colours.text, 2):
                painter.setPen(stroke)
                painter.drawLine(whisker)
        painter.setPen(pen(colours.muted, 1, Qt.PenStyle.DotLine))
        painter.drawLine(QLineF(left + even * scale, 0, left + even * scale, self.height()))


class Histogram(Chart):
    def __init__(self) -> None:
        super().__init__()
        self._bars: Sequence[Bar] = ()
        self.setFixedHeight(4 * self.line)

    def show_bars(self, bars: Sequence[Bar]) -> None:
        self._bars = bars
        self.setToolTip("\n".join(f"{bar.low} to {bar.high} turns: {bar.games:,}" for bar in bars))
        self.setAccessibleName(self.toolTip())
        self.update()

    def draw(self, painter: QPainter) -> None:
        if not (bars := self._bars):
            return
        floor, width, most = self.height() - self.line, self.width() / len(bars), max(bar.games for bar in bars)
        for index, bar in enumerate(bars):
            height = max(floor * bar.games / most, 1.5) if bar.games else 0
            painter.fillRect(QRectF(index * width + 1, floor - height, width - 2, height), theme.current().accent)
        painter.setPen(pen(theme.current().muted, 1))
        painter.drawLine(QLineF(0, floor + 0.5, self.width(), floor + 0.5))
        self.write(painter, floor, str(bars[0].low), Align.AlignLeft, muted=True)
        self.write(painter, floor, f"{bars[0].high - bars[0].low + 1} to a bar", Align.AlignHCenter, muted=True)
        self.write(painter, floor, str(bars[-1].high), Align.AlignRight, muted=True)


class HeatKey(Chart):
    def __init__(self) -> None:
        super().__init__()
        self._most = ""
        self.setFixedHeight(self.line + 8)

    def show_most(self, most: str) -> None:
        self._most = most
        self.update()

    def draw(self, painter: QPainter) -> None:
        shades = QLinearGradient(0, 0, self.width(), 0)
        for index, colour in enumerate(HEAT_COLOURS):
            shades.setColorAt(index / (len(HEAT_COLOURS) - 1), QColor(colour))
        painter.fillRect(QRectF(0, 0, self.width(), 8), shades)
        self.write(painter, 8, "rare", Align.AlignLeft, muted=True)
        self.write(painter, 8, self._most, Align.AlignRight, muted=True)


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
