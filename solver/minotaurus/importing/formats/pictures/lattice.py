"""The grid that a patch of ink was drawn on, and which of its spaces are inked.

Along each axis, the places where ink begins repeat at the grid's pitch, and so do those where it ends. The Fourier
transform gives that pitch and both phases, which cut the axis into strips: from a beginning to an end, and on to the
next beginning. If the first kind are walls, no crossing of the second kind is inked. Otherwise these are blocks.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from minotaurus.board.layout import MAX_SIDE, MIN_SIDE
from minotaurus.importing.drawing import MAX_SPACES

Mask = NDArray[np.bool_]
Floats = NDArray[np.float64]
Sums = NDArray[np.int32]
"""A summed-area table: for each corner between pixels, the ink above it and to its left."""

_PITCHES_TRIED = 5
_SHARE_OF_A_MARK = 0.3
"""A cell with more ink than this has a disc or the like in it."""


class _Axis(NamedTuple):
    """How the ink repeats across the patch or down it, in pixels."""

    length: int
    pitch: float
    start: float
    """Where a strip of ink begins."""
    thickness: float
    """The width of that strip."""

    @property
    def is_thin(self) -> bool:
        """Whether the strips of ink are lines, and not blocks."""
        return bool(self.thickness < self.pitch / 3 or self.thickness < 2.5 < self.pitch / 2.5)

    def strips(self) -> Floats:
        """The edges of walls and ways by turns, from a wall before the patch to one after it."""
        first = self.start % self.pitch - 2 * self.pitch
        starts = first + self.pitch * np.arange(int(self.length / self.pitch) + 5)
        return np.column_stack([starts, starts + self.thickness]).ravel()

    def blocks(self) -> Floats:
        """The edges of the blocks. They lie in the middle of the narrower strips, which are gaps or lines."""
        seam = self.start + self.thickness / 2
        if 2 * self.thickness > self.pitch:
            seam += self.pitch / 2
        edges = seam % self.pitch + self.pitch * np.arange(-1, int(self.length / self.pitch) + 2)
        return edges[(edges > -self.pitch / 2) & (edges < self.length + self.pitch / 2)]


class Reading(NamedTuple):
    """A grid that is laid over a patch of ink, and the spaces of it that are inked."""

    hedges: Mask
    columns: Floats
    """The edges of the columns, in pixels."""
    rows: Floats
    form: str
    """What it was read as, in words."""
    unclear: int = 0
    """How many spaces are neither inked nor clear."""
    stray: float = 0
    """The share of the ink that lies in the ways."""
    axes: tuple[_Axis, ...] = ()
    """Across and down, if walls and ways take turns."""

    @property
    def is_too_large(self) -> bool:
        """Whether it is past the limit for a maze."""
        return bool(max(self.hedges.shape) > MAX_SPACES)

    @property
    def has_thin_walls(self) -> bool:
        """Whether it is a maze of cells with lines between them."""
        return bool(self.axes) and self.axes[0].is_thin

    @property
    def has_narrow_ways(self) -> bool:
        """Whether the walls are clearly thicker than the ways, which suggests that the two are mistaken."""
        return any(axis.thickness > 0.6 * axis.pitch for axis in self.axes)

    @property
    def outline(self) -> float:
        """The length of the hedges' edges, in pixels."""
        hedges = np.pad(self.hedges, 1)
        upright = hedges[1:-1, 1:] ^ hedges[1:-1, :-1]
        level = hedges[1:, 1:-1] ^ hedges[:-1, 1:-1]
        return float(upright.sum(axis=1) @ np.diff(self.rows) + level.sum(axis=0) @ np.diff(self.columns))

    @property
    def is_credible(self) -> bool:
        """Whether the grid explains the ink well enough to be considered."""
        return self.unclear < 0.03 * self.hedges.size and self.stray < 0.45

    @property
    def doubt(self) -> float:
        """How badly the grid fits the ink. It is 0 for a perfect fit."""
        return self.unclear / self.hedges.size + self.stray / 5


