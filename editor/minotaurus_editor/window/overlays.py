"""What the Show menu draws over the board in every mode, and the survey of the board behind it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QObject, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QPainter

from minotaurus.board import Layout, Space
from minotaurus.design import DISTANCE, FORBIDDEN, REACH, Measurements, measure, shortest_routes
from minotaurus_editor.drawing.board.marks import heat_colour, paint_tint, paint_tints, paint_way
from minotaurus_editor.drawing.shapes import UprightPainter, centre, outline, paint_mark, pen, saved, wall_rect
from minotaurus_editor.drawing.style import DANGER, OUTLINE, TEAM_COLOURS, faded, ink_on, lighter
from minotaurus_editor.window import settings
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.jobs import Job

ROUTES = "routes"
CHOKEPOINTS = "chokepoints"
COORDINATES = "coordinates"
OVERLAYS = {
    "routes": ("Shortest &routes", "Each line is a team's shortest route home."),
    "distance": ("&Distance to home", "The steps home from each space. Choose the team in the Teams table."),
    "chokepoints": ("&Chokepoints", "A disc marks any space that all of a team's routes must pass."),
    "forbidden": ("Where a wall is &forbidden", "A red bar marks any place where a wall would cut a team off."),
    "reach": ("The &Minotaur's reach", "The Minotaur can catch a hero within the orange line on its next move."),
    "coordinates": ("C&oordinates", ""),
}

_PAUSE_MS = 80

_SURVEYED = frozenset([DISTANCE, FORBIDDEN, REACH, CHOKEPOINTS])
_LANES = {"red": 0.2, "blue": -0.2, "yellow": 0.07, "white": -0.07}
"""Routes that share a space run side by side."""
_SMALLEST_SPACE_FOR_NUMBERS = 15
_REACH_COLOUR = "#ffa45c"


class Inspection(QObject):
    """Measures the position in sight in a worker, for the overlays and the Teams panel.

    It works only while someone wants its results.
    """

    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context.canvas)
        self._canvas = context.canvas
        self.survey = Measurements()
        self.complete = False
        """Whether the survey is whole, and of the position in sight."""
        self._chosen_team = ""
        self._wanted: dict[str, frozenset[str]] = {}
        self._job = Job(context.jobs, self)
        self._job.progressed.connect(self._take_part)
        self._job.finished.connect(self._take_all)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._start)
        self._canvas.position_changed.connect(self._outdate)

    @property
    def team(self) -> str:
        """The team whose distances are shown."""
        players = self._canvas.position.players
        return self._chosen_team if self._chosen_team in players or not players else players[0]

    @property
    def routes(self) -> dict[str, tuple[Space, ...]]:
        """Each team's shortest route home."""
        return shortest_routes(self._canvas.position)

    def choose_team(self, team: str) -> None:
        """Show this team's distances from now on."""
        self._chosen_team = team
        self._outdate()

    def want(self, who: str, parts: frozenset[str] | None) -> None:
        """Ask for the survey, with these of its optional parts; None withdraws the request."""
        if parts is None:
            self._wanted.pop(who, None)
        else:
            self._wanted[who] = parts
        self._outdate()

    def _outdate(self) -> None:
        self.complete = False
        self._job.drop()
        if self._wanted:
            self._pause.start()
        self.changed.emit()

    def _start(self) -> None:
        if self._wanted:
            self._job.start(measure, self._canvas.position, self.team, frozenset().union(*self._wanted.values()))

    def _take_part(self, part: Measurements) -> None:
        self.survey = replace(part, routes=self.survey.routes, chokepoints=self.survey.chokepoints)
        self.changed.emit()

    def _take_all(self, whole: Measurements) -> None:
        self.survey = whole
        self.complete = True
        self.changed.emit()


class _Sheet(NamedTuple):
    """The surveyed overlays, kept as a picture so that a stroke need not draw them again."""

    survey: Measurements
    view: object
    picture: QImage


