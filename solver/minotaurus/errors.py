"""Every error that the library raises on purpose. Each message is fit to show to a user."""


class MinotaurusError(Exception):
    """The base of them all."""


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


def check_count(name: str, value: object, most: int, least: int = 1) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}")
