"""Sizes of paper, in millimetres."""

import os
import re
from typing import NamedTuple

from minotaurus.errors import InputError

MM_PER_INCH = 25.4
MARGIN = 12.0
NARROW_MARGIN = 7.0
"""The margin to keep, and the least that will do: home printers reach to a quarter of an inch (6.35 mm)."""

# The countries for which the Unicode locale data gives US Letter.
_LETTER_COUNTRIES = frozenset(["BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"])


class Paper(NamedTuple):
    """A size of paper, by its short and its long side."""

    name: str
    short: float
    long: float

    def size(self, landscape: bool) -> tuple[float, float]:
        """Width and height."""
        return (self.long, self.short) if landscape else (self.short, self.long)


A4 = Paper("A4", 210, 297)
LETTER = Paper("Letter", 215.9, 279.4)
A3 = Paper("A3", 297, 420)
LEGAL = Paper("Legal", 215.9, 355.6)
A5 = Paper("A5", 148, 210)
TABLOID = Paper("Tabloid", 279.4, 431.8)
PAPERS = {paper.name.lower(): paper for paper in (A4, LETTER, LEGAL, A5, A3, TABLOID)}
SHORTEST_SIDE = 100
LONGEST_SIDE = 5000
"""A postcard, and about the most that a PDF can hold."""

_SIZE = re.compile(r"(\d+(?:[.,]\d+)?)\s*(?:mm)?\s*[x*\N{MULTIPLICATION SIGN}]\s*(\d+(?:[.,]\d+)?)\s*(?:mm)?")


def paper_named(name: str | None) -> Paper:
    """The paper with this name or a size such as "200x300", or for None the locale's. Raises `InputError`."""
    if name is None:
        return local_paper()
    text = name.strip().lower()
    if text in PAPERS:
        return PAPERS[text]
    size = _SIZE.fullmatch(text)
    if not size:
        raise InputError(
            f"{name!r} is not a size of paper; the sizes are {', '.join(PAPERS)}, or millimetres such as 200x300"
        )
    short, long = sorted(float(side.replace(",", ".")) for side in size.groups())
    if short < SHORTEST_SIDE or long > LONGEST_SIDE:
        raise InputError(
            f"paper of {name} cannot be used; give each side in millimetres, from {SHORTEST_SIDE} to {LONGEST_SIDE}"
        )
    return Paper(f"{short:g} x {long:g} mm", short, long)


def local_paper() -> Paper:
    """US Letter where the user's locale has it, and A4 elsewhere."""
    # Qt does not look at LC_PAPER, so it is asked only where the environment says nothing.
    setting = next(filter(None, map(os.environ.get, ["LC_ALL", "LC_PAPER", "LANG"])), None)
    if setting is None:
        from PySide6.QtCore import QLocale

        setting = QLocale.system().name()
    return LETTER if _LETTER_COUNTRIES.intersection(re.findall("_([A-Z]{2})", setting)) else A4
