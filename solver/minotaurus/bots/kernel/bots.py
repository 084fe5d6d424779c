"""The racer and the normal bot. In a game, each sees the position and its own roll, and nothing of the rolls to come.

The normal bot puts moves into `g.options` with a score in steps. With `widely` it offers more, for a look ahead.
"""

from minotaurus.bots.kernel.distances import (
    begin_prowl,
    begin_trial,
    connected,
    cost_with,
    in_reach,
    prowl,
    prowl_from,
    prowl_from_minotaurs,
    race_cost,
    settle,
    steps_home,
    team_cost,
)
from minotaurus.bots.kernel.memory import (
    FREE_PLAY,
    HEROES_PER_SEAT,
    HUNT,
    MINOTAUR_ROLL,
    MOST_OPTIONS,
    NOBODY,
    OFF_GRID,
    SETTLED,
    TRIAL,
    Memory,
    apart,
    below,
    beside,
    gait_of,
)
from minotaurus.bots.kernel.moves import hero_at, heroes_missing, may_move, walk

CAUTION = 0.6
"""How much of the expected loss by capture counts against a space in the Minotaur's reach."""
THREAT = 0.3
"""What having a hero in the Minotaur's reach is worth, against capturing it."""
DECISIVE = 1e6
"""A score beyond any count of steps."""
CAUGHT = 200.0
FEAR = 0.5
DITHERING = 2.0
HOMECOMING = 6.0
"""In a hunt, in steps: a capture, each step too near the Minotaur, a step back to the last space, and getting home."""
MARGIN = 1.4
"""The hunted keep further off than the rolls demand, as a wall may be moved."""


def offer(g: Memory, source: int, target: int, score: float) -> None:
    if g.option_count < MOST_OPTIONS:
        option = g.options[g.option_count]
        option.source = source
        option.target = target
        option.score = score + below(g, 1 << 20) * 1e-12
        g.option_count += 1


def take_best(g: Memory) -> int:
    """Takes the best option off the list, and gives the index where it can still be read."""
    best = 0
    for index in range(1, g.option_count):
        if g.options[index].score > g.options[best].score:
            best = index
    g.option_count -= 1
    taken = g.options[best]
    last = g.options[g.option_count]
    taken.source, last.source = last.source, taken.source
    taken.target, last.target = last.target, taken.target
    taken.score, last.score = last.score, taken.score
    return g.option_count


def weigh_interests(g: Memory, seat: int) -> None:
    """What a step more for each team is worth to this seat: -1 for its own, and most for the leader's."""
    total = 0.0
    for other in range(g.seats):
        cost = team_cost(g, other, other)
        spared = g.goal == HUNT and not g.is_target[other]
        g.interest[other] = 0.0 if other == seat or spared else 1 / (cost * cost * cost)
        total += g.interest[other]
    for other in range(g.seats):
        if g.goal == FREE_PLAY or (seat == g.asker and not g.helping):
            g.interest[other] = -1.0 if other == seat else g.interest[other] / total
        elif other == g.asker:
            g.interest[other] = -1.0 if g.helping else 1.0
        else:
            g.interest[other] = -0.3 if other == seat and not g.helping else 0.0


def racer_options(g: Memory, seat: int, roll: int) -> None:
    """Its nearest hero goes forward, and a Minotaur goes anywhere."""
    hunts = roll == MINOTAUR_ROLL
    first = g.heroes if hunts else seat * HEROES_PER_SEAT
    for piece in range(first, g.pieces if hunts else first + HEROES_PER_SEAT):
        count = walk(g, piece, roll) if may_move(g, piece) else 0
        if count and hunts:
            offer(g, piece, g.ends[below(g, count)], 0.0)
        elif count:
            offer(g, piece, _nearest_end(g, seat, count, False, False), -steps_home(g, seat, seat, g.now.pieces[piece]))


