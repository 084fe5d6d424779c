"""Move ordering: which move to try first. Nothing here can change an answer, only how soon it is found."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID, Bitboard, Cells, Slots, bits, union
from minotaurus.game.distances import UNREACHABLE, Distances, distances_home, distances_to
from minotaurus.game.engine import FROM_SPARES, Action, Engine, State
from minotaurus.game.rolls import JUMP, MINOTAUR, WALL
from minotaurus.search.horizon import Horizon
from minotaurus.search.prover.killers import Killer, Killers

_WORTH_OF_A_BLOCK = 100
"""In steps."""
_FEW_LANDINGS = 50
_CELLS_FLOODED = 300_000

_Scored = tuple[int, int, Cells]
"""A score, of which less is better; a piece; and where it would go."""


class PlannedMove(NamedTuple):
    """A suggestion for one ply: move this piece towards `target`, as if the walls in `lifted` were gone."""

    piece: int
    target: Cells
    lifted: Slots
    jumping: bool


class PlannedLine(NamedTuple):
    """A solution of the plan's model, to follow for as long as it works."""

    moves: Mapping[int, PlannedMove]
    lifts: Mapping[int, int]
    """The wall to lift on a ply."""
    faces: Mapping[int, str]
    """The face to hope for on a ply whose roll is unknown."""
    ways: Cells
    """The cells to keep free."""
    runners: frozenset[int]
    """The pieces that have a route to follow."""


class MoveOrdering:
    """What move ordering knows for a whole search: the plan to follow, the killers, and distances."""

    horizon: Horizon
    plan: PlannedLine | None
    idle: frozenset[str]
    """The rolls on which the defenders are to wait."""
    killers: Killers
    jumps: bool
    """Whether the asking team has a jump among its rolls."""

    def __init__(self, horizon: Horizon, killers: Sequence[Killer] = ()) -> None:
        self.horizon = horizon
        self.plan = None
        self.idle = frozenset()
        self.killers = Killers(killers)
        self.jumps = any(ply.seat == horizon.seat and ply.roll == JUMP for ply in horizon.plies)

    def nearest_first(self, state: State) -> list[int] | None:
        """The pieces with the team's heroes sorted by their distance from home, unless they are so already."""
        if self.plan:
            return None
        start = self.horizon.engine.heroes[self.horizon.seat].start
        at = self.open_distances.often_at
        pieces = state.pieces
        first = pieces[start]
        second = pieces[start + 1]
        third = pieces[start + 2]
        if (at(first), first) <= (at(second), second) <= (at(third), third):
            return None
        order = list(range(len(pieces)))
        for place, hero in enumerate(sorted(range(start, start + 3), key=lambda it: (at(pieces[it]), pieces[it]))):
            order[start + place] = hero
        return order

    @cached_property
    def open_distances(self) -> Distances:
        """The asking team's distances home if there were no walls."""
        engine = self.horizon.engine
        return distances_home(engine, engine.heroes[self.horizon.seat][0], 0, self.jumps)

    @cached_property
    def away(self) -> Distances:
        """The distances from the asking team's shortest ways at the start."""
        picker = MovePicker(self, 0, WALL, self.horizon.root)
        board = self.horizon.board
        return Distances(board, picker.ways | picker.ways_without_walls(), board.walkable)


