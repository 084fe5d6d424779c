"""Sizes of paper, in millimetres."""

import os
import re
from typing import NamedTuple

from minotaurus.errors import InputError

MM_PER_INCH = 25.4
MARGIN, NARROW_MARGIN = 12.0, 7.0
"""The margin to keep, and the least that will do: home printers reach to a quarter of an inch (6.35 mm)."""

# The countries for which the Unicode locale data gives US Letter.
_LETTER_COUNTRIES = frozenset(["BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"])


class Paper(NamedTuple):
    name: str
    short: float
    long: float

    def size(self, landscape: bool) -> tuple[float, float]:
        """Width and height."""
        return (self.long, self.short) if landscape else (self.short, self.long)


A4, LETTER, A3 = Paper("A4", 210, 297), Paper("Letter", 215.9, 279.4), Paper("A3", 297, 420)
PAPERS = {paper.name.lower(): paper for paper in (A4, LETTER, A3)}


def paper_named(name: str | None) -> Paper:
    """With no name, the paper of the user's locale."""
    if name is None:
        return local_paper()
    if name.lower() not in PAPERS:
        raise InputError(f"{name!r} is not a size of paper; the sizes are a4, letter and a3")
    return PAPERS[name.lower()]


def local_paper() -> Paper:
    # Qt does not look at LC_PAPER, so it is asked only where the environment says nothing.
    setting = next(filter(None, map(os.environ.get, ["LC_ALL", "LC_PAPER", "LANG"])), None)
    if setting is None:
        from PySide6.QtCore import QLocale

        setting = QLocale.system().name()
    return LETTER if _LETTER_COUNTRIES.intersection(re.findall("_([A-Z]{2})", setting)) else A4
