"""Plain text fitted into a box, and the application and font that text needs. Nothing here reads markup."""

import sys
import unicodedata
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QGuiApplication, QPainter

from minotaurus.errors import MinotaurusError
from minotaurus_editor.drawing.shapes import FONT_PIXELS, saved, scalable_font
from minotaurus_editor.drawing.style import OUTLINE

CENTRED = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
TOP_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop

_LONGEST_TITLE = 300
_UNWRAPPED = Qt.TextFlag.TextDontClip.value
_WRAPPED = _UNWRAPPED | Qt.TextFlag.TextWordWrap.value


def ensure_application() -> None:
    """Start Qt for drawing, with no need of a display. A running application is left alone.

    Raises `MinotaurusError` if no font is installed.
    """
    if QGuiApplication.instance() is None:
        QGuiApplication.setDesktopSettingsAware(False)  # A page owes nothing to the desktop's theme.
        # Windows always has a display, and its offscreen platform finds no fonts.
        QGuiApplication(["minotaurus"] + ([] if sys.platform == "win32" else ["-platform", "offscreen"]))
    # With no font at all, Qt still lists three families, so ask for a letter.
    if not QFontMetricsF(QFont()).inFontUcs4(ord("A")):
        raise MinotaurusError(
            "no font is installed, so no text can be drawn; install one "
            "(on Debian or Ubuntu: sudo apt-get install fonts-dejavu-core)"
        )


def one_line(text: str) -> str:
    """A user's text without line breaks, and without the control characters that XML and PDF cannot hold."""
    kept = (" " if unicodedata.category(sign) in ("Cc", "Cs") or sign in "\ufffe\uffff" else sign for sign in text)
    return " ".join("".join(kept).split())[:_LONGEST_TITLE]


def font_notes(text: str) -> list[str]:
    """A warning if no installed font has some of a title's characters, or else an empty list."""
    ensure_application()
    metrics = QFontMetricsF(scalable_font())
    visible = (sign for sign in dict.fromkeys(one_line(text)) if unicodedata.category(sign) not in ("Cf", "Mn"))
    lacking = " ".join(sign for sign in visible if not metrics.inFontUcs4(ord(sign)))
    return [f"No installed font has {lacking}, so the title shows a box in its place."] if lacking else []


def paint_fitted(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: float,
    align: Qt.AlignmentFlag = CENTRED,
    *,
    colour: QColor | str = OUTLINE,
    bold: bool = False,
    wrap: bool = False,
) -> None:
    """Draw text in a box, at the font `size` in the painter's units or as much smaller as it takes to fit."""
    flags = align.value | (_WRAPPED if wrap else _UNWRAPPED)
    scale = _fitting_scale(text, size, round(box.width(), 6), round(box.height(), 6), flags, bold)
    with saved(painter, box.topLeft(), scale):
        painter.setFont(scalable_font(bold))
        painter.setPen(QColor(colour))
        painter.drawText(QRectF(0, 0, box.width() / scale, box.height() / scale), flags, text)


@lru_cache(maxsize=1024)
def _fitting_scale(text: str, size: float, width: float, height: float, flags: int, bold: bool) -> float:
    metrics = QFontMetricsF(scalable_font(bold))
    scale = size / FONT_PIXELS
    while True:
        room = QRectF(0, 0, width / scale, height / scale)
        needed = metrics.boundingRect(room, flags, text)
        excess = max(needed.width() / room.width(), needed.height() / room.height())
        if excess <= 1:
            return scale
        # Wrapped text breaks anew at each size, so it shrinks in steps.
        scale /= 1.04 if flags & _WRAPPED == _WRAPPED else excess * 1.001


def paint_title(painter: QPainter, box: QRectF, title: str, size: float, colour: QColor | str = OUTLINE) -> None:
    """A user's text on one bold line. A long one shrinks a little and is then cut short."""
    widest = 1.4 * box.width() / size * FONT_PIXELS
    text = QFontMetricsF(scalable_font(bold=True)).elidedText(one_line(title), Qt.TextElideMode.ElideRight, widest)
    paint_fitted(painter, box, text, size, LEFT, colour=colour, bold=True)
