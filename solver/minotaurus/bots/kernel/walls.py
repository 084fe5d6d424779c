"""The bots' wall moves. There are some ten thousand, so the normal bot weighs only those that cut a shortest way."""

from minotaurus.bots.kernel.bots import DECISIVE, offer, take_best, weigh_interests
from minotaurus.bots.kernel.distances import (
    begin_trial,
    close_cells,
    cost_with,
    could_pass,
    open_cells,
    prowl_from_minotaurs,
    steps_home,
    team_cost,
)
from minotaurus.bots.kernel.memory import (
    CELLS,
    FAR,
    FROM_SPARES,
    HEROES_PER_SEAT,
    HUNT,
    MINOTAUR_ROLL,
    NOBODY,
    TRIAL,
    WALLED,
    Memory,
    apart,
    around,
    below,
    beside,
    cells_of,
    gait_of,
    slot_of,
)
from minotaurus.bots.kernel.moves import fits, land_wall, lift_wall, put_wall

LANDINGS_WEIGHED = 10
CHASES_WEIGHED = 24
HEROES_AIMED_AT = 2
EARLY = 0.05
"""What each step earlier on the rival's way adds to a wall: the rival has less time to move it."""
LEAST_INTEREST = 0.1
"""A team that matters less than this is left out of the sums."""
SHIELD = 100.0
"""In a hunt, the Minotaur's way counts for more than any hero's."""

_RANDOM_TRIES = 60


def move_any_wall(g: Memory) -> None:
    """At random; where that keeps failing, the first legal move from a random place on."""
    lifts = g.now.wall_count + (g.now.spares > 0)
    slots = 2 * g.size
    for index in range(lifts):
        g.cuts[index] = g.now.walls[index] if index < g.now.wall_count else FROM_SPARES
    first = below(g, lifts)
    for index in range(lifts):
        lift = g.cuts[(first + index) % lifts]
        start = below(g, slots)
        lift_wall(g, lift)
        for attempt in range(_RANDOM_TRIES + slots):
            slot = below(g, slots) if attempt < _RANDOM_TRIES else (start + attempt) % slots
            if g.stopped or land_wall(g, lift, slot):
                return
        put_wall(g, lift)


def move_best_wall(g: Memory, seat: int) -> None:
    """Where it costs the leader most, against what it costs the mover."""
    weigh_interests(g, seat)
    hunts = g.goal == HUNT and (seat == g.asker or g.helping != 0)
    lift = _lift_for_minotaur(g) if hunts else NOBODY
    if lift == NOBODY:
        lift = best_lift(g, seat, NOBODY)
    if lift == NOBODY:
        return
    lift_wall(g, lift)
    offer_landings(g, seat, lift, False)
    if g.goal == HUNT:
        _weigh_chases(g, -SHIELD if hunts else SHIELD)
    while g.option_count:
        if land_wall(g, lift, g.options[take_best(g)].target):
            return
    put_wall(g, lift)
    move_any_wall(g)


def best_lift(g: Memory, seat: int, shunned: int) -> int:
    """The wall that is most in the seat's own way; else a spare; else one that is in no rival's."""
    count = g.now.wall_count
    best = NOBODY
    best_gain = -DECISIVE
    if g.now.spares > 0 and shunned != FROM_SPARES:
        best = FROM_SPARES
        best_gain = 0.0
    first = below(g, count)
    friend = g.asker if g.helping else seat
    for index in range(count):
        lift = g.now.walls[(first + index) % count]
        gain = -g.interest[friend] * _steps_saved(g, friend, lift) if lift != shunned else -DECISIVE
        for team in range(g.seats):
            if gain > best_gain and team != friend and g.interest[team] >= LEAST_INTEREST:
                gain -= g.interest[team] * _steps_saved(g, team, lift)
        if gain > best_gain:
            best = lift
            best_gain = gain
    return best


def _steps_saved(g: Memory, seat: int, lift: int) -> float:
    one, other = cells_of(g, lift)
    distance = g.now.fields[seat]
    nearest = FAR
    farthest = 0
    for cell in (one, other):
        for near in around(g, cell):
            if near and distance[near] >= 0:
                nearest = min(nearest, distance[near])
                farthest = max(farthest, distance[near])
    if farthest <= nearest + 2 or not (
        could_pass(g, seat, one, nearest + 2) or could_pass(g, seat, other, nearest + 2)
    ):
        return 0.0
    begin_trial(g, seat)
    open_cells(g, TRIAL, seat, one, other)
    return team_cost(g, seat, seat) - team_cost(g, TRIAL, seat)


