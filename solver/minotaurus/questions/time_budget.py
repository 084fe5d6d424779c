"""Shares a question's time limit between the search and the playouts that follow if it is left open."""

import math
import time
from collections.abc import Callable, Iterable
from typing import Final, Literal

from minotaurus.errors import check_amount
from minotaurus.game.moves import Move, Turn
from minotaurus.game.question import Question
from minotaurus.questions import estimates
from minotaurus.questions.estimates import Estimate
from minotaurus.work.control import DEFAULT_TIME_LIMIT, Control, Progress, StoppedBy

Watcher = Callable[[Progress], object]

AUTO: Final = "auto"
"""The default time limit: a minute for known rolls, and else about two seconds, or more while the bounds close in."""
TimeLimit = float | Literal["auto"] | None

_MOST_SECONDS_FOR_PLAYOUTS = 0.6
_LEAST_SECONDS_FOR_PLAYOUTS = 0.01
_SECONDS_TO_FINISH = 0.05
"""For summing the playouts up."""
_SECONDS_TO_LOAD = 0.2
_MOST_SECONDS_BEFORE_LOADING = 3
_NO_TIME = 1e-9
"""A time limit must be more than 0."""
_SHORT_LIMIT = 0.8
"""Under so many seconds, loading the playouts during the search would take most of it."""


class TimeBudget:
    """The time of one question. The search gets nearly all of it, and `estimate` uses the rest."""

    def __init__(self, time_limit: TimeLimit) -> None:
        self.is_automatic = time_limit == AUTO
        """Whether the user has left the time to us."""
        if time_limit == AUTO:
            time_limit = DEFAULT_TIME_LIMIT
        check_amount("the time limit", time_limit, "seconds")
        self._started = time.monotonic()
        self._limit = math.inf if time_limit is None else time_limit
        # A fifth of one second, a tenth of four, a twentieth of twelve.
        self._for_playouts = min(0.2 * math.sqrt(self._limit), 0.2 * self._limit, _MOST_SECONDS_FOR_PLAYOUTS)
        if self._limit < _SHORT_LIMIT and not estimates.is_loaded():
            self._for_playouts = min(self._for_playouts + _SECONDS_TO_LOAD, 0.75 * self._limit)
        self._interrupted = False

    @property
    def seconds(self) -> float:
        """Since the question was asked."""
        return time.monotonic() - self._started

    def left_for_search(self, share: float = 1) -> float | None:
        """The time limit for a search that starts now and may use that share of what is left. None for no limit."""
        if self._interrupted:
            return _NO_TIME
        if self._limit == math.inf:
            return None
        return max(share * (self._limit - self._for_playouts - self.seconds), _NO_TIME)

    def interrupt(self) -> None:
        """Note that Ctrl-C was pressed, which leaves no time for any further search."""
        self._interrupted = True

    def watching(self, question: Question, progress: Watcher | None) -> Watcher | None:
        """The search's `progress`, which also loads the playouts once the search is long enough to be stopped.

        An easy question never loads them, as that would take longer than its answer.
        """
        is_refused_later = progress is not None and not callable(progress)
        if self._limit < _SHORT_LIMIT or is_refused_later:
            return progress
        patience = min(self._limit / 3, _MOST_SECONDS_BEFORE_LOADING)

        def watch(report: Progress) -> None:
            if report.seconds > patience:
                estimates.load(question)
            if progress:
                progress(report)

        return watch

    def estimate(self, question: Question, moves: Iterable[Move] = (), first: Turn | None = None) -> Estimate | None:
        """Play the question out in the time that was kept, even after a cancel. See `estimates.estimate`."""
        deadline = min(time.monotonic() + self._for_playouts, self._started + self._limit)
        try:
            estimates.load(question)
            left = deadline - time.monotonic()
            control = Control(max(left - _SECONDS_TO_FINISH, left / 2, _LEAST_SECONDS_FOR_PLAYOUTS))
            found = estimates.estimate(question, control, moves, first=first)
        except KeyboardInterrupt:
            self.interrupt()
            return None
        if control.interrupted:
            self.interrupt()
        return found

    def stopped_by(self, search_stopped_by: StoppedBy | None) -> StoppedBy | None:
        """What stopped the question: Ctrl-C at any step, or else whatever stopped the search."""
        return "interrupt" if self._interrupted else search_stopped_by
