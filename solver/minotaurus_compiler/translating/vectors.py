"""The operations of Python's integers on masks that fit the registers, written out in LLVM's vector instructions."""

from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir

I1 = ir.IntType(1)
I32 = ir.IntType(32)
I64 = ir.IntType(64)
LANES = 4
VECTOR = ir.VectorType(I64, LANES)
_ZERO = VECTOR(None)
_RARE = ("by_words", "negated", "far_shift_overflows")
"""The operations that are kept out of line."""
_GOLDEN = 0x9E3779B97F4A7C15


def type_for(width: int) -> Any:
    """LLVM's type for a mask of so many bits: a row of vectors."""
    return ir.ArrayType(VECTOR, width // (64 * LANES))


class Vectors:
    """Each operation is a small function of the module, made when it is first used."""

    def __init__(self, module: Any) -> None:
        self._module = module

    def apply(self, builder: Any, operation: str, result: Any, *arguments: Any) -> Any:
        """Calls the operation that is the method of that name in `_Operation`. `result` is LLVM's type for it."""
        name = f"{operation} {result} {' '.join(str(argument.type) for argument in arguments)}"
        if name not in self._module.globals:
            function = ir.Function(self._module, ir.FunctionType(result, [it.type for it in arguments]), name)
            function.linkage = "internal"
            function.attributes.add("noinline" if operation in _RARE else "alwaysinline")
            inner = _Operation(self, ir.IRBuilder(function.append_basic_block()), result)
            inner.builder.ret(getattr(inner, operation)(*function.args))
        return builder.call(self._module.globals[name], arguments)


class _Operation:
    def __init__(self, vectors: Vectors, builder: Any, result: Any) -> None:
        self._vectors = vectors
        self.builder = builder
        self._result = result

    def and_(self, one: Any, other: Any) -> Any:
        return self._each(self.builder.and_, one, other)

    def or_(self, one: Any, other: Any) -> Any:
        return self._each(self.builder.or_, one, other)

    def xor(self, one: Any, other: Any) -> Any:
        return self._each(self.builder.xor, one, other)

    def invert(self, bits: Any) -> Any:
        return self._each(lambda part: self.builder.xor(part, VECTOR([-1] * LANES)), bits)

    def is_nonzero(self, bits: Any) -> Any:
        joined = self.builder.bitcast(reduce(self.builder.or_, self._parts(bits)), ir.IntType(64 * LANES))
        return self.builder.zext(self.builder.icmp_unsigned("!=", joined, joined.type(0)), I64)

    def from_number(self, number: Any) -> Any:
        sign = self._spread(self.builder.ashr(number, I64(63)))
        return self._whole([self.builder.insert_element(sign, number, I32(0)), *[sign] * (self._result.count - 1)])

    def resize(self, bits: Any) -> Any:
        return self._whole([*self._parts(bits), *[self._sign(bits)] * self._result.count][: self._result.count])

    def one_bit(self, number: Any) -> Any:
        builder = self.builder
        parts = []
        everywhere = self._spread(number)
        for first in range(0, self._result.count * LANES, LANES):
            shift = builder.sub(everywhere, VECTOR([64 * word for word in range(first, first + LANES)]))
            within = builder.icmp_unsigned("<", shift, VECTOR([64] * LANES))
            parts.append(builder.select(within, builder.shl(VECTOR([1] * LANES), shift), _ZERO))
        return self._whole(parts)

    def shl(self, bits: Any, count: Any) -> Any:
        parts = self._parts(self._far(bits, count, self.builder.neg))
        lower = [self._shuffle(below, part, LANES - 1) for below, part in zip([_ZERO, *parts], parts, strict=False)]
        return self._funnel("fshl", parts, lower, count)

    def shift_overflows(self, bits: Any, count: Any) -> Any:
        """Whether `shl` would lose a bit or change the sign. A shift by less than a word concerns only the last one."""
        builder = self.builder
        last = self._last_word(bits)
        steps = builder.and_(count, I64(63))
        near = builder.zext(builder.icmp_signed("!=", builder.ashr(builder.shl(last, steps), steps), last), I64)

        def far() -> Any:
            return self._vectors.apply(builder, "far_shift_overflows", I64, bits, count)

        return self._rarely(builder.icmp_signed(">", count, I64(63)), near, far)

    def far_shift_overflows(self, bits: Any, count: Any) -> Any:
        builder = self.builder
        length = self.bit_length(bits)
        room = builder.sub(I64(64 * LANES * bits.type.count), length)
        is_too_far = builder.and_(builder.icmp_signed(">=", count, room), builder.icmp_signed("!=", length, I64(0)))
        return builder.zext(is_too_far, I64)

    def ashr(self, bits: Any, count: Any) -> Any:
        parts = self._parts(self._far(bits, count, lambda words: words))
        above = [*parts[1:], self._sign(bits)]
        return self._funnel("fshr", [self._shuffle(*pair, 1) for pair in zip(parts, above, strict=True)], parts, count)

    def by_words(self, bits: Any, words: Any) -> Any:
        """Shifted down by whole words, or up if they are negative."""
        builder = self.builder
        count = bits.type.count
        room = builder.alloca(ir.ArrayType(bits.type, 3))
        for index, third in enumerate([bits.type(None), bits, self._whole([self._sign(bits)] * count)]):
            builder.store(third, builder.gep(room, [I32(0), I32(index)]))
        words = self._call("smin.i64", I64, self._call("smax.i64", I64, words, I64(-count * LANES)), I64(count * LANES))
        first = builder.gep(builder.bitcast(room, I64.as_pointer()), [builder.add(words, I64(count * LANES))])
        return builder.load(builder.bitcast(first, bits.type.as_pointer()), align=8)

    def negated(self, bits: Any) -> Any:
        builder = self.builder
        room = builder.alloca(bits.type)
        builder.store(bits, room)
        number = builder.bitcast(room, ir.IntType(64 * LANES * bits.type.count).as_pointer())
        builder.store(builder.neg(builder.load(number, align=8)), number, align=8)
        return builder.load(room)

    def bit_count(self, bits: Any) -> Any:
        counts = [self._call("ctpop.v4i64", VECTOR, part) for part in self._parts(self._magnitude(bits))]
        return self._call("vector.reduce.add.v4i64", I64, reduce(self.builder.add, counts))

    def bit_length(self, bits: Any) -> Any:
        builder = self.builder
        # Before any branch. On Windows a later one becomes a call, for which LLVM overwrites a register in use.
        room = builder.alloca(bits.type)
        used = I64(1)
        bits = self._magnitude(bits)
        for index, part in enumerate(self._parts(bits)):
            lanes = builder.zext(builder.bitcast(builder.icmp_unsigned("!=", part, _ZERO), ir.IntType(LANES)), I64)
            used = builder.or_(used, builder.shl(lanes, I64(index * LANES)))
        top = builder.sub(I64(63), self._call("ctlz.i64", I64, used, I1(0)))
        builder.store(bits, room)
        word = builder.load(builder.gep(builder.bitcast(room, I64.as_pointer()), [top]))
        return builder.sub(builder.shl(builder.add(top, I64(1)), I64(6)), self._call("ctlz.i64", I64, word, I1(0)))

    def hash(self, bits: Any) -> Any:
        builder = self.builder
        total = _ZERO
        halves = ir.VectorType(I32, 2 * LANES)
        for index, part in enumerate(self._parts(bits)):
            odd = [pow(_GOLDEN, index * 2 * LANES + half + 1, 2**31) for half in range(2 * LANES)]
            folded = builder.bitcast(builder.xor(part, builder.lshr(part, VECTOR([16] * LANES))), halves)
            total = builder.add(total, builder.bitcast(builder.mul(folded, halves(odd)), VECTOR))
        return self._call("vector.reduce.add.v4i64", I64, total)

    def _magnitude(self, bits: Any) -> Any:
        is_negative = self.builder.icmp_signed("<", self._last_word(bits), I64(0))
        return self._rarely(is_negative, bits, lambda: self._vectors.apply(self.builder, "negated", bits.type, bits))

    def _far(self, bits: Any, count: Any, direction: Callable[[Any], Any]) -> Any:
        """Most shifts are by less than a word, and need no memory."""
        builder = self.builder

        def moved() -> Any:
            return self._vectors.apply(builder, "by_words", bits.type, bits, direction(builder.ashr(count, I64(6))))

        return self._rarely(builder.icmp_signed(">", count, I64(63)), bits, moved)

    def _rarely(self, condition: Any, usual: Any, instead: Callable[[], Any]) -> Any:
        builder = self.builder
        before = builder.block
        with builder.if_then(condition, likely=False):
            other = instead()
            inside = builder.block
        either = builder.phi(usual.type)
        either.add_incoming(usual, before)
        either.add_incoming(other, inside)
        return either

    def _funnel(self, way: str, high: list[Any], low: list[Any], count: Any) -> Any:
        by = self._spread(count)
        return self._whole([self._call(f"{way}.v4i64", VECTOR, *pair, by) for pair in zip(high, low, strict=True)])

    def _shuffle(self, low: Any, high: Any, first: int) -> Any:
        return self.builder.shuffle_vector(low, high, ir.VectorType(I32, LANES)(list(range(first, first + LANES))))

    def _sign(self, bits: Any) -> Any:
        return self._spread(self.builder.ashr(self._last_word(bits), I64(63)))

    def _last_word(self, bits: Any) -> Any:
        return self.builder.extract_element(self._parts(bits)[-1], I32(LANES - 1))

    def _spread(self, word: Any) -> Any:
        first = self.builder.insert_element(_ZERO, word, I32(0))
        return self.builder.shuffle_vector(first, _ZERO, ir.VectorType(I32, LANES)(None))

    def _each(self, operation: Callable[..., Any], *operands: Any) -> Any:
        return self._whole(list(map(operation, *map(self._parts, operands))))

    def _parts(self, bits: Any) -> list[Any]:
        return [self.builder.extract_value(bits, index) for index in range(bits.type.count)]

    def _whole(self, parts: list[Any]) -> Any:
        whole = ir.ArrayType(VECTOR, len(parts))(None)
        for index, part in enumerate(parts):
            whole = self.builder.insert_value(whole, part, index)
        return whole

    def _call(self, name: str, result: Any, *arguments: Any) -> Any:
        return intrinsic(self.builder, name, result, *arguments)


def intrinsic(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    """Calls one of the functions that are built into LLVM."""
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(builder.module.declare_intrinsic(f"llvm.{name}", fnty=signature), arguments)
