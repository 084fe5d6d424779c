"""Charts and tables of figures: for playtests, for the odds, and for the chances in a game."""

from collections.abc import Collection, Mapping, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QLinearGradient, QMouseEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from minotaurus import Chance
from minotaurus.bots import Outlook, Share
from minotaurus.design import Bar
from minotaurus.questions import share_in_words, telling_turns
from minotaurus_editor.drawing.board.marks import HEAT_COLOURS
from minotaurus_editor.drawing.shapes import paint_mark, pen, polygon
from minotaurus_editor.drawing.style import TEAM_COLOURS, darker, faded, ink_on
from minotaurus_editor.window.toolkit import theme
from minotaurus_editor.window.toolkit.widgets import label

Align = Qt.AlignmentFlag

_MOST_BARS = 6
_MOST_CHANCES_IN_A_TIP = 40


class Chart(QWidget):
    """The base of the charts: a widget that paints itself with `draw`."""

    @property
    def line(self) -> int:
        """The height of a line of text."""
        return self.fontMetrics().height() + 3

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter)

    def draw(self, painter: QPainter) -> None:
        """Paint the chart. Every subclass overrides this."""
        raise NotImplementedError

    def write(self, painter: QPainter, top: float, text: str, align: Align, muted: bool = False) -> None:
        """Draw a line of text across the chart's width."""
        painter.setPen(QColor(theme.current().muted if muted else theme.current().text))
        painter.drawText(QRectF(0, top, self.width(), self.line), align | Align.AlignVCenter, text)


class ShareChart(Chart):
    """A bar for each share, a whisker for its interval, and a dotted line at the even share."""

    def __init__(self) -> None:
        super().__init__()
        self._shares: Mapping[str, Share] = {}
        self._most = 1.0

    def show_shares(self, shares: Mapping[str, Share], most: float) -> None:
        """Show these shares by name.

        `most` is the share that fills the width, so that several charts can have one scale.
        """
        self._shares = shares
        self._most = most
        self.setFixedHeight(len(shares) * self.line)
        self.setAccessibleName("; ".join(f"{name} {share}" for name, share in shares.items()))
        self.setToolTip(f"The thin lines are 95% intervals, in which the true shares lie: {self.accessibleName()}")
        self.update()

    def draw(self, painter: QPainter) -> None:
        """Paint the names, the bars, the whiskers and the even line."""
        if not self._shares:
            return
        colours = theme.current()
        advance = self.fontMetrics().horizontalAdvance
        even = 1 / len(self._shares)
        left = advance("Second") + 8
        scale = (self.width() - left - advance("100%") - 6) / max(self._most, 1.5 * even)
        for index, (name, share) in enumerate(self._shares.items()):
            top = index * self.line
            colour = TEAM_COLOURS.get(name, colours.disabled)
            self.write(painter, top, name.capitalize(), Align.AlignLeft)
            self.write(painter, top, f"{share.rate:.0%}", Align.AlignRight)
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
    """How many games lasted how many turns."""

    def __init__(self) -> None:
        super().__init__()
        self._bars: Sequence[Bar] = ()
        self.setFixedHeight(4 * self.line)

    def show_bars(self, bars: Sequence[Bar]) -> None:
        """Show these counts of games."""
        self._bars = bars
        self.setToolTip("\n".join(f"{bar.turns} turns: {bar.games:,}" for bar in bars))
        self.setAccessibleName(self.toolTip())
        self.update()

    def draw(self, painter: QPainter) -> None:
        """Paint the bars, and the range of turns under them."""
        if not (bars := self._bars):
            return
        floor = self.height() - self.line
        width = self.width() / len(bars)
        most = max(bar.games for bar in bars)
        for index, bar in enumerate(bars):
            height = max(floor * bar.games / most, 1.5) if bar.games else 0
            painter.fillRect(QRectF(index * width + 1, floor - height, width - 2, height), theme.current().accent)
        painter.setPen(pen(theme.current().muted, 1))
        painter.drawLine(QLineF(0, floor + 0.5, self.width(), floor + 0.5))
        self.write(painter, floor, str(bars[0].low), Align.AlignLeft, muted=True)
        self.write(painter, floor, f"{bars[0].high - bars[0].low + 1} to a bar", Align.AlignHCenter, muted=True)
        self.write(painter, floor, str(bars[-1].high), Align.AlignRight, muted=True)


