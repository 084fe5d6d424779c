"""What counts as one solution, and when two puzzles ask for the same one."""

from minotaurus.board.bitboard import Bitboard
from minotaurus.explain.naming import all_ends
from minotaurus.game.engine import FROM_SPARES, NO_ACTION, MoveSet, State
from minotaurus.game.rolls import WALL
from minotaurus.puzzles.tree import SolutionTree

_CLUSTER_PLACES = 8
_CLUSTER_SIDE = 4


def has_one_solution(tree: SolutionTree, start: State | None = None) -> bool:
    """Whether one first move solves it; or for a wall roll, one wall to lift or one small cluster of places.

    `start` is as for `SolutionTree.keys`.
    """

    def are_several(keys: MoveSet) -> bool:
        if len(keys) <= 1:
            return False
        if tree.first_roll != WALL:
            return True
        return not lifts_one_wall(keys) and not is_cluster(tree.engine.board, all_ends(keys))

    keys = tree.keys(are_several, start)
    return bool(keys) and not are_several(keys)


def lifts_one_wall(moves: MoveSet) -> bool:
    """Whether all these wall moves lift the same wall off the board."""
    return len(moves.masks) == 1 and FROM_SPARES not in moves.masks


def is_cluster(board: Bitboard, slots: int) -> bool:
    """Whether these places for a wall are so few and so close together that a person sees them as one idea."""
    if slots.bit_count() > _CLUSTER_PLACES:
        return False
    spaces = board.spaces(board.covered(slots))
    rows = [space.row for space in spaces]
    columns = [space.column for space in spaces]
    return max(rows) - min(rows) < _CLUSTER_SIDE and max(columns) - min(columns) < _CLUSTER_SIDE


def same_puzzle(tree: SolutionTree, other: SolutionTree) -> bool:
    """Whether the other takes as many turns and is solved by the same first moves, where a wall lands included."""
    if not other.fits_its_turns():
        return False
    keys = tree.keys()
    other_keys = other.keys()
    if tree.first_roll != WALL:
        return _by_origin(tree, keys) == _by_origin(other, other_keys)

    legal_in_both = tree.legal(0, tree.root) & other.legal(0, other.root)
    shared = keys & legal_in_both
    if not shared or shared != other_keys & legal_in_both:
        return False
    # Any piece takes up some places, and a wall is one more to lift. A key that exists in only one of the two is
    # nothing new if it takes another wall to a known place, or a wall that can go almost anywhere to one more.
    known_places = all_ends(shared)
    go_almost_anywhere = {
        lift for lift, slots in shared.masks.items() if 2 * slots.bit_count() > legal_in_both.masks[lift].bit_count()
    }
    in_only_one = (keys | other_keys) - legal_in_both
    return all(lift in go_almost_anywhere or not slots & ~known_places for lift, slots in in_only_one.masks.items())


def _by_origin(tree: SolutionTree, keys: MoveSet) -> MoveSet:
    """The moves by the cell that they start from, since the same piece may have another index in another tree."""
    if NO_ACTION[0] in keys.masks:
        return keys
    return MoveSet({tree.root.pieces[piece]: cells for piece, cells in keys.masks.items()})
