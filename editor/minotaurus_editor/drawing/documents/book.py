"""A book of puzzles that stands alone: the rules, a key to the diagrams, chapters, hints and solutions."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from minotaurus.errors import InputError, MinotaurusError
from minotaurus.explain import which_piece
from minotaurus.files import PathLike, Project
from minotaurus.game import Rules
from minotaurus.puzzles import GRADE_NAMES, Solution, UndecidedError, lesson_number, solution_of
from minotaurus.wording import counted
from minotaurus.work import DEFAULT_TIME_LIMIT, Cancel, Control, Progress
from minotaurus_editor.drawing.board.figures import paint_minotaur
from minotaurus_editor.drawing.documents.puzzle import PrintedPuzzle, PuzzleItem, SolutionItem, TwoColumns
from minotaurus_editor.drawing.documents.puzzle_key import diagram_key, rules_in_brief
from minotaurus_editor.drawing.documents.rules_card import rules_card
from minotaurus_editor.drawing.lettering import LEFT, RIGHT, ensure_application, one_line, paint_fitted
from minotaurus_editor.drawing.pages.column import MUTED, Item, Paragraph, column_height, heading, paint_column
from minotaurus_editor.drawing.pages.page import CREDIT, Page, write_pdf
from minotaurus_editor.drawing.pages.paper import MARGIN, Paper
from minotaurus_editor.drawing.shapes import saved
from minotaurus_editor.drawing.style import INK

DEFAULT_TITLE = "Minotaurus puzzles"

_FOOT = 7.0
_FRONT_PAGES = 3
"""The cover, the rules card and the key."""
_SMALLEST_CHAPTER = 3
_SQUEEZE = 1.13
"""A page may be this much too full, and is then set a little smaller."""
_LESSONS = "First steps"
_HOW_TO_SOLVE = (
    "There is no luck in a puzzle: all the rolls are known, to everybody. The teams take turns in the order in which "
    "they are listed, and each uses its own dice from left to right.",
    "“Red to play and win in 3” asks for red's first move. After it, red must be able to win by its third roll, "
    "whatever the others do. They play as well as they can, and all together against red. To “capture”, red has to "
    "catch another team's hero with the Minotaur, on a roll of its own.",
    "“Red wins in 2 unless blue stops it” makes you blue. Find the move after which red can no longer do it in time.",
    "Just one first move works. For a wall, that may be one wall to lift, or a few places side by side.",
)
_EASY_TO_MISS = (
    "A move is compulsory, even one that does harm. Walking out and back to the same space is a move.",
    "A hero may stop early only on its own colour. It may cross any colour, and end a full move there, safe from "
    "the Minotaur. A hero that is home stays, and is in the way.",
    "The Minotaur captures on any of its steps, the first to the last. It leaves the temple onto any floor space "
    "beside the temple or beside a colour, and that is its first step.",
    "A wall roll may move any wall on the board, the labyrinth's own included. No wall may stand on a colour, or "
    "cut a playing team's starting block off from its colour. It may shut in a hero, or the Minotaur.",
)
_HOW_TO_READ = (
    "A diagram shows the part of the board where the action is; the small map shows which part. The list names every "
    "piece, and how to set the puzzle up on the real board.",
    "K12-O14 moves a piece from one space to another. start-C3 takes a hero from its block, temple-N9 the Minotaur "
    "from its temple, and spare-K12/L12 puts a spare wall on two spaces.",
    "The dots give the grade, from 1 to 5. It says how badly some imperfect programs fare, and how many wrong moves "
    "look right. It comes from programs, not from people.",
)


@dataclass(frozen=True)
class BookOptions:
    """What a book looks like, whichever puzzles are in it."""

    paper: Paper
    title: str = DEFAULT_TITLE
    solutions: bool = True
    """Whether hints and solutions follow the puzzles. Without them there are no worked examples either."""
    front_pages: bool = True
    """Whether it begins with the cover, the rules and the key to the diagrams."""
    examples: bool = True
    """Whether each chapter opens with a worked example."""


def write_book(
    path: PathLike,
    puzzles: Sequence[Project],
    options: BookOptions,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> int:
    """Solve the puzzles, write them as a PDF book, and return the number of its pages.

    The time limit is for each puzzle. If one is not solved within it, or on a cancel, this raises `UndecidedError` and
    writes nothing.
    """
    if not puzzles:
        raise InputError("a book needs at least one puzzle")
    ensure_application()
    control = Control(None, progress, cancel)
    solutions = solutions_of(puzzles, time_limit, progress, cancel)
    control.report("drawing the pages", 1)
    pages = book_pages(puzzles, solutions, options)

    def paint(page: Page, painter: QPainter) -> None:
        _stop_if_cancelled(control)
        page.paint(painter)

    write_pdf(path, [replace(page, paint=partial(paint, page)) for page in pages], options.title)
    return len(pages)


def solutions_of(
    puzzles: Sequence[Project],
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> list[Solution]:
    """Solve each puzzle within the time limit. An error names the puzzle."""
    control = Control(None, progress, cancel)
    solutions = []
    for number, project in enumerate(puzzles, 1):
        control.report(f"solving puzzle {number} of {len(puzzles)}", (number - 1) / len(puzzles))
        try:
            solutions.append(solution_of(project.question(), Control(time_limit, cancel=cancel)))
        except MinotaurusError as error:
            raise type(error)(f"{one_line(project.name)}: {error}") from None
        _stop_if_cancelled(control)
    return solutions


def _printed(project: Project, solution: Solution, is_alone: bool) -> PrintedPuzzle:
    lesson = one_line(project.description) if lesson_number(project) is not None else None
    # In a book of several, a lesson has a number like any other puzzle.
    name = project.name if lesson is None or is_alone else project.name.partition(":")[2].strip()
    return PrintedPuzzle(name, project.question(), solution, lesson)


def _stop_if_cancelled(control: Control) -> None:
    if control.cancelled:
        raise UndecidedError("stopped before the book was written")


def book_pages(projects: Sequence[Project], solutions: Sequence[Solution], options: BookOptions) -> list[Page]:
    """Lay the puzzles out on pages. A single puzzle has no cover, and has the rules that it needs on its own page."""
    solved = zip(projects, solutions, strict=True)
    puzzles = [_printed(project, solution, is_alone=len(projects) == 1) for project, solution in solved]
    paper = options.paper
    box = QRectF(MARGIN, MARGIN, paper.short - 2 * MARGIN, paper.long - 2 * MARGIN - _FOOT)

    def page(items: Sequence[Item], number: int) -> Page:
        def paint(painter: QPainter) -> None:
            paint_column(painter, box, items)
            foot = QRectF(box.left(), box.bottom() + _FOOT - 4, box.width(), 4)
            paint_fitted(painter, foot, CREDIT, 2.5, LEFT, colour=MUTED)
            if number > 1:
                paint_fitted(painter, foot, str(number), 3, RIGHT)

        return Page(paper, paint)

    if len(puzzles) == 1:
        front = [PuzzleItem(puzzles[0], ruled=False), *rules_in_brief(puzzles[0].question)]
        if not options.solutions:
            return [page(front, 1)]
        hints = [_banner("Hints"), _nudge(puzzles[0]), _what_to_move(puzzles[0])]
        return [page(front, 1), page([*hints, _banner("Solution", 10), SolutionItem(puzzles[0])], 2)]
    # With no cover, the title heads the first page.
    body = _Body(box, "" if options.front_pages else one_line(options.title))
    numbered = body.add_chapters(list(_chapters(puzzles)), examples=options.solutions and options.examples)
    subtitle = counted(len(puzzles), "puzzle")
    if options.solutions:
        body.add_hints_and_solutions(numbered)
        subtitle += ", with hints and solutions"
    if not options.front_pages:
        return [page(items, number) for number, items in enumerate(body.sheets, 1)]
    cover = _TitlePage(options.title, subtitle, body.contents)
    rest = [page(items, number) for number, items in enumerate([_introduction(puzzles), *body.sheets], _FRONT_PAGES)]
    return [page([cover], 1), rules_card(_common_game(puzzles), paper), *rest]


def _chapters(puzzles: Sequence[PrintedPuzzle]) -> Iterator[tuple[str, list[PrintedPuzzle]]]:
    """The lessons, and then one for each grade. A grade with too few puzzles shares its neighbour's chapter."""
    if lessons := [puzzle for puzzle in puzzles if puzzle.lesson is not None]:
        yield _LESSONS, lessons
    rising = sorted((each for each in puzzles if each.lesson is None), key=lambda each: (each.level, each.points))
    chapters: list[list[PrintedPuzzle]] = []
    for _, alike in groupby(rising, key=lambda each: each.level):
        if not chapters or len(chapters[-1]) >= _SMALLEST_CHAPTER:
            chapters.append([])
        chapters[-1] += alike
    if len(chapters) > 1 and len(chapters[-1]) < _SMALLEST_CHAPTER:
        chapters[-2:] = [chapters[-2] + chapters[-1]]
    for chapter in chapters:
        first, last = (GRADE_NAMES[each.level - 1] for each in (chapter[0], chapter[-1]))
        yield first if first == last else f"{first} to {last.lower()}", chapter


