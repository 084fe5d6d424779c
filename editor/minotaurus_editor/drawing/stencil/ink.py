"""What the cut-out stencil and the build map draw alike, in units of one space."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from minotaurus.board.spaces import Space, column_name
from minotaurus.design.bricks.stock import HEDGES, TEMPLE, WALLS
from minotaurus_editor.drawing.stencil.pieces import Piece
from minotaurus_editor.drawing.stencil.regions import Region
from minotaurus_editor.drawing.stencil.sheet import PITCH
from minotaurus_editor.drawing.style import INK, TEAM_COLOURS, lighter

MM = 1 / PITCH
BLACK, GREY, FAINT = "#000000", "#62686e", "#c4c9cd"

_TINTS = {HEDGES: lighter(INK.hedge, 0.45), WALLS: lighter(INK.wall, 0.62), TEMPLE: QColor(INK.temple)}


def tint(piece: Piece) -> QColor:
    """Pale, to spare ink. The border has none."""
    return lighter(TEAM_COLOURS[piece.team], 0.76) if piece.team else _TINTS.get(piece.kind, QColor("#ffffff"))


def rect_of(region: Region, inset: float = 0) -> QRectF:
    return QRectF(region.left + inset, region.top + inset, region.width - 2 * inset, region.height - 2 * inset)


def edge_names(region: Region) -> list[tuple[Space, bool, str]]:
    """The spaces along the top (True) and the left of a region, each with its column's letters or its row's number."""
    top = [(Space(region.top, column), True, column_name(column)) for column in range(region.left, region.right)]
    return top + [(Space(row, region.left), False, str(row + 1)) for row in range(region.top, region.bottom)]
