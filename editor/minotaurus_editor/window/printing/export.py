"""Asks where an export is to go, and writes it there."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QApplication

from minotaurus.errors import MinotaurusError
from minotaurus.game.moves import Turn
from minotaurus.game.position import Position
from minotaurus_editor.drawing.picture import picture, write_png
from minotaurus_editor.window import dialogs
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.files import file_stem


def export(context: Context, kind: str, ending: str, write: Callable[[Path], None]) -> Path | None:
    """The file that was written, if any. The name suggested is the document's with an `ending` such as "-map.pdf"."""
    parent = QApplication.activeModalWidget() or context.window
    suffix = Path(f"name{ending}").suffix
    path = dialogs.choose_file_to_save(parent, "Export", f"{kind} (*{suffix})", file_stem(context) + ending)
    if path is None:
        return None
    try:
        with suppress(OSError):
            if context.document.path and path.samefile(context.document.path):
                raise MinotaurusError(f"{path} is the open labyrinth itself; choose another name")
        if path.suffix.lower() != suffix:
            raise MinotaurusError(f"{path}: the name must end in {suffix}")
        with dialogs.busy():
            write(path)
    except MinotaurusError as error:
        dialogs.show_error(parent, str(error))
        return None
    return path


def export_picture(
    context: Context, position: Position | None = None, caption: str = "", line: Sequence[Turn] = ()
) -> None:
    """By default the position that the board shows."""
    shown, title = position or context.canvas.position, title_of(context)
    if path := export(context, "PNG", ".png", lambda to: write_png(to, picture(shown, title, caption, line))):
        context.notices.post(f"Saved {path.name}.", topic="export")


def title_of(context: Context) -> str:
    document = context.document
    return document.project.name or (document.path.stem if document.path else "")
