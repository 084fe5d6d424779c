"""Turns the kernel into machine code with Numba. Run: python -m minotaurus.play.build

That prepares this copy for all its users, as `./run` does. With a path, it compiles for a process that holds its lock.
"""

import ctypes
import os
import shutil
import sys
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any, get_args

from minotaurus.play import compiling
from minotaurus.play.kernel import loop
from minotaurus.play.kernel.memory import Memory
from minotaurus.search.compiling import PROVER

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}
"""No checks that raise and no reference counts, so that the code needs nothing of Numba's when it runs."""
_CALLED_BY_NUMBA_ONLY: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def machine_code() -> bytes:
    """This swaps the kernel's functions for Numba's, so the process is good for nothing else afterwards."""
    # Numba would optimise each function again in every caller. Once, at the end, is quicker and gives better code.
    os.environ.update(NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="", NUMBA_BOUNDSCHECK="0", NUMBA_OPT="0")
    import numba.cpython.slicing
    from llvmlite import binding as llvm

    # The kernel counts no index from the end, and Numba has no option to leave out the test for that.
    numba.cpython.slicing.fix_index = lambda builder, index, size: index
    # Enough to unroll each loop over a cell's neighbours.
    llvm.set_option("", "--unroll-threshold=1500")
    run = _jit(loop.run, {})
    entry = numba.cfunc(numba.int64(_numba_type(Memory), numba.int64), **_OPTIONS)(lambda game, task: run(game, task))
    module, machine = llvm.parse_assembly(entry.inspect_llvm()), compiling.target_machine()
    # The kernel raises nothing. Saying so lets LLVM drop the code that would report it through Numba's runtime.
    runtime = [it.name for it in module.functions if it.is_declaration and it.name.startswith("numba_")]
    module.link_in(llvm.parse_assembly("\n".join(f"define void @{name}() {{ unreachable }}" for name in runtime)))
    for function in module.functions:
        if function.name == entry.native_name:
            function.name = compiling.SYMBOL
        elif not function.is_declaration:
            function.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = tuning.loop_unrolling = True
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def _jit(function: Any, done: dict[Any, Any]) -> Any:
    """Compiles a function for the types that its annotations name, after all that it calls."""
    import numba

    if function not in done:
        for name in function.__code__.co_names:
            if isinstance(called := function.__globals__.get(name), FunctionType):
                function.__globals__[name] = _jit(called, done)
        *arguments, result = map(_numba_type, function.__annotations__.values())
        jit = numba.njit(result(*arguments), **_OPTIONS, **_CALLED_BY_NUMBA_ONLY)
        done[function] = jit(function)
    return done[function]


@cache
def _numba_type(kind: Any) -> Any:
    import numba

    plain = {int: numba.int64, float: numba.float64, bool: numba.boolean, None: numba.void}
    if kind in plain:
        return plain[kind]
    if items := get_args(kind):
        return numba.typeof(tuple(item() for item in items))
    record = numba.from_dtype(_dtype(kind))
    # Its own name lists every field, and would go into every function's symbol.
    record.name = kind.__name__
    return record


def _dtype(kind: Any) -> Any:
    import numpy

    shape: list[int] = []
    while issubclass(kind, ctypes.Array):
        shape, kind = [*shape, kind._length_], kind._type_
    if issubclass(kind, ctypes.Structure):
        kind = numpy.dtype([(name, _dtype(field)) for name, field, *_ in kind._fields_], align=True)
    return numpy.dtype((kind, tuple(shape)))


def _compile_locked(target: Path) -> None:
    lock = target.with_suffix(".lock")

    def keep_lock_fresh() -> None:
        while True:
            with suppress(OSError):
                os.utime(lock)
            time.sleep(1)

    threading.Thread(target=keep_lock_fresh, daemon=True).start()
    try:
        compiling.store(machine_code(), target)
    finally:
        lock.unlink(missing_ok=True)


def _prepare_this_copy() -> None:
    if not all([compiling.is_ready(), PROVER.is_ready()]):
        print("run: compiling the game loop and the search, which happens once", file=sys.stderr)
    while not all([compiling.is_ready(), PROVER.is_ready()]):
        time.sleep(0.1)
    if PROVER.is_loaded:
        PROVER.keep_in_this_copy()
    else:
        print("run: the search cannot be compiled here, so hard questions will be slow", file=sys.stderr)
    if compiling.is_compiled():
        with suppress(OSError):
            users, this_copy = compiling.folders()[:2]
            this_copy.mkdir(exist_ok=True)
            shutil.copy(users / compiling.file_name(), this_copy)
    else:
        print("run: the game loop cannot be compiled here, so bots and estimates will be slow", file=sys.stderr)


if __name__ == "__main__":
    _compile_locked(Path(sys.argv[1])) if sys.argv[1:] else _prepare_this_copy()
