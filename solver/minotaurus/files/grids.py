"""A grid in the product's own signs, however it is laid out: bare, spaced out, labelled or from a spreadsheet."""

import csv
import re
from collections.abc import Sequence
from statistics import mode
from typing import NamedTuple

from minotaurus.board.layout import GREEN, HEDGE, MAX_SIDE, MIN_SIDE, OFF_BOARD, TERRAIN, WALL_ACROSS, WALL_DOWN, Layout
from minotaurus.board.spaces import Space, column_name
from minotaurus.errors import InputError
from minotaurus.files.project import Project

SIGNS = TERRAIN | {WALL_ACROSS, WALL_DOWN}

_ROW_NUMBER = re.compile(r"\d{1,3}:?\s*")
_COLUMN_LABELS = re.compile(r"abcd[a-z]*|a+b*c*d*|0?1234\d*|1+2*3*", re.IGNORECASE)
_RULE = re.compile(r"[-_*]{3,}")

MAX_LINES = 2000
"""Of a file that is not TOML: room for a title, notes and empty rows round the largest grid."""

_EXCEL_HINT = re.compile(r'"?sep=.?"?', re.IGNORECASE)
_DRESSED_UP = re.compile(r"""'(.+)|="(.+)"|(\d+)[.,]0+""")

Rows = list[list[str]]


class ForeignSignsError(InputError):
    """The text may well be a maze, but somebody has to say what its signs mean."""


class Margin(NamedTuple):
    """Wholly empty rows and columns round the cells that hold something. They may be green, or nothing."""

    top: int
    left: int
    bottom: int
    right: int


class Sheet(NamedTuple):
    title: str
    cells: Rows
    margin: Margin


def read_grid_file(content: str) -> Project:
    """A file that is not TOML. A title above the grid becomes the name."""
    lines = split_lines(content)
    if sheet := read_sheet(lines):
        return Project(layout=_from_sheet(sheet), name=sheet.title)
    lines = [line.strip() for line in lines]
    first = next((index for index in range(len(lines)) if _starts_grid(lines, index)), None)
    if first is None:
        raise ForeignSignsError("this is neither TOML with a [board] table nor a grid of . and #")
    last = max(index for index, line in enumerate(lines) if _is_row(line))
    title = next((line.strip("#*= ") for line in lines[:first] if not _is_decoration(line)), "")
    return Project(layout=_from_lines(lines[first : last + 1]), name=title)


def read_grid(text: str) -> Layout:
    """The value of the key `grid`."""
    lines = split_lines(text)
    return _from_sheet(sheet) if (sheet := read_sheet(lines)) else _from_lines(text.strip().splitlines())


def split_lines(text: str) -> list[str]:
    lines = text.splitlines()
    if len(lines) > MAX_LINES:
        raise InputError(f"the grid has {len(lines):,} lines; boards go up to {MAX_SIDE} x {MAX_SIDE}")
    return lines


def _is_decoration(line: str) -> bool:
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
    after = "".join(lines[index + 1 : index + 2])
    underline = set(line) == {WALL_ACROSS} and before and len(line) != len(after)
    short_word = len(line) < MIN_SIDE and HEDGE not in line and GREEN not in line
    return _is_row(line) and not underline and not short_word


def _from_lines(lines: Sequence[str]) -> Layout:
    rows = [line.strip() for line in lines]
    if not any(rows[1::2]):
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
    """With one gap throughout. Uneven blanks are somebody's sign for green."""
    gaps = {gap for row in rows for gap in re.findall(r"\s+", row.replace("\xa0", " "))}
    return len(gaps) == 1 and all(len(word) == 1 or word == "==" for row in rows for word in row.split())


def _from_sheet(sheet: Sheet) -> Layout:
    cells = [[WALL_ACROSS if cell == "==" else cell for cell in row] for row in sheet.cells]
    rows = [[cell or GREEN for cell in row] for row in cells]
    _check_signs(rows)
    rim = {*cells[0], *cells[-1], *(row[0] for row in cells), *(row[-1] for row in cells)}
    too_small = min(len(cells), len(cells[0])) < MIN_SIDE
    if any(sheet.margin) and (too_small or not (all(map(all, cells)) or rim <= {HEDGE, OFF_BOARD})):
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
        for column, sign in enumerate(signs[: MAX_SIDE + 1]):
            if sign not in SIGNS:
                raise ForeignSignsError(
                    f"{'the blank' if sign.isspace() else repr(sign)} at {Space(row, column)} is not a sign of the "
                    "grid; the signs are . # T r b y w R B Y W == | and ~ for off the board"
                )


