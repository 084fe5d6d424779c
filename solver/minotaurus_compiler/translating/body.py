"""One function of machine code in the making: its calls, its values of each kind, and its objects.

Objects are made on a stack, and freed when the call that made them is over. One that is stored in an older object is
first *moved* to lasting memory. The original then holds the new address, and whoever still has the original follows it.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from llvmlite import ir

from minotaurus_compiler.errors import Reason, Untranslatable
from minotaurus_compiler.kinds import (
    AGE,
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
    OneBit,
    Record,
    Row,
    Shared,
    Table,
    Unordered,
    is_tuple,
)
from minotaurus_compiler.translating import formulas, library, wide
from minotaurus_compiler.translating.emitting import (
    DOUBLE,
    HEAP,
    NONE,
    Callee,
    Emitter,
    Place,
    Value,
    call_python,
    external,
    number,
    type_of,
)
from minotaurus_compiler.translating.vectors import I1, I32, I64

EXACT_AS_FLOAT = 2**53
"""Up to here, every whole number is a float too."""


class Body(Emitter):
    """An `Emitter` that knows the kinds of value, and turns one into another where that loses nothing."""

    # Calls

    def leave(self, value: Value) -> None:
        """Returns the value from the function."""
        self.give_back(self.worked_out(self.convert(value, self.result)).code)

    def call(self, callee: Callee, arguments: Sequence[Value]) -> Value:
        """Calls another function of machine code."""
        codes = [self.worked_out(self.convert(*pair)).code for pair in zip(arguments, callee.parameters, strict=True)]
        # A wide result lies in the callee's scratch memory, which the next call uses again.
        return self.own_copy(Value(callee.result, self.invoke(callee, codes)))

    def call_source(self, function: Any, *arguments: Value) -> Value:
        """Calls the machine code of a Python function, which is translated for the kinds of these arguments."""
        return self.call(self.program.callee(function, tuple(argument.kind for argument in arguments)), arguments)

    def call_back(self, callback: Value, arguments: Sequence[Value]) -> Value:
        """Calls Python, through its own interface, so that an exception is still there when machine code returns."""
        if len(arguments) >= WORD:
            raise Untranslatable(f"a callback takes at most {WORD - 1} numbers")
        self.changes += 1
        letters = self.room(INT)
        self.store(letters, number(int.from_bytes(b"L" * len(arguments), "little")))
        numbers = [self.convert(argument, INT).code for argument in arguments]
        signature = ir.FunctionType(I64, [I64, I64.as_pointer()], var_arg=True)
        call = external(self.program.module, "PyObject_CallFunction", signature)
        held = call_python(self.builder, "PyGILState_Ensure", I32)
        result = self.builder.call(call, [callback.code, letters.pointer, *numbers])
        call_python(self.builder, "Py_DecRef", ir.VoidType(), result)
        call_python(self.builder, "PyGILState_Release", ir.VoidType(), held)
        self.fail_if(self.builder.icmp_unsigned("==", result, I64(0)), Reason.CALLBACK)
        return NONE

    # Values

    def store(self, place: Place, value: Value) -> None:
        """Assigns: the value takes the place's kind, and is moved if the place is in an older object."""
        value = self.convert(value, place.kind)
        if place.owner:
            self.changes += 1
            value = self._as_old_as(place.owner, value)
        self.put(place, value.code)

    def parts(self, value: Value) -> list[Value]:
        """The items of a tuple of fixed length, named or not."""
        value = self.present(value)
        if isinstance(value.kind, Record) and not value.kind.can_change:
            for method in "__iter__", "__getitem__", "__len__":
                if getattr(value.kind.cls, method) is not getattr(tuple, method):
                    raise Untranslatable(f"{value.kind.cls.__name__} has its own {method}")
            return [self.view(self.field(value, name)) for name in value.kind.cls._fields]
        if not is_tuple(value.kind):
            raise Untranslatable(f"{value.kind} is no tuple of fixed length")
        return self.members(value)

    def is_there(self, value: Value) -> Any:
        """The condition that the value is not None."""
        if isinstance(value.kind, Maybe):
            return self.builder.trunc(self.members(value)[0].code, I1)
        return I1(value.kind != NOTHING)

    def present(self, value: Value) -> Value:
        """A value that is used as if it could not be None."""
        if not isinstance(value.kind, Maybe):
            return value
        self.fail_if(self.builder.not_(self.is_there(value)), Reason.NONE)
        return self.members(value)[1]

    def plain(self, value: Value) -> Value:
        """A value as an operator needs it: not None, and `Bits` if it is a mask."""
        value = self.present(value)
        if isinstance(value.kind, OneBit):
            return self.convert(value, value.kind.loose)
        if isinstance(value.kind, Shared):
            return self.view(self.field(value, "bits"))._replace(sources=(value,))
        return value

    def convert(self, value: Value, kind: Kind | None) -> Value:
        """The same value as one of another kind. That is refused, or fails when it runs, if anything would be lost."""
        if kind is None or value.kind == kind:
            return value
        if isinstance(kind, Maybe):
            return self._maybe(value, kind)
        value = self.present(value)
        if value.kind == kind or (value.kind, kind) == (BOOL, INT):
            return Value(kind, value.code)
        if kind == FLOAT and value.kind in (BOOL, INT):
            shifted = self.builder.add(value.code, I64(EXACT_AS_FLOAT))
            self.fail_if(self.builder.icmp_unsigned(">", shifted, I64(2 * EXACT_AS_FLOAT)), Reason.FLOAT)
            return Value(kind, self.builder.sitofp(value.code, DOUBLE))
        if isinstance(kind, Shared):
            return self._shared(value, kind)
        if isinstance(value.kind, Shared):
            return self.convert(self.plain(value), kind)
        if isinstance(kind, Bits) and (value.kind in (BOOL, INT) or isinstance(value.kind, Bits | OneBit)):
            return self._as_mask(value, kind)
        if is_tuple(value.kind) and is_tuple(kind) and len(kind.items) == len(value.kind.items):
            return self.packed(list(map(self.convert, self.parts(value), kind.items)), kind)
        wanted = frozenset if isinstance(kind, Unordered) else tuple
        if isinstance(value.kind, Fixed) and isinstance(kind, Row) and value.kind.stands_for is wanted:
            row = self.new(kind, {"is_tuple": self.flag(I1(1))})
            for part in self.members(value):
                self.call_source(library.RowMethods.append, row, self.convert(part, kind.item))
            return row
        raise Untranslatable(f"{value.kind} is no {kind}")

    def _maybe(self, value: Value, kind: Maybe) -> Value:
        result = self.room(kind)
        self.store(result, self.empty(kind))
        if value.kind != NOTHING:
            with self.when(self.is_there(value)):
                self.store(result, self.packed([number(1), self.convert(self.present(value), kind.inner)], kind))
        return self.view(result)

    # Masks

    def mask(self, operation: str, result: Kind, *arguments: Value) -> Value:
        """An operation on masks of one width, by its name in `vectors`. A wide result is a `Formula`."""
        kind = result if isinstance(result, Bits) else arguments[0].kind
        if not kind.is_wide:
            codes = [argument.code for argument in arguments]
            return Value(result, self.program.vectors.apply(self.builder, operation, type_of(result), *codes))
        if operation in formulas.OPERATIONS:
            return Value(result, formulas.Formula(operation, tuple(argument.code for argument in arguments)))
        given = [self.worked_out(argument).code for argument in arguments]
        return self._call_wide(getattr(wide, operation), I64(kind.size // WORD), *given)

    def _call_wide(self, function: Any, *words: Any) -> Value:
        """These change no object."""
        changes = self.changes
        result = self.call_source(function, *(Value(INT, word) for word in words))
        self.changes = changes
        return result

    def is_nonzero(self, bits: Value) -> Any:
        """The condition that a mask has a bit set."""
        if bits.kind.is_wide:
            return formulas.is_nonzero(self.builder, bits.code, bits.kind.size // WORD)
        return self.builder.trunc(self.mask("is_nonzero", BOOL, bits).code, I1)

    def _as_mask(self, value: Value, kind: Bits) -> Value:
        if isinstance(value.kind, OneBit):
            self.fail_if(self.builder.icmp_signed(">=", value.code, I64(kind.width - 1)), Reason.WIDTH)
            bit = self.mask("one_bit", kind, value)
            return self.mask("invert", kind, bit) if value.kind.inverted else bit
        if not isinstance(value.kind, Bits):
            return self.mask("from_number", kind, value)
        if value.kind.width == kind.width:
            return value._replace(kind=kind)
        if value.kind.is_wide or kind.is_wide:
            return self._resized_in_memory(value, kind)
        resized = self.mask("resize", kind, value)
        if kind.width < value.kind.width:
            lost = self.mask("xor", value.kind, value, self.mask("resize", value.kind, resized))
            self.fail_if(self.is_nonzero(lost), Reason.WIDTH)
        return resized

    def _resized_in_memory(self, value: Value, kind: Bits) -> Value:
        source = self.worked_out(value).code
        if not value.kind.is_wide:
            spilled = self.room(value.kind)
            self.store(spilled, value)
            source = self.address(spilled)
        target = self.room(kind)
        given = [self.address(target), I64(kind.size // WORD), source, I64(value.kind.size // WORD)]
        self._call_wide(wide.resize, *given)
        return self.view(target)

    def _shared(self, value: Value, kind: Shared) -> Value:
        """A mask that equals one from which it was worked out takes no new memory."""
        if value.kind == INT and isinstance(value.code, ir.Constant) and value.code.constant in (0, -1):
            return self._constant_bits(kind, value.code.constant)
        bits = self.worked_out(self.convert(value, kind.bits))
        result = self.room(kind)
        done = self.block()
        for source in (source for source in value.sources if source.kind == kind):
            difference = self.mask("xor", kind.bits, bits, self.plain(source))
            with self.when(self.builder.not_(self.is_nonzero(difference))):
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

    # Objects

    def has_moved(self, owner: Value) -> Any:
        """The condition that the object has a lasting copy."""
        assert isinstance(owner.kind, Object)
        is_marked = self.builder.icmp_signed("<", self.view(self.own_field(owner, AGE)).code, I64(0))
        return self.builder.and_(self.builder.load(self.program.may_move(owner.kind)), is_marked)

    def current(self, owner: Value) -> Value:
        """The object, or its lasting copy if it has moved."""
        chosen = self.room(owner.kind)
        self.put(chosen, owner.code)
        # A jump is foreseen by the processor, where a choice of two addresses would hold up every read.
        with self.when(self.has_moved(owner), rarely=True):
            self.put(chosen, self.builder.neg(self.view(self.own_field(owner, AGE)).code))
        return self.view(chosen)

    def field(self, owner: Value, name: str) -> Place:
        """Where a field is kept now. An object that cannot change is as good as its copy, and is read where it is."""
        if isinstance(owner.kind, Object) and owner.kind.can_change and owner.kind != HEAP:
            owner = self.current(owner)
        return self.own_field(owner, name)

    def own_field(self, owner: Value, name: str) -> Place:
        """A field of this very object, whether or not it has moved."""
        kind = owner.kind
        if not isinstance(kind, Object) or name not in kind.fields:
            raise Untranslatable(f"{kind} has no field {name}")
        offset, part = kind.fields[name]
        region = f"{kind.cls.__name__}.{name}" if isinstance(kind, Record) else name
        return self.place_at(owner.code, I64(offset), part, owner, region)

    def read(self, owner: Value, name: str) -> Value:
        """The value of a field."""
        return self.load(self.field(owner, name))

    def item(self, row: Value, index: Value) -> Place:
        """Where `row[index]` is kept.

        A row that has moved is left with a length of 0, so only an index that is negative, or seems out of range,
        needs a second look.
        """
        builder = self.builder
        at = self.convert(index, INT).code
        if isinstance(at, ir.Constant) and at.constant < 0:
            at = builder.add(at, self.read(row, "length").code)
        place = self._item_at(row, self.view(self.own_field(row, "address")), at)
        found = self.room(INT)
        self.put(found, self.address(place))
        with self.when(builder.icmp_unsigned(">=", at, self.view(self.own_field(row, "length")).code), rarely=True):
            self.put(found, self.call_source(library.find_item, row, self.convert(index, INT)).code)
        return self.place_at(self.view(found).code, I64(0), place.kind, row, place.region)

    def checked_index(self, index: Any, count: Any) -> Any:
        """An index among so many items, counted from the start even if it was negative."""
        builder = self.builder
        index = builder.select(builder.icmp_signed("<", index, I64(0)), builder.add(index, count), index)
        self.fail_if(builder.icmp_unsigned(">=", index, count), Reason.INDEX)
        return index

    def _item_at(self, row: Value, address: Value, at: Any) -> Place:
        assert isinstance(row.kind, Row)
        item = row.kind.item
        offset = self.builder.mul(at, I64(item.size))
        return self.place_at(address.code, offset, item, row, f"items of {item.size} bytes")

    def put_past_the_end(self, row: Value, item: Value) -> Value:
        """Stores an item in the room after a row's last one."""
        self.store(self._item_at(row, self.read(row, "address"), self.read(row, "length").code), item)
        return NONE

    def new(self, kind: Object, fields: Mapping[str, Value] | None = None) -> Value:
        """Makes an object. The fields that are not given are empty."""
        self.program.note_made(kind)
        made = Value(kind, self.call_source(library.allocate, self.heap, number(kind.extent)).code)
        given = {AGE: self.read(self.heap, "depth"), **(fields or {})}
        for name, (_, part) in kind.fields.items():
            if isinstance(kind, Table) and isinstance(part, Row):
                given[name] = self.new(part)
            self.fill(made, name, given.get(name) or self.empty(part))
        return made

    def fill(self, made: Value, name: str, value: Value) -> None:
        """Sets a field of this very object to what is known to be as old as the object."""
        self.store(self.own_field(made, name)._replace(owner=None), value)

    def lasting(self, value: Value) -> Value:
        """The value, with all its objects moved to memory that outlives the call."""
        return self.call(self.program.copier(value.kind), [value]) if value.kind.holds_objects else value

    def _as_old_as(self, owner: Value, value: Value) -> Value:
        if not value.kind.holds_objects:
            return value
        owner = self.current(owner)
        held = self.room(value.kind)
        self.store(held, value)
        age = self.view(self.own_field(owner, AGE))
        with self.when(self.builder.icmp_signed("!=", age.code, self.read(self.heap, "depth").code)):
            self.store(held, self.lasting(value))
            # The place has been chosen already, and the owner's new copy would not hear of the change.
            self.fail_if(self.has_moved(owner), Reason.SELF_STORE)
        return self.view(held)
