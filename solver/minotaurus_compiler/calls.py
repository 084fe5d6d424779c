"""Translates calls."""

import ast
import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from types import FunctionType
from typing import Any

from minotaurus_compiler import library
from minotaurus_compiler import operators as op
from minotaurus_compiler.emitting import Body, Value, number
from minotaurus_compiler.expressions import Expressions, as_value
from minotaurus_compiler.kinds import (
    CALLBACK,
    FLOAT,
    INT,
    RANGE,
    Bits,
    Kind,
    Record,
    Row,
    Table,
    Untranslatable,
    kinds_of,
)
from minotaurus_compiler.names import Closure, Global, Meaning, Method, Scope
from minotaurus_compiler.sources import definition_of

Kinds = Mapping[str, Kind | None]

_SUPPLIED: dict[object, Callable[..., Value]] = {
    library.copy_bytes: Body.copy_bytes,
    library.put_past_the_end: Body.put_past_the_end,
    library.hash_of: op.hash_of,
}
_OF_ONE_VALUE: dict[object, Callable[[Body, Value], Value]] = {
    len: op.length,
    abs: op.absolute,
    math.sqrt: op.square_root,
    int: lambda body, value: body.convert(value, INT),
    float: lambda body, value: body.convert(value, FLOAT),
}
_NARROWEST = Bits(256)


class Calls(Expressions):
    def run(
        self,
        node: ast.FunctionDef | ast.Lambda,
        arguments: Mapping[str, Meaning],
        kinds: Kinds,
        take: Callable[[Meaning], object] | None = None,
    ) -> Meaning:
        """Writes the function's text. A generator gives what it yields to `take`."""
        raise NotImplementedError

    def _Call(self, node: ast.Call, hint: Kind | None) -> Meaning:
        body = self.body
        match self.meaning(node.func):
            case Value() as callback if callback.kind == CALLBACK and not node.keywords:
                return body.call_back(callback, [self.value(argument) for argument in node.args])
            case Closure(text, scope):
                given = _complete(self._arguments(node, *_parameters(text), {}), text)
                return type(self)(body, scope.inside(text, (*self.scope.path, id(node)))).run(text, given, {})
            case Method(str(name), receiver):
                return self._built_in_method(node, name, receiver)
            case Method(function, receiver):
                return self._call_as_written(node, function, receiver)
            case Global(FunctionType() as function):
                return self._call_as_written(node, function)
            case Global(target) if getattr(target, "__module__", None) in ("builtins", "itertools", "math"):
                return self._built_in(node, target, hint)
            case Global(type() as cls):
                return self._instance(node, Record(cls))
        raise Untranslatable(f"{ast.unparse(node.func)} cannot be called so")

    def _arguments(
        self, node: ast.Call, names: Sequence[str], keywords: Sequence[str], kinds: Kinds
    ) -> dict[str, Meaning]:
        """By the names of the parameters. `keywords` are those that can be given only by name."""
        in_order = self.unpacked(node.args, [kinds.get(name) for name in names])
        if len(in_order) > len(names):
            raise Untranslatable(f"{ast.unparse(node.func)} takes only {len(names)} arguments in order")
        given = dict(zip(names, in_order, strict=False))
        for word in node.keywords:
            if word.arg is None or word.arg in given or word.arg not in (*names, *keywords):
                raise Untranslatable(f"{ast.unparse(node.func)} takes no {ast.unparse(word)}")
            given[word.arg] = self.meaning(word.value, kinds.get(word.arg))
        return given

    def _call_as_written(self, node: ast.Call, function: Any, *receiver: Value) -> Meaning:
        names, keywords = _parameters(definition_of(function))
        given = self._arguments(node, names[len(receiver) :], keywords, _kinds_for(function, receiver))
        return self._enter(node, function, {**dict(zip(names, receiver, strict=False)), **given})

    def call(self, site: ast.AST, function: Any, *arguments: Meaning) -> Meaning:
        names, _ = _parameters(definition_of(function))
        return self._enter(site, function, dict(zip(names, arguments, strict=False)))

    def _enter(self, site: ast.AST, function: Any, given: dict[str, Meaning]) -> Meaning:
        """A generator, and a function that takes or gives no fixed kind, is written out in its caller."""
        body = self.body
        node = definition_of(function)
        kinds = _kinds_for(function, list(given.values()))
        if function in _SUPPLIED:
            return _SUPPLIED[function](body, *map(as_value, given.values()))
        path = (*self.scope.path, id(site), id(node))
        body.program.sources.add(function.__module__)
        outside = type(self)(body, Scope(function.__globals__, path))
        defaults = {name: outside._default(it) for name, it in _defaults(node).items() if name not in given}
        given = _complete(given | defaults, node)

        def write(take: Callable[[Meaning], object] | None = None) -> Meaning:
            return type(self)(body, Scope.of(function, path)).run(node, given, kinds, take)

        if inspect.isgeneratorfunction(function):
            return self.once(write)
        if not kinds.get("return") or not all(isinstance(argument, Value) for argument in given.values()):
            return write()
        return body.call_source(function, *(body.convert(as_value(it), kinds.get(name)) for name, it in given.items()))

    def _default(self, node: ast.expr) -> Meaning:
        default = self.meaning(node)
        if isinstance(default, Value) and default.kind.holds_objects:
            raise Untranslatable("a default must be a constant, as Python makes it only once")
        return default

    def _instance(self, node: ast.Call, kind: Record) -> Value:
        cls = kind.cls
        if issubclass(cls, tuple):
            return self._named_tuple(
                node, kind, {name: self.constant(it) for name, it in vars(cls)["_field_defaults"].items()}
            )
        if cls.__new__ is not object.__new__:
            raise Untranslatable(f"{cls.__name__} has its own __new__")
        preset = {name: getattr(cls, name) for name in kind.own_fields() if hasattr(cls, name)}
        constants = {name: as_value(self.constant(it)) for name, it in preset.items() if not hasattr(it, "__get__")}
        self._call_as_written(node, cls.__init__, made := self.body.new(kind, constants))
        return made

    def _named_tuple(self, node: ast.Call, kind: Record, defaults: Mapping[str, Meaning]) -> Value:
        kinds = kind.own_fields()
        given = {**defaults, **self._arguments(node, kind.cls._fields, (), kinds)}
        if lacking := [name for name in kind.cls._fields if name not in given or name not in kinds]:
            raise Untranslatable(f"{kind.cls.__name__} lacks a value or a kind for {', '.join(lacking)}")
        return self.body.new(kind, {name: as_value(value) for name, value in given.items()})

    def _built_in_method(self, node: ast.Call, name: str, receiver: Value) -> Value:
        body = self.body
        kind = receiver.kind
        if name == "_replace" and isinstance(kind, Record) and not kind.can_change and not node.args:
            return self._named_tuple(node, kind, dict(zip(kind.cls._fields, body.parts(receiver), strict=True)))
        if name == "_replace" or node.args or node.keywords:
            raise Untranslatable(f"{ast.unparse(node.func)} cannot be called so")
        bits = body.plain(receiver)
        return body.vector(name, INT, bits if isinstance(bits.kind, Bits) else body.convert(bits, _NARROWEST))

    def _built_in(self, node: ast.Call, function: Any, hint: Kind | None) -> Meaning:
        body = self.body
        name = function.__name__
        match [] if node.keywords else node.args:
            case [only] if function in (list, tuple):
                items = self.meaning(only, hint)
                return items if isinstance(only, ast.List | ast.ListComp) else self.row_of(node, items, hint)
            case [only] if function is bool:
                return self._flag(self.test(only))
            case [only] if function in _OF_ONE_VALUE:
                return _OF_ONE_VALUE[function](body, self.value(only))
            case [_] | [_, _] if function is range:
                ends = [number(0), *(body.convert(self.value(argument), INT) for argument in node.args)]
                return body.packed(ends[-2:], RANGE)
            case [_, _, *_] if function in (min, max):
                return reduce(partial(op.extreme, body, name), [self.value(argument) for argument in node.args])
        if not hasattr(library.Functions, name):
            raise Untranslatable(f"there is no {name} with these arguments")
        return self._call_as_written(node, getattr(library.Functions, name))