def find(ink: Mask, is_exact: bool) -> Reading | None:
    """Read the ink on the coarsest grid that explains it about as well as any, or give None if there is no grid.

    `is_exact` says that a program drew every pixel. A small picture of that kind may have a pixel to a space.
    """
    height, width = ink.shape
    if min(height, width) < MIN_SIDE:
        return None
    sums = _sums(ink)
    readings = [reading for across, down in _grids(ink) if (reading := _read(ink, sums, across, down))]
    if is_exact and max(ink.shape) <= MAX_SIDE:
        # Only a perfect fit, with spaces of more than a pixel, is likelier than a pixel to a space.
        readings = [reading for reading in readings if not reading.doubt and np.diff(reading.columns[:3]).sum() > 3.5]
    if not readings:
        if is_exact and max(ink.shape) <= MAX_SPACES and _thickness(ink) < 1.5:
            return Reading(ink, np.arange(width + 1.0), np.arange(height + 1.0), "a picture with a pixel to a space")
        return None
    least_doubt = min(reading.doubt for reading in readings)
    coarsest = next(reading for reading in readings if reading.doubt <= least_doubt + 0.012)
    if coarsest.axes and (blocks := _blocks_instead(sums, coarsest, readings)):
        return blocks
    return _without_solution(ink, sums, coarsest) or coarsest


def _blocks_instead(sums: Sums, walls: Reading, readings: list[Reading]) -> Reading | None:
    """Hedges that stand far apart pass for walls on a coarser grid. Give their own, if it fits far better."""
    for reading in readings:
        # A very fine grid fits any drawing.
        if (
            reading.doubt
            or reading.has_thin_walls
            or min(np.diff(reading.rows).min(), np.diff(reading.columns).min()) < 4
        ):
            continue
        misfit = _misfit(sums, reading)
        fits_better = not reading.axes and _misfit(sums, walls) > misfit + 0.08
        if misfit < 0.1 and (fits_better or _misses_hedges(walls, reading)):
            return reading
    return None


def _misfit(sums: Sums, reading: Reading) -> float:
    """The ink outside the hedges and the paper within them, as a share of all the ink."""
    areas = np.outer(np.diff(reading.rows), np.diff(reading.columns))
    inked = _shares(sums, reading.columns, reading.rows, inset=0) * areas
    all_ink = max(1, sums[-1, -1])
    covered = inked[reading.hedges].sum()
    return float(abs(all_ink - covered) + areas[reading.hedges].sum() - covered) / float(all_ink)


def _misses_hedges(coarse: Reading, fine: Reading) -> bool:
    """Whether the coarse reading is not merely the fine one with its ways joined."""
    indexes = []
    for lines, edges in (coarse.rows, fine.rows), (coarse.columns, fine.columns):
        middles = (edges[1:] + edges[:-1]) / 2
        indexes.append((np.searchsorted(lines, middles) - 1).clip(0, len(lines) - 2))
    return bool((coarse.hedges[np.ix_(*indexes)] != fine.hedges).sum() > 0.005 * fine.hedges.sum())


def _without_solution(ink: Mask, sums: Sums, found: Reading) -> Reading | None:
    """A solution in the walls' own colour runs midway between them, and halves the pitch that is found.

    The sign of that is many posts missing, and all of them there at twice the pitch.
    """
    if not found.axes or found.hedges[::2, ::2].mean() >= 0.8:
        return None
    across, down = found.axes
    coarse = _as_walls(
        ink,
        sums,
        across._replace(pitch=2 * across.pitch, start=found.columns[0]),
        down._replace(pitch=2 * down.pitch, start=found.rows[0]),
    )
    if coarse is None or coarse.hedges[::2, ::2].mean() <= 0.97:
        return None
    return coarse if coarse.stray > 0.03 and 4 * across.thickness < across.pitch else None


