"""Opening, saving and watching the file, without ever losing work unasked."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from threading import Thread
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from minotaurus.design import with_rules
from minotaurus.errors import FileError
from minotaurus.files import (
    Kept,
    NeedsImportError,
    PathLike,
    Project,
    can_save_to,
    copies_kept_by,
    file_named,
    holds_toml,
    is_labyrinth,
    is_shipped,
    load,
    loads,
    save as save_project,
)
from minotaurus.game import Rules
from minotaurus_editor.window import settings
from minotaurus_editor.window.context import DESIGN, PLAY, SOLVE, Context
from minotaurus_editor.window.document import OnDisk
from minotaurus_editor.window.losses import Subject
from minotaurus_editor.window.toolkit import dialogs
from minotaurus_editor.window.toolkit.notices import Choices

_SAVE = "Save"
_DISCARD = "Don't save"
_SAVE_AS = "Save as…"
_OVERWRITE = "Save over it"
_MOST_RECENT = 200
_LABYRINTHS = "Labyrinths (*.toml)"
_KINDS_TO_OPEN = (
    "Labyrinths and mazes (*.toml *.txt *.csv *.tsv *.pdf *.svg *.png *.jpg *.jpeg *.heic *.heif *.avif *.tif *.tiff "
    "*.gif *.bmp *.webp *.xlsx *.tmx *.tmj *.ldr *.mpd);;All files (*)"
)
_INTERVAL_MS = 1000
_TOPIC = "file"


def may_discard(context: Context) -> bool:
    """Whether the document may go: it has no unsaved changes, or the user has saved them or let them go."""
    if not context.document.modified:
        return True
    answer = dialogs.ask(
        context.window, f"Save the changes to “{context.document.title}”?", _SAVE, _DISCARD, dialogs.CANCEL
    )
    return save(context) if answer == _SAVE else answer == _DISCARD


def open_project(context: Context, project: Project, modified: bool = False) -> bool:
    """Open a project that has no file yet. `modified` makes it count as unsaved work."""
    if not may_discard(context):
        return False
    context.document.open(project, modified=modified)
    return True


def start_labyrinth(context: Context, project: Project, modified: bool = False) -> bool:
    """Open a new labyrinth, such as an empty, a generated or an imported one, under the family's house rules."""
    if not may_discard(context):
        return False
    _open_under_family_rules(context, project, modified)
    return True


def _open_under_family_rules(context: Context, project: Project, modified: bool) -> None:
    document = context.document
    rules = _with_family_rules(project, document.settled.rules, document.shipped_rules)
    document.open(with_rules(project, rules), modified=modified, shipped_rules=project.rules)
    if rules != project.rules:

        def do_without() -> None:
            plain = with_rules(document.settled, project.rules)
            document.edit(plain, "Change the house rules", meant=[Subject.RULES])

        # It outlasts the change to Design mode that often follows, but not this labyrinth.
        context.notices.post("Your house rules are kept.", {"Do without them": do_without}, "rules", lasting=True)
        document.replaced.connect(lambda: context.notices.withdraw("rules"), Qt.ConnectionType.SingleShotConnection)


def _with_family_rules(project: Project, played: Rules, came_with: Rules) -> Rules:
    """The new project's rules, with each change that the family had made to the last labyrinth's own."""
    chosen: dict[str, Any] = {
        rule.name: getattr(played, rule.name)
        for rule in fields(Rules)
        if getattr(played, rule.name) != getattr(came_with, rule.name)
    }
    rules = replace(project.rules, **chosen)
    handicaps = {team: heroes for team, heroes in rules.heroes_to_win_for.items() if team in project.layout.teams}
    return replace(rules, heroes_to_win_for=handicaps)


def open_file(context: Context, name: PathLike) -> bool:
    """Open a path, or a copy of a shipped layout, and return whether that happened.

    A maze in another form goes to the Import dialog.
    """
    if not may_discard(context):
        return False
    try:
        if _is_in_other_signs(project := load(name)):
            raise NeedsImportError
    except NeedsImportError:
        return _import(context, Path(name), may_discard_work=True)
    except FileError as error:
        dialogs.show_error(context.window, str(error))
        return False
    show_loaded(context, project, name)
    return True


def _is_in_other_signs(project: Project) -> bool:
    """Whether a plain grid only seems to be in our signs.

    One of W for wall and R for road would open as a board that is all coloured areas.
    """
    signs = "".join(project.layout.rows)
    is_plain = bool(project.source) and not holds_toml(project.source)
    return is_plain and sum(map(str.isalpha, signs)) > 0.3 * len(signs) > 12


def bring(context: Context, source: Path | bytes | str) -> None:
    """Open or import what was dropped or pasted on the window: a file, a picture or a text."""
    if isinstance(source, Path):
        open_file(context, source)
    elif isinstance(source, str) and is_labyrinth(source):
        try:
            open_project(context, loads(source), modified=True)
        except FileError as error:
            dialogs.show_error(context.window, str(error))
    else:
        import_maze(context, source)


def import_maze(context: Context, source: Path | bytes | str = "") -> None:
    """File > Import a maze. The dialog starts with `source`, if there is one."""
    _import(context, source, may_discard_work=False)


