"""A digest of all the source on which some machine code depends, so that an edit never leaves old code in use."""

import dis
import hashlib
import importlib.util
from collections.abc import Iterator
from functools import cache
from importlib.machinery import ModuleSpec, SourceFileLoader
from itertools import takewhile
from pathlib import Path


@cache
def fingerprint(home: str) -> bytes:
    """Of the compiler, of the module `home`, and of the modules of its own package that it imports, however indirectly.

    Machine code can reach a function, a class or a constant only through such imports.
    """
    paths = [*sorted(Path(__file__).parent.rglob("*.py")), *sorted(sources_of(home))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).digest()


def sources_of(home: str) -> set[Path]:
    """The files of a module and of all that it imports at its top level from the same package."""
    package = home.partition(".")[0]
    seen = set[str]()
    paths = set[Path]()
    left = [home]
    while left:
        name = left.pop()
        if name in seen or name.partition(".")[0] != package:
            continue
        seen.add(name)
        spec = _spec_of(name)
        if spec and spec.origin:
            paths.add(Path(spec.origin))
            left += _imported_by(spec)
    return paths


def _spec_of(name: str) -> ModuleSpec | None:
    """None if the name is that of something in a module."""
    parent = name.rpartition(".")[0]
    if parent:
        parents_spec = _spec_of(parent)
        if not parents_spec or parents_spec.submodule_search_locations is None:
            return None
    return importlib.util.find_spec(name)


def _imported_by(spec: ModuleSpec) -> Iterator[str]:
    """For `from a import b`, both "a" and "a.b". Bytecode is read, as that is many times quicker than parsing."""
    code = SourceFileLoader(spec.name, str(spec.origin)).get_code(spec.name)
    assert code
    # An instruction takes two bytes. Only those up to the last import are decoded.
    end = 2 * code.co_code[::2].rfind(dis.opmap["IMPORT_NAME"])
    leading = takewhile(lambda step: step.offset <= end, dis.get_instructions(code))
    steps = [step for step in leading if step.opname != "EXTENDED_ARG"]
    for index, step in enumerate(steps):
        if step.opname == "IMPORT_NAME":
            level = steps[index - 2].argval
            names = steps[index - 1].argval or ()
            module = importlib.util.resolve_name("." * level + step.argval, spec.parent)
            yield module
            yield from (f"{module}.{name}" for name in names)
