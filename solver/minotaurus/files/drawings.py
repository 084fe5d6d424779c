"""A maze in somebody's own signs, cut into cells. What the signs mean is for that person to say."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from minotaurus.board.layout import MAX_SIDE
from minotaurus.errors import InputError
from minotaurus.files.grids import read_sheet, split_lines
from minotaurus.files.toml_reader import is_toml

BLANK = " "
MAX_SIGNS = 40
MAX_CELL_WIDTH = 4

_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b\u200d]")
_WORD = re.compile(r"[^\W\d_]{3,}")


@dataclass(frozen=True)
class Drawing:
    cells: tuple[tuple[str, ...], ...]
    title: str = ""
    notes: tuple[str, ...] = ()
    """How the text was read, where there was more than one way."""

    @classmethod
    def read(cls, content: str, cell_width: int | None = None) -> Self:
        """`cell_width` is how many characters make one space."""
        if is_toml(content):
            raise InputError("this is a TOML file, which needs no importing; open it as it is")
        lines = split_lines(_INVISIBLE.sub("", unicodedata.normalize("NFC", content)))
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
        drawn = [index for index, line in enumerate(lines) if line and not _is_prose(line)]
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
        cells = tuple(tuple(_sign(row[start : start + width]) for start in range(0, length, width)) for row in rows)
        return cls(cells, prose[0] if any(lines[: drawn[0]]) else "", tuple(notes))


def _is_prose(line: str) -> bool:
    """Words have many different letters for their length; a row drawn in letters has few."""
    letters = "".join(_WORD.findall(line))
    return len(set(letters.lower())) >= max(4, min(len(letters) / 3, 8)) and len(letters) > 0.5 * len(line.strip())


def _sign(characters: str) -> str:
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
