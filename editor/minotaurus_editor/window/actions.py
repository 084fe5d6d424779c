"""The one table of actions. It makes the menus, the toolbar, the shortcuts and their list."""

from dataclasses import dataclass
from typing import Any

from minotaurus.design import symmetry
from minotaurus_editor.window.modes import DESIGN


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

    @property
    def caption(self) -> str:
        return self.text.replace("&", "").rstrip("…")


@dataclass(frozen=True)
class Submenu:
    text: str
    entries: "list[Entry] | str"
    """Or a function of the window and the menu, which fills it each time that it opens."""
    name: str = ""
    """With one, it has the icon of that name and can stand in the toolbar."""


SEPARATOR = None
Entry = Action | Submenu | None


def _designing(name: str, text: str, function: str, keys: str = "", icon: str = "", **more: Any) -> Action:
    return Action(name, text, f"design.commands:{function}", keys, icon, modes=(DESIGN,), **more)


# fmt: off
TOOLS = {
    "brush": ("&Brush", "B", "Paint space by space"),
    "line": ("&Line", "L", "Draw a straight line"),
    "rectangle": ("B&ox", "O", "Draw a rectangle"),
    "fill": ("&Fill", "F", "Fill joined spaces of one kind"),
    "eraser": ("&Eraser", "E", "Clear spaces back to green"),
    "select": ("&Select", "S", "Select a part, to move, copy, rotate or flip it"),
    "wall": ("&Walls", "W", "Place and move the design's grey walls"),
    "pieces": ("&Pieces", "P", "Set up a position: drag heroes, the Minotaur and walls"),
}
_PAINTS = {
    "hedge": ("&Hedge", "#"), "green": ("&Green", "."), "temple": ("&Temple", "T"), "off": ("&Off the board", "~"),
    "block": ("Starting &block (again: next team)", "rbyw"), "area": ("Coloured &area (again: next team)", "RBYW"),
}
_SYMMETRIES = {
    symmetry.NONE: "&Off", symmetry.LEFT_RIGHT: "&Left and right", symmetry.TOP_BOTTOM: "&Top and bottom",
    symmetry.BOTH: "&Both mirrors", symmetry.HALF_TURN: "&Half turn", symmetry.QUARTER_TURN: "&Quarter turn",
}
OVERLAYS = {
    "routes": ("Shortest &routes", "Each line is a team's shortest route home."),
    "distance": ("&Distance to home", "The steps home from each space. Choose the team in the Teams table."),
    "chokepoints": ("&Chokepoints", "A disc marks any space that all of a team's routes must pass."),
    "forbidden": ("Where a wall is &forbidden", "A red bar marks any place where a wall would cut a team off."),
    "reach": ("The &Minotaur's reach", "The Minotaur can catch a hero within the orange line on its next move."),
    "coordinates": ("C&oordinates", ""),
}

MENUS: dict[str, list[Entry]] = {
    "&File": [
        Action("new", "&New…", "forms.new:new_labyrinth", "Ctrl+N", "new", "New labyrinth"),
        Action("open", "&Open…", "commands.files:choose_and_open", "Ctrl+O", "open"),
        Submenu("Open &recent", "commands.files:fill_recent_menu"),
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
        SEPARATOR,
        _designing("cut", "Cu&t", "cut", "Ctrl+X", "cut"),
        _designing("copy", "&Copy", "copy", "Ctrl+C", "copy", tip="Copy, as text that can go into a message"),
        _designing("paste", "&Paste", "paste", "Ctrl+V", "paste"),
        _designing("select_all", "Select &all", "select_all", "Ctrl+A"),
        SEPARATOR,
        _designing("rotate", "R&otate", "transform", "Ctrl+R", "rotate", argument="Rotate"),
        _designing("flip_across", "Flip &left to right", "transform", "X", "flip-across", argument="Flip across"),
        _designing("flip_down", "Flip top to &bottom", "transform", "Y", "flip-down", argument="Flip down"),
    ],
    "&Tools": [
        *(
            _designing(f"tool_{name}", text, "choose_tool", keys, name, tip=tip, argument=name, group="tool")
            for name, (text, keys, tip) in TOOLS.items()
        ),
        SEPARATOR,
        Submenu("P&aint", [
            _designing(f"paint_{name}", text, "choose_sign", str(number), argument=signs)
            for number, (name, (text, signs)) in enumerate(_PAINTS.items(), 1)
        ]),
        Submenu("S&ymmetry", [
            *(
                _designing(f"symmetry_{name}", text, "choose_symmetry", "", f"symmetry-{name}", argument=name,
                           group="symmetry")
                for name, text in _SYMMETRIES.items()
            ),
            SEPARATOR,
            _designing("next_symmetry", "&Next symmetry", "next_symmetry", "M"),
        ]),
    ],
    "&Board": [
        Action("surprise", "Surprise &me…", "commands.generating:surprise", icon="surprise"),
        Action("complete", "C&omplete the design…", "commands.generating:complete"),
        SEPARATOR,
        Action("name", "&Name and description…", "forms.naming:edit_name", "F2"),
        Action("resize", "&Resize…", "forms.resize:resize_board", icon="resize"),
        SEPARATOR,
        Action("parts", "&Parts…", "printing.commands:show_parts", icon="bricks"),
    ],
    "&Game": [
        Action("rules", "&House rules…", "forms.rules:edit_rules", "Ctrl+U", "rules"),
        Action("reset_position", "Everything back to the &start", "design.commands:reset_position"),
        SEPARATOR,
        Action("solve_by_hand", "Solve this puzzle by h&and", "puzzles.mode:solve_by_hand"),
        Action("check_puzzle", "Check my &puzzle", "puzzles.mode:check_puzzle", icon="puzzles"),
        Action("compose", "&Compose puzzles…", "puzzles.mode:compose"),
        Action("book", "Print a &book of puzzles…", "puzzles.mode:print_book"),
    ],
    "&View": [
        Action("zoom_in", "Zoom &in", "commands.viewing:zoom_in", "Ctrl++ Ctrl+=", "zoom-in"),
        Action("zoom_out", "Zoom &out", "commands.viewing:zoom_out", "Ctrl+-", "zoom-out"),
        Action("fit", "&Fit the board", "commands.viewing:fit", "Ctrl+0", "fit"),
        SEPARATOR,
        Submenu("&Show", [
            Action(f"show_{name}", text, "commands.viewing:toggle_overlay", f"Alt+{number}", tip=legend, argument=name,
                   checkable=True)
            for number, (name, (text, legend)) in enumerate(OVERLAYS.items(), 1)
        ], "show"),
        Submenu("&Panels", "commands.viewing:fill_panels_menu"),
        Submenu("&Theme", [
            Action(f"theme_{name}", text, "commands.viewing:choose_theme", argument=name, group="theme")
            for name, text in [("system", "As the &system"), ("light", "&Light"), ("dark", "&Dark")]
        ]),
    ],
    "&Help": [
        Action("shortcuts", "&Keyboard shortcuts", "forms.help:show_shortcuts", "F1", "help"),
        Action("about", "&About", "forms.help:show_about"),
    ],
}

TOOLBAR_LEFT = ["new", "open", "save", "print", SEPARATOR, "undo", "redo"]
TOOLBAR_RIGHT = ["rules", "show", SEPARATOR, "zoom_out", "zoom_in", "fit"]
TOOLBAR_NAMED = ["rules", "show"]
"""Those whose icons would not be understood without their names."""
# fmt: on
