"""A whole printed page: the board's part, with its title, coordinates, marks, rulers and directions."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from minotaurus.design.bricks import BORDER, CORNER, HEDGES, STUDS, WALLS, printed_shape
from minotaurus.design.parts import last_space
from minotaurus.wording import counted
from minotaurus_editor.drawing.lettering import LEFT, RIGHT, TOP_LEFT, paint_fitted, paint_title
from minotaurus_editor.drawing.pages import Page
from minotaurus_editor.drawing.paper import MARGIN, Paper
from minotaurus_editor.drawing.shapes import pen, saved
from minotaurus_editor.drawing.stencil.painting import (
    ADD_LATER,
    BLACK,
    FAINT,
    GREY,
    MM,
    edge_names,
    paint_legend,
    paint_lettering,
    paint_map,
    paint_offcuts,
    rect_of,
)
from minotaurus_editor.drawing.stencil.pieces import EXTRA_SIGN, PlacedBrick
from minotaurus_editor.drawing.stencil.plan import CutOut, Stencil, StencilPage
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
_TALLEST_FOOTER = 42.0
_RULER_ROW, _LEGEND_ROW = 6.0, 5.0

_DOT = " \N{MIDDLE DOT} "


def stencil_pages(stencil: Stencil, paper: Paper) -> list[Page]:
    return [Page(paper, partial(_paint_page, stencil, sheet, paper), sheet.landscape) for sheet in stencil.sheets]


def _paint_page(stencil: Stencil, sheet: StencilPage, paper: Paper, painter: QPainter) -> None:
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
        paint_fitted(painter, label, page_label(stencil, sheet), 3.4, RIGHT)
        with saved(painter, board.topLeft(), PITCH):
            painter.translate(-sheet.region.left, -sheet.region.top)
            _paint_board(painter, stencil, sheet)
        with saved(painter, QPointF(frame.width() - 0.2, board.top())):
            painter.rotate(90)
            _paint_ruler(painter, "B" if sheet.landscape else "A")
        top = board.bottom() + 3
        footer = QRectF(0, top, frame.width() - SIDE_STRIP, min(frame.bottom() - top, _TALLEST_FOOTER))
        _paint_footer(painter, footer, stencil, sheet)


def _paint_board(painter: QPainter, stencil: Stencil, sheet: StencilPage) -> None:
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


def paint_coordinates(painter: QPainter, sheet: StencilPage) -> None:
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


def _paint_footer(painter: QPainter, box: QRectF, stencil: Stencil, sheet: StencilPage) -> None:
    if len(stencil.sheets) > 1:
        side = min(box.height(), 26)
        _paint_overview(painter, QRectF(box.right() - side, box.top(), side, side), stencil, sheet)
        box = box.adjusted(0, 0, -side - 3, 0)
    with saved(painter, box.topLeft() + QPointF(0.2, 0)):
        _paint_ruler(painter, "A" if sheet.landscape else "B")
    box = box.adjusted(0, _RULER_ROW - 2.5, 0, 0)
    note_height = min(5, box.height() / 5)
    note = scale_note(stencil.options.calibration)
    paint_fitted(painter, QRectF(box.left(), box.top(), box.width(), note_height), note, 2.8, LEFT, bold=True)
    box = box.adjusted(0, note_height + 0.5, 0, 0)
    if not sheet.cutting:
        paint_legend(painter, QRectF(box.left(), box.top(), box.width(), _LEGEND_ROW), stencil)
        box = box.adjusted(0, _LEGEND_ROW + 1, 0, 0)
    paint_fitted(painter, box, "\n".join(instructions(stencil, sheet)), 3.2, TOP_LEFT, wrap=True)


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
    return _DOT.join([stencil.options.name, f"page {sheet.number} of {len(stencil.sheets)}", str(sheet.region)])


def scale_note(calibration: Calibration) -> str:
    note = "Print at actual size (100 %), not fitted to the page."
    if calibration == Calibration():
        return f"{note} If a ruler is not {RULER:g} mm, enter what both measure and print again."
    return f"{note} Corrected for a printer that made A {calibration.ruler_a:g} mm and B {calibration.ruler_b:g} mm."


def instructions(stencil: Stencil, sheet: StencilPage) -> list[str]:
    return _cutting_steps(stencil, sheet, sheet.cutting) if sheet.cutting else _map_steps(stencil)


def _cutting_steps(stencil: Stencil, sheet: StencilPage, cutting: CutOut) -> list[str]:
    if not cutting.paper:
        return ["Every space of this part is built on, so there is no paper to keep. The build map shows its bricks."]
    anchors = list(cutting.labelling.anchors)
    upright = "arrow to the top" if cutting.labelling.banners else "the same way up as on this page"
    steps = [
        "Cut along the black lines and throw away the hatched parts. A grey tick shows where two bricks meet.",
        f"Lay the stencil on {sheet.region}, {upright}. {_anchor_words(anchors)}",
        _pressing_words(sheet, cutting),
    ]
    if stencil.options.half:
        turned = sheet.region.turned(last_space(stencil.layout))
        twins = [stencil.twin(piece) for piece in anchors]
        steps.append(f"Give it a half turn, lay it on {turned} and build again. {_anchor_words(twins)}")
    if cutting.bridges:
        steps.append(f"When no page is left to lay, set the bricks marked \u201c{ADD_LATER}\u201d.")
    lines = [f"{number}. {step}" for number, step in enumerate(steps, 1)]
    if len(cutting.labelling.labels) < len(cutting.openings):
        lines[-1] += " The build map names the bricks that have no room for a label."
    if any(piece.extra for piece in stencil.piece_at.values()):
        lines[-1] += f" {EXTRA_SIGN} marks an extra brick."
    return lines


def _pressing_words(sheet: StencilPage, cutting: CutOut) -> str:
    if not cutting.openings:
        return "There is nothing to press in here."
    overhang = any(not sheet.region.holds(space) for piece in cutting.openings for space in piece.spaces)
    return f"Press the bricks in through the openings{' (some reach past the edge)' * overhang}, then lift it off."


def _anchor_words(anchors: list[PlacedBrick]) -> str:
    bricks = " and ".join(f"the {piece.name} on {piece.brick}" for piece in anchors)
    return [
        "Hold it there with a spare brick against each of two corners.",
        f"Anchor it with {bricks}, and a spare brick against the farthest corner.",
        f"Anchor it with {bricks}.",
    ][len(anchors)]


def _map_steps(stencil: Stencil) -> list[str]:
    pieces = set(stencil.piece_at.values())
    counts = []
    for kind, name in (HEDGES, "Hedges"), (BORDER, "Border"):
        shapes = Counter(piece.brick.shape for piece in pieces if piece.kind == kind)
        if listed := [_count(shapes[shape], shape) for shape in STUDS if shapes[shape]]:
            counts.append(f"{name}: {', '.join(listed)}.")
    walls = sum(piece.kind == WALLS for piece in pieces)
    counts.append(f"Walls: {walls} on the board, {stencil.layout.spare_walls} spare.")
    lines = [" ".join(counts)]
    if len(stencil.sheets) > 1:
        lines.append("To join the pages, trim along the dashed lines and match the round marks.")
    return lines


def _count(count: int, shape: str) -> str:
    return counted(count, CORNER) if shape == CORNER else f"{count} of {printed_shape(shape)}"
