"""The live count of hedge bricks. It runs in a worker process."""

from collections.abc import Mapping
from dataclasses import replace

from minotaurus.board.layout import Layout
from minotaurus.board.spaces import Space
from minotaurus.design.bricks import Brick, Stock, Tiling, tile_hedges
from minotaurus.design.bricks.shapes import connected_groups
from minotaurus.design.bricks.stock import HEDGES
from minotaurus.design.bricks.tiling import beyond_stock
from minotaurus.search.control import Cancel

_SECONDS = 3.0


def count_hedges(layout: Layout, stock: Stock, drawn_at: Mapping[Space, int], cancel: Cancel | None = None) -> Tiling:
    """Of the bricks of one size, those in the hedges that were drawn last count as the extra ones."""
    tiling = tile_hedges(layout, stock, time_limit=_SECONDS, cancel=cancel)
    hedge_drawn_at: dict[Space, int] = {}
    for hedge in connected_groups(space for brick in tiling.bricks for space in brick.spaces):
        hedge_drawn_at |= dict.fromkeys(hedge, max(drawn_at.get(space, 0) for space in hedge))

    def newness(brick: Brick) -> tuple[int, int]:
        return hedge_drawn_at[brick.spaces[0]], max(drawn_at.get(space, 0) for space in brick.spaces)

    return replace(tiling, extra=beyond_stock(sorted(tiling.bricks, key=newness), stock.shapes(HEDGES)))
