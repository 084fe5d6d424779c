"""A freehand drawing: each line of ink, of any colour and shape, becomes an unbroken line of hedge."""

from typing import NamedTuple

import cv2
import numpy as np

from minotaurus.board.layout import GREEN, HEDGE
from minotaurus.board.spaces import Space
from minotaurus.importing.drawing import OWN_MEANINGS, Drawing, UnreadableError
from minotaurus.importing.photos.views import (
    BOARD,
    MARGIN,
    PIXELS_A_SPACE,
    SIDE,
    Array,
    View,
    by_space,
    disc,
    four_corners,
    rectangle,
)

ADVICE = "Photograph all of the drawing, with a frame drawn round it, from nearly above, or give its four corners"

_CLEAR_INK = 0.26
"""Ink takes at least this share of the paper's light, in one of the three colours, and printed squares take less."""
_FAINT_INK = 0.17
_TRACE_OF_INK = 0.09
_USUAL_INK = 0.6
_MOST_UNSURE = 60
_MOST_STROKES = 120
_SMALLEST_FRAME = 0.05
"""As a share of the picture."""
_MOST_INK = 0.3
_MOST_EDGES_IN_PAPER = 0.03
_DARKEST_PAPER = 90
_FRAME = rectangle(0.5, 0.5, SIDE - 0.5, SIDE - 0.5)
"""The frame runs along the middle of the border."""
_INSIDE = slice((MARGIN + 2) * PIXELS_A_SPACE, (MARGIN + SIDE - 2) * PIXELS_A_SPACE)
"""The rows, or the columns, of a view that are well within the frame."""
_UNFRAMED = rectangle(2.5, 2.5, SIDE - 2.5, SIDE - 2.5)


class Sketch(NamedTuple):
    """The ink of a picture, and where the board lies on it."""

    darkness: Array
    ink: Array
    view: View
    has_frame: bool
    """Whether a four-sided line runs along the board's border."""
    is_enclosed: bool
    """Whether a line of any shape runs round it."""

    def has_loose_strokes_only(self) -> bool:
        """Whether it is a few thin lines that float in their frame. The walls of a maze on a grid hang together."""
        ink = self.view.straightened(self.ink)
        _, parts = cv2.connectedComponents(ink)
        is_inside = np.zeros(ink.shape, bool)
        is_inside[_INSIDE, _INSIDE] = True
        inner = parts[is_inside & (ink > 0)]
        is_attached = np.isin(inner, parts[~is_inside])
        # A maze within a page's frame floats too, in two halves if it has a way in and a way out.
        sizes = np.sort(np.bincount(inner[~is_attached]))
        in_small_parts = sizes[:-2].sum()
        return bool(inner.size < 0.07 * is_inside.sum() and in_small_parts > 0.5 * inner.size)


def darkness_of(picture: Array, widest_line: float) -> Array:
    """How much of the paper's light each pixel lacks, from 0 to 1, in the colour that it lacks most."""
    smooth = cv2.GaussianBlur(picture, (0, 0), 0.8)
    paper = _paper(smooth, widest_line)
    # The constant keeps the noise on a dark table from counting as ink.
    red, green, blue = cv2.split(cv2.subtract(paper, smooth) / (paper + np.float32(20)))
    return np.asarray(np.maximum(np.maximum(red, green), blue))


def _paper(picture: Array, widest_line: float) -> Array:
    """What is left when narrow things are closed over. A shadow is wide, and so is part of the paper."""
    return cv2.morphologyEx(picture, cv2.MORPH_CLOSE, np.ones((int(widest_line) | 1,) * 2, np.uint8))


def find_sketch(picture: Array, corners: Array | None = None) -> Sketch | None:
    """The drawing in a picture, or None if it has none that is made of lines on plain paper."""
    widest_line = max(picture.shape) / 45
    darkness = darkness_of(picture, widest_line)
    # A pencil, or a picture that is out of focus, leaves all the lines pale.
    strength = np.percentile(darkness[::3, ::3], 99.6)
    darkness /= np.clip(strength / _USUAL_INK, 0.5, 1)
    ink = _ink(darkness)
    has_frame = True
    is_enclosed = True
    if corners is not None:
        view = View.between(rectangle(0, 0, SIDE, SIDE), corners)
    elif (frame := _frame(ink)) is not None:
        view = View.between(_FRAME, frame)
    elif strength > _CLEAR_INK and (patch := _main_patch(ink, picture)) is not None:
        # With no frame the ink must be clear, or the grain of a table would be taken for a drawing.
        has_frame = False
        outlines, _ = cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        is_enclosed = max(map(cv2.contourArea, outlines)) > 0.45 * cv2.contourArea(patch)
        view = View.between(_FRAME if is_enclosed else _UNFRAMED, patch)
    else:
        return None
    paper = view.straightened(_paper(picture, widest_line))[_INSIDE, _INSIDE]
    is_edge = cv2.morphologyEx(paper, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8)).max(axis=2) > 25
    is_plain = is_edge.mean() < _MOST_EDGES_IN_PAPER and np.percentile(paper.min(axis=2), 90) > _DARKEST_PAPER
    if not is_plain or view.straightened(ink)[_INSIDE, _INSIDE].mean() > _MOST_INK:
        return None
    return Sketch(darkness, ink, view, has_frame, is_enclosed)


