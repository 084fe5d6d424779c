"""What Python's operators do to each kind of value."""

import ast
import math
from collections.abc import Callable
from functools import reduce
from types import FunctionType
from typing import Any

from minotaurus_compiler.errors import Reason, Untranslatable
from minotaurus_compiler.kinds import (
    BOOL,
    FLOAT,
    INT,
    NOTHING,
    RANGE,
    Bits,
    Fixed,
    Maybe,
    OneBit,
    Record,
    Row,
    Shared,
    Table,
    Unordered,
    Word,
    join,
    loose_bits,
)
from minotaurus_compiler.translating import library
from minotaurus_compiler.translating.body import EXACT_AS_FLOAT, Body
from minotaurus_compiler.translating.emitting import DOUBLE, NONE, Place, Value, copy_memory, number
from minotaurus_compiler.translating.vectors import I1, I64, intrinsic

_BITWISE: dict[type, str] = {ast.BitAnd: "and_", ast.BitOr: "or_", ast.BitXor: "xor"}
_SHIFTS: dict[type, str] = {ast.LShift: "shl", ast.RShift: "ashr"}
_SUMS: dict[type, str] = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul"}
_ORDERS: dict[type, str] = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
KEEP_LOW_BITS = (*_BITWISE, *_SUMS)
"""The low bits of their results depend only on the low bits of their operands."""


def known(value: Value) -> int | None:
    """Its number, if that is known while compiling."""
    constant = getattr(value.code, "constant", None) if isinstance(value.kind, Word) else None
    return constant if isinstance(constant, int) else None


def arithmetic(body: Body, operator: ast.operator, left: Value, right: Value, may_wrap: bool = False) -> Value:
    """`left operator right`. A number that outgrows its word is a failure, unless only its low bits are wanted."""
    builder = body.builder
    sign = type(operator)
    if sign in _BITWISE:
        return _bitwise(body, _BITWISE[sign], body.present(left), body.present(right))
    left = body.plain(left)
    right = body.plain(right)
    if sign in _SHIFTS:
        return _shifted(body, _SHIFTS[sign], left, body.convert(right, INT))
    if sign is ast.Div or (sign in _SUMS and FLOAT in (left.kind, right.kind)):
        return _float_arithmetic(body, sign, left, right)
    one = body.convert(left, INT).code
    other = body.convert(right, INT).code
    if sign in _SUMS and may_wrap:
        return Value(INT, getattr(builder, _SUMS[sign])(one, other))
    if sign in _SUMS:
        outcome = getattr(builder, f"s{_SUMS[sign]}_with_overflow")(one, other)
        body.fail_if(builder.extract_value(outcome, 1), Reason.OVERFLOW)
        return Value(INT, builder.extract_value(outcome, 0))
    if sign not in (ast.FloorDiv, ast.Mod):
        raise Untranslatable(f"there is no {sign.__name__}")
    body.fail_if(builder.icmp_signed("<=", other, I64(0)), Reason.DIVISOR)
    # Python rounds down, and the processor towards zero.
    floor = builder.add(builder.sdiv(one, other), builder.ashr(builder.srem(one, other), I64(63)))
    return Value(INT, floor if sign is ast.FloorDiv else builder.sub(one, builder.mul(floor, other)))


def _float_arithmetic(body: Body, sign: type, left: Value, right: Value) -> Value:
    builder = body.builder
    one = body.convert(left, FLOAT).code
    other = body.convert(right, FLOAT).code
    if sign is ast.Div:
        body.fail_if(builder.fcmp_ordered("==", other, DOUBLE(0)), Reason.DIVISOR)
    result = getattr(builder, f"f{_SUMS.get(sign, 'div')}")(one, other)
    # Python may have an int where machine code has a float, and the two part ways once floats skip whole numbers.
    size = intrinsic(builder, "fabs.f64", DOUBLE, result)
    with body.when(builder.fcmp_unordered(">=", size, DOUBLE(EXACT_AS_FLOAT)), rarely=True):
        body.fail_if(builder.fcmp_unordered("!=", size, DOUBLE(math.inf)), Reason.FLOAT)
    return Value(FLOAT, result)


def _bitwise(body: Body, operation: str, left: Value, right: Value) -> Value:
    # `1 << n` stays as it is until it is known how wide it must be.
    left, right = (it if isinstance(it.kind, OneBit) else body.plain(it) for it in (left, right))
    kind = join(left.kind, right.kind)
    if isinstance(kind, OneBit):
        kind = kind.loose
    sources = (*left.sources, *right.sources)[:2]
    left = body.convert(left, kind)
    right = body.convert(right, kind)
    if isinstance(kind, Bits):
        return body.mask(operation, kind, left, right)._replace(sources=sources)
    if kind not in (BOOL, INT):
        raise Untranslatable(f"{kind} has no bits")
    return Value(kind, getattr(body.builder, operation)(left.code, right.code))


