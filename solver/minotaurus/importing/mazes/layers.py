"""Files with several grids in them: the sheets of a workbook, and the layers of a Tiled map."""

import base64
import colorsys
import io
import json
import re
import struct
import warnings
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from itertools import groupby, islice, product
from typing import Any, TypeVar
from xml.etree import ElementTree

from minotaurus.errors import InputError
from minotaurus.files.drawings import BLANK, MAX_SPACES, Drawing
from minotaurus.importing.mazes.text import from_cells, read_text
from minotaurus.importing.mazes.thin_walls import from_walls, thin_drawing

MAX_UNPACKED_BYTES = 16 * 1024 * 1024
MAX_LAYERS = 40

_MOST_ROWS = _MOST_COLUMNS = 500
_MOST_CELLS = 500_000
"""Of all the sheets or layers together."""
_OFFICE_THEME = "FFFFFF 000000 E7E6E6 44546A 4472C4 ED7D31 A5A5A5 FFC000 5B9BD5 70AD47".split()  # noqa: SIM905
_HUES = {15: "red", 42: "orange", 70: "yellow", 170: "green", 260: "blue", 335: "purple", 361: "red"}
_TILE_NUMBER = 0x0FFFFFFF
"""The bits above it say how the tile is flipped."""
_HEDGE_LAYER = re.compile("wall|hedge|maze|labyrinth|colli|obstacle|block|solid", re.IGNORECASE)

Place = tuple[int, int]
Value = TypeVar("Value")


def read_workbook(data: bytes) -> Iterator[Drawing]:
    """Each sheet by its values, by its fills and by its borders, as far as it has them."""
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = list(_sheets(data))
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever a damaged part makes its parsers raise.
        raise InputError("the workbook is damaged, or is no .xlsx file; save it as .xlsx or CSV") from None
    for name, values, fills, borders in sheets:
        readings = {
            "values": _by_values(values),
            "fills": _by_fills(fills, values),
            "borders": _by_borders(borders, values),
        }
        for way, drawings in readings.items():
            for drawing in drawings:
                top = min(fills or borders or [(0, 0)])[0]
                title = drawing.title or next((text for at, text in values.items() if at[0] < top and text[2:]), "")
                form = drawing.form if way == "borders" else f"the {way} of a workbook's cells"
                yield replace(drawing, name=f"{name} {way}", title=title, form=form)


def _sheets(data: bytes) -> Iterator[tuple[str, dict[Place, str], dict[Place, str], dict[Place, bool]]]:
    """Borders are kept by their places among the spaces: twice a cell's, and one more for its middle."""
    from openpyxl import load_workbook

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if "/media/" not in part.filename]
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise InputError(f"the workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB")
        if any(b"<!ENTITY" in archive.read(part).replace(b"\0", b"") for part in parts):
            raise InputError("the workbook defines XML entities, as no spreadsheet program does")
    styles: dict[int, tuple[str, list[Place]]] = {}
    count = 0
    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
        for sheet in book.worksheets[:MAX_LAYERS]:
            values: dict[Place, str] = {}
            fills: dict[Place, str] = {}
            borders: dict[Place, bool] = {}
            sheet.reset_dimensions()
            for row, cells in enumerate(islice(sheet.iter_rows(), _MOST_ROWS)):
                if (count := count + min(len(cells), _MOST_COLUMNS)) > _MOST_CELLS:
                    raise InputError(f"the workbook has more than the limit of {_MOST_CELLS:,} cells")
                for column, cell in enumerate(cells[:_MOST_COLUMNS]):
                    if cell.value is not None and (text := " ".join(str(cell.value).split())):
                        values[row, column] = text
                    if style := getattr(cell, "_style_id", 0):
                        if style not in styles:
                            styles[style] = _colour_of(cell.fill), _sides_of(cell.border)
                        fill, sides = styles[style]
                        fills |= {(row, column): fill} if fill else {}
                        borders |= {(2 * row + down, 2 * column + across): True for down, across in sides}
            yield sheet.title, values, fills, borders


