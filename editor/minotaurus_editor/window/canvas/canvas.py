"""The widget that shows a position."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import (
    QColor,
    QEnterEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QLineEdit, QWidget

from minotaurus.board import Space
from minotaurus.game import Position, Turn
from minotaurus_editor.drawing.board.marks import paint_highlight
from minotaurus_editor.drawing.board.position import figures, paint_hidden_markers
from minotaurus_editor.drawing.shapes import UprightPainter, centre, saved
from minotaurus_editor.window.canvas import captions, pictures
from minotaurus_editor.window.canvas.controls import Controls, InputHandler
from minotaurus_editor.window.canvas.motion import Motion
from minotaurus_editor.window.canvas.pictures import TerrainPictures
from minotaurus_editor.window.canvas.view import View
from minotaurus_editor.window.document import Document
from minotaurus_editor.window.toolkit import theme

Layer = Callable[[QPainter], object]
"""A function that draws on the board, with a painter whose unit is one space."""


class Canvas(QWidget):
    """The board in the middle of the window.

    It shows the document's position unless a mode gives it another. A mode adds layers to the picture, and sets the
    tool that gets the mouse and the keys.
    """

    handled_input = Signal()
    """The pointer, the tool or its hint may have changed."""
    position_changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.view = View(self)
        self.controls = Controls(self, self.view)
        self.overlays: Layer | None = None
        """What the View menu adds, in every mode."""
        self.shows_coordinates = True
        self.speed = 1.0
        """The speed of animations, as a multiple of the usual."""
        self.remark = ""
        """Shown in a bubble by the pointer: why something cannot be done there."""
        self._shown: Position | None = None
        self._announced: Position | None = None
        self._terrain = TerrainPictures()
        self._layers: dict[str, tuple[Layer, bool]] = {}
        self._motion: Motion | None = None
        """The turn that is being played out, as it appears."""
        self._before_motion: Position | None = None
        self._after_motion: Callable[[], object] | None = None
        self._animation = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._animation.valueChanged.connect(self._advance)
        self._animation.finished.connect(self.finish_animation)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setMinimumSize(320, 320)
        self.setAccessibleName("Board")
        document.changed.connect(self._follow_position)
        self._follow_position()

    @property
    def position(self) -> Position:
        """The position in sight. During an animation, that is the one before the turn."""
        return self._before_motion or self._shown or self._document.position

    @property
    def tool(self) -> InputHandler:
        """The tool that gets the mouse and the keys."""
        return self.controls.tool

    @property
    def animating(self) -> bool:
        """Whether a turn is being played out on the board."""
        return self._motion is not None

    def show_position(self, position: Position | None) -> None:
        """Show another position than the document's. None goes back to the document's."""
        self._shown = position
        self._follow_position()

    def animate(self, before: Position, turn: Turn, done: Callable[[], object] | None = None) -> None:
        """Play a turn over whatever is shown, which comes back at the end. Then call `done`."""
        self.stop_animation()
        turning = self.view.turning
        self._motion = Motion(turning.position(before), turning.turn(turn))
        self._before_motion = before
        self._after_motion = done
        self._animation.setDuration(max(1, round(self._motion.milliseconds / self.speed)))
        self._animation.start()

    def stop_animation(self) -> None:
        """End any animation at once, without calling its `done`."""
        self._animation.stop()
        self._motion = None
        self._before_motion = None
        self._after_motion = None
        self._follow_position()

    def finish_animation(self) -> None:
        """End any animation at once, and call its `done`."""
        done = self._after_motion
        self.stop_animation()
        if done:
            done()

    def turn_view(self, quarters: int) -> None:
        """Show the whole board, turned clockwise by so many quarters."""
        if quarters != self.view.quarters:
            self.finish_animation()
            self.view.quarters = quarters
            self.fit()

    def set_layer(self, name: str, layer: Layer | None, above_pieces: bool = False) -> None:
        """Add or replace a named drawing on the board, or with None remove it."""
        if layer is None:
            self._layers.pop(name, None)
        else:
            self._layers[name] = layer, above_pieces
        self.update()

    def set_tool(self, tool: InputHandler) -> None:
        """Give the mouse and the keys to another tool. A drag that is under way is broken off."""
        self.controls.interrupt()
        self.tool.deactivate()
        self.controls.tool = tool
        self.remark = ""
        self.setCursor(tool.cursor)
        tool.activate()
        self.refresh_tool()

    def refresh_tool(self) -> None:
        """Let the tool look again at what is under the pointer."""
        if not self.controls.dragging:
            self.tool.hover(self.controls.pointer)
        self._handled()

    def clear(self, quarters: int = 0) -> None:
        """Take away all that a mode has put here, and leave the board turned by so many quarters."""
        self._layers.clear()
        self._shown = None
        self.stop_animation()
        self.turn_view(quarters)
        if self.view.scene:
            self.fit()

    def reveal(self, spaces: Iterable[Space]) -> None:
        """Pan, if need be, to bring the first of these spaces into sight."""
        first = next(iter(spaces), None)
        if first is not None:
            self.view.reveal(centre(first))
        self.update()

    def fit(self) -> None:
        """Zoom to show the whole board."""
        self.frame(None)

    def frame(self, scene: QRect | None) -> None:
        """Zoom to show a rectangle of spaces, or with None the whole board."""
        self.view.scene = scene
        self.view.fit()
        self.update()

    def zoom(self, factor: float) -> None:
        """Zoom by a factor, about the pointer if it is on the canvas and otherwise about the middle."""
        pointer = self.controls.pointer
        self.view.zoom(factor, self.view.to_widget(pointer.at) if pointer else QRectF(self.rect()).center())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self.view
        pointer = self.controls.pointer
        with UprightPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().table))
            self._paint_board(painter)
            with view.on_board(painter):
                self.tool.paint(painter)
                if pointer and self.controls.by_keyboard and self.hasFocus():
                    paint_highlight(painter, [pointer.space], "#ffffff", 0.1)
            if self.shows_coordinates:
                captions.paint_rulers(painter, view, QRectF(self.rect()), pointer.space if pointer else None)
            if self.remark and pointer:
                near = view.to_widget(centre(pointer.space))
                captions.paint_bubble(painter, self.remark, near, 1.6 * view.scale + 6, QRectF(self.rect()))

    def _paint_board(self, painter: QPainter) -> None:
        """Bricks and figures have height, so they are drawn from the position as it appears. Layers lie flat."""
        view = self.view
        position = view.turning.position(self.position)
        motion = self._motion
        with saved(painter, view.origin, view.scale):
            self._terrain.draw(painter, view, position.layout)
        if self.overlays:
            with view.on_board(painter):
                self.overlays(painter)
        self._paint_layers(painter, above_pieces=False)
        with saved(painter, view.origin, view.scale):
            walls = motion.walls() if motion else [(wall, None) for wall in sorted(position.walls)]
            for wall, shift in walls:
                pictures.draw_wall(painter, view, wall, shift)
            for figure in motion.figures() if motion else figures(position):
                pictures.draw_figure(painter, view, figure)
            if not motion:
                paint_hidden_markers(painter, position)
        self._paint_layers(painter, above_pieces=True)

    def _paint_layers(self, painter: QPainter, above_pieces: bool) -> None:
        for layer, above in self._layers.values():
            if above == above_pieces:
                with self.view.on_board(painter):
                    layer(painter)

    def _follow_position(self) -> None:
        layout = self.position.layout
        if self.view.board != QSize(layout.width, layout.height):
            self.view.board = QSize(layout.width, layout.height)
            self.fit()
        if self.position != self._announced:
            self._announced = self.position
            self.position_changed.emit()
        self.update()

    def _advance(self, share: float) -> None:
        if self._motion:
            self._motion.share = share
            self.update()

    def _handled(self) -> None:
        self.update()
        self.handled_input.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.view.fitted:
            self.view.fit()
        else:
            growth = event.size() - event.oldSize()
            self.view.pan(QPointF(growth.width(), growth.height()) / 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.controls.press(event)
        self._handled()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.controls.move(event)
        self._handled()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.controls.release(event)
        self._handled()

    def enterEvent(self, event: QEnterEvent) -> None:
        if self.tool.uses_keys and not isinstance(self.window().focusWidget(), QLineEdit):
            self.setFocus()

    def leaveEvent(self, event: QEvent) -> None:
        self.controls.leave()
        self._handled()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.controls.wheel(event)
        self._handled()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.controls.key_press(event))
        self._handled()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self.controls.key_release(event)
        self._handled()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.controls.lose_focus()
        self._handled()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom(1 + event.value())
            return True
        return super().event(event)
