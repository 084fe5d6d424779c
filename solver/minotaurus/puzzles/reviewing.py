"""`review`: has a puzzle one solution, is that the obvious move, and does every piece matter?"""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

from minotaurus.board.bitboard import OFF_GRID, bits, union
from minotaurus.board.spaces import Space
from minotaurus.errors import check_amount
from minotaurus.files.project import Project
from minotaurus.game.engine import FROM_SPARES, Action, MoveSet, State
from minotaurus.game.moves import Turn
from minotaurus.game.question import Question, as_question
from minotaurus.game.rolls import WALL
from minotaurus.puzzles.briefing import task
from minotaurus.puzzles.grades import GRADE_NAMES
from minotaurus.puzzles.solutions import EFFORT_FOR_STYLE, annotated, quickest, require_puzzle, why_unsolvable
from minotaurus.puzzles.tree import (
    SolutionTree,
    all_ends,
    is_cluster,
    is_straight,
    main_line,
    obvious_moves,
    plainest,
    with_rolls,
)
from minotaurus.questions.solving import UNDECIDED
from minotaurus.search.driver.exact import OutOfEffort
from minotaurus.wording import counted, listed
from minotaurus.work.control import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Cancel, Control, Progress, StoppedBy

NO_SOLUTION = "no-solution"
SHORTER = "shorter"
SECOND_SOLUTION = "second-solution"
OBVIOUS = "obvious"
IDLE = "idle"
FAULTS = {NO_SOLUTION: "no solution", SHORTER: "a shorter solution", SECOND_SOLUTION: "a second solution"}
"""These make a puzzle unsound. The other kinds are blemishes."""

_CHANGES_TRIED = 400
_POSITIONS_FOR_A_CHANGE = 1500
_POSITIONS_FOR_A_CURE = 20_000


