"""How hard a puzzle is. The grade says how badly some imperfect programs fare; it is no rating by people."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from minotaurus.bots.bots import bot_move
from minotaurus.game.engine import Action, MoveSet
from minotaurus.game.rolls import FACES, WALL
from minotaurus.puzzles.tree import (
    LineStep,
    SolutionTree,
    all_ends,
    cut_to,
    obvious_moves,
    plainest,
    share,
    with_defence_cut,
)

GRADE_STARTS = (2.7, 3.4, 4.7, 5.6)
"""The points at which grades 2 to 5 begin."""
GRADE_NAMES = ("Warm-up", "Easy", "Medium", "Hard", "Fiendish")
SOLVERS = ("the obvious move", "the easy bot", "the normal bot", "a short search", "a longer search")

_BOTS = ("racer", "normal")
_BOT_SEEDS = 3
_WEIGHTS = (0.5, 0.25, 0.5, 1.0, 1.5)
"""For each of the solvers. Misleading a better one says more."""
_LATER_TURN = 0.5
_MOST_TRIES_COUNTED = 7


class Grade(NamedTuple):
    points: float
    fooled: tuple[str, ...]
    """The solvers that go wrong more often than not."""
    tries: int
    """How many first moves look right, and fail. All the places for one wall count once."""

    @property
    def level(self) -> int:
        return 1 + bisect_right(GRADE_STARTS, self.points)


def grade_of(tree: SolutionTree, line: Sequence[LineStep]) -> tuple[Grade, list[Action]]:
    """With the tempting tries, the most tempting first.

    Every solver is put at each of the person's turns in the main line, and scores for its chance of going wrong there.
    """
    own = [step for step in line if step.own]
    choices = [_choices(tree.of(step.question), step) for step in own]
    chances = [[share(step.good, moves) for moves in each] for step, each in zip(own, choices, strict=True)]
    points = sum(
        weight * float(1 - chance) * (_LATER_TURN if turn else 1)
        for turn, each in enumerate(chances)
        for weight, chance in zip(_WEIGHTS, each, strict=True)
    )
    by_solver = zip(SOLVERS, zip(*chances, strict=True), strict=True)
    fooled = tuple(name for name, each in by_solver if math.prod(each) < Fraction(1, 2))
    count, tries = _tries(tree, own[0], choices[0])
    points += math.log2(1 + min(count, _MOST_TRIES_COUNTED)) / 2
    return Grade(round(points, 1), fooled, count), tries


def _choices(tree: SolutionTree, step: LineStep) -> list[MoveSet]:
    """For each solver, the moves among which it would choose."""
    legal = step.good | step.bad
    question = step.question
    roll = step.turn.roll
    if not step.bad or roll not in FACES:
        return [legal] * len(SOLVERS)
    bots = [MoveSet({}) for _ in _BOTS]
    for index, bot in tree.watched(enumerate(_BOTS)):
        for seed in range(_BOT_SEEDS):
            bots[index] |= MoveSet.of(step.before.action_of(roll, bot_move(step.before, roll, bot, seed=seed)))
    # An attacker's search sees none, or one, of the other side's turns. A defender's must see one to know of a threat.
    searches = [
        cut_to(question, depth + 1) if question.solver else with_defence_cut(question, depth) for depth in (0, 1)
    ]
    found = [step.good if each.schedule == question.schedule else tree.of(each).keys() for each in searches]
    obvious = obvious_moves(tree)
    if tree.steps_given([roll]) and not question.solver:
        obvious = _gaining(tree, obvious) or obvious
    return [obvious or legal, *bots, *(moves or legal for moves in found)]


def _tries(tree: SolutionTree, key: LineStep, choices: Sequence[MoveSet]) -> tuple[int, list[Action]]:
    obvious, easy, normal, short, longer = choices
    legal = key.good | key.bad
    roll = key.turn.roll
    board = tree.engine.board
    # A bot plays the whole game and knows no task, so its move tempts only where it bears on the task.
    bots = normal | easy if tree.steps_given([roll]) and not tree.question.solver else normal & short
    if roll == WALL:
        beside = board.slots_touching(board.beside(board.covered(all_ends(key.good))))
        near_misses = MoveSet(dict.fromkeys(key.good.masks, beside)) & key.bad
        # For a wall, "anywhere out of the way" is a try too.
        kinds = [obvious if len(obvious) < len(legal) else MoveSet({}), near_misses & short, longer, short]
    else:
        if tree.steps_given([roll]) and not tree.question.solver:
            bots = _gaining(tree, bots)
        # What lets most moves through picks out none.
        kinds = [moves for moves in (obvious, longer, bots, short) if 2 * len(moves) <= len(legal)]
    tempting = MoveSet({})
    tries = []
    for moves in kinds:
        if fresh := (moves & key.bad) - tempting:
            tries.append(plainest(tree, fresh))
            tempting |= fresh
    if not tries and key.bad and not (tree.hunting and tree.question.turns == 1 and not tree.question.solver):
        return 0, [plainest(tree, key.bad)]
    return (len(tries) if roll == WALL else len(tempting)), tries


def _gaining(tree: SolutionTree, moves: MoveSet) -> MoveSet:
    before = tree.steps_left(tree.root)
    gaining = MoveSet({})
    for action in moves:
        if tree.steps_left(tree.engine.after(tree.root, tree.plies[0].roll, action)) < before:
            gaining |= MoveSet.of(action)
    return gaining
