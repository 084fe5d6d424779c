"""One seeded attempt at a puzzle: sketch positions until one is sound, then clear what does not matter."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from minotaurus.game.position import Position
from minotaurus.game.question import Question
from minotaurus.puzzles.lines import main_line
from minotaurus.puzzles.sketches import Sketcher
from minotaurus.puzzles.soundness import is_one_solution, obvious_keys, placed_pieces, same_puzzle, with_state
from minotaurus.puzzles.themes import themes_of
from minotaurus.puzzles.tree import Tree
from minotaurus.search.control import Control
from minotaurus.search.duel.prover import OutOfEffort
from minotaurus.search.duel.sorting import MoveSet

_SKETCHES = 25
"""Each is made afresh: varying the most promising one was measured, and finds half as many puzzles or fewer."""
_POSITIONS_A_TURN = 150
"""A sketch that needs more search than this, for each of its turns, is given up. Unlike a clock, it is repeatable."""
_MOST_PIECES = 8
_SHARE_OF_A_WAITING_MOVE = 0.5
"""Where more than this share of the legal moves will do, the turn asks nothing of the solver."""


@dataclass(frozen=True)
class Order:
    """What to compose."""

    openings: tuple[Position, ...]
    """The choices of players, with the team that solves first."""
    turns: int
    goal: str
    theme: str | None
    seed: int
    count: int
    name: str
    """How the puzzles' names begin."""


def attempt(order: Order, control: Control, number: int) -> Question | None:
    random = Random(f"{order.seed} {number}")
    sketcher = Sketcher(random.choice(order.openings), order.turns, order.goal, order.theme, random)
    critic = Critic(control, _POSITIONS_A_TURN * order.turns, order.theme)
    for _ in range(_SKETCHES):
        with suppress(OutOfEffort):
            if (question := sketcher.sketch()) and (puzzle := critic.accepted(question)):
                return puzzle
    return None


class Critic:
    """The composer's standards."""

    def __init__(self, control: Control, effort: float = math.inf, theme: str | None = None) -> None:
        self._control, self._effort, self._theme = control, effort, theme

    def accepted(self, question: Question) -> Question | None:
        """The puzzle that the composer would make of a question, or None if it would drop it."""
        tree = self._tree(question)
        if not tree.takes_every_turn():
            return None
        keys = tree.keys(question.turns)
        if not is_one_solution(tree, keys) or obvious_keys(tree, question.turns, keys):
            return None
        if not self._has_real_defence(question, keys) or not self._plays_well(question):
            return None
        question, keys = self._cleared(question, keys)
        tree = self._tree(question, patience=10)
        if sum(1 for _ in placed_pieces(question)) > _MOST_PIECES or obvious_keys(tree, question.turns, keys):
            return None
        return question if self._has_real_defence(question, keys) and self._plays_well(question) else None

    def _plays_well(self, question: Question) -> bool:
        """It shows the theme, and of the turns between the first and the last, at most half only pass the time."""
        line = main_line(self._tree(question, patience=10), question.turns)
        between = [step for step in line if step.attacking][1:-1]
        waiting = sum(step.share_of_good_moves > _SHARE_OF_A_WAITING_MOVE for step in between)
        return 2 * waiting <= len(between) and (not self._theme or self._theme in themes_of(line))

    def _tree(self, question: Question, patience: int = 1) -> Tree:
        return Tree(question, self._control, self._effort * patience)

    def _has_real_defence(self, question: Question, keys: MoveSet) -> bool:
        """If the defenders stood still, it would be another puzzle."""
        alone = replace(question, rolls={question.team: question.rolls[question.team]})
        return question.turns == 1 or not same_puzzle(self._tree(question), keys, self._tree(alone, patience=3))

    def _cleared(self, question: Question, keys: MoveSet) -> tuple[Question, MoveSet]:
        """A piece may become idle when another has gone, so this goes round until every one has been found needed."""
        needed: list[str] = []
        while piece := next((piece for piece in placed_pieces(question) if str(piece) not in needed), None):
            lighter = with_state(question, piece.without)
            if same := same_puzzle(self._tree(question), keys, self._tree(lighter, patience=3)):
                question, keys, needed = lighter, same, []
            else:
                needed.append(str(piece))
        return question, keys
