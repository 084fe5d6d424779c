"""Finding the maze among a picture's ink: apart from a title, a frame, a second maze and the labels in its cells."""

from typing import NamedTuple

import cv2
import numpy as np

from minotaurus.importing.drawing import Point
from minotaurus.importing.formats.pictures import lattice
from minotaurus.importing.formats.pictures.lattice import Mask, column_counts

FEWEST_SPACES_ACROSS = 9
"""A closed patch that is smaller may be a room, and not the whole maze."""

_MOST_PATCHES = 300
_LEAST_SHARE_OF_LABELS = 0.03


class Box(NamedTuple):
    """A rectangle of pixels or tiles. The right and the bottom are just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    def of(self, mask: Mask) -> Mask:
        """The part of the mask that lies in the box."""
        return mask[self.top : self.bottom, self.left : self.right]


def edges_of(mask: Mask) -> Mask:
    """Where ink meets paper. The result is a pixel smaller each way."""
    return np.asarray((mask[1:, 1:] != mask[:-1, 1:]) | (mask[1:, 1:] != mask[1:, :-1]))


def inked_box(mask: Mask) -> Box:
    """The box round all the ink but specks."""
    columns = np.flatnonzero(column_counts(mask) > 0.006 * mask.shape[0])
    rows = np.flatnonzero(column_counts(mask.T) > 0.006 * mask.shape[1])
    if not columns.size or not rows.size:
        return Box(0, 0, 1, 1)
    return Box(columns[0], rows[0], columns[-1] + 1, rows[-1] + 1)


def main_boxes(mask: Mask) -> list[Box]:
    """A box round each of the most intricate patches of ink and those that reach into it, in reading order.

    A title, a frame and a table are in none. There are several if mazes stand side by side, or one is in pieces.
    """
    tile = 1 + max(mask.shape) // 160
    (most, first), *others = _patches(mask, tile)
    groups = [first]
    for intricacy, box in others:
        if any(_surrounds(box, group) for group in groups):
            continue
        reached = [group for group in groups if _overlap(box, group)]
        if reached or intricacy > abs(most) / 3:
            groups = [group for group in groups if group not in reached] + [box_round([box, *reached])]
    boxes = []
    for group in groups:
        outer = Box(*(edge * tile for edge in group))
        inner = inked_box(outer.of(mask))
        left = outer.left
        top = outer.top
        boxes.append(Box(left + inner.left, top + inner.top, left + inner.right, top + inner.bottom))
    end_of_first_row = min(box.bottom for box in boxes)
    return sorted(boxes, key=lambda box: (box.top >= end_of_first_row, box.left))


def box_round(boxes: list[Box]) -> Box:
    """The smallest box that holds them all."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def outer_corners(mask: Mask) -> list[Point]:
    """The corners of the main patch of ink, clockwise from the top left; none if it is no quadrilateral."""
    _, pieces, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    areas = stats[:, cv2.CC_STAT_AREA]
    # Neither the paper counts, nor the table, which reaches the picture's edge.
    areas[np.concatenate([[0], pieces[0], pieces[-1], pieces[:, 0], pieces[:, -1]])] = 0
    if not areas.any():
        return []
    large = (areas > areas.max() / 12)[pieces]
    box = main_boxes(large)[0]
    points = np.argwhere(box.of(large))[:, ::-1] + np.array([box.left, box.top])
    if len(points) < 4:
        return []
    hull = cv2.convexHull(points.astype(np.int32))
    corners = cv2.approxPolyDP(hull, 0.02 * cv2.arcLength(hull, True), True).reshape(-1, 2)
    if len(corners) != 4:
        return []
    return [(x + 0.5, y + 0.5) for x, y in np.roll(corners, -corners.sum(axis=1).argmin(), axis=0).tolist()]


def without_labels(mask: Mask) -> Mask | None:
    """The ink without what is written in the cells of a maze of thin walls, or None if there is little or none such.

    Many labels hide the grid, so that is found from the long lines alone. A short wall that stands free reaches a post
    of that grid, as a label does not.
    """
    count, pieces, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    lengths = stats[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(axis=1)
    lengths[0] = 0  # That is the paper.
    lines = np.take(lengths > lengths.max() / 4, np.asarray(pieces, np.int32))
    if np.count_nonzero(lines) >= (1 - _LEAST_SHARE_OF_LABELS) * np.count_nonzero(mask):
        return None
    box = main_boxes(lines)[0]
    reading = lattice.find(box.of(lines), is_exact=False)
    if reading is None or not reading.has_thin_walls or not reading.is_credible:
        return None
    if min(reading.hedges.shape) < FEWEST_SPACES_ACROSS or reading.hedges[::2, ::2].mean() < 0.6:
        return None

    pitch = min(axis.pitch for axis in reading.axes)
    reach = max(1.0, pitch / 8)
    inside = np.asarray(pieces[box.top : box.bottom, box.left : box.right], np.int32)
    near_walls = []
    for edges, length in zip((reading.rows, reading.columns), inside.shape, strict=True):
        walls = (edges[::2] + edges[1::2]) / 2
        near_walls.append(np.abs(np.arange(0.5, length)[:, None] - walls).min(axis=1) <= reach)
    is_label = np.zeros(count, bool)
    is_label[inside] = True
    is_label[inside[np.ix_(*near_walls)]] = False
    is_label &= lengths < 1.2 * max(axis.pitch for axis in reading.axes)
    labels = is_label[np.asarray(pieces, np.int32)] & mask
    return mask & ~labels if labels.sum() > _LEAST_SHARE_OF_LABELS * box.of(mask).sum() else None


def _patches(mask: Mask, tile: int) -> list[tuple[float, Box]]:
    """The connected patches of ink, the most intricate first, each with its intricacy and its box in tiles."""
    edge_in_tile = lattice.tile_counts(np.pad(edges_of(mask), (0, 1)), tile)
    inked = (lattice.tile_counts(mask, tile) > 0).astype(np.uint8)
    _, patch_of_tile, stats, _ = cv2.connectedComponentsWithStats(inked, connectivity=4)
    edge_in_patch = np.bincount(patch_of_tile.ravel(), edge_in_tile.ravel())
    patches = []
    for patch in 1 + np.argsort(-stats[1:, cv2.CC_STAT_AREA])[:_MOST_PATCHES]:
        left, top, width, height, _ = stats[patch].tolist()
        # A frame is long, but has no more edge than its two outlines.
        intricacy = float(edge_in_patch[patch]) - 4 * tile * (width + height - 2)
        patches.append((intricacy, Box(left, top, left + width, top + height)))
    return sorted(patches, key=lambda patch: -patch[0])


def _surrounds(outer: Box, inner: Box) -> bool:
    across = outer.left < inner.left and inner.right < outer.right
    return across and outer.top < inner.top and inner.bottom < outer.bottom


def _overlap(one: Box, other: Box) -> bool:
    return one.left < other.right and other.left < one.right and one.top < other.bottom and other.top < one.bottom
