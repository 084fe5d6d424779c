"""What would mean something else in machine code is refused, with its line."""

import importlib
import sys

import pytest

from minotaurus_compiler.kinds import Untranslatable
from minotaurus_compiler.loading import MachineCode

pytest.importorskip("llvmlite")

from minotaurus_compiler.build import compile_locked, program_for
from minotaurus_compiler.program import Program

HEAD = """\
import ctypes
from minotaurus_compiler.marks import leaves_nothing
STEPS, shadowed = {3: 4}, 1
class Block(ctypes.Structure):
    _fields_ = (("cells", ctypes.c_int8 * 2),)
class Sized:
    def __init__(self) -> None: pass
    def __len__(self) -> int: return 0
def collect(row: list[int] = []) -> None: pass
"""
TAKES = "def entry(row: list[int], number: int, some: frozenset[int]) -> None:\n"


@pytest.fixture
def module(tmp_path, monkeypatch):
    """Writes and imports one."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    names = []

    def write(text):
        names.append(f"{tmp_path.name}_{len(names)}")
        (tmp_path / f"{names[-1]}.py").write_text(text)
        importlib.invalidate_caches()
        return importlib.import_module(names[-1])

    yield write
    for name in names:
        del sys.modules[name]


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
    "collect()": "default must be a constant",
    "number = shadowed; shadowed = 2": "read before it is set",
    "key = lambda: 1; key = lambda: 2": "another meaning",
    "key = lambda number=number: number; key()": "no value is given",
    "del row[0]": "no Delete",
}


@pytest.mark.parametrize(("statement", "reason"), REFUSED.items(), ids=range(len(REFUSED)))
def test_a_statement(module, statement, reason):
    source = module(f"{HEAD}{TAKES}    pass\n    {statement}\n")
    with pytest.raises(Untranslatable, match=reason) as refusal:
        Program([source.entry])
    assert f"{source.__name__}, line {HEAD.count(chr(10)) + 3}" in refusal.value.__notes__


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        (f"{TAKES}    def inner(): yield 1\n    inner()", "no Yield"),
        ("@leaves_nothing\ndef entry() -> list[int]: return [1]", "object that is freed"),
        ("def entry() -> Sized: return Sized()", "cannot give Python"),
        ("def entry(block: Block) -> int: return len([1])", "may make no object"),
        ("def entry(block: Block) -> int: return entry(block)", "nor recurse"),
        ("def entry(block: Block, row: list[int]) -> None: pass", "must be numbers"),
        ("def entry(block: Block) -> int: return block.cells[2]", "no item 2"),
    ],
    ids=range(7),
)
def test_a_function(module, entry, reason):
    with pytest.raises(Untranslatable, match=reason):
        Program([module(HEAD + entry).entry])


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("def it() -> int: return 1", "def entry() -> int: return it()"),
        ("it = 1", "TWICE = 2 * it\ndef entry() -> int: return TWICE"),
        ("it = list[int]", "def entry(row: it) -> int: return 1"),
        ("class it:\n    count: int", "def entry(one: it) -> int: return one.count"),
    ],
    ids=["function", "constant", "alias", "class"],
)
def test_what_is_taken_from_beyond_the_declared_sources(module, tmp_path, theirs, ours):
    other = module(theirs).__name__
    source = module(f"from {other} import it\n{ours}")
    paths = [str(tmp_path / name) for name in (source.__name__, other)]
    program_for(MachineCode("sample", source.__name__, [source.entry], paths))
    with pytest.raises(Untranslatable, match=f"lack {other}$"):
        program_for(MachineCode("sample", source.__name__, [source.entry], paths[:1]))


def test_the_compiler_makes_only_the_file_of_the_present_source_and_gives_up_its_lock(module, tmp_path):
    home = module("def entry() -> int: return 1")
    home.CODE = MachineCode("sample", home.__name__, [home.entry], [str(tmp_path / home.__name__)])
    for name in "sample-of-older-source.o", home.CODE.file_name:
        (tmp_path / name).with_suffix(".lock").touch()
        compile_locked(home.__name__, tmp_path / name)
    assert [path.name for path in tmp_path.glob("sample-*")] == [home.CODE.file_name]
