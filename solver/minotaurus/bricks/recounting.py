"""Counting the hedge bricks again after each edit, so that the extra ones stay where the designer last drew."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from minotaurus.board.layout import Layout
from minotaurus.board.spaces import Space
from minotaurus.bricks.parts import tile_hedges
from minotaurus.bricks.shapes import Brick, connected_groups
from minotaurus.bricks.stock import HEDGES, Stock
from minotaurus.bricks.tiling import Tiling, beyond_stock, tile
from minotaurus.work.control import Cancel, Control

_SECONDS = 3.0
_SECONDS_TO_REARRANGE = 0.5
_OLD_HEDGES_REBUILT = 0, 2, 6

Hedge = frozenset[Space]


def count_hedges(
    layout: Layout, stock: Stock, drawn_at: Mapping[Space, int], laid: Sequence[Brick], cancel: Cancel | None = None
) -> Tiling:
    """Tile the hedges, and lay the blame for any extra bricks on those that were drawn last, or near them.

    `drawn_at` is higher for a space the later it was edited. `laid` are the bricks from before the edit, which stay in
    place as far as they can.
    """
    tiling = tile_hedges(layout, stock, time_limit=_SECONDS, cancel=cancel)
    if not tiling.extra:
        return tiling
    hedges = _hedges_of(tiling.bricks)
    newest = max((space for hedge in hedges for space in hedge), key=lambda space: (drawn_at.get(space, 0), space))

    def newness(spaces: Hedge) -> tuple[int, int]:
        distance = min(abs(space.row - newest.row) + abs(space.column - newest.column) for space in spaces)
        return max(drawn_at.get(space, 0) for space in spaces), -distance

    hedges.sort(key=newness, reverse=True)
    bricks = _rearranged(tiling, hedges, laid, Control(_SECONDS_TO_REARRANGE, cancel=cancel))
    place = {space: -number for number, hedge in enumerate(hedges) for space in hedge}
    in_order = sorted(bricks, key=lambda brick: (place[brick.spaces[0]], newness(frozenset(brick.spaces))))
    return replace(tiling, bricks=bricks, extra=beyond_stock(in_order, stock.shapes(HEDGES)))


def _rearranged(tiling: Tiling, hedges: Sequence[Hedge], laid: Sequence[Brick], control: Control) -> tuple[Brick, ...]:
    """The same bricks, so that the parts list agrees, but with all except the first few hedges built as they were."""
    before = set(_hedges_of(laid))
    unchanged = [hedge for hedge in hedges if hedge in before]
    for count in _OLD_HEDGES_REBUILT:
        settled = {space for hedge in unchanged[count:] for space in hedge}
        kept = [brick for brick in laid if brick.spaces[0] in settled]
        used = Counter(brick.shape for brick in kept)
        if kept and used <= tiling.used and not control.should_stop():
            rest = [space for hedge in hedges for space in hedge - settled]
            rebuilt = tile([rest], tiling.used - used, ["1x1"], control)
            if not rebuilt.extra:
                return (*kept, *rebuilt.bricks)
    return tiling.bricks


def _hedges_of(bricks: Sequence[Brick]) -> list[Hedge]:
    return [frozenset(hedge) for hedge in connected_groups(space for brick in bricks for space in brick.spaces)]
