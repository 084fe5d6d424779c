"""Mazes in the layers of a map from the editor Tiled, saved as XML (.tmx) or as JSON (.tmj)."""

import base64
import json
import re
import struct
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice, product
from typing import Any, NamedTuple
from xml.etree import ElementTree

from minotaurus.errors import InputError
from minotaurus.importing.drawing import BLANK, MAX_SPACES, Drawing
from minotaurus.importing.formats.layers import MAX_CELLS, MAX_LAYERS, MAX_UNPACKED_BYTES, Place, extent, too_large
from minotaurus.importing.formats.thin_walls import read_wall_bits
from minotaurus.importing.formats.tiles import read_side_tiles, shaped_hedge_tiles
from minotaurus.importing.guessing import SURE
from minotaurus.importing.shapes import Shapes

_TILE_NUMBER = 0x0FFFFFFF
"""The bits above these say how the tile is flipped."""
_NAME_OF_HEDGE_LAYER = re.compile("wall|hedge|maze|labyrinth|colli|obstacle|block|solid", re.IGNORECASE)
_NAME_OF_FLOOR_LAYER = re.compile("floor|ground|path|way|road|walk", re.IGNORECASE)
_FEWEST_OBJECTS = 6
_OTHER_SHAPES = "polyline", "polygon", "ellipse", "point", "text"
_SIGNS_OF_DAMAGE = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    ArithmeticError,
    RecursionError,
    SyntaxError,
    struct.error,
    zlib.error,
)


class _Layer(NamedTuple):
    name: str
    tiles: Mapping[Place, int]
    """With the bits that flip them. 0 is an empty place."""
    is_infinite: bool


def is_tiled(data: bytes) -> bool:
    """Whether the data looks like a Tiled map with a layer."""
    is_xml_map = re.search(rb"<map\s", data[:2000]) is not None and (b"<layer" in data or b"<objectgroup" in data)
    return is_xml_map or b'"tilelayer"' in data or b'"objectgroup"' in data


def read_tiled(data: bytes) -> Iterator[Drawing]:
    """A grid for each layer of tiles or of rectangles that is not empty. Raises `InputError`."""
    if len(data) > MAX_UNPACKED_BYTES:
        raise InputError(f"the map is larger than the limit of {MAX_UNPACKED_BYTES >> 20} MB")
    try:
        is_xml = data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")
        layers = _layers(_from_xml(data) if is_xml else json.loads(data))
    except InputError:
        raise
    except _SIGNS_OF_DAMAGE:
        raise InputError("the Tiled map is damaged or cut off") from None
    for layer in layers:
        if any(layer.tiles.values()):
            yield _drawing_of(layer)


def _from_xml(data: bytes) -> dict[str, Any]:
    """The map in the shape that it has when it is saved as JSON."""
    if b"<!ENTITY" in data:
        raise InputError("the map defines XML entities, as Tiled never does")

    def content(element: ElementTree.Element) -> object:
        return [tile.get("gid", 0) for tile in element.findall("tile")] or element.text or ""

    root = ElementTree.fromstring(data)
    layers = []
    for layer in root.iter("layer"):
        for inner in layer.findall("data"):
            chunks = [{**chunk.attrib, "data": content(chunk)} for chunk in inner.findall("chunk")]
            attributes = {**layer.attrib, **inner.attrib}
            layers.append({**attributes, "type": "tilelayer", "data": content(inner), "chunks": chunks})
    for group in root.iter("objectgroup"):
        objects = [{**thing.attrib, **{shape.tag: True for shape in thing}} for thing in group.findall("object")]
        if group in root or any(group in outer for outer in root.iter("group")):  # A tile may have its own.
            layers.append({**group.attrib, "type": "objectgroup", "objects": objects})
    return {**root.attrib, "layers": layers}


def _layers(tiled_map: dict[str, Any]) -> list[_Layer]:
    if tiled_map.get("orientation") in ("hexagonal", "staggered"):
        raise InputError(f"this is a {tiled_map['orientation']} map; a labyrinth needs square tiles")
    layers = []
    tiles_read = 0
    for layer in islice(_layers_in(tiled_map), MAX_LAYERS):
        tiles: dict[Place, int] = {}
        if "objects" in layer:
            tiles_read += int(tiled_map["width"]) * int(tiled_map["height"])
            if tiles_read <= MAX_CELLS:
                layers.append(_Layer(str(layer.get("name", "")), _covered(layer, tiled_map), is_infinite=False))
            continue
        # A layer of an infinite map is stored in chunks, each like a small layer.
        for chunk in layer.get("chunks") or [layer]:
            width = int(chunk["width"])
            height = int(chunk["height"])
            tiles_read += width * height
            if min(width, height) < 1 or tiles_read > MAX_CELLS:
                raise InputError(f"a map's layers may have up to {MAX_CELLS:,} tiles in all")
            top = int(chunk.get("y", 0))
            left = int(chunk.get("x", 0))
            places = product(range(top, top + height), range(left, left + width))
            tiles.update(zip(places, _tile_numbers(chunk["data"], layer, width * height), strict=True))
        layers.append(_Layer(str(layer.get("name", "")), tiles, is_infinite=bool(layer.get("chunks"))))
    return layers


