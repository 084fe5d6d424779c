"""The panel of tools, paints and symmetry. Its buttons stand for actions, so each has a shortcut and a tip."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QAction, QPainter, QPainterPath
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSizePolicy, QSpinBox, QToolButton, QWidget

from minotaurus.board import AREA, BLOCK, GREEN, HEDGE, OFF_BOARD, TEAMS, TEMPLE, Layout, Space, terrain_name
from minotaurus.design import SYMMETRIES, set_up, with_players, with_rules
from minotaurus.files import MAX_SPARE_WALLS
from minotaurus.game import MAX_MINOTAURS
from minotaurus_editor.drawing.board.terrain import paint_terrain
from minotaurus_editor.drawing.shapes import pen, saved
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.losses import Subject
from minotaurus_editor.window.toolkit import icons
from minotaurus_editor.window.toolkit.widgets import (
    STRETCH,
    Part,
    action_button,
    button,
    configured,
    fill,
    label,
    player_button,
    row,
)
from minotaurus_editor.window.tools.drawing import Paints

_PALETTE = {"Maze": [HEDGE, GREEN, TEMPLE, OFF_BOARD], "Start": [*BLOCK.values()], "Home": [*AREA.values()]}
_SWATCH = 28


def paint_name(sign: str) -> str:
    """The name of a sign of the grid as a paint, such as "Hedge"."""
    return terrain_name(sign).removeprefix("a ").removeprefix("the ").capitalize()


class Toolbox(QWidget):
    """The panel to the left of the board. It shows the sections that belong to the tool in hand."""

    sign_chosen = Signal(str)

    def __init__(self, context: Context, paints: Paints, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._context = context
        self._paints = paints
        self._actions = actions
        self._tool = ""
        names = tuple(name.removeprefix("tool_") for name in actions if name.startswith("tool_"))
        tools = [action_button(actions[f"tool_{name}"], under=True) for name in names]
        symmetries = [action_button(actions[f"symmetry_{name}"]) for name in SYMMETRIES]
        self._swatches = {sign: self._swatch(sign) for signs in _PALETTE.values() for sign in signs}
        self._paint_name, self._symmetry_name, self._wall_count = (label(role="muted") for _ in range(3))
        self.spares = configured(
            QSpinBox(), maximum=MAX_SPARE_WALLS, keyboardTracking=False, accessibleName="Spare walls"
        )
        self.spares.valueChanged.connect(self._set_spares)
        self.minotaurs = configured(QSpinBox(), minimum=1, maximum=MAX_MINOTAURS, accessibleName="Minotaurs")
        self.minotaurs.valueChanged.connect(self._set_minotaurs)
        solid = QCheckBox("Fill the rectangle")
        solid.toggled.connect(partial(setattr, paints, "solid_rectangles"))
        self._players = {team: self._player_button(team) for team in TEAMS}
        edits = [
            action_button(actions[name]) for name in ("cut", "copy", "paste", "rotate", "flip_across", "flip_down")
        ]
        drawing = ("brush", "line", "rectangle", "fill", "eraser", "wall")
        self._own_walls = label("Dotted: where the position has its walls.", "muted", wrap=True)
        self._sections = {
            _section("Paint", self._paint_name, self._palette()): (*drawing, "select"),
            _section("Symmetry", self._symmetry_name, _grid(symmetries, 6)): (*drawing, "passage", "shelter"),
            _section("Selection", STRETCH, _grid(edits, 6)): ("select",),
            _section(
                "Position",
                STRETCH,
                label("Set up a moment of a game. The design and its stencil stay as they are.", "muted", wrap=True),
                row(label("Playing"), STRETCH, *self._players.values(), spacing=2),
                row(label("Minotaurs"), STRETCH, self.minotaurs),
                button("Everything back to the start", context.document.reset_position),
            ): ("pieces",),
            _section("Walls", self._wall_count, row(label("Spare"), STRETCH, self.spares), self._own_walls): names,
            solid: ("rectangle",),
        }
        fill(self, _grid(tools, 4), *self._sections, STRETCH, spacing=14)

    def show_tool(self, name: str) -> None:
        """Show the sections for this tool, and hide the others."""
        self._tool = name
        for section, tools in self._sections.items():
            section.setVisible(name in tools)
        self.show_paints()
        self.show_position()

    def show_paints(self) -> None:
        """Bring the chosen paint and symmetry up to date."""
        for sign, swatch in self._swatches.items():
            swatch.setChecked(sign == self._paints.sign)
        self._paint_name.setText(paint_name(self._paints.sign))
        self._symmetry_name.setText(self._actions[f"symmetry_{self._paints.symmetry}"].iconText())

    def show_position(self) -> None:
        """Bring the walls, the Minotaurs and the players up to date."""
        position = self._context.canvas.position
        self._wall_count.setText(f"{len(position.walls)} on the board")
        self._own_walls.setVisible(position.walls != self._context.document.position.walls)
        for field, count in (self.spares, position.spare_walls), (self.minotaurs, position.rules.minotaurs):
            field.blockSignals(True)
            field.setValue(count)
            field.blockSignals(False)
        for team, player in self._players.items():
            playing = team in position.players
            player.setChecked(playing)
            player.setEnabled(len(position.players) > 2 if playing else team in position.layout.teams)

    def _palette(self) -> QGridLayout:
        rows = [[label(name), *(self._swatches[sign] for sign in signs)] for name, signs in _PALETTE.items()]
        return _grid([widget for widgets in rows for widget in widgets], len(rows[0]))

    def _swatch(self, sign: str) -> QToolButton:
        swatch = configured(QToolButton(), checkable=True, toolTip=paint_name(sign), accessibleName=paint_name(sign))
        swatch.setIcon(icons.painted_icon(partial(_paint_swatch, sign), _SWATCH))
        swatch.setIconSize(QSize(_SWATCH, _SWATCH))
        swatch.setProperty("role", "swatch")
        swatch.clicked.connect(lambda: self.sign_chosen.emit(sign))
        return swatch

    def _player_button(self, team: str) -> QToolButton:
        player = player_button(team)
        player.clicked.connect(lambda playing: self._set_playing(team, playing))
        return player

    def _set_playing(self, team: str, playing: bool) -> None:
        document = self._context.document
        seats = document.position.players
        clockwise = document.position.layout.teams
        players = (
            [each for each in clockwise if each in (*seats, team)]
            if playing
            else [each for each in seats if each != team]
        )
        if len(players) > 1:
            document.edit(with_players(document.settled, players), "Change the players")
        self.show_position()

    def _set_minotaurs(self, count: int) -> None:
        document = self._context.document
        project = with_rules(document.settled, replace(document.settled.rules, minotaurs=count))
        document.edit(project, "Change the number of Minotaurs", merge="minotaurs", meant=[Subject.RULES])

    def _set_spares(self, count: int) -> None:
        document = self._context.document
        project = document.settled
        if self._tool == "pieces":
            project = set_up(project, replace(document.position, spare_walls=count))
        else:
            project = replace(project, layout=replace(project.layout, spare_walls=count))
        document.edit(project, "Change the spare walls", merge=f"spares/{self._tool}", meant=[Subject.POSITION])


def _section(title: str, beside: Part, *parts: Part) -> QWidget:
    section = QWidget()
    fill(section, row(label(title, "heading"), STRETCH, beside), *parts, margin=0, spacing=5)
    return section


def _grid(widgets: Sequence[QWidget], columns: int) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(2)
    for number, each in enumerate(widgets):
        each.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        grid.addWidget(each, *divmod(number, columns))
    return grid


def _paint_swatch(sign: str, painter: QPainter) -> None:
    if sign == OFF_BOARD:
        painter.setPen(pen("#848e89", 0.05, Qt.PenStyle.DotLine))
        painter.drawRoundedRect(QRectF(0.06, 0.06, 0.88, 0.88), 0.12, 0.12)
        return
    frame = QPainterPath()
    frame.addRoundedRect(QRectF(0, 0, 1, 1), 0.14, 0.14)
    painter.setClipPath(frame)
    raised = sign not in (GREEN, *AREA.values())
    with saved(painter, QPointF(-0.55, -0.48 if raised else -0.55), 0.7):
        paint_terrain(painter, Layout((GREEN * 4,) * 4).painted({Space(1, 1): sign}))
