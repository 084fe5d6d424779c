"""The board's part of a page, in units of one space. Every kind of brick has a word or a mark beside its colour."""

from collections.abc import Callable, Container, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from minotaurus.board.layout import OFF_BOARD
from minotaurus.board.spaces import Space, column_name
from minotaurus.bricks.parts import last_space
from minotaurus.bricks.steps import AREA, EXTRA_SIGN, START, Element, markers_of
from minotaurus.bricks.stock import (
    BORDER,
    CORNER,
    HEDGES,
    PASSAGE,
    SHELTER,
    TEMPLE,
    WALLS,
    half_turn,
    printed_shape,
)
from minotaurus_editor.drawing.board.terrain import paint_markers, paint_mouth, paint_shelter
from minotaurus_editor.drawing.lettering import CENTRED, LEFT, one_line, paint_fitted
from minotaurus_editor.drawing.shapes import centre, outline, paint_mark, pen, polygon, saved, team_mark
from minotaurus_editor.drawing.stencil.cutting import CutOut, Label
from minotaurus_editor.drawing.stencil.plan import ADD_LATER, Stencil, StencilPage
from minotaurus_editor.drawing.stencil.regions import OVERSIZE, PITCH, Region
from minotaurus_editor.drawing.style import INK, TEAM_COLOURS, lighter

MM = 1 / PITCH
BLACK = "#000000"
GREY = "#62686e"
FAINT = "#c4c9cd"

_TINTS = {BORDER: QColor(INK.border), WALLS: lighter(INK.wall, 0.62), TEMPLE: QColor(INK.temple)}
# The common sizes grow darker with their length, which also shows in black and white.
_HEDGE_TINTS = {"1x1": "#fbfdf0", "1x2": "#eaf4c6", "1x3": "#cfe585", "1x4": "#aecb4c", "1x6": "#ddd98a"} | {
    "1x8": "#c5c07a",
    "1x10": "#b3b66a",
    CORNER: "#d9eee0",
    "2x2": "#cdebe6",
    "2x4": "#a5d6cf",
}

CUT_LINE = 0.3 * MM

_CLEAR_OF_CUT = (OVERSIZE + 0.35) * MM
_POINTER = 1.0 * MM


def tint(piece: Element) -> QColor:
    """Pale, to spare ink."""
    if piece.team:
        return lighter(TEAM_COLOURS[piece.team], 0.76)
    return QColor(_HEDGE_TINTS[piece.brick.shape]) if piece.kind == HEDGES else _TINTS[piece.kind]


def rect_of(region: Region, inset: float = 0) -> QRectF:
    return QRectF(region.left + inset, region.top + inset, region.width - 2 * inset, region.height - 2 * inset)


def edge_names(region: Region) -> list[tuple[Space, bool, str]]:
    """The spaces along the top (True) and the left of a region, each with its column's letters or its row's number."""
    top = [(Space(region.top, column), True, column_name(column)) for column in range(region.left, region.right)]
    return top + [(Space(row, region.left), False, str(row + 1)) for row in range(region.top, region.bottom)]


def cut_path(cutting: CutOut) -> QPainterPath:
    """Closed paths: the page's outer edge, and each opening."""
    return outline(cutting.paper, OVERSIZE * MM)


def paint_offcuts(painter: QPainter, sheet: StencilPage, cutting: CutOut) -> None:
    """What the scissors take away is shaded, and has nothing on it that is needed later."""
    with saved(painter):
        for piece in cutting.openings:
            shape = outline([space for space in piece.spaces if sheet.region.holds(space)], 0.07)
            painter.fillPath(shape, tint(piece))
        painter.setPen(pen(FAINT, 0.2 * MM))
        offcuts = [space for space in sheet.region.spaces() if space not in cutting.paper]
        painter.drawLines([QLineF(x + 0.15, y + 0.85, x + 0.85, y + 0.15) for y, x in offcuts])
        painter.strokePath(cut_path(cutting), pen(BLACK, CUT_LINE))


