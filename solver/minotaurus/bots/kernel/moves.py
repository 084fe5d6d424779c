"""The rules, read from the tables. A property test holds the legal moves equal to the engine's."""

from minotaurus.bots.kernel.distances import close_cells, connected, open_cells, settle
from minotaurus.bots.kernel.memory import (
    FAR,
    FROM_SPARES,
    HEROES_PER_SEAT,
    MINOTAUR_HERE,
    MINOTAUR_ROLL,
    NOBODY,
    OCCUPIED,
    OFF_GRID,
    SEATS,
    SETTLED,
    WALLED,
    Memory,
    around,
    below,
    cells_of,
    gait_of,
)


def is_home(g: Memory, hero: int) -> bool:
    return g.now.flags[g.now.pieces[hero]] & g.home[hero // HEROES_PER_SEAT] != 0


def heroes_missing(g: Memory, seat: int) -> int:
    """How many more the seat must bring home."""
    first = seat * HEROES_PER_SEAT
    return g.needed[seat] - is_home(g, first) - is_home(g, first + 1) - is_home(g, first + 2)


def may_move(g: Memory, piece: int) -> bool:
    """Of several pieces on the block or in the temple, the first stands for all."""
    for other in range(g.heroes if piece >= g.heroes else piece - piece % HEROES_PER_SEAT, piece):
        if g.now.pieces[other] == g.now.pieces[piece]:
            return False
    return piece >= g.heroes or not is_home(g, piece)


def walk(g: Memory, piece: int, roll: int) -> int:
    """Lists in `g.ends` where the piece may end, and counts them."""
    gait = gait_of(g, piece, roll)
    origin = g.now.pieces[piece]
    prey = OCCUPIED if roll == MINOTAUR_ROLL else 0
    was = g.now.flags[origin]
    g.now.flags[origin] = was & ~(OCCUPIED | MINOTAUR_HERE) if gait.retrace else was | WALLED
    _spread(g, piece, roll)
    count = 0
    for index in range(g.walked):
        node = g.front[index]
        cell = node >> 1
        steps = g.steps_to[node]
        other_steps = g.steps_to[node ^ 1]
        flags = g.now.flags[cell]
        if flags & (gait.hedges | OCCUPIED ^ prey):
            continue
        shortest = other_steps == 0 or steps < other_steps
        if flags & (gait.stops | prey):
            legal = shortest
        elif (gait.steps - steps) & 1:
            legal = False
        elif gait.retrace:
            # Spare steps go to and fro, which needs a cell to go back to.
            legal = origin != OFF_GRID or steps > 1 or trace(g, piece, roll, cell) > 0
        else:
            legal = (shortest and steps == gait.steps) or trace(g, piece, roll, cell) > 0
        g.ends[count] = cell
        count += legal
    g.now.flags[origin] = was
    return count


def _spread(g: Memory, piece: int, roll: int) -> None:
    """Finds the fewest odd and the fewest even steps to each cell; with a passage, a cell can have both."""
    for index in range(g.walked):
        g.steps_to[g.front[index]] = 0
    gait = gait_of(g, piece, roll)
    origin = g.now.pieces[piece]
    head = 0
    tail = 0
    prey = OCCUPIED if roll == MINOTAUR_ROLL else 0
    obstacles = WALLED | MINOTAUR_HERE | (0 if prey or gait.passes_heroes else OCCUPIED)
    ground = gait.ground
    hedges = gait.hedges
    ways = 4 + gait.takes_passages
    if origin:
        g.front[0] = 2 * origin
        tail = 1
    elif gait.leaves:
        side = SEATS if prey else piece // HEROES_PER_SEAT
        for index in range(g.entry_count[side]):
            cell = g.entries[side][index]
            if not g.now.flags[cell] & obstacles:
                g.front[tail] = 2 * cell + 1
                g.steps_to[2 * cell + 1] = 1
                tail += 1
    for step in range(1 if origin else 2, gait.steps + 1):
        last = tail
        for index in range(head, last):
            cell = g.front[index] >> 1
            here = g.now.flags[cell]
            allowed = 0 if here & prey else ground if here & hedges else ground | hedges
            for way, near in enumerate(around(g, cell)):
                if way < ways:
                    flags = g.now.flags[near]
                    node = 2 * near + (step & 1)
                    new = (flags & allowed != 0) & (flags & obstacles == 0) & (g.steps_to[node] == 0)
                    g.front[tail] = node
                    g.steps_to[node] += new * step
                    tail += new
        head = last
    if origin:
        tail -= 1
        g.front[0] = g.front[tail]
    g.walker = piece
    g.walked = tail


def trace(g: Memory, piece: int, roll: int, end: int) -> int:
    """After `walk`, puts a random path to the end in `g.path`, from index 1 on. Gives its length, or 0 for none."""
    gait = gait_of(g, piece, roll)
    prey = OCCUPIED if roll == MINOTAUR_ROLL else 0
    length = gait.steps
    if g.now.flags[end] & (gait.stops | prey):
        even = g.steps_to[2 * end]
        odd = g.steps_to[2 * end + 1]
        length = min(even, odd) if even and odd else even + odd
    step = length
    g.path[step], g.tried[step], g.order[step] = end, 0, below(g, 20)
    while 1 < step <= length:
        if g.tried[step] == 5:
            step += 1
            continue
        # Twenty orders of the five ways, in which each way comes before each other equally often.
        cell = g.path[step]
        way = (g.order[step] + g.tried[step] * (g.order[step] // 5 + 1)) % 5
        g.tried[step] += 1
        near = around(g, cell)[way] if way < 4 or gait.takes_passages else OFF_GRID
        barred = prey | g.now.flags[cell] & gait.hedges
        fits = 0 < g.steps_to[2 * near + (step - 1) % 2] < step and not g.now.flags[near] & barred
        for later in range(step, length + 1 if fits and not gait.retrace else 0):
            fits &= g.path[later] != near
        if fits:
            step -= 1
            g.path[step], g.tried[step], g.order[step] = near, 0, below(g, 20)
    return length if step == 1 else 0


def hero_at(g: Memory, cell: int) -> int:
    for hero in range(g.heroes if g.now.flags[cell] & OCCUPIED else 0):
        if g.now.pieces[hero] == cell:
            return hero
    return NOBODY


def place(g: Memory, piece: int, cell: int) -> None:
    """Sets the flags, but mends no field."""
    g.now.pieces[piece] = cell
    if cell and piece >= g.heroes:
        g.now.flags[cell] |= MINOTAUR_HERE
    elif cell and g.now.flags[cell] & g.blocks_on[piece // HEROES_PER_SEAT]:
        g.now.flags[cell] |= OCCUPIED | SETTLED if is_home(g, piece) else OCCUPIED


def move_piece(g: Memory, piece: int, end: int) -> None:
    g.now.flags[g.now.pieces[piece]] &= ~(OCCUPIED | MINOTAUR_HERE)
    g.move.source, g.move.target, g.came_from[piece] = piece, end, g.now.pieces[piece]
    if piece >= g.heroes:
        g.victim = hero_at(g, end)
        g.knows_reach = 0
        if g.victim != NOBODY:
            g.now.flags[end] &= ~OCCUPIED
            g.now.pieces[g.victim] = end = OFF_GRID
    place(g, piece, end)
    if g.now.flags[end] & SETTLED and heroes_missing(g, piece // HEROES_PER_SEAT) > 0:
        for seat in range(g.seats):
            settle(g, seat, seat, end)


def lift_wall(g: Memory, slot: int) -> None:
    if slot == FROM_SPARES:
        g.now.spares -= 1
        return
    g.now.wall_count -= 1
    for index in range(g.now.wall_count):
        if g.now.walls[index] == slot:
            g.now.walls[index] = g.now.walls[g.now.wall_count]
    one, other = cells_of(g, slot)
    g.now.flags[one] &= ~WALLED
    g.now.flags[other] &= ~WALLED
    g.knows_reach = 0
    for seat in range(g.seats):
        open_cells(g, seat, seat, one, other)


def put_wall(g: Memory, slot: int) -> None:
    """Undoes `lift_wall`."""
    if slot == FROM_SPARES:
        g.now.spares += 1
        return
    g.now.walls[g.now.wall_count] = slot
    g.now.wall_count += 1
    one, other = cells_of(g, slot)
    g.now.flags[one] |= WALLED
    g.now.flags[other] |= WALLED
    g.knows_reach = 0
    for seat in range(g.seats):
        close_cells(g, seat, seat, one, other)


def is_free(g: Memory, cell: int) -> bool:
    return g.now.flags[cell] & (g.wall_ground | WALLED | OCCUPIED | MINOTAUR_HERE) == g.wall_ground


def fits(g: Memory, lift: int, slot: int) -> bool:
    """Whether the wall in hand has room there, before the route rule has its say."""
    one, other = cells_of(g, slot)
    return slot != lift and is_free(g, one) and is_free(g, other)


def has_way(g: Memory, seat: int, origin: int) -> bool:
    """As the route rule sees it. A field also goes round the heroes that are home, so only its yes is sure."""
    return g.now.fields[seat][origin] < FAR or connected(g, seat, origin, WALLED)


def note_protected_heroes(g: Memory) -> None:
    """Before a wall is lifted: who has a way home that it must leave."""
    g.protected = 0
    for hero in range(g.heroes if g.protects_heroes else 0):
        if g.now.pieces[hero] and not is_home(g, hero) and has_way(g, hero // HEROES_PER_SEAT, g.now.pieces[hero]):
            g.protected |= 1 << hero


def land_wall(g: Memory, lift: int, slot: int) -> bool:
    """Puts the wall in hand down, if that is legal."""
    if not fits(g, lift, slot):
        return False
    put_wall(g, slot)
    legal = True
    for seat in range(g.seats):
        legal = legal and has_way(g, seat, OFF_GRID)
    for hero in range(g.heroes if g.protected else 0):
        if g.protected >> hero & 1:
            legal = legal and has_way(g, hero // HEROES_PER_SEAT, g.now.pieces[hero])
    if legal:
        g.move.source = lift
        g.move.target = slot
    else:
        lift_wall(g, slot)
    return legal
