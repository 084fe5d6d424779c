"""What a solution is about. Each theme is a test of one of the solver's moves, given the rest of the main line."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from minotaurus.board.layout import AREA, HEDGE
from minotaurus.board.spaces import Space, Wall
from minotaurus.errors import InputError
from minotaurus.game.distances import distances_home, distances_to
from minotaurus.game.question import CAPTURE
from minotaurus.game.rolls import HERO_STEPS, JUMP, MINOTAUR, WALL
from minotaurus.puzzles.main_line import LineStep
from minotaurus.wording import did_you_mean

LIFT = "lift-a-wall"
SHIELD = "shield-with-a-wall"
BLOCK = "block-with-a-hero"
CLEAR = "clear-the-way"
SHELTER = "shelter"
HEDGE_JUMP = "hedge-jump"
AMBUSH = "ambush"
PASSAGE = "secret-passage"
GUARD = "guard-with-the-minotaur"
DECOY = "lead-it-away"

NUMBER = "number"
"""Stands for any roll that moves a hero."""

_FEW_PLACES = 24


class Theme(NamedTuple):
    """An idea that a solution can turn on."""

    words: str
    """Its name as people read it."""
    shows: Callable[[LineStep, Sequence[LineStep]], bool]
    """Whether one of the solver's moves shows it, given the rest of the main line."""
    roll: str
    """What the solver must roll for it."""
    hint: str
    """A nudge that names no piece."""
    reply: str | None = None
    """What the other side must roll."""


def _lifts_a_wall(step: LineStep, later: Sequence[LineStep]) -> bool:
    """The solver later goes where the wall was, or no other wall will do and this one may land almost anywhere."""
    wall = step.turn.move.origin
    if not isinstance(wall, Wall):
        return False
    only_this_wall = len(step.good.masks) == 1 and len((step.good | step.bad).masks) > 1
    return _used_later(wall, later) or (only_this_wall and len(step.good) > _FEW_PLACES)


def _shields_with_a_wall(step: LineStep, later: Sequence[LineStep]) -> bool:
    """The wall must land in one of a few places, before the other side moves a piece."""
    if step.turn.roll != WALL or not any(each.turn.path and not each.own for each in later):
        return False
    lift = step.action[0]
    good_places = step.good.masks[lift].bit_count()
    bad_places = step.bad.masks.get(lift, 0).bit_count()
    return good_places <= min(_FEW_PLACES, bad_places)


def _blocks_with_a_hero(step: LineStep, later: Sequence[LineStep]) -> bool:
    """Where it has to stand, the hero lengthens the other side's way home, or takes moves from a hunted hero."""
    if step.turn.roll not in HERO_STEPS or not step.turn.path or not step.bad or not later:
        return False
    reply = later[0]
    if step.question.solver:
        # A defender blocks the asking team, whoever moves in between.
        reply = next((each for each in later if each.turn.team == step.question.team), reply)
    roll = reply.turn.roll
    if reply.own or roll not in HERO_STEPS:
        return False
    engine = reply.before.engine
    state = reply.before.state
    blocker = 1 << step.action[1]
    ends_with_the_minotaur = later[-1].turn.roll == MINOTAUR
    for hero in engine.movers(state, reply.before.seat, roll):
        origin = state.pieces[hero]
        taken = engine.board.covered(state.walls) | (engine.occupied(state) & ~(1 << origin))
        if distances_home(engine, hero, taken).at(origin) > distances_home(engine, hero, taken & ~blocker).at(origin):
            return True
        without_blocker = engine.walk_among(hero, roll, 1 << origin, taken & ~blocker).destinations()
        lost_moves = without_blocker & ~blocker & ~engine.walk(state, hero, roll).destinations()
        if ends_with_the_minotaur and lost_moves:
            return True
    return False


def _clears_the_way(step: LineStep, later: Sequence[LineStep]) -> bool:
    """A hero later goes where the Minotaur stood, or where it made a capture."""
    if step.turn.roll != MINOTAUR or not step.turn.path:
        return False
    freed = [step.turn.move.origin]
    if _captures(step):
        freed.append(step.turn.path[-1])
    by_heroes = [each for each in later if each.turn.roll in HERO_STEPS]
    return _used_later([place for place in freed if isinstance(place, Space)], by_heroes)


def _shelters(step: LineStep, later: Sequence[LineStep]) -> bool:
    """The hero has to wait on another colour or in a shelter, and the defence then has the Minotaur."""
    if step.turn.roll not in HERO_STEPS or not step.turn.path or not step.bad:
        return False
    layout = step.before.layout
    end = step.turn.path[-1]
    other_colours = [sign for team, sign in AREA.items() if team != step.turn.team]
    threatened = any(each.turn.roll == MINOTAUR and not each.own for each in later)
    return threatened and (layout[end] in other_colours or end in layout.shelters)


def _jumps_a_hedge(step: LineStep, later: Sequence[LineStep]) -> bool:
    """The move could not have been made on the ground."""
    if not any(step.before.layout[space] == HEDGE for space in step.turn.path):
        return False
    walk = step.before.engine.walk(step.before.state, step.action[0], step.turn.roll)
    on_the_ground = walk._replace(first=walk.first & ~walk.hedges, hedges=0)
    return not on_the_ground.destinations() >> step.action[1] & 1


