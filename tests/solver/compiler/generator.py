"""Writes seeded random programs in the compiler's dialect. `generated` runs them both ways.

A program is well typed, and each of its loops is short. Everything else is left to chance, so it may well overflow,
miss a key, read a variable that is not set, change what it is going through, or use an object again after storing it.
"""

import random
from string import Formatter

HEAD = """\
from collections.abc import Iterator
from itertools import islice
from typing import Annotated, NamedTuple

from minotaurus_compiler.marks import Width, leaves_nothing

Wide = Annotated[int, Width("wide")]
Narrow = Annotated[int, Width(256)]
SharedWide = Annotated[int, Width("wide", shared=True)]


class Pair(NamedTuple):
    number: int
    bits: SharedWide


class Box:
    count: int
    bits: Wide
    row: list[int]
    link: "Box | None"

    def __init__(self, count: int, row: list[int]) -> None:
        self.count = count
        self.bits = 0
        self.row = row
        self.link = None

    def step(self) -> int:
        self.count += 1
        self.bits ^= 1 << self.count % 200
        return self.count

    @property
    def taken(self) -> int:
        self.bits >>= 1
        return self.row.pop() if self.row else 0


def running_sums(row: list[int], start: int) -> Iterator[int]:
    for item in row:
        if item == start:
            return
        start += item
        yield start


def crossed(one: Wide, other: Wide, flip: bool) -> tuple[Wide, int, Wide | None]:
    return one ^ other, other.bit_count(), None if flip else one


class Machine:
    number: int
    bits: Wide
    row: list[int]
    rows: list[list[int]]
    table: dict[int, int]
    by_bits: dict[Wide, int]
    box: Box
    boxes: list[Box]
    pairs: list[Pair]

    def __init__(self) -> None:
        self.number = 3
        self.bits = 0xF0F << 100
        self.row = [4, 1, 7]
        self.rows = [self.row, [2]]
        self.table = {3: 1, 0: 5}
        self.by_bits = {}
        self.box = Box(1, self.row)
        self.boxes = [self.box, Box(2, [])]
        self.pairs = [Pair(1, 6)]

    def numbers(self) -> tuple[int, Wide, list[int], list[list[int]], list[tuple[int, int]], list[tuple[Wide, int]]]:
        return self.number, self.bits, self.row, self.rows, list(self.table.items()), list(self.by_bits.items())

    def objects(self) -> tuple[list[tuple[int, Wide, list[int], bool]], list[Pair]]:
        boxes = [self.box, *self.boxes]
        return [(box.count, box.bits, box.row, box.link is None) for box in boxes], self.pairs
"""

