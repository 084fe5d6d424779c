"""Small methods that the tests run both as source and as machine code. They are compiled once, together."""

import math
from collections.abc import Callable, Iterator
from ctypes import Structure, c_double, c_int8, c_int16, c_int64, c_uint8
from functools import cached_property
from itertools import islice
from typing import Annotated, NamedTuple

from minotaurus_compiler.marks import CHANGED_BY_OTHER_THREADS, Width, leaves_nothing

Narrow = Annotated[int, Width(256)]
Wide = Annotated[int, Width(768)]
SharedWide = Annotated[int, Width(768, shared=True)]
LOW_BITS = 2**62 - 1
FACES = {"wall": 1, "a face with a long name": 2}


class Pair(NamedTuple):
    number: int
    bits: SharedWide = -1


class Counter:
    count: int = 7
    seen: list[int]

    def __init__(self) -> None:
        self.seen = []

    def step(self) -> int:
        self.count += 1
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

    def __init__(self, report=lambda number: None):
        self.report, self.table, self.rows, self.counters = report, {}, [], []

    def bits(self, one: Wide, other: Wide, count: int) -> tuple[Wide, Wide, Wide, Narrow, int, int, int, bool]:
        low: Narrow = one & (1 << 200 ^ 255)
        mixed = one & other | ~one ^ other ^ 1 << count
        return one << count, one >> count, mixed, low, one >> count & 1, one.bit_length(), one.bit_count(), one == other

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
        return list(numbers), face in FACES, face

    @leaves_nothing
    def put(self, number: int, face: str, bits: Wide) -> None:
        self.table[number, face] = Pair(number)._replace(bits=bits) if number % 2 else Pair(-number)

    def get(self, number: int, face: str) -> tuple[Pair | None, int]:
        return self.table.get((number, face)), len(self.table)

    def values(self) -> list[Pair]:
        return [pair for _, pair in self.table.items()]

    @leaves_nothing
    def keep(self, number: int, mistake: int) -> bool:
        row, counter = [number], Counter()
        counter.seen = row
        self.rows.append(row)
        self.counters.extend((counter, counter))
        self.counters[-1].seen.append(self.counters[-2].step())
        if mistake == 1:
            row.append(1)
        elif mistake == 2:
            row[0] = 2
        elif mistake == 3:
            counter.step()
        return counter is self.counters[-1]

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


class Point(Structure):
    _fields_ = (("small", c_int8), ("weight", c_double))


class Block(Structure):
    released: Annotated[int, CHANGED_BY_OTHER_THREADS]
    _fields_ = (("released", c_int64), ("octets", c_uint8 * 3), ("grid", c_int16 * 4 * 2), ("points", Point * 2))


def stir(block: Block, number: int) -> float:
    block.octets[number % 3] += number
    block.grid[number & 1][-1] = block.octets[0] * 300
    point = block.points[number & 1]
    point.small, point.weight = number, point.weight / 3 + point.small
    return point.weight + block.grid[0][3]


def wait(block: Block, most: int) -> bool:
    for _ in range(most):  # noqa: SIM110
        if block.released:
            return True
    return False
