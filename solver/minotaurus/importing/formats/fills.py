"""The colours with which a workbook's cells are filled, and their names for people."""

import colorsys
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple, Self
from xml.etree import ElementTree

_OFFICE_THEME = ["FFFFFF", "000000", "E7E6E6", "44546A", "4472C4", "ED7D31", "A5A5A5", "FFC000", "5B9BD5", "70AD47"]
_THEME_ORDER = ["lt1", "dk1", "lt2", "dk2", *(f"accent{number}" for number in range(1, 7)), "hlink", "folHlink"]
_SYSTEM_COLOURS = ["000000", "FFFFFF"]
"""The text's and the background's. They follow the 64 indexed colours."""
_HUES = {15: "red", 42: "orange", 70: "yellow", 170: "green", 260: "blue", 335: "purple", 361: "red"}
"""Each name by the angle at which it ends on the colour wheel."""


class Fill(NamedTuple):
    """A colour, with each part from 0 to 1."""

    hue: float
    lightness: float
    saturation: float

    @property
    def name(self) -> str:
        """A name such as "dark-green", which like colours share."""
        if self.lightness < 0.1:
            return "black"
        name = "grey" if self.saturation < 0.15 else next(name for end, name in _HUES.items() if 360 * self.hue < end)
        if self.lightness < 0.33:
            return f"dark-{name}"
        return f"light-{name}" if self.lightness > 0.7 else name


class Palette(NamedTuple):
    """The colours that a workbook's styles give by number, each as hexadecimal red, green and blue."""

    theme: list[str]
    indexed: list[str]

    @classmethod
    def of(cls, book: Any) -> Self:
        """The palette of an openpyxl workbook."""
        theme = _OFFICE_THEME
        if book.loaded_theme:
            root = ElementTree.fromstring(book.loaded_theme)
            colours = [root.find(f".//{{*}}clrScheme/{{*}}{name}/*") for name in _THEME_ORDER]
            theme = [colour.get("lastClr") or colour.get("val", "") for colour in colours if colour is not None]
        return cls(theme, [*book._colors][:64] + _SYSTEM_COLOURS)

    def fill_of(self, cell: Any) -> Fill | None:
        """An openpyxl cell's fill, or None if it has none or is white. A colour that is not known is black."""
        if getattr(cell.fill, "patternType", None) in (None, "none"):
            return None
        colour = cell.fill.fgColor
        code = colour.value
        if colour.type in ("theme", "indexed"):
            codes = self.theme if colour.type == "theme" else self.indexed
            code = codes[colour.value] if colour.value < len(codes) else None
        is_known = isinstance(code, str) and re.fullmatch("[0-9a-fA-F]{6,8}", code)
        red, green, blue = bytes.fromhex(code[-6:]) if is_known else bytes(3)
        hue, lightness, saturation = colorsys.rgb_to_hls(red / 255, green / 255, blue / 255)
        lightness += colour.tint * (lightness if colour.tint < 0 else 1 - lightness)
        return None if lightness > 0.97 else Fill(hue, lightness, saturation)


def named_apart(cells: Sequence[Fill | None]) -> dict[Fill, str]:
    """A sign for each fill. Like colours are one sign, unless that would cover nearly all, as lime on green does."""
    counts = Counter(fill for fill in cells if fill)
    names = {}
    for fill in counts:
        like = [other for other, _ in counts.most_common() if other.name == fill.name]
        covers_nearly_all = sum(counts[other] for other in like) > 0.85 * len(cells)
        names[fill] = f"{fill.name}-{like.index(fill) + 1}" if covers_nearly_all and len(like) > 1 else fill.name
    return names
