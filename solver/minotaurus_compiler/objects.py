"""Calls machine code: the methods of an object's twin, and functions that work in C structures."""

import ctypes
import mmap
import threading
import weakref
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Generic, TypeVar

from minotaurus_compiler.copying import Writer, read
from minotaurus_compiler.kinds import LASTING, NOTHING, Record, parameters_of, result_of
from minotaurus_compiler.library import STACK_WAS_FULL
from minotaurus_compiler.stacks import end_of_stack

Entry = Callable[[Any, bytes, Any], int]
Original = TypeVar("Original")

_OF_THE_CALLER = 1
_OF_THE_CALL = 2
"""Ages of objects."""
_FIRST_BLOCK = 2**18
_LARGEST_BLOCK = 2**23
"""Bytes that the heap gets at a time."""


class _Heap(ctypes.Structure):
    """As `library.Heap`."""

    _fields_ = tuple(
        (name, ctypes.c_int64)
        for name in ("age", "top", "end", "lasting_top", "lasting_end", "depth", "stack_end", "extend")
    )


class _Block:
    """The system gives its pages only as they are written."""

    def __init__(self, size: int) -> None:
        try:
            self._memory = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
        except OSError as error:
            raise MemoryError from error
        if size >= _LARGEST_BLOCK and hasattr(mmap, "MADV_HUGEPAGE"):
            with suppress(OSError):
                self._memory.madvise(mmap.MADV_HUGEPAGE)
        self.start = ctypes.addressof(ctypes.c_char.from_buffer(self._memory))
        self.end = self.start + size


_spare_stacks: list[_Block] = []
"""Memory for what calls leave behind. A call takes one of these for as long as it runs."""


def call_directly(function: Any, entry: Entry, *arguments: Any) -> Any:
    """For a function that takes a C structure. Other threads run meanwhile."""
    return _call(function, entry, None, Writer(_OF_THE_CALLER, {}).write(parameters_of(function), arguments))


def _call(function: Any, entry: Entry, heap: _Heap | None, arguments: bytes) -> Any:
    kind = result_of(function) or NOTHING
    result = ctypes.create_string_buffer(kind.size)
    if not entry(heap and ctypes.addressof(heap), arguments, result):
        return read(kind, result.raw)
    if heap and heap.stack_end == STACK_WAS_FULL:
        raise RecursionError(f"{function.__qualname__} has filled the thread's stack in machine code")
    raise RuntimeError(f"{function.__qualname__} failed in machine code; MINOTAURUS_NO_COMPILER=1 runs its source")


class Twin(Generic[Original]):
    """A copy of an object and of all that it holds, in machine code's memory. It has the methods that were compiled.

    `on_growth` is told of the bytes that it comes to need. The original hears nothing of what happens to its twin.
    """

    def __init__(self, original: Original, entries: Mapping[Any, Entry], on_growth: Callable[[int], object]) -> None:
        self._entries = entries
        self._cls = type(original)
        self._on_growth = on_growth
        self._callbacks: dict[int, object] = {}
        self._borrowed: list[object] = []
        self._copy = Writer(LASTING, self._callbacks)
        self._blocks = list[_Block]()
        self._stack = list[_Block]()
        self._address = self._copy.write(Record(self._cls), original)
        extend = weakref.WeakMethod(self._extend)
        self._on_full = lambda size, lasting: extend()(size, lasting)  # type: ignore[misc]
        self._heap = _Heap(extend=id(self._on_full))
        self._turn = threading.RLock()

    def __getattr__(self, name: str) -> Callable[..., Any]:
        method = getattr(self._cls, name)
        return lambda *arguments: self._call(method, arguments)

    def _call(self, method: Any, arguments: tuple[Any, ...]) -> Any:
        heap = self._heap
        writer = Writer(_OF_THE_CALLER, self._callbacks)
        pairs = zip(parameters_of(method).items[1:], arguments, strict=True)
        packed = self._address + b"".join(
            [self._borrow(it) if isinstance(it, Twin) else writer.write(kind, it) for kind, it in pairs]
        )
        try:
            first = _spare_stacks.pop()
        except IndexError:
            first = _Block(_LARGEST_BLOCK)
        # During a callback another thread may call, which must wait; or the callback itself, which may go ahead.
        with self._turn:
            outer = self._stack, heap.top, heap.end, heap.depth, heap.stack_end
            try:
                self._stack = [first]
                heap.top = first.start
                heap.end = first.end
                heap.depth = _OF_THE_CALL
                heap.stack_end = end_of_stack()
                return _call(method, self._entries[method], heap, packed)
            finally:
                self._stack, heap.top, heap.end, heap.depth, heap.stack_end = outer
                _spare_stacks.append(first)

    def _borrow(self, other: "Twin[Any]") -> bytes:
        """A twin is passed as it is, and its memory then lives for as long as this one does."""
        self._borrowed.append((other._copy, other._blocks))
        return other._address

    def _extend(self, size: int, lasting: int) -> None:
        heap = self._heap
        if lasting:
            size = max(size, min(_FIRST_BLOCK << len(self._blocks), _LARGEST_BLOCK))
            # This comes first, as it may call the twin, which would take from the new block.
            self._on_growth(size)
            self._blocks.append(block := _Block(size))
            heap.lasting_top = block.start
            heap.lasting_end = block.end
            return
        following = [block.end for block in self._stack].index(heap.end) + 1
        if not any(block.end - block.start >= size for block in self._stack[following : following + 1]):
            self._stack[following:] = [_Block(max(size, _LARGEST_BLOCK))]
        heap.top = self._stack[following].start
        heap.end = self._stack[following].end
