"""A move of a game in plain words, for advice and recaps: what was done, and what it is good for.

There is no question or proof here, so only what can be counted on the board is said.
"""

from minotaurus.board.bitboard import OFF_GRID, Cells, union
from minotaurus.explain.places import place_of
from minotaurus.game.corrections import action_of_turn
from minotaurus.game.distances import UNREACHABLE, distances_home, distances_to
from minotaurus.game.engine import FROM_SPARES, NO_ACTION, Action, Engine, State
from minotaurus.game.moves import SPARE, Move, Turn
from minotaurus.game.position import Position
from minotaurus.game.rolls import MINOTAUR, SKIP, WALL
from minotaurus.wording import counted, listed


def turn_in_words(before: Position, turn: Turn, action: Action | None = None) -> str:
    """Tell a legal turn of the team to move, such as "Red brings a hero out to E3.".

    With the engine's `action` for it, the move is not checked again.
    """
    deed, preposition = _deed(before, turn, action or action_of_turn(before, turn))
    return _told(turn, deed, preposition and f"{preposition} {turn.move.destination}")


def turn_at_the_table(before: Position, turn: Turn) -> str:
    """As `turn_in_words`, but by what is on the board: "Red brings a hero out to the lane near red's corner."."""
    deed, preposition = _deed(before, turn, action_of_turn(before, turn))
    place = place_of(before, turn.move)
    return _told(turn, deed, {"to": place.to, "on": place.at, "": ""}[preposition])


def turn_in_brief(before: Position, turn: Turn) -> str:
    """What a turn does, without its place: "Red walks a hero"."""
    deed, _ = _deed(before, turn, action_of_turn(before, turn))
    return f"{turn.team.capitalize()} {deed}"


def move_to_make(position: Position, roll: str, move: Move) -> str:
    """Tell a player which move to make, beside a picture that has its arrow. It begins with a small letter."""
    place = place_of(position, move)
    if move.destination is None:
        return "pass"
    if roll == WALL:
        return f"put a spare wall {place.at}" if move.origin == SPARE else f"move the marked wall {place.to}"
    piece = "the Minotaur" if roll == MINOTAUR else "the marked hero"
    if move.origin == move.destination:
        return f"walk {piece} out and back"
    return f"take {piece} {'home' if move.destination in position.layout.area(position.to_move) else place.to}"


def _told(turn: Turn, deed: str, place: str) -> str:
    said = f"{turn.team.capitalize()} {deed} {place}".rstrip() + "."
    if turn.miscounted:
        said += " The miscount is allowed."
    if turn.corrections:
        said += " The pieces are then put right."
    if turn.next_team:
        said += f" {turn.next_team.capitalize()} plays next."
    return said


def _deed(before: Position, turn: Turn, action: Action) -> tuple[str, str]:
    """What is done, and the preposition for its place if that is worth telling."""
    engine = before.engine
    state = before.state
    stays = turn.move.origin == turn.move.destination
    moved = action[0]
    if action == NO_ACTION:
        return "skips the turn" if turn.roll == SKIP else "cannot move", ""
    if turn.roll == WALL:
        return ("puts a spare wall", "on") if moved == FROM_SPARES else ("moves a wall", "to")
    if turn.roll == MINOTAUR:
        victim = engine.victim(state, action)
        if victim is None:
            return ("keeps the Minotaur", "on") if stays else ("sends the Minotaur", "to")
        victims_seat = engine.seat_of(victim)
        whose = "its own" if victims_seat == before.seat else f"{engine.players[victims_seat]}'s"
        return f"captures {whose} hero", "on"
    after = engine.after(state, turn.roll, action)
    if engine.is_home(after, moved):
        return "brings a hero home and wins" if engine.has_won(after, before.seat) else "brings a hero home", ""
    if state.pieces[moved] == OFF_GRID:
        return "brings a hero out", "to"
    return ("waits", "on") if stays else ("walks a hero", "to")


def reason(position: Position, roll: str, action: Action) -> str:
    """What a legal move is good for, such as "captures blue, who was 5 steps from home"."""
    engine = position.engine
    seat = position.seat
    before = position.state
    if action == NO_ACTION:
        return "is all that the rules allow"
    after = engine.after(before, roll, action)
    if roll == WALL:
        return _for_wall(engine, seat, before, after, action[1])
    if roll == MINOTAUR:
        return _for_minotaur(engine, seat, before, after, action)
    return _for_hero(engine, seat, before, after, action[0], roll)


