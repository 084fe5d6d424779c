"""What every kind of answer has: a part of the panel, a share of the board, and a few words."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from minotaurus.game.moves import Turn
from minotaurus.game.position import Position
from minotaurus.wording import counted
from minotaurus_editor.window.main_window import MainWindow


class Words(NamedTuple):
    summary: str
    assumptions: Sequence[str] = ()
    effort: str = ""


class Search(Protocol):
    def __call__(self, done: Callable[..., object], function: Callable[..., object], *arguments: object) -> None:
        """Call one of the library's searches in the worker, and `done` with its result unless the question changes."""


class View(QWidget):
    changed = Signal()
    """It has other words, or another line."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self.canvas = window.canvas
        self.words = Words("")

    def present(self) -> None:
        """Take the canvas, which is clear: its tool, its layers and what it shows."""

    def leave(self) -> None:
        """Stop timers and animations."""

    def picture(self) -> tuple[Position, Sequence[Turn]]:
        """What a saved picture shows."""
        return self.canvas.position, ()


def effort(proved: bool, seconds: float, positions: int) -> str:
    searched = f", {counted(positions, 'position')}" if positions else ""
    return f"{'Proved in' if proved else 'Stopped after'} {seconds:.2f} s{searched}"
