"""The ground that hedges are planted on: where they may stand, and what they must leave open."""

from minotaurus.board.bitboard import Bitboard, bitboard, bits, union
from minotaurus.board.layout import Layout
from minotaurus.board.spaces import Space
from minotaurus.design.lines import clumps, slits
from minotaurus.design.symmetry import mirrors


class Plot:
    """A layout as masks, for planting in one symmetry. `solid` always means the new hedges and walls.

    `gap` is the width of a corridor. A hedge on the edge counts as border, so only `any_bricks` allows one there.
    A `kaleidoscope` is mirrored in its diagonals as well, which needs a square board with a fourfold symmetry.
    """

    def __init__(
        self, layout: Layout, symmetry: str, gap: int, any_bricks: bool = False, kaleidoscope: bool = False
    ) -> None:
        self.layout = layout
        self.symmetry = symmetry
        self.gap = gap
        self.board = board = bitboard(*layout.terrain)
        self.green = board.green & ~board.mask(space for wall in layout.walls for space in wall)
        self.walkable = self.green | board.areas
        self.grid = self.within(0)
        self._mirrors = mirrors(layout, symmetry)
        self._kaleidoscope = kaleidoscope
        self._images: dict[int, list[int]] = {}
        inner = self.within(1)
        self.hedges = board.hedges & inner
        """The hedges that are drawn already, without the border."""
        self.court = board.temple | board.areas
        """The temple and the areas."""
        self.frame = self.widened(self.court, gap + 1) & ~self.widened(self.court, min(gap, 1))
        """Where hedges frame the court."""
        self.rim = board.everywhere & ~(self.walkable | self.court | self.hedges | board.green)
        """The border, the blocks, and all that is off the board."""
        blocks = board.mask(space for team in layout.teams for space in layout.block(team))
        kept_clear = self.widened(board.green & ~self.green | blocks, gap) | self.widened(self.court, max(1, gap - 1))
        kept_clear |= board.mouths | board.green & ~board.unsheltered
        forbidden = self.with_images(self.grid & (~self.green | kept_clear))
        self.free = (self.grid if any_bricks else inner) & self.green & ~forbidden
        """Where a hedge and all its images may stand."""
        self.anchors = self.rim | self.hedges | (0 if any_bricks else self.grid & ~inner)
        """What a new hedge may join."""
        self.verge = self.widened(self.rim | self.hedges, gap)
        """Along the rim and the drawn hedges: a new hedge crosses it to join one of the anchors, or keeps out."""
        ends = [(board.doorstep[team], board.area[team]) for team in layout.teams]
        self.doorsteps = union(doorstep for doorstep, _ in ends)
        obstacles = self.grid & ~self.walkable
        if self.with_images(obstacles) == obstacles and not board.mouths:
            ends = sorted({min(zip(*map(self.copies, pair), strict=True)) for pair in ends})
        self.ends = ends
        """Each team's doorstep and area. Of teams that the symmetry makes alike, one stands for all."""

    def within(self, margin: int) -> int:
        """The cells that are at least so many spaces from the edge of the grid."""
        row = (1 << self.layout.width - 2 * margin) - 1
        return union(row << self.board.cell(Space(at, margin)) for at in range(margin, self.layout.height - margin))

    def images(self, cell: int) -> list[int]:
        """The cell first, then its images."""
        if cell not in self._images:
            spaces = [mirror(self.board.space(cell)) for mirror in self._mirrors]
            if self._kaleidoscope:
                spaces += [Space(column, row) for row, column in spaces]
            self._images[cell] = [self.board.cell(space) for space in spaces]
        return self._images[cell]

    def copies(self, mask: int) -> list[int]:
        """The mask first, then its images."""
        copies = [0] * len(self._mirrors) * (2 if self._kaleidoscope else 1)
        for cell in bits(mask):
            for index, image in enumerate(self.images(cell)):
                copies[index] |= 1 << image
        return copies

    def with_images(self, mask: int) -> int:
        """The mask and its images, all in one."""
        return union(self.copies(mask))

    def widened(self, mask: int, by: int) -> int:
        """The mask with all cells within so many steps of it, diagonal ones too."""
        stride = self.board.stride
        for _ in range(by):
            mask |= mask << 1 | mask >> 1
            mask = (mask | mask << stride | mask >> stride) & self.grid
        return mask

    def blemishes(self, mask: int) -> int:
        """How far hedges are from tidy: clumps, corners that only touch, and slits narrower than a corridor."""
        found = clumps(mask, self.board.stride)
        if self.gap > 1:
            found |= slits(mask, self.board.stride)
        return found.bit_count()

    def routes(self, solid: int) -> list[tuple[int, int]]:
        """For each of `ends`, the steps of a shortest route and the cells on all such routes; (0, 0) for none."""
        ground = self.walkable & ~solid
        return [_shortest_ways(self.board, doorstep & ground, area, ground) for doorstep, area in self.ends]

    def is_open(self, solid: int) -> bool:
        """Whether all green is within reach and each team has two separate routes."""
        ground = self.walkable & ~solid
        return not self.out_of_reach(solid) and all(_has_two_ways(self.board, *ends, ground) for ends in self.ends)

    def out_of_reach(self, solid: int) -> list[Space]:
        """The green spaces that no team can reach."""
        ground = self.walkable & ~solid
        reached = self.board.flood(self.doorsteps & ground, ground)
        return self.board.spaces(ground & self.green & ~reached)


def _shortest_ways(board: Bitboard, source: int, target: int, ground: int) -> tuple[int, int]:
    """The steps of a shortest way, and the cells before the target on all such ways; (0, 0) if there is none."""
    passed: list[int] = []
    for ring in board.rings(source, ground):
        if here := ring & target:
            cells = 0
            for earlier in reversed(passed):
                here = board.spread(here) & earlier
                cells |= here
            return len(passed) + 1, cells
        passed.append(ring)
    return 0, 0


def _has_two_ways(board: Bitboard, source: int, target: int, ground: int) -> bool:
    """Whether two ways share no cell.

    By Menger's theorem they do unless one cell cuts every way, and such a cell lies on each way that is found.
    """
    suspects = board.shortest_way(source, target, ground)
    if not suspects:
        return False
    while suspects:
        cell = 1 << suspects.bit_length() - 1
        detour = board.shortest_way(source, target, ground & ~suspects)
        if not detour:
            detour = board.shortest_way(source, target, ground & ~cell)
        if not detour:
            return False
        suspects &= detour
    return True
