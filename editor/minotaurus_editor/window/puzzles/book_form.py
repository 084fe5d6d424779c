"""The dialog that asks for a book of puzzles, and shows its pages."""

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from minotaurus.puzzles import Solution, task
from minotaurus.wording import counted
from minotaurus.work import Progress
from minotaurus_editor.drawing.documents.book import DEFAULT_TITLE, BookOptions, book_pages, solutions_of
from minotaurus_editor.drawing.pages.paper import PAPERS, paper_named
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.jobs import Job
from minotaurus_editor.window.printing import preferences
from minotaurus_editor.window.printing.preview import PagePreview
from minotaurus_editor.window.puzzles.shelves import Card
from minotaurus_editor.window.toolkit import dialogs
from minotaurus_editor.window.toolkit.widgets import STRETCH, button, fill, label, row, sentence, set_text

_PAUSE_MS = 200
"""The pages are laid out anew only once typing or ticking has paused for so long."""


class BookForm(QDialog):
    """Asks for a book's puzzles, title, paper and parts, beside a preview of its pages."""

    def __init__(self, context: Context, cards: list[Card], ticked: list[Card]) -> None:
        super().__init__(context.window)
        self.setWindowTitle("Print a book of puzzles")
        self._cards = cards
        self._solutions: dict[int, Solution] = {}
        """By the row of the list. Each puzzle is solved once, when it is first ticked."""
        self._rows_being_solved: list[int] = []
        self._job = Job(context.jobs, self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)

        self.list = QListWidget()
        self.list.setAccessibleName("Puzzles")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for card in cards:
            item = QListWidgetItem(f"{card.name}: {task(card.question)}", self.list)
            item.setCheckState(Qt.CheckState.Checked if card in ticked else Qt.CheckState.Unchecked)
        self.title = QLineEdit(DEFAULT_TITLE)
        self.paper = QComboBox()
        self.paper.addItems([paper.name for paper in PAPERS.values()])
        self.paper.setCurrentText(preferences.paper().name)
        self.front_pages = QCheckBox("&Cover, rules and key")
        self.solutions = QCheckBox("Hints and &solutions")
        self.examples = QCheckBox("&Worked examples")
        self.preview = PagePreview()
        self._count = label(role="muted")
        self._status = label(role="muted", wrap=True)
        self._buttons = dialogs.ok_cancel(self, "Save as PDF…")
        foot = row(self._status, self._buttons)
        foot.setStretch(0, 1)
        fill(self, row(self._choices(), self.preview, spacing=14), foot, margin=14, spacing=10)
        self.resize(context.window.size() * 0.92)

        for part in self.front_pages, self.solutions, self.examples:
            part.setChecked(True)
            part.toggled.connect(self._note_change)
        for changed in self.list.itemChanged, self.title.textChanged, self.paper.currentTextChanged:
            changed.connect(self._note_change)
        self._pause.timeout.connect(self._show_pages)
        self.finished.connect(self._pause.stop)
        self._job.progressed.connect(self._show_progress)
        self._job.finished.connect(self._receive)
        self._job.failed.connect(self._fail)
        self._note_change()

    @property
    def chosen(self) -> list[Card]:
        """The puzzles that are ticked."""
        return [self._cards[index] for index in self._ticked_rows()]

    @property
    def options(self) -> BookOptions:
        """What the form now says of the book, other than its puzzles."""
        return BookOptions(
            paper_named(self.paper.currentText()),
            self.title.text(),
            solutions=self.solutions.isChecked(),
            front_pages=self.front_pages.isChecked(),
            examples=self.examples.isChecked(),
        )

    def _choices(self) -> QWidget:
        form = QFormLayout()
        form.addRow("&Title", self.title)
        form.addRow("&Paper", self.paper)
        every = button("All", lambda: self._tick_all(Qt.CheckState.Checked))
        none = button("None", lambda: self._tick_all(Qt.CheckState.Unchecked))
        side = QWidget()
        side.setFixedWidth(self.fontMetrics().averageCharWidth() * 54)
        parts = self.front_pages, self.solutions, self.examples
        fill(side, row(self._count, STRETCH, every, none), self.list, form, *parts, margin=0, spacing=8)
        return side

    def _ticked_rows(self) -> list[int]:
        rows = range(self.list.count())
        return [index for index in rows if self.list.item(index).checkState() == Qt.CheckState.Checked]

    def _tick_all(self, state: Qt.CheckState) -> None:
        with QSignalBlocker(self.list):
            for index in range(self.list.count()):
                self.list.item(index).setCheckState(state)
        self._note_change()

    def _note_change(self) -> None:
        count = len(self._ticked_rows())
        self._count.setText(f"{counted(count, 'puzzle')} chosen")
        self.front_pages.setEnabled(count > 1)
        self.examples.setEnabled(count > 1 and self.solutions.isChecked())
        dialogs.ok_button(self._buttons).setEnabled(count > 0)
        self._pause.start()

    def _show_pages(self) -> None:
        """Lay out the book, or first have the puzzles solved that are new to it."""
        rows = self._ticked_rows()
        unsolved = [index for index in rows if index not in self._solutions]
        if not rows:
            self.preview.show_pages([])
            set_text(self._status, "Tick the puzzles for the book.", "muted")
        elif not unsolved:
            options = self.options
            projects = [card.project for card in self.chosen]
            pages = book_pages(projects, [self._solutions[index] for index in rows], options)
            self.preview.show_pages(pages)
            set_text(self._status, f"{counted(len(pages), 'page')} of {options.paper.name}.", "")
        elif not self._job.busy or unsolved != self._rows_being_solved:
            self.preview.show_pages([])
            set_text(self._status, "Solving the puzzles…", "muted")
            self._rows_being_solved = unsolved
            self._job.start(solutions_of, [self._cards[index].project for index in unsolved])
        if not unsolved:
            self._job.drop()

    def _show_progress(self, progress: Progress) -> None:
        set_text(self._status, sentence(progress.message), "muted")

    def _receive(self, solutions: list[Solution]) -> None:
        self._solutions.update(zip(self._rows_being_solved, solutions, strict=True))
        self._show_pages()

    def _fail(self, reason: str) -> None:
        set_text(self._status, sentence(reason), "error")
