"""`review`: has a puzzle one solution, is that the obvious move, and does every piece matter?"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from minotaurus.board.bitboard import OFF_GRID, bits
from minotaurus.board.spaces import Space
from minotaurus.errors import InputError
from minotaurus.files.project import Project
from minotaurus.game.engine import FROM_SPARES, Action, MoveSet, State
from minotaurus.game.moves import Turn
from minotaurus.game.question import Question
from minotaurus.game.rolls import WALL
from minotaurus.puzzles.briefing import task
from minotaurus.puzzles.solutions import EFFORT_FOR_STYLE, annotated, require_puzzle, turn_of
from minotaurus.puzzles.tree import (
    SolutionTree,
    all_ends,
    is_cluster,
    is_straight,
    main_line,
    megabytes_of,
    obvious_moves,
    plainest,
    size,
)
from minotaurus.search.control import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Cancel, Control, Progress, StoppedBy
from minotaurus.search.exact import OutOfEffort
from minotaurus.search.solving import NO
from minotaurus.wording import counted

NO_SOLUTION, SHORTER, SECOND_SOLUTION, OBVIOUS, IDLE = "no-solution", "shorter", "second-solution", "obvious", "idle"
FAULTS = (NO_SOLUTION, SHORTER, SECOND_SOLUTION)
"""These make a puzzle unsound. The other kinds are blemishes."""


class PlacedPiece(NamedTuple):
    """Something that was put on the board for the puzzle."""

    name: str
    spaces: tuple[Space, ...]
    without: State

    def __str__(self) -> str:
        return f"{self.name} on {'/'.join(map(str, self.spaces))}"


def is_one_solution(tree: SolutionTree, keys: MoveSet) -> bool:
    """One move; or for a wall roll, one wall to lift or one small cluster of places."""
    if tree.question.schedule[0][1] != WALL or size(keys) <= 1:
        return size(keys) == 1
    return (len(keys.masks) == 1 and FROM_SPARES not in keys.masks) or is_cluster(tree.engine.board, all_ends(keys))


def obvious_keys(tree: SolutionTree, turns: int, keys: MoveSet) -> MoveSet:
    """Those that need no thought. A move that decides at once always gains most, so that has to go straight too."""
    horizon = tree.search(turns).horizon
    seat, roll, _ = horizon.plies[0]
    if not tree.legal(tree.root, seat, roll) - keys:
        return keys
    if seat != horizon.seat:
        return MoveSet({})
    if turns > 1:
        return keys & obvious_moves(tree, horizon)
    return keys if any(is_straight(horizon, action) for action in keys) else MoveSet({})


def placed_pieces(question: Question) -> Iterator[PlacedPiece]:
    """Each with the state in which it is put away: on its block, in the temple or among the spares."""
    position = question.position
    engine, state = position.engine, position.state
    for slot in sorted(bits(state.walls)):
        if (wall := engine.board.wall(slot)) not in position.layout.walls:
            yield PlacedPiece("the wall", tuple(wall), State(state.pieces, state.walls ^ 1 << slot, state.spares + 1))
    for piece, cell in enumerate(state.pieces):
        if cell != OFF_GRID:
            name = "the Minotaur" if piece == engine.minotaur else f"the {engine.players[engine.seat_of(piece)]} hero"
            pieces = (*state.pieces[:piece], OFF_GRID, *state.pieces[piece + 1 :])
            yield PlacedPiece(name, (engine.board.space(cell),), state._replace(pieces=pieces))


def with_state(question: Question, state: State) -> Question:
    return replace(question, position=question.position.with_state(state, question.position.to_move))


def same_puzzle(tree: SolutionTree, keys: MoveSet, other: SolutionTree) -> MoveSet | None:
    """The other's keys, if it takes as many turns and is solved by the same first moves."""
    if not other.takes_every_turn():
        return None
    others = other.keys(other.question.turns)
    if tree.question.schedule[0][1] != WALL:
        return others if _by_origin(tree, keys) == _by_origin(other, others) else None
    # Any piece takes up some places where a wall could land, so wall moves are compared less strictly.
    return others if keys & others and is_one_solution(tree, keys) == is_one_solution(other, others) else None


def _by_origin(tree: SolutionTree, keys: MoveSet) -> dict[int, int]:
    return {tree.root.pieces[piece]: ends for piece, ends in keys.masks.items()}


@dataclass(frozen=True)
class Flaw:
    kind: str
    message: str
    line: tuple[Turn, ...] = ()
    """The play that shows it."""
    spaces: tuple[Space, ...] = ()

    def to_json(self) -> dict[str, Any]:
        line, spaces = [turn.to_json() for turn in self.line], list(map(str, self.spaces))
        return {"kind": self.kind, "message": self.message, "line": line, "spaces": spaces}


