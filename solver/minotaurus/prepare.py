"""Prepares this copy's machine code for all its users, as `./run` does. Run: python -m minotaurus.prepare"""

import sys
import time

from minotaurus.bots.compiling import GAME_LOOP
from minotaurus.search.driver.compiling import PROVER

_WITHOUT = {
    GAME_LOOP: "the game loop cannot be compiled here, so bots and estimates will be slow",
    PROVER: "the search cannot be compiled here, so hard questions will be slow",
}


def all_ready() -> bool:
    """Each is asked, so that their compilers run side by side."""
    return all([code.is_ready() for code in _WITHOUT])  # noqa: C419


def _prepare_this_copy() -> None:
    if not all_ready():
        print("run: compiling the game loop and the search, which happens once", file=sys.stderr)
    while not all_ready():
        time.sleep(0.1)
    for code, warning in _WITHOUT.items():
        if code.is_loaded:
            code.keep_in_this_copy()
        else:
            print(f"run: {warning}", file=sys.stderr)


if __name__ == "__main__":
    _prepare_this_copy()
