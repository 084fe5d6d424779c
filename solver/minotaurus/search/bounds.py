"""A lower bound on the steps that the team needs, and from it an upper bound on its chance, without search."""

from itertools import accumulate

from minotaurus.board.bitboard import OFF_GRID, bits, union
from minotaurus.game.engine import State
from minotaurus.game.rolls import HERO_STEPS, JUMP, MINOTAUR, UNKNOWN, WALL
from minotaurus.search.control import Control, MemoryBudget
from minotaurus.search.distances import Distances, distances_home
from minotaurus.search.horizon import Horizon
from minotaurus.search.shortcuts import LASTING_WALLS
from minotaurus.search.waiting import WaitingMoves
from minotaurus.search.zones import ANYWHERE, Bound, Zone

_BYTES_OF_A_VALUE = 250


class DistanceBound:
    def __init__(self, horizon: Horizon, waiting: WaitingMoves, control: Control, memory: MemoryBudget) -> None:
        self._horizon, self._waiting, self._control, self._memory = horizon, waiting, control, memory
        self._heroes = horizon.engine.heroes[horizon.seat]
        own = [number for number, ply in enumerate(horizon.plies) if ply.seat == horizon.seat]
        self._last_jump = max((ply for ply in own if JUMP in horizon.faces_of(horizon.plies[ply])), default=-1)
        self._open = [distances_home(horizon.engine, self._heroes[0], 0, jumping) for jumping in (False, True)]
        self._races: dict[int, _Race] = {}
        """By the distance from the block."""
        self._values: dict[tuple[int, str, int, int, int], int] = {}
        self._bounds: dict[tuple[int, str, int, int, int], Bound] = {}
        """By the ply, the roll and each hero's distance."""
        memory.emptiers += [self._races.clear, self._values.clear, self._bounds.clear]
        walls = [(ply.attacking, n) for n, ply in enumerate(horizon.plies) if WALL in horizon.faces_of(ply)]
        self._last_defence, self._last_lift = (
            max((ply for attacking, ply in walls if attacking == side and ply < horizon.end - 1), default=-1)
            for side in (False, True)
        )

    def below(self, ply: int, roll: str, state: State, goal: int) -> Bound | None:
        """The chance that the rolls cover the distances home with nothing in the way, if that is below the goal."""
        # Guard "jumps": while a jump may come, distances are measured over the hedges.
        home = self._open[ply <= self._last_jump]
        at, pieces, first = home.at, state.pieces, self._heroes.start
        key = ply, roll, at(pieces[first]), at(pieces[first + 1]), at(pieces[first + 2])
        if (value := self._values.get(key)) is None:
            race, needs = self._race(home, ply, state)
            value = self._values[key] = race.value(ply, roll, needs)
            self._memory.take(_BYTES_OF_A_VALUE)
        if value >= goal:
            return None
        if (bound := self._bounds.get(key)) is None:
            self._memory.take(self._horizon.board.size / 2 + 2 * _BYTES_OF_A_VALUE)
            bound = self._bounds[key] = Bound(value, self._widest_zone(home, ply, roll, state, value))
        return bound

    def below_with_walls(self, ply: int, roll: str, state: State, goal: int) -> Bound | None:
        """As `below`, round the walls, once the team can no longer have one lifted. The zone pins few of them."""
        horizon = self._horizon

        # Guard "jumps round walls": here too, a jump that may come crosses hedges.
        def round_walls(walls: int) -> Distances:
            return distances_home(horizon.engine, self._heroes[0], horizon.board.covered(walls), ply <= self._last_jump)

        def value_with(walls: int) -> int:
            race, needs = self._race(round_walls(walls), ply, state)
            return race.value(ply, roll, needs)

        if not self._walls_last(ply, roll) or (value := value_with(state.walls)) >= goal:
            return None
        pinned = 0
        while value_with(pinned) > value:
            home = round_walls(pinned)
            cells = [OFF_GRID, *(state.pieces[hero] for hero in self._heroes)]
            pinned |= state.walls & horizon.board.slots_touching(union(home.ways(cell) for cell in cells))
        for slot in bits(pinned):
            pinned ^= 1 << slot if value_with(pinned ^ 1 << slot) == value else 0
        # Guard "another wall": a defender that rolls a wall must have one to move that is not needed.
        if ply <= self._last_defence and pinned.bit_count() == state.walls.bit_count() + state.spares:
            return None
        return Bound(value, self._widest_zone(round_walls(pinned), ply, roll, state, value)._replace(pinned=pinned))

    def _walls_last(self, ply: int, roll: str) -> bool:
        """Whether the defenders can keep any walls where they are, if they have another one to move."""
        horizon, first = self._horizon, ply + (roll not in (WALL, UNKNOWN))
        # Guard "lifted walls": a wall roll of the team's side may lift any wall. On its last turn that is too late.
        if first <= self._last_lift or not LASTING_WALLS.holds_for(horizon.engine.tables):
            return False
        # Guard "lasting walls": moves are compulsory, so a defender could be forced to lift a wall that it needs.
        return first > self._last_defence or self._waiting.has_room_for_a_wall(self._last_defence)

    def _race(self, home: Distances, ply: int, state: State) -> tuple["_Race", tuple[int, ...]]:
        if (race := self._races.get(restart := home.at(OFF_GRID))) is None:
            race = self._races[restart] = _Race(self._horizon, restart, self._control, self._memory)
        too_far, at = race.too_far[ply], home.at
        return race, tuple([min(at(state.pieces[hero]), too_far) for hero in self._heroes])

    def _widest_zone(self, home: Distances, ply: int, roll: str, state: State, value: int) -> Zone:
        race, needs = self._race(home, ply, state)
        places = list(self._horizon.anything.places)
        for hero, need in zip(self._heroes, race.least_needs(ply, roll, needs, value), strict=True):
            places[hero] = self._horizon.board.everywhere ^ home.within(need - 1) if need else ANYWHERE
        return Zone(tuple(places))