def _for_hero(engine: Engine, seat: int, before: State, after: State, hero: int, roll: str) -> str:
    if engine.is_home(after, hero):
        return "wins the game" if engine.has_won(after, seat) else "brings a hero home"
    was = _steps_home(engine, before, hero)
    left = _steps_home(engine, after, hero)
    without_walls = distances_home(engine, hero)
    if before.pieces[hero] == OFF_GRID:
        said = "brings a hero out"
    elif before == after:
        said = "waits"
    elif left >= was and _steps_round_minotaurs(engine, after, hero) < _steps_round_minotaurs(engine, before, hero):
        said = "goes round the Minotaur"
    elif left >= was and without_walls.at(after.pieces[hero]) < without_walls.at(before.pieces[hero]):
        said = "makes for the shorter way that a wall bars"
    elif was == left or UNREACHABLE in (was, left):
        said = "goes sideways"
    else:
        said = f"goes {counted(abs(was - left), 'step')} {'forward' if left < was else 'back'}"
    said += ", with no way home" if left == UNREACHABLE else f", with {left} to go"
    if hero in _threatened(engine, after):
        return f"{said}, but in the Minotaur's reach"
    if hero in _threatened(engine, before):
        return f"{said}, and escapes the Minotaur"
    holds_back = was - left < engine.tables.gaits[hero][roll].steps
    if holds_back and engine.walk(before, hero, roll).destinations() & _minotaurs_reach(engine, before):
        return f"{said}, and keeps out of the Minotaur's reach"
    return said


def _for_minotaur(engine: Engine, seat: int, before: State, after: State, action: Action) -> str:
    own_hero = f"{engine.players[seat]}'s own hero"

    def hero_named(hero: int, verb: str) -> str:
        steps = _steps_home(engine, before, hero)
        its_seat = engine.seat_of(hero)
        name = own_hero if its_seat == seat else engine.players[its_seat]
        where = "shut in" if steps == UNREACHABLE else f"{counted(steps, 'step')} from home"
        return f"{name}, who {verb} {where}"

    victim = engine.victim(before, action)
    if victim is not None:
        return f"captures {hero_named(victim, 'was')}"

    # 1. What it does for the mover's own heroes, or to them.
    gains = []
    harms = []
    lifted = engine.after(before, "", (action[0], OFF_GRID))
    threatened = sorted(_threatened(engine, after), key=lambda hero: _steps_home(engine, after, hero))
    if any(engine.seat_of(hero) == seat for hero in threatened):
        harms.append(f"leaves {own_hero} in the Minotaur's reach")
    elif any(engine.seat_of(hero) == seat for hero in _threatened(engine, before)):
        gains.append(f"takes the Minotaur away from {own_hero}")
    if _detour(engine, seat, lifted, after):
        harms.append(f"stands in {engine.players[seat]}'s own way")
    elif _detour(engine, seat, lifted, before):
        gains.append(f"clears {engine.players[seat]}'s own way")

    # 2. Whom it blocks, and whom it threatens.
    for other, team in enumerate(engine.players):
        if other != seat and (detour := _detour(engine, other, lifted, after)):
            cost = f"at a cost of {counted(detour, 'step')}" if detour < UNREACHABLE // 2 else "altogether"
            gains.append(f"blocks {team}'s way {cost}")
    if rivals := [hero for hero in threatened if engine.seat_of(hero) != seat]:
        gains.append(f"threatens {hero_named(rivals[0], 'is')}")
    if gains or harms:
        return _weighed_up(gains, harms)
    return _for_idle_minotaur(engine, seat, before, after, action)


def _for_idle_minotaur(engine: Engine, seat: int, before: State, after: State, action: Action) -> str:
    """One that neither blocks nor threatens anybody yet, so that it is a matter of distances."""
    minotaur, cell = action
    near = 2 * engine.tables.minotaur_gait.steps
    points = []
    from_own_hero = _steps_from_minotaur(engine, before, minotaur, seat)
    if _steps_from_minotaur(engine, after, minotaur, seat) > from_own_hero:
        points.append(f"takes the Minotaur further from {engine.players[seat]}'s own hero")
    elif from_own_hero <= near:
        points.append(f"keeps {engine.players[seat]}'s own hero out of the Minotaur's reach")
    others = [other for other in range(len(engine.players)) if other != seat]
    for steps, other in sorted((_steps_from_minotaur(engine, after, minotaur, other), other) for other in others):
        if _shortest_ways(engine, after, other) >> cell & 1:
            points.append(f"lies in wait on {engine.players[other]}'s way")
            break
        if steps <= near:
            points.append(f"lurks {counted(steps, 'step')} from {engine.players[other]}")
            break
    return listed(points) if points else "leaves no hero in the Minotaur's reach"


