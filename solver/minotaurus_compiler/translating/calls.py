"""Translates calls."""

import ast
import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from types import FunctionType
from typing import Any

from minotaurus_compiler.errors import Untranslatable
from minotaurus_compiler.kinds import (
    CALLBACK,
    FLOAT,
    INT,
    RANGE,
    UNSET,
    Kind,
    Maybe,
    Record,
    Row,
    SizeClass,
    Table,
    kinds_of,
)
from minotaurus_compiler.translating import library, operators as op
from minotaurus_compiler.translating.body import Body
from minotaurus_compiler.translating.displays import Displays
from minotaurus_compiler.translating.emitting import Value, number
from minotaurus_compiler.translating.expressions import as_value
from minotaurus_compiler.translating.names import Closure, Global, Meaning, Method, Scope
from minotaurus_compiler.translating.sources import definition_of, unset_flags
from minotaurus_compiler.translating.vectors import I1

Kinds = Mapping[str, Kind | None]

_OF_ONE_VALUE: dict[object, Callable[[Body, Value], Value]] = {
    len: op.length,
    abs: op.absolute,
    math.sqrt: op.square_root,
    int: op.whole_number,
    float: lambda body, value: body.convert(value, FLOAT),
}
_BUILT_INS = {member.__func__ for member in vars(library.Functions).values() if isinstance(member, staticmethod)}


class Calls(Displays):
    """Adds calls of functions, methods, classes and built-ins to the expressions."""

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
                return self._instance(node, Record(cls, body.program.size_class))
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
        kinds = _kinds_for(function, receiver, self.body.program.size_class)
        given = self._arguments(node, names[len(receiver) :], keywords, kinds)
        return self._enter(node, function, {**dict(zip(names, receiver, strict=False)), **given})

    def call(self, site: ast.AST, function: Any, *arguments: Meaning) -> Meaning:
        """Calls a Python function with these arguments, in order."""
        names, _ = _parameters(definition_of(function))
        return self._enter(site, function, dict(zip(names, arguments, strict=False)))

    def _enter(self, site: ast.AST, function: Any, given: dict[str, Meaning]) -> Meaning:
        """A generator, and a function that takes or gives no fixed kind, is written out in its caller."""
        body = self.body
        node = definition_of(function)
        kinds = _kinds_for(function, list(given.values()), body.program.size_class)
        if function in op.PRIMITIVES:
            return op.PRIMITIVES[function](body, *map(as_value, given.values()))
        path = (*self.scope.path, id(site), id(node))
        if function in _BUILT_INS:
            given |= {name: self.iterable(site, given[name]) for name in ("items", "others") if name in given}
        if function is library.RowMethods.extend and _is_row(given.get("items")):
            row = body.present(as_value(given["items"]))
            given["items"] = self.call(site, library.first_items, row, op.length(body, row))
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
        is_global = isinstance(node, ast.Name | ast.Attribute)
        if isinstance(default, Value) and default.kind.holds_objects and not is_global:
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
        flags = unset_flags(kind)
        if not all(flags.values()):
            raise Untranslatable(f"{cls.__name__}.__init__ must set more of its fields before it uses the instance")
        made = self.body.new(kind, {**constants, UNSET: number(sum(flags.values()))})
        self._call_as_written(node, cls.__init__, made)
        return made

    def _named_tuple(self, node: ast.Call, kind: Record, defaults: Mapping[str, Meaning]) -> Value:
        kinds = kind.own_fields()
        given = {**defaults, **self._arguments(node, kind.cls._fields, (), kinds)}
        if lacking := [name for name in kind.cls._fields if name not in given or name not in kinds]:
            raise Untranslatable(f"{kind.cls.__name__} lacks a value or a kind for {', '.join(lacking)}")
        return self.body.new(kind, {name: as_value(value) for name, value in given.items()})

    def _built_in_method(self, node: ast.Call, name: str, receiver: Value) -> Meaning:
        body = self.body
        kind = receiver.kind
        if name == "_replace" and isinstance(kind, Record) and not kind.can_change and not node.args:
            return self._named_tuple(node, kind, dict(zip(kind.cls._fields, body.parts(receiver), strict=True)))
        if name == "_replace" or node.args or node.keywords:
            raise Untranslatable(f"{ast.unparse(node.func)} cannot be called so")
        if isinstance(kind, Table):
            return self.call(node, getattr(library.TableViews, name), receiver, op.length(body, receiver))
        return op.count_bits(body, name, receiver)

    def _built_in(self, node: ast.Call, function: Any, hint: Kind | None) -> Meaning:
        body = self.body
        name = function.__name__
        match [] if node.keywords else node.args:
            case [only] if function in (list, tuple):
                items = self.meaning(only, hint)
                is_new = isinstance(only, ast.List | ast.ListComp)
                row = as_value(items) if is_new else self.row_of(node, items, hint)
                body.store(body.field(row, "is_tuple"), body.flag(I1(function is tuple)))
                return row
            case [only] if function is reversed:
                items = body.present(self.value(only))
                if isinstance(items.kind, Table):
                    raise Untranslatable("a dictionary cannot be reversed")
                return self.call(node, library.backwards, items, op.length(body, items))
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
    """The names of a function's parameters, in order."""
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


def _is_row(meaning: Meaning | None) -> bool:
    if not isinstance(meaning, Value):
        return False
    return isinstance(meaning.kind.inner if isinstance(meaning.kind, Maybe) else meaning.kind, Row)


def _kinds_for(function: Any, arguments: Sequence[Meaning], size_class: SizeClass) -> Kinds:
    """The methods of lists and dictionaries take the kinds that their receiver holds."""
    kind = arguments[0].kind if arguments and isinstance(arguments[0], Value) else None
    if isinstance(kind, Row) and function in vars(library.RowMethods).values():
        return kinds_of(function, size_class) | {"item": kind.item, "wanted": kind.item}
    if isinstance(kind, Table) and function in vars(library.TableMethods).values():
        return kinds_of(function, size_class) | {"key": kind.key, "value": kind.value}
    return kinds_of(function, size_class)
