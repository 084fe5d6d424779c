"""What the bots know of a board, and the measurements that they keep from one turn to the next."""

import math
from collections.abc import Iterator

from minotaurus.board.bitboard import OFF_GRID, Bitboard, Cells, Slots, bits, union
from minotaurus.bots.home_map import HomeMap
from minotaurus.game.distances import UNREACHABLE, ring_with
from minotaurus.game.engine import Engine, State
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR
from minotaurus.game.tables import Gait

OUT_OF_SIGHT = 1000
"""The steps that are counted to a cell which a Minotaur could not reach in the next few moves."""

NOT_MEASURED = -1
_MOVES_IN_SIGHT = 2


class Atlas:
    """What the bots know of one board under one set of rules, and the measurements that outlast a turn."""

    engine: Engine
    board: Bitboard
    seats: int
    minotaur: Gait
    minotaur_chance: float
    """The share of the die's faces that move a Minotaur."""
    capture_risks: list[float]
    """The chance that at least one of 0, 1, 2 or 3 rolls moves a Minotaur."""
    temple_reach: Cells
    """The cells that a Minotaur could reach from the temple, were there no walls."""
    pace: float
    """The steps that the die gives a team in a turn, on average."""
    root_of_heroes_needed: list[float]
    passes_heroes: bool
    wait_on_block: float
    """The steps that a hero loses in waiting for a face that lets it out."""
    shut_in: float
    """The steps that are counted for a hero with no way home."""
    maps: list[HomeMap]
    """For each seat."""
    open_maps: list[HomeMap]
    """For each seat, on a board without walls."""
    open_doorsteps: list[int]
    """For each seat, the ring of its open map in which its heroes come onto the board."""
    doorsteps: list[list[int]]
    """For each seat, the cells on which they do."""
    threats: list[float]
    """Room for a number for each cell, in which a Minotaur's moves are scored."""
    chase: "Chase"
    surveys: int
    """How many have been made. Each has its number."""
    map_users: list[int]
    """For each seat, the survey that last brought its map up to date."""
    chase_user: int
    _open_rings: list[int]
    """For each seat and each cell, once it has been asked for."""
    _walls: Slots
    _walled: Cells
    _finishing_chances: list[float]

    def __init__(self, engine: Engine) -> None:
        tables = engine.tables
        board = engine.board
        gaits = [tables.gaits[0][face] for face in tables.die if face in HERO_STEPS]
        faces_that_let_out = sum(1 for gait in gaits if gait.entry)
        self.open_maps = [HomeMap(board) for _ in tables.routes]
        for open_map, (_, home) in zip(self.open_maps, tables.routes, strict=True):
            open_map.update(home, board.walkable)
        longest_way = max(len(open_map.rings) for open_map in self.open_maps)
        self.engine = engine
        self.board = board
        self.seats = len(tables.heroes)
        self.minotaur = tables.minotaur_gait
        self.minotaur_chance = tables.die.count(MINOTAUR) / len(tables.die)
        self.capture_risks = [0.0]
        for _ in tables.heroes:
            self.capture_risks.append(1 - (1 - self.capture_risks[-1]) * (1 - self.minotaur_chance))
        self.temple_reach = union(engine.walk_among(engine.minotaur, MINOTAUR, 1 << OFF_GRID, 0).fronts())
        self.pace = max(sum(gait.steps for gait in gaits), 1) / len(tables.die)
        self.root_of_heroes_needed = [math.sqrt(needed) for needed in tables.heroes_needed]
        self._finishing_chances = [
            sum(1 for gait in gaits if gait.steps >= steps > 0) / len(tables.die)
            for steps in range(max(HERO_STEPS.values()) + 1)
        ]
        self.passes_heroes = any(gait.passes_heroes for gait in gaits)
        self.wait_on_block = sum(gait.steps for gait in gaits if not gait.entry) / max(faces_that_let_out, 1)
        self.shut_in = 3.0 * (longest_way + 1)
        self.threats = [0.0] * board.size
        self.open_doorsteps = [
            open_map.nearest(entry) for open_map, (entry, _) in zip(self.open_maps, tables.routes, strict=True)
        ]
        self.doorsteps = [list(bits(entry)) for entry, _ in tables.routes]
        self.maps = [HomeMap(board) for _ in tables.routes]
        self.chase = Chase(_MOVES_IN_SIGHT)
        self.surveys = 0
        self.map_users = [0 for _ in tables.heroes]
        self.chase_user = 0
        self._open_rings = []
        self._walls = 0
        self._walled = 0

    def walled(self, walls: Slots) -> Cells:
        """The cells under the walls, which on most turns lie as they did before."""
        if walls != self._walls:
            self._walls = walls
            self._walled = self.board.covered(walls)
        return self._walled

    def neighbours(self, cell: int) -> Iterator[int]:
        """The cells one step from a space. As with `Bitboard.spread`, not all need be on the board."""
        board = self.board
        yield cell - 1
        yield cell + 1
        yield cell - board.stride
        yield cell + board.stride
        if board.mouths >> cell & 1:
            for mouths in board.passages:
                if mouths >> cell & 1:
                    yield from bits(mouths ^ (1 << cell))

    def open_steps(self, seat: int, cell: int) -> float:
        """A hero's steps home from the cell, were there no walls."""
        if cell == OFF_GRID:
            return min(self.open_doorsteps[seat] + 1 + self.wait_on_block, self.shut_in)
        return min(float(self.open_ring(seat, cell)), self.shut_in)

    def open_ring(self, seat: int, cell: int) -> int:
        """The ring of the seat's open map that has the cell. No wall brings a cell nearer home."""
        known = self._open_rings
        if not known:
            known.extend(NOT_MEASURED for _ in range(self.seats * self.board.size))
        index = seat * self.board.size + cell
        if known[index] == NOT_MEASURED:
            known[index] = self.open_maps[seat].at(cell)
        return known[index]

    def finishing_chance(self, steps: float) -> float:
        """The chance that the next roll brings a hero home from so far."""
        if steps >= len(self._finishing_chances):
            return 0.0
        return self._finishing_chances[int(steps)]

    def minotaur_rings(self, source: Cells, walled: Cells, moves: int) -> Iterator[tuple[int, Cells]]:
        """The cells at each number of a Minotaur's steps from the source, as far as so many of its moves go."""
        gait = self.minotaur
        for steps, ring in enumerate(gait.board.rings(source, gait.ground & ~walled, gait.hedges)):
            if steps > moves * gait.steps:
                break
            yield steps, ring

    def cells_apart(self, one: int, other: int) -> int:
        """In rows and columns, whatever lies between."""
        stride = self.board.stride
        return abs((one - 1) // stride - (other - 1) // stride) + abs((one - 1) % stride - (other - 1) % stride)


class Chase:
    """How far the nearest Minotaur is from each cell, if no piece is in its way."""

    rings: list[Cells]
    """The cells 1, 2, 3... steps away."""
    reach: Cells
    """The cells on which a hero could be captured by the next move of a Minotaur."""
    _moves: int
    _origins: Cells
    _walled: Cells

    def __init__(self, moves: int) -> None:
        """It looks so many of the Minotaur's moves ahead."""
        self.rings = []
        self.reach = 0
        self._moves = moves
        self._origins = 0
        self._walled = 0

    def update(self, atlas: Atlas, state: State, walled: Cells) -> None:
        """Makes these the distances from the state's Minotaurs, round the `walled` cells."""
        engine = atlas.engine
        origins: Cells = 0
        for minotaur in engine.minotaurs:
            origins |= 1 << state.pieces[minotaur]
        if origins == self._origins and walled == self._walled:
            return
        self._origins = origins
        self._walled = walled
        first_steps = engine.walk_among(engine.minotaur, MINOTAUR, origins, walled).first
        rings = self.rings
        rings.clear()
        rings.extend(ring for _, ring in atlas.minotaur_rings(first_steps, walled, self._moves))
        self.reach = union(rings[index] for index in range(min(len(rings), atlas.minotaur.steps)))

    def steps_to(self, cell: int) -> int:
        """The steps to the cell, or `OUT_OF_SIGHT`."""
        ring = ring_with(self.rings, cell)
        return OUT_OF_SIGHT if ring == UNREACHABLE else ring + 1
