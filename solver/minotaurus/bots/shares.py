"""Shares of games won, and chances to win, each with the interval that says how far it can be trusted."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

CONFIDENCE = 0.95
ERRORS = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
"""The standard errors to either side of an estimate that make its 95% interval."""
FALSE_ALARMS = 0.01
"""How often luck alone may pass for a difference, over all the shares that are compared."""

_FEWEST_EXPECTED_WINS = 5
"""With fewer, the normal approximation behind the intervals is too rough to call anything a difference."""


def _estimate_in_words(share: float, low: float, high: float) -> str:
    """A share with its interval. One that would round to "0% (0 to 0%)", or likewise to 100%, is no proof of that."""
    if round(100 * high) == 0:
        return "under 1%"
    if round(100 * low) == 100:
        return "over 99%"
    return f"{share:.0%} ({low * 100:.0f} to {high:.0%})"


@dataclass(frozen=True)
class Share:
    """`wins` out of `games` finished games. `low` and `high` are the ends of Wilson's 95% interval."""

    wins: int
    games: int

    @property
    def rate(self) -> float:
        """The share itself, from 0 to 1."""
        return self.wins / self.games if self.games else 0.0

    @property
    def low(self) -> float:
        """The lower end of the 95% interval."""
        return self._interval(CONFIDENCE)[0]

    @property
    def high(self) -> float:
        """The upper end of the 95% interval."""
        return self._interval(CONFIDENCE)[1]

    def within(self, expected: float, margin: float) -> bool:
        """Whether the whole interval lies within the margin of the expected share."""
        return expected - margin <= self.low and self.high <= expected + margin

    def outside(self, expected: float, margin: float) -> bool:
        """Whether the whole interval lies further than the margin from the expected share."""
        return self.high < expected - margin or expected + margin < self.low

    def beyond_noise(self, expected: float, compared: int) -> bool:
        """Whether luck would hardly stray so far from the expected share, in any of `compared` shares."""
        # Two shares add up to one, so they are a single comparison.
        comparisons = compared if compared > 2 else 1
        low, high = self._interval(1 - FALSE_ALARMS / comparisons)
        return self.games * expected >= _FEWEST_EXPECTED_WINS and not low <= expected <= high

    def differs_from(self, other: "Share", compared: int) -> bool:
        """Whether luck would hardly set this and a share of other games so far apart, in any of `compared` pairs."""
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
        """The share and its interval, rounded."""
        return {"share": round(self.rate, 4), "low": round(self.low, 4), "high": round(self.high, 4)}

    def __str__(self) -> str:
        return _estimate_in_words(self.rate, self.low, self.high)


@dataclass(frozen=True)
class Outlook:
    """A chance to win: an estimate with its 95% interval, or else exactly 0 or 1 and `proved`."""

    share: float
    low: float
    high: float
    proved: bool = False

    def to_json(self) -> dict[str, Any]:
        """The chance and its interval, rounded, and whether it is proved."""
        return {
            "share": round(self.share, 4),
            "low": round(self.low, 4),
            "high": round(self.high, 4),
            "proved": self.proved,
        }

    def __str__(self) -> str:
        if self.proved:
            return f"{self.share:.0%} (proved)"
        return _estimate_in_words(self.share, self.low, self.high)


@dataclass(frozen=True)
class Change:
    """An estimated difference between two chances, with its standard error. It prints in percentage points."""

    mean: float
    error: float

    @property
    def low(self) -> float:
        """The lower end of the 95% interval."""
        return self.mean - ERRORS * self.error

    @property
    def high(self) -> float:
        """The upper end of the 95% interval."""
        return self.mean + ERRORS * self.error

    def to_json(self) -> dict[str, float]:
        """The difference and its interval, rounded."""
        return {"change": round(self.mean, 4), "low": round(self.low, 4), "high": round(self.high, 4)}

    def __str__(self) -> str:
        return f"{round(self.mean * 100):+} ({round(self.low * 100):+} to {round(self.high * 100):+})"
