"""The one table of actions, which makes the menus, the toolbar, the shortcuts and their list."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QMainWindow,
    QMenu,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from minotaurus_editor.window import settings
from minotaurus_editor.window.context import PUZZLES, Context
from minotaurus_editor.window.forms import board, rules
from minotaurus_editor.window.frame.modes import MODES, Modes
from minotaurus_editor.window.frame.toolbar import add_toolbar
from minotaurus_editor.window.labyrinths import gallery
from minotaurus_editor.window.overlays import OVERLAYS, Overlays
from minotaurus_editor.window.printing.export import export_model, export_picture
from minotaurus_editor.window.saving import files
from minotaurus_editor.window.toolkit import dialogs, icons, theme
from minotaurus_editor.window.toolkit.widgets import STRETCH, button, configured, fill, row

if TYPE_CHECKING:
    from minotaurus_editor.window.puzzles.mode import PuzzlesMode

Key = QKeySequence.StandardKey

SEPARATOR = None

_ZOOM_STEP = 1.4
_THEMES = {theme.SYSTEM: "As the &system", "light": "&Light", "dark": "&Dark"}
_IN_A_GAME = [
    ("Roll; pause the bots, or let them play", "Space"),
    ("Enter what a real die shows", "Its number, W, M or J"),
    ("Go to the next piece; the next dot", "P; N"),
    ("Hint", "H"),
]
_ON_THE_BOARD = [
    ("Move the cursor; with Ctrl, five spaces", "Arrows"),
    ("Click at the cursor", "Space or Enter"),
    ("Drag, until Shift is let go", "Shift+Arrows"),
    ("Erase", "Delete, or right-click"),
    ("Turn a wall or the selection", "R"),
    ("Break off a drag", "Esc"),
    ("Zoom at the pointer", "Wheel"),
    ("Move the board", "Space+drag, Ctrl+drag or middle-drag"),
]


class Menu(QMenu):
    """A menu that keeps a flat list of all its actions."""

    def __init__(self, window: QWidget, title: str, entries: "Sequence[QAction | Menu | None]", name: str) -> None:
        """An entry that is None is a separator. With a name, it has the icon of that name, for the toolbar."""
        super().__init__(title, window)
        self.contents: list[QAction] = []
        """Its actions, with those of its submenus."""
        for entry in entries:
            if isinstance(entry, Menu):
                self.addMenu(entry)
                self.contents += entry.contents
            elif entry:
                self.addAction(entry)
                self.contents.append(entry)
            else:
                self.addSeparator()
        if name:
            self.contents.append(self.menuAction())
            self.menuAction().setObjectName(name)
            icons.set_icon(self.menuAction(), name)


def add_actions(window: QMainWindow, context: Context, modes: Modes, overlays: Overlays) -> dict[str, QAction]:
    """Give the window its menus and its toolbar. Returns every action by its name."""
    act = context.action
    canvas = context.canvas
    design = modes.design
    mode_group = QActionGroup(window)
    theme_group = QActionGroup(window)
    overlay_group = QActionGroup(window)
    overlay_group.setExclusive(False)

    def menu(title: str, *entries: QAction | Menu | None, name: str = "") -> Menu:
        return Menu(window, title, entries, name)

    def filled_when_opened(title: str, fill_menu: Callable[[QMenu], None]) -> Menu:
        submenu = menu(title)
        submenu.aboutToShow.connect(submenu.clear)
        submenu.aboutToShow.connect(lambda: fill_menu(submenu))
        return submenu

    def of_design(*prefixes: str) -> list[QAction]:
        return [action for name, action in design.actions.items() if name.startswith(prefixes)]

    def puzzles() -> "PuzzlesMode":
        return cast("PuzzlesMode", modes.enter(PUZZLES))

    def undo() -> None:
        context.notices.withdraw_fleeting()
        context.document.undo_stack.undo()

    def fill_panels_menu(panels: QMenu) -> None:
        panels.addActions([dock.toggleViewAction() for dock in modes.docks.all])
        panels.addSeparator()
        panels.addAction("&Put the panels back").triggered.connect(lambda: modes.docks.reset())

    # fmt: off
    menus: list[Menu] = [
        menu("&File",
            act("new", "&New…", lambda: gallery.new_labyrinth(context, design.begin_drawing), "Ctrl+N", "new",
                "New labyrinth", standard=Key.New),
            act("open", "&Open…", lambda: gallery.open_labyrinth(context, design.begin_drawing), "Ctrl+O", "open",
                standard=Key.Open),
            SEPARATOR,
            act("save", "&Save", lambda: files.save(context), "Ctrl+S", "save", standard=Key.Save),
            act("save_as", "Save &as…", lambda: files.save_as(context), "Ctrl+Shift+S", standard=Key.SaveAs),
            SEPARATOR,
            act("import", "&Import a maze…", lambda: files.import_maze(context), icon="import"),
            menu("&Export",
                act("export_stencil", "In&structions, stencil or map…", lambda: _print(context, True), "Ctrl+E"),
                act("export_picture", "&Picture (PNG)…", lambda: export_picture(context)),
                act("export_model", "3D &model (LDraw)…", lambda: export_model(context)),
            ),
            act("print", "&Print…", lambda: _print(context, False), "Ctrl+P", "print", standard=Key.Print),
            act("build_along", "&Build along…", lambda: _build_along(context), "Ctrl+B", "bricks"),
            SEPARATOR,
            act("quit", "&Quit", window.close, "Ctrl+Q", standard=Key.Quit),
        ),
        menu("&Edit",
            act("undo", "&Undo", undo, "Ctrl+Z", "undo", standard=Key.Undo),
            act("redo", "&Redo", context.document.undo_stack.redo, "Ctrl+Shift+Z Ctrl+Y", "redo", standard=Key.Redo),
            SEPARATOR, *of_design("cut", "copy", "paste", "select_all"),
            SEPARATOR, *of_design("rotate", "flip_"),
        ),
        menu("&Board",
            act("surprise", "Surprise &me…", lambda: _surprise(context), icon="surprise"),
            act("complete", "C&omplete the design…", lambda: _complete(context)),
            act("repair", "R&epair the design", context.propose_repair, tip="Make it valid, buildable and fair"),
            SEPARATOR,
            act("name", "&Name and description…", lambda: board.edit_name(context), "F2"),
            act("resize", "&Resize…", lambda: board.resize_board(context), icon="resize"),
            design.tracing.action,
            SEPARATOR,
            act("parts", "&Parts…", design.bricks.show_parts, icon="bricks"),
        ),
        menu("&Game",
            act("rules", "&House rules…", lambda: rules.edit_rules(context), "Ctrl+U", "rules"),
            act("solve_by_hand", "Solve this puzzle by h&and", lambda: puzzles().solve_document()),
            act("check_puzzle", "Check my &puzzle", lambda: puzzles().check(), icon="puzzles"),
        ),
        menu("&View",
            act("zoom_in", "Zoom &in", lambda: canvas.zoom(_ZOOM_STEP), "Ctrl++ Ctrl+=", "zoom-in",
                standard=Key.ZoomIn),
            act("zoom_out", "Zoom &out", lambda: canvas.zoom(1 / _ZOOM_STEP), "Ctrl+-", "zoom-out",
                standard=Key.ZoomOut),
            act("fit", "&Fit the board", canvas.fit, "Ctrl+0", "fit"),
            SEPARATOR,
            menu("&Show", *(
                act(f"show_{name}", text, partial(overlays.toggle, name), f"Alt+{number}", tip=legend,
                    group=overlay_group) for number, (name, (text, legend)) in enumerate(OVERLAYS.items(), 1)
            ), name="show"),
            filled_when_opened("&Panels", fill_panels_menu),
            menu("&Theme", *(
                act(f"theme_{name}", text, partial(_choose_theme, window, name), group=theme_group)
                for name, text in _THEMES.items()
            )),
        ),
        menu("&Help",
            act("manual", "&Manual", lambda: _show_manual(window)),
            act("how_to_play", "&How to play", lambda: _show_how_to_play(context), "Shift+F1", "rules"),
            act("shortcuts", "&Keyboard shortcuts", lambda: _show_shortcuts(window, groups), "F1", "help",
                standard=Key.HelpContents),
            act("about", "&About", lambda: _show_about(window)),
        ),
    ]
    # These have buttons that are always in sight, so they need no place in a menu. Their keys work all the same.
    buttons = {
        "Modes": [
            act(f"mode_{name}", name.capitalize(), partial(modes.enter, name), f"Ctrl+{number}", name, tip,
                group=mode_group) for number, (name, tip) in enumerate(MODES.items(), 1)
        ],
        "Tools": of_design("tool_", "paint_", "symmetry_", "next_symmetry"),
    }
    # fmt: on
    for each in menus:
        window.menuBar().addMenu(each)
    for group in buttons.values():
        window.addActions(group)
    groups = buttons | {each.title().replace("&", ""): each.contents for each in menus}
    actions = {action.objectName(): action for group in groups.values() for action in group}
    for name in OVERLAYS:
        actions[f"show_{name}"].setChecked(name in overlays.shown)
    actions.get(f"theme_{settings.read('theme', '')}", actions["theme_system"]).setChecked(True)
    modes.entered.connect(lambda name: actions[f"mode_{name}"].setChecked(True))
    add_toolbar(window, actions, context.document)
    return actions


def _surprise(context: Context) -> None:
    from minotaurus_editor.window.forms.generator import surprise  # The generator loads slowly.

    surprise(context)


def _complete(context: Context) -> None:
    from minotaurus_editor.window.forms.generator import complete

    complete(context)


def _print(context: Context, exporting: bool = False, card: bool = False) -> None:
    from minotaurus_editor.window.printing.print_dialog import show_print_dialog  # Qt's printing loads slowly.

    show_print_dialog(context, exporting, card)


def _build_along(context: Context) -> None:
    from minotaurus_editor.window.printing.build_along import build_along

    build_along(context)


def _show_how_to_play(context: Context) -> None:
    from minotaurus_editor.window.frame.how_to_play import show_how_to_play

    show_how_to_play(context, partial(_print, context, card=True))


def _show_manual(window: QWidget) -> None:
    from minotaurus_editor.window.frame.manual import show_manual

    show_manual(window)


def _choose_theme(window: QWidget, name: str) -> None:
    settings.write("theme", name)
    theme.apply(name)
    icons.refresh(window)


def _show_shortcuts(window: QWidget, actions: Mapping[str, Sequence[QAction]]) -> None:
    def keys(action: QAction) -> str:
        names = [each.toString(QKeySequence.SequenceFormat.NativeText) for each in action.shortcuts()]
        # Some systems also bind special keys such as "Save", which few keyboards have.
        alternatives = [name for name in names[1:] if "+" in name]
        return " or ".join(names[:1] + alternatives[:1])

    groups = {"On the board": _ON_THE_BOARD, "In a game": _IN_A_GAME}
    for title, members in actions.items():
        if entries := [(action.iconText().rstrip("…"), keys(action)) for action in members if keys(action)]:
            groups[title] = entries
    table = configured(QTreeWidget(), columnCount=2, headerHidden=True, rootIsDecorated=False, itemsExpandable=False)
    table.setAccessibleName("Keyboard shortcuts")
    for name, entries in groups.items():
        group = QTreeWidgetItem(table, [name])
        bold = group.font(0)
        bold.setBold(True)
        group.setFont(0, bold)
        group.addChildren([QTreeWidgetItem(list(entry)) for entry in entries])
    table.expandAll()
    table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
    dialog = configured(QDialog(window), windowTitle="Keyboard shortcuts")
    fill(dialog, table, row(STRETCH, button("Close", dialog.accept)), margin=16, spacing=12)
    dialog.resize(640, 600)
    dialogs.run(dialog)


def _show_about(window: QWidget) -> None:
    from importlib.metadata import version

    text = (
        f"{dialogs.APPLICATION_NAME} {version('minotaurus-workshop')}\n\n"
        "Design, print and solve labyrinths for the board game Minotaurus.\n\n"
        "An unofficial fan tool under the MIT licence. The LEGO Group does not sponsor or endorse it."
    )
    dialogs.ask(window, text, "Close")
