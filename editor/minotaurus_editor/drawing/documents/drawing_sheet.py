"""The sheet on which a child draws a labyrinth, and whose photograph the import reads exactly."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from minotaurus.board import AREA, BLOCK, HEDGE, TEMPLE, Layout
from minotaurus.files import PathLike
from minotaurus.importing import sheet_layout, sheet_marks
from minotaurus_editor.drawing.board.figures import paint_minotaur
from minotaurus_editor.drawing.lettering import LEFT, paint_fitted
from minotaurus_editor.drawing.pages.column import MUTED
from minotaurus_editor.drawing.pages.page import CREDIT, Page, write_pdf
from minotaurus_editor.drawing.pages.paper import MARGIN, Paper
from minotaurus_editor.drawing.shapes import pen, saved
from minotaurus_editor.drawing.style import INK, OUTLINE, TEAM_COLOURS

_TITLE = "Draw your own labyrinth"
_HOW = (
    "Colour in each square that is to be a hedge, or draw a thick line through the middle of a row of squares. "
    "Leave every team a way from its corner to the temple."
)
_THEN = (
    "Then photograph the sheet, with all four black marks in the picture, and drop the photograph on the Workshop. "
    "It becomes a board to play, with instructions to build it."
)
_LINES = "#d4d8dc"
"""Pale, so that the printed grid is never taken for ink."""
_ROOM_ABOVE = 8
_ROOM_BELOW = 6
"""In spaces, for the marks and the words."""


def drawing_sheet(paper: Paper) -> Page:
    """The baseplate's grid with the border, the temple and the corners, between the four marks."""
    layout = sheet_layout()
    height = _ROOM_ABOVE + layout.height + _ROOM_BELOW
    space = min((paper.short - 2 * MARGIN) / layout.width, (paper.long - 2 * MARGIN) / height)
    corner = QPointF(paper.short - space * layout.width, paper.long - space * height) / 2

    def paint(painter: QPainter) -> None:
        with saved(painter, corner + QPointF(0, space * _ROOM_ABOVE), space):
            _paint_grid(painter, layout)
            marks = QPainterPath()
            for left, top, side in sheet_marks():
                marks.addRect(left, top, side, side)
            painter.fillPath(marks.simplified(), QColor(Qt.GlobalColor.black))
            width = layout.width
            paint_fitted(painter, QRectF(0, -_ROOM_ABOVE, width, 2.6), _TITLE, 1.9, LEFT, bold=True)
            paint_fitted(painter, QRectF(4.5, -4, width - 9, 3), _HOW, 0.68, wrap=True)
            paint_fitted(painter, QRectF(4.5, layout.height + 1, width - 9, 3), _THEN, 0.68, wrap=True)
            paint_fitted(painter, QRectF(0, layout.height + 5, width, 1), CREDIT, 0.45, colour=MUTED)

    return Page(paper, paint)


def write_drawing_sheet(path: PathLike, paper: Paper) -> None:
    """Write the sheet as a PDF. It carries no design, so a copy that was drawn on is read by what it shows."""
    write_pdf(path, [drawing_sheet(paper)], _TITLE)


def _paint_grid(painter: QPainter, layout: Layout) -> None:
    fills = {HEDGE: INK.border, TEMPLE: INK.temple}
    for team, colour in TEAM_COLOURS.items():
        fills |= dict.fromkeys([BLOCK[team], AREA[team]], colour)
    for sign, colour in fills.items():
        for row, column in layout.spaces(sign):
            painter.fillRect(QRectF(column, row, 1, 1), QColor(colour))
    painter.setPen(pen(_LINES, 0.04))
    for line in range(1, layout.width):
        painter.drawLines([QLineF(line, 0, line, layout.height), QLineF(0, line, layout.width, line)])
    # White's pieces would not show on paper without an outline.
    for team in TEAM_COLOURS:
        for spaces in layout.block(team), layout.area(team):
            piece = QPainterPath()
            for row, column in spaces:
                piece.addRect(column, row, 1, 1)
            painter.strokePath(piece.simplified(), pen(OUTLINE, 0.05))
    paint_minotaur(painter, QPointF(layout.width, layout.height) / 2 + QPointF(0, 0.15), INK, 1.3)
