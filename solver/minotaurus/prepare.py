"""Prepares this copy's machine code for all its users, as `./run` does. Run: python -m minotaurus.prepare

That is the code for boards of the box's size. The code for larger ones is compiled when it is first needed.
"""

import sys
import time

from minotaurus.board.bitboard import BOX_SIZE, SizeClass
from minotaurus.bots.compiling import GAME_LOOP
from minotaurus.search.driver.compiling import PROVER

PROGRAMS = {
    GAME_LOOP: "bots and estimates will be slow",
    PROVER: "hard questions will be slow",
}
"""Each with what happens without its machine code."""


def all_ready(size_class: SizeClass = BOX_SIZE) -> bool:
    """Whether no compiler is left to wait for. Each program is asked, so that their compilers run side by side."""
    answers = [program.machine_code(size_class).is_ready() for program in PROGRAMS]
    return all(answers)


def _prepare_this_copy() -> None:
    if not all_ready():
        print("run: compiling the game loop and the search, which happens once", file=sys.stderr)
    while not all_ready():
        time.sleep(0.1)
    for program, consequence in PROGRAMS.items():
        code = program.machine_code(BOX_SIZE)
        if code.is_loaded:
            code.keep_in_this_copy()
        else:
            print(f"run: {consequence}, because {code.failure}", file=sys.stderr)


if __name__ == "__main__":
    _prepare_this_copy()
