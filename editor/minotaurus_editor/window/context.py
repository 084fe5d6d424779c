"""What every part of the window is given, and the base classes of modes and tools."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QWidget

from minotaurus.files import Project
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
"""The topic of the notice that says what an edit has dropped, or offers to drop something."""


@dataclass(frozen=True)
class Context:
    """What a mode, a tool or a panel may use. None of them knows the main window, so a test can build one alone."""

    document: Document
    canvas: Canvas
    jobs: JobRunner
    notices: Notices
    switch_mode: Callable[[str], object]

    @classmethod
    def create(cls, project: Project, switch_mode: Callable[[str], object]) -> Self:
        """Make the document, the canvas, the jobs and the notices. The canvas is the Qt parent of the others."""
        document = Document(project)
        canvas = Canvas(document)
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
        """Go to Design mode, and have it propose a repair. The keywords are those of `repair`."""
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
        shortcuts = QKeySequence.keyBindings(standard) if standard else []
        shortcuts += map(QKeySequence, keys.split())
        # Qt ignores a shortcut that is listed twice.
        action.setShortcuts(list({each.toString(): each for each in shortcuts}.values()))
        tip = tip or action.iconText().rstrip("…")
        shown = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{tip}  ({shown})" if shown else tip)
        action.triggered.connect(self.canvas.controls.interrupt)
        action.triggered.connect(lambda: run())
        if icon:
            icons.set_icon(action, icon)
            action.setIconVisibleInMenu(group is None)  # It would hide the tick.
        return action


class Tool(InputHandler):
    """The base of the tools: an `InputHandler` that has the context."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.document = context.document
        self.canvas = context.canvas


@dataclass(frozen=True)
class Panel:
    """A mode's widget, with the title, the side and the width of the dock that holds it."""

    title: str
    widget: QWidget
    left: bool = False
    width: int = 300


class Mode(QObject):
    """The base of Design, Solve, Play, Playtest and Puzzles. One at a time has the canvas and the docks."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.canvas)
        self.context = context
        self.document = context.document
        self.canvas = context.canvas
        self.active = False

    def panels(self) -> list[Panel]:
        """The mode's panels, which are asked for once. Those on one side stand from top to bottom."""
        return []

    def enter(self) -> None:
        """Make this the active mode. Subclasses override `activate`."""
        self.active = True
        self.canvas.setFocus()
        self.activate()

    def leave(self) -> None:
        """Give up the canvas, with the mode's tool, layers and notices. Subclasses override `deactivate`."""
        self.deactivate()
        self.active = False
        self.canvas.set_tool(InputHandler())
        self.canvas.clear()
        self.context.notices.withdraw_passing()

    def activate(self) -> None:
        """The canvas is clear: set its tool, its layers and what it shows."""

    def deactivate(self) -> None:
        """Stop timers and animations."""
