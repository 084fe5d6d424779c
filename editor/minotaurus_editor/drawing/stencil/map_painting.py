"""Drawing a build map, in units of one space. Every kind of brick has a word or a mark beside its colour."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from minotaurus.board import OFF_BOARD, Space
from minotaurus.bricks import (
    AREA,
    BORDER,
    CORNER,
    EXTRA_SIGN,
    HEDGES,
    PASSAGE,
    SHELTER,
    START,
    TEMPLE,
    WALLS,
    Element,
    markers_of,
    printed_shape,
)
from minotaurus_editor.drawing.board.terrain import paint_mouth, paint_shelter
from minotaurus_editor.drawing.lettering import LEFT, paint_fitted
from minotaurus_editor.drawing.shapes import centre, outline, paint_mark, pen, saved, team_mark
from minotaurus_editor.drawing.stencil.painting import (
    BLACK,
    FAINT,
    GREY,
    MM,
    paint_passages_and_shelters,
    rect_of,
    tint,
)
from minotaurus_editor.drawing.stencil.plan import Stencil, StencilPage
from minotaurus_editor.drawing.stencil.regions import PITCH


def paint_map(painter: QPainter, stencil: Stencil, sheet: StencilPage, pitch: float = PITCH) -> None:
    """Draw a page's part of the map. With a smaller `pitch`, in millimetres, the words take up more of a brick."""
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
        paint_passages_and_shelters(painter, stencil, set(region.spaces()))


def paint_legend(painter: QPainter, box: QRectF, stencil: Stencil) -> None:
    """Draw a sample of each kind of piece that the board has, in a box that is in millimetres."""
    pieces = sorted(set(stencil.piece_at.values()), key=lambda piece: (piece.part.rank, piece))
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
