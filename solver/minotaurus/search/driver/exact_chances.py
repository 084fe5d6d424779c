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
_EFFORT_FOR_A_GLANCE = 150
_MOST_TURNS_GLANCED_AT = 6
_MILLION = 1_000_000
_NEARLY_CERTAIN = Fraction(999, 1000)
RARE = Fraction(1, 100)
"""A smaller chance is written as "1 in 400", which says more than "0.3%"."""


@dataclass(frozen=True)
class Chance:
    """Proved bounds on a probability. It prints as "7.4%" or "1 in 216", or as "5% to 12%" until they meet."""

    low: Fraction
    high: Fraction

    @property
    def exact(self) -> Fraction | None:
        """The probability, or None if the bounds have not met."""
        return self.low if self.low == self.high else None

    @property
    def says_little(self) -> bool:
        """Whether the bounds lie so near to 0 and 1 that they are not worth writing."""
        return self.low < RARE and self.high > _NEARLY_CERTAIN

    def __str__(self) -> str:
        if self.exact is None:
            return self._bounds_in_words()
        if not 0 < self.exact < RARE:
            return _percent(self.exact, round(self.exact * 1000))
        if self.exact.numerator == 1 and self.exact.denominator < _MILLION:
            return f"1 in {self.exact.denominator:,}"
        return about_one_in(self.exact)

    def _bounds_in_words(self) -> str:
        """Bounds are rounded outwards, so that they stay true."""
        lowest = _percent(self.low, floor(self.low * 1000)) if self.low >= RARE else ""
        highest = ""
        if self.high < RARE:
            highest = one_in(max(self.high, Fraction(1, _MILLION)), floor)
        elif self.high <= _NEARLY_CERTAIN:
            highest = _percent(self.high, ceil(self.high * 1000))

        if lowest and highest:
            return f"{lowest} to {highest}"
        if lowest:
            return f"at least {lowest}"
        if highest:
            return f"above 0, at most {highest}" if self.low else f"at most {highest}"
        return "above 0" if self.low else "not known"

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


def one_in(chance: Fraction, rounded: Callable[[Fraction], int] = round) -> str:
    """A chance above 0 as "1 in 430", to two figures. `floor` makes it no smaller than it is, and `ceil` no larger."""
    times = 1 / chance
    unit = 10 ** max(len(str(int(times))) - 2, 0)
    return f"1 in {rounded(times / unit) * unit:,}"


def about_one_in(chance: Fraction) -> str:
    """A rare chance as "about 1 in 430"."""
    return "under 1 in a million" if chance * _MILLION < 1 else f"about {one_in(chance)}"


def _percent(chance: Fraction, thousandths: int) -> str:
    """Only what is certain reads 100%."""
    if chance < 1 and thousandths == 1000:
        return "over 99.9%"
    return f"{thousandths / 10:g}%"


class OddsSearch:
    """Proves a question's chance within each number of turns. `by_turns` has true bounds whenever it is stopped."""

    def __init__(self, deepening: IterativeDeepening) -> None:
        self._deepening = deepening
        self._begun: dict[int, _RootChance] = {}
        self._floors: dict[int, Fraction] = {}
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
                low = max(chance.low, bounds.get(turns, ANY_CHANCE).low, self._floors.get(turns, IMPOSSIBLE.low))
                chance = Chance(low, highs[turns])
            chances.append(chance)
        return tuple(chances)

    def at_least(self, turns: int, chance: Fraction) -> None:
        """Take in a lower bound on the chance within so many turns, which was proved in another way."""
        self._floors[turns] = max(chance, self._floors.get(turns, chance))

    def glance(self) -> None:
        """Get the bounds that cost little: for the turns that are easy, for a few after them, and for the last."""
        if self._deepening.question.position.winner:
            return
        deciding_turns = self._deepening.deciding_turns
        hard_turns = 0
        for turns in deciding_turns:
            if hard_turns < _MOST_TURNS_GLANCED_AT or turns == deciding_turns[-1]:
                is_exact = self._narrow(turns, _EFFORT_FOR_A_GLANCE)
                if not is_exact:
                    hard_turns += 1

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
