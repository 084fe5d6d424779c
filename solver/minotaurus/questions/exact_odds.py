"""`odds`: the chance of meeting a goal when some rolls, or all, are not known."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from minotaurus.errors import InputError
from minotaurus.game.moves import Turn
from minotaurus.game.question import CAPTURE, HELPING, Question, as_question
from minotaurus.game.rolls import MAX_ROLLS, SKIP, UNKNOWN
from minotaurus.questions import follow_ups
from minotaurus.questions.estimates import WEAK_DEFENCE, Estimate, summary_of
from minotaurus.questions.proving import Proof
from minotaurus.questions.time_budget import TimeBudget, Watcher
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact_chances import Chance, OddsSearch
from minotaurus.wording import counted
from minotaurus.work import cpsat
from minotaurus.work.control import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Cancel, Control, Progress, StoppedBy

_FURTHER_LUCKY_TURNS = 30
_SHARE_OF_TIME_FOR_LUCK = 0.25


@dataclass(frozen=True, kw_only=True)
class Luckiest:
    """The quickest way with the luckiest faces while the others stand still. It may take more turns than were asked."""

    turns: int | None
    """None if no way was found."""
    optimal: bool
    """It is proved that there is no quicker way, or none at all."""
    line: tuple[Turn, ...]

    @property
    def rolls(self) -> tuple[str, ...]:
        """The faces that the line needs."""
        return tuple(turn.roll for turn in self.line)

    def to_json(self) -> dict[str, Any]:
        """As the command line prints it."""
        line = [turn.to_json() for turn in self.line]
        return {"turns": self.turns, "optimal": self.optimal, "rolls": list(self.rolls), "line": line}


@dataclass(frozen=True, kw_only=True)
class Odds:
    """What `odds` has proved of the chance that the asking team meets its goal, with both sides playing their best."""

    question: Question
    by_turns: tuple[Chance, ...]
    """The chance within 1 turn, within 2, and so on."""
    luckiest: Luckiest | None
    positions: int = 0
    seconds: float = 0.0
    stopped_by: StoppedBy | None = None
    estimate: Estimate | None = None
    """Only if the chance is not proved."""

    @property
    def chance(self) -> Fraction | None:
        """The exact chance within all of the question's turns, or None if only bounds are proved."""
        return self.by_turns[-1].exact

    @property
    def low(self) -> Fraction:
        """The chance is proved to be at least this."""
        return self.by_turns[-1].low

    @property
    def high(self) -> Fraction:
        """The chance is proved to be at most this."""
        return self.by_turns[-1].high

    @property
    def lower_bound(self) -> int:
        """In fewer turns than this, no rolls meet the goal."""
        return 1 + sum(chance.high == 0 for chance in self.by_turns)

    @property
    def lucky_rolls(self) -> tuple[str, ...]:
        """The faces of the luckiest line, if one was found."""
        return self.luckiest.rolls if self.luckiest else ()

    @property
    def summary(self) -> str:
        """What is proved, in a sentence or two."""
        question = self.question
        team = question.team
        if winner := question.position.winner:
            return f"Yes: {winner} has already won." if self.high else f"No: the game is over, and {winner} has won."

        deed = "make a capture" if question.goal == CAPTURE else "win"
        task = f"{deed} in {counted(question.turns, 'turn')}"
        chance = f"{_setting(question)} the chance is {self.by_turns[-1]}"
        lucky_turns = self.luckiest.turns if self.luckiest else None
        if lucky_turns and lucky_turns <= question.turns:
            sooner = f"in {lucky_turns} " if lucky_turns < question.turns else ""
            lucky = f"{task}, for instance {sooner}with {', '.join(self.lucky_rolls)}"
            if self.high == 0:
                return f"No: if the others stood still, {team} could {lucky}; but {chance}."
            if _others_move(question) and self.low == 0:
                return f"If the others stood still, {team} could {lucky}; {chance}."
            return f"Yes, {team} can {lucky}; {chance}."
        if self.high:
            return f"For {team} to {task}, {chance}."
        return f"No, {team} cannot {task}, {_with_which_rolls(question)}.{self._what_luck_takes()}"

    def _what_luck_takes(self) -> str:
        luckiest = self.luckiest
        if not (luckiest and luckiest.turns and luckiest.optimal):
            return ""
        luck = "With luck, and the others standing still," if _others_move(self.question) else "With luck"
        return f" {luck} it takes {luckiest.turns}: {', '.join(luckiest.rolls)}."

    @property
    def estimate_summary(self) -> str:
        """The estimate in words, or why there is none. Empty if the chance is proved."""
        return summary_of(self.estimate, self.question) if self.chance is None else ""

    def to_json(self) -> dict[str, Any]:
        """As `minotaurus odds --json` prints it."""
        return {
            **self.by_turns[-1].to_json(),
            "summary": self.summary,
            "by_turns": [{"turns": turns, **chance.to_json()} for turns, chance in enumerate(self.by_turns, 1)],
            "luckiest": self.luckiest.to_json() if self.luckiest else None,
            "question": self.question.to_json(),
            "positions": self.positions,
            "seconds": round(self.seconds, 4),
            "stopped_by": self.stopped_by,
            "estimate": self.estimate.to_json() if self.estimate else None,
        }