class Overlays:
    """Draws the overlays that are ticked in the Show menu, and remembers the choice."""

    def __init__(self, context: Context, inspection: Inspection) -> None:
        self._canvas = context.canvas
        self._notices = context.notices
        self._inspection = inspection
        self.shown = frozenset(map(str, settings.read("overlays", [COORDINATES])))
        self._sheet: _Sheet | None = None
        self._canvas.overlays = self._paint
        inspection.changed.connect(self._canvas.update)
        self._apply()

    def toggle(self, name: str) -> None:
        """Switch an overlay on, with a notice that explains it, or off."""
        self.shown ^= {name}
        self._notices.withdraw("legend")
        if name in self.shown and (legend := OVERLAYS[name][1]):
            self._notices.post(legend, topic="legend")
        settings.write("overlays", sorted(self.shown))
        self._apply()

    def _apply(self) -> None:
        self._canvas.shows_coordinates = COORDINATES in self.shown
        self._sheet = None
        self._inspection.want("overlays", (self.shown & _SURVEYED) or None)

    def _paint(self, painter: QPainter) -> None:
        if self.shown & _SURVEYED:
            with saved(painter):
                painter.resetTransform()
                painter.drawImage(0, 0, self._picture())
        if ROUTES in self.shown:
            width = max(0.2, 1.5 / self._canvas.view.scale)
            layout = self._canvas.position.layout
            for team, route in self._inspection.routes.items():
                lane = QPointF(_LANES[team], _LANES[team])
                colour = lighter(TEAM_COLOURS[team], 0.15)
                paint_way(painter, layout, [centre(space) + lane for space in _bends(route, layout)], colour, width)

    def _picture(self) -> QImage:
        view = self._canvas.view
        survey = self._inspection.survey
        seen = view.origin, view.pixels, view.quarters, self._canvas.size()
        if self._sheet is None or self._sheet.survey is not survey or self._sheet.view != seen:
            picture = QImage(self._canvas.size() * view.density, QImage.Format.Format_ARGB32_Premultiplied)
            picture.setDevicePixelRatio(view.density)
            picture.fill(Qt.GlobalColor.transparent)
            painters: dict[str, Callable[[QPainter, Measurements], None]] = {
                DISTANCE: self._paint_distances,
                REACH: self._paint_reach,
                FORBIDDEN: _paint_forbidden,
                CHOKEPOINTS: _paint_chokepoints,
            }
            with UprightPainter(picture) as painter:
                for name, paint in painters.items():
                    if name in self.shown:
                        with view.on_board(painter):
                            paint(painter, survey)
            self._sheet = _Sheet(survey, seen, picture)
        return self._sheet.picture

    def _paint_reach(self, painter: QPainter, survey: Measurements) -> None:
        if DISTANCE not in self.shown:
            paint_tint(painter, survey.reach, "#fff2c4", 0.3)
        border = outline(survey.reach, 0.05, 0.18)
        for stroke in pen(OUTLINE, 0.22), pen(_REACH_COLOUR, 0.11):
            painter.strokePath(border, stroke)

    def _paint_distances(self, painter: QPainter, survey: Measurements) -> None:
        view = self._canvas.view
        farthest = max(survey.distances.values(), default=0) or 1
        shades = [heat_colour(steps / farthest) for steps in range(farthest + 1)]
        codes = [faded(shade, 0.85).rgba() for shade in shades]
        paint_tints(painter, {space: codes[steps] for space, steps in survey.distances.items() if steps})
        if view.scale < _SMALLEST_SPACE_FOR_NUMBERS:
            return
        font = painter.font()
        inks = list(map(ink_on, shades))
        scale = view.scale
        seen = view.visible
        font.setPixelSize(round(scale * (0.52 if farthest < 100 else 0.42)))
        painter.setFont(font)
        turning = view.turning
        painter.resetTransform()
        painter.translate(view.origin)
        centred = int(Qt.AlignmentFlag.AlignCenter)
        for space, steps in survey.distances.items():
            row, column = turning.space(space)
            if steps and seen.contains(column, row):
                painter.setPen(inks[steps])
                painter.drawText(QRectF(column * scale, row * scale, scale, scale), centred, str(steps))


def _paint_forbidden(painter: QPainter, survey: Measurements) -> None:
    painter.setPen(pen("#ffffff", 0.06))
    painter.setBrush(QColor(DANGER))
    for wall in survey.forbidden:
        painter.drawRoundedRect(wall_rect(wall).adjusted(0.33, 0.33, -0.33, -0.33), 0.17, 0.17)


def _paint_chokepoints(painter: QPainter, survey: Measurements) -> None:
    """A space that several teams must pass has a ring for each."""
    met: Counter[Space] = Counter()
    for team, spaces in survey.chokepoints.items():
        colour = TEAM_COLOURS[team]
        painter.setPen(pen(OUTLINE, 0.05))
        painter.setBrush(QColor(colour))
        for space in spaces:
            radius = 0.46 - 0.1 * met[space]
            met[space] += 1
            painter.drawEllipse(centre(space), radius, radius)
            paint_mark(painter, team, centre(space), radius / 2, ink_on(colour))


def _bends(route: Sequence[Space], layout: Layout) -> list[Space]:
    """The ends, the spaces where it turns, and the mouths of passages."""
    turns = [
        at
        for before, at, after in zip(route, route[1:], route[2:], strict=False)
        if (before.row != after.row and before.column != after.column) or at in layout.passage_numbers
    ]
    return [*route[:1], *turns, *route[-1:]]
