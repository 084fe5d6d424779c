"""Light and dark: the colours of the window, and its style sheet."""

from dataclasses import asdict, dataclass
from pathlib import Path
from string import Template

import minotaurus_resources
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

RESOURCES = Path(minotaurus_resources.__file__).parent
SYSTEM = "system"


@dataclass(frozen=True, kw_only=True)
class Colours:
    """The colours of one theme."""

    name: str
    window: str
    field: str
    table: str
    """What the board lies on."""
    text: str
    muted: str
    disabled: str
    line: str
    hover: str
    accent: str
    on_accent: str
    chosen: str
    error: str
    warning: str


# fmt: off
LIGHT = Colours(
    name="light", window="#f8f8f5", field="#ffffff", table="#e7e9e2", text="#1f2622", muted="#626c65",
    disabled="#aab1ab", line="#d6dad2", hover="#ebeee6", accent="#26753f", on_accent="#ffffff", chosen="#dcecc8",
    error="#c22f26", warning="#96600a",
)
DARK = Colours(
    name="dark", window="#22272a", field="#2b3135", table="#16191b", text="#e7ebe8", muted="#a0aaa5",
    disabled="#5f6866", line="#3b4347", hover="#333a3e", accent="#a9d135", on_accent="#16210a", chosen="#3a4a2c",
    error="#ff8177", warning="#f0b850",
)
# fmt: on


def current() -> Colours:
    """The colours of the theme in use."""
    return DARK if _application().property("theme") == DARK.name else LIGHT


def apply(name: str) -> None:
    """Give the whole application a theme: "light", "dark", or "system" to follow the desktop."""
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    theme = DARK if name == DARK.name or (name != LIGHT.name and system_is_dark) else LIGHT
    application = _application()
    if application.property("theme") == theme.name:
        return
    if application.property("theme") is None:
        application.setStyle("Fusion")
    application.setProperty("theme", theme.name)
    application.setPalette(_palette(theme))
    sheet = Template((RESOURCES / "window.qss").read_text(encoding="utf-8"))
    size = application.font().pointSizeF()
    sizes = {"large": f"{size * 1.25:.1f}pt", "huge": f"{size * 1.7:.1f}pt"}
    application.setStyleSheet(sheet.substitute(asdict(theme), **sizes, icons=(RESOURCES / "icons").as_posix()))


def _application() -> QApplication:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application


def _palette(theme: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.field), QColor(theme.window))
    texts = role.WindowText, role.Text, role.ButtonText
    colours = {
        theme.text: (*texts, role.HighlightedText, role.ToolTipText),
        theme.field: (role.Base, role.ToolTipBase),
        theme.hover: (role.AlternateBase,),
        theme.chosen: (role.Highlight,),
        theme.accent: (role.Accent, role.Link),
        theme.muted: (role.PlaceholderText,),
    }
    for colour, roles in colours.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.disabled))
    return palette