def _colour_of(fill: Any) -> str:
    """A name for people. White is no fill."""
    from openpyxl.styles.colors import COLOR_INDEX

    if getattr(fill, "patternType", None) in (None, "none"):
        return ""
    colour = fill.fgColor
    known = {"theme": _OFFICE_THEME, "indexed": COLOR_INDEX}.get(colour.type)
    code = colour.value if not known else known[colour.value] if colour.value < len(known) else "000000"
    red, green, blue = bytes.fromhex(code[-6:]) if isinstance(code, str) else (0, 0, 0)
    hue, light, saturation = colorsys.rgb_to_hls(red / 255, green / 255, blue / 255)
    light += colour.tint * (light if colour.tint < 0 else 1 - light)
    if light > 0.97 or light < 0.1:
        return "black" if light < 0.1 else ""
    name = "grey" if saturation < 0.15 else next(name for end, name in _HUES.items() if 360 * hue < end)
    return f"dark-{name}" if light < 0.33 else f"light-{name}" if light > 0.7 else name


def _sides_of(border: Any) -> list[Place]:
    sides = {(0, 1): border.top, (1, 0): border.left, (1, 2): border.right, (2, 1): border.bottom}
    return [place for place, side in sides.items() if side and side.style not in (None, "hair", "dotted")]


def _by_values(values: Mapping[Place, str]) -> Iterator[Drawing]:
    if len(values) >= 8:
        rows = _span(values, 0)
        columns = _span(values, 1)
        quoted = {at: text.replace('"', "'") for at, text in values.items()}
        yield from read_text("\n".join("\t".join(quoted.get((y, x), "") for x in columns) for y in rows))


def _by_fills(fills: Mapping[Place, str], values: Mapping[Place, str]) -> Iterator[Drawing]:
    if len(fills := _largest_block(fills)) >= 8:
        rows = _span(fills, 0)
        columns = _span(fills, 1)
        marks = Counter(text for at, text in values.items() if at[0] in rows and at[1] in columns)
        signs = {**fills, **{at: text for at, text in values.items() if marks[text] in (1, 2)}}
        drawing = from_cells([[signs.get((y, x), BLANK) for x in columns] for y in rows], "")
        shades = {"black": 4.0, "dark": 3.0, "light": -1.0}
        yield replace(drawing, leanings={sign: shades.get(sign.split("-")[0], 1) for sign in fills.values()})


