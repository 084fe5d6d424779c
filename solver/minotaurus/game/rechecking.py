"""Going over a legal game again after its labyrinth was edited, at a small part of the cost of playing it.

The moves need not be read again, and no `Position` is made for each. The engine judges every turn.
"""

from collections.abc import Iterable, Iterator

from minotaurus.board.bitboard import Bitboard, Cells
from minotaurus.game.engine import NO_ACTION, Action, State
from minotaurus.game.position import Position
from minotaurus.game.rolls import WALL

_MOST_WAYS_KEPT = 256


def differ_only_in_design(old: Position, new: Position) -> bool:
    """Whether nothing but the terrain, the walls and the spares sets two starts apart."""

    def all_else(start: Position) -> object:
        shape = start.layout.width, start.layout.height, start.layout.terrain[1:]
        return shape, start.rules, start.players, start.to_move, start.state.pieces

    return all_else(old) == all_else(new)


def rechecked(start: Position, game: Iterable[tuple[str, Action]], ways: list[Cells]) -> Iterator[State]:
    """The state after each turn of the game, for as long as it is legal from `start`.

    `ways` gathers the ways that were found, for this call and the next: one that is still open saves a flood.
    """

    def connects(board: Bitboard, source: Cells, target: Cells, ground: Cells) -> bool:
        for place, way in enumerate(ways):
            if way & source and way & target and way & ground == way:
                ways.insert(0, ways.pop(place))
                return True
        way = board.shortest_way(source, target, ground)
        if way:
            ways[:] = [way, *ways[:_MOST_WAYS_KEPT]]
        return bool(way)

    engine = start.engine
    state = start.state
    if start.winner:
        return
    for number, (roll, action) in enumerate(game, start.seat):
        seat = number % len(start.players)
        if roll == WALL and action != NO_ACTION:
            is_legal = engine.wall_may_move(state, action, connects)
        else:
            is_legal = engine.is_legal(state, seat, roll, action)
        if not is_legal:
            return
        state = engine.after(state, roll, action)
        yield state
        if engine.has_won(state, seat):
            return
