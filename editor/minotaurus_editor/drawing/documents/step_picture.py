"""One step of building, as the booklet and Build along show it. It needs no reading.

At the top are the step's number, the parts to take and a small plan of where to look. Below is that part of the board
from above: pale where it is built, in full colour where it is new, with the studs to count in between. A step that
takes bricks off says so in red, and crosses them out on the board.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from minotaurus.board import BASEPLATE_SIDE, OFF_BOARD, Space
from minotaurus.bricks import PASSAGE, STRAIGHT, WALLS, Building, Element, Gap
from minotaurus_editor.drawing.board.terrain import paint_mouth, paint_shelter
from minotaurus_editor.drawing.documents import solid
from minotaurus_editor.drawing.documents.samples import SKY, SKY_EDGE, TIMES, paint_length, paint_sample, samples_of
from minotaurus_editor.drawing.lettering import CENTRED, LEFT, paint_fitted
from minotaurus_editor.drawing.shapes import centre, outline, paint_mark, paint_text, pen, polygon, saved, towards
from minotaurus_editor.drawing.style import GAME, OUTLINE, darker, faded, ink_on, lighter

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
            self._whole |= _rect_of(element.spaces[0], element.spaces[-1])
        self._before = QRectF(self._whole)
        """All that the steps that take bricks off may have to show."""
        end = len(building.steps)
        self._stays = [_Stay(-1, element, end) for element in building.staying]
        for index, step in enumerate(building.steps):
            since, until = (-1, index) if step.takes_off else (index, end)
            self._stays += [_Stay(since, element, until) for element in step.elements]
            if step.takes_off:
                self._before |= _rect_of(*step.bounds)
        self._at: dict[Space, list[_Stay]] = defaultdict(list)
        for stay in self._stays:
            for space in stay.element.spaces:
                self._at[space].append(stay)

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
        needed = _rect_of(*self._building.steps[index].bounds).adjusted(-0.7, -0.9, 0.7, 0.7)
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
            built = _built_at(index, self._stays) if len(self._stays) <= _MOST_BRICKS_IN_PLAN else []
            for shown, colour in (built, "#b4c4b0"), (self._building.steps[index].elements, OUTLINE):
                painter.fillPath(outline(space for element in shown for space in element.spaces), QColor(colour))
            painter.setPen(pen(POINTER, 0.45 / stud))
            painter.setBrush(faded(POINTER, 0.07))
            painter.drawRect(view & whole)

    def _paint_view(self, painter: QPainter, frame: QRectF, index: int, view: QRectF) -> None:
        stud = frame.width() / view.width()
        step = self._building.steps[index]
        rows = range(math.floor(view.top()), math.ceil(view.bottom()) + 1)
        spaces = [Space(y, x) for y in rows for x in range(math.floor(view.left()), math.ceil(view.right()))]
        built = _built_at(index, {stay for space in spaces for stay in self._at.get(space, ())})
        window = QPainterPath()
        window.addRoundedRect(frame, 2, 2)
        with saved(painter):
            painter.setClipPath(window, Qt.ClipOperation.IntersectClip)
            painter.translate(frame.topLeft() - view.topLeft() * stud)
            painter.scale(stud, stud)
            covered = {at for element in built for at in element.spaces}
            self._paint_baseplates(painter, spaces, covered if stud > _SMALLEST_STUD else set(spaces), step.takes_off)
            for element in built:
                _paint_built(painter, element)
            for element in sorted(step.elements):
                _paint_new(painter, element, stud)
                if step.takes_off:
                    _paint_cross(painter, centre(element.spaces[-1]), max(0.9, 3 / stud))
            for gap in step.gaps:
                _paint_gap(painter, gap)
        painter.strokePath(window, pen("#c5cacd", 0.25))

    def _paint_baseplates(self, painter: QPainter, spaces: Sequence[Space], covered: set[Space], old: bool) -> None:
        """All their studs, since a child counts those too, but only the board is tinted. An `old` one fills them."""
        spaces = [at for at in spaces if any(plate.contains(centre(at)) for plate in self._plates)]
        board = outline(space for space in spaces if old or self._layout[space] != OFF_BOARD)
        painter.fillPath(board, QColor(_PLATE))
        painter.strokePath(board, pen(_PLATE_STUD, 0.06))
        painter.setPen(pen(darker(GAME.baseplate, 0.1), 0.1))
        painter.drawRects(self._plates)
        bare = [at for at in spaces if at not in covered]
        painter.strokePath(_studs(bare), pen(_PLATE_STUD, 0.06))


def _plates_of(building: Building) -> list[Space]:
    return sorted({*building.plates, *(building.rebuild.start.plates if building.rebuild else ())})


def _rect_of(first: Space, last: Space) -> QRectF:
    return QRectF(QPointF(first.column, first.row), QPointF(last.column + 1, last.row + 1))


def _built_at(index: int, stays: Iterable[_Stay]) -> list[Element]:
    """What stands all through a step, the earliest first."""
    return [stay.element for stay in sorted(stays) if stay.since < index < stay.until]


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


def _studs(spaces: Iterable[Space]) -> QPainterPath:
    path = QPainterPath()
    for space in spaces:
        path.addEllipse(centre(space), solid.STUD_RADIUS, solid.STUD_RADIUS)
    return path


def _paint_built(painter: QPainter, element: Element) -> None:
    """Draw an element of an earlier step, pale."""
    colour = solid.colour_of(element)
    at = centre(element.spaces[0])
    if not element.part.shape and element.kind != WALLS:
        painter.setOpacity(0.5)
        _paint_small_thing(painter, element, at, 0.9)
        painter.setOpacity(1)
        return
    painter.setPen(pen(_PALE_LINE, 0.05))
    painter.setBrush(lighter(colour, 0.58))
    painter.drawPath(outline(element.spaces, 0.03, 0.08))
    if element.team:
        for space in element.spaces:
            paint_mark(painter, element.team, centre(space), 0.26, _PALE_LINE)
    elif element.kind != WALLS:
        painter.strokePath(_studs(element.spaces), pen(faded(_PALE_LINE, 0.75), 0.04))


def _paint_new(painter: QPainter, element: Element, stud: float) -> None:
    """Draw an element of this step. What has to be seen keeps its size when a `stud`, in millimetres, is small."""
    colour = solid.colour_of(element)
    spaces = element.spaces
    if not element.part.shape and element.kind != WALLS:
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
        studs = _studs(spaces)
        painter.fillPath(studs.translated(0.03, 0.07), darker(colour, 0.45))
        painter.setPen(pen(darker(colour, 0.6), 0.04))
        painter.setBrush(lighter(colour, 0.25))
        painter.drawPath(studs)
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
