"""A puzzle in print, as items of a column: its diagram and task, its solution, and the key to both."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from minotaurus.board.layout import OFF_BOARD, Layout
from minotaurus.board.spaces import Passage, Space, Wall, column_name
from minotaurus.design.how_to_play import rules
from minotaurus.files.keys import MAX_GRADE
from minotaurus.files.project import Project, Setup
from minotaurus.game.history import entries_of, turn_numbers
from minotaurus.game.moves import START
from minotaurus.game.question import Question
from minotaurus.puzzles.briefing import rolls_in_play, rules_in_force, setting_up, task
from minotaurus.puzzles.solutions import Solution
from minotaurus.puzzles.themes import in_words
from minotaurus_editor.drawing.board.marks import paint_turn
from minotaurus_editor.drawing.board.picture import painted_scene, scene_of
from minotaurus_editor.drawing.board.position import fitted, paint_board
from minotaurus_editor.drawing.documents.rules_card import section_items
from minotaurus_editor.drawing.lettering import LEFT, RIGHT, paint_fitted, paint_title
from minotaurus_editor.drawing.pages.column import (
    MUTED,
    Dice,
    Item,
    Labelled,
    Paragraph,
    Played,
    Title,
    column_height,
    heading,
    paint_column,
)
from minotaurus_editor.drawing.shapes import paint_text, pen, saved
from minotaurus_editor.drawing.style import DANGER, INK, OUTLINE

_GAP = 6.0
_GUTTER = 5.0
_HEAD = 13.0
_RIM = 4.5
_LOCATOR = 24.0
_WORDS = 70.0
_SOLUTION_SIDE = 56.0
_SAMPLE = 13.0
_LARGEST_SPACE = 6.2
_SMALLEST_SPACE = 3.4
_USUAL_SIDE = 100.0
_TALLEST_WORDS = 190.0
_NOT_WORTH_CROPPING = 3
"""Spaces."""

_SAMPLE_GRID = """
..............................
....##.==.....RR.rr.TT.....~~.
....#.........R..r..TT.....~~.
..............................
bB.yY.wW......................
..............................
"""


@dataclass(frozen=True)
class PrintedPuzzle:
    title: str
    question: Question
    solution: Solution
    lesson: str | None = None
    """What it teaches."""

    @property
    def level(self) -> int:
        """One that is too large to be graded is taken for hard."""
        return self.solution.grade.level if self.solution.grade else MAX_GRADE

    @property
    def points(self) -> float:
        return self.solution.grade.points if self.solution.grade else math.inf

    @cached_property
    def scene(self) -> QRect:
        """If the moves that matter are not known, any part of the board may."""
        layout = self.question.position.layout
        scene = scene_of(self.question, self.solution.spaces, margin=2)
        nearly_all = max(layout.width - scene.width(), layout.height - scene.height()) <= _NOT_WORTH_CROPPING
        return scene if self.solution.idea and not nearly_all else QRect(0, 0, layout.width, layout.height)


@dataclass(frozen=True)
class Posed:
    """The task, the diagram and all that is needed to solve it. A large diagram has its words beneath it."""

    puzzle: PrintedPuzzle
    ruled: bool = True

    def height(self, width: float) -> float:
        diagram, words = self._boxes(width)
        return max(diagram.bottom(), words.bottom()) + _GAP / 2

    def paint(self, painter: QPainter, width: float) -> None:
        puzzle = self.puzzle
        (diagram, words) = self._boxes(width)
        if self.ruled:
            _paint_rule(painter, width)
        paint_title(painter, QRectF(0, _GAP / 2, width - 42, 7), puzzle.title, 5.2)
        paint_fitted(painter, QRectF(0, _GAP / 2 + 6.5, width, 6), f"{task(puzzle.question)}.", 4.0, LEFT)
        if puzzle.solution.grade:
            _paint_grade(painter, QRectF(width - 42, _GAP / 2, 42, 7), puzzle.level)
        with painted_scene(
            painter, diagram.adjusted(_RIM, _RIM, 0, 0), puzzle.question.position, puzzle.scene, INK
        ) as scale:
            _paint_rim(painter, puzzle.scene, scale)
        paint_column(painter, words, self._words(words.width()))

    def _boxes(self, width: float) -> tuple[QRectF, QRectF]:
        scene = self.puzzle.scene
        top = _GAP / 2 + _HEAD
        longest = max(scene.width(), scene.height())
        beside = width - _WORDS - _GUTTER - _RIM
        space = min(_LARGEST_SPACE, max(_USUAL_SIDE / longest, _SMALLEST_SPACE), (width - _RIM) / longest)
        diagram = QRectF(0, top, scene.width() * space + _RIM, scene.height() * space + _RIM)
        if scene.width() * space > beside:
            words = QRectF(0, diagram.bottom(), width, 0)
        else:
            left = max(diagram.right() + _GUTTER, min(_USUAL_SIDE, beside) - 10)
            words = QRectF(left, top, width - left, 0)
        words.setHeight(min(column_height(self._words(words.width()), words.width()), _TALLEST_WORDS))
        return diagram, words

    def _words(self, width: float) -> list[Item]:
        question = self.puzzle.question
        lesson = self.puzzle.lesson
        play: list[Item] = [Paragraph(lesson, 3.3, above=2)] if lesson else []
        play += [heading("Rolls, in order", 2), *(Dice(*each) for each in rolls_in_play(question).items())]
        play += [Paragraph(rule, above=1) for rule in rules_in_force(question)]
        places: list[Item] = [heading("Set it up", 3), *(Labelled(*item) for item in setting_up(question.position))]
        located = _BesideLocator(places, self.puzzle)
        return [Columns(play, [located])] if width > 2 * _WORDS else [*play, located]


@dataclass(frozen=True)
class Solved:
    """Only the first move is drawn: a whole line is a tangle at this size."""

    puzzle: PrintedPuzzle
    worked: bool = False
    """It follows the puzzle on its page."""

    def height(self, width: float) -> float:
        words = column_height(self._words, width - _SOLUTION_SIDE - _GUTTER)
        return max(min(words, _TALLEST_WORDS), _SOLUTION_SIDE) + _GAP

    def paint(self, painter: QPainter, width: float) -> None:
        question = self.puzzle.question
        key = self.puzzle.solution.line[0]
        ends = [end for end in (key.move.origin, key.move.destination) if isinstance(end, Wall)]
        scene = scene_of(question, [*self.puzzle.solution.spaces, *key.path, *(at for end in ends for at in end)])
        if not self.worked:
            _paint_rule(painter, width)
        frame = QRectF(_RIM, _GAP / 2 + _RIM, _SOLUTION_SIDE - _RIM, _SOLUTION_SIDE - _RIM)
        with painted_scene(painter, frame, question.position, scene, INK) as scale:
            _paint_rim(painter, scene, scale)
            painter.setClipRect(QRectF(scene).adjusted(-0.5, -0.5, 0.5, 0.5), Qt.ClipOperation.IntersectClip)
            paint_turn(painter, question.position.layout, key, INK, label="1")
        left = _SOLUTION_SIDE + _GUTTER
        paint_column(painter, QRectF(left, _GAP / 2, width - left, self.height(width) - _GAP + 0.01), self._words)

    @cached_property
    def _words(self) -> list[Item]:
        question = self.puzzle.question
        solution = self.puzzle.solution
        items: list[Item] = [Title("How it goes" if self.worked else self.puzzle.title)]
        if solution.themes:
            items.append(
                Paragraph(f"Theme{'s' * (len(solution.themes) > 1)}: {in_words(solution.themes)}", colour=MUTED)
            )
        played = zip(turn_numbers(solution.line), entries_of(question.position, solution.line), strict=True)
        solver = question.solver or question.team
        items += [Played(number, each.turn, each.news, each.turn.team == solver) for number, each in played]
        items += [Paragraph(" ".join(solution.idea), 2.9, above=1.4)] * bool(solution.idea)
        return items + [
            Paragraph(f"{each.tried.move}? {each.reason}", 2.9, colour=MUTED, above=1) for each in solution.tries
        ]


@dataclass(frozen=True)
class Columns:
    left: Sequence[Item]
    right: Sequence[Item]

    def height(self, width: float) -> float:
        return max(column_height(items, (width - _GUTTER) / 2) for items in (self.left, self.right))

    def paint(self, painter: QPainter, width: float) -> None:
        half = (width - _GUTTER) / 2
        for left, items in (0.0, self.left), (half + _GUTTER, self.right):
            paint_column(painter, QRectF(left, 0, half, math.inf), items)


@dataclass(frozen=True)
class _BesideLocator:
    """Items, and a small map of the whole board with the diagram's part marked, unless that is all of it."""

    items: Sequence[Item]
    puzzle: PrintedPuzzle

    def height(self, width: float) -> float:
        return max(column_height(self.items, width - self._side), self._side + 3)

    def paint(self, painter: QPainter, width: float) -> None:
        position = self.puzzle.question.position
        side = self._side
        paint_column(painter, QRectF(0, 0, width - side, math.inf), self.items)
        if side:
            with fitted(painter, position.layout, QRectF(width - side + 1, 3, side - 1, side - 1), 0) as scale:
                paint_board(painter, position, replace(INK, hedge="#9db56a"))
                painter.setPen(pen(DANGER, 0.5 / scale))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(QRectF(self.puzzle.scene))

    @property
    def _side(self) -> float:
        layout = self.puzzle.question.position.layout
        scene = self.puzzle.scene
        return _LOCATOR * (scene != QRect(0, 0, layout.width, layout.height))


