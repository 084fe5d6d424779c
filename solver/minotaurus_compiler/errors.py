"""The two ways in which the compiler says no: when compiling, and when the machine code runs."""

from collections.abc import Sequence
from enum import Enum

_REASON_BITS = 8
_LINE_BITS = 24


class Untranslatable(Exception):
    """The source uses something that the compiler does not understand. The notes give the module and the line."""


class MachineCodeError(RuntimeError):
    """Machine code could not give Python's result. The message names the module, the line and the reason."""


class StackFull(MachineCodeError, RecursionError):
    """Machine code stopped before it would have run off the thread's stack."""


class Reason(Enum):
    """Why machine code stopped."""

    ASSERTION = "an assertion failed"
    CALLBACK = "a callback raised an exception"
    COUNT = "a count is negative, or two sequences differ in length"
    DIVISOR = "a divisor is zero, or a whole divisor is negative"
    EMPTY = "there is no such item"
    FLOAT = "a number is not exact as a float, or is no number"
    INDEX = "an index is out of range"
    KEY = "a key is not in the dictionary"
    NONE = "a value is None"
    OVERFLOW = "a number does not fit 64 bits"
    RESIZED = "a dictionary changed size while it was gone through"
    SECOND_USE = "a generator is used a second time"
    SELF_STORE = "an object of an outer call is given something that holds the object itself"
    STACK = "the thread's stack is full"
    UNSET = "a variable or a field is read before it is set"
    WIDTH = "a mask does not fit its width"


_REASONS = list(Reason)


def code_of_reason(reason: Reason) -> int:
    """A failing function returns one number, which is the sum of this and a `code_of_line`. It is never 0."""
    return _REASONS.index(reason) + 1


def code_of_line(module_number: int, line: int) -> int:
    """The part of a failure's number that says where it happened."""
    return (module_number << _LINE_BITS | line) << _REASON_BITS


def error_for(code: int, modules: Sequence[str]) -> MachineCodeError:
    """The exception for a failure's number. `modules` are the program's, in the order in which they were numbered."""
    place, reason_number = divmod(code, 1 << _REASON_BITS)
    module_number, line = divmod(place, 1 << _LINE_BITS)
    reason = _REASONS[reason_number - 1]
    message = f"{modules[module_number]}, line {line}, in machine code: {reason.value}"
    return StackFull(message) if reason is Reason.STACK else MachineCodeError(message)
