"""The jobs that the window does. Each shows only its own panels and tools, and is imported when first chosen."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

if TYPE_CHECKING:
    from minotaurus_editor.window.main_window import MainWindow


@dataclass(frozen=True)
class ModeEntry:
    name: str
    """Also the name of its icon."""
    tip: str
    mode: str
    """A subclass of `Mode`, as "module:Class" within this package."""


DESIGN, PUZZLES = "design", "puzzles"

MODES = [
    ModeEntry(DESIGN, "Draw the labyrinth and set up a position", "design.mode:DesignMode"),
    ModeEntry("solve", "Ask who wins, how soon and how likely", "solve.mode:SolveMode"),
    ModeEntry("play", "Play a game against people or bots", "play.mode:PlayMode"),
    ModeEntry("playtest", "Let bots find out whether the labyrinth is fair", "playtest.mode:PlaytestMode"),
    ModeEntry(PUZZLES, "Solve, compose, check and print puzzles", "puzzles.mode:PuzzlesMode"),
]

DESIGN_PANELS: list[tuple[str, str]] = [("Bricks", "printing.bricks_panel:BricksPanel")]
"""Further panels of design mode: a title, and a widget's class that is called with the window."""


@dataclass(frozen=True)
class Panel:
    title: str
    widget: QWidget
    left: bool = False
    width: int = 300


class Mode(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window, self.document, self.canvas = window, window.document, window.canvas

    @property
    def active(self) -> bool:
        return self.window.mode is self

    def panels(self) -> list[Panel]:
        """Asked once. Those on one side stand from top to bottom."""
        return []

    def activate(self) -> None:
        """The canvas is clear: set its tool, its layers and what it shows."""

    def deactivate(self) -> None:
        """Stop timers and animations. The canvas is cleared afterwards."""
