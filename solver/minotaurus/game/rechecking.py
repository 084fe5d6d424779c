"""Going over a legal game again after its labyrinth was edited, at a small part of the cost of playing it."""

from collections.abc import Iterable, Iterator
from itertools import islice

from minotaurus.board.bitboard import Bitboard, top_bit
from minotaurus.board.spaces import TEAMS
from minotaurus.game.engine import NO_ACTION, Action, State
from minotaurus.game.position import Position
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR, WALL

_MOST_WAYS = 256
_LONGEST_DETOUR = 40


def differ_only_in_design(old: Position, new: Position) -> bool:
    """Whether nothing but the terrain, the walls and the spares sets two starts apart."""

    def rest(start: Position) -> object:
        shape = start.layout.width, start.layout.height, start.layout.terrain[1:]
        return shape, start.rules, start.players, start.to_move, start.state.pieces

    return rest(old) == rest(new)


def rechecked(old: Position, new: Position, game: Iterable[tuple[str, Action]], ways: list[int]) -> Iterator[State]:
    """The state after each turn of a game that was legal from `old`, for as long as it is legal from `new`.

    A piece's move depends only on what lies within its steps of where it ends, so most need no second look.
    `ways` gathers the routes found, as masks: one that is still open spares a later wall the search.
    """
    engine = new.engine
    state = new.state
    seats = len(new.players)
    steps = {
        roll: max(gaits[roll].steps for gaits in engine.tables.gaits if roll in gaits)
        for roll in (*HERO_STEPS, MINOTAUR)
    }
    within = [_changed_cells(old, new)]
    for _ in range(max(steps.values())):
        within.append((within[-1] | engine.board.spread(within[-1])) & engine.board.everywhere)
    may_end_sooner = engine.board.area != old.engine.board.area
    same_walls = state == old.state
    if new.winner:
        return
    for number, (roll, action) in enumerate(game, new.seat):
        seat = number % seats
        after = engine.after(state, roll, action)
        if action == NO_ACTION:
            legal = engine.is_legal(state, seat, roll, action)
        elif roll == WALL:
            ground = engine.board.walkable & ~engine.board.covered(after.walls)
            spares_heroes = not engine.tables.protects_heroes or _can_be_walked_round(engine.board, action[1], ground)
            protected = engine.tables.routes if spares_heroes else engine.protected_routes(state)
            routes = (_joined(engine.board, *ends, ground, ways) for ends in protected)
            fits = engine.board.slots >> action[1] & 1 if same_walls else engine.wall_fits(state, action)
            legal = bool(fits) and all(routes)
        else:
            legal = not within[steps[roll]] >> action[1] & 1 or engine.is_legal(state, seat, roll, action)
        if not legal:
            return
        yield (state := after)
        if may_end_sooner and engine.has_won(state, seat):
            return


def _changed_cells(old: Position, new: Position) -> int:
    def masks(start: Position) -> list[int]:
        board = start.engine.board
        of_teams = [mask[team] for mask in (board.area, board.doorstep) for team in TEAMS]
        return [board.green, board.hedges, board.temple_exits, board.covered(start.state.walls), *of_teams]

    changed = 0
    for before, after in zip(masks(old), masks(new), strict=True):
        changed |= before ^ after
    return changed


def _can_be_walked_round(board: Bitboard, slot: int, ground: int) -> bool:
    """If so, a wall there shuts no hero in."""
    beside = board.spread(board.covered(1 << slot)) & ground
    for ring in islice(board.rings(top_bit(beside), ground), _LONGEST_DETOUR):
        if not (beside := beside & ~ring):
            break
    return not beside


def _joined(board: Bitboard, source: int, target: int, ground: int, ways: list[int]) -> bool:
    for place, way in enumerate(ways):
        if way & source and way & target and way & ground == way:
            ways.insert(0, ways.pop(place))
            return True
    if way := board.shortest_way(source, target, ground):
        ways[:] = [way, *ways[:_MOST_WAYS]]
    return bool(way)
