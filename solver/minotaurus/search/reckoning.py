"""`odds`: the chance of meeting a goal when nobody knows the rolls."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from minotaurus.errors import InputError
from minotaurus.game.question import WIN, Question
from minotaurus.game.rolls import MAX_ROLLS, UNKNOWN
from minotaurus.search.answer import Answer
from minotaurus.search.chances import Chance, Odds
from minotaurus.search.control import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Cancel, Control, Progress
from minotaurus.search.duel.ladder import Ladder
from minotaurus.search.duel.narrowing import RootChance
from minotaurus.search.duel.prover import OutOfEffort
from minotaurus.search.solving import answer_to

_FIRST_EFFORT = 2000
_FURTHER_LUCKY_TURNS = 30
_SHARE_OF_TIME_FOR_LUCK = 0.25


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
    memory_limit: float = DEFAULT_MEMORY_LIMIT,
) -> Odds:
    """The exact chance within each number of turns, or if the search is cut short, proved bounds on it."""
    if not question.turns:
        raise InputError(f"{question.team} has no rolls; give some, with '?' for each that is not known")
    reckoning: Reckoning | None = None

    def tell(news: Progress) -> None:
        if progress:
            progress(OddsProgress(**vars(news), by_turns=reckoning.reported if reckoning else ()))

    control = Control(time_limit, tell if progress else None, cancel)
    luckiest = _luckiest(question, control, memory_limit)
    reckoning = Reckoning(Ladder(question, control, memory_limit))
    with control.until_stopped():
        reckoning.run()
    return Odds(
        question=question,
        by_turns=reckoning.by_turns,
        luckiest=luckiest,
        positions=control.positions,
        seconds=control.seconds,
    )


def _luckiest(question: Question, control: Control, memory_limit: float) -> Answer:
    rolls = (question.rolls[question.team] + (UNKNOWN,) * _FURTHER_LUCKY_TURNS)[:MAX_ROLLS]
    alone, deadline = replace(question, rolls={question.team: rolls}), control.deadline
    control.deadline = min(
        deadline, time.monotonic() * (1 - _SHARE_OF_TIME_FOR_LUCK) + deadline * _SHARE_OF_TIME_FOR_LUCK
    )
    answer = answer_to(Ladder(alone, control, memory_limit))
    control.deadline = deadline
    return answer


class Reckoning:
    def __init__(self, ladder: Ladder) -> None:
        self._ladder = ladder
        self._chances: dict[int, RootChance] = {}
        self.reported: tuple[Chance, ...] = ()

    @property
    def by_turns(self) -> tuple[Chance, ...]:
        """More turns never lower the chance, so each bound also holds for its neighbours."""
        question, rungs = self._ladder.question, self._ladder.rungs
        if winner := question.position.winner:
            won = Fraction(winner == question.team and question.goal == WIN)
            return (Chance(won, won),) * question.turns
        known = {turns: chance.bounds for turns, chance in self._chances.items()}
        chances = []
        for turns in range(1, question.turns + 1):
            rung = max((rung for rung in rungs if rung <= turns), default=0)
            low = max((low for other, (low, _) in known.items() if other <= rung), default=Fraction(0))
            high = min((high for other, (_, high) in known.items() if other >= rung), default=Fraction(1))
            chances.append(Chance(low, high if rung else low))
        return tuple(chances)

    def run(self) -> None:
        """Work from the fewest turns up, but give the number that was asked for every other spell."""
        rungs, effort = self._ladder.rungs, _FIRST_EFFORT
        for turns in rungs if not self._ladder.question.position.winner else ():
            while not self._narrow(turns, effort):
                self._narrow(rungs[-1], effort)
                effort *= 2

    def _narrow(self, turns: int, effort: int) -> bool:
        control, prover = self._ladder.control, self._ladder.prover(turns)
        prover.last_position = control.positions + effort
        if turns not in self._chances:
            self._chances[turns] = RootChance(prover)
        with suppress(OutOfEffort):
            while (chances := self.by_turns)[turns - 1].exact is None:
                self.reported = chances
                control.report(f"the chance within {len(self.reported)} is {self.reported[-1]}")
                self._chances[turns].narrow()
            return True
        return False
