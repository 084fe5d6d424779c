"""The bots. Each sees the position and its own roll, and nothing of the rolls to come."""

from collections import defaultdict
from itertools import islice
from random import Random

from minotaurus.board.bitboard import OFF_GRID, any_bit, bits, union
from minotaurus.errors import IllegalMoveError, InputError
from minotaurus.game.engine import NO_ACTION, Action, State
from minotaurus.game.moves import Move
from minotaurus.game.position import Position
from minotaurus.game.rolls import FACES, MINOTAUR, WALL, parse_roll
from minotaurus.play.race import Race, best_first
from minotaurus.play.walling import best_wall_move

CAUTION = 1.0
"""How much of the expected loss by capture the normal bot counts against a space in the Minotaur's reach."""
THREAT = 0.35
"""What having a hero in the Minotaur's reach is worth, against capturing it."""

_RANDOM_WALL_TRIES = 20


class Racer:
    """The baseline: its nearest hero goes forward, and walls and the Minotaur move at random."""

    def __init__(self, race: Race, random: Random) -> None:
        self.race, self.engine, self.board, self.random = race, race.engine, race.board, random

    def choose(self, state: State, seat: int, roll: str) -> Action:
        if roll == WALL:
            return self.move_wall(state, seat)
        walks = {piece: self.engine.walk(state, piece, roll) for piece in self.engine.movers(state, seat, roll)}
        ends = {piece: cells for piece, walk in walks.items() if (cells := walk.destinations())}
        if not ends:
            return NO_ACTION
        if roll == MINOTAUR:
            return self.engine.minotaur, self.move_minotaur(state, seat, ends[self.engine.minotaur])
        return self.move_hero(state, seat, ends)

    def move_hero(self, state: State, seat: int, ends: dict[int, int]) -> Action:
        ground = self.race.ground(state)
        hero = min(ends, key=lambda hero: self.race.distance(seat, ground, 1 << state.pieces[hero]))
        return hero, any_bit(self.nearest(seat, ground, ends[hero])[1], self.random)

    def move_minotaur(self, state: State, seat: int, ends: int) -> int:
        return any_bit(ends, self.random)

    def move_wall(self, state: State, seat: int) -> Action:
        lifts = self.engine.lifts(state)
        for lift in self.random.choices(lifts, k=_RANDOM_WALL_TRIES) if lifts else ():
            if slots := self.engine.free_slots(state, lift):
                action = lift, any_bit(slots, self.random)
                if self.engine.is_legal(state, seat, WALL, action):
                    return action
        return self.random.choice(list(self.engine.actions(state, seat, WALL)))

    def nearest(self, seat: int, ground: int, cells: int) -> tuple[int, int]:
        """The least distance from home among the cells, and those that have it."""
        steps = self.race.distance(seat, ground, cells)
        return steps, cells if steps == self.race.shut_in else cells & self.race.field(seat, ground).rings[steps]


