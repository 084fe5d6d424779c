"""A lower bound on the steps that the team needs, and from it an upper bound on its chance, without search."""

from minotaurus.board.bitboard import OFF_GRID, Slots, bits, union
from minotaurus.game.distances import Distances, distances_home
from minotaurus.game.engine import State
from minotaurus.game.rolls import HERO_STEPS, JUMP, MINOTAUR, UNKNOWN, WALL
from minotaurus.search.horizon import Horizon
from minotaurus.search.meter import Meter
from minotaurus.search.shortcuts import LASTING_WALLS
from minotaurus.search.zone import ANYWHERE, Bound, Zone
from minotaurus.search.zones.waiting import WaitingMoves

_BYTES_OF_A_VALUE = 250

Needs = tuple[int, int, int]
"""The steps home of each of the team's heroes."""


class DistanceBound:
    """Rules out a win, or bounds its chance, where the rolls that are left cannot cover the distances home."""

    _horizon: Horizon
    _waiting: WaitingMoves
    _meter: Meter
    _heroes: range
    _open: list[Distances]
    """Round the hedges, and over them."""
    _races: dict[int, "_Race"]
    """By the distance from the block."""
    _bounds: dict[tuple[int, str, Needs], Bound]
    _last_jump: int
    _last_defence: int
    _last_lift: int
    """The last plies on which the team may jump, a defender may move a wall, and an attacker may."""
    _walls_may_last: bool

    def __init__(self, horizon: Horizon, waiting: WaitingMoves, meter: Meter) -> None:
        self._horizon = horizon
        self._waiting = waiting
        self._meter = meter
        self._heroes = horizon.engine.heroes[horizon.seat]
        own = [number for number, ply in enumerate(horizon.plies) if ply.seat == horizon.seat]
        self._last_jump = max((ply for ply in own if JUMP in horizon.faces_of(horizon.plies[ply])), default=-1)
        self._open = [distances_home(horizon.engine, self._heroes[0], 0, jumping) for jumping in (False, True)]
        self._races = {}
        self._bounds = {}
        meter.memory.emptiers += [self._races.clear, self._bounds.clear]
        # A wall that is moved on the last ply is too late to matter.
        wall_plies = [ply for ply in range(horizon.end - 1) if WALL in horizon.faces_of(horizon.plies[ply])]
        self._last_defence = max((ply for ply in wall_plies if not horizon.plies[ply].attacking), default=-1)
        self._last_lift = max((ply for ply in wall_plies if horizon.plies[ply].attacking), default=-1)
        self._walls_may_last = LASTING_WALLS.holds_for(horizon.engine.tables)

    def below(self, ply: int, roll: str, state: State, goal: int) -> Bound | None:
        """The chance that the rolls cover the distances home with nothing in the way, if that is below the goal."""
        # Guard "jumps": while a jump may come, distances are measured over the hedges.
        home = self._open[ply <= self._last_jump]
        at = home.often_at
        pieces = state.pieces
        first = self._heroes.start
        key = ply, roll, (at(pieces[first]), at(pieces[first + 1]), at(pieces[first + 2]))
        if (bound := self._bounds.get(key)) is None:
            race, needs = self._race(home, ply, state)
            value = race.value(ply, roll, needs)
            is_open = value == self._horizon.certain[ply if roll == UNKNOWN else ply + 1]
            zone = self._horizon.anything if is_open else self._zone(home, race.least_needs(ply, roll, needs, value))
            self._meter.take_memory(self._horizon.board.size // 2 + 2 * _BYTES_OF_A_VALUE)
            bound = Bound(value, zone)
            self._bounds[key] = bound
        return bound if bound.value < goal else None

    def below_with_walls(self, ply: int, roll: str, state: State, goal: int) -> Bound | None:
        """As `below`, round the walls, once the team can no longer have one lifted. The zone pins few of them."""
        horizon = self._horizon
        # Guard "jumps round walls": here too, a jump that may come crosses hedges.
        jumping = ply <= self._last_jump

        def round_walls(walls: Slots) -> Distances:
            if not walls:
                return self._open[jumping]
            return horizon.recent_distances.home(horizon.engine, self._heroes[0], horizon.board.covered(walls), jumping)

        def value_with(walls: Slots) -> int:
            race, needs = self._race(round_walls(walls), ply, state)
            return race.value(ply, roll, needs)

        if not self._walls_last(ply, roll) or (value := value_with(state.walls)) >= goal:
            return None
        # Pin the walls on the shortest ways until the bound holds, and then let go of each that it does not need.
        pinned: Slots = 0
        while value_with(pinned) > value:
            home = round_walls(pinned)
            cells = [OFF_GRID, *(state.pieces[hero] for hero in self._heroes)]
            pinned |= state.walls & horizon.board.slots_touching(union(home.ways(cell) for cell in cells))
        for slot in bits(pinned):
            if value_with(pinned ^ 1 << slot) == value:
                pinned ^= 1 << slot
        # Guard "another wall": a defender that rolls a wall must have one to move that is not needed.
        if ply <= self._last_defence and pinned.bit_count() == state.walls.bit_count() + state.spares:
            return None
        home = distances_home(horizon.engine, self._heroes[0], horizon.board.covered(pinned), jumping)
        race, needs = self._race(home, ply, state)
        return Bound(value, self._zone(home, race.least_needs(ply, roll, needs, value))._replace(pinned=pinned))

    def _walls_last(self, ply: int, roll: str) -> bool:
        """Whether the defenders can keep any walls where they are, if they have another one to move."""
        first = ply if roll in (WALL, UNKNOWN) else ply + 1
        # Guard "lifted walls": a wall roll of the team's side may lift any wall. On its last turn that is too late.
        if first <= self._last_lift or not self._walls_may_last:
            return False
        # Guard "lasting walls": moves are compulsory, so a defender could be forced to lift a wall that it needs.
        return first > self._last_defence or self._waiting.has_room_for_a_wall(self._last_defence)

    def _race(self, home: Distances, ply: int, state: State) -> tuple["_Race", Needs]:
        restart = home.at(OFF_GRID)
        race = self._races.get(restart)
        if race is None:
            race = _Race(self._horizon, restart, self._meter)
            self._races[restart] = race
        too_far = race.steps_left[ply] + 1
        at = home.at
        pieces = state.pieces
        first = self._heroes.start
        one = at(pieces[first])
        two = at(pieces[first + 1])
        three = at(pieces[first + 2])
        return race, (min(one, too_far), min(two, too_far), min(three, too_far))

    def _zone(self, home: Distances, needs: Needs) -> Zone:
        """The states in which no hero is nearer."""
        places = list(self._horizon.anything.places)
        for hero, need in enumerate(needs, self._heroes.start):
            places[hero] = home.beyond(need - 1) if need else ANYWHERE
        return Zone(tuple(places))


class _Race:
    """The game with nothing left of it but each hero's distance. Any Minotaur roll may send heroes back."""

    steps_left: list[int]
    """For each ply, the most that the team has from there on."""
    _horizon: Horizon
    _restart: int
    _meter: Meter
    _needed: int
    _known: dict[tuple[int, str, Needs], int]
    _least: dict[tuple[int, str, Needs], Needs]

    def __init__(self, horizon: Horizon, restart: int, meter: Meter) -> None:
        self._horizon = horizon
        self._restart = restart
        self._meter = meter
        self._needed = horizon.engine.heroes_needed[horizon.seat]
        self.steps_left = horizon.steps_left[horizon.seat]
        self._known = {}
        self._least = {}

    def value(self, ply: int, roll: str, distances: Needs) -> int:
        """The race's value for heroes at these distances. Only the nearest count, as many as must get home."""
        near, middle, far = _ascending(*distances)
        if self._needed == 1:
            return self._value(ply, roll, (0, 0, near))
        if self._needed == 2:
            return self._value(ply, roll, (0, near, middle))
        return self._value(ply, roll, (near, middle, far))

    def least_needs(self, ply: int, roll: str, distances: Needs, value: int) -> Needs:
        """The least distances at which the value is no higher, which make the widest zone. The farthest come first."""
        if (known := self._least.get((ply, roll, distances))) is not None:
            return known
        needs = list(distances)
        loose = [hero for hero, distance in enumerate(distances) if distance]
        while loose:
            farthest = max(loose, key=lambda hero: needs[hero])
            needs[farthest] -= 1
            gains = self.value(ply, roll, (needs[0], needs[1], needs[2])) > value
            if gains:
                needs[farthest] += 1
            if gains or not needs[farthest]:
                loose = [hero for hero in loose if hero != farthest]
        self._meter.take_memory(_BYTES_OF_A_VALUE)
        least = needs[0], needs[1], needs[2]
        self._least[ply, roll, distances] = least
        return least

    def _value(self, ply: int, roll: str, needs: Needs) -> int:
        if (value := self._known.get((ply, roll, needs))) is None:
            if len(self._known) % 1024 == 1023:
                self._meter.tick()
            self._meter.take_memory(_BYTES_OF_A_VALUE)
            value = self._work_out(ply, roll, needs)
            self._known[ply, roll, needs] = value
        return value

    def _work_out(self, ply: int, roll: str, needs: Needs) -> int:
        horizon = self._horizon
        near, middle, far = needs
        # Guard "restart": a capture can help its victim, whose block may be nearer to home than it is.
        restarted = min(near, self._restart), min(middle, self._restart), min(far, self._restart)
        if sum(restarted) > self.steps_left[ply]:
            return 0
        if roll == UNKNOWN:
            return sum(count * self._value(ply, face, needs) for face, count in horizon.faces.items())
        if horizon.plies[ply].seat != horizon.seat or roll not in HERO_STEPS:
            return self._next(ply, restarted if roll == MINOTAUR else needs)
        best = 0
        steps = horizon.engine.tables.hero_steps(horizon.seat, roll)
        for mover, one, other in (far, near, middle), (middle, near, far), (near, middle, far):
            best = max(best, self._next(ply, _ascending(max(mover - steps, 0), one, other)))
            if best == horizon.certain[ply + 1]:
                break
        return best

    def _next(self, ply: int, needs: Needs) -> int:
        if not needs[-1]:
            return self._horizon.certain[ply + 1]
        return self._value(ply + 1, self._horizon.plies[ply + 1].roll, needs) if ply + 1 < self._horizon.end else 0


def _ascending(one: int, two: int, three: int) -> Needs:
    low = min(one, two)
    high = max(one, two)
    return min(low, three), max(low, min(high, three)), max(high, three)
