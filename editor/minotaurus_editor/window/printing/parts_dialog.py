"""The user's bricks, held against the whole board, and lists to shop with."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QHeaderView,
    QSpinBox,
    QTableWidget,
    QTableWidgetItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from minotaurus.bricks import (
    ANY_COLOUR,
    BASEPLATES,
    BRICK_USES,
    HEDGES,
    MAX_BOXES,
    MAX_COUNT,
    OTHER,
    STUDS,
    WALLS,
    Part,
    PartsList,
    Stock,
    bricklink_xml,
    list_parts,
    load_brick_list,
    marking_notes,
    printed_shape,
    rebrickable_csv,
)
from minotaurus.errors import InputError, MinotaurusError
from minotaurus.files import write_atomically
from minotaurus.wording import counted
from minotaurus_editor.window import settings
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.jobs import Job
from minotaurus_editor.window.printing import preferences
from minotaurus_editor.window.printing.export import export
from minotaurus_editor.window.toolkit import dialogs, theme
from minotaurus_editor.window.toolkit.widgets import (
    STRETCH,
    button,
    column,
    configured,
    fill,
    label,
    row,
    sentence,
    set_text,
)

_COLUMNS = ["Part", "Colour", "You need", "You have", "Missing"]
_FIRST_NUMBER_COLUMN = 2


class LooseBricks(QWidget):
    """A table with a count for each size of hedge brick, and for any other part that the user adds."""

    changed = Signal()

    def __init__(self, text: str) -> None:
        super().__init__()
        self.counts: dict[Part, QSpinBox] = {}
        self._named: set[Part] = set()
        """Listed even with a count of 0, which lets a size be used for extra bricks."""
        self._table = configured(QTableWidget(0, 2), showGrid=False, accessibleName="Other bricks you own")
        self._table.setHorizontalHeaderLabels(["Other bricks you own", "How many"])
        self._table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._table.verticalHeader().hide()
        self._table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._table.setTabKeyNavigation(False)
        self.others = configured(QComboBox(), placeholderText="Add another part…", accessibleName="Add another part")
        self._parts = [Part(use, shape) for use in BRICK_USES for shape in STUDS] + [Part(WALLS), Part(BASEPLATES)]
        self.others.addItems([_name(part) for part in self._parts])
        self.others.activated.connect(self._add_chosen)
        self.any_colour = QCheckBox("Hedges may be any colour")
        self.any_colour.toggled.connect(self.changed)
        fill(self, self._table, self.others, self.any_colour, margin=0)
        self.set_text(text)

    def text(self) -> str:
        """The counts, as the text that `Stock.of` reads."""
        counts = {part: field.value() for part, field in self.counts.items()}
        entries = [f"{part}={count}" for part, count in counts.items() if count or part in self._named]
        if self.any_colour.isChecked():
            entries.append(ANY_COLOUR)
        return ", ".join(entries)

    def set_text(self, text: str) -> None:
        """Fill the table from a text that `Stock.of` reads."""
        listed: Mapping[Part, int] = {}
        with suppress(InputError):
            listed = Stock.of(0, text.replace(ANY_COLOUR, "")).counts
        self._named = set(listed) - set(Stock.of(0).counts)
        self.counts = {}
        self._table.setRowCount(0)
        for part in self._parts:
            if part.use == HEDGES or part in self._named or listed.get(part):
                self._add(part, listed.get(part, 0))
        self.any_colour.setChecked(ANY_COLOUR in text)
        self.changed.emit()

    def _add(self, part: Part, count: int) -> None:
        field = configured(QSpinBox(maximum=MAX_COUNT, value=count), accessibleName=_name(part))
        self.counts[part] = field
        field.valueChanged.connect(self.changed)
        name = QTableWidgetItem(_name(part))
        last = self._table.rowCount()
        name.setFlags(Qt.ItemFlag.ItemIsEnabled)
        self._table.insertRow(last)
        self._table.setItem(last, 0, name)
        self._table.setCellWidget(last, 1, field)

    def _add_chosen(self, index: int) -> None:
        if (part := self._parts[index]) not in self.counts:
            self._add(part, 0)
        self.others.setCurrentIndex(-1)
        self._table.setCurrentCell(list(self.counts).index(part), 1)
        self.counts[part].setFocus()
        self.counts[part].selectAll()


class PartsDialog(QDialog):
    """Board > Parts: the user's bricks, what the board needs of them, and exports of what is missing."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self.setWindowTitle("Parts")
        self._context = context
        self.parts: PartsList | None = None
        self._job = Job(context.jobs, self)
        self.boxes = QSpinBox(maximum=MAX_BOXES, value=settings.read(preferences.BOXES, 1))
        self.own = LooseBricks(settings.read(preferences.OWN_BRICKS, ""))
        form = QFormLayout()
        form.addRow("&Boxes of the game", self.boxes)
        self._verdict = label(wrap=True)
        self._read = label(role="muted", wrap=True)
        self._read.hide()
        load = button("Read a list…", self._read_list, "import")
        load.setToolTip("Fill the table from your list of parts at Rebrickable or BrickLink")
        self._undo_read = button("Put the old ones back", self._put_back, "undo")
        self._undo_read.hide()
        self._before_reading = ""
        project = context.document.project
        marking = label(" ".join(marking_notes(project.layout, project.rules.minotaurs)), "muted", wrap=True)
        marking.setMaximumHeight(6 * self.fontMetrics().lineSpacing())
        marking.setHidden(not marking.text())
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setHeaderLabels(_COLUMNS)
        self.table.header().setSectionResizeMode(self.table.header().ResizeMode.Stretch)
        self.table.setAccessibleName("Parts")
        _align_numbers(self.table.headerItem())
        self.scope = QComboBox()
        self.scope.addItems(["what is missing", "every part"])
        shopping = label("&Shopping list of")
        shopping.setBuddy(self.scope)
        self.scope.setAccessibleName("Parts on the shopping list")
        self._exports = [
            button("BrickLink…", lambda: self._export("BrickLink wanted list", ".xml", bricklink_xml), "export"),
            button("Rebrickable…", lambda: self._export("Rebrickable list", ".csv", rebrickable_csv), "export"),
        ]
        close = button("Close", self.accept, primary=True)
        close.setDefault(True)
        sides = row(
            column(form, self.own, load, self._undo_read),
            column(self._verdict, self.table, marking, self._read),
            spacing=16,
        )
        sides.setStretch(1, 1)
        fill(self, sides, row(shopping, self.scope, *self._exports, STRETCH, close), margin=14, spacing=10)
        self.resize(900, 560)

        self.boxes.valueChanged.connect(self._count)
        self.own.changed.connect(self._count)
        self.scope.currentIndexChanged.connect(self._enable_exports)
        self._job.finished.connect(self._show)
        self._job.failed.connect(lambda message: self._say(sentence(message), "error"))
        self._count()

    def _read_list(self) -> None:
        path = dialogs.choose_file_to_open(self, "Read a list of parts", "Lists of parts (*.csv *.xml *.bsx *.txt)")
        if path is None:
            return
        try:
            listed = load_brick_list(path)
        except MinotaurusError as error:
            dialogs.show_error(self, str(error))
            return
        self._before_reading = self.own.text()
        self.own.set_text(f"{listed.text}\n{ANY_COLOUR}" if self.own.any_colour.isChecked() else listed.text)
        notes = [f"Read {path.name}.", *listed.notes(any_colour=True)]
        if listed.other_colours:
            notes.append("Bricks of other colours count only if hedges may be any colour.")
        set_text(self._read, " ".join(notes), "muted")
        self._read.show()
        self._undo_read.show()

    def _put_back(self) -> None:
        self.own.set_text(self._before_reading)
        self._read.hide()
        self._undo_read.hide()

    def _count(self) -> None:
        self.parts = None
        stock = Stock.of(self.boxes.value(), self.own.text())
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
            missing = cells[-1]
            if missing:
                for number in range(len(cells)):
                    item.setForeground(number, QColor(theme.current().warning))
        self._say(_in_plain_words(parts), "good" if parts.buildable else "warning")
        self._verdict.setToolTip(parts.verdict)

    def _say(self, text: str, role: str) -> None:
        set_text(self._verdict, text, role)
        self.table.setEnabled(self.parts is not None)
        self._enable_exports()

    def _listed(self) -> Mapping[Part, int]:
        if self.parts is None:
            return {}
        return (self.parts.needed if self.scope.currentIndex() else self.parts.missing) | self.parts.markers

    def _enable_exports(self) -> None:
        for each in self._exports:
            each.setEnabled(bool(self._listed()))

    def _export(self, kind: str, suffix: str, text_of: Callable[[Mapping[Part, int]], str]) -> None:
        export(self._context, kind, f"-parts{suffix}", write_atomically, text_of(self._listed()), told=self._say)


def _in_plain_words(parts: PartsList) -> str:
    if parts.buildable:
        return "Your bricks build the whole board."
    return f"You need {'' if parts.optimal else 'at most '}{counted(sum(parts.missing.values()), 'extra part')}."


def _align_numbers(item: QTreeWidgetItem) -> None:
    for number in range(_FIRST_NUMBER_COLUMN, len(_COLUMNS)):
        item.setTextAlignment(number, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)


def _name(part: Part) -> str:
    return f"{'Other colour' if part.use == OTHER else part.use.capitalize()} {printed_shape(part.shape)}".strip()
