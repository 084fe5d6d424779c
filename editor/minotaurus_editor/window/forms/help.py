"""The list of shortcuts, made from the table of actions, and the About box."""

from importlib.metadata import version

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QHeaderView, QTreeWidget, QTreeWidgetItem

from minotaurus_editor.window import dialogs
from minotaurus_editor.window.main_window import MainWindow
from minotaurus_editor.window.widgets import STRETCH, button, configured, fill, row

_ON_THE_BOARD = [
    ("Move the cursor; with Ctrl, five spaces", "Arrows"),
    ("Click", "Space or Enter"),
    ("Drag, until Shift is let go", "Shift+Arrows"),
    ("Erase", "Delete, or right-click"),
    ("Turn a wall or the selection", "R"),
    ("Break off a drag", "Esc"),
    ("Zoom at the pointer", "Wheel"),
    ("Move the board", "Middle-drag, or Ctrl+drag"),
]


def show_shortcuts(window: MainWindow) -> None:
    groups = {"On the board": _ON_THE_BOARD}
    for menu, actions in window.menus.by_menu.items():
        groups[menu] = [(action.caption, _keys(window.action(action.name))) for action in actions if action.keys]
    table = configured(QTreeWidget(), columnCount=2, headerHidden=True, rootIsDecorated=False, itemsExpandable=False)
    for title, entries in groups.items():
        if entries:
            group = QTreeWidgetItem(table, [title])
            bold = group.font(0)
            bold.setBold(True)
            group.setFont(0, bold)
            group.addChildren([QTreeWidgetItem(list(entry)) for entry in entries])
    table.expandAll()
    table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
    dialog = configured(QDialog(window), windowTitle="Keyboard shortcuts")
    fill(dialog, table, row(STRETCH, button("Close", dialog.accept)), margin=16, spacing=12)
    dialog.resize(580, 600)
    dialogs.run(dialog)


def _keys(action: QAction) -> str:
    return " or ".join(keys.toString(QKeySequence.SequenceFormat.NativeText) for keys in action.shortcuts())


def show_about(window: MainWindow) -> None:
    text = (
        f"{dialogs.APPLICATION_NAME} {version('minotaurus-workshop')}\n\n"
        "Design, print and solve labyrinths for the board game Minotaurus.\n\n"
        "An unofficial fan tool under the MIT licence. The LEGO Group does not sponsor or endorse it."
    )
    dialogs.ask(window, text, "Close")
