"""Drawing the labyrinth and setting up a position."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QKeySequence, QPainter

from minotaurus.board import HEDGE, MIN_SIDE, Layout
from minotaurus.design import (
    BOTH,
    HALF_TURN,
    LEFT_RIGHT,
    NO_SYMMETRY,
    QUARTER_TURN,
    TOP_BOTTOM,
    Box,
    Clip,
    design_position,
    flipped_across,
    flipped_down,
    rotated,
)
from minotaurus.errors import MinotaurusError
from minotaurus.files import Project
from minotaurus_editor.drawing.shapes import pen
from minotaurus_editor.drawing.style import faded
from minotaurus_editor.window.context import DESIGN, Context, Mode, Panel, Tool
from minotaurus_editor.window.design.problems import ProblemsPanel
from minotaurus_editor.window.design.proposal import ProposalView
from minotaurus_editor.window.design.teams import TeamsPanel
from minotaurus_editor.window.design.toolbox import Toolbox
from minotaurus_editor.window.design.tracing import Tracing
from minotaurus_editor.window.overlays import Inspection
from minotaurus_editor.window.printing.bricks_panel import BricksPanel
from minotaurus_editor.window.saving.files import bring, start_labyrinth
from minotaurus_editor.window.toolkit import dialogs
from minotaurus_editor.window.toolkit.widgets import sentence
from minotaurus_editor.window.tools.drawing import Brush, DrawingTool, Eraser, Fill, Line, Paints, Rectangle
from minotaurus_editor.window.tools.features import PassageTool, ShelterTool
from minotaurus_editor.window.tools.pieces import PiecesTool
from minotaurus_editor.window.tools.selection import Selection
from minotaurus_editor.window.tools.walls import WallTool, paint_footprint

Key = QKeySequence.StandardKey

# fmt: off
_TOOLS = {
    "brush": ("&Brush", "B", "Paint space by space"),
    "line": ("&Line", "L", "Draw a straight line"),
    "rectangle": ("B&ox", "O", "Draw a rectangle"),
    "fill": ("&Fill", "F", "Fill joined spaces of one kind"),
    "eraser": ("&Eraser", "E", "Clear spaces back to green"),
    "select": ("&Select", "S", "Select a part, to move, copy, rotate or flip it"),
    "wall": ("&Walls", "W", "Place and move the design's grey walls"),
    "pieces": ("&Pieces", "P", "Set up a position: drag heroes, Minotaurs and walls"),
    "passage": ("Passa&ge", "U", "Join two spaces by a secret passage, underground"),
    "shelter": ("S&helter", "H", "Mark spaces where a hero is safe from the Minotaur"),
}
_PAINTS = {
    "hedge": ("&Hedge", "#"), "green": ("&Green", "."), "temple": ("&Temple", "T"), "off": ("&Off the board", "~"),
    "block": ("Starting &block (again: next team)", "rbyw"), "area": ("Coloured &area (again: next team)", "RBYW"),
}
_SYMMETRIES = {
    NO_SYMMETRY: "&Off", LEFT_RIGHT: "&Left and right", TOP_BOTTOM: "&Top and bottom",
    BOTH: "&Both mirrors", HALF_TURN: "&Half turn", QUARTER_TURN: "&Quarter turn",
}
# fmt: on


class DesignMode(Mode):
    """The mode in which a labyrinth is drawn. It owns the tools, their actions and the panels beside the board."""

    def __init__(self, context: Context, inspection: Inspection) -> None:
        super().__init__(context)
        self._inspection = inspection
        self.paints = paints = Paints()
        self.selection = Selection(context)
        self.tools: dict[str, Tool] = {
            "brush": Brush(context, paints),
            "line": Line(context, paints),
            "rectangle": Rectangle(context, paints),
            "fill": Fill(context, paints),
            "eraser": Eraser(context, paints),
            "select": self.selection,
            "wall": WallTool(context, paints),
            "pieces": PiecesTool(context),
            "passage": PassageTool(context, paints),
            "shelter": ShelterTool(context, paints),
        }
        self._tool = "brush"
        self.tracing = Tracing(context)
        self.actions = {action.objectName(): action for action in self._make_actions()}
        self.toolbox = Toolbox(context, paints, self.actions)
        self.proposal = ProposalView(context, lambda: self.selection.box, lambda: self.bricks.falls_short)
        self.teams = TeamsPanel(context, inspection)
        self.bricks = BricksPanel(context)
        self.problems = ProblemsPanel(context, self.proposal, self.teams, self.bricks)
        self._left_selected: tuple[Layout, Box | None] | None = None
        """The layout and the selection at the time when this mode was left."""
        self.document.repair_wanted.connect(self.proposal.ask)
        self.toolbox.sign_chosen.connect(self.choose_sign)
        self.document.changed.connect(self._follow_document)

    def panels(self) -> list[Panel]:
        return [
            Panel("Tools", self.toolbox, left=True, width=236),
            Panel("Problems", self.problems),
            Panel("Teams", self.teams),
            Panel("Bricks", self.bricks),
        ]

    def activate(self) -> None:
        for action in self.actions.values():
            action.setEnabled(True)
        self.canvas.set_layer("drawing", self.tracing.paint)
        self.canvas.set_layer("guides", self._paint_guides)
        self.canvas.set_layer("problem", self.problems.paint_chosen, above_pieces=True)
        self.canvas.set_layer("proposal", self.proposal.paint, above_pieces=True)
        self._inspection.want(DESIGN, frozenset())
        self.choose_symmetry(self.paints.symmetry)
        self.choose_tool(self._tool)
        # The selection is what a repair keeps, and one may be asked for from a playtest.
        if self._left_selected and self._left_selected[0] == self.document.project.layout:
            self.selection.select(self._left_selected[1])
        self._follow_document()

    def deactivate(self) -> None:
        self._left_selected = self.document.project.layout, self.selection.box
        for action in self.actions.values():
            action.setEnabled(False)
        self._inspection.want(DESIGN, None)

    def choose_tool(self, name: str) -> None:
        """Take up one of `tools`."""
        self._tool = name
        self.actions[f"tool_{name}"].setChecked(True)
        if self.canvas.tool is not self.tools[name]:
            self.canvas.set_tool(self.tools[name])
        self._show_position()
        self.toolbox.show_tool(name)
        self.canvas.setFocus()

    def choose_sign(self, sign: str) -> None:
        """Paint with this sign of the grid from now on, with the brush if the present tool takes no paint."""
        self.paints.sign = sign
        tool = self.tools[self._tool]
        self.choose_tool(self._tool if isinstance(tool, DrawingTool) and tool.takes_paint else "brush")
        self.canvas.refresh_tool()

    def choose_symmetry(self, name: str) -> None:
        """Repeat every stroke in this symmetry from now on."""
        self.paints.symmetry = name
        self.actions[f"symmetry_{name}"].setChecked(True)
        self.toolbox.show_paints()
        self.canvas.setFocus()
        self.canvas.refresh_tool()

    def begin_drawing(self) -> None:
        """Get ready for the first hedge on an empty board, and offer the symmetry that suits its teams."""
        self.choose_tool("brush")
        self.choose_sign(HEDGE)
        self.choose_symmetry(NO_SYMMETRY)
        symmetry = HALF_TURN if len(self.document.project.layout.teams) == 2 else BOTH
        self.context.notices.post(
            "Drag on the board to plant hedges.", {"Copy them for every team": partial(self.choose_symmetry, symmetry)}
        )

    def _make_actions(self) -> list[QAction]:
        act = self.context.action
        tools = QActionGroup(self)
        symmetries = QActionGroup(self)
        # fmt: off
        return [
            act("cut", "Cu&t", self._cut, "Ctrl+X", "cut", standard=Key.Cut),
            act("copy", "&Copy", self._copy, "Ctrl+C", "copy", "Copy, as text that can go into a message",
                standard=Key.Copy),
            act("paste", "&Paste", self._paste, "Ctrl+V", "paste", standard=Key.Paste),
            act("select_all", "Select &all", self._select_all, "Ctrl+A", standard=Key.SelectAll),
            act("rotate", "R&otate", lambda: self._transform("Rotate", Clip.rotated, rotated),
                "Ctrl+R", "rotate"),
            act("flip_across", "Flip &left to right",
                lambda: self._transform("Flip across", Clip.flipped_across, flipped_across),
                "X", "flip-across"),
            act("flip_down", "Flip top to &bottom",
                lambda: self._transform("Flip down", Clip.flipped_down, flipped_down), "Y", "flip-down"),
            *(act(f"tool_{name}", text, partial(self.choose_tool, name), keys, name, tip, group=tools)
              for name, (text, keys, tip) in _TOOLS.items()),
            *(act(f"paint_{name}", text, partial(self._next_sign, signs), str(number))
              for number, (name, (text, signs)) in enumerate(_PAINTS.items(), 1)),
            *(act(f"symmetry_{name}", text, partial(self.choose_symmetry, name), "", f"symmetry-{name}",
                  group=symmetries) for name, text in _SYMMETRIES.items()),
            act("next_symmetry", "&Next symmetry", self._next_symmetry, "M"),
        ]
        # fmt: on

    def _next_sign(self, signs: str) -> None:
        self.choose_sign(_next(signs, self.paints.sign))

    def _next_symmetry(self) -> None:
        usable = [name for name in _SYMMETRIES if self.actions[f"symmetry_{name}"].isEnabled()]
        self.choose_symmetry(_next(usable, self.paints.symmetry))

    def _select_all(self) -> None:
        self.choose_tool("select")
        self.selection.select(Box.of(self.document.project.layout))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.selection.clip.text)
        if not self.selection.box:
            self.context.notices.post("The whole board is copied as text, ready to paste into a message.")

    def _cut(self) -> None:
        if self.selection.box:
            self._copy()
            self.selection.clear("Cut")
        else:
            self.context.notices.post("Nothing is selected. Drag over a part of the board with the Select tool.")

    def _paste(self) -> None:
        from minotaurus.importing import may_hold_maze

        source = dialogs.brought(QGuiApplication.clipboard().mimeData())
        try:
            clip = Clip.parse(source) if isinstance(source, str) else None
        except MinotaurusError as error:
            if not may_hold_maze(str(source).encode(errors="replace")):
                self.context.notices.post(sentence(str(error)))
                return
            clip = None
        # Signs with blanks between them would be pasted as one long column.
        if clip is None or (len(clip.rows[0]) == 1 and len(clip.rows) > len(str(source).splitlines())):
            bring(self.context, source)
            return
        self.choose_tool("select")
        self.selection.paste(clip)
        layout = self.document.project.layout
        height = len(clip.rows)
        width = len(clip.rows[0])

        def open_alone() -> None:
            start_labyrinth(self.context, Project(layout=clip.as_layout()), modified=True)

        if height > layout.height or width > layout.width:
            choices = {"Open it by itself": open_alone} if min(height, width) >= MIN_SIDE else None
            self.context.notices.post("The piece is larger than this board.", choices)

    def _transform(self, text: str, of_clip: Callable[[Clip], Clip], of_all: Callable[[Project], Project]) -> None:
        """Turn or flip the selection, or the whole board if there is none. `text` names the step for Undo."""
        if self.selection.box:
            self.selection.transform(of_clip, text)
        else:
            self.document.edit(of_all(self.document.settled), text)

    def _follow_document(self) -> None:
        if not self.active:
            return
        layout = self.document.project.layout
        self.actions[f"symmetry_{QUARTER_TURN}"].setEnabled(layout.width == layout.height)
        if self.paints.symmetry == QUARTER_TURN and layout.width != layout.height:
            self.choose_symmetry(HALF_TURN)
        self._show_position()
        self.toolbox.show_position()
        self.canvas.refresh_tool()

    def _show_position(self) -> None:
        position = self.document.position
        designed = position if self._tool == "pieces" else design_position(position)
        self.canvas.show_position(None if designed is position else designed)

    def _paint_guides(self, painter: QPainter) -> None:
        """Draw where a position has its own walls, and the axes of the symmetry."""
        for wall in self.document.position.walls - self.canvas.position.walls:
            paint_footprint(painter, wall)
        chosen = self.paints.symmetry
        layout = self.canvas.position.layout
        if chosen == NO_SYMMETRY or self._tool in ("select", "pieces"):
            return
        middle = QPointF(layout.width, layout.height) / 2
        painter.setPen(pen(faded("#ffffff", 0.7), 1.5 / self.canvas.view.scale, Qt.PenStyle.DashLine))
        if chosen in (HALF_TURN, QUARTER_TURN):
            radius = min(layout.width, layout.height) / 8
            painter.drawEllipse(middle, radius, radius)
        # Smoothing long dashed lines takes a tenth of a stroke's time, and these are upright.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if chosen in (LEFT_RIGHT, BOTH, QUARTER_TURN):
            painter.drawLine(QLineF(middle.x(), 0, middle.x(), layout.height))
        if chosen != LEFT_RIGHT:
            painter.drawLine(QLineF(0, middle.y(), layout.width, middle.y()))


def _next(choices: Sequence[str], present: str) -> str:
    """The choice after the present one, going round."""
    return choices[(choices.index(present) + 1) % len(choices)] if present in choices else choices[0]