def _nearest_end(g: Memory, seat: int, count: int, by_reach: bool, exposed: bool) -> int:
    """One of the ends nearest to home; with `by_reach`, of those in the Minotaur's reach or of those out of it."""
    distance = g.now.fields[seat]
    nearest = OFF_GRID
    least = 1 << 20
    ties = 0
    for index in range(count):
        end = g.ends[index]
        if distance[end] <= least and not (by_reach and in_reach(g, end) != exposed):
            ties = ties + 1 if distance[end] == least else 1
            least = distance[end]
            if ties == 1 or below(g, ties) == 0:
                nearest = end
    return nearest


def hero_options(g: Memory, seat: int, roll: int, widely: bool) -> None:
    """It goes forward, but out of the Minotaur's reach if that is worth the steps."""
    first = seat * HEROES_PER_SEAT
    if g.goal != FREE_PLAY and (g.goal == HUNT or (g.helping and seat != g.asker)):
        _bystander_options(g, seat, roll)
        return
    gait = gait_of(g, first, roll)
    turn = below(g, HEROES_PER_SEAT)
    best = -DECISIVE
    for index in range(HEROES_PER_SEAT):
        g.prospects[index] = prospect(g, seat, g.now.pieces[first + index])
    for index in range(HEROES_PER_SEAT):
        # The most that moving each hero could score. Taken in that order, most turns need to walk only one.
        cell = g.now.pieces[first + index]
        left = steps_home(g, seat, seat, cell) - (0.0 if cell else g.wait_on_block) - gait.steps
        hope = DECISIVE if widely or gait.hedges or left <= 0 else _score(g, seat, index, left)
        g.hopes[index] = hope if may_move(g, first + index) else -DECISIVE
    while True:
        chosen = turn
        for index in ((turn + 1) % HEROES_PER_SEAT, (turn + 2) % HEROES_PER_SEAT):
            chosen = index if g.hopes[index] > g.hopes[chosen] else chosen
        if g.hopes[chosen] <= (-DECISIVE if widely else best):
            return
        g.hopes[chosen] = -DECISIVE
        best = max(best, _offer_walks(g, first + chosen, roll, widely))


def prospect(g: Memory, seat: int, cell: int) -> float:
    """The steps home, and in the Minotaur's reach also what a capture is expected to cost."""
    steps = steps_home(g, seat, seat, cell)
    if cell and in_reach(g, cell):
        return steps + CAUTION * g.risk * max(steps_home(g, seat, seat, OFF_GRID) - steps, 0.0)
    return steps


def _score(g: Memory, seat: int, index: int, steps: float) -> float:
    """Of a move that gives the seat's hero this prospect."""
    one = g.prospects[(index + 1) % HEROES_PER_SEAT]
    other = g.prospects[(index + 2) % HEROES_PER_SEAT]
    return -race_cost(g, seat, steps, one, other)


def _offer_walks(g: Memory, hero: int, roll: int, widely: bool) -> float:
    """Gives the best score."""
    seat = hero // HEROES_PER_SEAT
    count = 0
    best = -DECISIVE
    for index in range(walk(g, hero, roll)):
        end = g.ends[index]
        if g.now.flags[end] & g.home[seat]:
            score = _arrival_score(g, hero, end)
            offer(g, hero, end, score)
            best = max(best, score)
        else:
            g.ends[count] = end
            count += 1
    for index in range(count if widely else 2):
        end = g.ends[index] if widely else _nearest_end(g, seat, count, True, index == 0)
        if end:
            score = _score(g, seat, hero % HEROES_PER_SEAT, prospect(g, seat, end))
            offer(g, hero, end, score)
            best = max(best, score)
    return best


def _arrival_score(g: Memory, hero: int, end: int) -> float:
    """Home is best, on the space that is least in the way of those to follow, unless that bars the door for good."""
    seat = hero // HEROES_PER_SEAT
    flags = g.now.flags[end]
    if heroes_missing(g, seat) == 1 or not flags & g.blocks_on[seat]:
        return DECISIVE
    begin_trial(g, seat)
    settle(g, TRIAL, seat, end)
    score = DECISIVE - cost_with(g, TRIAL, hero, 0.0)
    if steps_home(g, TRIAL, seat, OFF_GRID) >= g.shut_in and not g.gaits[0].passes_heroes:
        g.now.flags[end] = flags | SETTLED
        score = score if connected(g, seat, OFF_GRID, SETTLED) else -DECISIVE / 2
        g.now.flags[end] = flags
    return score


