"""A playtest's findings in the panel: the verdict in words, and under it one page of charts at a time."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSpinBox, QTabBar, QWidget

from minotaurus.board import Space
from minotaurus.design import Playtest, about_minutes
from minotaurus_editor.window.design.proposal import RepairButtons
from minotaurus_editor.window.playtest.pages import (
    ComparisonPage,
    FunPage,
    LengthPage,
    PlacesPage,
    SeatingsPage,
    WinsPage,
)
from minotaurus_editor.window.toolkit.widgets import configured, fill, label, set_text

_COMPARISON = "Compare"


class FindingsView(QWidget):
    """Shows one `Playtest`, with its minutes at the `pace` and the `cures` for what it finds under its verdict."""

    heat_chosen = Signal()

    def __init__(self, pace: QSpinBox, cures: RepairButtons, print_card: Callable[[], object]) -> None:
        super().__init__()
        self.result: Playtest | None = None
        self._growing = False
        self._pace = pace
        self._cures = cures
        self._verdict = label(wrap=True)
        self._more = label(wrap=True)
        self._places = PlacesPage()
        self._comparison = ComparisonPage()
        self._pages: dict[str, FunPage | SeatingsPage | WinsPage | LengthPage | PlacesPage | ComparisonPage] = {
            "Fun": FunPage(),
            "Seatings": SeatingsPage(print_card),
            "Wins": WinsPage(),
            "Time": LengthPage(pace),
            "Places": self._places,
            _COMPARISON: self._comparison,
        }
        self._tabs = configured(QTabBar(), accessibleName="Findings", usesScrollButtons=False, drawBase=False)
        for name in self._pages:
            self._tabs.addTab(name)
        for changed in pace.valueChanged, self._tabs.currentChanged, self._places.chosen, self._comparison.chosen:
            changed.connect(lambda: self.show_result(self.result, self._growing))
        fill(self, self._verdict, self._more, cures, self._tabs, *self._pages.values(), margin=0, spacing=6)
        self.hide()

    @property
    def side(self) -> Playtest | None:
        """The findings in sight: of two that are compared, those whose heading is chosen."""
        return self._comparison.side_of(self.result) if self.result else None

    @property
    def heat(self) -> dict[Space, int]:
        """The heat map for the board. It lies there only beside its key, on the page of places."""
        return self._places.heat_of(self.side) if self.side and not self._places.isHidden() else {}

    def turn_to(self, page: str) -> None:
        """Show the page with that name on its tab."""
        self._tabs.setCurrentIndex(list(self._pages).index(page))

    def show_result(self, result: Playtest | None, growing: bool = False) -> None:
        """Show these findings, or hide the view if there are none. They are `growing` while the games go on."""
        was_compared = bool(self.result and self.result.versus)
        self.result = result
        self._growing = growing
        self.setVisible(result is not None)
        if result:
            self._tabs.setTabVisible(len(self._pages) - 1, result.versus is not None)
            if result.versus and not was_compared:
                self.turn_to(_COMPARISON)
            self._show_page(result.at_pace(self._pace.value()))
        self.heat_chosen.emit()

    def _show_page(self, result: Playtest) -> None:
        side = self._comparison.side_of(result)
        self._show_verdict(side)
        # The comparison's first sentence names the other rules, which the panel has in words of its own.
        self._more.setText(" ".join(result.comparison[1:]) or _in_brief(side))
        for index, page in enumerate(self._pages.values()):
            page.setVisible(index == self._tabs.currentIndex())
            if index == self._tabs.currentIndex():
                page.show_findings(result if page is self._comparison else side)

    def _show_verdict(self, side: Playtest) -> None:
        first = side.verdict[0]
        is_unfair = side.fairness in ("favoured", "first_mover")
        self._cures.repair.setVisible(is_unfair and not self._growing)
        if self._growing:
            set_text(self._verdict, f"So far: {first[0].lower()}{first[1:]}", "muted")
        elif is_unfair:
            set_text(self._verdict, first, "warning")
        else:
            # On unequal terms the sentence also tells of lopsided shares, so it is not painted as good news.
            set_text(self._verdict, first, "good" if side.fair and not side.on_equal_terms else "")


def _in_brief(found: Playtest) -> str:
    """The rest of the verdict, in a paragraph for each topic. What a page says at length is cut short."""
    said = [sentence for sentence in found.verdict[1:] if sentence not in found.on_length]
    if median := found.turns_within(0.5):
        said.append(f"A game takes {about_minutes(median, found.pace)}.")
    said += found.on_length[1:] if median else found.on_length
    paragraphs = [" ".join(said)]
    if found.liveliness and found.lengths:
        paragraphs.append(found.liveliness.headline)
    if found.seatings:
        paragraphs.append(found.seatings.advice[0])
    return "\n".join(filter(None, paragraphs))
