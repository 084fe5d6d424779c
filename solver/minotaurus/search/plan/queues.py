"""A closer relaxation of a race, for one timetable of lifted walls: heroes queue, and jump only at a hedge.

A hero is known only by the set of cells that its strides can have brought it to, and is in the others' way only if
that is a single cell. *Narrow* cells are tried one by one. Wherever a solution turns out to need two heroes in one
place, the cells become narrow, until a solution can be played or none is left.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations, permutations, product

from minotaurus.board.bitboard import OFF_GRID, bits, union
from minotaurus.game.distances import UNREACHABLE, Distances
from minotaurus.game.rolls import JUMP, MINOTAUR
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact import OutOfEffort
from minotaurus.search.horizon import Horizon
from minotaurus.search.plan.model import Assignment
from minotaurus.search.plan.relaxation import Relaxation, Stride, fixed_cells
from minotaurus.search.plan.routes import Route
from minotaurus.search.plan.stops import cells_in_time, stops_for

Places = tuple[int, ...]
"""For each hero that has to get home, a mask of where it may be."""

_ON_THE_BLOCK = 1 << OFF_GRID
_FEW_CELLS = 3
_BYTES_OF_AN_ENTRY = 1000


class Queues:
    """Decides the closer relaxation for one timetable. All rolls must be known.

    `lifts` has the wall that is lifted on each ply, of the walls that lie on routes.
    """

    def __init__(
        self, horizon: Horizon, relaxed: Relaxation, lifts: Mapping[int, int], deepening: IterativeDeepening
    ) -> None:
        self._horizon = horizon
        self._relaxed = relaxed
        self.lifts = lifts
        self._control = deepening.control
        self._memory = deepening.memory
        self._engine = horizon.engine
        self._board = horizon.board
        self._hero = next(iter(relaxed.routes))
        self._home = self._engine.home[self._hero]
        self._fixtures = fixed_cells(horizon)
        self._passes = self._engine.tables.gaits[self._hero][JUMP].passes_heroes
        # Guard "walls off the routes": they are not in the timetable, but lifting one may make room, so all go at once.
        stay = union(1 << slot for routes in relaxed.routes.values() for route in routes for slot, _ in route.gates)
        self._walls = [horizon.root.walls]
        for ply in range(horizon.end):
            walls = self._walls[-1]
            if ply in relaxed.wall_plies:
                walls &= stay & ~(1 << lifts.get(ply, 0))
            self._walls.append(walls)
        self._strides = {stride.ply: stride for stride in relaxed.strides if stride.ply < horizon.end}
        self._restarts = [ply for ply in range(horizon.end) if horizon.plies[ply].roll == MINOTAUR]
        self._plies = sorted([*self._strides, *self._restarts])
        self._steps_left = [relaxed.steps_before(horizon.end) - relaxed.steps_before(ply) for ply in self._plies]
        self._jumps = [ply for ply, stride in self._strides.items() if stride.face == JUMP]
        self._doors = sorted({route.end for routes in relaxed.routes.values() for route in routes})
        self._narrow = self._home
        self._failed: set[tuple[int, Places]] = set()
        self._position_limit = 0.0
        self._reach = cache(self._reach_of)
        self._needs = cache(self._needs_of)
        self._ways = cache(self._distances)
        self._fewest_steps = cache(self._fewest_steps_of)
        self._near = cache(self._near_of)
        caches = self._reach, self._needs, self._fewest_steps, self._near
        self._memory.emptiers += [self._failed.clear, *(known.cache_clear for known in caches)]

    def assignment(self, position_limit: float) -> Assignment | None:
        """An assignment that keeps the heroes apart, as far as can be told. None proves that there is no line.

        It raises `OutOfEffort` once the control has counted more positions than `position_limit`.
        """
        self._position_limit = position_limit
        root = self._horizon.root
        # Guard "idle heroes": any may be the runners, and the rest are never in the way.
        for heroes in combinations(self._relaxed.routes, self._relaxed.needed):
            while course := self._course(0, tuple(1 << root.pieces[hero] for hero in heroes)):
                assignment, sets = self._assignment(heroes, course[::-1])
                if stops_for(self._horizon, assignment, self._control) is not None:
                    return assignment
                in_time = cells_in_time(self._horizon, assignment)
                useful = [cells & in_time[stride] for stride, cells in sets.items()]
                doubtful = [cells for cells in useful if cells & ~self._narrow]
                if not doubtful:
                    return assignment
                self._narrow |= union(cells for cells in doubtful if cells.bit_count() <= _FEW_CELLS) or union(doubtful)
        return None

    def _course(self, index: int, places: Places) -> list[tuple[int, Places]] | None:
        """A way to get all heroes home, from its last ply back to this one: who moves, and the places before it."""
        if all(cells & self._home for cells in places):
            return [(-1, places)]
        if index == len(self._plies):
            return None
        places = self._in_reach(index, places)
        key = index, tuple(sorted(places))
        if not places or key in self._failed:
            return None
        self._control.positions += 1
        self._control.check()
        if self._control.positions > self._position_limit:
            raise OutOfEffort
        for mover, after in self._moves(self._plies[index], places):
            if course := self._course(index + 1, after):
                return [*course, (mover, places)]
        self._failed.add(key)
        self._memory.take(_BYTES_OF_AN_ENTRY + self._board.size)
        return None

    def _in_reach(self, index: int, places: Places) -> Places:
        """Without the cells from which the steps that are left do not suffice. Empty if they suffice from none."""
        ply = self._plies[index]
        jumps = sum(later >= ply for later in self._jumps)
        needs = tuple(self._needs(cells, jumps > 0) for cells in places)
        # Guard "nearer from the block": a hero that may yet be captured needs no more steps than from there.
        again = self._needs(_ON_THE_BLOCK, jumps > 0) if self._restarts and ply <= self._restarts[-1] else ()
        if again:
            needs = tuple(tuple(map(min, need, again)) for need in needs)
        spare = self._steps_left[index] - self._fewest_steps(needs, min(jumps, len(places)))
        if spare < 0:
            return ()
        return tuple(cells & self._near(need, spare, again) for cells, need in zip(places, needs, strict=True))

    def _near_of(self, need: tuple[int, ...], spare: int, again: tuple[int, ...]) -> int:
        """The cells that are at most `spare` steps farther from some door than `need` says."""
        if any(from_the_block <= steps + spare for from_the_block, steps in zip(again, need, strict=False)):
            return -1
        ways = self._ways(len(need) > len(self._doors))
        return union(way.within(steps + spare) for way, steps in zip(ways, need, strict=True))

    def _moves(self, ply: int, places: Places) -> Iterator[tuple[int, Places]]:
        """Each use of the ply: the hero that moves or is sent back, or -1 for none, and the places after it."""
        movers = {cells: mover for mover, cells in enumerate(places) if not cells & self._home}
        if ply in self._restarts:
            yield -1, places
        for cells, mover in movers.items():
            before = places[:mover]
            behind = places[mover + 1 :]
            ends = [] if cells == _ON_THE_BLOCK else [_ON_THE_BLOCK]
            if ply in self._strides:
                known = union(other for other in before + behind if other.bit_count() == 1)
                reach = self._reach(cells, self._strides[ply].face, self._walls[ply], known)
                ends = [reach & ~self._narrow, *(1 << cell for cell in bits(reach & self._narrow))]
                ends = sorted(
                    filter(None, ends), key=lambda end: min(self._needs(end, ply < max(self._jumps, default=0)))
                )
            yield from ((mover, (*before, end, *behind)) for end in ends)
        # Guard "unused strides": one may go to an idle hero, or be passed.
        if ply in self._strides:
            yield -1, places

    def _reach_of(self, cells: int, face: str, walls: int, heroes: int) -> int:
        taken = heroes & self._engine.tables.blocks_on[self._hero] | self._fixtures
        # Guard "passing heroes": where they may be passed, they only keep the mover from stopping.
        closed = self._board.covered(walls)
        if not self._passes:
            closed |= taken
        walk = self._engine.walk_among(self._hero, face, cells, closed)
        fronts = walk.fronts()
        return (fronts[-1] & walk.ground | union(fronts) & walk.stops) & ~taken

    def _distances(self, jumping: bool) -> list[Distances]:
        """To each door on foot, and then to each over the hedges."""
        board = self._board
        entry = self._engine.entry[self._hero]
        ground = board.walkable & ~board.covered(self._walls[-1])
        if not self._passes:
            ground &= ~self._fixtures
        hedges = [0, board.hedges] if jumping else [0]
        return [Distances(board, door, ground, crossed, entry) for crossed in hedges for door in self._doors]

    def _needs_of(self, cells: int, jumping: bool) -> tuple[int, ...]:
        """The fewest steps to each door. A hero that is home stays there."""
        steps = (door.nearest(cells)[0] for door in self._ways(jumping))
        return tuple(UNREACHABLE if far and cells & self._home else far for far in steps)

    def _fewest_steps_of(self, needs: tuple[tuple[int, ...], ...], jumpers: int) -> int:
        """The fewest steps in all, over every way to share out the doors and the jumps."""
        heroes = range(len(needs))
        doors = range(len(self._doors))
        shares = permutations(doors, len(needs)) if self._relaxed.distinct_ends else product(doors, repeat=len(needs))
        # Guard "jumpers": a jump serves one hero, so only so many can cross hedges, but it may be any of them.
        totals = (
            sum(needs[hero][share[hero] + len(doors) * (hero in jumping)] for hero in heroes)
            for share, jumping in product(shares, combinations(heroes, jumpers))
        )
        return min(totals, default=UNREACHABLE)

    def _assignment(
        self, heroes: tuple[int, ...], course: list[tuple[int, Places]]
    ) -> tuple[Assignment, dict[Stride, int]]:
        """The course as an assignment, and the cells where each of its strides may end."""
        strides: dict[Stride, int] = {}
        sets = {}
        restarted = set()
        for ply, (mover, _), (_, after) in zip(self._plies, course, course[1:], strict=False):
            if mover >= 0 and ply in self._strides:
                strides[self._strides[ply]] = heroes[mover]
                sets[self._strides[ply]] = after[mover]
            elif mover >= 0:
                restarted.add(heroes[mover])
                strides = {stride: hero for stride, hero in strides.items() if hero != heroes[mover]}
        gates = tuple((slot, 0) for slot in self.lifts.values())
        routes = {
            hero: Route(0, len(self._jumps), gates, door, hero in restarted)
            for hero, door in zip(heroes, course[-1][1], strict=True)
        }
        return Assignment(routes, strides, dict(self.lifts)), {stride: sets[stride] for stride in strides}
