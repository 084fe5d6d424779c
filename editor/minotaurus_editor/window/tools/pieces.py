"""Setting up a position: heroes, Minotaurs and walls go anywhere that they may stand. The design is left alone."""

from PySide6.QtGui import QPainter

from minotaurus.board import BLOCK, GREEN, TEMPLE, Space
from minotaurus.design import place_piece, set_up
from minotaurus.errors import IllegalMoveError
from minotaurus.game import Position
from minotaurus_editor.drawing.board.marks import paint_highlight
from minotaurus_editor.drawing.board.position import Figure, figures, paint_figure
from minotaurus_editor.drawing.shapes import pen, saved
from minotaurus_editor.drawing.style import DANGER
from minotaurus_editor.window.canvas.controls import Pointer
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.losses import Subject
from minotaurus_editor.window.toolkit.widgets import sentence
from minotaurus_editor.window.tools.walls import WallTool


class PiecesTool(WallTool):
    """Drags heroes, Minotaurs and walls to set up a position. The walls are handled as `WallTool` does."""

    hint = "Drag a hero, a Minotaur or a wall; right-click sends it back. A click on green adds a spare wall."

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._figure: Figure | None = None
        self._carrying = False
        self._refused: Pointer | None = None

    @property
    def position(self) -> Position:
        """The position as it is played, where `WallTool` has the design's."""
        return self.document.settled_position

    @property
    def guarded_teams(self) -> tuple[str, ...]:
        """Only the teams that play must keep a route."""
        return self.position.players

    def commit(self, position: Position, text: str) -> None:
        """Make this the position from which the game starts."""
        project = self.document.settled
        if position == self.position:
            self.document.abandon_preview()
            return
        self.document.edit(set_up(project, position), text, meant=[Subject.POSITION, Subject.GAME])
        if project.moves:
            self.context.notices.post("The game now starts from this position. Undo brings back its earlier turns.")

    def finds_piece(self, pointer: Pointer) -> bool:
        """Whether a hero, the Minotaur or a wall is there to be picked up."""
        return self._figure_at(pointer) is not None or any(pointer.space in wall for wall in self.position.walls)

    def hover(self, pointer: Pointer | None) -> None:
        """Note the figure under the pointer, or else aim a wall."""
        self._figure = self._figure_at(pointer) if pointer else None
        super().hover(pointer if pointer and not self._figure and self._is_for_walls(pointer.space) else None)

    def press(self, pointer: Pointer) -> None:
        """Pick up a figure or a wall. The right button sends it back."""
        self.hover(pointer)
        if self._figure is None:
            if self._is_for_walls(pointer.space):
                super().press(pointer)
        elif pointer.erasing:
            self.commit(self._placed(self._figure, None), "Send a piece back")
        else:
            self._carrying = True

    def drag(self, pointer: Pointer) -> None:
        """Preview the figure here, or say why it cannot stand here."""
        if not (self._carrying and self._figure):
            super().drag(pointer)
            return
        try:
            self.document.preview(set_up(self.document.settled, self._placed(self._figure, pointer.space)))
            self._refused = None
            self.canvas.remark = ""
        except IllegalMoveError as error:
            self.document.abandon_preview()
            self._refused = pointer
            self.canvas.remark = sentence(str(error))

    def release(self, pointer: Pointer) -> None:
        """Put the figure down, if it may stand here."""
        if not (self._carrying and self._figure):
            super().release(pointer)
            return
        self.drag(pointer)
        self._carrying = False
        if self._refused is None:
            self.commit(self.document.position, "Move hero" if self._figure.team else "Move the Minotaur")
            self.hover(pointer)
        self._refused = None

    def cancel(self) -> None:
        """Put back whatever is being carried."""
        self._carrying = False
        self._refused = None
        self.document.abandon_preview()
        super().cancel()

    def paint(self, painter: QPainter) -> None:
        """Ring the figure under the pointer, or draw it faintly where it is refused."""
        super().paint(painter)
        if not self._figure:
            return
        with saved(painter):
            if self._refused:
                paint_highlight(painter, [self._refused.space], DANGER)
                painter.setOpacity(0.7)
                paint_figure(painter, self._figure._replace(at=self._refused.at, size=1))
            elif not self._carrying:
                painter.setPen(pen("#ffffff", 0.08))
                painter.drawEllipse(self._figure.at, 0.75 * self._figure.size, 0.75 * self._figure.size)

    def _is_for_walls(self, space: Space) -> bool:
        return self.position.layout[space] == GREEN or any(space in wall for wall in self.position.walls)

    def _placed(self, figure: Figure, space: Space | None) -> Position:
        return place_piece(self.position, figure.team, figure.number, space)

    def _figure_at(self, pointer: Pointer) -> Figure | None:
        position = self.position

        def is_there(figure: Figure) -> bool:
            place = (position.heroes[figure.team] if figure.team else position.minotaurs)[figure.number]
            if isinstance(place, Space):
                return place == pointer.space
            return position.layout[pointer.space] == (BLOCK[figure.team] if figure.team else TEMPLE)

        there = filter(is_there, figures(position))
        return min(there, key=lambda figure: (figure.at - pointer.at).manhattanLength(), default=None)
