"""What the Show menu draws over the board, in every mode."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from minotaurus.board.spaces import Space
from minotaurus.design.routes import DISTANCE, FORBIDDEN, REACH, Measurements
from minotaurus_editor.drawing.marks import heat_colour, paint_line, paint_tint, paint_tints
from minotaurus_editor.drawing.shapes import centre, outline, paint_mark, pen, saved, wall_rect
from minotaurus_editor.drawing.style import DANGER, OUTLINE, TEAM_COLOURS, faded, ink_on, lighter
from minotaurus_editor.window import settings
from minotaurus_editor.window.canvas.canvas import Canvas
from minotaurus_editor.window.inspection import Inspection

ROUTES, CHOKEPOINTS, COORDINATES = "routes", "chokepoints", "coordinates"

_SURVEYED = frozenset([DISTANCE, FORBIDDEN, REACH, CHOKEPOINTS])
_LANES = {"red": 0.2, "blue": -0.2, "yellow": 0.07, "white": -0.07}
"""Routes that share a space run side by side."""
_SMALLEST_SPACE_FOR_NUMBERS = 15
_REACH_COLOUR = "#ffa45c"


class _Sheet(NamedTuple):
    """The surveyed overlays, kept as a picture so that a stroke need not draw them again."""

    survey: Measurements
    view: object
    picture: QImage


class Overlays:
    def __init__(self, canvas: Canvas, inspection: Inspection) -> None:
        self._canvas, self._inspection = canvas, inspection
        self.shown = frozenset(map(str, settings.recall("overlays", [COORDINATES])))
        self._sheet: _Sheet | None = None
        canvas.overlays = self._paint
        inspection.changed.connect(canvas.update)
        self._apply()

    def show(self, name: str, shown: bool) -> None:
        self.shown = self.shown | {name} if shown else self.shown - {name}
        settings.remember("overlays", sorted(self.shown))
        self._apply()

    def _apply(self) -> None:
        self._canvas.shows_coordinates, self._sheet = COORDINATES in self.shown, None
        self._inspection.want("overlays", self.shown & _SURVEYED or None)

    def _paint(self, painter: QPainter) -> None:
        if self.shown & _SURVEYED:
            with saved(painter):
                painter.resetTransform()
                painter.drawImage(0, 0, self._picture())
        if ROUTES in self.shown:
            width = max(0.2, 1.5 / self._canvas.view.scale)
            for team, route in self._inspection.routes.items():
                lane, colour = QPointF(_LANES[team], _LANES[team]), lighter(TEAM_COLOURS[team], 0.15)
                paint_line(painter, [centre(space) + lane for space in _bends(route)], colour, width)

    def _picture(self) -> QImage:
        view, survey = self._canvas.view, self._inspection.survey
        seen = view.origin, view.pixels, self._canvas.size()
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
            with QPainter(picture) as painter:
                for name, paint in painters.items():
                    if name in self.shown:
                        with saved(painter, view.origin, view.scale):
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
        view, farthest = self._canvas.view, max(survey.distances.values(), default=0) or 1
        shades = [heat_colour(steps / farthest) for steps in range(farthest + 1)]
        codes = [faded(shade, 0.85).rgba() for shade in shades]
        paint_tints(painter, {space: codes[steps] for space, steps in survey.distances.items() if steps})
        if view.scale < _SMALLEST_SPACE_FOR_NUMBERS:
            return
        font, inks, scale, seen = painter.font(), list(map(ink_on, shades)), view.scale, view.visible
        font.setPixelSize(round(scale * (0.52 if farthest < 100 else 0.42)))
        painter.setFont(font)
        painter.scale(1 / scale, 1 / scale)
        centred = int(Qt.AlignmentFlag.AlignCenter)
        for (row, column), steps in survey.distances.items():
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


def _bends(route: Sequence[Space]) -> list[Space]:
    """The ends, and the spaces where it turns."""
    turns = [
        at
        for before, at, after in zip(route, route[1:], route[2:], strict=False)
        if before.row != after.row and before.column != after.column
    ]
    return [*route[:1], *turns, *route[-1:]]