class MovePicker:
    """Picks the most promising move at one node, from a quick look at the distances."""

    _ordering: MoveOrdering
    _horizon: Horizon
    _engine: Engine
    _board: Bitboard
    _plan: PlannedLine | None
    _ply: int
    _roll: str
    _seat: int
    _attacking: bool
    _state: State

    def __init__(self, ordering: MoveOrdering, ply: int, roll: str, state: State) -> None:
        horizon = ordering.horizon
        self._horizon = horizon
        self._ordering = ordering
        self._engine = horizon.engine
        self._board = horizon.board
        self._plan = ordering.plan
        self._ply = ply
        self._roll = roll
        self._state = state
        self._seat = horizon.plies[ply].seat
        self._attacking = horizon.plies[ply].attacking

    def movers(self) -> list[int]:
        """The pieces that may move.

        The engine lets the first hero on the block stand for all there, but a plan may have another one in mind.
        """
        plan = self._plan
        movers = self._engine.movers(self._state, self._seat, self._roll)
        if not plan or self._seat != self._horizon.seat or self._roll == MINOTAUR:
            return movers
        waiting = [hero for hero in self._engine.heroes[self._seat] if self._state.pieces[hero] == OFF_GRID]
        planned = plan.moves.get(self._ply)
        wanted = [hero for hero in waiting if (hero == planned.piece if planned else hero not in plan.runners)]
        return [wanted[0] if wanted and hero in waiting else hero for hero in movers]

    def _killers(self) -> Iterator[Action]:
        if not self._plan:
            yield from self._ordering.killers.of(self._ply, self._roll)

    def next_piece_move(self, left: dict[int, Cells]) -> Action:
        """The move to try once the most promising has failed: a killer, if one is left.

        Tried first, a killer would send a piece astray and spoil its zone.
        """
        for piece, cell in self._killers():
            if left.get(piece, 0) >> cell & 1:
                return piece, cell
        return self.piece_move(left)

    def piece_move(self, left: dict[int, Cells]) -> Action:
        """The most promising of the destinations that are left for each piece."""
        horizon = self._horizon
        roll = self._roll
        attacking = self._attacking
        planned = self._plan.moves.get(self._ply) if self._plan else None
        if planned and left.get(planned.piece):
            return planned.piece, self._follow_plan(planned, left[planned.piece])
        if not attacking and roll in self._ordering.idle:
            return self._idle_move(left)
        if roll == MINOTAUR:
            cells = self._minotaur_cells(union(left.values()))
            return next((piece, (ends & cells).bit_length() - 1) for piece, ends in left.items() if ends & cells)
        if horizon.hunting:
            scored = self._chase(left)
        elif attacking and (self._seat != horizon.seat or self._plan):
            scored = self._step_aside(left)
        elif not attacking and not self._may_win_first():
            scored = self._get_in_the_way(left)
        else:
            scored = self._race(left)
        _, piece, cells = min(scored, key=lambda move: move[:2])
        return piece, cells.bit_length() - 1

    def _idle_move(self, left: dict[int, Cells]) -> Action:
        """As far from the team's ways as can be, for a hero by as short a move as can be."""
        board = self._board
        state = self._state
        away = self._ordering.away
        if self._roll == MINOTAUR:
            piece = next(piece for piece, cells in left.items() if cells)
            cells = left[piece] & ~self._engine.occupied(state) or left[piece]
            return piece, away.farthest(cells)[1].bit_length() - 1
        piece = max(
            (piece for piece, cells in left.items() if cells), key=lambda piece: away.often_at(state.pieces[piece])
        )
        near = 1 << state.pieces[piece] if state.pieces[piece] else self._engine.entry[piece]
        cells = left[piece] & near or left[piece] & board.spread(near) or left[piece]
        return piece, away.farthest(cells)[1].bit_length() - 1

    def wall_moves(self) -> Iterator[tuple[int, Slots]]:
        """Lifts, each with the landings to try. Between them they hold every move."""
        board = self._board
        walls = self._state.walls
        lifts = self._engine.lifts(self._state)
        for lift, slot in self._killers():
            if lift in lifts or self._state.spares:
                yield lift if lift in lifts else FROM_SPARES, 1 << slot
        obstacles = walls & board.slots_touching(self.ways_without_walls())
        # Attackers lift the walls in their way first. Defenders lift those, and any that they have placed, last.
        if self._plan:
            first = 1 << self._plan.lifts.get(self._ply, FROM_SPARES)
            last = 0
        elif self._attacking:
            first = obstacles
            last = 0
        else:
            first = 0
            last = obstacles | walls & ~self._horizon.root.walls
        for lift in sorted(lifts, key=lambda lift: (last >> lift & 1) - (first >> lift & 1)):
            yield lift, board.slots

    def landing(self, slots: Slots) -> int:
        """The best of these slots for a lifted wall: in the asking team's way for a defender, and else out of it."""
        if self._attacking or WALL in self._ordering.idle:
            # The few landings that a defence leaves open are all in somebody's way.
            few = slots.bit_count() < _FEW_LANDINGS and self._plan is None
            return slots.bit_length() - 1 if few else self.harmless_landing(slots)
        return self._in_the_way(slots).bit_length() - 1

    def harmless_landing(self, slots: Slots) -> int:
        """The slot that is farthest from the pieces and from the shortest ways."""
        board = self._board
        busy = self.ways | self._engine.occupied(self._state)
        while fewer := slots & ~board.slots_touching(busy):
            slots = fewer
            wider = (busy | board.spread(busy)) & board.everywhere
            if wider == busy:
                break
            busy = wider
        return slots.bit_length() - 1

    def _in_the_way(self, slots: Slots) -> Slots:
        """Best is a wall that closes every shortest way at once, and of those the one that costs the most steps."""
        for slot in self._blocks:
            if slots >> slot & 1:
                return 1 << slot
        for layer in self._narrowest_layers:
            if touching := slots & self._board.slots_touching(self._layers[layer]):
                return touching
        return slots

    @cached_property
    def _narrowest_layers(self) -> list[int]:
        return sorted(range(len(self._layers)), key=lambda layer: (self._layers[layer].bit_count(), -layer))

    @cached_property
    def _blocks(self) -> list[int]:
        """The slots in which a wall closes every shortest way, the costliest first.

        Of two that cost as much, the one nearer to home comes first, as it serves against more positions.
        """
        board = self._board
        state = self._state
        ordering = self._ordering
        closing: Slots = 0
        for layer in self._layers:
            if layer.bit_count() <= 2:
                closing |= board.slots_touching(layer) if layer.bit_count() == 1 else board.slots_within(layer)
        closing &= board.slots & ~board.slots_touching(board.covered(state.walls) | self._engine.occupied(state))
        if self._horizon.hunting:
            return list(bits(closing))

        def merit(slot: int) -> tuple[int, int]:
            steps_needed = self._steps_needed_round(board.covered(1 << slot))
            return -steps_needed, ordering.open_distances.often_at(slot % board.size)

        # Each is weighed by a flood of the board, and a large maze has thousands.
        return sorted(islice(bits(closing), _CELLS_FLOODED // board.size), key=merit)

    def _steps_needed_round(self, closed: Cells) -> int:
        """The steps that the asking team needs if these cells are closed. The flood stops at the last hero needed."""
        engine = self._engine
        board = self._board
        steps = 0
        heroes = engine.heroes[self._horizon.seat]
        missing = engine.heroes_needed[self._horizon.seat]
        cells = self._state.pieces[heroes.start : heroes.stop]
        waiting = sum(cell == OFF_GRID for cell in cells)
        entry = engine.entry[heroes[0]]
        sought = union(1 << cell for cell in cells) | (entry if waiting else 0)
        rings = board.rings(engine.home[heroes[0]], self._ground & ~closed, board.hedges if self._ordering.jumps else 0)
        for distance, ring in enumerate(rings):
            if ring & sought:
                walking = min(sum(ring >> cell & 1 for cell in cells), missing)
                starting = min(waiting if ring & entry else 0, missing - walking)
                steps += walking * distance + starting * (distance + 1)
                waiting -= starting
                missing -= walking + starting
                if not missing:
                    break
        return steps + missing * UNREACHABLE

    def _steps_needed(self, home: Distances, seat: int) -> int:
        steps = sorted([home.at(self._state.pieces[hero]) for hero in self._engine.heroes[seat]])
        return sum(steps[: self._engine.heroes_needed[seat]])

    def _follow_plan(self, planned: PlannedMove, cells: Cells) -> int:
        gait = self._engine.tables.gaits[planned.piece][self._roll]
        state = self._state
        board = gait.board
        ground = gait.ground
        ground &= ~board.covered(state.walls & ~planned.lifted)
        ground &= ~(self._engine.occupied(state) & board.areas & ~planned.target)
        distances = distances_to(board, planned.target, ground, board.hedges if planned.jumping else 0)
        wrong_doors = self._engine.home[planned.piece] & ~planned.target
        return distances.nearest(cells & ~wrong_doors or cells)[1].bit_length() - 1

    def _race(self, left: dict[int, Cells]) -> list[_Scored]:
        """Score each hero's best move by the steps that the team then still needs."""
        home = self._home if self._seat == self._horizon.seat else self._horizon.open_distances[self._seat]
        heroes = self._engine.heroes[self._seat]
        needed = self._engine.heroes_needed[self._seat]
        scored: list[_Scored] = []
        before = [home.at(self._state.pieces[hero]) for hero in heroes]
        for hero, cells in left.items():
            if cells:
                distances = list(before)
                distance, cells = home.nearest(cells)
                distances[hero - heroes.start] = distance
                scored.append((sum(sorted(distances)[:needed]), hero, cells))
        return scored

    def _may_win_first(self) -> bool:
        horizon = self._horizon
        seat = self._seat
        return self._steps_needed(horizon.open_distances[seat], seat) <= horizon.steps_left[seat][self._ply]

    def _get_in_the_way(self, left: dict[int, Cells]) -> list[_Scored]:
        """A defender that cannot win the race stands where the team's ways are narrow, or makes for their end."""
        narrow = union(layer for layer in self._layers if layer.bit_count() == 1)
        area = self._engine.home[self._engine.heroes[self._horizon.seat][0]]
        to_the_door = self._horizon.recent_distances.to(union(self._layers) & area or area, self._ground)
        scored: list[_Scored] = []
        for hero, cells in left.items():
            if not cells:
                continue
            cells = cells & ~self._engine.home[hero] or cells
            can_block = bool(cells & narrow)
            score, cells = to_the_door.nearest(cells & narrow or cells)
            if can_block:
                score -= _WORTH_OF_A_BLOCK
            elif narrow >> self._state.pieces[hero] & 1:
                # It would give up the block that it has.
                score += 2 * _WORTH_OF_A_BLOCK
            scored.append((score, hero, cells))
        return scored

    def _step_aside(self, left: dict[int, Cells]) -> list[_Scored]:
        """A hero that has no part in the goal keeps off the shortest ways, and leaves the plan's runners alone."""
        scored: list[_Scored] = []
        for hero, cells in left.items():
            if cells:
                aside = cells & ~(self.ways | self._engine.home[hero])
                score = 0
                if self._plan is not None and hero in self._plan.runners:
                    score += 4
                if not aside:
                    score += 2
                if self.ways >> self._state.pieces[hero] & 1:
                    score -= 1
                scored.append((score, hero, aside or cells))
        return scored

    def _chase(self, left: dict[int, Cells]) -> list[_Scored]:
        """A hunted hero runs from the Minotaur, or to it if it is helping."""
        scored: list[_Scored] = []
        for hero, cells in left.items():
            if cells and self._attacking and hero in self._horizon.targets:
                distance, cells = self._danger.nearest(cells)
                scored.append((distance, hero, cells))
            elif cells:
                scored.append((self._danger.at(self._state.pieces[hero]), hero, self._danger.farthest(cells)[1]))
        return scored

    @cached_property
    def _danger(self) -> Distances:
        """The distances from the Minotaurs."""
        gait = self._engine.tables.minotaur_gait
        cells = self._state.pieces[self._engine.minotaur :]
        lairs = union(gait.entry if cell == OFF_GRID else 1 << cell for cell in cells)
        return distances_to(gait.board, lairs, gait.ground & self._ground)

    def _minotaur_cells(self, cells: Cells) -> Cells:
        horizon = self._horizon
        attacking = self._attacking
        pieces = self._state.pieces
        if self._seat == horizon.seat or not (horizon.hunting and attacking):
            for hero in self._prey:
                if cells >> pieces[hero] & 1:
                    return 1 << pieces[hero]
        cells = cells & ~self._engine.occupied(self._state) or cells
        wants_a_capture = horizon.hunting == attacking
        if wants_a_capture:
            return self._quarry.nearest(cells)[1]
        return self._quarry.farthest(cells)[1]

    @cached_property
    def _prey(self) -> list[int]:
        """The heroes that the mover would like to capture, the most wanted first."""
        horizon = self._horizon
        engine = self._engine
        pieces = self._state.pieces
        if horizon.hunting:
            return sorted(horizon.targets)
        if not self._attacking:
            return self._runners(self._home)
        defended = not all(later.attacking for later in horizon.plies[self._ply :])
        others = (hero for hero in range(engine.minotaur) if engine.seat_of(hero) != horizon.seat)
        prey = (hero for hero in others if defended or self.ways >> pieces[hero] & 1)
        return sorted(prey, key=lambda hero: horizon.open_distances[engine.seat_of(hero)].often_at(pieces[hero]))

    @cached_property
    def _quarry(self) -> Distances:
        """The distances from what the Minotaur goes for, or keeps away from."""
        board = self._board
        hunting = self._horizon.hunting
        if self._attacking and not hunting:
            return distances_to(board, self.ways, board.walkable)
        quarry = union(1 << self._state.pieces[hero] for hero in self._prey) & board.walkable
        return distances_to(board, quarry if hunting else self.ways or quarry, self._ground)

    @cached_property
    def _ground(self) -> Cells:
        return self._board.walkable & ~self._board.covered(self._state.walls)

    @property
    def _home(self) -> Distances:
        """The asking team's distances home, round the walls."""
        hero = self._engine.heroes[self._horizon.seat][0]
        return self._horizon.recent_distances.home(self._engine, hero, ~self._ground, self._ordering.jumps)

    def _runners(self, home: Distances) -> list[int]:
        """The asking team's heroes that have the best chance to make up its number, the nearest first."""
        ranked = sorted(self._engine.heroes[self._horizon.seat], key=lambda hero: home.at(self._state.pieces[hero]))
        return ranked[: self._engine.heroes_needed[self._horizon.seat]]

    def _layers_to_the_goal(self, with_walls: bool) -> list[Cells]:
        """The shortest ways, a mask for each step."""
        horizon = self._horizon
        pieces = self._state.pieces
        if horizon.hunting:
            gait = self._engine.tables.minotaur_gait
            quarry = union(1 << pieces[hero] for hero in horizon.targets) & gait.ground
            prey = distances_to(gait.board, quarry, gait.ground & (self._ground if with_walls else -1), 0, gait.entry)
            return prey.layers(min(pieces[self._engine.minotaur :], key=prey.at))
        home = self._home if with_walls else self._ordering.open_distances
        return [layer for hero in self._runners(home) for layer in home.layers(pieces[hero])]

    @cached_property
    def _layers(self) -> list[Cells]:
        return self._layers_to_the_goal(with_walls=True)

    @cached_property
    def ways(self) -> Cells:
        """The cells of the shortest ways to the goal, or those of the plan."""
        return self._plan.ways if self._plan else union(self._layers)

    def ways_without_walls(self) -> Cells:
        """As `ways`, if all walls were lifted."""
        return self._plan.ways if self._plan else union(self._layers_to_the_goal(with_walls=False))
