"""The design of a labyrinth, and its text grid."""

import math
import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from minotaurus.board.spaces import TEAMS, Passage, Space, Wall, items_of, parse_all
from minotaurus.errors import InputError, check_type

GREEN = "."
HEDGE = "#"
TEMPLE = "T"
OFF_BOARD = "~"
BLOCK = {team: team[0] for team in TEAMS}
AREA = {team: team[0].upper() for team in TEAMS}
TERRAIN = frozenset([GREEN, HEDGE, TEMPLE, OFF_BOARD, *BLOCK.values(), *AREA.values()])
WALL_ACROSS = "="
WALL_DOWN = "|"

MIN_SIDE = 4
MAX_SIDE = 128
BASEPLATE_SIDE = 32
DEFAULT_SPARE_WALLS = 8


class Terrain(NamedTuple):
    """The part of a layout that no move changes. A field with a default is a feature that the rulebook lacks."""

    rows: tuple[str, ...]
    passages: frozenset[Passage] = frozenset()
    shelters: frozenset[Space] = frozenset()


@dataclass(frozen=True)
class Layout:
    """Terrain, a sign for each space, and the walls that the design starts with. Under a wall is green.

    It can hold misplaced passages and shelters, so that they can be shown and mended, but then cannot be played.
    """

    rows: tuple[str, ...]
    walls: frozenset[Wall] = frozenset()
    spare_walls: int = DEFAULT_SPARE_WALLS
    passages: frozenset[Passage] = frozenset()
    shelters: frozenset[Space] = frozenset()

    def __post_init__(self) -> None:
        """Walls, passages and shelters may be given in the notation."""
        check_type("spare_walls", self.spare_walls, int, "a whole number")
        self.__dict__.update(
            rows=self.rows if isinstance(self.rows, tuple) else tuple(items_of(self.rows, "the rows")),
            walls=parse_all(Wall, self.walls),
            passages=parse_all(Passage, self.passages),
            shelters=parse_all(Space, self.shelters),
        )
        _check_shape(self.rows)
        for row, signs in enumerate(self.rows):
            if not TERRAIN.issuperset(signs):
                column = next(column for column, sign in enumerate(signs) if sign not in TERRAIN)
                raise InputError(
                    f"{signs[column]!r} at {Space(row, column)} is not a sign of the grid; "
                    "the signs are . # T r b y w R B Y W == | ~"
                )
        covered: set[Space] = set()
        for wall in self.walls:
            if any(self[space] != GREEN or space in covered for space in wall):
                raise InputError(f"the wall {wall} is not on two free green spaces")
            covered.update(wall)
        if self.spare_walls < 0:
            raise InputError("the number of spare walls cannot be negative")

    @classmethod
    def from_grid(cls, grid: str, spare_walls: int = DEFAULT_SPARE_WALLS) -> Self:
        """Read a grid, a row to a line. Space around the rows is ignored."""
        check_type("the grid", grid, str, "text with a row to a line")
        rows = [line.strip() for line in grid.strip().splitlines()]
        _check_shape(rows)
        terrain = tuple(row.replace(WALL_ACROSS, GREEN).replace(WALL_DOWN, GREEN) for row in rows)
        return cls(terrain, pair_walls(rows), spare_walls)

    @property
    def grid(self) -> str:
        """The text that `from_grid` reads, ending in a newline."""
        rows = list(self.rows)
        for wall in self.walls:
            for row, column in wall:
                rows[row] = rows[row][:column] + (WALL_ACROSS if wall.across else WALL_DOWN) + rows[row][column + 1 :]
        return "\n".join(rows) + "\n"

    @cached_property
    def terrain(self) -> Terrain:
        """The layout without its walls."""
        return Terrain(*(getattr(self, name) for name in Terrain._fields))

    @cached_property
    def passage_numbers(self) -> dict[Space, int]:
        """For each mouth, the number that it shares with its other end in every picture and print."""
        return {mouth: number for number, passage in enumerate(sorted(self.passages), 1) for mouth in passage}

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.rows[0])

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.rows)

    def __contains__(self, space: Space) -> bool:
        return 0 <= space.row < len(self.rows) and 0 <= space.column < len(self.rows[0])

    def __getitem__(self, space: Space) -> str:
        """The terrain's sign; beyond the grid, that of "off the board"."""
        row, column = space
        rows = self.rows
        return rows[row][column] if 0 <= row < len(rows) and 0 <= column < len(rows[0]) else OFF_BOARD

    def spaces(self, sign: str) -> tuple[Space, ...]:
        """The spaces of one kind of terrain, in reading order."""
        text = "".join(self.rows)
        width = self.width
        return tuple([Space._make(divmod(found.start(), width)) for found in re.finditer(re.escape(sign), text)])

    def block(self, team: str) -> tuple[Space, ...]:
        """The spaces of the team's starting block."""
        return self.spaces(BLOCK[team])

    def area(self, team: str) -> tuple[Space, ...]:
        """The spaces of the team's coloured area."""
        return self.spaces(AREA[team])

    @cached_property
    def teams(self) -> tuple[str, ...]:
        """The teams that have a starting block, clockwise from the top left corner."""
        blocks = {team: block for team in TEAMS if (block := self.block(team))}
        return tuple(sorted(blocks, key=lambda team: self._clockwise_angle(blocks[team])))

    def _clockwise_angle(self, block: Sequence[Space]) -> float:
        centre_row = (self.height - 1) / 2
        centre_column = (self.width - 1) / 2
        row = sum(space.row for space in block) / len(block)
        column = sum(space.column for space in block) / len(block)
        corner = math.atan2(-centre_row, -centre_column)
        angle = (math.atan2(row - centre_row, column - centre_column) - corner) % math.tau
        # A block that lies just short of the corner's diagonal is still the corner's block.
        in_corner = row < centre_row / 2 and column < centre_column / 2
        return angle - math.tau if in_corner and angle > math.pi else angle

    def painted(self, signs: Mapping[Space, str] | Mapping[str, str]) -> Self:
        """With other terrain on some spaces. A wall, passage or shelter that loses its green goes; the spares stay."""
        check_type("the signs", signs, Mapping, "a sign for each space, such as {'K12': '#'}")
        rows = list(self.rows)
        changes = {at if isinstance(at, Space) else Space.parse(at): sign for at, sign in signs.items()}
        for space, sign in changes.items():
            if not isinstance(sign, str) or len(sign) != 1:
                raise InputError(f"{space} takes one sign, such as '#' or '.', not {sign!r}")
            if space in self:
                rows[space.row] = rows[space.row][: space.column] + sign + rows[space.row][space.column + 1 :]
        walls = frozenset(wall for wall in self.walls if all(changes.get(space, GREEN) == GREEN for space in wall))
        return replace(self, rows=tuple(rows), walls=walls).unmarked({at for at in changes if changes[at] != GREEN})

    @property
    def marked(self) -> frozenset[Space]:
        """The shelters, and the mouths of the passages."""
        return self.shelters.union(*self.passages)

    def unmarked(self, spaces: Container[Space]) -> Self:
        """Without the shelters on these spaces, and without each passage that has a mouth on one."""
        if not (self.passages or self.shelters):
            return self
        passages = frozenset(it for it in self.passages if it.first not in spaces and it.second not in spaces)
        return replace(self, passages=passages, shelters=frozenset(at for at in self.shelters if at not in spaces))


