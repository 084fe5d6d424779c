"""Copies Python's objects to where machine code can work on them, calls it, and reads its results."""

import ctypes
import mmap
import sys
import weakref
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, Generic, TypeVar

from minotaurus.native.kinds import (
    BOOL,
    CALLBACK,
    NOTHING,
    TEXT,
    WORD,
    Fixed,
    Kind,
    Maybe,
    Object,
    Record,
    Row,
    Shared,
    Table,
    Untranslatable,
    kind_of,
    kinds_of,
    number_for,
    result_of,
)

Entry = Callable[[Any, bytes, Any], int]
Original = TypeVar("Original")

_LASTING, _OF_THE_CALLER, _OF_THE_CALL = 0, 1, 2
"""Ages of objects."""
_FIRST_BLOCK, _LARGEST_BLOCK = 2**18, 2**23
"""Bytes that the heap gets at a time."""


class _Heap(ctypes.Structure):
    """As `library.Heap`."""

    _fields_ = tuple(
        (name, ctypes.c_int64) for name in ("age", "top", "end", "lasting_top", "lasting_end", "depth", "extend")
    )


class _Block:
    """The system gives its pages only as they are written."""

    def __init__(self, size: int) -> None:
        try:
            self._memory = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
        except OSError as error:
            raise MemoryError from error
        if size >= _LARGEST_BLOCK and hasattr(mmap, "MADV_HUGEPAGE"):
            with suppress(OSError):
                self._memory.madvise(mmap.MADV_HUGEPAGE)
        self.start = ctypes.addressof(ctypes.c_char.from_buffer(self._memory))
        self.end = self.start + size


_spare_stacks: list[list[_Block]] = []
"""Memory for what calls leave behind. A call takes one of these for as long as it runs."""


@cache
def parameters_of(method: Any) -> Fixed:
    receiver = Record(getattr(sys.modules[method.__module__], method.__qualname__.split(".")[0]))
    kinds = [kind for name, kind in kinds_of(method).items() if name != "return"]
    if None in kinds:
        raise Untranslatable(f"a parameter of {method.__qualname__} has no fixed kind")
    return Fixed((receiver, *filter(None, kinds)))


class Twin(Generic[Original]):
    """A copy of an object and of all that it holds, in machine code's memory. It has the methods that were compiled.

    `on_growth` is told of the bytes that it comes to need. The original hears nothing of what happens to its twin.
    """

    def __init__(self, original: Original, entries: Mapping[Any, Entry], on_growth: Callable[[int], object]) -> None:
        self._entries, self._cls, self._on_growth = entries, type(original), on_growth
        self._copy, self._blocks, self._stack = _Writer(_LASTING), list[_Block](), list[_Block]()
        self._address = self._copy.write(kind_of(self._cls) or NOTHING, original)
        extend = weakref.WeakMethod(self._extend)
        self._on_full = lambda size, lasting: extend()(size, lasting)  # type: ignore[misc]
        self._heap = _Heap(depth=_OF_THE_CALL, extend=id(self._on_full))

    def __getattr__(self, name: str) -> Callable[..., Any]:
        method = getattr(self._cls, name)
        return lambda *arguments: self._call(method, arguments)

    def _call(self, method: Any, arguments: tuple[Any, ...]) -> Any:
        heap, writer, kind = self._heap, _Writer(_OF_THE_CALLER), result_of(method) or NOTHING
        pairs = zip(parameters_of(method).items[1:], arguments, strict=True)
        packed = self._address + b"".join([writer.write(*pair) for pair in pairs])
        result = ctypes.create_string_buffer(kind.size)
        try:
            self._stack = _spare_stacks.pop()
        except IndexError:
            self._stack = [_Block(_LARGEST_BLOCK)]
        try:
            heap.top, heap.end, heap.depth = self._stack[0].start, self._stack[0].end, _OF_THE_CALL
            if self._entries[method](ctypes.addressof(heap), packed, result):
                raise RuntimeError(f"{method.__qualname__} met a missing value or a wrong index in machine code")
            return _read(kind, result.raw)
        finally:
            _spare_stacks.append(self._stack[:1])
            self._stack = []

    def _extend(self, size: int, lasting: int) -> None:
        heap = self._heap
        if lasting:
            block = _Block(max(size, min(_FIRST_BLOCK << len(self._blocks), _LARGEST_BLOCK)))
            self._blocks.append(block)
            heap.lasting_top, heap.lasting_end = block.start, block.end
            self._on_growth(block.end - block.start)
            return
        following = [block.end for block in self._stack].index(heap.end) + 1
        if not any(block.end - block.start >= size for block in self._stack[following : following + 1]):
            self._stack[following:] = [_Block(max(size, _LARGEST_BLOCK))]
        heap.top, heap.end = self._stack[following].start, self._stack[following].end


