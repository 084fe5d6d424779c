"""Drawing the labyrinth and setting up a position."""

from minotaurus_editor.window.menus import load
from minotaurus_editor.window.modes import DESIGN_PANELS, Mode, Panel


class DesignMode(Mode):
    def panels(self) -> list[Panel]:
        return [Panel(title, load(widget)(self.window)) for title, widget in DESIGN_PANELS]
