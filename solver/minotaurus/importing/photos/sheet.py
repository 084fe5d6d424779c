"""The printed sheet to draw on. Four marks beside its grid say exactly where each space is, and which way up."""

import cv2
import numpy as np

from minotaurus.board.layout import GREEN, HEDGE, Layout
from minotaurus.board.spaces import Space
from minotaurus.files.storage import load
from minotaurus.importing.drawing import OWN_MEANINGS, Drawing
from minotaurus.importing.photos.freehand import darkness_of
from minotaurus.importing.photos.views import PIXELS_A_SPACE, SIDE, Array, View, by_space, rectangle

_MARKERS = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
_MARKER_SQUARES = 6
"""Along a side: four of its code, in a black rim."""
_MARKER_SIDE = 3
_MARKER_PLACES = [(0, -4), (SIDE - 3, -4), (SIDE - 3, SIDE + 1), (0, SIDE + 1)]
"""Each marker's left and top in spaces, in the order of their numbers."""
_FEWEST_MARKERS = 3

_CLEAR_INK = 0.2
_INSET = PIXELS_A_SPACE // 4
"""Ink near a space's edge is not counted: the printed lines are there, and what strays over them."""
_LEAST_INKED = 0.1
_DOUBTFULLY_INKED = 0.03, 0.16


def sheet_layout() -> Layout:
    """What is printed on the sheet: the classic board's border, temple, areas and blocks."""
    classic = load("classic").layout
    inner_hedges = [space for space in classic.spaces(HEDGE) if min(space) > 0 and max(space) < SIDE - 1]
    return Layout(classic.painted(dict.fromkeys(inner_hedges, GREEN)).rows)


def sheet_marks() -> list[tuple[float, float, float]]:
    """The black squares of which the marks are made: the left, top and side of each, in spaces."""
    side = _MARKER_SIDE / _MARKER_SQUARES
    squares = []
    for number, (left, top) in enumerate(_MARKER_PLACES):
        is_black = cv2.aruco.generateImageMarker(_MARKERS, number, _MARKER_SQUARES) == 0
        squares += [(left + x * side, top + y * side, side) for y, x in np.argwhere(is_black).tolist()]
    return squares


def read_sheet(picture: Array) -> Drawing | None:
    """The board with a hedge on each space that has ink in its middle, or None if the picture is not of the sheet."""
    view = _view_by_markers(picture)
    if view is None:
        return None
    darkness = darkness_of(view.straightened(picture), widest_line=6 * PIXELS_A_SPACE)
    # Blur spreads a strong line's edge, so that is cut at half the line's strength.
    is_ink = (darkness > _CLEAR_INK) & (darkness > 0.5 * cv2.dilate(darkness, np.ones((7, 7), np.uint8)))
    inked = by_space(is_ink, _INSET)
    layout = sheet_layout()
    free = layout.spaces(GREEN)
    hedges = [space for space in free if inked[space] >= _LEAST_INKED]
    cells = tuple(tuple(row) for row in layout.painted(dict.fromkeys(hedges, HEDGE)).rows)
    least, most = _DOUBTFULLY_INKED
    unsure: list[Space] = [space for space in free if least < inked[space] < most]
    return Drawing(
        cells,
        form="a drawing on the Workshop's sheet",
        meanings={sign: OWN_MEANINGS[sign] for row in cells for sign in row},
        framing=view.framing(),
        unsure=tuple(unsure),
        is_photograph=True,
        is_drawn=True,
    )


def _view_by_markers(picture: Array) -> View | None:
    settings = cv2.aruco.DetectorParameters()
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    outlines, numbers, _ = cv2.aruco.ArucoDetector(_MARKERS, settings).detectMarkers(picture)
    found = dict(zip(np.ravel(numbers).tolist(), outlines, strict=True)) if outlines else {}
    on_sheet = []
    in_picture = []
    for number, (left, top) in enumerate(_MARKER_PLACES):
        if number in found:
            on_sheet.append(rectangle(left, top, left + _MARKER_SIDE, top + _MARKER_SIDE))
            in_picture.append(found[number].reshape(4, 2))
    if len(on_sheet) < _FEWEST_MARKERS:
        return None
    matrix, _ = cv2.findHomography(np.concatenate(on_sheet), np.concatenate(in_picture))
    return None if matrix is None else View(matrix)
