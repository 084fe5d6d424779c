"""Telling a picture's ink from its paper.

There is more than one plausible way: either colour may be the hedge, and a faint grid or a solution may lie among it.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minotaurus.importing.formats.pictures.lattice import Mask

Colours = NDArray[np.float32]


class Ink(NamedTuple):
    """One way to tell the ink from the paper."""

    mask: Mask
    is_dark: bool
    handicap: float
    """What it loses in score against the plainer ways."""
    leaves_out_marks: bool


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
            inked = np.count_nonzero(ink.mask)
            least_difference = tolerance * min(inked, ink.mask.size - inked)
            if inked and all(np.count_nonzero(ink.mask != other) > least_difference for other in seen):
                seen.append(ink.mask)
                yield ink


def _in_tiles(values: NDArray[np.generic], tile: int) -> NDArray[np.generic]:
    """The array in square tiles, with axes 1 and 3 running within a tile."""
    padded = np.pad(values, [(0, -length % tile) for length in values.shape])
    return padded.reshape(padded.shape[0] // tile, tile, -1, tile)


def _sample(levels: Colours, most: int) -> Colours:
    """Some of the pixels. They are drawn by lot, since every second row or column may miss all of a maze's lines."""
    pixels = levels.reshape(-1, 3)
    if len(pixels) <= most:
        return pixels
    return pixels.take(np.random.default_rng(0).integers(len(pixels), size=most), axis=0)


def _is_two_colours(levels: Colours) -> bool:
    """Whether nearly all of the picture is in two colours, so that it needs no better light."""
    sample = _sample(levels, 30_000)
    others = sample
    for _ in range(2):
        if len(others):
            others = others[np.abs(others - _commonest(others)).max(axis=1) > 14]
    return len(others) < 0.22 * len(sample)


def _evenly_lit(image: Image.Image, levels: Colours) -> Colours:
    """The picture divided by its paper's brightness, which is what is left when narrow dark things are closed over."""
    grey = cv2.blur(np.asarray(image.convert("L")), (3, 3))
    tile = max(1, max(image.size) // 48)
    tiles = np.pad(_in_tiles(grey, tile).max(axis=(1, 3)), 4, "edge")
    closed = cv2.morphologyEx(tiles, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))[4:-4, 4:-4]
    paper = cv2.resize(closed.astype(np.float32), None, fx=tile, fy=tile)[: image.height, : image.width]
    return np.asarray(levels * (paper.max() / np.maximum(paper, 0.25 * paper.max() + 1))[..., None], np.float32)


def _inks_in(levels: Colours) -> Iterator[Ink]:
    """The paper is the commonest colour. Each of the three commonest others may be the ink, or the paper itself."""
    sample = _sample(levels, 100_000)
    paper = _commonest(sample)
    from_paper = np.asarray(cv2.subtract(levels, (*paper.tolist(), 0)))  # type: ignore[call-overload]
    distance = np.sqrt(cv2.transform(from_paper * from_paper, np.ones((1, 3))))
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
        ray = _commonest(255 * unexplained / lengths[:, None] + 256) - 256
        ray /= np.linalg.norm(ray)
        is_on_ray = unexplained @ ray > 0.93 * lengths
        full_strength = np.percentile(unexplained[is_on_ray] @ ray, 80)
        strength = cv2.transform(from_paper, ray[None])
        is_other_colour = (strength < 0.9 * distance) & (distance > 0.3 * full_strength)
        is_mixed = bool((is_other_colour & (distance > 0.5 * full_strength)).mean() > 0.0004)
        is_dark = bool(ray.sum() < 0)
        if rank == 0:
            yield Ink(distance < 0.5 * full_strength, not is_dark, handicap=0, leaves_out_marks=is_mixed)
        for threshold, handicap in (0.5, 0), (0.3, 0.02), (0.75, 0.02):
            mask = (strength > threshold * full_strength) & ~is_other_colour
            yield Ink(mask, is_dark, handicap + 0.01 * rank, leaves_out_marks=is_mixed)
        if rank == 0 and is_mixed:
            yield Ink(distance > 0.4 * full_strength, is_dark, handicap=0.06, leaves_out_marks=False)
        unexplained = unexplained[~is_on_ray]
        if len(unexplained) < 0.003 * len(sample):
            break


def _commonest(colours: Colours) -> Colours:
    red, green, blue = (colours / 24).astype(np.int32).T
    bins = 4096 * red + 64 * green + blue
    return np.asarray(np.median(colours.compress(bins == np.bincount(bins).argmax(), axis=0), axis=0), np.float32)
