"""A share of games won, and how far it can be trusted."""

import math
from dataclasses import dataclass
from statistics import NormalDist

CONFIDENCE = 0.95
FALSE_ALARMS = 0.01
"""How often a verdict may find fault with a fair board, over all the teams that it compares."""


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

    def _interval(self, confidence: float) -> tuple[float, float]:
        if not self.games:
            return 0.0, 1.0
        z = NormalDist().inv_cdf((1 + confidence) / 2)
        centre = (self.wins + z * z / 2) / (self.games + z * z)
        margin = z * math.sqrt(self.wins * (1 - self.rate) + z * z / 4) / (self.games + z * z)
        return max(0.0, centre - margin), min(1.0, centre + margin)

    def __str__(self) -> str:
        return f"{self.rate:.0%} ({self.low * 100:.0f} to {self.high:.0%})"
