"""The tools that paint terrain. The board and its problems follow the stroke, which is one step of undo."""

from dataclasses import dataclass, replace
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from minotaurus.board import GREEN, HEDGE, Layout, Space
from minotaurus.design import NO_SYMMETRY, Box, fill, line, mirrored_signs, nearest_space, straightened, stroke
from minotaurus_editor.drawing.board.marks import paint_highlight
from minotaurus_editor.drawing.board.terrain import terrain_colour
from minotaurus_editor.drawing.style import lighter
from minotaurus_editor.window.canvas.controls import Pointer
from minotaurus_editor.window.context import Context, Tool


@dataclass
class Paints:
    """The choices in the toolbox, which the drawing tools share."""

    sign: str = HEDGE
    symmetry: str = NO_SYMMETRY
    solid_rectangles: bool = False


class DrawingTool(Tool):
    """The base of the tools that paint terrain.

    A subclass says which `spaces` a stroke covers, or how it is `drawn`.
    """

    cursor = Qt.CursorShape.CrossCursor
    uses_keys = True
    takes_paint = True
    step_name = ""

    def __init__(self, context: Context, paints: Paints) -> None:
        super().__init__(context)
        self.paints = paints
        self.trail: list[Space] = []
        """The spaces that the pointer has been on since the press."""
        self._aim: dict[Space, str] = {}

    def drawn(self, layout: Layout, pointer: Pointer) -> Layout:
        """The layout from before the press, with the stroke so far."""
        return stroke(layout, self.spaces(layout, pointer), self.sign(pointer), self.paints.symmetry)

    def spaces(self, layout: Layout, pointer: Pointer) -> list[Space]:
        """The spaces that the stroke has covered so far, before symmetry."""
        covered = self.trail[:1]
        # A fast mouse skips spaces, so those between two reports are filled in.
        for start, end in pairwise(self.trail):
            covered += line(start, end)
        return covered

    def sign(self, pointer: Pointer) -> str:
        """The sign of the grid that the stroke paints."""
        return GREEN if pointer.erasing else self.paints.sign

    def hover(self, pointer: Pointer | None) -> None:
        """Note the spaces that a click would paint."""
        layout = self.document.settled.layout
        self._aim = mirrored_signs(layout, [pointer.space], self.sign(pointer), self.paints.symmetry) if pointer else {}

    def press(self, pointer: Pointer) -> None:
        """Begin a stroke."""
        self.trail = []
        self.drag(pointer)

    def drag(self, pointer: Pointer) -> None:
        """Preview the stroke so far."""
        if self.trail[-1:] != [pointer.space]:
            self.trail.append(pointer.space)
            project = self.document.settled
            self.document.preview(replace(project, layout=self.drawn(project.layout, pointer)))
            self.hover(pointer)

    def release(self, pointer: Pointer) -> None:
        """Make the stroke an edit of the document."""
        self.drag(pointer)
        drawn = replace(self.document.settled, layout=self.document.project.layout)
        self.document.edit(drawn, self.undo_text(pointer))

    def undo_text(self, pointer: Pointer) -> str:
        """What the Undo menu calls the stroke."""
        return "Erase" if self.sign(pointer) == GREEN else self.step_name

    def cancel(self) -> None:
        """Throw the stroke away."""
        self.document.abandon_preview()

    def paint(self, painter: QPainter) -> None:
        """Light the spaces that a click would paint."""
        for space, sign in self._aim.items():
            paint_highlight(painter, [space], lighter(terrain_colour(sign), 0.7 if sign == GREEN else 0.2), 0.45)


class Brush(DrawingTool):
    """Paints every space that the pointer passes over."""

    hint = "Click or drag to paint. Right-click erases."
    step_name = "Paint"


class Eraser(DrawingTool):
    """Clears every space that the pointer passes over."""

    hint = "Click or drag to clear hedges, walls and anything else back to green."
    takes_paint = False

    def sign(self, pointer: Pointer) -> str:
        """Green, whatever the paint."""
        return GREEN


class Line(DrawingTool):
    """Paints a straight line."""

    hint = "Drag from one end of the line to the other. Right-drag erases."
    step_name = "Draw a line"

    def spaces(self, layout: Layout, pointer: Pointer) -> list[Space]:
        """The line from the press towards the pointer."""
        return line(self.trail[0], straightened(self.trail[0], pointer.space))


class Rectangle(DrawingTool):
    """Paints a rectangle."""

    hint = "Drag from corner to corner. Right-drag erases everything inside."
    step_name = "Draw a rectangle"

    def spaces(self, layout: Layout, pointer: Pointer) -> list[Space]:
        """The rim of the rectangle, or all of it if it is solid or erases."""
        if self.trail[0] not in layout and pointer.space == self.trail[0]:
            return []
        box = Box.between(nearest_space(layout, self.trail[0]), nearest_space(layout, pointer.space))
        return box.spaces() if self.paints.solid_rectangles or pointer.erasing else box.rim()


class Fill(DrawingTool):
    """Paints all the joined spaces of one kind."""

    hint = "Click to fill all joined spaces of one kind. Right-click erases a whole hedge."
    step_name = "Fill"

    def drawn(self, layout: Layout, pointer: Pointer) -> Layout:
        """The layout with the region that was pressed filled."""
        return fill(layout, self.trail[0], self.sign(pointer), self.paints.symmetry)