def _steps_lost(g: Memory, seat: int, slot: int) -> float:
    one, other = cells_of(g, slot)
    distance = g.now.fields[seat]
    if not (could_pass(g, seat, one, distance[one]) or could_pass(g, seat, other, distance[other])):
        return 0.0
    begin_trial(g, seat)
    close_cells(g, TRIAL, seat, one, other)
    return team_cost(g, TRIAL, seat) - team_cost(g, seat, seat)


def offer_landings(g: Memory, seat: int, lift: int, widely: bool) -> None:
    """For the wall in hand. The route rule has not been asked about them."""
    if g.goal == HUNT:
        _offer_shields(g, seat, lift)
    for hero in range(g.heroes):
        team = hero // HEROES_PER_SEAT
        steps = steps_home(g, team, team, g.now.pieces[hero])
        # The cost's slope says how much this hero counts in its team. Of equals, the nearer is the quarry.
        weight = cost_with(g, team, hero, steps + 1e-3) - cost_with(g, team, hero, steps - 1e-3)
        worth = g.interest[team] * weight * 500 - steps * 1e-4 + below(g, 1000) * 1e-9
        g.worth[hero] = worth if g.interest[team] > 0 and 0 < steps < g.shut_in else -DECISIVE
    left = 60 if widely else LANDINGS_WEIGHED
    best = -DECISIVE
    for rank in range(2 * HEROES_AIMED_AT if widely else HEROES_AIMED_AT):
        quarry = 0
        for hero in range(g.heroes):
            quarry = hero if g.worth[hero] > g.worth[quarry] else quarry
        if g.worth[quarry] == -DECISIVE or not left:
            break
        g.worth[quarry] = -DECISIVE
        rival = quarry // HEROES_PER_SEAT
        near_home = _find_cuts(g, quarry, lift, widely)
        while g.cut_count and left:
            index = below(g, g.cut_count)
            g.cut_count = g.cut_count - 1
            left = left - 1
            best = max(best, _weigh_landing(g, rival, lift, g.cuts[index], -DECISIVE if widely else best))
            g.cuts[index] = g.cuts[g.cut_count]
        if near_home and rank == 0 and (widely or best <= 0):
            # Where no one wall lengthens the way, one near the rival's home prepares for the next.
            _weigh_landing(g, rival, lift, near_home, -DECISIVE)
    for _ in range(_RANDOM_TRIES):
        slot = below(g, 2 * g.size)
        if fits(g, lift, slot):
            offer(g, lift, slot, -0.01 + (_weigh_for_others(g, NOBODY, slot) if widely or best <= 0 else 0.0))
            return


def _weigh_landing(g: Memory, rival: int, lift: int, slot: int, to_beat: float) -> float:
    """The other teams count only if what it costs the rival could make it the best."""
    score = g.interest[rival] * _steps_lost(g, rival, slot)
    score += _weigh_for_others(g, rival, slot) if score >= to_beat else 0.0
    one, other = cells_of(g, slot)
    from_home = min(g.now.fields[rival][one], g.now.fields[rival][other])
    offer(g, lift, slot, score + EARLY * from_home * (score > 0))
    return score


def _weigh_for_others(g: Memory, rival: int, slot: int) -> float:
    score = 0.0
    for team in range(g.seats):
        if team != rival and abs(g.interest[team]) >= LEAST_INTEREST:
            score += g.interest[team] * _steps_lost(g, team, slot)
    return score