def _shifted(body: Body, way: str, bits: Value, count: Value) -> Value:
    builder = body.builder
    body.fail_if(builder.icmp_signed("<", count.code, I64(0)), Reason.COUNT)
    if isinstance(bits.kind, Bits):
        bits = body.worked_out(bits)
        if way == "shl":
            body.fail_if(builder.trunc(body.mask("shift_overflows", BOOL, bits, count).code, I1), Reason.WIDTH)
        return body.mask(way, bits.kind, bits, count)
    bits = body.convert(bits, INT)
    if way == "ashr":
        return Value(INT, builder.ashr(bits.code, intrinsic(builder, "umin.i64", I64, count.code, I64(63))))
    steps = known(count)
    constant = known(bits)
    if steps is not None and 0 <= steps < 63:
        if constant is None:
            return arithmetic(body, ast.Mult(), bits, number(1 << steps))
        if (constant << steps).bit_length() < 64:
            return number(constant << steps)
    # It may grow beyond a word.
    loose = loose_bits(body.program.size_class)
    if constant == 1:
        return Value(OneBit(loose), count.code)
    return _shifted(body, way, body.convert(bits, loose), count)


def unary(body: Body, operator: ast.unaryop, value: Value) -> Value:
    """`~value` or `-value`."""
    if isinstance(operator, ast.Invert) and isinstance(value.kind, OneBit):
        return Value(OneBit(value.kind.loose, not value.kind.inverted), value.code)
    value = body.plain(value)
    if isinstance(operator, ast.Invert) and isinstance(value.kind, Bits):
        return body.mask("invert", value.kind, value)
    if isinstance(operator, ast.Invert):
        return Value(INT, body.builder.not_(body.convert(value, INT).code))
    if not isinstance(operator, ast.USub):
        raise Untranslatable(f"there is no {type(operator).__name__}")
    if value.kind == FLOAT:
        return Value(FLOAT, body.builder.fneg(value.code))
    constant = known(value)
    return arithmetic(body, ast.Sub(), number(0), value) if constant is None else number(-constant)


def absolute(body: Body, value: Value) -> Value:
    """`abs(value)`."""
    value = body.present(value)
    if value.kind == FLOAT:
        return Value(FLOAT, intrinsic(body.builder, "fabs.f64", DOUBLE, value.code))
    return extreme(body, "max", value, unary(body, ast.USub(), value))


def whole_number(body: Body, value: Value) -> Value:
    """`int(value)`."""
    value = body.present(value)
    if value.kind != FLOAT:
        return body.convert(value, INT)
    body.fail_if(body.builder.fcmp_unordered(">=", absolute(body, value).code, DOUBLE(2.0**63)), Reason.OVERFLOW)
    return Value(INT, body.builder.fptosi(value.code, I64))


def count_bits(body: Body, method: str, value: Value) -> Value:
    """`value.bit_count()` or `value.bit_length()`."""
    value = body.plain(value)
    if isinstance(value.kind, Bits):
        return body.mask(method, INT, value)
    magnitude = Value(INT, intrinsic(body.builder, "abs.i64", I64, body.convert(value, INT).code, I1(0)))
    return _ones_in_word(body, magnitude) if method == "bit_count" else _length_of_word(body, magnitude)


def square_root(body: Body, value: Value) -> Value:
    """`math.sqrt(value)`."""
    square = body.convert(value, FLOAT).code
    body.fail_if(body.builder.fcmp_ordered("<", square, DOUBLE(0)), Reason.FLOAT)
    return Value(FLOAT, intrinsic(body.builder, "sqrt.f64", DOUBLE, square))


def extreme(body: Body, which: str, one: Value, other: Value) -> Value:
    """The "min" or the "max" of two numbers."""
    kind = FLOAT if FLOAT in (body.present(one).kind, body.present(other).kind) else INT
    first = body.convert(one, kind).code
    second = body.convert(other, kind).code
    if kind == INT:
        return Value(INT, intrinsic(body.builder, f"s{which}.i64", I64, first, second))
    beats = body.builder.fcmp_ordered("<" if which == "min" else ">", second, first)
    return Value(FLOAT, body.builder.select(beats, second, first))


