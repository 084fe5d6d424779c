"""Python's built-in functions, lists and dictionaries for machine code, in the Python that the compiler understands.

None of this runs as it is. The fields of lists and dictionaries are in `kinds`.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

_SEARCHED_IN_ORDER = 8
"""A dictionary that is no longer has no buckets."""
_ENTRY = 2**32 - 1
"""In a bucket, the bits for the number of an entry, from 1. The others are from its key's hash."""


class Heap:
    """Two stacks of memory: one that calls give back when they `leave_nothing`, and one for what lasts."""

    top: int
    end: int
    lasting_top: int
    lasting_end: int
    depth: int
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


def _make_room(row: Any, room: int) -> None:
    heap, size = row.heap, row.item_size
    address = allocate(heap, room * size) if row.age == heap.depth else allocate_lasting(heap, room * size)
    copy_bytes(address, row.address, row.length * size)
    row.address, row.room = address, room


class RowMethods:
    def append(self: Any, item: Any) -> None:
        if self.length == self.room:
            _make_room(self, max(2 * self.room, 8))
        self.length += 1
        self[self.length - 1] = item

    def fill(self: Any, other: Any, start: int, stop: int) -> None:
        """A new row, with a slice of another."""
        start = max(start + len(other), 0) if start < 0 else start
        length = max((stop + len(other) if stop < 0 else min(stop, len(other))) - start, 0)
        _make_room(self, length)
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

    def sort(self: Any, key: Any = lambda item: item) -> Any:
        keys = [key(item) for item in self]
        for index in range(1, len(self)):
            item, merit, place = self[index], keys[index], index
            while place and merit < keys[place - 1]:
                self[place], keys[place] = self[place - 1], keys[place - 1]
                place -= 1
            self[place], keys[place] = item, merit


def _mixed(code: int) -> int:
    code = (code ^ code >> 32) * 0x1E3779B97F4A7C15
    return (code ^ code >> 29) * 0x3F58476D1CE4E5B9 >> 7


def _find(table: Any, key: Any) -> int:
    """The number of the key's entry, or -1."""
    keys = table.key_row
    if len(keys) <= _SEARCHED_IN_ORDER:
        return next((entry for entry in range(len(keys)) if keys[entry] == key), -1)
    if len(table.buckets) < 2 * len(keys):
        _rehash(table)
    buckets = table.buckets
    place = code = _mixed(hash(key))
    while bucket := buckets[place & len(buckets) - 1]:
        if not (bucket ^ code) & ~_ENTRY and keys[(bucket & _ENTRY) - 1] == key:
            return int(bucket & _ENTRY) - 1
        place += 1
    return -1


def _rehash(table: Any) -> None:
    buckets, count = table.buckets, 4
    while count < 3 * len(table.key_row):
        count *= 2
    buckets.clear()
    _make_room(buckets, count)
    buckets.extend(0 for _ in range(count))
    for entry in range(len(table.key_row)):
        _put_in_bucket(table, entry)


def _put_in_bucket(table: Any, entry: int) -> None:
    buckets = table.buckets
    place = code = _mixed(hash(table.key_row[entry]))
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
        self.value_row.append(value)
        self.key_row.append(key)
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
    def sum(items: Iterable[Any]) -> Any:
        total = 0
        for item in items:
            total += item
        return total

    @staticmethod
    def next(items: Iterable[Any], default: Any = None) -> Any:
        for item in items:
            return item
        return default

    @staticmethod
    def min(items: Iterable[Any], key: Any = lambda item: item, default: Any = None) -> Any:
        return _first_by(items, key, default, lambda merit, best: merit < best)

    @staticmethod
    def max(items: Iterable[Any], key: Any = lambda item: item, default: Any = None) -> Any:
        return _first_by(items, key, default, lambda merit, best: merit > best)

    @staticmethod
    def sorted(items: Iterable[Any], key: Any = lambda item: item) -> Any:
        row = list(items)
        row.sort(key=key)
        return row

    @staticmethod
    def enumerate(items: Iterable[Any], start: int = 0) -> Iterator[Any]:
        for item in items:
            yield start, item
            start += 1

    @staticmethod
    def zip(items: Iterable[Any], others: Any, strict: bool) -> Iterator[Any]:
        for index, item in enumerate(items):
            yield item, others[index]

    @staticmethod
    def map(function: Any, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            yield function(item)

    @staticmethod
    def reversed(items: Any) -> Iterator[Any]:
        for passed in range(len(items)):
            yield items[len(items) - 1 - passed]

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
            best, record, found = item, merit, True
        elif beats(merit, record):
            best, record = item, merit
    return best if found else default
