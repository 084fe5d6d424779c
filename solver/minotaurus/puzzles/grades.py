"""How hard a puzzle is. The grade says how badly a ladder of imperfect solvers fares; it is no rating by people."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from minotaurus.bots.bots import bot_move
from minotaurus.explain.naming import all_ends
from minotaurus.game.engine import MoveSet
from minotaurus.game.moves import Turn
from minotaurus.game.rolls import FACES, WALL
from minotaurus.puzzles.main_line import LineStep
from minotaurus.puzzles.obvious import obvious_moves
from minotaurus.puzzles.tree import SolutionTree, share
from minotaurus.puzzles.variations import cut_to, with_defence_cut

GRADE_NAMES = ("Warm-up", "Easy", "Medium", "Hard", "Fiendish")

_GRADE_STARTS = (2.7, 3.4, 4.7, 5.6)
"""The points at which grades 2 to 5 begin."""
_WEIGHTS = {
    "the obvious move": 0.5,
    "the easy bot": 0.25,
    "the normal bot": 0.5,
    "a short search": 1.0,
    "a longer search": 1.5,
}
"""The imperfect solvers, in the order of `_Choices`. Misleading a better one says more."""
_WEIGHT_OF_A_LATER_TURN = 0.5
_BOT_SEEDS = 3
_MOST_TRIES_COUNTED = 7


class Grade(NamedTuple):
    """A puzzle's grade, with what it is made of."""

    points: float
    fooled: tuple[str, ...]
    """The imperfect solvers that go wrong more often than not."""
    tries: int
    """How many first moves look right, and fail. All the places for one wall count once."""

    @property
    def level(self) -> int:
        """The grade that is shown, from 1 to 5."""
        return 1 + bisect_right(_GRADE_STARTS, self.points)


class _Choices(NamedTuple):
    """For each imperfect solver, the moves among which it would choose at one turn."""

    obvious: MoveSet
    easy_bot: MoveSet
    normal_bot: MoveSet
    short_search: MoveSet
    longer_search: MoveSet


def grade_of(tree: SolutionTree, line: Sequence[LineStep]) -> tuple[Grade, list[Turn]]:
    """Grade a puzzle by its main line, and list wrong first moves that tempt, the most tempting first.

    Each imperfect solver is put at each of the person's turns, and scores for its chance of going wrong there.
    """
    own_steps = [step for step in line if step.own]
    choices = [_choices_at(tree.of(step.question), step) for step in tree.watched(own_steps)]
    points = 0.0
    chance_of_solving = dict.fromkeys(_WEIGHTS, Fraction(1))
    for step, choices_there in zip(own_steps, choices, strict=True):
        weight_of_turn = 1 if step is own_steps[0] else _WEIGHT_OF_A_LATER_TURN
        for (solver, weight), moves in zip(_WEIGHTS.items(), choices_there, strict=True):
            chance = share(step.good, moves)
            chance_of_solving[solver] *= chance
            points += weight * float(1 - chance) * weight_of_turn
    fooled = tuple(solver for solver, chance in chance_of_solving.items() if chance < Fraction(1, 2))
    count, tries = _tempting_tries(tree, own_steps[0], choices[0])
    points += math.log2(1 + min(count, _MOST_TRIES_COUNTED)) / 2
    return Grade(round(points, 1), fooled, count), tries


def _choices_at(tree: SolutionTree, step: LineStep) -> _Choices:
    """`tree` is that of the puzzle as it stands before the step. A solver that finds nothing picks any move."""
    legal = step.good | step.bad
    if not step.bad or step.turn.roll not in FACES:
        return _Choices(legal, legal, legal, legal, legal)
    obvious = obvious_moves(tree)
    if _attacker_runs(tree):
        obvious = _gaining(tree, obvious) or obvious
    return _Choices(
        obvious=obvious or legal,
        easy_bot=_bot_moves(tree, step, "racer"),
        normal_bot=_bot_moves(tree, step, "normal"),
        short_search=_search_moves(tree, step, depth=0) or legal,
        longer_search=_search_moves(tree, step, depth=1) or legal,
    )


def _bot_moves(tree: SolutionTree, step: LineStep, bot: str) -> MoveSet:
    position = step.before
    roll = step.turn.roll
    moves = MoveSet({})
    for seed in tree.watched(range(_BOT_SEEDS)):
        moves |= MoveSet.of(position.action_of(roll, bot_move(position, roll, bot, seed=seed)))
    return moves


def _search_moves(tree: SolutionTree, step: LineStep, depth: int) -> MoveSet:
    """The moves that work if the other side has only `depth` turns. A defender sees one more, to know of the threat."""
    question = step.question
    shortened = cut_to(question, depth + 1) if question.solver else with_defence_cut(question, depth)
    if shortened.schedule == question.schedule:
        return step.good
    return tree.of(shortened).keys()


def _tempting_tries(tree: SolutionTree, key: LineStep, choices: _Choices) -> tuple[int, list[Turn]]:
    """How many wrong first moves tempt, and the most natural one of each kind."""
    tempting = MoveSet({})
    tries = []
    for moves in _kinds_of_try(tree, key, choices):
        if new_tries := (moves & key.bad) - tempting:
            tries.append(tree.natural_first_turn(new_tries))
            tempting |= new_tries
    count = len(tries) if key.turn.roll == WALL else len(tempting)
    # Where nothing tempts, a wrong move is still shown, unless all that can be said of it is that it captures nobody.
    is_a_capture_in_one = tree.goal.hunting and tree.question.turns == 1 and not tree.question.solver
    if not tries and key.bad and not is_a_capture_in_one:
        tries.append(tree.natural_first_turn(key.bad))
    return count, tries


def _kinds_of_try(tree: SolutionTree, key: LineStep, choices: _Choices) -> list[MoveSet]:
    """Sets of first moves that look right, the most tempting first."""
    legal = key.good | key.bad
    if key.turn.roll == WALL:
        board = tree.engine.board
        beside_the_key = board.slots_touching(board.beside(board.covered(all_ends(key.good))))
        near_misses = MoveSet(dict.fromkeys(key.good.masks, beside_the_key)) & choices.short_search
        obvious = choices.obvious if len(choices.obvious) < len(legal) else MoveSet({})
        # For a wall, "anywhere out of the way" is a try too, so even a set of most moves counts.
        return [obvious, near_misses, choices.longer_search, choices.short_search]
    # A bot plays the whole game and knows no task, so its move tempts only where it bears on the task.
    if _attacker_runs(tree):
        bots = _gaining(tree, choices.normal_bot | choices.easy_bot)
    else:
        bots = choices.normal_bot & choices.short_search
    kinds = [choices.obvious, choices.longer_search, bots, choices.short_search]
    # A solver that lets most moves through picks out none of them.
    return [moves for moves in kinds if 2 * len(moves) <= len(legal)]


def _attacker_runs(tree: SolutionTree) -> bool:
    """Whether the person attacks, and the first roll moves a piece that has to get to the goal."""
    return not tree.question.solver and tree.goal.moves_a_runner(tree.first_roll)


def _gaining(tree: SolutionTree, moves: MoveSet) -> MoveSet:
    """Those of the first moves that bring the goal nearer."""
    before = tree.goal.steps_left(tree.root)
    gaining = MoveSet({})
    for action in tree.watched(moves):
        if tree.goal.steps_left(tree.engine.after(tree.root, tree.first_roll, action)) < before:
            gaining |= MoveSet.of(action)
    return gaining