@dataclass
class _Body:
    """The pages after the front matter, filled from top to bottom."""

    box: QRectF
    title: str = ""
    sheets: list[list[Item]] = field(default_factory=list)
    contents: list[tuple[str, int]] = field(default_factory=list)

    def add_chapters(self, chapters: Sequence[tuple[str, list[PrintedPuzzle]]], examples: bool) -> list[PrintedPuzzle]:
        """Number and add the puzzles. Returns those that are left to the reader, which are all but worked examples."""
        left = []
        number = 0
        for count, (name, puzzles) in enumerate(chapters, 1):
            if len(chapters) == 1:
                self._open(self.title or "Puzzles")
            else:
                self._open(f"Chapter {count}: {name}")
                if self.title and count == 1:
                    self.sheets[0].insert(0, Paragraph(self.title, 4, colour=MUTED))
            for index, puzzle in enumerate(puzzles):
                number += 1
                numbered = replace(puzzle, title=f"{number}. {puzzle.title}")
                if examples and not index and len(puzzles) >= _SMALLEST_CHAPTER:
                    self.sheets[-1] += [
                        Paragraph("A worked example", 4, colour=MUTED),
                        PuzzleItem(numbered),
                        SolutionItem(numbered, worked=True),
                    ]
                else:
                    self._add(PuzzleItem(numbered), keep=not index)
                    left.append(numbered)
        return left

    def add_hints_and_solutions(self, puzzles: Sequence[PrintedPuzzle]) -> None:
        self._open("Hints")
        self._add(heading("A nudge", 2))
        for puzzle in puzzles:
            self._add(_nudge(puzzle))
        self._add(heading("Still stuck? What to move", 6))
        for puzzle in puzzles:
            self._add(_what_to_move(puzzle))
        self._open("Solutions")
        for index, puzzle in enumerate(puzzles):
            self._add(SolutionItem(puzzle), keep=not index)

    def _open(self, name: str) -> None:
        self.sheets.append([_banner(name)])
        self.contents.append((name, _FRONT_PAGES + len(self.sheets)))

    def _add(self, item: Item, keep: bool = False) -> None:
        """With `keep`, it stays with its heading, and the page is set smaller if need be."""
        room = self.box.height() * (1 if isinstance(item, Paragraph) else _SQUEEZE)
        if not keep and column_height([*self.sheets[-1], item], self.box.width()) > room:
            self.sheets.append([])
        self.sheets[-1].append(item)


