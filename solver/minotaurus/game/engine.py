"""The one rules engine, on bitboards. `Position` is its friendly face; searches call it directly."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID, Bitboard, Cells, SharedSlots, Slots, bits, union
from minotaurus.board.layout import Terrain
from minotaurus.game.cuts import cutting_slots
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR, WALL
from minotaurus.game.rules import HEROES_PER_TEAM, Rules
from minotaurus.game.tables import Route, RuleTables, compile_rules
from minotaurus.game.walks import Walk

FROM_SPARES = 0
"""The slot that a spare wall is lifted from. No wall can lie there."""


class State(NamedTuple):
    """All that moves in a game, as numbers. Whose turn it is, is kept apart."""

    pieces: tuple[int, ...]
    """Cells: three heroes for each seat, then the Minotaurs."""
    walls: SharedSlots
    spares: int


Action = tuple[int, int]
"""A piece's index and the cell where it ends; on a wall roll, the slot lifted and the slot landed on."""

NO_ACTION: Action = (-1, -1)

ConnectionTest = Callable[[Bitboard, Cells, Cells, Cells], bool]
"""`Bitboard.connects`, or a function that gives the same answers sooner."""


def _by_flooding(board: Bitboard, source: Cells, target: Cells, ground: Cells) -> bool:
    return board.connects(source, target, ground)


class MoveSet:
    """Moves, as a mask of destinations for each piece or lifted wall."""

    def __init__(self, masks: dict[int, int]) -> None:
        self.masks = {source: mask for source, mask in masks.items() if mask}

    @classmethod
    def of(cls, action: Action) -> "MoveSet":
        """The set of just this move, which may be the pass."""
        return cls({action[0]: 1 << max(action[1], 0)})

    def __len__(self) -> int:
        return sum(mask.bit_count() for mask in self.masks.values())

    def __bool__(self) -> bool:
        return bool(self.masks)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MoveSet) and self.masks == other.masks

    def __iter__(self) -> Iterator[Action]:
        for source, mask in self.masks.items():
            if source == NO_ACTION[0]:
                yield NO_ACTION
            else:
                yield from ((source, target) for target in bits(mask))

    def __and__(self, other: "MoveSet") -> "MoveSet":
        return MoveSet({source: mask & other.masks.get(source, 0) for source, mask in self.masks.items()})

    def __sub__(self, other: "MoveSet") -> "MoveSet":
        return MoveSet({source: mask & ~other.masks.get(source, 0) for source, mask in self.masks.items()})

    def __or__(self, other: "MoveSet") -> "MoveSet":
        sources = self.masks | other.masks
        return MoveSet({source: self.masks.get(source, 0) | other.masks.get(source, 0) for source in sources})


