"""What Python's operators do to each kind of value."""

import ast
from typing import Any

from minotaurus.native.emitting import Body, Place, Value, number
from minotaurus.native.kinds import (
    BOOL,
    INT,
    LOOSE,
    NOTHING,
    RANGE,
    Bits,
    Maybe,
    Record,
    Row,
    Shared,
    Table,
    Untranslatable,
    Word,
    join,
)
from minotaurus.native.vectors import I1, I64, intrinsic

_BITWISE = {ast.BitAnd: "and_", ast.BitOr: "or_", ast.BitXor: "xor"}
_PLAIN = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.LShift: "shl", ast.RShift: "ashr"}
_ORDERS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}


def known(value: Value) -> int | None:
    """Its number, if that is known while compiling."""
    constant = getattr(value.code, "constant", None) if isinstance(value.kind, Word) else None
    return constant if isinstance(constant, int) else None


def arithmetic(body: Body, operator: ast.operator, left: Value, right: Value) -> Value:
    builder, left, right, sign = body.builder, body.plain(left), body.plain(right), type(operator)
    if sign in _BITWISE:
        kind, sources = join(left.kind, right.kind), (*left.sources, *right.sources)[:2]
        left, right = body.convert(left, kind), body.convert(right, kind)
        if isinstance(kind, Bits):
            return body.vector(_BITWISE[sign], kind, left, right)._replace(sources=sources)
        return Value(kind, getattr(builder, _BITWISE[sign])(left.code, right.code))
    right = body.convert(right, INT)
    # A number may grow beyond a word when it is shifted by an unknown count.
    if sign is ast.LShift and known(left) == 1:
        return body.vector("one_bit", LOOSE, right)
    if sign is ast.LShift and known(right) is None and not isinstance(left.kind, Bits):
        left = body.convert(left, LOOSE)
    if sign in (ast.LShift, ast.RShift) and isinstance(left.kind, Bits):
        return body.vector(_PLAIN[sign], left.kind, left, right)
    one, other = body.convert(left, INT).code, right.code
    if sign is ast.RShift:
        other = intrinsic(builder, "umin.i64", I64, other, I64(63))
    if sign in _PLAIN:
        return Value(INT, getattr(builder, _PLAIN[sign])(one, other))
    if sign not in (ast.FloorDiv, ast.Mod):
        raise Untranslatable(f"there is no {sign.__name__}")
    body.fail_if(builder.icmp_signed("<=", other, I64(0)))
    # Python rounds down, and the processor towards zero.
    floor = builder.add(builder.sdiv(one, other), builder.ashr(builder.srem(one, other), I64(63)))
    return Value(INT, floor if sign is ast.FloorDiv else builder.sub(one, builder.mul(floor, other)))


def unary(body: Body, operator: ast.unaryop, value: Value) -> Value:
    value = body.plain(value)
    if isinstance(operator, ast.Invert) and isinstance(value.kind, Bits):
        return body.vector("invert", value.kind, value)
    if isinstance(operator, ast.Invert):
        return Value(INT, body.builder.not_(body.convert(value, INT).code))
    constant = known(value)
    return arithmetic(body, ast.Sub(), number(0), value) if constant is None else number(-constant)


def bit_of(body: Body, bits: Place, index: Value) -> Value:
    """`bits >> index & 1`, which needs only one word of them."""
    builder = body.builder
    bits = body.field(body.load(bits), "bits") if isinstance(bits.kind, Shared) else bits
    at = intrinsic(builder, "umin.i64", I64, body.convert(index, INT).code, I64(8 * bits.kind.size - 1))
    word = builder.load(builder.gep(builder.bitcast(bits.pointer, I64.as_pointer()), [builder.lshr(at, I64(6))]))
    return Value(INT, builder.and_(builder.lshr(word, builder.and_(at, I64(63))), I64(1)))


