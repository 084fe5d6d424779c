"""The one rules engine, on bitboards. `Position` is its friendly face; searches call it directly."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID, Bitboard, Cells, SharedSlots, Slots, bits, union
from minotaurus.board.layout import Terrain
from minotaurus.game.cuts import cutting_slots, regions
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR, WALL
from minotaurus.game.rules import HEROES_PER_TEAM, Rules
from minotaurus.game.tables import Route, RuleTables, compile_rules
from minotaurus.game.walks import Walk

FROM_SPARES = 0
"""The slot that a spare wall is lifted from. No wall can lie there."""


class State(NamedTuple):
    pieces: tuple[int, ...]
    """Cells: three heroes for each seat, then the Minotaurs."""
    walls: SharedSlots
    spares: int


Action = tuple[int, int]
"""A piece's index and the cell where it ends; on a wall roll, the slot lifted and the slot landed on."""

NO_ACTION: Action = (-1, -1)


class MoveSet:
    """Moves, as a mask of destinations for each piece or lifted wall."""

    def __init__(self, masks: dict[int, int]) -> None:
        self.masks = {source: mask for source, mask in masks.items() if mask}

    @classmethod
    def of(cls, action: Action) -> "MoveSet":
        return cls({action[0]: 1 << max(action[1], 0)})

    def __len__(self) -> int:
        return sum(mask.bit_count() for mask in self.masks.values())

    def __bool__(self) -> bool:
        return bool(self.masks)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MoveSet) and self.masks == other.masks

    def __iter__(self) -> Iterator[Action]:
        for source, mask in self.masks.items():
            yield from [NO_ACTION] if source == NO_ACTION[0] else ((source, target) for target in bits(mask))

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
        return hero // HEROES_PER_TEAM

    def is_home(self, state: State, piece: int) -> bool:
        return bool(self.home[piece] >> state.pieces[piece] & 1)

    def has_won(self, state: State, seat: int) -> bool:
        count = 0
        pieces = state.pieces
        home = self.home
        for hero in self.heroes[seat]:
            count += home[hero] >> pieces[hero] & 1
        return count >= self.heroes_needed[seat]

    def winner(self, state: State) -> int | None:
        for seat in range(len(self.heroes)):
            if self.has_won(state, seat):
                return seat
        return None

    def occupied(self, state: State) -> Cells:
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
        one_waits = False
        for piece in self.pieces_for(seat, roll):
            waits = state.pieces[piece] == OFF_GRID
            if not (one_waits if waits else self.is_home(state, piece)):
                movers.append(piece)
            one_waits |= waits
        return movers

    def walk(self, state: State, piece: int, roll: str) -> Walk:
        gait = self.tables.gaits[piece][roll]
        blocks_on = self.tables.blocks_on
        heroes = minotaurs = 0
        for other, cell in enumerate(state.pieces):
            if cell and other != piece:
                if other < self.minotaur:
                    heroes |= 1 << cell & blocks_on[other]
                else:
                    minotaurs |= 1 << cell
        origin = 1 << state.pieces[piece]
        obstacles = minotaurs | self.board.covered(state.walls)
        if gait.passes_heroes:
            return self.walk_among(piece, roll, origin, obstacles)._replace(taken=heroes)
        return self.walk_among(piece, roll, origin, obstacles | heroes, heroes & gait.ground if gait.captures else 0)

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
        """The hero that a move of a Minotaur captures."""
        found = state.pieces.index(action[1]) if action[1] in state.pieces else self.minotaur
        return found if found < self.minotaur else None

    def lifts(self, state: State) -> list[int]:
        return list(reversed(list(bits(state.walls | (state.spares > 0) << FROM_SPARES))))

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
                routes.extend((1 << state.pieces[it], home) for it in heroes if connected >> state.pieces[it] & 1)
        return routes

    def cut_route(self, routes: list[Route], walls: Slots) -> Route | None:
        """The first of the routes that these walls cut."""
        ground = self.board.walkable & ~self.board.covered(walls)
        for source, target in routes:
            if not any(ring & target for ring in self.board.rings(source & ground, ground)):
                return source, target
        return None

    def wall_landings(self, state: State, lift: int, suspects: int = -1) -> int:
        """Every slot where the lifted wall may legally land. Only the `suspects` are put to the route rule."""
        free = self.free_slots(state, lift)
        return free & ~self._cutting(state, lift, free & suspects)

    def _cutting(self, state: State, lift: int, slots: int) -> int:
        """Those of the slots in which the lifted wall would cut a protected route."""
        board = self.board
        cutting = 0
        ground = board.walkable & ~board.covered(state.walls & ~(1 << lift))
        for source, target in self.protected_routes(state) if slots else ():
            cutting |= cutting_slots(board, source, target, ground, slots & ~cutting)
        return cutting

    def _landings_by_lift(self, state: State) -> Iterator[tuple[int, int]]:
        board = self.board
        # Lifting a wall only opens ways, so a landing that cuts nothing with every wall in place never does.
        suspects = self._cutting(state, FROM_SPARES, board.slots)
        # And it opens no way round such a suspect if it only adds to one of the regions between them.
        critical = board.covered(suspects)
        ends = union(source | target for source, target in self.protected_routes(state)) if suspects else 0
        ground = board.walkable & ~(board.covered(state.walls) | critical)
        live = list(regions(board, board.spread(critical) | ends, ground))
        for lift in self.lifts(state):
            cells = board.covered(1 << lift) if lift != FROM_SPARES else 0
            around = board.spread(cells) | cells
            if around & critical or cells & ends or sum(bool(around & region) for region in live) > 1:
                yield lift, self.wall_landings(state, lift, suspects)
            else:
                yield lift, self.free_slots(state, lift) & ~suspects

    def is_legal(self, state: State, seat: int, roll: str, action: Action) -> bool:
        if action == NO_ACTION:
            return next(self.actions(state, seat, roll)) == NO_ACTION
        source, target = action
        if roll == WALL:
            walls = self.after(state, roll, action).walls
            return self.wall_fits(state, action) and not self.cut_route(self.protected_routes(state), walls)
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
        if action == NO_ACTION:
            return state
        source, target = action
        if roll == WALL:
            walls = state.walls & ~(1 << source) | 1 << target
            return State(state.pieces, walls, state.spares - (source == FROM_SPARES))
        pieces = list(state.pieces)
        if roll == MINOTAUR and (victim := self.victim(state, action)) is not None:
            pieces[victim] = target = OFF_GRID
        pieces[source] = target
        return State(tuple(pieces), state.walls, state.spares)


@lru_cache(maxsize=32)
def engine_for(terrain: Terrain, rules: Rules, players: tuple[str, ...]) -> Engine:
    return Engine(compile_rules(terrain, rules, players), players)
