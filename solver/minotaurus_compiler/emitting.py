"""One function of machine code in the making: its values, variables, memory and calls."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, reduce
from typing import Any, NamedTuple, Protocol

from llvmlite import ir

from minotaurus_compiler import library
from minotaurus_compiler.kinds import (
    AGE,
    BOOL,
    FLOAT,
    INT,
    LOOSE,
    NOTHING,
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
    Unordered,
    Untranslatable,
    is_tuple,
    join,
)
from minotaurus_compiler.vectors import I1, I32, I64, Vectors, intrinsic, type_for

HEAP = Record(library.Heap)
DOUBLE = ir.DoubleType()
BYTES = ir.IntType(8).as_pointer()


class Value(NamedTuple):
    kind: Kind
    code: Any
    sources: tuple["Value", ...] = ()
    """Shared sets of bits from which it was worked out, and which it may well equal."""


class Cell(NamedTuple):
    """A number in a C structure, which may be narrower than a word."""

    size: int
    is_signed: bool
    is_volatile: bool


class Place(NamedTuple):
    """Where a value is kept: in a variable, or in the object `owner`."""

    kind: Kind
    pointer: Any
    owner: Value | None = None
    region: str = ""
    """Places in different regions never overlap. LLVM keeps much more in registers for knowing it."""
    cell: "Cell | None" = None


class Callee(NamedTuple):
    """It takes the heap first. It returns whether it failed, and its result."""

    function: Any
    parameters: tuple[Kind, ...]
    result: Kind


class Program(Protocol):
    is_direct: bool
    module: Any
    vectors: Vectors
    sources: set[str]

    def note_made(self, kind: Kind) -> None: ...
    def may_move(self, kind: Object) -> Any: ...
    def region(self, name: str) -> Any: ...
    def copier(self, kind: Kind) -> Callee: ...
    def compiled(self, function: Any, parameters: tuple[Kind, ...]) -> Callee: ...


NONE = Value(NOTHING, I64(0))


def number(value: int) -> Value:
    if not -(2**63) <= value < 2**63:
        raise Untranslatable(f"{value} does not fit a word")
    return Value(INT, I64(value))


@cache
def type_of(kind: Kind) -> Any:
    if isinstance(kind, Fixed | Maybe):
        items = kind.items if isinstance(kind, Fixed) else (BOOL, kind.inner)
        return ir.LiteralStructType([type_of(item) for item in items], packed=True)
    if isinstance(kind, Bits):
        return type_for(kind.width)
    return BYTES if isinstance(kind, Structure) else DOUBLE if kind == FLOAT else I64


def _external(module: Any, name: str, signature: Any) -> Any:
    return module.globals.get(name) or ir.Function(module, signature, name)


def call_python(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    """One of `loading.PYTHON_FUNCTIONS`."""
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(_external(builder.module, name, signature), arguments)


class Body:
    """The kinds of variables are found by writing the function again until none has to grow: see `is_settled`."""

    def __init__(self, program: Program, callee: Callee, kinds: dict[Hashable, Kind]) -> None:
        self.program = program
        self.result = callee.result
        self._kinds = kinds
        self.is_settled = True
        self._function = callee.function
        self._used = set[Hashable]()
        self.called: list[Callee] = []
        entry = self.block()
        start = self.block()
        self._failure = self.block()
        self._entry = ir.IRBuilder(entry)
        self.builder = ir.IRBuilder(start)
        self._entry.position_before(self._entry.branch(start))
        self._returned = callee.function.ftype.return_type
        ir.IRBuilder(self._failure).ret(self._returned([I1(1), ir.Undefined]))
        self.heap, *self.arguments = map(Value, (HEAP, *callee.parameters), callee.function.args)

    # Control

    def block(self) -> Any:
        return self._function.append_basic_block()

    def go(self, target: Any, then: Any = None) -> None:
        """Jumps, and goes on writing in `then`, or in a block that nothing reaches."""
        self.builder.branch(target)
        self.builder.position_at_end(then or self.block())

    def leave(self, value: Value) -> None:
        result = self.convert(value, self.result).code
        self.builder.ret(self.builder.insert_value(self._returned([I1(0), ir.Undefined]), result, 1))
        self.builder.position_at_end(self.block())

    def fail_if(self, condition: Any) -> None:
        self.builder.cbranch(condition, self._failure, fine := self.block()).set_weights([1, 10_000])
        self.builder.position_at_end(fine)

    @contextmanager
    def when(self, condition: Any) -> Iterator[None]:
        self.builder.cbranch(condition, inside := self.block(), after := self.block())
        self.builder.position_at_end(inside)
        yield
        self.go(after, after)

    @contextmanager
    def unreached(self) -> Iterator[None]:
        """For learning the kind of something without working it out."""
        self.go(after := self.block())
        yield
        self.go(after, after)

    @contextmanager
    def counting(self, count: Value) -> Iterator[Value]:
        self.store(counter := self.room(INT), number(0))
        self.go(start := self.block(), start)
        index = self.load(counter)
        with self.when(self.builder.icmp_signed("<", index.code, count.code)):
            yield index
            self.store(counter, Value(INT, self.builder.add(index.code, I64(1))))
            self.go(start)

    def call(self, callee: Callee, arguments: Sequence[Value]) -> Value:
        codes = [self.convert(*pair).code for pair in zip(arguments, callee.parameters, strict=True)]
        self.called.append(callee)
        outcome = self.builder.call(callee.function, [self.heap.code, *codes])
        self.fail_if(self.builder.extract_value(outcome, 0))
        return Value(callee.result, self.builder.extract_value(outcome, 1))

    def call_source(self, function: Any, *arguments: Value) -> Value:
        return self.call(self.program.compiled(function, tuple(argument.kind for argument in arguments)), arguments)

    def call_back(self, callback: Value, arguments: Sequence[Value]) -> Value:
        """Through Python's own interface, so that an exception is still there when the machine code has returned."""
        if len(arguments) >= INT.size:
            raise Untranslatable(f"a callback takes at most {INT.size - 1} numbers")
        letters = self.room(INT)
        self.store(letters, number(int.from_bytes(b"L" * len(arguments), "little")))
        numbers = [self.convert(argument, INT).code for argument in arguments]
        signature = ir.FunctionType(I64, [I64, I64.as_pointer()], var_arg=True)
        call = _external(self.program.module, "PyObject_CallFunction", signature)
        held = call_python(self.builder, "PyGILState_Ensure", I32)
        result = self.builder.call(call, [callback.code, letters.pointer, *numbers])
        call_python(self.builder, "Py_DecRef", ir.VoidType(), result)
        call_python(self.builder, "PyGILState_Release", ir.VoidType(), held)
        self.fail_if(self.builder.icmp_unsigned("==", result, I64(0)))
        return NONE

    # Variables

    def widened(self, key: Hashable, kind: Kind) -> Kind:
        """The kind of a variable, now that it is to hold this one too."""
        wider = join(self._kinds.get(key), kind)
        self.is_settled &= key not in self._used or wider == self._kinds[key]
        self._kinds[key] = wider
        self._used.add(key)
        return wider

    def room(self, kind: Kind) -> Place:
        return Place(kind, self._entry.alloca(type_of(kind)))

    def load(self, place: Place) -> Value:
        builder = self.builder
        cell = place.cell
        if cell and cell.is_volatile:
            code = builder.load_atomic(place.pointer, "monotonic", cell.size)
        else:
            code = self._in_region(place, builder.load(place.pointer, align=cell.size if cell else 8))
        if cell and place.kind == INT:
            code = builder.sext(code, I64) if cell.is_signed else builder.zext(code, I64)
        return Value(place.kind, code)

    def store(self, place: Place, value: Value) -> None:
        if place.cell and place.kind == INT:
            # As ctypes does, this keeps the low bits.
            word = self.vector("low_word", INT, value) if value.kind == LOOSE else self.convert(value, INT)
            code = self.builder.trunc(word.code, ir.IntType(8 * place.cell.size))
        else:
            code = self._as_old_as(place.owner, self.convert(value, place.kind)).code
        if place.owner and place.owner.kind != HEAP:
            # The copy would not hear of the change.
            self.fail_if(self.has_moved(place.owner))
        self._in_region(place, self.builder.store(code, place.pointer, align=place.cell.size if place.cell else 8))

    def _in_region(self, place: Place, access: Any) -> Any:
        if place.region:
            access.set_metadata("tbaa", self.program.region(place.region))
        return access

    # Values

    def vector(self, operation: str, result: Kind, *arguments: Value) -> Value:
        codes = [argument.code for argument in arguments]
        return Value(result, self.program.vectors.apply(self.builder, operation, type_of(result), *codes))

    def flag(self, condition: Any) -> Value:
        return Value(BOOL, self.builder.zext(condition, I64))

    def packed(self, items: Sequence[Value], kind: Kind | None = None) -> Value:
        kind = kind or Fixed(tuple(item.kind for item in items))
        whole = type_of(kind)(None)
        for index, item in enumerate(items):
            whole = self.builder.insert_value(whole, item.code, index)
        return Value(kind, whole)

    def parts(self, value: Value) -> list[Value]:
        """Of a tuple, named or not."""
        value = self.present(value)
        if isinstance(value.kind, Record) and not value.kind.can_change:
            return [self.read(value, name) for name in value.kind.cls._fields]
        if not is_tuple(value.kind):
            raise Untranslatable(f"{value.kind} is no tuple of fixed length")
        return self.members(value)

    def members(self, value: Value) -> list[Value]:
        """Of whatever a `Fixed` stands for."""
        assert isinstance(value.kind, Fixed)
        return [Value(item, self.builder.extract_value(value.code, at)) for at, item in enumerate(value.kind.items)]

    def is_there(self, value: Value) -> Any:
        if isinstance(value.kind, Maybe):
            return self.builder.trunc(self.builder.extract_value(value.code, 0), I1)
        return I1(value.kind != NOTHING)

    def present(self, value: Value) -> Value:
        """What is used as if it could not be None."""
        if not isinstance(value.kind, Maybe):
            return value
        self.fail_if(self.builder.not_(self.is_there(value)))
        return Value(value.kind.inner, self.builder.extract_value(value.code, 1))

    def plain(self, value: Value) -> Value:
        """As an operator needs it."""
        value = self.present(value)
        return self.read(value, "bits")._replace(sources=(value,)) if isinstance(value.kind, Shared) else value

    def _shared(self, value: Value, kind: Shared) -> Value:
        if value.kind == INT and isinstance(value.code, ir.Constant) and value.code.constant in (0, -1):
            return self._constant_bits(kind, value.code.constant)
        bits = self.convert(value, kind.bits)
        result = self.room(kind)
        done = self.block()
        for source in (source for source in value.sources if source.kind == kind):
            difference = self.vector("xor", kind.bits, bits, self.plain(source))
            with self.when(self.builder.not_(self.program.vectors.apply(self.builder, "any", I1, difference.code))):
                self.store(result, source)
                self.go(done)
        self.store(result, self.new(kind, {"bits": bits}))
        self.go(done, done)
        return self.load(result)

    def _constant_bits(self, kind: Shared, word: int) -> Value:
        words = [0] + [word] * (kind.bits.width // 64)
        name = f"{kind.bits.width} times {word}"
        if not (constant := self.program.module.globals.get(name)):
            constant = ir.GlobalVariable(self.program.module, ir.ArrayType(I64, len(words)), name)
            constant.initializer = constant.value_type(words)
            constant.global_constant = True
            constant.linkage = "internal"
        return Value(kind, self.builder.ptrtoint(constant, I64))

    def convert(self, value: Value, kind: Kind | None, resizing: bool = False) -> Value:
        if kind is None or value.kind == kind:
            return value
        if isinstance(kind, Maybe):
            self.store(result := self.room(kind), Value(kind, type_of(kind)(None)))
            if value.kind != NOTHING:
                with self.when(self.is_there(value)):
                    self.store(result, self.packed([number(1), self.convert(self.present(value), kind.inner)], kind))
            return self.load(result)
        if (value := self.present(value)).kind == kind or (value.kind, kind) == (BOOL, INT):
            return Value(kind, value.code)
        if kind == FLOAT and value.kind in (BOOL, INT):
            return Value(kind, self.builder.sitofp(value.code, DOUBLE))
        if isinstance(kind, Shared):
            return self._shared(value, kind)
        if isinstance(value.kind, Shared):
            return self.convert(self.plain(value), kind, resizing)
        if isinstance(kind, Bits) and value.kind in (BOOL, INT):
            return self.vector("from_number", kind, value)
        if isinstance(kind, Bits) and isinstance(value.kind, Bits) and (resizing or value.kind == LOOSE):
            return self.vector("resize", kind, value)
        if is_tuple(value.kind) and is_tuple(kind) and len(kind.items) == len(value.kind.items):
            return self.packed(list(map(self.convert, self.parts(value), kind.items)), kind)
        wanted = frozenset if isinstance(kind, Unordered) else tuple
        if isinstance(value.kind, Fixed) and isinstance(kind, Row) and value.kind.stands_for is wanted:
            row = self.new(kind)
            for part in self.members(value):
                self.call_source(library.RowMethods.append, row, self.convert(part, kind.item))
            return row
        raise Untranslatable(f"{value.kind} is no {kind}")

    # Objects

    def _at(self, address: Any, offset: Any, kind: Kind, owner: Value, region: str) -> Place:
        byte = self.builder.gep(self.builder.inttoptr(address, BYTES), [offset])
        return Place(kind, self.builder.bitcast(byte, type_of(kind).as_pointer()), owner, region)

    def has_moved(self, owner: Value) -> Any:
        """Whether it is one that can change, and has a lasting copy."""
        if not isinstance(owner.kind, Object) or not owner.kind.can_change or owner.kind == HEAP:
            return I1(0)
        is_marked = self.builder.icmp_signed("<", self.read(owner, AGE).code, I64(0))
        return self.builder.and_(self.builder.load(self.program.may_move(owner.kind)), is_marked)

    def current(self, owner: Value) -> Value:
        """The object, or its lasting copy. Asking this at every read would slow a search by a tenth."""
        copy = self.builder.neg(self.read(owner, AGE).code)
        return Value(owner.kind, self.builder.select(self.has_moved(owner), copy, owner.code))

    def field(self, owner: Value, name: str) -> Place:
        if not isinstance(kind := owner.kind, Object) or name not in kind.fields:
            raise Untranslatable(f"{kind} has no field {name}")
        if isinstance(kind, Record):
            self.program.sources.update(base.__module__ for base in kind.cls.__mro__ if base not in (tuple, object))
        offset, part = kind.fields[name]
        region = f"{kind.cls.__name__}.{name}" if isinstance(kind, Record) else name
        return self._at(owner.code, I64(offset), part, owner, region)

    def read(self, owner: Value, name: str) -> Value:
        return self.load(self.field(owner, name))

    def item(self, row: Value, index: Value) -> Place:
        at = self.convert(index, INT).code
        length = self.read(row, "length").code
        at = self.builder.add(at, length) if isinstance(at, ir.Constant) and at.constant < 0 else at
        self.fail_if(self.builder.icmp_unsigned(">=", at, length))
        return self._item_at(row, at)

    def _item_at(self, row: Value, at: Any) -> Place:
        assert isinstance(row.kind, Row)
        address = self.read(row, "address").code
        item = row.kind.item
        return self._at(address, self.builder.mul(at, I64(item.size)), item, row, f"items of {item.size} bytes")

    def put_past_the_end(self, row: Value, item: Value) -> Value:
        self.store(self._item_at(row, self.read(row, "length").code), item)
        return NONE

    def new(self, kind: Object, fields: Mapping[str, Value] | None = None) -> Value:
        """The fields that are not given are empty."""
        self.program.note_made(kind)
        made = Value(kind, self.call_source(library.allocate, self.heap, number(kind.extent)).code)
        given = {AGE: self.read(self.heap, "depth"), **(fields or {})}
        for name, (_, part) in kind.fields.items():
            if isinstance(kind, Table) and isinstance(part, Row):
                given[name] = self.new(part)
            self.fill(made, name, given.get(name) or Value(part, type_of(part)(None)))
        return made

    def fill(self, made: Value, name: str, value: Value) -> None:
        """Sets a field to what is known to be as old as its object."""
        self.store(self.field(made, name)._replace(owner=None), value)

    def copy_bytes(self, target: Value, source: Value, size: Value) -> Value:
        ends = [self.builder.inttoptr(end.code, BYTES) for end in (target, source)]
        intrinsic(self.builder, "memcpy.p0i8.p0i8.i64", ir.VoidType(), *ends, size.code, I1(0))
        return NONE

    def lasting(self, value: Value) -> Value:
        """A copy that outlives the call which made the value. What lasts already is shared."""
        return self.call(self.program.copier(value.kind), [value]) if value.kind.holds_objects else value

    def _as_old_as(self, owner: Value | None, value: Value) -> Value:
        if not owner or not value.kind.holds_objects:
            return value
        age = self.field(owner, AGE)
        self.store(held := self.room(value.kind), value)
        with self.when(self.builder.icmp_signed("!=", self.load(age).code, self.read(self.heap, "depth").code)):
            self.store(held, self.lasting(value))
        return self.load(held)

    def all_of(self, conditions: Sequence[Any]) -> Any:
        return reduce(self.builder.and_, conditions, I1(1))
