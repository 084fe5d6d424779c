"""A puzzle's solution as it is printed, and the other side of the board for a person who solves it by hand."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from minotaurus.board.bitboard import bits
from minotaurus.errors import InputError, MinotaurusError
from minotaurus.game.engine import FROM_SPARES, Action
from minotaurus.game.moves import PASS, Move, Turn
from minotaurus.game.question import HELPING, Question
from minotaurus.game.rolls import SKIP, WALL
from minotaurus.puzzles.themes import themes_of
from minotaurus.puzzles.tree import (
    SolutionTree,
    Step,
    all_ends,
    is_cluster,
    main_line,
    obvious_moves,
    plainest,
    size,
    steps_left,
    stiffest_defence,
)
from minotaurus.search.control import DEFAULT_TIME_LIMIT, Cancel, Control, OutOfTime
from minotaurus.search.exact import OutOfEffort
from minotaurus.search.solving import NO, UNDECIDED, Answer, solve_after
from minotaurus.wording import counted

MOST_BITS_A_TURN = 6
"""A wall has thousands of places, nearly all of which a person dismisses at a glance."""

LEVEL_STARTS = (7, 11, 15, 19)
"""The bits at which levels 2 to 5 begin."""


def bits_to_find(line: Sequence[Step]) -> float:
    """The sum, over the solver's turns of the main line, of log2(legal moves / moves that succeed in time)."""
    odds = [1 / step.share_of_good_moves for step in line if step.attacking]
    return round(sum(min(math.log2(each), MOST_BITS_A_TURN) for each in odds), 1)


def level_of(bits: float) -> int:
    return 1 + bisect_right(LEVEL_STARTS, bits)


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
    control = Control(time_limit, cancel=cancel)
    answer = decided(solve_after(question, [move], time_limit=time_limit, cancel=cancel))
    if answer.verdict == NO:
        return Reply(False, answer.refutation)
    if answer.turns == 0:
        return Reply(True)
    turns = []
    while _is_automatic(rest := answer.question):
        turns.append(_best_turn(answer, control))
        answer = decided(SolutionTree(rest.after(turns[-1].move), control).answer())
    return Reply(True, tuple(turns), rest)


def hint_for(
    question: Question, time_limit: float | None = DEFAULT_TIME_LIMIT, cancel: Cancel | None = None
) -> Turn | None:
    """The plainest of the quickest moves, or None if the goal cannot be met."""
    control = Control(time_limit, cancel=cancel)
    answer = decided(SolutionTree(question, control).answer())
    return _best_turn(answer, control) if answer.turns else None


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
        tree = SolutionTree(question, control, EFFORT_FOR_STYLE)
        with suppress(OutOfEffort, OutOfTime):
            if _is_automatic(question):
                return turn_of(question, stiffest_defence(tree, turns, 0, tree.root))
            return turn_of(question, plainest(tree.search(turns).horizon, 0, tree.root, tree.keys(turns)))
    return answer.line[0]


@dataclass(frozen=True)
class Solution:
    """Where the tree is too large to be measured, there is only the line."""

    line: tuple[Turn, ...]
    bits: float | None = None
    themes: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def difficulty(self) -> int | None:
        return None if self.bits is None else level_of(self.bits)


def solution_of(question: Question, control: Control) -> Solution:
    require_puzzle(question)
    tree = SolutionTree(question, control)
    answer = decided(tree.answer())
    if not answer.turns:
        raise InputError(f"the puzzle has no solution: {answer.reason}")
    return annotated(tree, answer)


def annotated(tree: SolutionTree, answer: Answer) -> Solution:
    solution = Solution(answer.line)
    tree.allow(EFFORT_FOR_STYLE * tree.question.turns)
    with suppress(OutOfEffort, OutOfTime):
        if answer.turns and answer.optimal:
            steps = main_line(tree, answer.turns)
            solution = Solution(tuple(step.turn for step in steps), bits_to_find(steps), themes_of(steps))
            notes = _leeway(steps[0]), _trap(tree, answer.turns, steps[0])
            solution = replace(solution, notes=tuple(filter(None, notes)))
    return solution


def _leeway(key: Step) -> str:
    good, board = key.good, key.before.engine.board
    if size(good) == 1:
        return ""
    if key.turn.roll == WALL and is_cluster(board, ends := all_ends(good)):
        places = " or ".join(str(wall) for wall in sorted(map(board.wall, bits(ends))))
        return f"What counts is the place: {places}."
    if key.turn.roll == WALL and len(good.masks) == 1 and FROM_SPARES not in good.masks:
        return f"What counts is the wall that is lifted; it can go to any of {size(good):,} places."
    return f"There {'is' if size(good) == 2 else 'are'} {counted(size(good) - 1, 'other first move')} as good."


def _trap(tree: SolutionTree, turns: int, key: Step) -> str:
    horizon = tree.search(turns).horizon
    if turns == 1 or key.turn.team != tree.question.team or not (failing := obvious_moves(tree, horizon) & key.bad):
        return ""
    action = plainest(horizon, 0, tree.root, failing)
    if steps_left(horizon, tree.engine.after(tree.root, key.turn.roll, action)) >= steps_left(horizon, tree.root):
        return ""
    tried = turn_of(tree.question, action)
    rest = tree.question.after(tried.move)
    # The next move is named only if it is needed; otherwise the solver's choice of it means nothing.
    defender = rest.schedule[0][0]
    unanswered = replace(rest, rolls={**rest.rolls, defender: (SKIP, *rest.rolls[defender][1:])})
    if defender != rest.team and tree.of(unanswered).answer().turns:
        for defence in tree.of(rest).answer().refutation[:1]:
            return f"The obvious {tried.move} fails to {defence.team}'s {defence.move}."
    return f"The obvious {tried.move} fails."
