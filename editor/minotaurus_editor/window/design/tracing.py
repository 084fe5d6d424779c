"""Showing the drawing that a labyrinth was imported from through the board, so that the user can trace it."""

from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QImage, QPainter

from minotaurus.board import BASEPLATE_SIDE
from minotaurus_editor.drawing.shapes import saved
from minotaurus_editor.window.context import Context

_OPACITY = 0.5


class Tracing(QObject):
    """The menu's entry that shows the document's drawing, and the layer that paints it."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.canvas)
        self._context = context
        self._picture = QImage()
        self.action = context.action("trace", "T&race my drawing", context.canvas.update)
        self.action.setCheckable(True)
        self._take_drawing()
        context.document.replaced.connect(self._take_drawing)
        context.document.drawing_kept.connect(self._take_drawing)

    def paint(self, painter: QPainter) -> None:
        """Draw the drawing over the terrain and under the pieces, while the board has the size that it was read at."""
        layout = self._context.document.project.layout
        if self.action.isChecked() and layout.width == layout.height == BASEPLATE_SIDE:
            with saved(painter):
                painter.setOpacity(_OPACITY)
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(QRectF(0, 0, layout.width, layout.height), self._picture)

    def _take_drawing(self) -> None:
        drawing = self._context.document.drawing
        self._picture = QImage.fromData(drawing) if drawing else QImage()
        self.action.setChecked(False)
        self.action.setVisible(drawing is not None)
        if drawing:
            text = "Your drawing can show through the board, and go on the cover of the building instructions."
            self._context.notices.post(text, {"Trace my drawing": self.action.trigger})
