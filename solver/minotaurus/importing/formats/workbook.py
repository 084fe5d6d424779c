"""Mazes in an Excel workbook: typed as values, painted as fills, or drawn with the cells' borders."""

import io
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import islice, product
from typing import Any, NamedTuple
from xml.etree import ElementTree

from minotaurus.errors import InputError
from minotaurus.importing.drawing import BLANK, Drawing
from minotaurus.importing.formats.code import read_text_or_code
from minotaurus.importing.formats.fills import Fill, Palette, named_apart
from minotaurus.importing.formats.layers import (
    MAX_CELLS,
    MAX_LAYERS,
    MAX_UNPACKED_BYTES,
    Place,
    bands,
    extent,
    framed_blocks,
)
from minotaurus.importing.formats.text import from_cells
from minotaurus.importing.formats.thin_walls import from_walls, thin_drawing

_MOST_ROWS = 500
_MOST_COLUMNS = 500
_FEWEST_CELLS = 8
_FEWEST_BORDERS = 12
_FEWEST_USES_OF_A_SIGN = 5

_LEANINGS_OF_SHADES = {"black": 4.0, "dark": 3.0, "light": -1.0}
"""The darker a fill, the likelier it is the hedge."""


@dataclass
class _Sheet:
    name: str
    values: dict[Place, str] = field(default_factory=dict)
    fills: dict[Place, Fill] = field(default_factory=dict)
    styled: set[Place] = field(default_factory=set)
    """The cells that are stored, and so do not take the fill of their row or their column."""
    borders: set[Place] = field(default_factory=set)
    """As places among the spaces of a maze with thin walls, where a cell's middle is twice its place, plus one."""


class _Style(NamedTuple):
    fill: Fill | None
    sides: list[Place]


def read_workbook(data: bytes) -> Iterator[Drawing]:
    """The grids of an .xlsx file: each sheet by its values, its fills and its borders, as far as it has them."""
    try:
        with warnings.catch_warnings(action="ignore"):
            _check_archive(data)
            sheets = list(_sheets(data))
    except (InputError, ImportError):
        raise
    except Exception:  # openpyxl lets through whatever a damaged part makes its parsers raise.
        raise InputError("the workbook is damaged, or is no .xlsx file; save it as .xlsx or CSV") from None
    for sheet in sheets:
        for way, read in ("values", _by_values), ("fills", _by_fills), ("borders", _by_borders):
            for drawing in read(sheet):
                yield replace(drawing, name=f"{sheet.name} {way}", title=drawing.title or _title_of(sheet))


def _check_archive(data: bytes) -> None:
    """Refuse what would take all memory to unpack or to parse."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "model.ldr" in archive.namelist():
            raise InputError("this is a model of BrickLink Studio's; export it as LDraw, and import that")
        parts = [part for part in archive.infolist() if "/media/" not in part.filename]
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise InputError(f"the workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB")
        if any(b"<!ENTITY" in archive.read(part).replace(b"\0", b"") for part in parts):
            raise InputError("the workbook defines XML entities, as no spreadsheet program does")


def _sheets(data: bytes) -> Iterator[_Sheet]:
    from openpyxl import load_workbook

    styles: dict[int, _Style] = {}
    cells_read = 0
    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
        palette = Palette.of(book)
        for worksheet in book.worksheets[:MAX_LAYERS]:
            sheet = _Sheet(worksheet.title)
            worksheet.reset_dimensions()  # The size that a sheet claims may be wrong.
            for row, cells in enumerate(islice(worksheet.iter_rows(), _MOST_ROWS)):
                cells_read += min(len(cells), _MOST_COLUMNS)
                if cells_read > MAX_CELLS:
                    raise InputError(f"the workbook has more than the limit of {MAX_CELLS:,} cells")
                for column, cell in enumerate(cells[:_MOST_COLUMNS]):
                    _add_cell(sheet, (row, column), cell, palette, styles)
            cells_read += _add_ranges(sheet, worksheet, palette, MAX_CELLS - cells_read)
            yield sheet


def _add_cell(sheet: _Sheet, place: Place, cell: Any, palette: Palette, styles: dict[int, _Style]) -> None:
    """`styles` remembers each style's fill and borders, which are slow to look up."""
    if cell.value is not None and (text := " ".join(str(cell.value).split())):
        sheet.values[place] = text
    style = getattr(cell, "_style_id", None)
    if style is not None:
        sheet.styled.add(place)
    if style:
        if style not in styles:
            styles[style] = _Style(palette.fill_of(cell), _sides_of(cell.border))
        fill, sides = styles[style]
        if fill:
            sheet.fills[place] = fill
        row, column = place
        sheet.borders.update((2 * row + down, 2 * column + across) for down, across in sides)


