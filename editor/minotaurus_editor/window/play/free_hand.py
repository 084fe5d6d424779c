"""The tool that carries any piece or wall anywhere, as a hand does on the real board. It judges nothing."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter

from minotaurus.board import Space, Wall
from minotaurus.game import MINOTAUR, SPARE, WALL, Correction, Origin, Position
from minotaurus_editor.drawing.board.marks import paint_halo
from minotaurus_editor.drawing.board.position import Figure, paint_figure
from minotaurus_editor.drawing.shapes import centre, saved
from minotaurus_editor.window.canvas.controls import Pointer
from minotaurus_editor.window.context import Context, Tool
from minotaurus_editor.window.tools.move_picker import spaces_of
from minotaurus_editor.window.tools.walls import WallGhost, paint_ghost, wall_along


class Piece(NamedTuple):
    """Something that can be picked up."""

    kind: str
    """A team, for one of its heroes; or `MINOTAUR`, or `WALL`."""
    origin: Origin
    spaces: tuple[Space, ...]


def pieces_of(position: Position) -> Iterator[Piece]:
    """All the heroes, Minotaurs and walls on the board."""
    for team, places in position.heroes.items():
        yield from (Piece(team, place, spaces_of(position, place, team)) for place in places)
    yield from (Piece(MINOTAUR, place, spaces_of(position, place)) for place in position.minotaurs)
    yield from (Piece(WALL, wall, tuple(wall)) for wall in position.walls)


def piece_at(position: Position, space: Space) -> Piece | None:
    """What a hand would pick up here. Where heroes share a space, that is one of the team to move."""
    there = [piece for piece in pieces_of(position) if space in piece.spaces]
    return min(there, key=lambda piece: piece.kind != position.to_move, default=None)


class FreeHand(Tool):
    """Carries a piece by a drag, or from one click to the next. A drag across two empty spaces lays a spare wall."""

    def __init__(
        self,
        context: Context,
        put_down: Callable[[Correction, Pointer, bool], object],
        missed: Callable[[Pointer], object],
    ) -> None:
        """`put_down` also hears whether the piece was dragged. `missed` hears of a gesture that carried nothing."""
        super().__init__(context)
        self._put_down = put_down
        self._missed = missed
        self.piece: Piece | None = None
        """What is in hand."""
        self.aim: Correction | None = None
        """What letting go here would do."""
        self._pressed: Pointer | None = None
        self._just_lifted = False
        self._ghost = WallGhost()

    def hover(self, pointer: Pointer | None) -> None:
        """Aim what is in hand."""
        self.aim = self._aim_at(pointer) if pointer else None

    def press(self, pointer: Pointer) -> None:
        """Pick up what is here, unless something is in hand. The right button turns a wall, and puts a piece back."""
        if pointer.erasing:
            if self.piece and self.piece.kind == WALL:
                self._ghost.turn()
            else:
                self.cancel()
            return
        self._pressed = pointer
        found = piece_at(self.document.position, pointer.space)
        # A click on a team-mate chooses that one instead. But a hero can be put back among those on the block.
        is_another = found and self.piece and found != self.piece and found.kind == self.piece.kind
        self._just_lifted = bool(found and (not self.piece or (is_another and not isinstance(found.origin, str))))
        if found and self._just_lifted:
            self.piece = found
            if isinstance(found.origin, Wall):
                self._ghost.grip(found.origin, pointer)
        self.hover(pointer)

    def drag(self, pointer: Pointer) -> None:
        """Aim what is in hand, or the spare wall that is being laid."""
        self.hover(pointer)

    def release(self, pointer: Pointer) -> None:
        """Put down what is in hand. After the click that picked it up, it stays there."""
        self.hover(pointer)
        aim = self.aim
        was_dragged = self._just_lifted or self.piece is None
        if not self._pressed or (self._just_lifted and not aim):
            self._pressed = None
            self._just_lifted = False
            return
        self.cancel()
        if aim:
            self._put_down(aim, pointer, was_dragged)
        else:
            self._missed(pointer)

    def cancel(self) -> None:
        """Put back what is in hand."""
        self.piece = None
        self.aim = None
        self._pressed = None
        self._just_lifted = False

    def key(self, event: QKeyEvent) -> bool:
        """P goes to the next piece, and R turns the wall in hand."""
        controls = self.canvas.controls
        if event.key() == Qt.Key.Key_P:
            backwards = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            controls.point_at_next({at for it in pieces_of(self.document.position) for at in it.spaces[:1]}, backwards)
        elif not (self.piece and self._ghost.key(event)):
            return False
        self.hover(controls.pointer)
        return True

    def paint(self, painter: QPainter) -> None:
        """Ring the place that the piece came from, and draw it where it would be put down."""
        if self.piece:
            paint_halo(painter, self.piece.spaces, "#ffffff", 0.35)
        if self.aim:
            paint_carried(painter, self.aim)

    def _aim_at(self, pointer: Pointer) -> Correction | None:
        piece = self.piece
        pressed = self._pressed
        laid = wall_along(pressed, pointer) if pressed and not self._just_lifted else None
        if piece is None:
            return Correction(WALL, SPARE, laid) if laid else None
        if pressed and self._just_lifted and pointer.space == pressed.space:
            return None
        if piece.kind == WALL:
            return Correction(WALL, piece.origin, laid or self._ghost.at(pointer))
        return Correction(piece.kind, piece.origin, pointer.space)


def paint_carried(painter: QPainter, carried: Correction) -> None:
    """Draw a piece or a wall, a little faintly, where it is going."""
    if isinstance(carried.destination, Wall):
        paint_ghost(painter, carried.destination, legal=True)
    elif isinstance(carried.destination, Space):
        team = None if carried.piece == MINOTAUR else carried.piece
        with saved(painter):
            painter.setOpacity(0.85)
            paint_figure(painter, Figure(team, 0, centre(carried.destination), 1.15))
