"""What would mean something else in machine code is refused, with its line."""

import pytest

from minotaurus_compiler.errors import Untranslatable
from minotaurus_compiler.translating.translation import Translation

HEAD = """\
from typing import NamedTuple
from minotaurus_compiler.marks import leaves_nothing
STEPS, shadowed = {3: 4}, 1
class Sized:
    def __init__(self) -> None: pass
    def __len__(self) -> int: return 0
class Odd(NamedTuple):
    first: int
    def __getitem__(self, index: int) -> int: return 7
def collect(row: list[int] = []) -> None: pass
"""
TAKES = "def entry(row: list[int], number: int, some: frozenset[int]) -> None:\n"


REFUSED = {
    "range(0, 9, 2)": "no range with these arguments",
    "row[::2]": "no Slice",
    "sorted(row, reverse=True)": "takes no reverse=True",
    "min(1, 2, key=lambda it: -it)": "takes only 1",
    "row.pop(0)": "takes only 0",
    "zip(row, row, row)": "takes only 2",
    "hash(number)": "no hash",
    "+number": "no UAdd",
    "number ** 2": "no Pow",
    "number & 0x10000000000000000": "does not fit",
    "number is number": "`is` takes",
    "some == some": "frozensets",
    "STEPS[0]": "no tuple",
    "low, high = range(3, 5)": "no tuple",
    "row += row": "use extend",
    "sum(0.1 for _ in row)": "has no bits",
    "row[0] = 1 << number": "is no Word",
    "bool(Sized())": "its own __len__",
    "Odd(1)[0]": "its own __getitem__",
    "collect()": "default must be a constant",
    "number = shadowed; shadowed = 2": "read before it is set",
    "key = lambda: 1; key = lambda: 2": "another meaning",
    "key = lambda number=number: number; key()": "no value is given",
    "table: dict[int, int] = {}; reversed(table)": "cannot be reversed",
    "table: dict[int, int] = {}; list(zip(row, table))": "not kept",
    "del row[0]": "no Delete",
}


@pytest.mark.parametrize(("statement", "reason"), REFUSED.items(), ids=range(len(REFUSED)))
def test_a_statement(module, statement, reason):
    source = module(f"{HEAD}{TAKES}    pass\n    {statement}\n")
    with pytest.raises(Untranslatable, match=reason) as refusal:
        Translation([source.entry])
    assert f"{source.__name__}, line {HEAD.count(chr(10)) + 3}" in refusal.value.__notes__


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        (f"{TAKES}    def inner(): yield 1\n    inner()", "no Yield"),
        ("@leaves_nothing\ndef entry() -> list[int]: return [1]", "object that is freed"),
        ("def entry() -> Sized: return Sized()", "cannot give Python"),
    ],
    ids=range(3),
)
def test_a_function(module, entry, reason):
    with pytest.raises(Untranslatable, match=reason):
        Translation([module(HEAD + entry).entry])
