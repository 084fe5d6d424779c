"""The other side of the board, for a person who solves by hand: a verdict on each move, the defence, and hints."""

from contextlib import suppress
from dataclasses import dataclass

from minotaurus.errors import InputError, MinotaurusError
from minotaurus.game.engine import Action
from minotaurus.game.moves import PASS, Move, Turn
from minotaurus.game.question import HELPING, Question
from minotaurus.game.rolls import SKIP
from minotaurus.puzzles.lines import plainest, stiffest_defence
from minotaurus.puzzles.tree import Tree
from minotaurus.search.answer import NO, UNDECIDED, Answer
from minotaurus.search.control import DEFAULT_TIME_LIMIT, Cancel, Control, OutOfTime
from minotaurus.search.duel.prover import OutOfEffort
from minotaurus.search.solving import solve, solve_after

EFFORT_FOR_STYLE = 5000
"""The positions spent on choosing among moves that are equally good. Beyond them, the solver's own choice stands."""


class UndecidedError(MinotaurusError):
    """The search was cut short, so nothing can be said."""


@dataclass(frozen=True)
class Reply:
    holds: bool
    """After the move, the goal is met or can still be met in time."""
    turns: tuple[Turn, ...] = ()
    """The defence up to the solver's next turn; or, if the move does not hold, its whole refutation."""
    rest: Question | None = None
    """What is then left to solve, if anything."""


def require_puzzle(question: Question) -> None:
    """Raises unless the question can be put to a person."""
    if winner := question.position.winner:
        raise InputError(f"the game is over: {winner} has won")
    if not question.turns:
        raise InputError(f"there is no puzzle yet, as {question.team} has no rolls")
    if question.has_unknown_rolls:
        raise InputError("all the rolls of a puzzle must be known, and one is '?'")
    if _is_automatic(question):
        first, roll = question.schedule[0]
        cause = f"{first} skips a turn" if roll == SKIP else f"{first} is to move"
        raise InputError(f"a puzzle begins with a move by {question.team}, but {cause}")


def reply_to(
    question: Question, move: Move | str, time_limit: float | None = DEFAULT_TIME_LIMIT, cancel: Cancel | None = None
) -> Reply:
    answer = decided(solve_after(question, [move], time_limit=time_limit, cancel=cancel))
    if answer.verdict == NO:
        return Reply(False, answer.refutation)
    if answer.turns == 0:
        return Reply(True)
    turns = []
    while _is_automatic(rest := answer.question):
        turns.append(_best_turn(answer, Control(time_limit, cancel=cancel)))
        answer = decided(solve_after(rest, [turns[-1].move], time_limit=time_limit, cancel=cancel))
    return Reply(True, tuple(turns), rest)


def hint_for(
    question: Question, time_limit: float | None = DEFAULT_TIME_LIMIT, cancel: Cancel | None = None
) -> Turn | None:
    """The plainest of the quickest moves, or None if the goal cannot be met."""
    answer = decided(solve(question, time_limit=time_limit, cancel=cancel))
    return _best_turn(answer, Control(time_limit, cancel=cancel)) if answer.turns else None


def decided(answer: Answer) -> Answer:
    if answer.verdict == UNDECIDED:
        raise UndecidedError("the search was stopped before it could decide")
    return answer


def turn_of(question: Question, action: Action) -> Turn:
    position, roll = question.next_position, question.schedule[0][1]
    return position.turn(roll, position.move_of(roll, action))


def _is_automatic(question: Question) -> bool:
    """Whether the next turn is none of the solver's, who also moves for any teams that help."""
    team, roll = question.schedule[0]
    return roll == SKIP or (team != question.team and question.opponents != HELPING)


def _best_turn(answer: Answer, control: Control) -> Turn:
    question, turns = answer.question, answer.turns
    if question.schedule[0][1] == SKIP:
        return question.next_position.turn(SKIP, PASS)
    if turns and answer.optimal:
        tree = Tree(question, control, EFFORT_FOR_STYLE)
        with suppress(OutOfEffort, OutOfTime):
            if _is_automatic(question):
                return turn_of(question, stiffest_defence(tree, turns, 0, tree.root))
            return turn_of(question, plainest(tree.prover(turns).contest, 0, tree.root, tree.keys(turns)))
    return answer.line[0]
