"""How any long piece of work is limited, cancelled and watched."""

import math
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, Protocol

from minotaurus.errors import InputError, check_amount

DEFAULT_TIME_LIMIT = 60.0
DEFAULT_MEMORY_LIMIT = 1024
"""Megabytes."""

StoppedBy = Literal["time_limit", "cancel", "interrupt"]
"""What ended a piece of work early. "interrupt" is Ctrl-C."""

_SECONDS_BETWEEN_REPORTS = 0.1
_DEEPEST_SEARCH = 12_000
"""Frames, for four teams with the most rolls that a question may have."""


class Cancel(Protocol):
    """How a caller stops long work early. A `threading.Event` or a `multiprocessing.Event` will do."""

    def is_set(self) -> bool:
        """Whether the work should stop."""


@dataclass(frozen=True, kw_only=True)
class Progress:
    """A report from long work, as passed to a `progress` callback. It prints as a short sentence."""

    message: str
    seconds: float
    positions: int = 0
    fraction: float | None = None
    """The share of the work that is done, where that can be told."""

    def __str__(self) -> str:
        searched = f"{self.positions:,} positions, " if self.positions else ""
        return f"{self.message} ({searched}{self.seconds:.1f} s)"


class OutOfTime(Exception):
    """Unwinds a search at the time limit or on a cancel. It never reaches a caller of the library."""


class _DeepStack:
    """Raises the process's recursion limit while any thread searches, and puts it back after the last."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._searches = 0
        self._usual_limit = 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._searches:
                self._usual_limit = sys.getrecursionlimit()
                sys.setrecursionlimit(self._usual_limit + _DEEPEST_SEARCH)
            self._searches += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._searches -= 1
            if not self._searches:
                sys.setrecursionlimit(self._usual_limit)


_deep_stack = _DeepStack()


class MemoryBudget:
    """The cap that the tables of one question share. At the cap they are emptied, which costs time and nothing else."""

    def __init__(self, megabytes: float | None) -> None:
        check_amount("the memory limit", megabytes, "MB")
        self.cap = math.inf if megabytes is None else megabytes * 2**20
        self._used = 0.0
        self.emptiers: list[Callable[[], object]] = []
        self.times_emptied = 0

    def take(self, size: float) -> None:
        """Count `size` more bytes. If that passes the cap, call all the `emptiers` and count from nothing again."""
        self._used += size
        if self._used > self.cap:
            self._used = 0
            self.times_emptied += 1
            for empty in self.emptiers:
                empty()


class Control:
    """The time limit, the cancel and the progress reports of one piece of long work.

    The work calls `should_stop` or `check` often, and `report` when it has news. When told to stop, it returns what it
    has found so far. The clock starts when the control is made.
    """

    def __init__(
        self,
        time_limit: float | None = None,
        progress: Callable[[Progress], object] | None = None,
        cancel: Cancel | None = None,
    ) -> None:
        check_amount("the time limit", time_limit, "seconds")
        if progress is not None and not callable(progress):
            raise InputError("progress must be a function that takes a Progress, such as print")
        if cancel is not None and not callable(getattr(cancel, "is_set", None)):
            raise InputError("cancel must have a method is_set(), as a threading.Event has")
        self._started = time.monotonic()
        self.deadline = math.inf if time_limit is None else self._started + time_limit
        self._progress = progress
        self._cancel = cancel
        self._next_report = self._started + _SECONDS_BETWEEN_REPORTS
        self._message = "searching"
        self._fraction: float | None = None
        self.positions = 0
        self.may_use_two_cores = False
        """Then a long search does not repeat exactly: its line may differ, though never its answer."""
        self.interrupted = False
        self._ran_out = False
        self._overtime = 0.0
        self._end_of_overtime = math.inf

    @property
    def seconds(self) -> float:
        """The time since the work began."""
        return time.monotonic() - self._started

    @property
    def cancelled(self) -> bool:
        """Whether the caller has asked for a stop, by its `cancel` or by Ctrl-C."""
        return self.interrupted or (self._cancel is not None and self._cancel.is_set())

    @property
    def stopped_by(self) -> StoppedBy | None:
        """Why the work was told to stop, or None if it never was, even if the time limit has passed since."""
        if self.interrupted:
            return "interrupt"
        if not self._ran_out:
            return None
        return "cancel" if self.cancelled else "time_limit"

    def should_stop(self) -> bool:
        """Whether the time is up or the work is cancelled. Call it often: it also reports progress now and then."""
        now = time.monotonic()
        if now >= self._next_report:
            self._send()
        self._ran_out = now >= self.deadline or self.cancelled
        if self._ran_out and self._overtime:
            self._end_of_overtime = min(self._end_of_overtime, now + self._overtime)
            return now >= self._end_of_overtime
        return self._ran_out

    def check(self) -> None:
        """Raise `OutOfTime` if the work should stop. `until_stopped` catches it."""
        if self.should_stop():
            raise OutOfTime

    @contextmanager
    def until_stopped(self) -> Iterator[None]:
        """Ends the block quietly at the time limit, on a cancel and on Ctrl-C."""
        try:
            with _deep_stack:
                yield
        except OutOfTime:
            pass
        except KeyboardInterrupt:
            self.interrupted = True

    @contextmanager
    def share_of_time(self, share: float) -> Iterator[None]:
        """For the block, the time limit is that share of the time that is left."""
        deadline = self.deadline
        self.deadline = min(deadline, time.monotonic() * (1 - share) + deadline * share)
        try:
            yield
        finally:
            self.deadline = deadline
            self._ran_out = self._ran_out and (self.cancelled or time.monotonic() >= deadline)

    @contextmanager
    def overtime(self, seconds: float) -> Iterator[None]:
        """Let the block, which writes a result down, go on for `seconds` after a stop.

        The allowance is shared: it begins when a stop is first seen in any such block.
        """
        self._overtime = seconds
        try:
            yield
        finally:
            self._overtime = 0.0

    def report(self, message: str, fraction: float | None = None) -> None:
        """Tell the caller what is being done now and, if known, what share of the work is done."""
        self._message = message
        self._fraction = fraction
        self._send()

    def _send(self) -> None:
        self._next_report = time.monotonic() + _SECONDS_BETWEEN_REPORTS
        if self._progress:
            self._progress(
                Progress(message=self._message, seconds=self.seconds, positions=self.positions, fraction=self._fraction)
            )