def _banner(text: str, above: float = 0) -> Paragraph:
    return Paragraph(text, 6.5, bold=True, above=above)


def _nudge(puzzle: PrintedPuzzle) -> Item:
    return _hint(puzzle, puzzle.solution.nudge)


def _what_to_move(puzzle: PrintedPuzzle) -> Item:
    return _hint(puzzle, f"{which_piece(puzzle.solution.line[0])}.")


def _hint(puzzle: PrintedPuzzle, text: str) -> Item:
    return Paragraph(f"{one_line(puzzle.title)[:60]}: {text}", 2.9, above=1)


def _common_game(puzzles: Sequence[PrintedPuzzle]) -> Project:
    """The game that the rules card describes. What holds for only some of the puzzles is said beside those."""
    positions = [puzzle.question.position for puzzle in puzzles]
    layouts = Counter(each.layout for each in positions)
    rules = {each.rules for each in positions}
    layout = layouts.most_common(1)[0][0]
    plain = layout if len(layouts) == 1 else replace(layout, passages=frozenset(), shelters=frozenset())
    return Project(layout=plain, rules=rules.pop() if len(rules) == 1 else Rules())


def _introduction(puzzles: Sequence[PrintedPuzzle]) -> list[Item]:
    def section(name: str, paragraphs: Sequence[str]) -> list[Item]:
        return [Paragraph(name, 4.2, bold=True, above=6), *(Paragraph(text, 3.5, above=1.6) for text in paragraphs)]

    key = diagram_key([puzzle.question.position.layout for puzzle in puzzles])
    half = (len(key) + 1) // 2
    return [
        _banner("How to use this book"),
        *section("How to solve a puzzle", _HOW_TO_SOLVE),
        *section("Key to the diagrams", []),
        TwoColumns(key[:half], key[half:]),
        *section("How to read them", _HOW_TO_READ),
        *section("Easy to miss, unless a puzzle's house rules say otherwise", _EASY_TO_MISS),
    ]


@dataclass(frozen=True)
class _TitlePage:
    title: str
    subtitle: str
    contents: Sequence[tuple[str, int]]

    def height(self, width: float) -> float:
        return 150 + 8 * (len(self.contents) + 2)

    def paint(self, painter: QPainter, width: float) -> None:
        with saved(painter, QPointF(width / 2, 52), 54):
            painter.setBrush(QColor(INK.hedge))
            painter.drawRoundedRect(QRectF(-0.5, -0.5, 1, 1), 0.2, 0.2)
            paint_minotaur(painter, QPointF(0, 0.08), INK, 0.68)
        paint_fitted(painter, QRectF(18, 86, width - 36, 30), one_line(self.title), 12, bold=True, wrap=True)
        paint_fitted(painter, QRectF(18, 117, width - 36, 8), self.subtitle, 4.6, colour=MUTED)
        for row, (name, page) in enumerate([("How to play", 2), ("How to use this book", 3), *self.contents]):
            line = QRectF(width / 2 - 50, 146 + 8 * row, 100, 7)
            paint_fitted(painter, line.adjusted(0, 0, -10, 0), name, 4.2, LEFT)
            paint_fitted(painter, line, str(page), 4.2, RIGHT, colour=MUTED)
