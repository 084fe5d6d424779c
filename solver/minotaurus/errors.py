"""Every error that the library raises on purpose. Each message is fit to show to a user."""

from numbers import Real
from types import UnionType


class MinotaurusError(Exception):
    """The base of every error that the library raises on purpose."""


class FileError(MinotaurusError):
    """A file cannot be read or written."""


class InputError(MinotaurusError, ValueError):
    """A value makes no sense: a grid, a space, a team, a roll, a house rule or a question."""


class MalformedMoveError(InputError):
    """The text is not a move."""


class IllegalMoveError(MinotaurusError, ValueError):
    """The rules forbid the move."""


class InvalidPositionError(MinotaurusError, ValueError):
    """No game can be played from this position."""


class ConflictError(MinotaurusError):
    """What is asked of a labyrinth cannot all be met."""


def check_count(name: str, value: object, most: int, least: int = 1) -> None:
    """Raise `InputError` unless the argument called `name` is a whole number from `least` to `most`."""
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}")


def check_type(name: str, value: object, kind: type | UnionType, wanted: str) -> None:
    """Raise `InputError` unless the argument called `name` is of that kind.

    `wanted` tells the caller what to pass: "a Position, such as project.position()".
    """
    if not isinstance(value, kind):
        is_plain = value is None or isinstance(value, str | int | float)
        given = repr(value) if is_plain else f"a {type(value).__name__}"
        raise InputError(f"{name} must be {wanted}, not {given}")


def check_amount(name: str, value: object, unit: str) -> None:
    """Raise `InputError` unless the limit called `name` is a positive number, or None for no limit."""
    if value is not None and (isinstance(value, bool) or not isinstance(value, Real) or not float(value) > 0):
        raise InputError(f"{name} must be more than 0 {unit}, not {value!r}")
