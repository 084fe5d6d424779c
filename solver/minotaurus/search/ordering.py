"""Move ordering: which move to try first. Nothing here can change an answer, only how soon it is found."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID, bits, union
from minotaurus.game.engine import FROM_SPARES, Action, State
from minotaurus.game.rolls import JUMP, MINOTAUR, WALL
from minotaurus.search.distances import Distances, distances_home, distances_to
from minotaurus.search.horizon import Horizon

_WORTH_OF_A_BLOCK = 100
"""In steps."""
_FEW_LANDINGS = 50

_CELLS_FLOODED = 300_000


class PlannedMove(NamedTuple):
    """A suggestion for one ply: move this piece towards `target`, as if the walls in `lifted` were gone."""

    piece: int
    target: int
    lifted: int
    jumping: bool


class PlannedLine(NamedTuple):
    """A solution of the plan's model, to follow for as long as it works."""

    moves: Mapping[int, PlannedMove]
    lifts: Mapping[int, int]
    """The wall to lift on a ply."""
    faces: Mapping[int, str]
    """The face to hope for on a ply whose roll is unknown."""
    ways: int
    """The cells to keep free."""
    runners: frozenset[int]


class MoveOrdering:
    def __init__(self, horizon: Horizon) -> None:
        self._horizon, self._engine, self._board = horizon, horizon.engine, horizon.board
        self.plan: PlannedLine | None = None
        self.idle: frozenset[str] = frozenset()
        """The rolls on which the defenders are to wait."""
        self.killers: dict[tuple[int, str], Action] = {}
        """The killer heuristic: the move that last worked on a ply."""
        self._jumps = any(ply.seat == horizon.seat and ply.roll == JUMP for ply in horizon.plies)
        self._last_distances: dict[tuple[int, bool], tuple[int, Distances]] = {}
        self._blocks_for: tuple[State | None, list[int]] = None, []
        self._layers_for: tuple[State | None, list[int]] = None, []

    def nearest_first(self, state: State) -> list[int] | None:
        """The pieces with the team's heroes sorted by their distance from home, unless they are so already."""
        if self.plan:
            return None
        heroes, at = self._engine.heroes[self._horizon.seat], self._open_distances.at
        first, second, third = state.pieces[heroes.start : heroes.stop]
        if (at(first), first) <= (at(second), second) <= (at(third), third):
            return None
        order = list(range(len(state.pieces)))
        order[heroes.start : heroes.stop] = sorted(
            heroes, key=lambda hero: (at(state.pieces[hero]), state.pieces[hero])
        )
        return order

    @cached_property
    def _open_distances(self) -> Distances:
        return self._distances_home(self._horizon.seat, 0)

    def movers(self, ply: int, roll: str, state: State, movers: list[int]) -> list[int]:
        """The engine lets the first hero on the block stand for all. A plan may have another one in mind."""
        seat = self._horizon.plies[ply].seat
        if not self.plan or seat != self._horizon.seat or roll == MINOTAUR:
            return movers
        waiting = [hero for hero in self._engine.heroes[seat] if state.pieces[hero] == OFF_GRID]
        planned = self.plan.moves.get(ply)
        wanted = [hero for hero in waiting if (hero == planned.piece if planned else hero not in self.plan.runners)]
        return [wanted[0] if wanted and hero in waiting else hero for hero in movers]

    def piece_move(self, ply: int, roll: str, state: State, left: dict[int, int]) -> Action:
        """The most promising of the destinations that are left for each piece."""
        seat, _, attacking = self._horizon.plies[ply]
        planned = self.plan.moves.get(ply) if self.plan else None
        if planned and left.get(planned.piece):
            return planned.piece, self._follow_plan(planned, state, left[planned.piece])
        if roll in self.idle and not attacking:
            return self._idle_move(roll, state, left)
        piece, cell = self.killers.get((ply, roll), (-1, 0))
        racing = seat == self._horizon.seat and roll != MINOTAUR and not self._horizon.hunting
        if not (racing or self.plan) and left.get(piece, 0) >> max(cell, 0) & 1:
            return piece, cell
        if roll == MINOTAUR:
            cells = self._minotaur_cells(ply, state, union(left.values()))
            return next((piece, (ends & cells).bit_length() - 1) for piece, ends in left.items() if ends & cells)
        if self._horizon.hunting:
            scored = self._chase(state, left, attacking)
        elif attacking and (not racing or self.plan):
            scored = self._step_aside(state, left)
        elif not attacking and not self._may_win_first(ply, seat, state):
            scored = self._get_in_the_way(state, left)
        else:
            scored = self._race(state, seat, left)
        _, piece, cells = min(scored)
        return piece, cells.bit_length() - 1

    def _idle_move(self, roll: str, state: State, left: dict[int, int]) -> Action:
        """As far from the team's ways as can be, for a hero by as short a move as can be."""
        board, away = self._board, self._away
        if roll == MINOTAUR:
            piece = next(piece for piece, cells in left.items() if cells)
            cells = left[piece] & ~self._engine.occupied(state) or left[piece]
            return piece, away.farthest(cells)[1].bit_length() - 1
        piece = max((piece for piece, cells in left.items() if cells), key=lambda piece: away.at(state.pieces[piece]))
        near = 1 << state.pieces[piece] if state.pieces[piece] else self._engine.entry[piece]
        cells = left[piece] & near or left[piece] & board.spread(near) or left[piece]
        return piece, away.farthest(cells)[1].bit_length() - 1

    @cached_property
    def _away(self) -> Distances:
        root = self._horizon.root
        ways = self._ways(root) | self._ways(root._replace(walls=0))
        return Distances(self._board, ways, self._board.walkable)

    def wall_moves(self, ply: int, state: State) -> Iterator[tuple[int, int]]:
        """Lifts, each with the landings to try. Between them they hold every move."""
        board, lifts = self._board, self._engine.lifts(state)
        lift, slot = self.killers.get((ply, WALL), (-1, 0))
        if lift in lifts and not self.plan:
            yield lift, 1 << slot
        obstacles = state.walls & board.slots_touching(self._ways(state._replace(walls=0)))
        if self.plan:
            first, last = 1 << self.plan.lifts.get(ply, FROM_SPARES), 0
        elif self._horizon.plies[ply].attacking:
            first, last = obstacles, 0
        else:
            first, last = 0, obstacles | state.walls & ~self._horizon.root.walls
        for lift in sorted(lifts, key=lambda lift: (last >> lift & 1) - (first >> lift & 1)):
            yield lift, board.slots

    def landing(self, ply: int, state: State, slots: int) -> int:
        if self._horizon.plies[ply].attacking or WALL in self.idle:
            # The few landings that a defence leaves open are all in somebody's way.
            few = slots.bit_count() < _FEW_LANDINGS and self.plan is None
            return slots.bit_length() - 1 if few else self.harmless_landing(state, slots)
        return self._in_the_way(state, slots).bit_length() - 1

    def harmless_landing(self, state: State, slots: int) -> int:
        board = self._board
        busy = self._ways(state) | self._engine.occupied(state)
        while fewer := slots & ~board.slots_touching(busy):
            slots, wider = fewer, (busy | board.spread(busy)) & board.everywhere
            if wider == busy:
                break
            busy = wider
        return slots.bit_length() - 1

    def _in_the_way(self, state: State, slots: int) -> int:
        """Best is a wall that closes every shortest way at once, and of those the one that costs the most steps."""
        board, layers = self._board, self._layers(state)
        for slot in self._blocks(state):
            if slots & slot:
                return slot
        for layer in sorted(layers, key=int.bit_count, reverse=True)[::-1]:
            if touching := slots & board.slots_touching(layer):
                return touching
        return slots

    def _blocks(self, state: State) -> list[int]:
        """Of two that cost as much, the one nearer to home, which serves against more positions."""
        if self._blocks_for[0] != state:
            board, seat, closing = self._board, self._horizon.seat, 0
            for layer in self._layers(state):
                if layer.bit_count() <= 2:
                    closing |= board.slots_touching(layer) if layer.bit_count() == 1 else board.slots_within(layer)
            closing &= board.slots & ~board.slots_touching(board.covered(state.walls) | self._engine.occupied(state))

            def merit(slot: int) -> tuple[int, int]:
                after = self._distances_home(seat, state.walls | 1 << slot)
                return -self._steps_needed(after, seat, state), self._open_distances.at(slot % board.size)

            # Each is weighed by a flood of the board, and a large maze has thousands.
            weighed = islice(bits(closing), _CELLS_FLOODED // board.size)
            ranked = bits(closing) if self._horizon.hunting else sorted(weighed, key=merit)
            self._blocks_for = state, [1 << slot for slot in ranked]
        return self._blocks_for[1]

    def _steps_needed(self, home: Distances, seat: int, state: State) -> int:
        heroes = self._engine.heroes[seat]
        return sum(sorted(map(home.at, state.pieces[heroes.start : heroes.stop]))[: self._engine.heroes_needed[seat]])

    def _follow_plan(self, planned: PlannedMove, state: State, cells: int) -> int:
        gait = next(iter(self._engine.tables.gaits[planned.piece].values()))
        board, ground = gait.board, gait.ground
        ground &= ~board.covered(state.walls & ~planned.lifted)
        ground &= ~(self._engine.occupied(state) & board.areas & ~planned.target)
        distances = distances_to(board, planned.target, ground, board.hedges if planned.jumping else 0)
        wrong_doors = self._engine.home[planned.piece] & ~planned.target
        return distances.nearest(cells & ~wrong_doors or cells)[1].bit_length() - 1

    def _distances_home(self, seat: int, walls: int) -> Distances:
        if (last := self._last_distances.get((seat, bool(walls)))) is None or last[0] != walls:
            hero, jumping = self._engine.heroes[seat][0], self._jumps and seat == self._horizon.seat
            last = walls, distances_home(self._engine, hero, self._board.covered(walls), jumping)
            self._last_distances[seat, bool(walls)] = last
        return last[1]

    def _race(self, state: State, seat: int, left: dict[int, int]) -> Iterator[tuple[int, int, int]]:
        """Score each hero's best move by the steps that the team then still needs."""
        home = self._distances_home(seat, state.walls if seat == self._horizon.seat else 0)
        heroes, needed = self._engine.heroes[seat], self._engine.heroes_needed[seat]
        for hero, cells in left.items():
            if cells:
                distances = list(map(home.at, state.pieces[heroes.start : heroes.stop]))
                distances[hero - heroes.start], cells = home.nearest(cells)
                yield sum(sorted(distances)[:needed]), hero, cells

    def _may_win_first(self, ply: int, seat: int, state: State) -> bool:
        return self._steps_needed(self._distances_home(seat, 0), seat, state) <= self._steps_left[ply]

    @cached_property
    def _steps_left(self) -> list[int]:
        """For each ply, the most steps that its mover has from there on."""
        horizon, left, found = self._horizon, Counter[int](), []
        for ply in reversed(horizon.plies[: horizon.end]):
            left[ply.seat] += horizon.most_steps(ply)
            found.append(left[ply.seat])
        return found[::-1]

    def _get_in_the_way(self, state: State, left: dict[int, int]) -> Iterator[tuple[int, int, int]]:
        """A defender that cannot win the race stands where the team's ways are narrow, or makes for their end."""
        board, layers = self._board, self._layers(state)
        narrow = union(layer for layer in layers if layer.bit_count() == 1)
        area = self._engine.home[self._engine.heroes[self._horizon.seat][0]]
        towards = distances_to(board, union(layers) & area or area, board.walkable & ~board.covered(state.walls))
        for hero, cells in left.items():
            if cells := cells & ~self._engine.home[hero] or cells:
                blocks, blocked = bool(cells & narrow), narrow >> state.pieces[hero] & 1
                distance, cells = towards.nearest(cells & narrow or cells)
                yield distance + _WORTH_OF_A_BLOCK * (-1 if blocks else 2 * blocked), hero, cells

    def _step_aside(self, state: State, left: dict[int, int]) -> Iterator[tuple[int, int, int]]:
        ways = self._ways(state)
        runners = self.plan.runners if self.plan else frozenset()
        for hero, cells in left.items():
            if cells:
                aside = cells & ~(ways | self._engine.home[hero])
                yield 4 * (hero in runners) + 2 * (not aside) - (ways >> state.pieces[hero] & 1), hero, aside or cells

    def _chase(self, state: State, left: dict[int, int], attacking: bool) -> Iterator[tuple[int, int, int]]:
        """A hunted hero runs from the Minotaur, or to it if it is helping."""
        gait = self._engine.tables.minotaur_gait
        lairs = union(gait.entry if cell == OFF_GRID else 1 << cell for cell in state.pieces[self._engine.minotaur :])
        danger = distances_to(gait.board, lairs, gait.ground & ~gait.board.covered(state.walls))
        for hero, cells in left.items():
            if not cells:
                continue
            if attacking and hero in self._horizon.targets:
                distance, cells = danger.nearest(cells)
                yield distance, hero, cells
            else:
                yield danger.at(state.pieces[hero]), hero, danger.farthest(cells)[1]

    def _minotaur_cells(self, ply: int, state: State, cells: int) -> int:
        horizon, engine, board = self._horizon, self._engine, self._board
        attacking, pieces = horizon.plies[ply].attacking, state.pieces
        own = engine.heroes[horizon.seat]
        if horizon.hunting:
            prey = sorted(horizon.targets)
        elif attacking:
            ways, defended = self._ways(state), not all(later.attacking for later in horizon.plies[ply:])
            prey = [
                hero for hero in range(engine.minotaur) if hero not in own and (defended or ways >> pieces[hero] & 1)
            ]
            prey.sort(key=lambda hero: self._distances_home(engine.seat_of(hero), 0).at(pieces[hero]))
        else:
            prey = self._runners(state)
        if horizon.plies[ply].seat == horizon.seat or not (horizon.hunting and attacking):
            for hero in prey:
                if cells >> pieces[hero] & 1:
                    return 1 << pieces[hero]
        cells = cells & ~engine.occupied(state) or cells
        if attacking and not horizon.hunting:
            return distances_to(board, self._ways(state), board.walkable).farthest(cells)[1]
        quarry = sum({1 << pieces[hero] for hero in prey}) & board.walkable
        if not horizon.hunting:
            quarry = self._ways(state) or quarry
        distances = distances_to(board, quarry, board.walkable & ~board.covered(state.walls))
        return (distances.farthest if horizon.hunting and not attacking else distances.nearest)(cells)[1]

    def _runners(self, state: State) -> list[int]:
        """The asking team's heroes that have the best chance to make up its number, the nearest first."""
        home = self._distances_home(self._horizon.seat, state.walls)
        ranked = sorted(self._engine.heroes[self._horizon.seat], key=lambda hero: home.at(state.pieces[hero]))
        return ranked[: self._engine.heroes_needed[self._horizon.seat]]

    def _layers(self, state: State) -> list[int]:
        """The shortest ways to the goal, a mask for each step."""
        if self._layers_for[0] != state:
            horizon, board = self._horizon, self._board
            if horizon.hunting:
                gait = self._engine.tables.minotaur_gait
                quarry = union(1 << state.pieces[hero] for hero in horizon.targets) & gait.ground
                prey = distances_to(gait.board, quarry, gait.ground & ~board.covered(state.walls), 0, gait.entry)
                layers = prey.layers(min(state.pieces[self._engine.minotaur :], key=prey.at))
            else:
                home = self._distances_home(horizon.seat, state.walls)
                layers = [layer for hero in self._runners(state) for layer in home.layers(state.pieces[hero])]
            self._layers_for = state, layers
        return self._layers_for[1]

    def _ways(self, state: State) -> int:
        if self.plan:
            return self.plan.ways
        return union(self._layers(state))
