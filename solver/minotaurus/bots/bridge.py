"""Hands the rule tables and a position to the kernel."""

import ctypes
import math
from collections.abc import Iterator
from contextlib import contextmanager

from minotaurus.board.bitboard import bits
from minotaurus.bots.compiling import GAME_LOOP, is_compiled
from minotaurus.bots.kernel import loop
from minotaurus.bots.kernel.loop import READ_STATE, READ_TABLES
from minotaurus.bots.kernel.memory import FIRST_MASK_FLAG, FREE_PLAY, SEATS, GaitRecord, Memory
from minotaurus.game.engine import Engine, State
from minotaurus.game.rolls import FACES, HERO_STEPS, MINOTAUR, SKIP, UNKNOWN
from minotaurus.game.tables import Gait, RuleTables

ROLLS = (*FACES, SKIP, UNKNOWN)
"""The kernel knows a roll by its place here."""

STRONG_EFFORT = 3000
"""The turns that the strong bot plays out for a hero's move on the classic board; fewer where turns are slower."""

_MOST_CUT = 6
"""With still fewer turns, noise would choose its moves."""
_CLASSIC_CELLS = 1123

_idle: list[tuple[Engine | None, Memory]] = []
"""A `Memory` is three megabytes, so it is used again, and its tables too if they are the same."""


@contextmanager
def loaded(engine: Engine, state: State, seed: int = 0) -> Iterator[Memory]:
    """The kernel's memory, for this thread alone, with the state as the start of free play."""
    try:
        holds, game = _idle.pop()
    except IndexError:
        holds = None
        game = Memory()
    if holds is not engine:
        _read_tables(game, engine.tables)
    walls = list(bits(state.walls))
    game.now.pieces[: len(state.pieces)] = list(state.pieces)
    game.now.walls[: len(walls)] = walls
    game.now.wall_count = len(walls)
    game.now.spares = state.spares
    game.seed = seed % 2**62
    game.effort = int(STRONG_EFFORT / min(max(slowness(engine.tables), 1), _MOST_CUT))
    game.goal = FREE_PLAY
    game.helping = 0
    game.keeps_heat = 0
    game.keeps_log = 0
    game.stopped = 0
    run(game, READ_STATE)
    yield game
    _idle.append((engine, game))


def slowness(tables: RuleTables) -> float:
    """Roughly how many times as long as on the classic board a turn takes. Budgets that follow this repeat exactly."""
    minotaur = tables.minotaur_gait
    paths = 1 if minotaur.retrace else 2 + len(tables.minotaurs) * (minotaur.steps / 8) ** 3
    return math.pow(max(tables.board.size / _CLASSIC_CELLS, 0.5), 1.1) * paths * (1 if is_compiled() else 400)


def run(game: Memory, task: int) -> int:
    return int(GAME_LOOP.call(loop.run, game, task))


def _read_tables(game: Memory, tables: RuleTables) -> None:
    board = tables.board
    masks = list[int]()

    def flag(mask: int) -> int:
        if mask not in masks:
            masks.append(mask)
        return FIRST_MASK_FLAG << masks.index(mask)

    def record(gait: Gait) -> GaitRecord:
        flags = [flag(mask) if mask else 0 for mask in (gait.ground, gait.hedges, gait.stops)]
        return GaitRecord(
            gait.steps, bool(gait.entry), *flags, gait.retrace, gait.passes_heroes, bool(gait.board.passages)
        )

    firsts = [heroes[0] for heroes in tables.heroes]
    game.stride = board.stride
    game.size = board.size
    game.seats = len(firsts)
    game.heroes = tables.minotaurs.start
    game.pieces = tables.minotaurs.stop
    game.walkable = flag(board.walkable)
    game.wall_ground = flag(tables.wall_ground)
    game.protects_heroes = tables.protects_heroes
    game.has_passages = bool(board.passages)
    game.die[:] = [ROLLS.index(face) for face in tables.die]
    game.entry[:] = [0] * SEATS + [flag(tables.entry[-1])]
    game.gaits[-1] = record(tables.minotaur_gait)
    for seat, hero in enumerate(firsts):
        game.needed[seat] = tables.heroes_needed[seat]
        game.entry[seat] = flag(tables.entry[hero])
        game.home[seat] = flag(tables.home[hero])
        game.blocks_on[seat] = flag(tables.blocks_on[hero])
        for index, roll in enumerate(HERO_STEPS):
            game.gaits[seat * len(HERO_STEPS) + index] = record(tables.gaits[hero][roll])
    ctypes.memset(game.passage, 0, ctypes.sizeof(game.passage))  # type: ignore[arg-type]
    for one, other in map(bits, board.passages):
        game.passage[one] = other
        game.passage[other] = one
    game.mask_count = len(masks)
    for row, mask in zip(game.masks, masks, strict=False):
        ctypes.memmove(row, mask.to_bytes(board.size // 8 + 1, "little"), board.size // 8 + 1)  # type: ignore[arg-type]

    gaits = [tables.gaits[0][face] for face in tables.die if face in HERO_STEPS]
    leaving = sum(bool(gait.entry) for gait in gaits)
    game.wait_on_block = sum(gait.steps for gait in gaits if not gait.entry) / max(leaving, 1)
    game.minotaur_chance = tables.die.count(MINOTAUR) / len(tables.die)
    run(game, READ_TABLES)