def of_size(ink: Mask, size: tuple[int, int]) -> Reading:
    """Read the ink as so many spaces across and down. An odd number each way may be walls and ways by turns."""
    sums = _sums(ink)
    height, width = ink.shape
    columns, rows = size
    thickness = _thickness(ink)
    across = _Axis(width, (width - thickness) / (columns // 2), 0, thickness)
    down = _Axis(height, (height - thickness) / (rows // 2), 0, thickness)
    has_wider_ways = all(1.3 * thickness < axis.pitch - thickness for axis in (across, down))
    if columns % 2 and rows % 2 and has_wider_ways:
        walls = _as_walls(ink, sums, across, down)
        if walls and walls.hedges.shape == (rows, columns):
            return walls
    return _as_blocks(sums, np.linspace(0, width, columns + 1), np.linspace(0, height, rows + 1))


def to_the_edges(reading: Reading, corner: tuple[int, int], size: tuple[int, int]) -> Reading:
    """Extend a reading of blocks to the whole picture, if the picture's edges lie on its grid.

    A board with no border has green at its edge, which is no margin. `corner` is where the reading's patch begins in
    the picture, and `size` is the picture's.
    """
    paddings = []
    edges = []
    for lines, start, length in zip((reading.columns, reading.rows), corner, size, strict=True):
        pitch = (lines[-1] - lines[0]) / (len(lines) - 1)
        room = np.array([start + lines[0], length - start - lines[-1]]) / pitch
        is_even = np.ptp(np.diff(lines)) <= 0.1 * pitch
        if not is_even or np.abs(room - room.round()).max() > 0.15 or room.min() < -0.5:
            return reading
        before, after = room.round().astype(int)
        paddings.append((before, after))
        edges.append(lines[0] + pitch * np.arange(-before, len(lines) + after))
    if max(map(len, edges)) > MAX_SIDE + 1:
        return reading
    return reading._replace(hedges=np.pad(reading.hedges, paddings[::-1]), columns=edges[0], rows=edges[1])


def _thickness(ink: Mask) -> float:
    """The usual length of a run of ink."""
    changes = [np.flatnonzero(np.diff(np.pad(side, [(0, 0), (1, 1)]).ravel())) for side in (ink, ink.T)]
    runs = np.concatenate([at[1::2] - at[::2] for at in changes])
    return float(np.percentile(runs, 40)) if runs.size else 1


def _grids(ink: Mask) -> Iterator[tuple[_Axis, _Axis]]:
    """The grids on which the ink repeats, across and down: the coarsest first, and square cells before any others."""
    count = 1 << (32 * max(ink.shape)).bit_length()
    frequencies = np.fft.rfftfreq(count)
    spectra = []
    strengths = []
    for side in ink, ink.T:
        edges = np.array([column_counts(side[:, 1:] > side[:, :-1]), column_counts(side[:, 1:] < side[:, :-1])])
        spectra.append(np.fft.rfft(np.pad(edges, [(0, 0), (1, 0)]), count))
        strength = np.abs(spectra[-1]).sum(axis=0) / max(1, edges.sum())
        cells = frequencies * side.shape[1]
        strengths.append(np.where((cells > 1.5) & (cells < MAX_SPACES), strength, 0))

    def peaks(strength: Floats) -> list[int]:
        is_peak = (strength > np.roll(strength, 1)) & (strength >= np.append(strength[1:], 0))
        is_peak &= np.roll(strength, 1) > 0
        least = max(0.3, 0.7 * strength[is_peak].max(initial=0))
        strong = np.flatnonzero(is_peak & (strength >= least))
        strongest = strong[strength[strong] >= 0.97 * strength[strong].max(initial=0)]
        return sorted({*strong[:_PITCHES_TRIED].tolist(), *strongest[:1].tolist()})

    def axis(index: int, at: int) -> _Axis:
        # Each axis finds its own summit nearby, as a scan may be stretched a little.
        nearby = np.arange(int(0.97 * at), min(int(1.03 * at) + 1, len(frequencies)))
        at = int(nearby[strengths[index][nearby].argmax()])
        pitch = 1 / frequencies[at]
        start, end = -np.angle(spectra[index][:, at]) / (2 * np.pi) * pitch
        return _Axis(ink.shape[1 - index], pitch, start, (end - start) % pitch)

    square = [(at, at) for at in peaks(np.minimum(*strengths))]
    oblong = [(x, y) for x, y in product(peaks(strengths[0])[:1], peaks(strengths[1])[:1]) if 0.4 < x / y < 2.5]
    frequencies_to_try = square + oblong
    if square and oblong and not all(at > 0.9 * square[0][0] for at in oblong[0]):
        # Cells twice as wide as high are far rarer than a board whose hedges happen to stand in even columns.
        is_multiple = abs(max(oblong[0]) / min(oblong[0]) - 2) < 0.05
        if not is_multiple:
            frequencies_to_try = oblong + square
    return ((axis(0, x), axis(1, y)) for x, y in frequencies_to_try)


def _read(ink: Mask, sums: Sums, across: _Axis, down: _Axis) -> Reading | None:
    reading = _as_walls(ink, sums, across, down)
    if reading and reading.is_too_large and reading.doubt < 0.005 and reading.hedges[::2, ::2].mean() > 0.97:
        return reading  # It is plainly a maze, so the user can be told why it is refused.
    if reading is None:
        columns = across.blocks()
        rows = down.blocks()
        if min(len(columns), len(rows)) <= MIN_SIDE:
            return None
        reading = _trimmed(_as_blocks(sums, columns, rows))
    return None if min(reading.hedges.shape) < MIN_SIDE or reading.is_too_large else reading


def _as_blocks(sums: Sums, columns: Floats, rows: Floats) -> Reading:
    shares = _shares(sums, columns, rows, inset=0.18)
    return Reading(shares > 0.5, columns, rows, "a picture of blocks", _count_unclear(shares))


def _as_walls(ink: Mask, sums: Sums, across: _Axis, down: _Axis) -> Reading | None:
    """Read the strips as walls and ways by turns, or give None if the ink does not lie so.

    Even rows and columns are walls. So [::2, ::2] are the posts, [1::2, 1::2] the cells, and the rest the sides.
    """
    if any(min(axis.thickness, axis.pitch - axis.thickness) < 0.6 for axis in (across, down)):
        return None
    columns = across.strips()
    rows = down.strips()
    shares = _shares(sums, columns, rows, inset=0.2)
    is_thin = across.is_thin
    if is_thin:
        is_marked = shares[1::2, 1::2] > _SHARE_OF_A_MARK
        shares[1::2, ::2] = _inked_along_walls(ink, columns, rows, is_marked)
        shares[::2, 1::2] = _inked_along_walls(ink.T, rows, columns, is_marked.T).T
    hedges = shares > 0.55
    if is_thin:
        # A thin line may miss its post, so every end of a wall is given one.
        walls = np.pad(hedges, 1)
        walls[1::2, 1::2] = False
        hedges[::2, ::2] |= (walls[:-2, 1:-1] | walls[2:, 1:-1] | walls[1:-1, :-2] | walls[1:-1, 2:])[::2, ::2]
    kept = _within_border(hedges)
    if not kept:
        return None
    top, bottom, left, right = kept
    hedges = hedges[top:bottom, left:right]
    shares = shares[top:bottom, left:right]
    in_cells = shares[1::2, 1::2]
    in_walls = np.concatenate([shares[1::2, ::2].ravel(), shares[::2, 1::2].ravel()])
    most_filled = max(2 if is_thin else 0, 0.08 * in_cells.size)
    if (in_cells > 0.7).sum() > most_filled or not 0.1 < (in_walls > 0.55).mean() < 0.97:
        return None
    is_filled = in_cells > 0.7
    if across.thickness < 0.4 * across.pitch:
        # Between lines, ink in a cell that has a way in is a mark, such as a start or a goal.
        is_filled &= hedges[:-2:2, 1::2] & hedges[2::2, 1::2] & hedges[1::2, :-2:2] & hedges[1::2, 2::2]
    hedges[1::2, 1::2] = is_filled
    area = (across.pitch - across.thickness) * (down.pitch - down.thickness)
    stray = float(in_cells[~is_filled].sum() * area / max(1, sums[-1, -1]))
    unclear = _count_unclear(in_walls)
    if not is_thin:
        unclear += _count_unclear(shares[::2, ::2])
    cells = f"{in_cells.shape[1]} x {in_cells.shape[0]} cells"
    is_even = abs(across.pitch / across.thickness - 2) < 0.3
    form = "a picture of blocks" if is_even else f"a picture of lines, {cells} with thin walls"
    return Reading(hedges, columns[left : right + 1], rows[top : bottom + 1], form, unclear, stray, (across, down))


def _within_border(hedges: Mask) -> tuple[int, int, int, int] | None:
    """The top, bottom, left and right from the first inked wall to the last, or None if there are too few ways.

    Of a margin in the walls' own colour, one wall is left.
    """
    limits = []
    inked = np.ix_(hedges.any(axis=1), hedges.any(axis=0))
    for axis in 1, 0:
        lines = np.flatnonzero(hedges.any(axis=axis))
        ways = lines[~hedges[inked].all(axis=axis)]
        if ways.size < 3:
            return None
        limits += [int(ways[0]) // 2 * 2, (int(ways[-1]) + 1) // 2 * 2 + 1]
    return limits[0], limits[1], limits[2], limits[3]


def _trimmed(reading: Reading) -> Reading:
    """The reading without the rows and columns round it that have no ink."""
    rows = np.flatnonzero(reading.hedges.any(axis=1))
    columns = np.flatnonzero(reading.hedges.any(axis=0))
    if not rows.size:
        return reading
    top = rows[0]
    bottom = rows[-1] + 1
    left = columns[0]
    right = columns[-1] + 1
    hedges = reading.hedges[top:bottom, left:right]
    return reading._replace(
        hedges=hedges, rows=reading.rows[top : bottom + 1], columns=reading.columns[left : right + 1]
    )


def _inked_along_walls(ink: Mask, columns: Floats, rows: Floats, is_marked: Mask) -> Floats:
    """For each upright wall, the share of its length along which there is ink near it. A hand's line wanders.

    A mark comes near the middle of its cell's sides, so beside a marked cell a wall must run close and all the way.
    """
    thickness = columns[1] - columns[0]
    way = columns[2] - columns[1]
    along = np.pad(ink.cumsum(axis=1, dtype=np.int32), [(0, 0), (1, 0)])

    def inked_within(reach: float, inset: float) -> Floats:
        left = (columns[::2] - reach).round().astype(int).clip(0, ink.shape[1])
        right = (columns[1::2] + reach).round().astype(int).clip(0, ink.shape[1])
        is_near = along[:, right] - along[:, left] >= max(1, 0.3 * thickness)
        return _shares(_sums(is_near), np.arange(len(left) + 1.0), rows, inset)[1::2]

    shares = inked_within(way / 4, inset=0.2)
    if not is_marked.any():
        return shares
    marked = np.pad(is_marked, [(0, 0), (1, 1)])
    return np.where(marked[:, :-1] | marked[:, 1:], inked_within(way / 10, inset=0.04) > 0.85, shares)


def column_counts(mask: Mask) -> Sums:
    """How many pixels are set in each column."""
    return np.asarray(mask.view(np.uint8).sum(axis=0, dtype=np.uint16), np.int32)  # Narrow numbers add up faster.


def tile_counts(mask: Mask, tile: int) -> Sums:
    """How many pixels are set in each square tile. The last tiles may reach beyond the mask."""
    rows, columns = (np.append(np.arange(0, length, tile), length) for length in mask.shape)
    return np.diff(np.diff(_sums(mask)[np.ix_(rows, columns)], axis=0), axis=1)


def _sums(ink: Mask) -> Sums:
    return np.asarray(cv2.integral(ink.astype(np.uint8)), np.int32)


def _shares(sums: Sums, columns: Floats, rows: Floats, inset: float) -> Floats:
    """The share of each space that is inked, leaving out `inset` of it on each side. Beyond the patch is no ink."""
    limits = []
    sizes = []
    for edges, length in zip((rows, columns), sums.shape, strict=True):
        middles = (edges[1:] + edges[:-1]) / 2
        halves = np.diff(edges) * (0.5 - inset)
        first = np.minimum(np.floor(middles), np.round(middles - halves)).astype(int)
        last = np.maximum(first + 1, np.round(middles + halves)).astype(int)
        limits.append((first.clip(0, length - 1), last.clip(0, length - 1)))
        sizes.append(last - first)
    (top, bottom), (left, right) = limits
    inked = (
        sums[np.ix_(bottom, right)] - sums[np.ix_(top, right)] - sums[np.ix_(bottom, left)] + sums[np.ix_(top, left)]
    )
    return np.asarray(inked / np.outer(*sizes))


def _count_unclear(shares: Floats) -> int:
    return int(((shares > 0.28) & (shares < 0.78)).sum())
