"""Has machine code made once, in a process of its own, and loads it.

It is kept as a plain object file, named after its source and the processor, and is the same for every copy.
"""

import ctypes
import hashlib
import os
import platform
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from minotaurus_compiler.caching import claim, folders, store, stored

LIBRARY = Path(__file__).parents[1] / "minotaurus"
_SWITCHES = ("MINOTAURUS_NO_COMPILER", "NUMBA_DISABLE_JIT")
"""Either keeps everything running as source."""

Entry = Callable[..., int]
PYTHON_FUNCTIONS = (
    *("PyObject_CallFunction", "Py_DecRef"),
    *("PyEval_SaveThread", "PyEval_RestoreThread", "PyGILState_Ensure", "PyGILState_Release"),
)
"""Those that machine code calls."""


class MachineCode:
    """The `functions` and all that they call, which must be in the library's modules `sources`.

    It is a global of the module `home`, where the compiler's process finds it.
    """

    def __init__(self, name: str, home: str, functions: Sequence[Any], sources: Sequence[str]) -> None:
        self.name = name
        self.home = home
        self.functions = functions
        self.sources = sorted({*(LIBRARY / f"{source}.py" for source in sources), *Path(__file__).parent.glob("*.py")})
        self.entries: dict[Any, Entry] = {}
        self._is_settled = False
        self._own_this_process()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._own_this_process)

    def _own_this_process(self) -> None:
        """After a fork, no thread is there to release the lock, and the compiler is another process's child."""
        self._guard = threading.Lock()
        self._compiler: subprocess.Popen[bytes] | None = None

    @property
    def is_loaded(self) -> bool:
        return bool(self.entries)

    def is_ready(self) -> bool:
        """Whether it is loaded, or never will be. This starts the compiler if need be, and does not wait for it."""
        with self._guard:
            self._is_settled = self._is_settled or self._find()
        return self._is_settled

    def call(self, function: Any, *arguments: Any) -> Any:
        """For one that works in C structures: as machine code if that is ready, and else as source."""
        if not (self.is_ready() and self.is_loaded):
            return function(*arguments)
        from minotaurus_compiler.objects import call_directly

        return call_directly(function, self.entries[function], *arguments)

    def keep_in_this_copy(self) -> None:
        """For its other users, who have caches of their own."""
        with suppress(OSError):
            users, this_copy = folders()[:2]
            this_copy.mkdir(exist_ok=True)
            if code := stored(users / self.file_name):
                store(code, this_copy / self.file_name)

    @cached_property
    def file_name(self) -> str:
        import llvmlite

        processor = " ".join([llvmlite.__version__, *_processor()]).encode()
        digest = hashlib.sha256(b"".join(path.read_bytes() for path in self.sources) + processor).hexdigest()[:16]
        return f"{self.name}-{sys.platform}-{platform.machine()}-{digest}.o"

    def _find(self) -> bool:
        if any(os.environ.get(switch, "") not in ("", "0") for switch in _SWITCHES):
            return True
        failed = self._compiler is not None and self._compiler.poll() is not None
        try:
            if any(self._load(it / self.file_name) for it in folders()):
                return True
            if self._compiler is None and (target := claim(self.file_name)):
                self._compiler = self._start_compiler(target)
        except (ImportError, OSError):
            # There is no llvmlite, or the system lets no program make memory executable.
            return True
        return failed

    def _start_compiler(self, target: Path) -> "subprocess.Popen[bytes]":
        """It outlives a short command, so that the next one finds the work done."""
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "minotaurus_compiler.build", self.home, str(target)],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def _load(self, path: Path) -> bool:
        if not (code := stored(path)):
            return False
        with suppress(OSError):
            os.utime(path)
        self.entries = link(code, self.functions)
        return True


def link(code: bytes, functions: Sequence[Any]) -> dict[Any, Entry]:
    from llvmlite import binding as llvm

    for name in PYTHON_FUNCTIONS:
        llvm.add_symbol(name, ctypes.cast(getattr(ctypes.pythonapi, name), ctypes.c_void_p).value)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    # Such a call raises what a callback has raised. The machine code itself lets go of the GIL.
    signature = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
    entries: dict[Any, Entry] = {it: signature(engine.get_function_address(it.__qualname__)) for it in functions}
    engine.detach()  # Or the code would be freed with it.
    return entries


@cache
def _processor() -> tuple[str, str]:
    """Its name and its features."""
    from llvmlite import binding as llvm

    try:
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        return "generic", ""


def target_machine() -> Any:
    from llvmlite import binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    placing = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(*_processor(), opt=2, reloc=placing, jit=True)
