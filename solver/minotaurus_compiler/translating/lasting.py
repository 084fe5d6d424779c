"""The function that moves a value of one kind, and all that it holds, to lasting memory."""

from minotaurus_compiler.kinds import AGE, INT, LASTING, Fixed, Object, Row
from minotaurus_compiler.translating import library
from minotaurus_compiler.translating.body import Body
from minotaurus_compiler.translating.emitting import NONE, Value, number
from minotaurus_compiler.translating.vectors import I64


def write_copier(body: Body) -> None:
    """Writes that function for the kind of `body`'s one argument."""
    (value,) = body.arguments
    kind = body.result
    if isinstance(kind, Fixed):
        body.leave(body.packed([body.lasting(part) for part in body.members(value)], kind))
    elif isinstance(kind, Object):
        body.leave(_move(body, kind, value))
    else:
        with body.when(body.is_there(value)):
            body.leave(body.lasting(body.present(value)))
        body.leave(NONE)


def _move(body: Body, kind: Object, original: Value) -> Value:
    builder = body.builder
    age = body.view(body.own_field(original, AGE)).code
    with body.when(builder.icmp_signed("==", age, I64(LASTING))):
        body.leave(original)
    with body.when(builder.icmp_signed("<", age, I64(0))):
        body.leave(Value(kind, builder.neg(age)))
    copy = Value(kind, body.call_source(library.allocate_lasting, body.heap, number(kind.extent)).code)
    body.fill(copy, AGE, number(LASTING))
    # This comes before its fields, which may lead back to it.
    body.fill(original, AGE, Value(INT, builder.neg(copy.code)))
    for name in kind.own_fields():
        body.fill(copy, name, body.lasting(body.view(body.own_field(original, name))))
    if isinstance(kind, Row):
        length = body.read(copy, "length")
        if kind.can_change:
            # `Body.item` relies on this.
            body.fill(original, "length", number(0))
        body.call_source(library.make_room, copy, length)
        if kind.item.holds_objects:
            with body.counting(length) as index:
                item = body.item(copy, index)
                body.store(item, body.load(item))
    return copy
