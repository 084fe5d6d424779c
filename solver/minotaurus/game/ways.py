"""Whether a route is open, answered from the ways that were found before wherever one of them is still free.

A wall's move or a stroke of the pen seldom touches a way, and looking at one costs a hundredth of a flood.
"""

from functools import lru_cache

from minotaurus.board.bitboard import Bitboard, Cells

_MOST_WAYS_OF_A_ROUTE = 64


def connects_by_known_way(board: Bitboard, source: Cells, target: Cells, ground: Cells) -> bool:
    """As `Bitboard.connects`. Pass it to the engine as its `ConnectionTest`."""
    ways = _ways_between(source, target, board.stride, *board.passages)
    for place, way in enumerate(ways):
        if way & ground == way:
            if place:
                ways[:] = [way, *ways[:place], *ways[place + 1 :]]
            return True
    way = board.shortest_way(source, target, ground)
    if way:
        ways[:] = [way, *ways[: _MOST_WAYS_OF_A_ROUTE - 1]]
    return bool(way)


@lru_cache(maxsize=64)
def _ways_between(source: Cells, target: Cells, stride: int, *passages: Cells) -> list[Cells]:
    """The last one that served comes first. They hold for any terrain that has the same steps between its cells."""
    return []
