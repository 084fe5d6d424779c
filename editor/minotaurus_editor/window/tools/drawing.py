"""The tools that paint terrain. The board and its problems follow the stroke, which is one step of undo."""

from dataclasses import dataclass, replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from minotaurus.board.layout import GREEN, HEDGE, Layout
from minotaurus.board.spaces import Space
from minotaurus.design.strokes import Box, fill, line, nearest_space, straightened, stroke
from minotaurus.design.symmetry import NONE, mirrored_signs
from minotaurus_editor.drawing.board.marks import paint_highlight
from minotaurus_editor.drawing.board.terrain import terrain_colour
from minotaurus_editor.drawing.style import lighter
from minotaurus_editor.window.canvas.controls import Pointer
from minotaurus_editor.window.context import Context, Tool


@dataclass
class Paints:
    """What the drawing tools share."""

    sign: str = HEDGE
    symmetry: str = NONE
    solid_rectangles: bool = False


class DrawingTool(Tool):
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
        return [
            space
            for start, end in zip(self.trail[:1] + self.trail, self.trail, strict=False)
            for space in line(start, end)
        ]

    def sign(self, pointer: Pointer) -> str:
        return GREEN if pointer.erasing else self.paints.sign

    def hover(self, pointer: Pointer | None) -> None:
        layout = self.document.settled.layout
        self._aim = mirrored_signs(layout, [pointer.space], self.sign(pointer), self.paints.symmetry) if pointer else {}

    def press(self, pointer: Pointer) -> None:
        self.trail = []
        self.drag(pointer)

    def drag(self, pointer: Pointer) -> None:
        if self.trail[-1:] != [pointer.space]:
            self.trail.append(pointer.space)
            project = self.document.settled
            self.document.preview(replace(project, layout=self.drawn(project.layout, pointer)))
            self.hover(pointer)

    def release(self, pointer: Pointer) -> None:
        self.drag(pointer)
        drawn = replace(self.document.settled, layout=self.document.project.layout)
        self.document.edit(drawn, self.undo_text(pointer))

    def undo_text(self, pointer: Pointer) -> str:
        return "Erase" if self.sign(pointer) == GREEN else self.step_name

    def cancel(self) -> None:
        self.document.abandon_preview()

    def paint(self, painter: QPainter) -> None:
        for space, sign in self._aim.items():
            paint_highlight(painter, [space], lighter(terrain_colour(sign), 0.7 if sign == GREEN else 0.2), 0.45)


class Brush(DrawingTool):
    hint = "Click or drag to paint. Right-click erases."
    step_name = "Paint"


class Eraser(DrawingTool):
    hint = "Click or drag to clear hedges, walls and anything else back to green."
    takes_paint = False

    def sign(self, pointer: Pointer) -> str:
        return GREEN


class Line(DrawingTool):
    hint = "Drag from one end of the line to the other. Right-drag erases."
    step_name = "Draw a line"

    def spaces(self, layout: Layout, pointer: Pointer) -> list[Space]:
        return line(self.trail[0], straightened(self.trail[0], pointer.space))


class Rectangle(DrawingTool):
    hint = "Drag from corner to corner. Right-drag erases everything inside."
    step_name = "Draw a rectangle"

    def spaces(self, layout: Layout, pointer: Pointer) -> list[Space]:
        if self.trail[0] not in layout and pointer.space == self.trail[0]:
            return []
        box = Box.between(nearest_space(layout, self.trail[0]), nearest_space(layout, pointer.space))
        return box.spaces() if self.paints.solid_rectangles or pointer.erasing else box.rim()


class Fill(DrawingTool):
    hint = "Click to fill all joined spaces of one kind. Right-click erases a whole hedge."
    step_name = "Fill"

    def drawn(self, layout: Layout, pointer: Pointer) -> Layout:
        return fill(layout, self.trail[0], self.sign(pointer), self.paints.symmetry)
