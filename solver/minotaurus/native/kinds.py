"""The kinds of value that machine code has, read from annotations, and how they lie in memory."""

import zlib
from collections import abc
from dataclasses import dataclass
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Union, get_args, get_origin, get_type_hints

WORD = 8
"""Bytes. Everything is made of whole words."""


class Untranslatable(Exception):
    """The source uses something that the compiler does not understand."""


@dataclass(frozen=True)
class Kind:
    @cached_property
    def size(self) -> int:
        return WORD

    @property
    def holds_objects(self) -> bool:
        return False


@dataclass(frozen=True)
class Word(Kind):
    name: str


NOTHING, BOOL, INT, TEXT = Word("None"), Word("bool"), Word("int"), Word("str")
CALLBACK = Word("callback")
"""A Python function that takes numbers. What it raises ends the machine code's work."""


@dataclass(frozen=True)
class Bits(Kind):
    width: int
    loose: bool = False
    """As `1 << n` is: it takes the width of whatever it meets."""

    @cached_property
    def size(self) -> int:
        return self.width // 8


LOOSE = Bits(2304, loose=True)


@dataclass(frozen=True)
class Fixed(Kind):
    """A tuple whose length is known. It is passed about whole."""

    items: tuple[Kind, ...]
    is_range: bool = False

    @cached_property
    def size(self) -> int:
        return sum(item.size for item in self.items)

    @property
    def holds_objects(self) -> bool:
        return any(item.holds_objects for item in self.items)


RANGE = Fixed((INT, INT), is_range=True)


@dataclass(frozen=True)
class Maybe(Kind):
    """A word that says whether it is there, and then the value."""

    inner: Kind

    @cached_property
    def size(self) -> int:
        return WORD + self.inner.size

    @property
    def holds_objects(self) -> bool:
        return self.inner.holds_objects


@dataclass(frozen=True)
class Object(Kind):
    """The address of some fields. The first is its `age`: 0 if it lasts, else the depth of the call that made it."""

    @property
    def holds_objects(self) -> bool:
        return True

    def own_fields(self) -> dict[str, Kind]:
        raise NotImplementedError

    @cached_property
    def fields(self) -> dict[str, tuple[int, Kind]]:
        """Each with its offset."""
        offset, fields = 0, {}
        for name, kind in {"age": INT, **self.own_fields()}.items():
            fields[name], offset = (offset, kind), offset + kind.size
        return fields

    @cached_property
    def extent(self) -> int:
        return sum(kind.size for _, kind in self.fields.values())


@dataclass(frozen=True)
class Shared(Object):
    bits: Bits

    def own_fields(self) -> dict[str, Kind]:
        return {"bits": self.bits}


@dataclass(frozen=True)
class Row(Object):
    """A list, a tuple of any length, or a frozenset in order."""

    item: Kind

    def own_fields(self) -> dict[str, Kind]:
        return {"length": INT, "room": INT, "address": INT}


@dataclass(frozen=True)
class Table(Object):
    """A dictionary."""

    key: Kind
    value: Kind

    def own_fields(self) -> dict[str, Kind]:
        return {"key_row": Row(self.key), "value_row": Row(self.value), "buckets": Row(INT)}


@dataclass(frozen=True)
class Record(Object):
    """An instance. Its fields are those that its class annotates, and its cached properties."""

    cls: type

    def own_fields(self) -> dict[str, Kind]:
        fields = {name: kind_of(note) for name, note in get_type_hints(self.cls, include_extras=True).items()}
        for name in dir(self.cls):
            if isinstance(lazy := getattr(self.cls, name), cached_property) and (kind := result_of(lazy.func)):
                fields[name] = Maybe(kind)
        return {name: kind for name, kind in fields.items() if kind}


@cache
def kind_of(annotation: Any) -> Kind | None:
    """None if it names no one kind, and the value at hand must tell."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    plain = {None: NOTHING, NoneType: NOTHING, bool: BOOL, int: INT, str: TEXT, range: RANGE, Any: None}
    if annotation in plain:
        return plain[annotation]
    if origin is Annotated:
        width, shared = arguments[1]
        return Shared(Bits(width)) if shared else Bits(width) if width else None
    if origin is abc.Callable:
        return CALLBACK if arguments[1] is None or arguments[1] is NoneType else None
    if origin is None:
        return Record(annotation) if isinstance(annotation, type) else None
    inner = [kind for part in arguments if part is not Ellipsis and (kind := kind_of(part))]
    if origin is ClassVar or len(inner) < len(arguments) - (Ellipsis in arguments):
        return None
    if origin in (Union, UnionType):
        return Maybe(inner[0]) if inner[1:] == [NOTHING] else None
    if origin is tuple and Ellipsis not in arguments:
        return Fixed(tuple(inner))
    if issubclass(origin, abc.Mapping):
        return Table(*inner) if inner[1:] else None
    return Row(inner[0]) if origin in (list, tuple, frozenset, abc.Sequence) else None


@cache
def kinds_of(function: Any) -> dict[str, Kind | None]:
    """By parameter, and "return"."""
    return {name: kind_of(note) for name, note in get_type_hints(function, include_extras=True).items()}


def result_of(function: Any) -> Kind | None:
    return kinds_of(function).get("return")


def join(one: Kind | None, other: Kind) -> Kind:
    """The kind that holds the values of both."""
    if one is None or one == other:
        return other
    for narrow, wide in (one, other), (other, one):
        if narrow == NOTHING:
            return wide if isinstance(wide, Maybe) else Maybe(wide)
        if isinstance(wide, Maybe) and not isinstance(narrow, Maybe):
            return Maybe(join(narrow, wide.inner))
        if isinstance(narrow, Shared):
            return join(narrow.bits, wide)
        if (narrow, wide) == (BOOL, INT) or (narrow in (BOOL, INT, LOOSE) and isinstance(wide, Bits)):
            return wide
        if isinstance(narrow, Fixed) and isinstance(wide, Row):
            return wide
    if isinstance(one, Maybe) and isinstance(other, Maybe):
        return Maybe(join(one.inner, other.inner))
    if isinstance(one, Fixed) and isinstance(other, Fixed) and len(one.items) == len(other.items):
        return Fixed(tuple(map(join, one.items, other.items)))
    raise Untranslatable(f"{one} and {other} do not go together")


def number_for(text: str) -> int:
    """A text is only ever compared. One of up to eight letters can be read back."""
    letters = text.encode()
    return int.from_bytes(letters, "little") if len(letters) <= WORD else -1 - zlib.crc32(letters)
