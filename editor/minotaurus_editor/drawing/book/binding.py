"""From puzzles to the pages of a book: a cover, the puzzles, and the solutions."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from minotaurus.errors import InputError, MinotaurusError
from minotaurus.files.atomic import PathLike
from minotaurus.game.question import Question
from minotaurus.game.rolls import JUMP, MINOTAUR, WALL
from minotaurus.puzzles.replies import UndecidedError
from minotaurus.puzzles.solutions import solution_of
from minotaurus.search.control import DEFAULT_TIME_LIMIT, Cancel, Control, Progress
from minotaurus.wording import counted
from minotaurus_editor.drawing.book.column import MUTED, Face, Item, Text, column_height, heading, paint_column
from minotaurus_editor.drawing.book.entries import SCENE_SIDE, Entry, paint_puzzle, paint_solution, solution_items
from minotaurus_editor.drawing.figures import paint_minotaur
from minotaurus_editor.drawing.headless import ensure_application
from minotaurus_editor.drawing.lettering import LEFT, RIGHT, one_line, paint_fitted
from minotaurus_editor.drawing.pages import CREATOR, Page, write_pdf
from minotaurus_editor.drawing.paper import MARGIN, Paper
from minotaurus_editor.drawing.shapes import pen, saved
from minotaurus_editor.drawing.style import INK

DEFAULT_TITLE = "Minotaurus puzzles"

_FOOT, _GAP, _BANNER = 7.0, 6.0, 12.0
_LARGEST_HALF_PAGE_BOARD = 40
_HOW_TO_SOLVE = (
    "All the rolls are known, to you and to the other side. The teams take turns, each using its own dice from left "
    "to right, and the other side always defends as well as it can. Find the first move that meets the task in time, "
    "whatever the defence does."
)
_HOW_TO_READ = (
    "K12-O14 moves a piece from one space to another, and spare-K12/L12 puts a spare wall on two spaces. "
    "Heroes on their block and the Minotaur in its temple move from start and temple. "
    "The dots for difficulty say how few of the legal moves succeed; they are counted, and no rating by people."
)
_FACES = [
    Face("4", "One of your heroes takes that many steps. It may retrace them, and may stop early on its own colour."),
    Face(WALL, "Place a spare wall, or move any wall. Every team must keep a route from its block to its colour."),
    Face(MINOTAUR, "Move the Minotaur, over green only. A hero that it reaches is captured: back to its block."),
    Face(JUMP, "One of your heroes takes 3 steps, and may cross a hedge on the way."),
]

Painting = Callable[[QPainter], None]


def write_book(
    path: PathLike,
    puzzles: Sequence[tuple[str, Question]],
    paper: Paper,
    title: str = DEFAULT_TITLE,
    solutions: bool = True,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> int:
    """Solve each named puzzle within the time limit, and write the book. Gives the number of its pages."""
    if not puzzles:
        raise InputError("a book needs at least one puzzle")
    ensure_application()
    watch, entries = Control(None, progress, cancel), []
    for number, (name, question) in enumerate(puzzles, 1):
        watch.report(f"solving puzzle {number} of {len(puzzles)}", (number - 1) / len(puzzles))
        try:
            solution = solution_of(question, Control(time_limit, cancel=cancel))
        except MinotaurusError as error:
            raise type(error)(f"{one_line(name)}: {error}") from None
        if watch.cancelled:
            raise UndecidedError("stopped before the book was written")
        entries.append(Entry(f"{number}. {name}" if len(puzzles) > 1 else name, question, solution))
    watch.report("drawing the pages", 1)
    pages = book_pages(entries, paper, title, solutions)
    write_pdf(path, pages, title)
    return len(pages)


def book_pages(entries: Sequence[Entry], paper: Paper, title: str, solutions: bool) -> list[Page]:
    """A single puzzle has no cover."""
    box = QRectF(MARGIN, MARGIN, paper.short - 2 * MARGIN, paper.long - 2 * MARGIN - _FOOT)
    sheets: list[list[Painting]] = []
    if len(entries) > 1:
        sheets.append([partial(_paint_cover, box=box, title=title, entries=entries, solutions=solutions)])
    sheets += _puzzle_sheets(entries, box)
    if solutions:
        sheets += _solution_sheets(entries, box)

    def paint(number: int, painter: QPainter) -> None:
        for painting in sheets[number]:
            painting(painter)
        foot = QRectF(box.left(), box.bottom() + _FOOT - 4, box.width(), 4)
        paint_fitted(painter, foot, f"Made with {CREATOR}, an unofficial fan tool", 2.5, LEFT, colour=MUTED)
        if number:
            paint_fitted(painter, foot, str(number + 1), 3, RIGHT)

    return [Page(paper, partial(paint, number)) for number in range(len(sheets))]


def _puzzle_sheets(entries: Sequence[Entry], box: QRectF) -> Iterator[list[Painting]]:
    upper = QRectF(box.left(), box.top(), box.width(), (box.height() - _GAP) / 2)
    lower, waiting = upper.translated(0, upper.height() + _GAP), list(entries)
    while waiting:
        first = waiting.pop(0)
        if len(entries) == 1 or _is_large(first):
            yield [partial(paint_puzzle, box=box, entry=first)]
        elif not waiting or _is_large(waiting[0]):
            yield [partial(paint_puzzle, box=upper, entry=first)]
        else:
            second = partial(paint_puzzle, box=lower, entry=waiting.pop(0))
            yield [partial(paint_puzzle, box=upper, entry=first), partial(_paint_rule, above=lower), second]


def _is_large(entry: Entry) -> bool:
    layout = entry.question.position.layout
    return max(layout.width, layout.height) > _LARGEST_HALF_PAGE_BOARD


def _solution_sheets(entries: Sequence[Entry], box: QRectF) -> Iterator[list[Painting]]:
    sheet: list[Painting] = [partial(_paint_banner, box=box, text="Solutions" if len(entries) > 1 else "Solution")]
    top = box.top() + _BANNER
    for entry in entries:
        needed = column_height(solution_items(entry), box.width() - SCENE_SIDE - _GAP)
        height = min(max(needed, SCENE_SIDE), box.height() - _BANNER)
        if top + height > box.bottom() + 0.01:
            yield sheet
            sheet, top = [], box.top()
        place = QRectF(box.left(), top, box.width(), height)
        sheet += [partial(_paint_rule, above=place)] * bool(sheet) + [partial(paint_solution, box=place, entry=entry)]
        top += height + _GAP
    yield sheet


def _paint_rule(painter: QPainter, above: QRectF) -> None:
    with saved(painter):
        painter.setPen(pen("#c5cacd", 0.2))
        painter.drawLine(above.topLeft() - QPointF(0, _GAP / 2), above.topRight() - QPointF(0, _GAP / 2))


def _paint_banner(painter: QPainter, box: QRectF, text: str) -> None:
    paint_fitted(
        painter, QRectF(box.left(), box.top(), box.width(), _BANNER - _GAP / 2 - 1), text, 6.5, LEFT, bold=True
    )


def _paint_cover(painter: QPainter, box: QRectF, title: str, entries: Sequence[Entry], solutions: bool) -> None:
    inner = box.adjusted(18, 0, -18, 0)
    with saved(painter, QPointF(box.center().x(), box.top() + 46), 50):
        painter.setBrush(QColor(INK.hedge))
        painter.drawRoundedRect(QRectF(-0.5, -0.5, 1, 1), 0.2, 0.2)
        paint_minotaur(painter, QPointF(0, 0.08), INK, 0.68)
    paint_fitted(
        painter, QRectF(inner.left(), box.top() + 78, inner.width(), 30), one_line(title), 12, bold=True, wrap=True
    )
    contents = counted(len(entries), "puzzle") + ", with the solutions at the back" * solutions
    paint_fitted(painter, QRectF(inner.left(), box.top() + 109, inner.width(), 8), contents, 4.6, colour=MUTED)
    jumps = any(JUMP in rolls for entry in entries for rolls in entry.question.rolls.values())
    guide: list[Item] = [heading("How to solve them"), Text(_HOW_TO_SOLVE, above=1.5), heading("The die", 6)]
    guide += [face for face in _FACES if jumps or face.roll != JUMP]
    guide += [heading("How to read them", 6), Text(_HOW_TO_READ, above=1.5)]
    paint_column(painter, inner.adjusted(0, 135, 0, 0), guide)
