"""Each team's routes, and the other measurements that a designer wants to see on the board."""

from collections import deque
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from minotaurus.board.bitboard import Bitboard, bitboard, bits, union
from minotaurus.board.layout import Layout
from minotaurus.board.spaces import Space, Wall
from minotaurus.game.engine import FROM_SPARES
from minotaurus.game.position import Position
from minotaurus.game.rolls import MINOTAUR
from minotaurus.work.control import Cancel

if TYPE_CHECKING:
    from minotaurus.board.graph import RouteGraph

DISTANCE = "distance"
FORBIDDEN = "forbidden"
REACH = "reach"


@lru_cache(maxsize=2)
def route_graph(layout: Layout, walls: frozenset[Wall]) -> "RouteGraph":
    """The networkx graph of a layout's routes. The last two are kept, since one takes long to build."""
    # networkx is slow to import, and most commands never need it.
    from minotaurus.board.graph import RouteGraph

    return RouteGraph(layout, walls)


@dataclass(frozen=True)
class TeamRoutes:
    """One team's ways from its block to its area. `route` is a shortest one, or empty if there is none.

    `routes` and `chokepoints` are slower, so they are found on first use.
    """

    team: str
    route: tuple[Space, ...]
    _layout: Layout = field(repr=False)
    _walls: frozenset[Wall] = field(repr=False)

    @property
    def steps(self) -> int | None:
        """The length of the shortest route; None if there is none."""
        return len(self.route) or None

    @cached_property
    def routes(self) -> int:
        """How many routes share no space."""
        board = bitboard(*self._layout.terrain)
        ground = _ground_between(self._layout, self._walls)
        found = _routes_one_by_one(board, self.team, ground)
        # That is a lower bound. Where it uses up the doorstep or the area, or has a chokepoint, no flow is needed.
        if found in (0, (board.doorstep[self.team] & ground).bit_count(), (board.area[self.team] & ground).bit_count()):
            return found
        if found == 1 and self._passed_by_all:
            return found
        return route_graph(self._layout, self._walls).disjoint_routes(self.team)

    @cached_property
    def chokepoints(self) -> tuple[Space, ...]:
        """The spaces that every route passes."""
        return self._passed_by_all if self.routes == 1 else ()

    @cached_property
    def _passed_by_all(self) -> tuple[Space, ...]:
        return route_graph(self._layout, self._walls).chokepoints(self.team)


def team_routes(layout: Layout, walls: frozenset[Wall], team: str) -> TeamRoutes:
    """A team's routes among these walls, as `check` reports them."""
    return TeamRoutes(team, route_graph(layout, walls).route(team), layout, walls)


def shortest_routes(position: Position) -> dict[str, tuple[Space, ...]]:
    """Each player's route as `check` would give it, but from the engine's bitboards: quick enough for a drag."""
    board = position.engine.board
    ground = open_ground(position)
    return {team: _shortest_route(board, team, ground) for team in position.players}


def open_ground(position: Position) -> int:
    """The cells that a route may use. The position may have misplaced walls."""
    return _ground_between(position.layout, position.walls)


def _ground_between(layout: Layout, walls: frozenset[Wall]) -> int:
    board = bitboard(*layout.terrain)
    return board.walkable & ~board.mask(space for wall in walls for space in wall if space in layout)


def _routes_one_by_one(board: Bitboard, team: str, ground: int) -> int:
    """How many routes are found if each takes a shortest way among the spaces that the earlier ones have left."""
    count = 0
    while board.area[team] & ground and (way := board.shortest_way(board.doorstep[team], board.area[team], ground)):
        ground &= ~way
        count += 1
    return count


class _FoundRoute(NamedTuple):
    setting: object
    """All that it depends on, but for the ground."""
    ground: int
    way: int
    spaces: tuple[Space, ...]


_found_routes: deque[_FoundRoute] = deque(maxlen=16)


def _shortest_route(board: Bitboard, team: str, ground: int) -> tuple[Space, ...]:
    """While a stroke only takes ground away, a shortest route stays the same until the stroke touches it."""
    setting = board.stride, board.passages, board.doorstep[team], board.area[team]
    for found in list(_found_routes):
        if found.setting == setting and ground & found.ground == ground and found.way & ground == found.way:
            return found.spaces
    way = board.shortest_way(board.doorstep[team], board.area[team], ground)
    # A shortest way never touches itself, so its cells come one to a ring.
    spaces = tuple(board.space(ring.bit_length() - 1) for ring in board.rings(way & board.doorstep[team], way))
    _found_routes.appendleft(_FoundRoute(setting, ground, way, spaces))
    return spaces


@dataclass(frozen=True, kw_only=True)
class Measurements:
    """What the editor can draw over the board. Parts that were not asked for are empty."""

    distances: Mapping[Space, int] = field(default_factory=dict)
    """The steps from each space to one team's area."""
    forbidden: tuple[Wall, ...] = ()
    """The places where a spare wall fits and the rules refuse it."""
    reach: tuple[Space, ...] = ()
    """The spaces that a Minotaur can enter in one move."""
    routes: Mapping[str, int] = field(default_factory=dict)
    """For each player, how many routes share no space."""
    chokepoints: Mapping[str, tuple[Space, ...]] = field(default_factory=dict)
    """For each player, the spaces that every route passes."""


def measure(
    position: Position,
    team: str,
    wanted: Collection[str] = (DISTANCE, FORBIDDEN, REACH),
    *,
    progress: Callable[[Measurements], object] | None = None,
    cancel: Cancel | None = None,
) -> Measurements:
    """Measure a position: each player's routes and chokepoints, and the `wanted` parts, with distances for `team`.

    `progress` gets the wanted parts early, since the routes take longest. A cancel leaves teams out.
    """
    found = Measurements(
        distances=_distances(position, team) if DISTANCE in wanted else {},
        forbidden=_forbidden(position) if FORBIDDEN in wanted else (),
        reach=_reach(position) if REACH in wanted else (),
    )
    if progress and wanted:
        progress(found)
    counts = {}
    chokepoints = {}
    for player, route in shortest_routes(position).items():
        if cancel and cancel.is_set():
            break
        routes = TeamRoutes(player, route, position.layout, position.walls)
        counts[player] = routes.routes
        chokepoints[player] = routes.chokepoints
    return replace(found, routes=counts, chokepoints=chokepoints)


def _distances(position: Position, team: str) -> dict[Space, int]:
    board = position.engine.board
    rings = board.rings(board.area.get(team, 0), open_ground(position))
    return {space: steps for steps, ring in enumerate(rings) for space in board.spaces(ring)}


def _forbidden(position: Position) -> tuple[Wall, ...]:
    """None while a team has no route: every wall is refused then, which tells the designer nothing."""
    if position.faults or not all(shortest_routes(position).values()):
        return ()
    engine = position.engine
    state = position.state
    refused = engine.free_slots(state, FROM_SPARES) & ~engine.wall_landings(state, FROM_SPARES)
    return tuple(sorted(map(engine.board.wall, bits(refused))))


def _reach(position: Position) -> tuple[Space, ...]:
    if position.faults:
        return ()
    engine = position.engine
    fronts = (front for piece in engine.minotaurs for front in engine.walk(position.state, piece, MINOTAUR).fronts())
    return tuple(engine.board.spaces(union(fronts) & engine.board.green))