class HeatKey(Chart):
    """The key to a heat map's colours, from rare to most frequent."""

    def __init__(self) -> None:
        super().__init__()
        self._most = ""
        self.setFixedHeight(self.line + 8)

    def show_most(self, most: str) -> None:
        """Label the hot end of the scale."""
        self._most = most
        self.update()

    def draw(self, painter: QPainter) -> None:
        """Paint the scale and its labels."""
        shades = QLinearGradient(0, 0, self.width(), 0)
        for index, colour in enumerate(HEAT_COLOURS):
            shades.setColorAt(index / (len(HEAT_COLOURS) - 1), QColor(colour))
        painter.fillRect(QRectF(0, 0, self.width(), 8), shades)
        self.write(painter, 8, "rare", Align.AlignLeft, muted=True)
        self.write(painter, 8, self._most, Align.AlignRight, muted=True)


class ChanceChart(Chart):
    """A bar for each number of turns: the estimate, or else solid as far as is sure and pale as far as is possible."""

    def __init__(self) -> None:
        super().__init__()
        self.bars: list[tuple[int, Chance]] = []
        self._estimates: dict[int, Share] = {}

    def show_chances(self, chances: Sequence[Chance], estimates: Sequence[Share] = ()) -> None:
        """Show the chance within each number of turns, or within a few of many. An estimate stands in for bounds."""
        self.bars = [(turns, chances[turns - 1]) for turns in telling_turns(chances, _MOST_BARS)]
        self._estimates = {turns: share for turns, share in enumerate(estimates, 1) if chances[turns - 1].exact is None}
        tips = []
        for turns, chance in enumerate(chances[:_MOST_CHANCES_IN_A_TIP], 1):
            proved = f" (an estimate; proved: {chance})" if turns in self._estimates else ""
            tips.append(f"Within {turns}: {self._words(turns, chance)}{proved}")
        self.setToolTip("\n".join(tips))
        self.setAccessibleName(self.toolTip())
        self.setFixedHeight(len(self.bars) * self.line)
        self.update()

    def _words(self, turns: int, chance: Chance) -> str:
        return share_in_words(self._estimates[turns]) if turns in self._estimates else str(chance)

    def draw(self, painter: QPainter) -> None:
        """Paint the bars with their figures."""
        colours = theme.current()
        advance = self.fontMetrics().horizontalAdvance
        left = max((advance(f"in {turns}") for turns, _ in self.bars), default=0) + 8
        width = self.width() - left - max((advance(self._words(*bar)) for bar in self.bars), default=0) - 8
        for index, (turns, chance) in enumerate(self.bars):
            top = index * self.line
            self.write(painter, top, f"in {turns}", Align.AlignLeft, muted=True)
            self.write(painter, top, self._words(turns, chance), Align.AlignRight)
            painter.setPen(Qt.PenStyle.NoPen)
            parts = [(1.0, QColor(colours.line))]
            if turns in self._estimates:
                parts.append((self._estimates[turns].rate, QColor(colours.accent)))
            else:
                parts.append((float(chance.high), faded(colours.accent, 0.35)))
                parts.append((float(chance.low), QColor(colours.accent)))
            for share, colour in parts:
                if share:
                    painter.fillRect(QRectF(left, top + 4, max(share * width, 2), self.line - 8), colour)


class ShareBar(Chart):
    """One bar, shared out by the teams' chances."""

    def __init__(self) -> None:
        super().__init__()
        self.shares: Mapping[str, Outlook] = {}
        self._faded = False
        self.setFixedHeight(self.line + 8)

    def show_shares(self, shares: Mapping[str, Outlook], faded: bool = False) -> None:
        """Show each team's chance. If `faded`, they are out of date, and are pale and without figures."""
        self.shares = shares
        self._faded = faded
        self.setAccessibleName("" if faded else "; ".join(f"{team} {chance}" for team, chance in shares.items()))
        self.update()

    def fade(self) -> None:
        """Mark the shares as out of date, until the next are known."""
        self.show_shares(self.shares, faded=True)

    def draw(self, painter: QPainter) -> None:
        """Paint each team's part, with its mark and figure where they fit."""
        whole = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        shape = QPainterPath()
        left = 0.0
        shape.addRoundedRect(whole, 5, 5)
        painter.setOpacity(0.55 if self._faded else 1)
        for team, chance in self.shares.items():
            part = QRectF(left, 0, chance.share * self.width(), self.height())
            colour = TEAM_COLOURS[team]
            left = part.right()
            piece = QPainterPath()
            text = "" if self._faded else _percent(chance)
            piece.addRect(part)
            painter.fillPath(shape & piece, QColor(colour))
            room = part.width() - self.fontMetrics().horizontalAdvance(text)
            if room > 18:
                paint_mark(painter, team, QPointF(part.left() + 9, whole.center().y()), 4, ink_on(colour))
                part.setLeft(part.left() + 13)
            if room > 1:
                painter.setPen(ink_on(colour))
                painter.drawText(part, Align.AlignCenter, text)
        painter.strokePath(shape, pen(theme.current().disabled, 1))


