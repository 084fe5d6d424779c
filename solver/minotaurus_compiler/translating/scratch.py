"""Plans where one function keeps its wide values: those that are too large for registers.

They lie in a stack of their own, the *scratch* memory, as a thread's stack would be too small for them. A place is
used again once the statement that needed it is over, which keeps a function's share small and in the processor's cache.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

_CACHE_LINE = 64
"""Bytes. A vector that lies across two lines takes twice as long."""


class _Span(NamedTuple):
    offset: int
    size: int


@dataclass
class Lifetime:
    """A stretch of a function's code, with the places that must stay untouched throughout it."""

    begun_at: int
    spans: list[_Span] = field(default_factory=list)


class Scratch:
    """The scratch memory of one function."""

    def __init__(self) -> None:
        self.size = 0
        self.current = Lifetime(0)
        """That of the innermost statement being written."""
        self._clock = 0
        self._free: dict[_Span, int] = {}
        """With the time since when each is free."""

    def take(self, size: int, lifetime: Lifetime) -> int:
        """The offset of a place that nothing else uses during the lifetime, not even in a loop's earlier statements."""
        size += -size % _CACHE_LINE
        for span, free_since in self._free.items():
            if span.size == size and free_since <= lifetime.begun_at:
                del self._free[span]
                break
        else:
            span = _Span(self.size, size)
            self.size += size
        lifetime.spans.append(span)
        return span.offset

    @contextmanager
    def statement(self) -> Iterator[None]:
        """Frees at its end the places that were taken for the statement that is written meanwhile."""
        outer = self.current
        self.current = Lifetime(self._clock)
        yield
        self._clock += 1
        self._free.update(dict.fromkeys(self.current.spans, self._clock))
        self.current = outer

    def keep(self) -> None:
        """Never frees this statement's places. A generator that is given a name needs its arguments later."""
        self.current.spans.clear()
