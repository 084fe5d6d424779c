"""When the game loop runs as machine code."""

import time

from minotaurus.bots.table import Table
from minotaurus.work.control import Control
from minotaurus_compiler.loading import MachineCode

COMPILING = "compiling the game loop, which happens once and takes some seconds"
NOT_READY = "There is no estimate yet: the game loop is being compiled, which happens once. Ask again in a minute."

_MODULES = {
    "board": "bitboard",
    "game": "cuts distances engine rolls rules tables walks",
    "bots": "aims home_map luck players survey table",
    "bots/tactics": "decision heroes hunts minotaurs normal racer walls",
}
_SOURCES = [f"{package}/{name}" for package, names in _MODULES.items() for name in names.split()]
GAME_LOOP = MachineCode("game-loop", __name__, [Table.move, Table.shortlist, Table.record, Table.play], _SOURCES)


def is_ready() -> bool:
    """Never waits for the compiler, but starts it if need be. Without one the loop is always ready, and slow."""
    return GAME_LOOP.is_ready()


def wait_until_ready(control: Control) -> bool:
    """False if the work was stopped first."""
    if not is_ready():
        control.report(COMPILING)
    while not is_ready():
        if control.should_stop():
            return False
        time.sleep(0.05)
    return True


def is_compiled() -> bool:
    return GAME_LOOP.is_ready() and GAME_LOOP.is_loaded
