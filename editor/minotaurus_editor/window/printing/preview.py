"""Pages as they will be printed, one at a time."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from minotaurus_editor.drawing.pages.page import Page, page_image
from minotaurus_editor.window.toolkit import theme
from minotaurus_editor.window.toolkit.widgets import STRETCH, fill, icon_button, label, row

_RIM = 14
_SHADOW = QColor(0, 0, 0, 50)


class PagePreview(QWidget):
    """One page at a time, with buttons to turn them."""

    def __init__(self) -> None:
        super().__init__()
        self.pages: Sequence[Page] = ()
        self._index = 0
        self._sheet = _SheetView()
        self._number = label()
        self._previous = icon_button("previous", "Previous page", lambda: self._go_to(self._index - 1))
        self._next = icon_button("next", "Next page", lambda: self._go_to(self._index + 1))
        fill(self, self._sheet, row(STRETCH, self._previous, self._number, self._next, STRETCH), margin=0)
        self._go_to(0)

    def show_pages(self, pages: Sequence[Page]) -> None:
        """Show these pages, staying at the same page number if there is one."""
        self.pages = pages
        self._go_to(self._index)

    def _go_to(self, index: int) -> None:
        self._index = max(0, min(index, len(self.pages) - 1))
        self._sheet.show_page(self.pages[self._index] if self.pages else None)
        self._number.setText(f"Page {self._index + 1} of {len(self.pages)}" if self.pages else "")
        self._previous.setEnabled(self._index > 0)
        self._next.setEnabled(self._index < len(self.pages) - 1)


class _SheetView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._page: Page | None = None
        self._image: tuple[float, QImage] | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(320, 240)
        self.setAccessibleName("Preview")

    def show_page(self, page: Page | None) -> None:
        self._page = page
        self._image = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().table))
            if self._page is None:
                return
            width, height = self._page.paper.size(self._page.landscape)
            scale = min((self.width() - 2 * _RIM) / width, (self.height() - 2 * _RIM) / height)
            pixels = scale * self.devicePixelRatioF()
            if self._image is None or self._image[0] != pixels:
                self._image = pixels, page_image(self._page, pixels)
                self._image[1].setDevicePixelRatio(self.devicePixelRatioF())
            corner = (QPointF(self.width() - width * scale, self.height() - height * scale) / 2).toPoint()
            painter.fillRect(QRectF(corner, self._image[1].deviceIndependentSize()).translated(2, 3), _SHADOW)
            painter.drawImage(corner, self._image[1])
