"""Each team's routes, and the other measurements that a designer wants to see on the board."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from minotaurus.board.bitboard import Bitboard, bitboard, bits, top_bit, union
from minotaurus.board.layout import Layout
from minotaurus.board.spaces import Space, Wall
from minotaurus.game.engine import FROM_SPARES
from minotaurus.game.position import Position
from minotaurus.game.rolls import MINOTAUR
from minotaurus.search.control import Cancel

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
        if not self.route:
            return 0
        ground = Ground(self._layout, self._walls)
        return ground.full_set_of_routes(self.team) or _graph(self._layout, self._walls).disjoint_routes(self.team)

    @cached_property
    def chokepoints(self) -> tuple[Space, ...]:
        """The spaces that every route passes."""
        return _graph(self._layout, self._walls).chokepoints(self.team) if self.routes == 1 else ()


@lru_cache(maxsize=1)
def _graph(layout: Layout, walls: frozenset[Wall]) -> "RouteGraph":
    from minotaurus.board.graph import RouteGraph

    return RouteGraph(layout, walls)


@lru_cache(maxsize=8)
def _shortest_route(board: Bitboard, team: str, ground: int) -> tuple[Space, ...]:
    way = board.shortest_way(board.doorstep[team], board.area[team], ground)
    # A shortest way never touches itself, so each of its cells has one next.
    route, left = list(bits(way & board.doorstep[team])), set(bits(way & ~board.doorstep[team]))
    while left:
        here = route[-1]
        route += left & {here - 1, here + 1, here - board.stride, here + board.stride}
        left.remove(route[-1])
    return tuple(map(board.space, route))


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
        return TeamRoutes(team, _shortest_route(self.board, team, self.open), self.layout, self.walls)

    def full_set_of_routes(self, team: str) -> int | None:
        """The number of separate routes, where taking them one by one uses up the doorstep or the area.

        There can then be no more, and the graph need not be built.
        """
        doorstep, area, left, count = self.board.doorstep[team] & self.open, self.board.area[team], self.open, 0
        while way := self.board.shortest_way(doorstep, area, left):
            left, count = left & ~way, count + 1
        return count if count == min(doorstep.bit_count(), area.bit_count()) else None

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


DISTANCE, FORBIDDEN, REACH = "distance", "forbidden", "reach"


@dataclass(frozen=True, kw_only=True)
class Measurements:
    distances: Mapping[Space, int] = field(default_factory=dict)
    """The steps from each space to one team's area."""
    forbidden: tuple[Wall, ...] = ()
    """The places where a spare wall fits and the rules refuse it."""
    reach: tuple[Space, ...] = ()
    """The spaces that the Minotaur can enter in one move."""
    routes: Mapping[str, int] = field(default_factory=dict)
    chokepoints: Mapping[str, tuple[Space, ...]] = field(default_factory=dict)


def measure(
    position: Position,
    team: str,
    wanted: Collection[str] = (DISTANCE, FORBIDDEN, REACH),
    *,
    progress: Callable[[Measurements], object] | None = None,
    cancel: Cancel | None = None,
) -> Measurements:
    """`progress` gets all but the routes and the chokepoints, which take longest. A cancel leaves teams out."""
    ground = Ground(position.layout, position.walls)
    found = Measurements(
        distances=_distances(ground, team) if DISTANCE in wanted else {},
        forbidden=_forbidden(ground, position) if FORBIDDEN in wanted else (),
        reach=_reach(position) if REACH in wanted else (),
    )
    if progress and wanted:
        progress(found)
    counts, chokepoints = {}, {}
    for player in position.players:
        if cancel and cancel.is_set():
            break
        routes = ground.routes_of(player)
        counts[player], chokepoints[player] = routes.routes, routes.chokepoints
    return replace(found, routes=counts, chokepoints=chokepoints)


def _distances(ground: Ground, team: str) -> dict[Space, int]:
    rings = ground.board.rings(ground.board.area.get(team, 0), ground.open)
    return {space: steps for steps, ring in enumerate(rings) for space in ground.board.spaces(ring)}


def _forbidden(ground: Ground, position: Position) -> tuple[Wall, ...]:
    """None while a team has no route: every wall is refused then, which tells the designer nothing."""
    if position.faults or not all(ground.routes_of(team).route for team in position.players):
        return ()
    engine, state = position.engine, position.state
    refused = engine.free_slots(state, FROM_SPARES) & ~engine.wall_landings(state, FROM_SPARES)
    return tuple(sorted(map(engine.board.wall, bits(refused))))


def _reach(position: Position) -> tuple[Space, ...]:
    if position.faults:
        return ()
    engine = position.engine
    walk = engine.walk(position.state, engine.minotaur, MINOTAUR)
    return tuple(engine.board.spaces(union(walk.fronts()) & engine.board.green))
