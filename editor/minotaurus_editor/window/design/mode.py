"""Drawing the labyrinth and setting up a position."""

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter

from minotaurus.design import symmetry
from minotaurus.design.placing import design_position
from minotaurus_editor.drawing.shapes import pen
from minotaurus_editor.drawing.style import faded
from minotaurus_editor.window.design.toolbox import Toolbox
from minotaurus_editor.window.main_window import MainWindow
from minotaurus_editor.window.menus import load
from minotaurus_editor.window.modes import DESIGN, DESIGN_PANELS, Mode, Panel
from minotaurus_editor.window.panels.problems import ProblemsPanel
from minotaurus_editor.window.panels.teams import TeamsPanel
from minotaurus_editor.window.tools.drawing import Brush, DrawingTool, Eraser, Fill, Line, Rectangle
from minotaurus_editor.window.tools.ghost import paint_footprint
from minotaurus_editor.window.tools.paints import Paints
from minotaurus_editor.window.tools.pieces import PiecesTool
from minotaurus_editor.window.tools.selection import Selection
from minotaurus_editor.window.tools.tool import Tool
from minotaurus_editor.window.tools.walls import WallTool


class DesignMode(Mode):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.paints = paints = Paints()
        self.selection = Selection(window)
        self.tools: dict[str, Tool] = {
            "brush": Brush(window, paints),
            "line": Line(window, paints),
            "rectangle": Rectangle(window, paints),
            "fill": Fill(window, paints),
            "eraser": Eraser(window, paints),
            "select": self.selection,
            "wall": WallTool(window, paints),
            "pieces": PiecesTool(window),
        }
        self._tool = "brush"
        self.toolbox = Toolbox(window, paints)
        self.problems, self.teams = ProblemsPanel(window), TeamsPanel(window.inspection)
        self.toolbox.sign_chosen.connect(self.choose_sign)
        self.document.changed.connect(self._follow_document)
        window.theme_changed.connect(self.problems.refresh)

    def panels(self) -> list[Panel]:
        return [
            Panel("Tools", self.toolbox, left=True, width=236),
            Panel("Problems", self.problems),
            Panel("Teams", self.teams),
            *(Panel(title, load(widget)(self.window)) for title, widget in DESIGN_PANELS),
        ]

    def activate(self) -> None:
        self.canvas.set_layer("guides", self._paint_guides)
        self.canvas.set_layer("problem", self.problems.paint_chosen, above_pieces=True)
        self.window.inspection.want(DESIGN, frozenset())
        self.choose_symmetry(self.paints.symmetry)
        self.choose_tool(self._tool)
        self._follow_document()

    def deactivate(self) -> None:
        self.window.inspection.want(DESIGN, None)

    def choose_tool(self, name: str) -> None:
        self._tool = name
        self.window.action(f"tool_{name}").setChecked(True)
        if self.canvas.tool is not self.tools[name]:
            self.canvas.set_tool(self.tools[name])
        self._show_position()
        self.toolbox.show_tool(name)
        self.canvas.setFocus()

    def choose_sign(self, sign: str) -> None:
        self.paints.sign = sign
        paints_it = isinstance(self.tools[self._tool], DrawingTool) and self._tool != "eraser"
        self.choose_tool(self._tool if paints_it else "brush")
        self.canvas.refresh_tool()

    def choose_symmetry(self, name: str) -> None:
        self.paints.symmetry = name
        self.window.action(f"symmetry_{name}").setChecked(True)
        self.toolbox.show_paints()
        self.canvas.refresh_tool()

    def _follow_document(self) -> None:
        if not self.active:
            return
        layout = self.document.project.layout
        self.window.action(f"symmetry_{symmetry.QUARTER_TURN}").setEnabled(layout.width == layout.height)
        if self.paints.symmetry == symmetry.QUARTER_TURN and layout.width != layout.height:
            self.choose_symmetry(symmetry.HALF_TURN)
        self._show_position()
        self.toolbox.show_position()
        self.problems.refresh()
        self.canvas.refresh_tool()

    def _show_position(self) -> None:
        position = self.document.position
        designed = position if self._tool == "pieces" else design_position(position)
        self.canvas.show_position(None if designed is position else designed)

    def _paint_guides(self, painter: QPainter) -> None:
        for wall in self.document.position.walls - self.canvas.position.walls:
            paint_footprint(painter, wall)
        chosen, layout = self.paints.symmetry, self.canvas.position.layout
        if chosen == symmetry.NONE or self._tool in ("select", "pieces"):
            return
        middle = QPointF(layout.width, layout.height) / 2
        painter.setPen(pen(faded("#ffffff", 0.7), 1.5 / self.canvas.view.scale, Qt.PenStyle.DashLine))
        if chosen in (symmetry.HALF_TURN, symmetry.QUARTER_TURN):
            radius = min(layout.width, layout.height) / 8
            painter.drawEllipse(middle, radius, radius)
        # Smoothing long dashed lines takes a tenth of a stroke's time, and these are upright.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if chosen in (symmetry.LEFT_RIGHT, symmetry.BOTH, symmetry.QUARTER_TURN):
            painter.drawLine(QLineF(middle.x(), 0, middle.x(), layout.height))
        if chosen != symmetry.LEFT_RIGHT:
            painter.drawLine(QLineF(0, middle.y(), layout.width, middle.y()))
