"""The entries of the menus that belong to design mode."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtGui import QGuiApplication

from minotaurus.board.layout import MIN_SIDE, Layout
from minotaurus.design import reshaping
from minotaurus.design.reshaping import Clip
from minotaurus.design.strokes import Box
from minotaurus.design.symmetry import SYMMETRIES
from minotaurus.errors import MinotaurusError
from minotaurus.files.project import Project, Setup
from minotaurus_editor.window.commands.files import open_project
from minotaurus_editor.window.design.mode import DesignMode
from minotaurus_editor.window.main_window import MainWindow
from minotaurus_editor.window.modes import DESIGN
from minotaurus_editor.window.widgets import sentence

_TRANSFORMS = {
    "Rotate": (Clip.rotated, reshaping.rotated),
    "Flip across": (Clip.flipped_across, reshaping.flipped_across),
    "Flip down": (Clip.flipped_down, reshaping.flipped_down),
}


def choose_tool(window: MainWindow, name: str) -> None:
    _design(window).choose_tool(name)


def choose_sign(window: MainWindow, signs: str) -> None:
    """Of several, the one after the present."""
    mode = _design(window)
    mode.choose_sign(_next(signs, mode.paints.sign))


def choose_symmetry(window: MainWindow, name: str) -> None:
    _design(window).choose_symmetry(name)
    window.canvas.setFocus()


def next_symmetry(window: MainWindow) -> None:
    usable = [name for name in SYMMETRIES if window.action(f"symmetry_{name}").isEnabled()]
    choose_symmetry(window, _next(usable, _design(window).paints.symmetry))


def select_all(window: MainWindow) -> None:
    choose_tool(window, "select")
    _design(window).selection.select(Box.of(window.document.project.layout))


def copy(window: MainWindow) -> None:
    selection = _design(window).selection
    QGuiApplication.clipboard().setText(selection.cutting.text)
    if not selection.box:
        window.notices.post("The whole board is copied as text, ready to paste into a message.")


def cut(window: MainWindow) -> None:
    selection = _design(window).selection
    if selection.box:
        copy(window)
        selection.clear("Cut")
    else:
        window.notices.post("Nothing is selected. Drag over a part of the board with the Select tool.")


def paste(window: MainWindow) -> None:
    try:
        cutting = Clip.parse(QGuiApplication.clipboard().text())
    except MinotaurusError as error:
        window.notices.post(sentence(str(error)))
        return
    choose_tool(window, "select")
    _design(window).selection.paste(cutting)
    layout, height, width = window.document.project.layout, len(cutting.rows), len(cutting.rows[0])
    if height > layout.height or width > layout.width:
        whole = {
            "Open it by itself": lambda: open_project(window, Project(layout=Layout.from_grid(cutting.text)), True)
        }
        window.notices.post("The piece is larger than this board.", whole if min(height, width) >= MIN_SIDE else None)


def transform(window: MainWindow, text: str) -> None:
    """The selection, or else the whole board."""
    of_cutting, of_project = _TRANSFORMS[text]
    selection = _design(window).selection
    if selection.box:
        selection.transform(of_cutting, text)
    else:
        window.document.edit(of_project(window.document.settled), text)


def reset_position(window: MainWindow) -> None:
    project = window.document.settled
    window.document.edit(replace(project, setup=Setup(players=project.setup.players), moves=()), "Reset the position")


def _design(window: MainWindow) -> DesignMode:
    mode = window.set_mode(DESIGN)
    assert isinstance(mode, DesignMode)
    return mode


def _next(choices: Sequence[str], present: str) -> str:
    return choices[(choices.index(present) + 1) % len(choices)] if present in choices else choices[0]
