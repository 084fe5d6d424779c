"""Finds the text of a function, and the modules on which the value of a global depends."""

import ast
import importlib.util
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

from minotaurus_compiler.kinds import Untranslatable


def definition_of(function: Any) -> ast.FunctionDef:
    code = function.__code__ if isinstance(function, FunctionType) else None
    if not code or not (node := _definitions(code.co_filename).get(code.co_firstlineno)):
        raise Untranslatable(f"{function.__qualname__} has no `def` to translate")
    return node


@cache
def modules_behind(module: str, name: str) -> frozenset[str]:
    """Those whose text sets a constant or an alias. Functions and classes are noted where they are used."""
    if module.partition(".")[0] in sys.stdlib_module_names:
        return frozenset()
    found = set[str]()
    for node in _tree(str(sys.modules[module].__file__)).body:
        match node:
            case ast.ImportFrom(origin, aliases, level):
                origin = importlib.util.resolve_name("." * level + (origin or ""), sys.modules[module].__package__)
                found.update(*(modules_behind(origin, it.name) for it in aliases if (it.asname or it.name) == name))
            case ast.Assign() | ast.AnnAssign() if name in _names(node, ast.Store):
                found.update({module}, *(modules_behind(module, it) for it in _names(node, ast.Load) - {name}))
    return frozenset(found)


def modules_behind_all(module: str, annotations: Iterable[ast.expr | None]) -> set[str]:
    names = set[str]().union(*(_names(node, ast.Load) for node in annotations if node))
    return set[str]().union(*(modules_behind(module, name) for name in names))


def _names(node: ast.AST, use: type) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name) and isinstance(part.ctx, use)}


@cache
def _definitions(path: str) -> dict[int, ast.FunctionDef]:
    functions = (node for node in ast.walk(_tree(path)) if isinstance(node, ast.FunctionDef))
    return {min([node.lineno, *(it.lineno for it in node.decorator_list)]): node for node in functions}


@cache
def _tree(path: str) -> ast.Module:
    """A method that a decorator wrote has no file."""
    return ast.parse(Path(path).read_bytes() if Path(path).is_file() else "")
