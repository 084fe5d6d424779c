"""A whole printed page: the board's part, with its title, coordinates, marks, rulers and directions."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from minotaurus.bricks import BORDER, EXTRA_SIGN, HEDGES
from minotaurus_editor.drawing.lettering import LEFT, RIGHT, TOP_LEFT, paint_fitted, paint_title
from minotaurus_editor.drawing.pages.page import Page
from minotaurus_editor.drawing.pages.paper import MARGIN, Paper
from minotaurus_editor.drawing.shapes import pen, saved
from minotaurus_editor.drawing.stencil.cut_out_painting import paint_lettering, paint_offcuts
from minotaurus_editor.drawing.stencil.cutting import CutOut
from minotaurus_editor.drawing.stencil.directions import CUTTING, count_by_size
from minotaurus_editor.drawing.stencil.map_painting import paint_legend, paint_map
from minotaurus_editor.drawing.stencil.painting import BLACK, FAINT, GREY, MM, edge_names, rect_of
from minotaurus_editor.drawing.stencil.plan import (
    DIRECTION_SIZES,
    OVERVIEW,
    REMARK_SIZE,
    Stencil,
    StencilOptions,
    StencilPage,
    text_height,
)
from minotaurus_editor.drawing.stencil.regions import (
    ABOVE_AND_BELOW_BOARD,
    BESIDE_BOARD,
    HEADER,
    PITCH,
    RULER,
    SIDE_STRIP,
    Calibration,
    alignment_points,
)

_MARK_RADIUS = 1.7
_TALLEST_FOOTER = 36.0
_WIDEST_PITCH = 14.0
_RULER_ROW = 6.0
_RULER_NAME = 15.0
_LEGEND_ROW = 5.0

_DOT = " \N{MIDDLE DOT} "


def stencil_pages(stencil: Stencil, paper: Paper) -> list[Page]:
    """The pages of a stencil or map, for a PDF, a printer or a preview."""
    true_scale = not stencil.options.one_page
    pages = [Page(paper, partial(_paint_page, stencil, it, paper), it.landscape, true_scale) for it in stencil.sheets]
    if stencil.page_count > len(pages):
        pages.append(Page(paper, partial(_paint_page_of_remarks, stencil, paper)))
    return pages


def _paint_page(stencil: Stencil, sheet: StencilPage, paper: Paper, painter: QPainter) -> None:
    options = stencil.options
    region = sheet.region
    width, height = paper.size(sheet.landscape)
    across, down = (1, 1) if options.one_page else options.calibration.stretch(sheet.landscape)
    remarks = text_height(stencil.remarks, width - 2 * MARGIN - SIDE_STRIP, REMARK_SIZE) if sheet.has_remarks else 0.0
    pitch = PITCH
    if options.one_page:
        remarks = min(remarks, height / 4)
        room = width - 2 * MARGIN - BESIDE_BOARD, height - 2 * MARGIN - ABOVE_AND_BELOW_BOARD - remarks
        pitch = min(room[0] / region.width, room[1] / region.height, _WIDEST_PITCH)
    board_width = region.width * pitch
    board_height = region.height * pitch
    side_margin = min(MARGIN, (width - (board_width + BESIDE_BOARD) * across) / 2)
    top_margin = min(MARGIN, (height - (HEADER + SIDE_STRIP + board_height + sheet.footer) * down) / 2)
    frame = QRectF(0, 0, (width - 2 * side_margin) / across, (height - 2 * top_margin) / down)
    board = QRectF((frame.width() - board_width) / 2, HEADER + SIDE_STRIP, board_width, board_height)
    with saved(painter, QPointF(side_margin, top_margin)):
        painter.scale(across, down)
        _paint_header(painter, frame.width(), stencil.title, page_label(stencil, sheet))
        with saved(painter, board.topLeft(), pitch):
            painter.translate(-region.left, -region.top)
            _paint_board(painter, stencil, sheet, pitch)
        if not options.one_page:
            with saved(painter, QPointF(frame.width() - 0.2, HEADER)):
                painter.rotate(90)
                _paint_ruler(painter, "B" if sheet.landscape else "A", frame.height() - HEADER)
        top = board.bottom() + 3
        tallest = max(_TALLEST_FOOTER, 1.2 * sheet.footer)
        footer = QRectF(0, top, frame.width() - SIDE_STRIP, min(frame.bottom() - top - remarks, tallest))
        _paint_footer(painter, footer, stencil, sheet)
        if remarks:
            _paint_remarks(painter, QRectF(0, footer.bottom(), footer.width(), remarks), stencil)


def _paint_page_of_remarks(stencil: Stencil, paper: Paper, painter: QPainter) -> None:
    width = paper.short - 2 * MARGIN
    height = paper.long - 2 * MARGIN
    with saved(painter, QPointF(MARGIN, MARGIN)):
        label = f"{stencil.options.name}{_DOT}page {stencil.page_count} of {stencil.page_count}"
        _paint_header(painter, width, stencil.title, label)
        _paint_remarks(painter, QRectF(0, HEADER + 4, width, height - HEADER - 4), stencil)


def _paint_header(painter: QPainter, width: float, title: str, label: str) -> None:
    place = QRectF(QPointF(max(width - 92, width * 0.4), 0), QPointF(width, HEADER - 2))
    paint_title(painter, QRectF(0, 0, place.left() - 2, place.height()), title, 5)
    paint_fitted(painter, place, label, 3.4, RIGHT)


def _paint_remarks(painter: QPainter, box: QRectF, stencil: Stencil) -> None:
    paint_fitted(painter, box, "\n".join(stencil.remarks), REMARK_SIZE, TOP_LEFT, wrap=True)


def _paint_board(painter: QPainter, stencil: Stencil, sheet: StencilPage, pitch: float) -> None:
    if sheet.cutting:
        paint_offcuts(painter, sheet, sheet.cutting)
        paint_lettering(painter, stencil, sheet, sheet.cutting)
    else:
        paint_map(painter, stencil, sheet, pitch)
    paint_coordinates(painter, sheet, pitch)
    if len(stencil.sheets) > 1:
        if not sheet.cutting:
            painter.setPen(pen(BLACK, 0.2 * MM, Qt.PenStyle.DashLine))
            painter.drawRect(rect_of(sheet.region))
        for x, y in alignment_points(sheet.region, [other.region for other in stencil.sheets]):
            with saved(painter, QPointF(x, y), _MARK_RADIUS * MM):
                painter.setPen(pen(GREY, 0.12))
                painter.drawEllipse(QPointF(), 0.7, 0.7)
                painter.drawLines([QLineF(-1, 0, 1, 0), QLineF(0, -1, 0, 1)])


def paint_coordinates(painter: QPainter, sheet: StencilPage, pitch: float = PITCH) -> None:
    """Write the columns' letters and the rows' numbers in the strips above and to the left of the board."""
    strip = SIDE_STRIP / pitch
    for (row, column), on_top, name in edge_names(sheet.region):
        box = QRectF(column, row - strip, 1, strip) if on_top else QRectF(column - strip, row, strip - 0.06, 1)
        paint_fitted(painter, box, name, min(2.9 / pitch, 0.6))


def _paint_ruler(painter: QPainter, name: str, room: float) -> None:
    """From the origin to the right, with its ticks below. Small paper has room for only half of it."""
    length = RULER if room >= RULER + _RULER_NAME else RULER / 2
    ticks = [QLineF(at, 0, at, _tick_length(at)) for at in range(int(length) + 1)]
    painter.setPen(pen(BLACK, 0.15))
    painter.drawLines([QLineF(0, 0, length, 0), *ticks])
    words = f"Ruler {name}: {length:g} mm" if length == RULER else f"Half of ruler {name}: {length:g} mm"
    paint_fitted(painter, QRectF(length + 1.5, 0, min(32, room - length - 1.5), 3), words, 2.8, LEFT)


def _tick_length(millimetre: int) -> float:
    if millimetre % 10 == 0:
        return 2.4
    return 1.6 if millimetre % 5 == 0 else 0.9


def _paint_footer(painter: QPainter, box: QRectF, stencil: Stencil, sheet: StencilPage) -> None:
    if not stencil.options.one_page:
        with saved(painter, box.topLeft() + QPointF(0.2, 0)):
            _paint_ruler(painter, "A" if sheet.landscape else "B", box.width() - 0.2)
        box = box.adjusted(0, _RULER_ROW - 2.5, 0, 0)
    if len(stencil.sheets) > 1:
        side = min(box.height(), box.width() / 6, OVERVIEW - 3)
        _paint_overview(painter, QRectF(box.right() - side, box.top(), side, side), stencil, sheet)
        box = box.adjusted(0, 0, -side - 3, 0)
    note = QRectF(box.left(), box.top(), box.width(), min(5, box.height() / 4))
    paint_fitted(painter, note, scale_note(stencil.options), 3.2, LEFT, bold=True, wrap=True)
    box = box.adjusted(0, note.height() + 0.5, 0, 0)
    if not sheet.cutting:
        paint_legend(painter, QRectF(box.left(), box.top(), box.width(), _LEGEND_ROW), stencil)
        box = box.adjusted(0, _LEGEND_ROW + 1, 0, 0)
    lines = _cutting_lines(stencil, sheet.cutting, sheet.directions) if sheet.cutting else _map_lines(stencil)
    paint_fitted(painter, box, "\n".join(lines), DIRECTION_SIZES[0] if sheet.directions else 3.2, TOP_LEFT, wrap=True)


def _paint_overview(painter: QPainter, box: QRectF, stencil: Stencil, sheet: StencilPage) -> None:
    """Where each page lies on the board, with this one shaded."""
    scale = (box.width() - 0.4) / max(stencil.layout.width, stencil.layout.height)
    with saved(painter, box.topLeft(), scale):
        for other in stencil.sheets:
            painter.setPen(pen(GREY, 0.2 / scale))
            painter.setBrush(QColor(FAINT if other is sheet else "#ffffff"))
            painter.drawRect(rect_of(other.region))
            rim = min(other.region.width, other.region.height) / 8
            paint_fitted(painter, rect_of(other.region, rim), str(other.number), 3.2 / scale, bold=other is sheet)


def page_label(stencil: Stencil, sheet: StencilPage) -> str:
    """A page's heading: the kind of stencil, the page's number, and the spaces that it covers."""
    return _DOT.join([stencil.options.name, f"page {sheet.number} of {stencil.page_count}", str(sheet.region)])


def scale_note(options: StencilOptions) -> str:
    """The sentence at the foot of a page that says how to print it true to scale."""
    if options.one_page:
        return "This map is not to scale: count the studs, and do not lay bricks on it."
    calibration = options.calibration
    note = "Print at actual size (100 %), not fitted to the page."
    if calibration == Calibration():
        return f"{note} If a ruler is not {RULER:g} mm, enter what both measure and print again."
    return f"{note} Corrected for a printer that made A {calibration.ruler_a:g} mm and B {calibration.ruler_b:g} mm."


def _cutting_lines(stencil: Stencil, cutting: CutOut, below: Sequence[str]) -> list[str]:
    """The directions that go `below` the stencil, or else how to cut it and where they are."""
    if not cutting.paper:
        return ["Every space of this part is built on, so there is no paper to keep. The build map shows its bricks."]
    first, *others = below or [CUTTING]
    if len(cutting.labelling.labels) < len(cutting.openings):
        first += " The build map names the bricks that have no room for a label."
    if any(piece.extra for piece in stencil.piece_at.values()):
        first += f" {EXTRA_SIGN} marks an extra brick."
    if below:
        return [first, *others]
    if any(box is None for _, box in cutting.labelling.directions):
        directions = [text for text, _ in cutting.labelling.directions]
        return [f"{first} Keep this strip, as the stencil has no room for all the directions:", *directions]
    return [first, "Then follow the numbered directions on the stencil."]


def _map_lines(stencil: Stencil) -> list[str]:
    pieces = stencil.piece_at.values()
    layout = stencil.layout
    sizes = {"Border": count_by_size(pieces, BORDER), "Hedges": count_by_size(pieces, HEDGES)}
    counts = [f"{name}: {listed}." for name, listed in sizes.items() if listed]
    lines = [" ".join([*counts, f"Walls: {len(layout.walls)} on the board, {layout.spare_walls} spare."])]
    if len(stencil.sheets) > 1:
        lines.append("To join the pages, trim along the dashed lines and match the round marks.")
    return lines