class Normal(Racer):
    """It walls the leader in, hunts with the Minotaur and keeps out of its reach."""

    def move_hero(self, state: State, seat: int, ends: dict[int, int]) -> Action:
        race, heroes = self.race, self.engine.heroes[seat]
        ground, reach = race.ground(state), self._minotaur_reach(state)
        misses = 1 - self.engine.tables.die.count(MINOTAUR) / len(self.engine.tables.die)
        risk = CAUTION * (1 - misses ** (len(self.engine.players) - 1))
        from_block = race.distance(seat, ground, 1 << OFF_GRID)

        def prospect(steps: int, cells: int) -> float:
            return steps + risk * max(from_block - steps, 0) if cells & reach else steps

        distances = race.distances(state, seat, ground)
        now = [prospect(steps, 1 << state.pieces[hero]) for hero, steps in zip(heroes, distances, strict=True)]
        options, scores = [], []
        for hero, cells in ends.items():
            if arrivals := cells & self.engine.home[hero]:
                if (arrival := self._best_arrival(state, seat, hero, arrivals)) is not None:
                    return hero, arrival
                cells = cells & ~arrivals or cells
            for part in filter(None, (cells & reach, cells & ~reach)):
                steps, closest = self.nearest(seat, ground, part)
                then = [prospect(steps, part) if other == hero else now[other - heroes[0]] for other in heroes]
                options.append((hero, closest))
                scores.append(-race.cost(then))
        hero, cells = options[best_first(scores, self.random)[0]]
        return hero, any_bit(cells, self.random)

    def _best_arrival(self, state: State, seat: int, hero: int, arrivals: int) -> int | None:
        """The space at home that is least in the way of those to follow; None if each would bar the door."""
        race, cells = self.race, list(bits(arrivals))
        ends = [self.engine.after(state, "1", (hero, cell)) for cell in cells]
        if self.engine.has_won(ends[0], seat):
            return self.random.choice(cells)
        best = best_first([-race.team_cost(end, seat, race.ground(end)) for end in ends], self.random)[0]
        without_walls = race.ground(ends[best]._replace(walls=0))
        return cells[best] if race.distance(seat, without_walls, 1 << OFF_GRID) < race.shut_in else None

    def move_minotaur(self, state: State, seat: int, ends: int) -> int:
        engine, board = self.engine, self.board
        ground, steps = board.green & ~board.covered(state.walls), engine.tables.minotaur_gait.steps
        hedges = engine.tables.minotaur_gait.hedges
        worths = self._capture_worths(state, seat)
        scores: defaultdict[int, float] = defaultdict(float)
        from_temple = {}
        for cell, worth in worths.items():
            from_temple[cell] = 0.0
            for away, ring in enumerate(islice(board.rings(1 << cell, ground, hedges), 3 * steps)):
                # The nearer, the harder to flee; beyond its reach the pull fades over two more moves.
                threat = THREAT * worth * (1 - away / steps / 4 if away <= steps else (3 - away / steps) / 5)
                if ring & ends:
                    for end in bits(ring & ends):
                        scores[end] += threat
                if not from_temple[cell] and ring & board.temple_exits:
                    from_temple[cell] = threat
        for cell, worth in worths.items():
            scores[cell] = worth + sum(from_temple.values()) - from_temple[cell]
        cells = list(bits(ends))
        return cells[best_first([scores[cell] for cell in cells], self.random)[0]]

    def move_wall(self, state: State, seat: int) -> Action:
        return best_wall_move(self.race, state, seat, self.random) or super().move_wall(state, seat)

    def _capture_worths(self, state: State, seat: int) -> dict[int, float]:
        """For the cell of each hero on green, what its capture would gain this seat."""
        race, ground, worths = self.race, self.race.ground(state), {}
        for team, interest in enumerate(race.interests(state, seat)):
            distances, from_block = race.distances(state, team, ground), race.distance(team, ground, 1 << OFF_GRID)
            for index, hero in enumerate(self.engine.heroes[team]):
                if self.board.green >> state.pieces[hero] & 1:
                    sent_back = [*distances[:index], from_block, *distances[index + 1 :]]
                    worths[state.pieces[hero]] = interest * (race.cost(sent_back) - race.cost(distances))
        return worths

    def _minotaur_reach(self, state: State) -> int:
        origin, walls = 1 << state.pieces[-1], self.board.covered(state.walls)
        return union(self.engine.walk_among(self.engine.minotaur, MINOTAUR, origin, walls).fronts())


NORMAL, RACER = "normal", "racer"
BOTS: dict[str, type[Racer]] = {NORMAL: Normal, RACER: Racer}


def parse_bot(name: str) -> str:
    bot = str(name).strip().lower()
    if bot not in BOTS:
        raise InputError(f"{name!r} is not a bot; the bots are {' and '.join(BOTS)}")
    return bot


def bot_move(position: Position, roll: str | int, bot: str = NORMAL, *, seed: int | None = None) -> Move:
    """What a bot would play for the team to move. It chooses between equal moves by `seed`, or else by chance."""
    face = parse_roll(roll)
    if face not in FACES:
        raise InputError(f"a bot needs a face of a die, not {face!r}")
    if winner := position.winner:
        raise IllegalMoveError(f"the game is over: {winner} has won")
    player = BOTS[parse_bot(bot)](Race(position.engine), Random(seed))
    return position.move_of(face, player.choose(position.state, position.seat, face))
