"""From which cells a piece is sure to keep out of trouble, and which obstacles that depends on."""

from minotaurus.board.bitboard import OFF_GRID
from minotaurus.game.engine import Engine, State
from minotaurus.game.walks import Walk


def confine(
    engine: Engine, state: State, piece: int, roll: str, harmless: int, forbidden: int, fixed: int
) -> tuple[int, int]:
    """The origins from which every move ends on a `harmless` cell and enters no `forbidden` one, and what must block.

    That must be so where the piece stands now. It stays so wherever the obstacles on the `fixed` cells and on the
    returned ones remain: other obstacles may come and go, since a walk that ignores them only reaches more.
    """
    board, origin = engine.board, 1 << state.pieces[piece]
    walk = engine.walk_among(piece, roll, 0, fixed)
    layers = _ways_into_trouble(walk, harmless, forbidden)
    front = (engine.entry[piece] if origin == 1 << OFF_GRID else board.spread(origin)) & layers[0]
    blocking = 0
    if front:
        obstacles = engine.occupied(state) & ~origin | board.covered(state.walls)
        for layer in [*layers[1:], 0]:
            blocking |= front & obstacles
            front = walk.onward(front & ~obstacles) & layer
        if blocking:
            layers = _ways_into_trouble(engine.walk_among(piece, roll, 0, fixed | blocking), harmless, forbidden)
    risky = board.spread(layers[0]) & board.walkable | bool(engine.entry[piece] & layers[0]) << OFF_GRID
    # These walks may retrace. Where the rules forbid that, the origin can look risky and yet be known to be safe.
    return board.everywhere ^ risky | origin, blocking


def _ways_into_trouble(walk: Walk, harmless: int, forbidden: int) -> list[int]:
    """For each step, the cells from which the rest of the move can do harm."""
    ends = walk.ground & (forbidden | ~harmless)
    early = ends & (walk.stops | forbidden)
    layers = [ends]
    for _ in range(walk.steps - 1):
        layers.append(ends and walk.onward(layers[-1]) | early)
    return layers[::-1]
