"""What a name can stand for while a function is translated. Only a `Value` or a `Variable` gets into machine code."""

import ast
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from minotaurus_compiler.emitting import Body, Place, Value
from minotaurus_compiler.kinds import Kind, Untranslatable
from minotaurus_compiler.sources import definition_of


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
        self._body = body
        self._key = key
        self.declared = declared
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
    own: frozenset[str] = frozenset()
    """The names that Python takes for the function's own, set or not."""
    bound_at: dict[str, ast.AST] = field(default_factory=dict)
    """Where each name that is no variable got its meaning."""

    @classmethod
    def of(cls, function: Any, path: tuple[int, ...]) -> "Scope":
        node = definition_of(function)
        own = _own_names(node) | set(function.__code__.co_freevars)
        return cls(function.__globals__, path, own=own)

    def inside(self, closure: ast.FunctionDef | ast.Lambda, path: tuple[int, ...]) -> "Scope":
        return Scope(self.module, path, self, own=_own_names(closure))

    def bind(self, name: str, meaning: Meaning, site: ast.AST) -> None:
        """Nothing at run time could tell which of two generators or functions a name stands for."""
        if name in self.names and self.bound_at.get(name) is not site:
            raise Untranslatable(f"{name} has another meaning already")
        self.names[name] = meaning
        self.bound_at[name] = site

    def find(self, name: str) -> Variable | Meaning | None:
        if name in self.own and name not in self.names:
            raise Untranslatable(f"{name} is read before it is set")
        return self.names.get(name) or (self.outer.find(name) if self.outer else None)


@cache
def _own_names(function: ast.FunctionDef | ast.Lambda) -> frozenset[str]:
    names = set[str]()
    left = list(ast.iter_child_nodes(function))
    while left:
        match left.pop():
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name):
                names.add(name)
            case ast.Lambda() | ast.comprehension():
                pass
            case node:
                left += ast.iter_child_nodes(node)
    return frozenset(names)
