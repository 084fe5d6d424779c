"""Covering spaces with bricks, with as few as possible beyond those at hand.

A first fit is the answer where counting shows that none is better. Elsewhere CP-SAT starts from it.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from minotaurus.board.spaces import Space
from minotaurus.bricks.first_fit import first_fit, lay_in_rows
from minotaurus.bricks.patches import Assignment, Bricks, Copies, covered, split_into_patches
from minotaurus.bricks.shapes import STUDS, Brick
from minotaurus.bricks.tiling_model import improve, move_fewest
from minotaurus.work.control import Control

_SECONDS_FOR_FIRST_FIT = 0.3
"""It gets this long even after a stop, since a tiling in mere rows is a poor answer."""
_SHARE_FOR_FILLING_GAPS = 0.2


@dataclass(frozen=True)
class Tiling:
    """Bricks that cover some spaces exactly."""

    bricks: tuple[Brick, ...]
    extra: tuple[Brick, ...]
    """Those of the bricks that are not at hand."""
    fewest_extra: int
    """No tiling has fewer extra bricks than this."""

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no tiling has fewer extra bricks."""
        return len(self.extra) == self.fewest_extra

    @cached_property
    def used(self) -> Counter[str]:
        """How many bricks of each shape it takes."""
        return Counter(brick.shape for brick in self.bricks)


def tile(
    regions: Iterable[Iterable[Space]],
    stock: Mapping[str, int],
    on_sale: Iterable[str],
    control: Control,
    far_corner: Space | None = None,
) -> Tiling:
    """Cover the regions with the fewest bricks beyond the `stock`. If `control` stops, the best so far is returned.

    No brick lies in two regions. An extra brick has a shape that is `on_sale` or in the stock. With a `far_corner`, the
    tiling is the same after a half turn of the board that ends there.
    """
    shapes = usable_shapes(stock, on_sale)
    regions = [list(region) for region in regions]
    bricks = None
    fewest = 0
    begun = control.seconds

    def check() -> None:
        if control.seconds > begun + _SECONDS_FOR_FIRST_FIT:
            control.check()

    with control.until_stopped():
        job = [copies for region in regions for copies in split_into_patches(region, shapes, far_corner)]
        choice = first_fit(job, stock, check)
        bricks = _laid_out(job, choice, far_corner)
        fewest = _fewest_by_counting(job, stock, shapes)
        if len(beyond_stock(bricks, stock)) > fewest:
            choice, fewest = improve(job, stock, choice, fewest, control)
            bricks = _laid_out(job, choice, far_corner)
    if bricks is None:
        bricks = tuple(sorted(brick for region in regions for brick in lay_in_rows(region, shapes, far_corner)))
    return Tiling(bricks, beyond_stock(bricks, stock), fewest)


def retile(
    regions: Sequence[Sequence[Space]],
    standing: frozenset[Brick],
    afresh: Tiling,
    stock: Mapping[str, int],
    on_sale: Iterable[str],
    control: Control,
) -> tuple[Tiling, bool]:
    """Cover the regions so that the fewest bricks are taken off and put on, and say whether that is proved.

    Each of the `standing` bricks lies within one region. The tiling takes no more extra bricks than `afresh`, which
    covers the same regions and takes no notice of what stands.
    """
    shapes = usable_shapes(stock, on_sale)

    def tiling_of(bricks: Iterable[Brick]) -> Tiling:
        # What stands is at hand, so it is counted first.
        in_order = sorted(bricks, key=lambda brick: (brick not in standing, brick))
        return Tiling(tuple(sorted(in_order)), beyond_stock(in_order, stock), afresh.fewest_extra)

    def cost(tiling: Tiling) -> tuple[int, int]:
        return len(tiling.extra), len(standing.symmetric_difference(tiling.bricks))

    built_on = set(covered(tuple(standing)))
    gaps = [[space for space in region if space not in built_on] for region in regions]
    loose = Counter(stock) - Counter(brick.shape for brick in standing)
    with control.share_of_time(_SHARE_FOR_FILLING_GAPS):
        filling = tile(gaps, loose, shapes, control)
    best = min(tiling_of([*standing, *filling.bricks]), tiling_of(afresh.bricks), key=cost)
    if cost(best) == (0, 0):
        return best, True
    proved = False
    with control.until_stopped():
        job = [copies for region in regions for copies in split_into_patches(region, shapes, None, standing)]
        choice, proved = move_fewest(job, stock, _as_choice(job, best.bricks, control), len(best.extra), control)
        best = tiling_of(_laid_out(job, choice, None))
    return best, proved


def _as_choice(job: list[Copies], bricks: Bricks, control: Control) -> Assignment:
    """A tiling in the model's terms. A small patch gets the listed way that has the same bricks and moves fewest."""
    brick_from = {brick.spaces[0]: brick for brick in bricks}

    def sizes(way: Bricks) -> list[str]:
        return sorted(brick.shape for brick in way)

    choice: Assignment = []
    for copies in job:
        control.check()
        patch = copies.patch
        choice.append([])
        for top, left in copies.offsets:
            spaces = [Space(top + row, left + column) for row, column in patch.spaces]
            laid = tuple(brick_from[space].moved(Space(-top, -left)) for space in spaces if space in brick_from)
            if patch.small:
                laid = min((way for way in patch.ways if sizes(way) == sizes(laid)), key=patch.added_moves)
            choice[-1].append(laid)
    return choice


def usable_shapes(stock: Mapping[str, int], on_sale: Iterable[str]) -> tuple[str, ...]:
    """The shapes that a tiling may use, in the order of a parts list."""
    allowed = {*on_sale, *stock}
    return tuple(shape for shape in STUDS if shape in allowed)


def beyond_stock(bricks: Iterable[Brick], stock: Mapping[str, int]) -> tuple[Brick, ...]:
    """The bricks for which the stock has run out, when they are laid in order."""
    left = Counter(stock)
    extra = []
    for brick in bricks:
        left[brick.shape] -= 1
        if left[brick.shape] < 0:
            extra.append(brick)
    return tuple(extra)


def _fewest_by_counting(job: list[Copies], stock: Mapping[str, int], shapes: tuple[str, ...]) -> int:
    """A lower bound from the 1x1 bricks that small patches cannot do without, and from the studs that are short."""
    singles = sum(copies.count * copies.patch.fewest_singles for copies in job)
    extra_singles = max(0, singles - stock.get("1x1", 0))
    area = sum(copies.count * len(copies.patch.spaces) for copies in job)
    studs_short = area - extra_singles - sum(STUDS[shape] * count for shape, count in stock.items())
    return extra_singles + max(0, math.ceil(studs_short / max(STUDS[shape] for shape in shapes)))


def _laid_out(job: list[Copies], choice: Assignment, far_corner: Space | None) -> tuple[Brick, ...]:
    bricks = {
        brick.moved(offset)
        for copies, chosen in zip(job, choice, strict=True)
        for offset, way in zip(copies.offsets, chosen, strict=True)
        for brick in way
    }
    if far_corner:
        bricks |= {brick.turned(far_corner) for brick in bricks}
    return tuple(sorted(bricks))
