"""`odds`: the chance of meeting a goal when nobody knows the rolls."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from minotaurus.errors import InputError
from minotaurus.game.question import CAPTURE, HELPING, WIN, Question, as_question
from minotaurus.game.rolls import MAX_ROLLS, SKIP, UNKNOWN
from minotaurus.questions.solving import Answer, Guess, answer_to
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact import OutOfEffort, Search
from minotaurus.search.zone import Bound, Zone
from minotaurus.wording import counted
from minotaurus.work import cpsat
from minotaurus.work.control import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Cancel, Control, Progress, StoppedBy

_FIRST_EFFORT = 2000
_FURTHER_LUCKY_TURNS = 30
_SHARE_OF_TIME_FOR_LUCK = 0.25


@dataclass(frozen=True)
class Chance:
    """Proved bounds on a probability. It prints as "7.4%", or as "5% to 12%" until they meet."""

    low: Fraction
    high: Fraction

    @property
    def exact(self) -> Fraction | None:
        return self.low if self.low == self.high else None

    def __str__(self) -> str:
        if self.exact is not None:
            return _percent(self.low, round(self.low * 1000))
        return f"{_percent(self.low, self.low * 1000 // 1)} to {_percent(self.high, -(-self.high * 1000 // 1))}"

    def to_json(self) -> dict[str, Any]:
        settled = self.exact is not None
        return {
            "chance": float(self.low) if settled else None,
            "fraction": str(self.low) if settled else None,
            "low": float(self.low),
            "high": float(self.high),
        }


def _percent(chance: Fraction, thousandths: int) -> str:
    """Only what is impossible reads 0%, and only what is certain 100%."""
    if 0 < chance < 1 and thousandths in (0, 1000):
        return "over 99.9%" if thousandths else "under 0.1%"
    return f"{thousandths / 10:g}%"


@dataclass(frozen=True, kw_only=True)
class Odds:
    question: Question
    by_turns: tuple[Chance, ...]
    """The chance within 1 turn, within 2, and so on."""
    luckiest: Answer | None
    """The quickest way with the luckiest faces while the others stand still. It may take more turns than were asked."""
    positions: int = 0
    seconds: float = 0.0
    stopped_by: StoppedBy | None = None
    estimate: Guess | None = None

    @property
    def chance(self) -> Fraction | None:
        """None if it is not proved."""
        return self.by_turns[-1].exact

    @property
    def low(self) -> Fraction:
        return self.by_turns[-1].low

    @property
    def high(self) -> Fraction:
        return self.by_turns[-1].high

    @property
    def lucky_rolls(self) -> tuple[str, ...]:
        return tuple(turn.roll for turn in self.luckiest.line) if self.luckiest else ()

    @property
    def summary(self) -> str:
        """The answer in a sentence or two."""
        question = self.question
        luckiest = self.luckiest
        rolls = ", ".join(self.lucky_rolls)
        task = f"{'make a capture' if question.goal == CAPTURE else 'win'} in {counted(question.turns, 'turn')}"
        others_move = any(team != question.team and roll != SKIP for team, roll in question.schedule)
        setting = "with the others standing still"
        if others_move:
            setting = "with the others helping" if question.opponents == HELPING else "against the best defence"
        chance = f"{setting} the chance is {self.by_turns[-1]}"
        if winner := question.position.winner:
            return f"Yes: {winner} has already won." if self.high else f"No: the game is over, and {winner} has won."
        if luckiest and luckiest.turns and luckiest.turns <= question.turns:
            sooner = f"in {luckiest.turns} " if luckiest.turns < question.turns else ""
            lucky = f"{task}, for instance {sooner}with {rolls}"
            if self.high == 0:
                return f"No: if the others stood still, {question.team} could {lucky}; but {chance}."
            if others_move and not self.low:
                return f"If the others stood still, {question.team} could {lucky}; {chance}."
            return f"Yes, {question.team} can {lucky}; {chance}."
        if self.high:
            return f"For {question.team} to {task}, {chance}."
        unknown = question.rolls[question.team].count(UNKNOWN)
        how = "whatever else it rolls" if unknown else "not with these rolls"
        said = f"No, {question.team} cannot {task}, {'not with any rolls' if unknown == question.turns else how}."
        if luckiest and luckiest.turns and luckiest.optimal:
            luck = "With luck, and the others standing still," if others_move else "With luck"
            return f"{said} {luck} it takes {luckiest.turns}: {rolls}."
        return said

    def to_json(self) -> dict[str, Any]:
        luckiest = self.luckiest and {
            "turns": self.luckiest.turns,
            "optimal": self.luckiest.optimal,
            "rolls": list(self.lucky_rolls),
            "line": [turn.to_json() for turn in self.luckiest.line],
        }
        return {
            **self.by_turns[-1].to_json(),
            "summary": self.summary,
            "by_turns": [{"turns": turns, **chance.to_json()} for turns, chance in enumerate(self.by_turns, 1)],
            "luckiest": luckiest,
            "question": self.question.to_json(),
            "positions": self.positions,
            "seconds": round(self.seconds, 4),
            "stopped_by": self.stopped_by,
            "estimate": self.estimate and self.estimate.to_json(),
        }


@dataclass(frozen=True, kw_only=True)
class OddsProgress(Progress):
    by_turns: tuple[Chance, ...]
    """The bounds proved so far; none while the luckiest rolls are sought."""


def odds(
    question: Question,
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
    memory_limit: float | None = DEFAULT_MEMORY_LIMIT,
) -> Odds:
    """The exact chance within each number of turns, or if the search is cut short, proved bounds on it."""
    question = as_question(question)
    if not question.turns:
        raise InputError(f"{question.team} has no rolls; give some, with '?' for each that is not known")
    chances: OddsSearch | None = None

    def tell(news: Progress) -> None:
        if progress:
            progress(OddsProgress(**vars(news), by_turns=chances.reported if chances else ()))

    control = Control(time_limit, tell if callable(progress) else progress, cancel)
    control.may_use_two_cores = True
    # Loading CP-SAT for the luckiest rolls would slow the whole of a short search.
    is_short = time_limit is not None and not cpsat.loads_within(_SHARE_OF_TIME_FOR_LUCK * time_limit)
    luckiest = None if is_short else _luckiest(question, control, memory_limit, _SHARE_OF_TIME_FOR_LUCK)
    chances = OddsSearch(IterativeDeepening(question, control, memory_limit))
    with control.until_stopped():
        chances.run()
    luckiest = luckiest or _luckiest(question, control, memory_limit, share=1)
    return Odds(
        question=question,
        by_turns=chances.by_turns,
        luckiest=luckiest,
        positions=control.positions,
        seconds=control.seconds,
        stopped_by=control.stopped_by,
    )


def _luckiest(question: Question, control: Control, memory_limit: float | None, share: float) -> Answer:
    rolls = (question.rolls[question.team] + (UNKNOWN,) * _FURTHER_LUCKY_TURNS)[:MAX_ROLLS]
    with control.share_of_time(share):
        alone = replace(question, rolls={question.team: rolls})
        return answer_to(IterativeDeepening(alone, control, memory_limit), explained=True)


class OddsSearch:
    def __init__(self, deepening: IterativeDeepening) -> None:
        self._deepening = deepening
        self._chances: dict[int, _RootChance] = {}
        self.reported: tuple[Chance, ...] = ()

    @property
    def by_turns(self) -> tuple[Chance, ...]:
        """More turns never lower the chance, so each bound also holds for its neighbours."""
        question = self._deepening.question
        horizons = self._deepening.deciding_turns
        if winner := question.position.winner:
            won = Fraction(winner == question.team and question.goal == WIN)
            return (Chance(won, won),) * question.turns
        known = {turns: chance.bounds for turns, chance in self._chances.items()}
        chances = []
        for turns in range(1, question.turns + 1):
            last = max((last for last in horizons if last <= turns), default=0)
            low = max((low for other, (low, _) in known.items() if other <= last), default=Fraction(0))
            high = min((high for other, (_, high) in known.items() if other >= last), default=Fraction(1))
            chances.append(Chance(low, high if last else low))
        return tuple(chances)

    def run(self) -> None:
        """Work from the fewest turns up, but give the number that was asked for every other spell."""
        horizons = self._deepening.deciding_turns
        effort = _FIRST_EFFORT
        for turns in horizons if not self._deepening.question.position.winner else ():
            while not self._narrow(turns, effort):
                self._narrow(horizons[-1], effort)
                effort *= 2

    def _narrow(self, turns: int, effort: int) -> bool:
        control = self._deepening.control
        search = self._deepening.search(turns)
        search.last_position = control.positions + effort
        if turns not in self._chances:
            self._chances[turns] = _RootChance(search)
        with suppress(OutOfEffort):
            while (chances := self.by_turns)[turns - 1].exact is None:
                self.reported = chances
                control.report(f"the chance within {len(self.reported)} is {self.reported[-1]}")
                self._chances[turns].narrow()
            return True
        return False


class Bisection:
    """From yes-or-no searches to one state's exact value: ask about the middle of what is still possible."""

    def __init__(self, low: Bound, high: Bound, decide: Callable[[int], Bound]) -> None:
        self.low = low
        self.high = high
        self._decide = decide
        self._failures = 0

    @property
    def width(self) -> int:
        return self.high.value - self.low.value

    @property
    def zone(self) -> Zone:
        """The states that have the same bounds."""
        return self.low.zone.meet(self.high.zone)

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


class _RootChance:
    """The chance from the start of a horizon, with a bisection for each face of the first roll."""

    def __init__(self, search: Search) -> None:
        self._search = search
        horizon = search.horizon
        first = next(number for number, ply in enumerate(horizon.plies) if ply.roll != SKIP)
        roll = horizon.plies[first].roll
        faces = horizon.faces.items() if roll == UNKNOWN else [(roll, 1)]
        self._parts = [(count, self._bisection(first, face)) for face, count in faces]

    def _bisection(self, ply: int, face: str) -> Bisection:
        search = self._search
        root = self._search.horizon.root
        return Bisection(*search.known_bounds(ply, face, root), lambda goal: search.decide(ply, root, goal, face))

    @property
    def bounds(self) -> tuple[Fraction, Fraction]:
        certain = self._search.horizon.certain[0]
        low = sum(count * bisection.low.value for count, bisection in self._parts)
        high = sum(count * bisection.high.value for count, bisection in self._parts)
        return Fraction(low, certain), Fraction(high, certain)

    def narrow(self) -> None:
        max(self._parts, key=lambda part: part[0] * part[1].width)[1].narrow()
