"""The colours of a board: the game's own, and a set that is light on ink."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtGui import QColor

TEAM_COLOURS: Mapping[str, str] = {"red": "#e0352b", "blue": "#2479e0", "yellow": "#ffcf24", "white": "#f7f7f4"}
MINOTAUR_COLOUR = "#3a2a26"
SHELTER_COLOUR = "#e9d5a1"
OUTLINE = "#1b1f22"
DANGER = "#ff3b30"


@dataclass(frozen=True, kw_only=True)
class Style:
    """The colours of the terrain, and whether it is drawn flat. `GAME` is for screens and `INK` for diagrams."""

    baseplate: str
    border: str
    hedge: str
    wall: str
    temple: str
    flat: bool
    """A diagram: a grid for studs, and outlines for depth and shadow."""


GAME = Style(baseplate="#2b7d46", border="#3c9f52", hedge="#a9d135", wall="#b4bac2", temple="#dcc79a", flat=False)
INK = Style(baseplate="#ffffff", border="#8fc79b", hedge="#cfe3a0", wall="#6d737b", temple="#f0e6cd", flat=True)


def mixed(colour: QColor | str, other: QColor | str, share: float) -> QColor:
    """`colour` with this share of `other` in it."""
    return QColor(_mixed(*(it if isinstance(it, str) else it.name() for it in (colour, other)), share))


@lru_cache(maxsize=1024)
def _mixed(colour: str, other: str, share: float) -> QColor:
    one = QColor(colour)
    two = QColor(other)
    pairs = (one.redF(), two.redF()), (one.greenF(), two.greenF()), (one.blueF(), two.blueF())
    red, green, blue = (mine + (theirs - mine) * share for mine, theirs in pairs)
    return QColor.fromRgbF(red, green, blue)


def lighter(colour: QColor | str, share: float) -> QColor:
    """The colour with this share of white in it."""
    return mixed(colour, "#ffffff", share)


def darker(colour: QColor | str, share: float) -> QColor:
    """The colour with this share of near-black in it."""
    return mixed(colour, "#06120c", share)


def faded(colour: QColor | str, opacity: float) -> QColor:
    """The colour made see-through, from 0 for invisible to 1 for solid."""
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def ink_on(colour: QColor | str) -> QColor:
    """Dark or white, whichever reads better on the colour."""
    shade = QColor(colour)
    bright = 0.3 * shade.redF() + 0.59 * shade.greenF() + 0.11 * shade.blueF() > 0.6
    return QColor(OUTLINE if bright else "#ffffff")
