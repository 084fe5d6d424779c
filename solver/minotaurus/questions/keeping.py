"""The searches behind the latest answer. They can take hundreds of megabytes, so no answer holds its own."""

from weakref import ref

_kept: dict[int, tuple[ref[object], object]] = {}


def keep(answer: object, searches: object) -> None:
    """Until other searches are kept or begun, or the answer is gone."""
    key = id(answer)
    forget()
    _kept[key] = ref(answer, lambda _: _kept.pop(key, None)), searches


def take(answer: object) -> object:
    """None if they are gone. They are no longer kept, so that no two threads use them at once."""
    return _kept.pop(id(answer), (None, None))[1]


def forget() -> None:
    _kept.clear()
