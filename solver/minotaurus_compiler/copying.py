"""Copies Python's values to where machine code can work on them, and its results back.

A search copies thousands of small values, so each kind is looked at once, and gets functions that only copy.
"""

import ctypes
import inspect
import struct
from array import array
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache, cached_property, lru_cache, partial
from itertools import accumulate
from typing import Any, NoReturn

from minotaurus_compiler.kinds import (
    BOOL,
    CALLBACK,
    FLOAT,
    INT,
    NOTHING,
    RANGE,
    TEXT,
    UNSET,
    WORD,
    Fixed,
    Kind,
    Maybe,
    Object,
    Record,
    Row,
    Shared,
    Unordered,
    number_for,
)

_long_texts: dict[int, str] = {}
"""Those that machine code may give back, by their numbers."""


@lru_cache(maxsize=1024)
def note_text(text: str) -> int:
    """The number that stands for a text in machine code, which `read` can then turn back."""
    number = number_for(text)
    if number < 0:
        _long_texts[number] = text
    return number


def _word(number: int) -> bytes:
    return number.to_bytes(WORD, "little", signed=True)


_number = partial(int.from_bytes, byteorder="little", signed=True)
_ZERO = _word(0)
_ONE = _word(1)


def _floats(numbers: list[float]) -> bytes:
    floats = array("d", numbers)
    # A NaN, and a whole number that no float holds exactly, differ from their copies.
    if floats.tolist() != numbers:
        wrong = next(number for number, copy in zip(numbers, floats, strict=True) if number != copy)
        raise ValueError(f"machine code has no float for {wrong}")
    return floats.tobytes()


class Writer:
    """Lays Python's values out in memory. What it has written is there for as long as it lives."""

    def __init__(self, age: int, callbacks: dict[int, object]) -> None:
        """It adds to the `callbacks`, which must live for as long as machine code may have kept one."""
        self.age = _word(age)
        self.callbacks = callbacks
        self.addresses: dict[tuple[int, str], bytes] = {}
        """Of the copies, by the `id` and the kind of each original."""
        self.kept: list[object] = []

    def write(self, kind: Kind, value: Any) -> bytes:
        """The value as machine code holds it. For an object, that is the address of a copy."""
        return _writing(kind)(self, value)

    def place(self, content: bytes) -> bytes:
        """The address of a copy of these bytes, which are whole words."""
        memory = array("q", content or _ZERO)
        self.kept.append(memory)
        return memory.buffer_info()[0].to_bytes(WORD, "little")


Write = Callable[[Writer, Any], bytes]


@cache
def _writing(kind: Kind) -> Write:
    """The function that writes values of this kind."""
    if isinstance(kind, Object):
        return _writing_object(kind)
    if isinstance(kind, Fixed):
        return _writing_tuple(kind)
    if isinstance(kind, Maybe):
        absent = bytes(kind.size)
        write_inner = _writing(kind.inner)
        return lambda writer, value: absent if value is None else _ONE + write_inner(writer, value)
    if kind == CALLBACK:
        return _write_callback
    if kind == TEXT:
        return lambda writer, value: _word(note_text(value))
    if kind == FLOAT:
        return lambda writer, value: _floats([value])
    if kind == BOOL:
        return lambda writer, value: _ONE if value == 1 else _ZERO if value == 0 else _refuse(value)
    if kind == NOTHING:
        return lambda writer, value: _ZERO if value is None else _refuse(value)
    size = kind.size
    return lambda writer, value: value.to_bytes(size, "little", signed=True)


def _refuse(value: object) -> NoReturn:
    raise TypeError(f"{value!r} is not what its annotation says")


def _write_callback(writer: Writer, value: object) -> bytes:
    writer.callbacks[id(value)] = value
    return _word(id(value))


def _writing_tuple(kind: Fixed) -> Write:
    writes = [_writing(item) for item in kind.items]

    def write_tuple(writer: Writer, value: Any) -> bytes:
        return b"".join([write(writer, part) for write, part in zip(writes, value, strict=True)])

    def write_numbers(writer: Writer, value: Any) -> bytes:
        return array("q", value).tobytes() if len(value) == len(writes) else write_tuple(writer, value)

    def write_range(writer: Writer, value: range) -> bytes:
        if value.step != 1:
            raise ValueError(f"machine code has no {value}")
        return _word(value.start) + _word(value.stop)

    if kind == RANGE:
        return write_range
    return write_numbers if all(item == INT for item in kind.items) else write_tuple


def _writing_object(kind: Object) -> Write:
    name = kind.name
    write_fields: Write | None = None

    def write_object(writer: Writer, value: Any) -> bytes:
        nonlocal write_fields
        key = id(value), name
        address = writer.addresses.get(key)
        if not address:
            # Only now, since an object may hold others of its own kind.
            write_fields = write_fields or _writing_fields(kind)
            address = writer.addresses[key] = writer.place(writer.age + write_fields(writer, value))
            writer.kept.append(value)
        return address

    return write_object


def _writing_fields(kind: Object) -> Write:
    """All of an object but its age."""
    if isinstance(kind, Shared):
        return _writing(kind.bits)
    if isinstance(kind, Row):
        return _writing_row(kind.item)
    writes = [(name, _writing(part)) for name, (offset, part) in kind.fields.items() if offset]
    fields_of = _getting_fields(kind) if isinstance(kind, Record) else _rows_of_table

    def write_fields(writer: Writer, value: Any) -> bytes:
        fields = fields_of(value)
        return b"".join([write(writer, fields[name]) for name, write in writes])

    return write_fields


