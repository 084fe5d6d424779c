"""A set of moves in a few words."""

from minotaurus.board.bitboard import OFF_GRID, Bitboard, bits, union
from minotaurus.board.spaces import Space
from minotaurus.game.engine import FROM_SPARES, MoveSet
from minotaurus.game.history import Entry
from minotaurus.game.rolls import MINOTAUR, WALL
from minotaurus.wording import counted, listed

MOST_NAMED = 3
_MOST_SPACES_NAMED = 6


def named(entry: Entry, moves: MoveSet, legal: MoveSet) -> tuple[str, int, MoveSet]:
    """A few words that take in all these moves, if there are any; their cells; and the moves that they take in."""
    (before, turn, _) = entry
    board = entry.before.engine.board
    ends = union(moves.masks.values())
    state = before.state
    if len(moves) <= MOST_NAMED:
        words = listed([str(before.move_of(turn.roll, action)) for action in sorted(moves)], "or")
        return words, board.covered(ends) if turn.roll == WALL else ends, moves
    if turn.roll == WALL:
        return _walls_named(board, moves, legal)
    if turn.roll == MINOTAUR and ends.bit_count() <= _MOST_SPACES_NAMED:
        meant = legal & MoveSet(dict.fromkeys(legal.masks, ends))
        return f"a Minotaur's move to {_spaces(board, ends)}", ends, meant
    if len(moves.masks) == 1 < len(legal.masks) and len(moves) == len(legal & MoveSet(dict.fromkeys(moves.masks, -1))):
        cell = state.pieces[next(iter(moves.masks))]
        piece = "Minotaur" if turn.roll == MINOTAUR else "hero"
        if cell != OFF_GRID:
            return f"a move of the {piece} on {board.space(cell)}", ends, moves
    if len(moves.masks) == 1 and ends.bit_count() <= _MOST_SPACES_NAMED:
        origin = before.move_of(turn.roll, next(iter(moves))).origin
        return (
            f"a move from {origin if isinstance(origin, Space) else 'the block'} to {_spaces(board, ends)}",
            ends,
            moves,
        )
    return "", ends, moves


def how_many(roll: str, moves: MoveSet) -> str:
    if roll == WALL:
        return f"{counted(union(moves.masks.values()).bit_count(), 'place')} for a wall"
    return counted(len(moves), "way")


def _walls_named(board: Bitboard, moves: MoveSet, legal: MoveSet) -> tuple[str, int, MoveSet]:
    slots = union(moves.masks.values())
    if slots.bit_count() <= MOST_NAMED:
        words = f"a wall at {listed([str(wall) for wall in sorted(map(board.wall, bits(slots)))], 'or')}"
        return words, board.covered(slots), legal & MoveSet(dict.fromkeys(legal.masks, slots))
    if len(moves.masks) == 1 < len(legal.masks) and FROM_SPARES not in moves.masks:
        (lift,) = moves.masks
        return f"a move of the wall at {board.wall(lift)}", board.covered(1 << lift), legal & MoveSet({lift: -1})
    # The fewest spaces of which each of the walls covers one, or nearly the fewest.
    cells = 0
    left = slots
    while left and cells.bit_count() < _MOST_SPACES_NAMED and slots.bit_count() <= 4 * _MOST_SPACES_NAMED:
        cell = max(bits(board.covered(left)), key=lambda cell: (left & board.slots_touching(1 << cell)).bit_count())
        cells = cells | 1 << cell
        left = left & ~board.slots_touching(1 << cell)
    if left:
        return "", board.covered(slots) if slots.bit_count() < board.stride * 4 else 0, moves
    meant = legal & MoveSet(dict.fromkeys(legal.masks, board.slots_touching(cells)))
    return f"a wall on {_spaces(board, cells)}", cells, meant


def _spaces(board: Bitboard, cells: int) -> str:
    return listed([str(space) for space in board.spaces(cells)], "or")
