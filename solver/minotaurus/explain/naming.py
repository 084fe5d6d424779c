"""A set of moves in a few words, such as "a wall on O13 or O14"."""

from collections.abc import Sequence
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID, Bitboard, bits, union
from minotaurus.board.spaces import Space, Wall
from minotaurus.game.engine import FROM_SPARES, MoveSet
from minotaurus.game.history import Entry
from minotaurus.game.moves import IN_TEMPLE, SPARE, START, Turn
from minotaurus.game.rolls import MINOTAUR, WALL
from minotaurus.wording import counted, listed

MOST_NAMED = 3
"""Up to so many moves are simply listed."""
_MOST_SPACES_NAMED = 6
_SLOTS_ON_A_SPACE = 4
_MOST_ROWS_SHOWN = 4


class Name(NamedTuple):
    """A short description of some moves."""

    words: str
    """Empty if the moves have no short description."""
    cells: int
    """The cells to point out on the board."""
    meant: MoveSet
    """All the legal moves that the words take in, which may be more than were asked for."""


def name_of(entry: Entry, moves: MoveSet, legal: MoveSet) -> Name:
    """Describe some of the `legal` moves that could have been played in place of the entry's turn."""
    before = entry.before
    roll = entry.turn.roll
    board = before.engine.board
    ends = all_ends(moves)
    if len(moves) <= MOST_NAMED:
        words = listed([str(before.move_of(roll, action)) for action in sorted(moves)], "or")
        return Name(words, board.covered(ends) if roll == WALL else ends, moves)
    if roll == WALL:
        return _name_of_wall_moves(board, moves, legal)
    few_ends = ends.bit_count() <= _MOST_SPACES_NAMED
    if roll == MINOTAUR and few_ends:
        return Name(f"a Minotaur's move to {_spaces(board, ends)}", ends, _ending_on(legal, ends))
    if len(moves.masks) == 1:
        (piece,) = moves.masks
        cell = before.state.pieces[piece]
        all_its_moves = moves.masks[piece] == legal.masks.get(piece)
        if all_its_moves and len(legal.masks) > 1 and cell != OFF_GRID:
            kind = "Minotaur" if roll == MINOTAUR else "hero"
            return Name(f"a move of the {kind} on {board.space(cell)}", ends, moves)
        if few_ends:
            origin = before.move_of(roll, next(iter(moves))).origin
            place = origin if isinstance(origin, Space) else "the block"
            return Name(f"a move from {place} to {_spaces(board, ends)}", ends, moves)
    return Name("", ends, moves)


def how_many(roll: str, moves: MoveSet) -> str:
    """Such as "5 ways", or "40 places for a wall", for moves that have no name."""
    if roll == WALL:
        return f"{counted(all_ends(moves).bit_count(), 'place')} for a wall"
    return counted(len(moves), "way")


def wall_places(board: Bitboard, slots: int) -> str:
    """Such as "I11/I12 or J11/J12"."""
    return listed([str(wall) for wall in sorted(map(board.wall, bits(slots)))], "or")


def one_after_another(turns: Sequence[Turn]) -> str:
    """Such as "K12-O14, O14-P16 and then P16-Q16"."""
    return listed([str(turn.move) for turn in turns], "and then")


def which_piece(turn: Turn) -> str:
    """A hint that names what to move but not where to, such as "Move the hero on K12"."""
    origin = turn.move.origin
    if origin is None:
        return "There is no legal move, so pass"
    if origin == SPARE:
        return "Place a spare wall"
    if origin == START:
        return "Move a hero from the starting block"
    if origin == IN_TEMPLE:
        return "Move the Minotaur from the temple"
    if isinstance(origin, Wall):
        return f"Move the wall on {origin}"
    return f"Move the {'Minotaur' if turn.roll == MINOTAUR else 'hero'} on {origin}"


def all_ends(moves: MoveSet) -> int:
    """A mask of every cell, or for walls every slot, that one of the moves ends on."""
    return union(moves.masks.values())


def _name_of_wall_moves(board: Bitboard, moves: MoveSet, legal: MoveSet) -> Name:
    slots = all_ends(moves)
    if slots.bit_count() <= MOST_NAMED:
        return Name(f"a wall at {wall_places(board, slots)}", board.covered(slots), _ending_on(legal, slots))
    if len(moves.masks) == 1 and len(legal.masks) > 1 and FROM_SPARES not in moves.masks:
        (lift,) = moves.masks
        all_its_moves = MoveSet({lift: legal.masks[lift]})
        return Name(f"a move of the wall at {board.wall(lift)}", board.covered(1 << lift), all_its_moves)
    if cells := _few_cells_under(board, slots):
        return Name(f"a wall on {_spaces(board, cells)}", cells, _ending_on(legal, board.slots_touching(cells)))
    worth_showing = slots.bit_count() < board.stride * _MOST_ROWS_SHOWN
    return Name("", board.covered(slots) if worth_showing else 0, moves)


def _few_cells_under(board: Bitboard, slots: int) -> int:
    """A few cells of which every slot covers one, chosen greedily. None of them if it would take too many to name."""
    if slots.bit_count() > _SLOTS_ON_A_SPACE * _MOST_SPACES_NAMED:
        return 0
    cells = 0
    while slots:
        if cells.bit_count() == _MOST_SPACES_NAMED:
            return 0
        counts = {cell: (slots & board.slots_touching(1 << cell)).bit_count() for cell in bits(board.covered(slots))}
        busiest = 1 << max(counts, key=counts.__getitem__)
        cells |= busiest
        slots &= ~board.slots_touching(busiest)
    return cells


def _ending_on(moves: MoveSet, ends: int) -> MoveSet:
    return moves & MoveSet(dict.fromkeys(moves.masks, ends))


def _spaces(board: Bitboard, cells: int) -> str:
    return listed([str(space) for space in board.spaces(cells)], "or")
