"""What each move of a question's first turn leads to."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from minotaurus.game.engine import Action
from minotaurus.search.chances import Chance
from minotaurus.search.duel.boxes import Bound
from minotaurus.search.duel.ladder import Ladder
from minotaurus.search.duel.narrowing import Interval
from minotaurus.search.duel.prover import Prover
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
        """The chance in fewer turns is quicker to find, and is a lower bound should the search be cut short."""
        *shorter, last = self._ladder.rungs
        for turns in shorter:
            self._so_far = [(Grade(chance=Chance(low, Fraction(1))), same) for low, same in self._chances(turns)]
        for chance, same in self._chances(last):
            self._settle(Grade(chance=Chance(chance, chance)), same)

    def _chances(self, turns: int) -> Iterator[tuple[Fraction, MoveSet]]:
        prover, untried, control = self._ladder.prover(turns), self._open, self._ladder.control
        control.report(f"finding each move's chance within {turns}")
        while untried:
            action = likeliest(prover, untried)
            interval = self._interval(prover, action)
            while interval.width:
                control.check()
                interval.narrow()
            same = alike(prover, action, interval.box) & untried
            untried -= same
            yield Fraction(interval.low.value, prover.contest.certain[1]), same

    def _interval(self, prover: Prover, action: Action) -> Interval:
        contest = prover.contest
        return Interval(
            Bound(0, contest.anything),
            Bound(contest.certain[1], contest.anything),
            lambda goal: prover.after(0, self._roll, contest.root, action, goal),
        )
