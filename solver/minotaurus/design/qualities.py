"""Is it a good game? The one measure of a labyrinth's *qualities*, and how two labyrinths compare in them.

All are estimates from games between bots, from the opening and with the first move going round. More is better.

- `comebacks`: the share of games whose winner was behind at half time.
- `lead_changes`: how often in a game the lead passes from one player to another.
- `decisions`: the share of turns on which the choice among sensible moves really matters.
- `skill`: the share of games that the normal bot wins when easy bots have all the other seats.

`bots/spectator.py` says exactly what is counted.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from minotaurus.board.layout import GREEN
from minotaurus.board.spaces import Space
from minotaurus.bots.players import NORMAL, RACER
from minotaurus.bots.playouts import DEFAULT_MAX_TURNS, Series, Tally, extend
from minotaurus.bots.shares import ERRORS, Share
from minotaurus.bots.table import NOBODY, Sample
from minotaurus.game.position import Position
from minotaurus.work.control import Control

QUALITIES = ("comebacks", "lead_changes", "decisions", "skill")

Standing = Literal["better", "worse", "level"]
"""How one labyrinth stands to another in a quality. It is "level" if the difference is within the noise."""

_ALL_GAMES = Sample(every=1)
_VISITS_IN_A_GAME = 0.01


@dataclass(frozen=True)
class Estimate:
    """A figure from a sample of games, with its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of_share(cls, share: Share) -> "Estimate":
        """A share of games."""
        return cls(share.rate, share.low, share.high)

    @classmethod
    def of_ratio(cls, counts: Sequence[int], totals: Sequence[int], most: float) -> "Estimate":
        """So many `counts` for each of the `totals`, given game by game. The figure is known to be at most `most`.

        The turns of one game are not independent, so the interval goes by how much the games differ.
        """
        games = len(counts)
        total = sum(totals)
        value = sum(counts) / total if total else 0.0
        if games < 2 or not total:
            return cls(value, 0.0, most)
        squares = math.fsum((count - value * each) ** 2 for count, each in zip(counts, totals, strict=True))
        # As in Wilson's interval, what was never seen may still happen, so the interval never shrinks to a point.
        centre = value + ERRORS**2 / 2 / total
        margin = ERRORS * math.sqrt(squares * games / (games - 1) + ERRORS**2 / 4) / total
        return cls(value, min(max(centre - margin, 0.0), value), min(centre + margin, most))

    @property
    def error(self) -> float:
        """The standard error."""
        return (self.high - self.low) / 2 / ERRORS

    def errors_above(self, other: "Estimate") -> float:
        """By how many standard errors of the difference this is above an estimate from other games."""
        return (self.value - other.value) / math.hypot(self.error, other.error)

    def standing(self, other: "Estimate") -> Standing:
        """Whether this is above ("better") or below the other beyond the noise, with 95% confidence."""
        errors = self.errors_above(other)
        if abs(errors) <= ERRORS:
            return "level"
        return "better" if errors > 0 else "worse"

    def to_json(self) -> dict[str, float]:
        """The figure and its interval, rounded."""
        return {"value": round(self.value, 4), "low": round(self.low, 4), "high": round(self.high, 4)}


@dataclass(frozen=True)
class Qualities:
    """The four qualities of one labyrinth, under its rules, for one seating."""

    comebacks: Estimate
    lead_changes: Estimate
    decisions: Estimate
    skill: Estimate

    def __getitem__(self, name: str) -> Estimate:
        """The quality with one of the names in `QUALITIES`."""
        estimate: Estimate = vars(self)[name]
        return estimate

    def compared_with(self, other: "Qualities") -> dict[str, Standing]:
        """How this labyrinth stands to the other in each quality."""
        return {name: self[name].standing(other[name]) for name in QUALITIES}

    def beats(self, other: "Qualities") -> bool:
        """Whether it is better beyond the noise in at least one quality, and worse in none."""
        standings = self.compared_with(other).values()
        return "better" in standings and "worse" not in standings

    def to_json(self) -> dict[str, Any]:
        """Each quality with its interval."""
        return {name: self[name].to_json() for name in QUALITIES}


def skill_series(opening: Position, seed: int, max_turns: int = DEFAULT_MAX_TURNS) -> Series:
    """Games of one normal bot against easy ones, in which it has every seat and every place in the order of play."""
    bots = (NORMAL,) + (RACER,) * (len(opening.players) - 1)
    return Series(opening, seed, bots, rotates=True, alternates=True, max_turns=max_turns)


def qualities_of(watched: Tally, unequal: Tally) -> Qualities:
    """The qualities that some `watched` games of normal bots show, with the `unequal` games of a `skill_series`."""
    stories = watched.stories
    finished = [story for story in stories if story.is_finished]
    longest = max((story.turns for story in stories), default=DEFAULT_MAX_TURNS)
    return Qualities(
        comebacks=Estimate.of_share(Share(sum(story.is_comeback for story in finished), len(finished))),
        lead_changes=Estimate.of_ratio([story.lead_changes for story in stories], [1] * len(stories), longest),
        decisions=Estimate.of_ratio(
            [story.decisions for story in stories], [story.turns_weighed for story in stories], most=1.0
        ),
        skill=Estimate.of_share(_wins_of_better_bot(unequal)),
    )


def stuck_share(watched: Tally) -> Estimate:
    """The share of all turns on which a player rolled a number, and could get no hero nearer home."""
    stories = watched.stories
    return Estimate.of_ratio([story.stuck_turns for story in stories], [story.turns for story in stories], most=1.0)


def unvisited(tally: Tally) -> tuple[Space, ...]:
    """The green spaces that heroes entered less than once in a hundred of these games, which kept their heat maps."""
    traffic = tally.all_traffic
    fewest = _VISITS_IN_A_GAME * tally.games
    return tuple(space for space in tally.position.layout.spaces(GREEN) if traffic.get(space, 0) < fewest)


def captures_per_game(tally: Tally) -> float:
    """Of games that kept their heat maps."""
    return sum(tally.captures.values()) / max(tally.games, 1)


def _wins_of_better_bot(tally: Tally) -> Share:
    series = skill_series(tally.position, 0)
    finished = [(number, winner) for number, winner in enumerate(tally.winners) if winner != NOBODY]
    return Share(sum(series.bot_at(winner, number) == 0 for number, winner in finished), len(finished))


class QualityGames:
    """The games that measure one labyrinth. A search plays a few, and adds more while the labyrinth looks promising."""

    def __init__(
        self, opening: Position, seed: int = 0, max_turns: int = DEFAULT_MAX_TURNS, keeps_heat: bool = False
    ) -> None:
        """`opening` comes from `level_opening`. A seed gives the same dice on any labyrinth."""
        self._watched_series = Series(
            opening, seed, rotates=True, max_turns=max_turns, keeps_heat=keeps_heat, watched=_ALL_GAMES
        )
        self._skill_series = skill_series(opening, seed, max_turns)
        self.tally = Tally(opening)
        """The watched games, which also tell the length of a game and whether the labyrinth is fair."""
        self._unequal = Tally(opening)

    def play(self, games: int, control: Control, skill_games: int | None = None, workers: int | None = None) -> bool:
        """Plays on until there are so many games, and as many for `skill` by default. False if stopped before that."""
        if skill_games is None:
            skill_games = games
        if not extend([self.tally], [self._watched_series], games, control, workers):
            return False
        return extend([self._unequal], [self._skill_series], skill_games, control, workers)

    @property
    def qualities(self) -> Qualities:
        """What the games so far show."""
        return qualities_of(self.tally, self._unequal)