def _import(context: Context, source: Path | bytes | str, may_discard_work: bool) -> bool:
    """Run the Import dialog, and open what it gives. A game whose turn the user has named goes on in Play mode."""
    from minotaurus_editor.window.importing.dialog import ImportDialog

    dialog = ImportDialog(context)
    dialog.take(source)
    if not dialogs.run(dialog) or dialog.project is None or not (may_discard_work or may_discard(context)):
        return False
    _open_under_family_rules(context, dialog.project, modified=True)
    if dialog.picture:
        context.switch_mode(DESIGN)
        context.document.keep_drawing(dialog.picture)
    if team := dialog.project.setup.to_move:
        context.switch_mode(PLAY)
        solve = {"Solve it instead": lambda: context.switch_mode(SOLVE)}
        context.notices.post(f"The game goes on from the photograph, with {team} to move.", solve)
    return True


def show_loaded(context: Context, project: Project, name: PathLike) -> None:
    """Put a project that was loaded from `name` in the window, and note that as a recent file."""
    path = file_named(name).absolute()
    # A design that came out of a picture has no file of its own to be saved in.
    if is_shipped(path) or not project.source:
        context.document.open(project, shipped_rules=project.rules if is_shipped(path) else None)
    else:
        context.document.open(project, path)
        _remember_recent(path)


def choose_and_open(context: Context) -> None:
    """Open a file that the user chooses in the file dialog."""
    if path := dialogs.choose_file_to_open(context.window, "Open", _KINDS_TO_OPEN):
        open_file(context, path)


def save(context: Context) -> bool:
    """File > Save. Returns whether the document was saved."""
    known = context.document.on_disk
    if known is None or not can_save_to(known.path):
        return save_as(context)
    if OnDisk.now(known.path).digest not in (known.digest, ""):
        question = f"Another program has changed “{known.path.name}”. Saving over it keeps that version as a copy."
        answer = dialogs.ask(context.window, question, _SAVE_AS, _OVERWRITE, dialogs.CANCEL)
        if answer != _OVERWRITE:
            return answer == _SAVE_AS and save_as(context)
    return _write(context, known.path)


def save_as(context: Context) -> bool:
    """File > Save as. Returns whether the document was saved."""
    path = dialogs.choose_file_to_save(context.window, "Save as", _LABYRINTHS, f"{file_stem(context)}.toml")
    return path is not None and _write(context, path)


def file_stem(context: Context) -> str:
    """A name to suggest for the document's file, or for one made from it."""
    document = context.document
    if document.path:
        return document.path.stem
    return re.sub(r"\W+", "-", document.project.name.lower())[:60].strip("-") or "labyrinth"


def _write(context: Context, path: Path) -> bool:
    try:
        kept = copies_kept_by(save_project, context.document.to_save, path)
    except FileError as error:
        dialogs.show_error(
            context.window, f"{error}\n\nNothing on the disk was changed. Try Save as, in another folder."
        )
        return False
    context.document.mark_saved(path)
    _remember_recent(path)
    report_copies(context, kept)
    return True


def report_copies(context: Context, kept: Iterable[Kept]) -> None:
    """Tell the user where the labyrinths that a save or an export replaced are kept."""
    for copy in kept:
        context.notices.post(str(copy), lasting=True)


def recent() -> list[str]:
    """The paths of the files that were last opened or saved, newest first."""
    return [name for name in settings.read("recent", list[object]()) if isinstance(name, str)]


def forget(paths: Collection[Path]) -> None:
    """Take some files off the list of recent ones."""
    settings.write("recent", [name for name in recent() if Path(name) not in paths])


def _remember_recent(path: Path) -> None:
    settings.write("recent", list(dict.fromkeys([str(path), *recent()]))[:_MOST_RECENT])


class FileWatch(QObject):
    """Notices when another program changes the open file.

    It polls, which also works on network drives and for files that are replaced.
    """

    _found = Signal(object, object)

    def __init__(self, context: Context) -> None:
        super().__init__(context.canvas)
        self._context = context
        self._document = context.document
        self._told: OnDisk | None = None
        self._reader: Thread | None = None
        self._found.connect(self._compare)
        self._timer = QTimer(self, interval=_INTERVAL_MS)
        self._timer.timeout.connect(self.look)
        self._timer.start()
        self._document.replaced.connect(lambda: self._compare(self._document.on_disk, None))
        self._document.file_changed.connect(self.look)

    def look(self) -> None:
        """Read the file on a thread that is never waited for, since a network drive may not answer."""
        if (known := self._document.on_disk) and not (self._reader and self._reader.is_alive()):
            self._reader = Thread(target=self._read, args=[known], daemon=True)
            self._reader.start()

    def close(self) -> None:
        """Stop watching."""
        self._timer.stop()
        self.blockSignals(True)

    def _read(self, known: OnDisk) -> None:
        found = OnDisk.now(known.path)
        with suppress(RuntimeError):  # The window has gone meanwhile.
            self._found.emit(known, found)

    def _compare(self, known: OnDisk | None, found: OnDisk | None) -> None:
        if known is not self._document.on_disk:
            return  # Saved or reopened meanwhile.
        if found is None or found == known:
            self._told = None
            self._context.notices.withdraw(_TOPIC)
        elif found != self._told:
            self._told = found
            self._document.undo_stack.resetClean()  # What is in the window is now on no disk.
            if found.digest:
                choices: Choices = {"Reload": self._reload, "Keep mine": lambda: self._document.belong_to(found)}
                self._context.notices.post(f"Another program has changed “{found.path.name}”.", choices, _TOPIC, True)
            else:
                choices = {"Save it again": lambda: save(self._context)}
                self._context.notices.post(f"“{found.path.name}” has been moved or deleted.", choices, _TOPIC, True)

    def _reload(self) -> None:
        if path := self._document.path:
            try:
                self._document.reload(load(path))
            except FileError as error:
                dialogs.show_error(self._context.window, str(error))
