"""A share of games won, and how far it can be trusted; and how long a game takes at the table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, Self

from minotaurus.errors import InputError

CONFIDENCE = 0.95
ERRORS = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
"""The standard errors to either side that make such an interval."""
FALSE_ALARMS = 0.01
"""How often a verdict may find fault with a fair board, over all the teams that it compares."""

SECONDS_PER_TURN = 15
"""An assumption, not a measurement: a roll, a look at the board and a move."""
PACE = f"at {SECONDS_PER_TURN} seconds a turn"
MOST_MINUTES = 240
LENGTH_MARGIN = 0.1
"""A game is "about" so many minutes long if its median is within this share of them."""


def minutes(turns: float) -> float:
    return turns * SECONDS_PER_TURN / 60


def turns_in(minutes: float) -> float:
    if isinstance(minutes, bool) or not isinstance(minutes, int | float) or not 1 <= minutes <= MOST_MINUTES:
        raise InputError(f"the minutes must be a number from 1 to {MOST_MINUTES}, not {minutes!r}")
    return minutes * 60 / SECONDS_PER_TURN


@dataclass(frozen=True)
class Share:
    """`wins` of `games` finished games. `low` and `high` are Wilson's 95% interval."""

    wins: int
    games: int

    @property
    def rate(self) -> float:
        return self.wins / self.games if self.games else 0.0

    @property
    def low(self) -> float:
        return self._interval(CONFIDENCE)[0]

    @property
    def high(self) -> float:
        return self._interval(CONFIDENCE)[1]

    def within(self, fair: float, margin: float) -> bool:
        """Whether the whole interval lies this near to the fair share."""
        return fair - margin <= self.low and self.high <= fair + margin

    def beyond_noise(self, fair: float, compared: int) -> bool:
        """Whether luck would hardly stray so far from the fair share, in any of `compared` shares."""
        # Two shares add up to one, so they are a single comparison.
        low, high = self._interval(1 - FALSE_ALARMS / (compared if compared > 2 else 1))
        return self.games * fair >= 5 and not low <= fair <= high

    def differs_from(self, other: "Share", compared: int) -> bool:
        """As `beyond_noise`, against a share of other games."""
        if not (self.games and other.games):
            return False
        pooled = (self.wins + other.wins) / (self.games + other.games)
        noise = math.sqrt(pooled * (1 - pooled) * (1 / self.games + 1 / other.games))
        return abs(self.rate - other.rate) > NormalDist().inv_cdf(1 - FALSE_ALARMS / compared / 2) * noise

    def _interval(self, confidence: float) -> tuple[float, float]:
        if not self.games:
            return 0.0, 1.0
        z = NormalDist().inv_cdf((1 + confidence) / 2)
        centre = (self.wins + z * z / 2) / (self.games + z * z)
        margin = z * math.sqrt(self.wins * (1 - self.rate) + z * z / 4) / (self.games + z * z)
        return max(0.0, centre - margin), min(1.0, centre + margin)

    def to_json(self) -> dict[str, float]:
        return {"share": round(self.rate, 4), "low": round(self.low, 4), "high": round(self.high, 4)}

    def __str__(self) -> str:
        return f"{self.rate:.0%} ({self.low * 100:.0f} to {self.high:.0%})"


@dataclass(frozen=True)
class Outlook:
    """A chance to win: an estimate with its 95% interval, or 0 or 1 and `proved`."""

    share: float
    low: float
    high: float
    proved: bool = False

    def to_json(self) -> dict[str, Any]:
        return {name: value if name == "proved" else round(value, 4) for name, value in vars(self).items()}

    def __str__(self) -> str:
        if self.proved:
            return f"{self.share:.0%} (proved)"
        return f"{self.share:.0%} ({self.low * 100:.0f} to {self.high:.0%})"


@dataclass(frozen=True)
class Change:
    """An estimated difference between two chances, with its standard error. It prints in percentage points."""

    mean: float
    error: float

    @classmethod
    def of(cls, samples: Sequence[int]) -> Self:
        mean = sum(samples) / len(samples)
        return cls(mean, math.sqrt(sum((sample - mean) ** 2 for sample in samples)) / len(samples))

    @property
    def low(self) -> float:
        return self.mean - ERRORS * self.error

    @property
    def high(self) -> float:
        return self.mean + ERRORS * self.error

    def to_json(self) -> dict[str, float]:
        return {"change": round(self.mean, 4), "low": round(self.low, 4), "high": round(self.high, 4)}

    def __str__(self) -> str:
        return f"{round(self.mean * 100):+} ({round(self.low * 100):+} to {round(self.high * 100):+})"