def _percent(chance: Outlook) -> str:
    """A chance in per cent. Only a proof may show as 100%."""
    return ">99%" if not chance.proved and chance.share >= 0.995 else f"{chance.share:.0%}"


class CourseChart(Chart):
    """The teams' chances, stacked, from the start to the last turn. A click or a drag chooses a turn."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The chances, turn by turn")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.show_course([], (), (), 0)

    def show_course(
        self, course: Sequence[Mapping[str, Outlook]], swings: Collection[int], mistakes: Collection[int], turn: int
    ) -> None:
        """`course` begins with the chances before the first turn, which is turn 0 to the other arguments."""
        self._course = course
        self._swings = swings
        self._mistakes = mistakes
        self._turn = turn
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        turns = len(self._course) - 1
        if turns > 0:
            share = (event.position().x() - self._plot.left()) / self._plot.width()
            self.chosen.emit(min(max(round(share * turns), 1), turns) - 1)

    mouseMoveEvent = mousePressEvent

    @property
    def _plot(self) -> QRectF:
        return QRectF(self.rect()).adjusted(5, 12, -5, -12)

    def draw(self, painter: QPainter) -> None:
        """Paint the bands, the marks of swings and mistakes, and a line at the chosen turn."""
        colours = theme.current()
        plot = self._plot
        turns = len(self._course) - 1
        across = [plot.left() + plot.width() * step / turns for step in range(turns + 1)]
        levels = [plot.top()] * len(across)
        for team in self._course[0] if self._course else ():
            above = levels
            levels = [y + plot.height() * it[team].share for y, it in zip(levels, self._course, strict=True)]
            band = polygon([*zip(across, above, strict=True), *reversed([*zip(across, levels, strict=True)])])
            painter.fillPath(band, QColor(TEAM_COLOURS[team]))
            if levels[0] - above[0] > 12:
                middle = QPointF(plot.left() + 8, (above[0] + levels[0]) / 2)
                paint_mark(painter, team, middle, 4, ink_on(TEAM_COLOURS[team]))
        painter.setPen(pen(colours.disabled, 1))
        painter.drawRect(plot)
        if not self._course:
            return
        for x in (across[turn + 1] for turn in self._swings):
            painter.fillPath(polygon([(x, 0), (x + 4.5, 5), (x, 10), (x - 4.5, 5)]), QColor(colours.accent))
        painter.setPen(pen(colours.error, 2))
        for x, y in ((across[turn + 1], plot.bottom() + 7) for turn in self._mistakes):
            painter.drawLines([QLineF(x - 3, y - 3, x + 3, y + 3), QLineF(x - 3, y + 3, x + 3, y - 3)])
        for stroke in pen(colours.window, 4), pen(colours.text, 2):
            painter.setPen(stroke)
            painter.drawLine(QLineF(across[self._turn + 1], plot.top(), across[self._turn + 1], plot.bottom()))


class FigureTable(QWidget):
    """Rows of figures, each after its name. Widgets may stand over the columns of figures."""

    def __init__(self, *headings: QWidget) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._cells = dict[tuple[int, int], QLabel]()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(1)
        for place, heading in enumerate(headings, 1):
            self._grid.addWidget(heading, 0, place)

    def show_rows(self, rows: Sequence[Sequence[object]]) -> None:
        """Show these rows, each a name and its figures. A row with an empty name is a row of headings."""
        texts = {(line, place): str(text) for line, row in enumerate(rows) for place, text in enumerate(row)}
        for line, place in texts:
            if (line, place) not in self._cells:
                is_figure = place > 0 and bool(rows[line][0])
                cell = label(role="" if is_figure else "muted")
                self._cells[line, place] = cell
                self._grid.addWidget(cell, line + 1, place, Align.AlignHCenter if place else Align.AlignLeft)
                self._grid.setColumnStretch(place, int(place > 0))
        for at, cell in self._cells.items():
            cell.setText(texts.get(at, ""))
            cell.setVisible(at in texts)
