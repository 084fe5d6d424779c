"""What a playtest found, in figures and in plain words."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from minotaurus.board.spaces import Space
from minotaurus.play.shares import Share
from minotaurus.search.control import StoppedBy

ORDINALS = ("first", "second", "third", "fourth")
FEWEST_GAMES_PER_TEAM = 10
EVEN_WITHIN = 0.05
"""Corners are even when every 95% interval lies this near to an equal share."""
DRAGGING = 4
"""A game drags when it takes this many times the turns of a race in which nobody interferes."""

_HISTOGRAM_BARS = 12


class Bar(NamedTuple):
    """The games that took from `low` to `high` turns."""

    low: int
    high: int
    games: int


@dataclass(frozen=True, kw_only=True)
class Playtest:
    """Shares are of finished games. A turn is one roll of one player."""

    games: int
    """Fewer than were asked for if the playtest was stopped."""
    stopped_by: StoppedBy | None
    seed: int
    max_turns: int
    heroes_to_win: int
    by_team: Mapping[str, Share]
    """Each team moves first equally often, so this is the corner's advantage alone."""
    by_order: Mapping[str, Share]
    """By "first", "second"... to move, whichever the corner."""
    by_bot: Mapping[str, Share]
    lengths: tuple[int, ...]
    """The turns of each finished game, fewest first."""
    route_steps: Mapping[str, int]
    plain_race_turns: float
    """About how long a game would take if walls and the Minotaur did nothing."""
    traffic: Mapping[Space, int]
    """How often a hero entered each space."""
    captures: Mapping[Space, int]
    walls: Mapping[Space, int]
    """How often a wall was put down on each space."""
    seconds: float

    @property
    def stopped(self) -> bool:
        return self.stopped_by is not None

    @property
    def wins(self) -> dict[str, int]:
        return {team: share.wins for team, share in self.by_team.items()}

    @property
    def unfinished(self) -> int:
        return self.games - len(self.lengths)

    @property
    def heat(self) -> dict[str, Mapping[Space, int]]:
        return {"traffic": self.traffic, "captures": self.captures, "walls": self.walls}

    @property
    def summary(self) -> str:
        """What was played."""
        games = f"{'Stopped after ' * self.stopped}{self.games:,} game{'s' * (self.games != 1)}"
        bots = f"{' and '.join(self.by_bot)} bots as {', '.join(self.by_team)}"
        home = f"{self.heroes_to_win} hero{'es' * (self.heroes_to_win > 1)} home to win"
        return f"{games} of {bots}; {home}; seed {self.seed}; {self.unfinished:,} unfinished."

    def turns_within(self, share: float) -> int | None:
        """The turns by which this share of all games had ended; None if too many never did."""
        index = max(math.ceil(share * self.games) - 1, 0)
        return self.lengths[index] if index < len(self.lengths) else None

    @property
    def histogram(self) -> list[Bar]:
        if not self.lengths:
            return []
        shortest, longest = self.lengths[0], self.lengths[-1]
        widths = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
        width = next(width for width in widths if longest // width - shortest // width < _HISTOGRAM_BARS + 4)
        counts = Counter(turns // width for turns in self.lengths)
        return [Bar(bar * width, (bar + 1) * width - 1, counts[bar]) for bar in range(min(counts), max(counts) + 1)]

    @property
    def favoured(self) -> str | None:
        """The team that wins most, if the corners differ beyond noise and are not even."""
        return _leader(self.by_team) if self._enough_games and not self.fair else None

    @property
    def fair(self) -> bool:
        """The corners are shown to be even."""
        return all(share.within(1 / len(self.by_team), EVEN_WITHIN) for share in self.by_team.values())

    @property
    def fairness(self) -> Literal["favoured", "even", "too_few_games"]:
        return "even" if self.fair else "favoured" if self.favoured else "too_few_games"

    @property
    def verdict(self) -> tuple[str, ...]:
        """A sentence each: the corners, moving first, the bots if they differ, and the games' length."""
        return (*self._on_fairness(), *self._on_length())

    @property
    def _enough_games(self) -> bool:
        return len(self.lengths) >= FEWEST_GAMES_PER_TEAM * len(self.by_team)

    def _on_fairness(self) -> Iterator[str]:
        if not self._enough_games:
            yield f"Too few games to tell whether a corner is favoured: {len(self.lengths)} finished."
            return
        yield self._on_corners()
        first, fair = self.by_order[ORDINALS[0]], 1 / len(self.by_order)
        if first.beyond_noise(fair, 1):
            effect = "helps" if first.rate > fair else "hurts"
            yield f"Moving first {effect}: the first player wins {first.rate:.0%}, where {fair:.0%} is even."
        elif first.within(fair, EVEN_WITHIN):
            yield "Moving first makes little or no difference."
        else:
            yield "Too few games to tell whether moving first matters."
        if len(self.by_bot) > 1:
            bot = max(self.by_bot, key=lambda bot: self.by_bot[bot].wins)
            yield f"The {bot} bot wins {self.by_bot[bot]}, with the seats alternated."

    def _on_corners(self) -> str:
        if self.fair:
            even = f"within {EVEN_WITHIN * 100:.0f} points of {1 / len(self.by_team):.0%}"
            return f"The corners are even: each one's share of the wins is {even}."
        if not (team := self.favoured):
            low, high = min(it.low for it in self.by_team.values()), max(it.high for it in self.by_team.values())
            shares = f"a corner's share may be anything from {low:.0%} to {high:.0%}"
            return f"Too few games to tell whether a corner is favoured: {shares}."
        rate = {name: share.rate for name, share in self.by_team.items()}
        last = min(rate, key=rate.__getitem__)
        said = f"{team.capitalize()}'s corner wins {rate[team]:.0%} and {last}'s {rate[last]:.0%}"
        lead = self.route_steps[last] - self.route_steps[team]
        steps = f"{abs(lead)} step{'s' * (abs(lead) != 1)}"
        if lead > 0:
            return f"{said}: {team}'s route is {steps} shorter."
        route = f"{steps} longer" if lead else "no shorter"
        return f"{said}, though {team}'s route is {route}: see where walls and captures fall."

    def _on_length(self) -> Iterator[str]:
        median, most = self.turns_within(0.5), self.turns_within(0.9)
        if median:
            tail = f", and nine in ten within {most}" if most else ""
            yield f"Half the games end within {median} turns{tail}."
            if (ratio := median / self.plain_race_turns) >= DRAGGING:
                yield f"Games drag on: walls and captures make them {ratio:.0f} times as long as a plain race."
        if self.unfinished:
            yield (
                f"{self.unfinished:,} of {self.games:,} games had no winner after {self.max_turns:,} "
                f"turn{'s' * (self.max_turns > 1)}; the shares leave them out."
            )

    def to_json(self) -> dict[str, Any]:
        def shares(table: Mapping[str, Share]) -> dict[str, Any]:
            return {
                name: {"wins": share.wins, "low": round(share.low, 4), "high": round(share.high, 4)}
                for name, share in table.items()
            }

        return {
            "games": self.games,
            "wins": self.wins,
            "unfinished": self.unfinished,
            "stopped": self.stopped,
            "stopped_by": self.stopped_by,
            "seed": self.seed,
            "max_turns": self.max_turns,
            "by_team": shares(self.by_team),
            "by_order": shares(self.by_order),
            "by_bot": shares(self.by_bot),
            "favoured": self.favoured,
            "fairness": self.fairness,
            "verdict": list(self.verdict),
            "median_turns": self.turns_within(0.5),
            "histogram": [bar._asdict() for bar in self.histogram],
            "heat": {
                name: {str(space): count for space, count in counts.items()} for name, counts in self.heat.items()
            },
            "seconds": round(self.seconds, 3),
        }


def _leader(shares: Mapping[str, Share]) -> str | None:
    if any(share.beyond_noise(1 / len(shares), len(shares)) for share in shares.values()):
        return max(shares, key=lambda name: shares[name].wins)
    return None