@dataclass(frozen=True)
class _Sample:
    """Two spaces by two of the sample board, and what they show."""

    corner: str
    text: str

    def height(self, width: float) -> float:
        return max(_SAMPLE, Paragraph(self.text, above=2).height(width - _SAMPLE - 1))

    def paint(self, painter: QPainter, width: float) -> None:
        marks = frozenset([Passage.parse("L5/M6")]), frozenset([Space.parse("O5")])
        layout = replace(Layout.from_grid(_SAMPLE_GRID), passages=marks[0], shelters=marks[1])
        heroes = {"red": "K2", "blue": "L2", "yellow": "K3", "white": "L3"}
        setup = Setup(
            heroes={team: (Space.parse(at), START, START) for team, at in heroes.items()}, minotaurs=(Space(2, 23),)
        )
        row, column = Space.parse(self.corner)
        box = QRectF(0, 2, _SAMPLE - 2, _SAMPLE - 2)
        scene = QRect(column, row, 2, 2)
        with painted_scene(painter, box, Project(layout=layout, setup=setup).position(), scene, INK):
            pass
        with saved(painter, QPointF(_SAMPLE + 1, 0)):
            Paragraph(self.text, above=2).paint(painter, width - _SAMPLE - 1)


def diagram_key(layouts: Sequence[Layout]) -> list[Item]:
    samples = {
        "B2": "Floor. The rules call it green, as on the real board; here it is printed white.",
        "E2": "Hedge. Nothing walks on it. The border of the board is a darker one.",
        "H2": "A grey wall, on two spaces.",
        "K2": "Heroes: red has a triangle, blue a disc, yellow a star and white a square.",
        "O2": "A team's colour, which is its home. It is pale, and bears the team's sign.",
        "R2": "A starting block, with the heroes that wait on it.",
        "U2": "The temple. No hero enters it.",
        "X2": "The Minotaur.",
    }
    if any(layout.spaces(OFF_BOARD) for layout in layouts):
        samples["AB2"] = "Off the board."
    if any(layout.passages for layout in layouts):
        samples["L5"] = "The two mouths of a secret passage have the same number."
    if any(layout.shelters for layout in layouts):
        samples["O5"] = "A shelter, where a hero is safe."
    return [_Sample(*sample) for sample in samples.items()]


