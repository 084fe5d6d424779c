"""How far each team is from winning, and each hero from the Minotaur: the measures by which bots judge a move.

A *field* has each cell's steps to one seat's area, round walls and heroes that are home, and the block's at `OFF_GRID`.
A wall changes few of them, so fields are mended and not measured again.
"""

from minotaurus.bots.kernel.memory import (
    CLOSED,
    FAR,
    HEROES_PER_SEAT,
    MINOTAUR_ROLL,
    OFF_GRID,
    SEATS,
    SETTLED,
    TRIAL,
    WALLED,
    Memory,
    apart,
    around,
    beside,
    gait_of,
)

RESERVE_WEIGHTS = 0.15, 0.05
"""What the heroes beyond those needed to win count for: they take over when the first is captured or walled in."""

_POSITIVE = 2**15 - 1
"""A mask that turns CLOSED into a distance beyond FAR."""


def measure(g: Memory, seat: int) -> None:
    distance = g.now.fields[seat]
    count = 0
    for cell in range(g.size):
        flags = g.now.flags[cell]
        distance[cell] = FAR if _is_open(g, flags) else CLOSED
        if flags & g.home[seat] and not flags & SETTLED:
            distance[cell] = 0
            g.orphans[count] = cell
            g.were[count] = 0
            count += 1
    _relax(g, seat, seat, count)


def _is_open(g: Memory, flags: int) -> bool:
    return flags & g.walkable != 0 and not flags & (WALLED if g.gaits[0].passes_heroes else WALLED | SETTLED)


def _relax(g: Memory, field: int, seat: int, sources: int) -> None:
    """Passes the distances of the first `g.orphans`, which are sorted, on to all the cells that they bring nearer."""
    distance = g.now.fields[field]
    taken = 0
    head = 0
    tail = 0
    while taken < sources or head < tail:
        if taken < sources and (head == tail or g.were[taken] <= distance[g.queue[head]]):
            cell = g.orphans[taken]
            taken += 1
        else:
            cell = g.queue[head]
            head += 1
        onward = distance[cell] + 1
        for near in around(g, cell):
            if near:
                # No branch: which neighbours are new cannot be predicted.
                was = distance[near]
                distance[near] = min(was, onward)
                g.queue[tail] = near
                tail += was > onward
    nearest = FAR - 1
    for index in range(g.entry_count[seat]):
        nearest = min(nearest, distance[g.entries[seat][index]] & _POSITIVE)
    distance[OFF_GRID] = nearest + 1


def _add_source(g: Memory, field: int, sources: int, cell: int) -> int:
    """Measures the cell by its neighbours and, if one has a way home, sorts it in among the sources."""
    steps = _by_neighbours(g, field, cell)
    index = sources
    g.now.fields[field][cell] = steps
    if steps == FAR:
        return sources
    while index and g.were[index - 1] > steps:
        g.orphans[index], g.were[index] = g.orphans[index - 1], g.were[index - 1]
        index -= 1
    g.orphans[index] = cell
    g.were[index] = steps
    return sources + 1


def _by_neighbours(g: Memory, field: int, cell: int) -> int:
    distance = g.now.fields[field]
    nearest = distance[g.passage[cell]] & _POSITIVE if g.passage[cell] else FAR
    for near in beside(g, cell):
        nearest = min(nearest, distance[near] & _POSITIVE)
    return min(nearest + 1, FAR)


def close_cells(g: Memory, field: int, seat: int, one: int, other: int) -> None:
    """The cells whose every shortest way led through these two are orphans, and are measured again from the rest."""
    distance = g.now.fields[field]
    head = 0
    tail = 2
    edges = 0
    g.orphans[0] = one
    g.orphans[1] = other
    g.were[0] = distance[one]
    g.were[1] = distance[other]
    distance[one] = distance[other] = CLOSED
    while head < tail:
        cell = g.orphans[head]
        child = g.were[head] + 1
        nearest = FAR
        for near in around(g, cell):
            if near:
                if distance[near] == child and _by_neighbours(g, field, near) > child:
                    g.orphans[tail] = near
                    g.were[tail] = child
                    distance[near] = FAR
                    tail += 1
                nearest = min(nearest, distance[near] & _POSITIVE)
        g.queue[edges] = cell
        edges += (nearest < FAR) & (head > 1)
        head += 1
    sources = 0
    for index in range(edges):
        sources = _add_source(g, field, sources, g.queue[index])
    _relax(g, field, seat, sources)


def open_cells(g: Memory, field: int, seat: int, one: int, other: int) -> None:
    """Neither is a cell where the seat's heroes can come home."""
    _relax(g, field, seat, _add_source(g, field, _add_source(g, field, 0, one), other))


def settle(g: Memory, field: int, seat: int, cell: int) -> None:
    """A hero that blocks has come home to the cell."""
    close_cells(g, field, seat, cell, cell)
    if g.gaits[0].passes_heroes:
        open_cells(g, field, seat, cell, cell)


def begin_trial(g: Memory, seat: int) -> None:
    for cell in range(g.size):
        g.now.fields[TRIAL][cell] = g.now.fields[seat][cell]


