"""While the designer draws: the hedge bricks that are left, and the spaces that need extra ones."""

from functools import lru_cache

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QPainter, QPainterPath, QShowEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from minotaurus.board import Space, changed_spaces
from minotaurus.bricks import HEDGES, STUDS, Stock, Tiling, count_hedges, printed_shape
from minotaurus.wording import counted
from minotaurus_editor.drawing.board.terrain import BRICK_HEIGHT
from minotaurus_editor.drawing.shapes import outline, pen, saved
from minotaurus_editor.drawing.style import faded
from minotaurus_editor.window import settings
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.jobs import Job
from minotaurus_editor.window.printing import preferences
from minotaurus_editor.window.toolkit import dialogs
from minotaurus_editor.window.toolkit.widgets import STRETCH, button, fill, label, row, sentence, set_text

_MS_BETWEEN_COUNTS = 120
_MOST_OUTLINED = 200
_MOST_KEPT_IN_PLACE = 400
"""Sending more bricks than this to the worker would hold up a stroke."""
_EXTRA_COLOUR = "#e86a00"
_LAYER = "extra bricks"
_MARK_SETTING = "bricks/mark"


class BricksPanel(QWidget):
    """The Bricks panel of Design mode, which counts the hedges against the user's bricks in a worker."""

    counted = Signal()
    """`tiling` has changed."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._document = context.document
        self._canvas = context.canvas
        self.tiling: Tiling | None = None
        self._asked: tuple[tuple[str, ...], Stock] | None = None
        self._drawn_at: dict[Space, int] = {}
        """For each space that has been edited, a number that is higher the later that was."""
        self._marks: list[QPainterPath] = []
        self._timer = QTimer(self, singleShot=True, interval=_MS_BETWEEN_COUNTS)
        self._job = Job(context.jobs, self)
        self._verdict = label("Counting…", "muted", wrap=True)
        self._cells = {shape: (label(printed_shape(shape), "muted"), label()) for shape in STUDS}
        counts = QGridLayout()
        counts.setVerticalSpacing(0)
        for column, cells in enumerate(self._cells.values()):
            for line, cell in enumerate(cells):
                cell.hide()
                counts.addWidget(cell, line, column, Qt.AlignmentFlag.AlignHCenter)
        self._mark = QCheckBox("Show where they run out")
        self._mark.setToolTip("Orange marks the hedges for which your bricks run out")
        self._mark.setChecked(settings.read(_MARK_SETTING, True))
        parts = button("Parts…", self.show_parts, "bricks")
        parts.setToolTip("Say which bricks you own, see all that the board takes, and save a shopping list")
        fill(self, self._verdict, counts, row(self._mark, STRETCH, parts), STRETCH, spacing=4)

        self._mark.toggled.connect(self._toggle_marks)
        self._timer.timeout.connect(self.recount)
        self._job.finished.connect(self._show)
        self._job.failed.connect(self._show_failure)
        self._document.changed.connect(self._schedule)
        self._document.replaced.connect(self._forget)

    @property
    def falls_short(self) -> bool:
        """Whether the latest count found hedges for which there are no bricks."""
        return bool(self.tiling and self.tiling.extra)

    def show_parts(self) -> None:
        """Open the Parts dialog, and count again with whatever bricks are chosen there."""
        from minotaurus_editor.window.printing.parts_dialog import PartsDialog  # The window starts without it.

        dialogs.run(PartsDialog(self._context))
        self.recount()

    def recount(self) -> None:
        """Start a count, unless the panel is hidden or neither the board nor the bricks have changed."""
        layout = self._document.project.layout
        stock = preferences.stock()
        if self.isVisible() and self._asked != (layout.rows, stock):
            before = self._asked[0] if self._asked else layout.rows
            self._asked = (layout.rows, stock)
            now = max(self._drawn_at.values(), default=0) + 1
            self._drawn_at |= dict.fromkeys(changed_spaces(before, layout.rows), now)
            laid = self.tiling.bricks if self.tiling and len(self.tiling.bricks) <= _MOST_KEPT_IN_PLACE else ()
            self._job.start(count_hedges, layout, stock, self._drawn_at, laid)

    def showEvent(self, event: QShowEvent) -> None:
        self._canvas.set_layer(_LAYER, self._paint_marks)
        self._schedule()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()
        self._canvas.set_layer(_LAYER, None)

    def _schedule(self) -> None:
        # A running timer is left to run, so that the count keeps up with a long stroke.
        if self.isVisible() and not self._timer.isActive():
            self._timer.start()

    def _forget(self) -> None:
        self._job.drop()
        self.tiling = None
        self._asked = None
        self._drawn_at = {}
        self._marks = []
        self.counted.emit()
        set_text(self._verdict, "Counting…", "muted")

    def _show(self, tiling: Tiling) -> None:
        self.tiling = tiling
        extra = len(tiling.extra)
        at_hand = self._asked[1].shapes(HEDGES) if self._asked else {}
        for shape, (name, count) in self._cells.items():
            left = at_hand.get(shape, 0) - tiling.used[shape]
            set_text(count, f"{left} left" if left >= 0 else f"{-left} short", "" if left >= 0 else "warning")
            count.setAccessibleName(f"{name.text()} bricks: {count.text()}")
            for cell in name, count:
                cell.setVisible(shape in at_hand or left < 0)
        if extra:
            need = "need" if tiling.optimal else "need up to" if tiling.fewest_extra else "may need"
            set_text(self._verdict, f"The hedges {need} {counted(extra, 'extra brick')}.", "warning")
        else:
            set_text(self._verdict, "Your bricks build these hedges.", "good")
        self.counted.emit()
        self._marks = [_mark_of(brick.spaces) for brick in tiling.extra]
        self._canvas.update()

    def _show_failure(self, message: str) -> None:
        self._forget()
        set_text(self._verdict, sentence(message), "error")

    def _toggle_marks(self, shown: bool) -> None:
        settings.write(_MARK_SETTING, shown)
        self._canvas.update()

    def _paint_marks(self, painter: QPainter) -> None:
        if self._mark.isChecked():
            with saved(painter):
                # A line leaves a hedge looking like one, but takes longer to paint.
                if len(self._marks) <= _MOST_OUTLINED:
                    painter.setPen(pen(_EXTRA_COLOUR, 0.13))
                else:
                    painter.setBrush(faded(_EXTRA_COLOUR, 0.5))
                for mark in self._marks:
                    painter.drawPath(mark)


@lru_cache(maxsize=4096)
def _mark_of(spaces: tuple[Space, ...]) -> QPainterPath:
    return outline(spaces, 0.09).translated(0, -BRICK_HEIGHT)
