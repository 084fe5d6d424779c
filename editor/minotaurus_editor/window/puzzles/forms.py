"""What to compose, what goes into a book, and how to share."""

from random import SystemRandom

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QRadioButton,
    QSpinBox,
    QWidget,
)

from minotaurus.errors import MinotaurusError
from minotaurus.files.project import Project
from minotaurus.game.question import CAPTURE, WIN
from minotaurus.puzzles.briefing import task
from minotaurus.puzzles.composing import (
    DEFAULT_COUNT,
    DEFAULT_TIME_LIMIT,
    MOST_PUZZLES,
    MOST_TURNS,
    Request,
    request_for,
)
from minotaurus.puzzles.themes import THEMES, in_words
from minotaurus.wording import counted
from minotaurus_editor.drawing.book import DEFAULT_TITLE
from minotaurus_editor.drawing.paper import PAPERS
from minotaurus_editor.window import dialogs
from minotaurus_editor.window.printing import preferences
from minotaurus_editor.window.puzzles.shelves import Card
from minotaurus_editor.window.widgets import STRETCH, button, fill, label, row, sentence

_MOST_SEEDS = 10_000


class ComposeForm(QDialog):
    def __init__(self, parent: QWidget, project: Project) -> None:
        super().__init__(parent)
        self.setWindowTitle("Compose puzzles")
        self._project = project
        self.goal, self.theme = QComboBox(), QComboBox()
        self.goal.addItem("Win", WIN)
        self.goal.addItem("Capture a hero", CAPTURE)
        self.theme.addItem("Any", None)
        for name in THEMES:
            self.theme.addItem(sentence(in_words([name])).rstrip("."), name)
        self.turns = QSpinBox(minimum=1, maximum=MOST_TURNS, value=3)
        self.count = QSpinBox(minimum=1, maximum=MOST_PUZZLES, value=DEFAULT_COUNT)
        self.seed = QSpinBox(maximum=999_999_999, value=SystemRandom().randrange(_MOST_SEEDS))
        self.minutes = QSpinBox(minimum=1, maximum=600, value=round(DEFAULT_TIME_LIMIT / 60), suffix=" min")
        form = QFormLayout()
        fields = self.goal, self.turns, self.theme, self.count, self.seed, self.minutes
        for name, field in zip(["&Goal", "&Turns", "T&heme", "&How many", "&Seed", "Time &limit"], fields, strict=True):
            form.addRow(name, field)
        about = label("On the open labyrinth, with its house rules. They go to My puzzles.", "muted", wrap=True)
        self._refusal, self._buttons = label(role="error", wrap=True), dialogs.ok_cancel(self, "Compose")
        self._refusal.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        fill(self, about, form, self._refusal, self._buttons, margin=16, spacing=10)
        self.setMinimumWidth(380)
        for signal in self.goal.currentIndexChanged, self.theme.currentIndexChanged, self.turns.valueChanged:
            signal.connect(self._vet)
        self._vet()

    def order(self) -> Request:
        numbers = self.turns.value(), self.count.value(), self.seed.value()
        return request_for(self._project, *numbers, self.goal.currentData(), self.theme.currentData())

    def _vet(self) -> None:
        try:
            self.order()
            self._refusal.clear()
        except MinotaurusError as error:
            self._refusal.setText(sentence(str(error)))
        dialogs.ok_button(self._buttons).setEnabled(not self._refusal.text())


class BookForm(QDialog):
    def __init__(self, parent: QWidget, cards: list[Card], ticked: list[Card]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Print a book of puzzles")
        self._cards, self.list = cards, QListWidget()
        self.list.setAccessibleName("Puzzles")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for card in cards:
            item = QListWidgetItem(f"{card.name}: {task(card.question)}", self.list)
            item.setCheckState(Qt.CheckState.Checked if card in ticked else Qt.CheckState.Unchecked)
        self.title, self.paper, self.solutions = (
            QLineEdit(DEFAULT_TITLE),
            QComboBox(),
            QCheckBox("&Solutions at the back"),
        )
        self.paper.addItems([paper.name for paper in PAPERS.values()])
        self.paper.setCurrentText(preferences.paper().name)
        self.solutions.setChecked(True)
        form = QFormLayout()
        form.addRow("&Title", self.title)
        form.addRow("Paper", row(self.paper, self.solutions, STRETCH, spacing=16))
        self._count, self._buttons = label(role="muted"), dialogs.ok_cancel(self, "Save as PDF…")
        every = button("All", lambda: self._tick_all(Qt.CheckState.Checked))
        none = button("None", lambda: self._tick_all(Qt.CheckState.Unchecked))
        fill(self, row(self._count, STRETCH, every, none), self.list, form, self._buttons, margin=16, spacing=10)
        self.resize(480, 520)
        self.list.itemChanged.connect(self._show_count)
        self._show_count()

    @property
    def chosen(self) -> list[Card]:
        states = (self.list.item(row).checkState() for row in range(self.list.count()))
        return [card for card, state in zip(self._cards, states, strict=True) if state == Qt.CheckState.Checked]

    def _tick_all(self, state: Qt.CheckState) -> None:
        for index in range(self.list.count()):
            self.list.item(index).setCheckState(state)

    def _show_count(self) -> None:
        self._count.setText(f"{counted(len(self.chosen), 'puzzle')} chosen")
        dialogs.ok_button(self._buttons).setEnabled(bool(self.chosen))


class ShareForm(QDialog):
    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Share the puzzle")
        self.name, self.as_pdf = QLineEdit(name), QRadioButton("A &page to print (PDF)")
        as_file = QRadioButton("A &file that opens here, ready to be solved")
        as_file.setChecked(True)
        form = QFormLayout()
        form.addRow("&Name", self.name)
        promise = label("Neither gives the solution away.", "muted")
        fill(self, form, as_file, self.as_pdf, promise, dialogs.ok_cancel(self, "Save…"), margin=16, spacing=10)
