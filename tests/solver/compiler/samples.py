"""Small methods that the tests run both as source and as machine code. They are compiled once, together."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Annotated, NamedTuple

from minotaurus_compiler.marks import Width, leaves_nothing


class Widths(NamedTuple):
    wide: int


IN_REGISTERS, IN_MEMORY = Widths(768), Widths(5120)
Narrow = Annotated[int, Width(256)]
Wide = Annotated[int, Width("wide")]
SharedWide = Annotated[int, Width("wide", shared=True)]
LOW_BITS = 2**62 - 1
FACES = {"wall": 1, "a face with a long name": 2}


class Pair(NamedTuple):
    number: int
    bits: SharedWide = -1


ORIGIN = Pair(3, 5)


class Hasty:
    first: list[int]
    second: list[int]

    def __init__(self, peeks: bool, finishes: bool) -> None:
        self.first = self.second if peeks else [1]
        if finishes:
            self.second = [2]


class Counter:
    stride = 1
    count: int = 7
    seen: list[int]

    def __init__(self) -> None:
        self.seen = []

    def step(self) -> int:
        self.count += self.stride
        return self.count

    @cached_property
    def first_step(self) -> int:
        return self.step()


def pairs_below(limit: int) -> Iterator[tuple[int, int]]:
    for one in range(limit):
        if one == 5:
            return
        yield from ((one, other) for other in range(one) if other != 1 if one + other != 3)


class Sample:
    report: Callable[[int], None]
    table: dict[tuple[int, str], Pair]
    rows: list[list[int]]
    counters: list[Counter]
    pairs: list[Pair]
    mask: Wide = 0

    def __init__(self, report=lambda number: None):
        self.report, self.table, self.rows, self.counters, self.pairs = report, {}, [], [], []

    def bits(self, one: Wide, other: Wide, count: int) -> tuple[Wide, Wide, Wide, Narrow, int, int, int, bool]:
        low: Narrow = one & (1 << 200 ^ 255)
        mixed = one & other | ~one ^ other ^ 1 << count
        return one << count, one >> count, mixed, low, one >> count & 1, one.bit_length(), one.bit_count(), one == other

    def shifted(self, bits: Wide, count: int) -> Wide:
        return bits << count

    def smeared(self, bits: Wide, count: int) -> Wide:
        self.mask = bits
        self.mask = self.mask << count | self.mask >> 1
        bits = bits << 1 ^ bits >> count
        return bits ^ self.mask

    def one_bit(self, count: int) -> int:
        bits: Wide = 1 << count
        return bits.bit_count()

    def narrowed(self, bits: Wide) -> Narrow:
        return bits

    def changed_meanwhile(self, bits: Wide) -> Wide:
        self.mask = bits
        return (self.mask | self.cleared) ^ (bits & (bits := bits >> 1))

    @property
    def cleared(self) -> int:
        self.mask = 0
        return 0

    def numbers(self, one: int, other: int) -> tuple[int, int, int, int, int, int, float]:
        scrambled = (one * 0x1E3779B97F4A7C15 + other) & LOW_BITS
        root = math.sqrt(abs(one / other - 0.5))
        return one // other, one % other, one >> other, scrambled, max(one, -one, 9), one.bit_length(), min(root, 2)

    def product(self, one: int, other: int, third: int) -> int:
        return (one * other << 2) + third

    def slices(self, row: list[int], start: int, stop: int) -> tuple[list[int], list[int], int, bool]:
        joined = [*row[start:stop], 3] + row[:start]  # noqa: RUF005
        return joined, sorted(joined, key=lambda item: item % 4), joined.pop() + sum(row, 10), row[stop:] == joined

    def item(self, row: list[int], index: int) -> tuple[int, int, int]:
        return row[index], (4, 5, 6)[index], range(2, 4)[index]

    def generators(self, limit: int, row: list[int]) -> tuple[list[tuple[int, int]], int, int]:
        found = list(islice(pairs_below(limit), 4))
        later = (item for item in row)
        row = [limit]
        found.extend(zip(later, row, strict=False))
        for item in reversed(row):
            row.append(item + 1)
        return found, max((one for one, _ in found), key=lambda one: one % 3, default=-1), len(row)

    def twice(self, row: list[int]) -> int:
        items = iter(row)
        return next(items) - next(items)

    def order(self, row: list[int]) -> tuple[int, bool, list[int], int]:
        counter, counts = Counter(), [0 for _ in range(12)]
        counts[counter.step()] += counter.step()
        return counter.first_step + counter.first_step, 0 < len(row) <= row[0], counts, counter.count

    def in_order(self, numbers: frozenset[int], face: str) -> tuple[list[int], bool, str]:
        return list(numbers), face in FACES, face or "a text that only the machine code has"

    @leaves_nothing
    def put(self, number: int, face: str, bits: Wide) -> None:
        self.table[number, face] = Pair(number)._replace(bits=bits) if number % 2 else Pair(-number)

    def get(self, number: int, face: str) -> tuple[Pair | None, int]:
        return self.table.get((number, face)), len(self.table)

    def values(self) -> list[Pair]:
        return [pair for _, pair in self.table.items()]

    @leaves_nothing
    def keep(self, number: int, change: int) -> bool:
        row, counter = [number], Counter()
        counter.seen = row
        self.rows.append(row)
        self.counters.extend((counter, counter))
        self.counters[-1].seen.append(self.counters[-2].step())
        if change == 1:
            row.append(1)
        elif change == 2:
            row[0] = 2
        elif change == 3:
            counter.step()
        return counter is self.counters[-1] and (len(row), row[-1], counter.count) == (2, number, 8)

    @leaves_nothing
    def keep_often(self, bits: Wide, times: int) -> None:
        pair = ORIGIN._replace(bits=bits)
        for _ in range(times):
            self.pairs.append(pair)

    def unset(self, sets: bool, peeks: bool, finishes: bool) -> int:
        for again in range(2):
            if sets and not again:
                row = Hasty(peeks, finishes).second
        return row[0]

    def grown(self, by: int) -> list[int]:
        table: dict[int, int] = {5: 1, 0: 2}
        found = [key + other for key, other in zip(table, [10, 20], strict=True)]
        for key in table:
            table[key + by] = 0
        return found

    def rows_and_tuples(self, row: Sequence[int]) -> tuple[bool, bool, Sequence[int], list[int], list[int]]:
        doubled = list(row)
        backwards = reversed(doubled)
        doubled.extend(doubled)
        return row == (1, 2), row == [1, 2], row[1:] * 2, doubled, list(backwards)

    def floats(self, one: int, other: int) -> tuple[float, bool, int]:
        number: float = one
        return number * other + 1, one < 0.5 + other, int(one / 3)

    def kept(self) -> tuple[list[list[int]], list[int]]:
        return self.rows, [counter.count for counter in self.counters]

    def count_to(self, limit: int) -> int:
        row: list[int] = []
        for number in range(limit):
            row.append(number)
            if number < 5:
                self.report(number)
        return sum(row)

    def descend(self, depth: int) -> int:
        return self.descend(depth - 1) // 2 + depth if depth else 0

    def spin(self, times: int) -> int:
        number = 1
        for _ in range(times):
            number = (number * 0x1E3779B97F4A7C15 + 2) & LOW_BITS
        return number
