"""The maze in a picture.

The picture is set straight, and its ink is told from its paper in each way that is plausible: either colour may be the
hedge, and a faint grid or a solution may lie among it. `lattice` reads each, and the one most like a maze is taken.
"""

import io
import math
import warnings
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps

from minotaurus.board.layout import BASEPLATE_SIDE, MAX_SIDE, MIN_SIDE
from minotaurus.errors import InputError
from minotaurus.files.drawings import Drawing, Framing, Point
from minotaurus.importing.mazes import lattice
from minotaurus.importing.mazes.lattice import Floats, Mask, Reading
from minotaurus.importing.mazes.signs import Cells
from minotaurus.wording import counted

MAX_PIXELS = 64_000_000
_LONGEST_SIDE = 30_000

_FORMATS = "PNG", "JPEG", "GIF", "BMP", "WEBP"
_WORKING_SIDE = 1400
_MOST_TILT = math.radians(15)
_LEAST_SCORE = 0.35

Box = tuple[int, int, int, int]


class _Ink(NamedTuple):
    mask: Mask
    is_dark: bool
    handicap: float
    """Against the plainer ways to tell ink from paper."""
    leaves_out_colours: bool


class _Attempt(NamedTuple):
    score: float
    reading: Reading
    ink: _Ink
    box: Box


