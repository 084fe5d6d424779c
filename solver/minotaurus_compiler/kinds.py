"""The kinds of value that machine code has, read from annotations, and how they lie in memory."""

import ctypes
import hashlib
from collections import abc
from dataclasses import dataclass
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, TypeGuard, Union, get_args, get_origin, get_type_hints

from minotaurus_compiler.marks import Width

_BITS_IN_A_VECTOR = 256
WORD = 8
"""Bytes. Everything is made of whole words."""
AGE = "__age__"
"""The first field of every object."""
LASTING = 0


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


NOTHING = Word("None")
BOOL = Word("bool")
INT = Word("int")
TEXT = Word("str")
CALLBACK = Word("callback")
"""A Python function that takes numbers. What it raises ends the machine code's work."""


@dataclass(frozen=True)
class Real(Kind):
    pass


FLOAT = Real()


@dataclass(frozen=True)
class Structure(Kind):
    """The address of a ctypes structure or array, which Python owns."""

    ctype: Any
    field: str = ""
    """For an array, the field that it is in."""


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
    stands_for: type = tuple
    """Or a range by its ends, or a constant dictionary or frozenset by its keys."""

    @cached_property
    def size(self) -> int:
        return sum(item.size for item in self.items)

    @property
    def holds_objects(self) -> bool:
        return any(item.holds_objects for item in self.items)


RANGE = Fixed((INT, INT), range)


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
    """The address of some fields.

    Its `AGE` is `LASTING`, or the depth of the call that made it, or minus the address to which it has moved.
    """

    @property
    def holds_objects(self) -> bool:
        return True

    @property
    def can_change(self) -> bool:
        return False

    def own_fields(self) -> dict[str, Kind]:
        raise NotImplementedError

    @cached_property
    def fields(self) -> dict[str, tuple[int, Kind]]:
        """Each with its offset."""
        offset = 0
        fields = {}
        for name, kind in {AGE: INT, **self.own_fields()}.items():
            fields[name] = (offset, kind)
            offset = offset + kind.size
        return fields

    @cached_property
    def name(self) -> str:
        """Quicker to hash than the kind."""
        return repr(self)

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
    """A list, or a tuple of any length."""

    item: Kind

    @property
    def can_change(self) -> bool:
        return True

    def own_fields(self) -> dict[str, Kind]:
        return {"length": INT, "room": INT, "address": INT}


@dataclass(frozen=True)
class Unordered(Row):
    """A frozenset, in the order in which Python goes through it."""

    @property
    def can_change(self) -> bool:
        return False


@dataclass(frozen=True)
class Table(Object):
    """A dictionary. Only its rows change."""

    key: Kind
    value: Kind

    def own_fields(self) -> dict[str, Kind]:
        return {"key_row": Row(self.key), "value_row": Row(self.value), "buckets": Row(INT)}


@dataclass(frozen=True)
class Record(Object):
    """An instance. Its fields are those that its class annotates, and its cached properties."""

    cls: Any

    @property
    def can_change(self) -> bool:
        return not issubclass(self.cls, tuple)

    def own_fields(self) -> dict[str, Kind]:
        fields = {name: kind_of(note) for name, note in get_type_hints(self.cls, include_extras=True).items()}
        for name in dir(self.cls):
            if isinstance(lazy := getattr(self.cls, name), cached_property) and (kind := result_of(lazy.func)):
                fields[name] = Maybe(kind)
        return {name: kind for name, kind in fields.items() if kind}


_PLAIN = {None: NOTHING, NoneType: NOTHING, bool: BOOL, int: INT, float: FLOAT, str: TEXT, range: RANGE, Any: None}


@cache
def kind_of(annotation: Any) -> Kind | None:
    """None if it names no one kind, and the value at hand must tell."""
    origin = get_origin(annotation)
    arguments = get_args(annotation)
    if annotation in _PLAIN:
        return _PLAIN[annotation]
    if origin is Annotated:
        if not isinstance(arguments[1], Width):
            return None
        width, shared = arguments[1]
        if width % _BITS_IN_A_VECTOR:
            raise Untranslatable(f"a width of {width} is no multiple of {_BITS_IN_A_VECTOR}")
        return Shared(Bits(width)) if shared else Bits(width) if width else None
    if origin is abc.Callable:
        return CALLBACK if arguments[1] is None or arguments[1] is NoneType else None
    if origin is None:
        if not isinstance(annotation, type) or annotation.__module__ == "builtins":
            return None
        return Structure(annotation) if issubclass(annotation, ctypes.Structure) else Record(annotation)
    inner = [kind for part in arguments if part is not Ellipsis and (kind := kind_of(part))]
    if origin is ClassVar or len(inner) < len(arguments) - (Ellipsis in arguments):
        return None
    if origin in (Union, UnionType):
        return Maybe(inner[0]) if inner[1:] == [NOTHING] else None
    if origin is tuple and Ellipsis not in arguments:
        return Fixed(tuple(inner))
    if issubclass(origin, abc.Mapping):
        return Table(*inner) if inner[1:] else None
    if origin is frozenset:
        return Unordered(inner[0])
    return Row(inner[0]) if origin in (list, tuple, abc.Sequence) else None


@cache
def kinds_of(function: Any) -> dict[str, Kind | None]:
    """By parameter, and "return"."""
    return {name: kind_of(note) for name, note in get_type_hints(function, include_extras=True).items()}


def result_of(function: Any) -> Kind | None:
    return kinds_of(function).get("return")


@cache
def parameters_of(function: Any) -> Fixed:
    """Of a function that Python calls. A method's first is its class."""
    kinds = [kind for name, kind in kinds_of(function).items() if name != "return"]
    if owner := function.__qualname__.rpartition(".")[0]:
        kinds.insert(0, Record(function.__globals__[owner]))
    if None in kinds or len(kinds) != function.__code__.co_argcount:
        raise Untranslatable(f"a parameter of {function.__qualname__} has no fixed kind")
    return Fixed(tuple(filter(None, kinds)))


def is_direct(function: Any) -> bool:
    """Whether it works in C structures, and so needs neither a heap nor the GIL."""
    return any(isinstance(kind, Structure) for kind in parameters_of(function).items)


def within(kind: Kind, found: set[Kind]) -> set[Kind]:
    """Adds the kind to those found, with all that its values can hold."""
    if kind not in found:
        found.add(kind)
        inner = [part for _, part in kind.fields.values()] if isinstance(kind, Object) else []
        match kind:
            case Fixed(items):
                inner += items
            case Maybe(item) | Row(item):
                inner.append(item)
        for part in inner:
            within(part, found)
    return found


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
        if (narrow in (BOOL, INT) and wide == FLOAT) or (is_tuple(narrow) and isinstance(wide, Row)):
            return wide
    if isinstance(one, Maybe) and isinstance(other, Maybe):
        return Maybe(join(one.inner, other.inner))
    if is_tuple(one) and is_tuple(other) and len(one.items) == len(other.items):
        return Fixed(tuple(map(join, one.items, other.items)))
    raise Untranslatable(f"{one} and {other} do not go together")


def is_tuple(kind: Kind) -> TypeGuard[Fixed]:
    return isinstance(kind, Fixed) and kind.stands_for is tuple


def number_for(text: str) -> int:
    """A text is only ever compared. The number of a short one is its letters, and that of any other is negative."""
    if len(text) <= WORD and text.isascii() and text.isprintable():
        return int.from_bytes(text.encode(), "little")
    return -1 - (int.from_bytes(hashlib.sha256(text.encode()).digest()[:WORD], "little") >> 1)
