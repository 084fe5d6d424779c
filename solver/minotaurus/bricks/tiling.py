"""Covering spaces with bricks, with as few as possible beyond those at hand.

The spaces fall into connected patches, of which equal ones are worked out once. A first fit is the answer where
counting shows that none is better; elsewhere CP-SAT starts from it.
"""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from minotaurus.board.spaces import Space
from minotaurus.bricks.stock import CORNER, STRAIGHT, STUDS, Brick, bricks_from, connected_groups, half_turn
from minotaurus.work.control import Control
from minotaurus.work.cpsat import await_solver, new_model, solve_model

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpSolver, IntVar

Bricks = tuple[Brick, ...]

MAX_LISTED = 14
"""A patch of up to this many spaces has all its ways listed; a larger one is tiled brick by brick."""
_TRIES_FOR_EACH_PATCH = 12
_WEIGHT_OF_SINGLE = 5
_SECONDS_FOR_FIRST_FIT = 0.3
"""It gets this long even after a stop, since a tiling in mere rows is a poor answer."""


@dataclass(frozen=True)
class Patch:
    """Connected spaces, moved to the top left. A `symmetric` one has to look the same after a half turn."""

    spaces: tuple[Space, ...]
    shapes: tuple[str, ...]
    symmetric: bool

    @property
    def small(self) -> bool:
        return len(self.spaces) <= MAX_LISTED

    def placements(self, first: Space) -> list[Bricks]:
        """Each brick that fits and begins on this space; in a symmetric patch, together with its twin."""
        bricks = bricks_from(first, self._inside, self.shapes)
        if not self.symmetric:
            return [(brick,) for brick in bricks]
        twins = ((brick, brick.turned(self._far_corner)) for brick in bricks)
        return [
            (brick,) if twin == brick else (brick, twin)
            for brick, twin in twins
            if twin == brick or (brick < twin and set(brick.spaces).isdisjoint(twin.spaces))
        ]

    @cached_property
    def _inside(self) -> set[Space]:
        return set(self.spaces)

    @cached_property
    def _far_corner(self) -> Space:
        return Space(self.spaces[-1].row, max(space.column for space in self.spaces))

    @cached_property
    def ways(self) -> list[Bricks]:
        """One tiling for each set of bricks that can cover the patch: fewest 1x1 first, then fewest bricks."""
        bit = {space: 1 << index for index, space in enumerate(self.spaces)}
        # A set of bricks is a number with a byte for each shape, so that adding sets is adding numbers.
        digit = {shape: 256**index for index, shape in enumerate(self.shapes)}
        choices = {
            bit[first]: [
                (sum(map(bit.__getitem__, covered(bricks))), sum(digit[brick.shape] for brick in bricks), bricks)
                for bricks in self.placements(first)
            ]
            for first in self.spaces
        }
        known: dict[int, dict[int, Bricks]] = {0: {0: ()}}

        def cover(bare: int) -> dict[int, Bricks]:
            if bare not in known:
                known[bare] = {
                    used + rest_used: bricks + rest
                    for mask, used, bricks in choices[bare & -bare]
                    if bare & mask == mask
                    for rest_used, rest in cover(bare ^ mask).items()
                }
            return known[bare]

        return sorted(cover(sum(bit.values())).values(), key=lambda way: (_count_singles(way), len(way)))

    @property
    def fewest_singles(self) -> int:
        """It takes at least this many 1x1 bricks."""
        return _count_singles(self.ways[0]) if self.small else 0


def _count_singles(bricks: Bricks) -> int:
    return sum(len(brick.spaces) == 1 for brick in bricks)


shared_patch = lru_cache(maxsize=512)(Patch)


@dataclass(frozen=True)
class Copies:
    """A patch and the places where it lies. A `weight` of 2 says that each has a twin, half a turn away."""

    patch: Patch
    weight: int
    offsets: list[Space]

    @property
    def count(self) -> int:
        return len(self.offsets) * self.weight


Choice = list[list[Bricks]]
"""For each `Copies` of a job, the bricks at each of its offsets."""


def covered(bricks: Bricks) -> list[Space]:
    return [space for brick in bricks for space in brick.spaces]


