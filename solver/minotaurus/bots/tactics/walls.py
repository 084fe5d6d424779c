"""The normal bot's wall goes where it costs the leader most, against what it costs the mover.

There are some ten thousand wall moves, so it first picks the wall to lift, and then weighs only a few landings that
lie across all the shortest ways of a rival's hero.
"""

from minotaurus.board.bitboard import Bitboard, Cells, Slots, bits, union
from minotaurus.bots.survey import Survey
from minotaurus.bots.tactics.decision import DECISIVE, Decision
from minotaurus.game.distances import UNREACHABLE
from minotaurus.game.engine import FROM_SPARES, State

NO_LIFT = -1

LANDINGS_WEIGHED = 8
LANDINGS_WEIGHED_WIDELY = 60
HEROES_AIMED_AT = 2
GOOD_WALL = 1.0
"""Once a landing gains so many steps, no other hero is aimed at."""
EARLY = 0.05
"""What each step earlier on the rival's way adds to a wall: the rival has less time to move it."""
LEAST_INTEREST = 0.15
"""A team that matters less than this is left out of the sums."""

_NEAR_HOME = 3
_WIDEST_NARROWS = 3


def best_lift(decision: Decision, interests: list[float], shunned: int = NO_LIFT) -> int:
    """The wall that is most in the mover's own way; else a spare; else one that is in no rival's way."""
    survey = decision.survey
    board = survey.atlas.board
    friend = decision.aim.asker if decision.aim.helping else decision.seat
    best = NO_LIFT
    best_gain = -DECISIVE
    if survey.state.spares > 0 and shunned != FROM_SPARES:
        best = FROM_SPARES
        best_gain = 0.0
    in_the_way: list[Slots | None] = [None for _ in interests]

    def steps_saved(team: int, lift: int) -> float:
        suspects = in_the_way[team]
        if suspects is None:
            suspects = _walls_in_the_way(survey, team)
            in_the_way[team] = suspects
        if not suspects >> lift & 1:
            return 0.0
        return survey.cost(team) - survey.cost_over(team, survey.ground | board.covered(1 << lift))

    walls = list(bits(survey.state.walls))
    first = decision.luck.below(len(walls))
    for index in range(len(walls)):
        lift = walls[(first + index) % len(walls)]
        if lift == shunned:
            continue
        gain = -interests[friend] * steps_saved(friend, lift)
        for team, interest in enumerate(interests):
            if gain > best_gain and team != friend and interest >= LEAST_INTEREST:
                gain -= interest * steps_saved(team, lift)
        if gain > best_gain:
            best = lift
            best_gain = gain
    return best


def _walls_in_the_way(survey: Survey, seat: int) -> Slots:
    """The walls without which one of the seat's heroes might have a shorter way. No other wall is worth a trial.

    The heroes walk through the walls, each with as many steps as it needs now. Where one comes out nearer to home
    than the steps that it has left, a wall has saved it something.
    """
    board = survey.atlas.board
    heroes = survey.engine.heroes[seat]
    farthest = max(survey.ring_of(hero) for hero in heroes)
    if farthest >= UNREACHABLE:
        return survey.state.walls
    if not any(survey.has_detour(hero) for hero in heroes):
        return 0
    rings = survey.home_map(seat).rings
    nearer = union(rings[steps] for steps in range(min(farthest, len(rings))))
    front: Cells = 0
    exits: Cells = 0
    for steps_left in reversed(range(1, farthest + 1)):
        for hero in heroes:
            if survey.ring_of(hero) == steps_left:
                front |= survey.setting_out(hero)
        nearer &= ~rings[steps_left - 1]
        front = board.spread(front) & (survey.ground | survey.walled)
        exits |= front & nearer
        front &= ~nearer
    return survey.state.walls & board.slots_touching(board.spread(exits))


def without_wall(survey: Survey, lift: int) -> Survey:
    """The survey of the board while that wall is in hand."""
    state = survey.state
    return Survey(survey.atlas, State(state.pieces, state.walls & ~(1 << lift), state.spares))