def changed_spaces(before: Sequence[str], after: Sequence[str]) -> Iterator[Space]:
    """Where two terrains differ, in reading order, as far as both reach."""
    for row, (old, new) in enumerate(zip(before, after, strict=False)):
        if old != new:
            yield from (Space(row, column) for column, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)


def terrain_name(sign: str) -> str:
    """What a user would call a space of this kind: "a hedge", "red's starting block"."""
    names = {GREEN: "green", HEDGE: "a hedge", TEMPLE: "the temple", OFF_BOARD: "off the board"}
    names |= {BLOCK[team]: f"{team}'s starting block" for team in TEAMS}
    names |= {AREA[team]: f"{team}'s area" for team in TEAMS}
    return names[sign]


def pair_walls(rows: Iterable[str]) -> frozenset[Wall]:
    """The walls drawn in a grid. A run of signs pairs off from the left, or from the top."""
    unpaired = {
        Space(row, column): sign
        for row, signs in enumerate(rows)
        if WALL_ACROSS in signs or WALL_DOWN in signs
        for column, sign in enumerate(signs)
        if sign in (WALL_ACROSS, WALL_DOWN)
    }
    walls = set()
    for first in list(unpaired):
        if sign := unpaired.pop(first, None):
            across = sign == WALL_ACROSS
            second = Space(first.row + (not across), first.column + across)
            if unpaired.pop(second, None) != sign:
                raise InputError(f"half a wall at {first}: it needs another {sign!r} at {second}")
            walls.add(Wall(first, second))
    return frozenset(walls)


def _check_shape(rows: Sequence[str]) -> None:
    if not rows:
        raise InputError("the grid is empty")
    for row in rows:
        check_type("a row of the grid", row, str, "text")
    lengths = [len(row) for row in rows]
    width = max(lengths[:MAX_SIDE], key=lengths[:MAX_SIDE].count)
    for number, length in enumerate(lengths, 1):
        if length != width:
            raise InputError(f"row {number} of the grid has {length} spaces where the others have {width}")
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= len(rows) <= MAX_SIDE):
        raise InputError(
            f"the grid is {width} x {len(rows)}; boards go from {MIN_SIDE} x {MIN_SIDE} to {MAX_SIDE} x {MAX_SIDE}"
        )
