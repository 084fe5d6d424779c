"""Drawing with no window. Qt aborts on text without an application, and draws black boxes without a font."""

import sys

from PySide6.QtGui import QFont, QFontMetricsF, QGuiApplication

from minotaurus.errors import MinotaurusError


def ensure_application() -> None:
    """Call this before drawing. It needs no display, and leaves a running application alone."""
    if QGuiApplication.instance() is None:
        # Windows always has a display, and its offscreen platform finds no fonts.
        QGuiApplication(["minotaurus"] + ([] if sys.platform == "win32" else ["-platform", "offscreen"]))
    # With no font at all, Qt still lists three families, so ask for a letter.
    if not QFontMetricsF(QFont()).inFontUcs4(ord("A")):
        raise MinotaurusError(
            "no font is installed, so no text can be drawn; install one "
            "(on Debian or Ubuntu: sudo apt-get install fonts-dejavu-core)"
        )
