"""The standards that a position must be proved to meet before the composer keeps it."""

import math
from collections.abc import Iterator
from dataclasses import replace

from minotaurus.game.engine import FROM_SPARES, State
from minotaurus.game.moves import Turn
from minotaurus.game.question import Question
from minotaurus.game.rolls import SKIP, WALL
from minotaurus.puzzles.main_line import main_line
from minotaurus.puzzles.obvious import obvious_keys
from minotaurus.puzzles.soundness import has_one_solution, same_puzzle
from minotaurus.puzzles.themes import themes_of
from minotaurus.puzzles.tree import SolutionTree
from minotaurus.puzzles.variations import placed_pieces, with_defence_cut, with_rolls, with_state
from minotaurus.work.control import DEFAULT_MEMORY_LIMIT, Control

_PATIENCE = 10
"""So many times more effort is spent on the rare position that has turned out to have one solution."""
_MOST_PIECES = 8
_SHARE_OF_A_WAITING_MOVE = 0.5
"""Where more than this share of the legal moves will do, the turn asks nothing of the solver."""


class Standards:
    """Judges questions as puzzles, which must show the `theme` if one is given.

    Its methods raise `OutOfEffort` for a question that takes much more than `effort` positions to judge.
    """

    def __init__(
        self,
        control: Control,
        effort: float = math.inf,
        theme: str | None = None,
        memory_limit: float = DEFAULT_MEMORY_LIMIT,
    ) -> None:
        self._control = control
        self._effort = effort
        self._theme = theme
        self._memory_limit = memory_limit

    def accepted(self, question: Question) -> Question | None:
        """The question without its idle pieces if it makes a good puzzle, or else None."""
        if not self.is_good(question):
            return None
        cleared = self._without_idle_pieces(question)
        if len(placed_pieces(cleared)) > _MOST_PIECES:
            return None
        if cleared != question and not self.is_good(cleared, _PATIENCE):
            return None
        return cleared

    def is_good(self, question: Question, patience: int = 1, played: Turn | None = None) -> bool:
        """Whether it meets every standard but that of idle pieces, with `patience` times the usual effort.

        `played` is the move that somebody made in a game. If that missed the key, a sound puzzle is good enough.
        """
        self._control.check()
        tree = self._tree(question, patience)
        if question.solver and not self._is_threatened(question, question.solver, patience):
            return False
        if not tree.fits_its_turns() or not has_one_solution(tree):
            return False
        if played and not self._theme and question.position.action_of(played.roll, played.move) not in set(tree.keys()):
            return True
        if obvious_keys(tree):
            return False
        tree.allow(self._effort * _PATIENCE)
        return self._is_contested(tree) and self._plays_well(tree)

    def _is_threatened(self, question: Question, defender: str, patience: int) -> bool:
        """Whether the goal would be met, and only on the last turn, if the defender skipped its first move."""
        idle = with_rolls(question, {defender: (SKIP, *question.rolls[defender][1:])})
        return self._tree(replace(idle, solver=None), patience).fits_its_turns()

    def _is_contested(self, tree: SolutionTree) -> bool:
        """Whether both sides matter: an attack would differ against no defence, and a defence does not simply win."""
        question = tree.question
        if question.solver:
            key = tree.natural_first_turn(tree.keys())
            return not question.after(key.move).position.winner
        return question.turns == 1 or not same_puzzle(tree, tree.of(with_defence_cut(question)))

    def _plays_well(self, tree: SolutionTree) -> bool:
        """Whether it shows the theme, and at most half the turns between the first and the last only pass the time."""
        line = main_line(tree)
        between = [step for step in line if step.own][1:-1]
        waiting = sum(step.share_of_good_moves > _SHARE_OF_A_WAITING_MOVE for step in between)
        return 2 * waiting <= len(between) and (not self._theme or self._theme in themes_of(line))

    def _tree(self, question: Question, patience: int = 1) -> SolutionTree:
        return SolutionTree(question, self._control, self._effort * patience, self._memory_limit)

    def _without_idle_pieces(self, question: Question) -> Question:
        """A piece may become idle when another has gone, so this goes round until all that are left are needed."""
        tree = self._tree(question)
        needed: set[str] = set()
        tried: set[str] = set()
        while True:
            self._control.check()
            changes = {name: state for name, state in _simplifications(tree.question) if name not in needed}
            if not changes:
                return tree.question
            name = min(changes, key=lambda each: each in tried)
            tried.add(name)
            simpler = self._tree(with_state(tree.question, changes[name]), _PATIENCE)
            tree.allow(self._effort * _PATIENCE)
            if same_puzzle(tree, simpler):
                tree = simpler
                needed.clear()
            else:
                needed.add(name)


def _simplifications(question: Question) -> Iterator[tuple[str, State]]:
    """Each piece put away, and each wall of the labyrinth that a game has moved put back, with a name for each."""
    position = question.position
    engine = position.engine
    for piece in placed_pieces(question):
        yield str(piece), piece.without
    for wall in sorted(position.layout.walls - position.walls):
        put_back = (FROM_SPARES, engine.board.slot(wall))
        if engine.is_legal(position.state, 0, WALL, put_back):
            yield str(wall), engine.after(position.state, WALL, put_back)
