"""The cells of a spreadsheet that was saved as CSV or TSV, without what people put round them.

A sheet may have a title above its grid, letters over the columns, numbers beside the rows, a legend at the side and
empty cells all round. What the cells mean is for the caller to say.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from minotaurus.board.layout import MAX_SIDE, MIN_SIDE
from minotaurus.board.spaces import column_name
from minotaurus.errors import InputError

_SEPARATOR_LINE = re.compile(r'"?sep=.?"?', re.IGNORECASE)
"""Excel's way to name the separator, on a line of its own."""
_DISGUISED_VALUE = re.compile(r"""'(.+)|="(.+)"|(\d+)[.,]0+""")
_COLUMN_LABELS: tuple[Callable[[int], str], ...] = (column_name, lambda column: str(column + 1), str)
"""Columns are counted A, B, C, or from 1, or from 0."""

Rows = list[list[str]]


class Margin(NamedTuple):
    """How many wholly empty rows and columns lie round the cells. They may be green, or no part of the board."""

    top: int
    left: int
    bottom: int
    right: int


class Sheet(NamedTuple):
    """The grid of a spreadsheet. All its rows are of one length, and an empty cell is ""."""

    title: str
    cells: Rows
    margin: Margin


def read_sheet(lines: Sequence[str]) -> Sheet | None:
    """The sheet that the lines hold, or None if they are not CSV or TSV. Raises `InputError` for a broken sheet."""
    rows = _split(lines)
    if not rows:
        return None

    # The grid runs from its row of labels, or its first row of signs, to its last row of signs.
    first = next(index for index, row in enumerate(rows) if _labelled_columns(row) or _holds_signs(row))
    last = max(index for index, row in enumerate(rows) if index == first or _holds_signs(row))
    above = rows[:first]
    below = rows[last + 1 :]
    rows = rows[first : last + 1]
    title = next((", ".join(filter(None, row)) for row in above if any(row)), "")

    labelled = _labelled_columns(rows[0])
    if labelled:
        rows = _under_labels(rows[1:], labelled)
    rows = [row for row in rows if row]
    if not any(any(row) for row in rows):
        raise InputError("the spreadsheet has no grid in it")
    rows = _without_remarks(rows)
    _check_even(rows)

    # Sideways it runs from its first column of signs to its last, between any columns of row numbers.
    width = max(len(row) for row in rows)
    used = [column for column in range(width) if any(_column(rows, column))]
    numbered = [column for column in {used[0], used[-1]} if _counts_up(_column(rows, column))]
    used = [column for column in used if column not in numbered] or used
    start = used[0]
    stop = used[-1] + 1

    # Labels say where the board ends, so empty cells within them are no margin.
    top = 0 if labelled or numbered else _count_empty_rows(above[::-1])
    bottom = 0 if numbered else _count_empty_rows(below)
    if labelled:
        first_labelled = labelled.start
        if numbered and labelled.start <= min(numbered) < start:
            # A row of labels that lacks its corner cell starts over the row numbers.
            first_labelled = min(numbered) + 1
        start = min(start, first_labelled)
        stop = max(stop, first_labelled + len(labelled))
        left = 0
        right = 0
    else:
        left = start - max((column + 1 for column in numbered if column < start), default=0)
        right = min((column for column in numbered if column >= stop), default=_usual_length(rows)) - stop
    cells = [(row + [""] * stop)[start:stop] for row in rows]
    return Sheet(title, cells, Margin(top, left, bottom, max(right, 0)))


def _usual_length(rows: Rows) -> int:
    return Counter(map(len, rows)).most_common(1)[0][0]


def _split(lines: Sequence[str]) -> Rows:
    """The cells, by the separator that most lines have. There are no rows if no separator makes a grid."""
    lines = [line for line in lines if not _SEPARATOR_LINE.fullmatch(line.strip())]
    lines_with = {separator: sum(line.count(separator) >= MIN_SIDE - 1 for line in lines) for separator in ",;\t"}
    for separator in sorted(lines_with, key=lambda separator: -lines_with[separator]):
        if lines_with[separator] < 2:
            break
        try:
            reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
            rows = [[_plain_value(text) for text in row] for row in reader]
        except csv.Error:
            raise InputError("the spreadsheet has a cell that never ends; a quote is left open") from None
        # Prose has commas too, and a plain grid may be indented by tabs.
        wide = [row for row in rows if len(row) >= MIN_SIDE and any(row)]
        of_signs = [row for row in wide if not _is_prose(row) and not _is_one_long_cell(row)]
        if len(of_signs) > len(wide) / 2:
            if max(len(row) for row in rows) > 8 * MAX_SIDE:
                raise InputError(f"the spreadsheet is too wide; boards go up to {MAX_SIDE} x {MAX_SIDE}")
            return [[] if row == [""] else row for row in rows]
    return []


