"""The search for a small change that rids a puzzle of its second solution."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID, bits
from minotaurus.explain.naming import all_ends
from minotaurus.game.engine import FROM_SPARES, State
from minotaurus.game.moves import Turn
from minotaurus.game.question import Question
from minotaurus.game.rolls import WALL
from minotaurus.puzzles.obvious import obvious_keys
from minotaurus.puzzles.soundness import has_one_solution
from minotaurus.puzzles.tree import SolutionTree
from minotaurus.puzzles.variations import (
    is_playable,
    kind_of_piece,
    with_piece,
    with_rolls,
    with_spare_wall,
    with_state,
)
from minotaurus.search.driver.exact import OutOfEffort

_CHANGES_TRIED = 400
_POSITIONS_FOR_A_CHANGE = 1500
_POSITIONS_FOR_A_CURE = 20_000


class Change(NamedTuple):
    """A change to a puzzle in words, and the puzzle after it."""

    words: str
    question: Question


def find_cure(tree: SolutionTree, first: Sequence[Turn], second: Sequence[Turn]) -> Change | None:
    """A change that is proved to leave one of the solutions and no other, given the lines of two of them.

    One that leaves an obvious solution is given only if no other is found.
    """
    ends_of_keys = all_ends(tree.keys())
    obvious_cure = None
    last_position = tree.control.positions + _POSITIONS_FOR_A_CURE
    for words, question in islice(_small_changes(tree, first, second), _CHANGES_TRIED):
        tree.control.check()
        if tree.control.positions > last_position:
            break
        if _plainly_fails(tree, question):
            continue
        changed = tree.of(question)
        changed.likely_keys = tree.keys()
        changed.allow(_POSITIONS_FOR_A_CHANGE)
        with suppress(OutOfEffort):
            if has_one_solution(changed) and changed.fits_its_turns() and all_ends(changed.keys()) & ends_of_keys:
                keys = changed.keys()
                solves = "solves" if len(keys) == 1 else "and its like solve"
                cure = Change(f"{words}: then only {changed.natural_first_turn(keys).move} {solves} it.", question)
                if not obvious_keys(changed):
                    return cure
                obvious_cure = obvious_cure or cure
    return obvious_cure


def _plainly_fails(tree: SolutionTree, changed: Question) -> bool:
    """Whether the puzzle's own tree shows that a moved piece is no cure. Most of what it has proved still holds."""
    state = changed.position.state
    if state.pieces == tree.root.pieces:
        return False
    tree.allow(_POSITIONS_FOR_A_CHANGE)
    try:
        return not has_one_solution(tree, state)
    except OutOfEffort:
        return True
    finally:
        tree.allow(math.inf)


def _small_changes(tree: SolutionTree, first: Sequence[Turn], second: Sequence[Turn]) -> Iterator[Change]:
    """The likeliest first: those on the way of just one solution, and last those that only lie near the ways."""
    question = tree.question
    board = tree.engine.board
    state = tree.root

    def way_of(line: Sequence[Turn]) -> int:
        return board.mask(space for turn in line if turn.team == line[0].team for space in turn.path)

    def playable(changes: Iterator[tuple[str, State]]) -> Iterator[Change]:
        for words, changed in tree.watched(changes):
            if is_playable(tree.engine, changed):
                yield Change(words, with_state(question, changed))

    only_first = way_of(first) & ~way_of(second)
    only_second = way_of(second) & ~way_of(first)
    nearby = (
        (way_of(first) | way_of(second) | board.spread(way_of(first) | way_of(second))) & ~only_first & ~only_second
    )

    yield from playable(_additions(tree, only_second, done=0))
    for piece, cell in enumerate(state.pieces):
        if cell != OFF_GRID:
            yield from playable(_placings(tree, piece, board.beside(1 << cell)))
    yield from _other_rolls(question)
    yield from playable(_additions(tree, only_first, done=only_second))
    yield from playable(_additions(tree, nearby, done=only_second | only_first))
    if state.spares and any(roll == WALL for _, roll in question.schedule):
        yield Change("Take away the spare walls", with_state(question, state._replace(spares=0)))


def _additions(tree: SolutionTree, cells: int, done: int) -> Iterator[tuple[str, State]]:
    """One more wall or piece on these cells. Walls that touch the cells that are `done` have been tried."""
    engine = tree.engine
    board = engine.board
    state = tree.root
    if state.spares:
        slots = engine.free_slots(state, FROM_SPARES) & board.slots_touching(cells) & ~board.slots_touching(done)
        for slot in bits(slots):
            yield f"Add a wall on {board.wall(slot)}", with_spare_wall(state, slot)
    for group in (*engine.heroes, engine.minotaurs):
        waiting = [piece for piece in group if state.pieces[piece] == OFF_GRID]
        if waiting:
            yield from _placings(tree, waiting[0], cells)


def _placings(tree: SolutionTree, piece: int, cells: int) -> Iterator[tuple[str, State]]:
    """The piece on each of these cells where it could stand."""
    engine = tree.engine
    board = engine.board
    state = tree.root
    free = cells & board.walkable & ~engine.occupied(state) & ~board.covered(state.walls)
    if piece in engine.minotaurs:
        free &= engine.tables.minotaur_gait.ground
    kind = kind_of_piece(engine, piece)
    origin = state.pieces[piece]
    words = f"Put a {kind} on" if origin == OFF_GRID else f"Move the {kind} from {board.space(origin)} to"
    for cell in bits(free):
        yield f"{words} {board.space(cell)}", with_piece(state, piece, cell)


def _other_rolls(question: Question) -> Iterator[Change]:
    """Another face for any roll that comes into play, except the very first."""
    first_team, _ = question.schedule[0]
    faces = dict.fromkeys(question.position.engine.tables.die)
    for team, rolls in question.rolls.items():
        in_play = sum(mover == team for mover, _ in question.schedule)
        for index, roll in enumerate(rolls[:in_play]):
            if team == first_team and index == 0:
                continue
            for face in faces:
                if face != roll:
                    changed = with_rolls(question, {team: (*rolls[:index], face, *rolls[index + 1 :])})
                    yield Change(f"Change {team}'s roll {index + 1} from {roll} to {face}", changed)
