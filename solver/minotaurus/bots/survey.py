"""A position as the bots measure it: how far each team is from winning, and who is in a Minotaur's reach."""

import math
from collections.abc import Iterator

from minotaurus.board.bitboard import OFF_GRID, Bitboard, Cells, Slots, bits, union
from minotaurus.bots.home_map import HomeMap
from minotaurus.game.distances import UNREACHABLE, ring_with
from minotaurus.game.engine import Engine, State
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR
from minotaurus.game.rules import HEROES_PER_TEAM
from minotaurus.game.tables import Gait

SECOND_HERO = 0.15
THIRD_HERO = 0.05
"""What the heroes beyond those needed to win count for: they take over when the first is captured or walled in."""

OUT_OF_SIGHT = 1000
"""The steps that are counted to a cell which a Minotaur could not reach in the next few moves."""

_NOT_MEASURED = -1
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
    threats: list[float]
    """Room for a number for each cell, in which a Minotaur's moves are scored."""
    chase: "Chase"
    surveys: int
    """How many have been made. Each has its number."""
    map_users: list[int]
    """For each seat, the survey that last brought its map up to date."""
    chase_user: int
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
        self.maps = [HomeMap(board) for _ in tables.routes]
        self.chase = Chase(_MOVES_IN_SIGHT)
        self.surveys = 0
        self.map_users = [0 for _ in tables.heroes]
        self.chase_user = 0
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
        return min(float(self.open_maps[seat].at(cell)), self.shut_in)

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


