"""A book of puzzles: a cover, the puzzles, and the solutions at the back."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from minotaurus.board.spaces import column_name
from minotaurus.errors import InputError, MinotaurusError
from minotaurus.files.atomic import PathLike
from minotaurus.files.keys import MAX_DIFFICULTY
from minotaurus.game.question import Question
from minotaurus.game.rolls import JUMP, MINOTAUR, WALL
from minotaurus.puzzles.briefing import rolls_in_play, rules_in_force, setting_up, task
from minotaurus.puzzles.solutions import Solution, UndecidedError, solution_of
from minotaurus.puzzles.themes import in_words
from minotaurus.search.control import DEFAULT_TIME_LIMIT, Cancel, Control, Progress
from minotaurus.search.story import entries_of, turn_numbers
from minotaurus.wording import counted
from minotaurus_editor.drawing.board import COORDINATE_MARGIN, fitted, paint_board, paint_coordinates
from minotaurus_editor.drawing.column import (
    MUTED,
    Dice,
    Face,
    Item,
    Labelled,
    Paragraph,
    Played,
    Title,
    column_height,
    heading,
    paint_column,
)
from minotaurus_editor.drawing.figures import paint_minotaur
from minotaurus_editor.drawing.lettering import LEFT, RIGHT, ensure_application, one_line, paint_fitted, paint_title
from minotaurus_editor.drawing.marks import paint_turn
from minotaurus_editor.drawing.pages import CREATOR, Page, write_pdf
from minotaurus_editor.drawing.paper import MARGIN, Paper
from minotaurus_editor.drawing.picture import painted_scene, scene_of
from minotaurus_editor.drawing.shapes import paint_text, pen, saved
from minotaurus_editor.drawing.style import INK, OUTLINE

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

SCENE_SIDE = 58.0

_HEAD, _GUTTER, _WORDS_BESIDE, _WORDS_BELOW, _GRADE = 14.0, 5.0, 62.0, 62.0, 42.0


@dataclass(frozen=True)
class SolvedPuzzle:
    title: str
    """With its number, in a book of several."""
    question: Question
    solution: Solution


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
        entries.append(SolvedPuzzle(f"{number}. {name}" if len(puzzles) > 1 else name, question, solution))
    watch.report("drawing the pages", 1)
    pages = book_pages(entries, paper, title, solutions)
    write_pdf(path, pages, title)
    return len(pages)


def book_pages(entries: Sequence[SolvedPuzzle], paper: Paper, title: str, solutions: bool) -> list[Page]:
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


def _puzzle_sheets(entries: Sequence[SolvedPuzzle], box: QRectF) -> Iterator[list[Painting]]:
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


def _is_large(entry: SolvedPuzzle) -> bool:
    layout = entry.question.position.layout
    return max(layout.width, layout.height) > _LARGEST_HALF_PAGE_BOARD


def _solution_sheets(entries: Sequence[SolvedPuzzle], box: QRectF) -> Iterator[list[Painting]]:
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


def _paint_cover(painter: QPainter, box: QRectF, title: str, entries: Sequence[SolvedPuzzle], solutions: bool) -> None:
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
    guide: list[Item] = [heading("How to solve them"), Paragraph(_HOW_TO_SOLVE, above=1.5), heading("The die", 6)]
    guide += [face for face in _FACES if jumps or face.roll != JUMP]
    guide += [heading("How to read them", 6), Paragraph(_HOW_TO_READ, above=1.5)]
    paint_column(painter, inner.adjusted(0, 135, 0, 0), guide)


def paint_puzzle(painter: QPainter, box: QRectF, entry: SolvedPuzzle) -> None:
    """In an upright box the words stand under the diagram, and otherwise beside it."""
    question, position = entry.question, entry.question.position
    paint_title(painter, QRectF(box.left(), box.top(), box.width() - _GRADE, 7), entry.title, 5.2)
    paint_fitted(painter, QRectF(box.left(), box.top() + 7, box.width(), 6), f"{task(question)}.", 4.0, LEFT)
    if difficulty := entry.solution.difficulty:
        _paint_difficulty(painter, QRectF(box.right() - _GRADE, box.top(), _GRADE, 7), difficulty)

    rolls: list[Item] = [Dice(team, faces) for team, faces in rolls_in_play(question).items()]
    rolls = [heading("Rolls, in order", 2), *rolls, heading("House rules"), *map(Paragraph, rules_in_force(question))]
    places: list[Item] = [Labelled(*item) for item in setting_up(position)]
    body = box.adjusted(0, _HEAD, 0, 0)
    if box.height() > box.width():
        diagram, half = body.adjusted(0, 0, 0, -_WORDS_BELOW), (body.width() - _GUTTER) / 2
        words = QRectF(body.left(), diagram.bottom(), half, _WORDS_BELOW)
        paint_column(painter, words, rolls)
        paint_column(painter, words.translated(half + _GUTTER, 0), [heading("Set it up", 2), *places])
    else:
        diagram = body.adjusted(0, 0, -_WORDS_BESIDE - _GUTTER, 0)
        words = body.adjusted(diagram.width() + _GUTTER, 0, 0, 0)
        paint_column(painter, words, [*rolls, heading("Set it up"), *places])
    with fitted(painter, position.layout, diagram, COORDINATE_MARGIN) as scale:
        paint_board(painter, position, INK)
        paint_coordinates(painter, position.layout, size=max(min(0.58, 3 / scale), 1.7 / scale), all_sides=True)


def solution_items(entry: SolvedPuzzle) -> list[Item]:
    question, solution = entry.question, entry.solution
    items: list[Item] = [Title(entry.title)]
    if solution.themes:
        items.append(
            Paragraph(
                f"{'Theme' if len(solution.themes) == 1 else 'Themes'}: {in_words(solution.themes)}", colour=MUTED
            )
        )
    played = zip(turn_numbers(solution.line), entries_of(question.position, solution.line), strict=True)
    items += [Played(number, each.turn, each.news, each.turn.team == question.team) for number, each in played]
    return items + [Paragraph(note, above=1.2) for note in solution.notes]


def paint_solution(painter: QPainter, box: QRectF, entry: SolvedPuzzle) -> None:
    """Only the first move is drawn: a whole line is a tangle at this size."""
    question, key = entry.question, entry.solution.line[0]
    scene = scene_of(question, key)
    frame = QRectF(box.left() + 3.5, box.top() + 3.5, SCENE_SIDE - 3.5, SCENE_SIDE - 3.5)
    with painted_scene(painter, frame, question, scene, INK) as scale:
        _paint_rim(painter, scene, scale)
        painter.setClipRect(QRectF(scene).adjusted(-0.5, -0.5, 0.5, 0.5), Qt.ClipOperation.IntersectClip)
        paint_turn(painter, question.position.layout, key, INK, label="1")
    paint_column(painter, box.adjusted(SCENE_SIDE + _GUTTER, 0, 0, 0), solution_items(entry))


def _paint_rim(painter: QPainter, scene: QRect, scale: float) -> None:
    """A frame, and as many coordinates as there is room for."""
    size, every = 1.9 / scale, int(2.9 / scale) + 1
    with saved(painter):
        painter.setPen(pen(MUTED, 0.2 / scale))
        painter.drawRect(QRectF(scene))
    for column in range(scene.left(), scene.right() + 1, every):
        paint_text(painter, QPointF(column + 0.5, scene.top() - size), column_name(column), size, MUTED)
    for row in range(scene.top(), scene.bottom() + 1, every):
        paint_text(painter, QPointF(scene.left() - size, row + 0.5), str(row + 1), size, MUTED)


def _paint_difficulty(painter: QPainter, box: QRectF, difficulty: int) -> None:
    pitch = 3.8
    paint_fitted(painter, box.adjusted(0, 0, -pitch * MAX_DIFFICULTY - 1, 0), "difficulty", 2.9, RIGHT, colour=MUTED)
    with saved(painter):
        painter.setPen(pen(OUTLINE, 0.25))
        for place in range(MAX_DIFFICULTY):
            painter.setBrush(QColor(OUTLINE if place < difficulty else "#ffffff"))
            at = QPointF(box.right() - pitch * (MAX_DIFFICULTY - place - 0.5), box.center().y())
            painter.drawEllipse(at, 1.3, 1.3)
