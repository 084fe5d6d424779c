"""Whether a question can be put to a person as a puzzle, and what its answer says of that puzzle."""

from minotaurus.errors import InputError, MinotaurusError
from minotaurus.game.question import HELPING, Question
from minotaurus.game.rolls import SKIP
from minotaurus.puzzles.tree import SolutionTree
from minotaurus.puzzles.variations import cut_to
from minotaurus.questions.solving import NO, UNDECIDED, Answer


class UndecidedError(MinotaurusError):
    """The search was cut short, so nothing can be said."""


def require_puzzle(question: Question) -> None:
    """Raise `InputError`, with the cause, unless the question can be put to a person."""
    if winner := question.position.winner:
        raise InputError(f"the game is over: {winner} has won")
    if not question.turns:
        raise InputError(f"there is no puzzle yet, as {question.team} has no rolls")
    if question.has_unknown_rolls:
        raise InputError("all the rolls of a puzzle must be known, and one is '?'")
    if question.solver and question.opponents == HELPING:
        raise InputError(f"{question.solver} cannot both solve it as the defender and help {question.team}")
    if is_automatic(question):
        first, roll = question.schedule[0]
        solver = question.solver or question.team
        if solver not in question.rolls:
            cause = "it has no rolls"
        elif roll == SKIP:
            cause = f"{first} skips a turn"
        else:
            cause = f"{first} is to move"
        raise InputError(f"a puzzle begins with a move by {solver}, but {cause}")


def is_automatic(question: Question) -> bool:
    """Whether the program plays the next turn. The person moves for the solver and for any teams that help."""
    team, roll = question.schedule[0]
    return roll == SKIP or (team != (question.solver or question.team) and question.opponents != HELPING)


def decided(answer: Answer) -> Answer:
    """Pass on an answer that says yes or no, and raise `UndecidedError` for one that was cut short."""
    if answer.verdict == UNDECIDED:
        raise UndecidedError("the search was stopped before it could decide")
    return answer


def why_unsolvable(answer: Answer) -> str | None:
    """Why the puzzle with this decided answer has no solution, or None if it has one."""
    question = answer.question
    if not question.solver:
        return answer.reason if answer.verdict == NO else None
    if answer.verdict == NO:
        return None
    return f"{question.team} {question.goal}s whatever {question.solver} does"


def quickest(tree: SolutionTree, answer: Answer) -> SolutionTree:
    """The tree without the turns that its answer shows are not needed."""
    turns = answer.turns or tree.question.turns
    if turns < tree.question.turns:
        return tree.of(cut_to(tree.question, turns))
    return tree
