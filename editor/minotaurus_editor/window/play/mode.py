"""Play mode, which joins the game to the canvas and to its panels."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from minotaurus.game import WALL, Position
from minotaurus_editor.drawing.board.encouragement import HINT_COLOUR, paint_hinted_move
from minotaurus_editor.drawing.board.marks import paint_halo, paint_highlight
from minotaurus_editor.drawing.board.position import middle
from minotaurus_editor.drawing.lettering import paint_fitted
from minotaurus_editor.drawing.shapes import pen, saved
from minotaurus_editor.drawing.style import OUTLINE, TEAM_COLOURS, faded, ink_on
from minotaurus_editor.window.canvas.turning import Turning
from minotaurus_editor.window.context import Context, Mode, Panel
from minotaurus_editor.window.play.game import Game, Stage
from minotaurus_editor.window.play.moves import MovesPanel
from minotaurus_editor.window.play.panel import GamePanel
from minotaurus_editor.window.play.recap import RecapView
from minotaurus_editor.window.play.tool import PlayTool
from minotaurus_editor.window.players import name_of
from minotaurus_editor.window.toolkit.widgets import fill
from minotaurus_editor.window.tools.move_picker import spaces_of
from minotaurus_editor.window.turns import paint_entry

_SMALL_WINDOW = 1150
_HINTS = {
    Stage.TO_ROLL: "Drag a piece as it moved, or type a real die's number, W or M. Space rolls. P goes to a piece.",
    Stage.PUTTING_RIGHT: "Right-click sends a piece back. Drag across two spaces for a spare wall. R turns a wall.",
    Stage.PAUSED: "Space lets the bots play.",
    Stage.BOT: "Space pauses the bots.",
    Stage.WON: "Recap goes over the game. Click a move in the list to see the board as it was.",
}
_LOOKING_BACK = "Left and Right go from turn to turn{}. Space goes back to the game."


class PlayMode(Mode):
    """A game between people and bots on the open labyrinth."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        game = Game(context)
        self.game = game
        self.panel = GamePanel(context, game)
        self.recap = RecapView(context, game)
        self._pages = QWidget()
        self.tool = PlayTool(context, game, self.recap)
        self.so_far = MovesPanel(context, game, self.recap)
        fill(self._pages, self.panel, self.recap, margin=0)
        self.recap.hide()
        self.recap.changed.connect(self._refresh)
        self._offered: tuple[Position, str] | None = None
        self.game.changed.connect(self.tool.follow_game)
        self.game.changed.connect(self._refresh)

    def panels(self) -> list[Panel]:
        """The list of moves on the left, and the game or its recap on the right."""
        # In a small window the board needs the room more: its spaces must be large enough to drag a piece to.
        left, right = (272, 320) if self.context.window.width() > _SMALL_WINDOW else (220, 300)
        return [Panel("Moves", self.so_far, left=True, width=left), Panel("Game", self._pages, width=right)]

    def activate(self) -> None:
        """Take the board, and resume the document's game."""
        self.canvas.speed = self.so_far.speed
        self.canvas.set_layer("turns", self._paint_turns)
        self.canvas.set_tool(self.tool)
        self.canvas.set_layer("news", self._paint_news, above_pieces=True)
        self.game.start()

    def deactivate(self) -> None:
        """Stop the bots and the recap."""
        self.game.stop()
        self.recap.stop()
        self.canvas.speed = 1.0

    def _refresh(self) -> None:
        game = self.game
        live = self.game.reviewed is None
        mistake = self.recap.mistake
        in_recap = self.recap.is_open
        self.recap.refresh()
        self.canvas.turn_view(game.seating.quarters_in_view if self.active else 0)
        if live:
            self.canvas.show_position(None)
            self.tool.idle_hint = _HINTS.get(game.stage, "")
        else:
            self.canvas.show_position(mistake.before if mistake else game.position_in_view)
            self.tool.idle_hint = _LOOKING_BACK.format(", and N to the next key moment" if in_recap else "")
        offer = (game.position, game.roll) if live and game.roll and game.stage is Stage.TO_MOVE else None
        offer = offer or self.recap.second_try.offer
        if offer is None:
            self.tool.withdraw()
        elif offer != self._offered:
            self.tool.offer(*offer)
        self._offered = offer
        # Hiding comes first, or for a moment both would claim room and stretch the window.
        hidden = self.panel if in_recap else self.recap
        shown = self.recap if in_recap else self.panel
        hidden.hide()
        shown.show()
        for part in self.panel, self.so_far:
            part.refresh()
        self.canvas.handled_input.emit()  # For the status bar.

    def _paint_turns(self, painter: QPainter) -> None:
        """Draw the turn that is looked back at, or else what the others have done since the next player's last turn."""
        record = self.game.record
        if self.game.reviewed is not None:
            if not self.recap.mistake:
                paint_entry(painter, record[self.game.reviewed], 1)
        elif not self.canvas.animating:
            others = max(len(self.game.position.players) - 1, 1)
            for entry in record[-others:]:
                paint_entry(painter, entry, 0.3 if self.game.stage is Stage.TO_MOVE else 0.6)

    def _paint_news(self, painter: QPainter) -> None:
        game = self.game
        if game.reviewed is not None:
            self.recap.paint(painter)
        elif hint := game.hint:
            if hint.move.origin and hint.roll != WALL:
                paint_halo(painter, spaces_of(game.position, hint.move.origin), HINT_COLOUR, 0.3)
            paint_hinted_move(painter, game.position.layout, hint)
        elif game.stage is Stage.WON and (winner := game.position.winner):
            _paint_win(painter, self.canvas.view.turning, game.position, winner)


def _paint_win(painter: QPainter, turning: Turning, position: Position, team: str) -> None:
    """A banner in the half of the board that the winner's area is not in."""
    layout = position.layout
    colour = TEAM_COLOURS[team]
    paint_highlight(painter, layout.area(team), "#ffffff", 0.15)
    seen = turning.back
    down = 0.22 if turning.transform.map(middle(layout.area(team))).y() > 0.4 * seen.height else 0.78
    at = seen.transform.map(QPointF(seen.width / 2, seen.height * down))
    with saved(painter, at, min(seen.width, 1.6 * seen.height) / 10):
        banner = QRectF(-3, -0.65, 6, 1.3)
        painter.setBrush(faded(OUTLINE, 0.35))
        painter.drawRoundedRect(banner.translated(0.05, 0.09), 0.25, 0.25)
        painter.setPen(pen(ink_on(colour), 0.05))
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(banner, 0.25, 0.25)
        news = f"{name_of(team)} wins!"
        paint_fitted(painter, banner.adjusted(0.3, 0, -0.3, 0), news, 0.7, colour=ink_on(colour), bold=True)
