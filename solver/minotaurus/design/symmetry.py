"""Mirrors and turns about the middle of a board, and which team a mirrored block or area belongs to."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from minotaurus.board.layout import AREA, BLOCK, HEDGE, OFF_BOARD, TEMPLE, Layout
from minotaurus.board.spaces import TEAMS, Space

NO_SYMMETRY = "none"
LEFT_RIGHT = "left-right"
TOP_BOTTOM = "top-bottom"
BOTH = "both"
HALF_TURN = "half-turn"
QUARTER_TURN = "quarter-turn"
SYMMETRIES = (NO_SYMMETRY, LEFT_RIGHT, TOP_BOTTOM, BOTH, HALF_TURN, QUARTER_TURN)

CORNERS = {"red": (-1, 1), "yellow": (1, -1), "blue": (-1, -1), "white": (1, 1)}
"""Up or down, then left or right, as on the classic board. The first two lie opposite each other."""

Mirror = Callable[[Space], Space]
Point = tuple[float, float]


def mirrors(layout: Layout, symmetry: str) -> list[Mirror]:
    """The functions that take a space to each of its images, beginning with the one that leaves it in place.

    A quarter turn needs a square board.
    """
    bottom = layout.height - 1
    right = layout.width - 1

    def across(at: Space) -> Space:
        return Space(at.row, right - at.column)

    def down(at: Space) -> Space:
        return Space(bottom - at.row, at.column)

    def half(at: Space) -> Space:
        return Space(bottom - at.row, right - at.column)

    def quarter(at: Space) -> Space:
        return Space(at.column, bottom - at.row)

    others: dict[str, list[Mirror]] = {
        NO_SYMMETRY: [],
        LEFT_RIGHT: [across],
        TOP_BOTTOM: [down],
        BOTH: [across, down, half],
        HALF_TURN: [half],
        QUARTER_TURN: [quarter, half, lambda at: half(quarter(at))],
    }
    return [lambda at: at, *others[symmetry]]


def images(space: Space, layout: Layout, symmetry: str) -> list[Space]:
    """The space and its images: one for each mirror, so a space on an axis comes more than once."""
    return [mirror(space) for mirror in mirrors(layout, symmetry)]


def treats_teams_alike(layout: Layout, teams: Iterable[str] | None = None) -> bool:
    """Whether some symmetry of the whole labyrinth carries one team's block and area onto every other team's.

    That is among these `teams`; by default, all on the board.
    """
    symmetries = [name for name in SYMMETRIES if name != QUARTER_TURN or layout.width == layout.height]
    places = {(frozenset(layout.block(team)), frozenset(layout.area(team))) for team in teams or layout.teams}
    block, area = next(iter(places), (frozenset(), frozenset()))
    for symmetry in symmetries:
        group = mirrors(layout, symmetry)
        copies = {(frozenset(map(mirror, block)), frozenset(map(mirror, area))) for mirror in group}
        if copies == places and all(_keeps_the_ground(layout, mirror) for mirror in group[1:]):
            return True
    return False


@lru_cache(maxsize=16)
def team_swaps(layout: Layout) -> tuple[Mapping[str, str], ...]:
    """For each mirror or turn that leaves the labyrinth as it is, the team whose place each team then takes."""
    symmetries = [BOTH, QUARTER_TURN] if layout.width == layout.height else [BOTH]
    owners = {(frozenset(layout.block(team)), frozenset(layout.area(team))): team for team in layout.teams}
    swaps: list[Mapping[str, str]] = [{team: team for team in layout.teams}]
    for mirror in (mirror for symmetry in symmetries for mirror in mirrors(layout, symmetry)):
        swap = {
            team: owners.get((frozenset(map(mirror, block)), frozenset(map(mirror, area))), "")
            for (block, area), team in owners.items()
        }
        if all(swap.values()) and swap not in swaps and _keeps_the_ground(layout, mirror):
            swaps.append(swap)
    return tuple(swaps)


def carries_onto(swap: Mapping[str, str], players: Sequence[str], others: Sequence[str]) -> bool:
    """Whether one of the `team_swaps` makes these players the others, taking turns in the same order."""
    swapped = [swap.get(team) for team in players]
    return any(swapped[first:] + swapped[:first] == list(others) for first in range(len(swapped)))


def alike_seats(layout: Layout, players: Sequence[str]) -> frozenset[frozenset[str]]:
    """The players in groups, within each of which the game is the very same from every seat.

    A mirror makes the turns go round the other way, so with three or four players it is not enough.
    """
    swaps = [swap for swap in team_swaps(layout) if carries_onto(swap, players, players)]
    return frozenset(frozenset([team, *(swap[team] for swap in swaps)]) for team in players)


def _keeps_the_ground(layout: Layout, mirror: Mirror) -> bool:
    """Whether the mirror leaves all but the teams' places as it is."""
    kinds = [*(layout.spaces(sign) for sign in (HEDGE, TEMPLE, OFF_BOARD)), layout.shelters]
    if any(set(map(mirror, spaces)) != set(spaces) for spaces in kinds):
        return False
    for pairs in layout.walls, layout.passages:
        if {frozenset(map(mirror, pair)) for pair in pairs} != {frozenset(pair) for pair in pairs}:
            return False
    return True


def mirrored_signs(layout: Layout, spaces: Iterable[Space], sign: str, symmetry: str) -> dict[Space, str]:
    """The sign that each space gets when these are painted. Where images overlap, the spaces themselves win."""
    inside = [space for space in spaces if space in layout]
    if not inside:
        return {}
    copies = zip(mirrors(layout, symmetry), _image_signs(layout, inside[0], sign, symmetry), strict=True)
    return {mirror(space): image_sign for mirror, image_sign in reversed(list(copies)) for space in inside}


def _image_signs(layout: Layout, painted: Space, sign: str, symmetry: str) -> list[str]:
    """An image belongs to the team that lives opposite, or else to one that is not on the board yet."""
    found = [(signs, team) for signs in (BLOCK, AREA) for team in TEAMS if signs[team] == sign]
    if not found:
        return [sign] * len(mirrors(layout, symmetry))
    signs, team = found[0]
    part = layout.block if layout.block(team) else layout.area
    homes = {other: _centre(part(other)) for other in TEAMS if part(other)}
    own = part(team) or (painted,)
    homes[team] = _centre(own)
    owners = []
    for mirror in mirrors(layout, symmetry):
        place = _centre([mirror(space) for space in own])
        owner = min(homes, key=lambda other: math.dist(homes[other], place))
        newcomers = [other for other in TEAMS if other not in homes]
        nobody_lives_there = math.dist(homes[owner], place) > max(0.9, math.dist(homes[team], place) / 2)
        if newcomers and nobody_lives_there:
            corner = (1 if 2 * place[0] >= layout.height else -1, 1 if 2 * place[1] >= layout.width else -1)
            owner = max(newcomers, key=lambda other: CORNERS[other] == corner)
            homes[owner] = place
        owners.append(owner)
    return [signs[owner] for owner in owners]


def _centre(spaces: Sequence[Space]) -> Point:
    return sum(space.row for space in spaces) / len(spaces), sum(space.column for space in spaces) / len(spaces)
