"""The routes worth considering, found on the contracted graph: its nodes are the cells under walls."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from minotaurus.board.bitboard import Bitboard, bits
from minotaurus.game.distances import UNREACHABLE, Distances
from minotaurus.work.control import Control

_MOST_HEDGES_COUNTED = 4
_MOST_ROUTES = 3000


class Route(NamedTuple):
    """One way for a piece to its end, by what it needs: steps, jumps and lifted walls."""

    length: int
    hedges: int
    """How many it jumps, at least."""
    gates: tuple[tuple[int, int], ...]
    """The slot of each wall that must be lifted, with the steps that remain from just before it."""
    end: int
    """The cells on which it may end, as a mask."""
    restarts: bool = False
    """It begins off the grid, where the piece must first be sent by a capture."""

    def beats(self, other: "Route") -> bool:
        """Whether this route can be followed whenever the other can."""
        if self.length > other.length or self.hedges > other.hedges or self.restarts > other.restarts:
            return False
        others = dict(other.gates)
        return all(others.get(slot, -1) >= remaining for slot, remaining in self.gates)


class RouteLimits(NamedTuple):
    """The board on which routes are sought, and the most that the rolls can do on it."""

    board: Bitboard
    ground: int
    """What can be walked on once walls are lifted."""
    walls: int
    lifts: int
    """The most walls that can be lifted."""
    jumps: int
    """The most hedges that can be jumped."""
    steps: int
    """The most steps that can be taken."""


class TooManyRoutes(Exception):
    """The walls make too many routes to list."""

    pass


def routes_to(limits: RouteLimits, end: int, starts: int, control: Control) -> dict[int, list[Route]]:
    """For each start cell, routes to `end` such that every walk there is matched or beaten by one of them."""
    board = limits.board
    gate_of = {cell: slot for slot in bits(limits.walls) for cell in bits(board.covered(1 << slot))}
    gates = board.covered(limits.walls)
    hedges = board.hedges if limits.jumps else 0
    open_ground = Distances(board, end, limits.ground & ~gates)
    # No route is of use that is longer than the one which needs no lift and no jump.
    allowances = [
        (Distances(board, 1 << start, limits.ground, hedges), min(open_ground.at(start), limits.steps))
        for start in bits(starts)
    ]
    nodes = starts | (gates if limits.lifts else 0)
    found: dict[int, list[Route]] = defaultdict(list)
    edges: dict[int, list[tuple[int, int, int]]] = {}
    queue = [(Route(0, 0, (), end), end)]
    count = 0
    while queue:
        control.check()
        route, here = heapq.heappop(queue)
        if route.length or here & starts == here:
            cell = here.bit_length() - 1
            if any(other.beats(route) for other in found[cell]):
                continue
            found[cell].append(route)
            if route.length and cell not in gate_of:
                continue
        count += 1
        if count > _MOST_ROUTES:
            raise TooManyRoutes
        if here not in edges:
            edges[here] = list(_edges(limits, here, gates, nodes))
        for cell, steps, jumped in edges[here]:
            length = route.length + steps
            jumped = route.hedges + jumped
            passed = dict(route.gates)
            if cell in gate_of:
                passed[gate_of[cell]] = length + 1
            useful = any(length + distances.at(cell) <= allowance for distances, allowance in allowances)
            if useful and len(passed) <= limits.lifts and jumped <= limits.jumps:
                heapq.heappush(queue, (Route(length, jumped, tuple(sorted(passed.items())), end), 1 << cell))
    return {start: [Route(0, 0, (), end)] if end >> start & 1 else found[start] for start in bits(starts)}


def unbeaten(routes: Iterable[Route]) -> list[Route]:
    """The routes that no other beats. Only one with the same end and the same parity can stand in for another."""
    kept: list[Route] = []
    for route in sorted(set(routes), key=lambda route: (route.length, route.restarts, len(route.gates), route)):
        rivals = (other for other in kept if other.end == route.end and (route.length - other.length) % 2 == 0)
        if not any(other.beats(route) for other in rivals):
            kept.append(route)
    return kept


def _edges(limits: RouteLimits, source: int, gates: int, nodes: int) -> Iterator[tuple[int, int, int]]:
    """Each node with its distance round all walls, and the hedges jumped on the way; more hedges only if shorter."""
    board = limits.board
    ground = limits.ground
    top = min(limits.jumps, _MOST_HEDGES_COUNTED)
    fronts = [source] * (top + 1)
    seen = [source] * (top + 1)
    for steps in range(1, min(limits.steps, UNREACHABLE) + 1):
        reached: list[int] = []
        for jumped, front in enumerate(fronts):
            cells = board.spread(front) & ground
            if jumped:
                # The last layer stands for any number of jumps.
                takeoff = fronts[jumped - 1] | (front if jumped == top < limits.jumps else 0)
                cells |= board.spread(takeoff & ~board.hedges) & board.hedges
            cells &= ~seen[jumped]
            seen[jumped] |= cells
            for cell in bits(cells & nodes & ~(reached[-1] if reached else 0)):
                yield cell, steps, jumped
            reached.append(cells)
        fronts = [cells & ~gates for cells in reached]
        if not any(fronts):
            return
