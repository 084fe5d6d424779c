"""A maze in somebody's own signs, cut into cells. What the signs mean is for that person to say."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

from minotaurus.board.layout import AREA, BLOCK, GREEN, HEDGE, MAX_SIDE, OFF_BOARD, TEMPLE, WALL_ACROSS, WALL_DOWN
from minotaurus.errors import InputError
from minotaurus.files.grids import _split_lines as split_lines
from minotaurus.files.project import Project
from minotaurus.files.sheets import read_sheet
from minotaurus.files.toml_reader import is_toml

BLANK = " "
NOTHING = "nothing"
"""The sign of a place that a short row does not reach."""
MAX_SIGNS = 40
MAX_SPACES = 401
"""Along a side. More than a board has, since a maze can be cut down to a baseplate."""
MAX_CELL_WIDTH = 4

ANY_WALL = "/"
MEANINGS = {
    "green": GREEN,
    "hedge": HEDGE,
    "wall": ANY_WALL,
    "wall-across": WALL_ACROSS,
    "wall-down": WALL_DOWN,
    "temple": TEMPLE,
    "off-board": OFF_BOARD,
    **{f"{team}-block": sign for team, sign in BLOCK.items()},
    **{f"{team}-area": sign for team, sign in AREA.items()},
    "start": GREEN,
    "goal": GREEN,
}
"""A start and a goal are green, and say where a block and the temple would go."""
OWN_MEANINGS = {sign: meaning for meaning, sign in reversed(MEANINGS.items()) if sign != ANY_WALL}

INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b\u200d]")
_WORD = re.compile(r"[^\W\d_]{3,}")


Point = tuple[float, float]


class Framing(NamedTuple):
    """Where a maze lies in a picture, as far as the user says so or a reader has found it."""

    corners: tuple[Point, ...] = ()
    """In pixels, clockwise from the top left."""
    size: tuple[int, int] | None = None
    """In spaces, across and down."""
    edges: tuple[tuple[float, ...], ...] = ()
    """Those of the columns and those of the rows, as shares of the way between the corners."""


@dataclass(frozen=True)
class Drawing:
    cells: tuple[tuple[str, ...], ...]
    title: str = ""
    notes: tuple[str, ...] = ()
    """How the text was read, where there was more than one way."""
    form: str = ""
    """What it was read as: "a Tiled map"."""
    name: str = ""
    """What tells it from the other grids of its file: a layer, a sheet or a variable."""
    meanings: Mapping[str, str] = field(default_factory=dict)
    """Those that are known or guessed."""
    leanings: Mapping[str, float] = field(default_factory=dict)
    """How far its reader takes a sign for a hedge, in place of custom."""
    likeness: float = 1.0
    """To a maze, for choosing among the grids of a file."""
    framing: Framing | None = None
    design: Project | None = None
    """The whole of it, where the file is the Workshop's own output."""

    @classmethod
    def read(cls, content: str, cell_width: int | None = None) -> Self:
        """The plain reading, which takes the whole text for one grid. `cell_width` is the characters to a space."""
        if is_toml(content):
            raise InputError("this is a TOML file, which needs no importing; open it as it is")
        lines = split_lines(INVISIBLE.sub("", unicodedata.normalize("NFC", content)))
        if sheet := read_sheet(lines):
            notes = ["Empty rows or columns round the drawing were left out."] * any(sheet.margin)
            cells = tuple(tuple(cell or BLANK for cell in row) for row in sheet.cells)
            drawing = cls(cells, sheet.title, tuple(notes))
        else:
            drawing = cls._from_text([re.sub(r"[^\S\t]", BLANK, line.rstrip()) for line in lines], cell_width)
        if max(len(drawing.cells), len(drawing.cells[0])) > MAX_SIDE:
            size = f"{len(drawing.cells[0])} x {len(drawing.cells)}"
            raise InputError(f"the drawing is {size}; boards go up to {MAX_SIDE} x {MAX_SIDE}")
        if len(drawing.signs) > MAX_SIGNS:
            raise InputError(f"{len(drawing.signs)} different signs are too many for a maze; the limit is {MAX_SIGNS}")
        return drawing

    @cached_property
    def signs(self) -> dict[str, int]:
        """How often each is used, the commonest first."""
        return dict(Counter(cell for row in self.cells for cell in row).most_common())

    @classmethod
    def _from_text(cls, lines: list[str], cell_width: int | None) -> Self:
        drawn = [index for index, line in enumerate(lines) if line and not is_prose(line)]
        if not drawn:
            raise InputError("there is no drawing in the text")
        rows = [line.expandtabs() for line in lines[drawn[0] : drawn[-1] + 1]]
        prose = [line.strip() for line in lines[: drawn[0]] + lines[drawn[-1] + 1 :] if line]
        notes = [f"Taken for text, not for a row: {line[:40]!r}." for line in prose[:5]]
        indent = min(len(row) - len(row.lstrip()) for row in rows if row)
        length = max(map(len, rows)) - indent
        if length > MAX_SIDE * MAX_CELL_WIDTH:
            raise InputError(f"a line has {length:,} characters; boards go up to {MAX_SIDE} x {MAX_SIDE}")
        rows = [row[indent:].ljust(length) for row in rows]
        width = cell_width or _likely_cell_width(rows)
        if width > 1 and not cell_width:
            notes.append(f"{width} characters are read as one space, since the drawing is that much wider.")
        cells = tuple(tuple(one_sign(row[start : start + width]) for start in range(0, length, width)) for row in rows)
        return cls(cells, prose[0] if any(lines[: drawn[0]]) else "", tuple(notes))


def sign_name(sign: str) -> str:
    return "blank" if sign == BLANK else sign


def is_prose(line: str) -> bool:
    """Words have many different letters for their length; a row drawn in letters has few."""
    letters = "".join(_WORD.findall(line))
    return len(set(letters.lower())) >= max(4, min(len(letters) / 3, 8)) and len(letters) > 0.5 * len(line.strip())


def one_sign(characters: str) -> str:
    sign = characters.strip() or BLANK
    return sign[0] if len(set(sign)) == 1 else sign


def _likely_cell_width(rows: list[str]) -> int:
    """Characters are taller than wide, so people double them or put blanks between them."""
    for width in (3, 2):
        groups = {row[start : start + width] for row in rows for start in range(0, len(row), width)}
        spaced = all(not group[1:].strip() for group in groups)
        repeated = all(group == group[0] * width for group in groups) and len(rows[0]) > 1.3 * len(rows)
        if spaced or repeated:
            return width
    return 1
