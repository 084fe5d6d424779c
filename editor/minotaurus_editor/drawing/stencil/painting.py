"""What the drawing of cut-out stencils and of build maps has in common. The unit is one space."""

from collections.abc import Container

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from minotaurus.board import Space, column_name
from minotaurus.bricks import BORDER, CORNER, HEDGES, TEMPLE, WALLS, Element
from minotaurus_editor.drawing.board.terrain import paint_markers
from minotaurus_editor.drawing.shapes import centre
from minotaurus_editor.drawing.stencil.plan import Stencil
from minotaurus_editor.drawing.stencil.regions import PITCH, Region
from minotaurus_editor.drawing.style import INK, TEAM_COLOURS, lighter

MM = 1 / PITCH
"""One millimetre, in spaces."""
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


def tint(piece: Element) -> QColor:
    """The colour of a brick on a stencil or map. It is pale, to spare ink."""
    if piece.team:
        return lighter(TEAM_COLOURS[piece.team], 0.76)
    return QColor(_HEDGE_TINTS[piece.brick.shape]) if piece.kind == HEDGES else _TINTS[piece.kind]


def rect_of(region: Region, inset: float = 0) -> QRectF:
    """A region as a rectangle, drawn in by `inset` on every side."""
    return QRectF(region.left + inset, region.top + inset, region.width - 2 * inset, region.height - 2 * inset)


def edge_names(region: Region) -> list[tuple[Space, bool, str]]:
    """The spaces along the top (True) and the left of a region, each with its column's letters or its row's number."""
    top = [(Space(region.top, column), True, column_name(column)) for column in range(region.left, region.right)]
    return top + [(Space(row, region.left), False, str(row + 1)) for row in range(region.top, region.bottom)]


def paint_passages_and_shelters(painter: QPainter, stencil: Stencil, spaces: Container[Space]) -> None:
    """Draw those that are on these spaces, small and aside where a wall covers one."""
    layout = stencil.layout
    walled = stencil.piece_at
    for space in sorted(layout.marked):
        if space in spaces:
            aside, size = (QPointF(-0.3, -0.3), 0.45) if space in walled else (QPointF(), 0.8)
            paint_markers(painter, layout, space, centre(space) + aside, size)
