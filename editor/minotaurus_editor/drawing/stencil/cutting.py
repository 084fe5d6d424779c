"""What is left of a cut-out stencil's page once it is cut, and the labels on it, no two on one space."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from minotaurus.board import Space
from minotaurus.bricks import HEDGES, WALLS, Element
from minotaurus_editor.drawing.stencil.bridges import paper_of
from minotaurus_editor.drawing.stencil.regions import Region

_FARTHEST_LABEL = 3
_LONGEST_BANNER = 9
_SHORTEST_BANNER = 4
_LETTERS_TO_A_SPACE = 9, 14
"""How many letters of a direction go on one space: in good type, and in small."""

Wording = Callable[[Sequence[Element]], list[str]]
"""Gives a page's directions, once its anchors are known."""


@dataclass(frozen=True)
class Label:
    """The name of a brick, written on the paper near its opening."""

    piece: Element
    at: Space
    box: Region
    """The spaces that it may fill, `at` among them."""
    points_to: Space | None
    """The brick's space beside `at`. A label that has no room beside its brick gives its coordinates instead."""


@dataclass(frozen=True)
class Labelling:
    """Where everything is written on one page, and which spaces stay `blank`."""

    labels: tuple[Label, ...]
    anchors: tuple[Element, ...]
    """Two bricks far apart, unless the page has fewer."""
    banners: tuple[Region, ...]
    """Stretches of a row, where there are any, to say which page this is."""
    directions: tuple[tuple[str, Region | None], ...]
    """Each with the blank spaces that hold it, or with None if the paper has no room."""
    blank: frozenset[Space]


@dataclass(frozen=True)
class CutOut:
    """One page of a cut-out stencil."""

    paper: frozenset[Space]
    openings: tuple[Element, ...]
    bridges: tuple[Element, ...]
    labelling: Labelling


def cut_out(
    region: Region,
    pieces: tuple[Element, ...],
    piece_at: Mapping[Space, Element],
    bridges: set[Element],
    marked: Iterable[Space],
    half: bool,
    wording: Wording,
) -> CutOut:
    """Work out one page. `marked` spaces get no writing, and a `half` stencil is labelled for both its uses."""
    paper = paper_of(region, piece_at, bridges)
    openings = tuple(piece for piece in pieces if piece not in bridges)
    labelling = place_labels(region, openings, paper.difference(piece_at, marked), half, wording)
    return CutOut(frozenset(paper), openings, tuple(piece for piece in pieces if piece in bridges), labelling)


def place_labels(
    region: Region, openings: Collection[Element], blank: Iterable[Space], twice: bool, wording: Wording
) -> Labelling:
    """Find blank spaces for the labels, the directions and the banners, in that order of need.

    A stencil that is used `twice` has two banners.
    """
    free = set(blank)
    sides = {piece: _sides(piece, region, free) for piece in openings}
    labels: dict[Element, Label] = {}
    # Those with the least choice go first.
    for piece in sorted(openings, key=lambda piece: len(sides[piece])):
        for at, points_to in sides[piece]:
            if at in free:
                free.remove(at)
                labels[piece] = Label(piece, at, _box(at), points_to)
                break
    anchors = _choose_anchors(region, openings, labels)
    for piece in openings:
        if piece not in labels and (nearest := _nearest(piece, free)):
            free.remove(nearest)
            labels[piece] = Label(piece, nearest, _box(nearest), None)
    plain = {piece for piece, label in labels.items() if piece.kind in (HEDGES, WALLS) and label.points_to}
    beside = [
        piece
        for piece, label in labels.items()
        if piece in plain and label.points_to and label.at.row == label.points_to.row
    ]
    wordy = [piece for piece in anchors if piece in plain] + [piece for piece in labels if piece not in plain]
    # They grow by turns, so that none takes all the room of its neighbour.
    for widest, tallest in (2, 1), (3, 1), (3, 2):
        for piece in wordy:
            labels[piece] = _enlarged(labels[piece], free, widest, tallest)
    directions = _place_directions(wording(anchors), region, free)
    for piece in beside:  # The pointer takes some of their one space.
        labels[piece] = _enlarged(labels[piece], free, 2, 1)
    banners = [_take_banner(region, free)]
    if twice:
        banners.append(_take_banner(region, free))
    return Labelling(tuple(labels.values()), anchors, tuple(filter(None, banners)), directions, frozenset(free))


def _box(space: Space) -> Region:
    return Region(space.row, space.column, space.row + 1, space.column + 1)


