"""Finds every place where a wall would cut a route, in about the time of one flood of the board.

Trying each place in turn would take a flood for each. A property test holds the two methods equal.
"""

from collections.abc import Callable
from typing import NamedTuple

from minotaurus.board.bitboard import Bitboard, Cells, Slots, bits


class _Bypass(NamedTuple):
    """A region beside a way, by which some of the way's steps can be avoided."""

    region: Cells
    avoids: Cells


def cutting_slots(board: Bitboard, source: Cells, target: Cells, ground: Cells, slots: Slots) -> Slots:
    """Those of the slots in which a wall would part the source from the target.

    Such a wall must lie on every way between them, so it is enough to look along one shortest way. A wall there is
    harmless if a region beside the way leads round it.
    """
    way = board.shortest_way(source, target, ground)
    if not way:
        return slots
    slots &= board.slots_touching(way)
    # Most boards have a second way that keeps clear of all these slots.
    if not slots or board.connects(source, target, ground & ~board.covered(slots)):
        return 0

    beginnings = _beginnings(board, way, source)
    bypasses = _bypasses(board, source, target, ground, beginnings)
    avoided: Cells = 0
    avoided_twice: Cells = 0
    for bypass in bypasses:
        avoided_twice |= avoided & bypass.avoids
        avoided |= bypass.avoids
        slots &= ~board.slots_within(bypass.avoids)
    cutting = slots & (board.slots_within(way) | board.slots_touching(way & ~avoided))

    # A wall with one end on the way may have its other end in the only region that leads round it.
    for bypass in bypasses:
        in_doubt = board.slots_touching(bypass.avoids & ~avoided_twice) & board.slots_touching(bypass.region)
        for slot in bits(slots & ~cutting & in_doubt):
            wall = board.covered(1 << slot)
            step = _steps_to_cover(beginnings, wall & way)
            before_wall = board.spread(beginnings[step - 1]) | source
            after_wall = board.spread(way & ~beginnings[step]) | target
            if not _connects_nearby(board, before_wall, after_wall, bypass.region & ~wall):
                cutting |= 1 << slot
    return cutting


def _beginnings(board: Bitboard, way: Cells, source: Cells) -> list[Cells]:
    """The cells of the way's first 0, 1, 2... steps. The last is the whole way."""
    beginnings: list[Cells] = [0]
    for step in board.rings(way & source, way):
        beginnings.append(beginnings[-1] | step)
    return beginnings


def _bypasses(board: Bitboard, source: Cells, target: Cells, ground: Cells, beginnings: list[Cells]) -> list[_Bypass]:
    """Each region avoids the way's steps between where it first leaves the way and where it last comes back."""
    way = beginnings[-1]
    bypasses: list[_Bypass] = []
    for region in board.regions(board.spread(way) | source | target, ground & ~way):
        junctions = board.spread(region) & way
        if not junctions and not (region & source and region & target):
            continue
        before_it: Cells = 0
        if not region & source:
            before_it = beginnings[_steps_to_touch(beginnings, junctions)]
        up_to_its_end = way
        if not region & target:
            up_to_its_end = beginnings[_steps_to_cover(beginnings, junctions) - 1]
        if up_to_its_end & ~before_it:
            bypasses.append(_Bypass(region, up_to_its_end & ~before_it))
    return bypasses


def _steps_to_touch(beginnings: list[Cells], cells: Cells) -> int:
    return _fewest_steps(beginnings, lambda beginning: bool(beginning & cells))


def _steps_to_cover(beginnings: list[Cells], cells: Cells) -> int:
    return _fewest_steps(beginnings, lambda beginning: not cells & ~beginning)


def _fewest_steps(beginnings: list[Cells], is_enough: Callable[[Cells], bool]) -> int:
    """A binary search. Machine code has no `bisect`."""
    low = 0
    high = len(beginnings)
    while low < high:
        middle = (low + high) // 2
        if is_enough(beginnings[middle]):
            high = middle
        else:
            low = middle + 1
    return low


def _connects_nearby(board: Bitboard, one: Cells, other: Cells, ground: Cells) -> bool:
    """As `Bitboard.connects`, but from both sides at once, so that the smaller side sets the cost."""
    from_one = reached_from_one = one & ground
    from_other = reached_from_other = other & ground
    while from_one and from_other:
        if reached_from_one & reached_from_other:
            return True
        from_one = board.spread(from_one) & ground & ~reached_from_one
        from_other = board.spread(from_other) & ground & ~reached_from_other
        reached_from_one |= from_one
        reached_from_other |= from_other
    return bool(reached_from_one & reached_from_other)
