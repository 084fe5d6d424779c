"""What source says to the compiler. None of it does anything in Python."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, TypeVar

COMPILED = False
"""True in machine code. What cannot run there is left out."""


class Width(NamedTuple):
    """`Annotated[int, Width(512)]` is a set of bits, which machine code keeps in so many, the sign's among them.

    That is a multiple of 256. Bits that are shifted or put beyond it are dropped.
    """

    bits: int
    shared: bool = False
    """Whether it is passed by its address, which pays where it is copied far more often than changed."""


Mask = Annotated[int, Width(0)]
"""A set of bits of whatever width the caller has."""

CHANGED_BY_OTHER_THREADS = "changed by other threads"
"""In the `Annotated` of a C structure's field: machine code reads it afresh each time."""

Function = TypeVar("Function", bound=Callable[..., Any])


def leaves_nothing(function: Function) -> Function:
    """All that a call makes is freed on its return, but for what it stores in older objects. It returns no object."""
    function.leaves_nothing = True  # type: ignore[attr-defined]
    return function
