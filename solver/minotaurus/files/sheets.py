"""The cells of a spreadsheet saved as CSV or TSV, or pasted: without its title, labels and empty margins."""

import csv
import re
from collections.abc import Sequence
from statistics import mode
from typing import NamedTuple

from minotaurus.board.layout import MAX_SIDE, MIN_SIDE
from minotaurus.board.spaces import column_name
from minotaurus.errors import InputError

MAX_LINES = 2000
"""Of a file that is not TOML: room for a title, notes and empty rows round the largest grid."""

_EXCEL_HINT = re.compile(r'"?sep=.?"?', re.IGNORECASE)
_DRESSED_UP = re.compile(r"""'(.+)|="(.+)"|(\d+)[.,]0+""")

Rows = list[list[str]]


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


def read_sheet(lines: Sequence[str]) -> Sheet | None:
    """None if the lines are not those of a spreadsheet."""
    if not (rows := _split(lines)):
        return None
    first = next(index for index, row in enumerate(rows) if _is_letters(row) or (any(row) and not _is_prose(row)))
    last = max(index for index, row in enumerate(rows) if index == first or (any(row) and not _is_prose(row)))
    above, below = rows[:first], rows[last + 1 :]
    title = next((", ".join(filter(None, row)) for row in above if any(row)), "")
    rows, top, bottom = rows[first : last + 1], _empty_run(above[::-1]), _empty_run(below)
    if lettered := _lettered_columns(rows[0]):
        corner, rows, top = lettered.start, rows[1:], 0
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
    start, stop = used[0], used[-1] + 1
    left = start - max((column + 1 for column in numbered if column < start), default=0)
    right = min((column for column in numbered if column >= stop), default=mode(map(len, rows))) - stop
    if numbered:
        top = bottom = 0
    if lettered:
        # A row of letters that lacks its corner cell starts over the numbers.
        shift = min(numbered) + 1 if numbered and corner <= min(numbered) < start else corner
        start, stop, left, right = min(start, shift), max(stop, shift + len(lettered)), 0, 0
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
    filled = [cell for cell in row if cell]
    words = {cell for cell in filled if len(cell) > 2 and any(map(str.isalpha, cell))}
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
