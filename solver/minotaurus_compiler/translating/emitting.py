"""The groundwork of one function of machine code: its jumps, its failures and the room for its variables."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, reduce
from typing import Any, NamedTuple, Protocol

from llvmlite import ir

from minotaurus_compiler.errors import Reason, Untranslatable, code_of_reason
from minotaurus_compiler.kinds import (
    BOOL,
    FLOAT,
    INT,
    NOTHING,
    WORD,
    Bits,
    Fixed,
    Kind,
    Maybe,
    Object,
    Record,
    SizeClass,
    join,
)
from minotaurus_compiler.translating import formulas, library
from minotaurus_compiler.translating.formulas import Formula
from minotaurus_compiler.translating.scratch import Lifetime, Scratch
from minotaurus_compiler.translating.vectors import I1, I64, Vectors, intrinsic, type_for

HEAP = Record(library.Heap)
DOUBLE = ir.DoubleType()
BYTES = ir.IntType(8).as_pointer()
RARELY = [1, 10_000]
"""Weights for a branch that is hardly ever taken."""


class Value(NamedTuple):
    """A value of the running program. `code` is LLVM's name for it; for a wide one, its address or `Formula`."""

    kind: Kind
    code: Any
    sources: tuple["Value", ...] = ()
    """Shared masks from which it was worked out, and which it may well equal."""


class Place(NamedTuple):
    """Where a value is kept: in a variable, or in the object `owner`."""

    kind: Kind
    pointer: Any
    owner: Value | None = None
    region: str = ""
    """Places in different regions never overlap. LLVM keeps much more in registers for knowing it."""


class Callee(NamedTuple):
    """A function of machine code. It takes the heap and its scratch memory first, and returns (failure, result)."""

    function: Any
    parameters: tuple[Kind, ...]
    result: Kind
    names_its_lines: bool
    """False for the compiler's own functions, whose failures are put down to the line that called them."""


class Whole(Protocol):
    """What one function needs of the whole program. `Translation` describes each."""

    module: Any
    vectors: Vectors
    size_class: SizeClass
    texts: set[str]

    def code_of_line(self, module: str, line: int) -> int: ...
    def note_made(self, kind: Kind) -> None: ...
    def is_made(self, kind: Record) -> Any: ...
    def may_move(self, kind: Object) -> Any: ...
    def region(self, name: str) -> Any: ...
    def copier(self, kind: Kind) -> Callee: ...
    def callee(self, function: Any, parameters: tuple[Kind, ...]) -> Callee: ...


NONE = Value(NOTHING, I64(0))


def number(value: int) -> Value:
    """A constant `int`."""
    if not -(2**63) <= value < 2**63:
        raise Untranslatable(f"{value} does not fit a word")
    return Value(INT, I64(value))


@cache
def type_of(kind: Kind) -> Any:
    """LLVM's type for the `code` of a value."""
    if kind.is_wide:
        return I64
    if isinstance(kind, Fixed | Maybe):
        return ir.LiteralStructType([type_of(item) for item in member_kinds(kind)], packed=True)
    if isinstance(kind, Bits):
        return type_for(kind.width)
    return DOUBLE if kind == FLOAT else I64


def member_kinds(kind: Kind) -> tuple[Kind, ...]:
    """What a `Fixed` or a `Maybe` is made of, in order."""
    assert isinstance(kind, Fixed | Maybe)
    return kind.items if isinstance(kind, Fixed) else (BOOL, kind.inner)


def external(module: Any, name: str, signature: Any) -> Any:
    """Declares one of `linking.PYTHON_FUNCTIONS`."""
    return module.globals.get(name) or ir.Function(module, signature, name)


