"""What a solution is about. Each theme is a test of one of the solver's moves, given the rest of the main line."""

from collections.abc import Callable, Iterable, Sequence

from minotaurus.board.layout import AREA, HEDGE
from minotaurus.board.spaces import Space, Wall
from minotaurus.errors import InputError
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR, WALL
from minotaurus.puzzles.tree import Step
from minotaurus.search.distances import distances_home, distances_to
from minotaurus.wording import did_you_mean

LIFT, SHIELD, BLOCK, CLEAR = "lift-a-wall", "shield-with-a-wall", "block-with-a-hero", "clear-the-way"
SHELTER, HEDGE_JUMP, AMBUSH = "shelter", "hedge-jump", "ambush"

_FEW_PLACES = 24


def _lifts_a_wall(step: Step, later: Sequence[Step]) -> bool:
    """The team later goes where the wall was."""
    return isinstance(step.turn.move.origin, Wall) and _used_later(step.turn.move.origin, later)


def _shields_with_a_wall(step: Step, later: Sequence[Step]) -> bool:
    """The wall must land in one of a few places, before the defence moves a piece."""
    if step.turn.roll != WALL or not any(each.turn.path and not each.attacking for each in later):
        return False
    lift = step.action[0]
    return step.good.masks[lift].bit_count() <= min(_FEW_PLACES, step.bad.masks.get(lift, 0).bit_count())


def _blocks_with_a_hero(step: Step, later: Sequence[Step]) -> bool:
    """Where it has to stand, the hero lengthens a defender's way home, or takes moves from a hero that is hunted."""
    if step.turn.roll not in HERO_STEPS or not step.bad or not later or later[0].turn.roll not in HERO_STEPS:
        return False
    reply = later[0]
    engine, state, here = reply.before.engine, reply.before.state, 1 << max(step.action[1], 0)
    for hero in () if reply.attacking else engine.movers(state, reply.before.seat, reply.turn.roll):
        origin = state.pieces[hero]
        taken = engine.board.covered(state.walls) | engine.occupied(state) & ~(1 << origin)
        if distances_home(engine, hero, taken).at(origin) > distances_home(engine, hero, taken & ~here).at(origin):
            return True
        free = engine.walk_among(hero, reply.turn.roll, 1 << origin, taken & ~here).destinations()
        if later[-1].turn.roll == MINOTAUR and free & ~here & ~engine.walk(state, hero, reply.turn.roll).destinations():
            return True
    return False


def _clears_the_way(step: Step, later: Sequence[Step]) -> bool:
    """A hero later goes where the Minotaur stood, or where it made a capture."""
    if step.turn.roll != MINOTAUR or not step.turn.path:
        return False
    ends = step.turn.move.origin, step.turn.path[-1]
    by_heroes = [each for each in later if each.turn.roll in HERO_STEPS]
    return _used_later([end for end in ends[: 1 + _captures(step)] if isinstance(end, Space)], by_heroes)


def _shelters(step: Step, later: Sequence[Step]) -> bool:
    """The hero has to wait on another colour, and the defence then has the Minotaur."""
    if step.turn.roll not in HERO_STEPS or not step.turn.path or not step.bad:
        return False
    other_colours = [sign for team, sign in AREA.items() if team != step.turn.team]
    threatened = any(each.turn.roll == MINOTAUR and not each.attacking for each in later)
    return threatened and step.before.layout[step.turn.path[-1]] in other_colours


def _jumps_a_hedge(step: Step, later: Sequence[Step]) -> bool:
    """The move could not have been made on the ground."""
    if not any(step.before.layout[space] == HEDGE for space in step.turn.path):
        return False
    walk = step.before.engine.walk(step.before.state, step.action[0], step.turn.roll)
    return not walk._replace(first=walk.first & ~walk.hedges, hedges=0).destinations() >> step.action[1] & 1


def _lies_in_ambush(step: Step, later: Sequence[Step]) -> bool:
    """The Minotaur stays farther from its victim than it need, and takes it when it has moved."""
    if step.turn.roll != MINOTAUR or not step.turn.path or _captures(step) or not later or not _captures(later[-1]):
        return False
    engine, state, last = step.before.engine, step.before.state, later[-1]
    board, was_at = engine.board, state.pieces[last.before.state.pieces.index(last.action[1])]
    to_victim = distances_to(board, 1 << was_at, board.green & ~board.covered(state.walls))
    nearest = to_victim.nearest(engine.walk(state, engine.minotaur, MINOTAUR).destinations())[0]
    return was_at != last.action[1] and to_victim.at(step.action[1]) > nearest


THEMES: dict[str, tuple[str, Callable[[Step, Sequence[Step]], bool]]] = {
    LIFT: ("lift a wall", _lifts_a_wall),
    SHIELD: ("shield with a wall", _shields_with_a_wall),
    BLOCK: ("block with a hero", _blocks_with_a_hero),
    CLEAR: ("clear the way with the Minotaur", _clears_the_way),
    SHELTER: ("shelter on another colour", _shelters),
    HEDGE_JUMP: ("hedge jump", _jumps_a_hedge),
    AMBUSH: ("ambush", _lies_in_ambush),
}


def themes_of(line: Sequence[Step]) -> tuple[str, ...]:
    own = [(step, line[index + 1 :]) for index, step in enumerate(line) if step.attacking]
    return tuple(name for name, (_, shows) in THEMES.items() if any(shows(step, later) for step, later in own))


def in_words(themes: Iterable[str]) -> str:
    return ", ".join(THEMES[name][0] if name in THEMES else name for name in themes)


def parse_theme(text: str) -> str:
    if (name := "-".join(str(text).lower().split())) not in THEMES:
        hint = did_you_mean(name, list(THEMES)) or f"; the themes are {', '.join(THEMES)}"
        raise InputError(f"{text!r} is not a theme{hint}")
    return name


def _captures(step: Step) -> bool:
    return step.turn.roll == MINOTAUR and step.before.engine.victim(step.before.state, step.action) is not None


def _used_later(spaces: Iterable[Space], later: Sequence[Step]) -> bool:
    return any(space in step.turn.path for space in spaces for step in later if step.attacking)
