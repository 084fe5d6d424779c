"""What a name can stand for while a function is translated. Only a `Value` or a `Variable` gets into machine code."""

import ast
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from minotaurus_compiler.errors import Reason, Untranslatable
from minotaurus_compiler.kinds import BOOL, Kind
from minotaurus_compiler.translating.body import Body
from minotaurus_compiler.translating.emitting import Place, Value
from minotaurus_compiler.translating.scratch import Lifetime
from minotaurus_compiler.translating.sources import definition_of
from minotaurus_compiler.translating.vectors import I1, I64


class Global(NamedTuple):
    """A function or a class."""

    target: Any


class Method(NamedTuple):
    """A function, or the name of a built-in one, with the value that it was looked up on."""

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
    """A place whose kind is declared, or else is wide enough for all that is put there. `key` tells it from others."""

    def __init__(
        self, body: Body, key: Hashable, declared: Kind | None = None, lifetime: Lifetime | None = None
    ) -> None:
        self._body = body
        self._key = key
        self._lifetime = lifetime or body.scratch.current
        self.declared = declared
        self.place: Place | None = body.room(declared, self._lifetime) if declared else None

    def set(self, value: Value) -> None:
        """Assigns to it."""
        kind = self.declared or self._body.widened(self._key, value.kind)
        if not self.place or self.place.kind != kind:
            self.place = self._body.room(kind, self._lifetime)
        self._body.store(self.place, value)

    def stand_for(self, value: Value) -> None:
        """For a variable that is never assigned to: a wide value stays where it lies."""
        value = self._body.worked_out(value)
        if value.kind.is_wide:
            self.place = self._body.place_at(value.code, I64(0), value.kind)
        else:
            self.set(value)

    def get(self) -> Value:
        """Its present value."""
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
    lifetime: Lifetime | None = None
    """That of its variables."""
    is_set: dict[str, Place] = field(default_factory=dict)
    """A flag for each name that may be read before it is set. LLVM drops those that cannot be."""

    @classmethod
    def of(cls, function: Any, path: tuple[int, ...]) -> "Scope":
        """For a call of a function."""
        node = definition_of(function)
        own = names_set_in(node) | set(function.__code__.co_freevars)
        return cls(function.__globals__, path, own=own)

    def inside(self, closure: ast.FunctionDef | ast.Lambda, path: tuple[int, ...]) -> "Scope":
        """For a call of a lambda or an inner function that was made in this scope."""
        return Scope(self.module, path, self, own=names_set_in(closure))

    def begin(self, body: Body, parameters: Collection[str]) -> None:
        """Starts a call, in which only the parameters are set."""
        self.lifetime = body.scratch.current
        for name in sorted(self.own.difference(parameters)):
            self.is_set[name] = body.room(BOOL)
            body.store(self.is_set[name], body.flag(I1(0)))

    def note_set(self, body: Body, name: str) -> None:
        """From here on the name may be read."""
        if name in self.is_set:
            body.store(self.is_set[name], body.flag(I1(1)))

    def variable(self, body: Body, name: str, declared: Kind | None = None) -> Variable:
        """The variable of this name, which is about to be set."""
        if name not in self.names:
            self.names[name] = Variable(body, (*self.path, name), declared, self.lifetime)
        variable = self.names[name]
        if not isinstance(variable, Variable) or declared not in (None, variable.declared):
            raise Untranslatable(f"{name} has another meaning already")
        self.note_set(body, name)
        return variable

    def bind(self, body: Body, name: str, meaning: Meaning, site: ast.AST) -> None:
        """Names a generator or a function. Nothing at run time could tell which of two a name stands for."""
        if name in self.names and self.bound_at.get(name) is not site:
            raise Untranslatable(f"{name} has another meaning already")
        self.names[name] = meaning
        self.bound_at[name] = site
        self.note_set(body, name)
        body.scratch.keep()

    def find(self, body: Body, name: str) -> Variable | Meaning | None:
        """What a name that is read stands for. None if it is a global."""
        if name in self.names:
            if name in self.is_set:
                body.fail_if(body.builder.not_(body.builder.trunc(body.view(self.is_set[name]).code, I1)), Reason.UNSET)
            return self.names[name]
        if name in self.own:
            raise Untranslatable(f"{name} is read before it is set")
        return self.outer.find(body, name) if self.outer else None


@cache
def names_set_in(function: ast.FunctionDef | ast.Lambda) -> frozenset[str]:
    """Those that the function assigns to or defines."""
    names = set[str]()
    left = list(ast.iter_child_nodes(function))
    while left:
        match left.pop():
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name):
                names.add(name)
            case ast.Lambda():
                pass
            case ast.comprehension(ifs=conditions):
                left += conditions
            case node:
                left += ast.iter_child_nodes(node)
    return frozenset(names)
