"""A chance: its chart by the number of turns, and the luckiest rolls played on the board."""

from collections.abc import Sequence

from minotaurus.game.moves import Turn
from minotaurus.game.position import Position
from minotaurus.search.odds import Odds
from minotaurus_editor.window.charts import ChanceChart
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.solve.answer_panel import AnswerView, Words, effort
from minotaurus_editor.window.solve.line_player import AnswerTool, LinePlayer
from minotaurus_editor.window.widgets import fill, label


class OddsView(AnswerView):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.chart, self.player = ChanceChart(), LinePlayer(context)
        self._tool = AnswerTool(context, self.player)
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
