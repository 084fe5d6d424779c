"""The maze in a picture.

The picture is set straight, and its ink is told from its paper in each way that is plausible. `lattice`
looks for a grid in each, and the reading that is most like a maze is taken.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from minotaurus.board.layout import MAX_SIDE, MIN_SIDE
from minotaurus.errors import InputError
from minotaurus.importing.drawing import Drawing, Framing, NoGridError, Point
from minotaurus.importing.formats.layers import too_large
from minotaurus.importing.formats.pictures import lattice
from minotaurus.importing.formats.pictures.ink import Ink, has_few_colours, plausible_inks
from minotaurus.importing.formats.pictures.lattice import Floats, Mask, Reading
from minotaurus.importing.formats.pictures.patches import (
    FEWEST_SPACES_ACROSS,
    Box,
    box_round,
    edges_of,
    inked_box,
    main_boxes,
    outer_corners,
    without_labels,
)
from minotaurus.importing.formats.pictures.straightening import corners_of, mapped, straight_corners, straightened
from minotaurus.importing.shapes import Shapes
from minotaurus.wording import counted

_LEAST_SCORE = 0.35
_CLOSE_CALL = 0.05
_GOOD_SCORE = 0.75
_MOST_STEEP_VIEWS = 2


class _Attempt(NamedTuple):
    """A reading of one ink within one box of the straightened picture."""

    score: float
    reading: Reading
    ink: Ink
    box: Box
    has_others: bool = False
    """Whether the maze is one of several."""


def read_picture(image: Image.Image, full_width: int, framing: Framing) -> Drawing:
    """The maze in a picture, in the signs "dark" and "light". `framing` is what the user says of its place.

    That is in the pixels of the file, which is `full_width` wide.
    """
    # 1. Set it straight.
    if min(image.size) < MIN_SIDE:
        raise InputError(f"the picture is only {image.width} x {image.height} pixels")
    if framing.size and not MIN_SIDE <= min(framing.size) <= max(framing.size) <= MAX_SIDE:
        raise InputError(f"the size must be from {MIN_SIDE} to {MAX_SIDE} spaces each way")
    scale = full_width / image.width
    corners = [(x / scale, y / scale) for x, y in framing.corners] or straight_corners(image)
    view, to_image = straightened(image, corners, with_margin=bool(framing.corners))

    # 2. Read each plausible ink.
    inks = list(plausible_inks(view))
    if not inks:
        raise InputError("the picture is all of one colour")
    given_box = _box_in_view(corners, to_image) if framing.corners else None
    is_exact = has_few_colours(image) and full_width == image.width and not corners
    attempts = [attempt for ink in inks for attempt in _attempts(ink, given_box, framing.size, is_exact)]
    if not framing.corners and not framing.size and not any(map(_is_convincing, attempts)):
        for steep_view, to_steep_image in _steep_views(image):
            found = [attempt for ink in plausible_inks(steep_view) for attempt in _attempts(ink, None, None, False)]
            found = [attempt for attempt in found if _is_whole_maze(attempt.reading)]
            if _best_score(found) > max(_GOOD_SCORE, _best_score(attempts) + _CLOSE_CALL):
                attempts = found
                view = steep_view
                to_image = to_steep_image

    # 3. Take the best.
    notes = []
    best = max(attempts, key=lambda attempt: attempt.score, default=None)
    if best and best.reading.is_too_large:
        raise InputError(too_large(*best.reading.hedges.shape[::-1]))
    if best and (best.score >= _LEAST_SCORE or framing.size):
        close = [attempt for attempt in attempts if attempt.score > best.score - _CLOSE_CALL]
        if len({attempt.ink.is_dark for attempt in close}) > 1:
            notes.append("Either the dark or the light could be the hedge.")
        if not framing.corners and not framing.size and not _has_border(best.reading):
            whole = lattice.to_the_edges(best.reading, (best.box.left, best.box.top), view.size)
            best = best._replace(reading=whole)
    else:
        raise NoGridError.because("no grid was found in it", "If it has one, give its size in spaces")

    reading = best.reading
    if best.has_others:
        notes.append("The picture has more than one maze, and the first was taken. For another, give its corners.")
    if reading.unclear:
        notes.append(f"{counted(reading.unclear, 'space')} could not be made out clearly; compare with the picture.")
    if best.ink.leaves_out_marks or reading.stray > 0.004:
        notes.append("Marks in other colours or off the grid, such as a solution or letters, were left out.")
    hedge, green = ("dark", "light") if best.ink.is_dark else ("light", "dark")
    return Drawing(
        cells=tuple(map(tuple, np.where(reading.hedges, hedge, green).tolist())),
        notes=tuple(notes),
        form=reading.form,
        meanings={hedge: "hedge", green: "green"},
        framing=_framing_of(best, to_image, scale),
    )


def _is_convincing(attempt: _Attempt) -> bool:
    """A board may be less like a maze than a good one, but then its grid must fit perfectly."""
    return attempt.score >= _GOOD_SCORE or (attempt.score > 0.5 and not attempt.reading.doubt)


def _best_score(attempts: list[_Attempt]) -> float:
    return max((attempt.score for attempt in attempts), default=0)


def _steep_views(image: Image.Image) -> Iterator[tuple[Image.Image, Floats]]:
    """The picture set straight by each outline of ink that has four corners, as `straightened` gives it."""
    seen: list[list[Point]] = []
    for ink in plausible_inks(image):
        corners = outer_corners(ink.mask)
        is_new = bool(corners) and not any(np.allclose(corners, other, atol=5) for other in seen)
        if is_new and len(seen) < _MOST_STEEP_VIEWS:
            seen.append(corners)
            with suppress(InputError):
                yield straightened(image, corners, with_margin=True)


def _attempts(ink: Ink, given_box: Box | None, size: tuple[int, int] | None, is_exact: bool) -> Iterator[_Attempt]:
    """Read a patch that is a whole maze by itself; or else all the ink, its main patches, and the user's box."""
    if (unlabelled := without_labels(ink.mask)) is not None:
        ink = ink._replace(mask=unlabelled, leaves_out_marks=True)
    mask = ink.mask
    edges = edges_of(mask)

    @cache
    def found_in(box: Box) -> Reading | None:
        return lattice.find(box.of(mask), is_exact)

    patches = main_boxes(mask)
    if not given_box and not size:
        for box in patches[:2]:
            reading = found_in(box)
            if reading is None or not _is_whole_maze(reading):
                continue
            score = _score(reading, ink, box, edges, weight_of_the_rest=0.03)
            if score >= _GOOD_SCORE:
                yield _Attempt(score, reading, ink, box, has_others=len(patches) > 1)
                return

    boxes = [inked_box(mask), box_round(patches)]
    if given_box:
        boxes.append(given_box)
    for box in dict.fromkeys(boxes):
        if min(box.right - box.left, box.bottom - box.top) < MIN_SIDE:
            continue
        reading = found_in(box)
        # A grid that is found is more exact than one that is spread between the corners, if it has the right size.
        if size and (reading is None or reading.hedges.shape != size[::-1]):
            reading = lattice.of_size(box.of(mask), size) if given_box in (None, box) else None
        if reading and (size or reading.is_credible):
            yield _Attempt(_score(reading, ink, box, edges, weight_of_the_rest=0.15), reading, ink, box)


