"""Joins the game to the canvas and to its panel."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter

from minotaurus.design.asking import rolls_of, with_rolls
from minotaurus.files.project import Puzzle
from minotaurus.game.position import Position
from minotaurus_editor.drawing.marks import paint_turn
from minotaurus_editor.window.modes import Mode, Panel
from minotaurus_editor.window.play.game import Game, Stage
from minotaurus_editor.window.play.marks import paint_entry, paint_win
from minotaurus_editor.window.play.panel import GamePanel
from minotaurus_editor.window.tools.move_picker import MovePicker

if TYPE_CHECKING:
    from minotaurus_editor.window.main_window import MainWindow

_HINTS = {
    Stage.TO_ROLL: "Space rolls the die. For a real die, type its number, or W for the wall and M for the Minotaur.",
    Stage.PAUSED: "Space lets the bots play.",
    Stage.BOT: "Space pauses the bots.",
    Stage.WON: "Click a move in the list to see the board as it was.",
}


class PlayMode(Mode):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.game, self.tool = Game(window), _PlayTool(self)
        self.reviewed: int | None = None
        """The turn that is looked back at."""
        self._offered: tuple[Position, str] | None = None
        self._handed_over = Puzzle()
        self.panel = GamePanel(self)
        self.game.changed.connect(self.end_review)

    def panels(self) -> list[Panel]:
        return [Panel("Game", self.panel, width=320)]

    def activate(self) -> None:
        self.canvas.speed = self.panel.speed
        self.canvas.set_layer("turns", self._paint_turns)
        self.canvas.set_tool(self.tool)
        self.canvas.set_layer("news", self._paint_news, above_pieces=True)
        self.game.start()

    def deactivate(self) -> None:
        self.game.stop()
        self.canvas.speed = 1.0

    def review(self, index: int) -> None:
        if index >= 0:
            self.game.pause()
            self.reviewed = index
            self.panel.moves.blockSignals(True)
            self.panel.moves.setCurrentRow(index)
            self.panel.moves.blockSignals(False)
            self._refresh()

    def end_review(self) -> None:
        self.reviewed = None
        self._refresh()

    def solve_from_here(self) -> None:
        """The solver works on the document's position, so looking back at a turn takes the game back to it."""
        if self.reviewed is not None and self.reviewed + 1 < len(self.game.record):
            self.game.go_back_to(self.reviewed + 1)
            self.window.notices.post("The later turns are taken back. Undo brings them back.", topic="game")
        self._hand_over_roll()
        self.window.set_mode("solve")

    def _hand_over_roll(self) -> None:
        """The roll on the table becomes the mover's first. The rest of a question of the user's own stays."""
        project, mover = self.document.project, self.game.position.to_move
        if unasked := project.puzzle in (Puzzle(), self._handed_over):
            project = replace(project, puzzle=Puzzle())
        if self.game.roll:
            project = with_rolls(project, mover, [self.game.roll, *rolls_of(project).get(mover, ())[1:]])
        self._handed_over = project.puzzle if unasked else Puzzle()
        self.document.edit(project, "Solve from here")

    def _refresh(self) -> None:
        game, live = self.game, self.reviewed is None
        self.canvas.show_position(None if self.reviewed is None else game.record[self.reviewed].after)
        self.tool.idle_hint = _HINTS.get(game.stage, "") if live else "Space goes back to the game."
        offer = (game.position, game.roll) if live and game.roll and game.stage is Stage.TO_MOVE else None
        if offer is None:
            self.tool.withdraw()
        elif offer != self._offered:
            self.tool.offer(*offer)
        self._offered = offer
        self.panel.refresh()

    def _paint_turns(self, painter: QPainter) -> None:
        """What the others have done since the next player's last turn."""
        record = self.game.record
        if self.reviewed is not None:
            paint_entry(painter, record[self.reviewed], 1)
        elif not self.canvas.animating:
            for entry in record[-max(len(self.game.position.players) - 1, 1) :]:
                paint_entry(painter, entry, 0.3 if self.game.stage is Stage.TO_MOVE else 0.6)

    def _paint_news(self, painter: QPainter) -> None:
        game = self.game
        if self.reviewed is not None:
            return
        if game.hint:
            paint_turn(painter, game.position.layout, game.hint, label="?")
        elif game.stage is Stage.WON and (winner := game.position.winner):
            paint_win(painter, game.position, winner)


class _PlayTool(MovePicker):
    """Adds the keys for the die, the hint and the main button."""

    def __init__(self, mode: PlayMode) -> None:
        super().__init__(mode.window, lambda turn: mode.game.play(turn))
        self._mode = mode

    def key(self, event: QKeyEvent) -> bool:
        mode, game, text = self._mode, self._mode.game, event.text().lower()
        faces = [face for face in game.position.rules.die if text and text in (face, face.isalpha() and face[0])]
        picking = game.stage is Stage.TO_MOVE and mode.reviewed is None and not self.must_pass
        if event.key() == Qt.Key.Key_Space and not picking:
            # A key that is held down must not throw away a game that has just been won.
            if not event.isAutoRepeat() and (game.stage is not Stage.WON or mode.reviewed is not None):
                mode.panel.next_step()[1]()
        elif faces:
            game.enter_roll(faces[0])
        elif text == "h":
            game.ask_for_hint()
        else:
            return super().key(event)
        return True
