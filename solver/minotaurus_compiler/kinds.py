"""The kinds of value that machine code has, read from annotations, and how they lie in memory."""

import hashlib
from collections import abc
from dataclasses import dataclass
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, TypeGuard, Union, get_args, get_origin, get_type_hints

from minotaurus_compiler.errors import Untranslatable
from minotaurus_compiler.marks import Width

_BITS_IN_A_VECTOR = 256
WIDEST_IN_REGISTERS = 2304
"""Bits. Each operation on such a mask is written out in vector instructions; a wider one takes loops over memory."""
WORD = 8
"""Bytes. Everything is made of whole words."""
AGE = "__age__"
"""The first field of every object."""
LASTING = 0
"""The age of an object that lives as long as its twin."""
UNSET = "__unset__"
"""In an instance, a bit for each field that `__init__` has yet to set."""

SizeClass = tuple[int, ...]
"""A named tuple of widths in bits. `Width("cells")` stands for its field `cells`."""


@dataclass(frozen=True)
class Kind:
    """What the compiler knows of a value: its type, and how it lies in memory."""

    @cached_property
    def size(self) -> int:
        """In bytes."""
        return WORD

    @cached_property
    def is_wide(self) -> bool:
        """Whether it is too large for registers, so that machine code handles it by the address of a copy."""
        return False

    @property
    def holds_objects(self) -> bool:
        """Whether it points into the heap."""
        return False


@dataclass(frozen=True)
class Word(Kind):
    """A value that is one whole number of 64 bits."""

    name: str


NOTHING = Word("None")
BOOL = Word("bool")
INT = Word("int")
TEXT = Word("str")
CALLBACK = Word("callback")
"""A Python function that takes numbers. What it raises ends the machine code's work."""


@dataclass(frozen=True)
class Real(Kind):
    """A float."""


FLOAT = Real()


@dataclass(frozen=True)
class Bits(Kind):
    """A mask: an integer in two's complement, `width` bits long."""

    width: int
    loose: bool = False
    """Whether no annotation gave it its width, as with `3 << n`. It then takes that of whatever it meets."""

    @cached_property
    def size(self) -> int:
        return self.width // 8

    @cached_property
    def is_wide(self) -> bool:
        return self.width > WIDEST_IN_REGISTERS


@dataclass(frozen=True)
class OneBit(Kind):
    """`1 << n` or `~(1 << n)`, kept as the number `n` until it meets a mask."""

    loose: Bits
    """What it becomes if it meets no mask that has a width."""
    inverted: bool = False


def loose_bits(size_class: SizeClass) -> Bits:
    """The kind of a mask for which no annotation gives a width."""
    return Bits(max([WIDEST_IN_REGISTERS, *size_class]), loose=True)


@dataclass(frozen=True)
class Fixed(Kind):
    """A tuple whose length is known. It is passed about whole."""

    items: tuple[Kind, ...]
    stands_for: type = tuple
    """Or a range by its ends, or a constant dictionary or frozenset by its keys."""

    @cached_property
    def size(self) -> int:
        return sum(item.size for item in self.items)

    @cached_property
    def is_wide(self) -> bool:
        return any(item.is_wide for item in self.items)

    @property
    def holds_objects(self) -> bool:
        return any(item.holds_objects for item in self.items)


RANGE = Fixed((INT, INT), range)


@dataclass(frozen=True)
class Maybe(Kind):
    """`X | None`: a word that says whether the value is there, and then the value."""

    inner: Kind

    @cached_property
    def size(self) -> int:
        return WORD + self.inner.size

    @cached_property
    def is_wide(self) -> bool:
        return self.inner.is_wide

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
        """Whether its fields can be set once it is made."""
        return False

    def own_fields(self) -> dict[str, Kind]:
        """The kinds of its fields, by name, without the age."""
        raise NotImplementedError

    @cached_property
    def fields(self) -> dict[str, tuple[int, Kind]]:
        """The offset and the kind of every field, by name."""
        offset = 0
        fields = {}
        for name, kind in {AGE: INT, **self.own_fields()}.items():
            fields[name] = (offset, kind)
            offset += kind.size
        return fields

    @cached_property
    def name(self) -> str:
        """Quicker to hash than the kind."""
        return repr(self)

    @cached_property
    def extent(self) -> int:
        """The bytes that its fields take."""
        return sum(kind.size for _, kind in self.fields.values())


