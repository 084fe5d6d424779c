"""The command line. A command is a function in the module of its topic, listed in that module's `COMMANDS`."""

import atexit
import gc
import os
from collections.abc import Sequence

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, by default on `sys.argv`, and return the exit status."""
    if arguments is None:
        _tune_this_process()
    try:
        # Imported here, so that Ctrl-C shows no traceback even while the program is still starting.
        from minotaurus_editor.cli.app import run_command

        return run_command(arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED


def _tune_this_process() -> None:
    """Settings that only the owner of a process may choose, so a program that passes its own arguments is spared."""
    # Looking for garbage among freshly imported modules, and again at exit, takes a fifth of a short command.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # Our matrices are small. Each thread that numpy's BLAS would start spins for longer than they take.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
