"""Finds the text of a function, and reads from it what needs no translating."""

import ast
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

from minotaurus_compiler.errors import Untranslatable
from minotaurus_compiler.kinds import UNSET, Record
from minotaurus_compiler.translating.library import Heap

_FLAGS_IN_A_WORD = 63


def definition_of(function: Any) -> ast.FunctionDef:
    """The syntax tree of a function that was written with `def`."""
    code = function.__code__ if isinstance(function, FunctionType) else None
    node = _definitions(code.co_filename).get(code.co_firstlineno) if code else None
    if not node:
        raise Untranslatable(f"{function.__qualname__} has no `def` to translate")
    return node


@cache
def _definitions(path: str) -> dict[int, ast.FunctionDef]:
    """By their first lines. A method that a decorator wrote has no file."""
    tree = ast.parse(Path(path).read_bytes() if Path(path).is_file() else "")
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    return {min([node.lineno, *(it.lineno for it in node.decorator_list)]): node for node in functions}


@cache
def unset_flags(kind: Record) -> dict[str, int]:
    """The bit in `UNSET` for each field that might be read before `__init__` has set it.

    Fields beyond the bits of one word get none. Machine code may then use instances, but not make them.
    """
    if not kind.can_change or kind.cls is Heap:
        return {}
    safe = {UNSET, *_fields_set_at_once(kind.cls), *dir(kind.cls)}
    doubtful = [name for name in kind.own_fields() if name not in safe]
    return {name: 1 << index if index < _FLAGS_IN_A_WORD else 0 for index, name in enumerate(doubtful)}


def _fields_set_at_once(cls: Any) -> frozenset[str]:
    """Those that `__init__` surely sets before anything can read them, so that reading them needs no check."""
    try:
        node = definition_of(cls.__init__)
    except Untranslatable:
        return frozenset()
    instance = [*node.args.posonlyargs, *node.args.args][0].arg
    fields = set[str]()
    for statement in node.body:
        parts = list(ast.walk(statement))
        uses = [part for part in parts if isinstance(part, ast.Name) and part.id == instance]
        accesses = [part for part in parts if isinstance(part, ast.Attribute) and part.value in uses]
        reads_unset = any(isinstance(it.ctx, ast.Load) and it.attr not in fields for it in accesses)
        may_leave = any(isinstance(part, ast.Return | ast.AugAssign) for part in parts)
        if len(accesses) < len(uses) or reads_unset or may_leave:
            break
        if isinstance(statement, ast.Assign):
            fields.update(it.attr for it in accesses if isinstance(it.ctx, ast.Store))
    return frozenset(fields)
