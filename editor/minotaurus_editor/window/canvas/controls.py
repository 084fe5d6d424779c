"""The mouse, the wheel and the keys, turned into zooming, panning and calls of the tool."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QWidget

from minotaurus.board import Space
from minotaurus_editor.drawing.shapes import centre
from minotaurus_editor.window.canvas.view import View

Key = Qt.Key
Button = Qt.MouseButton
Modifier = Qt.KeyboardModifier

_ARROWS: dict[int, tuple[int, int]] = {
    Key.Key_Up: (-1, 0),
    Key.Key_Down: (1, 0),
    Key.Key_Left: (0, -1),
    Key.Key_Right: (0, 1),
}
_DIGITS = "1234567890"
_AZERTY_DIGITS = dict(zip(map(ord, "&É\"'(-È_ÇÀ"), _DIGITS, strict=True))
_MAC_DIGIT_KEYS = dict(zip([18, 19, 20, 21, 23, 22, 26, 28, 25, 29], _DIGITS, strict=True))
_LONG_STEP = 5
_ZOOM_PER_NOTCH = 1.2


@dataclass(frozen=True)
class Pointer:
    """Where on the board the mouse, or the keyboard's cursor, is."""

    space: Space
    """It may lie beyond the grid."""
    at: QPointF
    """In units of one space."""
    erasing: bool = False
    """The right button, or the Delete key."""


class InputHandler:
    """The calls that the canvas makes to a tool, alike for the mouse and the keyboard.

    Tools override those that they need. Used as a tool itself, it only lets a drag pan the board.
    """

    hint = "Drag to move the board, and scroll to zoom."
    cursor = Qt.CursorShape.ArrowCursor
    uses_keys = False
    """Whether pointing at the board takes the keyboard back from a panel."""

    def activate(self) -> None:
        """The tool has been put in the user's hand."""

    def deactivate(self) -> None:
        """Another tool is about to take its place."""

    def hover(self, pointer: Pointer | None) -> None:
        """The pointer has moved with no button held. It is None when it has left the canvas."""

    def press(self, pointer: Pointer) -> None:
        """A button, or a key that stands for one, has gone down."""

    def drag(self, pointer: Pointer) -> None:
        """The pointer has moved since `press`, with the button still held."""

    def release(self, pointer: Pointer) -> None:
        """The button has been let go, which ends a click or a drag."""

    def cancel(self) -> None:
        """Escape was pressed, or a drag was broken off."""

    def key(self, event: QKeyEvent) -> bool:
        """A key has been pressed. Returns whether the tool used it."""
        return False

    def paint(self, painter: QPainter) -> None:
        """Draw over everything else, in units of one space. The canvas repaints after each of the calls above."""


def digit_of(event: QKeyEvent) -> str:
    """The digit on a key, also where the top row needs Shift for it, as on AZERTY. Empty for any other key."""
    if Key.Key_0 <= event.key() <= Key.Key_9:
        return chr(event.key())
    if sys.platform == "darwin":
        return _MAC_DIGIT_KEYS.get(event.nativeVirtualKey(), "")
    if event.modifiers() & Modifier.ShiftModifier:
        return ""
    if not event.nativeScanCode():
        return _AZERTY_DIGITS.get(event.key(), "")
    code_of_key_1 = 2 if sys.platform == "win32" else 10
    place = event.nativeScanCode() - code_of_key_1
    return _DIGITS[place] if 0 <= place < len(_DIGITS) else ""


