"""Asks where an export is to go, and has a worker write it there."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QWidget

from minotaurus import bricks
from minotaurus.bricks import Stock
from minotaurus.errors import FileError
from minotaurus.files import Project, check_writable, copies_kept_by, write_atomically
from minotaurus.game import Position, Turn
from minotaurus_editor.drawing.board.picture import picture, write_png
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.jobs import Job
from minotaurus_editor.window.printing import preferences
from minotaurus_editor.window.saving.files import file_stem, report_copies
from minotaurus_editor.window.toolkit import dialogs


class Export(Job):
    """The writing of one file. It goes on when its dialog is closed, and quitting waits for it."""

    told = Signal(str, str)
    """How it goes, and a label's role for that."""

    def __init__(self, context: Context, path: Path, remark: str) -> None:
        super().__init__(context.jobs, context.canvas, must_finish=True)
        self._context = context
        self._topic = f"export {path}"
        self.told.connect(lambda text, _: context.notices.post(text, topic=self._topic, lasting=True))
        self.finished.connect(lambda: self.told.emit(f"Saved {path.name}. {remark}".strip(), "good"))
        self.finished.connect(lambda kept: report_copies(context, kept))
        self.finished.connect(self.deleteLater)
        self.failed.connect(self._fail)

    def _fail(self, reason: str) -> None:
        self.told.emit("Nothing was saved.", "error")
        dialogs.show_error(_dialog_parent(self._context), reason)
        self.deleteLater()


def export(
    context: Context,
    kind: str,
    ending: str,
    write: Callable[..., object],
    /,
    *arguments: object,
    remark: str = "",
    told: Callable[[str, str], object] | None = None,
    then: Callable[[], object] | None = None,
    **keywords: object,
) -> None:
    """Ask for a path, and call `write` with it and the arguments in a worker.

    `told` is a method of a dialog. `then` is called once the file is written, even if that dialog is closed.
    """
    if path := choose_export(context, kind, ending):
        job = Export(context, path, remark)
        if told:
            job.told.connect(told)
        if then:
            job.finished.connect(lambda _: then())
        job.told.emit(f"Writing {path.name}…", "muted")
        job.start(copies_kept_by, write, path, *arguments, **keywords)


def choose_export(context: Context, kind: str, ending: str) -> Path | None:
    """Ask where an export is to go. None if the user cancels, or has been told why that path will not do.

    The name that is suggested is the document's, with an `ending` such as "-map.pdf".
    """
    parent = _dialog_parent(context)
    suffix = Path(f"name{ending}").suffix
    path = dialogs.choose_file_to_save(parent, "Export", f"{kind} (*{suffix})", file_stem(context) + ending)
    if path is None:
        return None
    refusal = "" if path.suffix.lower() == suffix else f"{path}: the name must end in {suffix}"
    with suppress(OSError):
        if context.document.path and path.samefile(context.document.path):
            refusal = f"{path} is the open labyrinth itself; choose another name"
    try:
        if not refusal:
            check_writable(path)
    except FileError as error:
        refusal = str(error)
    if refusal:
        dialogs.show_error(parent, refusal)
    return None if refusal else path


def export_picture(
    context: Context, position: Position | None = None, caption: str = "", line: Sequence[Turn] = ()
) -> None:
    """Export a PNG of a position, by default the one on the board, with any caption and numbered line."""
    shown = position or context.canvas.position
    project = context.document.project
    export(context, "PNG", ".png", _write_picture, project, shown, title_of(context), caption, line)


def export_model(context: Context) -> None:
    """Export an LDraw model of the labyrinth, with its building steps."""
    project = context.document.project
    remark = "LeoCAD and BrickLink Studio open it."
    export(context, "LDraw", ".ldr", _write_model, project, preferences.stock(), title_of(context), remark=remark)


def title_of(context: Context) -> str:
    """The title for an export: the labyrinth's name, or else its file's."""
    document = context.document
    return document.project.name or (document.path.stem if document.path else "")


def _write_picture(
    path: Path, project: Project, position: Position, title: str, caption: str, line: Sequence[Turn]
) -> None:
    write_png(path, picture(position, title, caption, line), project, title)


def _write_model(path: Path, project: Project, stock: Stock, title: str) -> None:
    write_atomically(path, bricks.ldraw_model(bricks.plan_building(project, stock), title, path.name))


def _dialog_parent(context: Context) -> QWidget:
    return QApplication.activeModalWidget() or context.window
