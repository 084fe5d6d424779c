"""What a designer wants to see of a position, beyond its problems. Too slow for every stroke, so it comes in parts."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace

from minotaurus.board.bitboard import bits, union
from minotaurus.board.spaces import Space, Wall
from minotaurus.design.routes import Ground
from minotaurus.game.engine import FROM_SPARES
from minotaurus.game.position import Position
from minotaurus.game.rolls import MINOTAUR
from minotaurus.search.control import Cancel

DISTANCE, FORBIDDEN, REACH = "distance", "forbidden", "reach"


@dataclass(frozen=True, kw_only=True)
class Survey:
    distances: Mapping[Space, int] = field(default_factory=dict)
    """The steps from each space to one team's area."""
    forbidden: tuple[Wall, ...] = ()
    """The places where a spare wall fits and the rules refuse it."""
    reach: tuple[Space, ...] = ()
    """The spaces that the Minotaur can enter in one move."""
    routes: Mapping[str, int] = field(default_factory=dict)
    chokepoints: Mapping[str, tuple[Space, ...]] = field(default_factory=dict)


def survey(
    position: Position,
    team: str,
    wanted: Collection[str] = (DISTANCE, FORBIDDEN, REACH),
    *,
    progress: Callable[[Survey], object] | None = None,
    cancel: Cancel | None = None,
) -> Survey:
    """`progress` gets all but the routes and the chokepoints, which take longest. A cancel leaves teams out."""
    ground = Ground(position.layout, position.walls)
    found = Survey(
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
