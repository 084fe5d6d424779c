"""`review`: has a puzzle one solution, is that the obvious move, and does every piece matter?"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from minotaurus.board.bitboard import bits
from minotaurus.board.spaces import Space
from minotaurus.errors import check_amount
from minotaurus.files.project import Project
from minotaurus.game.engine import Action, MoveSet
from minotaurus.game.moves import Turn
from minotaurus.game.question import Question, as_question
from minotaurus.game.rolls import WALL
from minotaurus.puzzles.briefing import task
from minotaurus.puzzles.cures import find_cure
from minotaurus.puzzles.grades import GRADE_NAMES
from minotaurus.puzzles.main_line import main_line
from minotaurus.puzzles.obvious import obvious_keys
from minotaurus.puzzles.solutions import annotated
from minotaurus.puzzles.soundness import has_one_solution, same_puzzle
from minotaurus.puzzles.tree import EFFORT_FOR_STYLE, SolutionTree
from minotaurus.puzzles.variations import placed_pieces, with_state
from minotaurus.puzzles.verdicts import quickest, require_puzzle, why_unsolvable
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


@dataclass(frozen=True)
class Flaw:
    """One thing that is wrong with a puzzle."""

    kind: str
    """One of "no-solution", "shorter", "second-solution", "obvious" and "idle"."""
    message: str
    line: tuple[Turn, ...] = ()
    """The play that shows it."""
    spaces: tuple[Space, ...] = ()
    """Where an idle piece stands."""
    cure: str | None = None
    """A small change that is proved to remove a second solution."""
    cured: Question | None = None
    """The puzzle after that change."""

    def to_json(self) -> dict[str, Any]:
        """The flaw as `minotaurus review --json` prints it."""
        line = [turn.to_json() for turn in self.line]
        spaces = list(map(str, self.spaces))
        return {"kind": self.kind, "message": self.message, "line": line, "spaces": spaces, "cure": self.cure}


@dataclass(frozen=True, kw_only=True)
class Review:
    """What `review` has proved about a puzzle."""

    question: Question
    sound: bool | None = None
    """It takes all of the team's turns, and has one solution. None if the search was cut short before it could tell."""
    complete: bool = False
    """Everything was looked at, so there are no more flaws than these."""
    flaws: tuple[Flaw, ...] = ()
    line: tuple[Turn, ...] = ()
    """The quickest solution."""
    grade: int | None = None
    """From 1 to 5, or None if the puzzle has no solution or is too large to be graded."""
    fooled: tuple[str, ...] = ()
    """The imperfect solvers behind the grade that go wrong."""
    tries: int | None = None
    """How many first moves look right, and fail."""
    themes: tuple[str, ...] = ()
    stopped_by: StoppedBy | None = None

    @property
    def summary(self) -> str:
        """Whether the puzzle is sound, in a sentence."""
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
        """The grade and what it rests on, in two sentences. Empty if there is no grade."""
        if not self.grade:
            return ""
        fooled = f"It defeats {listed(self.fooled)}" if self.fooled else "Every imperfect solver finds it"
        tries = counted(self.tries or 0, "tempting try", "tempting tries")
        grade = f"Grade {self.grade} of {len(GRADE_NAMES)}, from programs and not from people."
        return f"{grade} {fooled}; it has {tries}."

    def to_json(self) -> dict[str, Any]:
        """The review as `minotaurus review --json` prints it."""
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
    """Check that a puzzle takes all its turns and has one solution, look for lesser flaws, and grade it.

    At the time limit, a cancel or Ctrl-C, the review has what is proved so far. Raises `InputError` if the question is
    no puzzle, as when a roll is unknown.
    """
    question = as_question(question)
    require_puzzle(question)
    check_amount("the memory limit", memory_limit, "MB")
    control = Control(time_limit, progress, cancel)
    found = Review(question=question)
    with control.until_stopped():
        for fuller in _stages(SolutionTree(question, control, memory_limit=memory_limit or math.inf)):
            found = fuller
    return replace(found, stopped_by=control.stopped_by)


def _stages(tree: SolutionTree) -> Iterator[Review]:
    """Ever fuller reviews, so that a stop at any moment leaves a true one."""
    control = tree.control
    found = Review(question=tree.question)

    # 1. Is there a solution?
    answer = tree.answer()
    if answer.verdict == UNDECIDED:
        return
    if reason := why_unsolvable(answer):
        flaw = Flaw(NO_SOLUTION, f"There is no solution: {reason}.", answer.line or answer.refutation)
        yield replace(_with_flaw(found, flaw), complete=True)
        return

    # 2. The quickest one, and its grade.
    tree = quickest(tree, answer)
    solution = annotated(tree, answer, explained=False)
    found = replace(found, line=solution.line, themes=solution.themes)
    if grade := solution.grade:
        found = replace(found, grade=grade.level, fooled=grade.fooled, tries=grade.tries)
    if tree.question.turns < found.question.turns:
        message = f"It can be done in {counted(tree.question.turns, 'turn')}, beginning with {found.line[0].move}."
        found = _with_flaw(found, Flaw(SHORTER, message, found.line))
    yield found
    if not answer.optimal:
        return

    # 3. Is there another?
    control.report("looking for a second solution")
    tree.allow(math.inf)
    second = None if has_one_solution(tree) else _second_solution(tree, found.line)
    if second:
        found = _with_flaw(found, second)
    found = replace(found, sound=not found.flaws)
    yield found

    # 4. The blemishes.
    for flaw in _blemishes(tree):
        found = _with_flaw(found, flaw)
        yield found
    found = replace(found, complete=True)
    yield found

    # 5. A cure.
    if second:
        control.report("looking for a change that removes the second solution")
        if cure := find_cure(tree, found.line, second.line):
            cured = replace(second, cure=cure.words, cured=cure.question)
            yield replace(found, flaws=tuple(cured if flaw is second else flaw for flaw in found.flaws))


def _with_flaw(found: Review, flaw: Flaw) -> Review:
    sound = False if flaw.kind in FAULTS else found.sound
    return replace(found, flaws=(*found.flaws, flaw), sound=sound)


def _blemishes(tree: SolutionTree) -> Iterator[Flaw]:
    if obvious := obvious_keys(tree):
        yield Flaw(OBVIOUS, f"The obvious move, {tree.natural_first_turn(obvious).move}, solves it.")
    for piece in tree.watched(placed_pieces(tree.question)):
        tree.control.report(f"trying it without {piece}")
        if same_puzzle(tree, tree.of(with_state(tree.question, piece.without))):
            yield Flaw(IDLE, f"It is the same puzzle without {piece}.", spaces=piece.spaces)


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
    """A key with another piece or wall if one can end elsewhere, and as far from the first key's end as can be."""
    board = tree.engine.board
    first_piece, first_end = first
    others = keys - MoveSet.of(first)

    def difference(piece: int) -> tuple[bool, bool]:
        return others.masks[piece] != 1 << first_end, piece != first_piece

    def space_of(end: int) -> Space:
        return board.wall(end).first if tree.first_roll == WALL else board.space(end)

    def distance(end: int) -> int:
        return abs(space_of(end).row - space_of(first_end).row) + abs(space_of(end).column - space_of(first_end).column)

    piece = max(others.masks, key=difference)
    return piece, max(bits(others.masks[piece]), key=distance)
