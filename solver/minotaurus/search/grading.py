"""What each move of a question's first turn leads to."""

from collections import defaultdict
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

    @property
    def merit(self) -> tuple[Fraction, Fraction]:
        """For the asking team."""
        return (self.chance.low, self.chance.high) if self.chance else (Fraction(-self.most), Fraction(-self.fewest))


class Grader:
    def __init__(self, ladder: Ladder) -> None:
        self._ladder = ladder
        question = ladder.question
        position = question.next_position
        self._roll = question.schedule[0][1]
        self._open = MoveSet.legal(position.engine, position.state, position.seat, self._roll)
        self._open_grade = Grade(chance=Chance(Fraction(0), Fraction(1)) if question.has_unknown_rolls else None)
        self._graded: dict[Grade, MoveSet] = defaultdict(lambda: MoveSet({}))

    def grades(self) -> dict[Grade, MoveSet]:
        """Every legal move under its grade. If the search is cut short, some grades are not proved."""
        with self._ladder.control.until_stopped():
            if self._ladder.rungs:
                self._by_chance() if self._open_grade.chance else self._by_turns()
            never = Chance(Fraction(0), Fraction(0))
            self._open_grade = Grade(chance=never) if self._open_grade.chance else Grade(NEVER, NEVER)
        self._settle(self._open_grade, self._open)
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
        prover = self._ladder.prover(self._ladder.rungs[-1])
        certain = prover.contest.certain[1]
        while self._open:
            action = likeliest(prover, self._open)
            interval = self._interval(prover, action)
            try:
                while interval.width:
                    self._ladder.control.check()
                    interval.narrow()
            finally:
                chance = Chance(Fraction(interval.low.value, certain), Fraction(interval.high.value, certain))
                same = MoveSet.of(action) if interval.width else alike(prover, action, interval.box)
                self._settle(Grade(chance=chance), same)
            self._ladder.control.report(f"a move that leaves {chance}")

    def _interval(self, prover: Prover, action: Action) -> Interval:
        contest = prover.contest
        return Interval(
            Bound(0, contest.anything),
            Bound(contest.certain[1], contest.anything),
            lambda goal: prover.after(0, self._roll, contest.root, action, goal),
        )