def length(body: Body, value: Value) -> Value:
    value = body.present(value)
    if isinstance(value.kind, Row | Table):
        return body.read(body.read(value, "key_row") if isinstance(value.kind, Table) else value, "length")
    if value.kind != RANGE:
        return number(len(body.parts(value)))
    start, stop = body.parts(value)
    return Value(INT, intrinsic(body.builder, "smax.i64", I64, body.builder.sub(stop.code, start.code), I64(0)))


def truth(body: Body, value: Value) -> Any:
    if isinstance(value.kind, Maybe):
        body.store(result := body.room(BOOL), body.flag(I1(0)))
        with body.when(body.is_there(value)):
            body.store(result, body.flag(truth(body, body.present(value))))
        value = body.load(result)
    if isinstance((value := body.plain(value)).kind, Bits):
        return body.program.vectors.apply(body.builder, "any", I1, value.code)
    if isinstance(value.kind, Record):
        return I1(1)
    value = value if isinstance(value.kind, Word) else length(body, value)
    return body.builder.icmp_signed("!=", value.code, I64(0))


def equal(body: Body, left: Value, right: Value) -> Any:
    builder, kind = body.builder, join(left.kind, right.kind)
    kind = kind.bits if isinstance(kind, Shared) else kind
    left, right = body.convert(left, kind), body.convert(right, kind)
    if isinstance(kind, Word):
        return builder.icmp_signed("==", left.code, right.code)
    if isinstance(kind, Bits):
        return builder.not_(truth(body, body.vector("xor", kind, left, right)))
    if not isinstance(kind, Maybe | Row):
        return body.all_of([equal(body, *pair) for pair in zip(body.parts(left), body.parts(right), strict=True)])
    result = body.room(BOOL)
    if isinstance(kind, Maybe):
        body.store(result, body.flag(builder.not_(builder.or_(body.is_there(left), body.is_there(right)))))
        with body.when(builder.and_(body.is_there(left), body.is_there(right))):
            body.store(result, body.flag(equal(body, body.present(left), body.present(right))))
        return truth(body, body.load(result))
    body.store(result, body.flag(as_long := equal(body, length(body, left), length(body, right))))
    with body.when(as_long), body.counting(length(body, left)) as index:
        same = equal(body, body.load(body.item(left, index)), body.load(body.item(right, index)))
        body.store(result, arithmetic(body, ast.BitAnd(), body.load(result), body.flag(same)))
    return truth(body, body.load(result))


def compare(body: Body, operator: ast.cmpop, left: Value, right: Value) -> Any:
    builder = body.builder
    if isinstance(operator, ast.Eq | ast.NotEq):
        return equal(body, left, right) if isinstance(operator, ast.Eq) else builder.not_(equal(body, left, right))
    if isinstance(operator, ast.Is | ast.IsNot):
        there = body.is_there(left) if right.kind == NOTHING else builder.icmp_signed("!=", left.code, right.code)
        return builder.not_(there) if isinstance(operator, ast.Is) else there
    order, left, right = _ORDERS[type(operator)], body.present(left), body.present(right)
    if isinstance(left.kind, Word):
        return builder.icmp_signed(order, body.convert(left, INT).code, body.convert(right, INT).code)
    holds = I1("=" in order)
    for one, other in reversed(list(zip(body.parts(left), body.parts(right), strict=True))):
        holds = builder.select(equal(body, one, other), holds, compare(body, operator, one, other))
    return holds


def hash_of(body: Body, value: Value) -> Value:
    if isinstance((value := body.plain(value)).kind, Word | Bits):
        return body.vector("hash", INT, value) if isinstance(value.kind, Bits) else Value(INT, value.code)
    body.store(total := body.room(INT), number(0))

    def mix_in(part: Value) -> None:
        scaled = arithmetic(body, ast.Mult(), body.load(total), number(0x14D049BB133111EB))
        body.store(total, arithmetic(body, ast.Add(), scaled, hash_of(body, part)))

    if isinstance(value.kind, Row):
        with body.counting(length(body, value)) as index:
            mix_in(body.load(body.item(value, index)))
    else:
        for part in body.parts(value):
            mix_in(part)
    return body.load(total)
