"""What the editor remembers between runs. A missing or damaged value gives its default."""

import json
import os
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QSettings, QStandardPaths

FOLDER_VARIABLE = "MINOTAURUS_SETTINGS"

Value = TypeVar("Value")


def folder() -> Path:
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericConfigLocation)
    return Path(os.environ.get(FOLDER_VARIABLE) or Path(usual, "minotaurus-workshop"))


def recall(key: str, default: Value) -> Value:
    """The stored value if it is of the default's type."""
    try:
        value = json.loads(str(_store().value(key)))
    except ValueError:
        return default
    return value if isinstance(value, type(default)) else default


def remember(key: str, value: object) -> None:
    """Anything that JSON can hold."""
    _store().setValue(key, json.dumps(value))


def _store() -> QSettings:
    return QSettings(str(folder() / "editor.ini"), QSettings.Format.IniFormat)
