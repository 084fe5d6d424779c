"""Has machine code made once, in a process of its own, and loads it.

It is kept as a plain object file, named after its source and the processor, and is the same for every copy.
"""

import atexit
import ctypes
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

LIBRARY = Path(__file__).parents[1]
_STALE_SECONDS = 20
"""A compiler touches its lock file every second, so one that is this old was left by a dead process."""
_CHECKSUM_BYTES = 32
_FILES_KEPT = 8
"""Of one name in one folder. Several copies of the program, and several computers, may share a cache."""


class MachineCode:
    """The `functions` and all that they call, which must be in the library's modules `sources`.

    It is a global of the module `home`, where the compiler's process finds it.
    """

    def __init__(self, name: str, home: str, functions: Sequence[Any], sources: Sequence[str]) -> None:
        self.name, self.home, self.functions = name, home, functions
        self.sources = sorted({*(LIBRARY / f"{source}.py" for source in sources), *LIBRARY.glob("native/*.py")})
        self.entries: dict[Any, Callable[..., int]] = {}
        self._guard, self._is_settled = threading.Lock(), False
        self._compiler: subprocess.Popen[bytes] | None = None

    @property
    def is_loaded(self) -> bool:
        return bool(self.entries)

    def is_ready(self) -> bool:
        """Whether it is loaded, or never will be. This starts the compiler if need be, and does not wait for it."""
        with self._guard:
            self._is_settled = self._is_settled or self._find()
        return self._is_settled

    def keep_in_this_copy(self) -> None:
        """For its other users, who have caches of their own."""
        with suppress(OSError):
            users, this_copy = folders()[:2]
            this_copy.mkdir(exist_ok=True)
            if code := _stored(users / self.file_name):
                store(code, this_copy / self.file_name)

    @cached_property
    def file_name(self) -> str:
        import llvmlite

        processor = " ".join([llvmlite.__version__, *_processor()]).encode()
        digest = hashlib.sha256(b"".join(path.read_bytes() for path in self.sources) + processor).hexdigest()[:16]
        return f"{self.name}-{sys.platform}-{platform.machine()}-{digest}.o"

    def _find(self) -> bool:
        failed = self._compiler is not None and self._compiler.poll() is not None
        try:
            if os.environ.get("MINOTAURUS_NO_COMPILER") or any(self._load(it / self.file_name) for it in folders()):
                return True
            if self._compiler is None and (target := _claim(self.file_name)):
                self._compiler = self._start_compiler(target)
        except (ImportError, OSError):
            # There is no llvmlite, or the system lets no program make memory executable.
            return True
        return failed

    def _start_compiler(self, target: Path) -> "subprocess.Popen[bytes]":
        """It outlives a short command, so that the next one finds the work done."""
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "minotaurus.native.build", self.home, str(target)],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def _load(self, path: Path) -> bool:
        if not (code := _stored(path)):
            return False
        with suppress(OSError):
            os.utime(path)
        from llvmlite import binding as llvm

        for name in "PyObject_CallFunction", "Py_DecRef":
            llvm.add_symbol(name, ctypes.cast(getattr(ctypes.pythonapi, name), ctypes.c_void_p).value)
        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        engine.finalize_object()
        # Such a call keeps the GIL, and raises what a callback has raised.
        entry = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
        self.entries = {it: entry(engine.get_function_address(it.__qualname__)) for it in self.functions}
        engine.detach()  # Or the code would be freed with it.
        return True


@cache
def folders() -> list[Path]:
    """The user's cache; then the place that `./run` fills, which holds for any user of a checkout."""
    from platformdirs import user_cache_path

    return [user_cache_path("minotaurus", appauthor=False), LIBRARY / "native" / "__pycache__"]


def _claim(file_name: str) -> Path | None:
    """Where to compile to, with its lock taken; None while another process is at it."""
    for folder in folders():
        lock = (folder / file_name).with_suffix(".lock")
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            with suppress(FileNotFoundError):
                if abs(time.time() - lock.stat().st_mtime) > _STALE_SECONDS:
                    lock.unlink()
            try:
                lock.touch(exist_ok=False)
            except FileExistsError:
                return None
            return folder / file_name
    folders().append(Path(tempfile.mkdtemp(prefix="minotaurus-")))
    atexit.register(shutil.rmtree, folders()[-1], ignore_errors=True)
    return folders()[-1] / file_name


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


def store(code: bytes, target: Path) -> None:
    """With a checksum, since running a damaged file would crash."""
    draft = target.with_suffix(f".{os.getpid()}")
    draft.write_bytes(code + hashlib.sha256(code).digest())
    draft.replace(target)
    _remove_least_used(target)


def _stored(path: Path) -> bytes | None:
    try:
        content = path.read_bytes()
    except OSError:
        return None
    code, checksum = content[:-_CHECKSUM_BYTES], content[-_CHECKSUM_BYTES:]
    return code if hashlib.sha256(code).digest() == checksum else None


def _remove_least_used(newest: Path) -> None:
    """Loading a file touches it. Drafts and locks that dead processes left go the same way."""
    with suppress(OSError):
        alike = newest.parent.glob(f"{newest.name.rpartition('-')[0]}-*")
        for path in sorted(alike, key=lambda path: -path.stat().st_mtime)[_FILES_KEPT:]:
            path.unlink()
