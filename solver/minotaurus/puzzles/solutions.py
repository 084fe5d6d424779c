"""A puzzle's solution as it is printed: the main line, the places that do as well, and why the obvious move fails."""

from contextlib import suppress
from dataclasses import dataclass, replace

from minotaurus.board.bitboard import bits
from minotaurus.errors import InputError
from minotaurus.game.engine import FROM_SPARES
from minotaurus.game.moves import Turn
from minotaurus.game.question import Question
from minotaurus.game.rolls import SKIP, WALL
from minotaurus.puzzles.difficulty import bits_to_find, level_of
from minotaurus.puzzles.lines import Step, main_line, plainest
from minotaurus.puzzles.replies import EFFORT_FOR_STYLE, decided, require_puzzle, turn_of
from minotaurus.puzzles.soundness import is_cluster
from minotaurus.puzzles.themes import themes_of
from minotaurus.puzzles.tree import Tree, all_ends, size
from minotaurus.puzzles.ways import obvious_moves, steps_left
from minotaurus.search.answer import Answer
from minotaurus.search.control import Control, OutOfTime
from minotaurus.search.duel.ladder import Ladder
from minotaurus.search.duel.prover import OutOfEffort
from minotaurus.search.solving import answer_to
from minotaurus.wording import counted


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
    tree = Tree(question, control)
    answer = decided(answer_to(tree.ladder))
    if not answer.turns:
        raise InputError(f"the puzzle has no solution: {answer.reason}")
    return annotated(tree, answer)


def annotated(tree: Tree, answer: Answer) -> Solution:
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


def _trap(tree: Tree, turns: int, key: Step) -> str:
    contest = tree.prover(turns).contest
    if turns == 1 or key.turn.team != tree.question.team or not (failing := obvious_moves(contest) & key.bad):
        return ""
    action = plainest(contest, 0, tree.root, failing)
    if steps_left(contest, tree.engine.after(tree.root, key.turn.roll, action)) >= steps_left(contest, tree.root):
        return ""
    tried, control = turn_of(tree.question, action), tree.ladder.control
    rest = tree.question.after(tried.move)
    # The next move is named only if it is needed; otherwise the solver's choice of it means nothing.
    defender = rest.schedule[0][0]
    unanswered = replace(rest, rolls={**rest.rolls, defender: (SKIP, *rest.rolls[defender][1:])})
    if defender != rest.team and answer_to(Ladder(unanswered, control)).turns:
        for defence in answer_to(Ladder(rest, control)).refutation[:1]:
            return f"The obvious {tried.move} fails to {defence.team}'s {defence.move}."
    return f"The obvious {tried.move} fails."
