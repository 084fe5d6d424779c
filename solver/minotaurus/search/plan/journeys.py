"""What a plan comes to when collisions are ignored: pieces that each cover a route with a share of the rolls."""

from dataclasses import dataclass
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID, bits
from minotaurus.game.rolls import HERO_STEPS, JUMP, MINOTAUR, WALL
from minotaurus.search.control import Control
from minotaurus.search.duel.contest import Contest
from minotaurus.search.fields import UNREACHABLE
from minotaurus.search.plan.routes import Route, Terrain, TooManyRoutes, routes_to, unbeaten

_MOST_ENDS = 6


class Stride(NamedTuple):
    """A way to use a ply for taking steps."""

    ply: int
    face: str
    steps: int


@dataclass(frozen=True)
class Journeys:
    routes: dict[int, list[Route]]
    """For each piece that could count towards the goal."""
    needed: int
    strides: list[Stride]
    wall_plies: list[int]
    restart_ply: int
    """Strides up to this ply are of no use to a route that restarts."""
    distinct_ends: bool
    keeps_parity: bool
    """Whether steps can only be wasted two at a time."""

    @property
    def fewest_steps(self) -> int:
        shortest = sorted(min(route.length for route in routes) for routes in self.routes.values() if routes)
        return sum(shortest[: self.needed]) if len(shortest) >= self.needed else UNREACHABLE

    def steps_before(self, end: int) -> int:
        """The most steps that the plies before `end` can give."""
        longest: dict[int, int] = {}
        for ply, _, steps in self.strides:
            longest[ply] = max(longest.get(ply, 0), steps if ply < end else 0)
        return sum(longest.values())


def journeys_of(contest: Contest, control: Control, most_steps: int = 0) -> Journeys:
    """Routes are listed up to the steps that the rolls give, or to `most_steps`."""
    return (_hunt if contest.hunting else _race)(contest, control, most_steps)


def _race(contest: Contest, control: Control, most_steps: int) -> Journeys:
    engine, board, root = contest.engine, contest.board, contest.root
    strides = _hero_strides(contest, {contest.seat})
    heroes = [hero for hero in engine.heroes[contest.seat] if not engine.is_home(root, hero)]
    ground = board.walkable & ~_fixtures(contest)
    doors = engine.home[heroes[0]] & ground
    apart = doors.bit_count() <= _MOST_ENDS
    jumps = sum(stride.face == JUMP for stride in strides)
    steps = most_steps or sum(stride.steps for stride in strides)
    terrain = Terrain(board, ground, root.walls, len(_plies(contest, WALL)), jumps, steps)
    return Journeys(
        _routes(contest, terrain, heroes, [1 << door for door in bits(doors)] if apart else [doors], control),
        needed=engine.heroes_needed[contest.seat] - len(engine.heroes[contest.seat]) + len(heroes),
        strides=strides,
        wall_plies=_plies(contest, WALL),
        restart_ply=min(_plies(contest, MINOTAUR), default=-1),
        distinct_ends=apart,
        keeps_parity=apart and "exact_steps" not in engine.tables.variations,
    )


def _hunt(contest: Contest, control: Control, most_steps: int) -> Journeys:
    """The Minotaur goes to its prey. Where the prey helps, the steps of both count towards closing the gap."""
    engine, board, root = contest.engine, contest.board, contest.root
    strides = [Stride(ply, MINOTAUR, engine.tables.minotaur_gait.steps) for ply in _plies(contest, MINOTAUR)]
    toward = _hero_strides(contest, {engine.seat_of(hero) for hero in contest.targets})
    steps = most_steps or sum(stride.steps for stride in strides + toward)
    prey = sum({1 << root.pieces[hero] for hero in contest.targets})
    jumps = steps if engine.tables.minotaur_gait.hedges or any(stride.face == JUMP for stride in toward) else 0
    if toward:
        for hero in contest.targets:
            prey |= engine.entry[hero]
        terrain = Terrain(board, board.walkable, 0, 0, jumps, steps)
    else:
        terrain = Terrain(board, board.green, root.walls, len(_plies(contest, WALL)), jumps, steps)
    routes = _routes(contest, terrain, [engine.minotaur], [prey & terrain.ground], control)
    return Journeys(
        {piece: [route._replace(hedges=0) for route in found] for piece, found in routes.items()},
        needed=1,
        strides=strides + toward,
        wall_plies=_plies(contest, WALL),
        restart_ply=-1 if toward else strides[0].ply,
        distinct_ends=False,
        keeps_parity=False,
    )


def _plies(contest: Contest, face: str) -> list[int]:
    return [number for number, ply in enumerate(contest.plies[: contest.end]) if face in contest.faces_of(ply)]


def _hero_strides(contest: Contest, seats: set[int]) -> list[Stride]:
    return [
        Stride(number, face, HERO_STEPS[face])
        for number, ply in enumerate(contest.plies[: contest.end])
        for face in contest.faces_of(ply)
        if ply.seat in seats and face in HERO_STEPS
    ]


def _fixtures(contest: Contest) -> int:
    """The cells of the pieces that nothing can ever move."""
    engine, root = contest.engine, contest.root
    loose = contest.board.green if _plies(contest, MINOTAUR) else 0
    for seat, heroes in enumerate(engine.heroes):
        for hero in heroes if _hero_strides(contest, {seat}) else ():
            loose |= 1 << root.pieces[hero] & ~engine.home[hero]
    return engine.occupied(root) & ~loose


def _routes(
    contest: Contest, terrain: Terrain, pieces: list[int], ends: list[int], control: Control
) -> dict[int, list[Route]]:
    cells = {piece: contest.root.pieces[piece] for piece in pieces}
    may_restart = bool(_plies(contest, MINOTAUR))
    entry = contest.engine.entry[pieces[0]] & terrain.ground if may_restart or OFF_GRID in cells.values() else 0
    starts = entry | sum({1 << cell for cell in cells.values() if cell != OFF_GRID})
    try:
        found = [routes_to(terrain, end, starts, control) for end in ends]
    except TooManyRoutes:
        found = [routes_to(terrain._replace(walls=0), end, starts, control) for end in ends]
    entering = [route._replace(length=route.length + 1) for to in found for cell in bits(entry) for route in to[cell]]
    restarting = [route._replace(restarts=True) for route in entering if may_restart]
    return {
        piece: unbeaten(entering if cell == OFF_GRID else [route for to in found for route in to[cell]] + restarting)
        for piece, cell in cells.items()
    }
