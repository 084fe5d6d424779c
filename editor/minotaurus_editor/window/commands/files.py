"""Opening and saving, without ever losing work unasked."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from minotaurus.errors import FileError
from minotaurus.files import shipped, storage
from minotaurus.files.atomic import PathLike
from minotaurus.files.project import Project
from minotaurus_editor.window import dialogs, settings
from minotaurus_editor.window.document import OnDisk
from minotaurus_editor.window.widgets import plain_caption

if TYPE_CHECKING:
    from minotaurus_editor.window.main_window import MainWindow

_SAVE, _DISCARD = "Save", "Don't save"
_SAVE_AS, _OVERWRITE = "Save as…", "Save over it"
_MOST_RECENT = 10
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
    show_loaded(window, project, name)
    return True


def show_loaded(window: "MainWindow", project: Project, name: PathLike) -> None:
    path = shipped.resolve(name).absolute()
    if shipped.is_shipped(path):
        window.document.open(project)
    else:
        window.document.open(project, path)
        _remember_recent(path)


def fill_recent_menu(window: "MainWindow", menu: QMenu) -> None:
    paths = [path for path in map(Path, _recent()) if os.path.isfile(path)]  # noqa: PTH113
    for path in paths:
        entry = menu.addAction(plain_caption(f"{path.name} \N{EM DASH} {path.parent}"))
        entry.triggered.connect(lambda _=False, path=path: open_file(window, path))
    if not paths:
        menu.addAction("No files yet").setEnabled(False)


def choose_and_open(window: "MainWindow") -> None:
    if path := dialogs.choose_file_to_open(window, "Open", "Labyrinths (*.toml *.txt *.csv *.tsv);;All files (*)"):
        open_file(window, path)


def save(window: "MainWindow") -> bool:
    known = window.document.on_disk
    if known is None or not storage.can_save_to(known.path):
        return save_as(window)
    if OnDisk.now(known.path).digest not in (known.digest, ""):
        question = f"Another program has changed “{known.path.name}”. Saving over it loses those changes."
        answer = dialogs.ask(window, question, _SAVE_AS, _OVERWRITE, dialogs.CANCEL)
        if answer != _OVERWRITE:
            return answer == _SAVE_AS and save_as(window)
    return _write(window, known.path)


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
    _remember_recent(path)
    return True


def _recent() -> list[str]:
    return [name for name in settings.recall("recent", list[object]()) if isinstance(name, str)]


def _remember_recent(path: Path) -> None:
    settings.remember("recent", list(dict.fromkeys([str(path), *_recent()]))[:_MOST_RECENT])
