"""When the prover runs as machine code."""

from collections.abc import Callable
from typing import Any

from minotaurus.search.driver.portfolio import GLIMPSE
from minotaurus.search.prover.prover import Prover
from minotaurus.work.control import Control, MemoryBudget
from minotaurus_compiler.loading import MachineCode

_ENTRIES = (
    *(Prover.decide, Prover.choose, Prover.after, Prover.known_bounds, Prover.findings, Prover.learn),
    *(Prover.play, Prover.join, Prover.exchange, Prover.killers, Prover.allow, Prover.positions),
)
_MODULES = {
    "board": "bitboard",
    "game": "distances engine rolls rules tables walks",
    "search": "horizon meter zone",
    "search/zones": "captures detours distance_bound waiting",
    "search/prover": "killers ordering partnership piece_moves prover restricted_game transpositions wall_moves",
    "search/driver": "compiling",
}
_SOURCES = tuple(f"{package}/{name}" for package, names in _MODULES.items() for name in names.split())
PROVER = MachineCode("prover", __name__, _ENTRIES, _SOURCES)

_POSITIONS_BEFORE_LOADING = 200
"""They take about as long in Python as loading the machine code does."""
_MOST_PLIES = 100
"""Each takes room on the thread's stack."""
_MOST_OUTCOMES = 2**30
"""Two values are multiplied in one word."""
_LEAST_BYTES = 64 * 2**20


def suits(prover: Prover, memory: MemoryBudget) -> bool:
    horizon = prover.horizon
    fits = horizon.board.fits_machine_code and horizon.end <= _MOST_PLIES and horizon.certain[0] <= _MOST_OUTCOMES
    return fits and prover.with_zones and memory.cap >= _LEAST_BYTES


def pays(positions: int, control: Control) -> bool:
    """For a search that has seen so many positions. It never waits for the compiler."""
    if not PROVER.is_loaded and control.positions >= _POSITIONS_BEFORE_LOADING:
        PROVER.is_ready()
    return PROVER.is_loaded and positions >= GLIMPSE


def twin_of(prover: Prover, on_growth: Callable[[int], object]) -> Any:
    from minotaurus_compiler.objects import Twin

    return Twin(prover, PROVER.entries, on_growth)
