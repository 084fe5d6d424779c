"""Why a wrong first move fails, in a sentence and in the play that follows it."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from minotaurus.explain.failures import failure_in_words
from minotaurus.explain.side_lines import SideLine, SideLines
from minotaurus.game.history import entries_of
from minotaurus.game.moves import PASS, Turn
from minotaurus.game.question import Question
from minotaurus.game.rolls import SKIP
from minotaurus.puzzles.main_line import LineStep, main_line
from minotaurus.puzzles.tree import SolutionTree
from minotaurus.puzzles.variations import with_rolls
from minotaurus.puzzles.verdicts import decided, quickest
from minotaurus.search.driver.exact import OutOfEffort


class Refutation(NamedTuple):
    """A first move that fails, and why."""

    tried: Turn
    reason: str
    line: tuple[Turn, ...] = ()
    """The play that follows the try, up to the turn that defeats it."""


def refute(tree: SolutionTree, tried: Turn, abridged: bool = False) -> Refutation:
    """Say why a first move fails. It must be one that does.

    A reason that is `abridged` leaves out the moves of the line that make no difference.
    """
    question = tree.question
    lines = SideLines(tree.deepening, question.turns, tree.effort_left(), Counter())
    (entry,) = entries_of(question.position, [tried])
    line = lines.refutation(0, entry)
    reason = failure_in_words(lines, lines.abridged(line) if abridged else line)
    return Refutation(tried, reason, _turns_after_the_first(question, line))


def _turns_after_the_first(question: Question, line: SideLine) -> tuple[Turn, ...]:
    """A side line leaves out the turns that are skipped, which a line that is played on the board needs."""
    schedule = question.schedule[: max(line) + 1]
    turns = [line[ply].turn if ply in line else Turn(team, roll, PASS) for ply, (team, roll) in enumerate(schedule)]
    return tuple(turns[1:])


def threat_of(tree: SolutionTree) -> tuple[Turn, ...]:
    """In a defender's puzzle, the moves by which the goal would be met if the solver did nothing."""
    question = tree.question
    if not question.solver:
        return ()
    skips = (SKIP,) * len(question.rolls[question.solver])
    attack = tree.of(replace(with_rolls(question, {question.solver: skips}), solver=None))
    answer = decided(attack.answer())
    if answer.turns and answer.optimal:
        with suppress(OutOfEffort):
            steps = main_line(quickest(attack, answer))
            return tuple(step.turn for step in steps if step.own and _does_more_than_pass_time(tree, step))
    return tuple(turn for turn in answer.line if turn.team == question.team)


def _does_more_than_pass_time(tree: SolutionTree, step: LineStep) -> bool:
    return tree.goal.moves_a_runner(step.turn.roll) or 2 * step.share_of_good_moves < 1