def read_sheet(lines: Sequence[str]) -> Sheet | None:
    """The cells of CSV or TSV, without title, labels and empty margins. None if the lines are neither."""
    if not (rows := _split(lines)):
        return None
    first = next(index for index, row in enumerate(rows) if _is_letters(row) or (any(row) and not _is_prose(row)))
    last = max(index for index, row in enumerate(rows) if index == first or (any(row) and not _is_prose(row)))
    above = rows[:first]
    below = rows[last + 1 :]
    title = next((", ".join(filter(None, row)) for row in above if any(row)), "")
    rows = rows[first : last + 1]
    top = _empty_run(above[::-1])
    bottom = _empty_run(below)
    if lettered := _lettered_columns(rows[0]):
        corner = lettered.start
        rows = rows[1:]
        top = 0
        rows = rows[:-1] if rows and _is_letters(rows[-1]) else rows
        if all(len(cell) > 2 or not cell for cell in _column(rows, lettered.stop)):
            # Notes or a legend stand beside the lettered columns.
            rows = [row[: lettered.stop] for row in rows]
    rows = [row for row in rows if row]
    if not any(map(any, rows)):
        raise InputError("the spreadsheet has no grid in it")
    _check_even(rows)
    used = [column for column in range(len(max(rows, key=len))) if any(_column(rows, column))]
    numbered = [column for column in {used[0], used[-1]} if _counts_up(_column(rows, column))]
    used = [column for column in used if column not in numbered] or used
    start = used[0]
    stop = used[-1] + 1
    left = start - max((column + 1 for column in numbered if column < start), default=0)
    right = min((column for column in numbered if column >= stop), default=mode(map(len, rows))) - stop
    if numbered:
        top = bottom = 0
    if lettered:
        # A row of letters that lacks its corner cell starts over the numbers.
        shift = min(numbered) + 1 if numbered and corner <= min(numbered) < start else corner
        start = min(start, shift)
        stop = max(stop, shift + len(lettered))
        left = 0
        right = 0
    cells = [(row + [""] * stop)[start:stop] for row in rows]
    return Sheet(title, cells, Margin(top, left, bottom, max(right, 0)))


def _split(lines: Sequence[str]) -> Rows:
    lines = [line for line in lines if not _EXCEL_HINT.fullmatch(line.strip())]
    counts = {sign: sum(line.count(sign) >= MIN_SIDE - 1 for line in lines) for sign in ",;\t"}
    for delimiter in sorted(counts, key=counts.__getitem__, reverse=True):
        if counts[delimiter] < 2:
            break
        try:
            reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
            rows = [[_cell(text) for text in row] for row in reader]
        except csv.Error:
            raise InputError("the spreadsheet has a cell that never ends; a quote is left open") from None
        wide = [row for row in rows if len(row) >= MIN_SIDE and any(row)]
        # Prose has commas too, and a plain grid may be indented by tabs.
        if sum(not _is_prose(row) and not _is_one_long_cell(row) for row in wide) > len(wide) / 2:
            if max(map(len, rows)) > 8 * MAX_SIDE:
                raise InputError(f"the spreadsheet is too wide; boards go up to {MAX_SIDE} x {MAX_SIDE}")
            return [row if len(row) > 1 or any(row) else [] for row in rows]
    return []


def _cell(text: str) -> str:
    """A spreadsheet takes = for the start of a formula, so people write it as '= or ="="; and it may write 1 as 1.0."""
    found = _DRESSED_UP.fullmatch(text := text.strip())
    return found[1] or found[2] or found[3] if found else text


def _is_prose(row: list[str]) -> bool:
    """Two characters of Chinese or Japanese make a word."""
    filled = [cell for cell in row if cell]
    words = {
        cell
        for cell in filled
        if (len(cell) > 2 or len(cell.encode(errors="replace")) > 5) and any(map(str.isalpha, cell))
    }
    return bool(filled) and (len(filled) <= 2 * len(words) or len(row) == 1)


def _is_one_long_cell(row: list[str]) -> bool:
    return len("".join(row)) == max(map(len, row)) >= MIN_SIDE


def _lettered_columns(row: list[str]) -> range:
    """Where a row counts A, B, C or 1, 2, 3."""
    for start in range(min(len(row), 8)):
        for label in (column_name, lambda column: str(column + 1), str):
            names = [cell.upper() for cell in row[start:]]
            length = next((count for count, name in enumerate(names) if name != label(count)), len(names))
            if length >= MIN_SIDE:
                return range(start, start + length)
    return range(0)


def _is_letters(row: list[str]) -> bool:
    return bool(_lettered_columns(row))


def _column(rows: Rows, column: int) -> list[str]:
    return [row[column] if column < len(row) else "" for row in rows]


def _counts_up(cells: list[str]) -> bool:
    return len(cells) > 2 and any(cells == [str(first + step) for step in range(len(cells))] for first in range(4))


def _empty_run(rows: Rows) -> int:
    """How many rows of empty cells come first. A blank line is no row."""
    return next((count for count, row in enumerate(rows) if any(row) or not row), len(rows))


def _check_even(rows: Rows) -> None:
    width = mode(map(len, rows))
    filled = max(index + 1 for row in rows for index, cell in enumerate(row[:width]) if cell or not index)
    for number, row in enumerate(rows, 1):
        if len(row) < filled or any(row[width:]):
            raise InputError(f"row {number} of the grid has {len(row)} cells where the others have {width}")
