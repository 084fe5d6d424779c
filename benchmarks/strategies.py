"""Simple ways of playing that might exploit the normal bot. Each leaves to that bot whatever it has no idea about."""

from minotaurus import bot_move
from minotaurus.board.bitboard import bits, union
from minotaurus.game.distances import distances_home, distances_to
from minotaurus.game.engine import NO_ACTION
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR, WALL


def _normal(position, roll):
    return bot_move(position, roll, seed=hash(position.state))


def _best(position, roll, merit, actions=None):
    """The action with the most merit, as a move; the normal bot's move if there is none to choose from."""
    if actions is None:
        actions = position.engine.actions(position.state, position.seat, roll)
    actions = [action for action in actions if action != NO_ACTION]
    return position.move_of(roll, max(actions, key=merit)) if actions else _normal(position, roll)


def _to_home(position, seat):
    engine = position.engine
    return distances_home(engine, engine.heroes[seat][0], engine.board.covered(position.state.walls))


def _rival(position):
    return (position.seat + 1) % len(position.players)


def _by_distance(position, seat):
    """The seat's heroes, nearest home first."""
    home = _to_home(position, seat)
    return sorted(position.engine.heroes[seat], key=lambda hero: home.at(position.state.pieces[hero]))


def hasty(position, roll):
    """Its nearest hero goes forward, whatever the Minotaur does."""
    return bot_move(position, roll, "racer", seed=0) if roll in HERO_STEPS else _normal(position, roll)


def timid(position, roll):
    """It gains the most steps that it can without stopping in the Minotaur's reach."""
    if roll not in HERO_STEPS:
        return _normal(position, roll)
    engine = position.engine
    home = _to_home(position, position.seat)
    reach = union(engine.walk(position.state, engine.minotaur, MINOTAUR).fronts())

    def merit(action):
        hero, end = action
        origin = position.state.pieces[hero]
        return (
            home.at(end) == 0,
            (reach >> origin & 1) - (reach >> end & 1),
            home.at(origin) - home.at(end),
            -home.at(end),
        )

    return _best(position, roll, merit)


def convoy(position, roll):
    """The two leading heroes keep together."""
    if roll not in HERO_STEPS:
        return _normal(position, roll)
    home = _to_home(position, position.seat)
    pair = _by_distance(position, position.seat)[:2]

    def merit(action):
        hero, end = action
        before = home.at(position.state.pieces[hero])
        return home.at(end) == 0, hero in pair, home.at(end) < before, before, -home.at(end)

    return _best(position, roll, merit)


def doorman(position, roll):
    """Once its first hero is home, a second goes to stand in the rival's door, as long as it gets nearer to that."""
    if roll not in HERO_STEPS or position.heroes_home(position.to_move) != 1:
        return _normal(position, roll)
    own = _to_home(position, position.seat)
    door = _to_home(position, _rival(position))
    actions = [it for it in position.engine.actions(position.state, position.seat, roll) if it != NO_ACTION]
    if any(own.at(end) == 0 for _, end in actions):
        return _normal(position, roll)
    hero = _by_distance(position, position.seat)[1]
    nearer = [it for it in actions if it[0] == hero and door.at(it[1]) < door.at(position.state.pieces[hero])]
    return _best(position, roll, lambda action: -door.at(action[1]), nearer)


def camper(position, roll):
    """Its Minotaur captures a rival if it can, and else waits beside the rival's area."""
    if roll != MINOTAUR:
        return _normal(position, roll)
    engine = position.engine
    rival = engine.heroes[_rival(position)]
    near = distances_to(engine.board, engine.home[rival[0]], engine.board.walkable)

    def merit(action):
        victim = engine.victim(position.state, action)
        return victim in rival, victim is None, -near.at(action[1])

    return _best(position, roll, merit)


def jailer(position, roll):
    """Its wall goes right beside the rival's leading hero, where it lengthens that hero's way most."""
    if roll != WALL or not position.spare_walls:
        return _normal(position, roll)
    engine = position.engine
    state = position.state
    hero = next(it for it in _by_distance(position, _rival(position)) if not engine.is_home(state, it))
    beside = engine.board.slots_touching(engine.board.spread(1 << state.pieces[hero]))
    actions = [(0, slot) for slot in bits(beside) if engine.wall_may_move(state, (0, slot))]

    def merit(action):
        walled = engine.board.covered(engine.after(state, WALL, action).walls)
        return distances_home(engine, hero, walled).at(state.pieces[hero])

    return _best(position, roll, merit, actions)


STRATEGIES = hasty, timid, convoy, doorman, camper, jailer
