"""What the search proves about a puzzle, as whole sets of moves: which of them solve it, and which do not."""

import math
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple, TypeVar

from minotaurus.explain.effort import Effort
from minotaurus.explain.goal import Goal
from minotaurus.explain.natural import Situation, natural_move
from minotaurus.game.engine import NO_ACTION, Action, MoveSet, State
from minotaurus.game.moves import Turn
from minotaurus.game.question import Question
from minotaurus.questions.solving import Answer, answer_to
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact import Search
from minotaurus.work.control import DEFAULT_MEMORY_LIMIT, Control

Item = TypeVar("Item")


_TREES_AT_ONCE = 4
"""A puzzle is compared with changed copies of itself, and all of them share the memory limit."""
EFFORT_FOR_STYLE = 5000
"""The positions spent, for each turn, on choosing among moves that are equally good. Beyond them the search chooses."""


class Split(NamedTuple):
    """The legal moves of one turn, parted by their outcome."""

    succeeding: MoveSet
    """After these the asking team meets its goal in time."""
    failing: MoveSet

    def good_for(self, attacking: bool) -> MoveSet:
        """The moves that suit the side that works for the goal, or the side that works against it."""
        return self.succeeding if attacking else self.failing


class SolutionTree:
    """A puzzle's game tree, proved as far as it is asked about.

    A `ply` is an index into `plies`, the turns of all teams in order, and `root` is the state before the first.
    Any method raises `OutOfEffort` once `effort` positions are searched, and `OutOfTime` when `control` stops.
    """

    def __init__(
        self,
        question: Question,
        control: Control,
        effort: float = math.inf,
        memory_limit: float = DEFAULT_MEMORY_LIMIT,
    ) -> None:
        self.question = question
        self.control = control
        self.engine = question.position.engine
        self.goal = Goal(question)
        self.root = question.position.state
        self.deepening = IterativeDeepening(question, control, memory_limit / _TREES_AT_ONCE)
        self._memory_limit = memory_limit
        self._horizon = self.deepening.search(question.turns).horizon
        self.plies = self._horizon.plies
        fewer = [turns for turns in self.deepening.deciding_turns if turns < question.turns]
        self._next_fewer_turns = max(fewer, default=None)
        self._splits: dict[tuple[int, int, State], Split] = {}
        self.likely_keys = MoveSet({})
        """First moves that are tried before the others."""
        self.allow(effort)

    @property
    def first_roll(self) -> str:
        """The roll for which the key has to be found."""
        return self.plies[0].roll

    def of(self, question: Question) -> "SolutionTree":
        """The tree of another question, with the same time limit and the effort that is left."""
        effort = self._last_position - self.control.positions
        return SolutionTree(question, self.control, effort, self._memory_limit)

    def allow(self, effort: float) -> None:
        """Set the effort that is left to this number of positions."""
        self._last_position = self.control.positions + effort

    def effort_left(self) -> Effort:
        """What is left of the effort, for explaining. A tree without a limit gives that for style."""
        left = min(self._last_position - self.control.positions, EFFORT_FOR_STYLE * self.question.turns)
        return Effort.of(self.control, int(left))

    def watched(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, with a look at the clock before each."""
        for item in items:
            self.control.check()
            yield item

    def answer(self) -> Answer:
        """The question's answer as `solve` finds it, without natural lines or sentences. It raises at no limit."""
        return answer_to(self.deepening)

    def succeeds(self, turns: int | None = None) -> bool:
        """Whether the asking team meets its goal within so many turns, by default all that it has."""
        return self._search(turns).decide(0, self.root).value > 0

    def fits_its_turns(self) -> bool:
        """Whether the puzzle can be solved, and its last turn matters.

        An attack must need all its turns. A defence must hold to the last turn, on which the goal could be met.
        """
        if self.question.turns not in self.deepening.deciding_turns:
            return False
        if self.question.solver:
            return not self.succeeds()
        if not self.succeeds():
            return False
        return self._next_fewer_turns is None or not self.succeeds(self._next_fewer_turns)

    def keys(self, enough: Callable[[MoveSet], bool] | None = None, start: State | None = None) -> MoveSet:
        """The first moves that solve it: that meet the goal in time, or for a defender, that stop it.

        As soon as those found so far are `enough`, the rest are not sought. A `start` stands in for the root, and
        must have its walls.
        """
        attacking = not self.question.solver
        start = start or self.root
        if enough and (self.question.turns, 0, start) not in self._splits:
            for so_far in self._splitting(0, start, self.question.turns):
                if enough(so_far.good_for(attacking)):
                    return so_far.good_for(attacking)
        return self.split(0, start).good_for(attacking)

    def legal(self, ply: int, state: State) -> MoveSet:
        """The legal moves of a ply, or else the pass."""
        seat, roll, _ = self.plies[ply]
        moves = MoveSet(dict(self.watched(self.engine.ends(state, seat, roll))))
        return moves or MoveSet.of(NO_ACTION)

    def split(self, ply: int, state: State, turns: int | None = None) -> Split:
        """Part the legal moves of a ply by whether the goal is then met within `turns`, by default all."""
        turns = turns or self.question.turns
        if (turns, ply, state) not in self._splits:
            for _ in self._splitting(ply, state, turns):
                pass
        return self._splits[turns, ply, state]

    def _splitting(self, ply: int, state: State, turns: int) -> Iterator[Split]:
        """Settle the moves a zone at a time. It yields those settled so far, and stores the finished split."""
        search = self._search(turns)
        roll = self.plies[ply].roll
        untried = self.legal(ply, state)
        node = None if NO_ACTION[0] in untried.masks else search.moves(ply, roll, state)
        succeeding = MoveSet({})
        failing = MoveSet({})
        while untried:
            self.control.check()
            action = next(iter((untried & self.likely_keys if ply == 0 else None) or untried))
            value, zone = search.after(ply, roll, state, action)
            alike = MoveSet.of(action)
            if node is not None:
                alike |= MoveSet(node.covered_by(action, zone)) & untried
            untried -= alike
            if value:
                succeeding |= alike
            else:
                failing |= alike
            if untried:
                yield Split(succeeding, failing)
        self._splits[turns, ply, state] = Split(succeeding, failing)

    def ends_play(self, ply: int, state: State, action: Action) -> bool:
        """Whether the move decides the puzzle, or is its last."""
        seat, roll, _ = self.plies[ply]
        return ply + 1 >= self._horizon.end or self._horizon.ending(seat, roll, state, action) is not None

    def holding_out(self, ply: int, state: State) -> MoveSet:
        """A defender's moves that put off the goal until the last turn."""
        fewer = self._next_fewer_turns
        if fewer and ply < self._search(fewer).horizon.end:
            return self.split(ply, state, fewer).failing
        return self.legal(ply, state)

    def situation(self, ply: int = 0, state: State | None = None) -> Situation:
        """A turn of the puzzle, by default the first, for choosing its natural move."""
        return Situation(self.question, ply, self.plies[ply].roll, state or self.root)

    def first_turn(self, action: Action) -> Turn:
        """A first move as a `Turn`, with its path."""
        position = self.question.next_position
        return position.turn(self.first_roll, position.move_of(self.first_roll, action))

    def natural_first_turn(self, moves: MoveSet) -> Turn:
        """The most natural of these first moves."""
        return self.first_turn(natural_move(self.situation(), moves))

    def _search(self, turns: int | None = None) -> Search:
        search = self.deepening.search(turns or self.question.turns)
        search.position_limit = self._last_position
        return search


def share(part: MoveSet, whole: MoveSet) -> Fraction:
    """The share of the moves of `whole` that are also in `part`."""
    return Fraction(len(part & whole), len(whole) or 1)
