"""The relaxation of a plan, which ignores collisions: pieces that each cover a route with a share of the rolls."""

from dataclasses import dataclass
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID, bits, union
from minotaurus.game.distances import UNREACHABLE
from minotaurus.game.rolls import HERO_STEPS, JUMP, MINOTAUR, WALL
from minotaurus.search.horizon import Horizon
from minotaurus.search.plan.routes import Route, RouteLimits, TooManyRoutes, routes_to, unbeaten
from minotaurus.search.shortcuts import PARITY
from minotaurus.work.control import Control

_MOST_ENDS = 6


class Stride(NamedTuple):
    """A way to use a ply for taking steps."""

    ply: int
    face: str
    steps: int


@dataclass(frozen=True)
class Relaxation:
    """What is left of a plan once pieces may pass through each other: routes, and the rolls that can cover them."""

    routes: dict[int, list[Route]]
    """For each piece that could count towards the goal."""
    needed: int
    """How many of them must arrive."""
    strides: list[Stride]
    wall_plies: list[int]
    restart_ply: int
    """Strides up to this ply are of no use to a route that restarts."""
    distinct_ends: bool
    """Whether each piece needs an end of its own."""
    keeps_parity: bool
    """Whether steps can only be wasted two at a time."""
    waiting: frozenset[int]
    """The pieces that are off the grid."""
    opening_faces: frozenset[str]
    """The faces that let a piece onto the grid."""

    @property
    def fewest_steps(self) -> int:
        """The summed lengths of the shortest routes, of as many pieces as are needed."""
        shortest = sorted(min(route.length for route in routes) for routes in self.routes.values() if routes)
        return sum(shortest[: self.needed]) if len(shortest) >= self.needed else UNREACHABLE

    def steps_before(self, end: int) -> int:
        """The most steps that the plies before `end` can give."""
        longest: dict[int, int] = {}
        for ply, _, steps in self.strides:
            longest[ply] = max(longest.get(ply, 0), steps if ply < end else 0)
        return sum(longest.values())


def relax(horizon: Horizon, control: Control, most_steps: int = 0) -> Relaxation:
    """The horizon's relaxation. Routes are listed up to the steps that the rolls give, or to `most_steps`."""
    return (_hunt if horizon.hunting else _race)(horizon, control, most_steps)


def _race(horizon: Horizon, control: Control, most_steps: int) -> Relaxation:
    engine = horizon.engine
    board = horizon.board
    root = horizon.root
    strides = _hero_strides(horizon, {horizon.seat})
    heroes = [hero for hero in engine.heroes[horizon.seat] if not engine.is_home(root, hero)]
    gaits = engine.tables.gaits[heroes[0]]
    fixtures = fixed_cells(horizon)
    # Guard "passing": a hero that never moves closes no way to those that may pass it, only its own space.
    passable = union(1 << cell for cell in root.pieces[: engine.minotaur]) if gaits[JUMP].passes_heroes else 0
    ground = board.walkable & ~(fixtures & ~passable)
    doors = engine.home[heroes[0]] & ~fixtures
    apart = doors.bit_count() <= _MOST_ENDS
    jumps = sum(stride.face == JUMP for stride in strides)
    steps = most_steps or sum(stride.steps for stride in strides)
    limits = RouteLimits(board, ground, root.walls, len(_plies(horizon, WALL)), jumps, steps)
    return Relaxation(
        _routes(horizon, limits, heroes, [1 << door for door in bits(doors)] if apart else [doors], control),
        needed=engine.heroes_needed[horizon.seat] - len(engine.heroes[horizon.seat]) + len(heroes),
        strides=strides,
        wall_plies=_plies(horizon, WALL),
        restart_ply=min(_plies(horizon, MINOTAUR), default=-1),
        # Guard "shared home": heroes need a space each only where one that is home blocks it.
        distinct_ends=apart and not doors & ~engine.tables.blocks_on[heroes[0]],
        # Guard "parity": it is known for a route to one space, under the rules that keep it.
        keeps_parity=apart and PARITY.holds_for(engine.tables),
        waiting=frozenset(hero for hero in heroes if root.pieces[hero] == OFF_GRID),
        opening_faces=frozenset(face for face, gait in gaits.items() if gait.entry),
    )


