"""Everything that stands on the baseplate before a game, brick by brick."""

from typing import NamedTuple

from minotaurus.board.layout import BLOCK
from minotaurus.board.spaces import TEAMS, Space
from minotaurus.design.bricks import BORDER, CORNER, HEDGES, SQUARE, WALLS, Brick, printed_shape
from minotaurus.design.parts import PartsList

START, AREA = "start", "area"
EXTRA_SIGN = "*"


class PlacedBrick(NamedTuple):
    brick: Brick
    kind: str
    """Hedge, border, wall, temple, or a team's start or area."""
    team: str = ""
    extra: bool = False
    """It is not among the bricks at hand."""

    @property
    def spaces(self) -> tuple[Space, ...]:
        return self.brick.spaces

    @property
    def size(self) -> str:
        return printed_shape(self.brick.shape) + EXTRA_SIGN * self.extra

    @property
    def name(self) -> str:
        """What a builder needs to know to pick it."""
        if self.kind == HEDGES:
            return self.size
        if self.kind == WALLS:
            return WALLS
        if self.kind == BORDER:
            return f"{BORDER} {self.size}"
        usual = self.brick.shape == (CORNER if self.team else SQUARE) and not self.extra
        return " ".join(filter(None, [self.team, self.kind, "" if usual else self.size]))


def pieces_of(parts: PartsList) -> list[PlacedBrick]:
    """In reading order."""
    pieces = [PlacedBrick(Brick(tuple(wall), "1x2"), WALLS) for wall in parts.layout.walls]
    for use, tiling in parts.tilings.items():
        extra = set(tiling.extra)
        for brick in tiling.bricks:
            if use in TEAMS:
                kind = START if parts.layout[brick.spaces[0]] == BLOCK[use] else AREA
                pieces.append(PlacedBrick(brick, kind, use, brick in extra))
            else:
                pieces.append(PlacedBrick(brick, use, extra=brick in extra))
    return sorted(pieces)
