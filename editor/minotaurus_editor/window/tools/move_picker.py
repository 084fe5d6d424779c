"""The tool with which a person makes one legal move. The position says what is legal, and why not."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPainterPath

from minotaurus.board import BLOCK, TEMPLE, Space, Wall
from minotaurus.errors import IllegalMoveError
from minotaurus.explain import without_coordinates
from minotaurus.game import IN_TEMPLE, MINOTAUR, PASS, SPARE, START, WALL, Move, Options, Origin, Position, Turn
from minotaurus_editor.drawing.board.marks import paint_dots, paint_halo, paint_turn
from minotaurus_editor.drawing.shapes import outline
from minotaurus_editor.drawing.style import DANGER, MINOTAUR_COLOUR, TEAM_COLOURS, faded
from minotaurus_editor.window.canvas.controls import Pointer
from minotaurus_editor.window.context import Context, Tool
from minotaurus_editor.window.toolkit.widgets import sentence
from minotaurus_editor.window.tools.walls import WallGhost, paint_ghost, wall_along

_LIGHT = "#ffffff"
_LAYER = "legal moves"


class MovePicker(Tool):
    """Lets a person make one move.

    It waits for an `offer`, calls `chosen` with the turn that is made, and waits again.
    """

    def __init__(self, context: Context, chosen: Callable[[Turn], object], idle_hint: str = "") -> None:
        super().__init__(context)
        self._chosen = chosen
        self.idle_hint = idle_hint
        self.shows_moves = True
        """Whether dots and a path under the pointer show where a piece can go."""
        self._options: Options | None = None
        self._in_hand: Origin | None = None
        self._lifted_at: Space | None = None
        """Where the press that is under way picked something up."""
        self._pressed: Pointer | None = None
        self.dragged_from: Pointer | None = None
        """Where the last gesture began, if it was a drag and not a click."""
        self._refusal: tuple[Space, str] | None = None
        self._ghost = WallGhost()
        self._aim: Move | None = None
        self._preview: Turn | None = None
        self._landings = QPainterPath()

    def offer(self, position: Position, roll: str) -> None:
        """Let the team to move play this roll. The canvas should show the same position."""
        self._options = None if position.winner else Options(position, roll)
        self.cancel()

    def withdraw(self) -> None:
        """Take back the offer, so that no move can be made."""
        self._options = None
        self.cancel()

    def activate(self) -> None:
        """Add the layer that shows the legal moves."""
        self.canvas.set_layer(_LAYER, self._paint_under_pieces)

    def deactivate(self) -> None:
        """Remove that layer."""
        self.canvas.set_layer(_LAYER, None)

    @property
    def has_offer(self) -> bool:
        """Whether a move can be made."""
        return self._options is not None

    @property
    def must_pass(self) -> bool:
        """Whether there is no legal move, so that any click passes."""
        return self._options is not None and self._options.must_pass

    @property
    def hint(self) -> str:  # type: ignore[override]
        """What to click, and the keys, for the roll on offer."""
        if self._options is None:
            return self.idle_hint
        if self.must_pass:
            return "There is no legal move. Click the board to pass."
        if self._options.roll != WALL and not self.shows_moves:
            return "Click a piece, and then where it ends. Keys: P next piece, arrows and Enter."
        if self._options.roll != WALL:
            piece = "Minotaur" if self._options.roll == MINOTAUR else "hero"
            pick = f"Click a {piece} to choose it, or a dot" if len(self._options.origins) > 1 else "Click a dot"
            return f"{pick} to move there. Keys: N next dot, P next piece, Enter to move."
        if self._in_hand is None:
            return "No spare wall is left: click a wall to lift it. Keys: P next wall, Enter to lift."
        other = "click a wall to move that one" if self._in_hand == SPARE else "Escape puts it back"
        return f"Click, or drag across the wall's two spaces; {other}. Keys: R turns it, P next wall, arrows and Enter."

    def hover(self, pointer: Pointer | None) -> None:
        """Preview the move that a click here would make. For a wall, say why it is refused."""
        options = self._options
        self._preview = None
        self.canvas.remark = ""
        self._aim = self._move_to(options, pointer) if options and pointer else None
        if options and self._aim and not self._lifted_at_pointer(pointer):
            try:
                self._preview = options.position.turn(options.roll, self._aim)
            except IllegalMoveError as refusal:
                self.canvas.remark = _in_plain_words(refusal) if options.roll == WALL else ""
            else:
                self.canvas.remark = "Click to walk out and back." if self._aim.origin == self._aim.destination else ""
        # A hand never keeps still after a click, so the reason stays while the pointer is close by.
        if self._refusal and pointer and pointer.space in (self._refusal[0], *self._refusal[0].neighbours()):
            self.canvas.remark = self.canvas.remark or ("" if self._preview else self._refusal[1])
        else:
            self._refusal = None

    def press(self, pointer: Pointer) -> None:
        """Pick up the piece or wall that is here. The right button puts it back."""
        self._lifted_at = None
        self._refusal = None
        self._pressed = pointer
        if self._options and pointer.erasing:
            self.cancel()
        elif self._options and (piece := self._other_piece_at(self._options, pointer.space)):
            self._lifted_at = pointer.space
            if isinstance(piece, Wall):
                self._ghost.grip(piece, pointer)
            self._take(piece)

    def drag(self, pointer: Pointer) -> None:
        """Preview the move to here."""
        self.hover(pointer)

    def release(self, pointer: Pointer) -> None:
        """Make the move to here, or say why it is not legal."""
        options = self._options
        start = self._pressed
        self.dragged_from = start if start and start.space != pointer.space else None
        only_lifted = self._lifted_at_pointer(pointer)
        is_stray = self._is_stray(pointer)
        move = self._move_to(options, pointer) if options else None
        self._lifted_at = None
        self._pressed = None
        if not options or only_lifted or pointer.erasing:
            return
        if is_stray:
            self.refuse("This roll does not move that.", pointer)
        elif move := PASS if options.must_pass else move:
            try:
                turn = options.position.turn(options.roll, move)
            except IllegalMoveError as refusal:
                self.refuse(_in_plain_words(refusal), pointer, move)
            else:
                self.withdraw()
                self._chosen(turn)
        elif pointer.space in options.position.layout:
            no_wall = options.roll == WALL and self._in_hand is None
            self.refuse("No spare wall is left. Click a wall to lift it." if no_wall else "That is taken.", pointer)
        elif self.dragged_from:
            self.refuse("That is off the board.", pointer)

    def refuse(self, reason: str, pointer: Pointer, move: Move | None = None) -> None:
        """Say why a gesture made no move. `move` is the one that it tried, if it tried any."""
        self._refusal = pointer.space, reason
        self.canvas.remark = reason

    def cancel(self) -> None:
        """Put back whatever was picked up.

        A spare wall is in hand from the first. A piece never is, because a second click on it is a move.
        """
        self._lifted_at = None
        self._pressed = None
        self._refusal = None
        self._take(SPARE if self._options and SPARE in self._options.origins else None)

    def key(self, event: QKeyEvent) -> bool:
        """N goes to the next place to end on, P to the next piece, and R turns a wall."""
        if not (options := self._options) or options.must_pass:
            return False
        backwards = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.key() == Qt.Key.Key_N:
            self.canvas.controls.point_at_next(self._destinations(options), backwards)
        elif event.key() == Qt.Key.Key_P:
            pieces = [at for origin in options.origins for at in spaces_of(options.position, origin)[:1]]
            self.canvas.controls.point_at_next(pieces, backwards)
        elif not (options.roll == WALL and self._ghost.key(event)):
            return False
        self.hover(self.canvas.controls.pointer)
        return True

    def paint(self, painter: QPainter) -> None:
        """Draw the wall in hand, or the path of the move under the pointer."""
        if self._aim and isinstance(self._aim.destination, Wall):
            if self._aim.destination != self._in_hand:
                paint_ghost(painter, self._aim.destination, self._preview is not None)
        elif self._options and self._preview and self.shows_moves:
            paint_turn(painter, self._options.position.layout, self._preview)

    def _paint_under_pieces(self, painter: QPainter) -> None:
        if not (options := self._options):
            return
        position = options.position
        painter.fillPath(self._landings, faded(_LIGHT, 0.14))
        for origin in [self._in_hand] if self._in_hand else options.origins:
            paint_halo(painter, spaces_of(position, origin), _LIGHT, 0.7 if self._in_hand else 0.3)
        if options.roll != WALL:
            ends = self._destinations(options)
            paint_dots(painter, ends, MINOTAUR_COLOUR if options.roll == MINOTAUR else TEAM_COLOURS[position.to_move])
            for end in ends:
                if options.roll == MINOTAUR and any(end in places for places in position.heroes.values()):
                    paint_halo(painter, [end], DANGER, 0.8)

    def _take(self, origin: Origin | None) -> None:
        self._in_hand = origin
        options = self._options
        landings = options.spaces(origin) if options and origin and options.roll == WALL else ()
        self._landings = outline(landings, 0, 0.1)
        self.hover(self.canvas.controls.pointer)
        self.canvas.update()
        if self.canvas.tool is self:
            self.canvas.handled_input.emit()

    def _lifted_at_pointer(self, pointer: Pointer | None) -> bool:
        return pointer is not None and pointer.space == self._lifted_at

    def _is_stray(self, pointer: Pointer) -> bool:
        """Whether a piece or wall is being dragged that the roll does not move. No other may move in its place."""
        start = self._pressed
        if not (self._options and start) or self._lifted_at or start.space == pointer.space:
            return False
        position = self._options.position
        figures = {*position.minotaurs, *(place for places in position.heroes.values() for place in places)}
        is_taken = start.space in figures or any(start.space in wall for wall in position.walls)
        is_in_hand = self._in_hand is not None and start.space in spaces_of(position, self._in_hand)
        return (is_taken or position.layout[start.space] in (TEMPLE, *BLOCK.values())) and not is_in_hand

    def _destinations(self, options: Options) -> list[Space]:
        if options.roll != WALL and not self.shows_moves:
            return []
        if options.roll == WALL and not self._in_hand:
            return []
        origins = [self._in_hand] if self._in_hand else options.origins
        return sorted({space for origin in origins for space in options.spaces(origin)})

    def _other_piece_at(self, options: Options, space: Space) -> Origin | None:
        found = (origin for origin in options.origins if space in spaces_of(options.position, origin))
        return next((origin for origin in found if origin != self._in_hand), None)

    def _move_to(self, options: Options, pointer: Pointer) -> Move | None:
        """What a click here would try, legal or not."""
        space = pointer.space
        position = options.position
        if options.must_pass or space not in position.layout or self._is_stray(pointer):
            return None
        if self._lifted_at is None and self._other_piece_at(options, space):
            return None
        if options.roll == WALL:
            traced = wall_along(self._pressed, pointer) if self._pressed and not self._lifted_at else None
            return Move(self._in_hand, traced or self._ghost.at(pointer)) if self._in_hand else None

        def unlikeliness(origin: Origin) -> tuple[bool, int]:
            away = min(abs(at.row - space.row) + abs(at.column - space.column) for at in spaces_of(position, origin))
            return space not in options.spaces(origin), away

        return Move(self._in_hand or min(options.origins, key=unlikeliness), space)


def _in_plain_words(refusal: IllegalMoveError) -> str:
    return sentence(without_coordinates(str(refusal)))


def spaces_of(position: Position, origin: Origin, team: str = "") -> tuple[Space, ...]:
    """The spaces on which a piece or wall stands. A spare wall has none. The `team` is by default the one to move."""
    if isinstance(origin, Wall):
        return tuple(origin)
    if isinstance(origin, Space):
        return (origin,)
    if origin == START:
        return position.layout.block(team or position.to_move)
    return position.layout.spaces(TEMPLE) if origin == IN_TEMPLE else ()
