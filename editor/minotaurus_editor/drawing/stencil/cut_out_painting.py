"""Drawing a cut-out stencil, in units of one space: the cuts, and the writing on the paper that stays."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from minotaurus.board import Space
from minotaurus.bricks import Element, half_turn, last_space
from minotaurus_editor.drawing.lettering import CENTRED, LEFT, one_line, paint_fitted
from minotaurus_editor.drawing.shapes import centre, outline, pen, polygon, saved
from minotaurus_editor.drawing.stencil.cutting import CutOut, Label
from minotaurus_editor.drawing.stencil.directions import ADD_LATER
from minotaurus_editor.drawing.stencil.painting import (
    BLACK,
    FAINT,
    GREY,
    MM,
    edge_names,
    paint_passages_and_shelters,
    rect_of,
    tint,
)
from minotaurus_editor.drawing.stencil.plan import Stencil, StencilPage
from minotaurus_editor.drawing.stencil.regions import OVERSIZE, Region

CUT_LINE = 0.3 * MM
_CLEAR_OF_CUT = (OVERSIZE + 0.35) * MM
_POINTER = 1.0 * MM


def cut_path(cutting: CutOut) -> QPainterPath:
    """Closed paths: the page's outer edge, and each opening."""
    return outline(cutting.paper, OVERSIZE * MM)


def paint_offcuts(painter: QPainter, sheet: StencilPage, cutting: CutOut) -> None:
    """Draw the cuts, and shade what the scissors take away. Nothing that is needed later goes there."""
    with saved(painter):
        for piece in cutting.openings:
            shape = outline([space for space in piece.spaces if sheet.region.holds(space)], 0.07)
            painter.fillPath(shape, tint(piece))
        painter.setPen(pen(FAINT, 0.2 * MM))
        offcuts = [space for space in sheet.region.spaces() if space not in cutting.paper]
        painter.drawLines([QLineF(x + 0.15, y + 0.85, x + 0.85, y + 0.15) for y, x in offcuts])
        painter.strokePath(cut_path(cutting), pen(BLACK, CUT_LINE))


def paint_lettering(painter: QPainter, stencil: Stencil, sheet: StencilPage, cutting: CutOut) -> None:
    """Draw all that stays on the paper: joints, bridges, labels, directions, banners and coordinates."""
    labelling = cutting.labelling
    with saved(painter):
        _paint_joints(painter, stencil, sheet.region, cutting)
        for piece in cutting.bridges:
            _paint_bridge(painter, stencil, sheet.region, piece)
        for label in labelling.labels:
            _paint_label(painter, stencil, label, label.piece in labelling.anchors)
        for text, box in labelling.directions:
            if box:
                _paint_direction(painter, text, box)
        if not stencil.options.half:
            paint_passages_and_shelters(painter, stencil, cutting.paper)
        far_corner = last_space(stencil.layout)
        # Only a half stencil has a second banner, which is read once it is turned.
        for turned, banner in zip((False, True), labelling.banners, strict=False):
            with saved(painter):
                if turned:
                    _turn_upside_down(painter, far_corner)
                _paint_banner(painter, stencil, sheet, banner.turned(far_corner) if turned else banner, turned)
        blank = set(labelling.blank)
        _paint_edge_names(painter, sheet.region, blank)
        if stencil.options.half:
            _turn_upside_down(painter, far_corner)
            _paint_edge_names(painter, sheet.region.turned(far_corner), {half_turn(at, far_corner) for at in blank})


def _paint_direction(painter: QPainter, text: str, place: Region) -> None:
    box = rect_of(place, 0.13)
    with saved(painter, box.center()):
        if place.height > 2 * place.width:
            painter.rotate(-90)
            box = box.transposed()
        box.moveCenter(QPointF())
        painter.setBrush(QColor("#f1f2f3"))
        painter.drawRoundedRect(box, 0.12, 0.12)
        paint_fitted(painter, box.adjusted(0.1, 0, -0.1, 0), text, 2.9 * MM, LEFT, colour=BLACK, wrap=True)


def _turn_upside_down(painter: QPainter, far_corner: Space) -> None:
    """What is drawn from now on stands upright once the stencil is turned."""
    painter.translate(far_corner.column + 1, far_corner.row + 1)
    painter.rotate(180)


def _paint_joints(painter: QPainter, stencil: Stencil, region: Region, cutting: CutOut) -> None:
    """A tick on the rim of an opening wherever two bricks meet. It is grey, so that nobody cuts it."""
    ticks = []
    beside_openings = {at for piece in cutting.openings for space in piece.spaces for at in space.neighbours()}
    rim = cutting.paper & beside_openings
    for space in sorted(rim):
        row, column = space
        for following in filter(rim.__contains__, space.neighbours()[2:]):
            down = following.column - column
            across = following.row - row
            for side in 1, -1:
                pair = [Space(at.row + side * down, at.column + side * across) for at in (space, following)]
                opened = [at for at in pair if region.holds(at) and at not in cutting.paper]
                if len({stencil.piece_at[at] for at in opened}) == 2:
                    middle = (centre(space) + centre(following)) / 2
                    way = QPointF(across, down) * side
                    ticks.append(QLineF(middle + way * (0.5 - OVERSIZE * MM), middle + way * 0.3))
    painter.setPen(pen(GREY, 0.25 * MM))
    painter.drawLines(ticks)


