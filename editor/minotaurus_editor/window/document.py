"""The open file: one immutable project, swapped for the next by each edit, and the undo stack."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from minotaurus.design.placing import with_legal_game
from minotaurus.errors import FileError, InvalidPositionError
from minotaurus.files import storage
from minotaurus.files.backups import fingerprint
from minotaurus.files.project import Project, Setup
from minotaurus.game.position import Position


class OnDisk(NamedTuple):
    """A file, and what it held when it was looked at."""

    path: Path
    digest: str
    """Empty if it could not be read."""

    @classmethod
    def holding(cls, path: Path, content: bytes) -> Self:
        return cls(path, fingerprint(content))

    @classmethod
    def now(cls, path: Path) -> Self:
        try:
            return cls.holding(path, storage.read_bytes(path))
        except FileError:
            return cls(path, "")


class Document(QObject):
    changed = Signal()
    """The project is another: by an edit, a step of a drag, undo, redo or opening a file."""
    committed = Signal()
    """As `changed`, but not for the steps of a drag, and also at its end."""
    replaced = Signal()
    """Another file was opened. `changed` follows."""
    file_changed = Signal()
    """The path or the modified mark."""
    game_shortened = Signal(int)
    """An edit made this many turns of the game illegal, and they were dropped."""
    repair_wanted = Signal(object)
    """A panel asks for a proposal, with these keywords of `repair`."""

    def __init__(self, project: Project) -> None:
        super().__init__()
        self.project = self.settled = project
        """`settled` is the project without the drag that is under way."""
        self.on_disk: OnDisk | None = None
        self.undo_stack = QUndoStack(self)
        self.undo_stack.cleanChanged.connect(self.file_changed)
        self._shown: tuple[Project, Position] | None = None

    @property
    def position(self) -> Position:
        """After the game's last move. Never raises: with misplaced pieces it is the position as set up."""
        if self._shown is None or self._shown[0] is not self.project:
            self._shown = self.project, _position_of(self.project)
        return self._shown[1]

    @property
    def settled_position(self) -> Position:
        return self.position if self.settled is self.project else _position_of(self.settled)

    @property
    def path(self) -> Path | None:
        return self.on_disk.path if self.on_disk else None

    @property
    def modified(self) -> bool:
        return not self.undo_stack.isClean()

    @property
    def title(self) -> str:
        return self.path.name if self.path else " ".join(self.project.name.split()) or "Untitled"

    def open(self, project: Project, path: Path | None = None, modified: bool = False) -> None:
        """Start afresh, with no history."""
        self.project = self.settled = project
        self.on_disk = OnDisk.holding(path, project.source) if path else None
        self.undo_stack.clear()
        if modified:
            self.undo_stack.resetClean()
        self.replaced.emit()
        self.changed.emit()
        self.committed.emit()
        self.file_changed.emit()

    def mark_saved(self, path: Path) -> None:
        self.belong_to(OnDisk.now(path))
        self.undo_stack.setClean()

    def belong_to(self, on_disk: OnDisk | None) -> None:
        self.on_disk = on_disk
        self.file_changed.emit()

    def reload(self, project: Project) -> None:
        """Take what the file holds now. Undo brings back what was here."""
        self.belong_to(OnDisk.holding(self.path, project.source) if self.path else None)
        self.undo_stack.push(_Swap(self, self.settled, project, "Reload", ""))
        self.undo_stack.setClean()

    def edit(self, project: Project, text: str, merge: str = "") -> None:
        """One step of undo. Edits in a row with the same `merge` key, such as typing, make a single step."""
        legal = with_legal_game(project).as_edit_of(self.settled)
        if legal == self.settled:
            self.abandon_preview()
            return
        self.undo_stack.push(_Swap(self, self.settled, legal, text, merge))
        if dropped := len(project.moves) - len(legal.moves):
            self.game_shortened.emit(dropped)

    def reset_position(self) -> None:
        project = self.settled
        self.edit(replace(project, setup=Setup(players=project.setup.players), moves=()), "Reset the position")

    def preview(self, project: Project) -> None:
        """Show a step of a drag. It ends with `edit` or `abandon_preview`."""
        self._show(with_legal_game(project))

    def abandon_preview(self) -> None:
        self._show(self.settled)

    def settle(self, project: Project) -> None:
        """For the undo stack alone."""
        self.settled = project
        self._show(project)
        self.committed.emit()

    def _show(self, project: Project) -> None:
        before = self.project
        self.project = project
        if project != before:
            self.changed.emit()


def _position_of(project: Project) -> Position:
    try:
        return project.position()
    except InvalidPositionError:
        return project.start_position()


class _Swap(QUndoCommand):
    def __init__(self, document: Document, before: Project, after: Project, text: str, merge: str) -> None:
        super().__init__(text)
        self.document = document
        self.before = before
        self.after = after
        self.merge = merge

    def redo(self) -> None:
        self.document.settle(self.after)

    def undo(self) -> None:
        self.document.settle(self.before)

    def id(self) -> int:
        return 1 if self.merge else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Swap) or other.merge != self.merge:
            return False
        self.after = other.after
        self.setObsolete(self.after == self.before)
        return True
