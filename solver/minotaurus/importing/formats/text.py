"""Mazes that are drawn in a text: as characters, as separated values or as a spreadsheet's cells."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, pairwise, takewhile
from statistics import median, mode

from minotaurus.errors import InputError
from minotaurus.files.grids import read_grid_file
from minotaurus.files.sheets import read_sheet
from minotaurus.importing.drawing import BLANK, MAX_CELL_WIDTH, MAX_SPACES, NOTHING, Drawing
from minotaurus.importing.formats.layers import framed_blocks, too_large, unreadable
from minotaurus.importing.formats.thin_walls import read_thin_walls, read_wall_bits
from minotaurus.importing.formats.tiles import read_side_tiles

FEWEST = 3
"""The fewest rows, or cells in a row, that can be a maze."""
MOST_GRIDS = 200
_MOST_LINES = 30_000
_MOST_SIDE_BY_SIDE = 3

_WORD = re.compile(r"[^\W\d_]{3,}")
_COMMENT_MARK = re.compile(r"\s*(?://+|/?\*|#|>|;+|--|%|')(?: |$)")
_QUOTED_ROW = re.compile(r"""\s*(["'`\u201c\u2018])([^"'`]*?)(?:\\n)?["'`\u201d\u2019][\s,;+\\]*""")
_HEX = re.compile("[0-9A-F]+|[0-9a-f]+")
_ROW_NUMBER = re.compile(r"\s*(\d{1,3})[:.]?[ \t]")
_UPPER_HALF = "\u2580"
_LOWER_HALF = "\u2584"
_FULL_BLOCK = "\u2588"
_UPPER_ROW = str.maketrans({_UPPER_HALF: _FULL_BLOCK, _LOWER_HALF: BLANK})
_LOWER_ROW = str.maketrans({_UPPER_HALF: BLANK, _LOWER_HALF: _FULL_BLOCK})


def grids_in_lines(lines: list[str], cell_width: int | None) -> Iterator[Drawing]:
    """Each grid that the lines draw, in their order. `cell_width` is the characters to a space, or None to guess."""
    lines = _single_spaced(lines[:_MOST_LINES])
    if whole := _read_as_whole(lines):
        yield whole
        return
    lines = _one_below_another(lines)
    start = 0
    blocks_read = 0
    for is_drawn, group in groupby(lines, _could_be_row):
        stop = start + len(list(group))
        if is_drawn and FEWEST <= stop - start < 2 * MAX_SPACES and blocks_read < MOST_GRIDS:
            blocks_read += 1
            if drawing := _read_block(lines, start, stop, cell_width):
                yield drawing
        start = stop


def from_cells(rows: Sequence[Sequence[str]], form: str) -> Drawing:
    """A drawing of rows that may differ in length.

    A short row is filled up with blanks if those are a sign, since editors strip them; otherwise with `NOTHING`.
    """
    width = max(len(row) for row in rows)
    if max(width, len(rows)) > MAX_SPACES:
        return unreadable(too_large(width, len(rows)))
    filling = BLANK if any(BLANK in row for row in rows) else NOTHING
    usual = mode(len(row) for row in rows)
    notes = []
    if uneven := [number for number, row in enumerate(rows, 1) if len(row) != usual]:
        rest = "blank" if filling == BLANK else "off the board"
        notes.append(f"The rows differ in length, first at row {uneven[0]}; the end of a short one is {rest}.")
    cells = tuple((*row, *[filling] * (width - len(row))) for row in rows)
    return read_wall_bits(cells) or read_side_tiles(cells) or Drawing(cells, notes=tuple(notes), form=form)


def from_rows(rows: list[str], cell_width: int | None) -> Drawing | None:
    """The drawing in lines that hold a grid and nothing else, or None if it is too small."""
    rows = _without_row_numbers(_without_quotes(_without_comment_marks(rows)))
    if len(rows) < FEWEST or max(len(row) for row in rows) < FEWEST:
        return None
    values = None if cell_width else _separated_values(rows)

    rows = [re.sub(r"\s", BLANK, row.expandtabs()) for row in rows]
    indent = min((len(row) - len(row.lstrip()) for row in rows if row.strip()), default=0)
    rows = [row[indent:] for row in rows]
    length = max(len(row) for row in rows)
    if length > MAX_SPACES * MAX_CELL_WIDTH or len(rows) > MAX_SPACES:
        return from_cells(values, "rows of separated values") if values else unreadable(too_large(length, len(rows)))
    padded = [row.ljust(length) for row in rows]

    if not cell_width and "," not in padded[0] and (thin := read_thin_walls(padded)):
        return thin
    if values:
        return from_cells(values, "rows of separated values")
    if sum(row.count(_UPPER_HALF) + row.count(_LOWER_HALF) for row in rows) > length:
        halves = [row.translate(half) for row in padded for half in (_UPPER_ROW, _LOWER_ROW)]
        return from_cells([row for row in halves if row.strip()], "half blocks, two rows to a line")
    width = cell_width or _likely_cell_width(padded)
    if width == 1:
        return from_cells(rows, "text with a character to a space")
    cells = [[_sign_of(row[start : start + width]) for start in range(0, length, width)] for row in padded]
    return from_cells(cells, f"text with {width} characters to a space")


def without_headers(block: list[str]) -> tuple[list[str], list[str], list[str]]:
    """Split lines into those above the grid, its rows, and those below it.

    Lines at either end are taken off while they are of other signs than the rest, or are a few numbers, or a rule.
    """
    lines_with = Counter(sign for line in block for sign in set(line.strip()))
    usual_length = median(len(line.strip()) for line in block)
    hex_lines = sum(1 for line in block if _HEX.fullmatch(line.strip()))
    is_hex = hex_lines > 0.7 * len(block) and len(lines_with) > 6
    few_lines = max(2, len(block) // 8)

    def is_header(line: str) -> bool:
        text = line.strip()
        is_row_of_hex = is_hex and len(text) == usual_length
        strangers = sum(1 for sign in text if sign.isalnum() and lines_with[sign] <= few_lines)
        if not is_row_of_hex and strangers > max(2, len(text) / 4):
            return True
        if len(text) < 0.6 * usual_length and any(lines_with[sign] <= 2 or sign.isdigit() for sign in text):
            return True
        is_rule = len(set(text)) == 1 and text[0] in "-=*~" and lines_with[text[0]] <= 2 and "|" not in lines_with
        return is_rule and len(text) != usual_length

    start = 0
    stop = len(block)
    while start < stop and is_header(block[start]):
        start += 1
    while start < stop and is_header(block[stop - 1]):
        stop -= 1
    return block[:start], block[start:stop], block[stop:]


def plain_value(text: str) -> str:
    """A value as a sign: 1.0, 1.0f and 1.000e+00 are all "1", and no value is the blank."""
    return re.sub(r"^(-?\d+)\.0*(?:e\+0+)?f?$", r"\1", text) or BLANK


def _single_spaced(lines: list[str]) -> list[str]:
    """The lines without the blank ones, if there is a blank one after each, as pasting from a web page may leave."""
    filled = [index for index, line in enumerate(lines) if line.strip()]
    if len(filled) > FEWEST and all(after - before > 1 for before, after in pairwise(filled)):
        return [lines[index] for index in filled]
    return lines


def _one_below_another(lines: list[str]) -> list[str]:
    """The lines with each maze by itself, where it had remarks or another maze beside it."""
    result = []
    for _, group in groupby(lines, lambda line: bool(line.strip())):
        paragraph = list(group)
        title = list(takewhile(lambda line: _is_prose(line.strip()[:8]), paragraph))
        if pieces := _pieces_side_by_side(paragraph[len(title) :]):
            result += title + [line for piece in pieces for line in [*piece, ""]]
        else:
            result += paragraph
    return result


def _pieces_side_by_side(paragraph: list[str]) -> list[list[str]]:
    """The lines of each maze that has something beside it, parted from it by blanks."""
    if not FEWEST < len(paragraph) <= MAX_SPACES or any("\t" in line for line in paragraph):
        return []
    if not any(BLANK in line for line in paragraph):
        return []
    places = {(row, column) for row, line in enumerate(paragraph) for column, sign in enumerate(line) if sign != BLANK}
    blocks = framed_blocks(places)
    # More blocks, or blocks of commas, are the columns of one table.
    if not 1 <= len(blocks) <= _MOST_SIDE_BY_SIDE:
        return []
    pieces = [[paragraph[row][columns.start : columns.stop] for row in rows] for rows, columns in blocks]
    rows, columns = blocks[0]
    outside = "".join(paragraph[row][: columns.start] + paragraph[row][columns.stop :] for row in rows)
    has_more = len(blocks) > 1 or len({sign for sign in outside if sign.isalpha()}) >= 4
    return pieces if has_more and not any("," in line for piece in pieces for line in piece) else []


def _read_as_whole(lines: list[str]) -> Drawing | None:
    """A spreadsheet, or a board in the Workshop's own signs, is the whole of its text."""
    with suppress(InputError):
        if len(lines) < 2 * MAX_SPACES and (sheet := read_sheet(lines)):
            cells = [[cell or BLANK for cell in row] for row in sheet.cells]
            return replace(from_cells(cells, "a spreadsheet"), title=sheet.title)
    with suppress(InputError):
        own = read_grid_file("\n".join(lines))
        if len(own.layout.teams) > 1:
            return replace(from_cells(own.layout.grid.split(), "the Workshop's own signs"), title=own.name)
    return None


def _read_block(lines: list[str], start: int, stop: int, cell_width: int | None) -> Drawing | None:
    """The drawing in a run of lines that could all be rows, with a note on each line next to it that was left out."""
    above, rows, below = without_headers(lines[start:stop])
    drawing = from_rows(rows, cell_width)
    if drawing is None:
        return None
    earlier = [line.strip() for line in lines[:start] if line.strip()]
    title = earlier[0].strip("#*/=- ") if len(earlier) == 1 and _is_prose(earlier[0]) else ""
    beside = [*lines[max(0, start - 1) : start], *above, *below, *lines[stop : stop + 1]]
    notes = [f"Taken for text, not for a row: {line.strip()[:40]!r}." for line in beside if line.strip()]
    name = f"line {start + len(above) + 1}"
    return replace(drawing, title=title[:100], name=name, notes=(*notes[:5], *drawing.notes))


def _could_be_row(line: str) -> bool:
    if not line.strip():
        return False
    if _HEX.fullmatch(line.strip()) or not _is_prose(line):
        return True
    # A row may be made of words too, but of a few that repeat: "wall path path wall".
    words = set(_WORD.findall(line))
    return len(words) <= 4 and len(re.findall(r"\w+", line)) >= max(4, 2 * len(words))


def _is_prose(line: str) -> bool:
    """Words have many different letters for their length; a row drawn in letters has few."""
    letters = "".join(_WORD.findall(line))
    is_varied = len(set(letters.lower())) >= max(4, min(len(letters) / 3, 8))
    return is_varied and len(letters) > 0.5 * len(line.strip())


def _without_comment_marks(rows: list[str]) -> list[str]:
    matches = [_COMMENT_MARK.match(row) for row in rows]
    marks = {found[0].strip() for found in matches if found}
    if len(marks) != 1 or not all(matches):
        return rows
    mark = marks.pop()
    is_hedge = mark in ("#", "*") and sum(row.count(mark) for row in rows) >= 2 * len(rows)
    return rows if is_hedge else [row.replace(mark, "", 1) for row in rows]


def _without_quotes(rows: list[str]) -> list[str]:
    """Quotes may stand round each row, or round them all."""
    rows = [found[2] if (found := _QUOTED_ROW.fullmatch(row)) else row for row in rows]
    if sum(row.count('"') for row in rows) == 2 and rows[0].lstrip().startswith('"'):
        return [row.replace('"', "") for row in rows]
    return rows


def _without_row_numbers(rows: list[str]) -> list[str]:
    matches = [found for row in rows if (found := _ROW_NUMBER.match(row))]
    numbers = [int(found[1]) for found in matches]
    if any(numbers == list(range(first, first + len(rows))) for first in (0, 1)):
        return [row[found.end() :] for row, found in zip(rows, matches, strict=True)]
    return rows


def _separated_values(rows: list[str]) -> list[list[str]] | None:
    """The cells, if the rows are short values between commas, semicolons, tabs or blanks."""
    for separator in ",;\t":
        if all(row.count(separator) >= FEWEST - 1 for row in rows):
            cells = [[plain_value(cell.strip(" \"'")) for cell in row.split(separator)] for row in rows]
            signs = {cell for row in cells for cell in row}
            if len(signs) <= 100 and all(len(sign) < 12 for sign in signs):
                ends_in_separator = all(row[-1] == BLANK for row in cells)
                return [row[:-1] for row in cells] if ends_in_separator else cells

    words = [[plain_value(word) for word in row.split()] for row in rows]
    signs = {word for row in words for word in row}
    usual_length, rows_of_that_length = Counter(len(row) for row in words).most_common(1)[0]
    is_even = usual_length >= FEWEST and rows_of_that_length >= 0.7 * len(rows) and len(words[0]) > usual_length / 2
    # A row of hedges with gaps has words too, but they are runs of one character.
    has_runs = any(len(sign) > 2 and len(set(sign)) == 1 for sign in signs)
    return words if is_even and not has_runs and 2 <= len(signs) < 40 else None


def _sign_of(characters: str) -> str:
    """The sign in one space's characters: "##" and "# " are both "#"."""
    sign = characters.strip() or BLANK
    return sign[0] if len(set(sign)) == 1 else sign


def _likely_cell_width(rows: list[str]) -> int:
    """Characters are taller than wide, so people repeat them or put blanks between them."""
    rows_are_doubled = len(rows) % 2 == 0 and rows[::2] == rows[1::2]
    for width in range(MAX_CELL_WIDTH, 1, -1):
        if len(rows[0]) < FEWEST * width:
            continue
        groups = Counter(row[start : start + width].ljust(width) for row in rows for start in range(0, len(row), width))
        if all(not group[1:].strip() for group in groups):
            return width
        if not rows_are_doubled and _are_whole_signs(groups, rows):
            return width
    return 1


def _are_whole_signs(groups: Counter[str], rows: list[str]) -> bool:
    """Whether these groups of characters are a few signs, of which one is a hedge such as "##" or "[]"."""
    inked = Counter({group: count for group, count in groups.items() if group.strip()})
    hedge = next((group for group, _ in inked.most_common() if BLANK not in group), None)
    if hedge is None or len(inked) > 8 or len(set(hedge)) not in (1, len(hedge)):
        return False
    commonest, _ = Counter("".join(rows).replace(BLANK, "")).most_common(1)[0]
    if commonest not in hedge:
        return False
    # A mark such as "S " may stand alone in its space, but half a hedge may not.
    mixed = [group for group in inked if group != hedge and len(set(group)) > 1]
    return not any(set(group) & set(hedge) or inked[group] > 4 for group in mixed)