def paint_lettering(painter: QPainter, stencil: Stencil, sheet: StencilPage, cutting: CutOut) -> None:
    """All that stays on the paper."""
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
            _paint_markers(painter, stencil, cutting.paper)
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


def _paint_markers(painter: QPainter, stencil: Stencil, spaces: Container[Space]) -> None:
    layout = stencil.layout
    walled = stencil.piece_at
    for space in sorted(layout.marked):
        if space in spaces:
            aside, size = (QPointF(-0.3, -0.3), 0.45) if space in walled else (QPointF(), 0.8)
            paint_markers(painter, layout, space, centre(space) + aside, size)


def _turn(painter: QPainter, far_corner: Space) -> None:
    """What is drawn from now on stands upright once the stencil is turned."""
    painter.translate(far_corner.column + 1, far_corner.row + 1)
    painter.rotate(180)


def _paint_joints(painter: QPainter, stencil: Stencil, region: Region, cutting: CutOut) -> None:
    """A tick on the rim of an opening wherever two bricks meet. It is grey, so that nobody cuts it."""
    ticks = []
    for space in sorted(cutting.paper):
        row, column = space
        for following in filter(cutting.paper.__contains__, space.neighbours()[2:]):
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


def _both_ways(stencil: Stencil, piece: Element, describe: Callable[[Element], str]) -> list[str]:
    """A second line for the turned half, if that differs."""
    first = describe(piece)
    second = describe(stencil.twin(piece)) if stencil.options.half else first
    return [first] if first == second else [first, f"turned: {second}"]


def _paint_label(painter: QPainter, stencil: Stencil, label: Label, anchor: bool) -> None:
    lines = _both_ways(stencil, label.piece, lambda piece: f"{'anchor ' * anchor}{piece.name}")
    if anchor or not label.points_to:
        lines += _both_ways(stencil, label.piece, lambda piece: str(piece.brick))
    box = rect_of(label.box, _CLEAR_OF_CUT)
    align = CENTRED
    if label.points_to:
        way = centre(label.points_to) - centre(label.at)
        tip = centre(label.at) + way * (0.5 - _CLEAR_OF_CUT)
        side = QPointF(way.y(), way.x()) * _POINTER
        corners = [tip, tip - way * _POINTER + side, tip - way * _POINTER - side]
        painter.fillPath(polygon((corner.x(), corner.y()) for corner in corners), QColor(BLACK))
        box &= box.translated(-way * _POINTER * 1.3)
        align = _nearest_to_pointer(label)
    else:
        box.adjust(0, _POINTER, 0, -_POINTER)
    paint_fitted(painter, box, "\n".join(lines), 2.7 * MM, align, colour=BLACK, bold=anchor, wrap=True)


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
        words = [" / ".join(_both_ways(stencil, piece, lambda piece: piece.name)), ADD_LATER]
        text = {1: "{}\nadd after\nlifting", 2: "{}: add\nafter lifting"}.get(len(run), "{}\n{}").format(*words)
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


def paint_map(painter: QPainter, stencil: Stencil, sheet: StencilPage, pitch: float = PITCH) -> None:
    """With a smaller `pitch`, in millimetres, the words take up more of a brick."""
    region = sheet.region
    layout = stencil.layout
    bare = [space for space in region.spaces() if layout[space] != OFF_BOARD and space not in stencil.piece_at]
    with saved(painter):
        painter.setPen(pen(FAINT, 0.12 * MM))
        sides = {(x + right, y, x + right, y + 1) for y, x in bare for right in (0, 1)}
        sides |= {(x, y + down, x + 1, y + down) for y, x in bare for down in (0, 1)}
        painter.drawLines([QLineF(*side) for side in sorted(sides)])
        for piece in sheet.pieces:
            shown = [space for space in piece.spaces if region.holds(space)]
            with saved(painter):
                if len(shown) < len(piece.spaces):
                    painter.setClipRect(rect_of(region))
                _paint_brick(painter, piece)
            _paint_words(painter, piece, shown, max(3.2 / pitch, 3.2 * MM))
        _paint_markers(painter, stencil, set(region.spaces()))


