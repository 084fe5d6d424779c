"""Keeps a search short when the user has set no time limit: each step has an allowance, and progress earns more.

Allowances are of processor time, so that a busy computer gives the same answer as an idle one, only later.
"""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction

from minotaurus.work.control import Cancel, Control, Progress

_PATIENCE = 0.5
"""The seconds for which bounds may stand still."""
_LEAST_SECONDS = 1.5
"""No search is given up before the whole question has had so long."""
_REAL_PROGRESS = Fraction(3, 4)
"""Bounds are really moving when the gap between them has shrunk to this share of what it was."""


class PacedControl(Control):
    """A control whose allowances end work before the time limit does. Unless it `is_paced`, they have no effect."""

    def __init__(
        self,
        time_limit: float | None,
        progress: Callable[[Progress], object] | None,
        cancel: Cancel | None,
        is_paced: bool,
    ) -> None:
        super().__init__(time_limit, progress, cancel)
        self._is_paced = is_paced
        self._earliest_end = time.process_time() + _LEAST_SECONDS
        self._end_of_allowance = math.inf
        self._gap: Callable[[], Fraction] | None = None
        self._last_gap = Fraction(1)

    @contextmanager
    def step(self, share: float, allowance: float) -> Iterator[None]:
        """A step that may use a `share` of the time that is left, and `allowance` seconds. It ends quietly."""
        self._end_of_allowance = time.process_time() + allowance
        try:
            with self.share_of_time(share), self.until_stopped():
                yield
        finally:
            self._end_of_allowance = math.inf

    def go_on_while_closing(self, gap: Callable[[], Fraction]) -> None:
        """From now on, stop for good once `gap`, the distance between two bounds, has ceased to shrink."""
        self._gap = gap
        self._last_gap = gap()
        self._end_of_allowance = max(time.process_time() + _PATIENCE, self._earliest_end)

    def should_stop(self) -> bool:
        """As for any control, and also once the allowance is used up."""
        if self._is_paced and time.process_time() > self._end_of_allowance:
            self._extend_or_end()
        return super().should_stop()

    def _extend_or_end(self) -> None:
        if self._gap and self._gap() <= _REAL_PROGRESS * self._last_gap:
            self.go_on_while_closing(self._gap)
        else:
            self.deadline = min(self.deadline, time.monotonic())
