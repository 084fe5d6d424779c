"""Where a wall would cut a route, for all places at once and in about the time of one flood of the board."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from operator import or_

from minotaurus.board.bitboard import Bitboard, bits, top_bit


def cutting_slots(board: Bitboard, source: int, target: int, ground: int, slots: int) -> int:
    """Those of the slots in which a wall would part the source from the target.

    Such a wall lies on any one shortest way. It is harmless if a region beside the way leads round it.
    """
    if not (way := board.shortest_way(source, target, ground)):
        return slots
    slots &= board.slots_touching(way)
    # Most boards have a second way that keeps clear of all these.
    if not slots or board.shortest_way(source, target, ground & ~board.covered(slots)):
        return 0
    steps = list(board.rings(way & source, way))
    before = [0, *accumulate(steps, or_)]
    bypassed = twice = 0
    bypasses = []
    for region in regions(board, board.spread(way) | source | target, ground & ~way):
        if not (joins := board.spread(region) & way) and not (region & source and region & target):
            continue
        # The way's steps from just after the region leaves it, up to where the region last comes back.
        first = 0 if region & source else bisect_left(before, True, key=lambda cells: bool(cells & joins))
        last = len(steps) if region & target else bisect_left(before, True, key=lambda cells: not joins & ~cells) - 1
        if span := before[last] & ~before[first]:
            twice = twice | bypassed & span
            bypassed = bypassed | span
            slots &= ~board.slots_within(span)
            bypasses.append((region, span))
    cutting = slots & (board.slots_within(way) | board.slots_touching(way & ~bypassed))
    # A wall with one end on the way may have the other in the only region that leads round it.
    for region, span in bypasses:
        for slot in bits(slots & ~cutting & board.slots_touching(span & ~twice) & board.slots_touching(region)):
            cells = board.covered(1 << slot)
            step = bisect_left(before, True, key=lambda passed: bool(passed & cells))
            ends = board.spread(before[step - 1]) | source, board.spread(way & ~before[step]) | target
            cutting |= (not _joined(board, *ends, region & ~cells)) << slot
    return cutting


def regions(board: Bitboard, cells: int, ground: int) -> Iterator[int]:
    """The connected parts of the ground that have any of the cells."""
    while cells := cells & ground:
        yield (region := board.flood(top_bit(cells), ground))
        ground ^= region


def _joined(board: Bitboard, one: int, other: int, ground: int) -> bool:
    """From both sides at once, so that the smaller sets the cost."""
    rings = zip(board.rings(one & ground, ground), board.rings(other & ground, ground), strict=False)
    return any(from_one & other or from_other & one for from_one, from_other in rings)
