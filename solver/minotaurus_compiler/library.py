"""Python's built-in functions, lists and dictionaries for machine code, in the Python that the compiler understands.

None of this runs as it is. The fields of lists and dictionaries are in `kinds`.
Getting memory may raise, so each change to a list or a dictionary shows only after it has all that it needs.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

_SEARCHED_IN_ORDER = 8
"""A dictionary that is no longer has no buckets."""
STACK_WAS_FULL = -1
_MISSING = object()
_POSITIVE = 2**63 - 1
_ENTRY = 2**32 - 1
"""In a bucket, the bits for the number of an entry, from 1. The others are from its key's hash."""


class Heap:
    """Two stacks of memory: one that calls give back when they `leave_nothing`, and one for what lasts."""

    top: int
    end: int
    lasting_top: int
    lasting_end: int
    depth: int
    stack_end: int
    """The address below which the thread's own stack is too near its end; or `STACK_WAS_FULL`."""
    extend: Callable[[int, int], None]


def allocate(heap: Heap, size: int) -> int:
    if heap.top + size > heap.end:
        heap.extend(size, False)
    heap.top += size
    return heap.top - size


def allocate_lasting(heap: Heap, size: int) -> int:
    if heap.lasting_top + size > heap.lasting_end:
        heap.extend(size, True)
    heap.lasting_top += size
    return heap.lasting_top - size


def copy_bytes(target: int, source: int, size: int) -> None:
    """The compiler supplies this."""


def put_past_the_end(row: Any, item: Any) -> None:
    """The compiler supplies this."""


def hash_of(key: Any) -> Any:
    """The compiler supplies this. It is not Python's `hash`."""


def make_room(row: Any, room: int) -> None:
    heap = row.heap
    size = row.item_size
    address = allocate(heap, room * size) if row.__age__ == heap.depth else allocate_lasting(heap, room * size)
    copy_bytes(address, row.address, row.length * size)
    row.address = address
    row.room = room


class RowMethods:
    def append(self: Any, item: Any) -> None:
        if self.length == self.room:
            make_room(self, max(2 * self.room, 8))
        put_past_the_end(self, item)
        self.length += 1

    def fill(self: Any, other: Any, start: int, stop: int) -> None:
        """A new row, with a slice of another."""
        start = max(start + len(other), 0) if start < 0 else start
        length = max((stop + len(other) if stop < 0 else min(stop, len(other))) - start, 0)
        make_room(self, length)
        copy_bytes(self.address, other.address + start * self.item_size, length * self.item_size)
        self.length = length

    def extend(self: Any, items: Iterable[Any]) -> Any:
        for item in items:
            self.append(item)

    def pop(self: Any) -> Any:
        last = self[-1]
        self.length -= 1
        return last

    def clear(self: Any) -> None:
        self.length = 0

    def index(self: Any, wanted: Any) -> int:
        index = 0
        while self[index] != wanted:
            index += 1
        return index

    def __contains__(self: Any, wanted: Any) -> bool:
        return any(item == wanted for item in self)

    def __iter__(self: Any) -> Iterator[Any]:
        index = 0
        while index < self.length:
            yield self[index]
            index += 1

    def sort(self: Any, *, key: Any = lambda item: item) -> Any:
        keys = [key(item) for item in self]
        for index in range(1, len(self)):
            item = self[index]
            merit = keys[index]
            place = index
            while place and merit < keys[place - 1]:
                self[place] = self[place - 1]
                keys[place] = keys[place - 1]
                place -= 1
            self[place] = item
            keys[place] = merit


def _mixed(code: int) -> int:
    code = (code ^ code >> 32) * 0x1E3779B97F4A7C15 & _POSITIVE
    return ((code ^ code >> 29) * 0x3F58476D1CE4E5B9 & _POSITIVE) >> 7


def _find(table: Any, key: Any) -> int:
    """The number of the key's entry, or -1."""
    keys = table.key_row
    if len(keys) <= _SEARCHED_IN_ORDER:
        return next((entry for entry in range(len(keys)) if keys[entry] == key), -1)
    if len(table.buckets) < 2 * len(keys):
        _rehash(table)
    buckets = table.buckets
    place = code = _mixed(hash_of(key))
    while bucket := buckets[place & len(buckets) - 1]:
        if not (bucket ^ code) & ~_ENTRY and keys[(bucket & _ENTRY) - 1] == key:
            return int(bucket & _ENTRY) - 1
        place += 1
    return -1


