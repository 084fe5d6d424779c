"""The open file: one immutable project, swapped for the next by each edit, and the undo stack."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from minotaurus.design import with_legal_game
from minotaurus.errors import FileError, InvalidPositionError
from minotaurus.files import Project, Setup, fingerprint, read_bytes
from minotaurus.game import Position, Rules
from minotaurus_editor.window.game_state import GameState, Roll, without_game_state
from minotaurus_editor.window.losses import Subject, losses, set_up_parts


class OnDisk(NamedTuple):
    """A file, with a digest of what it held when it was looked at."""

    path: Path
    digest: str
    """Empty if it could not be read."""

    @classmethod
    def holding(cls, path: Path, content: bytes) -> Self:
        """The file as it is known to be, having just been read as `content`."""
        return cls(path, fingerprint(content))

    @classmethod
    def now(cls, path: Path) -> Self:
        """The file as it is at this moment."""
        try:
            return cls.holding(path, read_bytes(path))
        except FileError:
            return cls(path, "")


class Document(QObject):
    """The open file. Every part of the window reads its project, and changes it only through `edit` or `preview`."""

    changed = Signal()
    """The project is another: by an edit, a step of a drag, undo, redo or opening a file."""
    committed = Signal()
    """As `changed`, but not for the steps of a drag, and also at its end."""
    replaced = Signal()
    """Another file was opened. `changed` follows."""
    file_changed = Signal()
    """The path has changed, or the undo stack has left or reached the saved state."""
    game_state_changed = Signal()
    """The waiting roll or the seats have changed."""
    lost = Signal(str)
    """An edit has dropped something that the user may miss. The text says what."""
    drawing_kept = Signal()
    """The labyrinth has been given the drawing that it was imported from."""
    repair_wanted = Signal(object)
    """A panel asks for a proposal, with these keywords of `repair`."""

    def __init__(self, project: Project) -> None:
        super().__init__()
        self.on_disk: OnDisk | None = None
        self.shipped_rules = Rules()
        """The rules that came with a shipped labyrinth or a puzzle, as opposed to those that the family chose."""
        self.drawing: bytes | None = None
        """A JPEG of the drawing that the labyrinth was imported from. It is not saved in the file."""
        self.undo_stack = QUndoStack(self)
        self.undo_stack.cleanChanged.connect(self.file_changed)
        self._shown: tuple[Project, Position] | None = None
        self.settled = without_game_state(project)
        """The project without the drag that is under way."""
        self.project = self.settled
        self._take_game_state_of(project)

    @property
    def position(self) -> Position:
        """The position after the game's last move. Never raises: with misplaced pieces it is the one set up."""
        if self._shown is None or self._shown[0] is not self.project:
            self._shown = self.project, _position_of(self.project)
        return self._shown[1]

    @property
    def settled_position(self) -> Position:
        """As `position`, but without the drag that is under way."""
        return self.position if self.settled is self.project else _position_of(self.settled)

    @property
    def roll(self) -> Roll | None:
        """The roll that the team to move has made and not yet played."""
        return self._game_state.roll(self.settled, self.settled_position.to_move)

    @property
    def seats(self) -> dict[str, str]:
        """Who plays each team in this file's game. Empty if that has not been settled."""
        return dict(self._game_state.seats)

    @property
    def to_save(self) -> Project:
        """All that the file is to hold: the project, the waiting roll and the seats."""
        return self._game_state.added_to(self.settled, self.settled_position.to_move)

    @property
    def path(self) -> Path | None:
        """The document's file, if it has one."""
        return self.on_disk.path if self.on_disk else None

    @property
    def modified(self) -> bool:
        """Whether closing now would lose something."""
        return not self.undo_stack.isClean() or self._game_state_to_save() != self._saved_game_state

    @property
    def title(self) -> str:
        """What the window's title and questions call the document."""
        if self.path:
            return self.path.name
        return " ".join(self.project.name.split()) or "Untitled"

    @property
    def as_opened(self) -> Project:
        """The project before any of the edits that can be undone."""
        return next((edit.before for edit in self._edits()), self.settled)

    def before_last(self, text: str) -> Project | None:
        """The project before the latest edit that the menu calls `text`, if there is one."""
        return next((edit.before for edit in reversed(self._edits()) if edit.text() == text), None)

    def _edits(self) -> list["_Swap"]:
        done = map(self.undo_stack.command, range(self.undo_stack.index()))
        return [edit for edit in done if isinstance(edit, _Swap)]

    def open(
        self, project: Project, path: Path | None = None, modified: bool = False, shipped_rules: Rules | None = None
    ) -> None:
        """Start afresh on this project, with no history. `modified` makes it count as unsaved work."""
        self.settled = without_game_state(project)
        self.project = self.settled
        self._take_game_state_of(project)
        self.shipped_rules = project.rules if project.puzzle.by_hand else shipped_rules or Rules()
        self.on_disk = OnDisk.holding(path, project.source) if path else None
        self.drawing = None
        self.undo_stack.clear()
        if modified:
            self.undo_stack.resetClean()
        self.replaced.emit()
        self.changed.emit()
        self.committed.emit()
        self.file_changed.emit()

    def keep_drawing(self, picture: bytes) -> None:
        """Keep the drawing that this labyrinth was imported from, until another is opened."""
        self.drawing = picture
        self.drawing_kept.emit()

    def mark_saved(self, path: Path) -> None:
        """Note that `to_save` has just been written to this file."""
        self.mark_unmodified()
        self.belong_to(OnDisk.now(path))

    def mark_unmodified(self) -> None:
        """Count the present state as the one that needs no saving."""
        self._saved_game_state = self._game_state_to_save()
        self.undo_stack.setClean()

    def belong_to(self, on_disk: OnDisk | None) -> None:
        """Take this as the document's file, and as what that file is known to hold."""
        self.on_disk = on_disk
        self.file_changed.emit()

    def reload(self, project: Project) -> None:
        """Take what the file holds now. Undo brings back what was here."""
        self.undo_stack.push(_Swap(self, self.settled, without_game_state(project), "Reload", ""))
        self._game_state.seats = dict(project.seats)
        self.set_roll(Roll(project.roll, project.real_die) if project.roll else None)
        self.changed.emit()  # The roll or the seats may be all that is new.
        self.mark_unmodified()
        self.belong_to(OnDisk.holding(self.path, project.source) if self.path else None)

    def edit(self, project: Project, text: str, merge: str = "", meant: Collection[Subject] = ()) -> None:
        """Change to `project`, as one step of undo that the menu calls `text`.

        Edits in a row with the same `merge` key, such as typing, make a single step. Turns of the game that the edit
        makes illegal are taken back. The user is told of whatever is dropped, but for the subjects that are `meant`.
        """
        before = self.settled
        legal = with_legal_game(project).as_edit_of(before)
        if legal == before:
            self.abandon_preview()
            return
        self.undo_stack.push(_Swap(self, before, legal, text, merge))
        if illegal := len(project.moves) - len(legal.moves):
            turns = "last turn is" if illegal == 1 else f"last {illegal} turns are"
            reason = f"The game's {turns} no longer legal, and taken back."
            self.lost.emit(f"{reason} {losses(before, legal, [*meant, Subject.GAME]) or 'Undo restores the game.'}")
        elif news := losses(before, legal, meant):
            self.lost.emit(news)

    def set_roll(self, roll: Roll | None) -> None:
        """Put a roll on the table for the team to move, or with None take it off. This is no step of undo."""
        self._game_state.set_roll(self.settled, self.settled_position.to_move, roll)
        self.game_state_changed.emit()

    def set_seats(self, seats: dict[str, str]) -> None:
        """Say who plays each team. This is no step of undo."""
        self._game_state.seats = dict(seats)
        self.game_state_changed.emit()

    def reset_position(self) -> None:
        """Put the pieces back to where games start. Only when they are there already does a head start go too."""
        project = self.settled
        if project.moves and set_up_parts(project):
            self.edit(replace(project, moves=()), "Reset the position")
        else:
            self.edit(replace(project, setup=Setup(players=project.setup.players), moves=()), "Reset the position")
        if project.moves:
            self.set_roll(None)  # A new game does not begin with the last one's first roll.
            self.changed.emit()

    def preview(self, project: Project) -> None:
        """Show a step of a drag. It ends with `edit` or `abandon_preview`."""
        self._show(with_legal_game(project))

    def abandon_preview(self) -> None:
        """End a drag without an edit."""
        self._show(self.settled)

    def settle(self, project: Project) -> None:
        """Make this the settled project. Only the undo stack calls this."""
        self._game_state.follow_take_back(self.settled, project)
        self.settled = project
        self._show(project)
        self.committed.emit()

    def _show(self, project: Project) -> None:
        before = self.project
        self.project = project
        if project != before:
            self.changed.emit()

    def _take_game_state_of(self, project: Project) -> None:
        self._game_state = GameState(project, self.settled_position.to_move)
        self._saved_game_state = self._game_state_to_save()

    def _game_state_to_save(self) -> object:
        saved = self.to_save
        return saved.roll, saved.real_die, saved.seats


def _position_of(project: Project) -> Position:
    try:
        return project.position()
    except InvalidPositionError:
        return project.start_position()


class _Swap(QUndoCommand):
    """A step of undo: one whole project for another."""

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
