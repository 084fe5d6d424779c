"""Setting a tilted scan or a slanted photograph straight."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minotaurus.board.layout import MIN_SIDE
from minotaurus.errors import InputError
from minotaurus.importing.drawing import Point
from minotaurus.importing.formats.pictures.lattice import Floats
from minotaurus.importing.formats.pictures.opening import WORKING_SIDE

_MOST_TILT = math.radians(15)


def corners_of(left: float, top: float, right: float, bottom: float) -> list[Point]:
    """The corners of a rectangle, clockwise from the top left."""
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def mapped(matrix: Floats, points: Sequence[Point]) -> Floats:
    """The points under a perspective transform, which is a 3 x 3 matrix."""
    return np.asarray(cv2.perspectiveTransform(np.array([points], float), matrix)[0], float)


def crisp_edges(levels: NDArray[np.uint8]) -> list[NDArray[np.intp]] | None:
    """The places across and down where the picture changes, if a program drew it of upright rectangles; else None.

    Any slant, curve, letter or noise changes it at each of several pixels in a row.
    """
    height, width, _ = levels.shape
    rows = levels.reshape(height, -1)
    down = np.flatnonzero((rows[1:] != rows[:-1]).any(axis=1)) + 1
    across = np.flatnonzero((rows[:, 3:] != rows[:, :-3]).any(axis=0).reshape(width - 1, 3).any(axis=1)) + 1
    is_crisp = all(len(places) > MIN_SIDE and (places[2:] - places[:-2]).min() > 2 for places in (across, down))
    return [across, down] if is_crisp else None


def straight_corners(image: Image.Image) -> list[Point]:
    """The corners of a frame round the picture in which its edges line up best; none if they line up already.

    The frame may be turned, sheared and narrower at one end, as a photograph taken from the side needs.
    """
    # 1. Points on the upright edges and on the level ones, in shares of the picture's side from its centre.
    levels = np.asarray(image)
    if crisp_edges(levels) is not None:
        return []
    differences = cv2.absdiff(levels[:, 1:], levels[:, :-1]), cv2.absdiff(levels[1:], levels[:-1])
    steps = [np.maximum.reduce(cv2.split(difference)) for difference in differences]
    least = max(12, 0.4 * max(np.percentile(step, 99.7) for step in steps))
    side = max(image.size)
    centre = np.array(image.size) / 2
    edges = [np.column_stack(np.divmod(np.flatnonzero(step >= least), step.shape[1])[::-1]) for step in steps]
    if min(map(len, edges)) < 20 or side <= 64:
        return []
    # They are drawn by lot and blurred, as the picture's own rows and columns would make a straight view look sharpest.
    lot = np.random.default_rng(0)
    samples = [points[lot.integers(len(points), size=8000)] for points in edges]
    samples = [((points + lot.random(points.shape) - centre) / side).T.astype(np.float32, "C") for points in samples]

    def sharpness(slants: Sequence[float]) -> float:
        """How closely the points gather on lines in the view with these slants."""
        shear_x, shear_y, narrow_x, narrow_y = slants
        total = 0.0
        for axis, (x, y) in enumerate(samples):
            sheared = x + shear_x * y if axis == 0 else y + shear_y * x
            along = sheared / (1 + narrow_x * x + narrow_y * y)
            counts = np.bincount(((along + 1) * 2 * side).astype(int))
            blurred = np.convolve(counts.astype(float), [1, 2, 3, 2, 1])
            total += float(blurred @ blurred)
        return total

    # 2. The best turn, and from there each slant in ever finer steps.
    turns = np.linspace(-_MOST_TILT, _MOST_TILT, 151)
    slants = max(([turn, -turn, 0.0, 0.0] for turn in turns.tolist()), key=sharpness)
    for reach in 0.2, 0.05, 0.01, 0.002:
        for index in 3, 2, 0, 1:
            changes = np.linspace(-reach, reach, 21).tolist()
            slants = max(([*slants[:index], slants[index] + by, *slants[index + 1 :]] for by in changes), key=sharpness)
    if sharpness(slants) < 1.05 * sharpness([0, 0, 0, 0]):
        return []

    # 3. The rectangle round the whole picture in that view, taken back to the picture's pixels.
    matrix = np.array([[1, slants[0], 0], [slants[1], 1, 0], [slants[2], slants[3], 1]])
    straight = mapped(matrix, corners_of(*(-centre / side), *(centre / side)))
    frame = mapped(np.linalg.inv(matrix), corners_of(*straight.min(axis=0), *straight.max(axis=0))) * side + centre
    return [(x, y) for x, y in frame.tolist()]


def straightened(image: Image.Image, corners: Sequence[Point], with_margin: bool) -> tuple[Image.Image, Floats]:
    """The view in which the corners make a rectangle, and the matrix from its pixels to the picture's."""
    if not corners:
        return image, np.eye(3)
    points = np.array(corners, float)
    sides = np.roll(points, -1, axis=0) - points
    turns = sides[:, 0] * np.roll(sides[:, 1], -1) - sides[:, 1] * np.roll(sides[:, 0], -1)
    is_near_the_picture = np.abs(points).max() < 4 * max(image.size)
    if len(points) != 4 or not is_near_the_picture or turns.min() < MIN_SIDE**2:
        raise InputError("give four corners in the picture, clockwise from the top left")
    lengths = np.hypot(*sides.T)
    size = np.array([lengths[::2].mean(), lengths[1::2].mean()])
    size = np.maximum(MIN_SIDE, (size * np.clip(1, 400 / size.max(), WORKING_SIDE / size.max())).round())
    # Corners set by hand are a little off, so what lies just outside them is seen too.
    margin = round(0.02 * size.max()) if with_margin else 0
    in_view = np.array(corners_of(margin, margin, *(size + margin)), np.float32)
    matrix = np.asarray(cv2.getPerspectiveTransform(in_view, points.astype(np.float32)), float)
    # OpenCV counts from a pixel's middle, and corners are counted from its edge.
    to_edge = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
    view = cv2.warpPerspective(
        np.asarray(image),
        np.linalg.inv(to_edge) @ matrix @ to_edge,
        (size + 2 * margin).astype(int).tolist(),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,  # A patch of any one colour would make edges of its own.
    )
    return Image.fromarray(view), matrix
