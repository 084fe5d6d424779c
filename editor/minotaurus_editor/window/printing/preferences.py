"""The user's bricks and printer, which belong to no one file."""

from typing import TYPE_CHECKING

from minotaurus.bricks import Stock
from minotaurus.errors import InputError
from minotaurus_editor.drawing.pages.paper import Paper, local_paper, paper_named
from minotaurus_editor.window import settings

if TYPE_CHECKING:
    from minotaurus_editor.drawing.stencil.regions import Calibration

BOXES = "bricks/boxes"
OWN_BRICKS = "bricks/own"
PAPER = "print/paper"
KIND = "print/kind"
RULER_A = "print/ruler_a"
RULER_B = "print/ruler_b"


def boxes_and_bricks() -> tuple[int, str]:
    """The number of boxes that the user has, and the loose bricks as text. One box if the setting is damaged."""
    chosen = settings.read(BOXES, 1), settings.read(OWN_BRICKS, "")
    try:
        Stock.of(*chosen)
    except InputError:
        return 1, ""
    return chosen


def stock() -> Stock:
    """All the user's bricks."""
    return Stock.of(*boxes_and_bricks())


def paper() -> Paper:
    """The paper that was last chosen, or else the locale's."""
    try:
        return paper_named(settings.read(PAPER, ""))
    except InputError:
        return local_paper()


def calibration() -> "Calibration":
    """What the user measured on the printed rulers, which corrects the printer's scale."""
    from minotaurus_editor.drawing.stencil.regions import RULER, Calibration  # The window starts without stencils.

    try:
        return Calibration(settings.read(RULER_A, RULER), settings.read(RULER_B, RULER))
    except InputError:
        return Calibration()
