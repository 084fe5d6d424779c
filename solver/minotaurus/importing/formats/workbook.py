"""Mazes in an Excel workbook: typed as values, painted as fills, or drawn with the cells' borders."""

import colorsys
import io
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import groupby, islice
from typing import Any

from minotaurus.errors import InputError
from minotaurus.importing.drawing import BLANK, Drawing
from minotaurus.importing.formats.code import read_text_or_code
from minotaurus.importing.formats.layers import MAX_CELLS, MAX_LAYERS, MAX_UNPACKED_BYTES, Place, extent
from minotaurus.importing.formats.text import from_cells
from minotaurus.importing.formats.thin_walls import from_walls, thin_drawing

_MOST_ROWS = 500
_MOST_COLUMNS = 500
_FEWEST_CELLS = 8
_FEWEST_BORDERS = 12

_OFFICE_THEME = ["FFFFFF", "000000", "E7E6E6", "44546A", "4472C4", "ED7D31", "A5A5A5", "FFC000", "5B9BD5", "70AD47"]
_HUES = {15: "red", 42: "orange", 70: "yellow", 170: "green", 260: "blue", 335: "purple", 361: "red"}
"""Each name by the angle at which it ends on the colour wheel."""
_LEANINGS_OF_SHADES = {"black": 4.0, "dark": 3.0, "light": -1.0}
"""The darker a fill, the likelier it is the hedge."""


@dataclass
class _Sheet:
    name: str
    values: dict[Place, str] = field(default_factory=dict)
    fills: dict[Place, str] = field(default_factory=dict)
    """The names of their colours."""
    borders: set[Place] = field(default_factory=set)
    """As places among the spaces of a maze with thin walls, where a cell's middle is twice its place, plus one."""


def read_workbook(data: bytes) -> Iterator[Drawing]:
    """The grids of an .xlsx file: each sheet by its values, its fills and its borders, as far as it has them."""
    try:
        with warnings.catch_warnings(action="ignore"):
            _check_archive(data)
            sheets = list(_sheets(data))
    except InputError:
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
        parts = [part for part in archive.infolist() if "/media/" not in part.filename]
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise InputError(f"the workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB")
        if any(b"<!ENTITY" in archive.read(part).replace(b"\0", b"") for part in parts):
            raise InputError("the workbook defines XML entities, as no spreadsheet program does")


def _sheets(data: bytes) -> Iterator[_Sheet]:
    from openpyxl import load_workbook

    styles: dict[int, tuple[str, list[Place]]] = {}
    cells_read = 0
    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
        for worksheet in book.worksheets[:MAX_LAYERS]:
            sheet = _Sheet(worksheet.title)
            worksheet.reset_dimensions()  # The size that a sheet claims may be wrong.
            for row, cells in enumerate(islice(worksheet.iter_rows(), _MOST_ROWS)):
                cells_read += min(len(cells), _MOST_COLUMNS)
                if cells_read > MAX_CELLS:
                    raise InputError(f"the workbook has more than the limit of {MAX_CELLS:,} cells")
                for column, cell in enumerate(cells[:_MOST_COLUMNS]):
                    _add_cell(sheet, (row, column), cell, styles)
            yield sheet


def _add_cell(sheet: _Sheet, place: Place, cell: Any, styles: dict[int, tuple[str, list[Place]]]) -> None:
    """`styles` remembers each style's fill and borders, which are slow to look up."""
    if cell.value is not None and (text := " ".join(str(cell.value).split())):
        sheet.values[place] = text
    if style := getattr(cell, "_style_id", 0):
        if style not in styles:
            styles[style] = _colour_of(cell.fill), _sides_of(cell.border)
        fill, sides = styles[style]
        if fill:
            sheet.fills[place] = fill
        row, column = place
        sheet.borders.update((2 * row + down, 2 * column + across) for down, across in sides)


def _colour_of(fill: Any) -> str:
    """A name for people, such as "dark-green". It is empty for no fill, and for white."""
    if getattr(fill, "patternType", None) in (None, "none"):
        return ""
    red, green, blue = _levels_of(fill.fgColor)
    hue, lightness, saturation = colorsys.rgb_to_hls(red / 255, green / 255, blue / 255)
    tint = fill.fgColor.tint
    lightness += tint * (lightness if tint < 0 else 1 - lightness)
    if lightness > 0.97:
        return ""
    if lightness < 0.1:
        return "black"
    name = "grey" if saturation < 0.15 else next(name for end, name in _HUES.items() if 360 * hue < end)
    if lightness < 0.33:
        return f"dark-{name}"
    return f"light-{name}" if lightness > 0.7 else name


def _levels_of(colour: Any) -> bytes:
    """Red, green and blue. A colour that is not known is black."""
    from openpyxl.styles.colors import COLOR_INDEX

    code = colour.value
    if palette := {"theme": _OFFICE_THEME, "indexed": COLOR_INDEX}.get(colour.type):
        code = palette[colour.value] if colour.value < len(palette) else None
    return bytes.fromhex(code[-6:]) if isinstance(code, str) else bytes(3)


def _sides_of(border: Any) -> list[Place]:
    sides = {(0, 1): border.top, (1, 0): border.left, (1, 2): border.right, (2, 1): border.bottom}
    return [place for place, side in sides.items() if side and side.style not in (None, "hair", "dotted")]


def _title_of(sheet: _Sheet) -> str:
    """The first words that stand above the fills or the borders."""
    top, _ = min(sheet.fills or sheet.borders, default=(0, 0))
    return next((text for (row, _), text in sheet.values.items() if row < top and len(text) > 2), "")


def _by_values(sheet: _Sheet) -> Iterator[Drawing]:
    """The values are read as if they had been pasted as text."""
    if len(sheet.values) < _FEWEST_CELLS:
        return
    rows, columns = extent(sheet.values)
    lines = ["\t".join(sheet.values.get((row, column), "") for column in columns) for row in rows]
    for drawing in read_text_or_code("\n".join(lines).replace('"', "'")):
        yield replace(drawing, form="the values of a workbook's cells")


def _by_fills(sheet: _Sheet) -> Iterator[Drawing]:
    """A value that stands once or twice, such as S, marks its cell whatever the fill."""
    fills = _largest_block(sheet.fills)
    if len(fills) < _FEWEST_CELLS:
        return
    rows, columns = extent(fills)
    uses = Counter(text for (row, column), text in sheet.values.items() if row in rows and column in columns)
    signs = {**fills, **{place: text for place, text in sheet.values.items() if uses[text] in (1, 2)}}
    cells = [[signs.get((row, column), BLANK) for column in columns] for row in rows]
    leanings = {colour: _LEANINGS_OF_SHADES.get(colour.split("-")[0], 1) for colour in fills.values()}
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


def _largest_block(fills: Mapping[Place, str]) -> Mapping[Place, str]:
    """The fills without a coloured title or legend that stands apart, unless they are scattered anyway."""
    if not fills:
        return fills
    for axis in 0, 1:
        used = sorted({place[axis] for place in fills})
        # Within a band of neighbouring lines, each line's number is the same amount above its index.
        bands = [{line for _, line in band} for _, band in groupby(enumerate(used), lambda pair: pair[1] - pair[0])]
        widest = max(bands, key=len)
        block = {place: fill for place, fill in fills.items() if place[axis] in widest}
        if len(block) > 0.7 * len(fills) and len(widest) > 0.7 * len(used):
            fills = block
    return fills