# In a pattern, {int} is any expression of that type, {$int} a variable of it, and {int_of_x} one that may use `x`.
LEAVES = {
    "int": ["0", "1", "2", "3", "7", "-1", "-5", "64", "self.number", "{$int}", "{$int}", "{$int}", "{$box}.count"],
    "bool": ["True", "False", "{$bool}", "{$bool}"],
    "float": ["0.5", "-2.25", "3.0", "{$float}"],
    "mask": ["self.bits", "{$mask}", "{$mask}", "{$mask}", "{$box}.bits", "narrow"],
    "row": ["self.row", "{$row}", "{$row}", "{$box}.row"],
    "box": ["self.box", "{$box}", "{$box}"],
    "pair": ["{$pair}"],
    "table": ["self.table", "{$table}"],
    "stream": ["islice(iter({row}), 9)", "range({int} % 5)"],
    "count": ["0", "1", "33", "63", "64", "65", "130"],
}
BRANCHES = {
    "int": [
        *("({int} + {int})", "({int} - {int})", "({int} * {int})", "({int} // ({int} % 5 + 1))", "({int} % 7)"),
        *("({int} & {int})", "({int} | {int})", "({int} ^ {int})", "({int} >> {count})", "({int} << 3)"),
        *("(-{int})", "(~{int})", "abs({int})", "min({int}, {int})", "max({int}, {int}, {int})", "int({float})"),
        *("({int} * 0x1E3779B97F4A7C15 + {int} & 0xFFFF)", "({int} if {bool} else {int})", "({int} or {int})"),
        *("({int} and {int})", "({bool} + {bool})", "({int}).bit_length()", "({int}).bit_count()", "len({row})"),
        *("{mask}.bit_length()", "{mask}.bit_count()", "({mask} >> {count} & 1)", "{box}.step()", "{box}.taken"),
        *("({row} + [1])[{int} % 2]", "[0, *{row}][-1]", "sum({stream})", "next(iter({stream}), {int})"),
        *("max({stream}, default={int})", "min({stream}, key=lambda x: {int_of_x}, default=0)", "{pair}.number"),
        *("{table}.get({int}, {int})", "len({table})", "({$int} := {int})", "(lambda x: {int_of_x})({int})"),
        *("({int}, {int}, {int})[{int} % 3]", "self.by_bits.get({mask}, 9)", "crossed({mask}, {mask}, {bool})[1]"),
        "({box}.bits >> {box}.taken % 9 & 1)",
    ],
    "bool": [
        *("({int} < {int})", "({int} == {int})", "({int} <= {int} < {int})", "(not {int})", "(not {mask})"),
        *("({bool} and {bool})", "({bool} or {bool})", "({bool} ^ {bool})", "bool({row})", "({mask} == {mask})"),
        *("({int} in {row})", "({int} not in {table})", "({row} == {row})", "({row} == tuple({row}))"),
        *("({box} is {box})", "({box}.link is None)", "any({int_of_x} for x in {stream})", "({pair} == {pair})"),
        *("all({int_of_x} for x in {stream})", "({float} < {int})", "(({int}, {int}) < ({int}, {int}))"),
        *("({int} in range({int}, {int}))", "({mask} != 1 << {count})"),
    ],
    "float": ["({int} / 4)", "({float} * {int})", "({float} - {float})", "max({float}, {int})", "abs({float})"],
    "mask": [
        *("({mask} & {mask})", "({mask} | {mask})", "({mask} ^ {mask})", "(~{mask})", "({mask} << {count})"),
        *("({mask} >> {count})", "({mask} | 1 << {count})", "({mask} & ~(1 << {count}))", "({mask} ^ {int})"),
        *("({mask} ^ {int} << {count})", "({mask} if {bool} else {mask})", "({mask} or {mask})", "{pair}.bits"),
        *("({$mask} := {mask})", "crossed({mask}, {mask}, {bool})[0]", "(crossed({mask}, {mask}, {bool})[2] or wide)"),
    ],
    "row": [
        *(
            "[{int}, {int}]",
            "list({stream})",
            "[{int_of_x} + 0 for x in {stream} if {int_of_x}]",
            "{row}[{int} : {int}]",
        ),
        *("({row} + {row})[:9]", "sorted({row}, key=lambda x: x % 3)", "({row} if {bool} else {row})", "{box}.row"),
        *("self.rows[-1]", "self.rows[{int} % len(self.rows)]", "([{int}] * ({int} % 4 - 1))", "({row} or {row})"),
    ],
    "box": ["Box({int}, {row})", "self.boxes[-1]", "self.boxes[{int} % 2]", "({box}.link or {box})"],
    "pair": ["Pair({int}, {mask})", "{pair}._replace(number={int})", "self.pairs[-1]"],
    "table": ["({table} if {bool} else {table})"],
    "stream": [
        *("islice({row}, 6)", "islice(reversed({row}), 7)", "islice({table}, 6)", "islice({table}.values(), 6)"),
        *("islice(running_sums({row}, {int}), 6)", "({int_of_x} + 0 for x in {stream})"),
        *("map(lambda x: {int_of_x} + 0, {stream})", "(x - y for x, y in zip({stream}, {row}))"),
        *("(x * y for x, y in enumerate({stream}))", "(x + y for x, y in islice({table}.items(), 5))"),
    ],
    "count": ["({int} % 140)", "({int} % 70)", "({int} % 700)"],
}
STATEMENTS = [
    *("{$int} = {int}", "{$int} += {int}", "{$int}, {$int} = {int}, {int}", "{$bool} = {bool}", "{$float} = {float}"),
    *("{$mask} = {mask}", "{$mask} ^= {mask}", "{$mask}, {$mask} = {mask}, {mask}", "{$row} = {row}", "{$box} = {box}"),
    *(
        "{$pair} = {pair}",
        "{$table} = {table}",
        "narrow = {mask} & 0xFFFF",
        "self.number = {int}",
        "self.bits = {mask}",
    ),
    *("self.bits |= {mask}", "self.row = {row}", "self.box = {box}", "self.table = {table}", "self.rows.append({row})"),
    *("self.rows[-1] = {row}", "self.boxes.append({box})", "self.pairs.append({pair})", "{row}.append({int})"),
    *(
        "{row}.extend({stream})",
        "{box}.row = {row}",
        "{box}.count += {int}",
        "{box}.bits ^= {mask}",
        "{box}.link = {box}",
    ),
    *("{table}[{int} % 12] = {int}", "self.by_bits[{mask}] = {int}", "{row}.sort()", "{box}.step()"),
    *("{$row} = [{int}]", "{$box} = Box({int}, [{int}])", "{$table} = {{x % 9: {int_of_x} for x in {stream}}}"),
]
RISKY_STATEMENTS = [
    *("{row}[{int}] = {int}", "{row}[0] += {int}", "{$int} = {table}[{int}]", "{$int} = {int} // {int}"),
    *(
        "narrow = {mask}",
        "{$mask} <<= {count} * 60",
        "{$int} *= 0x1E3779B97F4A7C15",
        "{row}.clear()",
        "{table}.clear()",
    ),
    *("{$int} = {row}.index({int})", "{$int} = next(iter({stream}))", "{$float} = {int} * 0x1E3779B97F4A7 + 0.0"),
]
VARIABLES = {
    "int": ["first", "second", "third"],
    "bool": ["flag"],
    "float": ["real"],
    "mask": ["wide", "other"],
    "row": ["row", "other_row"],
    "box": ["box", "other_box"],
    "pair": ["pair"],
    "table": ["table"],
}
OPENING = """\
        third = first + 1
        flag = first < second
        real = second / 2
        other: Wide = wide >> 3
        narrow: Narrow = 12345
        row = [first, 2]
        other_row = self.row
        box = Box(second, row)
        other_box = self.box
        pair = Pair(first, wide)
        table: dict[int, int] = {1: first}
"""
RESULT = "first, second, third, flag, real, wide, other, narrow, row == other_row, pair"
RESULT_TYPE = "tuple[int, int, int, bool, float, Wide, Wide, Narrow, bool, Pair]"


