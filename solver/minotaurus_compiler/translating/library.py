"""Python's built-in functions, lists and dictionaries for machine code, in the Python that the compiler understands.

None of this runs as it is. The fields of lists and dictionaries are in `kinds`.
Getting memory may raise, so each change to a list or a dictionary shows only after it has all that it needs.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from minotaurus_compiler.errors import Reason

_SEARCHED_IN_ORDER = 8
"""A dictionary that is no longer has no buckets."""
_MISSING = object()
POSITIVE = 2**63 - 1
"""Under this mask, a sum or a product may wrap round."""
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
    """The address below which the thread's own stack is too near its end."""
    scratch_start: int
    scratch_end: int
    extend: Callable[[int, int], None]


def allocate(heap: Heap, size: int) -> int:
    """The address of new memory, which is freed with the present call."""
    if heap.top + size > heap.end:
        heap.extend(size, False)
    heap.top += size
    return heap.top - size


def allocate_lasting(heap: Heap, size: int) -> int:
    """The address of new memory that lasts as long as the twin."""
    if heap.lasting_top + size > heap.lasting_end:
        heap.extend(size, True)
    heap.lasting_top += size
    return heap.lasting_top - size


# The compiler supplies the following functions, which the dialect cannot express: see `operators.PRIMITIVES`.


def copy_bytes(target: int, source: int, size: int) -> None:
    """Copies memory."""


def put_past_the_end(row: Any, item: Any) -> None:
    """Stores an item in the room after a row's last one."""


def hash_of(key: Any) -> Any:
    """A number that equal keys share. It is not Python's `hash`."""


def put_word(address: int, index: int, word: int) -> None:
    """Writes one of the words that lie at an address."""


def word_at(address: int, index: int) -> int:
    """Reads one of the words that lie at an address."""
    raise NotImplementedError


def ones_in_word(word: int) -> int:
    """How many of its 64 bits are set."""
    raise NotImplementedError


def length_of_word(word: int) -> int:
    """The number of its highest bit that is set, from 1."""
    raise NotImplementedError


def make_room(row: Any, room: int) -> None:
    """Gives a row memory for `room` items, which lasts at least as long as the row."""
    heap = row.heap
    size = row.item_size
    address = allocate(heap, room * size) if row.__age__ == heap.depth else allocate_lasting(heap, room * size)
    copy_bytes(address, row.address, row.length * size)
    row.address = address
    row.room = room


def find_item(row: Any, index: int) -> int:
    """The address of an item, in the rare cases for which `Body.item` has no quick way."""
    if index < 0:
        index += row.length
    assert 0 <= index < row.length, Reason.INDEX
    return int(row.address + index * row.item_size)


class RowMethods:
    """The methods of a list, by Python's names. `fill` and `repeat` stand for slicing and for `*`."""

    def append(self: Any, item: Any) -> None:
        if self.length == self.room:
            # Lasting rows are many and mostly short, and their memory is never used again.
            least = 8 if self.__age__ else max(64 // self.item_size, 1)
            make_room(self, max(2 * self.room, least))
        put_past_the_end(self, item)
        self.length += 1

    def fill(self: Any, other: Any, start: int, stop: int) -> None:
        """A new row, with a slice of another."""
        start = max(start + len(other), 0) if start < 0 else start
        length = max((stop + len(other) if stop < 0 else min(stop, len(other))) - start, 0)
        make_room(self, length)
        copy_bytes(self.address, other.address + start * self.item_size, length * self.item_size)
        self.length = length

    def repeat(self: Any, other: Any, times: int) -> None:
        """A new row, with the items of another so many times over."""
        make_room(self, len(other) * max(times, 0))
        while self.length < self.room:
            self.extend(other)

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
        while index < len(self) and self[index] != wanted:
            index += 1
        assert index < len(self), Reason.EMPTY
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
    code = (code ^ code >> 32) * 0x1E3779B97F4A7C15 & POSITIVE
    return ((code ^ code >> 29) * 0x3F58476D1CE4E5B9 & POSITIVE) >> 7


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
    """The methods of a dictionary, by Python's names. Those that go through it are in `TableViews`."""

    def __getitem__(self: Any, key: Any) -> Any:
        entry = _find(self, key)
        assert entry >= 0, Reason.KEY
        return self.value_row[entry]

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

    def clear(self: Any) -> None:
        self.key_row.clear()
        self.value_row.clear()
        self.buckets.clear()


def _entries(table: Any, length: int) -> Iterator[int]:
    for entry in range(length):
        assert len(table) == length, Reason.RESIZED
        yield entry
    assert len(table) == length, Reason.RESIZED


class TableViews:
    """The ways through a dictionary. `length` is what it was when the view was asked for, and it may not change."""

    @staticmethod
    def keys(table: Any, length: int) -> Iterator[Any]:
        for entry in _entries(table, length):
            yield table.key_row[entry]

    @staticmethod
    def values(table: Any, length: int) -> Iterator[Any]:
        for entry in _entries(table, length):
            yield table.value_row[entry]

    @staticmethod
    def items(table: Any, length: int) -> Iterator[Any]:
        for entry in _entries(table, length):
            yield table.key_row[entry], table.value_row[entry]


def first_items(items: Any, count: int) -> Iterator[Any]:
    """What `extend` takes from a row, which may be the very row that grows."""
    for index in range(count):
        yield items[index]


def backwards(items: Any, length: int) -> Iterator[Any]:
    """`reversed(items)`, which notes the length when it is called."""
    index = length - 1
    while 0 <= index < len(items):
        yield items[index]
        index -= 1


def counting(start: int, stop: int) -> Iterator[int]:
    """The numbers of a range."""
    while start < stop:
        yield start
        start += 1


class Functions:
    """Built-in functions, by Python's names."""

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
        assert default is not _MISSING, Reason.EMPTY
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
            if index >= len(others):
                assert not strict, Reason.COUNT
                return
            yield item, others[index]
            index += 1
        assert not strict or index >= len(others), Reason.COUNT

    @staticmethod
    def map(function: Any, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            yield function(item)

    @staticmethod
    def islice(items: Iterable[Any], count: int) -> Iterator[Any]:
        assert count >= 0, Reason.COUNT
        if count > 0:
            for item in items:
                yield item
                count -= 1
                if not count:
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
    assert default is not _MISSING, Reason.EMPTY
    return default
