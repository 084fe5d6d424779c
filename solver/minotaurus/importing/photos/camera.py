"""Where a photograph of a built board was taken from.

Lengths are in studs. x runs along the columns, y along the rows, and heights are above the baseplate. The board is
looked at in the plane of the bricks' tops, where each top lies exactly on its space, however slanted the picture is.
"""

from typing import NamedTuple

import cv2
import numpy as np

from minotaurus.importing.photos.views import SIDE, Array, View, rectangle

BRICK = 1.2
TILE = 0.4

_USUAL_FOCAL_LENGTH = 0.9
"""As a share of the picture's longer side. A view from straight above does not tell it, so a phone's is assumed."""
_FOCAL_LENGTHS = _USUAL_FOCAL_LENGTH * np.geomspace(0.5, 4, 31)
_PIXELS_FOR_AN_UNUSUAL_LENS = 1.0
_LOWEST_CAMERA = 10.0


class Camera(NamedTuple):
    """The view of the bricks' tops, and the place of the lens over the board."""

    view: View
    x: float
    y: float
    height: float

    def distance_to(self, height: float) -> float:
        """How far down every ray meets this height, with the bricks' tops at 1."""
        return (self.height - height) / (self.height - BRICK)

    def seen_at(self, x: float, y: float, height: float) -> tuple[float, float]:
        """The place in the view at which a point appears."""
        distance = self.distance_to(height)
        return self.x + (x - self.x) / distance, self.y + (y - self.y) / distance

    @property
    def tilt(self) -> float:
        """The angle in degrees between straight down and the line to the board's middle."""
        return float(np.degrees(np.arctan2(np.hypot(self.x - SIDE / 2, self.y - SIDE / 2), self.height)))


def camera_for_outline(outline: Array, size: tuple[int, int], border_height: float) -> Camera:
    """The camera that sees the board with this outline, in a picture of this width and height.

    A side of the outline is the border's top edge, or its foot if the camera stands beyond that side. Which it is
    depends on the camera, so the two are found in turns.
    """
    camera = camera_for_corners(rectangle(0, 0, SIDE, SIDE), outline, size)
    for _ in range(3):
        seen = np.array([camera.seen_at(edge, edge, height) for edge in (0, SIDE) for height in (0, border_height)])
        camera = camera_for_corners(rectangle(*seen.min(axis=0), *seen.max(axis=0)), outline, size)
    return camera


def camera_for_corners(on_board: Array, in_picture: Array, size: tuple[int, int]) -> Camera:
    """The camera that sees four points at the height of the bricks' tops at these pixels."""
    points = np.c_[on_board, np.zeros(4)].astype(float)
    pixels = in_picture.astype(float)
    poses = []
    for share in _FOCAL_LENGTHS:
        focal = share * max(size)
        lens = np.array([[focal, 0, size[0] / 2], [0, focal, size[1] / 2], [0, 0, 1]])
        _, rotation, shift = cv2.solvePnP(points, pixels, lens, np.zeros(4))
        projected, _ = cv2.projectPoints(points, rotation, shift, lens, np.zeros(4))
        error = np.linalg.norm(projected[:, 0] - pixels)
        oddness = _PIXELS_FOR_AN_UNUSUAL_LENS * np.log2(share / _USUAL_FOCAL_LENGTH)
        place = -cv2.Rodrigues(rotation)[0].T @ shift
        poses.append((np.hypot(error, oddness), place.ravel().tolist()))
    _, (x, y, depth) = min(poses)
    return Camera(View.between(on_board, in_picture), x, y, max(_LOWEST_CAMERA, BRICK + abs(depth)))
