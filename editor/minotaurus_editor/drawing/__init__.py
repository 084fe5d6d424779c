"""All drawing, written once for the screen, PDF, SVG and PNG.

- `style`, `shapes` and `lettering` hold the colours and the small tools that everything else uses.
- `board` draws a labyrinth, its pieces and marks on it, in units of one space.
- `pages` lays text out on paper and writes or prints the pages, in millimetres.
- `documents` makes the rules card, the building instructions and the puzzle book out of those.
- `stencil` plans and draws true-scale stencils and build maps.

To draw a position with a turn on it:

    ensure_application()
    with fitted(painter, position.layout, rect, margin=COORDINATE_MARGIN):
        paint_board(painter, position, INK)
        paint_coordinates(painter, position.layout)
        paint_turn(painter, position.layout, turn, INK, label="1")
"""
