"""The entries of the File and Board menus."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from minotaurus.errors import MinotaurusError
from minotaurus.game.moves import Turn
from minotaurus.game.position import Position
from minotaurus_editor.drawing.lettering import ensure_application
from minotaurus_editor.drawing.picture import picture, write_png
from minotaurus_editor.window import dialogs
from minotaurus_editor.window.printing import saving
from minotaurus_editor.window.printing.bricks_panel import BricksPanel
from minotaurus_editor.window.printing.parts_dialog import PartsDialog
from minotaurus_editor.window.printing.print_dialog import PrintDialog
from minotaurus_editor.window.widgets import sentence

if TYPE_CHECKING:
    from minotaurus_editor.window.main_window import MainWindow


def print_stencil(window: "MainWindow", exporting: bool = False) -> None:
    try:
        ensure_application()
    except MinotaurusError as error:
        dialogs.show_error(window, sentence(str(error)))
        return
    dialogs.run(PrintDialog(window, exporting))


def export_stencil(window: "MainWindow") -> None:
    print_stencil(window, exporting=True)


def export_picture(
    window: "MainWindow", position: Position | None = None, caption: str = "", line: Sequence[Turn] = ()
) -> None:
    """By default the position that the board shows."""
    shown, title = position or window.canvas.position, saving.title_of(window)
    if path := saving.export(
        window, window, "PNG", ".png", lambda to: write_png(to, picture(shown, title, caption, line))
    ):
        window.notices.post(f"Saved {path.name}.", topic="export")


def show_parts(window: "MainWindow") -> None:
    dialogs.run(PartsDialog(window))
    for panel in window.findChildren(BricksPanel):
        panel.recount()
