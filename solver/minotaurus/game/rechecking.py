"""Going over a legal game again after its labyrinth was edited, at a small part of the cost of playing it.

The moves need not be read again, and no `Position` is made for each. The engine judges every turn that is in doubt.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from minotaurus.board.bitboard import rising_bits, union
from minotaurus.board.layout import GREEN, HEDGE
from minotaurus.game.engine import NO_ACTION, Action, Engine, State
from minotaurus.game.position import Position
from minotaurus.game.rolls import WALL
from minotaurus.game.ways import connects_by_known_way


def differ_only_in_design(old: Position, new: Position) -> bool:
    """Whether nothing but the terrain, the walls and the spares sets two starts apart."""

    def all_else(start: Position) -> object:
        shape = start.layout.width, start.layout.height, start.layout.terrain[1:]
        return shape, start.rules, start.players, start.to_move, start.state.pieces

    return all_else(old) == all_else(new)


def rechecked(start: Position, game: Iterable[tuple[str, Action]]) -> Iterator[State]:
    """The state after each turn of the game, for as long as it is legal from `start`."""
    engine = start.engine
    state = start.state
    if start.winner:
        return
    for number, (roll, action) in enumerate(game, start.seat):
        seat = number % len(start.players)
        if not _is_legal(engine, state, seat, roll, action):
            return
        state = engine.after(state, roll, action)
        yield state
        if engine.has_won(state, seat):
            return


def cells_in_doubt(old: Position, new: Position) -> set[int] | None:
    """Where a piece's move must end for an edit to have spoilt it: within a move's length of what has changed.

    None unless the edit only planted or cleared hedges. Any other may change what follows from a move, too.
    """
    if old.state != new.state or _without_hedges(old) != _without_hedges(new):
        return None
    board = new.engine.board
    changed = old.engine.board.hedges ^ board.hedges
    longest_move = max(gait.steps for gaits in new.engine.tables.gaits for gait in gaits.values())
    return set(rising_bits(union(islice(board.rings(changed, board.everywhere), longest_move + 1))))


def count_still_legal(
    start: Position, game: Sequence[tuple[str, Action]], states: Sequence[State], in_doubt: set[int]
) -> int:
    """As `rechecked`, for an edit that has `cells_in_doubt`. `states` are those before each turn, which it has kept."""
    for number, (roll, action) in enumerate(game):
        if roll == WALL or action == NO_ACTION or action[1] in in_doubt:
            seat = (start.seat + number) % len(start.players)
            if not _is_legal(start.engine, states[number], seat, roll, action):
                return number
    return len(game)


def _without_hedges(position: Position) -> str:
    return "".join(position.layout.rows).replace(HEDGE, GREEN)


def _is_legal(engine: Engine, state: State, seat: int, roll: str, action: Action) -> bool:
    if roll == WALL and action != NO_ACTION:
        return engine.wall_may_move(state, action, connects_by_known_way)
    return engine.is_legal(state, seat, roll, action)
