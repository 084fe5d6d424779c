"""An LDraw model, as LeoCAD and BrickLink Studio save it, seen from above. A stud is 20 units wide, and -Y is up."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from minotaurus.board.layout import MIN_SIDE
from minotaurus.board.spaces import TEAMS, Space
from minotaurus.bricks.shapes import connected_groups
from minotaurus.bricks.stock import BASEPLATES, BORDER, HEDGES, HERO, TEMPLE, Part
from minotaurus.errors import InputError
from minotaurus.importing.drawing import BLANK, MAX_SPACES, Drawing
from minotaurus.importing.formats.layers import extent, too_large
from minotaurus.wording import counted, listed

_STUD = 20
_MOST_PIECES = 50_000
_DEEPEST = 20
_INHERITED_COLOUR = "16"
_NUMBER = r"-?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d+)?"
_PIECE = re.compile(rf"^[ \t]*1[ \t]+(\w+)((?:[ \t]+{_NUMBER}){{12}})[ \t]+(\S.*)$", re.MULTILINE)
"""A line of type 1: a colour, a place, a matrix, and the file of a part or a submodel."""
_SUBMODEL = re.compile(r"^[ \t]*0[ \t]+FILE[ \t]+(.+)$", re.MULTILINE)

# Parts by their studs along X and along Z. Their origin is their middle.
_BRICKS = {
    (1, 1): "3005 3062 14716 2453",
    (2, 1): "3004 3065 3245 2877 30136 98283 2454",
    (3, 1): "3622",
    (4, 1): "3010 3066 30137 15533",
    (6, 1): "3009",
    (8, 1): "3008",
    (10, 1): "6111",
    (12, 1): "6112",
    (16, 1): "2465",
    (2, 2): "3003 3941",
    (3, 2): "3002",
    (4, 2): "3001",
    (6, 2): "2456",
    (8, 2): "3007",
    (10, 2): "3006",
}
_PLATES_AND_TILES = {
    (1, 1): "3024 3070 6141",
    (2, 1): "3023 3069",
    (3, 1): "3623 63864",
    (4, 1): "3710 2431",
    (6, 1): "3666 6636",
    (8, 1): "3460 4162",
    (10, 1): "4477",
    (2, 2): "3022 3068",
    (3, 2): "3021",
    (4, 2): "3020 87079",
    (6, 2): "3795",
    (8, 2): "3034",
    (10, 2): "3832",
}
_CORNER_BRICK = "2357"
_CORNER_PLATE = "2420"
_CORNER_STUDS = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0)]
_SIZES = {part: size for table in (_BRICKS, _PLATES_AND_TILES) for size in table for part in table[size].split()}
_BRICK_NUMBERS = {_CORNER_BRICK, *" ".join(_BRICKS.values()).split()}

Vector = tuple[float, ...]


class _Placing(NamedTuple):
    """Where a piece or a submodel stands, and the directions in which its own X, Y and Z point."""

    origin: Vector = (0, 0, 0)
    axes: tuple[Vector, ...] = ((1, 0, 0), (0, 1, 0), (0, 0, 1))

    def direction(self, own: Vector) -> Vector:
        """A direction of the piece's own, in the model's terms."""
        return tuple(sum(part * axis[index] for part, axis in zip(own, self.axes, strict=True)) for index in range(3))

    def point(self, own: Vector) -> Vector:
        """A point of the piece's own, in the model's terms."""
        return tuple(start + step for start, step in zip(self.origin, self.direction(own), strict=True))


class _Piece(NamedTuple):
    number: str
    colour: str
    placing: _Placing


def is_ldraw(content: str) -> bool:
    """Whether a text places LDraw parts."""
    return any(found[3].strip().lower().endswith(".dat") for found in _PIECE.finditer(content))


def read_ldraw(content: str) -> Drawing:
    """The bricks as hedges, or the plates if there are no bricks. A board of the game keeps its other parts too."""
    pieces = _pieces_in(content)
    known = [piece for piece in pieces if piece.number in _SIZES or piece.number in (_CORNER_BRICK, _CORNER_PLATE)]
    expected = {*Part(BASEPLATES).numbers, *Part(HERO).numbers, *(piece.number for piece in known)}
    unknown = Counter(piece.number for piece in pieces if piece.number not in expected)
    named = listed([number[:20] for number, _ in unknown.most_common(5)]) if unknown else ""
    if unknown.total() > len(pieces) / 4 or not known:
        raise InputError(
            f"the LDraw model is not built of plain bricks{f', but of parts such as {named}' if named else ''}"
        )

    bricks, plates = _seen_from_above(known)
    if not bricks:
        bricks = plates
        plates = {}
    rows, columns = extent(bricks)
    if max(len(rows), len(columns)) > MAX_SPACES:
        raise InputError(too_large(len(columns), len(rows)))
    if min(len(rows), len(columns)) < MIN_SIDE:
        raise InputError(f"the LDraw model is only {len(columns)} x {len(rows)} studs")

    parts = _parts_of_the_game(bricks, plates)
    signs = bricks | parts
    cells = tuple(tuple(signs.get(Space(row, column), BLANK) for column in columns) for row in rows)
    meanings = dict.fromkeys(bricks.values(), "hedge") | {sign: sign for sign in parts.values()} | {BLANK: "green"}
    notes = [f"{counted(unknown.total(), 'piece')} of unknown shape, such as {named}, did not count."] if named else []
    return Drawing(cells, notes=tuple(notes), form="an LDraw model, seen from above", meanings=meanings)


def _pieces_in(content: str) -> list[_Piece]:
    """The pieces of the main model and of the submodels that it uses."""
    first, *rest = _SUBMODEL.split(content)
    texts = {name.strip().lower(): text for name, text in zip(rest[::2], rest[1::2], strict=True)}
    submodels = {name: _PIECE.findall(text) for name, text in texts.items() if not name.endswith(".dat")}
    lines_read = 0

    def placed(lines: list[tuple[str, str, str]], within: _Piece, depth: int) -> Iterator[_Piece]:
        nonlocal lines_read
        lines_read += len(lines)
        if lines_read > _MOST_PIECES or depth > _DEEPEST:
            raise InputError(f"the LDraw model has more than the limit of {_MOST_PIECES:,} pieces")
        for colour, numbers, file_name in lines:
            values = tuple(float(number) for number in numbers.split())
            if max(map(abs, values)) > 1e7:
                raise InputError("the LDraw model has a piece far off the grid")
            axes = tuple(within.placing.direction(values[3 + index :: 3]) for index in range(3))
            name = file_name.strip().lower()
            # Letters after a part's number tell its mould or its print.
            number = re.sub(r"(?<=\d)[a-z]\w*$", "", name.removesuffix(".dat"))
            own_colour = within.colour if colour == _INHERITED_COLOUR else colour
            piece = _Piece(number, own_colour, _Placing(within.placing.point(values[:3]), axes))
            if name in submodels:
                yield from placed(submodels[name], piece, depth + 1)
            else:
                yield piece

    main = _PIECE.findall(first) or next(iter(submodels.values()), [])
    return list(placed(main, _Piece("", _INHERITED_COLOUR, _Placing()), 0))


def _studs_of(piece: _Piece) -> list[tuple[float, float]]:
    """The row and the column of each stud, which need not be whole numbers."""
    studs = _CORNER_STUDS
    if piece.number in _SIZES:
        length, breadth = _SIZES[piece.number]
        studs = [(x - (length - 1) / 2, z - (breadth - 1) / 2) for x, z in product(range(length), range(breadth))]
    points = [piece.placing.point((x * _STUD, 0, z * _STUD)) for x, z in studs]
    return [(-z / _STUD, x / _STUD) for x, _, z in points]


def _seen_from_above(pieces: list[_Piece]) -> tuple[dict[Space, str], dict[Space, str]]:
    """The colour of the topmost brick on each space, and that of the topmost plate, without any floor of either."""
    studs = [(piece, row, column) for piece in pieces for row, column in _studs_of(piece)]
    offsets = Counter((round(row, 1) % 1, round(column, 1) % 1) for _, row, column in studs)
    (row_offset, column_offset), _ = offsets.most_common(1)[0]
    levels: dict[tuple[int, bool], dict[Space, str]] = {}
    askew = 0
    for piece, row, column in studs:
        space = Space(round(row - row_offset), round(column - column_offset))
        if abs(row - row_offset - space.row) + abs(column - column_offset - space.column) > 0.3:
            askew += 1
            continue
        height = round(-piece.placing.origin[1])
        levels.setdefault((height, piece.number in _BRICK_NUMBERS), {})[space] = _colour_name(piece.colour)
    if askew > len(studs) / 10:
        raise InputError("the LDraw model's bricks do not stand square on one grid of studs")

    rows, columns = extent([space for level in levels.values() for space in level])
    bricks: dict[Space, str] = {}
    plates: dict[Space, str] = {}
    for (_, is_brick), level in sorted(levels.items()):
        if len(level) < 0.95 * len(rows) * len(columns):
            (bricks if is_brick else plates).update(level)
    if not bricks and not plates:
        raise InputError("the LDraw model is solid, with no ways between its bricks")
    return bricks, plates


def _colour_name(code: str) -> str:
    for use in HEDGES, BORDER, TEMPLE, *TEAMS:
        if str(Part(use).colour_codes["rebrickable"]) == code:
            return Part(use).colour
    return f"colour {code[:12]}"


def _parts_of_the_game(bricks: Mapping[Space, str], plates: Mapping[Space, str]) -> dict[Space, str]:
    """The meanings of the temple, areas, blocks and walls, if a few grey bricks stand among the teams' colours."""
    grey = Part(TEMPLE).colour
    temple = {space for space, colour in bricks.items() if colour == grey}
    beside_temple = {near for space in temple for near in space.neighbours()}
    if len(temple) > len(bricks) / 5 or len({bricks.get(space) for space in beside_temple} & set(TEAMS)) < 2:
        return {}
    parts = dict.fromkeys(temple, "temple")
    for team in TEAMS:
        for group in connected_groups({space for space, colour in bricks.items() if colour == team}):
            kind = "area" if beside_temple.intersection(group) else "block"
            parts |= dict.fromkeys(group, f"{team}-{kind}")
    walls = {space for space, colour in plates.items() if colour == grey and space not in bricks}
    return parts | dict.fromkeys(walls, "wall")
