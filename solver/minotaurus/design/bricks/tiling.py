"""Covering spaces with bricks, with as few as possible beyond those at hand."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from minotaurus.board.spaces import Space
from minotaurus.design.bricks.first_fit import first_fit
from minotaurus.design.bricks.patches import Choice, Copies, bricks_used, split_job
from minotaurus.design.bricks.shapes import STUDS, Brick
from minotaurus.search.control import Control


@dataclass(frozen=True)
class Tiling:
    bricks: tuple[Brick, ...]
    extra: tuple[Brick, ...]
    """Those of the bricks that are not at hand."""
    fewest_extra: int
    """No tiling has fewer extra bricks than this."""

    @property
    def optimal(self) -> bool:
        return len(self.extra) == self.fewest_extra

    @cached_property
    def used(self) -> Counter[str]:
        return Counter(brick.shape for brick in self.bricks)


def tile(
    regions: Iterable[Iterable[Space]],
    stock: Mapping[str, int],
    on_sale: Iterable[str],
    control: Control,
    far_corner: Space | None = None,
) -> Tiling:
    """No brick lies in two regions. An extra brick has a shape that is `on_sale` or in the stock.

    With a `far_corner`, the tiling is the same after a half turn of the board that ends there.
    """
    allowed = {*on_sale, *stock}
    shapes = tuple(shape for shape in STUDS if shape in allowed)
    job = [copies for region in regions for copies in split_job(region, shapes, far_corner)]
    choice = first_fit(job, stock)
    fewest = _fewest_by_counting(job, stock, shapes)
    if _count_extra(job, choice, stock) > fewest:
        # Imported here because CP-SAT takes over half a second to load.
        from minotaurus.design.bricks.model import improve

        choice, fewest = improve(job, stock, choice, fewest, control)
    bricks = _laid_out(job, choice, far_corner)
    return Tiling(bricks, beyond_stock(bricks, stock), fewest)


def beyond_stock(bricks: Iterable[Brick], stock: Mapping[str, int]) -> tuple[Brick, ...]:
    """The bricks for which the stock has run out, when they are laid in order."""
    left, extra = Counter(stock), []
    for brick in bricks:
        left[brick.shape] -= 1
        if left[brick.shape] < 0:
            extra.append(brick)
    return tuple(extra)


def _count_extra(job: list[Copies], choice: Choice, stock: Mapping[str, int]) -> int:
    return (bricks_used(job, choice) - Counter(stock)).total()


def _fewest_by_counting(job: list[Copies], stock: Mapping[str, int], shapes: tuple[str, ...]) -> int:
    """A lower bound from the 1x1 bricks that small patches cannot do without, and from the studs that are short."""
    singles = sum(copies.count * copies.patch.fewest_singles for copies in job)
    extra_singles = max(0, singles - stock.get("1x1", 0))
    area = sum(copies.count * len(copies.patch.spaces) for copies in job)
    studs_short = area - extra_singles - sum(STUDS[shape] * count for shape, count in stock.items())
    return extra_singles + max(0, math.ceil(studs_short / max(STUDS[shape] for shape in shapes)))


def _laid_out(job: list[Copies], choice: Choice, far_corner: Space | None) -> tuple[Brick, ...]:
    bricks = {
        brick.moved(offset)
        for copies, chosen in zip(job, choice, strict=True)
        for offset, way in zip(copies.offsets, chosen, strict=True)
        for brick in way
    }
    if far_corner:
        bricks |= {brick.turned(far_corner) for brick in bricks}
    return tuple(sorted(bricks))