def _lies_in_ambush(step: LineStep, later: Sequence[LineStep]) -> bool:
    """The Minotaur stays farther from its victim than it need, and takes it when it has moved."""
    if not _moves_quietly(step) or step.question.solver or not later or not _captures(later[-1]):
        return False
    engine = step.before.engine
    state = step.before.state
    last = later[-1]
    board = engine.board
    victim = last.before.state.pieces.index(last.action[1])
    was_at = state.pieces[victim]
    gait = engine.tables.minotaur_gait
    to_victim = distances_to(gait.board, 1 << was_at, gait.ground & ~board.covered(state.walls))
    nearest = to_victim.nearest(engine.walk(state, step.action[0], MINOTAUR).destinations())[0]
    return was_at != last.action[1] and to_victim.at(step.action[1]) > nearest


def _takes_a_passage(step: LineStep, later: Sequence[LineStep]) -> bool:
    """The hero steps from one mouth of a passage to the other."""
    places = [step.turn.move.origin, *step.turn.path]
    return any(set(pair) == set(passage) for pair in pairwise(places) for passage in step.before.layout.passages)


def _guards_with_the_minotaur(step: LineStep, later: Sequence[LineStep]) -> bool:
    """A defender's Minotaur captures nobody, and has to end in one of a few places against a race."""
    return _defends_quietly(step) and step.question.goal != CAPTURE


def _leads_it_away(step: LineStep, later: Sequence[LineStep]) -> bool:
    """A defender's Minotaur captures nobody, and has to end in one of a few places against a hunt."""
    return _defends_quietly(step) and step.question.goal == CAPTURE


THEMES = {
    LIFT: Theme(
        "lift a wall",
        _lifts_a_wall,
        WALL,
        "A wall on the board can be moved too.",
    ),
    SHIELD: Theme(
        "shield with a wall",
        _shields_with_a_wall,
        WALL,
        "A wall in the right place spoils the other side's plan.",
    ),
    BLOCK: Theme(
        "block with a hero",
        _blocks_with_a_hero,
        NUMBER,
        "A hero can be useful just by standing in the way.",
        reply=NUMBER,
    ),
    CLEAR: Theme(
        "clear the way with the Minotaur",
        _clears_the_way,
        MINOTAUR,
        "The Minotaur can make room for a hero.",
    ),
    SHELTER: Theme(
        "shelter from the Minotaur",
        _shelters,
        NUMBER,
        "Where can the Minotaur never go?",
        reply=MINOTAUR,
    ),
    HEDGE_JUMP: Theme(
        "hedge jump",
        _jumps_a_hedge,
        JUMP,
        "A hedge need not be in the way.",
    ),
    AMBUSH: Theme(
        "ambush",
        _lies_in_ambush,
        MINOTAUR,
        "Think of where the hero can go, not of where it is.",
        reply=NUMBER,
    ),
    PASSAGE: Theme(
        "secret passage",
        _takes_a_passage,
        NUMBER,
        "The two mouths of a passage are one step apart.",
    ),
    GUARD: Theme(
        "guard with the Minotaur",
        _guards_with_the_minotaur,
        MINOTAUR,
        "The Minotaur can stop a hero without capturing it at once.",
    ),
    DECOY: Theme(
        "lead the Minotaur away",
        _leads_it_away,
        MINOTAUR,
        "Where would the Minotaur do no harm?",
    ),
}


def shown_in(line: Sequence[LineStep]) -> Iterator[tuple[str, LineStep]]:
    """Each theme of the line, with the first of the solver's moves that shows it."""
    own = [(step, line[index + 1 :]) for index, step in enumerate(line) if step.own]
    for name, theme in THEMES.items():
        if found := next((step for step, later in own if theme.shows(step, later)), None):
            yield name, found


def themes_of(line: Sequence[LineStep]) -> tuple[str, ...]:
    """The names of the themes that a main line shows."""
    return tuple(name for name, _ in shown_in(line))


def in_words(themes: Iterable[str]) -> str:
    """Names of themes as people read them. A name that is not known, as from a user's file, stays as it is."""
    return ", ".join(THEMES[name].words if name in THEMES else name for name in themes)


def parse_theme(text: str) -> str:
    """The name of a theme as a user typed it, in any case and with spaces or hyphens. Raises `InputError`."""
    name = "-".join(str(text).lower().split())
    if name not in THEMES:
        hint = did_you_mean(name, list(THEMES)) or f"; the themes are {', '.join(THEMES)}"
        raise InputError(f"{text!r} is not a theme{hint}")
    return name


def _captures(step: LineStep) -> bool:
    return step.turn.roll == MINOTAUR and step.before.engine.victim(step.before.state, step.action) is not None


def _moves_quietly(step: LineStep) -> bool:
    """Whether the step moves the Minotaur, and captures nobody."""
    return step.turn.roll == MINOTAUR and bool(step.turn.path) and not _captures(step)


def _defends_quietly(step: LineStep) -> bool:
    return bool(step.question.solver) and _moves_quietly(step) and 2 * step.share_of_good_moves < 1


def _used_later(spaces: Iterable[Space], later: Sequence[LineStep]) -> bool:
    """Whether a later move of the solver's goes over one of the spaces."""
    return any(space in step.turn.path for space in spaces for step in later if step.own)
