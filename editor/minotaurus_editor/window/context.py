"""All that a part of the window is given, and what every mode and every tool has."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QWidget

from minotaurus.files.project import Project
from minotaurus_editor.window.canvas.canvas import Canvas
from minotaurus_editor.window.canvas.controls import InputHandler
from minotaurus_editor.window.document import Document
from minotaurus_editor.window.jobs import JobRunner
from minotaurus_editor.window.toolkit import icons
from minotaurus_editor.window.toolkit.notices import Notices

DESIGN = "design"
SOLVE = "solve"
PLAY = "play"
PLAYTEST = "playtest"
PUZZLES = "puzzles"

LOSS = "loss"
"""The topic of the notice that says what an edit has dropped."""


@dataclass(frozen=True)
class Context:
    document: Document
    canvas: Canvas
    jobs: JobRunner
    notices: Notices
    switch_mode: Callable[[str], object]

    @classmethod
    def create(cls, project: Project, switch_mode: Callable[[str], object]) -> Self:
        """The canvas owns the rest."""
        canvas = Canvas(document := Document(project))
        document.setParent(canvas)
        notices = Notices(canvas)
        document.replaced.connect(notices.withdraw_passing)
        document.lost.connect(lambda news: notices.post(news, topic=LOSS))
        return cls(document, canvas, JobRunner(canvas), notices, switch_mode)

    @property
    def window(self) -> QWidget:
        """The parent for a dialog."""
        return self.canvas.window()

    def propose_repair(self, **asked: object) -> None:
        """Design mode shows the proposal."""
        self.switch_mode(DESIGN)
        self.document.repair_wanted.emit(asked)

    def action(
        self,
        name: str,
        text: str,
        run: Callable[[], object],
        keys: str = "",
        icon: str = "",
        tip: str = "",
        *,
        standard: QKeySequence.StandardKey | None = None,
        group: QActionGroup | None = None,
    ) -> QAction:
        """An entry for a menu. `keys` are parted by spaces, and come after the platform's `standard` ones."""
        action = QAction(text, self.canvas, checkable=group is not None)
        action.setObjectName(name)
        if group:
            group.addAction(action)
        bound = [*(QKeySequence.keyBindings(standard) if standard else ()), *map(QKeySequence, keys.split())]
        action.setShortcuts(list({each.toString(): each for each in bound}.values()))
        shown = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip((tip or action.iconText().rstrip("…")) + (f"  ({shown})" if shown else ""))
        action.triggered.connect(self.canvas.controls.interrupt)
        action.triggered.connect(lambda: run())
        if icon:
            icons.set_icon(action, icon)
            action.setIconVisibleInMenu(group is None)  # It would hide the tick.
        return action


class Tool(InputHandler):
    def __init__(self, context: Context) -> None:
        self.context = context
        self.document = context.document
        self.canvas = context.canvas


@dataclass(frozen=True)
class Panel:
    title: str
    widget: QWidget
    left: bool = False
    width: int = 300


class Mode(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context.canvas)
        self.context = context
        self.document = context.document
        self.canvas = context.canvas
        self.active = False

    def panels(self) -> list[Panel]:
        """Asked once. Those on one side stand from top to bottom."""
        return []

    def enter(self) -> None:
        self.active = True
        self.canvas.setFocus()
        self.activate()

    def leave(self) -> None:
        """Its tool, its layers and its notices go with it."""
        self.deactivate()
        self.active = False
        self.canvas.set_tool(InputHandler())
        self.canvas.clear()
        self.context.notices.withdraw_passing()

    def activate(self) -> None:
        """The canvas is clear: set its tool, its layers and what it shows."""

    def deactivate(self) -> None:
        """Stop timers and animations."""
