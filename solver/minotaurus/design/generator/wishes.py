"""What is asked of a new labyrinth, checked for sense before any search."""

from dataclasses import dataclass

from minotaurus.board.layout import MAX_SIDE
from minotaurus.board.spaces import TEAMS
from minotaurus.design.bricks.stock import MAX_BOXES
from minotaurus.design.symmetry import QUARTER_TURN, SYMMETRIES
from minotaurus.errors import InputError, MinotaurusError, check_count

SMALLEST_SIDE = 12
UNLIMITED = 10**6


class ConflictError(MinotaurusError):
    """The wishes for a new labyrinth cannot all be met."""


@dataclass(frozen=True, kw_only=True)
class Wishes:
    """None leaves the choice to the generator."""

    width: int
    height: int
    teams: int | None
    symmetry: str | None
    route: int | None
    boxes: int | None
    any_bricks: bool

    def __post_init__(self) -> None:
        for side in self.width, self.height:
            _check_range("each side of a generated board", side, SMALLEST_SIDE, MAX_SIDE)
        _check_range("the number of teams", self.teams, 2, len(TEAMS))
        _check_range("the route's length", self.route, 1, MAX_SIDE * MAX_SIDE)
        _check_range("the number of boxes", self.boxes, 1, MAX_BOXES)
        if self.symmetry not in (None, *SYMMETRIES):
            raise InputError(f"{self.symmetry!r} is not a symmetry; choose from {', '.join(SYMMETRIES)}")
        if self.boxes and self.any_bricks:
            raise InputError("give a number of boxes or allow any bricks, not both")
        if self.symmetry == QUARTER_TURN and self.width != self.height:
            raise ConflictError(f"quarter-turn symmetry needs a square board, not {self.width} x {self.height}")


def _check_range(name: str, value: int | None, least: int, most: int) -> None:
    if value is not None:
        check_count(name, value, most, least)