class Writer:
    """Writes the methods of one program."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.names = 0

    def fill(self, pattern, depth, inside=False):
        """`inside` a lambda or a comprehension, where Python restricts assignment expressions."""
        is_nested = inside or "lambda" in pattern or " for " in pattern
        text = ""
        for literal, hole, _, _ in Formatter().parse(pattern):
            text += literal
            if not hole:
                continue
            if hole.startswith("$"):
                text += self.rng.choice(VARIABLES[hole[1:]])
            elif hole == "int_of_x":
                text += f"(x {self.rng.choice('+-*&^')} {self.expression('int', depth - 1, is_nested)})"
            else:
                text += self.expression(hole, depth - 1, is_nested)
        return text

    def expression(self, kind, depth, inside):
        patterns = BRANCHES[kind] if depth > 0 and self.rng.random() < 0.7 else LEAVES[kind]
        return self.fill(self.rng.choice([it for it in patterns if not (inside and ":=" in it)]), depth, inside)

    def new_name(self):
        self.names += 1
        return f"name_{self.names}"

    def block(self, length, nesting, callees, in_loop=False):
        return [line for _ in range(length) for line in self.statement(nesting, callees, in_loop)]

    def inner(self, nesting, callees, in_loop):
        return [f"    {line}" for line in self.block(self.rng.randint(1, 2), nesting - 1, callees, in_loop)]

    def statement(self, nesting, callees, in_loop):
        rng = self.rng
        name = self.new_name()
        form = rng.choice(["if", "for", "while", "later", "closure", "unset"]) if nesting and rng.random() < 0.3 else ""
        if form == "if":
            taken = self.inner(nesting, callees, in_loop)
            return [self.fill("if {bool}:", 3), *taken, "else:", *self.inner(nesting, callees, in_loop)]
        if form == "for":
            header = self.fill(rng.choice(["for {$int} in {stream}:"] * 4 + ["for {$int} in {table}:"]), 3)
            ending = ["else:", *self.inner(nesting, callees, in_loop)] if rng.random() < 0.3 else []
            return [header, *self.inner(nesting, callees, True), *ending]
        if form == "while":
            header = [f"{name} = 0", f"while {name} < 3 and ({self.fill('{bool}', 2)} or not {name}):"]
            return [*header, f"    {name} += 1", *self.inner(nesting, callees, True)]
        if form in ("later", "closure"):
            # It is used after the variables and the rows that it draws on have changed.
            made, used = ("{stream}", "sum(NAME)") if form == "later" else ("lambda x: {int_of_x}", "NAME({int})")
            use = self.fill("{$int} = " + used.replace("NAME", name), 1)
            return [f"{name} = {self.fill(made, 3)}", *self.block(2, 0, callees), use]
        if form == "unset":
            setting = [self.fill("if {bool} or {bool}:", 2), f"    {name} = {self.fill('{mask}', 2)}"]
            return [*setting, self.fill("{$mask} |= ", 0) + name]
        if in_loop and rng.random() < 0.15:
            return [self.fill("if {bool}:", 2), f"    {rng.choice(['break', 'continue'])}"]
        if callees and rng.random() < 0.1:
            return [self.fill(f"{{$mask}} = self.{rng.choice(callees)}({{int}}, {{mask}}, {{row}}, {{box}})", 2)]
        return [self.fill(rng.choice(RISKY_STATEMENTS if rng.random() < 0.04 else STATEMENTS), 3)]

    def helper(self, name):
        """It changes a row and a box of its caller's, and may free what it makes."""
        mark = ["    @leaves_nothing"] if self.rng.random() < 0.6 else []
        header = f"    def {name}(self, first: int, wide: Wide, given_row: list[int], given_box: Box) -> Wide:"
        given = ["other_row = given_row", "other_box = given_box"]
        body = [f"        {line}" for line in [*given, *self.block(4, 1, []), self.fill("return {mask}", 2)]]
        return "\n".join([*mark, header, "        second = 2", OPENING.rstrip("\n"), *body])

    def entry(self, name, callees):
        header = f"    def {name}(self, first: int, second: int, wide: Wide) -> {RESULT_TYPE}:"
        seen = "self.rows.append([*row[:9], *other_row[:9], *box.row[:9], box.count, other_box.count, *table])"
        body = [f"        {line}" for line in [*self.block(7, 2, callees), seen, f"return {RESULT}"]]
        return "\n".join([header, OPENING.rstrip("\n"), *body])


def program(seed, entries):
    """The text of a module, whose class `Machine` has the methods `entry_0`, `entry_1` and so on."""
    writer = Writer(seed)
    helpers = [f"helper_{number}" for number in range(2)]
    methods = [*map(writer.helper, helpers), *(writer.entry(f"entry_{number}", helpers) for number in range(entries))]
    return "\n".join([HEAD, *(f"{method}\n" for method in methods)])
