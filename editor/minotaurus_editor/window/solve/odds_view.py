"""A chance: its chart by the number of turns, and rolls that meet the goal played on the board."""

from collections.abc import Sequence

from PySide6.QtCore import Signal

from minotaurus.game import Position, Turn
from minotaurus.questions import Odds
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.players import named
from minotaurus_editor.window.solve.answer_panel import AnswerView
from minotaurus_editor.window.solve.line_player import AnswerTool, LinePlayer
from minotaurus_editor.window.solve.words import words_of_odds
from minotaurus_editor.window.toolkit.charts import ChanceChart
from minotaurus_editor.window.toolkit.widgets import button, fill, icon_button, label, row


class OddsView(AnswerView):
    """The view of a chance."""

    more_time_asked = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.chart = ChanceChart()
        self.player = LinePlayer(context)
        self._tool = AnswerTool(context, self.player)
        self._chart_heading = label(role="heading", wrap=True)
        self._longer = button("Search longer", self.more_time_asked.emit)
        self._longer.setToolTip("Think for a minute or more, to get closer to the exact chance")
        self._heading = label(role="heading", wrap=True)
        self._line_number = 0
        self._other_line = icon_button("rotate", "Show another way", lambda: self._show_line(self._line_number + 1))
        above_chart = row(self._chart_heading, self._longer)
        above_chart.setStretch(0, 1)
        fill(self, above_chart, self.chart, row(self._heading, self._other_line), self.player, margin=0, spacing=4)

    def show_odds(self, odds: Odds) -> None:
        """Show these odds, with a line that meets the goal if there is one."""
        self._odds = odds
        proved = all(chance.exact is not None for chance in odds.by_turns)
        self.words = words_of_odds(odds)
        if odds.estimate:
            self._chart_heading.setText("Estimated chance")
        else:
            self._chart_heading.setText("Exact chance" if proved else "Pale bars are not known yet")
        self.chart.show_chances(odds.by_turns, odds.estimate.by_turns if odds.estimate else ())
        self._longer.setVisible(not proved)
        self._show_line(0)

    def _show_line(self, number: int) -> None:
        lines = self._odds.lines
        self._line_number = number
        caption, line = lines[number % len(lines)] if lines else ("", ())
        self.player.load(self._odds.question.position, line)
        self._heading.setText(named(caption))
        for part in self._heading, self.player:
            part.setVisible(bool(line))
        self._other_line.setVisible(len(lines) > 1)
        self.changed.emit()

    @property
    def seconds(self) -> float:
        """How long the search for these odds took."""
        return self._odds.seconds

    def present(self) -> None:
        """Show the line on the board."""
        self.canvas.set_tool(self._tool)
        self.player.present()

    def leave(self) -> None:
        """Stop playing the line."""
        self.player.pause()

    def picture(self) -> tuple[Position, Sequence[Turn]]:
        """The starting position, with the whole line."""
        return self._odds.question.position, self.player.turns
