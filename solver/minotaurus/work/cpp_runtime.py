"""Importing libraries that need Microsoft's C++ runtime, on a Windows computer that may not have it.

OR-Tools' wheel needs msvcp140.dll and does not bring it. Qt's helper package, shiboken6, is installed beside this
library and does bring it. Only that package's folder is looked up, so Qt is never imported.
"""

import ctypes
import importlib
import importlib.util
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType

from minotaurus.errors import MinotaurusError

_RUNTIME = "msvcp140.dll"


def import_needing_cpp_runtime(module: str, library: str) -> ModuleType:
    """Import `module`. If it will not load, raise `MinotaurusError` with the cause, in which `library` is its name."""
    has_runtime = load_cpp_runtime()
    try:
        return importlib.import_module(module)
    except (ImportError, OSError) as error:
        if has_runtime:
            cause = f"it is missing or damaged, so install Minotaurus Workshop again ({error})"
        else:
            cause = (
                f"Windows has no {_RUNTIME}. Install the Microsoft Visual C++ Redistributable, "
                "from https://aka.ms/vs/17/release/vc_redist.x64.exe"
            )
        raise MinotaurusError(f"this needs {library}, which cannot be loaded: {cause}") from error


@cache
def load_cpp_runtime() -> bool:
    """Load the runtime, so that libraries loaded later find it. Returns whether it is there, as it is off Windows."""
    if sys.platform != "win32":
        return True
    # Windows' own copy comes first, since it is kept up to date. The others serve where it is missing.
    for candidate in [_RUNTIME, *_copies_in_shiboken()]:
        with suppress(OSError):
            ctypes.CDLL(candidate)
            return True
    return False


def _copies_in_shiboken() -> list[str]:
    package = importlib.util.find_spec("shiboken6")
    if package is None:
        return []
    return [str(Path(folder, _RUNTIME)) for folder in package.submodule_search_locations or []]