def _layers_in(group: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for layer in group["layers"]:
        if "layers" in layer:
            yield from _layers_in(layer)
        elif layer.get("data") or layer.get("chunks") or len(layer.get("objects", ())) >= _FEWEST_OBJECTS:
            yield layer


def _covered(layer: dict[str, Any], tiled_map: dict[str, Any]) -> dict[Place, int]:
    """An object layer as tiles: 1 where a rectangle lies. It is empty if its objects do not keep to the map's grid."""
    width = int(tiled_map["width"])
    height = int(tiled_map["height"])
    across = float(tiled_map["tilewidth"])
    down = float(tiled_map["tileheight"])
    tiles = dict.fromkeys(product(range(height), range(width)), 0)
    covered = 0
    for thing in layer["objects"]:
        columns = float(thing.get("width", 0)) / across
        rows = float(thing.get("height", 0)) / down
        left = float(thing["x"]) / across
        top = float(thing["y"]) / down
        if "gid" in thing:  # A tile is placed by its bottom edge.
            top -= rows
        is_rectangle = not any(thing.get(shape) for shape in _OTHER_SHAPES) and not float(thing.get("rotation", 0))
        covered += round(rows * columns)
        if not is_rectangle or min(rows, columns) < 0.7 or covered > 4 * len(tiles):
            if _NAME_OF_HEDGE_LAYER.search(str(layer.get("name", ""))):
                raise InputError("the map's walls are objects that do not fill whole tiles; export it as a picture")
            return {}
        places = product(range(round(top), round(top + rows)), range(round(left), round(left + columns)))
        tiles.update((place, 1) for place in places if place in tiles)
    return tiles


def _tile_numbers(data: Any, layer: dict[str, Any], count: int) -> list[int]:
    """No more is decoded than is needed to tell that there are not `count` tiles."""
    if layer.get("encoding") == "base64":
        raw = base64.b64decode(data)
        compression = layer.get("compression")
        if compression in ("zlib", "gzip"):
            either_header = zlib.MAX_WBITS | 32
            raw = zlib.decompressobj(either_header).decompress(raw, 4 * count + 1)
        elif compression:
            raise InputError(f"a layer is packed with {compression!r}; in Tiled, set the tile layer format to CSV")
        data = struct.unpack(f"<{count}I", raw)
    elif isinstance(data, str):
        data = data.replace(",", " ").split(maxsplit=count)
    return [int(tile) for tile in data[: count + 1]]


def _drawing_of(layer: _Layer) -> Drawing:
    filled = {place: tile for place, tile in layer.tiles.items() if tile}
    rows, columns = extent(filled if layer.is_infinite else layer.tiles)
    if max(len(rows), len(columns)) > MAX_SPACES:
        raise InputError(too_large(len(columns), len(rows)))
    is_named_for_hedges = _NAME_OF_HEDGE_LAYER.search(layer.name) is not None
    is_named_for_floor = _NAME_OF_FLOOR_LAYER.search(layer.name) is not None and not is_named_for_hedges
    has_empty_places = len(filled) < len(rows) * len(columns)
    if not has_empty_places and (
        thin := _with_thin_walls([[filled[row, column] for column in columns] for row in rows])
    ):
        return replace(thin, name=layer.name)
    if layer.is_infinite and is_named_for_floor and has_empty_places:
        # The hedge round the floor is empty, and so was not stored.
        rows = range(rows.start - 1, rows.stop + 1)
        columns = range(columns.start - 1, columns.stop + 1)

    filled = {place: tile & _TILE_NUMBER for place, tile in filled.items()}
    if has_empty_places and _are_one_sign(filled, is_named_for_hedges):
        signs = dict.fromkeys(filled, "tile")
    else:
        signs = {place: str(tile) for place, tile in filled.items()}
    cells = [[signs.get((row, column), "empty") for column in columns] for row in rows]
    if hedges := shaped_hedge_tiles(cells):
        cells = [["wall" if sign in hedges else sign for sign in row] for row in cells]

    # Tile 1 is just the first of its set, so the custom that 1 is a wall does not hold.
    leanings = {"1": 0.0, "tile": SURE}
    if hedges:
        leanings = {sign: -SURE for row in cells for sign in row if sign != "wall"}
    elif not is_named_for_hedges:
        # Either the hedges or the floor may be left empty.
        leanings |= {"tile": 0.0, "empty": 0.0 if is_named_for_floor else -1.5}
    likeness = 1.3 if is_named_for_hedges else 1.0
    return Drawing(tuple(map(tuple, cells)), form="a Tiled map", name=layer.name, leanings=leanings, likeness=likeness)


def _with_thin_walls(tiles: list[list[int]]) -> Drawing | None:
    """The maze, if each tile shows a cell with its sides. Sets of these are often in the order of a bit for each."""
    by_place_in_set = [[str(tile - 1) for tile in row] for row in tiles]
    drawing = read_wall_bits(by_place_in_set) or read_side_tiles(by_place_in_set)
    # A set for the hedges' corners and ends has that order too, and then its tile with no arms is the floor.
    ((_, commonest),) = Counter(tile for row in tiles for tile in row).most_common(1)
    if drawing is None or commonest < 0.25 * len(tiles) * len(tiles[0]):
        return drawing
    shapes = Shapes(drawing.cells)
    return (
        drawing
        if shapes.connectedness(shapes.where([BLANK])) > 0.9 and len(shapes.regions(shapes.where([BLANK]))) < 5
        else None
    )


def _are_one_sign(filled: Mapping[Place, int], is_named_for_hedges: bool) -> bool:
    """Tiles that stand in lines on an empty layer are one sign, however many corners and ends their set has."""
    kinds = len(set(filled.values()))
    if kinds == 1 or (is_named_for_hedges and kinds > 3):
        return True
    around = list(product((-1, 0, 1), repeat=2))
    surrounded = sum(all((row + down, column + across) in filled for down, across in around) for row, column in filled)
    return surrounded < 0.4 * len(filled)