class Controls:
    """Turns the canvas's events into zooming, panning and calls of its tool. The arrow keys work as a mouse does."""

    def __init__(self, canvas: QWidget, view: View) -> None:
        self._canvas = canvas
        self._view = view
        self.tool = InputHandler()
        self.pointer: Pointer | None = None
        self.by_keyboard = False
        self._held: Button | None = None
        """The button of the drag under way; `NoButton` for a drag with Shift and the arrows."""
        self._panned_from: QPointF | None = None
        self._last_space: Space | None = None
        self._space_bar_down = False
        self._space_bar_panned = False

    @property
    def dragging(self) -> bool:
        """Whether the tool has had a `press` and awaits the `release`."""
        return self._held is not None

    def interrupt(self) -> None:
        """Break off a drag, leaving everything as it was before it."""
        if self.dragging:
            self._held = None
            self.tool.cancel()

    def lose_focus(self) -> None:
        """Let go of everything, because the release of a key that is down will not be heard."""
        self.interrupt()
        self._space_bar_down = False
        self._show_cursor()

    def press(self, event: QMouseEvent) -> None:
        """Begin a pan, or pass a mouse button's press to the tool."""
        if self.dragging:
            return
        pans = event.button() == Button.MiddleButton or event.modifiers() & Modifier.ControlModifier
        self._space_bar_panned = self._space_bar_down
        if pans or self._space_bar_down or type(self.tool) is InputHandler:
            self._panned_from = event.position()
            self._canvas.setCursor(Qt.CursorShape.ClosedHandCursor)
        elif event.button() in (Button.LeftButton, Button.RightButton):
            self._held = event.button()
            self.tool.press(self._point_at(event.position()))

    def move(self, event: QMouseEvent) -> None:
        """Pan, or pass the mouse's movement to the tool."""
        if self._panned_from is not None:
            self._view.pan(event.position() - self._panned_from)
            self._panned_from = event.position()
        elif not self.dragging:
            self.tool.hover(self._point_at(event.position()))
        elif self._held != Button.NoButton:
            self.tool.drag(self._point_at(event.position()))

    def release(self, event: QMouseEvent) -> None:
        """End a pan, or the tool's drag."""
        if self._panned_from is not None:
            self._panned_from = None
            self._show_cursor()
        elif event.button() == self._held:
            self._let_go(self._point_at(event.position()))

    def leave(self) -> None:
        """The mouse has left the canvas."""
        if not self.dragging and not self.by_keyboard:
            self.pointer = None
            self.tool.hover(None)

    def wheel(self, event: QWheelEvent) -> None:
        """Zoom with a wheel, or pan with two fingers on a touchpad."""
        view = self._view
        on_touchpad = event.phase() != Qt.ScrollPhase.NoScrollPhase
        if on_touchpad and not event.modifiers() & Modifier.ControlModifier:
            view.pan(QPointF(event.pixelDelta()))
        else:
            view.zoom(_ZOOM_PER_NOTCH ** (event.angleDelta().y() / 120), event.position())

    def key_press(self, event: QKeyEvent) -> bool:
        """Handle a key, and return whether it was used."""
        if event.key() != Key.Key_Space:
            return self._use_key(event)
        if not event.isAutoRepeat():
            self._space_bar_down = True
            self._space_bar_panned = False
            self._show_cursor()
        return True

    def key_release(self, event: QKeyEvent) -> None:
        """Handle a key's release. Space acts only now, when it is known that it was not held for a pan."""
        if event.key() == Key.Key_Shift:
            self._end_keyboard_drag()
        elif event.key() == Key.Key_Space and self._space_bar_down and not event.isAutoRepeat():
            self._space_bar_down = False
            self._show_cursor()
            if not self._space_bar_panned:
                self._use_key(event)

    def _show_cursor(self) -> None:
        self._canvas.setCursor(Qt.CursorShape.OpenHandCursor if self._space_bar_down else self.tool.cursor)

    def _use_key(self, event: QKeyEvent) -> bool:
        key = event.key()
        if self.tool.key(event):
            return True
        if key in _ARROWS:
            self._step(*_ARROWS[key], event.modifiers())
        elif key == Key.Key_Escape:
            self._held = None
            self.tool.cancel()
        elif key in (Key.Key_Space, Key.Key_Return, Key.Key_Enter, Key.Key_Delete, Key.Key_Backspace):
            if not self.dragging and self.pointer and (self.by_keyboard or key != Key.Key_Space):
                pointer = Pointer(self.pointer.space, self.pointer.at, key in (Key.Key_Delete, Key.Key_Backspace))
                self.tool.press(pointer)
                self._let_go(pointer)
        else:
            return False
        return True

    def point_by_keyboard(self, space: Space) -> Pointer:
        """Move the keyboard's cursor to a space, or to the nearest on the board, and bring it into sight."""
        size = self._view.board
        space = Space(min(max(space.row, 0), size.height() - 1), min(max(space.column, 0), size.width() - 1))
        self.pointer = Pointer(space, centre(space))
        self.by_keyboard = True
        self._last_space = space
        self._view.reveal(self.pointer.at)
        return self.pointer

    def point_at_next(self, spaces: Iterable[Space], backwards: bool) -> None:
        """Move the keyboard's cursor to the next of these spaces, as one reads the screen, and round at the end."""
        turning = self._view.turning
        in_order = sorted(map(turning.space, spaces), reverse=backwards)
        now = turning.space(self.pointer.space) if self.pointer else None
        ahead = [at for at in in_order if now and (at < now if backwards else at > now)]
        if in_order:
            self.point_by_keyboard(turning.back.space((ahead or in_order)[0]))

    def _step(self, down: int, right: int, modifiers: Modifier) -> None:
        if self._held not in (None, Button.NoButton):
            return
        turning = self._view.turning
        start = self.point_by_keyboard(self._last_space or turning.back.space(Space(0, 0)))
        if not modifiers & Modifier.ShiftModifier:
            self._end_keyboard_drag()
        elif not self.dragging:
            self._held = Button.NoButton
            self.tool.press(start)
        far = _LONG_STEP if modifiers & Modifier.ControlModifier else 1
        row, column = turning.space(start.space)
        pointer = self.point_by_keyboard(turning.back.space(Space(row + down * far, column + right * far)))
        if self.dragging:
            self.tool.drag(pointer)
        else:
            self.tool.hover(pointer)

    def _end_keyboard_drag(self) -> None:
        if self._held == Button.NoButton and self.pointer:
            self._let_go(self.pointer)

    def _let_go(self, pointer: Pointer) -> None:
        self._held = None
        self.tool.release(pointer)

    def _point_at(self, point: QPointF) -> Pointer:
        view = self._view
        self.pointer = Pointer(view.space_at(point), view.to_board(point), self._held == Button.RightButton)
        self.by_keyboard = False
        self._last_space = self.pointer.space
        return self.pointer
