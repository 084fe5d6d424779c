"""Importing a maze: the user sees how it was read, puts right what is wrong, and sees the board that it gives."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QFontDatabase, QGuiApplication, QImage, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDialog,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from minotaurus import FileError, Imported, InputError, Project
from minotaurus.board import MAX_SIDE, TEAMS, Space
from minotaurus.design import first_error
from minotaurus.files import Text, read_large_file
from minotaurus.importing import (
    ADDITIONS,
    REPAIR,
    Drawing,
    Framing,
    corrected,
    figures_of,
    import_drawing,
    is_picture,
    is_tiled,
)
from minotaurus.wording import counted, shorten
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.game_state import PERSON
from minotaurus_editor.window.importing.adjustments import Adjustments
from minotaurus_editor.window.importing.picture import ReadingView
from minotaurus_editor.window.importing.source import Found, SourceField, read_source
from minotaurus_editor.window.jobs import Job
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
    sentence,
    set_text,
)

_PREVIEW_SIDE = 380
_TYPING_PAUSE_MS = 150
_SHORT_TEXT = 20_000
"""A text of fewer bytes is read at once. A longer one, and any picture or workbook, is read by a worker."""


class ImportDialog(QDialog):
    """Shows a maze or a photograph, and the board that it gives. When accepted, `project` is that board."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self.setWindowTitle("Import a maze")
        self.setAcceptDrops(True)
        self.project: Project | None = None
        self.picture: bytes | None = None
        """When accepted: a JPEG of the user's drawing, set straight, if it lies space for space under that board."""
        self._open_project = context.document.settled
        self._is_new_source = True
        self._is_repairing = False
        self._accept_when_repaired = False
        self._data: bytes | None = None
        """The content of a file that cannot be shown as text, such as a picture."""
        self._framing = Framing()
        self._drawings: list[Drawing] = []
        self._clicks: list[Space] = []
        """The spaces that the user has corrected, in order."""
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing.timeout.connect(self._reread)
        self._reading = Job(context.jobs, self)
        self._building = Job(context.jobs, self)
        self._reading.finished.connect(self._take_reading)
        self._building.finished.connect(self._take_repair)
        for job in self._reading, self._building:
            job.failed.connect(self._refuse)

        self._preview = BoardPreview(_PREVIEW_SIDE)
        self._verdict = label(wrap=True)
        self._notes = label(role="muted", wrap=True)
        self._notes.setAlignment(Qt.AlignmentFlag.AlignTop)
        buttons = dialogs.ok_cancel(self, "Import")
        self._accept = dialogs.ok_button(buttons)
        self._turn_buttons = {team: _button(team.capitalize(), partial(self._play_on, team)) for team in TEAMS}
        for team, choice in self._turn_buttons.items():
            choice.setIcon(icons.team_icon(team))
        self._whose_turn = QWidget()
        fill(self._whose_turn, label("Whose turn is it?", "heading"), row(*self._turn_buttons.values()), margin=0)
        result = column(label("The board", "heading"), self._preview, self._verdict, self._whose_turn)
        result.addWidget(scrolling(self._notes), 1)
        source = self._source_column()
        self.adjustments = Adjustments()
        self.adjustments.changed.connect(self._build)
        self.adjustments.size_chosen.connect(self._frame)
        self.adjustments.cell_width.currentIndexChanged.connect(self._reread)
        self._adjust = configured(_button("Adjust", self._show_adjustments), checkable=True)
        self._adjust.setToolTip("What the signs mean, the size of the grid, and what is added")
        columns = row(source, self.adjustments, result, spacing=16)
        columns.setStretch(0, 1)
        fill(self, columns, row(self._adjust, STRETCH, buttons), margin=16, spacing=12)
        self.resize(1160, 680)
        self._show_source(None)

    def _source_column(self) -> QBoxLayout:
        self.text = SourceField()
        self.text.setPlaceholderText(
            "Drop a photograph of your board or of a drawing here.\n\nOr paste or drop any other maze: "
            "a picture, text, code, a sheet's cells or a file."
        )
        self.text.setAccessibleName("The drawing")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setTabChangesFocus(True)
        self.text.textChanged.connect(self._typing.start)
        self.text.brought.connect(lambda source: self.take(dialogs.brought(source)))
        self.view = ReadingView()
        self.view.flipped.connect(self._flip)
        self.view.corners_moved.connect(lambda: self._frame(self._framing.size))
        self._hint = label(role="muted", wrap=True)
        self.layer = configured(
            QComboBox(), accessibleName="Layer", sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents
        )
        self.layer.activated.connect(self._take_layer)
        choose = _button("Choose a file…", self._choose_file)
        self._again = _button("Find it again", lambda: self._show_source(self._data))
        self._of_layers = [label("Layer"), self.layer]
        heading = row(label("The maze", "heading"), STRETCH, *self._of_layers, self._again, choose)
        parts = column(heading, self.text, self.view, self._hint)
        parts.setStretch(1, 1)
        parts.setStretch(2, 1)
        return parts

    def take(self, source: Path | bytes | str | None) -> None:
        """Read and show the maze in a file, in a picture's bytes or in a text."""
        try:
            data = read_large_file(source) if isinstance(source, Path) else source
        except FileError as error:
            dialogs.show_error(self, str(error))
            return
        if isinstance(data, bytes) and not is_tiled(data) and b"<svg" not in data[:2000]:
            with suppress(InputError):
                data = Text.decode(data).content
        self.adjustments.chosen.clear()
        self.text.setPlainText(data if isinstance(data, str) else "")
        self._show_source(data if isinstance(data, bytes) else None)

    def accept(self) -> None:
        """Only what has been previewed is imported."""
        if self._typing.isActive():
            self._reread()
        elif self._is_repairing:
            self._accept_when_repaired = True
        elif self.project:
            drawing = self._drawing
            layout = self.project.layout
            if drawing and drawing.is_drawn and (drawing.width, drawing.height) == (layout.width, layout.height):
                self.picture = self.view.straightened_picture()
            super().accept()

    def _play_on(self, team: str) -> None:
        """Accept a game under way, with this team to move. People play it, so no bot may move before they are asked."""
        if project := self.project:
            seats = dict.fromkeys(project.layout.teams, PERSON)
            self.project = replace(project, setup=replace(project.setup, to_move=team), seats=seats)
            self.accept()

    def _show_adjustments(self) -> None:
        has_source = self._data is not None or not self.text.document().isEmpty()
        self._adjust.setVisible(has_source)
        self.adjustments.setVisible(has_source and self._adjust.isChecked())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.take(dialogs.brought(QGuiApplication.clipboard().mimeData()))
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        dialogs.accept_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        dialogs.accept_copy(event)
        self.take(dialogs.brought(event.mimeData()))

    def _choose_file(self) -> None:
        if path := dialogs.choose_file_to_open(self, "Import", "All files (*)"):
            self.take(path)

    def _show_source(self, data: bytes | None) -> None:
        self._data = data
        self._framing = Framing()
        self.view.show_picture(QImage(), (1, 1))
        self.view.setVisible(data is not None)
        if data is not None:
            self.view.setFocus()
        for widget in self.text, *self.adjustments.of_text:
            widget.setVisible(data is None)
        # A picture is read with no question, but only the user can be sure of what other signs mean.
        self._adjust.setChecked(data is None or not is_picture(data))
        self._is_new_source = True
        self._reread()

    def _frame(self, size: tuple[int, int] | None) -> None:
        """Read the picture again between the corners as they now stand."""
        if size:
            size = min(size[0], MAX_SIDE), min(size[1], MAX_SIDE)
        self._framing = Framing(tuple(self.view.corners), size)
        self._reread()

    def _reread(self) -> None:
        self._typing.stop()
        self._show_adjustments()
        data = self.text.toPlainText().encode(errors="replace") if self._data is None else self._data
        arguments = data, self._framing, self.adjustments.cell_width.currentIndex() or None, self._open_project
        self._building.drop()
        self._reading.drop()
        if not data.strip():
            self._take_reading(Found([], "", None))
        elif self._data is None and len(data) < _SHORT_TEXT:
            self._take_reading(read_source(*arguments))
        else:
            self._drawings = []
            self._show(None, "reading…", "muted")
            self._reading.start(read_source, *arguments)

    def _take_reading(self, found: Found) -> None:
        self._drawings = found.drawings
        picture = None if found.drawings and found.drawings[0].design else found.picture
        if picture and not self._framing.corners:
            pixels, (width, height), size = picture
            self.view.show_picture(QImage(pixels, width, height, 3 * width, QImage.Format.Format_RGB888).copy(), size)
        for widget in self.adjustments.of_picture:
            widget.setVisible(bool(picture))
        for widget in self._of_layers:
            widget.setVisible(len(found.drawings) > 1)
        self._again.setVisible(bool(self._framing.corners))
        self._hint.setText("Drag the handles onto its corners." if picture else "")
        self._hint.setVisible(self._data is not None)
        self.layer.clear()
        self.layer.addItems([drawing.name[:20] for drawing in found.drawings])
        if found.drawings and self._is_new_source:
            self._is_new_source = False
            self.adjustments.tick_usual_additions(found.drawings[0])
        self._take_layer()
        if not found.drawings:
            self._refuse(found.refusal)

    @property
    def _drawing(self) -> Drawing | None:
        return self._drawings[self.layer.currentIndex()] if self._drawings else None

    def _take_layer(self) -> None:
        self._clicks = []
        self.adjustments.show_signs(self._drawing)
        self._build()

    def _flip(self, row: int, column: int) -> None:
        """Correct a space, or take its correction back."""
        space = Space(row, column)
        if space in self._clicks:
            self._clicks.remove(space)
        else:
            self._clicks.append(space)
        self._build()

    def _build(self) -> None:
        """Make the board from the reading and the user's choices. A repair takes long, so a worker does that."""
        self._building.drop()
        drawing = self._drawing
        adjustments = self.adjustments
        meanings = adjustments.meanings_shown
        adjustments.offer_additions(drawing)
        if not drawing:
            return
        drawing = drawing.with_confirmed({sign: meanings[sign] for sign in adjustments.chosen if sign in meanings})
        drawing = corrected(replace(drawing, meanings=meanings), self._clicks)
        self.view.show_reading(drawing, self._clicks)
        self._hint.setText(_hint_for(drawing))
        wanted = adjustments.wanted
        self._accept.setText("Make it a game" if REPAIR in wanted else "Import")
        try:
            unrepaired = import_drawing(drawing, drawing.meanings, set(wanted) - {REPAIR}, adjustments.corridor.value())
        except InputError as error:
            self._refuse(str(error))
            return
        self._show_board(unrepaired)
        if REPAIR in wanted:
            self._show(unrepaired.project, "making it a game that the box builds…", "muted")
            self._is_repairing = True
            self._building.start(import_drawing, drawing, drawing.meanings, wanted, adjustments.corridor.value())

    def _take_repair(self, imported: Imported) -> None:
        is_awaited = self._accept_when_repaired
        self._show_board(imported)
        if is_awaited:
            self.accept()

    def _show_board(self, imported: Imported) -> None:
        for name in ADDITIONS:
            self.adjustments.additions[name].setVisible(name in imported.offers)
        project = imported.project
        error = first_error(project)
        if error:
            self._show(project, f"to mend after importing: {error}", "warning")
        elif imported.unsure:
            self._show(project, f"look at the {counted(len(imported.unsure), 'marked space')} first", "warning")
        else:
            self._show(project, "every team has a route", "good")
        self._whose_turn.setVisible(not error and bool(figures_of(project.setup)))
        for team, choice in self._turn_buttons.items():
            choice.setVisible(team in project.layout.teams)
        others = ["The file has other layers that could be mazes."] if len(self._drawings) > 1 else []
        self._notes.setText("\n".join([imported.summary, *others, *imported.notes]))

    def _refuse(self, reason: str) -> None:
        self._show(None, reason, "error")

    def _show(self, project: Project | None, verdict: str, role: str = "") -> None:
        self.project = project
        self._is_repairing = False
        self._accept_when_repaired = False
        self._accept.setEnabled(project is not None)
        self._whose_turn.hide()
        set_text(self._verdict, sentence(shorten(verdict)).replace("….", "…") if verdict else "", role)
        self._notes.clear()
        if project:
            self._preview.show_layout(project.start_position() if figures_of(project.setup) else project.layout)
        elif role != "muted":
            self._preview.clear()


def _hint_for(drawing: Drawing) -> str:
    sentences = ["Orange spaces are in doubt."] if drawing.unsure else []
    sentences.append("Click a space to correct it.")
    if drawing.framing:
        sentences.append("If the grid is off, drag its corners.")
    return " ".join(sentences)


def _button(text: str, clicked: Callable[[], object]) -> QPushButton:
    """A button that never takes the Enter key, which is for Import."""
    return configured(button(text, clicked), autoDefault=False)