def _sides(piece: Element, region: Region, free: set[Space]) -> list[tuple[Space, Space]]:
    """Each blank space beside the brick, with the brick's space there: best in the middle of a long side."""
    row = sum(space.row for space in piece.spaces) / len(piece.spaces)
    column = sum(space.column for space in piece.spaces) / len(piece.spaces)

    def awkwardness(side: tuple[Space, Space]) -> tuple[float, int]:
        at = side[0]
        return round(abs(at.row - row) ** 2 + abs(at.column - column) ** 2, 3), -len(free.intersection(at.neighbours()))

    found = [(at, space) for space in filter(region.holds, piece.spaces) for at in space.neighbours() if at in free]
    return sorted(found, key=awkwardness)


def _nearest(piece: Element, free: set[Space]) -> Space | None:
    """The free space that is nearest to a brick, if any is close enough for its label."""
    row, column = piece.spaces[0]
    steps = range(-_FARTHEST_LABEL, _FARTHEST_LABEL + 1)
    near = [(abs(down) + abs(across), Space(row + down, column + across)) for down in steps for across in steps]
    return next((space for _, space in sorted(near) if space in free), None)


def _enlarged(label: Label, free: set[Space], widest: int, tallest: int) -> Label:
    """The label with the blank rows and columns next to it, up to a size. They are taken out of `free`."""
    box = label.box
    for side, step in ("right", 1), ("left", -1), ("bottom", 1), ("top", -1):
        larger = box._replace(**{side: getattr(box, side) + step})
        gained = set(larger.spaces()).difference(box.spaces())
        if larger.width <= widest and larger.height <= tallest and gained <= free:
            free -= gained
            box = larger
    return replace(label, box=box)


def _choose_anchors(
    region: Region, openings: Collection[Element], beside: Mapping[Element, Label]
) -> tuple[Element, ...]:
    """At best, hedge bricks that are at hand, lie wholly on the page and have a label beside them."""
    whole = [piece for piece in beside if all(map(region.holds, piece.spaces))]
    hedges = [piece for piece in whole if piece.kind == HEDGES and not piece.extra]
    candidates = next((group for group in (hedges, whole, list(beside)) if len(group) > 1), list(openings))
    if len(candidates) < 2:
        return tuple(candidates)
    pairs = []
    for slope in 1, -1:
        ranked = sorted((piece.spaces[0].row + slope * piece.spaces[0].column, piece) for piece in candidates)
        pairs.append((ranked[-1][0] - ranked[0][0], ranked[0][1], ranked[-1][1]))
    return tuple(sorted(max(pairs)[1:]))


def _place_directions(texts: list[str], region: Region, free: set[Space]) -> tuple[tuple[str, Region | None], ...]:
    """In reading order as far as the paper allows. Small type is used only if that finds room for more of them."""
    attempts = []
    for letters in _LETTERS_TO_A_SPACE:
        left = set(free)
        after = Space(region.top, region.left)
        boxes = []
        for text in texts:
            box = _find_box(math.ceil(len(text) / letters) + 1, region, left, after)
            boxes.append(box)
            if box:
                left.difference_update(box.spaces())
                after = Space(box.top, box.left)
        attempts.append(boxes)
        if None not in boxes:
            break
    boxes = min(attempts, key=lambda boxes: boxes.count(None))
    free.difference_update(space for box in boxes if box for space in box.spaces())
    return tuple(zip(texts, boxes, strict=True))


def _find_box(area: int, region: Region, free: set[Space], after: Space) -> Region | None:
    """Blank spaces for text that runs across, or failing that up, the page. The edges hold coordinates, so go last."""
    across = [(height, math.ceil(area / height)) for height in (1, 2, 3, 4) if height == 1 or area / height > 2]
    upwards = [(width, height) for height, width in across[:2] if width > 2 * height]
    starts = sorted(free, key=lambda at: (at.row == region.top or at.column == region.left, at < after, at))
    for sizes in across, upwards:
        for row, column in starts:
            for height, width in sizes:
                if all(at in free for at in product(range(row, row + height), range(column, column + width))):
                    return Region(row, column, row + height, column + width)
    return None


def _take_banner(region: Region, free: set[Space]) -> Region | None:
    """The middle of the longest blank stretch, off the edges if possible, where the coordinates go."""
    stretches = []
    for row in range(region.top, region.bottom):
        start = region.left + 1
        for column in range(start, region.right):
            if Space(row, column) not in free or column == region.right - 1:
                length = min(column - start, _LONGEST_BANNER)
                left = (start + column - length) // 2
                if length >= _SHORTEST_BANNER:
                    stretches.append(Region(row, left, row + 1, left + length))
                start = column + 1
    if not stretches:
        return None

    def merit(found: Region) -> tuple[bool, int, int]:
        around = Region(found.top - 1, found.left - 1, found.bottom + 1, found.right + 1)
        return region.top < found.top < region.bottom - 1, found.width, len(free.intersection(around.spaces()))

    banner = max(stretches, key=merit)
    free.difference_update(banner.spaces())
    return banner
