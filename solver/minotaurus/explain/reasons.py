"""A move in plain words: what was done, and what it is good for."""

from minotaurus.board.bitboard import OFF_GRID, union
from minotaurus.game.distances import UNREACHABLE, distances_home, distances_to
from minotaurus.game.engine import FROM_SPARES, NO_ACTION, Action, Engine, State
from minotaurus.game.moves import Turn
from minotaurus.game.position import Position
from minotaurus.game.rolls import MINOTAUR, SKIP, WALL
from minotaurus.wording import counted, listed


def sentence(before: Position, turn: Turn) -> str:
    """Such as "Red brings a hero out to E3.", for a legal turn of the team to move."""
    engine = before.engine
    state = before.state
    seat = before.seat
    who = turn.team.capitalize()
    origin = turn.move.origin
    end = turn.move.destination
    source, _ = action = before.action_of(turn.roll, turn.move)
    if action == NO_ACTION:
        return f"{who} {'skips the turn' if turn.roll == SKIP else 'cannot move'}."
    if turn.roll == WALL:
        return f"{who} puts a spare wall on {end}." if source == FROM_SPARES else f"{who} moves a wall to {end}."
    if turn.roll == MINOTAUR:
        if (victim := engine.victim(state, action)) is None:
            return f"{who} {'keeps the Minotaur on' if origin == end else 'sends the Minotaur to'} {end}."
        return f"{who} captures {_whose(engine, seat, victim)} hero on {end}."
    after = engine.after(state, turn.roll, action)
    if engine.is_home(after, source):
        return f"{who} brings a hero home{' and wins' * engine.has_won(after, seat)}."
    if state.pieces[source] == OFF_GRID:
        return f"{who} brings a hero out to {end}."
    return f"{who} waits on {end}." if origin == end else f"{who} walks a hero to {end}."


def reason(position: Position, roll: str, action: Action) -> str:
    """What a move does that a player can check on the board, such as "captures blue, who was 5 steps from home"."""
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
    hero = action[0]
    if engine.is_home(after, hero):
        return "wins the game" if engine.has_won(after, seat) else "brings a hero home"
    was = _steps(engine, before, hero)
    left = _steps(engine, after, hero)
    said = "brings a hero out" if before.pieces[hero] == OFF_GRID else "waits" if before == after else "goes sideways"
    if before.pieces[hero] != OFF_GRID and was != left and UNREACHABLE not in (was, left):
        said = f"goes {counted(abs(was - left), 'step')} {'forward' if left < was else 'back'}"
    said += ", with no way home" if left == UNREACHABLE else f", with {left} to go"
    if hero in _threatened(engine, after):
        return f"{said}, but in the Minotaur's reach"
    return f"{said}, and escapes the Minotaur" if hero in _threatened(engine, before) else said


def _for_minotaur(engine: Engine, seat: int, before: State, after: State, action: Action) -> str:
    def hero_named(hero: int, verb: str) -> str:
        steps = _steps(engine, before, hero)
        team = engine.seat_of(hero)
        where = "shut in" if steps == UNREACHABLE else f"{counted(steps, 'step')} from home"
        return f"{'its own hero' if team == seat else engine.players[team]}, who {verb} {where}"

    if (victim := engine.victim(before, action)) is not None:
        return f"captures {hero_named(victim, 'was')}"
    for heroes in (heroes for other, heroes in enumerate(engine.heroes) if other != seat):
        hero = min(heroes, key=lambda hero: _steps(engine, after, hero) or UNREACHABLE)
        if (lost := _blocked(engine, after, hero)) > _blocked(engine, before, hero):
            detour = f" and costs it {counted(lost, 'step')}" * (lost < UNREACHABLE // 2)
            return f"bars the way of {hero_named(hero, 'is')}{',' * bool(detour)}{detour}"
    threatened = sorted(_threatened(engine, after), key=lambda hero: _steps(engine, after, hero))
    rivals = [hero for hero in threatened if engine.seat_of(hero) != seat]
    if len(rivals) < len(threatened):
        danger = "leaves its own hero in the Minotaur's reach"
        return f"threatens {hero_named(rivals[0], 'is')}, but {danger}" if rivals else danger
    if rivals:
        return f"threatens {hero_named(rivals[0], 'is')}"
    if any(engine.seat_of(hero) == seat for hero in _threatened(engine, before)):
        return "takes the Minotaur away from its own hero"
    gait = engine.tables.minotaur_gait
    away = distances_to(gait.board, 1 << action[1], gait.ground & ~engine.board.covered(after.walls), gait.hedges)
    steps, nearest = min(
        (away.at(after.pieces[hero]), hero) for hero in range(engine.minotaur) if engine.seat_of(hero) != seat
    )
    if steps > 2 * gait.steps:
        return "keeps the Minotaur far from every rival"
    return f"lurks {counted(steps, 'step')} from {engine.players[engine.seat_of(nearest)]}"


def _for_wall(engine: Engine, seat: int, before: State, after: State) -> str:
    good = list[str]()
    bad = list[str]()
    for other, (team, heroes) in enumerate(zip(engine.players, engine.heroes, strict=True)):
        # The nearest hero whose way changes speaks for its team.
        ways = sorted((_steps(engine, before, hero), _steps(engine, after, hero)) for hero in heroes)
        rank, (was, now) = next(((rank, way) for rank, way in enumerate(ways) if way[0] != way[1]), (0, (0, 0)))
        if was == now:
            continue
        name = team if rank < engine.heroes_needed[other] else f"a reserve hero of {team}"
        if UNREACHABLE in (was, now):
            said = f"{'shuts in' if now > was else 'frees'} {name}"
        else:
            said = f"{'costs' if now > was else 'saves'} {name} {counted(abs(now - was), 'step')}"
        (good if (now < was) == (other == seat) else bad).append(said)
    return ", but ".join(listed(part) for part in (good, bad) if part) or "lengthens nobody's way yet"


def _steps(engine: Engine, state: State, hero: int) -> int:
    return distances_home(engine, hero, engine.board.covered(state.walls)).at(state.pieces[hero])


def _blocked(engine: Engine, state: State, hero: int) -> int:
    """The steps that the Minotaurs add to a hero's way by standing where they do."""
    minotaurs = union(1 << cell for cell in state.pieces[engine.minotaur :] if cell)
    ways = distances_home(engine, hero, engine.board.covered(state.walls) | minotaurs)
    return ways.at(state.pieces[hero]) - _steps(engine, state, hero)


def _threatened(engine: Engine, state: State) -> list[int]:
    """The heroes that a Minotaur could capture on the next roll."""
    reach = union(front for minotaur in engine.minotaurs for front in engine.walk(state, minotaur, MINOTAUR).fronts())
    return [hero for hero in range(engine.minotaur) if reach >> state.pieces[hero] & 1]


def _whose(engine: Engine, seat: int, hero: int) -> str:
    return "its own" if engine.seat_of(hero) == seat else f"{engine.players[engine.seat_of(hero)]}'s"
