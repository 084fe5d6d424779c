"""Play mode, which joins the game to the canvas and to its panels."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from minotaurus.game import Position, Turn
from minotaurus.questions import Advice
from minotaurus_editor.drawing.board.marks import paint_highlight, paint_turn
from minotaurus_editor.drawing.board.position import middle
from minotaurus_editor.drawing.lettering import paint_fitted
from minotaurus_editor.drawing.shapes import pen, saved
from minotaurus_editor.drawing.style import OUTLINE, TEAM_COLOURS, faded, ink_on
from minotaurus_editor.window.canvas.controls import digit_of
from minotaurus_editor.window.context import Context, Mode, Panel
from minotaurus_editor.window.play.game import Game, Stage
from minotaurus_editor.window.play.moves import MovesPanel
from minotaurus_editor.window.play.panel import GamePanel
from minotaurus_editor.window.play.recap import ADVISED_COLOUR, RecapView
from minotaurus_editor.window.players import name_of
from minotaurus_editor.window.toolkit.widgets import fill
from minotaurus_editor.window.tools.move_picker import MovePicker
from minotaurus_editor.window.turns import landing, paint_entry

Key = Qt.Key

_HINTS = {
    Stage.TO_ROLL: "Space rolls the die. For a real die, type its number, or W for the wall and M for the Minotaur.",
    Stage.PAUSED: "Space lets the bots play.",
    Stage.BOT: "Space pauses the bots.",
    Stage.WON: "Recap goes over the game. Click a move in the list to see the board as it was.",
}
_LOOKING_BACK = "Left and Right go from turn to turn{}. Space goes back to the game."
_BACK_AND_FORTH = {Key.Key_Left: -1, Key.Key_Up: -1, Key.Key_Right: 1, Key.Key_Down: 1}
_ENTER = (Key.Key_Return, Key.Key_Enter)
_STEERING = (*_BACK_AND_FORTH, Key.Key_N, Key.Key_P, Key.Key_R)


class PlayMode(Mode):
    """A game between people and bots on the open labyrinth."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        game = Game(context)
        self.game = game
        self.panel = GamePanel(context, game)
        self.recap = RecapView(context, game)
        self._pages = QWidget()
        self.tool = _PlayTool(context, game, self.recap)
        self.so_far = MovesPanel(context, game, self.recap)
        fill(self._pages, self.panel, self.recap, margin=0)
        self.recap.hide()
        self.recap.changed.connect(self._refresh)
        self._offered: tuple[Position, str] | None = None
        self.game.changed.connect(self._refresh)

    def panels(self) -> list[Panel]:
        """The list of moves on the left, and the game or its recap on the right."""
        return [Panel("Moves", self.so_far, left=True, width=272), Panel("Game", self._pages, width=320)]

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
            paint_highlight(painter, landing(hint), ADVISED_COLOUR, 0.6)
            paint_turn(painter, game.position.layout, hint, label="?")
        elif game.stage is Stage.WON and (winner := game.position.winner):
            _paint_win(painter, game.position, winner)


class _PlayTool(MovePicker):
    """Adds the keys for the die, the hint, the main button and looking back."""

    def __init__(self, context: Context, game: Game, recap: RecapView) -> None:
        super().__init__(context, self._take_turn)
        self._game = game
        self._recap = recap
        self._declined: Advice | None = None
        """The hint after which the keys went to another move. Enter then plays that one."""

    @property
    def hint(self) -> str:  # type: ignore[override]
        return "Enter plays the hint. Or make any other move." if self._hint_stands else super().hint

    @property
    def _hint_stands(self) -> bool:
        return self._game.advice is not None and self._game.advice is not self._declined

    def _take_turn(self, turn: Turn) -> None:
        if self._recap.is_open:
            self._recap.second_try.judge(turn)
        else:
            self._game.play(turn)

    def key(self, event: QKeyEvent) -> bool:
        if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
            return False
        if self._recap.second_try.offer:
            return super().key(event)
        game = self._game
        text = digit_of(event) or event.text().lower()
        faces = [face for face in game.position.rules.die if text == _key_of(face)]
        picking = game.stage is Stage.TO_MOVE and game.reviewed is None and not game.must_pass
        if event.key() == Key.Key_Space and not picking:
            # One tap too many must not throw away a game that has just been won.
            if game.stage is not Stage.WON or game.reviewed is not None:
                game.take_next_step()
        elif faces:
            game.enter_roll(faces[0])
        elif text == "h":
            self._declined = None
            game.ask_for_hint()
        elif game.reviewed is not None and event.key() in _BACK_AND_FORTH:
            game.review(game.reviewed + _BACK_AND_FORTH[Key(event.key())])
        elif self._recap.is_open and event.key() == Key.Key_N:
            self._recap.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        elif event.key() in _ENTER and (game.awaits_hint or self._hint_stands):
            if hint := game.hint:
                game.play(hint)
        else:
            if event.key() in _STEERING:
                self._declined = game.advice
            return super().key(event)
        return True


def _key_of(face: str) -> str:
    """What is typed for a real die's face: its number, or its first letter."""
    return face[0] if face.isalpha() else face


def _paint_win(painter: QPainter, position: Position, team: str) -> None:
    """A banner in the half of the board that the winner's area is not in."""
    layout = position.layout
    colour = TEAM_COLOURS[team]
    paint_highlight(painter, layout.area(team), "#ffffff", 0.15)
    down = 0.22 if middle(layout.area(team)).y() > 0.4 * layout.height else 0.78
    with saved(painter, QPointF(layout.width / 2, layout.height * down), min(layout.width, 1.6 * layout.height) / 10):
        banner = QRectF(-3, -0.65, 6, 1.3)
        painter.setBrush(faded(OUTLINE, 0.35))
        painter.drawRoundedRect(banner.translated(0.05, 0.09), 0.25, 0.25)
        painter.setPen(pen(ink_on(colour), 0.05))
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(banner, 0.25, 0.25)
        news = f"{name_of(team)} wins!"
        paint_fitted(painter, banner.adjusted(0.3, 0, -0.3, 0), news, 0.7, colour=ink_on(colour), bold=True)