def _add_ranges(sheet: _Sheet, worksheet: Any, palette: Palette, most_cells: int) -> int:
    """Add what is stored once for many cells: the fills of whole rows and columns, and merged cells.

    Gives the number of merged cells. openpyxl shows these only if it loads all of a sheet, which may take all memory.
    """
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.utils import range_boundaries

    def fill_of(style: str) -> Fill | None:
        return palette.fill_of(ReadOnlyCell(worksheet, 1, 1, None, style_id=int(style)))

    row_fills = {}
    column_fills = {}
    merged = []
    with worksheet._get_source() as source:
        for _, element in ElementTree.iterparse(source):
            tag = element.tag.rpartition("}")[2]
            given = element.attrib
            if tag == "row" and given.get("customFormat") in ("1", "true") and "r" in given:
                row_fills[int(given["r"]) - 1] = fill_of(given.get("s", "0"))
            elif tag == "col" and (fill := fill_of(given.get("style", "0"))):
                last = min(int(given["max"]), _MOST_COLUMNS)
                column_fills.update(dict.fromkeys(range(max(0, int(given["min"]) - 1), last), fill))
            elif tag == "mergeCell":
                left, top, right, bottom = range_boundaries(given["ref"])
                merged.append((range(top - 1, min(bottom, _MOST_ROWS)), range(left - 1, min(right, _MOST_COLUMNS))))
            element.clear()

    count = sum(len(rows) * len(columns) for rows, columns in merged)
    if count > most_cells:
        raise InputError(f"the workbook has more than the limit of {MAX_CELLS:,} cells")
    _spread_merged(sheet, merged)
    _fill_lines(sheet, {row: fill for row, fill in row_fills.items() if row < _MOST_ROWS}, column_fills)
    return count


def _spread_merged(sheet: _Sheet, merged: list[tuple[range, range]]) -> None:
    """Give all the cells of a merged range what its first has, unless that is a title."""
    uses = Counter(sheet.values.values())
    for rows, columns in merged:
        first = rows.start, columns.start
        places = list(product(rows, columns))
        if first in sheet.fills:
            sheet.fills.update(dict.fromkeys(places, sheet.fills[first]))
        if first in sheet.values and uses[sheet.values[first]] > 2:
            sheet.values.update(dict.fromkeys(places, sheet.values[first]))


def _fill_lines(sheet: _Sheet, row_fills: Mapping[int, Fill | None], column_fills: Mapping[int, Fill]) -> None:
    """Fill whole rows and columns as far as the maze reaches. If the fill goes on to the sheet's end, it is paper."""
    filled_rows = [row for row, fill in row_fills.items() if fill]
    if not sheet.styled or not (filled_rows or column_fills):
        return
    rows, columns = extent(sheet.fills or sheet.styled)
    if _MOST_COLUMNS - 1 not in column_fills:
        rows, columns = extent(
            [
                (min([*filled_rows, rows[0]]), min([*column_fills, columns[0]])),
                (max([*filled_rows, rows[-1]]), max([*column_fills, columns[-1]])),
            ]
        )
    elif not sheet.fills:  # The ways were cleared out of it, so its next cells are their border.
        rows = range(rows.start - 1, rows.stop + 1)
        columns = range(columns.start - 1, columns.stop + 1)
    for row, column in product(rows, columns):
        fill = row_fills[row] if row in row_fills else column_fills.get(column)
        if fill and (row, column) not in sheet.styled:
            sheet.fills[row, column] = fill


