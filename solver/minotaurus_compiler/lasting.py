"""The function that copies a value of one kind to lasting memory."""

from minotaurus_compiler import library
from minotaurus_compiler.emitting import NONE, Body, Value, number
from minotaurus_compiler.kinds import AGE, INT, LASTING, Fixed, Object, Row
from minotaurus_compiler.vectors import I64


def write_copier(body: Body) -> None:
    (value,) = body.arguments
    kind = body.result
    if isinstance(kind, Fixed):
        body.leave(body.packed([body.lasting(part) for part in body.members(value)], kind))
    elif isinstance(kind, Object):
        body.leave(_copy(body, kind, body.current(value)))
    else:
        with body.when(body.is_there(value)):
            body.leave(body.lasting(body.present(value)))
        body.leave(NONE)


def _copy(body: Body, kind: Object, original: Value) -> Value:
    with body.when(body.builder.icmp_signed("==", body.read(original, AGE).code, I64(LASTING))):
        body.leave(original)
    copy = Value(kind, body.call_source(library.allocate_lasting, body.heap, number(kind.extent)).code)
    body.fill(copy, AGE, number(LASTING))
    if kind.can_change:
        # Storing the original again gives this same copy, and changing it is a failure.
        body.fill(original, AGE, Value(INT, body.builder.neg(copy.code)))
    for name in kind.own_fields():
        body.fill(copy, name, body.lasting(body.read(original, name)))
    if isinstance(kind, Row):
        body.call_source(library.make_room, copy, length := body.read(copy, "length"))
        if kind.item.holds_objects:
            with body.counting(length) as index:
                body.store(item := body.item(copy, index), body.load(item))
    return copy
