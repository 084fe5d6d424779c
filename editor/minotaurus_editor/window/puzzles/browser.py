"""The left panel: a shelf of puzzles, and the jobs that fill it, share it and print it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QWidget,
)

from minotaurus.errors import FileError
from minotaurus.files import keep_labyrinth, save
from minotaurus.puzzles import (
    GRADE_NAMES,
    THEMES,
    Composed,
    compose_into,
)
from minotaurus.wording import counted
from minotaurus_editor.drawing.documents.book import BookOptions, write_book
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.jobs import JobStrip
from minotaurus_editor.window.printing import preferences
from minotaurus_editor.window.printing.export import choose_export, export
from minotaurus_editor.window.puzzles import shelves, ticks
from minotaurus_editor.window.puzzles.book_form import BookForm
from minotaurus_editor.window.puzzles.forms import ComposeForm, ShareForm, theme_name
from minotaurus_editor.window.puzzles.gallery import Gallery
from minotaurus_editor.window.puzzles.player_box import PlayerBox
from minotaurus_editor.window.puzzles.shelves import Card
from minotaurus_editor.window.saving.files import report_copies
from minotaurus_editor.window.toolkit import dialogs
from minotaurus_editor.window.toolkit.widgets import button, fill, icon_button, label, row, sentence

SHIPPED, OWN = range(2)

_TOPIC = "puzzles"
_DELETE = "Delete"
_EMPTY = "Nothing here yet. Compose finds new puzzles on the open labyrinth."
_NO_MATCH = "No puzzle here has that theme, grade and length."
_DEFENDING = "defending"
_LENGTHS = {1: "1 turn", 2: "2 turns", 3: "3 turns", 4: "4 to 6 turns", 7: "7 or more"}
"""By the fewest turns of each."""


def _filter(name: str, choices: Mapping[Any, str]) -> QComboBox:
    """A drop-down list that filters the gallery. It is as narrow as its name, and its list as wide as its choices."""
    box = QComboBox(
        minimumContentsLength=len(name),
        sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon,
    )
    box.setAccessibleName(name)
    box.setToolTip(f"Show only the puzzles of one {name.lower()}")
    box.addItem(name, None)
    for value, words in choices.items():
        box.addItem(words, value)
    box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + 24)
    return box


class Browser(QWidget):
    """The left panel of Puzzles mode: the gallery with its filters, and the buttons to compose and print."""

    check_asked = Signal()
    next_asked = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._wanted = 0
        self._printed = Path()
        self.shelf = QComboBox()
        self.gallery = Gallery()
        self.shelf.setAccessibleName("Which puzzles")
        self.shelf.addItems(["Ready-made", "My puzzles"])
        self.shelf.currentIndexChanged.connect(self.refill_gallery)
        self.theme = _filter("Theme", {_DEFENDING: "Defending"} | {name: theme_name(name) for name in THEMES})
        self.grade = _filter("Grade", {level: f"{level} {name}" for level, name in enumerate(GRADE_NAMES, 1)})
        self.length = _filter("Length", _LENGTHS)
        for choice in self.theme, self.grade, self.length:
            choice.currentIndexChanged.connect(self.refill_gallery)
        self.players = PlayerBox(context)
        self.players.changed.connect(self.show_progress)
        self._empty = label(role="muted", wrap=True)
        self._delete = icon_button("delete", "Delete this puzzle", self._delete_current)
        self.composer = JobStrip(context.jobs)
        self.printer = JobStrip(context.jobs)
        self.composer.job.finished.connect(self._report_composed)
        self.composer.job.failed.connect(self._report_failure)
        self.composer.job.failed.connect(self.refill_gallery)
        self.printer.job.finished.connect(self._report_book)
        self.printer.job.failed.connect(self._report_failure)
        fill(
            self,
            row(self.players, self.shelf, self._delete, spacing=4),
            row(self.theme, self.grade, self.length, spacing=4),
            self._empty,
            self.gallery,
            self.composer,
            self.printer,
            row(
                button("Next unsolved", self.next_asked.emit, "next"), button("Print a book…", self.print_book, "print")
            ),
            row(
                button("Compose…", self.compose, "surprise"), button("Check my puzzle", self.check_asked.emit, "valid")
            ),
        )
        self.refill_gallery()

    def refill_gallery(self) -> None:
        """Fill the gallery anew from the chosen shelf and filters."""
        own = self.shelf.currentIndex() == OWN
        cards = shelves.own_cards() if own else shelves.shipped_cards()
        chosen = [self.gallery.cards[self.gallery.row(item)] for item in self.gallery.selectedItems()]
        self.gallery.show_cards(list(filter(self._passes_filters, cards)))
        self.gallery.point_at(next(iter(chosen), None))
        self._empty.setText(_NO_MATCH if cards else _EMPTY)
        self._empty.setVisible(not self.gallery.cards)
        self._delete.setVisible(own and bool(self.gallery.cards))
        self.show_progress()

    def _passes_filters(self, card: Card) -> bool:
        theme, grade, length = (choice.currentData() for choice in (self.theme, self.grade, self.length))
        themes = (*card.themes, _DEFENDING) if card.question.solver else card.themes
        band = max(shortest for shortest in _LENGTHS if shortest <= card.question.turns)
        return theme in (None, *themes) and grade in (None, card.grade) and length in (None, band)

    def show_own(self, paths: Collection[Path]) -> Card | None:
        """Bring the first of these files of My puzzles into sight, and return its card."""
        for choice, index in (self.theme, 0), (self.grade, 0), (self.length, 0), (self.shelf, OWN):
            with QSignalBlocker(choice):
                choice.setCurrentIndex(index)
        self.refill_gallery()
        card = next((card for card in self.gallery.cards if card.path in paths), None)
        if card:
            self.gallery.scrollToItem(self.gallery.item(self.gallery.cards.index(card)))
        return card

    def show_progress(self) -> None:
        """Show the chosen player's ticks, and how many of the puzzles in the gallery each player has solved."""
        self.players.show_counts(self.gallery.cards)
        self.gallery.show_ticks(ticks.ticks_of(self.players.player))

    def compose(self) -> None:
        """Ask what to compose, and compose it into My puzzles in the background."""
        if not self._is_free(self.composer, "composing"):
            return
        form = ComposeForm(self._context.window, self._context.document.settled)
        if dialogs.run(form):
            self._wanted = form.count.value()
            self.composer.start(
                compose_into, shelves.own_folder(), form.request(), time_limit=60 * form.minutes.value()
            )

    def print_book(self) -> None:
        """Ask which puzzles go in a book, and write it as a PDF in the background."""
        open_card = shelves.card_in(self._context.document)
        mine = [open_card] if open_card else []
        if not self._is_free(self.printer, "printing"):
            return
        form = BookForm(self._context, [*mine, *shelves.own_cards(), *shelves.shipped_cards()], self.gallery.cards)
        if dialogs.run(form):
            self._print("-puzzles.pdf", form.chosen, form.options)

    def share(self, card: Card) -> None:
        """Export one puzzle, as a file or a page that does not give the solution away."""
        form = ShareForm(self._context.window, card.name)
        if not dialogs.run(form):
            return
        name = form.name.text().strip() or "A puzzle"
        context = self._context
        if not form.as_pdf.isChecked():
            write = partial(save, replace(card, name=name).project)
            export(context, "Puzzles", "-puzzle.toml", write, remark="It opens ready to be solved.")
        elif self._is_free(self.printer, "printing"):
            self._print(
                "-puzzle.pdf", [replace(card, name=name)], BookOptions(preferences.paper(), name, solutions=False)
            )

    def _print(self, ending: str, cards: Sequence[Card], options: BookOptions) -> None:
        if path := choose_export(self._context, "PDF", ending):
            try:
                kept = keep_labyrinth(path)
            except FileError as error:
                dialogs.show_error(self._context.window, str(error))
                return
            report_copies(self._context, [kept] if kept else [])
            self._printed = path
            puzzles = [card.project for card in cards]
            self.printer.start(write_book, path, puzzles, options)

    def _is_free(self, strip: JobStrip, doing: str) -> bool:
        if strip.job.busy:
            self._context.notices.post(f"Still {doing}. Wait for it, or stop it first.", topic=_TOPIC)
        return not strip.job.busy

    def _report_composed(self, found: Composed) -> None:
        paths = found.paths
        if not found.stopped_by and not found:
            news = found.summary
        elif not found.stopped_by:
            news = f"{counted(len(paths), 'puzzle')} composed, and kept in My puzzles."
        else:
            news = f"Only {len(paths)} of {counted(self._wanted, 'puzzle')} found in the time."
            if paths:
                news += " They are in My puzzles."
        self._context.notices.post(news, topic=_TOPIC)
        if paths:
            self.show_own(paths)

    def _delete_current(self) -> None:
        index = self.gallery.currentRow()
        card = self.gallery.cards[index] if index >= 0 else None
        if not card or not card.path:
            self._context.notices.post("First choose the puzzle to delete.", topic=_TOPIC)
            return
        question = f"Delete “{card.name}” from My puzzles?"
        if dialogs.ask(self._context.window, question, _DELETE, dialogs.CANCEL) == _DELETE:
            try:
                card.path.unlink(missing_ok=True)
            except OSError as error:
                dialogs.show_error(self._context.window, f"{card.path}: cannot be deleted: {error.strerror}")
            self.refill_gallery()

    def _report_book(self, pages: int) -> None:
        self._context.notices.post(f"Saved {self._printed.name}: {counted(pages, 'page')}.", topic=_TOPIC)

    def _report_failure(self, reason: str) -> None:
        self._context.notices.post(sentence(reason), {"OK": lambda: None}, _TOPIC)
