"""What each of the window's worker processes does before its first job. This module must not import Qt."""

import gc
import os

import minotaurus


def prepare() -> None:
    """Give way to the window on a busy processor, and load the solver while the user is still thinking."""
    if hasattr(os, "nice"):
        os.nice(5)
    # Looking for garbage among freshly imported modules would take a fifth of the time.
    gc.disable()
    _ = minotaurus.solve  # The library imports each name when it is first used.
    gc.freeze()
    gc.enable()
