"""What source says to the compiler. None of it does anything in Python."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, TypeVar

COMPILED = False
"""True in machine code. A branch that it rules out is not translated, and so may use all of Python."""


class Width(NamedTuple):
    """`Annotated[int, Width(512)]` is a *mask*: an integer for bit operations, which machine code keeps in 512 bits.

    The sign takes one of them. A result that does not fit is an error.
    """

    bits: int | str
    """A multiple of 256, or the name of a field of the program's size classes, which then gives the number."""
    shared: bool = False
    """Whether it is passed by its address, which pays where it is copied far more often than changed."""


Mask = Annotated[int, Width(0)]
"""A mask of whatever width the caller has."""

Function = TypeVar("Function", bound=Callable[..., Any])


def leaves_nothing(function: Function) -> Function:
    """Frees all that a call makes when it returns, but for what it stored in older objects. It may return no object."""
    function.leaves_nothing = True  # type: ignore[attr-defined]
    return function
