"""Calls machine code. It works on a *twin*: a copy of a Python object, laid out in memory of its own."""

import ctypes
import mmap
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from minotaurus_compiler.copying import Writer, read
from minotaurus_compiler.errors import error_for
from minotaurus_compiler.kinds import LASTING, NOTHING, Record, parameters_of, result_of
from minotaurus_compiler.linking import Linked
from minotaurus_compiler.stacks import end_of_stack

_OF_THE_CALLER = 1
_OF_THE_CALL = 2
"""Ages of objects."""
_FIRST_BLOCK = 2**18
_LARGEST_BLOCK = 2**23
"""Bytes that the heap gets at a time."""
_SCRATCH_BYTES = 2**25
"""For the wide values of all the functions that are under way in one call."""


class _Heap(ctypes.Structure):
    """Python's view of `library.Heap`."""

    _fields_ = tuple(
        (name, ctypes.c_int64)
        for name in (
            *("age", "top", "end", "lasting_top", "lasting_end", "depth"),
            *("stack_end", "scratch_start", "scratch_end", "extend"),
        )
    )


class _Block:
    """Some memory. The system gives its pages only as they are written."""

    def __init__(self, size: int, is_dense: bool = True) -> None:
        try:
            self._memory = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
        except OSError as error:
            raise MemoryError from error
        if size >= _LARGEST_BLOCK and is_dense and hasattr(mmap, "MADV_HUGEPAGE"):
            with suppress(OSError):
                self._memory.madvise(mmap.MADV_HUGEPAGE)
        self.start = ctypes.addressof(ctypes.c_char.from_buffer(self._memory))
        self.end = self.start + size


_spare_memory: list[tuple[_Block, _Block]] = []
"""A block for the objects that a call makes, and one for its wide values. A call has a pair for as long as it runs."""


def _call(code: Linked, function: Any, heap: _Heap, arguments: bytes) -> Any:
    kind = result_of(function, code.size_class) or NOTHING
    result = ctypes.create_string_buffer(kind.size)
    if failure := code.entries[function](ctypes.addressof(heap), arguments, result):
        raise error_for(failure, code.modules)
    return read(kind, result.raw)


class Twin:
    """A copy of an object and of all that it holds, in machine code's memory. It has the methods that were compiled.

    The original hears nothing of what happens to its twin, and arguments and results are copied too. Other threads
    run during a call. `on_growth` is told of the bytes that the twin comes to need, and may raise.
    """

    def __init__(self, original: object, code: Linked, on_growth: Callable[[int], object]) -> None:
        self._code = code
        self._cls = type(original)
        self._on_growth = on_growth
        self._callbacks: dict[int, object] = {}
        self._borrowed: list[object] = []
        self._copy = Writer(LASTING, self._callbacks)
        self._blocks = list[_Block]()
        self._stack = list[_Block]()
        self._address = self._copy.write(Record(self._cls, code.size_class), original)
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
        pairs = zip(parameters_of(method, self._code.size_class).items[1:], arguments, strict=True)
        packed = self._address + b"".join(
            [self._borrow(it) if isinstance(it, Twin) else writer.write(kind, it) for kind, it in pairs]
        )
        try:
            first, scratch = _spare_memory.pop()
        except IndexError:
            first = _Block(_LARGEST_BLOCK)
            scratch = _Block(_SCRATCH_BYTES, is_dense=False)
        # During a callback another thread may call, which must wait; or the callback itself, which may go ahead.
        with self._turn:
            outer = self._stack, heap.top, heap.end, heap.depth, heap.stack_end, heap.scratch_end
            try:
                self._stack = [first]
                heap.top = first.start
                heap.end = first.end
                heap.depth = _OF_THE_CALL
                heap.stack_end = end_of_stack()
                heap.scratch_start = scratch.start
                heap.scratch_end = scratch.end
                return _call(self._code, method, heap, packed)
            finally:
                self._stack, heap.top, heap.end, heap.depth, heap.stack_end, heap.scratch_end = outer
                _spare_memory.append((first, scratch))

    def _borrow(self, other: "Twin") -> bytes:
        """A twin is passed as it is, and its memory then lives for as long as this one does."""
        if other._code is not self._code:
            raise TypeError("a twin can be given only to a twin of the same machine code")
        self._borrowed.append((other._copy, other._blocks))
        return other._address

    def _extend(self, size: int, lasting: int) -> None:
        """Machine code calls this when it needs `size` bytes more than its block has left."""
        heap = self._heap
        if lasting:
            size = max(size, min(_FIRST_BLOCK << len(self._blocks), _LARGEST_BLOCK))
            # This comes first, as it may call the twin, which would take from the new block.
            self._on_growth(size)
            block = _Block(size)
            self._blocks.append(block)
            heap.lasting_top = block.start
            heap.lasting_end = block.end
            return
        following = [block.end for block in self._stack].index(heap.end) + 1
        if not any(block.end - block.start >= size for block in self._stack[following : following + 1]):
            self._stack[following:] = [_Block(max(size, _LARGEST_BLOCK))]
        heap.top = self._stack[following].start
        heap.end = self._stack[following].end
