"""All that the kernel knows, as one C structure. Cells, slots, seats and pieces are numbered as in the engine."""

from ctypes import Structure, c_double, c_int8, c_int16, c_int32, c_int64, c_uint8
from typing import Annotated, Any, TypeVar, get_args

from minotaurus_compiler.marks import CHANGED_BY_OTHER_THREADS

CELLS = 16_840
"""Enough for 128 x 128 and its margin."""
SEATS = 4
HEROES_PER_SEAT = 3
PIECES = 16
OFF_GRID = FROM_SPARES = 0
NOBODY = -1

WALL_ROLL = 13
MINOTAUR_ROLL = 14
SKIP_ROLL = 15
UNKNOWN_ROLL = 16
"""The rolls before these move a hero."""
RACER = 0
NORMAL = 1
STRONG = 2
FREE_PLAY = 0
RACE = 1
HUNT = 2
"""A game to its end, or a question's rolls with the goal of a win or of a capture."""

WALLED = 1
OCCUPIED = 2
SETTLED = 4
MINOTAUR_HERE = 8
FIRST_MASK_FLAG = 16
"""A cell's flags. OCCUPIED is by a hero that blocks, and SETTLED if it is home too. Each mask of the tables has one."""
MASKS = 24

TRIAL = SEATS
"""Each seat has a field of distances from home. This one more is for trying things out."""
FAR = 30_000
CLOSED = -2
"""In a field: an open cell with no way home, and a cell that no hero passes."""

MOST_GAMES = 4096
MOST_LOGGED = 4096
MOST_OPTIONS = 512
MOST_SCRIPTED = 800
CAPTURES = SEATS
LANDINGS = SEATS + 1
"""The heat maps after each seat's traffic."""

Cells = Annotated[list[int], c_int16 * CELLS]
Slots = Annotated[list[int], c_int32 * (2 * CELLS)]
Marks = Annotated[list[int], c_int8 * CELLS]
BySeat = Annotated[list[int], c_int64 * (SEATS + 1)]
ByPiece = Annotated[list[int], c_int64 * PIECES]
ByStep = Annotated[list[int], c_int64 * 18]
Record = TypeVar("Record", bound=Structure)


def laid_out(record: type[Record]) -> type[Record]:
    """Gives a structure the fields that its annotations name."""
    plain: dict[type, Any] = {int: c_int64, float: c_double}
    notes = record.__annotations__.items()
    record._fields_ = [(name, get_args(kind)[1] if get_args(kind) else plain.get(kind) or kind) for name, kind in notes]
    return record


@laid_out
class GaitRecord(Structure):
    """A `Gait` of the rule tables, with a flag for each of its masks."""

    steps: int
    leaves: int
    ground: int
    hedges: int
    stops: int
    retrace: int
    passes_heroes: int
    takes_passages: int


@laid_out
class Snapshot(Structure):
    """What changes as a game goes."""

    pieces: ByPiece
    spares: int
    wall_count: int
    walls: Annotated[list[int], c_int32 * CELLS]
    flags: Annotated[list[int], c_int32 * CELLS]
    fields: Annotated[list[list[int]], c_int16 * CELLS * (SEATS + 1)]


@laid_out
class Option(Structure):
    """A move as the engine's `Action`, and what a bot thinks of it."""

    source: int
    target: int
    score: float


@laid_out
class TurnRecord(Structure):
    """A turn in a script or a log."""

    seat: int
    roll: int
    source: int
    target: int


