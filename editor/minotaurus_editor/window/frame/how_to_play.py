"""Help > How to play: the pictures and the words of the rules card, for the open labyrinth."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from minotaurus.design import HowToPlay, Section, rules
from minotaurus_editor.drawing.documents.rule_pictures import FACES_HEIGHT, paint_faces
from minotaurus_editor.drawing.shapes import saved
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.toolkit import dialogs, icons
from minotaurus_editor.window.toolkit.widgets import (
    STRETCH,
    BoardPreview,
    button,
    column,
    configured,
    fill,
    label,
    row,
    scrolling,
)

_PICTURE = 300
_DIE = 28
_PIXELS_TO_A_MILLIMETRE = 3
_STAR = "\N{BLACK STAR}"


def show_how_to_play(context: Context, print_card: Callable[[], object]) -> None:
    """Show the rules as this labyrinth is played. `print_card` is what the button for printing does."""
    project = context.document.settled
    how = rules(project)
    dialog = configured(QDialog(context.window), windowTitle="How to play")
    picture = BoardPreview(_PICTURE)
    sheet = QWidget()
    picture.show_layout(how.position)
    fill(sheet, _Faces(how), *map(_section, how.sections), STRETCH, margin=4, spacing=14)
    key = label(f"{_STAR} differs from the rulebook" if how.changes else "These are the rulebook's rules.", "muted")
    title = configured(label(project.name or "Minotaurus", "title", wrap=True), fixedWidth=_PICTURE)
    words = scrolling(sheet)
    close = button("Close", dialog.accept, primary=True)
    close.setDefault(True)
    foot = row(key, STRETCH, button("Print a card for the box…", print_card, "print"), close)
    fill(dialog, row(column(title, picture, STRETCH), words, spacing=16), foot, margin=16, spacing=12)
    dialog.resize(940, 680)
    words.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    words.setFocus()
    dialogs.run(dialog)


class _Faces(QWidget):
    """What each face of the die does, for a child who cannot read yet."""

    def __init__(self, how: HowToPlay) -> None:
        super().__init__()
        self._how = how
        self.setFixedHeight(round(FACES_HEIGHT * _PIXELS_TO_A_MILLIMETRE))

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(0, 0, self.width() / _PIXELS_TO_A_MILLIMETRE, FACES_HEIGHT)
        with QPainter(self) as painter, saved(painter, scale=_PIXELS_TO_A_MILLIMETRE):
            paint_faces(painter, box, self._how)


def _section(section: Section) -> QWidget:
    faces = [configured(QLabel(), pixmap=icons.die_icon(face).pixmap(_DIE)) for face in section.faces]
    lines = [
        label(f"{_STAR} {text}" if changed else text, "changed" if changed else "", wrap=True)
        for text, changed in section.sentences
    ]
    part = QWidget()
    fill(part, row(label(section.heading, "title"), *faces, STRETCH), *lines, margin=0, spacing=4)
    return part
