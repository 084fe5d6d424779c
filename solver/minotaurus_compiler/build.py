"""The compiler's own process. Run: python -m minotaurus_compiler.build MODULE FILE

`loading` starts it, with the file's lock taken. MODULE holds the `MachineCode` that has this file.
"""

import importlib
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path

from minotaurus_compiler.caching import store
from minotaurus_compiler.kinds import Untranslatable
from minotaurus_compiler.loading import MachineCode
from minotaurus_compiler.program import Program


def program_for(code: MachineCode) -> Program:
    """It may take nothing from beyond the sources, or an edit there would leave the old file in use."""
    program = Program(code.functions)
    if strays := sorted(name for name in program.sources if _path_of(name) not in code.sources):
        raise Untranslatable(f"the sources of {code.name} in {code.home} lack {', '.join(strays)}")
    return program


def _path_of(module: str) -> Path:
    return Path(str(sys.modules[module].__file__))


def compile_locked(home: str, target: Path) -> None:
    lock = target.with_suffix(".lock")
    done = threading.Event()

    def keep_lock_fresh() -> None:
        while not done.wait(1):
            with suppress(OSError):
                os.utime(lock)

    threading.Thread(target=keep_lock_fresh, daemon=True).start()
    try:
        # After an edit since the file was named, none has that name.
        for code in vars(importlib.import_module(home)).values():
            if isinstance(code, MachineCode) and code.file_name == target.name:
                store(program_for(code).object_file(), target)
    finally:
        done.set()
        lock.unlink(missing_ok=True)


if __name__ == "__main__":
    compile_locked(sys.argv[1], Path(sys.argv[2]))
