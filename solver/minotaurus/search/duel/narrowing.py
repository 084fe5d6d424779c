"""From yes-or-no searches to an exact value: ask about the middle of what is still possible until nothing is left."""

from collections.abc import Callable
from fractions import Fraction

from minotaurus.game.rolls import SKIP, UNKNOWN
from minotaurus.search.duel.boxes import Bound, Box
from minotaurus.search.duel.prover import Prover


class Interval:
    """Bounds on the value of one state."""

    def __init__(self, low: Bound, high: Bound, decide: Callable[[int], Bound]) -> None:
        self.low, self.high, self._decide = low, high, decide
        self._failures = 0

    @property
    def width(self) -> int:
        return self.high.value - self.low.value

    @property
    def box(self) -> Box:
        """The states that have the same bounds."""
        return self.low.box.meet(self.high.box)

    def narrow(self) -> None:
        """Halve it. After a try that was broken off, ask nearer to each end in turn, where proofs are cheaper."""
        step = self.width >> 1 + (self._failures + 1) // 2
        goal = self.high.value - step if self._failures % 2 else self.low.value + max(step, 1)
        self._failures += 1
        if (bound := self._decide(goal)).value >= goal:
            self.low = bound
        else:
            self.high = bound
        self._failures = 0


class RootChance:
    """The chance from the start of a contest, with an interval for each face of the first roll."""

    def __init__(self, prover: Prover) -> None:
        self._prover, contest = prover, prover.contest
        first = next(number for number, ply in enumerate(contest.plies) if ply.roll != SKIP)
        roll = contest.plies[first].roll
        faces = contest.faces.items() if roll == UNKNOWN else [(roll, 1)]
        self._parts = [(count, self._interval(first, face)) for face, count in faces]

    def _interval(self, ply: int, face: str) -> Interval:
        prover, root = self._prover, self._prover.contest.root
        return Interval(*prover.known_bounds(ply, face, root), lambda goal: prover.decide(ply, root, goal, face))

    @property
    def bounds(self) -> tuple[Fraction, Fraction]:
        certain = self._prover.contest.certain[0]
        low = sum(count * interval.low.value for count, interval in self._parts)
        high = sum(count * interval.high.value for count, interval in self._parts)
        return Fraction(low, certain), Fraction(high, certain)

    def narrow(self) -> None:
        max(self._parts, key=lambda part: part[0] * part[1].width)[1].narrow()