def _for_wall(engine: Engine, seat: int, before: State, after: State, slot: int) -> str:
    gains: list[str] = []
    harms: list[str] = []
    for other, team in enumerate(engine.players):
        heroes = engine.heroes[other]
        ways = sorted((_steps_home(engine, before, hero), _steps_home(engine, after, hero)) for hero in heroes)
        changed = [rank for rank, (was, now) in enumerate(ways) if was != now]
        if not changed:
            continue
        # The nearest hero whose way changes speaks for its team.
        was, now = ways[changed[0]]
        name = team if changed[0] < engine.heroes_needed[other] else f"a reserve hero of {team}"
        if UNREACHABLE in (was, now):
            said = f"{'shuts in' if now > was else 'frees'} {name}"
        else:
            said = f"{'costs' if now > was else 'saves'} {name} {counted(abs(now - was), 'step')}"
        suits_the_mover = now < was if other == seat else now > was
        if suits_the_mover:
            gains.append(said)
        else:
            harms.append(said)

    in_reach_before = set(_threatened(engine, before))
    in_reach_after = set(_threatened(engine, after))
    own_heroes = set(engine.heroes[seat])
    if own_heroes & in_reach_after - in_reach_before:
        harms.append(f"lets the Minotaur reach {engine.players[seat]}'s own hero")
    elif own_heroes & in_reach_before - in_reach_after:
        gains.append(f"shields {engine.players[seat]}'s own hero from the Minotaur")
    if exposed := in_reach_after - in_reach_before - own_heroes:
        gains.append(f"lets the Minotaur reach {engine.players[engine.seat_of(min(exposed))]}")
    if gains or harms:
        return _weighed_up(gains, harms)
    return _for_quiet_wall(engine, seat, before, after, slot)


def _for_quiet_wall(engine: Engine, seat: int, before: State, after: State, slot: int) -> str:
    """One that by itself changes no hero's way, and no threat."""
    rivals = [other for other in range(len(engine.players)) if other != seat]
    for other in rivals:
        if 0 < (detour := _detour(engine, other, before, after)) < UNREACHABLE // 2:
            return f"costs {engine.players[other]} {counted(detour, 'step')}, while the Minotaur stands where it is"
    for minotaur in engine.minotaurs:
        if _steps_from_minotaur(engine, after, minotaur, seat) > _steps_from_minotaur(engine, before, minotaur, seat):
            return f"lengthens the Minotaur's way to {engine.players[seat]}'s own hero"
    for other in rivals:
        if _shortest_ways(engine, before, other) & engine.board.covered(1 << slot):
            return f"narrows {engine.players[other]}'s way, without lengthening it yet"
    return "lengthens nobody's way yet"


def _weighed_up(gains: list[str], harms: list[str]) -> str:
    return ", but ".join(listed(part) for part in (gains, harms) if part)


def _steps_home(engine: Engine, state: State, hero: int) -> int:
    return distances_home(engine, hero, engine.board.covered(state.walls)).at(state.pieces[hero])


def _steps_round_minotaurs(engine: Engine, state: State, hero: int) -> int:
    places = [state.pieces[minotaur] for minotaur in engine.minotaurs]
    minotaurs = union(1 << cell for cell in places if cell != OFF_GRID)
    return distances_home(engine, hero, engine.board.covered(state.walls) | minotaurs).at(state.pieces[hero])


def _runners(engine: Engine, state: State, seat: int) -> list[int]:
    """The heroes that the team needs to win and that are not home yet, the nearest first."""
    nearest_first = sorted(engine.heroes[seat], key=lambda hero: _steps_home(engine, state, hero))
    return [hero for hero in nearest_first[: engine.heroes_needed[seat]] if not engine.is_home(state, hero)]


def _detour(engine: Engine, seat: int, without: State, state: State) -> int:
    """The most steps that one of the team's runners needs more than in `without`, going round the Minotaurs."""
    detours = [
        _steps_round_minotaurs(engine, state, hero) - _steps_round_minotaurs(engine, without, hero)
        for hero in _runners(engine, state, seat)
    ]
    return max([0, *detours])


def _shortest_ways(engine: Engine, state: State, seat: int) -> Cells:
    walls = engine.board.covered(state.walls)
    return union(distances_home(engine, hero, walls).ways(state.pieces[hero]) for hero in _runners(engine, state, seat))


def _steps_from_minotaur(engine: Engine, state: State, minotaur: int, seat: int) -> int:
    """To the nearest of the team's heroes that are out in the labyrinth."""
    gait = engine.tables.minotaur_gait
    cell = state.pieces[minotaur]
    ground = gait.ground & ~engine.board.covered(state.walls)
    distances = distances_to(gait.board, gait.entry if cell == OFF_GRID else 1 << cell, ground, gait.hedges)
    steps = min(distances.at(state.pieces[hero]) for hero in engine.heroes[seat])
    # From the temple, coming out is a step too.
    return min(steps + 1, UNREACHABLE) if cell == OFF_GRID else steps


def _minotaurs_reach(engine: Engine, state: State) -> Cells:
    return union(front for minotaur in engine.minotaurs for front in engine.walk(state, minotaur, MINOTAUR).fronts())


def _threatened(engine: Engine, state: State) -> list[int]:
    """The heroes that a Minotaur could capture on the next roll."""
    ends = union(engine.walk(state, minotaur, MINOTAUR).destinations() for minotaur in engine.minotaurs)
    return [hero for heroes in engine.heroes for hero in heroes if ends >> state.pieces[hero] & 1]
