"""The compiler's own process, which `program` starts. To see why a program is refused, run it by hand:

    python -m minotaurus_compiler.build MODULE

That compiles each size class of the `Program` in that module, keeps nothing, and prints what goes wrong.
"""

import importlib
import sys
import traceback
from pathlib import Path

from filelock import FileLock, Timeout

from minotaurus_compiler import caching
from minotaurus_compiler.program import MachineCode, Program

_SECONDS_FOR_THE_LOCK = 1
"""A process that only looks whether a compiler is at work holds the lock for an instant."""


def _machine_code_in(home: str) -> list[MachineCode]:
    programs = [it for it in vars(importlib.import_module(home)).values() if isinstance(it, Program)]
    return [program.machine_code(size_class) for program in programs for size_class in program.size_classes]


def _compile(code: MachineCode) -> bytes:
    from minotaurus_compiler.translating.translation import Translation

    return Translation(code.program.entries, code.size_class).compiled()


def compile_to(home: str, target: Path) -> None:
    """Makes the machine code that has this file, unless another process is at it or has done so."""
    try:
        with FileLock(target.with_suffix(".lock"), timeout=_SECONDS_FOR_THE_LOCK):
            if not caching.stored(target) and not caching.has_failed_lately(target):
                _compile_or_remember(home, target)
    except Timeout:
        return


def _compile_or_remember(home: str, target: Path) -> None:
    # After an edit since the file was named, none has that name.
    for code in _machine_code_in(home):
        if code.file_name == target.name:
            try:
                caching.store(_compile(code), target)
            except Exception:
                caching.remember_failure(target, traceback.format_exc())
                raise


def _try_all(home: str) -> None:
    for code in _machine_code_in(home):
        print(f"{code.file_name}: {len(_compile(code)):,} bytes")


if __name__ == "__main__":
    if len(sys.argv) > 2:
        compile_to(sys.argv[1], Path(sys.argv[2]))
    else:
        _try_all(sys.argv[1])
