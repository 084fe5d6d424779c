"""Telling a picture's ink from its paper, and finding the patch of ink that is the maze.

There is more than one plausible way: either colour may be the hedge, and a faint grid or a solution may lie among it.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from minotaurus.board.bitboard import rising_bits
from minotaurus.importing.formats.pictures.lattice import Mask
from minotaurus.importing.shapes import Shapes

_MOST_PATCHES = 300

Colours = NDArray[np.float32]


class Box(NamedTuple):
    """A rectangle of pixels or tiles. The right and the bottom are just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    def of(self, mask: Mask) -> Mask:
        """The part of the mask that lies in the box."""
        return mask[self.top : self.bottom, self.left : self.right]


class Ink(NamedTuple):
    """One way to tell the ink from the paper."""

    mask: Mask
    is_dark: bool
    handicap: float
    """What it loses in score against the plainer ways."""
    leaves_out_colours: bool


def has_few_colours(image: Image.Image) -> bool:
    """Whether a program drew it, with no smoothing, so that every pixel counts."""
    return image.getcolors(16) is not None


def plausible_inks(image: Image.Image) -> Iterator[Ink]:
    """The ways to tell ink from paper that clearly differ, the plainest first."""
    levels = np.asarray(image, np.float32)
    lightings = [levels] if _is_two_colours(levels) else [_evenly_lit(image, levels), levels]
    tolerance = 0 if has_few_colours(image) else 0.08
    seen: list[Mask] = []
    for lighting in lightings:
        for ink in _inks_in(lighting):
            sample = ink.mask[::2, ::2] if ink.mask.size > 100_000 else ink.mask
            least_difference = tolerance * min(sample.sum(), (~sample).sum())
            if ink.mask.any() and all((sample != other).sum() > least_difference for other in seen):
                seen.append(sample)
                yield ink


def inked_box(mask: Mask) -> Box:
    """The box round all the ink but specks."""
    columns = np.flatnonzero(mask.mean(axis=0) > 0.006)
    rows = np.flatnonzero(mask.mean(axis=1) > 0.006)
    if not columns.size or not rows.size:
        return Box(0, 0, 1, 1)
    return Box(columns[0], rows[0], columns[-1] + 1, rows[-1] + 1)


def main_box(mask: Mask, edges: Mask) -> Box:
    """The box round the most intricate patch of ink and those that reach into it: without a title, frame or table."""
    tile = 1 + max(mask.shape) // 160
    (most, main), *others = sorted(_patches(mask, edges, tile), key=lambda patch: -patch[0])
    for intricacy, box in others:
        if not _surrounds(box, main) and (_overlap(box, main) or intricacy > abs(most) / 2):
            main = _box_round(main, box)
    outer = Box(*(edge * tile for edge in main))
    inner = inked_box(outer.of(mask))
    return Box(outer.left + inner.left, outer.top + inner.top, outer.left + inner.right, outer.top + inner.bottom)


def _patches(mask: Mask, edges: Mask, tile: int) -> Iterator[tuple[float, Box]]:
    """The largest connected patches of ink, each with its intricacy and its box in tiles."""
    edge_in_tile = _in_tiles(np.pad(edges, (0, 1)), tile).sum(axis=(1, 3))
    shapes = Shapes(_in_tiles(mask, tile).max(axis=(1, 3)).tolist())
    for patch in shapes.regions(shapes.where([True]))[:_MOST_PATCHES]:
        rows, columns = np.array([shapes.board.space(cell) for cell in rising_bits(patch)]).T
        # A frame is long, but has no more edge than its outline.
        intricacy = edge_in_tile[rows, columns].sum() - 3.5 * tile * (np.ptp(rows) + np.ptp(columns))
        yield intricacy, Box(columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)


def _surrounds(outer: Box, inner: Box) -> bool:
    across = outer.left < inner.left and inner.right < outer.right
    return across and outer.top < inner.top and inner.bottom < outer.bottom


def _overlap(one: Box, other: Box) -> bool:
    return one.left < other.right and other.left < one.right and one.top < other.bottom and other.top < one.bottom


