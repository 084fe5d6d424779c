"""What a picture shows: the printed sheet, a built board, a maze on a grid, or a freehand drawing.

Whatever it is read as, a result that is no labyrinth is refused.
"""

from contextlib import suppress
from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from minotaurus.board.layout import MIN_SIDE
from minotaurus.files.project import Project
from minotaurus.importing.drawing import Drawing, Framing, NoGridError, UnreadableError
from minotaurus.importing.formats.pictures.opening import open_picture
from minotaurus.importing.formats.pictures.reader import read_picture
from minotaurus.importing.formats.pictures.straightening import crisp_edges
from minotaurus.importing.photos import built, freehand
from minotaurus.importing.photos.colours import has_the_box_colours
from minotaurus.importing.photos.sheet import read_sheet
from minotaurus.importing.photos.views import SIDE, Array, View, is_clockwise, rectangle

_SMALLEST_PHOTOGRAPH = 200
_COLOURS_OF_A_DIAGRAM = 16
_DOTS_ACROSS = 20
"""A dot is one space, or on a fine grid so small that this many fit across it."""
_MOST_DOTS = 0.6
"""As a share of the hedges inside the border."""


def read_any_picture(data: bytes, framing: Framing, known: Project | None = None) -> Drawing:
    """The labyrinth in a picture file. Raises `InputError`, which is an `UnreadableError` if the reading is poor.

    `framing` is what the user says of its place; a size says that it has a grid. `known` is a labyrinth that a built
    board may well be.
    """
    image, (full_width, _) = open_picture(data)

    @cache
    def read_grid() -> Drawing | None:
        with suppress(NoGridError):
            return read_picture(image, full_width, framing)
        return None

    if framing.size or min(image.size) < _SMALLEST_PHOTOGRAPH:
        return _if_labyrinth(read_picture(image, full_width, framing))
    picture = np.asarray(image)
    scale = full_width / image.width
    corners = np.array(framing.corners, np.float32) / np.float32(scale) if framing.corners else None
    if corners is not None and not (is_clockwise(corners) and np.abs(corners).max() < 4 * max(image.size)):
        # The reader of grids takes a small maze, and says what is wrong with other corners.
        return _if_labyrinth(read_picture(image, full_width, framing))

    if (edges := crisp_edges(picture)) and (drawing := read_grid()) and _has_lines_at(drawing, edges, scale):
        return _if_labyrinth(drawing)
    if drawing := read_sheet(picture) or built.read_built_board(picture, corners, known):
        return _if_labyrinth(_enlarged(drawing, scale))
    is_diagram = image.getcolors(_COLOURS_OF_A_DIAGRAM) is not None
    if not is_diagram and has_the_box_colours(picture):
        raise UnreadableError.because("the edges of the board cannot be found", built.ADVICE)

    on_grid = read_grid()
    if on_grid and _is_maze_of_cells(on_grid):
        return _if_labyrinth(on_grid)
    sketch = freehand.find_sketch(picture, corners)
    if on_grid:
        if sketch is None:
            return _if_labyrinth(on_grid)
        looks_freehand = not is_diagram and sketch.has_frame and sketch.has_loose_strokes_only()
        if not looks_freehand and _explains(on_grid, sketch, scale):
            return _if_labyrinth(on_grid)
    if sketch:
        return _if_labyrinth(_enlarged(freehand.read_sketch(sketch), scale))
    raise UnreadableError.because("it shows no board, no maze and no drawing in lines", freehand.ADVICE)


def _has_lines_at(drawing: Drawing, places: list[Array], scale: float) -> bool:
    """Whether each of a picture's `crisp_edges` lies on a line of the grid. Then it is no photograph, nor freehand."""
    assert drawing.framing
    top_left, _, bottom_right, _ = np.array(drawing.framing.corners) / scale
    for edges, shares, start, end in zip(places, drawing.framing.edges, top_left, bottom_right, strict=True):
        lines = start + (end - start) * np.array(shares)
        if np.abs(edges[:, None] - lines).min(axis=1).max() > min(1, np.diff(lines).mean() / 4):
            return False
    return True


