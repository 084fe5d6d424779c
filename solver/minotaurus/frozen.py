"""A mapping for immutable values. Unlike `MappingProxyType`, it can be pickled for a worker and copied."""

from typing import Any, NoReturn, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class FrozenDict(dict[Key, Value]):
    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("this is immutable; make a changed copy with dataclasses.replace")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)