def item_of(body: Body, whole: Value, index: Value) -> Value:
    """`whole[index]`, of a range or of a tuple of fixed length."""
    builder = body.builder
    constant = known(index)
    at = body.convert(index, INT).code
    if whole.kind == RANGE:
        count = length(body, whole).code
        return Value(INT, builder.add(body.members(whole)[0].code, body.checked_index(at, count)))
    parts = body.parts(whole)
    if not -len(parts) <= (constant or 0) < len(parts):
        raise Untranslatable(f"the tuple has only {len(parts)} items")
    if constant is not None:
        return parts[constant]
    at = body.checked_index(at, I64(len(parts)))
    kind = reduce(join, [part.kind for part in parts])
    chosen, *others = [body.convert(part, kind).code for part in parts]
    for place, other in enumerate(others, 1):
        chosen = builder.select(builder.icmp_signed("==", at, I64(place)), other, chosen)
    return Value(kind, chosen)


def bit_of(body: Body, bits: Place, index: Value) -> Value:
    """`bits >> index & 1`, which needs only one word of them."""
    builder = body.builder
    bits = body.field(body.load(bits), "bits") if isinstance(bits.kind, Shared) else bits
    at = body.convert(index, INT).code
    body.fail_if(builder.icmp_signed("<", at, I64(0)), Reason.COUNT)
    at = intrinsic(builder, "umin.i64", I64, at, I64(8 * bits.kind.size - 1))
    word = builder.load(builder.gep(builder.bitcast(bits.pointer, I64.as_pointer()), [builder.lshr(at, I64(6))]))
    return Value(INT, builder.and_(builder.lshr(word, builder.and_(at, I64(63))), I64(1)))


def length(body: Body, value: Value) -> Value:
    """`len(value)`."""
    value = body.present(value)
    if isinstance(value.kind, Row | Table):
        return body.read(body.read(value, "key_row") if isinstance(value.kind, Table) else value, "length")
    if value.kind != RANGE:
        return number(len(value.kind.items if isinstance(value.kind, Fixed) else body.parts(value)))
    start, stop = body.members(value)
    return extreme(body, "max", arithmetic(body, ast.Sub(), stop, start), number(0))


def truth(body: Body, value: Value) -> Any:
    """The condition that `if value` tests."""
    if isinstance(value.kind, Maybe):
        result = body.room(BOOL)
        body.store(result, body.flag(I1(0)))
        with body.when(body.is_there(value)):
            body.store(result, body.flag(truth(body, body.present(value))))
        value = body.load(result)
    value = body.plain(value)
    if isinstance(value.kind, Bits):
        return body.is_nonzero(value)
    if isinstance(value.kind, Record) and value.kind.can_change:
        _refuse_own(value, "__bool__", "__len__")
        return I1(1)
    if isinstance(value.kind, Record):
        _refuse_own(value, "__bool__")
        return I1(bool(value.kind.cls._fields))
    if value.kind == FLOAT:
        return body.builder.fcmp_unordered("!=", value.code, DOUBLE(0))
    value = value if isinstance(value.kind, Word) else length(body, value)
    return body.builder.icmp_signed("!=", value.code, I64(0))


def _refuse_own(value: Value, *methods: str) -> None:
    for name in methods:
        if isinstance(value.kind, Record) and isinstance(getattr(value.kind.cls, name, None), FunctionType):
            raise Untranslatable(f"{value.kind.cls.__name__} has its own {name}")


def equal(body: Body, left: Value, right: Value) -> Any:
    """The condition `left == right`."""
    builder = body.builder
    kind = join(left.kind, right.kind)
    kind = kind.bits if isinstance(kind, Shared) else kind
    left = body.convert(left, kind)
    right = body.convert(right, kind)
    if isinstance(kind, Word | OneBit):
        return builder.icmp_signed("==", left.code, right.code)
    if kind == FLOAT:
        return builder.fcmp_ordered("==", left.code, right.code)
    if isinstance(kind, Unordered):
        raise Untranslatable("frozensets cannot be compared")
    _refuse_own(left, "__eq__", "__ne__")
    if isinstance(kind, Bits):
        return builder.not_(truth(body, body.mask("xor", kind, left, right)))
    if not isinstance(kind, Maybe | Row):
        return body.all_of([equal(body, *pair) for pair in zip(body.parts(left), body.parts(right), strict=True)])
    result = body.room(BOOL)
    if isinstance(kind, Maybe):
        body.store(result, body.flag(builder.not_(builder.or_(body.is_there(left), body.is_there(right)))))
        with body.when(builder.and_(body.is_there(left), body.is_there(right))):
            body.store(result, body.flag(equal(body, body.present(left), body.present(right))))
        return truth(body, body.load(result))
    # A list never equals a tuple.
    are_alike = body.all_of([equal(body, body.read(left, it), body.read(right, it)) for it in ("length", "is_tuple")])
    body.store(result, body.flag(are_alike))
    with body.when(are_alike), body.counting(length(body, left)) as index:
        same = equal(body, body.load(body.item(left, index)), body.load(body.item(right, index)))
        body.store(result, arithmetic(body, ast.BitAnd(), body.load(result), body.flag(same)))
    return truth(body, body.load(result))


