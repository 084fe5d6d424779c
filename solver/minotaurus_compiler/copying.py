"""Copies Python's values to where machine code can work on them, and its results back."""

import ctypes
import inspect
import struct
from array import array
from collections import defaultdict
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any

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
    Table,
    Unordered,
    number_for,
)

_long_texts: dict[int, str] = {}
"""Those that machine code may give back, by their numbers."""


def note_text(text: str) -> int:
    """The number that stands for a text in machine code, which `read` can then turn back."""
    number = number_for(text)
    if number < 0:
        _long_texts[number] = text
    return number


def _word(number: int, size: int = WORD) -> bytes:
    return number.to_bytes(size, "little", signed=True)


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
        self._age = _word(age)
        self._callbacks = callbacks
        self._addresses: dict[tuple[int, str], bytes] = {}
        self._kept: list[object] = []

    def write(self, kind: Kind, value: Any) -> bytes:
        """The value as machine code holds it. For an object, that is the address of a copy."""
        if isinstance(kind, Object):
            return self._addresses.get((id(value), kind.name)) or self._write_object(kind, value)
        if isinstance(kind, Fixed):
            if kind is RANGE and value.step != 1:
                raise ValueError(f"machine code has no {value}")
            parts = (value.start, value.stop) if kind is RANGE else value
            return b"".join([self.write(*pair) for pair in zip(kind.items, parts, strict=True)])
        if isinstance(kind, Maybe):
            return bytes(kind.size) if value is None else _word(1) + self.write(kind.inner, value)
        if kind is CALLBACK:
            self._callbacks[id(value)] = value
            return _word(id(value))
        if kind is TEXT:
            return _word(note_text(value))
        if kind is FLOAT:
            return _floats([value])
        if (kind is BOOL and value not in (False, True)) or (kind is NOTHING and value is not None):
            raise TypeError(f"{value!r} is not what its annotation says")
        return _word(0 if kind is NOTHING else value, kind.size)

    def _write_object(self, kind: Object, value: Any) -> bytes:
        if isinstance(kind, Row):
            length = _word(len(value))
            fields = [length, length, self._place(self._items(kind.item, value)), _word(isinstance(value, tuple))]
        elif isinstance(kind, Shared):
            fields = [self.write(kind.bits, value)]
        else:
            parts = _fields_of(kind, value)
            fields = [self.write(part, parts[name]) for name, (offset, part) in kind.fields.items() if offset]
        self._kept.append(value)
        self._addresses[id(value), kind.name] = address = self._place(self._age + b"".join(fields))
        return address

    def _items(self, kind: Kind, items: Any) -> bytes:
        if kind is INT:
            return array("q", items).tobytes()
        if kind is FLOAT:
            return _floats(list(items))
        return b"".join([self.write(kind, item) for item in items])

    def _place(self, content: bytes) -> bytes:
        memory = bytearray(content or b"\0")
        self._kept.append(memory)
        return _word(ctypes.addressof(ctypes.c_char.from_buffer(memory)))


def _fields_of(kind: Object, value: Any) -> Mapping[str, Any]:
    if isinstance(kind, Table):
        if isinstance(value, defaultdict):
            raise TypeError("machine code has no defaultdict")
        return {"key_row": list(value), "value_row": list(value.values()), "buckets": []}
    assert isinstance(kind, Record)
    if type(value) is not kind.cls:
        # The methods of that very class were compiled.
        raise TypeError(f"machine code takes a {kind.cls.__name__}, not a {type(value).__name__}")
    if kind.can_change:
        if hidden := _class_constants(kind).intersection(vars(value)):
            # Machine code has the class's own value built in.
            raise TypeError(f"{kind.cls.__name__} must annotate {min(hidden)}, since an instance sets it")
        return {**_presets(kind), **vars(value), UNSET: 0}
    return dict(zip(kind.cls._fields, value, strict=True))


@cache
def _class_constants(kind: Record) -> frozenset[str]:
    names = (name for name in dir(kind.cls) if name not in kind.fields)
    return frozenset(name for name in names if not hasattr(inspect.getattr_static(kind.cls, name), "__get__"))


@cache
def _presets(kind: Record) -> dict[str, Any]:
    """What the class gives an instance that has not set a field."""
    presets = {name: getattr(kind.cls, name) for name in kind.fields if hasattr(kind.cls, name)}
    return {name: None if isinstance(it, cached_property) else it for name, it in presets.items()}


def read(kind: Kind, content: bytes) -> Any:
    """The Python value for what machine code holds in these bytes."""
    if isinstance(kind, Fixed):
        parts = []
        start = 0
        for item in kind.items:
            parts.append(read(item, content[start : start + item.size]))
            start += item.size
        return range(*parts) if kind is RANGE else tuple(parts)
    if isinstance(kind, Maybe):
        return read(kind.inner, content[WORD:]) if content[0] else None
    number = int.from_bytes(content, "little", signed=True)
    if kind is TEXT:
        return _long_texts[number] if number < 0 else content.rstrip(b"\0").decode()
    if kind is FLOAT:
        return struct.unpack("d", content)[0]
    if not isinstance(kind, Object):
        return None if kind is NOTHING else bool(number) if kind is BOOL else number
    if isinstance(kind, Shared):
        return int.from_bytes(ctypes.string_at(number + WORD, kind.bits.size), "little", signed=True)
    age = ctypes.c_int64.from_address(number).value
    address = -age if age < 0 else number
    _, *fields = read(_layout(kind), ctypes.string_at(address, kind.extent))
    if isinstance(kind, Record):
        return kind.cls(*fields)
    assert isinstance(kind, Row)
    length, _, address, is_tuple = fields
    size = kind.item.size
    items = ctypes.string_at(address, length * size) if length else b""
    if kind.item is INT:
        found: list[Any] = array("q", items).tolist()
    elif kind.item is FLOAT:
        found = array("d", items).tolist()
    else:
        found = [read(kind.item, items[index * size : (index + 1) * size]) for index in range(length)]
    if isinstance(kind, Unordered):
        return frozenset(found)
    return tuple(found) if is_tuple else found


@cache
def _layout(kind: Object) -> Fixed:
    return Fixed(tuple(part for _, part in kind.fields.values()))