def call_python(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    """Calls one of `linking.PYTHON_FUNCTIONS`."""
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(external(builder.module, name, signature), arguments)


def copy_memory(builder: Any, target: Any, source: Any, size: Any) -> None:
    """Copies `size` bytes. Both ends are addresses held as numbers."""
    ends = [builder.inttoptr(end, BYTES) for end in (target, source)]
    intrinsic(builder, "memcpy.p0i8.p0i8.i64", ir.VoidType(), *ends, size, I1(0))


class Emitter:
    """Writes the instructions of one function, through `builder`.

    The kinds of variables are found by writing the function again until none has to grow: see `is_settled`.
    """

    def __init__(self, program: Whole, callee: Callee, kinds: dict[Hashable, Kind]) -> None:
        self.program = program
        self.result = callee.result
        self.is_settled = True
        self.called: list[Callee] = []
        self.line = 0
        """Where in the source a failure would be, as `errors.code_of_line` has it."""
        self.changes = 0
        """How many instructions have been written that may change an object."""
        self.scratch = Scratch()
        self._kinds = kinds
        self._used = set[Hashable]()
        self._function = callee.function
        self._returned = callee.function.ftype.return_type
        heap, self._scratch_start, *arguments = callee.function.args
        self.heap = Value(HEAP, heap)
        self.arguments = list(map(Value, callee.parameters, arguments))

        self._entry = ir.IRBuilder(self.block())
        self._scratch_end = self._entry.alloca(I64)
        self._start = self.block()
        self.builder = ir.IRBuilder(self._start)
        self._failing = self.block()
        failing = ir.IRBuilder(self._failing)
        self._failure = failing.phi(I64)
        failing.ret(failing.insert_value(self._returned(ir.Undefined), self._failure, 0))

    def finish(self) -> None:
        """Closes the function, now that it is known how much room it needs."""
        self.builder.unreachable()
        self._entry.store(self._entry.add(self._scratch_start, I64(self.scratch.size)), self._scratch_end)
        self._entry.branch(self._start)

    def scratch_end(self) -> Any:
        """The address after this function's scratch memory, where that of a callee begins."""
        return self.builder.load(self._scratch_end)

    # Control

    def block(self) -> Any:
        """A new place to jump to."""
        return self._function.append_basic_block()

    def go(self, target: Any, then: Any = None) -> None:
        """Jumps, and goes on writing in `then`, or in a block that nothing reaches."""
        self.builder.branch(target)
        self.builder.position_at_end(then or self.block())

    def give_back(self, result: Any) -> None:
        """Returns without a failure."""
        self.builder.ret(self.builder.insert_value(self._returned([I64(0), ir.Undefined]), result, 1))
        self.builder.position_at_end(self.block())

    def fail_if(self, condition: Any, reason: Reason) -> None:
        """Ends the call with an error that names the present line."""
        self._fail_if(condition, I64(self.line | code_of_reason(reason)))

    def _fail_if(self, condition: Any, failure: Any) -> None:
        fine = self.block()
        self._failure.add_incoming(failure, self.builder.block)
        self.builder.cbranch(condition, self._failing, fine).set_weights(RARELY)
        self.builder.position_at_end(fine)

    def invoke(self, callee: Callee, arguments: Sequence[Any]) -> Any:
        """Calls, and passes a failure on."""
        builder = self.builder
        self.called.append(callee)
        self.changes += 1
        outcome = builder.call(callee.function, [self.heap.code, self.scratch_end(), *arguments])
        failure = builder.extract_value(outcome, 0)
        has_failed = builder.icmp_unsigned("!=", failure, I64(0))
        self._fail_if(has_failed, failure if callee.names_its_lines else builder.or_(failure, I64(self.line)))
        return builder.extract_value(outcome, 1)

    @contextmanager
    def when(self, condition: Any, rarely: bool = False) -> Iterator[None]:
        """What is written meanwhile runs only if the condition holds."""
        inside = self.block()
        after = self.block()
        branch = self.builder.cbranch(condition, inside, after)
        if rarely:
            branch.set_weights(RARELY)
        self.builder.position_at_end(inside)
        yield
        self.go(after, after)

    @contextmanager
    def unreached(self) -> Iterator[None]:
        """What is written meanwhile never runs. That tells the kind of something without working it out."""
        after = self.block()
        self.go(after)
        yield
        self.go(after, after)

    @contextmanager
    def counting(self, count: Value) -> Iterator[Value]:
        """What is written meanwhile runs once for each index below `count`."""
        counter = self.room(INT).pointer
        start = self.block()
        self.builder.store(I64(0), counter)
        self.go(start, start)
        index = self.builder.load(counter)
        with self.when(self.builder.icmp_signed("<", index, count.code)):
            yield Value(INT, index)
            self.builder.store(self.builder.add(index, I64(1)), counter)
            self.go(start)

    def all_of(self, conditions: Sequence[Any]) -> Any:
        """The condition that all of these hold."""
        return reduce(self.builder.and_, conditions, I1(1))

    def flag(self, condition: Any) -> Value:
        """A condition, which is one bit, as a `bool`."""
        return Value(BOOL, self.builder.zext(condition, I64))

    # Variables

    def widened(self, key: Hashable, kind: Kind) -> Kind:
        """The kind of a variable, now that it is to hold this one too."""
        wider = join(self._kinds.get(key), kind)
        self.is_settled &= key not in self._used or wider == self._kinds[key]
        self._kinds[key] = wider
        self._used.add(key)
        return wider

    def room(self, kind: Kind, lifetime: Lifetime | None = None) -> Place:
        """A place for a value. Without a lifetime, it is good until the present statement is over."""
        if not kind.is_wide:
            return Place(kind, self._entry.alloca(type_of(kind)))
        offset = self.scratch.take(kind.size, lifetime or self.scratch.current)
        return Place(kind, self._entry.inttoptr(self._entry.add(self._scratch_start, I64(offset)), I64.as_pointer()))

    def address(self, place: Place) -> Any:
        """Of a place, as a number."""
        return self.builder.ptrtoint(place.pointer, I64)

    def place_at(self, address: Any, offset: Any, kind: Kind, owner: Value | None = None, region: str = "") -> Place:
        """The place that lies `offset` bytes after an address."""
        byte = self.builder.gep(self.builder.inttoptr(address, BYTES), [offset])
        return Place(kind, self.builder.bitcast(byte, type_of(kind).as_pointer()), owner, region)

    def view(self, place: Place) -> Value:
        """The value in a place. A wide one is not copied, so it is good only until the place changes."""
        if place.kind.is_wide:
            return Value(place.kind, self.address(place))
        return Value(place.kind, self._in_region(place, self.builder.load(place.pointer, align=8)))

    def load(self, place: Place) -> Value:
        """The value in a place, which stays as it is whatever happens to the place."""
        return self.own_copy(self.view(place))

    def own_copy(self, value: Value) -> Value:
        """Copies a wide value to this function's scratch memory."""
        if not value.kind.is_wide:
            return value
        copy = self.room(value.kind)
        self._put_wide(copy, value.code)
        return self.view(copy)

    def worked_out(self, value: Value) -> Value:
        """The same value, but never as a `Formula`."""
        return self.own_copy(value)._replace(sources=value.sources) if isinstance(value.code, Formula) else value

    def put(self, place: Place, code: Any) -> None:
        """Writes a value of the place's very kind, and asks nothing."""
        if not place.kind.is_wide:
            self._in_region(place, self.builder.store(code, place.pointer, align=8))
        elif sources := list(formulas.shifted(code)):
            # A mask that is shifted into its own place must go by way of another. LLVM can mostly tell.
            builder = self.builder
            target = self.address(place)
            is_apart = self.all_of([builder.icmp_unsigned("!=", source, target) for source in sources])
            first = builder.select(is_apart, target, self.address(self.room(place.kind)))
            formulas.write(builder, first, code, place.kind.size // WORD)
            with self.when(builder.not_(is_apart)):
                self._put_wide(place, first)
        else:
            self._put_wide(place, code)

    def _put_wide(self, place: Place, code: Any) -> None:
        if isinstance(place.kind, Bits):
            formulas.write(self.builder, self.address(place), code, place.kind.size // WORD)
        else:
            copy_memory(self.builder, self.address(place), code, I64(place.kind.size))

    def _in_region(self, place: Place, access: Any) -> Any:
        if place.region:
            access.set_metadata("tbaa", self.program.region(place.region))
        return access

    # Tuples

    def empty(self, kind: Kind) -> Value:
        """The value whose bytes are all zero. For a `Maybe`, that is None."""
        if not kind.is_wide:
            return Value(kind, type_of(kind)(None))
        place = self.room(kind)
        start = self.builder.bitcast(place.pointer, BYTES)
        intrinsic(self.builder, "memset.p0i8.i64", ir.VoidType(), start, ir.IntType(8)(0), I64(kind.size), I1(0))
        return self.view(place)

    def packed(self, items: Sequence[Value], kind: Kind | None = None) -> Value:
        """The `Fixed` or the `Maybe` that is made of these."""
        kind = kind or Fixed(tuple(item.kind for item in items))
        if kind.is_wide:
            value = self.view(self.room(kind))
            for place, item in zip(self._member_places(value), items, strict=True):
                self.put(place, item.code)
            return value
        whole = type_of(kind)(None)
        for index, item in enumerate(items):
            whole = self.builder.insert_value(whole, item.code, index)
        return Value(kind, whole)

    def members(self, value: Value) -> list[Value]:
        """What `packed` was given."""
        if value.kind.is_wide:
            return [self.view(place) for place in self._member_places(value)]
        kinds = member_kinds(value.kind)
        return [Value(kind, self.builder.extract_value(value.code, index)) for index, kind in enumerate(kinds)]

    def _member_places(self, value: Value) -> Iterator[Place]:
        offset = 0
        for kind in member_kinds(value.kind):
            yield self.place_at(value.code, I64(offset), kind)
            offset += kind.size
