"""What stands on a family's baseplates, brick by brick. A grid is not enough: one hedge can be built in many ways."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from minotaurus.board.layout import BASEPLATE_SIDE, GREEN, HEDGE, MAX_SIDE, OFF_BOARD, Layout
from minotaurus.board.spaces import TEAMS, Space
from minotaurus.bricks.elements import AREA, START, Element, bricks_of, markers_of
from minotaurus.bricks.parts import PartsList, baseplates, list_parts, regions_by_use, studs_of
from minotaurus.bricks.shapes import STUDS, Brick, bricks_from
from minotaurus.bricks.stock import BASEPLATES, BORDER, HEDGES, PASSAGE, SHELTER, TEMPLE, WALLS, Part
from minotaurus.errors import InputError
from minotaurus.files.atomic import PathLike
from minotaurus.files.embedded import carried_bricks
from minotaurus.files.project import Project
from minotaurus.files.storage import errors_naming, load, read_large_file

ONLY_THE_BORDER = "border"
"""In place of a file: a baseplate with nothing on it but the box's border."""

_SHAPES_OF_KIND = {WALLS: ["1x2"], SHELTER: ["1x1"], PASSAGE: ["1x1"]} | {
    kind: list(STUDS) for kind in (HEDGES, BORDER, TEMPLE, START, AREA)
}


@dataclass(frozen=True)
class Standing:
    """A labyrinth as it was built, which a rebuild starts from."""

    name: str
    elements: tuple[Element, ...]
    """Its bricks, walls and marking plates, each after any that it lies on. Figures are left out."""
    plates: tuple[Space, ...]
    """The top left space of each baseplate."""

    @classmethod
    def of(cls, parts: PartsList, name: str = "") -> Self:
        """The labyrinth of a parts list, as its booklet, stencil or build map has it built on empty baseplates."""
        elements = [element._replace(extra=False) for element in bricks_of(parts)]
        return cls(name, (*elements, *markers_of(parts.layout)), tuple(baseplates(parts.layout)))

    @classmethod
    def border(cls) -> Self:
        """One baseplate with the box's border round it."""
        rim = HEDGE * BASEPLATE_SIDE
        inside = HEDGE + GREEN * (BASEPLATE_SIDE - 2) + HEDGE
        return cls.of(list_parts(Layout((rim, *[inside] * (BASEPLATE_SIDE - 2), rim))), "the border")

    @property
    def parts(self) -> Counter[Part]:
        """How many of each brick it is made of, with its walls and baseplates."""
        bricks = Counter(element.part for element in self.elements if not element.is_marker)
        return bricks + Counter({Part(BASEPLATES): len(self.plates)})

    def builds(self, layout: Layout) -> bool:
        """Whether it is this labyrinth, the same way up. A border round it makes no difference."""
        built = {(space, element.part.use) for element in self.elements for space in element.spaces}
        built = {(space, use) for space, use in built if use != BORDER or layout[space] != OFF_BOARD}
        designed = {(space, use) for use, regions in regions_by_use(layout).items() for it in regions for space in it}
        designed |= {(space, WALLS) for wall in layout.walls for space in wall}
        designed |= {(marker.spaces[0], marker.kind) for marker in markers_of(layout)}
        return built == designed

    def quarter_turned(self) -> Self:
        """As it stands once the baseplates are turned clockwise about the middle of A1."""
        elements = tuple(element._replace(brick=element.brick.quarter_turned()) for element in self.elements)
        plates = sorted(Space(column, 1 - BASEPLATE_SIDE - row) for row, column in self.plates)
        return replace(self, elements=elements, plates=tuple(plates))

    def moved(self, by: Space) -> Self:
        """As it stands once the baseplates are slid down by `by.row` and across by `by.column`."""
        elements = tuple(element._replace(brick=element.brick.moved(by)) for element in self.elements)
        plates = tuple(Space(row + by.row, column + by.column) for row, column in self.plates)
        return replace(self, elements=elements, plates=plates)

    def to_text(self) -> str:
        """A record that `from_text` reads. Booklets and the editor's settings hold it, so its form must stay."""
        elements = [[it.kind, it.team, it.pair, it.brick.shape, it.spaces] for it in self.elements]
        return json.dumps({"name": self.name, "plates": self.plates, "elements": elements}, separators=(",", ":"))

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Read what `to_text` wrote. Raises `InputError` for anything else."""
        try:
            record = json.loads(text)
            elements = tuple(_read_element(*fields) for fields in record["elements"])
            standing = cls(str(record["name"]), elements, tuple(_read_space(*plate) for plate in record["plates"]))
            standing._check_places()
        except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError):
            raise InputError("the record of which bricks stand where is damaged") from None
        return standing

    def _check_places(self) -> None:
        """Raise `ValueError` unless the baseplates lie edge to edge, and the bricks side by side on them."""
        grids = {(row % BASEPLATE_SIDE, column % BASEPLATE_SIDE) for row, column in self.plates}
        studs = set(studs_of(set(self.plates)))
        under_bricks = [space for element in self.elements if not element.is_marker for space in element.spaces]
        on_plates = all(studs.issuperset(element.spaces) for element in self.elements)
        if len(grids) > 1 or not on_plates or len(set(under_bricks)) < len(under_bricks):
            raise ValueError


NOTHING_STANDING = Standing("", (), ())
"""Empty baseplates, as many as it takes."""


def load_standing(path: PathLike) -> Standing | Project:
    """What stands once the labyrinth of this file, or a shipped one, is built. Raises `FileError`.

    One of our own booklets or stencils knows its very bricks. Any other file gives its project, named if need be.
    """
    if path == ONLY_THE_BORDER and not Path(path).is_file():
        return Standing.border()
    project = load(path)
    with errors_naming(str(path)):
        record = carried_bricks(read_large_file(path))
        start = Standing.from_text(record) if record else project
    return replace(start, name=start.name or Path(path).stem)


def _read_element(kind: str, team: str, pair: int, shape: str, places: list[Any]) -> Element:
    spaces = tuple(_read_space(*place) for place in places)
    brick = Brick(spaces, shape)
    teams = TEAMS if kind in (START, AREA) else ("",)
    if team not in teams or brick not in bricks_from(spaces[0], spaces, _SHAPES_OF_KIND[kind]):
        raise ValueError
    return Element(brick, kind, team, pair=int(pair) if kind == PASSAGE else 0)


def _read_space(row: int, column: int) -> Space:
    if max(abs(row), abs(column)) > MAX_SIDE + BASEPLATE_SIDE:
        raise ValueError
    return Space(int(row), int(column))