def _enlarged(drawing: Drawing, scale: float) -> Drawing:
    """The drawing with its corners in the pixels of the file, which is larger than the picture that was read."""
    assert drawing.framing
    in_file = tuple((x * scale, y * scale) for x, y in drawing.framing.corners)
    return replace(drawing, framing=drawing.framing._replace(corners=in_file))


def _hedges(drawing: Drawing) -> Array:
    return np.array([[drawing.meanings[sign] == "hedge" for sign in row] for row in drawing.cells])


def _is_maze_of_cells(on_grid: Drawing) -> bool:
    """Whether nearly every post is there and every cell is open, which no grid laid over a free drawing achieves."""
    hedges = _hedges(on_grid)
    return bool(min(hedges.shape) > 2 * MIN_SIDE and hedges[::2, ::2].mean() > 0.97 and not hedges[1::2, 1::2].any())


def _explains(on_grid: Drawing, sketch: freehand.Sketch, scale: float) -> bool:
    """Whether a grid's hedges are the drawing's lines. Some grid can be laid over any drawing, but it fits badly."""
    assert on_grid.framing
    hedges = _hedges(on_grid)
    if not hedges.any():
        return False
    if hedges[1:-1, 1:-1].mean() < 0.1 and max(hedges.shape) > 2 * SIDE:  # So fine a grid traces any line.
        return False
    grid = View.between(rectangle(0, 0, 1, 1), np.array(on_grid.framing.corners) / scale)
    columns, rows = (np.array(edges) for edges in on_grid.framing.edges)
    height, width = sketch.ink.shape
    reach = 0.008 * max(height, width)

    # There is ink in the middle of each hedge.
    hedge_rows, hedge_columns = np.nonzero(hedges)
    middles = np.c_[columns[hedge_columns] + columns[hedge_columns + 1], rows[hedge_rows] + rows[hedge_rows + 1]] / 2
    xs, ys = grid.pixels_of(middles).round().astype(int).T
    from_ink = cv2.distanceTransform((sketch.darkness < 0.15).astype(np.uint8), cv2.DIST_L2, 3)
    inked_hedges = (from_ink[ys.clip(0, height - 1), xs.clip(0, width - 1)] < reach).mean()

    # Most of the ink within the grid is on a hedge. The rest may be a solution, or labels.
    painted = np.zeros_like(sketch.ink)
    for row, column in zip(hedge_rows, hedge_columns, strict=True):
        space = rectangle(columns[column], rows[row], columns[column + 1], rows[row + 1])
        cv2.fillConvexPoly(painted, grid.pixels_of(space).round().astype(np.int32), (1,))
    outline = grid.pixels_of(rectangle(0, 0, 1, 1)).round().astype(np.int32)
    ink_within = cv2.fillConvexPoly(np.zeros_like(painted), outline, (1,)) & sketch.ink > 0
    is_on_hedge = cv2.distanceTransform(1 - painted, cv2.DIST_L2, 3)[ink_within] < reach
    is_dense = hedges[1:-1, 1:-1].mean() > 0.35 and min(hedges.shape) > 2 * MIN_SIDE
    if not is_dense and ink_within.sum() < 0.3 * sketch.ink.sum():  # The grid is that of a few strokes.
        return False
    return bool(inked_hedges > 0.9 and is_on_hedge.sum() > (0.5 if is_dense else 0.85) * ink_within.sum())


def _if_labyrinth(drawing: Drawing) -> Drawing:
    """The drawing, unless it is an empty board or a scatter of dots."""
    hedges = _hedges(drawing).astype(np.uint8)
    _, labels, sizes, _ = cv2.connectedComponentsWithStats(hedges)
    inner = labels[1:-1, 1:-1][hedges[1:-1, 1:-1] > 0].astype(int)
    widths = sizes[inner, cv2.CC_STAT_WIDTH]
    heights = sizes[inner, cv2.CC_STAT_HEIGHT]
    is_dot = np.maximum(widths, heights) <= max(1, max(hedges.shape) / _DOTS_ACROSS)
    advice = "Take it again from nearer and in better light, or give its four corners"
    if not inner.size:
        raise UnreadableError.because("no hedges were found in it", advice)
    if is_dot.mean() > _MOST_DOTS:
        raise UnreadableError.because("only a scatter of dots was found in it", advice)
    return drawing
