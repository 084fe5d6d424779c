"""The one rules engine, on bitboards. `Position` is its friendly face; searches and bots call it directly."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID, Bitboard, bitboard, bits
from minotaurus.game.rolls import HERO_STEPS, JUMP, MINOTAUR, WALL
from minotaurus.game.rules import HEROES_PER_TEAM, Rules
from minotaurus.game.walks import Walk

FROM_SPARES = 0
"""The slot that a spare wall is lifted from. No wall can lie there."""


class State(NamedTuple):
    pieces: tuple[int, ...]
    """Cells: three heroes for each seat, then the Minotaur."""
    walls: int
    """A mask of slots."""
    spares: int


Action = tuple[int, int]
"""A piece's index and the cell where it ends; on a wall roll, the slot lifted and the slot landed on."""

NO_ACTION: Action = (-1, -1)


class Engine:
    """The rules for one terrain, one set of house rules and one list of players. A *seat* is a place in that list."""

    def __init__(self, board: Bitboard, rules: Rules, players: tuple[str, ...]) -> None:
        self.board, self.rules, self.players = board, rules, players
        self.heroes_needed = rules.heroes_needed(len(players))
        self.minotaur = HEROES_PER_TEAM * len(players)
        """The Minotaur's index among the pieces."""
        self.heroes = [range(first, first + HEROES_PER_TEAM) for first in range(0, self.minotaur, HEROES_PER_TEAM)]
        """The pieces of each seat."""
        self.home = [board.area[team] for team in players for _ in range(HEROES_PER_TEAM)] + [0]
        """For each piece, the cells where it is home."""
        self.entry = [board.doorstep[team] for team in players for _ in range(HEROES_PER_TEAM)] + [board.temple_exits]
        """For each piece, the cells of its first step onto the grid."""
        self.route_ends = [(board.doorstep[team], board.area[team]) for team in players]

    def seat_of(self, hero: int) -> int:
        return hero // HEROES_PER_TEAM

    def is_home(self, state: State, piece: int) -> bool:
        return bool(self.home[piece] >> state.pieces[piece] & 1)

    def has_won(self, state: State, seat: int) -> bool:
        return sum(self.is_home(state, hero) for hero in self.heroes[seat]) >= self.heroes_needed

    def occupied(self, state: State) -> int:
        mask = 0
        for cell in state.pieces:
            mask |= 1 << cell
        return mask & ~(1 << OFF_GRID)

    def movers(self, state: State, seat: int, roll: str) -> list[int]:
        """The pieces that a roll may move. Of several heroes on the block, the first stands for all."""
        if roll == MINOTAUR:
            return [self.minotaur]
        if roll not in HERO_STEPS:
            return []
        by_cell = {state.pieces[hero]: hero for hero in reversed(self.heroes[seat]) if not self.is_home(state, hero)}
        return sorted(by_cell.values())

    def walk(self, state: State, piece: int, roll: str) -> Walk:
        origin = state.pieces[piece]
        others = self.occupied(state) & ~(1 << origin)
        prey = others & self.board.green if piece == self.minotaur else 0
        return self.walk_among(piece, roll, 1 << origin, others | self.board.covered(state.walls), prey)

    def walk_among(self, piece: int, roll: str, origins: int, obstacles: int, prey: int = 0) -> Walk:
        """How a piece moves from any of `origins` where only the given cells are taken."""
        board, rules = self.board, self.rules
        if piece == self.minotaur:
            steps, ground, jumps = rules.minotaur_steps, board.green & ~obstacles, rules.minotaur_jumps
        else:
            steps, ground, jumps = HERO_STEPS[roll], board.walkable & ~obstacles, roll == JUMP
        if not rules.retrace and origins.bit_count() == 1:
            ground &= ~origins
        hedges = board.hedges if jumps else 0
        first = board.spread(origins) & (ground | prey | hedges)
        if origins >> OFF_GRID & 1:
            first |= self.entry[piece] & (ground | prey)
        stops = ground & self.home[piece] if rules.exact_steps else ground
        return Walk(board, first, steps, ground, hedges, stops, prey, rules.retrace)

    def victim(self, state: State, action: Action) -> int | None:
        """The hero that a move of the Minotaur captures."""
        found = state.pieces.index(action[1]) if action[1] in state.pieces else self.minotaur
        return None if found == self.minotaur else found

    def lifts(self, state: State) -> list[int]:
        return [FROM_SPARES] * (state.spares > 0) + list(bits(state.walls))

    def free_slots(self, state: State, lift: int) -> int:
        """Where a lifted wall fits, before the route rule has its say."""
        taken = self.board.covered(state.walls & ~(1 << lift)) | self.occupied(state)
        return self.board.slots_within(self.board.green & ~taken) & ~(1 << lift)

    def wall_fits(self, state: State, action: Action) -> bool:
        """Whether there is such a wall to lift and room for it to land, before the route rule has its say."""
        lift, landing = action
        held = state.spares > 0 if lift == FROM_SPARES else state.walls >> lift & 1
        return bool(held and self.free_slots(state, lift) >> landing & 1)

    def lifelines(self, state: State) -> list[tuple[int, int]]:
        """What a wall may not part, as (source, target) masks: each seat's route, then any protected heroes' ways."""
        lines = list(self.route_ends)
        if not self.rules.trap_heroes:
            ground = self.board.walkable & ~self.board.covered(state.walls)
            for heroes in self.heroes:
                home = self.home[heroes[0]]
                connected = self.board.flood(home, ground) & ~home
                lines += [(1 << state.pieces[hero], home) for hero in heroes if connected >> state.pieces[hero] & 1]
        return lines

    def parted(self, lifelines: list[tuple[int, int]], walls: int) -> tuple[int, int] | None:
        """The first lifeline that these walls cut."""
        ground = self.board.walkable & ~self.board.covered(walls)
        for source, target in lifelines:
            if not any(ring & target for ring in self.board.rings(source & ground, ground)):
                return source, target
        return None

    def wall_landings(self, state: State, lift: int) -> int:
        """Every slot where the lifted wall may legally land."""
        board, legal = self.board, self.free_slots(state, lift)
        ground = board.walkable & ~board.covered(state.walls & ~(1 << lift))
        for source, target in self.lifelines(state):
            # Only a wall that touches every way found so far can cut them all.
            suspects = legal
            if not (way := board.shortest_way(source, target, ground)):
                return 0
            while suspects := suspects & board.slots_touching(way):
                slot = 1 << suspects.bit_length() - 1
                suspects ^= slot
                # Shunning the whole of the last way clears most suspects at once, where a second way exists.
                detour = board.shortest_way(source, target, ground & ~board.covered(slot | suspects))
                if detour := detour or board.shortest_way(source, target, ground & ~board.covered(slot)):
                    way = detour
                else:
                    legal ^= slot
        return legal

    def is_legal(self, state: State, seat: int, roll: str, action: Action) -> bool:
        if action == NO_ACTION:
            return next(self.actions(state, seat, roll)) == NO_ACTION
        source, target = action
        if roll == WALL:
            walls = self.after(state, roll, action).walls
            return self.wall_fits(state, action) and not self.parted(self.lifelines(state), walls)
        may_move = source == self.minotaur if roll == MINOTAUR else roll in HERO_STEPS and source in self.heroes[seat]
        if not may_move or self.is_home(state, source):
            return False
        return bool(self.walk(state, source, roll).destinations() >> target & 1)

    def actions(self, state: State, seat: int, roll: str) -> Iterator[Action]:
        """Every legal move, or else the pass."""
        stuck = True
        for source in self.lifts(state) if roll == WALL else self.movers(state, seat, roll):
            ends = self.wall_landings(state, source) if roll == WALL else self.walk(state, source, roll).destinations()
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
def engine_for(rows: tuple[str, ...], rules: Rules, players: tuple[str, ...]) -> Engine:
    return Engine(bitboard(rows), rules, players)
