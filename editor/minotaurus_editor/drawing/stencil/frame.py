"""A whole printed page: the board's part, with its title, coordinates, marks, rulers and instructions."""

from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from minotaurus_editor.drawing.lettering import LEFT, RIGHT, TOP_LEFT, paint_fitted, paint_title
from minotaurus_editor.drawing.pages import Page
from minotaurus_editor.drawing.paper import MARGIN, Paper
from minotaurus_editor.drawing.shapes import pen, saved
from minotaurus_editor.drawing.stencil import wording
from minotaurus_editor.drawing.stencil.build_map import paint_legend, paint_map
from minotaurus_editor.drawing.stencil.cutout import paint_lettering, paint_offcuts
from minotaurus_editor.drawing.stencil.ink import BLACK, FAINT, GREY, MM, edge_names, rect_of
from minotaurus_editor.drawing.stencil.plan import Sheet, Stencil
from minotaurus_editor.drawing.stencil.regions import alignment_points
from minotaurus_editor.drawing.stencil.sheet import (
    ABOVE_AND_BELOW_BOARD,
    BESIDE_BOARD,
    HEADER,
    PITCH,
    RULER,
    SIDE_STRIP,
)

_MARK_RADIUS = 1.7
_TALLEST_FOOTER = 42.0
_RULER_ROW, _LEGEND_ROW = 6.0, 5.0


def stencil_pages(stencil: Stencil, paper: Paper) -> list[Page]:
    return [Page(paper, partial(_paint_page, stencil, sheet, paper), sheet.landscape) for sheet in stencil.sheets]


def _paint_page(stencil: Stencil, sheet: Sheet, paper: Paper, painter: QPainter) -> None:
    width, height = paper.size(sheet.landscape)
    across, down = stencil.options.calibration.stretch(sheet.landscape)
    board_width, board_height = sheet.region.width * PITCH, sheet.region.height * PITCH
    side_margin = min(MARGIN, (width - (board_width + BESIDE_BOARD) * across) / 2)
    top_margin = min(MARGIN, (height - (board_height + ABOVE_AND_BELOW_BOARD) * down) / 2)
    frame = QRectF(0, 0, (width - 2 * side_margin) / across, (height - 2 * top_margin) / down)
    board = QRectF((frame.width() - board_width) / 2, HEADER + SIDE_STRIP, board_width, board_height)
    with saved(painter, QPointF(side_margin, top_margin)):
        painter.scale(across, down)
        label = QRectF(frame.width() - 92, 0, 92, HEADER - 2)
        paint_title(painter, QRectF(0, 0, label.left() - 2, label.height()), stencil.title, 5)
        paint_fitted(painter, label, wording.page_label(stencil, sheet), 3.4, RIGHT)
        with saved(painter, board.topLeft(), PITCH):
            painter.translate(-sheet.region.left, -sheet.region.top)
            _paint_board(painter, stencil, sheet)
        with saved(painter, QPointF(frame.width() - 0.2, board.top())):
            painter.rotate(90)
            _paint_ruler(painter, "B" if sheet.landscape else "A")
        top = board.bottom() + 3
        footer = QRectF(0, top, frame.width() - SIDE_STRIP, min(frame.bottom() - top, _TALLEST_FOOTER))
        _paint_footer(painter, footer, stencil, sheet)


def _paint_board(painter: QPainter, stencil: Stencil, sheet: Sheet) -> None:
    if sheet.cutting:
        paint_offcuts(painter, sheet, sheet.cutting)
        paint_lettering(painter, stencil, sheet, sheet.cutting)
    else:
        paint_map(painter, stencil, sheet)
    paint_coordinates(painter, sheet)
    if len(stencil.sheets) > 1:
        if not sheet.cutting:
            painter.setPen(pen(BLACK, 0.2 * MM, Qt.PenStyle.DashLine))
            painter.drawRect(rect_of(sheet.region))
        for x, y in alignment_points(sheet.region, [other.region for other in stencil.sheets]):
            with saved(painter, QPointF(x, y), _MARK_RADIUS * MM):
                painter.setPen(pen(GREY, 0.12))
                painter.drawEllipse(QPointF(), 0.7, 0.7)
                painter.drawLines([QLineF(-1, 0, 1, 0), QLineF(0, -1, 0, 1)])


def paint_coordinates(painter: QPainter, sheet: Sheet) -> None:
    """In the strips above and to the left of the board."""
    strip = SIDE_STRIP * MM
    for (row, column), on_top, name in edge_names(sheet.region):
        box = QRectF(column, row - strip, 1, strip) if on_top else QRectF(column - strip, row, strip - 0.06, 1)
        paint_fitted(painter, box, name, 2.6 * MM)


def _paint_ruler(painter: QPainter, name: str) -> None:
    """From the origin to the right, with its ticks below."""
    ticks = [QLineF(at, 0, at, 2.4 if at % 10 == 0 else 1.6 if at % 5 == 0 else 0.9) for at in range(int(RULER) + 1)]
    painter.setPen(pen(BLACK, 0.15))
    painter.drawLines([QLineF(0, 0, RULER, 0), *ticks])
    paint_fitted(painter, QRectF(RULER + 1.5, 0, 30, 3), f"Ruler {name}: {RULER:g} mm", 2.5, LEFT)


def _paint_footer(painter: QPainter, box: QRectF, stencil: Stencil, sheet: Sheet) -> None:
    if len(stencil.sheets) > 1:
        side = min(box.height(), 26)
        _paint_overview(painter, QRectF(box.right() - side, box.top(), side, side), stencil, sheet)
        box = box.adjusted(0, 0, -side - 3, 0)
    with saved(painter, box.topLeft() + QPointF(0.2, 0)):
        _paint_ruler(painter, "A" if sheet.landscape else "B")
    box = box.adjusted(0, _RULER_ROW - 2.5, 0, 0)
    note_height = min(5, box.height() / 5)
    note = wording.scale_note(stencil.options.calibration)
    paint_fitted(painter, QRectF(box.left(), box.top(), box.width(), note_height), note, 2.8, LEFT, bold=True)
    box = box.adjusted(0, note_height + 0.5, 0, 0)
    if not sheet.cutting:
        paint_legend(painter, QRectF(box.left(), box.top(), box.width(), _LEGEND_ROW), stencil)
        box = box.adjusted(0, _LEGEND_ROW + 1, 0, 0)
    paint_fitted(painter, box, "\n".join(wording.instructions(stencil, sheet)), 3.2, TOP_LEFT, wrap=True)


def _paint_overview(painter: QPainter, box: QRectF, stencil: Stencil, sheet: Sheet) -> None:
    """Where each page lies on the board, with this one shaded."""
    scale = (box.width() - 0.4) / max(stencil.layout.width, stencil.layout.height)
    with saved(painter, box.topLeft(), scale):
        for other in stencil.sheets:
            painter.setPen(pen(GREY, 0.2 / scale))
            painter.setBrush(QColor(FAINT if other is sheet else "#ffffff"))
            painter.drawRect(rect_of(other.region))
            rim = min(other.region.width, other.region.height) / 8
            paint_fitted(painter, rect_of(other.region, rim), str(other.number), 3.2 / scale, bold=other is sheet)
