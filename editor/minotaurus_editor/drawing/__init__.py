"""The one painter, for the screen, PDF, SVG and PNG. Boards are drawn in units of one space.

lettering.ensure_application()
with board.fitted(painter, position.layout, rect, margin=board.COORDINATE_MARGIN):
    board.paint_board(painter, position, style.INK)
    board.paint_coordinates(painter, position.layout)
    marks.paint_turn(painter, position.layout, turn, style.INK, label="1")
"""