def _writing_row(item: Kind) -> Write:
    write_item = _writing(item)

    def write_row(writer: Writer, value: Any) -> bytes:
        if item is INT:
            items = array("q", value).tobytes()
        elif item is FLOAT:
            items = _floats(list(value))
        else:
            items = b"".join([write_item(writer, each) for each in value])
        length = len(value).to_bytes(WORD, "little")
        return length + length + writer.place(items) + (_ONE if isinstance(value, tuple) else _ZERO)

    return write_row


def _rows_of_table(value: Any) -> Mapping[str, Any]:
    if isinstance(value, defaultdict):
        raise TypeError("machine code has no defaultdict")
    return {"key_row": list(value), "value_row": list(value.values()), "buckets": []}


def _getting_fields(kind: Record) -> Callable[[Any], Mapping[str, Any]]:
    cls = kind.cls
    is_tuple = not kind.can_change
    constants = frozenset() if is_tuple else _class_constants(kind)
    presets = _presets(kind)

    def fields_of(value: Any) -> Mapping[str, Any]:
        if type(value) is not cls:
            # The methods of that very class were compiled.
            raise TypeError(f"machine code takes a {cls.__name__}, not a {type(value).__name__}")
        if is_tuple:
            return dict(zip(cls._fields, value, strict=True))
        if hidden := constants.intersection(vars(value)):
            # Machine code has the class's own value built in.
            raise TypeError(f"{cls.__name__} must annotate {min(hidden)}, since an instance sets it")
        return {**presets, **vars(value), UNSET: 0}

    return fields_of


def _class_constants(kind: Record) -> frozenset[str]:
    names = (name for name in dir(kind.cls) if name not in kind.fields and not name.startswith("__"))
    return frozenset(name for name in names if not hasattr(inspect.getattr_static(kind.cls, name), "__get__"))


def _presets(kind: Record) -> dict[str, Any]:
    """What the class gives an instance that has not set a field."""
    presets = {name: getattr(kind.cls, name) for name in kind.fields if hasattr(kind.cls, name)}
    return {name: None if isinstance(it, cached_property) else it for name, it in presets.items()}


def read(kind: Kind, content: bytes) -> Any:
    """The Python value for what machine code holds in these bytes."""
    return _reading(kind)(content)


Read = Callable[[bytes], Any]


@cache
def _reading(kind: Kind) -> Read:
    """The function that reads values of this kind."""
    if isinstance(kind, Shared):
        size = kind.bits.size
        return lambda content: _number(ctypes.string_at(_number(content) + WORD, size))
    if isinstance(kind, Object):
        return _reading_object(kind)
    if isinstance(kind, Fixed):
        read_parts = _reading_parts(kind.items)
        if kind == RANGE:
            return lambda content: range(*read_parts(content))
        return lambda content: tuple(read_parts(content))
    if isinstance(kind, Maybe):
        read_inner = _reading(kind.inner)
        return lambda content: read_inner(content[WORD:]) if content[0] else None
    if kind == TEXT:
        return _read_text
    if kind == FLOAT:
        return lambda content: struct.unpack("d", content)[0]
    if kind == NOTHING:
        return lambda content: None
    return any if kind == BOOL else _number


def _read_text(content: bytes) -> str:
    number = _number(content)
    return _long_texts[number] if number < 0 else content.rstrip(b"\0").decode()


def _reading_parts(kinds: tuple[Kind, ...]) -> Callable[[bytes], list[Any]]:
    """For values that lie one after another."""
    ends = accumulate(kind.size for kind in kinds)
    parts = [(_reading(kind), slice(end - kind.size, end)) for kind, end in zip(kinds, ends, strict=True)]
    return lambda content: [read_part(content[place]) for read_part, place in parts]


def _reading_object(kind: Object) -> Read:
    read_fields: Read | None = None

    def read_object(content: bytes) -> Any:
        nonlocal read_fields
        read_fields = read_fields or _reading_fields(kind)
        address = _number(content)
        age = ctypes.c_int64.from_address(address).value
        return read_fields(ctypes.string_at((-age if age < 0 else address) + WORD, kind.extent - WORD))

    return read_object


def _reading_fields(kind: Object) -> Read:
    """All of an object but its age."""
    if isinstance(kind, Record):
        read_parts = _reading_parts(tuple(part for offset, part in kind.fields.values() if offset))
        return lambda content: kind.cls(*read_parts(content))
    assert isinstance(kind, Row)
    item = kind.item
    size = item.size
    read_item = _reading(item)

    def read_row(content: bytes) -> Any:
        length, _, address, is_tuple = array("q", content)
        items = ctypes.string_at(address, length * size) if length else b""
        found: list[Any]
        if item is INT or item is FLOAT:
            found = array("q" if item is INT else "d", items).tolist()
        else:
            found = [read_item(items[index * size : (index + 1) * size]) for index in range(length)]
        if isinstance(kind, Unordered):
            return frozenset(found)
        return tuple(found) if is_tuple else found

    return read_row