def _plain_value(text: str) -> str:
    """A spreadsheet takes = for the start of a formula, so people write it as '= or ="="; and it may write 1 as 1.0."""
    text = text.strip()
    found = _DISGUISED_VALUE.fullmatch(text)
    if not found:
        return text
    return found[1] or found[2] or found[3]


def _holds_signs(row: list[str]) -> bool:
    return any(row) and not _is_prose(row)


def _is_prose(row: list[str]) -> bool:
    """Whether the row is a title or a note: a single cell, or cells of which half are different words."""
    filled = [cell for cell in row if cell]
    if not filled:
        return False
    words = {cell for cell in filled if _is_word(cell)}
    return len(row) == 1 or len(filled) <= 2 * len(words)


def _is_word(cell: str) -> bool:
    # Two characters of Chinese or Japanese make a word, and take six bytes.
    is_long = len(cell) > 2 or len(cell.encode(errors="replace")) > 5
    return is_long and any(character.isalpha() for character in cell)


def _is_one_long_cell(row: list[str]) -> bool:
    filled = [cell for cell in row if cell]
    return len(filled) == 1 and len(filled[0]) >= MIN_SIDE


def _labelled_columns(row: list[str]) -> range:
    """The columns in which the row counts A, B, C or 1, 2, 3. The range is empty if it does not."""
    for start in range(min(len(row), 8)):
        names = [cell.upper() for cell in row[start:]]
        for label in _COLUMN_LABELS:
            length = next((count for count, name in enumerate(names) if name != label(count)), len(names))
            if length >= MIN_SIDE:
                return range(start, start + length)
    return range(0)


def _under_labels(rows: Rows, labelled: range) -> Rows:
    """The rows without the labels repeated at the foot, and without notes or a legend beside the labelled columns."""
    if rows and _labelled_columns(rows[-1]):
        rows = rows[:-1]
    if all(len(cell) > 2 or not cell for cell in _column(rows, labelled.stop)):
        return [row[: labelled.stop] for row in rows]
    return rows


def _without_remarks(rows: Rows) -> Rows:
    """The rows without the columns of words that stand to the right of a grid of short signs.

    The grid's last column must be filled throughout, or the words might be slips within the board.
    """
    stop = max(len(row) for row in rows)
    while stop > MIN_SIDE and all(_is_word(cell) or not cell for cell in _column(rows, stop - 1)):
        stop -= 1
    grid = [row[:stop] for row in rows]
    has_remarks = any(any(row[stop:]) for row in rows)
    is_of_short_signs = not any(_is_word(cell) for row in grid for cell in row)
    return grid if has_remarks and is_of_short_signs and all(_column(grid, stop - 1)) else rows


def _column(rows: Rows, column: int) -> list[str]:
    return [row[column] if column < len(row) else "" for row in rows]


def _counts_up(cells: list[str]) -> bool:
    """Whether the cells are row numbers. They may start at up to 3, under a title and a row of labels."""
    return len(cells) > 2 and any(cells == [str(first + step) for step in range(len(cells))] for first in range(4))


def _count_empty_rows(rows: Rows) -> int:
    """How many rows of empty cells come first. A blank line is no row."""
    return next((count for count, row in enumerate(rows) if any(row) or not row), len(rows))


def _check_even(rows: Rows) -> None:
    """A row may lack cells at its end only where they are empty in every row."""
    width = _usual_length(rows)
    filled_width = max((index + 1 for row in rows for index, cell in enumerate(row[:width]) if cell), default=1)
    for number, row in enumerate(rows, 1):
        if len(row) < filled_width or any(row[width:]):
            raise InputError(f"row {number} of the grid has {len(row)} cells where the others have {width}")