def _others_move(question: Question) -> bool:
    return any(team != question.team and roll != SKIP for team, roll in question.schedule)


def _setting(question: Question) -> str:
    if not _others_move(question):
        return "with the others standing still"
    return "with the others helping" if question.opponents == HELPING else "against the best defence"


def _with_which_rolls(question: Question) -> str:
    unknown = question.rolls[question.team].count(UNKNOWN)
    if unknown == question.turns:
        return "not with any rolls"
    return "whatever else it rolls" if unknown else "not with these rolls"


@dataclass(frozen=True, kw_only=True)
class OddsProgress(Progress):
    """The progress of `odds`, from which a chart can be drawn while it runs."""

    by_turns: tuple[Chance, ...]
    """The bounds proved so far; none while the luckiest rolls are sought."""


def odds(
    question: Question,
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Watcher | None = None,
    cancel: Cancel | None = None,
    memory_limit: float | None = DEFAULT_MEMORY_LIMIT,
) -> Odds:
    """The exact chance that the asking team meets its goal within each number of turns.

    A search that is cut short gives proved bounds on the chance, and an estimate. The memory limit is in megabytes.
    """
    question = as_question(question)
    refuse_without_turns(question)
    budget = TimeBudget(time_limit)
    follow_ups.release_searches()
    found = prove_odds(question, budget.left_for_search(), budget.watching(question, progress), cancel, memory_limit)
    return with_estimate(found, budget)


def refuse_without_turns(question: Question) -> None:
    """Raise `InputError` if the question gives the asking team neither rolls nor a number of turns."""
    if not question.turns:
        raise InputError(f"{question.team} has no rolls: give it some, or a number of turns if they are not known")


def prove_odds(
    question: Question,
    time_limit: float | None = None,
    progress: Watcher | None = None,
    cancel: Cancel | None = None,
    memory_limit: float | None = DEFAULT_MEMORY_LIMIT,
) -> Odds:
    """The part of `odds` that proves: the luckiest rolls, and then the chances."""
    chances: OddsSearch | None = None

    def tell(news: Progress) -> None:
        if progress:
            progress(OddsProgress(**vars(news), by_turns=chances.reported if chances else ()))

    control = Control(time_limit, tell if callable(progress) else progress, cancel)
    control.may_use_two_cores = True
    luckiest = None
    # Loading CP-SAT for the luckiest rolls would slow the whole of a short search, so there they come last.
    if time_limit is None or cpsat.loads_within(_SHARE_OF_TIME_FOR_LUCK * time_limit):
        with control.share_of_time(_SHARE_OF_TIME_FOR_LUCK):
            luckiest = _luckiest(question, control, memory_limit)
    chances = OddsSearch(IterativeDeepening(question, control, memory_limit))
    with control.until_stopped():
        chances.run()
    if luckiest is None:
        luckiest = _luckiest(question, control, memory_limit)
    return Odds(
        question=question,
        by_turns=chances.by_turns,
        luckiest=luckiest,
        positions=control.positions,
        seconds=control.seconds,
        stopped_by=control.stopped_by,
    )


def _luckiest(question: Question, control: Control, memory_limit: float | None) -> Luckiest:
    """A plan in which each unknown face is one more choice. It goes on past the turns that were asked."""
    rolls = question.rolls[question.team] + (UNKNOWN,) * _FURTHER_LUCKY_TURNS
    alone = replace(question, rolls={question.team: rolls[:MAX_ROLLS]})
    proof = Proof(IterativeDeepening(alone, control, memory_limit))
    proof.run()
    return Luckiest(turns=proof.turns, optimal=proof.optimal, line=proof.line)


def with_estimate(found: Odds, budget: TimeBudget) -> Odds:
    """The odds with an estimate beside their bounds, unless the chance is proved."""
    if found.chance is not None:
        return found
    estimate = budget.estimate(found.question)
    if estimate:
        estimate = replace(estimate, caveat=_caveat(found, estimate))
    return replace(found, estimate=estimate, seconds=budget.seconds, stopped_by=budget.stopped_by(found.stopped_by))


def _caveat(found: Odds, estimate: Estimate) -> str:
    if estimate.share.rate < found.low:
        return "That is below the proved chance: bots miss chances that the best play takes."
    if estimate.share.rate > found.high:
        cause = WEAK_DEFENCE if found.question.is_duel else "playouts are a sample."
        return f"That is above the proved chance: {cause}"
    return estimate.caveat_if_sooner(found.lower_bound)