def compare(body: Body, operator: ast.cmpop, left: Value, right: Value) -> Any:
    """The condition `left operator right`, for any comparison but `in`."""
    builder = body.builder
    if isinstance(operator, ast.Eq | ast.NotEq):
        return equal(body, left, right) if isinstance(operator, ast.Eq) else builder.not_(equal(body, left, right))
    if isinstance(operator, ast.Is | ast.IsNot):
        return _same(body, left, right) if isinstance(operator, ast.Is) else builder.not_(_same(body, left, right))
    order = _ORDERS[type(operator)]
    left = body.present(left)
    right = body.present(right)
    if FLOAT in (left.kind, right.kind):
        return builder.fcmp_ordered(order, body.convert(left, FLOAT).code, body.convert(right, FLOAT).code)
    if isinstance(left.kind, Word):
        return builder.icmp_signed(order, body.convert(left, INT).code, body.convert(right, INT).code)
    _refuse_own(left, "__lt__", "__le__", "__gt__", "__ge__")
    holds = I1("=" in order)
    for one, other in reversed(list(zip(body.parts(left), body.parts(right), strict=True))):
        holds = builder.select(equal(body, one, other), holds, compare(body, operator, one, other))
    return holds


def _same(body: Body, left: Value, right: Value) -> Any:
    if right.kind == NOTHING:
        return body.builder.not_(body.is_there(left))
    # What cannot change is copied and shared freely.
    if left.kind != right.kind or not (left.kind == BOOL or (isinstance(left.kind, Record) and left.kind.can_change)):
        raise Untranslatable("`is` takes None, two booleans, or two instances that are no tuples")
    one, other = (it if it.kind == BOOL else body.current(it) for it in (left, right))
    return body.builder.icmp_signed("==", one.code, other.code)


def hash_of(body: Body, value: Value) -> Value:
    """A number that equal values of this kind share."""
    value = body.plain(value)
    _refuse_own(value, "__hash__")
    if isinstance(value.kind, Word | Bits):
        return body.mask("hash", INT, value) if isinstance(value.kind, Bits) else Value(INT, value.code)
    total = body.room(INT)
    body.store(total, number(0))

    def mix_in(part: Value) -> None:
        scaled = arithmetic(body, ast.Mult(), body.load(total), number(0x14D049BB133111EB), may_wrap=True)
        body.store(total, arithmetic(body, ast.Add(), scaled, hash_of(body, part), may_wrap=True))

    if isinstance(value.kind, Row):
        with body.counting(length(body, value)) as index:
            mix_in(body.load(body.item(value, index)))
    else:
        for part in body.parts(value):
            mix_in(part)
    return body.load(total)


def _copy_bytes(body: Body, target: Value, source: Value, size: Value) -> Value:
    copy_memory(body.builder, target.code, source.code, size.code)
    return NONE


def _word(body: Body, address: Value, index: Value) -> Place:
    return Place(INT, body.builder.gep(body.builder.inttoptr(address.code, I64.as_pointer()), [index.code], True))


def _put_word(body: Body, address: Value, index: Value, word: Value) -> Value:
    body.store(_word(body, address, index), word)
    return NONE


def _ones_in_word(body: Body, word: Value) -> Value:
    return Value(INT, intrinsic(body.builder, "ctpop.i64", I64, word.code))


def _length_of_word(body: Body, word: Value) -> Value:
    return Value(INT, body.builder.sub(I64(64), intrinsic(body.builder, "ctlz.i64", I64, word.code, I1(0))))


PRIMITIVES: dict[object, Callable[..., Value]] = {
    library.copy_bytes: _copy_bytes,
    library.put_past_the_end: Body.put_past_the_end,
    library.hash_of: hash_of,
    library.put_word: _put_word,
    library.word_at: lambda body, address, index: body.load(_word(body, address, index)),
    library.ones_in_word: _ones_in_word,
    library.length_of_word: _length_of_word,
}
"""What is written for a call of each function that `library` leaves to the compiler."""
