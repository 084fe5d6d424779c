"""The measures of a printed sheet, and what is left of it for the board. All are in millimetres."""

from dataclasses import dataclass

from minotaurus.errors import InputError
from minotaurus_editor.drawing.paper import NARROW_MARGIN, Paper
from minotaurus_editor.drawing.stencil.regions import Room

PITCH = 8.0
OVERSIZE = 0.4
"""How far a cut stays back from the stud line, on every side of an opening."""

RULER = 100.0
SHORTEST_RULER, LONGEST_RULER = 80.0, 120.0
HEADER, SIDE_STRIP, FOOTER = 8.0, 4.6, 25.0
"""The strips hold the coordinates above and to the left of the board, and a ruler to its right."""

BESIDE_BOARD, ABOVE_AND_BELOW_BOARD = 2 * SIDE_STRIP, HEADER + SIDE_STRIP + FOOTER


@dataclass(frozen=True)
class Calibration:
    """What the rulers measured on an uncorrected print. A lies along the paper's long edge, B along its short one."""

    ruler_a: float = RULER
    ruler_b: float = RULER

    def __post_init__(self) -> None:
        for name, length in ("A", self.ruler_a), ("B", self.ruler_b):
            if not SHORTEST_RULER <= length <= LONGEST_RULER:
                raise InputError(
                    f"ruler {name} cannot have measured {length:g} mm; give its length in millimetres, "
                    f"from {SHORTEST_RULER:g} to {LONGEST_RULER:g}"
                )

    def stretch(self, landscape: bool) -> tuple[float, float]:
        """By how much to enlarge a page, across and down, so that it comes out true."""
        long, short = RULER / self.ruler_a, RULER / self.ruler_b
        return (long, short) if landscape else (short, long)


def room_on(paper: Paper, landscape: bool, calibration: Calibration) -> Room:
    width, height = (
        (side - 2 * NARROW_MARGIN) / stretch
        for side, stretch in zip(paper.size(landscape), calibration.stretch(landscape), strict=True)
    )
    return Room(int((width - BESIDE_BOARD) / PITCH), int((height - ABOVE_AND_BELOW_BOARD) / PITCH))