def _split_job(spaces: Iterable[Space], shapes: tuple[str, ...], far_corner: Space | None) -> list[Copies]:
    """With a far corner, the job is a tiling that is the same after a half turn, and twins are left out."""
    offsets: dict[tuple[tuple[Space, ...], bool, int], list[Space]] = defaultdict(list)
    for group in connected_groups(spaces):
        first_of_twin = half_turn(group[-1], far_corner) if far_corner else None
        if first_of_twin and first_of_twin < group[0]:
            continue
        symmetric = first_of_twin == group[0]
        top = group[0].row
        left = min(space.column for space in group)
        moved = tuple(Space(row - top, column - left) for row, column in group)
        offsets[moved, symmetric, 2 if far_corner and not symmetric else 1].append(Space(top, left))
    return [
        Copies((shared_patch if len(moved) <= MAX_LISTED else Patch)(moved, shapes, symmetric), weight, places)
        for (moved, symmetric, weight), places in offsets.items()
    ]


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
    shapes = usable_shapes(stock, on_sale)
    regions = [list(region) for region in regions]
    bricks = None
    fewest = 0
    begun = control.seconds

    def check() -> None:
        if control.seconds > begun + _SECONDS_FOR_FIRST_FIT:
            control.check()

    with control.until_stopped():
        job = [copies for region in regions for copies in _split_job(region, shapes, far_corner)]
        choice = _first_fit(job, stock, check)
        bricks = _laid_out(job, choice, far_corner)
        fewest = _fewest_by_counting(job, stock, shapes)
        if len(beyond_stock(bricks, stock)) > fewest:
            choice, fewest = _improve(job, stock, choice, fewest, control)
            bricks = _laid_out(job, choice, far_corner)
    if bricks is None:
        bricks = tuple(sorted(brick for region in regions for brick in _lay_in_rows(region, shapes, far_corner)))
    return Tiling(bricks, beyond_stock(bricks, stock), fewest)


def usable_shapes(stock: Mapping[str, int], on_sale: Iterable[str]) -> tuple[str, ...]:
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


def _lay_in_rows(region: list[Space], shapes: tuple[str, ...], far_corner: Space | None) -> Iterator[Brick]:
    """For when there was no time for anything better."""
    bare = {space for space in region if not far_corner or space < half_turn(space, far_corner)}
    straight = [shape for shape in reversed(STRAIGHT) if shape in shapes]
    for first in sorted(region):
        if first in bare:
            brick = next(bricks_from(first, bare, straight))
            bare.difference_update(brick.spaces)
            yield from (brick, brick.turned(far_corner)) if far_corner else (brick,)
        elif far_corner and first == half_turn(first, far_corner):
            yield Brick((first,), "1x1")


def _first_fit(job: list[Copies], stock: Mapping[str, int], check: Callable[[], None]) -> Choice:
    """A quick tiling with no promise."""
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
    for copies, chosen, index in small * _TRIES_FOR_EACH_PATCH:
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


def _lay_greedily(patch: Patch, weight: int, left: Counter[str], check: Callable[[], None]) -> Bricks:
    bare = set(patch.spaces)
    laid: list[Bricks] = []

    def lay(bricks: Bricks) -> None:
        check()
        laid.append(bricks)
        bare.difference_update(covered(bricks))
        _take(left, bricks, weight)

    def merit(bricks: Bricks) -> tuple[int, bool, int]:
        spaces = covered(bricks)
        beside = {other for space in spaces for other in space.neighbours() if other in bare}.difference(spaces)
        stranded = sum(bare.intersection(space.neighbours()).issubset(spaces) for space in beside)
        return -stranded - (len(bricks[0].spaces) == 1), left[bricks[0].shape] >= weight * len(bricks), len(spaces)

    # Corners fit in so few places that they go first.
    for first in patch.spaces:
        for bricks in patch.placements(first) if left[CORNER] > 0 else ():
            if bricks[0].shape == CORNER and left[CORNER] > 0 and bare.issuperset(covered(bricks)):
                lay(bricks)
    for first in patch.spaces:
        if first in bare:
            lay(max((bricks for bricks in patch.placements(first) if bare.issuperset(covered(bricks))), key=merit))
    return tuple(brick for bricks in laid for brick in bricks)


def _take(left: Counter[str], bricks: Bricks, times: int) -> None:
    for brick in bricks:
        left[brick.shape] -= times


