"""Where a space is, by what can be seen round it. A real board has no letters and numbers along its edges.

The words use no left or right, so they hold from every seat at the table.
"""

import math
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from minotaurus.board.layout import AREA, GREEN, TEMPLE, Layout
from minotaurus.board.spaces import Space, Wall
from minotaurus.game.moves import Move
from minotaurus.game.position import Position

_A_SPOT = "a spot"
_THE_TEMPLE = "the temple"
_WIDEST_LANE = 2
_LONGEST_GAP = 2
_BESIDE = 2
_OPEN_GROUND = frozenset([GREEN, *AREA.values()])
_ACROSS = (0, 1)
_DOWN = (1, 0)
_SPACE = r"\b[A-Z]{1,2}\d+\b"
_WITHOUT_COORDINATES = {
    rf"^.* are both on {_SPACE}": "that space is taken",
    rf"the wall {_SPACE}/{_SPACE}": "a wall",
    rf"the hero on {_SPACE}": "that hero",
    rf"the (\w+) hero on {_SPACE}": r"a \1 hero",
    rf"from (?:{_SPACE}|start|temple) to ": "to ",
    _SPACE: "that space",
}


class Place(NamedTuple):
    """Such as "the gap" and "beside blue's corner"."""

    kind: str
    where: str

    @property
    def to(self) -> str:
        """After a verb of going: "to the gap beside blue's corner"."""
        return f"to {self}"

    @property
    def at(self) -> str:
        """After a verb of standing: "in the gap beside blue's corner", or only "beside blue's corner"."""
        return self.where if self.kind == _A_SPOT else f"in {self}"

    def __str__(self) -> str:
        return f"{self.kind} {self.where}".strip()


class _Landmark(NamedTuple):
    name: str
    spaces: tuple[Space, ...]
    team: str = ""

    def steps_from(self, space: Space) -> int:
        """As the crow flies, along rows and columns."""
        return min(abs(at.row - space.row) + abs(at.column - space.column) for at in self.spaces)

    @property
    def middle(self) -> complex:
        return sum(map(_point, self.spaces)) / len(self.spaces)


def place_of(position: Position, move: Move) -> Place:
    """Where a move from this position ends. The piece or wall that moves is no landmark. A pass has no place."""
    end = move.destination
    if end is None:
        return Place("", "")
    layout = position.layout
    spaces = tuple(end) if isinstance(end, Wall) else (end,)
    for team, sign in AREA.items():
        if layout[spaces[0]] == sign:
            return Place(f"{team}'s home", "")
    walled = {space for wall in position.walls if wall != move.origin for space in wall}

    def is_open(space: Space) -> bool:
        return layout[space] in _OPEN_GROUND and space not in walled

    kinds = (_kind_of_ground(layout, space, is_open) for space in spaces)
    kind = next((kind for kind in kinds if kind != _A_SPOT), _A_SPOT)
    return Place(kind, _next_to_a_piece(position, move, spaces) or among_landmarks(layout, spaces))


def without_coordinates(refusal: str) -> str:
    """The reason for refusing a move, for a player who is pointing at its place."""
    for pattern, words in _WITHOUT_COORDINATES.items():
        refusal = re.sub(pattern, words, refusal)
    return refusal


def _kind_of_ground(layout: Layout, space: Space, is_open: Callable[[Space], bool]) -> str:
    if space in layout.shelters:
        return "the shelter"
    if space in layout.passage_numbers:
        return "the passage's mouth"
    if sum(map(is_open, space.neighbours())) == 1:
        return "the dead end"

    def is_narrow(at: Space, way: tuple[int, int]) -> bool:
        return is_open(at) and len(_run(at, way, is_open, _WIDEST_LANE)) <= _WIDEST_LANE

    for over, along in (_ACROSS, _DOWN), (_DOWN, _ACROSS):
        if is_narrow(space, over):
            narrows = _run(space, along, lambda at, over=over: is_narrow(at, over), _LONGEST_GAP)  # type: ignore[misc]
            opens_at_both_ends = len(_run(space, along, is_open, _LONGEST_GAP)) >= len(narrows) + 2
            return "the gap" if len(narrows) <= _LONGEST_GAP and opens_at_both_ends else "the lane"
    return _A_SPOT