def _bystander_options(g: Memory, seat: int, roll: int) -> None:
    """For heroes whose aim is not to win: those in a hunt, and a helper's."""
    prowl_from_minotaurs(g, 3 * gait_of(g, 0, MINOTAUR_ROLL).steps)
    for hero in range(seat * HEROES_PER_SEAT, (seat + 1) * HEROES_PER_SEAT):
        best = OFF_GRID
        best_score = 0.0
        origin = g.now.pieces[hero]
        held = _standing(g, seat, origin)
        for index in range(walk(g, hero, roll) if may_move(g, hero) else 0):
            end = g.ends[index]
            score = below(g, 1000) * 1e-6 + _standing(g, seat, end) - held
            if g.now.flags[end] & g.home[seat] and heroes_missing(g, seat) == 1:
                score += DECISIVE if seat != g.asker and not g.helping else -DECISIVE
            elif g.goal == HUNT:
                # Of equal moves, the leading hero's, and not to where it is or has just been.
                score -= 0.01 * steps_home(g, seat, seat, origin) + DITHERING * (end == g.came_from[hero])
                score -= 2 * DITHERING * (end == origin)
            if not best or score > best_score:
                best = end
                best_score = score
        if best:
            offer(g, hero, best, best_score)


def _standing(g: Memory, seat: int, cell: int) -> float:
    """What it is worth to a bystander to have a hero there, in steps. A helper in a race keeps back."""
    steps = steps_home(g, seat, seat, cell)
    away = g.away[cell] - 1
    reach = gait_of(g, 0, MINOTAUR_ROLL).steps
    if g.goal != HUNT:
        return steps
    if g.now.flags[cell] & g.home[seat]:
        return HOMECOMING
    if away < 0:
        return -steps
    if not g.is_target[seat]:
        # A defender that captures the hunter's hero also sends the Minotaur back to the temple.
        return -steps - (g.risk * reach * (away <= reach) + reach * _bars_minotaur(g, cell) if seat == g.asker else 0.0)
    if g.helping:
        return CAUGHT * reach * _pull(g, away) - 0.01 * steps
    # Squared, so that the hero in most danger flees first.
    too_near = max(g.feared * MARGIN - away, 0.0)
    return -steps - CAUGHT * g.peril * (away <= reach) - FEAR * too_near * too_near


