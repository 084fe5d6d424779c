"""What the drawing tools share: the kind of space that they paint, and the symmetry."""

from dataclasses import dataclass

from minotaurus.board.layout import HEDGE
from minotaurus.design.symmetry import NONE


@dataclass
class Paints:
    sign: str = HEDGE
    symmetry: str = NONE
    solid_rectangles: bool = False