def _is_whole_maze(reading: Reading) -> bool:
    """Whether it has a border of its own and ways that hang together, so that no ink beside it belongs to it."""
    if not reading.is_credible or reading.is_too_large or min(reading.hedges.shape) < FEWEST_SPACES_ACROSS:
        return False
    shapes = Shapes(reading.hedges.tolist())
    return shapes.likeness(shapes.where([True])) > 0.97


def _score(reading: Reading, ink: Ink, box: Box, edges: Mask, weight_of_the_rest: float) -> float:
    """At most 1. A good reading is like a maze, is not tiny, and explains the edges that the picture has.

    `weight_of_the_rest` says how much the edges outside the box count against it.
    """
    if reading.is_too_large:
        return _GOOD_SCORE  # Judging it would take long.
    shapes = Shapes(reading.hedges.tolist())
    score = shapes.likeness(shapes.where([True]))
    score *= min(1, reading.hedges.size / 49) ** 0.5
    in_box = edges[max(0, box.top - 1) : box.bottom, max(0, box.left - 1) : box.right]
    edges_in_box = int(np.count_nonzero(in_box))
    score *= (edges_in_box / max(1, int(np.count_nonzero(edges)))) ** weight_of_the_rest
    score *= min(1, 1.3 * reading.outline / max(1, edges_in_box)) ** 0.4
    score -= 2 * reading.doubt + 0.01 * min(10, reading.unclear) + ink.handicap
    # A sheet of paper on a table has a border and one way too, but both are broad.
    score -= 2 * min(_share_deep_inside(reading.hedges), _share_deep_inside(~reading.hedges))
    if not ink.is_dark:
        score -= 0.08
    if reading.has_narrow_ways:
        score -= 0.1
    return float(score)


def _share_deep_inside(spaces: Mask) -> float:
    """The share of the spaces that have only their like all round them."""
    return float(cv2.erode(spaces.astype(np.uint8), np.ones((3, 3), np.uint8)).sum() / max(1, spaces.sum()))


def _has_border(reading: Reading) -> bool:
    shapes = Shapes(reading.hedges.tolist())
    return shapes.enclosure(shapes.where([True])) != 0


def _box_in_view(corners: Sequence[Point], to_image: Floats) -> Box:
    to_view = np.linalg.inv(to_image).astype(float)
    top_left, _, bottom_right, _ = mapped(to_view, corners).round().astype(int).tolist()
    return Box(*top_left, *bottom_right)


def _framing_of(attempt: _Attempt, to_image: Floats, scale: float) -> Framing:
    """Where the reading lies in the pixels of the file."""
    columns = attempt.reading.columns + attempt.box.left
    rows = attempt.reading.rows + attempt.box.top
    corners = mapped(to_image, corners_of(columns[0], rows[0], columns[-1], rows[-1])) * scale
    shares = [(edges - edges[0]) / (edges[-1] - edges[0]) for edges in (columns, rows)]
    return Framing(
        corners=tuple((x, y) for x, y in corners.tolist()),
        size=(len(columns) - 1, len(rows) - 1),
        edges=tuple(tuple(edges.tolist()) for edges in shares),
    )
