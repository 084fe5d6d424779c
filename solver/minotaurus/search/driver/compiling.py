"""When the prover runs as machine code."""

from collections.abc import Callable

from minotaurus.board.bitboard import BOX_SIZE, SIZE_CLASSES, Bitboard
from minotaurus.board.layout import Layout
from minotaurus.game.position import Position
from minotaurus.game.question import Question
from minotaurus.game.rules import Rules
from minotaurus.search.driver.portfolio import FIRST_ATTEMPT
from minotaurus.search.horizon import Horizon
from minotaurus.search.meter import Meter
from minotaurus.search.prover.prover import Prover
from minotaurus.work.control import Control, MemoryBudget
from minotaurus.work.cpp_runtime import load_cpp_runtime
from minotaurus_compiler.program import MachineCode, Program

_ENTRIES = (
    *(Prover.decide, Prover.choose, Prover.after, Prover.known_bounds, Prover.findings, Prover.learn),
    *(Prover.play, Prover.join, Prover.exchange, Prover.killers, Prover.allow, Prover.positions),
)
_POSITIONS_BEFORE_LOADING = 200
"""They take about as long in Python as loading the machine code does."""
_MOST_PLIES = 100
"""Each takes room on the thread's stack."""
_MOST_OUTCOMES = 2**30
"""Two values are multiplied in one word."""
_LEAST_BYTES = 64 * 2**20


_TRIAL_BOARD = ("r..#....", ".....#..", "..RTB...", ".#......", "....#..b")
_TRIAL_ROLLS = {"red": "3 3", "blue": "wall"}

# llvmlite needs it on Windows, here and in the compiler's process, which imports this module.
load_cpp_runtime()


def _trial(prepare: Callable[[Prover], Prover]) -> object:
    """A tiny search, in which machine code must prove the very zones that the source does."""
    question = Question(Position.opening(Layout(_TRIAL_BOARD), Rules(heroes_to_win=1)), "red", _TRIAL_ROLLS)
    horizon = Horizon(question, question.turns)
    prover = prepare(Prover(horizon, Meter(lambda positions: None, MemoryBudget(64))))
    return prover.decide(0, horizon.root, 1, None), prover.positions(), prover.findings(100)


PROVER = Program("prover", __name__, _ENTRIES, SIZE_CLASSES, _trial)


def machine_code_for(board: Bitboard) -> MachineCode:
    """The prover for boards of this size."""
    return PROVER.machine_code(board.size_class)


def suits(prover: Prover, memory: MemoryBudget) -> bool:
    """Whether machine code could do this prover's work."""
    horizon = prover.horizon
    fits = horizon.end <= _MOST_PLIES and horizon.certain[0] <= _MOST_OUTCOMES
    return fits and prover.with_zones and memory.cap >= _LEAST_BYTES


def pays(code: MachineCode, positions: int, control: Control) -> bool:
    """Whether a search that has seen so many positions should go on in machine code. This never waits."""
    if not code.is_loaded and control.positions >= _POSITIONS_BEFORE_LOADING:
        code.is_ready()
    # On a board of the box's size a twin costs no more than a few positions do. A larger one has more to copy.
    return code.is_loaded and (code.size_class == BOX_SIZE or positions >= FIRST_ATTEMPT)
