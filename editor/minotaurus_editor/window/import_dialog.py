"""Importing a maze drawn in other signs: the user says what each means, and sees the board that gives."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QFrame, QPlainTextEdit, QScrollArea, QWidget

from minotaurus import FileError, InputError, Project, check
from minotaurus.design.importing import ADDITIONS, import_drawing
from minotaurus.design.importing.legend import MEANINGS, sign_name, suggested_meanings
from minotaurus.files import storage
from minotaurus.files.atomic import PathLike
from minotaurus.files.drawings import MAX_CELL_WIDTH, Drawing
from minotaurus.files.text import Text
from minotaurus.wording import shorten
from minotaurus_editor.window import dialogs
from minotaurus_editor.window.widgets import STRETCH, BoardPreview, button, column, fill, label, row, sentence, set_text

_PREVIEW_SIDE = 330
_TYPING_PAUSE_MS = 150


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import a maze")
        self.project: Project | None = None
        self._drawing: Drawing | None = None
        self._chosen: dict[str, str] = {}
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing.timeout.connect(self._reread)

        self.text = QPlainTextEdit(placeholderText="Paste a drawing or spreadsheet cells here, or choose a file.")
        self.text.setAccessibleName("The drawing")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setTabChangesFocus(True)
        self.text.setMinimumWidth(300)
        self.text.textChanged.connect(self._typing.start)
        self.cell_width = QComboBox()
        self.cell_width.setAccessibleName("Characters to a space")
        self.cell_width.addItems(["as it seems", *map(str, range(1, MAX_CELL_WIDTH + 1))])
        self.cell_width.currentIndexChanged.connect(self._reread)

        self.meanings: dict[str, QComboBox] = {}
        self._legend = QScrollArea(widgetResizable=True)
        self._legend.setFrameShape(QFrame.Shape.NoFrame)
        self._legend.setMinimumWidth(240)
        self.additions = {name: QCheckBox(addition.offer) for name, addition in ADDITIONS.items()}
        for box in self.additions.values():
            box.setChecked(True)
            box.toggled.connect(self._preview)

        self._picture = BoardPreview(_PREVIEW_SIDE)
        self._verdict, self._notes = label(wrap=True), label(role="muted", wrap=True)
        buttons = dialogs.ok_cancel(self, "Import")
        self._accept = dialogs.ok_button(buttons)

        choose = button("Choose a file…", self._choose_file)
        choose.setAutoDefault(False)
        source = column(
            label("The drawing", "heading"),
            self.text,
            row(choose, STRETCH, label("Characters to a space"), self.cell_width),
        )
        legend = column(label("What its signs mean", "heading"), self._legend, *self.additions.values())
        result = column(label("The board", "heading"), self._picture, self._verdict, self._notes, STRETCH)
        columns = row(source, legend, result, spacing=16)
        columns.setStretch(0, 1)
        fill(self, columns, buttons, margin=16, spacing=12)
        self.resize(1100, 600)
        self._reread()

    def read_file(self, path: PathLike) -> None:
        try:
            self.text.setPlainText(storage.read_text(path))
        except FileError as error:
            dialogs.show_error(self, str(error))
        self._reread()

    def accept(self) -> None:
        """Only what has been previewed is imported."""
        if self._typing.isActive():
            self._reread()
        elif self.project:
            super().accept()

    def _choose_file(self) -> None:
        if path := dialogs.choose_file_to_open(self, "Import", "Drawings (*.txt *.csv *.tsv);;All files (*)"):
            self.read_file(path)

    def _reread(self) -> None:
        self._typing.stop()
        self._drawing, text = None, self.text.toPlainText()
        self._show(None, "")
        try:
            if text.strip():
                content = Text.decode(text.encode(errors="replace")).content
                self._drawing = Drawing.read(content, self.cell_width.currentIndex() or None)
        except InputError as error:
            self._show(None, str(error), "error")
        self._list_signs()
        self._preview()

    def _list_signs(self) -> None:
        page, self.meanings = QWidget(), {}
        form = QFormLayout(page)
        form.setContentsMargins(0, 0, 0, 0)
        if drawing := self._drawing:
            for sign, likely in suggested_meanings(drawing).items():
                self.meanings[sign] = choice = QComboBox()
                choice.setAccessibleName(f"Meaning of {sign_name(sign)}")
                for meaning in MEANINGS:
                    choice.addItem(meaning.replace("-", " "), meaning)
                choice.setCurrentIndex(choice.findData(self._chosen.get(sign, likely)))
                choice.currentIndexChanged.connect(lambda _, sign=sign: self._choose_meaning(sign))
                form.addRow(label(f"{sign_name(sign)[:12]}   ({drawing.signs[sign]:,})"), choice)
        self._legend.setWidget(page)

    def _choose_meaning(self, sign: str) -> None:
        self._chosen[sign] = self.meanings[sign].currentData()
        self._preview()

    def _preview(self) -> None:
        if not self._drawing:
            for box in self.additions.values():
                box.hide()
            return
        meanings = {sign: choice.currentData() for sign, choice in self.meanings.items()}
        wanted = [name for name, box in self.additions.items() if box.isChecked()]
        try:
            imported = import_drawing(self._drawing, meanings, wanted)
        except InputError as error:
            self._show(None, str(error), "error")
            for box in self.additions.values():
                box.show()
            return
        for name, box in self.additions.items():
            box.setVisible(name in imported.offers)
        if (report := check(imported.project)).valid:
            self._show(imported.project, "every team has a route", "good")
        else:
            self._show(imported.project, f"to mend after importing: {report.problems[0].message}", "warning")
        self._notes.setText(" ".join(imported.notes))

    def _show(self, project: Project | None, verdict: str, role: str = "") -> None:
        self.project = project
        self._accept.setEnabled(project is not None)
        set_text(self._verdict, verdict and sentence(shorten(verdict)), role)
        self._notes.clear()
        self._picture.clear()
        if project:
            self._picture.show_layout(project.layout)
