"""How much each change would spoil a drawing, for choosing among repairs of one size."""

from collections import Counter
from random import Random

from minotaurus.board.bitboard import bits, rising_bits
from minotaurus.board.layout import OFF_BOARD
from minotaurus.design.repairing.draft import Draft, Link
from minotaurus.work.control import Control

# What counts against a repair.
SHUT_IN_GREEN = 2000
BROKEN_SYMMETRY = 60
CHANGED_ROUTE = 40
CHANGED_OUTLINE = 30
BARE_STRETCH = 30
BY_LOT = 5


def steps_round(stride: int) -> tuple[int, ...]:
    """The steps to the eight cells round one, clockwise from above. Every other one shares a side with it."""
    return -stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -stride - 1


def change_costs(draft: Draft, random: Random, control: Control) -> dict[int, int]:
    """For each cell that may change, how much that would alter the drawing's outline and its routes."""
    board = draft.board
    drawn = set(rising_bits(draft.drawn))
    edge = set(rising_bits(board.beside(board.mask(draft.layout.spaces(OFF_BOARD)))))
    costs = {}
    for cell in bits(draft.changeable):
        # With one arm, the line only gets longer, shorter or thinner.
        cost = 0 if _arms(cell, drawn, board.stride) == 1 else CHANGED_OUTLINE
        if cell in edge:
            cost += 2 * CHANGED_OUTLINE
        costs[cell] = cost + random.randrange(BY_LOT)
    for link in draft.routes.values():
        control.check()
        _add_route_costs(costs, draft, link, drawn)
    return costs


def _arms(cell: int, drawn: set[int], stride: int) -> int:
    """How many of the hedges round a cell would be apart from each other without it."""
    ring = [cell + step in drawn for step in steps_round(stride)]
    return sum(not ring[side] and (ring[side + 1] or ring[(side + 2) % 8]) for side in (0, 2, 4, 6))


def _add_route_costs(costs: dict[int, int], draft: Draft, link: Link, drawn: set[int]) -> None:
    """A hedge on a shortest route costs the more, the fewer such routes run abreast. So does a gap that cuts short."""
    from_start = draft.distances(link.source, draft.drawn, link.walls)
    to_home = draft.distances(link.target, draft.drawn, link.walls)
    steps = min((from_start[cell] for cell in bits(link.target) if cell in from_start), default=None)
    if steps is None:
        return
    on_route = {cell: out for cell, out in from_start.items() if out + to_home.get(cell, steps + 1) == steps}
    abreast = Counter(on_route.values())
    for cell in costs:
        if cell in on_route:
            costs[cell] += CHANGED_ROUTE // abreast[on_route[cell]]
        elif cell in drawn:
            sides = [cell + step for step in steps_round(draft.board.stride)[::2]]
            out = min(from_start.get(side, steps) for side in sides)
            back = min(to_home.get(side, steps) for side in sides)
            if out + 2 + back < steps:
                costs[cell] += CHANGED_ROUTE