def _rehash(table: Any) -> None:
    buckets = table.buckets
    count = 4
    while count < 3 * len(table.key_row):
        count *= 2
    buckets.clear()
    make_room(buckets, count)
    buckets.extend(0 for _ in range(count))
    for entry in range(len(table.key_row)):
        _put_in_bucket(table, entry)


def _put_in_bucket(table: Any, entry: int) -> None:
    buckets = table.buckets
    place = code = _mixed(hash_of(table.key_row[entry]))
    while buckets[place & len(buckets) - 1]:
        place += 1
    buckets[place & len(buckets) - 1] = code & ~_ENTRY | entry + 1


class TableMethods:
    def __getitem__(self: Any, key: Any) -> Any:
        return self.value_row[_find(self, key)]

    def __setitem__(self: Any, key: Any, value: Any) -> None:
        if (entry := _find(self, key)) >= 0:
            self.value_row[entry] = value
            return
        self.key_row.append(key)
        self.key_row.length -= 1
        self.value_row.append(value)
        self.key_row.length += 1
        if self.buckets:
            _put_in_bucket(self, len(self.key_row) - 1)

    def __contains__(self: Any, key: Any) -> bool:
        return _find(self, key) >= 0

    def get(self: Any, key: Any, default: Any = None) -> Any:
        entry = _find(self, key)
        return self.value_row[entry] if entry >= 0 else default

    def __iter__(self: Any) -> Iterator[Any]:
        yield from self.key_row

    def values(self: Any) -> Any:
        return self.value_row

    def items(self: Any) -> Iterator[Any]:
        yield from zip(self.key_row, self.value_row, strict=True)

    def clear(self: Any) -> None:
        self.key_row.clear()
        self.value_row.clear()
        self.buckets.clear()


def counting(start: int, stop: int) -> Iterator[int]:
    while start < stop:
        yield start
        start += 1


class Functions:
    """By the names of those that they stand for."""

    @staticmethod
    def any(items: Iterable[Any]) -> Any:
        for item in items:  # noqa: SIM110
            if item:
                return True
        return False

    @staticmethod
    def all(items: Iterable[Any]) -> Any:
        return not any(not item for item in items)

    @staticmethod
    def sum(items: Iterable[Any], start: Any = 0) -> Any:
        total = start
        for item in items:
            total += item
        # Pythons differ in how they round a sum of floats.
        return total | 0

    @staticmethod
    def next(items: Iterable[Any], default: Any = _MISSING) -> Any:
        for item in items:
            return item
        assert default is not _MISSING
        return default

    @staticmethod
    def iter(items: Iterable[Any]) -> Iterator[Any]:
        yield from items

    @staticmethod
    def min(items: Iterable[Any], *, key: Any = lambda item: item, default: Any = _MISSING) -> Any:
        return _first_by(items, key, default, lambda merit, best: merit < best)

    @staticmethod
    def max(items: Iterable[Any], *, key: Any = lambda item: item, default: Any = _MISSING) -> Any:
        return _first_by(items, key, default, lambda merit, best: merit > best)

    @staticmethod
    def sorted(items: Iterable[Any], *, key: Any = lambda item: item) -> Any:
        row = list(items)
        row.sort(key=key)
        return row

    @staticmethod
    def enumerate(items: Iterable[Any], start: int = 0) -> Iterator[Any]:
        for item in items:
            yield start, item
            start += 1

    @staticmethod
    def zip(items: Iterable[Any], others: Any, *, strict: bool = False) -> Iterator[Any]:
        index = 0
        for item in items:
            if not strict and index >= len(others):
                return
            yield item, others[index]
            index += 1
        assert not strict or index == len(others)

    @staticmethod
    def map(function: Any, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            yield function(item)

    @staticmethod
    def reversed(items: Any) -> Iterator[Any]:
        index = len(items) - 1
        while 0 <= index < len(items):
            yield items[index]
            index -= 1

    @staticmethod
    def islice(items: Iterable[Any], count: int) -> Iterator[Any]:
        if count > 0:
            for item in items:
                yield item
                if not (count := count - 1):
                    return


def _first_by(items: Iterable[Any], key: Any, default: Any, beats: Any) -> Any:
    found = False
    for item in items:
        merit = key(item)
        if not found:
            best = item
            record = merit
            found = True
        elif beats(merit, record):
            best = item
            record = merit
    if found:
        return best
    assert default is not _MISSING
    return default
