"""Turns and whole games, the strong bot that plays them out, and the tasks that Python can set."""

import math

from minotaurus.bots.kernel.bots import (
    hero_options,
    minotaur_options,
    prospect,
    racer_options,
    take_best,
    weigh_interests,
)
from minotaurus.bots.kernel.distances import ascending, begin_prowl, measure, prowl_from_minotaurs, steps_home
from minotaurus.bots.kernel.memory import (
    CAPTURES,
    FAR,
    FIRST_MASK_FLAG,
    FREE_PLAY,
    HEROES_PER_SEAT,
    HUNT,
    LANDINGS,
    MINOTAUR_HERE,
    MINOTAUR_ROLL,
    MOST_LOGGED,
    NOBODY,
    NORMAL,
    OCCUPIED,
    OFF_GRID,
    RACER,
    SEATS,
    SETTLED,
    SKIP_ROLL,
    STRONG,
    UNKNOWN_ROLL,
    WALL_ROLL,
    WALLED,
    Memory,
    below,
    cells_of,
    copy,
    gait_of,
    mix,
)
from minotaurus.bots.kernel.moves import (
    heroes_missing,
    land_wall,
    lift_wall,
    move_piece,
    note_protected_heroes,
    place,
    put_wall,
    trace,
    walk,
)
from minotaurus.bots.kernel.walls import best_lift, move_any_wall, move_best_wall, offer_landings

READ_TABLES, READ_STATE, PLAY_GAMES, CHOOSE, SHORTLIST, LIST_ENDS = range(6)

HERO_PLAN = (12, 2, 1)
MINOTAUR_PLAN = (12, 4, 2)
WALL_PLAN = (16, 6, 4)
"""The strong bot's candidates, the turns beyond a round for which it plays each out, and the multiple of its effort.

Longer playouts see more and are noisier. A wall's worth shows later than a hero's move's, and there is more to gain.
"""
_SLACK = 6.0
"""Added to a distance, as even the last step takes a roll."""
_ROUNDS_FORESEEN = 12
_USUAL_STEPS = 3
_FLIGHT = 0.3
"""The share of its steps by which a team gets away: it has several heroes to save, and the board has corners."""


def run(g: Memory, task: int) -> int:
    """The one way in. A task on a single move finds its seat, roll and source in `g.move`."""
    if task == READ_TABLES:
        _read_tables(g)
        return 0
    if task == READ_STATE:
        _read_state(g)
        return 0
    if task == PLAY_GAMES:
        for index in range(g.games):
            _play_game(g, index)
            if g.stopped:
                return index
        return g.games
    copy(g, g.start, g.now)
    g.random, g.risk = mix(g.seed, 0), _usual_risk(g)
    if task == LIST_ENDS:
        return _list_ends(g, g.move.roll, g.move.source)
    if task == SHORTLIST:
        return _shortlist(g, g.move.seat, g.move.roll, g.games)
    _choose(g, g.move.seat, g.move.roll, g.bots[0])
    return 0


def _read_tables(g: Memory) -> None:
    for side in range(SEATS + 1):
        g.entry_count[side] = 0
    for cell in range(g.size):
        flags = 0
        flag = FIRST_MASK_FLAG
        for index in range(g.mask_count):
            flags |= (g.masks[index][cell >> 3] >> (cell & 7) & 1) * flag
            flag <<= 1
        g.now.flags[cell], g.row[cell], g.column[cell] = flags, (cell - 1) // g.stride, (cell - 1) % g.stride
        for side in range(SEATS + 1):
            if flags & g.entry[side]:
                g.entries[side][g.entry_count[side]] = cell
                g.entry_count[side] += 1
    longest = 0
    for seat in range(g.seats):
        measure(g, seat)
        for cell in range(g.size):
            longest = max(longest, g.now.fields[seat][cell] if g.now.fields[seat][cell] < FAR else 0)
    g.shut_in = 3 * (longest + 2)
    for piece in range(g.pieces):
        g.now.pieces[piece] = OFF_GRID
    prowl_from_minotaurs(g, 3 * gait_of(g, 0, MINOTAUR_ROLL).steps)
    for cell in range(g.size):
        g.from_temple[cell] = g.away[cell] - 2 if g.away[cell] else -1
    begin_prowl(g)