def paint_legend(painter: QPainter, box: QRectF, stencil: Stencil) -> None:
    """In millimetres: a sample of each kind of piece that the board has."""
    pieces = sorted(set(stencil.piece_at.values()), key=lambda piece: piece.part.rank)
    names = {BORDER: "border", WALLS: "grey wall", START: "starting block", AREA: "coloured area", TEMPLE: "temple"}
    samples = {
        names.get(it.kind) or f"hedge {printed_shape(it.brick.shape)}": it._replace(extra=False) for it in pieces
    }
    samples |= {f"{EXTRA_SIGN} extra brick": piece for piece in pieces if piece.extra}
    samples |= {marker.kind: marker for marker in reversed(markers_of(stencil.layout))}
    # In units of the text's size.
    widths = [2.9 + 0.58 * len(name) for name in samples]
    size = min(2.6, box.width() / max(sum(widths), 1))
    with saved(painter, QPointF(box.left(), box.center().y() - size), 2 * size):
        for (name, piece), width in zip(samples.items(), widths, strict=True):
            if piece.kind == PASSAGE:
                paint_mouth(painter, piece.pair, QPointF(0.5, 0.5))
            elif piece.kind == SHELTER:
                paint_shelter(painter, QPointF(0.5, 0.5))
            else:
                _paint_brick(painter, piece._replace(brick=piece.brick._replace(spaces=(Space(0, 0),))))
            if piece.team:
                _paint_team_mark(painter, piece, Space(0, 0))
            paint_fitted(painter, QRectF(1.1, 0, width / 2 - 1.2, 1), name, 0.5, LEFT)
            painter.translate(width / 2, 0)


def _paint_brick(painter: QPainter, piece: Element) -> None:
    shape = outline(piece.spaces, 0.05, 0.1)
    painter.fillPath(shape, tint(piece))
    if piece.extra:
        painter.strokePath(shape, pen(BLACK, 0.6 * MM, Qt.PenStyle.DotLine))
    else:
        painter.strokePath(shape, pen(BLACK, 0.3 * MM))
    if piece.kind in (BORDER, TEMPLE):
        line = Qt.PenStyle.SolidLine if piece.kind == BORDER else Qt.PenStyle.DashLine
        painter.strokePath(outline(piece.spaces, 0.13, 0.05), pen(GREY, 0.15 * MM, line))


def _paint_team_mark(painter: QPainter, piece: Element, space: Space) -> None:
    """Solid on a starting block, hollow on an area."""
    if piece.kind == START:
        paint_mark(painter, piece.team, centre(space), 0.24, BLACK)
    else:
        with saved(painter, centre(space), 0.24):
            painter.strokePath(team_mark(piece.team), pen(BLACK, 0.16))


def _paint_words(painter: QPainter, piece: Element, shown: Sequence[Space], size: float) -> None:
    text = piece.size if piece.kind in (HEDGES, BORDER) else piece.name.replace(" ", "\n")
    if piece.team:
        for space in shown[1:]:
            _paint_team_mark(painter, piece, space)
        shown = shown[:1]
    elif piece.brick.shape == CORNER and len(shown) == 3:
        shown = shown[:2] if shown[0].row == shown[1].row else shown[1:]
    box = QRectF(QPointF(*shown[0][::-1]), QPointF(*shown[-1][::-1]) + QPointF(1, 1))
    rim = 0.17 if piece.kind in (BORDER, TEMPLE) else 0.11
    with saved(painter, box.center()):
        length = max(box.width(), box.height()) - 2 * rim
        breadth = min(box.width(), box.height()) - 2 * rim
        if box.height() > box.width():
            painter.rotate(-90)
        paint_fitted(painter, QRectF(-length / 2, -breadth / 2, length, breadth), text, size, colour=BLACK)
