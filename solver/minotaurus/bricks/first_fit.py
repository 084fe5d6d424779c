"""Quick tilings that promise nothing: the first fit, and for when even that takes too long, plain rows."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from minotaurus.board.spaces import Space
from minotaurus.bricks.patches import Assignment, Bricks, Copies, Patch, covered
from minotaurus.bricks.shapes import CORNER, STRAIGHT, STUDS, Brick, bricks_from, half_turn

_TRIES_FOR_EACH_PATCH = 12
_WEIGHT_OF_SINGLE = 5


def first_fit(job: list[Copies], stock: Mapping[str, int], check: Callable[[], None]) -> Assignment:
    """Tile large patches greedily, and then trade among the small ones to stay within the stock.

    `check` is called often, and may raise to end the work.
    """
    left = Counter(stock)
    choice = [
        [() if copies.patch.small else _lay_greedily(copies.patch, copies.weight, left, check) for _ in copies.offsets]
        for copies in job
    ]
    small = [
        (copies, chosen, index)
        for copies, chosen in zip(job, choice, strict=True)
        if copies.patch.small
        for index in range(len(chosen))
    ]
    for copies, chosen, index in small:
        check()
        chosen[index] = copies.patch.ways[0]
        _take(left, chosen[index], copies.weight)
    if sum(STUDS[shape] * count for shape, count in left.items()) < 0:
        return choice
    # Retile one patch at a time with what the others leave. Drawing lots among equals leads out of dead ends.
    lots = random.Random(0)
    rounds = small * _TRIES_FOR_EACH_PATCH
    for copies, chosen, index in rounds:
        check()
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


def lay_in_rows(region: list[Space], shapes: tuple[str, ...], far_corner: Space | None) -> Iterator[Brick]:
    """Tile a region with the longest straight brick that fits at each space, whatever the stock."""
    bare = {space for space in region if not far_corner or space < half_turn(space, far_corner)}
    straight = [shape for shape in reversed(STRAIGHT) if shape in shapes]
    for first in sorted(region):
        if first in bare:
            brick = next(bricks_from(first, bare, straight))
            bare.difference_update(brick.spaces)
            yield brick
            if far_corner:
                yield brick.turned(far_corner)
        elif far_corner and first == half_turn(first, far_corner):
            yield Brick((first,), "1x1")


def _lay_greedily(patch: Patch, weight: int, left: Counter[str], check: Callable[[], None]) -> Bricks:
    bare = set(patch.spaces)
    laid: list[Bricks] = []

    def lay(bricks: Bricks) -> None:
        check()
        laid.append(bricks)
        bare.difference_update(covered(bricks))
        _take(left, bricks, weight)

    def merit(bricks: Bricks) -> tuple[int, bool, int]:
        """First that it leaves no space that only a 1x1 could fill, then that it is at hand, then its size."""
        spaces = covered(bricks)
        beside = {other for space in spaces for other in space.neighbours() if other in bare}.difference(spaces)
        stranded = sum(bare.intersection(space.neighbours()).issubset(spaces) for space in beside)
        singles = stranded + 1 if len(bricks[0].spaces) == 1 else stranded
        at_hand = left[bricks[0].shape] >= weight * len(bricks)
        return -singles, at_hand, len(spaces)

    # Corners fit in so few places that they go first.
    for first in patch.spaces:
        if left[CORNER] <= 0:
            break
        check()
        for bricks in patch.placements(first):
            if bricks[0].shape == CORNER and left[CORNER] > 0 and bare.issuperset(covered(bricks)):
                lay(bricks)
    for first in patch.spaces:
        if first in bare:
            lay(max((bricks for bricks in patch.placements(first) if bare.issuperset(covered(bricks))), key=merit))
    return tuple(brick for bricks in laid for brick in bricks)


def _take(left: Counter[str], bricks: Bricks, times: int) -> None:
    """Take the bricks out of what is left, or with a negative number of times put them back."""
    for brick in bricks:
        left[brick.shape] -= times


def _shortage(left: Counter[str]) -> int:
    """The studs that are short.

    A 1x1 weighs more: it fits anywhere, and would stand in for every trade of longer bricks.
    """
    return sum(
        -count * (_WEIGHT_OF_SINGLE if shape == "1x1" else STUDS[shape]) for shape, count in left.items() if count < 0
    )
