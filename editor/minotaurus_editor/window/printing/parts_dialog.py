"""The user's bricks, held against the whole board, and lists to shop with."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit, QSpinBox, QTreeWidget, QTreeWidgetItem

from minotaurus.design.bricks import MAX_BOXES, Part, Stock
from minotaurus.design.parts import COLUMNS, PartsList, bricklink_xml, list_parts, rebrickable_csv
from minotaurus.errors import InputError
from minotaurus.files.atomic import write_atomically
from minotaurus_editor.window import settings, theme
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.jobs import Job
from minotaurus_editor.window.printing import preferences
from minotaurus_editor.window.printing.export import export
from minotaurus_editor.window.widgets import STRETCH, button, fill, label, row, sentence, set_text

_FIRST_NUMBER_COLUMN = 2


class PartsDialog(QDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self.setWindowTitle("Parts")
        self._context = context
        self.parts: PartsList | None = None
        self._job = Job(context.jobs, self)
        self.boxes = QSpinBox(maximum=MAX_BOXES, value=settings.read(preferences.BOXES, 1))
        self.own = QLineEdit(settings.read(preferences.OWN_BRICKS, ""))
        self.own.setPlaceholderText("1x1=4, 1x2=20, border 1x6=2, red corner=1, wall=4")
        form = QFormLayout()
        form.addRow("&Boxes of the game", self.boxes)
        form.addRow("&Other bricks", self.own)
        self._verdict = label(wrap=True)
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setHeaderLabels([name.capitalize() for name in COLUMNS])
        self.table.header().setSectionResizeMode(self.table.header().ResizeMode.Stretch)
        self.table.setAccessibleName("Parts")
        _align_numbers(self.table.headerItem())
        self.scope = QComboBox()
        self.scope.addItems(["Missing parts", "All parts"])
        self.scope.setAccessibleName("Parts to export")
        self._exports = [
            button("BrickLink…", lambda: self._export("BrickLink wanted list", ".xml", bricklink_xml), "export"),
            button("Rebrickable…", lambda: self._export("Rebrickable list", ".csv", rebrickable_csv), "export"),
        ]
        close = button("Close", self.accept, primary=True)
        close.setDefault(True)
        fill(self, form, self._verdict, self.table, row(self.scope, *self._exports, STRETCH, close), margin=14)
        self.resize(660, 580)

        self.boxes.valueChanged.connect(self._count)
        self.own.textChanged.connect(self._count)
        self.scope.currentIndexChanged.connect(self._enable_exports)
        self._job.finished.connect(self._show)
        self._job.failed.connect(lambda message: self._say(sentence(message), "error"))
        self._count()

    def _count(self) -> None:
        self.parts = None
        try:
            stock = Stock.of(self.boxes.value(), self.own.text())
        except InputError as error:
            self._job.drop()
            self._say(sentence(str(error)), "error")
            return
        settings.write(preferences.BOXES, self.boxes.value())
        settings.write(preferences.OWN_BRICKS, self.own.text())
        self._say("Counting…", "muted")
        self._job.start(list_parts, self._context.document.project.layout, stock)

    def _show(self, parts: PartsList) -> None:
        self.parts = parts
        self.table.clear()
        for cells in parts.rows():
            item = QTreeWidgetItem(self.table, [str(cell) for cell in cells])
            _align_numbers(item)
            for column in range(len(cells)) if cells[-1] else ():
                item.setForeground(column, QColor(theme.current().warning))
        self._say(parts.verdict, "good" if parts.buildable else "warning")

    def _say(self, text: str, role: str) -> None:
        set_text(self._verdict, text, role)
        self.table.setEnabled(self.parts is not None)
        self._enable_exports()

    def _listed(self) -> Mapping[Part, int]:
        if self.parts is None:
            return {}
        return self.parts.needed if self.scope.currentIndex() else self.parts.missing

    def _enable_exports(self) -> None:
        for each in self._exports:
            each.setEnabled(bool(self._listed()))

    def _export(self, kind: str, suffix: str, text_of: Callable[[Mapping[Part, int]], str]) -> None:
        text = text_of(self._listed())
        if path := export(self._context, kind, f"-parts{suffix}", lambda to: write_atomically(to, text)):
            self._say(f"Saved {path.name}.", "good")


def _align_numbers(item: QTreeWidgetItem) -> None:
    for column in range(_FIRST_NUMBER_COLUMN, len(COLUMNS)):
        item.setTextAlignment(column, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
