"""Building instructions: a cover, the parts to gather, the steps, and the rules card."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from minotaurus.board.layout import BASEPLATE_SIDE, OFF_BOARD
from minotaurus.board.spaces import Space
from minotaurus.bricks.parts import marking_notes
from minotaurus.bricks.steps import START, Building, Element
from minotaurus.bricks.stock import (
    BASEPLATES,
    BORDER,
    HEDGES,
    HERO,
    MINOTAUR,
    PASSAGE,
    SHELTER,
    TEMPLE,
    WALLS,
    Brick,
    Part,
    printed_shape,
)
from minotaurus.files.atomic import PathLike
from minotaurus.files.embedded import packed_design
from minotaurus.wording import counted
from minotaurus_editor.drawing.board.figures import paint_die, paint_hero, paint_minotaur
from minotaurus_editor.drawing.documents import solid
from minotaurus_editor.drawing.documents.rules_card import rules_card
from minotaurus_editor.drawing.documents.step_picture import (
    SKY,
    SKY_EDGE,
    TIMES,
    Sample,
    StepPictures,
    paint_sample,
    samples_of,
)
from minotaurus_editor.drawing.lettering import LEFT, RIGHT, one_line, paint_fitted
from minotaurus_editor.drawing.pages.column import MUTED, Paragraph, column_height, paint_column
from minotaurus_editor.drawing.pages.page import CREATOR, Page, write_pdf
from minotaurus_editor.drawing.pages.paper import MARGIN, Paper
from minotaurus_editor.drawing.shapes import paint_text, pen, saved
from minotaurus_editor.drawing.style import GAME, OUTLINE, darker

# Pages are laid out at least this large, in millimetres, and scaled to the paper.
_WIDTH = 210.0
_HEIGHT = 279.0
_ACROSS = 2
_DOWN = 3
_GAP = 5.0
_FOOT = 8.0
_CAPTION = 13.0
_NARROWEST_CELL = 25.0
_GROUPS = {BORDER: 1, HEDGES: 2, START: 3, TEMPLE: 3, SHELTER: 4, PASSAGE: 4, HERO: 5, MINOTAUR: 5}
"""The order of the page of parts. The baseplate, walls and die come before these."""

Painting = Callable[[QPainter, QRectF], None]


def booklet_pages(building: Building, title: str, paper: Paper) -> list[Page]:
    pictures = StepPictures(building)
    scale = min(paper.short / _WIDTH, paper.long / _HEIGHT)
    box = QRectF(0, 0, paper.short / scale, paper.long / scale).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN - _FOOT)
    sheets: list[tuple[Painting, int]] = [(partial(paint_cover, building=building, title=title), 0)]
    sheets.append((partial(paint_parts, building=building), 0))
    for first in range(0, len(building.steps), _ACROSS * _DOWN):
        steps = range(len(building.steps))[first : first + _ACROSS * _DOWN]
        sheets.append((partial(_paint_steps, building=building, pictures=pictures, steps=steps), steps.stop))

    def paint(number: int, painter: QPainter) -> None:
        painting, steps_done = sheets[number]
        with saved(painter, scale=scale):
            painting(painter, box)
            foot = QRectF(box.left(), box.bottom() + 3, box.width(), _FOOT - 3)
            if number:
                _paint_progress(painter, foot, steps_done / max(len(building.steps), 1), number + 1)
            else:
                paint_fitted(painter, foot, f"Made with {CREATOR}, an unofficial fan tool", 2.6, colour=MUTED)

    card = rules_card(building.project, Paper(paper.name, paper.short / scale, paper.long / scale), title)

    def paint_card(painter: QPainter) -> None:
        with saved(painter, scale=scale):
            card.paint(painter)

    return [*(Page(paper, partial(paint, number)) for number in range(len(sheets))), Page(paper, paint_card)]


def write_booklet(path: PathLike, building: Building, title: str, paper: Paper) -> int:
    """Gives the number of its pages."""
    write_pdf(path, pages := booklet_pages(building, title, paper), title, packed_design(building.project, title))
    return len(pages)


def _paint_steps(painter: QPainter, box: QRectF, building: Building, pictures: StepPictures, steps: range) -> None:
    """The finished labyrinth fills the room that the last steps leave empty."""
    width = (box.width() + _GAP) / _ACROSS
    height = (box.height() + _GAP) / _DOWN
    for place, index in enumerate(steps):
        row, column = divmod(place, _ACROSS)
        cell = QRectF(column * width, row * height, width - _GAP, height - _GAP)
        pictures.paint(painter, cell.translated(box.topLeft()), index)
    if len(steps) < _ACROSS * _DOWN:
        rows = math.ceil(len(steps) / _ACROSS)
        rest = (
            box.adjusted(0, rows * height, 0, 0) if rows < _DOWN else cell.translated(box.topLeft() + QPointF(width, 0))
        )
        painter.setPen(pen(SKY_EDGE, 0.3))
        painter.setBrush(QColor(SKY))
        painter.drawRoundedRect(rest, 3, 3)
        paint_finished(painter, rest.adjusted(3, 1, -3, -3), building)


def _paint_progress(painter: QPainter, box: QRectF, share: float, page: int) -> None:
    """A hero walks to the Minotaur as the steps go by."""
    start = QPointF(box.left() + 3, box.center().y())
    end = QPointF(box.right() - 22, box.center().y())
    here = start + (end - start) * share
    for colour, to in ("#dde2e0", end), (GAME.hedge, here):
        painter.setPen(pen(colour, 1.4))
        painter.drawLine(start, to)
    paint_hero(painter, "red", here, GAME, 4.6)
    paint_minotaur(painter, end + QPointF(6, 0.3), GAME, 4.6)
    paint_fitted(painter, box, str(page), 4, RIGHT, bold=True)


def paint_cover(painter: QPainter, box: QRectF, building: Building, title: str) -> None:
    band = QRectF(box.left(), box.top(), box.width(), 44)
    with saved(painter):
        painter.setBrush(QColor(SKY))
        painter.drawRoundedRect(box, 6, 6)
        painter.setBrush(darker(GAME.baseplate, 0.25))
        painter.drawRoundedRect(band, 6, 6)
        painter.drawRect(band.adjusted(0, 10, 0, 0))
        painter.setBrush(QColor(GAME.hedge))
        painter.drawEllipse(QPointF(band.left() + 23, band.center().y()), 16, 16)
    paint_minotaur(painter, QPointF(band.left() + 23, band.center().y() + 3), GAME, 21)
    words = band.adjusted(45, 5, -7, -15)
    paint_fitted(painter, words, one_line(title) or "Labyrinth", 15, LEFT, colour="#ffffff", bold=True, wrap=True)
    below = QRectF(words.left(), words.bottom(), words.width(), 8)
    paint_fitted(painter, below, "Building instructions", 5.4, LEFT, colour=GAME.hedge, bold=True)
    paint_finished(painter, box.adjusted(4, band.height() + 6, -4, -44), building)

    teams = list(dict.fromkeys(element.team for element in building.elements if element.kind == HERO))
    for index, team in enumerate(teams):
        paint_hero(painter, team, QPointF(box.left() + 17 + 19 * index, box.bottom() - 18), GAME, 17)
    counts = f"{counted(sum(building.parts.needed.values()), 'part')}\n{counted(len(building.steps), 'step')}"
    corner = QRectF(box.center().x(), box.bottom() - 30, box.width() / 2 - 9, 21)
    paint_fitted(painter, corner, counts, 7, RIGHT, colour=darker(GAME.baseplate, 0.25), bold=True)


def paint_finished(painter: QPainter, box: QRectF, building: Building) -> None:
    layout = building.parts.layout
    spaces = [
        at for y, x in product(range(layout.height), range(layout.width)) if layout[at := Space(y, x)] != OFF_BOARD
    ]
    covered = {space for element in building.elements for space in element.spaces}
    extent = solid.extent(spaces, 3.5).adjusted(-0.5, 0, 0.5, 0.5)
    stud = min(box.width() / extent.width(), box.height() / extent.height())
    with saved(painter, box.center() - extent.center() * stud, stud):
        solid.paint_baseplate(painter, spaces, [space for space in spaces if space not in covered])
        solid.paint_solids(painter, building.elements)


class _Tray(NamedTuple):
    """A kind of part on the page of parts."""

    paint: Callable[[QPainter, QPointF, float], None]
    """Given its middle, and the size of a stud."""
    width: float
    height: float
    quantity: int
    name: str
    group: int


def paint_parts(painter: QPainter, box: QRectF, building: Building) -> None:
    """In rows, as large as the box allows. On an upright page each group of parts begins a row."""
    notes = marking_notes(building.parts.layout, building.project.rules.minotaurs)
    items = [Paragraph(note, 3.3, above=1.5) for note in notes]
    below = min(column_height(items, box.width()), box.height() / 4)
    paint_column(painter, box.adjusted(0, box.height() - below, 0, 0), items)
    paint_fitted(painter, QRectF(box.left(), box.top(), box.width(), 10), "Gather these", 8, LEFT, bold=True)
    box = box.adjusted(0, 13, 0, -below - 1)
    trays = _trays(building)
    zoom = 1.5
    stud = 5.0

    def height_of(row: list[_Tray]) -> float:
        return max(tray.height for tray in row) * stud + _CAPTION + 5

    while True:
        rows = _in_rows(trays, box.width() / zoom, stud, mixed=box.width() > box.height())
        if (sum(map(height_of, rows)) + 3 * (len(rows) - 1)) * zoom <= box.height():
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
            spare = (width - sum(_cell_width(tray, stud) for tray in row)) / len(row)
            for tray in row:
                cell = QRectF(left, 3, _cell_width(tray, stud) + spare, height - _CAPTION - 3)
                tray.paint(painter, cell.center(), stud)
                count = QPointF(cell.center().x(), cell.bottom() + 3)
                paint_text(painter, count, f"{tray.quantity}{TIMES}", 5, OUTLINE, bold=True)
                name = QRectF(left + 1, cell.bottom() + 5.6, cell.width() - 2, _CAPTION - 6.2)
                paint_fitted(painter, name, tray.name, 2.7, colour=MUTED, wrap=True)
                left = cell.right()
            painter.translate(0, height + 3)


def _cell_width(tray: _Tray, stud: float) -> float:
    return max(tray.width * stud + 6, _NARROWEST_CELL)


def _in_rows(trays: Sequence[_Tray], width: float, stud: float, mixed: bool) -> list[list[_Tray]]:
    rows: list[list[_Tray]] = []
    for tray in trays:
        if (
            rows
            and (mixed or rows[-1][0].group == tray.group)
            and sum(_cell_width(it, stud) for it in [*rows[-1], tray]) <= width
        ):
            rows[-1].append(tray)
        else:
            rows.append([tray])
    return rows


def _trays(building: Building) -> list[_Tray]:
    parts = building.parts
    spare_walls = [Element(Brick((Space(0, 0), Space(0, 1)), "1x2"), WALLS)] * parts.layout.spare_walls
    samples = samples_of([*building.elements, *spare_walls])

    def named(part: Part, name: str) -> str:
        return name + f"\n{parts.missing.get(part)} not among yours" * (part in parts.missing)

    def tray(sample: Sample) -> _Tray:
        element = sample.element
        part = sample.element.part
        name = f"{part.colour} {printed_shape(part.shape)}" if part.shape else element.name
        name = "Minotaur" if element.kind == MINOTAUR else named(part, name)
        return _Tray(
            partial(paint_sample, sample),
            sample.box.width(),
            sample.box.height(),
            sample.quantity,
            name,
            _GROUPS.get(element.kind, 0),
        )

    plates = Part(BASEPLATES)
    side = printed_shape(f"{BASEPLATE_SIDE}x{BASEPLATE_SIDE}")
    trays = [_Tray(_paint_baseplate, 7, 4.6, parts.needed[plates], named(plates, f"baseplate {side}"), 0)]
    trays += [*map(tray, samples), _Tray(_paint_the_die, 2.4, 2.4, 1, "die", 0)]
    return sorted(trays, key=lambda it: it.group)


def _paint_baseplate(painter: QPainter, middle: QPointF, stud: float) -> None:
    spaces = [Space(*at) for at in product(range(BASEPLATE_SIDE), repeat=2)]
    extent = solid.extent(spaces, 0)
    scale = 7 * stud / extent.width()
    with saved(painter, middle - extent.center() * scale, scale):
        solid.paint_baseplate(painter, spaces, spaces)


def _paint_the_die(painter: QPainter, middle: QPointF, stud: float) -> None:
    paint_die(painter, QRectF(middle - QPointF(1.2, 1.2) * stud, middle + QPointF(1.2, 1.2) * stud), "5")