def _hunt(horizon: Horizon, control: Control, most_steps: int) -> Relaxation:
    """The Minotaur goes to its prey. Where the prey helps, the steps of both count towards closing the gap."""
    engine = horizon.engine
    board = horizon.board
    root = horizon.root
    gait = engine.tables.minotaur_gait
    strides = [Stride(ply, MINOTAUR, gait.steps) for ply in _plies(horizon, MINOTAUR)]
    toward = _hero_strides(horizon, {engine.seat_of(hero) for hero in horizon.targets})
    steps = most_steps or sum(stride.steps for stride in strides + toward)
    prey = union(1 << root.pieces[hero] for hero in horizon.targets)
    jumps = steps if gait.hedges or any(stride.face == JUMP for stride in toward) else 0
    if toward:
        for hero in horizon.targets:
            prey |= engine.entry[hero]
        limits = RouteLimits(board, board.walkable, 0, 0, jumps, steps)
    else:
        limits = RouteLimits(gait.board, gait.ground, root.walls, len(_plies(horizon, WALL)), jumps, steps)
    routes = _routes(horizon, limits, list(engine.minotaurs), [prey & limits.ground], control)
    return Relaxation(
        {piece: [route._replace(hedges=0) for route in found] for piece, found in routes.items()},
        needed=1,
        strides=strides + toward,
        wall_plies=_plies(horizon, WALL),
        restart_ply=-1 if toward else strides[0].ply,
        distinct_ends=False,
        keeps_parity=False,
        waiting=frozenset(),
        opening_faces=frozenset(stride.face for stride in strides + toward),
    )


def _plies(horizon: Horizon, face: str) -> list[int]:
    return [number for number, ply in enumerate(horizon.plies[: horizon.end]) if face in horizon.faces_of(ply)]


def _hero_strides(horizon: Horizon, seats: set[int]) -> list[Stride]:
    return [
        Stride(number, face, horizon.engine.tables.hero_steps(ply.seat, face))
        for number, ply in enumerate(horizon.plies[: horizon.end])
        for face in horizon.faces_of(ply)
        if ply.seat in seats and face in HERO_STEPS
    ]


def fixed_cells(horizon: Horizon) -> int:
    """The cells of the pieces that nothing can ever move."""
    engine = horizon.engine
    root = horizon.root
    # Guard "fixtures": a Minotaur roll may move or capture whatever stands on green, and a hero's roll its heroes.
    loose = horizon.board.green if _plies(horizon, MINOTAUR) else 0
    for seat, heroes in enumerate(engine.heroes):
        if _hero_strides(horizon, {seat}):
            for hero in heroes:
                loose |= 1 << root.pieces[hero] & ~engine.home[hero]
    blocking = union(1 << cell & cells for cell, cells in zip(root.pieces, engine.tables.blocks_on, strict=True))
    return blocking & ~loose


def _routes(
    horizon: Horizon, limits: RouteLimits, pieces: list[int], ends: list[int], control: Control
) -> dict[int, list[Route]]:
    """Each piece's unbeaten routes to any of the ends. If there are too many, walls are ignored."""
    cells = {piece: horizon.root.pieces[piece] for piece in pieces}
    # Guard "restarting routes": a capture sends its victim and the Minotaur off the grid, which may be nearer.
    may_restart = bool(_plies(horizon, MINOTAUR))
    entry = horizon.engine.entry[pieces[0]] & limits.ground if may_restart or OFF_GRID in cells.values() else 0
    starts = entry | union(1 << cell for cell in cells.values() if cell != OFF_GRID)
    try:
        found = [routes_to(limits, end, starts, control) for end in ends]
    except TooManyRoutes:
        found = [routes_to(limits._replace(walls=0), end, starts, control) for end in ends]
    entering = [route._replace(length=route.length + 1) for to in found for cell in bits(entry) for route in to[cell]]
    restarting = [route._replace(restarts=True) for route in entering if may_restart]
    return {
        piece: unbeaten(entering if cell == OFF_GRID else [route for to in found for route in to[cell]] + restarting)
        for piece, cell in cells.items()
    }
