"""A puzzle's solution as it is printed: the line, the grade, the idea, a hint, and why the tempting tries fail."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from minotaurus.board.layout import TEMPLE
from minotaurus.board.spaces import Space
from minotaurus.errors import InputError
from minotaurus.explain.why import puzzle_notes
from minotaurus.game.history import entries_of
from minotaurus.game.moves import IN_TEMPLE, START, Turn
from minotaurus.game.question import Question
from minotaurus.puzzles.grades import Grade, grade_of
from minotaurus.puzzles.ideas import COUNTING_NUDGE, idea_of, nudge_for
from minotaurus.puzzles.main_line import LineStep, main_line
from minotaurus.puzzles.refutations import Refutation, refute, threat_of
from minotaurus.puzzles.themes import themes_of
from minotaurus.puzzles.tree import EFFORT_FOR_STYLE, SolutionTree
from minotaurus.puzzles.verdicts import decided, quickest, require_puzzle, why_unsolvable
from minotaurus.questions.solving import Answer
from minotaurus.search.driver.exact import OutOfEffort
from minotaurus.work.control import Control, OutOfTime

_TRIES_SHOWN = 2


@dataclass(frozen=True)
class Solution:
    """How a puzzle is solved. Where its tree is too large to be measured in time, there is only the line."""

    line: tuple[Turn, ...]
    themes: tuple[str, ...] = ()
    grade: Grade | None = None
    idea: tuple[str, ...] = ()
    """The sentences that explain the line."""
    tries: tuple[Refutation, ...] = ()
    """Tempting first moves that fail, besides the one that the `idea` tells of."""
    nudge: str = COUNTING_NUDGE
    """A hint that does not name the key."""
    spaces: frozenset[Space] = frozenset()
    """Where the moves that matter go, so that a diagram can be cropped to them."""


def solution_of(question: Question, control: Control) -> Solution:
    """Solve a puzzle, and explain it as far as time allows.

    Raises `InputError` if it has no solution, and `UndecidedError` if `control` stops before that is known.
    """
    require_puzzle(question)
    tree = SolutionTree(question, control)
    answer = decided(tree.answer())
    if reason := why_unsolvable(answer):
        raise InputError(f"the puzzle has no solution: {reason}")
    return annotated(quickest(tree, answer), answer)


def annotated(tree: SolutionTree, answer: Answer, explained: bool = True) -> Solution:
    """The solution of a solvable puzzle, from its `quickest` tree. Unless it is `explained`, it has no words.

    Each stage has an effort of its own. If that or the time runs out, the stages before it are kept.
    """
    solution = Solution(answer.line or answer.refutation)
    if not answer.optimal:
        return solution
    effort = EFFORT_FOR_STYLE * tree.question.turns
    with suppress(OutOfEffort, OutOfTime):
        tree.allow(effort)
        steps = main_line(tree)
        solution = Solution(tuple(step.turn for step in steps), themes_of(steps))

        tree.allow(effort)
        grade, tries = grade_of(tree, steps)
        solution = replace(solution, grade=grade)

        if explained:
            tree.allow(effort)
            solution = _with_words(tree, solution, steps, tries)
    return solution


def _with_words(tree: SolutionTree, solution: Solution, steps: Sequence[LineStep], tries: Sequence[Turn]) -> Solution:
    threat = threat_of(tree)
    entries = entries_of(tree.question.position, solution.line)
    remarks, mistakes = puzzle_notes(tree.deepening, entries, tree.succeeds(), tries, tree.effort_left())
    told = [entry.turn for mistake in mistakes for entry in mistake.refutation.values()]

    # Tries that fail in the same way are shown once.
    tree.allow(EFFORT_FOR_STYLE * tree.question.turns)
    by_reply: dict[object, Refutation] = {}
    with suppress(OutOfEffort):
        for tried in tries:
            if tried not in told:
                refutation = refute(tree, tried, abridged=True)
                by_reply.setdefault(refutation.line[-1] if refutation.line else refutation.reason, refutation)
    refutations = tuple(each for reply, each in by_reply.items() if reply not in told)[:_TRIES_SHOWN]
    mentioned = [*told, *(turn for each in refutations for turn in (each.tried, *each.line[-1:]))]
    return replace(
        solution,
        idea=idea_of(tree, steps, threat, remarks),
        tries=refutations,
        nudge=nudge_for(tree, steps, mistakes[0] if mistakes else None, tries),
        spaces=_spaces_that_matter(tree, steps, threat, mentioned),
    )


def _spaces_that_matter(
    tree: SolutionTree, steps: Sequence[LineStep], threat: Sequence[Turn], mentioned: Sequence[Turn]
) -> frozenset[Space]:
    # A move that could go almost anywhere, or that a defender makes for want of better, is no part of the action.
    turns = [step.turn for step in steps if step.own and 2 * step.share_of_good_moves <= 1]
    if not tree.question.solver:
        turns.append(steps[-1].turn)
    turns += [turn for turn in threat if tree.goal.moves_a_runner(turn.roll)]
    turns += [turn for turn in mentioned if turn.move.origin != START]
    spaces = {space for turn in [steps[0].turn, *turns] for space in turn.path}
    if any(turn.move.origin == IN_TEMPLE for turn in turns):
        spaces.update(tree.question.position.layout.spaces(TEMPLE))
    return frozenset(spaces)
