"""A quick tiling with no promise. Where it needs no extra brick it is the answer; elsewhere CP-SAT starts from it."""

import random
from collections import Counter
from collections.abc import Mapping

from minotaurus.design.bricks.patches import Bricks, Choice, Copies, Patch, covered
from minotaurus.design.bricks.shapes import CORNER, STUDS

_TRIES_FOR_EACH_PATCH = 12
_WEIGHT_OF_SINGLE = 5


def first_fit(job: list[Copies], stock: Mapping[str, int]) -> Choice:
    left = Counter(stock)
    choice = [
        [() if copies.patch.small else _lay_greedily(copies.patch, copies.weight, left) for _ in copies.offsets]
        for copies in job
    ]
    small = [
        (copies, chosen, index)
        for copies, chosen in zip(job, choice, strict=True)
        if copies.patch.small
        for index in range(len(chosen))
    ]
    for copies, chosen, index in small:
        chosen[index] = copies.patch.ways[0]
        _take(left, chosen[index], copies.weight)
    if sum(STUDS[shape] * count for shape, count in left.items()) < 0:
        return choice
    # Retile one patch at a time with what the others leave. Drawing lots among equals leads out of dead ends.
    lots = random.Random(0)
    for copies, chosen, index in small * _TRIES_FOR_EACH_PATCH:
        if not _shortage(left):
            break
        _take(left, chosen[index], -copies.weight)
        scores = []
        for way in copies.patch.ways:
            _take(left, way, copies.weight)
            scores.append((_shortage(left), lots.random(), way))
            _take(left, way, -copies.weight)
        chosen[index] = min(scores)[2]
        _take(left, chosen[index], copies.weight)
    return choice


def _lay_greedily(patch: Patch, weight: int, left: Counter[str]) -> Bricks:
    bare = set(patch.spaces)
    laid: list[Bricks] = []

    def lay(bricks: Bricks) -> None:
        laid.append(bricks)
        bare.difference_update(covered(bricks))
        _take(left, bricks, weight)

    def merit(bricks: Bricks) -> tuple[int, bool, int]:
        spaces = covered(bricks)
        beside = {other for space in spaces for other in space.neighbours() if other in bare}.difference(spaces)
        stranded = sum(bare.intersection(space.neighbours()).issubset(spaces) for space in beside)
        return -stranded - (len(bricks[0].spaces) == 1), left[bricks[0].shape] >= weight * len(bricks), len(spaces)

    # Corners fit in so few places that they go first.
    if left[CORNER] > 0:
        for placements in patch.placements.values():
            for bricks in placements:
                if bricks[0].shape == CORNER and left[CORNER] > 0 and bare.issuperset(covered(bricks)):
                    lay(bricks)
    for first, placements in patch.placements.items():
        if first in bare:
            lay(max((bricks for bricks in placements if bare.issuperset(covered(bricks))), key=merit))
    return tuple(brick for bricks in laid for brick in bricks)


def _take(left: Counter[str], bricks: Bricks, times: int) -> None:
    for brick in bricks:
        left[brick.shape] -= times


def _shortage(left: Counter[str]) -> int:
    """In studs. A 1x1 weighs more: it fits anywhere, and would otherwise stand in for every trade of longer bricks."""
    return sum(
        -count * (_WEIGHT_OF_SINGLE if shape == "1x1" else STUDS[shape]) for shape, count in left.items() if count < 0
    )
