"""What the user brings to the Import dialog, and the mazes that are found in it."""

from typing import NamedTuple

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtWidgets import QPlainTextEdit

from minotaurus import InputError, Project
from minotaurus.importing import Drawing, Framing, is_picture, read_mazes
from minotaurus_editor.window.toolkit import dialogs


class Found(NamedTuple):
    """The mazes in what the user brought, or else the reason that there are none."""

    drawings: list[Drawing]
    refusal: str
    picture: tuple[bytes, tuple[int, int], tuple[int, int]] | None
    """Its pixels, reduced; their size; and the size of the original."""


def read_source(data: bytes, framing: Framing, cell_width: int | None, known: Project) -> Found:
    """A picture comes back even if no maze is found in it, so that the user can say where it is."""
    picture = None
    try:
        if is_picture(data):
            from minotaurus.importing import open_picture

            image, size = open_picture(data)
            picture = image.tobytes(), image.size, size
        return Found(read_mazes(data, framing, cell_width, known), "", picture)
    except InputError as error:
        return Found([], str(error), picture)


class SourceField(QPlainTextEdit):
    """A field for a maze's text, on which a picture or a file may also be pasted or dropped."""

    brought = Signal(QMimeData)
    """Something other than a text was pasted or dropped."""

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return dialogs.can_bring(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if isinstance(dialogs.brought(source), str):
            super().insertFromMimeData(source)
        else:
            self.brought.emit(source)