def connected(g: Memory, seat: int, origin: int, obstacles: int) -> bool:
    """Whether a way leads from a cell, or from the block, to the seat's area, past all but cells with these flags."""
    head = 0
    tail = 0
    found = False
    for index in range(1 if origin else g.entry_count[seat]):
        cell = origin if origin else g.entries[seat][index]
        if not g.now.flags[cell] & obstacles:
            g.queue[tail] = cell
            g.queued[cell] = 1
            tail += 1
    while head < tail and not found:
        cell = g.queue[head]
        head += 1
        found = g.now.flags[cell] & g.home[seat] != 0
        for near in around(g, cell):
            if g.now.flags[near] & g.walkable and not g.now.flags[near] & obstacles and not g.queued[near]:
                g.queue[tail] = near
                g.queued[near] = 1
                tail += 1
    for index in range(tail):
        g.queued[g.queue[index]] = 0
    return found


def steps_home(g: Memory, field: int, seat: int, cell: int) -> float:
    if g.now.flags[cell] & g.home[seat]:
        return 0.0
    steps = g.now.fields[field][cell] & _POSITIVE
    return (steps if steps < FAR else g.shut_in) + (0.0 if cell else g.wait_on_block)


def ascending(one: float, two: float, three: float) -> tuple[float, float, float]:
    return min(one, two, three), max(min(one, two), min(max(one, two), three)), max(one, two, three)


def race_cost(g: Memory, seat: int, one: float, two: float, three: float) -> float:
    """The steps that a team has still to go, given its heroes' distances."""
    first, middle, last = ascending(one, two, three)
    if g.needed[seat] == 1:
        return first + RESERVE_WEIGHTS[0] * middle + RESERVE_WEIGHTS[1] * last
    return first + middle + (RESERVE_WEIGHTS[0] if g.needed[seat] == 2 else 1.0) * last


def cost_with(g: Memory, field: int, hero: int, steps: float) -> float:
    """Its team's cost, were the hero so far from home."""
    seat = hero // HEROES_PER_SEAT
    first = seat * HEROES_PER_SEAT
    one = steps_home(g, field, seat, g.now.pieces[first + (hero == first)])
    other = steps_home(g, field, seat, g.now.pieces[first + 2 - (hero == first + 2)])
    return race_cost(g, seat, steps, one, other)


def team_cost(g: Memory, field: int, seat: int) -> float:
    hero = seat * HEROES_PER_SEAT
    return cost_with(g, field, hero, steps_home(g, field, seat, g.now.pieces[hero]))


def could_pass(g: Memory, seat: int, cell: int, steps: int) -> bool:
    """False if a way through the cell, with so many steps after it, is too long for each of the seat's heroes."""
    if g.has_passages:
        return True
    on_block = False
    for hero in range(seat * HEROES_PER_SEAT, (seat + 1) * HEROES_PER_SEAT):
        at = g.now.pieces[hero]
        on_block |= at == OFF_GRID
        if at and apart(g, at, cell) + steps <= g.now.fields[seat][at]:
            return True
    for index in range(g.entry_count[seat] if on_block else 0):
        if apart(g, g.entries[seat][index], cell) + steps < g.now.fields[seat][OFF_GRID]:
            return True
    return False


def begin_prowl(g: Memory) -> None:
    for index in range(g.prowl_tail):
        g.away[g.prowled[index]] = 0
    g.prowl_head = g.prowl_tail = g.knows_reach = 0


def prowl_from(g: Memory, cell: int, steps: int) -> None:
    if not g.away[cell] and not g.now.flags[cell] & WALLED:
        g.away[cell] = steps + 1
        g.prowled[g.prowl_tail] = cell
        g.prowl_tail += 1


def prowl(g: Memory, steps: int) -> None:
    """Measures a Minotaur's ways as far as this, as if no piece stood in them."""
    gait = gait_of(g, 0, MINOTAUR_ROLL)
    ground = gait.ground
    hedges = gait.hedges
    head = g.prowl_head
    tail = g.prowl_tail
    while head < tail and g.away[g.prowled[head]] <= steps:
        cell = g.prowled[head]
        head += 1
        onward = g.away[cell] + 1
        allowed = ground if g.now.flags[cell] & hedges else ground | hedges
        for near in beside(g, cell):
            flags = g.now.flags[near]
            # No branch: which neighbours are new cannot be predicted.
            new = (flags & allowed != 0) & (flags & WALLED == 0) & (g.away[near] == 0)
            g.prowled[tail] = near
            g.away[near] += new * onward
            tail += new
    g.prowl_head = head
    g.prowl_tail = tail


def prowl_from_minotaurs(g: Memory, steps: int) -> None:
    begin_prowl(g)
    in_temple = False
    for piece in range(g.heroes, g.pieces):
        in_temple |= g.now.pieces[piece] == OFF_GRID
        if g.now.pieces[piece]:
            prowl_from(g, g.now.pieces[piece], 0)
    for index in range(g.entry_count[SEATS] if in_temple else 0):
        prowl_from(g, g.entries[SEATS][index], 1)
    prowl(g, steps)


def in_reach(g: Memory, cell: int) -> bool:
    """Whether a Minotaur could get to the cell in one move."""
    if not g.knows_reach:
        prowl_from_minotaurs(g, gait_of(g, 0, MINOTAUR_ROLL).steps)
        g.knows_reach = 1
    return g.away[cell] != 0
