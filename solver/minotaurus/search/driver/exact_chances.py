"""Exact chances from a search that only answers "is the chance at least this?", by bisection."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor
from typing import Any

from minotaurus.game.question import WIN
from minotaurus.game.rolls import SKIP, UNKNOWN
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact import OutOfEffort, Search
from minotaurus.search.zone import Bound, Zone

_FIRST_EFFORT = 2000
"""In positions. It doubles whenever it proves too little."""


@dataclass(frozen=True)
class Chance:
    """Proved bounds on a probability. It prints as "7.4%", or as "5% to 12%" until they meet."""

    low: Fraction
    high: Fraction

    @property
    def exact(self) -> Fraction | None:
        """The probability, or None if the bounds have not met."""
        return self.low if self.low == self.high else None

    def __str__(self) -> str:
        if self.exact is not None:
            return _percent(self.low, round(self.low * 1000))
        # Bounds are rounded outwards, so that they stay true.
        return f"{_percent(self.low, floor(self.low * 1000))} to {_percent(self.high, ceil(self.high * 1000))}"

    def to_json(self) -> dict[str, Any]:
        """The bounds, and the chance as a number and as a fraction once they have met."""
        settled = self.exact is not None
        return {
            "chance": float(self.low) if settled else None,
            "fraction": str(self.low) if settled else None,
            "low": float(self.low),
            "high": float(self.high),
        }


IMPOSSIBLE = Chance(Fraction(0), Fraction(0))
CERTAIN = Chance(Fraction(1), Fraction(1))
ANY_CHANCE = Chance(Fraction(0), Fraction(1))


def _percent(chance: Fraction, thousandths: int) -> str:
    """Only what is impossible reads 0%, and only what is certain 100%."""
    if chance > 0 and thousandths == 0:
        return "under 0.1%"
    if chance < 1 and thousandths == 1000:
        return "over 99.9%"
    return f"{thousandths / 10:g}%"


class OddsSearch:
    """Proves a question's chance within each number of turns. `by_turns` has true bounds whenever it is stopped."""

    def __init__(self, deepening: IterativeDeepening) -> None:
        self._deepening = deepening
        self._begun: dict[int, _RootChance] = {}
        self.reported: tuple[Chance, ...] = ()
        """`by_turns` as it was at the last report of progress."""

    @property
    def by_turns(self) -> tuple[Chance, ...]:
        """The chance within 1 turn, within 2, and so on."""
        question = self._deepening.question
        if winner := question.position.winner:
            has_won = winner == question.team and question.goal == WIN
            return (CERTAIN if has_won else IMPOSSIBLE,) * question.turns

        # More turns never lower the chance. So an upper bound holds for fewer turns too, and a lower one for more.
        bounds = {turns: chance.bounds for turns, chance in self._begun.items()}
        highs = {}
        high = Fraction(1)
        for turns in reversed(self._deepening.deciding_turns):
            high = min(high, bounds.get(turns, ANY_CHANCE).high)
            highs[turns] = high

        chances = []
        chance = IMPOSSIBLE
        for turns in range(1, question.turns + 1):
            # A turn that cannot decide the question leaves the chance as it was.
            if turns in highs:
                chance = Chance(max(chance.low, bounds.get(turns, ANY_CHANCE).low), highs[turns])
            chances.append(chance)
        return tuple(chances)

    def run(self) -> None:
        """Work from the fewest turns up. Whenever one is hard, spend as much on the number that was asked for."""
        if self._deepening.question.position.winner:
            return
        deciding_turns = self._deepening.deciding_turns
        effort = _FIRST_EFFORT
        for turns in deciding_turns:
            while not self._narrow(turns, effort):
                self._narrow(deciding_turns[-1], effort)
                effort *= 2

    def _narrow(self, turns: int, effort: int) -> bool:
        """Search up to `effort` positions for the chance within `turns`, and say whether it is now exact."""
        control = self._deepening.control
        if self.by_turns[turns - 1].exact is not None:
            return True
        control.check()
        search = self._deepening.search(turns)
        if turns not in self._begun:
            self._begun[turns] = _RootChance(search)
        chances = self.by_turns
        search.position_limit = control.positions + effort
        try:
            while chances[turns - 1].exact is None:
                self.reported = chances
                control.report(f"the chance within {len(chances)} is {chances[-1]}")
                control.check()
                self._begun[turns].narrow()
                chances = self.by_turns
        except OutOfEffort:
            return False
        return True


class Bisection:
    """Closes in on one state's exact value. `decide(goal)` proves a bound on one side of the goal or the other."""

    def __init__(self, low: Bound, high: Bound, decide: Callable[[int], Bound]) -> None:
        self.low = low
        self.high = high
        self._decide = decide
        self._failures = 0
        """How many tries in a row ran out of effort."""

    @property
    def width(self) -> int:
        """How far apart the bounds are. At 0 the value is exact."""
        return self.high.value - self.low.value

    @property
    def zone(self) -> Zone:
        """The states for which both bounds hold."""
        return self.low.zone.meet(self.high.zone)

    def narrow(self) -> None:
        """Halve the interval. After a try that was broken off, ask nearer to each end in turn, which is cheaper."""
        halvings = 1 + (self._failures + 1) // 2
        step = self.width >> halvings
        goal = self.high.value - step if self._failures % 2 else self.low.value + max(step, 1)
        # The try counts as a failure until `decide` has returned.
        self._failures += 1
        bound = self._decide(goal)
        self._failures = 0
        if bound.value >= goal:
            self.low = bound
        else:
            self.high = bound


class _RootChance:
    """The chance from the start of one horizon, with a bisection for each face of the first roll."""

    def __init__(self, search: Search) -> None:
        self._search = search
        horizon = search.horizon
        first = next(number for number, ply in enumerate(horizon.plies) if ply.roll != SKIP)
        roll = horizon.plies[first].roll
        faces = horizon.faces if roll == UNKNOWN else {roll: 1}
        self._weights = {self._bisection(first, face): count for face, count in faces.items()}
        self.bounds = self._summed()

    def _bisection(self, ply: int, face: str) -> Bisection:
        search = self._search
        root = search.horizon.root
        low, high = search.known_bounds(ply, face, root)
        return Bisection(low, high, lambda goal: search.decide(ply, root, goal, face))

    def narrow(self) -> None:
        """Narrow the face that leaves the most in doubt."""
        widest = max(self._weights, key=lambda face: self._weights[face] * face.width)
        widest.narrow()
        self.bounds = self._summed()

    def _summed(self) -> Chance:
        certain = self._search.horizon.certain[0]
        low = sum(weight * face.low.value for face, weight in self._weights.items())
        high = sum(weight * face.high.value for face, weight in self._weights.items())
        return Chance(Fraction(low, certain), Fraction(high, certain))
