"""The one table of actions. It makes the menus, the toolbar, the shortcuts and their list."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Action:
    name: str
    text: str
    run: str
    """A function of the window, as "module:function" within this package, imported on first use."""
    keys: str = ""
    """Shortcuts, parted by spaces."""
    icon: str = ""
    tip: str = ""
    modes: tuple[str, ...] = ()
    """It works only in these; by default in all."""
    argument: str | None = None
    """Passed after the window."""
    checkable: bool = False
    group: str = ""
    """Of the actions in a group, one is checked."""
    during_drag: bool = False
    """Other actions first break off a drag on the board."""


@dataclass(frozen=True)
class Submenu:
    text: str
    entries: "list[Entry] | str"
    """Or a function of the window and the menu, which fills it each time that it opens."""


SEPARATOR = None
Entry = Action | Submenu | None

# fmt: off
MENUS: dict[str, list[Entry]] = {
    "&File": [
        Action("open", "&Open…", "commands.files:choose_and_open", "Ctrl+O", "open"),
        SEPARATOR,
        Action("save", "&Save", "commands.files:save", "Ctrl+S", "save"),
        Action("save_as", "Save &as…", "commands.files:save_as", "Ctrl+Shift+S"),
        SEPARATOR,
        Action("import", "&Import a maze…", "import_dialog:import_maze", icon="import"),
        Submenu("&Export", [
            Action("export_stencil", "&Stencil or build map (PDF, SVG)…", "printing.commands:export_stencil", "Ctrl+E"),
            Action("export_picture", "&Picture (PNG)…", "printing.commands:export_picture"),
            Action("export_parts", "Parts &list (BrickLink, Rebrickable)…", "printing.commands:show_parts"),
        ]),
        Action("print", "&Print…", "printing.commands:print_stencil", "Ctrl+P", "print"),
        SEPARATOR,
        Action("quit", "&Quit", "commands.files:close", "Ctrl+Q"),
    ],
    "&Edit": [
        Action("undo", "&Undo", "commands.editing:undo", "Ctrl+Z", "undo"),
        Action("redo", "&Redo", "commands.editing:redo", "Ctrl+Shift+Z Ctrl+Y", "redo"),
    ],
    "&Board": [
        Action("parts", "&Parts…", "printing.commands:show_parts", icon="bricks"),
    ],
    "&Game": [
    ],
    "&View": [
        Action("zoom_in", "Zoom &in", "commands.viewing:zoom_in", "Ctrl++ Ctrl+=", "zoom-in"),
        Action("zoom_out", "Zoom &out", "commands.viewing:zoom_out", "Ctrl+-", "zoom-out"),
        Action("fit", "&Fit the board", "commands.viewing:fit", "Ctrl+0", "fit"),
        SEPARATOR,
        Submenu("&Panels", "commands.viewing:fill_panels_menu"),
        Submenu("&Theme", [
            Action(f"theme_{name}", text, "commands.viewing:choose_theme", argument=name, group="theme")
            for name, text in [("system", "As the &system"), ("light", "&Light"), ("dark", "&Dark")]
        ]),
    ],
}

TOOLBAR_LEFT = ["open", "save", "print", SEPARATOR, "undo", "redo"]
TOOLBAR_RIGHT = ["zoom_out", "zoom_in", "fit"]
# fmt: on
