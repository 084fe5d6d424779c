"""The cards of the family's own files. They appear at once, and get their pictures as the files are read."""

from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Thread
from typing import TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from minotaurus.wording import listed
from minotaurus_editor.drawing.lettering import one_line
from minotaurus_editor.window.labyrinths.cards import COLUMNS, THUMBNAIL, CardGrid, LabyrinthCard
from minotaurus_editor.window.labyrinths.finding import FamilyFiles, Glimpse
from minotaurus_editor.window.saving import files
from minotaurus_editor.window.toolkit import icons, theme
from minotaurus_editor.window.toolkit.widgets import STRETCH, button, fill, label, row

Result = TypeVar("Result")

_PAGE = 4 * COLUMNS
_MS_BETWEEN_LOOKS = 15
_MOST_NAMED = 3


class OwnShelf(QWidget):
    """The files that were last used, and then the other labyrinths in their folders. It reads only what it shows."""

    chosen = Signal(object)
    """With the file's path."""

    def __init__(self, rows: int) -> None:
        super().__init__()
        self._unshown = deque(map(Path, files.recent()))
        self._files = FamilyFiles(list(self._unshown))
        self._stop = Event()
        self._neighbours = self._files.neighbours(self._stop)
        self._may_seek = True
        self._wanted = rows * COLUMNS
        self._paths: dict[LabyrinthCard, Path] = {}
        self._gone: list[Path] = []
        self.reading = 0
        """How many threads have yet to be heard from."""
        self._arrivals: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._timer = QTimer(self, interval=_MS_BETWEEN_LOOKS)
        self._timer.timeout.connect(self._take_arrivals)
        self.grid = CardGrid()
        self._more = button("Show more", self._show_more)
        self._gone_words = label(role="muted", wrap=True)
        self._forget = button("Take off the list", self._forget_gone)
        heading = row(label("Our labyrinths", "heading"), self._gone_words, self._forget, STRETCH, spacing=12)
        heading.setStretchFactor(self._gone_words, 20)
        fill(self, heading, self.grid, row(STRETCH, self._more, STRETCH), margin=0)
        self._show_gone()
        self._fill_grid()

    def stop(self) -> None:
        """Read no more files."""
        self._stop.set()
        self._timer.stop()

    def _show_more(self) -> None:
        first_new = len(self.grid.cards)
        self._wanted += _PAGE
        self._fill_grid()
        self.grid.cards[first_new].setFocus()

    def _fill_grid(self) -> None:
        while self._unshown and len(self.grid.cards) < self._wanted:
            self._add_card(self._unshown.popleft())
        self._more.setVisible(bool(self._unshown))
        if self._may_seek and len(self._unshown) < _PAGE:
            self._may_seek = False
            self._in_background(partial(list, islice(self._neighbours, _PAGE)), self._add_neighbours)

    def _add_neighbours(self, paths: list[Path]) -> None:
        self._unshown += paths
        self._may_seek = bool(paths)
        self._fill_grid()

    def _add_card(self, path: Path) -> None:
        card = LabyrinthCard(lambda: self.chosen.emit(self._paths[card]))
        card.show_words(path.stem, "", tip=str(path))
        self._paths[card] = path
        self.grid.add(card)
        self.setTabOrder(self.grid.cards[-2] if len(self.grid.cards) > 1 else self._forget, card)
        self.setTabOrder(card, self._more)
        self._in_background(partial(self._files.glimpse, path), partial(self._show_file, card))

    def _show_file(self, card: LabyrinthCard, glimpse: Glimpse | None) -> None:
        if glimpse is None:
            self._gone.append(self._paths.pop(card))
            self.grid.remove(card)
            self._show_gone()
            self._fill_grid()
            return
        self._paths[card] = glimpse.path
        card.show_words(glimpse.path.stem, glimpse.note, tip=f"{glimpse.path} {glimpse.description}")
        card.show_picture(glimpse.board or icons.line_icon("warning", theme.current().warning, THUMBNAIL))

    def _show_gone(self) -> None:
        names = sorted(f"“{one_line(path.stem)[:30]}”" for path in self._gone)
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
        self._gone_words.setText(f"Moved, deleted or on a disk that is not here: {listed(names)}." if names else "")
        self._forget.setVisible(bool(names))

    def _forget_gone(self) -> None:
        files.forget(self._gone)
        self._gone = []
        self._show_gone()

    def _in_background(self, work: Callable[[], Result], done: Callable[[Result], object]) -> None:
        """Each piece of work has a thread that is never waited for, since a network drive may not answer."""
        arrivals = self._arrivals
        self.reading += 1
        self._timer.start()
        Thread(target=lambda: arrivals.put(partial(done, work())), daemon=True).start()

    def _take_arrivals(self) -> None:
        for _ in range(self._arrivals.qsize()):
            self.reading -= 1
            self._arrivals.get()()
        if not self.reading:
            self._timer.stop()
