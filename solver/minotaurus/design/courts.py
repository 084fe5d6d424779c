"""A *court wall*: hedges round the temple and the areas, with eight doors that are each two spaces wide."""

from itertools import product
from random import Random

from minotaurus.board.layout import AREA, GREEN, HEDGE, TEMPLE, Layout
from minotaurus.board.spaces import Space

_COURT_SIDE = 4
_Offset = tuple[int, int]
"""Rows and columns outwards from a corner of the wall."""

_DOORPOSTS: tuple[_Offset, ...] = ((0, 0), (0, -3), (-3, 0))
_BUTTRESSES: tuple[tuple[_Offset, ...], ...] = (
    ((0, 1), (0, 2), (0, 3), (-1, 3), (-2, 3)),
    ((0, 1), (0, 2), (0, 3), (1, 3), (2, 3)),
    ((0, 1), (0, 2), (0, 3), (1, 3), (2, 3), (-1, 3), (-2, 3)),
    ((0, 1), (0, 2), (0, 3), (1, 3), (2, 3), (3, 3), (-1, 3), (-2, 3)),
    ((0, 1), (0, 2), (1, 0), (2, 0)),
    ((0, 1), (0, 2), (0, 3), (1, 0), (2, 0), (3, 0)),
    ((0, 1), (0, 2), (0, 3), (1, 0), (2, 0), (-1, 3), (-2, 3)),
    ((0, 1), (0, 2), (0, 3), (1, 0), (2, 0), (3, 0), (-1, 3), (-2, 3), (3, -1), (3, -2)),
    ((0, 1), (0, 2), (0, 3), (1, 0), (2, 0), (3, 0), (1, 3), (2, 3), (3, -1), (3, -2)),
)
"""What may lead away from each corner of the wall."""
_CLEARANCE = 2


def court_wall(layout: Layout, random: Random) -> list[Space]:
    """The spaces of some such wall. None if the court is not the usual square, or the ground round it is not bare."""
    court = [space for sign in (TEMPLE, *AREA.values()) for space in layout.spaces(sign)]
    temple = layout.spaces(TEMPLE)
    if len(temple) != _COURT_SIDE:
        return []
    top, left = min(temple)
    if any(not (-1 <= row - top <= 2 and -1 <= column - left <= 2) for row, column in court):
        return []
    offsets = [*_DOORPOSTS, *random.choice(_BUTTRESSES)]
    if random.random() < 0.5:
        offsets = [(across, down) for down, across in offsets]
    wall = [
        Space(top + 4 + down if is_low else top - 3 - down, left + 4 + across if is_right else left - 3 - across)
        for is_low, is_right in product((False, True), repeat=2)
        for down, across in offsets
    ]
    steps = range(-_CLEARANCE, _CLEARANCE + 1)
    around = {Space(row + down, column + across) for row, column in wall for down in steps for across in steps}
    taken = {space for pair in layout.walls for space in pair}.union(layout.marked)
    has_room = all(space in layout and layout[space] != HEDGE for space in around)
    return wall if has_room and all(layout[space] == GREEN and space not in taken for space in wall) else []
