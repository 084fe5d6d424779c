"""Gives the board to the puzzle that is being solved, or to the check of the document's. It edits nothing."""

from PySide6.QtWidgets import QWidget

from minotaurus.errors import MinotaurusError
from minotaurus.files import Project
from minotaurus.puzzles import PuzzleFolder
from minotaurus_editor.window import settings
from minotaurus_editor.window.context import DESIGN, Context, Mode, Panel
from minotaurus_editor.window.puzzles import shelves, ticks
from minotaurus_editor.window.puzzles.browser import Browser
from minotaurus_editor.window.puzzles.checking import CheckingPage
from minotaurus_editor.window.puzzles.shelves import Card
from minotaurus_editor.window.puzzles.solving import SolvingPage
from minotaurus_editor.window.toolkit.widgets import fill, sentence

_LAST = "puzzles/last"


class PuzzlesMode(Mode):
    """The gallery of puzzles, with a page for solving one by hand and a page for checking the document's."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.browser = Browser(context)
        last = settings.read(_LAST, "")
        cards = self.browser.gallery.cards
        self.solving = SolvingPage(context, next((card for card in cards if card.key == last), cards[0]))
        self.checking = CheckingPage(context)
        self._pages = QWidget()
        self.page: SolvingPage | CheckingPage = self.solving
        fill(self._pages, self.solving, self.checking, margin=0)
        self.checking.hide()
        self.browser.gallery.chosen.connect(self.solve)
        self.browser.check_asked.connect(self.check)
        self.solving.attempt.solved.connect(self._record_tick)
        self.browser.players.changed.connect(self._follow_player)
        self.solving.next_asked.connect(self._solve_next)
        self.browser.next_asked.connect(self._solve_next)
        self.checking.trial_asked.connect(self.solve)
        for page in self.solving, self.checking:
            page.share_asked.connect(self.browser.share)
        self.document.replaced.connect(self._follow_new_file)
        self.document.changed.connect(self._follow_edit)

    def panels(self) -> list[Panel]:
        """The gallery on the left, and the puzzle on the right."""
        return [Panel("Gallery", self.browser, left=True, width=304), Panel("Puzzle", self._pages, width=320)]

    def activate(self) -> None:
        """Give the board to the page that was last open."""
        self.browser.show_progress()  # A seat in Play may have got a name.
        self._follow_player()
        self._follow_edit()
        self._turn_to(self.page)

    def deactivate(self) -> None:
        """Stop the open page's work."""
        self.page.leave()

    def solve(self, card: Card) -> None:
        """Put a puzzle on the board, to be solved by hand."""
        self.page.leave()
        self.solving.begin(card)
        if card.path:
            settings.write(_LAST, card.key)
        self._turn_to(self.solving)

    def solve_document(self) -> None:
        """Put the document's puzzle on the board. If it holds none after all, the check says why."""
        if card := shelves.card_in(self.document):
            self.solve(card)
        else:
            self.check()

    def adopt(self, puzzle: Project) -> None:
        """Keep a puzzle in My puzzles, and put it on the board."""
        try:
            card = self.browser.show_own([PuzzleFolder(shelves.own_folder()).keep(puzzle)])
        except MinotaurusError as error:
            self.context.notices.post(sentence(str(error)))
            card = None
        self.solve(card or Card(puzzle.name, puzzle.question()))

    def check(self) -> None:
        """Review the document's puzzle."""
        self._turn_to(self.checking)

    def _turn_to(self, page: SolvingPage | CheckingPage) -> None:
        self.page.leave()
        self.page.hide()
        self.page = page
        page.show()
        self.browser.gallery.point_at(self.solving.card if page is self.solving else None)
        if self.active:
            self.canvas.clear()
            page.present()

    def _record_tick(self) -> None:
        ticks.add_ticks(self.browser.players.player, [self.solving.card.key])
        self.browser.show_progress()

    def _follow_player(self) -> None:
        self.solving.hand_to(self.browser.players.player)

    def _solve_next(self) -> None:
        """Go to the next puzzle in the gallery that is not solved, or else simply to the next."""
        gallery = self.browser.gallery
        cards = gallery.cards or shelves.shipped_cards()
        after = cards.index(self.solving.card) + 1 if self.solving.card in cards else 0
        queue = cards[after:] + cards[:after]
        self.solve(next((card for card in queue if card.key not in gallery.solved), queue[0]))

    def _follow_new_file(self) -> None:
        """Leave for Design mode when a labyrinth is opened, which would otherwise stay out of sight."""
        if self.active and not self.document.project.puzzle.by_hand:
            self.context.switch_mode(DESIGN)

    def _follow_edit(self) -> None:
        if not self.active:
            return
        if self.page is self.checking:
            self.check()
        elif self.solving.card.path is None:
            card = shelves.card_in(self.document)
            if not card or card.question != self.solving.card.question:
                self.solve(card or shelves.shipped_cards()[0])