class Survey:
    """The measurements of one state. Each is made when it is first asked for.

    Distances go round the walls and round the heroes that are home. Other pieces will have moved on.
    """

    atlas: Atlas
    engine: Engine
    state: State
    walled: Cells
    """The cells under walls."""
    settled: Cells
    """The cells where a hero is home and in the way of others."""
    ground: Cells
    """The cells that ways home may use."""
    _distances: list[int]
    """For each hero, and then for each seat's block."""
    _number: int
    _others: Cells
    _seat_of_others: int

    def __init__(self, atlas: Atlas, state: State) -> None:
        engine = atlas.engine
        settled: Cells = 0
        for hero in range(engine.minotaur):
            if engine.is_home(state, hero):
                settled |= (1 << state.pieces[hero]) & engine.tables.blocks_on[hero]
        self.atlas = atlas
        self.engine = engine
        self.state = state
        self.walled = atlas.walled(state.walls)
        self.settled = settled
        self.ground = atlas.board.walkable & ~self.walled
        if not atlas.passes_heroes:
            self.ground &= ~settled
        self._distances = [_NOT_MEASURED for _ in range(engine.minotaur + atlas.seats)]
        atlas.surveys += 1
        self._number = atlas.surveys
        self._others = 0
        self._seat_of_others = _NOT_MEASURED

    # Ways home

    def home_map(self, seat: int) -> HomeMap:
        """The seat's distances from home. Surveys share one map for each seat, so ask again after using another."""
        home_map = self.atlas.maps[seat]
        if self.atlas.map_users[seat] != self._number:
            self.atlas.map_users[seat] = self._number
            home_map.update(self.engine.home[seat * HEROES_PER_TEAM] & ~self.settled, self.ground)
        return home_map

    def setting_out(self, hero: int) -> Cells:
        """Where the hero's way home begins: on its cell, or on the doorstep of its block."""
        cell = self.state.pieces[hero]
        return self.engine.entry[hero] if cell == OFF_GRID else 1 << cell

    def ring_of(self, hero: int) -> int:
        """The ring of the home map in which the hero sets out; 0 if it is home, and `UNREACHABLE` if it is shut in."""
        if self._distances[hero] == _NOT_MEASURED:
            seat = self.engine.seat_of(hero)
            cell = self.state.pieces[hero]
            if cell == OFF_GRID:
                self._distances[hero] = self._ring_of_block(seat)
            elif self.engine.is_home(self.state, hero):
                self._distances[hero] = 0
            else:
                self._distances[hero] = self.home_map(seat).at(cell)
        return self._distances[hero]

    def _ring_of_block(self, seat: int) -> int:
        index = self.engine.minotaur + seat
        if self._distances[index] == _NOT_MEASURED:
            doorstep = self.engine.entry[seat * HEROES_PER_TEAM]
            self._distances[index] = self.home_map(seat).nearest(doorstep, self.atlas.open_doorsteps[seat])
        return self._distances[index]

    def least_ring_after(self, hero: int, roll: str) -> int:
        """A ring of the home map that no move of the hero gets beyond. The search for its best end begins there."""
        gait = self.engine.tables.gaits[hero][roll]
        ring = self.ring_of(hero)
        return 0 if gait.hedges or ring >= UNREACHABLE else max(ring - gait.steps, 0)

    def steps_of_ring(self, ring: int, on_block: bool) -> float:
        """The steps that are counted for a hero that sets out in that ring."""
        if ring >= UNREACHABLE:
            return self.atlas.shut_in
        return ring + 1 + self.atlas.wait_on_block if on_block else float(ring)

    def steps(self, hero: int) -> float:
        """The steps that the hero has still to go."""
        return self.steps_of_ring(self.ring_of(hero), self.state.pieces[hero] == OFF_GRID)

    def steps_from_block(self, seat: int) -> float:
        """The steps that a hero of the seat has to go after a capture."""
        return self.steps_of_ring(self._ring_of_block(seat), True)

    def steps_from(self, seat: int, cell: int) -> float:
        """The steps that a hero of the seat would have to go from the cell."""
        if cell == OFF_GRID:
            return self.steps_from_block(seat)
        if self.engine.home[seat * HEROES_PER_TEAM] >> cell & 1:
            return 0.0
        return self.steps_of_ring(self.home_map(seat).at(cell), False)

    def shortest_ways(self, seat: int) -> Cells:
        """The cells of all the shortest ways of the seat's heroes. A wall elsewhere costs them nothing."""
        heroes = [hero for hero in self.engine.heroes[seat] if 0 < self.ring_of(hero) < UNREACHABLE]
        rings = self.home_map(seat).rings
        ways: Cells = 0
        front: Cells = 0
        for steps in reversed(range(1, max((self.ring_of(hero) for hero in heroes), default=0) + 1)):
            front = self.atlas.board.spread(front)
            for hero in heroes:
                if self.ring_of(hero) == steps:
                    front |= self.setting_out(hero)
            front &= rings[steps]
            ways |= front
        return ways

    def heroes_missing(self, seat: int) -> int:
        """How many more heroes the seat must bring home."""
        home = sum(1 for hero in self.engine.heroes[seat] if self.engine.is_home(self.state, hero))
        return self.engine.heroes_needed[seat] - home

    # The race

    def race_cost(self, seat: int, one: float, two: float, three: float) -> float:
        """The steps that a team has still to go, if its heroes are so far from home."""
        first, middle, last = ascending(one, two, three)
        needed = self.engine.heroes_needed[seat]
        if needed == 1:
            return first + SECOND_HERO * middle + THIRD_HERO * last
        if needed == 2:
            return first + middle + SECOND_HERO * last
        return first + middle + last

    def cost(self, seat: int) -> float:
        """The steps that the team has still to go."""
        first = seat * HEROES_PER_TEAM
        return self.race_cost(seat, self.steps(first), self.steps(first + 1), self.steps(first + 2))

    def cost_with(self, hero: int, steps: float) -> float:
        """The cost of the hero's team, were the hero so far from home."""
        one, other = team_mates(hero)
        return self.race_cost(self.engine.seat_of(hero), steps, self.steps(one), self.steps(other))

    def cost_over(self, seat: int, ground: Cells) -> float:
        """The team's cost, were the ground another: with one wall more, or one less."""
        heroes = self.engine.heroes[seat]
        rings = [self.ring_of(hero) for hero in heroes]
        home_map = self.home_map(seat)
        first = home_map.first_ring_changed_by(ground)
        sought: Cells = 0
        for hero in heroes:
            if rings[hero - heroes.start] >= max(first, 1):
                rings[hero - heroes.start] = UNREACHABLE
                sought |= self.setting_out(hero)
        if sought and first < UNREACHABLE:
            for steps, ring in enumerate(home_map.rings_over(ground, first), first):
                if ring & sought:
                    sought = 0
                    for hero in heroes:
                        if rings[hero - heroes.start] == UNREACHABLE:
                            if ring & self.setting_out(hero):
                                rings[hero - heroes.start] = steps
                            else:
                                sought |= self.setting_out(hero)
                    if not sought:
                        break
        pieces = self.state.pieces
        counted = [self.steps_of_ring(rings[hero - heroes.start], pieces[hero] == OFF_GRID) for hero in heroes]
        return self.race_cost(seat, counted[0], counted[1], counted[2])

    # The Minotaurs

    def chase(self) -> Chase:
        """How far the Minotaurs are from each cell. Surveys share it, so ask again after using another."""
        atlas = self.atlas
        if atlas.chase_user != self._number:
            atlas.chase_user = self._number
            atlas.chase.update(atlas, self.state, self.walled)
        return atlas.chase

    def is_in_way(self, seat: int, cell: int) -> bool:
        """Whether a piece stands there that is in the way of the seat's heroes, and that it cannot move as it likes."""
        if self._seat_of_others != seat:
            self._seat_of_others = seat
            self._others = self._others_of(seat)
        return bool(self._others >> cell & 1)

    def _others_of(self, seat: int) -> Cells:
        cells: Cells = 0
        for piece, cell in enumerate(self.state.pieces):
            is_rival = piece not in self.engine.heroes[seat] and not self.atlas.passes_heroes
            if cell != OFF_GRID and (piece >= self.engine.minotaur or is_rival):
                cells |= 1 << cell
        return cells & ~self.settled


def team_mates(hero: int) -> tuple[int, int]:
    """The other two heroes of its team."""
    first = hero - hero % HEROES_PER_TEAM
    return first + (hero + 1) % HEROES_PER_TEAM, first + (hero + 2) % HEROES_PER_TEAM


def ascending(one: float, two: float, three: float) -> tuple[float, float, float]:
    """The three numbers, smallest first."""
    middle = max(min(one, two), min(max(one, two), three))
    return min(one, two, three), middle, max(one, two, three)
