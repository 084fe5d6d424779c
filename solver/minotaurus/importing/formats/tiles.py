"""Grids whose many signs are pictures from a set of tiles. Which tile stands next to which tells what they show."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from minotaurus.importing.drawing import BLANK, Drawing
from minotaurus.importing.formats.thin_walls import from_walls, thin_drawing
from minotaurus.importing.shapes import Shapes

_KINDS_OF_SIDE_TILES = range(6, 65)
_MOST_KINDS = 100
_MOST_TILES = 10_000
_MOST_DOUBTFUL_GROUPS = 12
_MOST_MARKS = 4

Cells = Sequence[Sequence[str]]
_Side = tuple[str, str]
"""A kind of tile, and "north", "south", "west" or "east"."""


def read_side_tiles(cells: Cells) -> Drawing | None:
    """The maze in tiles that each show one cell with its walls, however they are numbered; or None if they do not.

    Two sides that meet anywhere are both walls or both open. That sorts all sides into a few groups, and a group is a
    wall if the cells hang together without it.
    """
    height = len(cells)
    width = len(cells[0])
    kinds = {tile for row in cells for tile in row}
    if len(kinds) not in _KINDS_OF_SIDE_TILES or not 2 * len(kinds) <= width * height <= _MOST_TILES:
        return None
    groups = _groups_of_sides(cells)
    if not 4 <= len(groups) <= 4 + _MOST_DOUBTFUL_GROUPS:
        return None

    def spaces_with(walls: set[_Side]) -> list[list[str]]:
        def above(row: int, column: int) -> bool:
            return ((cells[row][column], "north") if row < height else (cells[-1][column], "south")) in walls

        def left_of(row: int, column: int) -> bool:
            return ((cells[row][column], "west") if column < width else (cells[row][-1], "east")) in walls

        return from_walls((width, height), above, left_of)

    def likeness_with(walls: set[_Side]) -> float:
        shapes = Shapes(spaces_with(walls))
        return shapes.likeness(shapes.all & ~shapes.where([BLANK]))

    def cells_hang_together(walls: set[_Side]) -> bool:
        shapes = Shapes([row[1:-1] for row in spaces_with(walls)[1:-1]])
        return shapes.connectedness(shapes.where([BLANK])) == 1

    # The groups that make the border are walls, even if a few cells are shut in.
    rim = [(tile, "north") for tile in cells[0]] + [(tile, "south") for tile in cells[-1]]
    rim += [(row[0], "west") for row in cells] + [(row[-1], "east") for row in cells]
    walls = {side for group in groups if sum(side in group for side in rim) > 2 for side in group}
    if likeness_with(walls) < 0.85:
        return None
    for group in groups:
        if not group <= walls and cells_hang_together(walls | group):
            walls |= group
    spaces = spaces_with(walls)
    level = sum(sign != BLANK for row in spaces[2:-1:2] for sign in row[1::2])
    upright = sum(sign != BLANK for row in spaces[1::2] for sign in row[2:-1:2])
    if min(level, upright) < width * height / 8:  # Any table has an edge, and one of columns has lines too.
        return None
    return thin_drawing(spaces, "tiles that show their sides")


def _groups_of_sides(cells: Cells) -> list[set[_Side]]:
    """The sides that meet, at first hand or through others. The smallest group comes first."""
    import networkx as nx

    graph: nx.Graph[_Side] = nx.Graph()
    graph.add_nodes_from((tile, side) for row in cells for tile in row for side in ("north", "south", "west", "east"))
    for row in cells:
        graph.add_edges_from(((left, "east"), (right, "west")) for left, right in pairwise(row))
    for column in zip(*cells, strict=True):
        graph.add_edges_from(((upper, "south"), (lower, "north")) for upper, lower in pairwise(column))
    return sorted(nx.connected_components(graph), key=len)


def shaped_hedge_tiles(cells: Cells) -> set[str]:
    """The tiles of a hedge that has its own ones for corners, ends and junctions; none for any other hedge.

    The commonest tile within is floor, and so is any other that joins the pieces of the floor.
    """
    counts = Counter(tile for row in cells for tile in row)
    if not 4 <= len(counts) <= _MOST_KINDS or counts.total() > _MOST_TILES or min(len(cells), len(cells[0])) < 3:
        return set()
    shapes = Shapes(cells)
    on_rim = Counter({tile: (shapes.where([tile]) & shapes.rim).bit_count() for tile in counts})
    inner = [tile for tile, _ in counts.most_common() if on_rim[tile] <= _MOST_MARKS]
    corners = {cells[0][0], cells[0][-1], cells[-1][0], cells[-1][-1]}
    is_patchwork = max(on_rim.values()) < 0.8 * on_rim.total()
    if not inner or not is_patchwork:
        return set()
    candidates = [tile for tile in inner[1:] if tile not in corners]
    floor = shapes.where(inner[:1])

    def gain(tile: str) -> float:
        """The pieces of floor that the tile would join, less the rings that it would close, for each time it stands."""
        wider = floor | shapes.where([tile])
        joins = len(shapes.regions(floor)) - len(shapes.regions(wider))
        rings = _count_rings(shapes, wider) - _count_rings(shapes, floor)
        if joins <= 0:
            return -math.inf
        return (joins - rings) / counts[tile]

    joining = []
    while candidates:
        best = max(candidates, key=gain)
        if gain(best) == -math.inf:
            break
        candidates.remove(best)
        floor |= shapes.where([best])
        joining.append(best)
    # A piece of hedge may have joined what a later tile joins as well.
    for tile in sorted(joining, key=lambda tile: counts[tile]):
        narrower = floor & ~shapes.where([tile])
        if len(shapes.regions(narrower)) <= len(shapes.regions(floor)):
            floor = narrower
    # A start or a goal in a dead end joins nothing, but would make the thin hedges round it solid.
    for tile in candidates:
        wider = floor | shapes.where([tile])
        if _count_rings(shapes, wider) == _count_rings(shapes, floor) and _fills_a_nook(shapes, tile, floor):
            floor = wider
    if shapes.likeness(shapes.all & ~floor) < 0.9:
        return set()
    return {tile for tile in counts if not shapes.where([tile]) & floor}


def _count_rings(shapes: Shapes, cells: int) -> int:
    """How many independent ways round there are among the cells, by Euler's formula."""
    links = (cells & cells >> 1).bit_count() + (cells & cells >> shapes.board.stride).bit_count()
    return links - cells.bit_count() + len(shapes.regions(cells))


def _fills_a_nook(shapes: Shapes, tile: str, floor: int) -> bool:
    """Whether the tile stands next to the floor, and only in squares of 2 x 2 that have no floor."""
    stride = shapes.board.stride
    solid = shapes.all & ~floor
    squares = solid & solid >> 1 & solid >> stride & solid >> (stride + 1)
    in_squares = squares | squares << 1 | squares << stride | squares << (stride + 1)
    places = shapes.where([tile])
    return places.bit_count() <= _MOST_MARKS and not places & ~(in_squares & shapes.board.beside(floor))