def open_picture(data: bytes, longest: int = _WORKING_SIDE) -> tuple[Image.Image, tuple[int, int]]:
    """Upright, opaque and reduced; and the size that it had."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if (pixels := image.width * image.height) > MAX_PIXELS:
                raise Image.DecompressionBombError
            if max(image.size) > _LONGEST_SIDE:
                raise Image.DecompressionBombError
            image.draft("RGB", (longest, longest))
            drafted = image.size
            was = math.sqrt(pixels / (image.width * image.height))
            if image.mode.startswith("I"):
                image = image.convert("I").point(lambda level: level / 257)
            if image.mode not in ("RGB", "RGBA", "L") or image.has_transparency_data != (image.mode == "RGBA"):
                image = image.convert("RGBA" if image.has_transparency_data else "L" if image.mode in "1I" else "RGB")
            image.thumbnail((longest, longest), Image.Resampling.BOX, reducing_gap=None)
            was *= max(drafted) / max(image.size)
            image = ImageOps.exif_transpose(image) or image
    except Image.DecompressionBombError:
        raise InputError(
            f"the picture is beyond the limit of {MAX_PIXELS // 10**6} million pixels, and {_LONGEST_SIDE:,} a side"
        ) from None
    except Exception:  # Pillow's decoders raise many kinds.
        raise InputError("the picture is damaged or cut off") from None
    if image.mode == "RGBA":
        levels = np.asarray(image.convert("LA"), float)
        is_light = (levels[..., 0] * levels[..., 1]).sum() > 200 * levels[..., 1].sum() and levels[..., 0].max() > 0
        drawn = levels[..., 0][levels[..., 1] > 127]
        backdrop = "black" if is_light and drawn.size and drawn.min() > 128 else "white"
        image = Image.alpha_composite(Image.new("RGBA", image.size, backdrop), image)
    return image.convert("RGB"), (round(image.width * was), round(image.height * was))


def read_picture(data: bytes, framing: Framing) -> Drawing:
    image, (full_width, _) = open_picture(data)
    scale = full_width / image.width
    is_exact = _is_exact(image) and full_width == image.width
    if min(image.size) < MIN_SIDE:
        raise InputError(f"the picture is only {image.width} x {image.height} pixels")
    if framing.size and not MIN_SIDE <= min(framing.size) <= max(framing.size) <= MAX_SIDE:
        raise InputError(f"the size must be from {MIN_SIDE} to {MAX_SIDE} spaces each way")
    corners = [(x / scale, y / scale) for x, y in framing.corners] or _straight_corners(image)
    view, source = _straightened(image, corners, with_margin=bool(framing.corners))
    inks = list(_inks(view))
    if not inks:
        raise InputError("the picture is all of one colour")
    given = _box_of(corners, source) if framing.corners else None
    attempts = sorted(_attempts(inks, given, framing.size, is_exact and not corners), key=lambda it: -it.score)
    notes = []
    if attempts and (attempts[0].score >= _LEAST_SCORE or framing.size):
        best = attempts[0]
        if any(it.ink.is_dark != best.ink.is_dark and it.score > best.score - 0.05 for it in attempts):
            notes.append("Either the dark or the light could be the hedge.")
    else:
        ink = min(inks, key=lambda ink: ink.handicap + ink.mask.mean())
        left, top, right, bottom = box = given or _inked_box(ink.mask)
        best = _Attempt(0, lattice.without_grid(ink.mask[top:bottom, left:right], BASEPLATE_SIDE), ink, box)
        notes.append("No grid was found, so the drawing was fitted to the baseplate. If it has one, give its size.")
    cells = Cells(best.reading.hedges.tolist())
    if best.score and not (framing.corners or framing.size or cells.enclosure(cells.where([True]))):
        best = best._replace(reading=lattice.to_the_edges(best.reading, best.box[:2], view.size))
    reading = best.reading
    ink = best.ink
    if reading.unclear:
        notes.append(f"{counted(reading.unclear, 'space')} could not be made out clearly; compare with the picture.")
    if ink.leaves_out_colours or reading.stray > 0.004:
        notes.append("Marks in other colours or off the grid, such as a solution or letters, were left out.")
    hedge, green = ("dark", "light") if ink.is_dark else ("light", "dark")
    signs = tuple(tuple(hedge if inked else green for inked in row) for row in reading.hedges)
    meanings = {hedge: "hedge", green: "green"}
    return Drawing(signs, notes=tuple(notes), form=reading.form, meanings=meanings, framing=_found(best, source, scale))


def _is_exact(image: Image.Image) -> bool:
    """Drawn by a program in a few colours, with no smoothing."""
    return image.getcolors(16) is not None


def _found(attempt: _Attempt, source: Floats, scale: float) -> Framing:
    columns = attempt.reading.columns + attempt.box[0]
    rows = attempt.reading.rows + attempt.box[1]
    corners = _mapped(source, _corners(columns[0], rows[0], columns[-1], rows[-1])) * scale
    edges = tuple(tuple(((at - at[0]) / (at[-1] - at[0])).tolist()) for at in (columns, rows))
    return Framing(tuple((x, y) for x, y in corners.tolist()), (len(columns) - 1, len(rows) - 1), edges)


def _corners(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _mapped(matrix: Floats, points: Sequence[Point]) -> Floats:
    mapped = np.c_[points, np.ones(len(points))] @ matrix.T
    return np.asarray(mapped[:, :2] / mapped[:, 2:])


def _box_of(corners: Sequence[Point], source: Floats) -> Box:
    (left, top), _, (right, bottom), _ = (
        _mapped(np.linalg.inv(source).astype(float), corners).round().astype(int).tolist()
    )
    return left, top, right, bottom


def _straight_corners(image: Image.Image) -> list[Point]:
    """Those of a frame round the picture in which its edges line up best; none if they do already.

    The frame may be turned, sheared and narrower at one end, as a photograph taken from the side needs.
    """
    levels = np.asarray(image, np.int16)
    steps = [np.abs(np.diff(levels, axis=axis)).max(axis=2) for axis in (1, 0)]
    least = max(12, 0.4 * max(np.percentile(step, 99.7) for step in steps))
    side = max(image.size)
    centre = np.array(image.size) / 2
    edges = [np.argwhere(step >= least)[:, ::-1] for step in steps]
    if min(map(len, edges)) < 20 or side <= 64:
        return []
    # Drawn by lot and blurred, as the picture's own rows and columns would make any straight view look sharpest.
    lot = np.random.default_rng(0)
    samples = [points[lot.integers(len(points), size=8000)] for points in edges]
    samples = [(points + lot.random(points.shape) - centre) / side for points in samples]

    def sharpness(slants: Sequence[float]) -> float:
        shear_x, shear_y, narrow_x, narrow_y = slants
        total = 0.0
        for axis, (x, y) in enumerate(points.T for points in samples):
            along = (y + shear_y * x if axis else x + shear_x * y) / (1 + narrow_x * x + narrow_y * y)
            counts = np.bincount(((along + 1) * 2 * side).astype(int))
            total += float((np.convolve(counts, [1, 2, 3, 2, 1]) ** 2).sum())
        return total

    turns = np.linspace(-_MOST_TILT, _MOST_TILT, 151)
    slants = max(([turn, -turn, 0.0, 0.0] for turn in turns.tolist()), key=sharpness)
    for reach in 0.2, 0.05, 0.01, 0.002:
        for index in 3, 2, 0, 1:
            changes = np.linspace(-reach, reach, 21).tolist()
            slants = max(([*slants[:index], slants[index] + by, *slants[index + 1 :]] for by in changes), key=sharpness)
    if sharpness(slants) < 1.05 * sharpness([0, 0, 0, 0]):
        return []
    matrix = np.array([[1, slants[0], 0], [slants[1], 1, 0], [slants[2], slants[3], 1]])
    straight = _mapped(matrix, _corners(*(-centre / side), *(centre / side)))
    frame = _mapped(np.linalg.inv(matrix), _corners(*straight.min(axis=0), *straight.max(axis=0))) * side + centre
    return [(x, y) for x, y in frame.tolist()]


def _straightened(image: Image.Image, corners: Sequence[Point], with_margin: bool) -> tuple[Image.Image, Floats]:
    """The view in which the corners make a rectangle, and the matrix from its pixels to the picture's."""
    if not corners:
        return image, np.eye(3)
    points = np.array(corners, float)
    sides = np.roll(points, -1, axis=0) - points
    turns = sides[:, 0] * np.roll(sides[:, 1], -1) - sides[:, 1] * np.roll(sides[:, 0], -1)
    if len(points) != 4 or not np.abs(points).max() < 4 * max(image.size) or turns.min() < MIN_SIDE**2:
        raise InputError("give four corners in the picture, clockwise from the top left")
    lengths = np.hypot(*sides.T)
    size = np.array([lengths[::2].mean(), lengths[1::2].mean()])
    size = np.maximum(MIN_SIDE, (size * np.clip(1, 400 / size.max(), _WORKING_SIDE / size.max())).round())
    # Corners set by hand are a little off, so what lies just outside them is seen too.
    margin = round(0.02 * size.max()) * with_margin
    equations = [
        equation
        for (x, y), (u, v) in zip(_corners(margin, margin, *(size + margin)), corners, strict=True)
        for equation in ([x, y, 1, 0, 0, 0, -x * u, -y * u], [0, 0, 0, x, y, 1, -x * v, -y * v])
    ]
    terms = np.linalg.solve(equations, points.ravel())
    # Beyond the picture its edge goes on, since a patch of any one colour would make edges of its own.
    levels = np.asarray(image)
    ys, xs = np.ogrid[0.5 : size[1] + 2 * margin, 0.5 : size[0] + 2 * margin]
    depth = terms[6] * xs + terms[7] * ys + 1
    u, v = ((terms[at] * xs + terms[at + 1] * ys + terms[at + 2]) / depth for at in (0, 3))
    nearest = levels[v.astype(int).clip(0, image.height - 1), u.astype(int).clip(0, image.width - 1)]
    view = Image.fromarray(nearest)
    smooth = image.convert("RGBA").transform(
        view.size, Image.Transform.PERSPECTIVE, terms.tolist(), Image.Resampling.BILINEAR
    )
    view.paste(smooth, mask=smooth)
    return view, np.append(terms, 1).reshape(3, 3)