def all_parameters(node: ast.FunctionDef | ast.Lambda) -> list[str]:
    names, keywords = _parameters(node)
    return names + keywords


def _parameters(node: ast.FunctionDef | ast.Lambda) -> tuple[list[str], list[str]]:
    """Those that can be given in order, and the others."""
    if node.args.vararg or node.args.kwarg:
        raise Untranslatable("there is no *args and no **kwargs")
    return [it.arg for it in (*node.args.posonlyargs, *node.args.args)], [it.arg for it in node.args.kwonlyargs]


def _defaults(node: ast.FunctionDef) -> dict[str, ast.expr]:
    names, keywords = _parameters(node)
    in_order = zip(reversed(names), reversed(node.args.defaults), strict=False)
    return dict(in_order) | {name: it for name, it in zip(keywords, node.args.kw_defaults, strict=True) if it}


def _complete(given: dict[str, Meaning], node: ast.FunctionDef | ast.Lambda) -> dict[str, Meaning]:
    """In the order of the parameters."""
    if lacking := [name for name in all_parameters(node) if name not in given]:
        raise Untranslatable(f"no value is given for {', '.join(lacking)}")
    return {name: given[name] for name in all_parameters(node)}


def _kinds_for(function: Any, arguments: Sequence[Meaning]) -> Kinds:
    """The methods of lists and dictionaries take the kinds that their receiver holds."""
    kind = arguments[0].kind if arguments and isinstance(arguments[0], Value) else None
    if isinstance(kind, Row) and function in vars(library.RowMethods).values():
        return kinds_of(function) | {"item": kind.item, "wanted": kind.item}
    if isinstance(kind, Table) and function in vars(library.TableMethods).values():
        return kinds_of(function) | {"key": kind.key, "value": kind.value}
    return kinds_of(function)
