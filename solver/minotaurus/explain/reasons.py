"""A move of a game in plain words, for advice and recaps: what was done, and what it is good for.

There is no question or proof here, so only what can be counted on the board is said.
"""

from minotaurus.board.bitboard import OFF_GRID, union
from minotaurus.game.distances import UNREACHABLE, distances_home, distances_to
from minotaurus.game.engine import FROM_SPARES, NO_ACTION, Action, Engine, State
from minotaurus.game.moves import Turn
from minotaurus.game.position import Position
from minotaurus.game.rolls import MINOTAUR, SKIP, WALL
from minotaurus.wording import counted, listed


def turn_in_words(before: Position, turn: Turn, action: Action | None = None) -> str:
    """Tell a legal turn of the team to move, such as "Red brings a hero out to E3.".

    With the engine's `action` for it, the move is not checked again.
    """
    return f"{turn.team.capitalize()} {_deed(before, turn, action or before.action_of(turn.roll, turn.move))}."


def _deed(before: Position, turn: Turn, action: Action) -> str:
    engine = before.engine
    state = before.state
    end = turn.move.destination
    stays = turn.move.origin == end
    moved = action[0]
    if action == NO_ACTION:
        return "skips the turn" if turn.roll == SKIP else "cannot move"
    if turn.roll == WALL:
        return f"puts a spare wall on {end}" if moved == FROM_SPARES else f"moves a wall to {end}"
    if turn.roll == MINOTAUR:
        victim = engine.victim(state, action)
        if victim is None:
            return f"keeps the Minotaur on {end}" if stays else f"sends the Minotaur to {end}"
        victims_seat = engine.seat_of(victim)
        whose = "its own" if victims_seat == before.seat else f"{engine.players[victims_seat]}'s"
        return f"captures {whose} hero on {end}"
    after = engine.after(state, turn.roll, action)
    if engine.is_home(after, moved):
        return "brings a hero home and wins" if engine.has_won(after, before.seat) else "brings a hero home"
    if state.pieces[moved] == OFF_GRID:
        return f"brings a hero out to {end}"
    return f"waits on {end}" if stays else f"walks a hero to {end}"


def reason(position: Position, roll: str, action: Action) -> str:
    """What a legal move is good for, such as "captures blue, who was 5 steps from home"."""
    engine = position.engine
    seat = position.seat
    before = position.state
    if action == NO_ACTION:
        return "is all that the rules allow"
    after = engine.after(before, roll, action)
    if roll == WALL:
        return _for_wall(engine, seat, before, after)
    if roll == MINOTAUR:
        return _for_minotaur(engine, seat, before, after, action)
    return _for_hero(engine, seat, before, after, action[0])


def _for_hero(engine: Engine, seat: int, before: State, after: State, hero: int) -> str:
    if engine.is_home(after, hero):
        return "wins the game" if engine.has_won(after, seat) else "brings a hero home"
    was = _steps_home(engine, before, hero)
    left = _steps_home(engine, after, hero)
    if before.pieces[hero] == OFF_GRID:
        said = "brings a hero out"
    elif before == after:
        said = "waits"
    elif was == left or UNREACHABLE in (was, left):
        said = "goes sideways"
    else:
        said = f"goes {counted(abs(was - left), 'step')} {'forward' if left < was else 'back'}"
    said += ", with no way home" if left == UNREACHABLE else f", with {left} to go"
    if hero in _threatened(engine, after):
        return f"{said}, but in the Minotaur's reach"
    if hero in _threatened(engine, before):
        return f"{said}, and escapes the Minotaur"
    return said


def _for_minotaur(engine: Engine, seat: int, before: State, after: State, action: Action) -> str:
    def hero_named(hero: int, verb: str) -> str:
        steps = _steps_home(engine, before, hero)
        its_seat = engine.seat_of(hero)
        name = "its own hero" if its_seat == seat else engine.players[its_seat]
        where = "shut in" if steps == UNREACHABLE else f"{counted(steps, 'step')} from home"
        return f"{name}, who {verb} {where}"

    # 1. A capture.
    victim = engine.victim(before, action)
    if victim is not None:
        return f"captures {hero_named(victim, 'was')}"

    # 2. A block of a rival's leading hero. One that is home has 0 steps to go, and does not count.
    rival_teams = [heroes for other, heroes in enumerate(engine.heroes) if other != seat]
    for heroes in rival_teams:
        leader = min(heroes, key=lambda hero: _steps_home(engine, after, hero) or UNREACHABLE)
        detour = _detour_round_minotaurs(engine, after, leader)
        if detour > _detour_round_minotaurs(engine, before, leader):
            bars = f"bars the way of {hero_named(leader, 'is')}"
            has_another_way = detour < UNREACHABLE // 2
            return f"{bars}, and costs it {counted(detour, 'step')}" if has_another_way else bars

    # 3. A threat, to a rival or to the mover itself.
    threatened = sorted(_threatened(engine, after), key=lambda hero: _steps_home(engine, after, hero))
    rivals = [hero for hero in threatened if engine.seat_of(hero) != seat]
    threats = []
    if rivals:
        threats.append(f"threatens {hero_named(rivals[0], 'is')}")
    if len(rivals) < len(threatened):
        threats.append("leaves its own hero in the Minotaur's reach")
    if threats:
        return ", but ".join(threats)
    if any(engine.seat_of(hero) == seat for hero in _threatened(engine, before)):
        return "takes the Minotaur away from its own hero"

    # 4. Nothing yet.
    gait = engine.tables.minotaur_gait
    ground = gait.ground & ~engine.board.covered(after.walls)
    from_minotaur = distances_to(gait.board, 1 << action[1], ground, gait.hedges)
    steps, nearest = min((from_minotaur.at(after.pieces[hero]), hero) for heroes in rival_teams for hero in heroes)
    if steps > 2 * gait.steps:
        return "keeps the Minotaur far from every rival"
    return f"lurks {counted(steps, 'step')} from {engine.players[engine.seat_of(nearest)]}"


def _for_wall(engine: Engine, seat: int, before: State, after: State) -> str:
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
    if not gains and not harms:
        return "lengthens nobody's way yet"
    return ", but ".join(listed(part) for part in (gains, harms) if part)


def _steps_home(engine: Engine, state: State, hero: int) -> int:
    return distances_home(engine, hero, engine.board.covered(state.walls)).at(state.pieces[hero])


def _detour_round_minotaurs(engine: Engine, state: State, hero: int) -> int:
    """The steps that the Minotaurs add to a hero's way by standing where they do."""
    places = [state.pieces[minotaur] for minotaur in engine.minotaurs]
    minotaurs = union(1 << cell for cell in places if cell != OFF_GRID)
    to_home = distances_home(engine, hero, engine.board.covered(state.walls) | minotaurs)
    return to_home.at(state.pieces[hero]) - _steps_home(engine, state, hero)


def _threatened(engine: Engine, state: State) -> list[int]:
    """The heroes that a Minotaur could capture on the next roll."""
    reach = union(front for minotaur in engine.minotaurs for front in engine.walk(state, minotaur, MINOTAUR).fronts())
    return [hero for heroes in engine.heroes for hero in heroes if reach >> state.pieces[hero] & 1]