class Engine:
    """Plays by the tables of one terrain, one set of rules and one list of players."""

    tables: RuleTables
    board: Bitboard
    heroes: tuple[range, ...]
    minotaurs: range
    minotaur: int
    """The first Minotaur. The pieces before it are the heroes."""
    home: tuple[Cells, ...]
    entry: tuple[Cells, ...]
    heroes_needed: tuple[int, ...]

    def __init__(self, tables: RuleTables, players: tuple[str, ...]) -> None:
        self.tables = tables
        self.players = players
        self.board = tables.board
        self.heroes = tables.heroes
        self.minotaurs = tables.minotaurs
        self.home = tables.home
        self.entry = tables.entry
        self.heroes_needed = tables.heroes_needed
        self.minotaur = tables.minotaurs[0]

    def seat_of(self, hero: int) -> int:
        """The place of the hero's team in the list of players."""
        return hero // HEROES_PER_TEAM

    def is_home(self, state: State, piece: int) -> bool:
        """Whether the piece is a hero that stands on its own area."""
        return bool(self.home[piece] >> state.pieces[piece] & 1)

    def has_won(self, state: State, seat: int) -> bool:
        """Whether the seat has as many heroes home as it needs."""
        count = 0
        pieces = state.pieces
        home = self.home
        for hero in self.heroes[seat]:
            count += home[hero] >> pieces[hero] & 1
        return count >= self.heroes_needed[seat]

    def winner(self, state: State) -> int | None:
        """The seat that has won, or None while the game goes on."""
        for seat in range(len(self.heroes)):
            if self.has_won(state, seat):
                return seat
        return None

    def occupied(self, state: State) -> Cells:
        """The cells on which a hero or a Minotaur stands."""
        mask: Cells = 0
        for cell in state.pieces:
            mask |= 1 << cell
        return mask & ~(1 << OFF_GRID)

    def pieces_for(self, seat: int, roll: str) -> range:
        """The pieces that a roll is for, wherever they stand."""
        return self.minotaurs if roll == MINOTAUR else self.heroes[seat] if roll in HERO_STEPS else range(0)

    def movers(self, state: State, seat: int, roll: str) -> list[int]:
        """The pieces that a roll may move. Of several on the block or in the temple, the first stands for all."""
        movers: list[int] = []
        has_one_off_grid = False
        for piece in self.pieces_for(seat, roll):
            if state.pieces[piece] != OFF_GRID:
                if not self.is_home(state, piece):
                    movers.append(piece)
            elif not has_one_off_grid:
                movers.append(piece)
                has_one_off_grid = True
        return movers

    def walk(self, state: State, piece: int, roll: str) -> Walk:
        """How the piece moves on this roll, among the walls and the other pieces."""
        gait = self.tables.gaits[piece][roll]
        blocks_on = self.tables.blocks_on
        heroes = minotaurs = 0
        for other, cell in enumerate(state.pieces):
            if cell and other != piece:
                if other < self.minotaur:
                    heroes |= (1 << cell) & blocks_on[other]
                else:
                    minotaurs |= 1 << cell
        origin = 1 << state.pieces[piece]
        obstacles = minotaurs | self.board.covered(state.walls)
        if gait.passes_heroes:
            return self.walk_among(piece, roll, origin, obstacles)._replace(taken=heroes)
        prey = heroes & gait.ground if gait.captures else 0
        return self.walk_among(piece, roll, origin, obstacles | heroes, prey)

    def walk_among(self, piece: int, roll: str, origins: Cells, obstacles: Cells, prey: Cells = 0) -> Walk:
        """How a piece moves from any of `origins` where only the given cells are taken."""
        board, steps, entry, ground, hedges, stops, retrace, _, _ = self.tables.gaits[piece][roll]
        ground &= ~obstacles
        if not retrace and origins.bit_count() == 1:
            ground &= ~origins
        first = board.spread(origins) & (ground | prey | hedges)
        if origins >> OFF_GRID & 1:
            first |= entry & (ground | prey)
        return Walk(board, first, steps, ground, hedges, stops & ground, prey, retrace)

    def victim(self, state: State, action: Action) -> int | None:
        """The hero that a move of a Minotaur captures, if any."""
        _, end = action
        if end in state.pieces:
            piece = state.pieces.index(end)
            if piece < self.minotaur:
                return piece
        return None

    def lifts(self, state: State) -> list[int]:
        """The slots that a wall can be taken from, in rising order: `FROM_SPARES` first, if a spare is left."""
        lifts = list(bits(state.walls))
        if state.spares > 0:
            lifts.append(FROM_SPARES)
        return list(reversed(lifts))

    def free_slots(self, state: State, lift: int) -> Slots:
        """Where a lifted wall fits, before the route rule has its say."""
        taken = self.board.covered(state.walls & ~(1 << lift)) | self.occupied(state)
        return self.board.slots_within(self.tables.wall_ground & ~taken) & ~(1 << lift)

    def wall_fits(self, state: State, action: Action) -> bool:
        """Whether there is such a wall to lift and room for it to land, before the route rule has its say."""
        lift, landing = action
        held = state.spares > 0 if lift == FROM_SPARES else state.walls >> lift & 1
        return bool(held and self.free_slots(state, lift) >> landing & 1)

    def protected_routes(self, state: State) -> list[Route]:
        """What a wall may not part: each seat's route, then any protected heroes' ways."""
        routes = list(self.tables.routes)
        if self.tables.protects_heroes:
            ground = self.board.walkable & ~self.board.covered(state.walls)
            for heroes in self.heroes:
                home = self.home[heroes[0]]
                connected = self.board.flood(home, ground) & ~home
                for hero in heroes:
                    if connected >> state.pieces[hero] & 1:
                        routes.append((1 << state.pieces[hero], home))
        return routes

    def cut_route(self, routes: list[Route], walls: Slots, connects: ConnectionTest = _by_flooding) -> Route | None:
        """The route rule: the first of the routes that these walls cut, or None if all are open."""
        ground = self.board.walkable & ~self.board.covered(walls)
        for source, target in routes:
            if not connects(self.board, source, target, ground):
                return source, target
        return None

    def wall_may_move(self, state: State, action: Action, connects: ConnectionTest = _by_flooding) -> bool:
        """Whether a wall's move is legal: it fits, and leaves every protected route open."""
        if not self.wall_fits(state, action):
            return False
        walls = self.after(state, WALL, action).walls
        return self.cut_route(self.protected_routes(state), walls, connects) is None

    def wall_landings(self, state: State, lift: int, suspects: Slots = -1) -> Slots:
        """Every slot where the lifted wall may legally land. Only the `suspects` are put to the route rule."""
        free = self.free_slots(state, lift)
        return free & ~self._cutting(state, lift, free & suspects)

    def _cutting(self, state: State, lift: int, slots: Slots) -> Slots:
        """Those of the slots in which the lifted wall would cut a protected route."""
        if not slots:
            return 0
        board = self.board
        cutting: Slots = 0
        ground = board.walkable & ~board.covered(state.walls & ~(1 << lift))
        for source, target in self.protected_routes(state):
            cutting |= cutting_slots(board, source, target, ground, slots & ~cutting)
        return cutting

    def _landings_by_lift(self, state: State) -> Iterator[tuple[int, int]]:
        """`wall_landings` for every wall that can be lifted, with the work on the route rule shared between them."""
        board = self.board
        # 1. Lifting a wall only opens ways, so only a landing that cuts a route with all walls in place is suspect.
        suspects = self._cutting(state, FROM_SPARES, board.slots)

        # 2. Those landings lie in bottlenecks, which part the ground into regions.
        bottlenecks = board.covered(suspects)
        route_ends = union(source | target for source, target in self.protected_routes(state)) if suspects else 0
        ground = board.walkable & ~(board.covered(state.walls) | bottlenecks)
        regions = list(board.regions(board.spread(bottlenecks) | route_ends, ground))

        # 3. They stay illegal unless the lifted wall opens a way round one. A wall within a single region does not.
        for lift in self.lifts(state):
            freed = board.covered(1 << lift) if lift != FROM_SPARES else 0
            around = board.spread(freed) | freed
            regions_joined = sum(1 for region in regions if around & region)
            if around & bottlenecks or freed & route_ends or regions_joined > 1:
                yield lift, self.wall_landings(state, lift, suspects)
            else:
                yield lift, self.free_slots(state, lift) & ~suspects

    def is_legal(self, state: State, seat: int, roll: str, action: Action) -> bool:
        """Whether the seat may play the action on this roll. `NO_ACTION` is legal only when nothing else is."""
        if action == NO_ACTION:
            return next(self.actions(state, seat, roll)) == NO_ACTION
        source, target = action
        if roll == WALL:
            return self.wall_may_move(state, action)
        if source not in self.pieces_for(seat, roll) or self.is_home(state, source):
            return False
        return bool(self.walk(state, source, roll).destinations() >> target & 1)

    def ends(self, state: State, seat: int, roll: str) -> Iterator[tuple[int, int]]:
        """Each piece or wall that the roll may move, with a mask of where it may end."""
        if roll != WALL:
            return ((piece, self.walk(state, piece, roll).destinations()) for piece in self.movers(state, seat, roll))
        return self._landings_by_lift(state)

    def legal(self, state: State, seat: int, roll: str) -> MoveSet:
        """Every legal move, or else the pass."""
        return MoveSet(dict(self.ends(state, seat, roll))) or MoveSet.of(NO_ACTION)

    def actions(self, state: State, seat: int, roll: str) -> Iterator[Action]:
        """As `legal`, one at a time."""
        stuck = True
        for source, ends in self.ends(state, seat, roll):
            for end in bits(ends):
                stuck = False
                yield source, end
        if stuck:
            yield NO_ACTION

    def after(self, state: State, roll: str, action: Action) -> State:
        """The state that a legal action leads to. It does not check that the action is legal."""
        if action == NO_ACTION:
            return state
        source, target = action
        if roll == WALL:
            walls = (state.walls & ~(1 << source)) | (1 << target)
            spares = state.spares - 1 if source == FROM_SPARES else state.spares
            return State(state.pieces, walls, spares)
        victim = self.victim(state, action) if roll == MINOTAUR else None
        if victim is not None:
            return self.after_capture(state, source, victim)
        pieces = list(state.pieces)
        pieces[source] = target
        return State(tuple(pieces), state.walls, state.spares)

    def after_capture(self, state: State, minotaur: int, hero: int) -> State:
        """The state once the Minotaur has captured the hero: both go back to where they started."""
        pieces = list(state.pieces)
        pieces[hero] = OFF_GRID
        pieces[minotaur] = OFF_GRID
        return State(tuple(pieces), state.walls, state.spares)


@lru_cache(maxsize=32)
def engine_for(terrain: Terrain, rules: Rules, players: tuple[str, ...]) -> Engine:
    """The shared engine for a game with this terrain, these rules and these players."""
    return Engine(compile_rules(terrain, rules, players), players)