@dataclass(frozen=True)
class Shared(Object):
    """A mask that lies in the heap, so that passing it on copies only its address."""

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
        return {"length": INT, "room": INT, "address": INT, "is_tuple": BOOL}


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
    size_class: SizeClass = ()

    @property
    def can_change(self) -> bool:
        return not issubclass(self.cls, tuple)

    def own_fields(self) -> dict[str, Kind]:
        notes = get_type_hints(self.cls, include_extras=True)
        fields = {name: kind_of(note, self.size_class) for name, note in notes.items()}
        for name in dir(self.cls):
            member = getattr(self.cls, name)
            if isinstance(member, cached_property) and (kind := result_of(member.func, self.size_class)):
                fields[name] = Maybe(kind)
        if self.can_change:
            fields[UNSET] = INT
        return {name: kind for name, kind in fields.items() if kind}


_PLAIN = {None: NOTHING, NoneType: NOTHING, bool: BOOL, int: INT, float: FLOAT, str: TEXT, range: RANGE, Any: None}


@cache
def kind_of(annotation: Any, size_class: SizeClass) -> Kind | None:
    """The kind that an annotation names. None if it names no one kind, so that the value at hand must tell."""
    origin = get_origin(annotation)
    arguments = get_args(annotation)
    if annotation in _PLAIN:
        return _PLAIN[annotation]
    if origin is Annotated:
        return _kind_of_mask(arguments[1], size_class) if isinstance(arguments[1], Width) else None
    if origin is abc.Callable:
        return CALLBACK if arguments[1] is None or arguments[1] is NoneType else None
    if origin is None:
        if not isinstance(annotation, type) or annotation.__module__ == "builtins":
            return None
        is_the_compilers_own = annotation.__module__.startswith(f"{__package__}.")
        return Record(annotation, () if is_the_compilers_own else size_class)
    inner = [kind for part in arguments if part is not Ellipsis and (kind := kind_of(part, size_class))]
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


def _kind_of_mask(mark: Width, size_class: SizeClass) -> Kind | None:
    width = getattr(size_class, mark.bits) if isinstance(mark.bits, str) else mark.bits
    if not width:
        return None
    if width % _BITS_IN_A_VECTOR:
        raise Untranslatable(f"a width of {width} is no multiple of {_BITS_IN_A_VECTOR}")
    return Shared(Bits(width)) if mark.shared else Bits(width)


@cache
def kinds_of(function: Any, size_class: SizeClass) -> dict[str, Kind | None]:
    """The kinds that a function's annotations name, by parameter and under "return"."""
    return {name: kind_of(note, size_class) for name, note in get_type_hints(function, include_extras=True).items()}


def result_of(function: Any, size_class: SizeClass) -> Kind | None:
    """The kind that a function says that it returns."""
    return kinds_of(function, size_class).get("return")


@cache
def parameters_of(function: Any, size_class: SizeClass) -> Fixed:
    """The kinds of the parameters of an entry, which Python calls. A method's first is its class."""
    kinds = [kind for name, kind in kinds_of(function, size_class).items() if name != "return"]
    if owner := function.__qualname__.rpartition(".")[0]:
        kinds.insert(0, Record(function.__globals__[owner], size_class))
    if None in kinds or len(kinds) != function.__code__.co_argcount:
        raise Untranslatable(f"a parameter of {function.__qualname__} has no fixed kind")
    return Fixed(tuple(filter(None, kinds)))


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
        if isinstance(narrow, Shared) and wide != NOTHING:
            return join(narrow.bits, wide)
        if isinstance(narrow, OneBit) and not isinstance(wide, Maybe) and wide != NOTHING:
            return join(narrow.loose, wide)
        if (narrow, wide) == (BOOL, INT) or (narrow in (BOOL, INT) and isinstance(wide, Bits)):
            return wide
        if (narrow in (BOOL, INT) and wide == FLOAT) or (is_tuple(narrow) and isinstance(wide, Row)):
            return wide
    if isinstance(one, Bits) and isinstance(other, Bits):
        return max(one, other, key=lambda bits: (not bits.loose, bits.width))
    if isinstance(one, Maybe) and isinstance(other, Maybe):
        return Maybe(join(one.inner, other.inner))
    if is_tuple(one) and is_tuple(other) and len(one.items) == len(other.items):
        return Fixed(tuple(map(join, one.items, other.items)))
    raise Untranslatable(f"{one} and {other} do not go together")


def is_tuple(kind: Kind) -> TypeGuard[Fixed]:
    """Whether it is a plain tuple of fixed length."""
    return isinstance(kind, Fixed) and kind.stands_for is tuple


def number_for(text: str) -> int:
    """A text is only ever compared. The number of a short one is its letters, and that of any other is negative."""
    if len(text) <= WORD and text.isascii() and text.isprintable():
        return int.from_bytes(text.encode(), "little")
    return -1 - (int.from_bytes(hashlib.sha256(text.encode()).digest()[:WORD], "little") >> 1)
