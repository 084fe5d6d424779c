"""The fields and items of ctypes structures and arrays. As in C, an index that varies is not checked."""

import ctypes
from functools import cache
from typing import Any, get_args, get_type_hints

from llvmlite import ir

from minotaurus_compiler.emitting import DOUBLE, Body, Cell, Place, Value
from minotaurus_compiler.kinds import FLOAT, INT, Structure, Untranslatable
from minotaurus_compiler.marks import CHANGED_BY_OTHER_THREADS
from minotaurus_compiler.operators import known
from minotaurus_compiler.vectors import I64

_SIGNED = (ctypes.c_int8, ctypes.c_int16, ctypes.c_int32, ctypes.c_int64)
_UNSIGNED = (ctypes.c_uint8, ctypes.c_uint16, ctypes.c_uint32)


def field(body: Body, owner: Value, name: str) -> Place | Value:
    assert isinstance(owner.kind, Structure)
    record = owner.kind.ctype
    if not (ctype := _fields(record).get(name)):
        raise Untranslatable(f"{record.__name__} has no plain field {name}")
    body.program.sources.add(record.__module__)
    offset = getattr(record, name).offset
    return _at(body, owner, I64(offset), ctype, f"{name} at {offset}", name in _volatile_fields(record))


def item(body: Body, array: Value, index: Value) -> Place | Value:
    assert isinstance(array.kind, Structure)
    if not issubclass(ctype := array.kind.ctype, ctypes.Array):
        raise Untranslatable(f"{ctype.__name__} is no array")
    at = body.convert(index, INT).code
    if (constant := known(index)) is not None:
        if not -ctype._length_ <= constant < ctype._length_:
            raise Untranslatable(f"there is no item {constant} among {ctype._length_}")
        at = I64(constant % ctype._length_)
    offset = body.builder.mul(at, I64(ctypes.sizeof(ctype._type_)), flags=["nsw"])
    return _at(body, array, offset, ctype._type_, array.kind.field, False)


def _at(body: Body, whole: Value, offset: Any, ctype: Any, region: str, is_volatile: bool) -> Place | Value:
    address = body.builder.gep(whole.code, [offset], inbounds=True)
    size = ctypes.sizeof(ctype)
    if issubclass(ctype, ctypes.Structure | ctypes.Array):
        if is_volatile:
            raise Untranslatable("only a number can be changed by other threads")
        return Value(Structure(ctype, region if issubclass(ctype, ctypes.Array) else ""), address)
    if ctype not in (ctypes.c_double, *_SIGNED, *_UNSIGNED):
        raise Untranslatable(f"there is no {ctype.__name__}")
    kind, stored = (FLOAT, DOUBLE) if ctype is ctypes.c_double else (INT, ir.IntType(8 * size))
    pointer = body.builder.bitcast(address, stored.as_pointer())
    return Place(kind, pointer, region=region, cell=Cell(size, ctype in _SIGNED, is_volatile))


@cache
def _fields(record: Any) -> dict[str, Any]:
    """Without bit fields, and without any that packing has put out of line."""
    whole = {name: ctype for name, ctype, *bits in getattr(record, "_fields_", ()) if not bits}
    return {} if getattr(record, "_pack_", 0) else whole


@cache
def _volatile_fields(record: Any) -> set[str]:
    notes = get_type_hints(record, include_extras=True)
    return {name for name, note in notes.items() if CHANGED_BY_OTHER_THREADS in get_args(note)}