@dataclass(frozen=True)
class Flaw:
    kind: str
    message: str
    line: tuple[Turn, ...] = ()
    """The play that shows it."""
    spaces: tuple[Space, ...] = ()
    cure: str | None = None
    """A small change that is proved to remove a second solution."""
    cured: Question | None = None
    """The puzzle after that change."""

    def to_json(self) -> dict[str, Any]:
        line = [turn.to_json() for turn in self.line]
        spaces = list(map(str, self.spaces))
        return {"kind": self.kind, "message": self.message, "line": line, "spaces": spaces, "cure": self.cure}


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
    grade: int | None = None
    fooled: tuple[str, ...] = ()
    """The imperfect solvers behind the grade that go wrong."""
    tries: int | None = None
    """How many first moves look right, and fail."""
    themes: tuple[str, ...] = ()
    stopped_by: StoppedBy | None = None

    @property
    def summary(self) -> str:
        cut_short = "" if self.complete else " The search was stopped before it had looked at everything."
        if self.sound is None:
            return "Unknown: the search was stopped before it could tell."
        if not self.sound:
            faults = [FAULTS[flaw.kind] for flaw in self.flaws if flaw.kind in FAULTS]
            return f"Not sound: it has {' and '.join(faults)}.{cut_short}"
        if self.question.solver:
            return f"Sound: {self.question.team} can be stopped, and in one way only.{cut_short}"
        return f"Sound: it takes exactly {counted(self.question.turns, 'turn')}, and has one solution.{cut_short}"

    @property
    def grade_in_words(self) -> str:
        if not self.grade:
            return ""
        fooled = f"It defeats {listed(self.fooled)}" if self.fooled else "Every imperfect solver finds it"
        tries = counted(self.tries or 0, "tempting try", "tempting tries")
        grade = f"Grade {self.grade} of {len(GRADE_NAMES)}, from programs and not from people."
        return f"{grade} {fooled}; it has {tries}."

    def to_json(self) -> dict[str, Any]:
        return {
            "sound": self.sound,
            "complete": self.complete,
            "stopped_by": self.stopped_by,
            "summary": self.summary,
            "flaws": [flaw.to_json() for flaw in self.flaws],
            "line": [turn.to_json() for turn in self.line],
            "grade": self.grade,
            "fooled": list(self.fooled),
            "tries": self.tries,
            "themes": list(self.themes),
            "task": task(self.question),
            "solver": self.question.solver or self.question.team,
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
    require_puzzle(question := as_question(question))
    check_amount("the memory limit", memory_limit, "MB")
    control = Control(time_limit, progress, cancel)
    found = Review(question=question)
    with control.until_stopped():
        for fuller in _stages(found, SolutionTree(question, control, memory_limit=memory_limit or math.inf)):
            found = fuller
    return replace(found, stopped_by=control.stopped_by)


def _stages(found: Review, tree: SolutionTree) -> Iterator[Review]:
    def flawed(flaw: Flaw) -> Review:
        return replace(found, flaws=(*found.flaws, flaw), sound=False if flaw.kind in FAULTS else found.sound)

    answer = tree.answer()
    control = tree.control
    if answer.verdict == UNDECIDED:
        return
    if reason := why_unsolvable(answer):
        flaw = Flaw(NO_SOLUTION, f"There is no solution: {reason}.", answer.line or answer.refutation)
        yield replace(flawed(flaw), complete=True)
        return
    tree = quickest(tree, answer)
    solution = annotated(tree, answer, explained=False)
    found = replace(found, line=solution.line, themes=solution.themes)
    if grade := solution.grade:
        found = replace(found, grade=grade.level, fooled=grade.fooled, tries=grade.tries)
    if (turns := tree.question.turns) < found.question.turns:
        message = f"It can be done in {counted(turns, 'turn')}, beginning with {found.line[0].move}."
        found = flawed(Flaw(SHORTER, message, found.line))
    yield found
    if not answer.optimal:
        return

    control.report("looking for a second solution")
    tree.allow(math.inf)
    second = None if is_one_solution(tree) else _second_solution(tree, found.line)
    found = flawed(second) if second else found
    yield (found := replace(found, sound=found.sound is None))
    if obvious := obvious_keys(tree):
        message = f"The obvious move, {tree.first_turn(plainest(tree, obvious)).move}, solves it."
        yield (found := flawed(Flaw(OBVIOUS, message)))
    for piece in tree.watched(placed_pieces(tree.question)):
        control.report(f"trying it without {piece}")
        if same_puzzle(tree, tree.of(with_state(tree.question, piece.without))):
            yield (found := flawed(Flaw(IDLE, f"It is the same puzzle without {piece}.", spaces=piece.spaces)))
    yield (found := replace(found, complete=True))
    if second:
        control.report("looking for a change that removes the second solution")
        cure, cured = _cure(tree, found.line, second.line) or (None, None)
        mended = replace(second, cure=cure, cured=cured)
        yield replace(found, flaws=tuple(mended if flaw is second else flaw for flaw in found.flaws))


def is_one_solution(tree: SolutionTree) -> bool:
    """One move; or for a wall roll, one wall to lift or one small cluster of places."""

    def several(keys: MoveSet) -> bool:
        if tree.plies[0].roll != WALL or len(keys) <= 1:
            return len(keys) > 1
        one_wall = len(keys.masks) == 1 and FROM_SPARES not in keys.masks
        return not one_wall and not is_cluster(tree.engine.board, all_ends(keys))

    return bool(keys := tree.keys(enough=several)) and not several(keys)


def obvious_keys(tree: SolutionTree) -> MoveSet:
    """Those that need no thought. A move that decides at once always gains most, so that has to go straight too."""
    keys = tree.keys()
    if not tree.legal(0, tree.root) - keys:
        return keys
    if tree.plies[0].roll == WALL:
        # To lift the obvious wall is no obvious solution where most of its obvious places fail.
        obvious = obvious_moves(tree).masks
        held = {lift: ends & keys.masks.get(lift, 0) for lift, ends in obvious.items()}
        return MoveSet({lift: ends for lift, ends in held.items() if 2 * ends.bit_count() >= obvious[lift].bit_count()})
    if tree.question.turns > 1 or tree.plies[0].seat != tree.seat:
        return keys & obvious_moves(tree)
    return keys if any(is_straight(tree, action) for action in keys) else MoveSet({})


class PlacedPiece(NamedTuple):
    """Something that was put on the board for the puzzle."""

    name: str
    spaces: tuple[Space, ...]
    without: State

    def __str__(self) -> str:
        return f"{self.name} on {'/'.join(map(str, self.spaces))}"


def placed_pieces(question: Question) -> Iterator[PlacedPiece]:
    """Each with the state in which it is put away: on its block, in the temple or among the spares."""
    position = question.position
    engine = position.engine
    state = position.state
    for slot in sorted(bits(state.walls)):
        if (wall := engine.board.wall(slot)) not in position.layout.walls:
            yield PlacedPiece("the wall", tuple(wall), State(state.pieces, state.walls ^ 1 << slot, state.spares + 1))
    for piece, cell in enumerate(state.pieces):
        if cell != OFF_GRID:
            yield PlacedPiece(_name_of(question, piece), (engine.board.space(cell),), placed(state, piece, OFF_GRID))


def _name_of(question: Question, piece: int) -> str:
    engine = question.position.engine
    return "the Minotaur" if piece in engine.minotaurs else f"the {engine.players[engine.seat_of(piece)]} hero"


def placed(state: State, piece: int, cell: int) -> State:
    return state._replace(pieces=(*state.pieces[:piece], cell, *state.pieces[piece + 1 :]))


def with_state(question: Question, state: State) -> Question:
    return replace(question, position=question.position.with_state(state, question.position.to_move))


def same_puzzle(tree: SolutionTree, other: SolutionTree) -> bool:
    """Whether it takes as many turns and is solved by the same first moves, where a wall lands included."""
    if not other.fits_its_turns():
        return False
    keys = tree.keys()
    others = other.keys()
    if tree.plies[0].roll != WALL:
        return _by_origin(tree, keys) == _by_origin(other, others)
    both = tree.legal(0, tree.root) & other.legal(0, other.root)
    shared = keys & both
    if not shared or shared != others & both:
        return False
    # Any piece takes up some places, and a wall is one more to lift. A key that exists in only one of the two is
    # nothing new if it takes another wall to a known place, or a wall that can go almost anywhere to one more.
    free = {lift for lift, ends in shared.masks.items() if 2 * ends.bit_count() > both.masks[lift].bit_count()}
    return all(lift in free or not ends & ~all_ends(shared) for lift, ends in ((keys | others) - both).masks.items())


def _by_origin(tree: SolutionTree, keys: MoveSet) -> MoveSet:
    """Moves that can be compared between trees, where the same piece may have another index."""
    return MoveSet({tree.root.pieces[piece] if piece >= 0 else piece: ends for piece, ends in keys.masks.items()})


def _second_solution(tree: SolutionTree, line: tuple[Turn, ...]) -> Flaw:
    question = tree.question
    keys = tree.keys()
    first = question.next_position.action_of(line[0].roll, line[0].move) if line else next(iter(keys))
    key = _most_unlike(tree, keys, first)
    second = tree.first_turn(key)
    tree.allow(EFFORT_FOR_STYLE * question.turns)
    try:
        line = tuple(step.turn for step in main_line(tree, key))
    except OutOfEffort:
        answer = tree.of(question.after(second.move)).answer()
        line = (second, *(answer.line or answer.refutation))
    tree.allow(math.inf)
    more = f"; {len(keys):,} first moves do in all" if len(keys) > 2 else ""
    return Flaw(SECOND_SOLUTION, f"{second.move} solves it as well as {tree.first_turn(first).move}{more}.", line)


def _most_unlike(tree: SolutionTree, keys: MoveSet, first: Action) -> Action:
    """Another piece or wall if one can end elsewhere, and as far from the first move's end as can be."""
    board = tree.engine.board
    roll = tree.plies[0].roll
    others = keys - MoveSet.of(first)
    source = max(others.masks, key=lambda source: (others.masks[source] != 1 << first[1], source != first[0]))

    def distance(target: int) -> int:
        here, there = (board.wall(end).first if roll == WALL else board.space(end) for end in (first[1], target))
        return abs(here.row - there.row) + abs(here.column - there.column)

    return source, max(bits(others.masks[source]), key=distance)


def _cure(tree: SolutionTree, first: tuple[Turn, ...], second: tuple[Turn, ...]) -> tuple[str, Question] | None:
    """The first small change that leaves one of the solutions, and no other. One that is not obvious comes first."""
    ends = all_ends(tree.keys())
    found = None
    last_position = tree.control.positions + _POSITIONS_FOR_A_CURE
    for words, question in tree.watched(islice(_small_changes(tree, first, second), _CHANGES_TRIED)):
        if tree.control.positions > last_position:
            break
        other = tree.of(question)
        other.allow(_POSITIONS_FOR_A_CHANGE)
        with suppress(OutOfEffort):
            if other.fits_its_turns() and is_one_solution(other) and all_ends(other.keys()) & ends:
                cure = f"{words}: then only {other.first_turn(plainest(other, other.keys())).move} solves it."
                cure = cure if len(other.keys()) == 1 else cure.replace(" solves it.", " and its like solve it.")
                if not obvious_keys(other):
                    return cure, question
                found = found or (cure, question)
    return found


def _small_changes(
    tree: SolutionTree, first: tuple[Turn, ...], second: tuple[Turn, ...]
) -> Iterator[tuple[str, Question]]:
    """To the position, nearest to the two solutions' ways, and to any roll but the first."""
    question = tree.question
    engine = tree.engine
    state = tree.root
    board = tree.engine.board

    def cells_of(line: tuple[Turn, ...]) -> int:
        return board.mask(at for turn in line if turn.team == line[0].team for at in turn.path)

    ways = cells_of(first), cells_of(second)
    places = [ways[1] & ~ways[0], ways[0] & ~ways[1], ways[0] & ways[1] | board.spread(union(ways)) & ~union(ways)]
    empty = board.walkable & ~engine.occupied(state) & ~board.covered(state.walls)

    def changed(words: str, after: State) -> Iterator[tuple[str, Question]]:
        won = any(engine.has_won(after, seat) for seat in range(len(engine.players)))
        if not won and not engine.cut_route(engine.protected_routes(after), after.walls):
            yield words, with_state(question, after)

    def put(piece: int, cells: int) -> Iterator[tuple[str, Question]]:
        origin = state.pieces[piece]
        name = _name_of(question, piece)
        for cell in bits(cells & empty & (engine.tables.minotaur_gait.ground if piece in engine.minotaurs else -1)):
            words = f"Move {name} from {board.space(origin)} to" if origin else f"Put {name.replace('the ', 'a ')} on"
            yield from changed(f"{words} {board.space(cell)}", placed(state, piece, cell))

    waiting = [next((it for it in group if not state.pieces[it]), None) for group in (*engine.heroes, engine.minotaurs)]
    seen = 0
    for rank, cells in enumerate(places):
        for slot in bits(engine.free_slots(state, FROM_SPARES) & board.slots_touching(cells) & ~seen):
            walled = State(state.pieces, state.walls | 1 << slot, state.spares - 1)
            yield from changed(f"Add a wall on {board.wall(slot)}", walled) if state.spares else ()
        seen |= board.slots_touching(cells)
        for piece in (piece for piece in waiting if piece is not None):
            yield from put(piece, cells)
        if rank == 0:
            for piece in (piece for piece, cell in enumerate(state.pieces) if cell):
                yield from put(piece, board.beside(1 << state.pieces[piece]))
            yield from _other_rolls(question)
    if state.spares and any(roll == WALL for _, roll in question.schedule):
        yield from changed("Take away the spare walls", state._replace(spares=0))


def _other_rolls(question: Question) -> Iterator[tuple[str, Question]]:
    for team, rolls in question.rolls.items():
        for turn in range(team == question.schedule[0][0], sum(mover == team for mover, _ in question.schedule)):
            for face in dict.fromkeys(face for face in question.position.engine.tables.die if face != rolls[turn]):
                other = with_rolls(question, {team: (*rolls[:turn], face, *rolls[turn + 1 :])})
                yield f"Change {team}'s roll {turn + 1} from {rolls[turn]} to {face}", other
