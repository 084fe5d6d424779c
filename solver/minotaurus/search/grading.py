"""What each move of a question's first turn leads to."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from minotaurus.game.engine import Action
from minotaurus.search.chances import Chance
from minotaurus.search.duel.boxes import Bound
from minotaurus.search.duel.ladder import Ladder
from minotaurus.search.duel.narrowing import Interval
from minotaurus.search.duel.prover import OutOfEffort, Prover
from minotaurus.search.duel.sorting import MoveSet, alike, likeliest
from minotaurus.search.fields import UNREACHABLE

NEVER = UNREACHABLE


class Grade(NamedTuple):
    """Bounds on the fewest turns, or where rolls are unknown on the chance."""

    fewest: int = 1
    most: int = NEVER
    chance: Chance | None = None

    @property
    def proved(self) -> bool:
        return self.chance.exact is not None if self.chance else self.fewest == self.most

    def order(self, for_goal: bool) -> tuple[Fraction, Fraction]:
        """Sorts a mover's best first: by what it can be sure of, and then by what it can hope for."""
        chance = self.chance or Chance(Fraction(-self.most), Fraction(-self.fewest))
        return (-chance.low, -chance.high) if for_goal else (chance.high, chance.low)


class Grader:
    def __init__(self, ladder: Ladder) -> None:
        self._ladder = ladder
        question = ladder.question
        position = question.next_position
        self._roll = question.schedule[0][1]
        self._open = MoveSet.legal(position.engine, position.state, position.seat, self._roll)
        self._open_grade = Grade(chance=Chance(Fraction(0), Fraction(1)) if question.has_unknown_rolls else None)
        self._so_far: list[tuple[Grade, MoveSet]] = []
        self._graded: dict[Grade, MoveSet] = defaultdict(lambda: MoveSet({}))

    def grades(self) -> dict[Grade, MoveSet]:
        """Every legal move under its grade. If the search is cut short, some grades are not proved."""
        with self._ladder.control.until_stopped():
            if self._ladder.rungs:
                self._by_chance() if self._open_grade.chance else self._by_turns()
            never = Chance(Fraction(0), Fraction(0))
            self._open_grade = Grade(chance=never) if self._open_grade.chance else Grade(NEVER, NEVER)
        for grade, moves in [*self._so_far, (self._open_grade, self._open)]:
            self._settle(grade, moves)
        return {grade: moves for grade, moves in self._graded.items() if moves}

    def _settle(self, grade: Grade, moves: MoveSet) -> None:
        self._graded[grade] |= moves & self._open
        self._open -= moves

    def _by_turns(self) -> None:
        for turns in self._ladder.rungs:
            self._open_grade = Grade(fewest=turns)
            self._ladder.control.report(f"finding the moves that take {turns}")
            prover, untried = self._ladder.prover(turns), self._open
            while untried:
                self._ladder.control.check()
                action = likeliest(prover, untried)
                value, box = prover.after(0, self._roll, prover.contest.root, action)
                same = alike(prover, action, box) & untried
                untried -= same
                if value:
                    self._settle(Grade(turns, turns), same)

    def _by_chance(self) -> None:
        """Should the search be cut short, distances bound the chances from above, and fewer turns from below."""
        *shorter, last = self._ladder.rungs
        ceilings = list(self._chances(last, self._ceiling))
        self._so_far = [(Grade(chance=Chance(Fraction(0), high)), moves) for high, moves in ceilings]
        for turns in shorter:
            self._ladder.control.report(f"finding each move's chance within {turns}")
            self._so_far = [
                (Grade(chance=Chance(low, high)), same & moves)
                for low, same in self._chances(turns, self._exact)
                for high, moves in ceilings
            ]
        self._ladder.control.report(f"finding each move's chance within {last}")
        for chance, same in self._chances(last, self._exact):
            self._settle(Grade(chance=Chance(chance, chance)), same)

    def _chances(self, turns: int, judge: Callable[[Prover, Action], Bound]) -> Iterator[tuple[Fraction, MoveSet]]:
        prover, untried = self._ladder.prover(turns), self._open
        while untried:
            self._ladder.control.check()
            action = likeliest(prover, untried)
            value, box = judge(prover, action)
            same = alike(prover, action, box) & untried
            untried -= same
            yield Fraction(value, prover.contest.certain[1]), same

    def _ceiling(self, prover: Prover, action: Action) -> Bound:
        """The best upper bound that needs no search."""
        contest = prover.contest
        prover.last_position = self._ladder.control.positions
        try:
            return prover.after(0, self._roll, contest.root, action, contest.certain[1])
        except OutOfEffort:
            return Bound(contest.certain[1], contest.anything)
        finally:
            prover.last_position = math.inf

    def _exact(self, prover: Prover, action: Action) -> Bound:
        contest = prover.contest
        interval = Interval(
            Bound(0, contest.anything),
            Bound(contest.certain[1], contest.anything),
            lambda goal: prover.after(0, self._roll, contest.root, action, goal),
        )
        while interval.width:
            self._ladder.control.check()
            interval.narrow()
        return Bound(interval.low.value, interval.box)
