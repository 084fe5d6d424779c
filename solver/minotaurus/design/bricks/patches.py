"""A job of tiling, taken apart: connected patches, of which equal ones are worked out once."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from minotaurus.board.spaces import Space
from minotaurus.design.bricks.shapes import Brick, bricks_from, connected_groups, half_turn

Bricks = tuple[Brick, ...]

MAX_LISTED = 14
"""A patch of up to this many spaces has all its ways listed; a larger one is tiled brick by brick."""


@dataclass(frozen=True)
class Patch:
    """Connected spaces, moved to the top left. A `symmetric` one has to look the same after a half turn."""

    spaces: tuple[Space, ...]
    shapes: tuple[str, ...]
    symmetric: bool

    @property
    def small(self) -> bool:
        return len(self.spaces) <= MAX_LISTED

    @cached_property
    def placements(self) -> dict[Space, list[Bricks]]:
        """By its first space, each brick that fits; in a symmetric patch, together with its twin."""
        inside = set(self.spaces)
        far_corner = Space(self.spaces[-1].row, max(space.column for space in inside))
        found: dict[Space, list[Bricks]] = {space: [] for space in self.spaces}
        for first in self.spaces:
            for brick in bricks_from(first, inside, self.shapes):
                if not self.symmetric or (twin := brick.turned(far_corner)) == brick:
                    found[first].append((brick,))
                elif brick < twin and set(brick.spaces).isdisjoint(twin.spaces):
                    found[first].append((brick, twin))
        return found

    @cached_property
    def ways(self) -> list[Bricks]:
        """One tiling for each set of bricks that can cover the patch: fewest 1x1 first, then fewest bricks."""
        bit = {space: 1 << index for index, space in enumerate(self.spaces)}
        # A set of bricks is a number with a byte for each shape, so that adding sets is adding numbers.
        digit = {shape: 256**index for index, shape in enumerate(self.shapes)}
        choices = {
            bit[first]: [
                (sum(map(bit.__getitem__, covered(bricks))), sum(digit[brick.shape] for brick in bricks), bricks)
                for bricks in placements
            ]
            for first, placements in self.placements.items()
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


def split_job(spaces: Iterable[Space], shapes: tuple[str, ...], far_corner: Space | None) -> list[Copies]:
    """With a far corner, the job is a tiling that is the same after a half turn, and twins are left out."""
    offsets: dict[tuple[tuple[Space, ...], bool, int], list[Space]] = defaultdict(list)
    for group in connected_groups(spaces):
        first_of_twin = half_turn(group[-1], far_corner) if far_corner else None
        if first_of_twin and first_of_twin < group[0]:
            continue
        symmetric = first_of_twin == group[0]
        top, left = group[0].row, min(space.column for space in group)
        moved = tuple(Space(row - top, column - left) for row, column in group)
        offsets[moved, symmetric, 2 if far_corner and not symmetric else 1].append(Space(top, left))
    return [
        Copies((shared_patch if len(moved) <= MAX_LISTED else Patch)(moved, shapes, symmetric), weight, places)
        for (moved, symmetric, weight), places in offsets.items()
    ]


def bricks_used(job: list[Copies], choice: Choice) -> Counter[str]:
    used: Counter[str] = Counter()
    for copies, chosen in zip(job, choice, strict=True):
        used.update([brick.shape for bricks in chosen for brick in bricks] * copies.weight)
    return used
