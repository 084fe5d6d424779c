"""The wall that follows the pointer, and the tool that places, moves and removes the walls of the design."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPainterPath

from minotaurus.board import Space, Wall
from minotaurus.design import NO_SYMMETRY, CutOffError, design_position, place_wall, remove_wall
from minotaurus.errors import IllegalMoveError
from minotaurus.game import Position
from minotaurus_editor.drawing.board.figures import paint_wall
from minotaurus_editor.drawing.board.marks import paint_rim, paint_tint
from minotaurus_editor.drawing.shapes import pen, saved, stand_up, wall_rect
from minotaurus_editor.drawing.style import DANGER, TEAM_COLOURS
from minotaurus_editor.window.canvas.controls import Pointer
from minotaurus_editor.window.context import Context, Tool
from minotaurus_editor.window.toolkit.widgets import sentence
from minotaurus_editor.window.tools.drawing import Paints

_SHORTEST_TRACE = 0.5
_LONGEST_TRACE = 2.5


class WallGhost:
    """How the wall that follows the pointer lies, and by which half it is held."""

    def __init__(self) -> None:
        self.across = True
        self.by_second_half = False
        """Whether the pointer holds its lower or right space."""

    def at(self, pointer: Pointer) -> Wall:
        """The wall that would be put down here."""
        step = -1 if self.by_second_half else 1
        row, column = pointer.space
        return Wall.between(pointer.space, Space(row, column + step) if self.across else Space(row + step, column))

    def grip(self, wall: Wall, pointer: Pointer) -> None:
        """Lie as this wall does, held by the half under the pointer."""
        self.across = wall.across
        self.by_second_half = pointer.space == wall.second

    def turn(self) -> None:
        """Turn by a quarter."""
        self.across = not self.across

    def key(self, event: QKeyEvent) -> bool:
        """Turn if the key is R, and return whether it was."""
        if event.key() == Qt.Key.Key_R:
            self.turn()
        return event.key() == Qt.Key.Key_R


def wall_along(start: Pointer, end: Pointer) -> Wall | None:
    """The wall that a short drag traces from the space where it began. A click that slips a little traces none."""
    way = end.at - start.at
    if end.space == start.space or not _SHORTEST_TRACE <= max(abs(way.x()), abs(way.y())) <= _LONGEST_TRACE:
        return None
    row, column = start.space
    if abs(way.x()) >= abs(way.y()):
        return Wall.between(start.space, Space(row, column + (1 if way.x() > 0 else -1)))
    return Wall.between(start.space, Space(row + (1 if way.y() > 0 else -1), column))


def paint_ghost(painter: QPainter, wall: Wall, legal: bool) -> None:
    """Draw a wall that is not put down yet, in red and crossed out if it may not be."""
    with saved(painter):
        painter.setOpacity(0.75)
        paint_wall(painter, wall, colour=None if legal else DANGER)
    with saved(painter):
        box = stand_up(painter).mapRect(wall_rect(wall)).adjusted(0, -0.2, 0, 0)
        shape = QPainterPath()
        shape.addRoundedRect(box, 0.15, 0.15)
        if not legal:
            shape.addPolygon([box.topLeft(), box.bottomRight()])
            shape.addPolygon([box.topRight(), box.bottomLeft()])
        paint_rim(painter, shape)


def paint_footprint(painter: QPainter, wall: Wall) -> None:
    """Draw a dotted outline, which marks where a wall is at another time."""
    with saved(painter):
        painter.setPen(pen("#ffffff", 0.08, Qt.PenStyle.DotLine))
        painter.drawRoundedRect(stand_up(painter).mapRect(wall_rect(wall)).adjusted(0, -0.2, 0, 0), 0.15, 0.15)


class WallTool(Tool):
    """Places, moves and removes the walls of the design."""

    hint = "Click to place a wall, and drag one to move it. R turns it; right-click takes it off."
    uses_keys = True

    def __init__(self, context: Context, paints: Paints | None = None) -> None:
        super().__init__(context)
        self.ghost = WallGhost()
        self._paints = paints
        self._held = False
        self._lifted: Wall | None = None
        self._pointed: Wall | None = None
        self._landing: Wall | None = None
        self._outcome: Position | IllegalMoveError | None = None

    @property
    def position(self) -> Position:
        """The position whose walls the tool changes."""
        return design_position(self.document.position)

    @property
    def guarded_teams(self) -> tuple[str, ...]:
        """The teams that no wall may cut off."""
        return self.position.layout.teams

    def commit(self, position: Position, text: str) -> None:
        """Put the position's walls in the document, as a step of undo named `text`."""
        layout = replace(position.layout, walls=position.walls, spare_walls=position.spare_walls)
        self.document.edit(replace(self.document.settled, layout=layout), text)

    def hover(self, pointer: Pointer | None) -> None:
        """Note the wall under the pointer, or else aim a spare one."""
        self._landing = None
        self._outcome = None
        self._pointed = None
        self.canvas.remark = ""
        if pointer and pointer.space in self.position.layout:
            self._pointed = next((wall for wall in self.position.walls if pointer.space in wall), None)
            if self._pointed is None:
                self._aim(pointer)

    def press(self, pointer: Pointer) -> None:
        """Pick up a wall, or a spare. The right button removes a wall, or turns the spare."""
        self.hover(pointer)
        if not pointer.erasing:
            self._held = True
            self._lifted = self._pointed
            if self._lifted:
                self.ghost.grip(self._lifted, pointer)
        elif self._pointed:
            self.commit(remove_wall(self.position, self._pointed, self._symmetry), "Remove wall")
        else:
            self.ghost.turn()

    def drag(self, pointer: Pointer) -> None:
        """Aim the wall in hand."""
        if self._held:
            self._aim(pointer)

    def release(self, pointer: Pointer) -> None:
        """Put the wall down, or say why it may not stand here."""
        self.drag(pointer)
        outcome = self._outcome if self._held else None
        text = "Move wall" if self._lifted else "Place wall"
        self.cancel()
        if isinstance(outcome, Position) and outcome != self.position:
            self.commit(outcome, text)
        self.hover(pointer)
        if isinstance(outcome, IllegalMoveError):
            self.canvas.remark = sentence(str(outcome))

    def cancel(self) -> None:
        """Put the wall back."""
        self._held = False
        self._lifted = None
        self.ghost.by_second_half = False
        self.hover(None)

    def key(self, event: QKeyEvent) -> bool:
        """R turns the wall in hand, or the one under the pointer."""
        if not self.ghost.key(event):
            return False
        if not (pointer := self.canvas.controls.pointer):
            return True
        if self._held:
            self.drag(pointer)
        elif self._pointed:
            self.press(pointer)
            self.ghost.turn()
            self.release(pointer)
        else:
            self.hover(pointer)
        return True

    def paint(self, painter: QPainter) -> None:
        """Draw the wall in hand, and the spaces to which it would confine a team."""
        outcome = self._outcome
        walls = self.position.walls
        if self._pointed:
            paint_footprint(painter, self._pointed)
        if isinstance(outcome, CutOffError):
            paint_tint(painter, outcome.spaces, TEAM_COLOURS[outcome.team], 0.55)
        if isinstance(outcome, Position):
            for wall in outcome.walls - walls:
                paint_ghost(painter, wall, legal=True)
        elif self._landing:
            paint_ghost(painter, self._landing, legal=False)

    @property
    def _symmetry(self) -> str:
        return self._paints.symmetry if self._paints else NO_SYMMETRY

    def _aim(self, pointer: Pointer) -> None:
        self._landing = self.ghost.at(pointer)
        try:
            self._outcome = place_wall(self.position, self._lifted, self._landing, self.guarded_teams, self._symmetry)
            self.canvas.remark = ""
        except IllegalMoveError as error:
            self._outcome = error
            self.canvas.remark = sentence(str(error))
