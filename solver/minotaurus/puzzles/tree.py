"""What the solver proves about a puzzle, as whole sets of moves, so that nothing depends on its order of search."""

import math

from minotaurus.board.bitboard import union
from minotaurus.game.engine import NO_ACTION, State
from minotaurus.game.question import Question
from minotaurus.search.control import Control
from minotaurus.search.duel.ladder import Ladder
from minotaurus.search.duel.prover import Prover
from minotaurus.search.duel.sorting import MoveSet


class Tree:
    """`effort` is the most positions to search; beyond it, any method raises `OutOfEffort`."""

    def __init__(self, question: Question, control: Control, effort: float = math.inf) -> None:
        self.question, self.ladder = question, Ladder(question, control)
        self.engine, self.root = question.position.engine, question.position.state
        self.allow(effort)

    def allow(self, effort: float) -> None:
        """So many more positions from now."""
        self._last_position = self.ladder.control.positions + effort

    def prover(self, turns: int) -> Prover:
        prover = self.ladder.prover(turns)
        prover.last_position = self._last_position
        return prover

    def succeeds(self, turns: int) -> bool:
        return self.prover(turns).decide(0, self.root).value > 0

    def rung_below(self, turns: int) -> int | None:
        """The next smaller number of turns in which the goal could be met."""
        return max((rung for rung in self.ladder.rungs if rung < turns), default=None)

    def takes_every_turn(self) -> bool:
        turns = self.question.turns
        if turns not in self.ladder.rungs or not self.succeeds(turns):
            return False
        return not ((shorter := self.rung_below(turns)) and self.succeeds(shorter))

    def keys(self, turns: int) -> MoveSet:
        """The first moves that meet the goal within so many turns."""
        return self.split(turns, 0, self.root)[0]

    def split(self, turns: int, ply: int, state: State) -> tuple[MoveSet, MoveSet]:
        """The legal moves of a ply: those after which the goal is met within so many turns, and the others."""
        prover = self.prover(turns)
        seat, roll, _ = prover.contest.plies[ply]
        untried = legal = MoveSet.legal(self.engine, state, seat, roll)
        if NO_ACTION[0] in legal.masks:
            passes = prover.after(ply, roll, state, NO_ACTION).value
            return (legal, MoveSet({})) if passes else (MoveSet({}), legal)
        good, moves = MoveSet({}), prover.moves(ply, roll, state)
        while untried:
            self.ladder.control.check()
            action = next(iter(untried))
            value, box = prover.after(ply, roll, state, action)
            alike = MoveSet.of(action) | MoveSet(moves.covered_by(action, box)) & untried
            untried -= alike
            if value:
                good |= alike
        return good, legal - good


def size(moves: MoveSet) -> int:
    return sum(mask.bit_count() for mask in moves.masks.values())


def all_ends(moves: MoveSet) -> int:
    """A mask of every cell or slot that one of the moves ends on."""
    return union(moves.masks.values())
