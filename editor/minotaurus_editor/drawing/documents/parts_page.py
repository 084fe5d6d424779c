"""The booklet's page before the steps: the parts to gather, and for a rebuild what it starts from."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from minotaurus.board import BASEPLATE_SIDE, Space
from minotaurus.bricks import (
    BASEPLATES,
    BORDER,
    HEDGES,
    HERO,
    INSIDE_A_FRAME,
    MINOTAUR,
    PASSAGE,
    SHELTER,
    START,
    TEMPLE,
    WALLS,
    Brick,
    Building,
    Element,
    Part,
    PartsList,
    Rebuild,
    marking_notes,
    printed_shape,
    studs_of,
)
from minotaurus_editor.drawing.board.figures import paint_die
from minotaurus_editor.drawing.documents import solid
from minotaurus_editor.drawing.documents.samples import SKY, SKY_EDGE, TIMES, Sample, paint_sample, samples_of
from minotaurus_editor.drawing.lettering import LEFT, one_line, paint_fitted, paint_title
from minotaurus_editor.drawing.pages.column import MUTED, Paragraph, column_height, paint_column
from minotaurus_editor.drawing.shapes import paint_text, pen, saved
from minotaurus_editor.drawing.style import OUTLINE

_BEFORE_A_REBUILD = (
    "Lay the board this way round, and take off the figures and the grey walls.",
    "If one of your hedges is made of other bricks than in the pictures, just make the same shapes.",
)
_A_WALL = Element(Brick((Space(0, 0), Space(0, 1)), "1x2"), WALLS)
_HEADING = 13.0
_CAPTION = 13.0
_NARROWEST_CELL = 25.0
_GROUPS = {BORDER: 1, HEDGES: 2, START: 3, TEMPLE: 3, SHELTER: 4, PASSAGE: 4, HERO: 5, MINOTAUR: 5}
"""The order of the page of parts. The baseplate, walls and die come before these."""


class _Entry(NamedTuple):
    """A kind of part on the page of parts."""

    paint: Callable[[QPainter, QPointF, float], None]
    """Given its middle, and the size of a stud."""
    width: float
    height: float
    quantity: int
    name: str
    group: int


def paint_parts(painter: QPainter, box: QRectF, building: Building) -> None:
    """Draw what is needed before the first step, as large as the box allows."""
    notes = marking_notes(building.parts.layout, building.project.rules.minotaurs)
    items = [Paragraph(note, 3.3, above=1.5) for note in notes]
    below = min(column_height(items, box.width()), box.height() / 4)
    paint_column(painter, box.adjusted(0, box.height() - below, 0, 0), items)
    box = box.adjusted(0, 0, 0, -below - 1)
    if building.rebuild:
        _paint_start(painter, box, building, building.rebuild)
    else:
        _paint_entries(painter, box, "Gather these", _all_entries(building))


def _paint_start(painter: QPainter, box: QRectF, building: Building, rebuild: Rebuild) -> None:
    """Draw what is standing, the right way round, and beside or below it the parts that it does not supply."""
    start = rebuild.start
    if entries := _entries_to_add(building, rebuild):
        if box.width() > box.height():
            beside = box.adjusted(0.62 * box.width(), 0, 0, 0)
            box = box.adjusted(0, 0, -beside.width() - 5, 0)
        else:
            beside = box.adjusted(0, 0.72 * box.height(), 0, 0)
            box = box.adjusted(0, 0, 0, -beside.height() - 3)
        _paint_entries(painter, beside, "You also need", entries)
    name = one_line(start.name)
    paint_title(painter, QRectF(box.left(), box.top(), box.width(), 10), f"Start from {name or 'this'}", 8)
    words = [Paragraph(text, 4.2, above=1.5) for text in _BEFORE_A_REBUILD]
    if building.has_frame:
        words.append(Paragraph(INSIDE_A_FRAME, 4.2, bold=True, above=1.5))
    box = box.adjusted(0, _HEADING - 2, 0, 0)
    paint_column(painter, box, words)
    spaces = studs_of({*start.plates, *building.plates})  # So it shows where any more baseplates go.
    bricks = [element for element in start.elements if element.kind != WALLS]
    solid.paint_model(painter, box.adjusted(0, column_height(words, box.width()), 0, 0), spaces, bricks)


def _paint_entries(painter: QPainter, box: QRectF, heading: str, entries: Sequence[_Entry]) -> None:
    """Draw parts in rows under a heading. In an upright box each group of parts begins a row."""
    paint_fitted(painter, QRectF(box.left(), box.top(), box.width(), 10), heading, 8, LEFT, bold=True)
    box = box.adjusted(0, _HEADING, 0, 0)
    zoom = 1.5
    stud = 5.0

    def height_of(row: list[_Entry]) -> float:
        return max(entry.height for entry in row) * stud + _CAPTION + 5

    while True:
        rows = _in_rows(entries, box.width() / zoom, stud, mixed=box.width() > box.height())
        fits_across = max(_cell_width(entry, stud) for entry in entries) * zoom <= box.width()
        if fits_across and (sum(map(height_of, rows)) + 3 * (len(rows) - 1)) * zoom <= box.height():
            break
        zoom /= 1.03
    slack = (box.height() / zoom - sum(map(height_of, rows)) - 3 * (len(rows) - 1)) / len(rows)
    with saved(painter, box.topLeft(), zoom):
        for row in rows:
            width = box.width() / zoom
            height = height_of(row) + min(slack, 8)
            left = 0.0
            painter.setPen(pen(SKY_EDGE, 0.3))
            painter.setBrush(QColor(SKY))
            painter.drawRoundedRect(QRectF(0, 0, width, height), 3, 3)
            spare = (width - sum(_cell_width(entry, stud) for entry in row)) / len(row)
            for entry in row:
                cell = QRectF(left, 3, _cell_width(entry, stud) + spare, height - _CAPTION - 3)
                entry.paint(painter, cell.center(), stud)
                count = QPointF(cell.center().x(), cell.bottom() + 3)
                paint_text(painter, count, f"{entry.quantity}{TIMES}", 5, OUTLINE, bold=True)
                name = QRectF(left + 1, cell.bottom() + 5.6, cell.width() - 2, _CAPTION - 6.2)
                paint_fitted(painter, name, entry.name, 2.7, colour=MUTED, wrap=True)
                left = cell.right()
            painter.translate(0, height + 3)


def _cell_width(entry: _Entry, stud: float) -> float:
    return max(entry.width * stud + 6, _NARROWEST_CELL)


def _in_rows(entries: Sequence[_Entry], width: float, stud: float, mixed: bool) -> list[list[_Entry]]:
    """Fill rows from the left. Unless they may be `mixed`, a row holds one group."""
    rows = [[entries[0]]]
    for entry in entries[1:]:
        row = rows[-1]
        fits = sum(_cell_width(each, stud) for each in [*row, entry]) <= width
        if fits and (mixed or row[0].group == entry.group):
            row.append(entry)
        else:
            rows.append([entry])
    return rows


def _all_entries(building: Building) -> list[_Entry]:
    parts = building.parts
    samples = samples_of([*building.elements, *[_A_WALL] * parts.layout.spare_walls])
    entries = [_baseplate_entry(parts.needed[Part(BASEPLATES)], parts)]
    entries += [_sample_entry(sample, parts) for sample in samples]
    entries.append(_Entry(_paint_the_die, 2.4, 2.4, 1, "die", 0))
    return sorted(entries, key=lambda entry: entry.group)


def _entries_to_add(building: Building, rebuild: Rebuild) -> list[_Entry]:
    """The parts that go on, beyond those that come off."""
    freed = Counter(element.part for element in rebuild.coming_off)
    freed[Part(WALLS)] = len(rebuild.going_on)  # They are at hand for every game.
    entries = []
    if (plates := len(building.plates) - len(rebuild.start.plates)) > 0:
        entries.append(_baseplate_entry(plates, building.parts))
    for element, quantity in samples_of(rebuild.going_on):
        if quantity > freed[element.part]:
            entries.append(_sample_entry(Sample(element, quantity - freed[element.part]), building.parts))
    return sorted(entries, key=lambda entry: entry.group)


def _sample_entry(sample: Sample, parts: PartsList) -> _Entry:
    element = sample.element
    part = element.part
    name = f"{part.colour} {printed_shape(part.shape)}" if part.shape else element.name
    name = "Minotaur" if element.kind == MINOTAUR else _with_shortage(name, part, parts)
    box = sample.box
    group = _GROUPS.get(element.kind, 0)
    return _Entry(partial(paint_sample, sample), box.width(), box.height(), sample.quantity, name, group)


def _baseplate_entry(quantity: int, parts: PartsList) -> _Entry:
    side = printed_shape(f"{BASEPLATE_SIDE}x{BASEPLATE_SIDE}")
    return _Entry(_paint_baseplate, 7, 4.6, quantity, _with_shortage(f"baseplate {side}", Part(BASEPLATES), parts), 0)


def _with_shortage(name: str, part: Part, parts: PartsList) -> str:
    missing = parts.missing.get(part)
    return f"{name}\nyou are {missing} short" if missing else name


def _paint_baseplate(painter: QPainter, middle: QPointF, stud: float) -> None:
    spaces = [Space(*at) for at in product(range(BASEPLATE_SIDE), repeat=2)]
    extent = solid.extent(spaces, 0)
    scale = 7 * stud / extent.width()
    with saved(painter, middle - extent.center() * scale, scale):
        solid.paint_baseplate(painter, spaces)


def _paint_the_die(painter: QPainter, middle: QPointF, stud: float) -> None:
    paint_die(painter, QRectF(middle - QPointF(1.2, 1.2) * stud, middle + QPointF(1.2, 1.2) * stud), "5")
