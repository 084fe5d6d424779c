"""A lower bound on the steps that the team needs, and from it an upper bound on its chance, without search."""

from itertools import accumulate

from minotaurus.board.bitboard import OFF_GRID
from minotaurus.game.engine import State
from minotaurus.game.rolls import HERO_STEPS, JUMP, MINOTAUR, UNKNOWN
from minotaurus.search.control import Control, MemoryBudget
from minotaurus.search.distances import Distances, distances_home
from minotaurus.search.horizon import Horizon
from minotaurus.search.zones import ANYWHERE, Bound, Zone

_BYTES_OF_A_VALUE = 250


class DistanceBound:
    def __init__(self, horizon: Horizon, control: Control, memory: MemoryBudget) -> None:
        engine = horizon.engine
        self._horizon = horizon
        self._heroes = engine.heroes[horizon.seat]
        jumps = [n for n, ply in enumerate(horizon.plies) if ply.seat == horizon.seat and JUMP in horizon.faces_of(ply)]
        self._last_jump = max(jumps, default=-1)
        self._walking = _Race(horizon, distances_home(engine, self._heroes[0]), control, memory)
        self._jumping = _Race(horizon, distances_home(engine, self._heroes[0], jumping=True), control, memory)
        self._zones: dict[tuple[int, str, tuple[int, ...]], Zone] = {}
        self._memory = memory
        memory.emptiers.append(self._zones.clear)

    def below(self, ply: int, roll: str, state: State, goal: int) -> Bound | None:
        """The chance that the rolls cover the distances home with nothing in the way, if that is below the goal."""
        # Guard "jumps": while a jump may come, distances are measured over the hedges.
        race = self._jumping if ply <= self._last_jump else self._walking
        too_far, at = race.too_far[ply], race.distances.at
        distances = tuple([min(at(state.pieces[hero]), too_far) for hero in self._heroes])
        value = race.value(ply, roll, distances)
        if value >= goal:
            return None
        if (zone := self._zones.get((ply, roll, distances))) is None:
            self._memory.take(self._horizon.board.size / 2 + 2 * _BYTES_OF_A_VALUE)
            zone = self._zones[ply, roll, distances] = self._widest_zone(race, ply, roll, list(distances), value)
        return Bound(value, zone)

    def _widest_zone(self, race: "_Race", ply: int, roll: str, distances: list[int], value: int) -> Zone:
        """Let the heroes come nearer, the farthest first, for as long as that gains nothing."""
        loose = [index for index, distance in enumerate(distances) if distance]
        while loose:
            index = max(loose, key=distances.__getitem__)
            distances[index] -= 1
            if race.value(ply, roll, tuple(distances)) > value:
                distances[index] += 1
                loose.remove(index)
            elif not distances[index]:
                loose.remove(index)
        places = list(self._horizon.anything.places)
        for hero, distance in zip(self._heroes, distances, strict=True):
            places[hero] = (
                self._horizon.board.everywhere ^ race.distances.within(distance - 1) if distance else ANYWHERE
            )
        return Zone(tuple(places))


class _Race:
    """The game with nothing left of it but each hero's distance. Any Minotaur roll may send heroes back."""

    def __init__(self, horizon: Horizon, distances: Distances, control: Control, memory: MemoryBudget) -> None:
        self.distances, self._horizon, self._control = distances, horizon, control
        self._restart = distances.at(OFF_GRID)
        self._needed = horizon.engine.heroes_needed[horizon.seat]
        steps = [
            max(HERO_STEPS.get(face, 0) for face in horizon.faces_of(ply)) if ply.seat == horizon.seat else 0
            for ply in horizon.plies
        ]
        self._steps_left = list(accumulate(reversed(steps), initial=0))[::-1]
        self.too_far = [steps_left + 1 for steps_left in self._steps_left]
        self._known: dict[tuple[int, str, tuple[int, ...]], int] = {}
        self._memory = memory
        memory.emptiers.append(self._known.clear)

    def value(self, ply: int, roll: str, distances: tuple[int, ...]) -> int:
        return self._value(ply, roll, tuple(sorted(distances)[: self._needed]))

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
        best = 0
        for index in reversed(range(self._needed)):
            after = (*needs[:index], max(needs[index] - HERO_STEPS[roll], 0), *needs[index + 1 :])
            best = max(best, self._next(ply, tuple(sorted(after))))
            if best == horizon.certain[ply + 1]:
                break
        return best

    def _next(self, ply: int, needs: tuple[int, ...]) -> int:
        if not needs[-1]:
            return self._horizon.certain[ply + 1]
        return self._value(ply + 1, self._horizon.plies[ply + 1].roll, needs) if ply + 1 < self._horizon.end else 0
