"""Draws one page of a cut-out stencil, in units of one space."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from minotaurus.board.spaces import Space
from minotaurus.design.bricks.parts import last_space
from minotaurus.design.bricks.shapes import half_turn
from minotaurus_editor.drawing.lettering import CENTRED, LEFT, one_line, paint_fitted
from minotaurus_editor.drawing.shapes import centre, outline, pen, polygon, saved
from minotaurus_editor.drawing.stencil.ink import BLACK, FAINT, GREY, MM, edge_names, rect_of, tint
from minotaurus_editor.drawing.stencil.labels import Label
from minotaurus_editor.drawing.stencil.pieces import Piece
from minotaurus_editor.drawing.stencil.plan import Cutting, Sheet, Stencil
from minotaurus_editor.drawing.stencil.regions import Region
from minotaurus_editor.drawing.stencil.sheet import OVERSIZE

CUT_LINE = 0.3 * MM
ADD_LATER = "add after lifting"

_CLEAR_OF_CUT = (OVERSIZE + 0.35) * MM
_POINTER = 1.0 * MM


def cut_path(cutting: Cutting) -> QPainterPath:
    """Closed paths: the page's outer edge, and each opening."""
    return outline(cutting.paper, OVERSIZE * MM)


def paint_offcuts(painter: QPainter, sheet: Sheet, cutting: Cutting) -> None:
    """What the scissors take away is shaded, and has nothing on it that is needed later."""
    with saved(painter):
        for piece in cutting.openings:
            shape = outline([space for space in piece.spaces if sheet.region.holds(space)], 0.07)
            painter.fillPath(shape, tint(piece))
        painter.setPen(pen(FAINT, 0.2 * MM))
        offcuts = [space for space in sheet.region.spaces() if space not in cutting.paper]
        painter.drawLines([QLineF(x + 0.15, y + 0.85, x + 0.85, y + 0.15) for y, x in offcuts])
        painter.strokePath(cut_path(cutting), pen(BLACK, CUT_LINE))


def paint_lettering(painter: QPainter, stencil: Stencil, sheet: Sheet, cutting: Cutting) -> None:
    """All that stays on the paper."""
    labelling = cutting.labelling
    with saved(painter):
        _paint_joints(painter, stencil, sheet.region, cutting)
        for piece in cutting.bridges:
            _paint_bridge(painter, stencil, sheet.region, piece)
        for label in labelling.labels:
            _paint_label(painter, stencil, label, label.piece in labelling.anchors)
        far_corner = last_space(stencil.layout)
        for turned, banner in zip([False, True][: 1 + stencil.options.half], labelling.banners, strict=False):
            with saved(painter):
                if turned:
                    _turn(painter, far_corner)
                _paint_banner(painter, stencil, sheet, banner.turned(far_corner) if turned else banner, turned)
        blank = set(labelling.blank)
        _paint_edge_names(painter, sheet.region, blank)
        if stencil.options.half:
            _turn(painter, far_corner)
            _paint_edge_names(painter, sheet.region.turned(far_corner), {half_turn(at, far_corner) for at in blank})


def _turn(painter: QPainter, far_corner: Space) -> None:
    """What is drawn from now on stands upright once the stencil is turned."""
    painter.translate(far_corner.column + 1, far_corner.row + 1)
    painter.rotate(180)


def _paint_joints(painter: QPainter, stencil: Stencil, region: Region, cutting: Cutting) -> None:
    """A tick on the rim of an opening wherever two bricks meet. It is grey, so that nobody cuts it."""
    ticks = []
    for space in sorted(cutting.paper):
        row, column = space
        for following in filter(cutting.paper.__contains__, space.neighbours()[2:]):
            down, across = following.column - column, following.row - row
            for side in 1, -1:
                pair = [Space(at.row + side * down, at.column + side * across) for at in (space, following)]
                opened = [at for at in pair if region.holds(at) and at not in cutting.paper]
                if len({stencil.piece_at[at] for at in opened}) == 2:
                    middle, way = (centre(space) + centre(following)) / 2, QPointF(across, down) * side
                    ticks.append(QLineF(middle + way * (0.5 - OVERSIZE * MM), middle + way * 0.3))
    painter.setPen(pen(GREY, 0.25 * MM))
    painter.drawLines(ticks)


def _both_ways(stencil: Stencil, piece: Piece, describe: Callable[[Piece], str]) -> list[str]:
    """A second line for the turned half, if that differs."""
    first = describe(piece)
    second = describe(stencil.twin(piece)) if stencil.options.half else first
    return [first] if first == second else [first, f"turned: {second}"]


