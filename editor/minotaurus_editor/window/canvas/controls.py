"""The mouse, the wheel and the keys, turned into zooming, panning and calls of the tool."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent

from minotaurus.board.spaces import Space
from minotaurus.design.strokes import nearest_space
from minotaurus_editor.drawing.shapes import centre
from minotaurus_editor.window.tools.tool import Pointer, Tool

if TYPE_CHECKING:
    from minotaurus_editor.window.canvas.canvas import Canvas

Key = Qt.Key
Button = Qt.MouseButton
Modifier = Qt.KeyboardModifier

_ARROWS: dict[int, tuple[int, int]] = {
    Key.Key_Up: (-1, 0),
    Key.Key_Down: (1, 0),
    Key.Key_Left: (0, -1),
    Key.Key_Right: (0, 1),
}
_LONG_STEP = 5
_ZOOM_PER_NOTCH = 1.2


class Controls:
    def __init__(self, canvas: "Canvas") -> None:
        self._canvas = canvas
        self.pointer: Pointer | None = None
        self.by_keyboard = False
        self._held: Button | None = None
        """The button of the drag under way; `NoButton` for a drag with Shift and the arrows."""
        self._panned_from: QPointF | None = None
        self._last_space: Space | None = None

    @property
    def dragging(self) -> bool:
        return self._held is not None

    def interrupt(self) -> None:
        """Break off a drag, leaving everything as it was before it."""
        if self.dragging:
            self._held = None
            self._tool.cancel()

    def press(self, event: QMouseEvent) -> None:
        if self.dragging:
            return
        pans = event.button() == Button.MiddleButton or event.modifiers() & Modifier.ControlModifier
        if pans or type(self._tool) is Tool:
            self._panned_from = event.position()
            self._canvas.setCursor(Qt.CursorShape.ClosedHandCursor)
        elif event.button() in (Button.LeftButton, Button.RightButton):
            self._held = event.button()
            self._tool.press(self._point_at(event.position()))

    def move(self, event: QMouseEvent) -> None:
        if self._panned_from is not None:
            self._canvas.view.pan(event.position() - self._panned_from)
            self._panned_from = event.position()
        elif not self.dragging:
            self._tool.hover(self._point_at(event.position()))
        elif self._held != Button.NoButton:
            self._tool.drag(self._point_at(event.position()))

    def release(self, event: QMouseEvent) -> None:
        if self._panned_from is not None:
            self._panned_from = None
            self._canvas.setCursor(self._tool.cursor)
        elif event.button() == self._held:
            self._let_go(self._point_at(event.position()))

    def leave(self) -> None:
        if not self.dragging and not self.by_keyboard:
            self.pointer = None
            self._tool.hover(None)

    def wheel(self, event: QWheelEvent) -> None:
        view = self._canvas.view
        on_touchpad = event.phase() != Qt.ScrollPhase.NoScrollPhase
        if on_touchpad and not event.modifiers() & Modifier.ControlModifier:
            view.pan(QPointF(event.pixelDelta()))
        else:
            view.zoom(_ZOOM_PER_NOTCH ** (event.angleDelta().y() / 120), event.position())

    def key_press(self, event: QKeyEvent) -> bool:
        key = event.key()
        if self._tool.key(event):
            return True
        if key in _ARROWS:
            self._step(*_ARROWS[key], event.modifiers())
        elif key == Key.Key_Escape:
            self._held = None
            self._tool.cancel()
        elif key in (Key.Key_Space, Key.Key_Return, Key.Key_Enter, Key.Key_Delete, Key.Key_Backspace):
            if not self.dragging and self.pointer:
                pointer = Pointer(self.pointer.space, self.pointer.at, key in (Key.Key_Delete, Key.Key_Backspace))
                self._tool.press(pointer)
                self._let_go(pointer)
        else:
            return False
        return True

    def key_release(self, event: QKeyEvent) -> None:
        if event.key() == Key.Key_Shift:
            self._end_keyboard_drag()

    def point_by_keyboard(self, space: Space) -> Pointer:
        space = nearest_space(self._canvas.position.layout, space)
        self.pointer, self.by_keyboard, self._last_space = Pointer(space, centre(space)), True, space
        self._canvas.view.reveal(self.pointer.at)
        return self.pointer

    @property
    def _tool(self) -> Tool:
        return self._canvas.tool

    def _step(self, down: int, right: int, modifiers: Modifier) -> None:
        if self._held not in (None, Button.NoButton):
            return
        start = self.point_by_keyboard(self._last_space or Space(0, 0))
        if not modifiers & Modifier.ShiftModifier:
            self._end_keyboard_drag()
        elif not self.dragging:
            self._held = Button.NoButton
            self._tool.press(start)
        far = _LONG_STEP if modifiers & Modifier.ControlModifier else 1
        pointer = self.point_by_keyboard(Space(start.space.row + down * far, start.space.column + right * far))
        (self._tool.drag if self.dragging else self._tool.hover)(pointer)

    def _end_keyboard_drag(self) -> None:
        if self._held == Button.NoButton and self.pointer:
            self._let_go(self.pointer)

    def _let_go(self, pointer: Pointer) -> None:
        self._held = None
        self._tool.release(pointer)

    def _point_at(self, point: QPointF) -> Pointer:
        view = self._canvas.view
        self.pointer = Pointer(view.space_at(point), view.to_board(point), self._held == Button.RightButton)
        self.by_keyboard, self._last_space = False, self.pointer.space
        return self.pointer
