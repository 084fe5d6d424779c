"""Which bricks build a board, and which of them are missing."""

from minotaurus.design.bricks.parts import PartsList, list_parts, same_after_half_turn, tile_hedges
from minotaurus.design.bricks.shapes import Brick
from minotaurus.design.bricks.stock import Part, Stock
from minotaurus.design.bricks.tiling import Tiling
from minotaurus.design.bricks.wanted import bricklink_xml, rebrickable_csv

__all__ = [
    "Brick",
    "Part",
    "PartsList",
    "Stock",
    "Tiling",
    "bricklink_xml",
    "list_parts",
    "rebrickable_csv",
    "same_after_half_turn",
    "tile_hedges",
]
