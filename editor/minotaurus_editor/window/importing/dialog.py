"""Importing a maze: the user sees how it was read, puts right what is wrong, and sees the board that it gives."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QFontDatabase, QGuiApplication, QImage, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from minotaurus import FileError, Imported, InputError, Project, check
from minotaurus.board import MAX_SIDE, MIN_SIDE
from minotaurus.files import Text, read_large_file
from minotaurus.importing import (
    ADDITIONS,
    FIT,
    MAX_CELL_WIDTH,
    MAX_CORRIDOR,
    MAX_SPACES,
    MEANINGS,
    OFFERS,
    REPAIR,
    Drawing,
    Framing,
    import_drawing,
    is_picture,
    is_tiled,
    needs_fitting,
    read_mazes,
    sign_name,
)
from minotaurus.wording import shorten
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.importing.picture import ReadingView
from minotaurus_editor.window.jobs import Job
from minotaurus_editor.window.toolkit import dialogs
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

_PREVIEW_SIDE = 290
_TYPING_PAUSE_MS = 150
_SHORT_TEXT = 20_000
"""A text of fewer bytes is read at once. A longer one, and any picture or workbook, is read by a worker."""


class _Found(NamedTuple):
    """The mazes in what the user brought, or else the reason that there are none."""

    drawings: list[Drawing]
    refusal: str
    picture: tuple[bytes, tuple[int, int], tuple[int, int]] | None
    """Its pixels, reduced; their size; and the size of the original."""


def _read(data: bytes, framing: Framing, cell_width: int | None) -> _Found:
    """A picture comes back even if no maze is found in it, so that the user can say where it is."""
    picture = None
    try:
        if is_picture(data):
            from minotaurus.importing import open_picture

            image, size = open_picture(data, 1000)
            picture = image.tobytes(), image.size, size
        return _Found(read_mazes(data, framing, cell_width), "", picture)
    except InputError as error:
        return _Found([], str(error), picture)


class _TextField(QPlainTextEdit):
    brought = Signal(QMimeData)
    """A picture or a file was pasted or dropped on it."""

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return dialogs.can_bring(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if isinstance(dialogs.brought(source), str):
            super().insertFromMimeData(source)
        else:
            self.brought.emit(source)


class ImportDialog(QDialog):
    """Shows a maze, what its signs mean, and the board that they give. When accepted, `project` is that board."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self.setWindowTitle("Import a maze")
        self.setAcceptDrops(True)
        self.project: Project | None = None
        self._data: bytes | None = None
        """The content of a file that cannot be shown as text, such as a picture."""
        self._framing = Framing()
        self._drawings: list[Drawing] = []
        self._chosen: dict[str, str] = {}
        """The meanings that the user has chosen, which outlast reading the maze again."""
        self._flips: set[tuple[int, int]] = set()
        """The rows and columns of the spaces that the user has turned from hedge to green, or back."""
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing.timeout.connect(self._reread)
        self._reading = Job(context.jobs, self)
        self._building = Job(context.jobs, self)
        self._reading.finished.connect(self._take_reading)
        self._building.finished.connect(self._show_board)
        for job in self._reading, self._building:
            job.failed.connect(self._refuse)

        self._picture = BoardPreview(_PREVIEW_SIDE)
        self._verdict = label(wrap=True)
        self._notes = label(role="muted", wrap=True)
        self._notes.setAlignment(Qt.AlignmentFlag.AlignTop)
        buttons = dialogs.ok_cancel(self, "Import")
        self._accept = dialogs.ok_button(buttons)
        notes = scrolling(self._notes)
        result = column(label("The board", "heading"), self._picture, self._verdict, notes)
        columns = row(self._source_column(), self._legend_column(), result, spacing=16)
        columns.setStretch(0, 1)
        fill(self, columns, buttons, margin=16, spacing=12)
        self.resize(1160, 640)
        self._show_source(None)

    def _source_column(self) -> QBoxLayout:
        self.text = _TextField()
        self.text.setPlaceholderText(
            "Paste or drop a maze here: a drawing, code, a sheet's cells, a picture or a file."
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
        self.cell_width = configured(QComboBox(), accessibleName="Characters to a space")
        self.cell_width.addItems(["as it seems", *map(str, range(1, MAX_CELL_WIDTH + 1))])
        self.cell_width.currentIndexChanged.connect(self._reread)
        self.sizes = [
            configured(QSpinBox(), accessibleName=name, minimum=MIN_SIDE, maximum=MAX_SPACES, keyboardTracking=False)
            for name in ("Spaces across", "Spaces down")
        ]
        for box in self.sizes:
            box.valueChanged.connect(lambda: self._frame((self.sizes[0].value(), self.sizes[1].value())))
        again = _button("Find it again", lambda: self._show_source(self._data))
        choose = _button("Choose a file…", self._choose_file)
        self._of_text = [self.text, label("Characters to a space"), self.cell_width]
        self._of_picture = [label("Spaces"), self.sizes[0], label("by"), self.sizes[1], again]
        self._of_layers = [label("Layer"), self.layer]
        parts = column(
            row(label("The maze", "heading"), STRETCH, *self._of_layers, choose),
            self.text,
            self.view,
            self._hint,
            row(*self._of_text[1:], *self._of_picture, STRETCH),
        )
        parts.setStretch(1, 1)
        parts.setStretch(2, 1)
        return parts

    def _legend_column(self) -> QBoxLayout:
        self.meanings: dict[str, QComboBox] = {}
        self._legend = configured(scrolling(QWidget()), minimumWidth=240)
        self.corridor = configured(QSpinBox(), accessibleName="Width of the ways", minimum=1, maximum=MAX_CORRIDOR)
        self.corridor.valueChanged.connect(self._build)
        self.additions = {name: QCheckBox(offer) for name, offer in OFFERS.items()}
        for name, box in self.additions.items():
            box.setChecked(name in ADDITIONS)
            box.clicked.connect(self._build)
        self._to_game = _button("Make it a game", self._make_game)
        self._to_game.setToolTip("Fit it to the baseplate, add what is missing, and repair it")
        return column(
            label("What its signs mean", "heading"),
            self._legend,
            label("From maze to game", "heading"),
            row(label("Width of the ways"), self.corridor, STRETCH),
            *self.additions.values(),
            self._to_game,
        )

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
        self._chosen.clear()
        self.text.setPlainText(data if isinstance(data, str) else "")
        self._show_source(data if isinstance(data, bytes) else None)

    def accept(self) -> None:
        """Only what has been previewed is imported."""
        if self._typing.isActive():
            self._reread()
        elif self.project:
            super().accept()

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
        for widget in self._of_text:
            widget.setVisible(data is None)
        self._reread()

    def _frame(self, size: tuple[int, int] | None) -> None:
        """Read the picture again between the corners as they now stand."""
        if size:
            size = min(size[0], MAX_SIDE), min(size[1], MAX_SIDE)
        self._framing = Framing(tuple(self.view.corners), size)
        self._reread()

    def _reread(self) -> None:
        self._typing.stop()
        data = self.text.toPlainText().encode(errors="replace") if self._data is None else self._data
        arguments = data, self._framing, self.cell_width.currentIndex() or None
        self._building.drop()
        self._reading.drop()
        if not data.strip():
            self._take_reading(_Found([], "", None))
        elif self._data is None and len(data) < _SHORT_TEXT:
            self._take_reading(_read(*arguments))
        else:
            self._drawings = []
            self._show(None, "reading…", "muted")
            self._reading.start(_read, *arguments)

    def _take_reading(self, found: _Found) -> None:
        self._drawings = found.drawings
        picture = None if found.drawings and found.drawings[0].design else found.picture
        if picture and not self._framing.corners:
            pixels, (width, height), size = picture
            self.view.show_picture(QImage(pixels, width, height, 3 * width, QImage.Format.Format_RGB888).copy(), size)
        for widget in self._of_picture:
            widget.setVisible(bool(picture))
        for widget in self._of_layers:
            widget.setVisible(len(found.drawings) > 1)
        about_corners = " Drag the corners onto those of the maze." if picture else ""
        self._hint.setText(f"Click a space to flip it.{about_corners}")
        self._hint.setVisible(self._data is not None)
        self.layer.clear()
        self.layer.addItems([drawing.name[:20] for drawing in found.drawings])
        if any(drawing.design for drawing in found.drawings):  # It is a whole board as it stands.
            for box in self.additions.values():
                box.setChecked(False)
        self._take_layer()
        if not found.drawings:
            self._refuse(found.refusal)

    @property
    def _drawing(self) -> Drawing | None:
        return self._drawings[self.layer.currentIndex()] if self._drawings else None

    def _take_layer(self) -> None:
        page = QWidget()
        self.meanings = {}
        self._flips = set()
        form = QFormLayout(page)
        form.setContentsMargins(0, 0, 0, 0)
        if drawing := self._drawing:
            for sign, likely in drawing.meanings.items():
                choice = QComboBox()
                self.meanings[sign] = choice
                choice.setAccessibleName(f"Meaning of {sign_name(sign)}")
                for meaning in MEANINGS:
                    choice.addItem(meaning.replace("-", " "), meaning)
                choice.setCurrentIndex(choice.findData(self._chosen.get(sign, likely)))
                choice.currentIndexChanged.connect(lambda _, sign=sign: self._choose_meaning(sign))
                form.addRow(label(f"{sign_name(sign)[:12]}   ({drawing.signs.get(sign, 0):,})"), choice)
            for box, count in zip(self.sizes, (drawing.width, drawing.height), strict=True):
                box.blockSignals(True)
                box.setValue(count)
                box.blockSignals(False)
        self._legend.setWidget(page)
        self._build()

    def _choose_meaning(self, sign: str) -> None:
        self._chosen[sign] = self.meanings[sign].currentData()
        self._build()

    def _flip(self, row: int, column: int) -> None:
        self._flips ^= {(row, column)}
        self._build()

    def _make_game(self) -> None:
        for box in self.additions.values():
            box.setChecked(True)
        self._build()

    def _build(self) -> None:
        """Make the board from the reading and the user's choices. A repair takes long, so a worker does that."""
        self._building.drop()
        drawing = self._drawing
        meanings = {sign: choice.currentData() for sign, choice in self.meanings.items()}
        for name, box in self.additions.items():
            box.setVisible(drawing is not None and (name != FIT or needs_fitting(drawing, meanings)))
        self._to_game.setEnabled(bool(drawing))
        if not drawing:
            return
        drawing = drawing.with_confirmed({sign: meanings[sign] for sign in self._chosen if sign in meanings})
        if self._flips:
            cells = [list(signs) for signs in drawing.cells]
            for y, x in self._flips:
                cells[y][x] = "flipped to green" if meanings[cells[y][x]] == "hedge" else "flipped to hedge"
            drawing = replace(drawing, cells=tuple(map(tuple, cells)))
            meanings |= {"flipped to green": "green", "flipped to hedge": "hedge"}
        hedges = [[meanings[sign] == "hedge" for sign in signs] for signs in drawing.cells]
        self.view.show_reading(hedges, self._flips, drawing.framing)
        wanted = [name for name, box in self.additions.items() if box.isChecked()]
        arguments = drawing, meanings, wanted, self.corridor.value()
        if REPAIR in wanted:
            self._show(None, "repairing…", "muted")
            self._building.start(import_drawing, *arguments)
            return
        try:
            self._show_board(import_drawing(*arguments))
        except InputError as error:
            self._refuse(str(error))

    def _show_board(self, imported: Imported) -> None:
        for name in ADDITIONS:
            self.additions[name].setVisible(name in imported.offers)
        report = check(imported.project)
        if report.valid:
            self._show(imported.project, "every team has a route", "good")
        else:
            self._show(imported.project, f"to mend after importing: {report.problems[0].message}", "warning")
        others = ["The file has other layers that could be mazes."] if len(self._drawings) > 1 else []
        self._notes.setText("\n".join([imported.summary, *others, *imported.notes]))

    def _refuse(self, reason: str) -> None:
        self._show(None, reason, "error")

    def _show(self, project: Project | None, verdict: str, role: str = "") -> None:
        self.project = project
        self._accept.setEnabled(project is not None)
        set_text(self._verdict, sentence(shorten(verdict)).replace("….", "…") if verdict else "", role)
        self._notes.clear()
        if project:
            self._picture.show_layout(project.layout)
        elif role != "muted":
            self._picture.clear()


def _button(text: str, clicked: Callable[[], object]) -> QWidget:
    """A button that never takes the Enter key, which is for Import."""
    return configured(button(text, clicked), autoDefault=False)
