"""Everything that stands on the baseplate before a game: bricks, walls, marking plates and figures."""

from itertools import cycle, islice
from typing import NamedTuple

from minotaurus.board.layout import BLOCK, TEMPLE as TEMPLE_SIGN, Layout
from minotaurus.board.spaces import TEAMS, Space
from minotaurus.bricks.parts import PartsList
from minotaurus.bricks.shapes import CORNER, SQUARE, Brick, printed_shape
from minotaurus.bricks.stock import BORDER, HEDGES, HERO, MINOTAUR, PASSAGE, SHELTER, TEMPLE, WALLS, Part
from minotaurus.game.position import Position

START = "start"
AREA = "area"
EXTRA_SIGN = "*"


class Element(NamedTuple):
    """A brick, wall, marking plate or figure where it stands."""

    brick: Brick
    kind: str
    """Hedge, border, temple, a team's start or area, wall, passage, shelter, hero or minotaur."""
    team: str = ""
    extra: bool = False
    """It is not among the bricks at hand."""
    pair: int = 0
    """A passage's number."""

    @property
    def spaces(self) -> tuple[Space, ...]:
        """The spaces that it covers."""
        return self.brick.spaces

    @property
    def part(self) -> Part:
        """The kind of part that it is, for a parts list."""
        if self.kind in (START, AREA):
            return Part(self.team, self.brick.shape)
        return Part(self.kind, self.brick.shape if self.kind in (HEDGES, BORDER, TEMPLE) else "", self.pair)

    @property
    def is_figure(self) -> bool:
        """Whether it is a hero or a Minotaur."""
        return self.kind in (HERO, MINOTAUR)

    @property
    def is_marker(self) -> bool:
        """Whether it is the plate that marks a passage or a shelter."""
        return self.kind in (PASSAGE, SHELTER)

    @property
    def size(self) -> str:
        """Its shape for print, with a star if it is an extra brick."""
        shape = printed_shape(self.brick.shape)
        return shape + EXTRA_SIGN if self.extra else shape

    @property
    def name(self) -> str:
        """What a builder needs to know to pick it, such as "red start". A size is named unless it is the box's."""
        if self.kind == HEDGES:
            return self.size
        if self.kind == BORDER:
            return f"{BORDER} {self.size}"
        if not self.part.shape:
            return f"{self.team} {self.part}".strip()
        usual = self.brick.shape == (CORNER if self.team else SQUARE) and not self.extra
        return " ".join(filter(None, [self.team, self.kind, "" if usual else self.size]))


def bricks_of(parts: PartsList) -> list[Element]:
    """All the bricks of a parts list and the design's walls, in reading order."""
    bricks = [Element(Brick(tuple(wall), "1x2"), WALLS) for wall in parts.layout.walls]
    for use, tiling in parts.tilings.items():
        extra = set(tiling.extra)
        for brick in tiling.bricks:
            if use in TEAMS:
                kind = START if parts.layout[brick.spaces[0]] == BLOCK[use] else AREA
                bricks.append(Element(brick, kind, use, brick in extra))
            else:
                bricks.append(Element(brick, use, extra=brick in extra))
    return sorted(bricks)


def markers_of(layout: Layout) -> list[Element]:
    """The plates that mark shelters and passages. Shelters come first, since a mouth's plate goes on top."""
    markers = [Element(_single(space), SHELTER) for space in sorted(layout.shelters)]
    markers += [Element(_single(mouth), PASSAGE, pair=number) for mouth, number in layout.passage_numbers.items()]
    return [marker for marker in markers if marker.spaces[0] in layout]


def figures_of(position: Position) -> tuple[list[Element], list[Element]]:
    """The figures that stand on their block or in the temple, and those that have a head start."""
    layout = position.layout
    at_home = []
    ahead = []
    sides = [(HERO, team, position.heroes[team], layout.block(team)) for team in position.players]
    for kind, team, places, home in [*sides, (MINOTAUR, "", position.minotaurs, layout.spaces(TEMPLE_SIGN))]:
        ahead += [Element(_single(place), kind, team) for place in places if isinstance(place, Space)]
        waiting = sum(not isinstance(place, Space) for place in places)
        at_home += [Element(_single(space), kind, team) for space in islice(cycle(home), waiting)]
    return at_home, ahead


def _single(space: Space) -> Brick:
    return Brick((space,), "1x1")
