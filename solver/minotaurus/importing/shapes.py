"""The shapes that a grid's signs make, and how much like a maze they are. It uses the board's masks and flood fill."""

from collections.abc import Iterable, Sequence

from minotaurus.board.bitboard import Bitboard, union
from minotaurus.board.layout import GREEN
from minotaurus.board.spaces import Space

_LOOKS_LIKE_A_MARGIN = -0.2


class Shapes:
    """A grid of any signs, with a mask of cells for each sign."""

    def __init__(self, rows: Sequence[Sequence[object]]) -> None:
        self.height = len(rows)
        self.width = len(rows[0])
        self.board = Bitboard((GREEN * self.width,) * self.height)
        self.all = self.board.green
        self._masks: dict[object, int] = {}
        self._regions: dict[int, list[int]] = {}
        for number, row in enumerate(rows):
            in_row: dict[object, int] = {}
            for column, sign in enumerate(row):
                in_row[sign] = in_row.get(sign, 0) | 1 << column
            first_cell = self.board.cell(Space(number, 0))
            for sign, columns in in_row.items():
                self._masks[sign] = self._masks.get(sign, 0) | columns << first_cell
        self.rim = self._edge_of(self.all)

    def where(self, signs: Iterable[object]) -> int:
        """The mask of the cells that have any of these signs."""
        return union(self._masks.get(sign, 0) for sign in signs)

    def regions(self, cells: int) -> list[int]:
        """The connected parts of a mask, the largest first."""
        if cells not in self._regions:
            self._regions[cells] = sorted(self.board.regions(cells, cells), key=int.bit_count, reverse=True)
        return self._regions[cells]

    def connectedness(self, cells: int) -> float:
        """The share of the cells that lies in their largest part."""
        return self.regions(cells)[0].bit_count() / cells.bit_count() if cells else 0

    def enclosure(self, hedges: int) -> float:
        """How well the hedges close the grid in: 1 for a border with a way in and a way out, and 0 for an open edge.

        It is below 0 if they look like the margin round a maze, whose true border has the other sign.
        """
        gaps = self.rim & ~hedges
        if not gaps:
            inner = self._first_ring_with_a_gap(hedges)
            doors = inner & hedges
            if inner.bit_count() >= 20 and doors.bit_count() <= 6 and len(self.regions(doors)) <= 2:
                return _LOOKS_LIKE_A_MARGIN
        share_open = max(0, gaps.bit_count() - 2) / self.rim.bit_count()
        extra_openings = min(5, max(0, len(self.regions(gaps)) - 2))
        return max(0, 1 - 4 * share_open - 0.04 * extra_openings)

    def likeness(self, hedges: int) -> float:
        """How much like a maze these hedges are, from 0 to 1: the ways hang together, within a border."""
        share = hedges.bit_count() / self.all.bit_count()
        enough_of_both = min(1, max(0.25, 10 * share), 5 * (1 - share))
        ways = self.all & ~hedges
        return enough_of_both * (0.2 + 0.5 * self.connectedness(ways) + 0.3 * max(0, self.enclosure(hedges)))

    def _edge_of(self, area: int) -> int:
        return area & self.board.beside(self.board.everywhere & ~area)

    def _first_ring_with_a_gap(self, hedges: int) -> int:
        """Going inward from the rim. It is the rim itself if all is hedge."""
        area = self.all & ~self.rim
        for _ in range(1, min(self.height, self.width) // 2):
            ring = self._edge_of(area)
            if ring & ~hedges:
                return ring
            area &= ~ring
        return self.rim
