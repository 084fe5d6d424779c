"""Finding a square thing in a photograph, and looking at it from straight above."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from minotaurus.board.layout import BASEPLATE_SIDE
from minotaurus.importing.drawing import Framing

Array = NDArray[Any]
"""Pixels or points. OpenCV's own types do not say which kind of number an array holds."""

SIDE = BASEPLATE_SIDE
PIXELS_A_SPACE = 16
MARGIN = 4
"""The spaces that a view shows round the board, over which tall figures lean."""
VIEW_SIDE = (SIDE + 2 * MARGIN) * PIXELS_A_SPACE
BOARD = slice(MARGIN * PIXELS_A_SPACE, (MARGIN + SIDE) * PIXELS_A_SPACE)
"""The rows, or the columns, of a view that show the board."""
_MOST_POINTS_FITTED = 1000


def rectangle(left: float, top: float, right: float, bottom: float) -> Array:
    """Its corners, clockwise from the top left."""
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float32)


class View(NamedTuple):
    """Where the board's grid lies in a picture."""

    to_picture: Array
    """The perspective transform from (column, row) on the board to the picture's pixels."""

    @classmethod
    def between(cls, on_board: Array, in_picture: Array) -> "View":
        """The view that takes four points of the board to four of the picture."""
        return cls(cv2.getPerspectiveTransform(on_board.astype(np.float32), in_picture.astype(np.float32)))

    def pixels_of(self, points: Array) -> Array:
        """Where points of the board are in the picture."""
        return np.asarray(cv2.perspectiveTransform(points[None].astype(np.float32), self.to_picture)[0])

    def straightened(self, picture: Array) -> Array:
        """The board and its margin from straight above, `VIEW_SIDE` pixels square."""
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        matrix = self.to_picture @ _VIEW_TO_BOARD
        return cv2.warpPerspective(
            picture, matrix, (VIEW_SIDE, VIEW_SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE
        )

    def corrected(self, warp: Array) -> "View":
        """The view that shows at each pixel what this one shows where the transform `warp` takes that pixel."""
        return View(self.to_picture @ _VIEW_TO_BOARD @ warp @ np.linalg.inv(_VIEW_TO_BOARD))

    def framing(self, quarter_turns: int = 0) -> Framing:
        """The board's place in the picture, once it is turned anticlockwise so many times."""
        corners = np.roll(self.pixels_of(rectangle(0, 0, SIDE, SIDE)), -quarter_turns, axis=0)
        edges = tuple(line / SIDE for line in range(SIDE + 1))
        return Framing(tuple((x, y) for x, y in corners.tolist()), (SIDE, SIDE), (edges, edges))


_FIRST_PIXEL = 0.5 / PIXELS_A_SPACE - MARGIN
_VIEW_TO_BOARD = np.array([[1 / PIXELS_A_SPACE, 0, _FIRST_PIXEL], [0, 1 / PIXELS_A_SPACE, _FIRST_PIXEL], [0, 0, 1]])


def by_space(view: Array, inset: int = 0) -> Array:
    """The mean of a view's pixels in each space, without the `inset` pixels along the space's edges."""
    spaces = view[BOARD, BOARD].reshape(SIDE, PIXELS_A_SPACE, SIDE, PIXELS_A_SPACE)
    inner = slice(inset, PIXELS_A_SPACE - inset)
    return np.asarray(spaces[:, inner, :, inner].mean(axis=(1, 3)))


def disc(diameter: float) -> Array:
    """A round kernel for morphology."""
    side = int(diameter) | 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))


def four_corners(points: Array) -> Array | None:
    """The corners, clockwise from the top left, of the four straight sides along which an outline's points lie.

    The sides are fitted to the points, so a rounded or hidden corner and a dent do no harm.
    """
    points = points.reshape(-1, 2).astype(np.float32)
    hull = cv2.convexHull(points)
    if len(hull) < 4:
        return None
    corners = _clockwise(cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32))
    for reach in 0.04, 0.015, 0.006:
        sides = [_fitted_side(points, corners[index - 1], corners[index], reach) for index in range(4)]
        crossings = np.array([np.cross(sides[index], sides[(index + 1) % 4]) for index in range(4)])
        if np.abs(crossings[:, 2]).min() < 0.2:  # Two neighbouring sides are nearly parallel.
            return None
        corners = (crossings[:, :2] / crossings[:, 2:]).astype(np.float32)
    return corners if is_clockwise(corners) else None


def is_clockwise(corners: Array) -> bool:
    """Whether four points go clockwise round a convex patch that is large enough to show a board."""
    if len(corners) != 4 or not np.isfinite(corners).all():
        return False
    return bool(cv2.isContourConvex(corners) and cv2.contourArea(corners, oriented=True) > (3 * SIDE) ** 2)


def _clockwise(corners: Array) -> Array:
    offsets = corners - corners.mean(axis=0)
    return corners[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))]


def _fitted_side(points: Array, start: Array, end: Array, reach: float) -> Array:
    """The line (a, b, c), with ax + by + c = 0, through the points within `reach` times its length of a side."""
    length = max(1.0, float(np.linalg.norm(end - start)))
    direction = (end - start) / length
    along = (points - start) @ direction / length
    across = (points - start) @ np.array([-direction[1], direction[0]]) / length
    near = points[(np.abs(across) < reach) & (along > 0.05) & (along < 0.95)]
    if len(near) < 10:
        near = np.array([start, end])
    near = near[:: 1 + len(near) // _MOST_POINTS_FITTED]
    step_x, step_y, x, y = cv2.fitLine(near, cv2.DIST_L1, 0, 0.01, 0.01).ravel()
    return np.array([-step_y, step_x, step_y * x - step_x * y], float)