@dataclass(frozen=True, kw_only=True)
class Review:
    question: Question
    sound: bool | None = None
    """It takes all of the team's turns, and has one solution. None if the search was cut short before it could tell."""
    complete: bool = False
    """Everything was looked at, so there are no more flaws than these."""
    flaws: tuple[Flaw, ...] = ()
    line: tuple[Turn, ...] = ()
    """The quickest solution."""
    difficulty: int | None = None
    bits: float | None = None
    themes: tuple[str, ...] = ()
    stopped_by: StoppedBy | None = None

    @property
    def summary(self) -> str:
        cut_short = "" if self.complete else " The search was stopped before it had looked at everything."
        if self.sound is None:
            return "Unknown: the search was stopped before it could tell."
        if self.sound:
            return f"Sound: it takes exactly {counted(self.question.turns, 'turn')}, and has one solution.{cut_short}"
        names = {NO_SOLUTION: "no solution", SHORTER: "a shorter solution", SECOND_SOLUTION: "a second solution"}
        faults = [names[flaw.kind] for flaw in self.flaws if flaw.kind in FAULTS]
        return f"Not sound: it has {' and '.join(faults)}.{cut_short}"

    def to_json(self) -> dict[str, Any]:
        return {
            "sound": self.sound,
            "complete": self.complete,
            "stopped_by": self.stopped_by,
            "summary": self.summary,
            "flaws": [flaw.to_json() for flaw in self.flaws],
            "line": [turn.to_json() for turn in self.line],
            "difficulty": self.difficulty,
            "bits": self.bits,
            "themes": list(self.themes),
            "task": task(self.question),
            "question": self.question.to_json(),
        }


def review(
    question: Question | Project,
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
    memory_limit: float | None = DEFAULT_MEMORY_LIMIT,
) -> Review:
    """Check a puzzle. At the time limit, a cancel or Ctrl-C, the review has what is proved so far."""
    question = question.question() if isinstance(question, Project) else question
    if not isinstance(question, Question):
        raise InputError(f"review needs a question, such as project.question(), not {type(question).__name__}")
    require_puzzle(question)
    control, found = Control(time_limit, progress, cancel), Review(question=question)
    with control.until_stopped():
        for fuller in _stages(found, SolutionTree(question, control, memory_limit=megabytes_of(memory_limit))):
            found = fuller
    return replace(found, stopped_by=None if found.complete else control.stopped_by)


def _stages(found: Review, tree: SolutionTree) -> Iterator[Review]:
    def flawed(flaw: Flaw) -> Review:
        return replace(found, flaws=(*found.flaws, flaw), sound=False if flaw.kind in FAULTS else found.sound)

    answer, control = tree.answer(), tree.control
    if answer.verdict == NO:
        message = f"There is no solution: {answer.reason}."
        yield replace(flawed(Flaw(NO_SOLUTION, message, answer.refutation)), complete=True)
    if not (turns := answer.turns):
        return
    solution = annotated(tree, answer)
    found = replace(found, line=solution.line, difficulty=solution.difficulty, bits=solution.bits)
    found = replace(found, themes=solution.themes)
    if turns < found.question.turns:
        message = f"It can be done in {counted(turns, 'turn')}, beginning with {found.line[0].move}."
        found = flawed(Flaw(SHORTER, message, found.line))
    yield found
    if not answer.optimal:
        return

    control.report("looking for a second solution")
    tree.allow(math.inf)
    keys = tree.keys(turns)
    if not is_one_solution(tree, keys):
        found = flawed(_second_solution(tree, turns, keys, found.line[0]))
    yield (found := replace(found, sound=found.sound is None))
    if obvious := obvious_keys(tree, turns, keys):
        move = turn_of(tree.question, plainest(tree.search(turns).horizon, 0, tree.root, obvious)).move
        yield (found := flawed(Flaw(OBVIOUS, f"The obvious move, {move}, solves it.")))
    quickest = tree.of(_cut_to(found.question, turns))
    for piece in tree.watched(placed_pieces(quickest.question)):
        control.report(f"trying it without {piece}")
        if same_puzzle(quickest, keys, tree.of(with_state(quickest.question, piece.without))):
            yield (found := flawed(Flaw(IDLE, f"It is the same puzzle without {piece}.", spaces=piece.spaces)))
    yield replace(found, complete=True)


def _cut_to(question: Question, turns: int) -> Question:
    return replace(question, rolls={**question.rolls, question.team: question.rolls[question.team][:turns]})


def _second_solution(tree: SolutionTree, turns: int, keys: MoveSet, first: Turn) -> Flaw:
    question = tree.question
    key = _most_unlike(tree, keys, question.next_position.action_of(first.roll, first.move), first.roll)
    second = turn_of(question, key)
    tree.allow(EFFORT_FOR_STYLE * turns)
    try:
        line = tuple(step.turn for step in main_line(tree, turns, key))
    except OutOfEffort:
        line = (second, *tree.of(question.after(second.move)).answer().line)
    more = f"; {size(keys):,} first moves do in all" if size(keys) > 2 else ""
    return Flaw(SECOND_SOLUTION, f"{second.move} solves it as well as {first.move}{more}.", line)


def _most_unlike(tree: SolutionTree, keys: MoveSet, first: Action, roll: str) -> Action:
    """Another piece or wall if one can end elsewhere, and as far from the first move's end as can be."""
    board = tree.engine.board
    others = keys - MoveSet.of(first)
    source = max(others.masks, key=lambda source: (others.masks[source] != 1 << first[1], source != first[0]))

    def distance(target: int) -> int:
        here, there = (board.wall(end).first if roll == WALL else board.space(end) for end in (first[1], target))
        return abs(here.row - there.row) + abs(here.column - there.column)

    return source, max(bits(others.masks[source]), key=distance)
