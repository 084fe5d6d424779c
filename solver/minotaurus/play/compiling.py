"""Has the kernel compiled once, in a process of its own, and loads the result.

Numba takes a second to import and to read its own cache, so its machine code is kept as a plain object file, which
llvmlite alone loads in a tenth of that. The file is named after the kernel's source and is the same for every copy.
"""

import atexit
import ctypes
import hashlib
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from minotaurus.play.kernel import loop
from minotaurus.play.kernel.memory import Memory
from minotaurus.search.control import Control

Kernel = Callable[[Memory, int], int]

COMPILING = "compiling the game loop, which happens once and takes about half a minute"
NOT_READY = "There is no estimate yet: the game loop is being compiled, which happens once. Ask again in a minute."

_HERE = Path(__file__).parent
SYMBOL = "minotaurus_run"
_STALE_SECONDS = 20
"""A compiler touches its lock file every second, so one that is this old was left by a dead process."""

_guard = threading.Lock()
_kernel: Kernel | None = None
_compiler: "subprocess.Popen[bytes] | None" = None


def is_ready() -> bool:
    """Never waits for the compiler, but starts it if need be. Without Numba the kernel is always ready, and slow."""
    global _kernel
    with _guard:
        _kernel = _kernel or _find()
    return _kernel is not None


def wait_until_ready(control: Control) -> bool:
    """False if the work was stopped first."""
    if not is_ready():
        control.report(COMPILING)
    while not is_ready():
        if control.should_stop():
            return False
        time.sleep(0.05)
    return True


def kernel() -> Kernel:
    """The compiled kernel if that is ready, and else its source."""
    return _kernel if is_ready() and _kernel else loop.run


def is_compiled() -> bool:
    return kernel() is not loop.run


def _find() -> Kernel | None:
    global _compiler
    if not _has_numba():
        return loop.run
    failed = _compiler is not None and _compiler.poll() is not None
    for folder in folders():
        if found := _load(folder / file_name()):
            return found
    if failed:
        return loop.run
    if _compiler is None and (target := _claim()):
        try:
            _compiler = _start_compiler(target)
        except OSError:
            return loop.run
    return None


def _start_compiler(target: Path) -> "subprocess.Popen[bytes]":
    """It outlives a short command, so that the next one finds the work done."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "minotaurus.play.build", str(target)],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


@cache
def _has_numba() -> bool:
    with suppress(ImportError, ValueError):
        wanted = os.environ.get("NUMBA_DISABLE_JIT", "0") in ("", "0")
        return wanted and importlib.util.find_spec("numba") is not None and bool(file_name())
    return False


@cache
def file_name() -> str:
    import llvmlite

    sources = b"".join(path.read_bytes() for path in [*sorted(_HERE.glob("kernel/*.py")), _HERE / "build.py"])
    digest = hashlib.sha256(sources + llvmlite.__version__.encode()).hexdigest()[:16]
    return f"game-loop-{sys.platform}-{platform.machine()}-{digest}.o"


@cache
def folders() -> list[Path]:
    """The user's cache; then the place that `./run` fills, which holds for any user of a checkout."""
    from platformdirs import user_cache_path

    return [user_cache_path("minotaurus", appauthor=False), _HERE / "__pycache__"]


def _claim() -> Path | None:
    """Where to compile to, with its lock taken; None while another process is at it."""
    for folder in folders():
        lock = (folder / file_name()).with_suffix(".lock")
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            with suppress(FileNotFoundError):
                if abs(time.time() - lock.stat().st_mtime) > _STALE_SECONDS:
                    lock.unlink()
            try:
                lock.touch(exist_ok=False)
            except FileExistsError:
                return None
            return folder / file_name()
    folders().append(Path(tempfile.mkdtemp(prefix="minotaurus-")))
    atexit.register(shutil.rmtree, folders()[-1], ignore_errors=True)
    return folders()[-1] / file_name()


def _load(path: Path) -> Kernel | None:
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    code = stored[:-32]
    if hashlib.sha256(code).digest() != stored[-32:]:
        return None
    try:
        from llvmlite import binding as llvm

        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    except (ImportError, OSError):
        # Some systems let no program make memory executable.
        return loop.run
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    # A call through ctypes lets go of the GIL, so threads play side by side.
    function = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.POINTER(Memory), ctypes.c_int64)(
        engine.get_function_address(SYMBOL)
    )
    engine.detach()  # Or the code would be freed with it.
    return function


def target_machine() -> Any:
    """For any processor of this family, as the cache may be shared between computers."""
    from llvmlite import binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(opt=3, reloc="static" if target.name.startswith("x86") else "default", jit=True)


def store(code: bytes, target: Path) -> None:
    """With a checksum, since running a damaged file would crash."""
    draft = target.with_suffix(f".{os.getpid()}")
    draft.write_bytes(code + hashlib.sha256(code).digest())
    draft.replace(target)
