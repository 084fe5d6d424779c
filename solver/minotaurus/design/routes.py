"""A team's routes: the shortest at once, on bitboards; the rest when asked for, on the networkx graph."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from minotaurus.board.bitboard import Bitboard, bitboard, top_bit
from minotaurus.board.layout import Layout
from minotaurus.board.spaces import Space, Wall

if TYPE_CHECKING:
    from minotaurus.board.graph import RouteGraph


@dataclass(frozen=True)
class TeamRoutes:
    """`route` is one shortest route, or empty. `routes` and `chokepoints` are slower, and found on first use."""

    team: str
    route: tuple[Space, ...]
    _layout: Layout = field(repr=False)
    _walls: frozenset[Wall] = field(repr=False)

    @property
    def steps(self) -> int | None:
        return len(self.route) or None

    @cached_property
    def routes(self) -> int:
        """How many routes share no space."""
        return _graph(self._layout, self._walls).disjoint_routes(self.team) if self.route else 0

    @cached_property
    def chokepoints(self) -> tuple[Space, ...]:
        """The spaces that every route passes."""
        return _graph(self._layout, self._walls).chokepoints(self.team) if self.routes == 1 else ()


@lru_cache(maxsize=1)
def _graph(layout: Layout, walls: frozenset[Wall]) -> "RouteGraph":
    from minotaurus.board.graph import RouteGraph

    return RouteGraph(layout, walls)


class Reopening(NamedTuple):
    """What to take away so that a team has a route again."""

    obstacles: tuple[Space | Wall, ...]
    """Hedges and walls. None at all if no removal helps."""
    any_one: bool
    """Whether each is enough alone. If not, all must go, and no fewer would do."""


class Ground:
    """A layout with its walls in place."""

    def __init__(self, layout: Layout, walls: frozenset[Wall]) -> None:
        self.layout, self.walls = layout, walls
        self.board: Bitboard = bitboard(layout.rows)
        board = self.board
        self._slots = sum(1 << board.slot(wall) for wall in walls if all(at in layout for at in wall)) & board.slots
        self.covered = board.covered(self._slots)
        self.open = board.walkable & ~self.covered

    def routes_of(self, team: str) -> TeamRoutes:
        board = self.board
        way = board.shortest_way(board.doorstep[team], board.area[team], self.open)
        # A shortest way never touches itself, so each of its spaces has one next.
        route = board.spaces(way & board.doorstep[team])
        left = set(board.spaces(way & ~board.doorstep[team]))
        while left:
            route.append(next(space for space in route[-1].neighbours() if space in left))
            left.remove(route[-1])
        return TeamRoutes(team, tuple(route), self.layout, self.walls)

    def reopening(self, team: str) -> Reopening:
        """Floods outwards from the block, through one more obstacle each round, then walks back."""
        board, area = self.board, self.board.area[team]
        beside_block = board.spread(board.mask(self.layout.block(team)))
        obstacles = board.hedges | self.covered
        reached = board.flood(board.doorstep[team] & self.open, self.open)
        rounds = [reached]
        while not reached & area:
            opened = self._whole((board.spread(rounds[-1]) | beside_block) & obstacles & ~reached)
            if not opened:
                return Reopening((), False)
            rounds.append(board.flood(opened, self.open & ~reached))
            reached |= rounds[-1]
        wanted, removals = area, list[Space | Wall]()
        for index in range(len(rounds) - 1, 0, -1):
            inside = board.flood(wanted & rounds[index] & self.open, rounds[index] & self.open)
            choices = self._whole((board.spread(inside) | wanted) & rounds[index] & obstacles)
            if len(rounds) == 2:
                return Reopening(self._named(choices), True)
            chosen = self._whole(top_bit(choices))
            removals += self._named(chosen)
            wanted = board.spread(chosen) & rounds[index - 1]
        return Reopening(tuple(reversed(removals)), False)

    def _whole(self, cells: int) -> int:
        """With the other half of any wall among them."""
        return cells | self.board.covered(self.board.slots_touching(cells) & self._slots)

    def _named(self, cells: int) -> tuple[Space | Wall, ...]:
        walled = set(self.board.spaces(cells & self.covered))
        walls = sorted(wall for wall in self.walls if wall.first in walled)
        return (*walls, *self.board.spaces(cells & self.board.hedges))