def read_sketch(sketch: Sketch) -> Drawing:
    """The drawing as 32 x 32 spaces, with its frame as the border. Raises `UnreadableError`."""
    ink = sketch.view.straightened(sketch.ink * np.uint8(255)) > 100
    if cv2.connectedComponents(ink[_INSIDE, _INSIDE].astype(np.uint8))[0] > _MOST_STROKES:
        raise UnreadableError.because("it has too many small marks, such as writing", ADVICE)
    lines = _middles_of_lines(_without_dots(ink))
    if sketch.has_frame:
        _rub_out_frame(lines)
    length = by_space(lines) * PIXELS_A_SPACE
    hedges = length > 0.05
    if sketch.has_frame or not sketch.is_enclosed:
        hedges[[0, -1], :] = True
        hedges[:, [0, -1]] = True
    _join_diagonals(hedges, by_space(cv2.GaussianBlur(ink.astype(np.float32), (0, 0), PIXELS_A_SPACE / 4)))
    _thin(hedges, length)

    # In doubt are the hedges whose ink is faint, and the green spaces with marks too faint to count.
    darkness = sketch.view.straightened(sketch.darkness)
    darkest = darkness[BOARD, BOARD].reshape(SIDE, PIXELS_A_SPACE, SIDE, PIXELS_A_SPACE).max(axis=(1, 3))
    is_near_a_hedge = cv2.dilate(hedges.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    usual = np.median(darkest[~hedges]) if not hedges.all() else 0
    is_faint_mark = ~is_near_a_hedge & (darkest > max(_TRACE_OF_INK, 2.5 * usual))
    is_faint_hedge = hedges & (length > 0.5) & (darkest < _CLEAR_INK)
    unsure = tuple(Space(*at) for at in np.argwhere(is_faint_mark | is_faint_hedge).tolist())
    if len(unsure) > _MOST_UNSURE:
        raise UnreadableError.because("many of its lines are too faint", "Go over them with a pen, and take it again")
    notes = () if sketch.is_enclosed else ("It has no frame, so a border was put round all of the ink.",)
    return Drawing(
        cells=tuple(tuple(HEDGE if is_hedge else GREEN for is_hedge in row) for row in hedges),
        notes=notes,
        form="a freehand drawing",
        meanings={sign: OWN_MEANINGS[sign] for sign in (HEDGE, GREEN)},
        framing=sketch.view.framing(),
        unsure=unsure,
        is_photograph=True,
        is_drawn=True,
    )


def _ink(darkness: Array) -> Array:
    """1 where there is ink. Faint pixels count if they belong to a line that is clear somewhere; specks do not."""
    # Half of the darkest pixel nearby is a line's edge. That also cuts printed squares off the lines that cross them.
    is_inked = (darkness > _FAINT_INK) & (darkness > 0.45 * cv2.dilate(darkness, np.ones((9, 9), np.uint8)))
    count, labels, sizes, _ = cv2.connectedComponentsWithStats(is_inked.astype(np.uint8))
    clear_pixels = np.bincount(labels[darkness > _CLEAR_INK], minlength=count)
    extent = np.maximum(sizes[:, cv2.CC_STAT_WIDTH], sizes[:, cv2.CC_STAT_HEIGHT])
    is_line = (clear_pixels > 0.15 * sizes[:, cv2.CC_STAT_AREA]) & (extent > max(darkness.shape) / 130)
    is_line[0] = False
    return np.asarray(is_line[labels], np.uint8)


def _frame(ink: Array) -> Array | None:
    """The corners of the largest four-sided line. Ever wider gaps are bridged, for a way in and a way out."""
    from_ink = cv2.distanceTransform(1 - ink, cv2.DIST_L2, 3)
    for gap in 0.004, 0.04, 0.12:
        joined = (from_ink <= gap * max(ink.shape) / 2).astype(np.uint8)
        count, labels = cv2.connectedComponents(joined)
        inked_labels = labels * ink
        largest = np.argsort(-np.bincount(inked_labels.ravel(), minlength=count)[1:])[:4] + 1
        frames = []
        for label in largest:
            patch = (inked_labels == label).astype(np.uint8)
            for points in _with_and_without_small_parts(patch):
                corners = four_corners(points)
                if corners is not None and _is_drawn_along(corners, from_ink):
                    frames.append(corners)
        if frames:
            return max(frames, key=cv2.contourArea)
    return None


def _with_and_without_small_parts(patch: Array) -> list[Array]:
    """The points of a patch's outlines; and those of its long lines only, which leaves out a title's letters."""
    outlines, _ = cv2.findContours(patch, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    longest = max(len(outline) for outline in outlines)
    long_ones = [outline for outline in outlines if len(outline) > longest / 3]
    return [np.concatenate(outlines), np.concatenate(long_ones)]


def _is_drawn_along(corners: Array, from_ink: Array) -> bool:
    height, width = from_ink.shape
    if cv2.contourArea(corners) < _SMALLEST_FRAME * from_ink.size:
        return False
    for start, end in zip(corners, np.roll(corners, 1, axis=0), strict=True):
        xs, ys = np.linspace(start, end, 50).round().astype(int).T
        is_inked = from_ink[ys.clip(0, height - 1), xs.clip(0, width - 1)] < 0.02 * np.linalg.norm(end - start)
        if is_inked.mean() < 0.7:
            return False
    return True


def _main_patch(ink: Array, picture: Array) -> Array | None:
    """The corners of a square round the widest cluster of ink on the paper."""
    grey = cv2.morphologyEx(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), cv2.MORPH_CLOSE, np.ones((31, 31), np.uint8))
    _, is_light = cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY | cv2.THRESH_OTSU)
    outlines, _ = cv2.findContours(is_light, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not outlines:
        return None
    paper = cv2.fillConvexPoly(np.zeros_like(ink), cv2.convexHull(max(outlines, key=cv2.contourArea)), (1,))
    if grey.min() < 0.4 * grey.max():  # Else there is no table, only paper.
        ink = ink & cv2.erode(paper, disc(9))
    if not ink.any():
        return None
    joined = cv2.distanceTransform(1 - ink, cv2.DIST_L2, 3) < 0.07 * max(ink.shape)
    _, labels = cv2.connectedComponents(joined.astype(np.uint8))
    # A title has much ink in little room, so it is the room that counts.
    main = (labels == np.bincount(labels[joined]).argmax()) & (ink > 0)
    left, top, width, height = cv2.boundingRect(main.astype(np.uint8))
    side = max(width, height)
    if side**2 < _SMALLEST_FRAME * ink.size:
        return None
    left -= (side - width) // 2
    top -= (side - height) // 2
    return rectangle(left, top, left + side, top + side)


def _without_dots(ink: Array) -> Array:
    """The ink without the marks that are smaller than a space, which are crumbs and slips of the pen."""
    _, parts, sizes, _ = cv2.connectedComponentsWithStats(ink.astype(np.uint8))
    is_long = np.maximum(sizes[:, cv2.CC_STAT_WIDTH], sizes[:, cv2.CC_STAT_HEIGHT]) > 0.8 * PIXELS_A_SPACE
    return np.asarray(ink & is_long[parts.astype(int)])


def _middles_of_lines(ink: Array) -> Array:
    """The pixels that are furthest from the paper, so that a felt pen marks no more spaces than a fine one."""
    depth = cv2.distanceTransform(ink.astype(np.uint8), cv2.DIST_L2, 3)
    return np.asarray(ink & (depth > cv2.dilate(depth, np.ones((3, 3), np.uint8)) - 0.7))


def _rub_out_frame(lines: Array) -> None:
    """Follow each side of the frame as it wavers, so that none of it is taken for a hedge beside the border."""
    start = (MARGIN - 1) * PIXELS_A_SPACE
    usual = round(1.5 * PIXELS_A_SPACE)
    for turns in range(4):
        strip = np.rot90(lines, turns)[start : start + 3 * PIXELS_A_SPACE]
        outermost = np.where(strip.any(axis=0), strip.argmax(axis=0), usual)
        windows = np.lib.stride_tricks.sliding_window_view(np.pad(outermost, 24, "edge"), 49)
        frame = np.median(windows, axis=1)
        strip[np.arange(len(strip))[:, None] < frame + 0.45 * PIXELS_A_SPACE] = False


def _join_diagonals(hedges: Array, ink: Array) -> None:
    """Where two hedges meet only at a corner, add the inkier of the two spaces that would join them."""
    for row in range(SIDE - 1):
        for column in range(SIDE - 1):
            falling = [(row, column), (row + 1, column + 1)]
            rising = [(row + 1, column), (row, column + 1)]
            for pair, others in (falling, rising), (rising, falling):
                if all(hedges[at] for at in pair) and not any(hedges[at] for at in others):
                    hedges[max(others, key=lambda at: ink[at])] = True


def _thin(hedges: Array, length: Array) -> None:
    """Take off the spaces that a line only grazes, least ink first, wherever the line stays whole without them."""
    inner = [(row, column) for row, column in np.argwhere(hedges[1:-1, 1:-1]) + 1]
    for row, column in sorted(inner, key=lambda at: length[at]):
        around = hedges[row - 1 : row + 2, column - 1 : column + 2].copy()
        is_doubled = any(around[down : down + 2, across : across + 2].all() for down in (0, 1) for across in (0, 1))
        is_beside_border = min(row, column) == 1 or max(row, column) == SIDE - 2
        around[1, 1] = False
        _, parts = cv2.connectedComponents(around.astype(np.uint8), connectivity=4)
        neighbours = {parts[0, 1], parts[1, 0], parts[1, 2], parts[2, 1]} - {0}
        is_spare = is_doubled and not (is_beside_border and length[row, column] > 0.5)
        if len(neighbours) <= 1 and (is_spare or length[row, column] < 0.2):
            hedges[row, column] = False
