"""A chance: its chart by the number of turns, and the luckiest rolls played on the board."""

from collections.abc import Sequence

from minotaurus.game import Position, Turn
from minotaurus.questions import Odds
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.solve.answer_panel import LIKELY_LINE, AnswerView, words_for
from minotaurus_editor.window.solve.line_player import AnswerTool, LinePlayer
from minotaurus_editor.window.toolkit.charts import ChanceChart
from minotaurus_editor.window.toolkit.widgets import button, fill, label


class OddsView(AnswerView):
    """The view of a chance."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.chart = ChanceChart()
        self.player = LinePlayer(context)
        self._tool = AnswerTool(context, self.player)
        self._caveat = label("Pale bars are undecided. More time narrows these proved bounds.", "warning", wrap=True)
        self._heading = label(role="heading")
        self._other_line = button("", lambda: self._show_line(not self._likely))
        fill(self, self.chart, self._caveat, self._heading, self.player, self._other_line, margin=0)

    def show_odds(self, odds: Odds) -> None:
        """Show these odds, with the luckiest rolls or else a likely line."""
        self._odds = odds
        proved = all(chance.exact is not None for chance in odds.by_turns)
        self.words = words_for(odds, odds.summary, odds.question.assumptions, proved)
        self.chart.show_chances(odds.by_turns)
        self._caveat.setVisible(not proved)
        self._show_line(likely=bool(odds.estimate and not odds.lucky_rolls))

    def _show_line(self, likely: bool) -> None:
        self._likely = likely
        luckiest = self._odds.luckiest
        estimate = self._odds.estimate
        shown = estimate if likely else luckiest
        self.player.load(self._odds.question.position, shown.line if shown else ())
        lucky = f"{'Luckiest' if luckiest and luckiest.optimal else 'Lucky'} rolls, if nobody else moves"
        self._heading.setText(LIKELY_LINE if likely else lucky)
        for part in self._heading, self.player:
            part.setVisible(bool(self.player.entries))
        self._other_line.setText("Show the lucky rolls" if likely else "Show a likely line")
        self._other_line.setVisible(bool(estimate and self._odds.lucky_rolls))
        self.changed.emit()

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
