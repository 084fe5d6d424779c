"""Mazes in the tile layers of a map from the editor Tiled, saved as XML (.tmx) or as JSON (.tmj)."""

import base64
import json
import re
import struct
import zlib
from collections.abc import Iterator, Mapping
from itertools import islice, product
from typing import Any, NamedTuple
from xml.etree import ElementTree

from minotaurus.errors import InputError
from minotaurus.importing.drawing import MAX_SPACES, Drawing
from minotaurus.importing.formats.layers import MAX_CELLS, MAX_LAYERS, MAX_UNPACKED_BYTES, Place, extent
from minotaurus.importing.guessing import SURE

_TILE_NUMBER = 0x0FFFFFFF
"""The bits above these say how the tile is flipped."""
_NAME_OF_HEDGE_LAYER = re.compile("wall|hedge|maze|labyrinth|colli|obstacle|block|solid", re.IGNORECASE)
_SIGNS_OF_DAMAGE = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    OverflowError,
    RecursionError,
    SyntaxError,
    struct.error,
    zlib.error,
)


class _Layer(NamedTuple):
    name: str
    tiles: Mapping[Place, int]
    """0 is an empty place."""
    is_infinite: bool


def is_tiled(data: bytes) -> bool:
    """Whether the data looks like a Tiled map with a tile layer."""
    is_xml_map = re.search(rb"<map\s", data[:2000]) is not None and b"<layer" in data
    return is_xml_map or b'"tilelayer"' in data


def read_tiled(data: bytes) -> Iterator[Drawing]:
    """A grid for each tile layer that is not empty. Raises `InputError`."""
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
    return {**root.attrib, "layers": layers}


def _layers(tiled_map: dict[str, Any]) -> list[_Layer]:
    if tiled_map.get("orientation") in ("hexagonal", "staggered"):
        raise InputError(f"this is a {tiled_map['orientation']} map; a labyrinth needs square tiles")
    layers = []
    tiles_read = 0
    for layer in islice(_tile_layers(tiled_map), MAX_LAYERS):
        tiles: dict[Place, int] = {}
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


def _tile_layers(group: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for layer in group["layers"]:
        if "layers" in layer:
            yield from _tile_layers(layer)
        elif layer.get("type") == "tilelayer" and (layer.get("data") or layer.get("chunks")):
            yield layer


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
    return [int(tile) & _TILE_NUMBER for tile in data[: count + 1]]


def _drawing_of(layer: _Layer) -> Drawing:
    filled = {place: tile for place, tile in layer.tiles.items() if tile}
    rows, columns = extent(filled if layer.is_infinite else layer.tiles)
    if max(len(rows), len(columns)) > MAX_SPACES:
        raise InputError(f"a layer is {len(columns):,} x {len(rows):,}; the limit is {MAX_SPACES} x {MAX_SPACES}")
    is_named_for_hedges = _NAME_OF_HEDGE_LAYER.search(layer.name) is not None
    has_empty_places = len(filled) < len(rows) * len(columns)
    if has_empty_places and _are_one_sign(filled, is_named_for_hedges):
        signs = dict.fromkeys(filled, "tile")
    else:
        signs = {place: str(tile) for place, tile in filled.items()}
    return Drawing(
        cells=tuple(tuple(signs.get((row, column), "empty") for column in columns) for row in rows),
        form="a Tiled map",
        name=layer.name,
        # Tile 1 is just the first of its set, so the custom that 1 is a wall does not hold.
        leanings={"tile": SURE if is_named_for_hedges else 0.0, "1": 0.0},
        likeness=1.3 if is_named_for_hedges else 1.0,
    )


def _are_one_sign(filled: Mapping[Place, int], is_named_for_hedges: bool) -> bool:
    """Tiles that stand in lines on an empty layer are one sign, however many corners and ends their set has."""
    kinds = len(set(filled.values()))
    if kinds == 1 or (is_named_for_hedges and kinds > 3):
        return True
    around = list(product((-1, 0, 1), repeat=2))
    surrounded = sum(all((row + down, column + across) in filled for down, across in around) for row, column in filled)
    return surrounded < 0.4 * len(filled)
