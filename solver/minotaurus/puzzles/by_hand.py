"""The other side of the board, for a person who solves by hand: a verdict on each move, the answer to it, and hints."""

from contextlib import suppress
from dataclasses import dataclass

from minotaurus.game.moves import PASS, Move, Turn
from minotaurus.game.question import Question
from minotaurus.game.rolls import SKIP
from minotaurus.puzzles.solutions import (
    EFFORT_FOR_STYLE,
    UndecidedError,
    decided,
    is_automatic,
    quickest,
    refute,
    why_unsolvable,
)
from minotaurus.puzzles.tree import SolutionTree, next_move
from minotaurus.questions.solving import Answer, solve_after
from minotaurus.search.driver.exact import OutOfEffort
from minotaurus.work.control import DEFAULT_TIME_LIMIT, Cancel, Control, OutOfTime


@dataclass(frozen=True)
class Reply:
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
    control = Control(time_limit, cancel=cancel)
    answer = decided(solve_after(question, [move], time_limit=time_limit, cancel=cancel))
    if why_unsolvable(answer):
        tree = SolutionTree(question, control, EFFORT_FOR_STYLE * question.turns)
        with suppress(OutOfEffort, OutOfTime, UndecidedError):
            refutation = refute(tree, question.next_position.turn(question.schedule[0][1], move))
            return Reply(False, refutation.line, reason=refutation.reason)
        return Reply(False, answer.line or answer.refutation, reason="The task can no longer be met.")
    turns: list[Turn] = []
    while answer.turns != 0 and (rest := answer.question).turns and not rest.position.winner:
        if not is_automatic(rest):
            return Reply(True, tuple(turns), rest)
        turns.append(_best_turn(answer, control))
        answer = decided(SolutionTree(rest.after(turns[-1].move), control).answer())
    return Reply(True, tuple(turns))


def hint_for(
    question: Question, time_limit: float | None = DEFAULT_TIME_LIMIT, cancel: Cancel | None = None
) -> Turn | None:
    """The plainest of the quickest moves, or None if the puzzle cannot be solved."""
    control = Control(time_limit, cancel=cancel)
    answer = decided(SolutionTree(question, control).answer())
    return None if why_unsolvable(answer) or answer.turns == 0 else _best_turn(answer, control)


def _best_turn(answer: Answer, control: Control) -> Turn:
    question = answer.question
    position = question.next_position
    roll = question.schedule[0][1]
    if roll == SKIP:
        return position.turn(SKIP, PASS)
    if answer.optimal:
        tree = quickest(SolutionTree(question, control, EFFORT_FOR_STYLE), answer)
        with suppress(OutOfEffort, OutOfTime):
            return tree.first_turn(next_move(tree, 0, tree.root))
    # With no line, the goal is out of reach whatever is played.
    return (answer.line or answer.refutation or [position.turn(roll, next(position.iter_moves(roll)))])[0]