def _by_borders(borders: Mapping[Place, bool], values: Mapping[Place, str]) -> Iterator[Drawing]:
    if len(borders) >= 12:
        rows = _span(borders, 0)
        columns = _span(borders, 1)
        top = rows[0] // 2 * 2
        left = columns[0] // 2 * 2
        size = (columns[-1] + 1 - left) // 2, (rows[-1] + 1 - top) // 2
        spaces = from_walls(
            size,
            lambda row, column: (top + 2 * row, left + 2 * column + 1) in borders,
            lambda row, column: (top + 2 * row + 1, left + 2 * column) in borders,
        )
        for column, row in product(*map(range, size)):
            spaces[2 * row + 1][2 * column + 1] = values.get((top // 2 + row, left // 2 + column), BLANK)
        yield thin_drawing(spaces, "the borders of a workbook's cells")


def _span(cells: Mapping[Place, object], axis: int) -> range:
    return range(min(at[axis] for at in cells), max(at[axis] for at in cells) + 1)


def _largest_block(cells: Mapping[Place, Value]) -> Mapping[Place, Value]:
    """Without a coloured title or legend that stands apart, unless the cells are scattered anyway."""
    for axis in (0, 1) if cells else ():
        used = sorted({at[axis] for at in cells})
        bands = [{line for _, line in band} for _, band in groupby(enumerate(used), lambda pair: pair[1] - pair[0])]
        widest = max(bands, key=len)
        block = {at: value for at, value in cells.items() if at[axis] in widest}
        cells = block if len(block) > 0.7 * len(cells) and len(widest) > 0.7 * len(used) else cells
    return cells


def is_tiled(data: bytes) -> bool:
    return bool(re.search(rb"<map\s", data[:2000]) and b"<layer" in data) or b'"tilelayer"' in data


def read_tiled(data: bytes) -> Iterator[Drawing]:
    if len(data) > MAX_UNPACKED_BYTES:
        raise InputError(f"the map is larger than the limit of {MAX_UNPACKED_BYTES >> 20} MB")
    try:
        in_xml = data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")
        whole = _from_xml(data) if in_xml else json.loads(data)
        if whole.get("orientation") in ("hexagonal", "staggered"):
            raise InputError(f"this is a {whole['orientation']} map; a labyrinth needs square tiles")
        layers = []
        count = 0
        for layer in islice(_tile_layers(whole), MAX_LAYERS):
            tiles: dict[Place, int] = {}
            for chunk in layer.get("chunks") or [layer]:
                width = int(chunk["width"])
                height = int(chunk["height"])
                if min(width, height) < 1 or (count := count + width * height) > _MOST_CELLS:
                    raise InputError(f"a map's layers may have up to {_MOST_CELLS:,} tiles in all")
                top, left = (int(chunk.get(axis, 0)) for axis in "yx")
                places = product(range(top, top + height), range(left, left + width))
                tiles |= dict(zip(places, _tiles(chunk["data"], layer, width * height), strict=True))
            layers.append((str(layer.get("name", "")), tiles, bool(layer.get("chunks"))))
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError, SyntaxError, zlib.error):
        raise InputError("the Tiled map is damaged or cut off") from None
    for name, tiles, is_endless in layers:
        if filled := {at: tile for at, tile in tiles.items() if tile}:
            yield _from_tiles(name, filled, filled if is_endless else tiles)


def _from_xml(data: bytes) -> dict[str, Any]:
    """In the shape of the same map saved as JSON."""
    if b"<!ENTITY" in data:
        raise InputError("the map defines XML entities, as Tiled never does")

    def content(element: ElementTree.Element) -> object:
        return [tile.get("gid", 0) for tile in element.findall("tile")] or element.text or ""

    root = ElementTree.fromstring(data)
    layers = []
    for layer in root.iter("layer"):
        for inner in layer.findall("data"):
            chunks = [{**chunk.attrib, "data": content(chunk)} for chunk in inner.findall("chunk")]
            layers.append(
                {**layer.attrib, **inner.attrib, "type": "tilelayer", "data": content(inner), "chunks": chunks}
            )
    return {**root.attrib, "layers": layers}


def _tile_layers(group: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for layer in group["layers"]:
        if "layers" in layer:
            yield from _tile_layers(layer)
        elif layer.get("type") == "tilelayer" and (layer.get("data") or layer.get("chunks")):
            yield layer


def _tiles(data: Any, layer: dict[str, Any], count: int) -> list[int]:
    if layer.get("encoding") == "base64":
        packed = base64.b64decode(data)
        compression = layer.get("compression")
        if compression not in (None, "", "zlib", "gzip"):
            raise InputError(f"a layer is packed with {compression!r}; in Tiled, set the tile layer format to CSV")
        # Either header is recognised, and no more is unpacked than the layer can hold.
        raw = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, 4 * count + 1) if compression else packed
        with suppress(struct.error):
            return [tile & _TILE_NUMBER for tile in struct.unpack(f"<{count}I", raw)]
        raise ValueError
    items = data.replace(",", " ").split(maxsplit=count) if isinstance(data, str) else data
    return [int(tile) & _TILE_NUMBER for tile in items[: count + 1]]


def _from_tiles(name: str, filled: Mapping[Place, int], extent: Mapping[Place, int]) -> Drawing:
    """Tiles that stand in lines on an empty layer are one sign, however many corners and ends their set has."""
    rows = _span(extent, 0)
    columns = _span(extent, 1)
    if max(len(rows), len(columns)) > MAX_SPACES:
        raise InputError(f"a layer is {len(columns):,} x {len(rows):,}; the limit is {MAX_SPACES} x {MAX_SPACES}")
    around = list(product((-1, 0, 1), repeat=2))
    inland = sum(all((y + down, x + across) in filled for down, across in around) for y, x in filled)
    kinds = len(set(filled.values()))
    is_one_sign = kinds == 1 or inland < 0.4 * len(filled) or (bool(_HEDGE_LAYER.search(name)) and kinds > 3)
    is_one_sign &= len(filled) < len(rows) * len(columns)
    cells = [
        ["empty" if (y, x) not in filled else "tile" if is_one_sign else str(filled[y, x]) for x in columns]
        for y in rows
    ]
    leanings = {"tile": 7.0 if _HEDGE_LAYER.search(name) else 0.0, "1": 0.0}
    drawing = Drawing(tuple(map(tuple, cells)), form="a Tiled map", name=name, leanings=leanings)
    return replace(drawing, likeness=1.3 if _HEDGE_LAYER.search(name) else 1.0)
