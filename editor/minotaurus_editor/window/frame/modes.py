"""The window's modes and their panels, which can be moved and hidden, and whose places are remembered."""

from functools import partial

from PySide6.QtCore import QByteArray, QEvent, QObject, QSize, Qt, Signal
from PySide6.QtWidgets import QDockWidget, QFrame, QMainWindow, QScrollArea, QWidget

from minotaurus_editor.window import settings
from minotaurus_editor.window.context import DESIGN, PLAY, PLAYTEST, PUZZLES, SOLVE, Context, Mode, Panel
from minotaurus_editor.window.design.mode import DesignMode
from minotaurus_editor.window.overlays import Inspection
from minotaurus_editor.window.toolkit.widgets import label

Area = Qt.DockWidgetArea

MODES = {
    DESIGN: "Draw the labyrinth and set up a position",
    SOLVE: "Ask who wins, how soon and how likely",
    PLAY: "Play a game against people or bots",
    PLAYTEST: "Let bots find out whether the labyrinth is fair",
    PUZZLES: "Solve, compose, check and print puzzles",
}

_NEVER_SCROLLED = 190
"""A panel up to this height is always shown whole."""


def create_mode(name: str, context: Context) -> Mode:
    """Make any mode but Design. Each is imported when it is first chosen, so that the window starts sooner."""
    if name == SOLVE:
        from minotaurus_editor.window.solve.mode import SolveMode

        return SolveMode(context)
    if name == PLAY:
        from minotaurus_editor.window.play.mode import PlayMode

        return PlayMode(context)
    if name == PLAYTEST:
        from minotaurus_editor.window.playtest.mode import PlaytestMode

        return PlaytestMode(context)
    from minotaurus_editor.window.puzzles.mode import PuzzlesMode

    return PuzzlesMode(context)


class Modes(QObject):
    """Switches between the modes, and shows the docks of the active one."""

    entered = Signal(str)

    def __init__(self, window: QMainWindow, context: Context, inspection: Inspection) -> None:
        super().__init__(window)
        self._window = window
        self._context = context
        self.design = DesignMode(context, inspection)
        self.current: Mode = self.design
        self.docks = Docks(window, DESIGN, self.design.panels())
        self.design.proposal.shown.connect(partial(self.docks.give_room, self.design.problems))
        self._made: dict[str, tuple[Mode, Docks]] = {DESIGN: (self.design, self.docks)}

    def enter(self, name: str) -> Mode:
        """Make the mode of this name the active one, and return it."""
        if name not in self._made:
            mode = create_mode(name, self._context)
            self._made[name] = mode, Docks(self._window, name, mode.panels())
        mode, docks = self._made[name]
        if not mode.active:
            if self.current.active:
                self.current.leave()
                self.docks.hide()
            self.current = mode
            self.docks = docks
            docks.show()
            self.entered.emit(name)
            mode.enter()
        return mode


class _Scroller(QScrollArea):
    """Lets a small window scroll a panel, and otherwise asks for the room that the panel would."""

    def __init__(self, panel: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self._panel = panel
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(panel)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().viewportEvent(event)

    def sizeHint(self) -> QSize:
        return self._panel.sizeHint()

    def minimumSizeHint(self) -> QSize:
        least = self._panel.minimumSizeHint() + QSize(self.verticalScrollBar().sizeHint().width(), 0)
        return QSize(least.width(), min(least.height(), _NEVER_SCROLLED))


class Docks:
    """The docks that hold one mode's panels."""

    def __init__(self, window: QMainWindow, mode: str, panels: list[Panel]) -> None:
        self._window = window
        self._key = f"panels/{mode}"
        self._panels = panels
        self._names = [f"{mode}/{panel.title}" for panel in panels]
        self.all = [QDockWidget(panel.title, window) for panel in panels]
        self._aside: list[QDockWidget] = []
        """Those that are hidden for the moment, and not by the user."""
        for dock, panel in zip(self.all, panels, strict=True):
            dock.setAllowedAreas(Area.LeftDockWidgetArea | Area.RightDockWidgetArea)
            dock.setFeatures(dock.features() & ~QDockWidget.DockWidgetFeature.DockWidgetFloatable)
            dock.setTitleBarWidget(label(panel.title, "panel"))
            dock.setWidget(_Scroller(panel.widget))

    def show(self) -> None:
        """Show the docks where the user last left them."""
        for dock, name in zip(self.all, self._names, strict=True):
            dock.setObjectName(name)
        self.reset()
        match settings.read(self._key, list[object]()):
            case [names, str(state)] if names == self._names:
                self._window.restoreState(QByteArray.fromBase64(state.encode()))

    def reset(self) -> None:
        """Put every dock back in its usual place."""
        for dock, panel in zip(self.all, self._panels, strict=True):
            self._window.addDockWidget(Area.LeftDockWidgetArea if panel.left else Area.RightDockWidgetArea, dock)
            dock.show()
        if self.all:
            self._window.resizeDocks(self.all, [panel.width for panel in self._panels], Qt.Orientation.Horizontal)
        self.share_height()

    def share_height(self) -> None:
        """The top panel of each side takes all the height that the others do not need."""
        heights = []
        sides_begun: set[bool] = set()
        for panel in self._panels:
            heights.append(1 if panel.left in sides_begun else self._window.height())
            sides_begun.add(panel.left)
        if heights:
            self._window.resizeDocks(self.all, heights, Qt.Orientation.Vertical)

    def give_room(self, panel: QWidget, needs_room: bool) -> None:
        """Show a panel alone on its side of the window, for as long as it needs the room."""
        own = next(dock for dock in self.all if dock.isAncestorOf(panel))
        # The panel has to shrink before the others come back, or together they would stretch a small window.
        for part in panel, *own.findChildren(_Scroller):
            part.updateGeometry()
        self._bring_back()
        if needs_room:
            own.show()
            side_of = self._window.dockWidgetArea
            self._aside = [it for it in self.all if it is not own and it.isVisible() and side_of(it) == side_of(own)]
            for dock in self._aside:
                dock.hide()

    def _bring_back(self) -> None:
        while self._aside:
            self._aside.pop().show()

    def remember(self) -> None:
        """Store the docks' places in the settings."""
        self._bring_back()
        state = bytes(self._window.saveState().toBase64().data()).decode()
        settings.write(self._key, [self._names, state])

    def hide(self) -> None:
        """Remember the docks' places, and take them out of the window."""
        self.remember()
        for dock in self.all:
            self._window.removeDockWidget(dock)
            # Qt saves removed panels too. Found by name, they would come back in other modes and stretch the window.
            dock.setObjectName("")
