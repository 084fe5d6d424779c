"""The normal bot's wall move. There are some ten thousand, so it weighs only those that cut a shortest way."""

from collections.abc import Iterator
from random import Random

from minotaurus.board.bitboard import any_bit, bits
from minotaurus.game.engine import FROM_SPARES, Action, State
from minotaurus.game.rolls import WALL
from minotaurus.play.race import Race, best_first

LANDINGS_WEIGHED = 14
HEROES_AIMED_AT = 2
LEAST_INTEREST = 0.1
"""A team that matters less than this is left out of the sums."""


def best_wall_move(race: Race, state: State, seat: int, random: Random) -> Action | None:
    """None if no move that was weighed is legal."""
    engine, board = race.engine, race.board
    if not engine.lifts(state):
        return None
    interests = race.interests(state, seat)
    teams = [(team, interest) for team, interest in enumerate(interests) if abs(interest) >= LEAST_INTEREST]

    def standing(ground: int) -> float:
        return sum(interest * race.team_cost(state, team, ground) for team, interest in teams)

    ground = race.ground(state)
    lifts = _lifts_by_own_gain(race, state, seat, ground, random)
    now, lift, best = standing(ground), lifts[0][1], None
    for gain, candidate in lifts:
        if best is not None and best >= now + gain - 1e-6:
            break
        score = now if candidate == FROM_SPARES else standing(ground | board.covered(1 << candidate))
        if best is None or score > best:
            lift, best = candidate, score
    if lift != FROM_SPARES:
        ground |= board.covered(1 << lift)

    free, narrows = engine.free_slots(state, lift), 0
    landings: list[int] = []
    for team, hero in _quarry(race, state, interests, ground, random):
        layers = race.field(team, ground).layers(state.pieces[hero])
        cuts = list(bits(_cutting_slots(race, layers) & free))
        landings += random.sample(cuts, min(len(cuts), LANDINGS_WEIGHED - len(landings)))
        narrows = narrows or board.slots_touching(sum(layers[-4:])) & free
    # Where no one wall lengthens the way, one near the rival's home prepares for the next.
    landings += [any_bit(slots, random) for slots in (narrows, free) if slots]
    scores = [standing(ground & ~board.covered(1 << slot)) for slot in landings]
    scores[-1:] = [score - 0.01 for score in scores[-1:]]
    moves = ((lift, landings[index]) for index in best_first(scores, random))
    return next((move for move in moves if engine.is_legal(state, seat, WALL, move)), None)


def _lifts_by_own_gain(race: Race, state: State, seat: int, ground: int, random: Random) -> list[tuple[float, int]]:
    """Each wall that could be lifted, with the steps that this saves the seat; the most first, then a spare."""
    board, cost = race.board, race.team_cost(state, seat, ground)
    hindered = race.team_cost(state, seat, ground | board.covered(state.walls)) < cost
    gains = []
    for lift in race.engine.lifts(state):
        opens = hindered and lift != FROM_SPARES
        gains.append((cost - race.team_cost(state, seat, ground | board.covered(1 << lift)) if opens else 0.0, lift))
    return sorted(gains, key=lambda pair: (-pair[0], pair[1] != FROM_SPARES, random.random()))


def _quarry(race: Race, state: State, interests: list[float], ground: int, random: Random) -> Iterator[tuple[int, int]]:
    """The (seat, hero) pairs most worth delaying."""
    heroes, worths = [], []
    for team, interest in enumerate(interests):
        if interest > 0:
            ranked = sorted(zip(race.distances(state, team, ground), race.engine.heroes[team], strict=True))
            for weight, (steps, hero) in zip(race.weights, ranked, strict=True):
                if 0 < steps < race.shut_in:
                    heroes.append((team, hero))
                    worths.append(interest * weight - steps * 1e-4)
    return (heroes[index] for index in best_first(worths, random)[:HEROES_AIMED_AT])


def _cutting_slots(race: Race, layers: list[int]) -> int:
    """The slots that lie across every way through the layers. A wall's two cells are never in the same layer."""
    board, cuts = race.board, 0
    for layer, following in zip(layers, [*layers[1:], 0], strict=True):
        if layer.bit_count() == 1:
            cuts |= board.slots_touching(layer)
        elif layer.bit_count() <= 3:
            for cell in bits(layer):
                others_lead_to = board.spread(layer ^ 1 << cell) & following
                if others_lead_to.bit_count() == 1:
                    cuts |= board.slots_within(1 << cell | others_lead_to)
    return cuts
