"""A grid in the product's own signs, however it is laid out: bare, spaced out, labelled or from a spreadsheet."""

import re
from collections.abc import Sequence
from functools import lru_cache

from minotaurus.board.layout import GREEN, HEDGE, MAX_SIDE, MIN_SIDE, OFF_BOARD, TERRAIN, WALL_ACROSS, WALL_DOWN, Layout
from minotaurus.board.spaces import Space
from minotaurus.errors import InputError
from minotaurus.files.project import Project
from minotaurus.files.sheets import Sheet, read_sheet

SIGNS = TERRAIN | {WALL_ACROSS, WALL_DOWN}

_ROW_NUMBER = re.compile(r"\d{1,3}:?\s*")
_COLUMN_LABELS = re.compile(r"abcd[a-z]*|a+b*c*d*|0?1234\d*|1+2*3*", re.IGNORECASE)
_RULE = re.compile(r"[-_*]{3,}")

MAX_LINES = 2000
"""The limit for a file that is not TOML, with room for a title, notes and empty rows round the largest grid."""


def read_grid_file(content: str) -> Project:
    """Read a file that is not TOML. A title above the grid becomes the name. Raises `InputError`."""
    lines = _split_lines(content)
    if sheet := read_sheet(lines):
        return Project(layout=_from_sheet(sheet), name=sheet.title)
    lines = [line.strip() for line in lines]
    first = next((index for index in range(len(lines)) if _starts_grid(lines, index)), None)
    if first is None:
        raise InputError("this is neither TOML with a [board] table nor a grid of . and #")
    last = max(index for index, line in enumerate(lines) if _is_row(line))
    title = next((line.strip("#*= ") for line in lines[:first] if not _is_decoration(line)), "")
    return Project(layout=_from_lines(lines[first : last + 1]), name=title)


@lru_cache(maxsize=32)  # The puzzles of a folder share a few labyrinths, and saving reads a grid back.
def read_grid(text: str) -> Layout:
    """Read the value of the key `grid`, which may be pasted from a spreadsheet. Raises `InputError`."""
    if sheet := read_sheet(_split_lines(text)):
        return _from_sheet(sheet)
    return _from_lines(text.strip().splitlines())


def _split_lines(text: str) -> list[str]:
    lines = text.splitlines()
    if len(lines) > MAX_LINES:
        raise InputError(f"the grid has {len(lines):,} lines; boards go up to {MAX_SIDE} x {MAX_SIDE}")
    return lines


def _is_decoration(line: str) -> bool:
    """Whether the line is blank, a rule such as ---, or the labels of the columns."""
    return not line or bool(_RULE.fullmatch(line) or _COLUMN_LABELS.fullmatch("".join(line.split())))


def _is_row(line: str) -> bool:
    """A row with a slip in it is still a row, so that it is refused and not dropped as a title."""
    numbered = _ROW_NUMBER.match(line)
    signs = "".join(line[numbered.end() if numbered else 0 :].split())
    strangers = [sign for sign in signs if sign not in SIGNS]
    is_prose = len(set(strangers)) > 1 and len(strangers) >= 0.25 * len(signs)
    return bool(signs) and not is_prose and not _is_decoration(line)


def _starts_grid(lines: list[str], index: int) -> bool:
    line = lines[index]
    before = lines[index - 1] if index else ""
    after = lines[index + 1] if index + 1 < len(lines) else ""
    underlines_title = set(line) == {WALL_ACROSS} and before != "" and len(line) != len(after)
    is_short_word = len(line) < MIN_SIDE and HEDGE not in line and GREEN not in line
    return _is_row(line) and not underlines_title and not is_short_word


def _from_lines(lines: Sequence[str]) -> Layout:
    rows = [line.strip() for line in lines]
    if not any(rows[1::2]):  # Double-spaced.
        rows = rows[::2]
    if "" in rows:
        raise InputError(f"row {rows.index('') + 1} of the grid is blank; a file holds one grid, with no gap in it")
    numbers = [_ROW_NUMBER.match(row) for row in rows]
    if all(found and int(found[0].strip(": \t\xa0") or 0) == number for number, found in enumerate(numbers, 1)):
        rows = [_ROW_NUMBER.sub("", row, count=1) for row in rows]
    if _is_spaced_out(rows):
        rows = ["".join(row.split()) for row in rows]
    return _from_cells(rows)


def _is_spaced_out(rows: list[str]) -> bool:
    """Whether the same gap stands between all the signs. Uneven blanks are somebody's sign for green."""
    gaps = set(re.findall(r"\s+", "#".join(rows).replace("\xa0", " ")))
    return len(gaps) == 1 and all(len(word) == 1 or word == "==" for row in rows for word in row.split())


def _from_sheet(sheet: Sheet) -> Layout:
    cells = [[WALL_ACROSS if cell == "==" else cell for cell in row] for row in sheet.cells]
    rows = [[cell or GREEN for cell in row] for row in cells]
    _check_signs(rows)
    rim = {*cells[0], *cells[-1], *(row[0] for row in cells), *(row[-1] for row in cells)}
    too_small = min(len(cells), len(cells[0])) < MIN_SIDE
    # Empty cells round the grid are no part of it if the user types its green, or if it has a border.
    has_clear_edge = all(all(row) for row in cells) or rim <= {HEDGE, OFF_BOARD}
    if any(sheet.margin) and (too_small or not has_clear_edge):
        side = next(side for side, count in sheet.margin._asdict().items() if count)
        line = "row" if side in ("top", "bottom") else "column"
        raise InputError(
            f"the {line} at the {side} is wholly empty, so it may be green or no part of the board; "
            "type . in one of its cells, or delete it"
        )
    return _from_cells(rows)


def _from_cells(rows: Sequence[Sequence[str]]) -> Layout:
    _check_signs(rows)
    return Layout.from_grid("\n".join(map("".join, rows)))


def _check_signs(rows: Sequence[Sequence[str]]) -> None:
    for row, signs in enumerate(rows):
        if SIGNS.issuperset(signs):
            continue
        for column, sign in enumerate(signs[: MAX_SIDE + 1]):
            if sign not in SIGNS:
                raise InputError(
                    f"{'the blank' if sign.isspace() else repr(sign)} at {Space(row, column)} is not a sign of the "
                    "grid; the signs are . # T r b y w R B Y W == | and ~ for off the board"
                )
