"""The mouse and the keys in Play mode. Whatever is tried on the board is either done or answered."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter

from minotaurus.board import Wall
from minotaurus.game import IN_TEMPLE, MINOTAUR, SPARE, START, WALL, Correction, Move, Origin, Turn
from minotaurus.questions import Advice
from minotaurus.wording import counted
from minotaurus_editor.drawing.board.marks import paint_turn
from minotaurus_editor.window.canvas.controls import Pointer, digit_of
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.play.free_hand import FreeHand, paint_carried, piece_at
from minotaurus_editor.window.play.game import Game, Stage
from minotaurus_editor.window.play.recap import RecapView
from minotaurus_editor.window.play.scribe import Scribe, shortest_way
from minotaurus_editor.window.tools.move_picker import MovePicker, spaces_of

Key = Qt.Key

_BACK_AND_FORTH = {Key.Key_Left: -1, Key.Key_Up: -1, Key.Key_Right: 1, Key.Key_Down: 1}
_ENTER = (Key.Key_Return, Key.Key_Enter)
_STEERING = (*_BACK_AND_FORTH, Key.Key_N, Key.Key_P, Key.Key_R)
_WAITING_PLACES: dict[str, Origin] = {WALL: SPARE, MINOTAUR: IN_TEMPLE}
_WHAT_TO_DRAG = "Drag a hero, the Minotaur or a wall. For a spare wall, drag across its two spaces."
_LOOKING_BACK = "This is an earlier turn. Press Back to the game to play on."
_WHY_NO_MOVE = {
    Stage.UNPLAYABLE: "No game can be played until the design is mended.",
    Stage.BOT: "It is a bot's turn.",
    Stage.PAUSED: "It is a bot's turn. Let the bots play, or give its seat to a person.",
    Stage.WON: "The game is over.",
}


class PlayTool(MovePicker):
    """With a roll, a legal move is picked. Without, a `FreeHand` carries the piece and the `Scribe` reads the move.

    It adds the keys for the die, the hint, the main button and looking back.
    """

    def __init__(self, context: Context, game: Game, recap: RecapView) -> None:
        super().__init__(context, self._take_turn)
        self._game = game
        self._recap = recap
        self.scribe = Scribe(context.canvas, game)
        self._hand = FreeHand(context, self._put_down, self._explain)
        self._declined: Advice | None = None
        """The hint after which the keys went to another move. Enter then plays that one."""

    @property
    def hint(self) -> str:  # type: ignore[override]
        """For the status bar."""
        return "Enter plays the hint. Or make any other move." if self._hint_stands else super().hint

    def follow_game(self) -> None:
        """Drop what was said or held for an earlier state of the game. A roll that is entered answers the question."""
        question = self.scribe.question
        answer = question.faces.get(self._game.roll or "") if question else None
        self.scribe.hush()
        self._hand.cancel()
        if answer:
            answer()

    def deactivate(self) -> None:
        """Leave nothing on the board."""
        self.cancel()
        self.scribe.hush()
        super().deactivate()

    def hover(self, pointer: Pointer | None) -> None:
        """Preview the move to here, and count its steps."""
        self._hand.hover(pointer)
        super().hover(None if self._hand.piece or self.scribe.question else pointer)
        if way := self._way_of(self._hand.aim):
            self.canvas.remark = counted(len(way.path), "step")

    def press(self, pointer: Pointer) -> None:
        """Begin a gesture. Nobody has to wait for the last move to be played out."""
        self.canvas.finish_animation()
        self.scribe.hush()
        putting_right = self._game.stage is Stage.PUTTING_RIGHT and self._is_hand_free
        piece = piece_at(self._game.position, pointer.space)
        if putting_right and pointer.erasing and piece and not self._hand.piece:
            back = _WAITING_PLACES.get(piece.kind, START)
            self.scribe.put_right(Correction(piece.kind, piece.origin, back), pointer.space)
        elif self._is_hand_free:
            self._hand.press(pointer)
        else:
            super().press(pointer)

    def release(self, pointer: Pointer) -> None:
        """End the gesture."""
        if self._is_hand_free:
            self._hand.release(pointer)
            self.canvas.remark = ""
        elif self.has_offer:
            super().release(pointer)
        elif not pointer.erasing:
            looks_back = self._game.reviewed is not None
            self.scribe.say(_LOOKING_BACK if looks_back else _WHY_NO_MOVE.get(self._game.stage, "Wait."), pointer.space)

    def cancel(self) -> None:
        """Put back what is in hand, and drop any question."""
        self._hand.cancel()
        super().cancel()

    def refuse(self, reason: str, pointer: Pointer, move: Move | None = None) -> None:
        """A move that the roll does not allow may be a miscount, or another roll's."""
        position = self._game.position
        start = self.dragged_from
        carried = None
        if move and move.origin and move.destination:
            kind = self._game.roll if self._game.roll in (WALL, MINOTAUR) else position.to_move
            carried = Correction(kind, move.origin, move.destination)
        elif start and (piece := piece_at(position, start.space)) and not isinstance(piece.origin, Wall):
            carried = Correction(piece.kind, piece.origin, pointer.space)
        if carried and not self._recap.is_open:
            self.scribe.take_turn(carried, pointer.space, start is not None)
        else:
            self.scribe.say(reason, pointer.space)

    def paint(self, painter: QPainter) -> None:
        """Draw the piece that is carried, or the move that is asked about, with its way."""
        super().paint(painter)
        asked = self.scribe.in_question
        if way := self._way_of(asked or self._hand.aim):
            paint_turn(painter, self._game.position.layout, way)
        if asked:
            paint_carried(painter, asked)
        self._hand.paint(painter)

    def key(self, event: QKeyEvent) -> bool:
        """Handle a key, and return whether it was used."""
        if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
            return False
        if event.key() == Key.Key_Escape:
            self.scribe.hush()
        if self._recap.second_try.offer:
            return super().key(event)
        game = self._game
        question = self.scribe.question
        text = digit_of(event) or event.text().lower()
        faces = [face for face in game.position.rules.die if text == _key_of(face)]
        picking = game.stage is Stage.TO_MOVE and game.reviewed is None and not game.must_pass
        if question and event.key() in (*_ENTER, Key.Key_Space):
            question.enter()
        elif event.key() == Key.Key_Space and not (picking or self._hand.piece):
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
        elif self._is_hand_free:
            return self._hand.key(event)
        else:
            if event.key() in _STEERING:
                self._declined = game.advice
            return super().key(event)
        return True

    @property
    def _hint_stands(self) -> bool:
        return self._game.advice is not None and self._game.advice is not self._declined

    @property
    def _is_hand_free(self) -> bool:
        return self._game.reviewed is None and self._game.stage in (Stage.TO_ROLL, Stage.PUTTING_RIGHT)

    def _way_of(self, carried: Correction | None) -> Turn | None:
        return shortest_way(self._game.position, carried) if carried and not self._game.putting_right else None

    def _take_turn(self, turn: Turn) -> None:
        if self._recap.is_open:
            self._recap.second_try.judge(turn)
        else:
            self._game.play(turn, animated=self.dragged_from is None)

    def _put_down(self, carried: Correction, pointer: Pointer, was_dragged: bool) -> None:
        position = self._game.position
        is_back = carried.destination == carried.origin and carried.piece == WALL
        if isinstance(carried.origin, str) and carried.piece != WALL:
            is_back = pointer.space in spaces_of(position, carried.origin, carried.piece)
        if is_back:
            self._explain(pointer)
        elif self._game.stage is Stage.PUTTING_RIGHT:
            self.scribe.put_right(carried, pointer.space)
        else:
            self.scribe.take_turn(carried, pointer.space, was_dragged)

    def _explain(self, pointer: Pointer) -> None:
        self.scribe.say(_WHAT_TO_DRAG, pointer.space)


def _key_of(face: str) -> str:
    """What is typed for a real die's face: its number, or its first letter."""
    return face[0] if face.isalpha() else face
