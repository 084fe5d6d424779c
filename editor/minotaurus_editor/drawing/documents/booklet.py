"""Building instructions: a cover, the parts to gather or what to start from, the steps, and the rules card."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from minotaurus.board import OFF_BOARD
from minotaurus.bricks import HERO, Building, studs_of
from minotaurus.files import PathLike, packed_design
from minotaurus.wording import counted
from minotaurus_editor.drawing.board.figures import paint_hero, paint_minotaur
from minotaurus_editor.drawing.documents import solid
from minotaurus_editor.drawing.documents.parts_page import paint_parts
from minotaurus_editor.drawing.documents.rules_card import rules_card
from minotaurus_editor.drawing.documents.samples import SKY, SKY_EDGE
from minotaurus_editor.drawing.documents.step_picture import StepPictures
from minotaurus_editor.drawing.lettering import LEFT, RIGHT, one_line, paint_fitted, paint_title
from minotaurus_editor.drawing.pages.column import MUTED
from minotaurus_editor.drawing.pages.page import CREDIT, Page, write_pdf
from minotaurus_editor.drawing.pages.paper import MARGIN, Paper
from minotaurus_editor.drawing.shapes import pen, saved
from minotaurus_editor.drawing.style import GAME, darker

# Pages are laid out at least this large, in millimetres, and scaled to the paper.
_WIDTH = 210.0
_HEIGHT = 279.0
_ACROSS = 2
_DOWN = 3
_GAP = 5.0
_FOOT = 8.0

Painting = Callable[[QPainter, QRectF], None]


def booklet_pages(building: Building, title: str, paper: Paper, drawing: bytes | None = None) -> list[Page]:
    """All the pages of the building instructions. `drawing` is a square picture for the cover."""
    pictures = StepPictures(building)
    scale = min(paper.short / _WIDTH, paper.long / _HEIGHT)
    box = QRectF(0, 0, paper.short / scale, paper.long / scale).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN - _FOOT)
    sheets: list[tuple[Painting, int]] = [(partial(paint_cover, building=building, title=title, drawing=drawing), 0)]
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
                paint_fitted(painter, foot, CREDIT, 2.6, colour=MUTED)

    card = rules_card(building.project, Paper(paper.name, paper.short / scale, paper.long / scale), title)

    def paint_card(painter: QPainter) -> None:
        with saved(painter, scale=scale):
            card.paint(painter)

    return [*(Page(paper, partial(paint, number)) for number in range(len(sheets))), Page(paper, paint_card)]


def write_booklet(path: PathLike, building: Building, title: str, paper: Paper, drawing: bytes | None = None) -> int:
    """Write the instructions as a PDF that carries the design, and return the number of its pages."""
    pages = booklet_pages(building, title, paper, drawing)
    write_pdf(path, pages, title, packed_design(building.project, title, building.finished(title).to_text()))
    return len(pages)


def _paint_steps(painter: QPainter, box: QRectF, building: Building, pictures: StepPictures, steps: range) -> None:
    """Draw a page of steps. The finished labyrinth fills the room that the last steps leave empty."""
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


def paint_cover(painter: QPainter, box: QRectF, building: Building, title: str, drawing: bytes | None = None) -> None:
    """Draw the cover: the title, the finished labyrinth, the teams, and the numbers of parts and steps."""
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
    paint_title(painter, below, _subtitle(building), 5.4, GAME.hedge)
    room = box.adjusted(4, band.height() + 6, -4, -44)
    if drawing:
        side = 0.42 * room.height()
        _paint_drawing(painter, QRectF(room.center().x() - side / 2, room.top() + 4, side, side), drawing)
        room.setTop(room.top() + side + 10)
    paint_finished(painter, room, building)

    teams = list(dict.fromkeys(element.team for element in building.elements if element.kind == HERO))
    for index, team in enumerate(teams):
        paint_hero(painter, team, QPointF(box.left() + 17 + 19 * index, box.bottom() - 18), GAME, 17)
    work = counted(sum(building.parts.needed.values()), "part")
    if building.rebuild:
        work = f"{building.taken_off:,} off, {building.put_on:,} on"
    counts = f"{work}\n{counted(len(building.steps), 'step')}"
    corner = QRectF(box.center().x(), box.bottom() - 30, box.width() / 2 - 9, 21)
    paint_fitted(painter, corner, counts, 7, RIGHT, colour=darker(GAME.baseplate, 0.25), bold=True)


def _subtitle(building: Building) -> str:
    if building.rebuild is None:
        return "Building instructions"
    name = one_line(building.rebuild.start.name)
    return f"Rebuilt from {name}" if name else "Rebuilding instructions"


def _paint_drawing(painter: QPainter, box: QRectF, drawing: bytes) -> None:
    """Draw the user's drawing as a photograph with a white edge, stuck on a little askew."""
    with saved(painter, box.center()):
        painter.rotate(-3)
        photograph = box.translated(-box.center())
        painter.fillRect(photograph.adjusted(-2.5, -2.5, 2.5, 2.5), QColor("#ffffff"))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(photograph, QImage.fromData(drawing))


def paint_finished(painter: QPainter, box: QRectF, building: Building) -> None:
    """Draw the finished labyrinth as a solid model that fills the box."""
    layout = building.parts.layout
    spaces = [space for space in studs_of(building.plates) if building.has_frame or layout[space] != OFF_BOARD]
    solid.paint_model(painter, box, spaces, building.elements)
