"""Importing a module without a slow library that it imports only to name some types.

OR-Tools' `cp_model` imports pandas so that it can accept series of variables. That takes twice as long as loading the
solver itself, and we never pass it a series.
"""

import builtins
import importlib
import importlib.util
from collections.abc import Collection
from types import ModuleType
from typing import Any


class _StandIn:
    """Takes the place of a library. Each of the listed types is an empty class, and any other name is the real one."""

    def __init__(self, library: str, types: Collection[str]) -> None:
        self._library = library
        for name in types:
            setattr(self, name, type(name, (), {}))

    def __getattr__(self, name: str) -> Any:
        return getattr(importlib.import_module(self._library), name)


def import_without(module: str, library: str, types: Collection[str]) -> ModuleType:
    """A private copy of `module`, which does not import `library` for the sake of those `types`.

    Nothing else in the process changes, so a program that imports the module itself gets all of it.
    """

    def import_or_stand_in(name: str, *arguments: Any) -> object:
        return _StandIn(library, types) if name == library else builtins.__import__(name, *arguments)

    spec = importlib.util.find_spec(module)
    if spec is None or spec.loader is None:
        raise ModuleNotFoundError(f"No module named {module!r}")
    copy = importlib.util.module_from_spec(spec)
    vars(copy)["__builtins__"] = vars(builtins) | {"__import__": import_or_stand_in}
    spec.loader.exec_module(copy)
    return copy
