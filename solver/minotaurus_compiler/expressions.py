"""Translates expressions, all but calls."""

import ast
import builtins
import inspect
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cached_property
from types import FunctionType, ModuleType
from typing import Any

from minotaurus_compiler import library, structures
from minotaurus_compiler import operators as op
from minotaurus_compiler.emitting import DOUBLE, NONE, Body, Place, Value, number
from minotaurus_compiler.kinds import (
    BOOL,
    FLOAT,
    INT,
    RANGE,
    TEXT,
    Bits,
    Fixed,
    Kind,
    Maybe,
    Object,
    Record,
    Row,
    Shared,
    Structure,
    Table,
    Untranslatable,
    number_for,
)
from minotaurus_compiler.names import Closure, Global, Meaning, Method, Scope, Stream, Variable
from minotaurus_compiler.sources import modules_behind
from minotaurus_compiler.vectors import I1

_TO_THE_END = 2**62


class Expressions:
    """A method for each class of `ast`. A `hint` is the kind that the result will have to be, if that is known."""

    def __init__(self, body: Body, scope: Scope) -> None:
        self.body = body
        self.scope = scope

    @property
    def _is_library(self) -> bool:
        return self.scope.module is vars(library)

    def call(self, site: ast.AST, function: Any, *arguments: Meaning) -> Meaning:
        raise NotImplementedError

    def assign(self, target: ast.expr, meaning: Meaning) -> None:
        raise NotImplementedError

    def locate(self, node: ast.expr, hint: Kind | None = None) -> Meaning | Place:
        if not (translate := getattr(self, f"_{type(node).__name__}", None)):
            raise Untranslatable(f"there is no {type(node).__name__}")
        found: Meaning | Place = translate(node, hint.inner if isinstance(hint, Maybe) else hint)
        return found

    def meaning(self, node: ast.expr, hint: Kind | None = None) -> Meaning:
        found = self.locate(node, hint)
        return self.body.load(found) if isinstance(found, Place) else found

    def value(self, node: ast.expr, hint: Kind | None = None) -> Value:
        return as_value(self.meaning(node, hint))

    def test(self, node: ast.expr) -> Any:
        """A bit of machine code, or True or False if that is known already."""
        body = self.body
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                return not holds if isinstance(holds := self.test(operand), bool) else body.builder.not_(holds)
            case ast.Compare(ast.Name(name), [ast.IsNot()], [ast.Name("_MISSING")]) if self._is_library:
                return isinstance(self.scope.find(name), Variable)
        if not isinstance(node, ast.BoolOp):
            value = self.value(node)
            return op.truth(body, value) if (constant := op.known(value)) is None else bool(constant)
        first = self.test(node.values[0])
        rest = _rest_of(node)
        either = isinstance(node.op, ast.Or)
        if isinstance(first, bool):
            return first if first == either else self.test(rest)
        body.store(result := body.room(BOOL), body.flag(first))
        with body.when(body.builder.not_(first) if either else first):
            body.store(result, self._flag(self.test(rest)))
        return op.truth(body, body.load(result))

    def iterate(self, site: ast.AST, items: Meaning, each: Callable[[Meaning], object]) -> None:
        if isinstance(items, Stream):
            items.each(each)
        elif (items := self.body.present(as_value(items))).kind == RANGE:
            self.iterate(site, self.call(site, library.counting, *self.body.members(items)), each)
        elif isinstance(items.kind, Fixed):
            for part in self.body.members(items):
                each(part)
        else:
            self.iterate(site, self.call_method(site, items, "__iter__"), each)

    def call_method(self, site: ast.AST, receiver: Value, name: str, *arguments: Meaning) -> Meaning:
        if not (method := getattr(_class_of(receiver.kind), name, None)):
            raise Untranslatable(f"{receiver.kind} has no {name}")
        return self.call(site, method, receiver, *arguments)

    def once(self, each: Callable[[Callable[[Meaning], object]], object]) -> Stream:
        """A generator's text would begin anew where Python goes on from the last item, so a second use is a failure."""
        body = self.body
        body.store(begun := body.room(BOOL), body.flag(I1(0)))

        def checked(take: Callable[[Meaning], object]) -> None:
            body.fail_if(op.truth(body, body.load(begun)))
            body.store(begun, body.flag(I1(1)))
            each(take)

        return Stream(checked)

    def row_of(self, site: ast.AST, items: Meaning, hint: Kind | None) -> Value:
        """`list(items)`."""
        body = self.body
        if isinstance(items, Value) and isinstance((items := body.present(items)).kind, Row):
            return self._slice(site, items, number(0), number(_TO_THE_END))
        row = body.new(hint if isinstance(hint, Row) else Row(INT))

        def append(item: Meaning) -> None:
            nonlocal row
            if not isinstance(hint, Row):
                row = Value(Row(body.widened((*self.scope.path, id(site)), as_value(item).kind)), row.code)
            self.call_method(site, row, "append", item)

        self.iterate(site, items, append)
        return row

    def constant(self, thing: Any) -> Meaning:
        if thing is None:
            return NONE
        if type(thing) in (bool, int):
            return Value(BOOL if type(thing) is bool else INT, number(int(thing)).code)
        if type(thing) is float:
            return Value(FLOAT, DOUBLE(thing))
        if type(thing) is str:
            return Value(TEXT, number(number_for(thing)).code)
        if isinstance(thing, tuple | frozenset | dict):
            form = next(form for form in (tuple, frozenset, dict) if isinstance(thing, form))
            # The order of a set of texts differs from one process to the next.
            varies = form is frozenset and any(isinstance(item, str) for item in thing)
            items = [as_value(self.constant(item)) for item in (sorted(thing) if varies else thing)]
            return self.body.packed(items, Fixed(tuple(item.kind for item in items), form))
        return Global(thing)

    def _flag(self, holds: Any) -> Value:
        return as_value(self.constant(holds)) if isinstance(holds, bool) else self.body.flag(holds)

    # Names and their parts

    def _Constant(self, node: ast.Constant, hint: Kind | None) -> Meaning:
        return self.constant(node.value)

    def _Name(self, node: ast.Name, hint: Kind | None) -> Meaning | Place:
        if found := self.scope.find(node.id):
            return found.place or NONE if isinstance(found, Variable) else found
        if node.id not in self.scope.module and not hasattr(builtins, node.id):
            raise Untranslatable(f"{node.id} is not defined")
        self.body.program.sources |= modules_behind(self.scope.module["__name__"], node.id)
        return self.constant(node.id == "COMPILED" or self.scope.module.get(node.id, getattr(builtins, node.id, None)))

    def _NamedExpr(self, node: ast.NamedExpr, hint: Kind | None) -> Meaning:
        scope = self.scope
        value = self.value(node.value, hint)
        while scope.is_comprehension and scope.outer:
            scope = scope.outer
        type(self)(self.body, scope).assign(node.target, value)
        return value

    def _Attribute(self, node: ast.Attribute, hint: Kind | None) -> Meaning | Place:
        found = self.meaning(node.value)
        if isinstance(found, Global) and isinstance(found.target, ModuleType):
            self.body.program.sources |= modules_behind(found.target.__name__, node.attr)
            return self.constant(getattr(found.target, node.attr))
        return self.attribute(node, self.body.present(as_value(found)), node.attr)

    def attribute(self, node: ast.AST, owner: Value, name: str) -> Meaning | Place:
        body = self.body
        kind = owner.kind
        if isinstance(kind, Structure):
            return structures.field(body, owner, name)
        if kind == RANGE and name in ("start", "stop"):
            return body.members(owner)[name == "stop"]
        if isinstance(kind, Row) and name in ("heap", "item_size"):
            return body.heap if name == "heap" else number(kind.item.size)
        if name in ("bit_count", "bit_length", "_replace"):
            return Method(name, owner)
        if isinstance(kind, Record):
            body.program.sources.add(kind.cls.__module__)
        member = inspect.getattr_static(_class_of(kind), name, None)
        if isinstance(member, cached_property):
            with body.when(body.builder.not_(body.is_there(body.read(owner, name)))):
                worked_out = as_value(self.call(node, member.func, owner))
                body.store(body.field(owner, name), worked_out)
            return body.present(body.read(owner, name))
        if member is None or (isinstance(kind, Object) and name in kind.fields):
            return body.field(owner, name)
        if isinstance(member, property):
            return self.call(node, member.fget, owner)
        return Method(member, owner) if isinstance(member, FunctionType) else self.constant(member)

    def _Subscript(self, node: ast.Subscript, hint: Kind | None) -> Meaning | Place:
        body = self.body
        kind = (whole := body.present(self.value(node.value))).kind
        if isinstance(node.slice, ast.Slice) and not node.slice.step:
            ends = (node.slice.lower, 0), (node.slice.upper, _TO_THE_END)
            start, stop = (self.value(end) if end else number(default) for end, default in ends)
            if isinstance(kind, Row):
                return self._slice(node, whole, start, stop)
            return body.packed(body.parts(whole)[_known(start) : _known(stop)])
        return self.item(node, whole, self.value(node.slice))

    def item(self, site: ast.AST, whole: Value, index: Value) -> Meaning | Place:
        if isinstance(whole.kind, Row):
            return self.body.item(whole, index)
        if isinstance(whole.kind, Table):
            return self.call_method(site, whole, "__getitem__", index)
        if isinstance(whole.kind, Structure):
            return structures.item(self.body, whole, index)
        return op.item_of(self.body, whole, index)

    def _slice(self, site: ast.AST, row: Value, start: Value, stop: Value) -> Value:
        assert isinstance(row.kind, Row)
        self.call_method(site, copy := self.body.new(Row(row.kind.item)), "fill", row, start, stop)
        return copy

    # Operators

    def _UnaryOp(self, node: ast.UnaryOp, hint: Kind | None) -> Value:
        if isinstance(node.op, ast.Not):
            return self._flag(self.test(node))
        return op.unary(self.body, node.op, self.value(node.operand))

    def _BinOp(self, node: ast.BinOp, hint: Kind | None) -> Value:
        match node:
            case ast.BinOp(ast.BinOp(bits, ast.RShift(), index), ast.BitAnd(), ast.Constant(1)):
                return self._bit(bits, index)
            case ast.BinOp(ast.BinOp() as wide, ast.BitAnd(), ast.Name() | ast.Constant() as mask):
                with self.body.unreached():
                    constant = op.known(self.value(mask))
                if constant is not None and constant >= 0:
                    return op.arithmetic(self.body, node.op, self._low_bits(wide), self.value(mask))
        hint = hint if isinstance(hint, Row) else None
        return self.operate(node, node.op, self.value(node.left, hint), self.value(node.right, hint))

    def _low_bits(self, node: ast.expr) -> Value:
        if not isinstance(node, ast.BinOp) or not isinstance(node.op, op.KEEP_LOW_BITS):
            return self.value(node)
        return op.arithmetic(self.body, node.op, self._low_bits(node.left), self._low_bits(node.right), may_wrap=True)

    def _bit(self, bits: ast.expr, index: ast.expr) -> Value:
        """`bits >> index & 1`. Wide bits are read where they lie, unless working out the index could change them."""
        body = self.body
        place = self.locate(bits)
        is_quiet = not any(isinstance(part, ast.Call | ast.NamedExpr) for part in ast.walk(index))
        if not (isinstance(place, Place) and isinstance(place.kind, Bits | Shared) and is_quiet):
            value = body.present(body.load(place) if isinstance(place, Place) else as_value(place))
            if not isinstance(value.kind, Bits | Shared):
                return op.arithmetic(
                    body, ast.BitAnd(), op.arithmetic(body, ast.RShift(), value, self.value(index)), number(1)
                )
            body.store(place := body.room(value.kind), value)
        return op.bit_of(body, place, self.value(index))

    def operate(self, site: ast.AST, operator: ast.operator, left: Value, right: Value) -> Value:
        if not isinstance(left.kind, Row):
            return op.arithmetic(self.body, operator, left, right)
        if not isinstance(operator, ast.Add) or isinstance(site, ast.AugAssign):
            raise Untranslatable("a list can only be added to another; to change it, use extend")
        self.call_method(site, both := self.row_of(site, left, None), "extend", right)
        return both

    def _Compare(self, node: ast.Compare, hint: Kind | None) -> Value:
        body = self.body
        left = self.value(node.left)
        result = body.room(BOOL)
        after = body.block()
        for operator, operand in zip(node.ops, node.comparators, strict=True):
            right = self.value(operand)
            if isinstance(operator, ast.In | ast.NotIn):
                holds = self._contains(node, body.present(right), left)
                holds = holds if isinstance(operator, ast.In) else body.builder.not_(holds)
            else:
                holds = op.compare(body, operator, left, right)
            body.store(result, body.flag(holds))
            if operand is not node.comparators[-1]:
                with body.when(body.builder.not_(holds)):
                    body.go(after)
            left = right
        body.go(after, after)
        return body.load(result)

    def _contains(self, site: ast.AST, items: Value, item: Value) -> Any:
        body = self.body
        if not isinstance(items.kind, Fixed):
            return op.truth(body, as_value(self.call_method(site, items, "__contains__", item)))
        parts = body.members(items)
        if items.kind == RANGE:
            item = body.convert(item, INT)
            return body.all_of(
                [op.compare(body, ast.LtE(), parts[0], item), op.compare(body, ast.Lt(), item, parts[1])]
            )
        return body.builder.not_(body.all_of([op.compare(body, ast.NotEq(), item, part) for part in parts]))

    def _BoolOp(self, node: ast.BoolOp, hint: Kind | None) -> Value:
        body = self.body
        first = self.value(node.values[0], hint)
        holds = op.truth(body, first)

        def rest() -> Value:
            return self.value(_rest_of(node), hint)

        if isinstance(node.op, ast.Or):
            return self._either(node, holds, lambda: body.present(first), rest)
        is_instance = isinstance(first.kind, Maybe) and isinstance(first.kind.inner, Record)
        return self._either(node, holds, rest, lambda: NONE if is_instance else first)

    def _IfExp(self, node: ast.IfExp, hint: Kind | None) -> Meaning:
        if isinstance(holds := self.test(node.test), bool):
            return self.meaning(node.body if holds else node.orelse, hint)

        def branch(taken: ast.expr) -> Value:
            return self.body.convert(self.value(taken, hint), hint if isinstance(hint, Shared) else None)

        return self._either(node, holds, lambda: branch(node.body), lambda: branch(node.orelse))

    def _either(self, site: ast.expr, holds: Any, yes: Callable[[], Value], no: Callable[[], Value]) -> Value:
        body = self.body
        result = Variable(body, (*self.scope.path, id(site)))
        after = body.block()
        with body.when(holds):
            result.set(yes())
            body.go(after)
        result.set(no())
        body.go(after, after)
        return result.get()

    # Collections

    def _Tuple(self, node: ast.Tuple, hint: Kind | None) -> Value:
        hints = hint.items if isinstance(hint, Fixed) else ()
        items = [as_value(item) for item in self.unpacked(node.elts, hints)]
        return self.body.packed(list(map(self.body.convert, items, hints)) if len(hints) == len(items) else items)

    def unpacked(self, nodes: Sequence[ast.expr], hints: Sequence[Kind | None]) -> list[Meaning]:
        items: list[Meaning] = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                items += self.body.parts(self.value(node.value))
            else:
                items.append(self.meaning(node, hints[len(items)] if len(items) < len(hints) else None))
        return items

    def _List(self, node: ast.List, hint: Kind | None) -> Value:
        def each(take: Callable[[Meaning], object]) -> None:
            for item in node.elts:
                if isinstance(item, ast.Starred):
                    self.iterate(item, self.meaning(item.value), take)
                else:
                    take(self.value(item))

        return self.row_of(node, Stream(each), hint)

    def _ListComp(self, node: ast.ListComp, hint: Kind | None) -> Value:
        return self.row_of(node, self._GeneratorExp(node, hint), hint)

    def _GeneratorExp(self, node: ast.GeneratorExp | ast.ListComp, hint: Kind | None) -> Stream:
        # Python works out what the first loop goes over at once, and all else when it is asked for an item.
        item = hint.item if isinstance(hint, Row) else None
        first = self.meaning(node.generators[0].iter)
        return self.once(lambda take: self._loops(first, node.generators, lambda it: take(it.meaning(node.elt, item))))

    def _Dict(self, node: ast.Dict, hint: Kind | None) -> Value:
        if not isinstance(hint, Table):
            raise Untranslatable("a dictionary must have its kind declared")
        table = self.body.new(hint)
        for key, value in zip(node.keys, node.values, strict=True):
            if not key:
                raise Untranslatable("there is no **")
            self.call_method(node, table, "__setitem__", self.value(key), self.value(value))
        return table

    def _DictComp(self, node: ast.DictComp, hint: Kind | None) -> Value:
        table = self._Dict(ast.Dict([], []), hint)

        def put(inner: Expressions) -> None:
            inner.call_method(node, table, "__setitem__", inner.value(node.key), inner.value(node.value))

        self._loops(self.meaning(node.generators[0].iter), node.generators, put)
        return table

    def _loops(self, items: Meaning, loops: list[ast.comprehension], innermost: Callable[..., object]) -> None:
        loop, *others = loops
        scope = Scope(
            self.scope.module,
            (*self.scope.path, id(loop)),
            self.scope,
            is_comprehension=True,
        )
        body = self.body
        inner = type(self)(self.body, scope)

        def each(item: Meaning) -> None:
            inner.assign(loop.target, item)
            with ExitStack() as conditions:
                for condition in loop.ifs:
                    holds = inner.test(condition)
                    conditions.enter_context(body.when(I1(holds) if isinstance(holds, bool) else holds))
                if others:
                    inner._loops(inner.meaning(others[0].iter), others, innermost)
                else:
                    innermost(inner)

        self.iterate(loop.iter, items, each)

    def _Lambda(self, node: ast.Lambda, hint: Kind | None) -> Closure:
        return Closure(node, self.scope)


def as_value(meaning: Meaning) -> Value:
    if not isinstance(meaning, Value):
        raise Untranslatable(f"a {type(meaning).__name__} can be passed on and called, but not kept")
    return meaning


def _known(value: Value) -> int:
    if (constant := op.known(value)) is None:
        raise Untranslatable("a tuple of fixed length is sliced only by constants")
    return constant


def _class_of(kind: Kind) -> Any:
    if isinstance(kind, Record):
        return kind.cls
    return library.RowMethods if isinstance(kind, Row) else library.TableMethods if isinstance(kind, Table) else object


def _rest_of(node: ast.BoolOp) -> ast.expr:
    """Made once, since variables are known by their nodes."""
    if len(node.values) > 2:
        node.values[1:] = [ast.copy_location(ast.BoolOp(node.op, node.values[1:]), node)]
    return node.values[1]
