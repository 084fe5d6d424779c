"""A position as the bots measure it: how far each team is from winning, and who is in a Minotaur's reach."""

from minotaurus.board.bitboard import OFF_GRID, Cells
from minotaurus.bots.atlas import NOT_MEASURED, Atlas, Chase
from minotaurus.bots.home_map import HomeMap
from minotaurus.game.distances import UNREACHABLE
from minotaurus.game.engine import Action, Engine, State
from minotaurus.game.rolls import WALL
from minotaurus.game.rules import HEROES_PER_TEAM

SECOND_HERO = 0.15
THIRD_HERO = 0.05
"""What the heroes beyond those needed to win count for: they take over when the first is captured or walled in."""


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
        self._distances = [NOT_MEASURED for _ in range(engine.minotaur + atlas.seats)]
        atlas.surveys += 1
        self._number = atlas.surveys
        self._others = 0
        self._seat_of_others = NOT_MEASURED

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
        if self._distances[hero] == NOT_MEASURED:
            seat = self.engine.seat_of(hero)
            cell = self.state.pieces[hero]
            if cell == OFF_GRID:
                self._distances[hero] = self._ring_of_block(seat)
            elif self.engine.is_home(self.state, hero):
                self._distances[hero] = 0
            else:
                self._distances[hero] = self.ring_at(seat, cell)
        return self._distances[hero]

    def ring_at(self, seat: int, cell: int) -> int:
        """The ring of the seat's home map that has the cell, or `UNREACHABLE`."""
        return self.home_map(seat).at(cell, self.atlas.open_ring(seat, cell))

    def _ring_of_block(self, seat: int) -> int:
        index = self.engine.minotaur + seat
        if self._distances[index] == NOT_MEASURED:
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
        return self.steps_of_ring(self.ring_at(seat, cell), False)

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

    def may_pass(self, seat: int, cell: int) -> bool:
        """False if the cell is plainly on none of the seat's `shortest_ways`, which is far quicker to tell."""
        atlas = self.atlas
        if atlas.board.passages:
            return True
        onward = atlas.open_ring(seat, cell)
        for hero in self.engine.heroes[seat]:
            start = self.state.pieces[hero]
            steps_to_spare = self.ring_of(hero) - onward
            if start != OFF_GRID:
                if atlas.cells_apart(start, cell) <= steps_to_spare:
                    return True
            elif any(atlas.cells_apart(doorstep, cell) <= steps_to_spare for doorstep in atlas.doorsteps[seat]):
                return True
        return False

    def has_detour(self, hero: int) -> bool:
        """Whether the hero's way is longer than on an empty board."""
        seat = self.engine.seat_of(hero)
        cell = self.state.pieces[hero]
        shortest = self.atlas.open_doorsteps[seat] if cell == OFF_GRID else self.atlas.open_ring(seat, cell)
        return self.ring_of(hero) > shortest

    def wall_may_move(self, action: Action) -> bool:
        """As the engine's. The next turn's distances show most routes to be open, which saves a flood for each."""
        after = Survey(self.atlas, self.engine.after(self.state, WALL, action))
        return self.engine.wall_may_move(
            self.state,
            action,
            lambda board, source, target, ground: (
                after._has_way(source, target) or board.connects(source, target, ground)
            ),
        )

    def _has_way(self, source: Cells, home: Cells) -> bool:
        for seat in range(self.atlas.seats):
            if self.engine.home[seat * HEROES_PER_TEAM] == home:
                return self.home_map(seat).nearest(source) < UNREACHABLE
        return False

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
            # Counted by hand, as `enumerate` would copy each ring of a large board.
            steps = first - 1
            for ring in home_map.rings_over(ground, first):
                steps += 1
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
