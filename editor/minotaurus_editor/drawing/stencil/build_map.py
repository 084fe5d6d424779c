"""Draws one page of a build map, in units of one space. Every kind of piece has a word or a mark beside its colour."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from minotaurus.board.layout import OFF_BOARD
from minotaurus.board.spaces import Space
from minotaurus.design.bricks import Brick
from minotaurus.design.bricks.shapes import CORNER
from minotaurus.design.bricks.stock import BORDER, HEDGES, TEMPLE, WALLS
from minotaurus_editor.drawing.lettering import LEFT, paint_fitted
from minotaurus_editor.drawing.shapes import centre, outline, paint_mark, pen, saved, team_mark
from minotaurus_editor.drawing.stencil.ink import BLACK, FAINT, GREY, MM, rect_of, tint
from minotaurus_editor.drawing.stencil.pieces import AREA, EXTRA_SIGN, START, Piece
from minotaurus_editor.drawing.stencil.plan import Sheet, Stencil

_LEGEND_ENTRY = 27.0
"""Its width in millimetres, where there is room."""


def paint_map(painter: QPainter, stencil: Stencil, sheet: Sheet) -> None:
    region, layout = sheet.region, stencil.layout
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
            _paint_words(painter, piece, shown)


def paint_legend(painter: QPainter, box: QRectF, stencil: Stencil) -> None:
    """In millimetres: a sample of each kind of piece that the board has."""
    samples = {piece.kind: piece for piece in reversed(stencil.piece_at.values())}
    names = {HEDGES: "hedge", BORDER: "border", WALLS: "grey wall", START: "starting block", AREA: "coloured area"}
    entries = [(samples[kind], name) for kind, name in (names | {TEMPLE: "temple"}).items() if kind in samples]
    entries = [(piece._replace(extra=False), name) for piece, name in entries]
    if extra := next((piece for piece in stencil.piece_at.values() if piece.extra), None):
        entries.append((extra, f"{EXTRA_SIGN} extra brick"))
    width = min(_LEGEND_ENTRY, box.width() / max(len(entries), 1))
    for index, (piece, name) in enumerate(entries):
        left, side = box.left() + index * width, box.height()
        with saved(painter, QPointF(left, box.top()), side):
            sample = piece._replace(brick=Brick((Space(0, 0),), "1x1"))
            _paint_brick(painter, sample)
            if sample.team:
                _paint_team_mark(painter, sample, Space(0, 0))
        paint_fitted(painter, QRectF(left + side + 0.8, box.top(), width - side - 1.6, side), name, 2.6, LEFT)


def _paint_brick(painter: QPainter, piece: Piece) -> None:
    shape = outline(piece.spaces, 0.05, 0.1)
    painter.fillPath(shape, tint(piece))
    if piece.extra:
        painter.strokePath(shape, pen(BLACK, 0.6 * MM, Qt.PenStyle.DotLine))
    else:
        painter.strokePath(shape, pen(BLACK, 0.3 * MM))
    if piece.kind in (BORDER, TEMPLE):
        line = Qt.PenStyle.SolidLine if piece.kind == BORDER else Qt.PenStyle.DashLine
        painter.strokePath(outline(piece.spaces, 0.13, 0.05), pen(GREY, 0.15 * MM, line))


def _paint_team_mark(painter: QPainter, piece: Piece, space: Space) -> None:
    """Solid on a starting block, hollow on an area."""
    if piece.kind == START:
        paint_mark(painter, piece.team, centre(space), 0.24, BLACK)
    else:
        with saved(painter, centre(space), 0.24):
            painter.strokePath(team_mark(piece.team), pen(BLACK, 0.16))


def _paint_words(painter: QPainter, piece: Piece, shown: Sequence[Space]) -> None:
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
        length, breadth = max(box.width(), box.height()) - 2 * rim, min(box.width(), box.height()) - 2 * rim
        if box.height() > box.width():
            painter.rotate(-90)
        paint_fitted(painter, QRectF(-length / 2, -breadth / 2, length, breadth), text, 3.2 * MM, colour=BLACK)