def _shortage(left: Counter[str]) -> int:
    """In studs. A 1x1 weighs more: it fits anywhere, and would otherwise stand in for every trade of longer bricks."""
    return sum(
        -count * (_WEIGHT_OF_SINGLE if shape == "1x1" else STUDS[shape]) for shape, count in left.items() if count < 0
    )


_Options = list[tuple["IntVar", Bricks]]


def _improve(
    job: list[Copies], stock: Mapping[str, int], start: Choice, fewest: int, control: Control
) -> tuple[Choice, int]:
    """The best tiling found in time, and a proved lower bound on its extra bricks, which is at least `fewest`."""
    control.check()
    await_solver(control)
    tiling = _TilingModel(job, stock, start, control)
    tiling.model.add(tiling.extra_bricks >= fewest)
    tiling.model.minimize(tiling.extra_bricks)
    # The linear relaxation does the work here. Presolve gains no time, and a bound found with it would need confirming.
    outcome = solve_model(tiling.model, control, cp_model_presolve=False, cp_model_probing_level=0, symmetry_level=0)
    if not outcome.found:
        return start, fewest
    bound = math.ceil(outcome.solver.best_objective_bound - 1e-6)
    return tiling.choice(outcome.solver), max(fewest, bound)


class _TilingModel:
    """A small patch has a count for each of its ways; a large one has a Boolean for each place of a brick."""

    def __init__(self, job: list[Copies], stock: Mapping[str, int], start: Choice, control: Control) -> None:
        self.model = new_model()
        self._job = job
        self._control = control
        self._options: list[list[_Options]] = []
        uses: dict[str, list[tuple[IntVar, int]]] = defaultdict(list)
        for copies, chosen in zip(job, start, strict=True):
            control.check()
            if copies.patch.small:
                self._options.append([self._count_ways(copies, chosen)])
            else:
                self._options.append([self._place_bricks(copies, bricks) for bricks in chosen])
            for options in self._options[-1]:
                for variable, bricks in options:
                    for brick in bricks:
                        uses[brick.shape].append((variable, copies.weight))
        area = sum(len(copies.patch.spaces) * copies.count for copies in job)
        used_at_start = Counter(
            brick.shape
            for copies, chosen in zip(job, start, strict=True)
            for bricks in chosen
            for brick in bricks * copies.weight
        )
        self._extra = {}
        for shape, terms in uses.items():
            control.check()
            self._extra[shape] = extra = self.model.new_int_var(0, area // STUDS[shape], "")
            self.model.add(sum(count * weight for count, weight in terms) <= stock.get(shape, 0) + extra)
            self.model.add_hint(extra, max(0, used_at_start[shape] - stock.get(shape, 0)))
        self.extra_bricks = sum(self._extra.values())
        extra_studs = sum(STUDS[shape] * extra for shape, extra in self._extra.items())
        # Implied by the rest, but in this form the solver can round it.
        self.model.add(extra_studs >= area - sum(STUDS[shape] * stock.get(shape, 0) for shape in uses))

    def _count_ways(self, copies: Copies, start: list[Bricks]) -> _Options:
        options = [(self.model.new_int_var(0, len(start), ""), way) for way in copies.patch.ways]
        self.model.add(sum(variable for variable, _ in options) == len(start))
        times = Counter(start)
        for variable, way in options:
            self.model.add_hint(variable, times[way])
        return options

    def _place_bricks(self, copies: Copies, start: Bricks) -> _Options:
        options = []
        laid = set(start)
        covering: dict[Space, list[IntVar]] = defaultdict(list)
        for first in copies.patch.spaces:
            self._control.check()
            for bricks in copies.patch.placements(first):
                variable = self.model.new_bool_var("")
                options.append((variable, bricks))
                self.model.add_hint(variable, bricks[0] in laid)
                for space in covered(bricks):
                    covering[space].append(variable)
        for variables in covering.values():
            self.model.add_exactly_one(variables)
        return options

    def choice(self, solver: "CpSolver") -> Choice:
        choice = []
        for copies, groups in zip(self._job, self._options, strict=True):
            taken = [[bricks for count, bricks in options for _ in range(solver.value(count))] for options in groups]
            if copies.patch.small:
                choice.append(taken[0])
            else:
                choice.append([tuple(brick for bricks in placed for brick in bricks) for placed in taken])
        return choice
