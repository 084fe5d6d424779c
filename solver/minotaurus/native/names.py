"""What a name can stand for while a function is translated. Only a `Value` or a `Variable` gets into machine code."""

import ast
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from minotaurus.native.emitting import Body, Place, Value
from minotaurus.native.kinds import Kind


class Global(NamedTuple):
    """A function or a class."""

    target: Any


class Method(NamedTuple):
    function: Any
    receiver: Value


class Closure(NamedTuple):
    """A lambda or an inner function. Its text is put in wherever it is called."""

    node: ast.FunctionDef | ast.Lambda
    scope: "Scope"


class Stream(NamedTuple):
    """A generator. `each` writes its loop, with what it is given in the place of every `yield`."""

    each: Callable[[Callable[["Meaning"], object]], object]


Meaning = Value | Global | Method | Closure | Stream


class Variable:
    def __init__(self, body: Body, key: Hashable, declared: Kind | None = None) -> None:
        self._body, self._key, self.declared = body, key, declared
        self.place: Place | None = body.room(declared) if declared else None

    def set(self, value: Value) -> None:
        kind = self.declared or self._body.widened(self._key, value.kind)
        if not self.place or self.place.kind != kind:
            self.place = self._body.room(kind)
        self._body.store(self.place, value)

    def get(self) -> Value:
        assert self.place
        return self._body.load(self.place)


@dataclass
class Scope:
    """The names of one call, or of a comprehension in it."""

    module: dict[str, Any]
    path: tuple[int, ...]
    """The calls by which it is reached, which tell its variables from those of another call of the same function."""
    outer: "Scope | None" = None
    is_comprehension: bool = False
    names: dict[str, Variable | Meaning] = field(default_factory=dict)

    def find(self, name: str) -> Variable | Meaning | None:
        return self.names.get(name) or (self.outer.find(name) if self.outer else None)


def definition_of(function: Any) -> ast.FunctionDef:
    code = function.__code__
    return _definitions(code.co_filename)[code.co_firstlineno]


@cache
def _definitions(path: str) -> dict[int, ast.FunctionDef]:
    functions = (node for node in ast.walk(ast.parse(Path(path).read_bytes())) if isinstance(node, ast.FunctionDef))
    return {min(part.lineno for part in [node, *node.decorator_list]): node for node in functions}