def _for_each_placement(stencil: Stencil, piece: Element, describe: Callable[[Element], str]) -> list[str]:
    """A second line for the turned half, if that differs."""
    first = describe(piece)
    second = describe(stencil.opposite(piece)) if stencil.options.half else first
    return [first] if first == second else [first, f"turned: {second}"]


def _paint_label(painter: QPainter, stencil: Stencil, label: Label, anchor: bool) -> None:
    role = "anchor " if anchor else ""
    lines = _for_each_placement(stencil, label.piece, lambda piece: role + piece.name)
    if not label.points_to:
        lines += _for_each_placement(stencil, label.piece, lambda piece: str(piece.brick))
    box = rect_of(label.box, _CLEAR_OF_CUT)
    align = CENTRED
    if label.points_to:
        way = centre(label.points_to) - centre(label.at)
        tip = centre(label.at) + way * (0.5 - _CLEAR_OF_CUT)
        side = QPointF(way.y(), way.x()) * _POINTER
        corners = [tip, tip - way * _POINTER + side, tip - way * _POINTER - side]
        painter.fillPath(polygon((corner.x(), corner.y()) for corner in corners), QColor(BLACK))
        box &= box.translated(-way * _POINTER * 1.15)
        align = _nearest_to_pointer(label)
    else:
        box.adjust(0, _POINTER, 0, -_POINTER)
    # Two lines would be tiny in one row of spaces, where there is room for them side by side.
    side_by_side = len(lines) == 2 and not label.points_to and label.box.width > 2 * label.box.height
    paint_fitted(
        painter, box, (" " if side_by_side else "\n").join(lines), 3.1 * MM, align, colour=BLACK, bold=anchor, wrap=True
    )


def _nearest_to_pointer(label: Label) -> Qt.AlignmentFlag:
    box = label.box
    flag = Qt.AlignmentFlag
    across = {box.left: flag.AlignLeft, box.right - 1: flag.AlignRight} if box.width > 1 else {}
    down = {box.top: flag.AlignTop, box.bottom - 1: flag.AlignBottom} if box.height > 1 else {}
    return across.get(label.at.column, flag.AlignHCenter) | down.get(label.at.row, flag.AlignVCenter)


def _paint_bridge(painter: QPainter, stencil: Stencil, region: Region, piece: Element) -> None:
    spaces = [space for space in piece.spaces if region.holds(space)]
    painter.strokePath(outline(spaces, 0.12, 0.15), pen(GREY, 0.3 * MM, Qt.PenStyle.DotLine))
    row = [space for space in spaces if space.row == spaces[0].row]
    column = [space for space in spaces if space.column == spaces[0].column]
    run = max(row, column, key=len)
    with saved(painter, (centre(run[0]) + centre(run[-1])) / 2):
        if run is not row:
            painter.rotate(-90)
        name = " / ".join(_for_each_placement(stencil, piece, lambda piece: piece.name))
        if len(run) == 1:
            text = f"{name}\nadd after\nlifting"
        elif len(run) == 2:
            text = f"{name}: add\nafter lifting"
        else:
            text = f"{name}\n{ADD_LATER}"
        box = QRectF(0.16 - len(run) / 2, -0.35, len(run) - 0.32, 0.7)
        paint_fitted(painter, box, text, 2.5 * MM, colour=BLACK)


def _paint_banner(painter: QPainter, stencil: Stencil, sheet: StencilPage, banner: Region, turned: bool) -> None:
    """Once trimmed, a page still says what it is and which way is up."""
    box = rect_of(banner, 0.12)
    x = box.left() + 0.3
    y = box.center().y()
    arrow = [(0, -0.32), (0.26, 0), (0.09, 0), (0.09, 0.32), (-0.09, 0.32), (-0.09, 0), (-0.26, 0)]
    painter.fillPath(polygon((x + right, y + down) for right, down in arrow), QColor(GREY))
    words = [one_line(stencil.title)[:30]]
    if len(stencil.sheets) > 1:
        words.append(f"page {sheet.number} of {stencil.page_count}")
    if turned:
        words.append(f"turned, on {sheet.region.turned(last_space(stencil.layout))}")
    elif stencil.options.half:
        words.append(f"first on {sheet.region}")
    else:
        words.append(f"on {sheet.region}")
    text = " \N{MIDDLE DOT} ".join(filter(None, words))
    paint_fitted(painter, box.adjusted(0.75, 0, 0, 0), text, 4 * MM, LEFT, colour=GREY, wrap=True)


def _paint_edge_names(painter: QPainter, region: Region, blank: set[Space]) -> None:
    """Write coordinates on the blank spaces along the top and left, and take those out of `blank`."""
    for space, on_top, name in edge_names(region):
        if space in blank:
            blank.remove(space)
            box = QRectF(space.column + 0.1, space.row + 0.1, 0.8 if on_top else 0.5, 0.42 if on_top else 0.8)
            paint_fitted(painter, box, name, 2.8 * MM, colour=GREY)