def _word(number: int, size: int = WORD) -> bytes:
    return number.to_bytes(size, "little", signed=True)


class _Writer:
    """What it has written is there for as long as it lives."""

    def __init__(self, age: int) -> None:
        self._age = _word(age)
        self._addresses: dict[tuple[int, int], bytes] = {}
        self._kept: list[object] = []

    def write(self, kind: Kind, value: Any) -> bytes:
        if isinstance(kind, Object):
            return self._addresses.get((id(value), kind.extent)) or self._write_object(kind, value)
        if isinstance(kind, Fixed):
            parts = (value.start, value.stop) if kind.is_range else value
            return b"".join([self.write(*pair) for pair in zip(kind.items, parts, strict=True)])
        if isinstance(kind, Maybe):
            return bytes(kind.size) if value is None else _word(1) + self.write(kind.inner, value)
        if kind is CALLBACK:
            self._kept.append(value)
            return _word(id(value))
        return _word(number_for(value) if kind is TEXT else value or 0, kind.size)

    def _write_object(self, kind: Object, value: Any) -> bytes:
        if isinstance(kind, Row):
            items = sorted(value) if isinstance(value, frozenset) else value
            fields = [_word(len(items))] * 2 + [self._place(b"".join([self.write(kind.item, it) for it in items]))]
        elif isinstance(kind, Shared):
            fields = [self.write(kind.bits, value)]
        else:
            if isinstance(kind, Table):
                parts: Mapping[str, Any] = {"key_row": list(value), "value_row": list(value.values()), "buckets": []}
            else:
                parts = value._asdict() if isinstance(value, tuple) else vars(value)
            fields = [self.write(part, parts.get(name)) for name, (offset, part) in kind.fields.items() if offset]
        self._kept.append(value)
        self._addresses[id(value), kind.extent] = address = self._place(self._age + b"".join(fields))
        return address

    def _place(self, content: bytes) -> bytes:
        self._kept.append(memory := bytearray(content or b"\0"))
        return _word(ctypes.addressof(ctypes.c_char.from_buffer(memory)))


def _read(kind: Kind, content: bytes) -> Any:
    """A `Row` comes back as a tuple, and of records only named tuples come back."""
    if isinstance(kind, Fixed):
        parts, start = [], 0
        for item in kind.items:
            parts.append(_read(item, content[start : (start := start + item.size)]))
        return tuple(parts)
    if isinstance(kind, Maybe):
        return _read(kind.inner, content[WORD:]) if content[0] else None
    number = int.from_bytes(content, "little", signed=True)
    if kind is TEXT:
        return content.rstrip(b"\0").decode()
    if not isinstance(kind, Object):
        return None if kind is NOTHING else bool(number) if kind is BOOL else number
    if isinstance(kind, Shared):
        return int.from_bytes(ctypes.string_at(number + WORD, kind.bits.size), "little", signed=True)
    fields = _read(_layout(kind), ctypes.string_at(number, kind.extent))[1:]
    if isinstance(kind, Record):
        return kind.cls(*fields)
    assert isinstance(kind, Row)
    (length, _, address), size = fields, kind.item.size
    items = ctypes.string_at(address, length * size) if length else b""
    return tuple([_read(kind.item, items[start : start + size]) for start in range(0, len(items), size)])


@cache
def _layout(kind: Object) -> Fixed:
    return Fixed(tuple(part for _, part in kind.fields.values()))
