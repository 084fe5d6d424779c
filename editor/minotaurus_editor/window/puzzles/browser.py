"""The left panel: a shelf of puzzles, and the jobs that fill it or print it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from minotaurus.files import save
from minotaurus.puzzles.collection import puzzle_file
from minotaurus.puzzles.composing import Composed, compose_into
from minotaurus.wording import counted
from minotaurus_editor.drawing.book import write_book
from minotaurus_editor.drawing.paper import Paper, paper_named
from minotaurus_editor.window import dialogs
from minotaurus_editor.window.main_window import MainWindow
from minotaurus_editor.window.printing import preferences
from minotaurus_editor.window.printing.saving import export
from minotaurus_editor.window.puzzles import shelves
from minotaurus_editor.window.puzzles.forms import BookForm, ComposeForm, ShareForm
from minotaurus_editor.window.puzzles.gallery import Gallery
from minotaurus_editor.window.puzzles.jobs import JobStrip
from minotaurus_editor.window.puzzles.shelves import Card
from minotaurus_editor.window.widgets import STRETCH, button, fill, icon_button, label, row, sentence

SHIPPED, OWN = range(2)

_TOPIC, _DELETE = "puzzles", "Delete"
_EMPTY = "Nothing here yet. Compose finds new puzzles on the open labyrinth."


class Browser(QWidget):
    check_asked = Signal()

    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window = window
        self._wanted, self._printed = 0, Path()
        self.shelf, self.gallery = QComboBox(), Gallery()
        self.shelf.setAccessibleName("Shelf")
        self.shelf.addItems(["Shipped puzzles", "My puzzles"])
        self.shelf.currentIndexChanged.connect(self.restock)
        self._score, self._empty = label(role="muted"), label(_EMPTY, "muted", wrap=True)
        self._delete = icon_button("delete", "Delete this puzzle", self._delete_current)
        self.composer, self.printer = JobStrip(), JobStrip()
        self.composer.runner.finished.connect(self._report_composed)
        self.composer.runner.failed.connect(self._report_failure)
        self.composer.runner.failed.connect(self.restock)
        self.printer.runner.finished.connect(self._report_book)
        self.printer.runner.failed.connect(self._report_failure)
        fill(
            self,
            row(self.shelf, STRETCH, self._score, self._delete),
            self._empty,
            self.gallery,
            self.composer,
            self.printer,
            row(button("Compose…", self.compose, "surprise"), button("Print a book…", self.print_book, "print")),
            button("Check my puzzle", self.check_asked.emit, "valid"),
        )
        self.restock()

    def restock(self) -> None:
        own = self.shelf.currentIndex() == OWN
        self.gallery.show_cards(shelves.own_cards() if own else shelves.shipped_cards())
        self._empty.setVisible(not self.gallery.cards)
        self._delete.setVisible(own and bool(self.gallery.cards))
        self.show_progress()

    def show_progress(self) -> None:
        self.gallery.show_ticks()
        cards = self.gallery.cards
        solved = sum(card.key in self.gallery.solved for card in cards)
        self._score.setText(f"{solved} of {len(cards)} solved" * bool(cards))

    def compose(self) -> None:
        project = self._window.document.settled
        if self._is_free(self.composer, "composing") and dialogs.run(form := ComposeForm(self._window, project)):
            self._wanted = form.count.value()
            self.composer.start(compose_into, shelves.own_folder(), form.order(), time_limit=60 * form.minutes.value())

    def print_book(self) -> None:
        mine = [card] if (card := shelves.card_in(self._window.document)) else []
        form = BookForm(self._window, [*mine, *shelves.own_cards(), *shelves.shipped_cards()], self.gallery.cards)
        if self._is_free(self.printer, "printing") and dialogs.run(form):
            paper, title, solutions = (
                paper_named(form.paper.currentText()),
                form.title.text(),
                form.solutions.isChecked(),
            )
            write = partial(self._print, form.chosen, paper, title, solutions)
            export(self._window, self._window, "PDF", "-puzzles.pdf", write)

    def share(self, card: Card) -> None:
        if not dialogs.run(form := ShareForm(self._window, card.name)):
            return
        name, window = form.name.text().strip() or "A puzzle", self._window
        if not form.as_pdf.isChecked():
            write = partial(save, puzzle_file(card.question, name, card.difficulty))
            if path := export(window, window, "Puzzles", "-puzzle.toml", write):
                window.notices.post(f"Saved {path.name}. It opens ready to be solved.", topic=_TOPIC)
        elif self._is_free(self.printer, "printing"):
            page = partial(self._print, [Card(name, card.question)], preferences.paper(), name, False)
            export(window, window, "PDF", "-puzzle.pdf", page)

    def _print(self, cards: Sequence[Card], paper: Paper, title: str, solutions: bool, path: Path) -> None:
        self._printed = path
        self.printer.start(write_book, path, [(card.name, card.question) for card in cards], paper, title, solutions)

    def _is_free(self, job: JobStrip, doing: str) -> bool:
        if job.runner.busy:
            self._window.notices.post(f"Still {doing}. Wait for it, or stop it first.", topic=_TOPIC)
        return not job.runner.busy

    def _report_composed(self, found: Composed) -> None:
        paths = found.paths
        if len(paths) == self._wanted:
            news = f"{counted(len(paths), 'puzzle')} composed, and kept in My puzzles."
        else:
            news = f"Only {len(paths)} of {counted(self._wanted, 'puzzle')} found in the time."
            news += " They are in My puzzles." * bool(paths)
        self._window.notices.post(news, topic=_TOPIC)
        if paths:
            self.shelf.setCurrentIndex(OWN)
            self.restock()
            rows = (index for index, card in enumerate(self.gallery.cards) if card.path in paths)
            self.gallery.scrollToItem(self.gallery.item(next(rows, 0)))

    def _delete_current(self) -> None:
        card = self.gallery.cards[index] if (index := self.gallery.currentRow()) >= 0 else None
        if not card or not card.path:
            self._window.notices.post("First choose the puzzle to delete.", topic=_TOPIC)
        elif dialogs.ask(self._window, f"Delete “{card.name}” from My puzzles?", _DELETE, dialogs.CANCEL) == _DELETE:
            try:
                card.path.unlink(missing_ok=True)
            except OSError as error:
                dialogs.show_error(self._window, f"{card.path}: cannot be deleted: {error.strerror}")
            self.restock()

    def _report_book(self, pages: int) -> None:
        self._window.notices.post(f"Saved {self._printed.name}: {counted(pages, 'page')}.", topic=_TOPIC)

    def _report_failure(self, reason: str) -> None:
        self._window.notices.post(sentence(reason), {"OK": lambda: None}, _TOPIC)
