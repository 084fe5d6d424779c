"""Selecting a rectangle and moving it. Until the selection is let go, what it has passed over comes back."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from minotaurus.board import Layout, Space
from minotaurus.design import Box, Clip, Transform, cleared, nearest_space
from minotaurus_editor.drawing.shapes import pen
from minotaurus_editor.drawing.style import OUTLINE, faded
from minotaurus_editor.window.canvas.controls import Pointer
from minotaurus_editor.window.context import Context, Tool


@dataclass(frozen=True)
class _Floating:
    """A part of the board that has been lifted: its signs, where they are now, and the board without them."""

    clip: Clip
    corner: Space
    beneath: Layout

    @property
    def layout(self) -> Layout:
        return self.clip.pasted(self.beneath, self.corner)


class Selection(Tool):
    """The Select tool, and the rectangle that cut, copy, paste, rotate and flip work on."""

    hint = "Drag to select, then drag the selection to move it. R turns it, Delete clears it, Escape lets go."
    cursor = Qt.CursorShape.CrossCursor
    uses_keys = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.box: Box | None = None
        self._floating: _Floating | None = None
        self._pressed: Space | None = None
        self._moving: _Floating | None = None
        self._editing = False
        self.document.changed.connect(self._follow_document)

    @property
    def clip(self) -> Clip:
        """What is selected, or the whole board if nothing is."""
        layout = self.document.settled.layout
        return self._floating.clip if self._floating else Clip.of(layout, self.box or Box.of(layout))

    def select(self, box: Box | None) -> None:
        """Select a rectangle, or nothing. Whatever was floating stays where it is."""
        self.box = box
        self._floating = None
        self.canvas.update()

    def paste(self, clip: Clip) -> None:
        """Paste over the selection, or else at the pointer, or else in the middle, keeping to the board if possible."""
        layout = self.document.settled.layout
        pointer = self.canvas.controls.pointer
        room = Space(layout.height - len(clip.rows), layout.width - len(clip.rows[0]))
        if self.box:
            row = self.box.top
            column = self.box.left
        else:
            row, column = pointer.space if pointer else (room.row // 2, room.column // 2)
        corner = Space(max(0, min(row, room.row)), max(0, min(column, room.column)))
        self._put(_Floating(clip, corner, layout), "Paste")

    def transform(self, change: Transform, text: str) -> None:
        """Rotate or flip the selection about its middle. `text` names the step of undo."""
        if self.box:
            box = self.box
            lifted = self._lifted(self.box)
            clip = change(lifted.clip)
            down = int((box.height - len(clip.rows)) / 2)
            right = int((box.width - len(clip.rows[0])) / 2)
            self._put(replace(lifted, clip=clip, corner=Space(box.top + down, box.left + right)), text)

    def clear(self, text: str) -> None:
        """Turn the selection to green. `text` names the step of undo."""
        if self.box:
            self.document.edit(replace(self.document.settled, layout=self._lifted(self.box).beneath), text)
            self.select(None)

    def deactivate(self) -> None:
        """Let go of the selection."""
        self.select(None)

    def hover(self, pointer: Pointer | None) -> None:
        """Show by the mouse cursor whether a drag would move the selection."""
        inside = pointer and self.box and self.box.holds(pointer.space)
        self.canvas.setCursor(Qt.CursorShape.SizeAllCursor if inside else self.cursor)

    def press(self, pointer: Pointer) -> None:
        """Begin moving the selection, or selecting anew. The right button clears it."""
        inside = self.box if self.box and self.box.holds(pointer.space) else None
        if pointer.erasing and inside:
            self.clear("Erase")
        elif not pointer.erasing:
            self._pressed = pointer.space
            self._moving = self._lifted(inside) if inside else None
        if not inside:
            self.select(None)

    def drag(self, pointer: Pointer) -> None:
        """Move the selection, or stretch the new one."""
        layout = self.document.settled.layout
        if self._pressed is None:
            return
        if self._moving:
            self._put(self._moved(self._moving, self._pressed, pointer), None)
        else:
            self.box = Box.between(nearest_space(layout, self._pressed), nearest_space(layout, pointer.space))

    def release(self, pointer: Pointer) -> None:
        """Put the moved selection down. A mere click lets go of a new one."""
        if self._pressed == pointer.space:
            self.cancel()
        elif self._moving and self._pressed:
            self._put(self._moved(self._moving, self._pressed, pointer), "Move the selection")
        self._pressed = None
        self._moving = None

    def cancel(self) -> None:
        """Break off a move, or else let go of the selection."""
        moving = self._moving
        self._moving = None
        self._pressed = None
        self.document.abandon_preview()
        self.select(None)
        if moving:
            self.box = moving.clip.box_at(moving.corner)
            self._floating = moving

    def key(self, event: QKeyEvent) -> bool:
        """R turns the selection, and Delete clears it."""
        if not self.box or self.canvas.controls.dragging:
            return False
        if event.key() == Qt.Key.Key_R:
            self.transform(Clip.rotated, "Rotate")
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.clear("Erase")
        else:
            return False
        return True

    def paint(self, painter: QPainter) -> None:
        """Draw the selection's frame."""
        if self.box:
            frame = QRectF(self.box.left, self.box.top, self.box.width, self.box.height)
            pixel = 1 / self.canvas.view.scale
            painter.fillRect(frame, faded("#ffffff", 0.18))
            for stroke in pen(OUTLINE, 3.5 * pixel), pen("#ffffff", 2 * pixel, Qt.PenStyle.DashLine):
                painter.setPen(stroke)
                painter.drawRect(frame)

    def _lifted(self, box: Box) -> _Floating:
        layout = self.document.settled.layout
        return self._floating or _Floating(Clip.of(layout, box), Space(box.top, box.left), cleared(layout, box))

    def _moved(self, floating: _Floating, pressed: Space, pointer: Pointer) -> _Floating:
        row, column = floating.corner
        corner = Space(row + pointer.space.row - pressed.row, column + pointer.space.column - pressed.column)
        return replace(floating, corner=corner)

    def _put(self, floating: _Floating, text: str | None) -> None:
        """Lay the floating part on the board: as an edit named `text`, or with None as a step of a drag."""
        project = replace(self.document.settled, layout=floating.layout)
        self._editing = True
        try:
            if text:
                self.document.edit(project, text)
            else:
                self.document.preview(project)
        finally:
            self._editing = False
        self.box = floating.clip.box_at(floating.corner)
        self._floating = floating
        self.canvas.update()

    def _follow_document(self) -> None:
        if not self._editing:
            self.select(None)
