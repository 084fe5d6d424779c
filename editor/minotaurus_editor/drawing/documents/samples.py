"""The parts to pick up, each drawn once with its quantity: above a step, and on the booklet's page of parts."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from minotaurus.board import Space
from minotaurus.bricks import (
    AREA,
    CORNER,
    MINOTAUR,
    PASSAGE,
    SHELTER,
    START,
    STRAIGHT,
    STUDS,
    Brick,
    Element,
    bricks_from,
)
from minotaurus_editor.drawing.board.terrain import paint_mouth, paint_shelter
from minotaurus_editor.drawing.documents import solid
from minotaurus_editor.drawing.shapes import paint_mark, paint_text, pen, saved
from minotaurus_editor.drawing.style import OUTLINE, ink_on

SKY = "#dfeffa"
SKY_EDGE = "#8db6d6"
TIMES = "\N{MULTIPLICATION SIGN}"
_ROOM_FOR_A_SAMPLE = frozenset(Space(row, column) for row in range(2) for column in range(max(STUDS.values())))


class Sample(NamedTuple):
    """A kind of part, and how many of it to take."""

    element: Element
    quantity: int

    @property
    def box(self) -> QRectF:
        """The room that its picture takes, in studs."""
        if self.element.is_figure:
            return QRectF(-1, -1.7, 2, 2.7) if self.element.team else QRectF(-1.35, -1.7, 2.7, 2.9)
        return solid.extent(self.element.spaces)


def samples_of(elements: Iterable[Element]) -> list[Sample]:
    """One sample for each kind of part among the elements: kinds as they come, and each one's sizes rising."""
    counts: Counter[Element] = Counter()
    for element in elements:
        lying = next(bricks_from(Space(0, 0), _ROOM_FOR_A_SAMPLE, [element.brick.shape]))
        kind = START if element.kind == AREA else element.kind
        counts[element._replace(brick=lying, kind=kind, extra=False)] += 1
    kinds = list(dict.fromkeys((element.kind, element.team) for element in counts))
    kinds.sort(key=lambda kind: kind[0] == MINOTAUR)
    ordered = sorted(counts, key=lambda it: (kinds.index((it.kind, it.team)), list(STUDS).index(it.brick.shape)))
    return [Sample(element, counts[element]) for element in ordered]


def paint_sample(sample: Sample, painter: QPainter, middle: QPointF, stud: float) -> None:
    """Draw a sample about a point. A brick has its length on its side, or its team's mark, as on the board."""
    element = sample.element
    with saved(painter, middle - sample.box.center() * stud, stud):
        if element.is_figure:
            solid.paint_standing(painter, element, QPointF(), 2)
            return
        solid.paint_solids(painter, [element])
        last = element.spaces[-1]
        side = solid.seen_at(0.5 if element.brick.shape == CORNER else (last.column + 1) / 2, last.row + 1, 0.55)
        if element.team:
            paint_mark(painter, element.team, side, 0.3, ink_on(solid.colour_of(element)))
        elif element.part.shape in STRAIGHT:
            paint_length(painter, element.brick, side, max(0.85, 2.9 / stud))
        elif element.kind == PASSAGE:
            paint_mouth(painter, element.pair, side + QPointF(0, -1.25), 0.9)
        elif element.kind == SHELTER:
            paint_shelter(painter, side + QPointF(0, -1.25), 0.9)


def paint_length(painter: QPainter, brick: Brick, at: QPointF, size: float) -> None:
    """Draw a brick's length in studs on a small white square."""
    text = str(len(brick.spaces))
    with saved(painter, at, size):
        half = 0.42 + 0.14 * (len(text) - 1)
        painter.setPen(pen(OUTLINE, 0.07))
        painter.setBrush(QColor("#ffffff"))
        painter.drawRoundedRect(QRectF(-half, -0.44, 2 * half, 0.88), 0.1, 0.1)
        paint_text(painter, QPointF(), text, 0.72, OUTLINE, bold=True)
