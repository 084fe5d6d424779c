"""Translates expressions, all but calls and the displays of tuples, lists and dictionaries."""

import ast
import builtins
import inspect
from collections.abc import Callable
from functools import cached_property
from types import FunctionType, ModuleType
from typing import Any

from minotaurus_compiler.errors import Reason, Untranslatable
from minotaurus_compiler.kinds import (
    BOOL,
    FLOAT,
    INT,
    RANGE,
    TEXT,
    UNSET,
    Bits,
    Fixed,
    Kind,
    Maybe,
    Object,
    Record,
    Row,
    Shared,
    Table,
    number_for,
)
from minotaurus_compiler.translating import library, operators as op, wide
from minotaurus_compiler.translating.body import Body
from minotaurus_compiler.translating.emitting import DOUBLE, NONE, Place, Value, number
from minotaurus_compiler.translating.formulas import Formula
from minotaurus_compiler.translating.names import Closure, Global, Meaning, Method, Scope, Stream, Variable
from minotaurus_compiler.translating.sources import unset_flags
from minotaurus_compiler.translating.vectors import I1, I64

_TO_THE_END = 2**62
_VIEWS = ("keys", "values", "items")


class Expressions:
    """Translates the expressions of one scope, by a method named after each class of `ast`.

    A `hint` is the kind that the result will have to be, if that is known. A `site` is the node being translated,
    which tells apart the variables of functions that are written out there.
    """

    def __init__(self, body: Body, scope: Scope) -> None:
        self.body = body
        self.scope = scope

    @property
    def _is_library(self) -> bool:
        return self.scope.module is vars(library) or self.scope.module is vars(wide)

    def call(self, site: ast.AST, function: Any, *arguments: Meaning) -> Meaning:
        """Calls a Python function. `Calls` has it."""
        raise NotImplementedError

    def assign(self, target: ast.expr, meaning: Meaning) -> None:
        """`target = meaning`. `Statements` has it."""
        raise NotImplementedError

    def locate(self, node: ast.expr, hint: Kind | None = None) -> Meaning | Place:
        """What an expression stands for; or, if it is a variable, a field or an item, where that is kept."""
        if not (translate := getattr(self, f"_{type(node).__name__}", None)):
            raise Untranslatable(f"there is no {type(node).__name__}")
        found: Meaning | Place = translate(node, hint.inner if isinstance(hint, Maybe) else hint)
        return found

    def meaning(self, node: ast.expr, hint: Kind | None = None) -> Meaning:
        """What an expression stands for: a value, a function or a generator."""
        found = self.locate(node, hint)
        if isinstance(found, Value):
            return self.body.worked_out(found)
        return self.body.load(found) if isinstance(found, Place) else found

    def fleeting(self, node: ast.expr, hint: Kind | None = None) -> Meaning:
        """As `meaning`, for use before anything else is worked out. A wide value is not copied."""
        found = self.locate(node, hint)
        return self.body.view(found) if isinstance(found, Place) else found

    def value(self, node: ast.expr, hint: Kind | None = None) -> Value:
        """The value of an expression."""
        return as_value(self.meaning(node, hint))

    def operand(self, node: ast.expr, later: ast.expr | None = None, hint: Kind | None = None) -> Value:
        """The value, for use straight after `later` is worked out. A wide one is copied only if that may change it."""
        found = self.locate(node, hint)
        if not isinstance(found, Place):
            value = as_value(found)
            is_formula = isinstance(value.code, Formula)
            if is_formula and later and (_may_assign(later) or self._may_change_objects(later)):
                return self.body.worked_out(value)
            return value
        if found.kind.is_wide and not (later and self._may_change(later, found)):
            return self.body.view(found)
        return self.body.load(found)

    def _may_change(self, node: ast.expr, place: Place) -> bool:
        """Whether working out the expression could change what is in the place."""
        return self._may_change_objects(node) if place.owner else _may_assign(node)

    def _may_change_objects(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Name | ast.Constant):
            return False
        before = self.body.changes
        with self.body.unreached():
            self.meaning(node)
        return self.body.changes != before

    def test(self, node: ast.expr) -> Any:
        """The condition of an `if`: a bit of machine code, or True or False if that is known already."""
        body = self.body
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                holds = self.test(operand)
                return not holds if isinstance(holds, bool) else body.builder.not_(holds)
            case ast.Compare(ast.Name(name), [ast.IsNot()], [ast.Name("_MISSING")]) if self._is_library:
                return isinstance(self.scope.find(body, name), Variable)
        if not isinstance(node, ast.BoolOp):
            value = self.operand(node)
            constant = op.known(value)
            return op.truth(body, value) if constant is None else bool(constant)
        first = self.test(node.values[0])
        rest = _rest_of(node)
        either = isinstance(node.op, ast.Or)
        if isinstance(first, bool):
            return first if first == either else self.test(rest)
        result = body.room(BOOL)
        body.store(result, body.flag(first))
        with body.when(body.builder.not_(first) if either else first):
            body.store(result, self._flag(self.test(rest)))
        return op.truth(body, body.load(result))

    def iterate(self, site: ast.AST, items: Meaning, each: Callable[[Meaning], object]) -> None:
        """Writes a loop over the items, whose body is what `each` writes."""
        items = self.iterable(site, items)
        if isinstance(items, Stream):
            items.each(each)
            return
        items = as_value(items)
        if items.kind == RANGE:
            self.iterate(site, self.call(site, library.counting, *self.body.members(items)), each)
        elif isinstance(items.kind, Fixed):
            for part in self.body.members(items):
                each(part)
        else:
            self.iterate(site, self.call_method(site, items, "__iter__"), each)

    def iterable(self, site: ast.AST, items: Meaning) -> Meaning:
        """What Python's `iter` does at once: it refuses None, and notes the length of a dictionary."""
        if not isinstance(items, Value):
            return items
        items = self.body.present(items)
        if isinstance(items.kind, Table):
            return self.call(site, library.TableViews.keys, items, op.length(self.body, items))
        return items

    def call_method(self, site: ast.AST, receiver: Value, name: str, *arguments: Meaning) -> Meaning:
        """`receiver.name(*arguments)`."""
        if not (method := getattr(_class_of(receiver.kind), name, None)):
            raise Untranslatable(f"{receiver.kind} has no {name}")
        return self.call(site, method, receiver, *arguments)

    def once(self, each: Callable[[Callable[[Meaning], object]], object]) -> Stream:
        """The generator whose loop `each` writes.

        Its text would begin anew where Python goes on from the last item, so a second use is a failure.
        """
        body = self.body
        begun = body.room(BOOL)
        body.store(begun, body.flag(I1(0)))

        def checked(take: Callable[[Meaning], object]) -> None:
            body.fail_if(op.truth(body, body.load(begun)), Reason.SECOND_USE)
            body.store(begun, body.flag(I1(1)))
            consumers_line = body.line

            def take_in_its_line(item: Meaning) -> None:
                generators_line = body.line
                body.line = consumers_line
                take(item)
                body.line = generators_line

            each(take_in_its_line)

        return Stream(checked)

    def row_of(self, site: ast.AST, items: Meaning, hint: Kind | None) -> Value:
        """`list(items)`."""
        body = self.body
        items = self.iterable(site, items)
        if isinstance(items, Value) and isinstance(items.kind, Row):
            copy = self._slice(site, items, number(0), number(_TO_THE_END))
            body.fill(copy, "is_tuple", body.flag(I1(0)))
            return copy
        row = body.new(hint if isinstance(hint, Row) else Row(INT))

        def append(item: Meaning) -> None:
            nonlocal row
            if not isinstance(hint, Row):
                row = Value(Row(body.widened((*self.scope.path, id(site)), as_value(item).kind)), row.code)
            self.call_method(site, row, "append", item)

        self.iterate(site, items, append)
        return row

    def constant(self, thing: Any) -> Meaning:
        """What stands for a Python value that is known while compiling."""
        if thing is None:
            return NONE
        if type(thing) in (bool, int):
            return Value(BOOL if type(thing) is bool else INT, number(int(thing)).code)
        if type(thing) is float:
            return Value(FLOAT, DOUBLE(thing))
        if type(thing) is str:
            self.body.program.texts.add(thing)
            return Value(TEXT, number(number_for(thing)).code)
        if isinstance(thing, tuple) and hasattr(thing, "_fields"):
            fields = {name: as_value(self.constant(getattr(thing, name))) for name in thing._fields}
            return self.body.new(Record(type(thing), self.body.program.size_class), fields)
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
        found = self.scope.find(self.body, node.id)
        if isinstance(found, Variable):
            assert found.place
            return found.place
        if found:
            return found
        if node.id == "COMPILED":
            return self.constant(True)
        if node.id not in self.scope.module and not hasattr(builtins, node.id):
            raise Untranslatable(f"{node.id} is not defined")
        return self.constant(self.scope.module.get(node.id, getattr(builtins, node.id, None)))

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
            return self.constant(getattr(found.target, node.attr))
        return self.attribute(node, self.body.present(as_value(found)), node.attr)

    def attribute(self, node: ast.AST, owner: Value, name: str) -> Meaning | Place:
        """`owner.name`."""
        body = self.body
        kind = owner.kind
        if kind == RANGE and name in ("start", "stop"):
            return body.members(owner)[name == "stop"]
        if isinstance(kind, Row) and name in ("heap", "item_size"):
            return body.heap if name == "heap" else number(kind.item.size)
        if name in ("bit_count", "bit_length", "_replace") or (isinstance(kind, Table) and name in _VIEWS):
            return Method(name, owner)
        member = inspect.getattr_static(_class_of(kind), name, None)
        if isinstance(member, cached_property):
            with body.when(body.builder.not_(body.is_there(body.read(owner, name)))):
                worked_out = as_value(self.call(node, member.func, owner))
                body.store(body.field(owner, name), worked_out)
            return body.present(body.read(owner, name))
        if member is None or (isinstance(kind, Object) and name in kind.fields):
            if isinstance(kind, Record) and name in unset_flags(kind):
                with body.when(body.builder.load(body.program.is_made(kind))):
                    unset = body.builder.and_(body.read(owner, UNSET).code, I64(unset_flags(kind)[name]))
                    body.fail_if(body.builder.icmp_unsigned("!=", unset, I64(0)), Reason.UNSET)
            return body.field(owner, name)
        if isinstance(member, property):
            return self.call(node, member.fget, owner)
        return Method(member, owner) if isinstance(member, FunctionType) else self.constant(member)

    def _Subscript(self, node: ast.Subscript, hint: Kind | None) -> Meaning | Place:
        body = self.body
        whole = body.present(self.value(node.value))
        kind = whole.kind
        if isinstance(node.slice, ast.Slice) and not node.slice.step:
            ends = (node.slice.lower, 0), (node.slice.upper, _TO_THE_END)
            start, stop = (self.value(end) if end else number(default) for end, default in ends)
            if isinstance(kind, Row):
                return self._slice(node, whole, start, stop)
            return body.packed(body.parts(whole)[_known(start) : _known(stop)])
        return self.item(node, whole, self.value(node.slice))

    def item(self, site: ast.AST, whole: Value, index: Value) -> Meaning | Place:
        """`whole[index]`."""
        if isinstance(whole.kind, Row):
            return self.body.item(whole, index)
        if isinstance(whole.kind, Table):
            return self.call_method(site, whole, "__getitem__", index)
        return op.item_of(self.body, whole, index)

    def _slice(self, site: ast.AST, row: Value, start: Value, stop: Value) -> Value:
        copy = self._empty_like(row)
        self.call_method(site, copy, "fill", row, start, stop)
        return copy

    def _empty_like(self, row: Value) -> Value:
        assert isinstance(row.kind, Row)
        return self.body.new(Row(row.kind.item), {"is_tuple": self.body.read(row, "is_tuple")})

    # Operators

    def _UnaryOp(self, node: ast.UnaryOp, hint: Kind | None) -> Value:
        if isinstance(node.op, ast.Not):
            return self._flag(self.test(node))
        return op.unary(self.body, node.op, self.operand(node.operand))

    def _BinOp(self, node: ast.BinOp, hint: Kind | None) -> Value:
        match node:
            case ast.BinOp(ast.BinOp(bits, ast.RShift(), index), ast.BitAnd(), ast.Constant(1)):
                return self._bit(bits, index)
            case ast.BinOp(ast.BinOp() as large, ast.BitAnd(), ast.Name() | ast.Constant() as mask):
                with self.body.unreached():
                    constant = op.known(self.value(mask))
                if constant is not None and constant >= 0:
                    return op.arithmetic(self.body, node.op, self._low_bits(large), self.value(mask))
        hint = hint if isinstance(hint, Row) else None
        left = self.operand(node.left, node.right, hint)
        return self.operate(node, node.op, left, self.operand(node.right, hint=hint))

    def _low_bits(self, node: ast.expr) -> Value:
        """Under a constant mask, sums and products may wrap round, as a hash wants them to."""
        if not isinstance(node, ast.BinOp) or not isinstance(node.op, op.KEEP_LOW_BITS):
            return self.value(node)
        return op.arithmetic(self.body, node.op, self._low_bits(node.left), self._low_bits(node.right), may_wrap=True)

    def _bit(self, bits: ast.expr, index: ast.expr) -> Value:
        """`bits >> index & 1`. Wide bits are read where they lie, unless working out the index could change them."""
        body = self.body
        place = self.locate(bits)
        if not isinstance(place, Place) or not isinstance(place.kind, Bits) or self._may_change(index, place):
            value = body.present(body.load(place) if isinstance(place, Place) else as_value(place))
            if not isinstance(value.kind, Bits | Shared):
                return op.arithmetic(
                    body, ast.BitAnd(), op.arithmetic(body, ast.RShift(), value, self.value(index)), number(1)
                )
            place = body.room(value.kind)
            body.store(place, value)
        return op.bit_of(body, place, self.value(index))

    def operate(self, site: ast.AST, operator: ast.operator, left: Value, right: Value) -> Value:
        """`left operator right`, of numbers, masks or rows."""
        if not isinstance(left.kind, Row):
            return op.arithmetic(self.body, operator, left, right)
        if not isinstance(operator, ast.Add | ast.Mult) or isinstance(site, ast.AugAssign):
            raise Untranslatable("a list can only be added to another, or repeated; to change it, use extend")
        if isinstance(operator, ast.Mult):
            result = self._empty_like(left)
            self.call_method(site, result, "repeat", left, right)
        else:
            result = self._slice(site, left, number(0), number(_TO_THE_END))
            self.call_method(site, result, "extend", right)
        return result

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
        holds = self.test(node.test)
        if isinstance(holds, bool):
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

    def _Lambda(self, node: ast.Lambda, hint: Kind | None) -> Closure:
        return Closure(node, self.scope)


def as_value(meaning: Meaning) -> Value:
    """Refuses a function or a generator where a value is needed."""
    if not isinstance(meaning, Value):
        raise Untranslatable(f"a {type(meaning).__name__} can be passed on and called, but not kept")
    return meaning


def _may_assign(node: ast.expr) -> bool:
    """A generator that is used here may hold an assignment too, wherever it was written."""
    return any(isinstance(part, ast.NamedExpr | ast.Call | ast.comprehension) for part in ast.walk(node))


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
