"""When a puzzle has one solution, whether that is the obvious move, and which of its pieces do not matter."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID, Bitboard, bits
from minotaurus.board.spaces import Space
from minotaurus.game.engine import FROM_SPARES, State
from minotaurus.game.question import Question
from minotaurus.game.rolls import WALL
from minotaurus.puzzles.tree import Tree, all_ends, size
from minotaurus.puzzles.ways import is_straight, obvious_moves
from minotaurus.search.duel.sorting import MoveSet

CLUSTER_PLACES, CLUSTER_SIDE = 8, 4
"""A small cluster is at most so many places for a wall, all within a square of this side."""


class Piece(NamedTuple):
    """Something that was put on the board for the puzzle."""

    name: str
    spaces: tuple[Space, ...]
    without: State

    def __str__(self) -> str:
        return f"{self.name} on {'/'.join(map(str, self.spaces))}"


def is_one_solution(tree: Tree, keys: MoveSet) -> bool:
    """One move; or for a wall roll, one wall to lift or one small cluster of places."""
    if tree.question.schedule[0][1] != WALL or size(keys) <= 1:
        return size(keys) == 1
    return (len(keys.masks) == 1 and FROM_SPARES not in keys.masks) or is_cluster(tree.engine.board, all_ends(keys))


def is_cluster(board: Bitboard, slots: int) -> bool:
    if slots.bit_count() > CLUSTER_PLACES:
        return False
    rows, columns = zip(*board.spaces(board.covered(slots)), strict=True)
    return all(max(each) - min(each) < CLUSTER_SIDE for each in (rows, columns))


def obvious_keys(tree: Tree, turns: int, keys: MoveSet) -> MoveSet:
    """Those that need no thought. A move that decides at once always gains most, so that has to go straight too."""
    contest = tree.prover(turns).contest
    seat, roll, _ = contest.plies[0]
    if not MoveSet.legal(tree.engine, tree.root, seat, roll) - keys:
        return keys
    if seat != contest.seat:
        return MoveSet({})
    if turns > 1:
        return keys & obvious_moves(contest)
    return keys if any(is_straight(contest, action) for action in keys) else MoveSet({})


def placed_pieces(question: Question) -> Iterator[Piece]:
    """Each with the state in which it is put away: on its block, in the temple or among the spares."""
    position = question.position
    engine, state = position.engine, position.state
    for slot in sorted(bits(state.walls)):
        if (wall := engine.board.wall(slot)) not in position.layout.walls:
            yield Piece("the wall", tuple(wall), State(state.pieces, state.walls ^ 1 << slot, state.spares + 1))
    for piece, cell in enumerate(state.pieces):
        if cell != OFF_GRID:
            name = "the Minotaur" if piece == engine.minotaur else f"the {engine.players[engine.seat_of(piece)]} hero"
            pieces = (*state.pieces[:piece], OFF_GRID, *state.pieces[piece + 1 :])
            yield Piece(name, (engine.board.space(cell),), state._replace(pieces=pieces))


def with_state(question: Question, state: State) -> Question:
    return replace(question, position=question.position.with_state(state, question.position.to_move))


def same_puzzle(tree: Tree, keys: MoveSet, other: Tree) -> MoveSet | None:
    """The other's keys, if it takes as many turns and is solved by the same first moves."""
    if not other.takes_every_turn():
        return None
    others = other.keys(other.question.turns)
    if tree.question.schedule[0][1] != WALL:
        return others if _by_origin(tree, keys) == _by_origin(other, others) else None
    # Any piece takes up some places where a wall could land, so wall moves are compared less strictly.
    return others if keys & others and is_one_solution(tree, keys) == is_one_solution(other, others) else None


def _by_origin(tree: Tree, keys: MoveSet) -> dict[int, int]:
    return {tree.root.pieces[piece]: ends for piece, ends in keys.masks.items()}
