"""One step of building, as the booklet and Build along show it. It needs no reading.

At the top are the step's number, the parts to take and a small plan of where to look. Below is that part of the board
from above: pale where it is built, in full colour where it is new, with the studs to count in between. A step that
takes bricks off says so in red, and crosses them out on the board.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from minotaurus.board import BASEPLATE_SIDE, OFF_BOARD, Space
from minotaurus.bricks import PASSAGE, STRAIGHT, WALLS, Building, Element, Gap, studs_of
from minotaurus_editor.drawing.board.terrain import paint_mouth, paint_shelter
from minotaurus_editor.drawing.documents import solid
from minotaurus_editor.drawing.documents.samples import SKY, SKY_EDGE, TIMES, paint_length, paint_sample, samples_of
from minotaurus_editor.drawing.lettering import CENTRED, LEFT, paint_fitted
from minotaurus_editor.drawing.shapes import (
    centre,
    outline,
    paint_mark,
    paint_studs,
    paint_text,
    pen,
    polygon,
    saved,
    stud_lines,
    towards,
)
from minotaurus_editor.drawing.style import GAME, OUTLINE, darker, faded, ink_on, lighter, mixed

_PANEL = 90.0, 79.0
"""The width and height, in millimetres, for which the lengths here are chosen. A larger box enlarges it all."""
POINTER = "#c1271d"

_HEAD = 18.0
_NUMBER = 13.0
_SMALLEST_STUD = 1.4
_LARGEST_STUD = 6.5
_PLATE = "#eef6ee"
_PLATE_STUD = "#b5cdb8"
_PALE_LINE = "#8f9a92"
_MOST_BRICKS_IN_PLAN = 600
_ROSE = "#fde6e3"


class _Stay(NamedTuple):
    """An element, and the indexes of the steps that put it down and take it off. Either may be beyond the steps."""

    since: int
    element: Element
    until: int


class StepPictures:
    """Draws any step of one building."""

    def __init__(self, building: Building) -> None:
        self._building = building
        self._layout = building.parts.layout
        self._plates = [QRectF(x, y, BASEPLATE_SIDE, BASEPLATE_SIDE) for y, x in _plates_of(building)]
        self._whole = QRectF(0, 0, self._layout.width, self._layout.height)
        for element in building.staying:
            self._whole |= _rect_of(element.spaces)
        self._before = QRectF(self._whole)
        """All that the steps that take bricks off may have to show."""
        end = len(building.steps)
        self._stays = [_Stay(-1, element, end) for element in building.staying]
        for index, step in enumerate(building.steps):
            since, until = (-1, index) if step.takes_off else (index, end)
            self._stays += [_Stay(since, element, until) for element in step.elements]
            if step.takes_off:
                self._before |= _rect_of(step.bounds)
        self._stays.sort()
        self._rects = [_rect_of(stay.element.spaces) for stay in self._stays]
        self._board = outline(space for space in studs_of(building.plates) if self._layout[space] != OFF_BOARD)

    def paint(self, painter: QPainter, box: QRectF, index: int) -> None:
        """Draw the step with this index so that it fills the box."""
        zoom = min(box.width() / _PANEL[0], box.height() / _PANEL[1])
        width = box.width() / zoom
        height = box.height() / zoom
        with saved(painter, box.topLeft(), zoom):
            paint_fitted(painter, QRectF(0, 0, _NUMBER - 1.5, _HEAD - 2), str(index + 1), 9.5, CENTRED, bold=True)
            frame = QRectF(0, _HEAD + 1.5, width, height - _HEAD - 1.5)
            view = self._view(index, frame)
            head = QRectF(_NUMBER, 0, width - _NUMBER - _HEAD - 2, _HEAD)
            if (step := self._building.steps[index]).takes_off:
                _paint_take_off(painter, head, len(step.elements))
            else:
                self._paint_parts(painter, head, index)
            if not view.contains(self._extent(index)):
                self._paint_plan(painter, QRectF(width - _HEAD, 0, _HEAD, _HEAD), index, view)
            self._paint_view(painter, frame, index, view)

    def _extent(self, index: int) -> QRectF:
        """The board. Until the old bricks are off, it may be larger than the new labyrinth."""
        return self._before if self._building.steps[index].takes_off else self._whole

    def _view(self, index: int, frame: QRectF) -> QRectF:
        """The studs that the frame shows: those of the step, and as many more as fit, but little beyond the board."""
        needed = _rect_of(self._building.steps[index].bounds).adjusted(-0.7, -0.9, 0.7, 0.7)
        stud = min(frame.width() / needed.width(), frame.height() / needed.height(), _LARGEST_STUD)
        world = self._extent(index).adjusted(-0.7, -0.9, 0.7, 0.7) | needed
        # The whole board is easier to recognise, and with nothing to count its studs may be smaller.
        for_all = min(frame.width() / world.width(), frame.height() / world.height())
        if for_all > stud * (0.85 if self._building.steps[index].gaps else 0.65):
            stud = min(stud, for_all)

        def start(length: float, middle: float, low: float, high: float) -> float:
            """Where a stretch about `middle` begins: within the bounds, or centred on them if it is longer."""
            if length > high - low:
                return (low + high - length) / 2
            return min(max(middle - length / 2, low), high - length)

        width = frame.width() / stud
        height = frame.height() / stud
        left = start(width, needed.center().x(), world.left(), world.right())
        return QRectF(left, start(height, needed.center().y(), world.top(), world.bottom()), width, height)

    def _paint_parts(self, painter: QPainter, box: QRectF, index: int) -> None:
        samples = samples_of(self._building.steps[index].elements)
        gap = 2.5
        widths = [max(sample.box.width(), 1.5) for sample in samples]
        tallest = max(sample.box.height() for sample in samples)
        stud = min(3.7, (box.width() - gap * (len(samples) + 1)) / sum(widths), (box.height() - 6.2) / tallest)
        painter.setPen(pen(SKY_EDGE, 0.3))
        painter.setBrush(QColor(SKY))
        painter.drawRoundedRect(QRectF(box.left(), 0, sum(widths) * stud + gap * (len(samples) + 1), _HEAD), 2, 2)
        left = box.left() + gap
        for sample, width in zip(samples, widths, strict=True):
            middle = left + width * stud / 2
            paint_sample(sample, painter, QPointF(middle, (_HEAD - 3.6) / 2), stud)
            paint_text(painter, QPointF(middle, _HEAD - 2.7), f"{sample.quantity}{TIMES}", 3.6, OUTLINE, bold=True)
            left += width * stud + gap

    def _paint_plan(self, painter: QPainter, box: QRectF, index: int, view: QRectF) -> None:
        """The whole board, with a frame round the part that is shown large."""
        whole = self._extent(index)
        stud = box.width() / max(whole.width(), whole.height())
        with saved(painter, box.center() - whole.center() * stud, stud):
            painter.setPen(pen(_PALE_LINE, 0.2 / stud))
            painter.setBrush(QColor("#ffffff"))
            painter.drawRect(whole)
            # On a large board the bricks would be specks, and thousands of them on every page.
            built = self._built_at(index, whole) if len(self._stays) <= _MOST_BRICKS_IN_PLAN else []
            for shown, colour in (built, "#b4c4b0"), (self._building.steps[index].elements, OUTLINE):
                painter.fillPath(_joined(_outline_of(element.spaces) for element in shown), QColor(colour))
            painter.setPen(pen(POINTER, 0.45 / stud))
            painter.setBrush(faded(POINTER, 0.07))
            painter.drawRect(view & whole)

    def _built_at(self, index: int, view: QRectF) -> list[Element]:
        """What stands in view all through a step, the earliest first."""
        in_view = compress(self._stays, map(view.intersects, self._rects))
        return [stay.element for stay in in_view if stay.since < index < stay.until]

    def _paint_view(self, painter: QPainter, frame: QRectF, index: int, view: QRectF) -> None:
        stud = frame.width() / view.width()
        step = self._building.steps[index]
        window = QPainterPath()
        window.addRoundedRect(frame, 2, 2)
        with saved(painter):
            painter.setClipPath(window, Qt.ClipOperation.IntersectClip)
            painter.translate(frame.topLeft() - view.topLeft() * stud)
            painter.scale(stud, stud)
            self._paint_baseplates(painter, view, step.takes_off, with_studs=stud > _SMALLEST_STUD)
            _paint_built(painter, self._built_at(index, view.adjusted(-0.5, -0.5, 0.5, 0.5)))
            for element in sorted(step.elements):
                _paint_new(painter, element, stud)
                if step.takes_off:
                    _paint_cross(painter, centre(element.spaces[-1]), max(0.9, 3 / stud))
            for gap in step.gaps:
                _paint_gap(painter, gap)
        painter.strokePath(window, pen("#c5cacd", 0.25))

    def _paint_baseplates(self, painter: QPainter, view: QRectF, old: bool, with_studs: bool) -> None:
        """All their studs, since a child counts those too, but only the board is tinted. An `old` one fills them."""
        if not old:
            painter.fillPath(self._board, QColor(_PLATE))
            painter.strokePath(self._board, pen(_PLATE_STUD, 0.06))
        painter.setPen(pen(darker(GAME.baseplate, 0.1), 0.1))
        painter.setBrush(QColor(_PLATE) if old else Qt.BrushStyle.NoBrush)
        painter.drawRects(self._plates)
        if with_studs:
            lines = []
            for plate in filter(view.intersects, self._plates):
                seen = (plate & view).toAlignedRect()
                (top_row,) = stud_lines((0, column) for column in range(seen.left(), seen.right() + 1))
                lines += [top_row.translated(0, row) for row in range(seen.top(), seen.bottom() + 1)]
            _paint_rings(painter, lines, _PLATE_STUD, _PLATE, 0.06)


def _plates_of(building: Building) -> list[Space]:
    return sorted({*building.plates, *(building.rebuild.start.plates if building.rebuild else ())})


def _rect_of(spaces: Sequence[Space]) -> QRectF:
    rows, columns = zip(*spaces, strict=True)
    return QRectF(QPointF(min(columns), min(rows)), QPointF(max(columns) + 1, max(rows) + 1))


def _paint_take_off(painter: QPainter, room: QRectF, count: int) -> None:
    box = QRectF(room.left(), room.top(), min(room.width(), 52), room.height())
    painter.setPen(pen(POINTER, 0.3))
    painter.setBrush(QColor(_ROSE))
    painter.drawRoundedRect(box, 2, 2)
    _paint_cross(painter, QPointF(box.left() + 8, box.center().y()), 10)
    paint_fitted(painter, box.adjusted(15, 0, -2, 0), f"Take off {count}", 5.4, LEFT, colour=POINTER, bold=True)


def _paint_cross(painter: QPainter, at: QPointF, size: float) -> None:
    """The sign for a brick that comes off: a white cross on a red spot."""
    with saved(painter, at, size):
        painter.setPen(pen("#ffffff", 0.06))
        painter.setBrush(QColor(POINTER))
        painter.drawEllipse(QPointF(), 0.48, 0.48)
        painter.setPen(pen("#ffffff", 0.13))
        painter.drawLines([QLineF(-0.2, -0.2, 0.2, 0.2), QLineF(-0.2, 0.2, 0.2, -0.2)])


@lru_cache(maxsize=4096)
def _outline_of(spaces: tuple[Space, ...]) -> QPainterPath:
    return outline(spaces, 0.03)


@lru_cache(maxsize=4096)
def _studs_of(spaces: tuple[Space, ...]) -> list[QLineF]:
    return stud_lines(spaces)


def _joined(paths: Iterable[QPainterPath]) -> QPainterPath:
    whole = QPainterPath()
    for path in paths:
        whole.addPath(path)
    return whole


def _paint_rings(
    painter: QPainter, lines: Sequence[QLineF], rim: QColor | str, inside: QColor | str, width: float
) -> None:
    paint_studs(painter, lines, solid.STUD_RADIUS + width / 2, rim)
    paint_studs(painter, lines, solid.STUD_RADIUS - width / 2, inside)


def _paint_built(painter: QPainter, elements: Sequence[Element]) -> None:
    """Draw the elements of earlier steps, pale."""
    alike: dict[tuple[str, str], list[Element]] = defaultdict(list)
    for element in elements:
        if not _is_small(element):
            alike[element.kind, element.team].append(element)
    for (kind, team), bricks in alike.items():
        colour = lighter(solid.colour_of(bricks[0]), 0.58)
        painter.setPen(pen(_PALE_LINE, 0.05))
        painter.setBrush(colour)
        painter.drawPath(_joined(_outline_of(brick.spaces) for brick in bricks))
        if team:
            for space in (space for brick in bricks for space in brick.spaces):
                paint_mark(painter, team, centre(space), 0.26, _PALE_LINE)
        elif kind != WALLS:
            lines = [line for brick in bricks for line in _studs_of(brick.spaces)]
            _paint_rings(painter, lines, mixed(colour, _PALE_LINE, 0.75), colour, 0.04)
    for element in filter(_is_small, elements):
        painter.setOpacity(0.5)
        _paint_small_thing(painter, element, centre(element.spaces[0]), 0.9)
        painter.setOpacity(1)


def _is_small(element: Element) -> bool:
    return element.is_figure or element.is_marker


def _paint_new(painter: QPainter, element: Element, stud: float) -> None:
    """Draw an element of this step. What has to be seen keeps its size when a `stud`, in millimetres, is small."""
    colour = solid.colour_of(element)
    spaces = element.spaces
    if _is_small(element):
        _paint_small_thing(painter, element, centre(spaces[0]), max(1.1, 3.2 / stud))
        return
    shape = outline(spaces, 0.02 if stud > 3 else 0.12, 0.08)
    painter.fillPath(shape.translated(0.1, 0.13), faded(OUTLINE, 0.3))
    painter.setPen(pen(OUTLINE, max(0.11, 0.28 / stud)))
    painter.setBrush(QColor(colour))
    painter.drawPath(shape)
    if element.team:
        for space in spaces:
            paint_mark(painter, element.team, centre(space), 0.3, ink_on(colour))
    elif element.kind != WALLS:
        lines = _studs_of(spaces)
        paint_studs(painter, lines, solid.STUD_RADIUS, darker(colour, 0.45), QPointF(0.03, 0.07))
        _paint_rings(painter, lines, darker(colour, 0.6), lighter(colour, 0.25), 0.04)
        if element.brick.shape in STRAIGHT:
            paint_length(painter, element.brick, centre(spaces[(len(spaces) - 1) // 2]), max(0.72, 2.9 / stud))


def _paint_small_thing(painter: QPainter, element: Element, at: QPointF, size: float) -> None:
    if element.is_figure:
        solid.paint_standing(painter, element, at, size)
    elif element.kind == PASSAGE:
        paint_mouth(painter, element.pair, at, size)
    else:
        paint_shelter(painter, at, size)


def _paint_gap(painter: QPainter, gap: Gap) -> None:
    """A ring on the stud to start from, a numbered spot on each stud to count, and an arrow's head at the end."""
    start = centre(gap.source)
    end = centre(gap.studs[-1])
    way = centre(gap.target) - end
    side = QPointF(way.y(), way.x())
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(pen(POINTER, 0.1))
    painter.drawEllipse(start, 0.3, 0.3)
    painter.drawPolyline([towards(start, centre(gap.studs[0]), 0.3), *map(centre, gap.studs)])
    head = [end + way * 0.7, end + way * 0.25 + side * 0.32, end + way * 0.25 - side * 0.32]
    painter.fillPath(polygon((at.x(), at.y()) for at in head), QColor(POINTER))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(POINTER))
    for number, space in enumerate(gap.studs, 1):
        painter.drawEllipse(centre(space), 0.41, 0.41)
        paint_text(painter, centre(space), str(number), 0.62 if number < 10 else 0.48, "#ffffff", bold=True)
