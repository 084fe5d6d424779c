"""Where the thread's own stack ends, so that machine code can stop before it."""

import ctypes
import sys
import threading
from contextlib import suppress

_MARGIN = 96 * 2**10
"""Bytes for the frame of one function, for those that it calls without recursion, and for a callback."""
_of_this_thread = threading.local()


def end_of_stack() -> int:
    """The lowest address at which a recursive function may begin; 0 if the system does not tell."""
    if not hasattr(_of_this_thread, "end"):
        end = 0
        with suppress(AttributeError, OSError):
            end = _lowest_address()
        _of_this_thread.end = end and end + _MARGIN
    return int(_of_this_thread.end)


def _lowest_address() -> int:
    low = ctypes.c_size_t()
    size = ctypes.c_size_t()
    if sys.platform == "win32":
        ctypes.windll.kernel32.GetCurrentThreadStackLimits(ctypes.byref(low), ctypes.byref(ctypes.c_size_t()))
        return low.value
    system = ctypes.CDLL(None)
    system.pthread_self.restype = ctypes.c_size_t
    thread = ctypes.c_size_t(system.pthread_self())
    if sys.platform == "darwin":
        system.pthread_get_stackaddr_np.restype = system.pthread_get_stacksize_np.restype = ctypes.c_size_t
        return int(system.pthread_get_stackaddr_np(thread) - system.pthread_get_stacksize_np(thread))
    attributes = (ctypes.c_int64 * 32)()
    if not system.pthread_getattr_np(thread, attributes):
        system.pthread_attr_getstack(attributes, ctypes.byref(low), ctypes.byref(size))
        system.pthread_attr_destroy(attributes)
    return low.value
