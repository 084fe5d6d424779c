"""What is asked of a generated labyrinth."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from minotaurus.board.layout import (
    BASEPLATE_SIDE,
    MAX_SIDE,
    Layout,
)
from minotaurus.board.spaces import TEAMS
from minotaurus.bricks.shapes import STUDS
from minotaurus.bricks.stock import HEDGES, MAX_BOXES, Stock, describe_stock
from minotaurus.design.pace import BOX_PACE, check_pace, turns_in
from minotaurus.design.symmetry import (
    QUARTER_TURN,
    SYMMETRIES,
)
from minotaurus.errors import ConflictError, InputError, check_count, check_type
from minotaurus.files.project import Project, as_project
from minotaurus.game.rules import Rules

SMALLEST_SIDE = 12
WIDEST_CORRIDOR = 4
MAZE_DENSITY = 0.39
"""The share of its ground that hedges cover in a maze whose corridors are one space wide."""


@dataclass(frozen=True)
class Wishes:
    """The options of `generate`, as they are given. None leaves a choice to the generator."""

    size: int | tuple[int, int] | None = None
    teams: int | None = None
    symmetry: str | None = None
    route: int | None = None
    corridor: int | None = None
    minutes: float | None = None
    pace: float = BOX_PACE
    boxes: int | None = None
    bricks: str | Mapping[str, int] = ""
    any_bricks: bool = False
    draft: Layout | Project | None = None
    lively: bool = False

    def checked(self) -> "Requirements":
        """What they come to. Raises `InputError` for nonsense, and `ConflictError` for a plain conflict."""
        draft = None if self.draft is None else as_project(self.draft)
        width, height = _sides(self.size, draft.layout if draft else None)
        check_pace(self.pace)
        check_type("lively", self.lively, bool, "True or False")
        wanted = Requirements(
            width=width,
            height=height,
            any_size=self.size is None and draft is None and self.route is None,
            teams=self.teams,
            symmetry=self.symmetry,
            route=self.route,
            corridor=self.corridor,
            turns=None if self.minutes is None else turns_in(self.minutes, self.pace),
            pace=self.pace,
            boxes=self.boxes,
            bricks=self.bricks or "",
            any_bricks=self.any_bricks,
            draft=draft.layout if draft else None,
            rules=draft.rules if draft else Rules(),
        )
        return wanted.sized_for_a_maze() if wanted.any_size and self.corridor == 1 else wanted


@dataclass(frozen=True, kw_only=True)
class Requirements:
    """The `Wishes`, checked."""

    width: int
    height: int
    any_size: bool
    """The generator may take a smaller square, where that suits the corridors or the length."""
    teams: int | None
    symmetry: str | None
    route: int | None
    corridor: int | None
    turns: float | None
    """The length of the median game."""
    pace: float
    boxes: int | None
    bricks: str | Mapping[str, int]
    any_bricks: bool
    draft: Layout | None
    rules: Rules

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

    def sized_for_a_maze(self) -> "Requirements":
        """On as large a square, up to a baseplate, as its bricks fill with corridors one space wide."""
        if not self.stock:
            return self
        studs = sum(STUDS[shape] * count for shape, count in self.stock.shapes(HEDGES).items())
        side = 2 * round(math.sqrt(studs / MAZE_DENSITY) / 2) + 2
        side = min(max(side, SMALLEST_SIDE), BASEPLATE_SIDE)
        return replace(self, width=side, height=side)


def _sides(size: object, draft: Layout | None) -> tuple[int, int]:
    own = (draft.width, draft.height) if draft else None
    if size is None:
        return own or (BASEPLATE_SIDE, BASEPLATE_SIDE)
    sides = tuple(size) if isinstance(size, tuple | list) else (size, size)
    if len(sides) != 2 or not all(isinstance(side, int) for side in sides):
        raise InputError(f"size is a side, or a width and a height, such as 24 or (40, 20), not {size!r}")
    if own and own != sides:
        raise InputError(f"the design to complete is {own[0]} x {own[1]}, not {sides[0]} x {sides[1]}")
    return sides


def _check_range(name: str, value: int | None, least: int, most: int) -> None:
    if value is not None:
        check_count(name, value, most, least)