def _paint_label(painter: QPainter, stencil: Stencil, label: Label, anchor: bool) -> None:
    lines = _both_ways(stencil, label.piece, lambda piece: f"{'anchor ' * anchor}{piece.name}")
    if anchor or not label.points_to:
        lines += _both_ways(stencil, label.piece, lambda piece: str(piece.brick))
    box, align = rect_of(label.box, _CLEAR_OF_CUT), CENTRED
    if label.points_to:
        way = centre(label.points_to) - centre(label.at)
        tip, side = centre(label.at) + way * (0.5 - _CLEAR_OF_CUT), QPointF(way.y(), way.x()) * _POINTER
        corners = [tip, tip - way * _POINTER + side, tip - way * _POINTER - side]
        painter.fillPath(polygon((corner.x(), corner.y()) for corner in corners), QColor(BLACK))
        box &= box.translated(-way * _POINTER * 1.3)
        align = _nearest_to_pointer(label)
    else:
        box.adjust(0, _POINTER, 0, -_POINTER)
    paint_fitted(painter, box, "\n".join(lines), 2.7 * MM, align, colour=BLACK, bold=anchor, wrap=True)


def _nearest_to_pointer(label: Label) -> Qt.AlignmentFlag:
    box, flag = label.box, Qt.AlignmentFlag
    across = {box.left: flag.AlignLeft, box.right - 1: flag.AlignRight} if box.width > 1 else {}
    down = {box.top: flag.AlignTop, box.bottom - 1: flag.AlignBottom} if box.height > 1 else {}
    return across.get(label.at.column, flag.AlignHCenter) | down.get(label.at.row, flag.AlignVCenter)


def _paint_bridge(painter: QPainter, stencil: Stencil, region: Region, piece: Piece) -> None:
    spaces = [space for space in piece.spaces if region.holds(space)]
    painter.strokePath(outline(spaces, 0.12, 0.15), pen(GREY, 0.3 * MM, Qt.PenStyle.DotLine))
    row = [space for space in spaces if space.row == spaces[0].row]
    column = [space for space in spaces if space.column == spaces[0].column]
    run = max(row, column, key=len)
    with saved(painter, (centre(run[0]) + centre(run[-1])) / 2):
        if run is not row:
            painter.rotate(-90)
        words = [" / ".join(_both_ways(stencil, piece, lambda piece: piece.name)), ADD_LATER]
        text = {1: "{}\nadd after\nlifting", 2: "{}: add\nafter lifting"}.get(len(run), "{}\n{}").format(*words)
        box = QRectF(0.16 - len(run) / 2, -0.35, len(run) - 0.32, 0.7)
        paint_fitted(painter, box, text, 2.5 * MM, colour=BLACK)


def _paint_banner(painter: QPainter, stencil: Stencil, sheet: Sheet, banner: Region, turned: bool) -> None:
    """Once trimmed, a page still says what it is and which way is up."""
    box = rect_of(banner, 0.12)
    x, y = box.left() + 0.3, box.center().y()
    arrow = [(0, -0.32), (0.26, 0), (0.09, 0), (0.09, 0.32), (-0.09, 0.32), (-0.09, 0), (-0.26, 0)]
    painter.fillPath(polygon((x + right, y + down) for right, down in arrow), QColor(GREY))
    words = [one_line(stencil.title)[:30]]
    if len(stencil.sheets) > 1:
        words.append(f"page {sheet.number} of {len(stencil.sheets)}")
    place = sheet.region.turned(last_space(stencil.layout)) if turned else sheet.region
    placement = ("turned, " if turned else "first ") if stencil.options.half else ""
    words.append(f"{placement}on {place}")
    text = " \N{MIDDLE DOT} ".join(filter(None, words))
    paint_fitted(painter, box.adjusted(0.75, 0, 0, 0), text, 3.2 * MM, LEFT, colour=GREY, wrap=True)


def _paint_edge_names(painter: QPainter, region: Region, blank: set[Space]) -> None:
    """The spaces that it writes on are no longer blank."""
    for space, on_top, name in edge_names(region):
        if space in blank:
            blank.remove(space)
            box = QRectF(space.column + 0.1, space.row + 0.1, 0.8 if on_top else 0.42, 0.34 if on_top else 0.8)
            paint_fitted(painter, box, name, 2.2 * MM, colour=GREY)