def _box_round(one: Box, other: Box) -> Box:
    return Box(
        min(one.left, other.left), min(one.top, other.top), max(one.right, other.right), max(one.bottom, other.bottom)
    )


def _is_two_colours(levels: Colours) -> bool:
    """Whether nearly all of the picture is in two colours, so that it needs no better light."""
    sample = levels[::3, ::3].reshape(-1, 3)
    others = sample
    for _ in range(2):
        if len(others):
            others = others[np.abs(others - _commonest(others)).max(axis=1) > 14]
    return len(others) < 0.22 * len(sample)


def _evenly_lit(image: Image.Image, levels: Colours) -> Colours:
    """The picture divided by its paper's brightness, which is what is left when narrow dark things are closed over."""
    grey = image.convert("L").filter(ImageFilter.BoxBlur(1))
    tile = max(1, max(image.size) // 48)
    tiles = _in_tiles(np.asarray(grey), tile).max(axis=(1, 3))
    closed = Image.fromarray(np.pad(tiles, 4, "edge")).filter(ImageFilter.MaxFilter(7)).filter(ImageFilter.MinFilter(7))
    box = 4, 4, 4 + image.width / tile, 4 + image.height / tile
    paper = np.asarray(closed.resize(image.size, Image.Resampling.BILINEAR, box), np.float32)
    return np.asarray(levels * (paper.max() / np.maximum(paper, 0.25 * paper.max() + 1))[..., None], np.float32)


def _in_tiles(values: NDArray[np.generic], tile: int) -> NDArray[np.generic]:
    """The array in square tiles, with axes 1 and 3 running within a tile."""
    padded = np.pad(values, [(0, -length % tile) for length in values.shape])
    return padded.reshape(padded.shape[0] // tile, tile, -1, tile)


def _inks_in(levels: Colours) -> Iterator[Ink]:
    """The paper is the commonest colour. Each of the three commonest others may be the ink, or the paper itself."""
    stride = 1 + levels.size // 600_000
    sample = levels[::stride, ::stride].reshape(-1, 3)
    paper = _commonest(sample)
    from_paper = levels - paper
    distance = np.sqrt(np.einsum("yxc,yxc->yx", from_paper, from_paper))
    sample_from_paper = sample - paper
    sample_distance = np.linalg.norm(sample_from_paper, axis=1)
    furthest = np.percentile(sample_distance, 99.8)
    if furthest < 20:  # There is very little ink, or none.
        furthest = sample_distance.max()
        if furthest < 40:
            return
    unexplained = sample_from_paper[sample_distance > 0.45 * furthest]
    for rank in range(3):
        # A colour lies along a ray from the paper's, as do its blends with the paper at the edges of a line.
        lengths = np.linalg.norm(unexplained, axis=1)
        ray = _commonest(255 * unexplained / lengths[:, None] + 255) - 255
        ray /= np.linalg.norm(ray)
        is_on_ray = unexplained @ ray > 0.93 * lengths
        full_strength = np.percentile(unexplained[is_on_ray] @ ray, 80)
        strength = from_paper @ ray
        is_other_colour = (strength < 0.9 * distance) & (distance > 0.3 * full_strength)
        is_mixed = bool((is_other_colour & (distance > 0.5 * full_strength)).mean() > 0.0004)
        is_dark = bool(ray.sum() < 0)
        if rank == 0:
            yield Ink(distance < 0.5 * full_strength, not is_dark, handicap=0, leaves_out_colours=is_mixed)
        for threshold, handicap in (0.5, 0), (0.3, 0.02), (0.75, 0.02):
            mask = (strength > threshold * full_strength) & ~is_other_colour
            yield Ink(mask, is_dark, handicap + 0.01 * rank, leaves_out_colours=is_mixed)
        if rank == 0 and is_mixed:
            yield Ink(distance > 0.4 * full_strength, is_dark, handicap=0.06, leaves_out_colours=False)
        unexplained = unexplained[~is_on_ray]
        if len(unexplained) < 0.003 * len(sample):
            break


def _commonest(colours: Colours) -> Colours:
    bins = (colours // 24).astype(int) @ [4096, 64, 1]
    return np.asarray(np.median(colours[bins == np.bincount(bins).argmax()], axis=0), np.float32)
