"""Spaces to be tiled fall into connected patches, of which equal ones are worked out only once."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from minotaurus.board.spaces import Space
from minotaurus.bricks.shapes import Brick, bricks_from, connected_groups, half_turn

Bricks = tuple[Brick, ...]
MAX_LISTED = 14
"""A patch of up to this many spaces has all its ways listed; a larger one is tiled brick by brick."""
_SHORTEST_CORRIDOR = 4


@dataclass(frozen=True)
class Patch:
    """Connected spaces, moved to the top left. A `symmetric` one has to look the same after a half turn."""

    spaces: tuple[Space, ...]
    shapes: tuple[str, ...]
    symmetric: bool
    standing: frozenset[Brick] = frozenset()
    """In a rebuild, the bricks that are on it already."""

    @property
    def small(self) -> bool:
        """Whether all its `ways` can be listed."""
        return len(self.spaces) <= MAX_LISTED

    def placements(self, first: Space) -> list[Bricks]:
        """Each brick that fits and begins on this space; in a symmetric patch, with its image after a half turn."""
        bricks = bricks_from(first, self._inside, self.shapes)
        if not self.symmetric:
            return [(brick,) for brick in bricks]
        placements: list[Bricks] = []
        for brick in bricks:
            image = brick.turned(self._far_corner)
            if image == brick:
                placements.append((brick,))
            elif brick < image and set(brick.spaces).isdisjoint(image.spaces):
                placements.append((brick, image))
        return placements

    @cached_property
    def corridors(self) -> list[tuple[Space, ...]]:
        """The long straight stretches with nothing beside them, where the bricks' order makes no difference."""
        if self.symmetric:
            return []
        free = self._inside.difference(covered(tuple(self.standing)))
        corridors = []
        for down, across in (0, 1), (1, 0):
            lone = [
                at
                for at in free
                if self._inside.isdisjoint([(at.row + down, at.column + across), (at.row - down, at.column - across)])
            ]
            corridors += [tuple(group) for group in connected_groups(lone) if len(group) >= _SHORTEST_CORRIDOR]
        return corridors

    def added_moves(self, bricks: Bricks) -> int:
        """What these bricks add to a rebuild's moves: a new one is put on, and a standing one need not come off."""
        return sum(-1 if brick in self.standing else 1 for brick in bricks)

    @cached_property
    def _inside(self) -> set[Space]:
        return set(self.spaces)

    @cached_property
    def _far_corner(self) -> Space:
        return Space(self.spaces[-1].row, max(space.column for space in self.spaces))

    @cached_property
    def ways(self) -> list[Bricks]:
        """One tiling for each set of bricks that can cover the patch: fewest 1x1 first, then fewest bricks.

        Tilings that leave different numbers of the `standing` bricks in place count as different.
        """
        bit = {space: 1 << index for index, space in enumerate(self.spaces)}
        # A set of bricks is a number with a byte for each shape, so that adding sets is adding numbers.
        digit = {shape: 1 << 8 * index for index, shape in enumerate(self.shapes)}
        left_standing = 1 << 8 * len(self.shapes)

        def as_number(brick: Brick) -> int:
            return digit[brick.shape] + (left_standing if brick in self.standing else 0)

        choices = {
            bit[first]: [
                (sum(map(bit.__getitem__, covered(bricks))), sum(map(as_number, bricks)), bricks)
                for bricks in self.placements(first)
            ]
            for first in self.spaces
        }
        known: dict[int, dict[int, Bricks]] = {0: {0: ()}}

        def cover(bare: int) -> dict[int, Bricks]:
            """The tilings of the bare spaces, by their set of bricks. Each begins on the first bare space."""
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
        """A lower bound on the 1x1 bricks that it takes."""
        return _count_singles(self.ways[0]) if self.small else 0


def _count_singles(bricks: Bricks) -> int:
    return sum(len(brick.spaces) == 1 for brick in bricks)


shared_patch = lru_cache(maxsize=512)(Patch)
"""Makes a small patch, and remembers it with its `ways`: the same few come up on every board."""


@dataclass(frozen=True)
class Copies:
    """A patch and the places where it lies. A `weight` of 2 says that each also has an image, half a turn away."""

    patch: Patch
    weight: int
    offsets: list[Space]

    @property
    def count(self) -> int:
        """How often the patch is built, images included."""
        return len(self.offsets) * self.weight


Assignment = list[list[Bricks]]
"""The bricks chosen for a list of `Copies`: for each of them, those at each of its offsets."""


def covered(bricks: Bricks) -> list[Space]:
    """The spaces under the bricks."""
    return [space for brick in bricks for space in brick.spaces]


def split_into_patches(
    spaces: Iterable[Space], shapes: tuple[str, ...], far_corner: Space | None, standing: Iterable[Brick] = ()
) -> list[Copies]:
    """Group the spaces into patches that are to be tiled with these shapes, each with the bricks `standing` on it.

    With a `far_corner` the tiling is to be the same after a half turn, so of two patches that swap, one is listed.
    """
    offsets: dict[tuple[Patch, int], list[Space]] = defaultdict(list)
    standing_from = {brick.spaces[0]: brick for brick in standing}
    for group in connected_groups(spaces):
        symmetric = False
        weight = 1
        if far_corner:
            first_of_image = half_turn(group[-1], far_corner)
            if first_of_image < group[0]:
                continue
            symmetric = first_of_image == group[0]
            weight = 1 if symmetric else 2
        top = group[0].row
        left = min(space.column for space in group)
        moved = tuple(Space(row - top, column - left) for row, column in group)
        on_it = frozenset(standing_from[space].moved(Space(-top, -left)) for space in group if space in standing_from)
        make_patch = shared_patch if len(moved) <= MAX_LISTED else Patch
        offsets[make_patch(moved, shapes, symmetric, on_it), weight].append(Space(top, left))
    return [Copies(patch, weight, places) for (patch, weight), places in offsets.items()]
