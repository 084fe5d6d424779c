"""What the editor remembers between runs. A missing or damaged value gives its default."""

import json
import os
import sys
from pathlib import Path
from typing import TypeVar

import platformdirs
from PySide6.QtCore import QSettings

FOLDER_VARIABLE = "MINOTAURUS_SETTINGS"
_NAME = "minotaurus-workshop"

Value = TypeVar("Value")


def folder() -> Path:
    """The folder of the settings, the autosaves and the user's own puzzles."""
    if chosen := os.environ.get(FOLDER_VARIABLE):
        return Path(chosen)
    # Qt's own choice, where earlier releases kept everything, differs from platformdirs' on macOS alone.
    if sys.platform == "darwin" and (earlier := Path.home() / "Library" / "Preferences" / _NAME).is_dir():
        return earlier
    return platformdirs.user_config_path(_NAME, appauthor=False)


def log_file() -> Path:
    """The file to which unexpected errors are written."""
    return Path(os.environ.get(FOLDER_VARIABLE) or platformdirs.user_log_path(_NAME, appauthor=False), "errors.log")


def read(key: str, default: Value) -> Value:
    """The stored value of a key, or `default` if there is none of that type."""
    try:
        value = json.loads(str(_store().value(key)))
    except ValueError:
        return default
    return value if isinstance(value, type(default)) else default


def write(key: str, value: object) -> None:
    """Store a value, which may be anything that JSON can hold."""
    _store().setValue(key, json.dumps(value))


def _store() -> QSettings:
    return QSettings(str(folder() / "editor.ini"), QSettings.Format.IniFormat)
