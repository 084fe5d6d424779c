"""What is asked of a generated labyrinth."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from minotaurus.board.layout import (
    BASEPLATE_SIDE,
    MAX_SIDE,
)
from minotaurus.board.spaces import TEAMS
from minotaurus.bricks.stock import MAX_BOXES, Stock, describe_stock
from minotaurus.design.symmetry import (
    QUARTER_TURN,
    SYMMETRIES,
)
from minotaurus.errors import ConflictError, InputError, check_count

SMALLEST_SIDE = 12
WIDEST_CORRIDOR = 4


@dataclass(frozen=True)
class Requirements:
    """The options of `generate`, checked. None leaves a choice to the generator."""

    width: int
    height: int
    teams: int | None
    symmetry: str | None
    route: int | None
    corridor: int | None
    boxes: int | None
    bricks: str | Mapping[str, int]
    any_bricks: bool

    def __post_init__(self) -> None:
        for side in self.width, self.height:
            _check_range("each side of a generated board", side, SMALLEST_SIDE, MAX_SIDE)
        _check_range("the number of teams", self.teams, 2, len(TEAMS))
        _check_range("the route's length", self.route, 1, MAX_SIDE * MAX_SIDE)
        _check_range("the corridors' width", self.corridor, 1, WIDEST_CORRIDOR)
        _check_range("the number of boxes", self.boxes, 0 if self.bricks else 1, MAX_BOXES)
        if self.symmetry not in (None, *SYMMETRIES):
            raise InputError(f"{self.symmetry!r} is not a symmetry; choose from {', '.join(SYMMETRIES)}")
        if (self.boxes or self.bricks) and self.any_bricks:
            raise InputError("give a number of boxes or loose bricks, or allow any bricks, not both")
        if self.symmetry == QUARTER_TURN and self.width != self.height:
            raise ConflictError(f"quarter-turn symmetry needs a square board, not {self.width} x {self.height}")

    @property
    def plates(self) -> int:
        """How many baseplates the board takes."""
        return math.ceil(self.width / BASEPLATE_SIDE) * math.ceil(self.height / BASEPLATE_SIDE)

    @property
    def box_count(self) -> int:
        """How many boxes it may use: by default, one for each baseplate."""
        return self.plates if self.boxes is None else self.boxes

    @cached_property
    def stock(self) -> Stock | None:
        """The parts that it may use; None if any bricks will do."""
        return None if self.any_bricks else Stock.of(self.box_count, self.bricks)

    @property
    def supply(self) -> str:
        """The stock in words, such as "one box"."""
        return describe_stock(self.box_count, bool(self.bricks))


def _check_range(name: str, value: int | None, least: int, most: int) -> None:
    if value is not None:
        check_count(name, value, most, least)
