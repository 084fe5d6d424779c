"""Puts an object file into this process, so that Python can call it."""

import ctypes
import json
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from minotaurus_compiler.copying import note_text
from minotaurus_compiler.kinds import SizeClass
from minotaurus_compiler.processors import processor

PYTHON_FUNCTIONS = (
    *("PyObject_CallFunction", "Py_DecRef"),
    *("PyEval_SaveThread", "PyEval_RestoreThread", "PyGILState_Ensure", "PyGILState_Release"),
)
"""Those of Python's own that machine code calls."""


class Linked(NamedTuple):
    """Machine code that is ready to be called."""

    entries: dict[Any, Callable[..., int]]
    """By the Python function of each. It takes the heap, the arguments and room for the result, and gives a failure."""
    size_class: SizeClass
    modules: Sequence[str]
    """The names of the modules by whose numbers a failure says where it happened."""


def link(compiled: bytes, functions: Sequence[Any], size_class: SizeClass) -> Linked:
    """Loads what `Translation.compiled` made of the functions. Raises OSError if memory may not be made executable."""
    from llvmlite import binding as llvm

    # Nothing else in LLVM reports that: it would carry on, and the first call would crash.
    llvm.check_jit_execution()
    header, _, object_file = compiled.partition(b"\n")
    modules, texts = json.loads(header)
    for text in texts:
        note_text(text)
    for name in PYTHON_FUNCTIONS:
        llvm.add_symbol(name, ctypes.cast(getattr(ctypes.pythonapi, name), ctypes.c_void_p).value)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(object_file))
    engine.finalize_object()
    # Such a call raises what a callback has raised. The machine code itself lets go of the GIL.
    signature = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
    addresses = {function: engine.get_function_address(function.__qualname__) for function in functions}
    engine.detach()  # Or the code would be freed with it.
    return Linked({it: signature(address) for it, address in addresses.items()}, size_class, modules)


def target_machine() -> Any:
    """LLVM's description of this computer."""
    from llvmlite import binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    placing = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(*processor(), opt=2, reloc=placing, jit=True)
