"""`odds`: whether a goal can be met when some rolls, or all, are not known; how likely that is; and how soon."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from minotaurus.errors import InputError
from minotaurus.game.moves import Turn
from minotaurus.game.question import CAPTURE, HELPING, Question, as_question
from minotaurus.game.rolls import MAX_ROLLS, SKIP, UNKNOWN
from minotaurus.questions import follow_ups
from minotaurus.questions.estimates import WEAK_DEFENCE, Estimate, share_in_words, summary_of
from minotaurus.questions.examples import Example, ExampleSearch
from minotaurus.questions.pacing import PacedControl
from minotaurus.questions.proving import Proof
from minotaurus.questions.time_budget import AUTO, TimeBudget, TimeLimit, Watcher
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact_chances import Chance, OddsSearch
from minotaurus.wording import counted
from minotaurus.work.control import DEFAULT_MEMORY_LIMIT, Cancel, Control, Progress, StoppedBy

_FURTHER_LUCKY_TURNS = 30

# Each step's share of the time that is left, and its seconds when the time limit is automatic.
_SHARE_OF_TIME_FOR_A_GLANCE = 0.25
_SECONDS_FOR_A_GLANCE = 0.3
_SHARE_OF_TIME_FOR_LUCK = 0.25
_SECONDS_FOR_LUCK = 1.5
_SHARE_OF_TIME_FOR_AN_EXAMPLE = 0.5
_SECONDS_FOR_AN_EXAMPLE = 1.0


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


class CaptionedLine(NamedTuple):
    """A line that meets the goal, and the words that say how much it proves."""

    caption: str
    line: tuple[Turn, ...]


@dataclass(frozen=True, kw_only=True)
class Odds:
    """What `odds` has proved of the chance that the asking team meets its goal, with both sides playing their best."""

    question: Question
    by_turns: tuple[Chance, ...]
    """The chance within 1 turn, within 2, and so on."""
    luckiest: Luckiest | None
    example: Example | None = None
    """The quickest way that was found against the best defence."""
    positions: int = 0
    seconds: float = 0.0
    stopped_by: StoppedBy | None = None
    estimate: Estimate | None = None
    """Only if the chance is not proved."""

    @property
    def possible(self) -> bool | None:
        """Whether some rolls let the team meet its goal against the best defence. None if neither is proved."""
        if self.low > 0:
            return True
        return False if self.high == 0 else None

    @property
    def fewest_turns(self) -> int | None:
        """The fewest turns within which it is proved possible. No fewer will do if that is the `lower_bound`."""
        return next((turns for turns, chance in enumerate(self.by_turns, 1) if chance.low > 0), None)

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
    def lines(self) -> tuple[CaptionedLine, ...]:
        """The lines to show with the answer, the one that proves most first. None of them fails."""
        lines = []
        if self.example:
            lines.append(CaptionedLine(_caption_of(self.example, self.question), self.example.line))
        if self.luckiest and self.luckiest.line and (_others_move(self.question) or not self.example):
            way = "The quickest way" if self.luckiest.optimal else "A lucky way"
            lines.append(CaptionedLine(f"{way}, if the others stood still", self.luckiest.line))
        if self.estimate and self.estimate.share.wins:
            lines.append(CaptionedLine(self.estimate.line_caption, self.estimate.line))
        return tuple(lines)

    @property
    def summary(self) -> str:
        """What is proved: whether it can be done, how likely that is, and in how few turns."""
        return " ".join(filter(None, [self._whether(), self._proved_chance(), self._how_soon()]))

    @property
    def plain_summary(self) -> str:
        """As `summary`, for a reader who sees the estimate, and whom the proved bounds would only puzzle."""
        return " ".join(filter(None, [self._whether(), self._how_soon()])) if self.estimate else self.summary

    @property
    def full_summary(self) -> str:
        """As `summary`, with the estimate in its place before the proved bounds."""
        sentences = [self._whether(), self._estimated_chance(), self._proved_chance(), self._how_soon()]
        return " ".join(filter(None, sentences))

    def chance_in_words(self, turns: int) -> str:
        """The chance within so many turns in a few words: exact, or else estimated, or else its bounds."""
        chance = self.by_turns[turns - 1]
        if chance.exact is None and self.estimate:
            return share_in_words(self.estimate.by_turns[turns - 1])
        return str(chance)

    def _whether(self) -> str:
        question = self.question
        team = question.team
        if winner := question.position.winner:
            return f"Yes: {winner} has already won." if self.high else f"No: the game is over, and {winner} has won."

        deed = "make a capture" if question.goal == CAPTURE else "win"
        task = f"{deed} in {counted(question.turns, 'turn')}"
        if self.possible:
            return f"Yes, {team} can {task}{self._for_instance()}."
        is_possible_alone = 0 < len(self.lucky_rolls) <= question.turns
        lucky = f"{deed} in {len(self.lucky_rolls)}, with {', '.join(self.lucky_rolls)}"
        if self.possible is None:
            alone = f" If the others stood still, it could {lucky}." if is_possible_alone else ""
            return f"It is not yet known whether {team} can {task}.{alone}"
        if is_possible_alone:
            return f"No, {team} cannot {task} {_setting(question)}. If the others stood still, it could {lucky}."
        return f"No, {team} cannot {task}, {_with_which_rolls(question)}.{self._what_luck_takes()}"

    def _for_instance(self) -> str:
        example = self.example
        if not example:
            return ""
        sooner = f"in {example.turns} " if example.turns < self.question.turns else ""
        luck = " and luck with the others' rolls" if self.low < 1 and _others_roll(self.question) else ""
        return f", for instance {sooner}with {', '.join(example.rolls[self.question.team])}{luck}"

    def _estimated_chance(self) -> str:
        estimate = self.estimate
        if not estimate:
            return self.estimate_summary
        said = f"The chance is {share_in_words(estimate.share)}: an estimate {estimate.basis}."
        return f"{said} {estimate.caveat}".rstrip()

    def _proved_chance(self) -> str:
        if self.possible is False or self.question.position.winner:
            return ""
        setting = _setting(self.question).capitalize()
        if self.chance is not None:
            return f"{setting} the chance is {self.by_turns[-1]}."
        if self.by_turns[-1].says_little:
            return ""
        return f"{setting} the chance is proved to be {self.by_turns[-1]}."

    def _how_soon(self) -> str:
        if self.possible is False or self.question.position.winner:
            return ""
        if self.fewest_turns == self.lower_bound:
            return f"The quickest way takes {counted(self.lower_bound, 'turn')}."
        if self.fewest_turns:
            return f"The quickest way takes {self.lower_bound} to {self.fewest_turns} turns."
        return f"It takes at least {self.lower_bound} turns." if self.lower_bound > 1 else ""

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
            "possible": self.possible,
            **self.by_turns[-1].to_json(),
            "fewest_turns": self.fewest_turns,
            "lower_bound": self.lower_bound,
            "example": self.example.to_json() if self.example else None,
            "summary": self.summary,
            "by_turns": [{"turns": turns, **chance.to_json()} for turns, chance in enumerate(self.by_turns, 1)],
            "luckiest": self.luckiest.to_json() if self.luckiest else None,
            "question": self.question.to_json(),
            "positions": self.positions,
            "seconds": round(self.seconds, 4),
            "stopped_by": self.stopped_by,
            "estimate": self.estimate.to_json() if self.estimate else None,
        }


def telling_turns(chances: Sequence[Chance], most: int) -> list[int]:
    """The numbers of turns for a chart of up to `most` bars: from the last that is too few, in ever longer steps."""
    last = len(chances)
    first = max(1, sum(chance.high == 0 for chance in chances))
    if last - first < most:
        return list(range(first, last + 1))
    steps = most - 2
    later = [max(step + 1, round((last - first) ** (step / steps))) for step in range(steps + 1)]
    return [first, *(first + turns for turns in later)]


def _caption_of(example: Example, question: Question) -> str:
    if not question.is_duel:
        return "Rolls and moves that do it"
    if example.beats_every_defence:
        return "With these rolls no defence stops it"
    return "Rolls that beat this defence; another may need others"


def _others_move(question: Question) -> bool:
    return any(team != question.team and roll != SKIP for team, roll in question.schedule)


def _others_roll(question: Question) -> bool:
    return any(team != question.team and roll == UNKNOWN for team, roll in question.schedule)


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
    time_limit: TimeLimit = AUTO,
    progress: Watcher | None = None,
    cancel: Cancel | None = None,
    memory_limit: float | None = DEFAULT_MEMORY_LIMIT,
) -> Odds:
    """Whether the asking team can meet its goal, its chance within each number of turns, and the fewest turns.

    Where the exact chance takes too long, the result has proved bounds on it, and an estimate. Without a time limit of
    the caller's, that is once the bounds have ceased to close in. The memory limit is in megabytes.
    """
    question = as_question(question)
    refuse_without_turns(question)
    budget = TimeBudget(time_limit)
    follow_ups.release_searches()
    progress = budget.watching(question, progress)
    found = prove_odds(question, budget.left_for_search(), progress, cancel, memory_limit, budget.is_automatic)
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
    is_paced: bool = False,
) -> Odds:
    """The part of `odds` that proves. If it `is_paced`, a question with unknown rolls ends once little more comes."""
    from minotaurus.work import cpsat  # A question with known rolls starts sooner without it.

    def tell(news: Progress) -> None:
        if progress:
            progress(OddsProgress(**vars(news), by_turns=chances.reported))

    def gap() -> Fraction:
        asked = chances.by_turns[-1]
        return asked.high - asked.low

    watcher = tell if callable(progress) else progress
    control = PacedControl(time_limit, watcher, cancel, is_paced and question.has_unknown_rolls)
    control.may_use_two_cores = True
    deepening = IterativeDeepening(question, control, memory_limit)
    chances = OddsSearch(deepening)
    examples = ExampleSearch(deepening, chances)

    # 1. The bounds that cost little, which show how many turns are too few.
    with control.step(_SHARE_OF_TIME_FOR_A_GLANCE, _SECONDS_FOR_A_GLANCE):
        chances.glance()

    # 2. The luckiest rolls. Loading CP-SAT for them would slow the whole of a short search, so there they come last.
    luckiest = None
    if time_limit is None or cpsat.loads_within(_SHARE_OF_TIME_FOR_LUCK * time_limit):
        with control.step(_SHARE_OF_TIME_FOR_LUCK, _SECONDS_FOR_LUCK):
            luckiest = _luckiest(question, control, memory_limit)
    lucky_rolls = luckiest.rolls if luckiest else ()

    # 3. Whether it is possible at all.
    if luckiest and 0 < len(lucky_rolls) <= question.turns and list(question.rolls) == [question.team]:
        examples.take(Example(turns=len(lucky_rolls), rolls={question.team: lucky_rolls}, line=luckiest.line))
    with control.step(_SHARE_OF_TIME_FOR_AN_EXAMPLE, _SECONDS_FOR_AN_EXAMPLE):
        examples.run(lucky_rolls)

    # 4. The exact chances.
    control.go_on_while_closing(gap)
    with control.until_stopped():
        chances.run()

    # 5. They may have proved it possible in fewer turns than any example takes. Ctrl-C may have spoilt the tables.
    if not control.interrupted:
        with control.until_stopped():
            examples.catch_up()
    if luckiest is None:
        luckiest = _luckiest(question, control, memory_limit)
    return Odds(
        question=question,
        by_turns=chances.by_turns,
        luckiest=luckiest,
        example=examples.found,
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
    if estimate.share.high < found.low:
        return "That is below the proved chance: bots miss chances that the best play takes."
    if estimate.share.low > found.high:
        cause = WEAK_DEFENCE if found.question.is_duel else "playouts are a sample."
        return f"That is above the proved chance: {cause}"
    return estimate.caveat_if_sooner(found.lower_bound)