def _inks(image: Image.Image) -> Iterator[_Ink]:
    seen: list[Mask] = []
    levels = np.asarray(image, np.float32)
    for lit in [levels] if _is_flat(levels) else [_evenly_lit(image, levels), levels]:
        for ink in _inks_in(lit):
            sample = ink.mask[::2, ::2] if ink.mask.size > 100_000 else ink.mask
            least = min(sample.sum(), (~sample).sum()) * 0.08 * (not _is_exact(image))
            if ink.mask.any() and all((sample != other).sum() > least for other in seen):
                seen.append(sample)
                yield ink


def _is_flat(levels: NDArray[np.float32]) -> bool:
    """Nearly all of two colours, and so in no need of better light."""
    left = sample = levels[::3, ::3].reshape(-1, 3)
    for _ in range(2):
        left = left[np.abs(left - _commonest(left)).max(axis=1) > 14] if len(left) else left
    return len(left) < 0.22 * len(sample)


def _evenly_lit(image: Image.Image, levels: NDArray[np.float32]) -> NDArray[np.float32]:
    """Divided by the brightness of the paper, which is what is left when all narrow dark things are closed over."""
    grey = image.convert("L").filter(ImageFilter.BoxBlur(1))
    tile = max(1, max(image.size) // 48)
    tiles = _pooled(np.asarray(grey), tile).max(axis=(1, 3))
    closed = Image.fromarray(np.pad(tiles, 4, "edge")).filter(ImageFilter.MaxFilter(7)).filter(ImageFilter.MinFilter(7))
    box = 4, 4, 4 + image.width / tile, 4 + image.height / tile
    paper = np.asarray(closed.resize(image.size, Image.Resampling.BILINEAR, box), np.float32)
    return np.asarray(levels * (paper.max() / np.maximum(paper, 0.25 * paper.max() + 1))[..., None], np.float32)


def _pooled(values: NDArray[np.generic], tile: int) -> NDArray[np.generic]:
    padded = np.pad(values, [(0, -length % tile) for length in values.shape])
    return padded.reshape(padded.shape[0] // tile, tile, -1, tile)


def _inks_in(levels: NDArray[np.float32]) -> Iterator[_Ink]:
    stride = 1 + levels.size // 600_000
    sample = levels[::stride, ::stride].reshape(-1, 3)
    ground = _commonest(sample)
    away = levels - ground
    offsets = sample - ground
    distance = np.sqrt(np.einsum("yxc,yxc->yx", away, away))
    distances = np.linalg.norm(offsets, axis=1)
    if (furthest := np.percentile(distances, 99.8)) < 20 and (furthest := distances.max()) < 40:
        return
    left = offsets[distances > 0.45 * furthest]
    is_mixed = False
    for rank in range(3):
        # A colour lies along a ray from the ground's, as do its blends with the ground at the edges of a line.
        ray = _commonest(255 * left / np.linalg.norm(left, axis=1, keepdims=True) + 255) - 255
        ray /= np.linalg.norm(ray)
        is_its = left @ ray > 0.93 * np.linalg.norm(left, axis=1)
        peak = np.percentile(left[is_its] @ ray, 80)
        along = away @ ray
        is_other = (along < 0.9 * distance) & (distance > 0.3 * peak)
        is_mixed = bool((is_other & (distance > 0.5 * peak)).mean() > 0.0004)
        is_dark = bool(ray.sum() < 0)
        if not rank:
            yield _Ink(distance < 0.5 * peak, not is_dark, 0, is_mixed)
        for level, handicap in (0.5, 0), (0.3, 0.02), (0.75, 0.02):
            yield _Ink((along > level * peak) & ~is_other, is_dark, handicap + 0.01 * rank, is_mixed)
        if not rank and is_mixed:
            yield _Ink(distance > 0.4 * peak, is_dark, 0.06, False)
        if len(left := left[~is_its]) < 0.003 * len(sample):
            break


def _commonest(colours: NDArray[np.float32]) -> NDArray[np.float32]:
    bins = (colours // 24).astype(int) @ [4096, 64, 1]
    return np.asarray(np.median(colours[bins == np.bincount(bins).argmax()], axis=0), np.float32)


def _attempts(inks: list[_Ink], given: Box | None, size: tuple[int, int] | None, is_exact: bool) -> Iterator[_Attempt]:
    for ink in inks:
        edges = ink.mask[1:, 1:] ^ ink.mask[:-1, 1:] | ink.mask[1:, 1:] ^ ink.mask[1:, :-1]
        for box in dict.fromkeys([_inked_box(ink.mask), _main_box(ink.mask, edges), *filter(None, [given])]):
            left, top, right, bottom = box
            if min(right - left, bottom - top) < MIN_SIDE:
                continue
            part = ink.mask[top:bottom, left:right]
            reading = lattice.find(part, is_exact)
            # A grid that is found is more exact than one that is spread between the corners.
            if size and not (reading and reading.hedges.shape == size[::-1]):
                reading = lattice.of_size(part, size) if box == (given or box) else None
            if reading and (size or reading.is_credible):
                cells = Cells(reading.hedges.tolist())
                score = cells.likeness(cells.where([True])) * min(1, reading.hedges.size / 49) ** 0.5
                seen = edges[max(0, top - 1) : bottom, max(0, left - 1) : right].sum()
                score *= (seen / max(1, edges.sum())) ** 0.15 * min(1, 1.3 * reading.outline / max(1, seen)) ** 0.4
                score -= 2 * reading.doubt + 0.01 * min(10, reading.unclear)
                score -= ink.handicap + 0.08 * (not ink.is_dark) + 0.1 * reading.has_narrow_ways
                yield _Attempt(score, reading, ink, box)


def _inked_box(mask: Mask) -> Box:
    """Specks aside."""
    columns, rows = (np.flatnonzero(mask.mean(axis) > 0.006) for axis in (0, 1))
    return (columns[0], rows[0], columns[-1] + 1, rows[-1] + 1) if columns.size and rows.size else (0, 0, 1, 1)


def _main_box(mask: Mask, edges: Mask) -> Box:
    """Round the most intricate patch of ink and those that reach into it: without a title, a frame or a table."""
    tile = 1 + max(mask.shape) // 160
    weights = _pooled(np.pad(edges, (0, 1)), tile).sum(axis=(1, 3))
    cells = Cells(_pooled(mask, tile).max(axis=(1, 3)).tolist())
    found = []
    for patch in cells.parts(cells.where([True]))[:300]:
        rows, columns = np.divmod(patch, cells.stride)
        # A frame is long, but has no more edge than its outline.
        weight = weights[rows, columns].sum() - 3.5 * tile * (np.ptp(rows) + np.ptp(columns))
        found.append((weight, np.array([columns.min(), rows.min(), -columns.max(), -rows.max()])))
    (most, main), *others = sorted(found, key=lambda pair: -pair[0])
    for weight, box in others:
        overlaps = (box[:2] <= -main[2:]).all() and (main[:2] <= -box[2:]).all()
        if not (box < main).all() and (overlaps or weight > abs(most) / 2):
            main = np.minimum(main, box)
    left, top, right, bottom = (np.abs(main) + np.array([0, 0, 1, 1])) * tile
    inner = _inked_box(mask[top:bottom, left:right])
    return left + inner[0], top + inner[1], left + inner[2], top + inner[3]
