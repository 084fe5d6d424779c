"""When the game loop runs as machine code."""

import time
from collections.abc import Callable

from minotaurus.board.bitboard import OFF_GRID, SIZE_CLASSES, Bitboard
from minotaurus.board.layout import Layout
from minotaurus.bots.aims import Aim
from minotaurus.bots.players import NORMAL
from minotaurus.bots.table import Match, Sample, Table, table_in_source
from minotaurus.bots.weights import shipped_weights
from minotaurus.game.engine import State, engine_for
from minotaurus.game.rules import Rules
from minotaurus.work.control import Control
from minotaurus.work.cpp_runtime import load_cpp_runtime
from minotaurus_compiler.program import MachineCode, Program

COMPILING = "compiling the game loop, which happens once and takes some seconds"
NOT_READY = "There is no estimate yet: the game loop is being compiled, which happens once. Ask again in a minute."

_TRIAL_BOARD = ("r..#....", ".....#..", "..RTB...", ".#......", "....#..b")
_TRIAL_TURNS = 8

# llvmlite needs it on Windows, here and in the compiler's process, which imports this module.
load_cpp_runtime()


def _trial(prepare: Callable[[Table], Table]) -> object:
    """The first turns of a game on a tiny board, which machine code must play as the source does."""
    engine = engine_for(Layout(_TRIAL_BOARD).terrain, Rules(), ("red", "blue"))
    match = Match(
        start=State((OFF_GRID,) * engine.minotaurs.stop, walls=0, spares=2),
        seed=0,
        bots=(NORMAL,),
        first_seat=0,
        rotates=False,
        alternates=False,
        max_turns=_TRIAL_TURNS,
        aim=Aim(),
        script=(),
        watched=Sample(),
    )
    return prepare(table_in_source(engine, shipped_weights())).record(match, 0)


GAME_LOOP = Program(
    "game-loop",
    __name__,
    [
        Table.move,
        Table.judged_moves,
        Table.judged_wall_moves,
        Table.chances,
        Table.play_on,
        Table.lessons,
        Table.record,
        Table.play,
    ],
    SIZE_CLASSES,
    _trial,
)


def machine_code_for(board: Bitboard) -> MachineCode:
    """The game loop for boards of this size."""
    return GAME_LOOP.machine_code(board.size_class)


def is_ready(board: Bitboard) -> bool:
    """Never waits for the compiler, but starts it if need be. Without one the loop is always ready, and slow."""
    return machine_code_for(board).is_ready()


def wait_until_ready(board: Bitboard, control: Control) -> bool:
    """Waits for the compiler. False if the work was stopped first."""
    if not is_ready(board):
        control.report(COMPILING)
    while not is_ready(board):
        if control.should_stop():
            return False
        time.sleep(0.05)
    return True


def is_compiled(board: Bitboard) -> bool:
    """Whether games on this board run as machine code now."""
    return is_ready(board) and machine_code_for(board).is_loaded