def _sides_of(border: Any) -> list[Place]:
    sides = {(0, 1): border.top, (1, 0): border.left, (1, 2): border.right, (2, 1): border.bottom}
    return [place for place, side in sides.items() if side and side.style not in (None, "hair", "dotted")]


def _title_of(sheet: _Sheet) -> str:
    """The first words that stand above the fills or the borders."""
    top, _ = min(sheet.fills or sheet.borders, default=(0, 0))
    return _title_above(sheet, top)


def _title_above(sheet: _Sheet, top: int) -> str:
    return next((text for (row, _), text in sheet.values.items() if row < top and len(text) > 2), "")


def _by_values(sheet: _Sheet) -> Iterator[Drawing]:
    """The values are read as if they had been pasted as text: each block with a border by itself, or else all."""
    if len(sheet.values) < _FEWEST_CELLS:
        return
    uses = Counter(sheet.values.values())
    signs = {place for place, text in sheet.values.items() if uses[text] >= _FEWEST_USES_OF_A_SIGN}
    for rows, columns in framed_blocks(signs) or [extent(sheet.values)]:
        lines = ["\t".join(sheet.values.get((row, column), "") for column in columns) for row in rows]
        for drawing in read_text_or_code("\n".join(lines).replace('"', "'")):
            title = drawing.title or _title_above(sheet, rows.start)
            yield replace(drawing, form="the values of a workbook's cells", title=title)


def _by_fills(sheet: _Sheet) -> Iterator[Drawing]:
    """A value that stands once or twice, such as S, marks its cell whatever the fill."""
    if len(sheet.fills) < _FEWEST_CELLS:
        return
    for rows, columns in framed_blocks(sheet.fills) or [extent(_largest_block(sheet.fills))]:
        places = list(product(rows, columns))
        names = named_apart([sheet.fills.get(place) for place in places])
        signs = {place: names[sheet.fills[place]] for place in places if place in sheet.fills}
        leanings = {colour: _LEANINGS_OF_SHADES.get(colour.split("-")[0], 1) for colour in names.values()}
        uses = Counter(sheet.values.get(place) for place in places)
        signs |= {place: text for place, text in sheet.values.items() if uses[text] in (1, 2)}
        cells = [[signs.get((row, column), BLANK) for column in columns] for row in rows]
        yield replace(from_cells(cells, ""), form="the fills of a workbook's cells", leanings=leanings)


def _by_borders(sheet: _Sheet) -> Iterator[Drawing]:
    if len(sheet.borders) < _FEWEST_BORDERS:
        return
    rows, columns = extent(sheet.borders)
    top = rows.start // 2
    left = columns.start // 2
    height = rows.stop // 2 - top
    width = columns.stop // 2 - left

    def above(row: int, column: int) -> bool:
        return (2 * (top + row), 2 * (left + column) + 1) in sheet.borders

    def left_of(row: int, column: int) -> bool:
        return (2 * (top + row) + 1, 2 * (left + column)) in sheet.borders

    spaces = from_walls((width, height), above, left_of)
    for row in range(height):
        for column in range(width):
            spaces[2 * row + 1][2 * column + 1] = sheet.values.get((top + row, left + column), BLANK)
    yield thin_drawing(spaces, "the borders of a workbook's cells")


def _largest_block(fills: Mapping[Place, Fill]) -> Mapping[Place, Fill]:
    """The fills without a coloured title or legend that stands apart, unless they are scattered anyway."""
    for axis in 0, 1:
        used = {place[axis] for place in fills}
        widest = max(bands(used), key=len)
        block = {place: fill for place, fill in fills.items() if place[axis] in widest}
        if len(block) > 0.7 * len(fills) and len(widest) > 0.7 * len(used):
            fills = block
    return fills