def _bars_minotaur(g: Memory, cell: int) -> bool:
    """Whether the cell looks to be on a shortest way to a target."""
    for hero in range(g.heroes):
        prey = g.now.pieces[hero]
        if g.is_target[hero // HEROES_PER_SEAT] and g.away[cell] + apart(g, cell, prey) <= g.away[prey]:
            return True
    return False


def _pull(g: Memory, away: int) -> float:
    """The nearer a Minotaur, the harder it is to flee. Beyond its reach the pull fades over two more moves."""
    moves = away / gait_of(g, 0, MINOTAUR_ROLL).steps
    return 0.0 if away < 0 or moves >= 3 else THREAT * (1 - moves / 4 if moves <= 1 else (3 - moves) / 5)


def minotaur_options(g: Memory, seat: int, widely: bool) -> None:
    """It captures the hero with most to lose, or closes in on it."""
    _weigh_prey(g, seat)
    from_temple = 0.0
    for hero in range(g.heroes):
        from_temple += g.worth[hero] * _pull(g, g.from_temple[g.now.pieces[hero]])
    for piece in range(g.heroes, g.pieces):
        count = walk(g, piece, MINOTAUR_ROLL) if may_move(g, piece) else 0
        begin_prowl(g)
        # What it threatens where it stands is given up, which matters when there is a choice of Minotaurs.
        held = _threat(g, g.now.pieces[piece], 0) if g.now.pieces[piece] else from_temple
        best = 0.0
        for index in range(count):
            end = g.ends[index]
            victim = hero_at(g, end)
            if victim == NOBODY:
                prowl_from(g, end, 0)
                continue
            score = from_temple + g.worth[victim] * (1 - _pull(g, g.from_temple[end]))
            if g.goal == HUNT and g.is_target[victim // HEROES_PER_SEAT]:
                score = DECISIVE if seat == g.asker else -DECISIVE if g.helping else score
            offer(g, piece, end, score - held)
            best = max(best, score)
        if g.prowl_tail:
            _offer_approaches(g, piece, best, held, widely)


def _weigh_prey(g: Memory, seat: int) -> None:
    """What the capture of each hero would gain this seat."""
    weigh_interests(g, seat)
    ground = gait_of(g, 0, MINOTAUR_ROLL).ground
    for hero in range(g.heroes):
        team = hero // HEROES_PER_SEAT
        if not g.now.flags[g.now.pieces[hero]] & ground:
            g.worth[hero] = 0.0
        elif g.goal == HUNT and team == g.asker:
            # To the hunter's side, a short cut by way of the temple, if a roll is left to use it.
            g.worth[hero] = (-0.1 if g.peril else -1.0) if seat == g.asker or g.helping else 0.05
        elif g.goal == HUNT:
            g.worth[hero] = g.is_target[team] * (1.0 if seat == g.asker or g.helping else -1.0)
        else:
            sent_back = cost_with(g, team, hero, steps_home(g, team, team, OFF_GRID))
            g.worth[hero] = g.interest[team] * (sent_back - team_cost(g, team, team))


def _offer_approaches(g: Memory, piece: int, best: float, held: float, widely: bool) -> None:
    """Prowls out from all the Minotaur's ends at once, and offers the nearest to each hero that is worth it."""
    ends = g.prowl_tail
    away = 0
    hope = DECISIVE
    while hope > (0.0 if widely else 0.7 * best) and g.prowl_head < g.prowl_tail:
        away += 1
        prowl(g, away)
        pull = _pull(g, away)
        hope = 0.0
        for hero in range(g.heroes):
            cell = g.now.pieces[hero]
            if g.worth[hero] > 0 and g.away[cell] == away + 1:
                for _ in range(3 if widely else 1):
                    end = _prowl_back(g, cell)
                    score = _threat(g, end, away)
                    offer(g, piece, end, score - held)
                    best = max(best, score)
            elif not g.away[cell]:
                hope = max(hope, g.worth[hero] * pull)
    for _ in range(30 if g.goal == HUNT else 12 if widely else 3):
        end = g.prowled[below(g, ends)]
        aimless = _aimlessness(g, piece, end) if g.goal == HUNT else 0.0
        offer(g, piece, end, _threat(g, end, away) - held - 1e-3 - aimless)


def _aimlessness(g: Memory, piece: int, end: int) -> float:
    """Breaks ties in a hunt: a Minotaur with nobody near goes towards a rival's hero, or its block."""
    nearest = 1.0 if end == g.now.pieces[piece] else 0.5
    for hero in range(g.heroes if nearest < 1 else 0):
        team = hero // HEROES_PER_SEAT
        cell = g.now.pieces[hero]
        if g.interest[team] > 0 and not g.now.flags[cell] & g.home[team]:
            nearest = min(nearest, apart(g, end, cell if cell else g.entries[team][0]) / 1000)
    return nearest / 100


def _prowl_back(g: Memory, cell: int) -> int:
    while g.away[cell] > 1:
        wanted = g.away[cell] - 1
        ties = 0
        for near in beside(g, cell):
            if g.away[near] == wanted:
                ties += 1
                if ties == 1 or below(g, ties) == 0:
                    cell = near
    return cell


def _threat(g: Memory, end: int, prowled: int) -> float:
    """Of a Minotaur there. A hero is at least as far as the rows and columns say, and as the prowl has found."""
    threat = 0.0
    for hero in range(g.heroes):
        if g.worth[hero]:
            cell = g.now.pieces[hero]
            at_least = g.away[cell] - 1 if g.away[cell] else prowled + 1
            threat += g.worth[hero] * _pull(g, max(at_least, apart(g, end, cell)))
    return threat