@laid_out
class Memory(Structure):
    # The rule tables. Where a list is by seat, the Minotaurs come after the fourth.
    stride: int
    size: int
    seats: int
    heroes: int
    pieces: int
    mask_count: int
    walkable: int
    wall_ground: int
    protects_heroes: int
    has_passages: int
    die: Annotated[list[int], c_int64 * 6]
    needed: BySeat
    home: BySeat
    blocks_on: BySeat
    entry: BySeat
    gaits: Annotated[list[GaitRecord], GaitRecord * (SEATS * WALL_ROLL + 1)]
    passage: Cells
    """The other mouth, or 0."""
    masks: Annotated[list[list[int]], c_uint8 * (CELLS // 8) * MASKS]

    # What follows from them.
    entry_count: BySeat
    entries: Annotated[list[list[int]], c_int16 * CELLS * (SEATS + 1)]
    row: Cells
    column: Cells
    from_temple: Cells
    shut_in: int
    """The distance that bots count for a hero with no way home."""
    wait_on_block: float
    """The steps that a hero loses in waiting for a face that lets it out."""
    minotaur_chance: float

    # What to play.
    seed: int
    first_game: int
    games: int
    first_seat: int
    first_turn: int
    rotates: int
    """Whether each game begins one seat further on."""
    alternates: int
    """Whether the bots move one seat on whenever each seat has begun a game."""
    bot_count: int
    bots: BySeat
    effort: int
    """The turns that the strong bot may play out for a hero's move."""
    max_turns: int
    goal: int
    asker: int
    helping: int
    is_target: BySeat
    script: Annotated[list[TurnRecord], TurnRecord * MOST_SCRIPTED]
    keeps_heat: int
    keeps_log: int
    stopped: Annotated[int, c_int64, CHANGED_BY_OTHER_THREADS]
    """Another thread sets this to end the work."""

    # What came of it.
    winners: Annotated[list[int], c_int8 * MOST_GAMES]
    lengths: Annotated[list[int], c_int32 * MOST_GAMES]
    heat: Annotated[list[list[int]], c_int32 * CELLS * (SEATS + 2)]
    log: Annotated[list[TurnRecord], TurnRecord * MOST_LOGGED]
    """The last game's turns, round and round."""
    move: TurnRecord
    victim: int

    start: Snapshot
    now: Snapshot
    before_move: Snapshot
    after_move: Snapshot

    # Room to work in. Marks are left clean, or go with a list by which the next user cleans them.
    random: int
    risk: float
    """The chance that a rival moves the Minotaur before the mover's next turn."""
    peril: float
    """In a hunt, the chance that the hunter moves the Minotaur before the mover can flee, if it is hunted."""
    feared: float
    """In a hunt, the steps from the Minotaur within which the hunter's coming rolls could run a hero down."""
    came_from: ByPiece
    walker: int
    walked: int
    front: Annotated[list[int], c_int32 * (2 * CELLS)]
    steps_to: Annotated[list[int], c_int8 * (2 * CELLS)]
    """For twice a cell, the fewest even steps to it; next to that the fewest odd ones."""
    ends: Slots
    path: ByStep
    tried: ByStep
    order: ByStep
    queue: Cells
    queued: Marks
    orphans: Cells
    were: Cells
    protected: int
    prowl_head: int
    prowl_tail: int
    prowled: Cells
    away: Cells
    """One more than a Minotaur's steps to each cell of `prowled`, and elsewhere 0."""
    knows_reach: int
    interest: Annotated[list[float], c_double * SEATS]
    worth: Annotated[list[float], c_double * PIECES]
    prospects: Annotated[list[float], c_double * HEROES_PER_SEAT]
    hopes: Annotated[list[float], c_double * HEROES_PER_SEAT]
    cut_count: int
    cuts: Slots
    option_count: int
    options: Annotated[list[Option], Option * MOST_OPTIONS]
    candidates: Annotated[list[Option], Option * MOST_OPTIONS]


_BITS = 2**62 - 1


def mix(key: int, number: int) -> int:
    """A random number that depends on nothing but the two. It is the same with 64-bit and with Python's integers."""
    value = (key ^ number * 0x1E3779B97F4A7C15) & _BITS
    value = (value ^ value >> 29) * 0x3F58476D1CE4E5B9 & _BITS
    value = (value ^ value >> 27) * 0x14D049BB133111EB & _BITS
    return value ^ value >> 31


def below(g: Memory, limit: int) -> int:
    """A random choice. Ties go by chance, or the bots would favour a corner of a symmetric board."""
    g.random = (g.random * 0x1851F42D4C957F2D & _BITS) + 0x14057B7EF767814F & _BITS
    return (g.random >> 31) * limit >> 31


def copy(g: Memory, source: Snapshot, target: Snapshot) -> None:
    target.spares = source.spares
    target.wall_count = source.wall_count
    g.knows_reach = 0
    for piece in range(PIECES):
        target.pieces[piece] = source.pieces[piece]
    for index in range(source.wall_count):
        target.walls[index] = source.walls[index]
    for cell in range(g.size):
        target.flags[cell] = source.flags[cell]
    for seat in range(g.seats):
        for cell in range(g.size):
            target.fields[seat][cell] = source.fields[seat][cell]


def around(g: Memory, cell: int) -> tuple[int, int, int, int, int]:
    """The last is through the cell's passage, and is 0 if it has none."""
    return cell + 1, cell - 1, cell + g.stride, cell - g.stride, g.passage[cell]


def beside(g: Memory, cell: int) -> tuple[int, int, int, int]:
    return cell + 1, cell - 1, cell + g.stride, cell - g.stride


def apart(g: Memory, one: int, other: int) -> int:
    """In rows and columns."""
    return abs(g.row[one] - g.row[other]) + abs(g.column[one] - g.column[other])


def cells_of(g: Memory, slot: int) -> tuple[int, int]:
    return (slot, slot + 1) if slot < g.size else (slot - g.size, slot - g.size + g.stride)


def slot_of(g: Memory, one: int, other: int) -> int:
    """For two cells that share a side."""
    return min(one, other) + (0 if abs(one - other) == 1 else g.size)


def gait_of(g: Memory, piece: int, roll: int) -> GaitRecord:
    return g.gaits[SEATS * WALL_ROLL if roll == MINOTAUR_ROLL else piece // HEROES_PER_SEAT * WALL_ROLL + roll]