def _read_state(g: Memory) -> None:
    """The pieces and walls of `g.now` are given, and become the start of each game."""
    for cell in range(g.size):
        g.now.flags[cell] &= ~(WALLED | OCCUPIED | SETTLED | MINOTAUR_HERE)
    for piece in range(g.pieces):
        place(g, piece, g.now.pieces[piece])
    for index in range(g.now.wall_count):
        for cell in cells_of(g, g.now.walls[index]):
            g.now.flags[cell] |= WALLED
    for seat in range(g.seats):
        measure(g, seat)
    copy(g, g.now, g.start)


def _list_ends(g: Memory, roll: int, source: int) -> int:
    if roll != WALL_ROLL:
        return walk(g, source, roll)
    note_protected_heroes(g)
    lift_wall(g, source)
    count = 0
    for slot in range(2 * g.size):
        if land_wall(g, source, slot):
            lift_wall(g, slot)
            g.ends[count] = slot
            count += 1
    return count


def _play_game(g: Memory, index: int) -> None:
    """A roll depends on the seed, the game and the turn alone, so that nothing a bot does can foresee or shift it."""
    number = g.first_game + index
    key = mix(g.seed, number)
    shift = g.alternates * (number // g.seats)
    seat = g.first_seat + g.rotates * number
    copy(g, g.start, g.now)
    g.winners[index], g.lengths[index], g.risk = NOBODY, 0, _usual_risk(g)
    for piece in range(g.pieces):
        g.came_from[piece] = OFF_GRID
    for other in range(g.seats):
        if heroes_missing(g, other) <= 0:
            g.winners[index] = NOBODY if g.goal == HUNT else other
            return
    for turn in range(g.max_turns):
        seat = seat % g.seats
        roll = UNKNOWN_ROLL
        if g.goal != FREE_PLAY:
            seat = g.script[turn].seat
            roll = g.script[turn].roll
            g.risk = _scripted_risk(g, turn)
        if g.goal == HUNT:
            _foresee_hunt(g, turn)
        if roll == UNKNOWN_ROLL:
            roll = g.die[mix(key, 2 * (g.first_turn + turn)) % 6]
        g.random = mix(key, 2 * (g.first_turn + turn) + 1)
        g.lengths[index] = turn + 1
        _choose(g, seat, roll, g.bots[(seat + shift) % g.bot_count])
        if g.keeps_log:
            entry = g.log[turn % MOST_LOGGED]
            entry.seat = seat
            entry.roll = roll
            entry.source = g.move.source
            entry.target = g.move.target
        if g.goal == HUNT and seat == g.asker and g.victim != NOBODY and g.is_target[g.victim // HEROES_PER_SEAT]:
            g.winners[index] = seat
            return
        if g.stopped or heroes_missing(g, seat) <= 0:
            g.winners[index] = NOBODY if g.goal == HUNT else seat
            return
        seat += 1


def _usual_risk(g: Memory) -> float:
    safe = 1.0
    for _ in range(g.seats - 1):
        safe *= 1 - g.minotaur_chance
    return 1 - safe


def _scripted_risk(g: Memory, turn: int) -> float:
    safe = 1.0
    for later in range(turn + 1, 0 if g.helping else g.max_turns):
        if g.script[later].seat == g.script[turn].seat:
            break
        roll = g.script[later].roll
        safe *= 0.0 if roll == MINOTAUR_ROLL else 1 - g.minotaur_chance if roll == UNKNOWN_ROLL else 1.0
    return 1 - safe


def _foresee_hunt(g: Memory, turn: int) -> None:
    """Sets the steps that the hunter's rolls give the Minotaur against those that the mover's give it to flee."""
    seat = g.script[turn].seat
    steps = gait_of(g, 0, MINOTAUR_ROLL).steps
    gained = 0.0
    safe = 1.0
    fled = False
    g.feared = 0.0
    for later in range(turn + 1, min(g.max_turns, turn + _ROUNDS_FORESEEN * g.seats)):
        mover = g.script[later].seat
        roll = g.script[later].roll
        if mover == g.asker:
            chance = 1.0 if roll == MINOTAUR_ROLL else g.minotaur_chance if roll == UNKNOWN_ROLL else 0.0
            gained += chance * steps
            g.feared = max(g.feared, gained)
            safe *= 1.0 if fled else 1 - chance
        elif mover == seat and not g.helping and (roll < WALL_ROLL or roll == UNKNOWN_ROLL):
            gained -= _FLIGHT * (gait_of(g, seat * HEROES_PER_SEAT, roll).steps if roll < WALL_ROLL else _USUAL_STEPS)
            fled = True
    g.peril = 1 - safe


def _choose(g: Memory, seat: int, roll: int, bot: int) -> None:
    """Plays the bot's move, and leaves it in `g.move`."""
    if bot == STRONG and roll != SKIP_ROLL:
        _look_ahead(g, seat, roll)
    else:
        _take_turn(g, seat, roll, bot, g.keeps_heat != 0)


def _take_turn(g: Memory, seat: int, roll: int, bot: int, counted: bool) -> None:
    g.move.source = g.move.target = g.victim = NOBODY
    g.option_count = 0
    if roll == WALL_ROLL:
        note_protected_heroes(g)
        if bot == RACER:
            move_any_wall(g)
        else:
            move_best_wall(g, seat)
        if counted and g.move.source != NOBODY:
            _count(g, seat, roll, g.move.source, g.move.target)
        return
    if roll == SKIP_ROLL:
        return
    if bot == RACER:
        racer_options(g, seat, roll)
    elif roll == MINOTAUR_ROLL:
        minotaur_options(g, seat, False)
    else:
        hero_options(g, seat, roll, False)
    if g.option_count:
        best = g.options[take_best(g)]
        if counted:
            _count(g, seat, roll, best.source, best.target)
        move_piece(g, best.source, best.target)


def _count(g: Memory, seat: int, roll: int, source: int, target: int) -> None:
    """Adds a move to the heat maps; a piece's before it is made."""
    if roll == WALL_ROLL:
        for cell in cells_of(g, target):
            g.heat[LANDINGS][cell] += 1
    elif roll == MINOTAUR_ROLL:
        g.heat[CAPTURES][target] += g.now.flags[target] & OCCUPIED != 0
    else:
        if g.walker != source:
            walk(g, source, roll)
        for step in range(trace(g, source, roll, target)):
            g.heat[seat][g.path[step + 1]] += 1


def _make(g: Memory, roll: int, source: int, target: int) -> bool:
    """False, with nothing changed, for a wall that may not land there."""
    g.victim = NOBODY
    if roll != WALL_ROLL:
        move_piece(g, source, target)
        return True
    note_protected_heroes(g)
    lift_wall(g, source)
    if land_wall(g, source, target):
        return True
    put_wall(g, source)
    return False


def _shortlist(g: Memory, seat: int, roll: int, most: int) -> int:
    """Puts legal moves in `g.candidates`, the normal bot's own first and then those that it likes best."""
    copy(g, g.now, g.before_move)
    _take_turn(g, seat, roll, NORMAL, False)
    copy(g, g.before_move, g.now)
    if g.move.source == NOBODY:
        return 0
    g.candidates[0].source, g.candidates[0].target, g.option_count, count = g.move.source, g.move.target, 0, 1
    if roll == WALL_ROLL:
        weigh_interests(g, seat)
        lift = g.move.source
        for second in range(2):
            if lift != NOBODY:
                offered = g.option_count
                lift_wall(g, lift)
                offer_landings(g, seat, lift, True)
                put_wall(g, lift)
                for index in range(offered, g.option_count):
                    g.options[index].score -= second
            lift = best_lift(g, seat, lift)
    elif roll == MINOTAUR_ROLL:
        minotaur_options(g, seat, True)
    else:
        hero_options(g, seat, roll, True)
    while g.option_count and count < most:
        option = g.options[take_best(g)]
        new = True
        for index in range(count):
            new &= g.candidates[index].source != option.source or g.candidates[index].target != option.target
        if new and roll == WALL_ROLL:
            new = _make(g, roll, option.source, option.target)
            copy(g, g.before_move, g.now)
        g.candidates[count].source = option.source
        g.candidates[count].target = option.target
        count += new
    return count


def _look_ahead(g: Memory, seat: int, roll: int) -> None:
    """Plays each candidate out a few turns with the same dice, drops the worse half, and so on until one is left."""
    most, beyond, effort = WALL_PLAN if roll == WALL_ROLL else MINOTAUR_PLAN if roll == MINOTAUR_ROLL else HERO_PLAN
    # With several rivals the normal bot is too timid, as each has other heroes to catch. This one fears only one roll.
    usual_risk = g.risk
    g.risk = g.minotaur_chance
    count = _shortlist(g, seat, roll, most)
    horizon = g.seats + beyond
    played = 0
    rounds = 1
    key = below(g, 1 << 30)
    while count - 1 >> rounds > 0:
        rounds += 1
    for index in range(count):
        g.candidates[index].score = 0.0
    while count > 1 and not g.stopped:
        games = max(effort * g.effort // (rounds * count * horizon), 1)
        for index in range(count):
            candidate = g.candidates[index]
            _make(g, roll, candidate.source, candidate.target)
            if heroes_missing(g, seat) <= 0:
                candidate.score += 2.0 * games
            else:
                copy(g, g.now, g.after_move)
                for number in range(played, played if g.stopped else played + games):
                    candidate.score += _play_out(g, seat, horizon, key, number)
            copy(g, g.before_move, g.now)
        g.option_count = count
        for index in range(count):
            option = g.options[index]
            candidate = g.candidates[index]
            option.source = candidate.source
            option.target = candidate.target
            option.score = candidate.score
        count = (count + 1) // 2
        played = played + games
        for index in range(count):
            option = g.options[take_best(g)]
            candidate = g.candidates[index]
            candidate.source = option.source
            candidate.target = option.target
            candidate.score = option.score
    g.move.source = g.move.target = g.victim = g.walker = NOBODY
    g.risk = usual_risk
    if count:
        if g.keeps_heat:
            _count(g, seat, roll, g.candidates[0].source, g.candidates[0].target)
        _make(g, roll, g.candidates[0].source, g.candidates[0].target)


def _play_out(g: Memory, seat: int, horizon: int, key: int, number: int) -> float:
    """The seat's chance after a few more turns. Any six games in a row have every face at each turn."""
    copy(g, g.after_move, g.now)
    dice = mix(key, number // 6)
    mover = seat
    for turn in range(horizon):
        mover = (mover + 1) % g.seats
        chance = mix(dice, turn)
        g.random, g.risk = mix(chance, number), g.minotaur_chance if mover == seat else _usual_risk(g)
        _take_turn(g, mover, g.die[(chance % 6 + (number if chance & 64 else -number)) % 6], NORMAL, False)
        if heroes_missing(g, mover) <= 0:
            return 1.0 if mover == seat else 0.0
    g.risk = g.minotaur_chance
    return _chance(g, seat, (mover + 1) % g.seats)


def _chance(g: Memory, seat: int, to_move: int) -> float:
    """By the distances and the order of play. The powers were fitted to games between normal bots."""
    own = 0.0
    total = 0.0
    tempo = 1.0
    for order in range(g.seats):
        other = (to_move + order) % g.seats
        first = other * HEROES_PER_SEAT
        one = prospect(g, other, g.now.pieces[first])
        two = prospect(g, other, g.now.pieces[first + 1])
        # At equal distances, the team with the longer route has more of its obstacles behind it, and wins more.
        route = min(steps_home(g, other, other, OFF_GRID), g.shut_in / 2) + _SLACK
        strength = tempo * route * route
        last = 0.0
        for rank, steps in enumerate(ascending(one, two, prospect(g, other, g.now.pieces[first + 2]))):
            if rank < g.needed[other]:
                last = steps + _SLACK
                strength *= _SLACK * _SLACK / (last * last)
        strength /= math.sqrt(last)
        own = strength if other == seat else own
        total = total + strength
        tempo = tempo * (1 - 0.45 / g.seats)
    return own / total