def rules_in_brief(question: Question) -> list[Item]:
    """For a puzzle that is printed alone: how to play the faces that it has."""
    faces = {roll for _, roll in question.schedule}
    sections = rules(question.position).sections[1:]
    needed = [section._replace(faces=()) for section in sections if not section.faces or faces & set(section.faces)]
    items = [section_items(section, 2.7) for section in needed]
    half = (len(items) + 1) // 2
    about = (
        "All the rolls are known. The teams take turns, each using its own dice from left to right, and the other "
        "side plays as well as it can. Find the one first move that works. The green floor is printed white."
    )
    left, right = ([item for section in part for item in section] for part in (items[:half], items[half:]))
    return [Paragraph(about, above=2), Columns(left, right)]


def _paint_rule(painter: QPainter, width: float) -> None:
    with saved(painter):
        painter.setPen(pen("#c5cacd", 0.2))
        painter.drawLine(QPointF(0, 1), QPointF(width, 1))


def _paint_rim(painter: QPainter, scene: QRect, scale: float) -> None:
    """A frame, and as many coordinates as there is room for."""
    size = min(max(scale * 0.5, 1.9), 2.7) / scale
    with saved(painter):
        painter.setPen(pen(MUTED, 0.2 / scale))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(QRectF(scene))
    for column in range(scene.left(), scene.right() + 1, int(size * 1.5) + 1):
        paint_text(painter, QPointF(column + 0.5, scene.top() - size * 0.8), column_name(column), size, MUTED)
    for row in range(scene.top(), scene.bottom() + 1, int(size * 1.2) + 1):
        paint_text(painter, QPointF(scene.left() - size * 0.9, row + 0.5), str(row + 1), size, MUTED)


def _paint_grade(painter: QPainter, box: QRectF, level: int) -> None:
    pitch = 3.8
    paint_fitted(painter, box.adjusted(0, 0, -pitch * MAX_GRADE - 1, 0), "grade", 2.9, RIGHT, colour=MUTED)
    with saved(painter):
        painter.setPen(pen(OUTLINE, 0.25))
        for place in range(MAX_GRADE):
            painter.setBrush(QColor(OUTLINE if place < level else "#ffffff"))
            at = QPointF(box.right() - pitch * (MAX_GRADE - place - 0.5), box.center().y())
            painter.drawEllipse(at, 1.3, 1.3)
