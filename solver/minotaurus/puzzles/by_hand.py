"""The other side of the board, for a person who solves by hand: a verdict on each move, the answer to it, and hints."""

from contextlib import suppress
from dataclasses import dataclass

from minotaurus.game.moves import PASS, Move, Turn
from minotaurus.game.question import Question
from minotaurus.game.rolls import SKIP
from minotaurus.puzzles.main_line import next_move
from minotaurus.puzzles.refutations import refute
from minotaurus.puzzles.tree import EFFORT_FOR_STYLE, SolutionTree
from minotaurus.puzzles.verdicts import UndecidedError, decided, is_automatic, quickest, why_unsolvable
from minotaurus.questions.solving import Answer, solve_after
from minotaurus.search.driver.exact import OutOfEffort
from minotaurus.work.control import DEFAULT_TIME_LIMIT, Cancel, Control, OutOfTime


@dataclass(frozen=True)
class Reply:
    """What the program says and plays after a person's move in a puzzle."""

    holds: bool
    """After the move, the puzzle is solved or can still be solved in time."""
    turns: tuple[Turn, ...] = ()
    """The others' play up to the solver's next turn; or, if the move does not hold, its refutation."""
    rest: Question | None = None
    """What is then left to solve, if anything."""
    reason: str = ""
    """Why the move does not hold."""


def reply_to(
    question: Question, move: Move | str, time_limit: float | None = DEFAULT_TIME_LIMIT, cancel: Cancel | None = None
) -> Reply:
    """Judge the solver's next move, and play the other side up to the solver's turn after it.

    Raises `UndecidedError` if the time limit or a cancel comes before the verdict.
    """
    control = Control(time_limit, cancel=cancel)
    answer = decided(solve_after(question, [move], time_limit=time_limit, cancel=cancel))
    if why_unsolvable(answer):
        tree = SolutionTree(question, control, EFFORT_FOR_STYLE * question.turns)
        with suppress(OutOfEffort, OutOfTime, UndecidedError):
            refutation = refute(tree, question.next_position.turn(question.schedule[0][1], move))
            return Reply(False, refutation.line, reason=refutation.reason)
        return Reply(False, answer.line or answer.refutation, reason="The task can no longer be met.")
    turns: list[Turn] = []
    while not _is_over(answer):
        rest = answer.question
        if not is_automatic(rest):
            return Reply(True, tuple(turns), rest)
        turns.append(_best_turn(answer, control))
        answer = decided(SolutionTree(rest.after(turns[-1].move), control).answer())
    return Reply(True, tuple(turns))


def hint_for(
    question: Question, time_limit: float | None = DEFAULT_TIME_LIMIT, cancel: Cancel | None = None
) -> Turn | None:
    """The most natural of the moves that solve the puzzle quickest, or None if there is nothing to solve.

    Raises `UndecidedError` if the time limit or a cancel comes first.
    """
    control = Control(time_limit, cancel=cancel)
    answer = decided(SolutionTree(question, control).answer())
    return None if why_unsolvable(answer) or answer.turns == 0 else _best_turn(answer, control)


def _best_turn(answer: Answer, control: Control) -> Turn:
    """The main line's next turn; or where that takes too long to find, the search's own."""
    question = answer.question
    position = question.next_position
    roll = question.schedule[0][1]
    if roll == SKIP:
        return position.turn(SKIP, PASS)
    if answer.optimal:
        tree = quickest(SolutionTree(question, control, EFFORT_FOR_STYLE), answer)
        with suppress(OutOfEffort, OutOfTime):
            return tree.first_turn(next_move(tree, 0, tree.root, tree.question))
    if line := answer.line or answer.refutation:
        return line[0]
    # With no line, the goal is out of reach whatever is played.
    return position.turn(roll, next(position.iter_moves(roll)))


def _is_over(answer: Answer) -> bool:
    """Whether the goal is met, the rolls are used up, or somebody has won."""
    return answer.turns == 0 or not answer.question.turns or bool(answer.question.position.winner)