class Landings:
    """Weighs the places for one lifted wall. The route rule has not been asked about them."""

    _decision: Decision
    _interests: list[float]
    _lift: int
    _survey: Survey
    _board: Bitboard
    _free: Slots
    _ways: list[Cells | None]
    """For each seat, the cells of all its heroes' shortest ways."""
    _handicap: float

    def __init__(self, decision: Decision, interests: list[float], lift: int, handicap: float = 0.0) -> None:
        """`handicap` is taken off every score."""
        self._decision = decision
        self._interests = interests
        self._lift = lift
        self._survey = without_wall(decision.survey, lift)
        self._board = decision.survey.atlas.board
        self._free = decision.survey.engine.free_slots(decision.survey.state, lift)
        self._ways = [None for _ in interests]
        self._handicap = handicap

    def offer(self) -> None:
        """Offers landings in the way of the heroes that matter most, and one anywhere."""
        widely = self._decision.widely
        luck = self._decision.luck
        left = LANDINGS_WEIGHED_WIDELY if widely else LANDINGS_WEIGHED
        best = -DECISIVE
        for rank, hero in enumerate(self._quarries()):
            rival = self._survey.engine.seat_of(hero)
            layers = self._layers(hero)
            cuts = self._cuts(layers)
            while cuts and left > 0:
                slot = luck.one_of(cuts)
                cuts ^= 1 << slot
                left -= 1
                best = max(best, self._weigh(rival, slot, -DECISIVE if widely else best))
            if rank == 0 and (widely or best <= 0):
                # Where no one wall lengthens the way, one near the rival's home prepares for the next.
                near_home = self._free & self._board.slots_touching(union(layers[-_NEAR_HOME - 1 :]))
                if near_home:
                    self._weigh(rival, luck.one_of(near_home), -DECISIVE)
            if left == 0 or (best >= GOOD_WALL and not widely):
                break
        if self._free and (widely or best <= 0):
            slot = luck.one_of(self._free)
            self._decision.offer(self._lift, slot, self._score_for_others(-1, slot) - 0.01 - self._handicap)

    def _quarries(self) -> list[int]:
        """The rivals' heroes whose steps matter most. Of equals, the one nearer home."""
        survey = self._survey
        worths: list[tuple[float, int]] = []
        for hero in range(survey.engine.minotaur):
            interest = self._interests[survey.engine.seat_of(hero)]
            if interest > 0 and 0 < survey.ring_of(hero) < UNREACHABLE:
                steps = survey.steps(hero)
                # The slope of the team's cost says how much this hero counts in it.
                slope = (survey.cost_with(hero, steps + 1e-3) - survey.cost_with(hero, steps - 1e-3)) * 500
                worths.append((interest * slope - steps * 1e-4 + self._decision.luck.tie_break(), hero))
        worths.sort(key=lambda pair: -pair[0])
        count = 2 * HEROES_AIMED_AT if self._decision.widely else HEROES_AIMED_AT
        return [hero for _, hero in worths[:count]]

    def _layers(self, hero: int) -> list[Cells]:
        """Where the hero's shortest ways can be after each number of steps, up to home."""
        steps = self._survey.ring_of(hero)
        rings = self._survey.home_map(self._survey.engine.seat_of(hero)).rings
        layers = [self._survey.setting_out(hero) & rings[steps]]
        for steps_left in reversed(range(steps)):
            layers.append(self._board.spread(layers[-1]) & rings[steps_left])
        return layers

    def _cuts(self, layers: list[Cells]) -> Slots:
        """The free slots that lie across all the shortest ways."""
        board = self._board
        chokepoints: Cells = 0
        cuts: Slots = 0
        for index in range(len(layers) - 1):
            layer = layers[index]
            width = layer.bit_count()
            if width == 1:
                chokepoints |= layer
            elif width <= _WIDEST_NARROWS:
                # One end of the wall takes a cell of this layer, and the other the only way on from the rest of it.
                for cell in bits(layer):
                    onward = board.spread(layer ^ (1 << cell)) & layers[index + 1]
                    if onward.bit_count() == 1:
                        cuts |= board.slots_within(onward | (1 << cell))
        return (cuts | board.slots_touching(chokepoints)) & self._free

    def _weigh(self, rival: int, slot: int, to_beat: float) -> float:
        """Offers the landing. The other teams count only if what it costs the rival could make it the best."""
        wall = self._board.covered(1 << slot)
        score = self._interests[rival] * self._steps_lost(rival, wall)
        if score >= to_beat:
            score += self._score_for_others(rival, slot)
        bonus = 0.0
        if score > 0:
            bonus = EARLY * self._survey.home_map(rival).nearest(wall)
        self._decision.offer(self._lift, slot, score + bonus - self._handicap)
        return score

    def _score_for_others(self, rival: int, slot: int) -> float:
        score = 0.0
        for team, interest in enumerate(self._interests):
            if team != rival and abs(interest) >= LEAST_INTEREST and self._lies_on_ways(slot, team):
                score += interest * self._steps_lost(team, self._board.covered(1 << slot))
        return score

    def _lies_on_ways(self, slot: int, team: int) -> bool:
        one, other = self._board.cells_under(slot)
        if not (self._survey.may_pass(team, one) or self._survey.may_pass(team, other)):
            return False
        ways = self._ways_of(team)
        return bool(ways >> one & 1 or ways >> other & 1)

    def _steps_lost(self, team: int, wall: Cells) -> float:
        return self._survey.cost_over(team, self._survey.ground & ~wall) - self._survey.cost(team)

    def _ways_of(self, team: int) -> Cells:
        ways = self._ways[team]
        if ways is None:
            ways = self._survey.shortest_ways(team)
            self._ways[team] = ways
        return ways