def _find_cuts(g: Memory, hero: int, lift: int, widely: bool) -> int:
    """Lists in `g.cuts` slots that lie across all the hero's shortest ways, and gives one more near their end, or 0.

    A *layer* is where those ways can be after some number of steps.
    """
    seat = hero // HEROES_PER_SEAT
    origin = g.now.pieces[hero]
    distance = g.now.fields[seat]
    head = 0
    tail = 0
    near_home = 0
    seen = 0
    left = distance[origin] - (origin == 0)
    for index in range(1 if origin else g.entry_count[seat]):
        cell = origin if origin else g.entries[seat][index]
        if distance[cell] == left:
            g.queue[tail] = cell
            tail += 1
    g.cut_count = 0
    while left > 0 and g.cut_count < CELLS // 2:
        last = tail
        left = left - 1
        for index in range(head, last):
            for near in around(g, g.queue[index]):
                if near:
                    new = (distance[near] == left) & (g.queued[near] == 0)
                    g.queue[tail] = near
                    g.queued[near] |= new
                    tail += new
        for index in range(head, min(last, head + 200) if last - head <= 3 or left < 3 else head):
            cell = g.queue[index]
            beyond = _only_way_on(g, seat, head, last, cell) if 1 < last - head <= 3 else 0
            if beyond and apart(g, cell, beyond) == 1 and fits(g, lift, slot_of(g, cell, beyond)):
                g.cuts[g.cut_count] = slot_of(g, cell, beyond)
                g.cut_count += 1
            ties = 0
            for near in beside(g, cell):
                if (last - head == 1 or left < 3) and fits(g, lift, slot_of(g, cell, near)):
                    seen = seen + (left < 3)
                    ties = ties + 1
                    if left < 3 and below(g, seen) == 0:
                        near_home = slot_of(g, cell, near)
                    if widely or (last - head == 1 and ties == 1):
                        g.cut_count += 1
                    if widely or (last - head == 1 and below(g, ties) == 0):
                        g.cuts[g.cut_count - 1] = slot_of(g, cell, near)
        head = last
    for index in range(tail):
        g.queued[g.queue[index]] = 0
    return near_home


def _only_way_on(g: Memory, seat: int, head: int, tail: int, shunned: int) -> int:
    """The cell to which all the rest of a layer lead, if there is only one; else 0."""
    distance = g.now.fields[seat]
    found = 0
    for index in range(head, tail):
        cell = g.queue[index]
        for near in around(g, cell):
            if near and cell != shunned and distance[near] == distance[cell] - 1:
                if found and near != found:
                    return 0
                found = near
    return found


def _offer_shields(g: Memory, seat: int, lift: int) -> None:
    """In a hunt, a defender's wall goes between the Minotaur and a target, and any other's behind the target."""
    prowl_from_minotaurs(g, 3 * gait_of(g, 0, MINOTAUR_ROLL).steps)
    for hero in range(g.heroes):
        cell = g.now.pieces[hero]
        if not g.is_target[hero // HEROES_PER_SEAT] or not g.away[cell]:
            continue
        if seat == g.asker or g.helping:
            for behind in beside(g, cell):
                if g.away[behind] > g.away[cell]:
                    _offer_across(g, lift, behind, 1 / g.away[cell])
            continue
        danger = -g.away[cell]
        while g.away[cell] > 2:
            wanted = g.away[cell] - 1
            ways = 0
            for near in beside(g, cell):
                if g.away[near] == wanted:
                    cell = near
                    ways = ways + 1
            _offer_across(g, lift, cell, SHIELD + danger - ways / 4)


def _offer_across(g: Memory, lift: int, cell: int, score: float) -> None:
    for near in beside(g, cell):
        if fits(g, lift, slot_of(g, cell, near)):
            offer(g, lift, slot_of(g, cell, near), score)


def _chase(g: Memory, toggled: int) -> int:
    """A Minotaur's steps to the nearest target, were a wall put on that slot or taken off it; 0 changes none."""
    farthest = 3 * gait_of(g, 0, MINOTAUR_ROLL).steps
    _toggle(g, toggled)
    prowl_from_minotaurs(g, farthest)
    _toggle(g, toggled)
    nearest = farthest + 1
    for hero in range(g.heroes):
        if g.is_target[hero // HEROES_PER_SEAT] and g.away[g.now.pieces[hero]]:
            nearest = min(nearest, g.away[g.now.pieces[hero]] - 1)
    return nearest


def _toggle(g: Memory, slot: int) -> None:
    if slot:
        for cell in cells_of(g, slot):
            g.now.flags[cell] ^= WALLED


def _lift_for_minotaur(g: Memory) -> int:
    """The wall that keeps it longest from a target, or NOBODY."""
    best = NOBODY
    least = _chase(g, 0)
    for index in range(g.now.wall_count):
        if (steps := _chase(g, g.now.walls[index])) < least:
            best = g.now.walls[index]
            least = steps
    return best


def _weigh_chases(g: Memory, worth: float) -> None:
    """Keeps the best landings on offer, and adds so much for each step that they add to the Minotaur's way."""
    steps = _chase(g, 0)
    count = min(g.option_count, CHASES_WEIGHED)
    # `take_best` leaves them at the end of the list.
    for _ in range(count):
        take_best(g)
    for index in range(count):
        kept = g.options[index]
        taken = g.options[g.option_count + index]
        kept.score = taken.score + worth * (_chase(g, taken.target) - steps)
        kept.target = taken.target
    g.option_count = count
