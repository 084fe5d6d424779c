"""Opening and saving, without ever losing work unasked."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from minotaurus.errors import FileError
from minotaurus.files import shipped, storage
from minotaurus.files.atomic import PathLike
from minotaurus.files.project import Project
from minotaurus_editor.window import dialogs

if TYPE_CHECKING:
    from minotaurus_editor.window.main_window import MainWindow

_SAVE, _DISCARD = "Save", "Don't save"
_LABYRINTHS = "Labyrinths (*.toml)"


def may_discard(window: "MainWindow") -> bool:
    """Whether the document may go: it has no unsaved changes, or the user has saved them or let them go."""
    if not window.document.modified:
        return True
    answer = dialogs.ask(window, f"Save the changes to “{window.document.title}”?", _SAVE, _DISCARD, dialogs.CANCEL)
    return save(window) if answer == _SAVE else answer == _DISCARD


def open_project(window: "MainWindow", project: Project, modified: bool = False) -> bool:
    """Open a project that has no file yet. `modified` makes it count as unsaved work."""
    if not may_discard(window):
        return False
    window.document.open(project, modified=modified)
    return True


def open_file(window: "MainWindow", name: PathLike) -> bool:
    """A path, or a shipped layout, which opens as a copy."""
    if not may_discard(window):
        return False
    try:
        project = storage.load(name)
    except storage.NeedsImportError:
        from minotaurus_editor.window.import_dialog import ask_for_maze

        if maze := ask_for_maze(window, name):
            window.document.open(maze, modified=True)
        return maze is not None
    except FileError as error:
        dialogs.show_error(window, str(error))
        return False
    path = shipped.resolve(name).absolute()
    window.document.open(project, None if shipped.is_shipped(path) else path)
    return True


def choose_and_open(window: "MainWindow") -> None:
    if path := dialogs.choose_file_to_open(window, "Open", "Labyrinths (*.toml *.txt *.csv *.tsv);;All files (*)"):
        open_file(window, path)


def save(window: "MainWindow") -> bool:
    path = window.document.path
    return _write(window, path) if path and storage.can_save_to(path) else save_as(window)


def save_as(window: "MainWindow") -> bool:
    path = dialogs.choose_file_to_save(window, "Save as", _LABYRINTHS, f"{file_stem(window)}.toml")
    return path is not None and _write(window, path)


def file_stem(window: "MainWindow") -> str:
    """A name to suggest for the document's file, or for one made from it."""
    document = window.document
    if document.path:
        return document.path.stem
    return re.sub(r"\W+", "-", document.project.name.lower())[:60].strip("-") or "labyrinth"


def close(window: "MainWindow") -> None:
    window.close()


def _write(window: "MainWindow", path: Path) -> bool:
    try:
        storage.save(window.document.settled, path)
    except FileError as error:
        dialogs.show_error(window, f"{error}\n\nNothing on the disk was changed. Try Save as, in another folder.")
        return False
    window.document.mark_saved(path)
    return True