def _run(space: Space, way: tuple[int, int], holds: Callable[[Space], bool], reach: int) -> list[Space]:
    """The unbroken line of spaces through this one for which something holds, up to `reach` on each side."""
    run = [space]
    for sign in 1, -1:
        for steps in range(1, reach + 1):
            further = Space(space.row + sign * steps * way[0], space.column + sign * steps * way[1])
            if not holds(further):
                break
            run.append(further)
    return run


def _next_to_a_piece(position: Position, move: Move, spaces: Sequence[Space]) -> str:
    around: set[object] = {neighbour for space in spaces for neighbour in space.neighbours()}
    around.discard(move.origin)
    if around.intersection(position.minotaurs):
        return f"next to {'the' if len(position.minotaurs) == 1 else 'a'} Minotaur"
    return next((f"next to a {team} hero" for team, places in position.heroes.items() if around & set(places)), "")


def among_landmarks(layout: Layout, spaces: Sequence[Space]) -> str:
    """Where these spaces lie, such as "near blue's corner"."""
    side = max(layout.width, layout.height)

    def steps(landmark: _Landmark) -> int:
        return min(map(landmark.steps_from, spaces))

    nearest, *others = sorted(_landmarks(layout), key=steps)
    if steps(nearest) <= max(side / 4, _BESIDE):
        said = f"{'beside' if steps(nearest) <= _BESIDE else 'near'} {nearest.name}"
        is_on_one_side = len(others) > 1 and steps(others[1]) - steps(others[0]) > side / 8
        return f"{said}, on {others[0].team}'s side" if nearest.name == _THE_TEMPLE and is_on_one_side else said

    here = _point(spaces[0])
    block = nearest if nearest.team else others[0]
    ends = [landmark for landmark in (nearest, *others) if landmark is not block]
    # Of two that lie the same way, such as the temple and the corner beyond it, the nearer is named.
    other = min(ends, key=lambda end: _distance_from_line(here, block.middle, end.middle) + steps(end) / side)
    if _distance_from_line(here, block.middle, other.middle) > side / 4:
        return f"{steps(nearest)} spaces from {nearest.name}"
    halfway = "halfway " if abs(steps(other) - steps(block)) <= side / 8 else ""
    is_alike = other.name.removeprefix(other.team) == block.name.removeprefix(block.team)
    second = f"{other.team}'s" if is_alike else other.name
    return f"{halfway}between {block.name} and {second}"


@lru_cache(maxsize=4)
def _landmarks(layout: Layout) -> tuple[_Landmark, ...]:
    """The starting blocks, and the temple with the coloured areas that touch it."""
    found = []
    for team in layout.teams:
        block = layout.block(team)
        from_top_or_bottom = min(min(at.row, layout.height - 1 - at.row) for at in block)
        from_a_side = min(min(at.column, layout.width - 1 - at.column) for at in block)
        is_in_corner = from_top_or_bottom <= layout.height // 8 + 1 and from_a_side <= layout.width // 8 + 1
        found.append(_Landmark(f"{team}'s {'corner' if is_in_corner else 'start'}", block, team))
    if temple := layout.spaces(TEMPLE):
        around = {at for space in temple for at in space.neighbours() if layout[at] in AREA.values()}
        found.append(_Landmark(_THE_TEMPLE, (*temple, *around)))
    return tuple(found)


def _point(space: Space) -> complex:
    return complex(space.column, space.row)


def _distance_from_line(point: complex, start: complex, end: complex) -> float:
    """From the straight stretch between two points. A point beyond either end is not between them at all."""
    if start == end:
        return math.inf
    relative = (point - start) / (end - start)
    return abs(relative.imag * (end - start)) if 0 <= relative.real <= 1 else math.inf