class _Race:
    """The game with nothing left of it but each hero's distance. Any Minotaur roll may send heroes back."""

    def __init__(self, horizon: Horizon, restart: int, control: Control, memory: MemoryBudget) -> None:
        self._horizon, self._restart, self._control, self._memory = horizon, restart, control, memory
        self._needed = horizon.engine.heroes_needed[horizon.seat]
        steps = [horizon.most_steps(ply) if ply.seat == horizon.seat else 0 for ply in horizon.plies]
        self._steps_left = list(accumulate(reversed(steps), initial=0))[::-1]
        self.too_far = [steps_left + 1 for steps_left in self._steps_left]
        self._known: dict[tuple[int, str, tuple[int, ...]], int] = {}
        self._least: dict[tuple[int, str, tuple[int, ...]], list[int]] = {}

    def value(self, ply: int, roll: str, distances: tuple[int, ...]) -> int:
        return self._value(ply, roll, tuple(sorted(distances)[: self._needed]))

    def least_needs(self, ply: int, roll: str, distances: tuple[int, ...], value: int) -> list[int]:
        """Let the heroes come nearer, the farthest first, for as long as that gains nothing."""
        if known := self._least.get((ply, roll, distances)):
            return known
        needs, loose = list(distances), [index for index, distance in enumerate(distances) if distance]
        while loose:
            index = max(loose, key=needs.__getitem__)
            needs[index] -= 1
            if self.value(ply, roll, tuple(needs)) > value:
                needs[index] += 1
                loose.remove(index)
            elif not needs[index]:
                loose.remove(index)
        self._least[ply, roll, distances] = needs
        return needs

    def _value(self, ply: int, roll: str, needs: tuple[int, ...]) -> int:
        if (value := self._known.get((ply, roll, needs))) is None:
            if len(self._known) % 1024 == 1023:
                self._control.check()
            self._memory.take(_BYTES_OF_A_VALUE)
            value = self._known[ply, roll, needs] = self._work_out(ply, roll, needs)
        return value

    def _work_out(self, ply: int, roll: str, needs: tuple[int, ...]) -> int:
        horizon = self._horizon
        # Guard "restart": a capture can help its victim, whose block may be nearer to home than it is.
        restarted = tuple([min(need, self._restart) for need in needs])
        if sum(restarted) > self._steps_left[ply]:
            return 0
        if roll == UNKNOWN:
            return sum(count * self._value(ply, face, needs) for face, count in horizon.faces.items())
        if horizon.plies[ply].seat != horizon.seat or roll not in HERO_STEPS:
            return self._next(ply, restarted if roll == MINOTAUR else needs)
        best, steps = 0, horizon.engine.tables.hero_steps(horizon.seat, roll)
        for index in reversed(range(self._needed)):
            after = (*needs[:index], max(needs[index] - steps, 0), *needs[index + 1 :])
            best = max(best, self._next(ply, tuple(sorted(after))))
            if best == horizon.certain[ply + 1]:
                break
        return best

    def _next(self, ply: int, needs: tuple[int, ...]) -> int:
        if not needs[-1]:
            return self._horizon.certain[ply + 1]
        return self._value(ply + 1, self._horizon.plies[ply + 1].roll, needs) if ply + 1 < self._horizon.end else 0
