"""Asks where an export is to go, and writes it there."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from minotaurus.errors import MinotaurusError
from minotaurus_editor.window import dialogs
from minotaurus_editor.window.commands.files import file_stem

if TYPE_CHECKING:
    from minotaurus_editor.window.main_window import MainWindow


def export(window: "MainWindow", parent: QWidget, kind: str, ending: str, write: Callable[[Path], None]) -> Path | None:
    """The file that was written, if any. The name suggested is the document's with an `ending` such as "-map.pdf"."""
    suffix = Path(f"name{ending}").suffix
    path = dialogs.choose_file_to_save(parent, "Export", f"{kind} (*{suffix})", file_stem(window) + ending)
    if path is None:
        return None
    try:
        with suppress(OSError):
            if window.document.path and path.samefile(window.document.path):
                raise MinotaurusError(f"{path} is the open labyrinth itself; choose another name")
        if path.suffix.lower() != suffix:
            raise MinotaurusError(f"{path}: the name must end in {suffix}")
        with dialogs.busy():
            write(path)
    except MinotaurusError as error:
        dialogs.show_error(parent, str(error))
        return None
    return path


def title_of(window: "MainWindow") -> str:
    document = window.document
    return document.project.name or (document.path.stem if document.path else "")
