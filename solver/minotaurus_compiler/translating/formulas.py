"""Bit operations on wide masks. A whole expression of them is one loop over memory, with nothing stored on the way.

An operation gives a `Formula`, and no code. The loop is written when the result is stored or tested.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from llvmlite import ir

from minotaurus_compiler.translating.vectors import I1, I32, I64, intrinsic

_BITWISE = ("and_", "or_", "xor", "invert")
SHIFTS = ("shl", "ashr")
OPERATIONS = (*_BITWISE, *SHIFTS, "one_bit", "from_number")
"""Those that a formula can hold, by their names in `vectors`."""


class Formula(NamedTuple):
    """A wide mask that has not been worked out. It is good only as long as the masks that it reads stay as they are."""

    operation: str
    operands: tuple[Any, ...]
    """Formulas, addresses of masks, and numbers. What is shifted is always an address."""


def write(builder: Any, target: Any, mask: Any, words: int) -> None:
    """Puts a mask of so many words, which is a `Formula` or an address, at the address `target`.

    That must not be one of its `shifted` masks.
    """
    builder.call(_function(builder.module, mask, words, stores=True), [*_inputs(mask), target])


def shifted(mask: Any) -> Iterator[Any]:
    """The addresses of the masks that it shifts. A word of the result depends on other words of those."""
    if isinstance(mask, Formula):
        if mask.operation in SHIFTS:
            yield mask.operands[0]
        for operand in mask.operands:
            yield from shifted(operand)


def is_nonzero(builder: Any, mask: Any, words: int) -> Any:
    """The condition that the mask has a bit set."""
    return builder.call(_function(builder.module, mask, words, stores=False), list(_inputs(mask)))


def _inputs(mask: Any) -> Iterator[Any]:
    """The addresses and numbers that are known only at run time, from left to right."""
    if isinstance(mask, Formula):
        for operand in mask.operands:
            yield from _inputs(operand)
    elif not isinstance(mask, ir.Constant):
        yield mask


def _shape(mask: Any) -> str:
    if isinstance(mask, Formula):
        return f"{mask.operation}({','.join(map(_shape, mask.operands))})"
    return str(mask.constant) if isinstance(mask, ir.Constant) else "x"


def _function(module: Any, mask: Any, words: int, stores: bool) -> Any:
    """Formulas of one shape share their function. A loop in each place would take minutes to compile."""
    name = f"{'write' if stores else 'test'} {words} words of {_shape(mask)}"
    if name not in module.globals:
        parameters = [I64] * (len(list(_inputs(mask))) + stores)
        function = ir.Function(module, ir.FunctionType(ir.VoidType() if stores else I1, parameters), name)
        function.linkage = "internal"
        function.attributes.add("noinline")
        function.attributes.add("nounwind")
        _Loop(function, mask, words).finish(stores)
    return module.globals[name]


class _Loop:
    """Goes through the masks a *chunk* at a time: as many words as the widest registers hold.

    Only near the ends can a shift reach beyond a mask, so the other chunks are read with no care for that.
    """

    def __init__(self, function: Any, mask: Any, words: int) -> None:
        self._mask = mask
        self._words = words
        self._shifts = bool(list(shifted(mask)))
        self._lanes = 8 if words % 8 == 0 and not self._shifts else 4
        self._chunk = ir.VectorType(I64, self._lanes)
        self._function = function
        self._arguments = iter(function.args)
        self._is_near_end = True
        self._entry = function.append_basic_block()
        self._start = function.append_basic_block()
        self._builder = ir.IRBuilder(self._start)
        ir.IRBuilder(self._entry).branch(self._start)
        self._first = self._builder.phi(I64)
        """The number of the chunk's first word."""
        self._joined = self._builder.phi(self._chunk)

    def finish(self, stores: bool) -> None:
        builder = self._builder
        chunk = self._with_shifts() if self._shifts else self._of(self._mask)
        if stores:
            builder.store(chunk, self._pointer(self._function.args[-1], self._first), align=8)
        joined = builder.or_(self._joined, chunk)
        following = builder.add(self._first, I64(self._lanes))
        for counter, later in (self._first, following), (self._joined, joined):
            counter.add_incoming(counter.type(None), self._entry)
            counter.add_incoming(later, builder.block)
        after = builder.append_basic_block()
        builder.cbranch(builder.icmp_signed("<", following, I64(self._words)), self._start, after)
        builder.position_at_end(after)
        if stores:
            builder.ret_void()
        else:
            word = intrinsic(builder, f"vector.reduce.or.v{self._lanes}i64", I64, joined)
            builder.ret(builder.icmp_unsigned("!=", word, I64(0)))

    def _with_shifts(self) -> Any:
        builder = self._builder
        reach = I64(0)
        for count in self._counts(self._mask):
            reach = intrinsic(builder, "umax.i64", I64, reach, self._whole_words(count))
        words_above = builder.sub(I64(self._words - self._lanes), self._first)
        room = intrinsic(builder, "umin.i64", I64, self._first, words_above)
        versions = []
        with builder.if_else(builder.icmp_unsigned("<=", room, reach), likely=False) as branches:
            for branch, is_near_end in zip(branches, (True, False), strict=True):
                with branch:
                    self._is_near_end = is_near_end
                    self._arguments = iter(self._function.args)
                    versions.append((self._of(self._mask), builder.block))
        chunk = builder.phi(self._chunk)
        for version in versions:
            chunk.add_incoming(*version)
        return chunk

    def _counts(self, mask: Any) -> Iterator[Any]:
        """By how many bits each shift goes."""
        if not isinstance(mask, Formula):
            self._input(mask)
        elif mask.operation in SHIFTS:
            _, count = map(self._input, mask.operands)
            yield count
        else:
            for operand in mask.operands:
                yield from self._counts(operand)

    def _of(self, mask: Any) -> Any:
        """The present chunk of the mask."""
        builder = self._builder
        if not isinstance(mask, Formula):
            return builder.load(self._pointer(self._input(mask), self._first), align=8)
        if mask.operation not in _BITWISE:
            return getattr(self, f"_{mask.operation}")(*map(self._input, mask.operands))
        chunks = list(map(self._of, mask.operands))
        if mask.operation == "invert":
            return builder.xor(*chunks, self._spread(I64(-1)))
        return getattr(builder, mask.operation)(*chunks)

    def _one_bit(self, number: Any) -> Any:
        builder = self._builder
        shift = builder.sub(self._spread(number), builder.mul(self._numbers(self._first), self._spread(I64(64))))
        within = builder.icmp_unsigned("<", shift, self._spread(I64(64)))
        return builder.select(within, builder.shl(self._spread(I64(1)), shift), self._chunk(None))

    def _from_number(self, number: Any) -> Any:
        builder = self._builder
        is_lowest = builder.icmp_unsigned("==", self._numbers(self._first), self._chunk(None))
        return builder.select(is_lowest, self._spread(number), self._spread(builder.ashr(number, I64(63))))

    def _shl(self, address: Any, count: Any) -> Any:
        builder = self._builder
        start = builder.sub(self._first, self._whole_words(count))
        high, low = (self._read(address, builder.sub(start, I64(back)), I64(0)) for back in (0, 1))
        return intrinsic(builder, f"fshl.v{self._lanes}i64", self._chunk, high, low, self._spread(count))

    def _ashr(self, address: Any, count: Any) -> Any:
        builder = self._builder
        start = builder.add(self._first, self._whole_words(count))
        last = builder.load(self._word(address, I64(self._words - 1)), align=8)
        sign = builder.ashr(last, I64(63))
        high, low = (self._read(address, builder.add(start, I64(on)), sign) for on in (1, 0))
        return intrinsic(builder, f"fshr.v{self._lanes}i64", self._chunk, high, low, self._spread(count))

    def _whole_words(self, count: Any) -> Any:
        return intrinsic(self._builder, "umin.i64", I64, self._builder.lshr(count, I64(6)), I64(self._words))

    def _read(self, address: Any, start: Any, beyond: Any) -> Any:
        """The chunk from that word on. Words that lie outside the mask are not read, and count as `beyond`."""
        if not self._is_near_end:
            return self._builder.load(self._pointer(address, start), align=8)
        inside = self._builder.icmp_unsigned("<", self._numbers(start), self._spread(I64(self._words)))
        arguments = self._pointer(address, start), I32(8), inside, self._spread(beyond)
        return intrinsic(self._builder, f"masked.load.v{self._lanes}i64.p0", self._chunk, *arguments)

    def _input(self, operand: Any) -> Any:
        return operand if isinstance(operand, ir.Constant) else next(self._arguments)

    def _numbers(self, start: Any) -> Any:
        return self._builder.add(self._spread(start), self._chunk(list(range(self._lanes))))

    def _spread(self, word: Any) -> Any:
        first = self._builder.insert_element(self._chunk(None), word, I32(0))
        return self._builder.shuffle_vector(first, first, ir.VectorType(I32, self._lanes)(None))

    def _word(self, address: Any, index: Any) -> Any:
        return self._builder.gep(self._builder.inttoptr(address, I64.as_pointer()), [index])

    def _pointer(self, address: Any, index: Any) -> Any:
        return self._builder.bitcast(self._word(address, index), self._chunk.as_pointer())
