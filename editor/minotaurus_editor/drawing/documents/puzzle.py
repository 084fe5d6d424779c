"""A puzzle in print, as items of a column: its diagram and task, and its solution."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from minotaurus.board import Wall, column_name
from minotaurus.files import MAX_GRADE
from minotaurus.game import Question, entries_of, turn_numbers
from minotaurus.puzzles import Solution, in_words, rolls_in_play, rules_in_force, setting_up, task
from minotaurus_editor.drawing.board.marks import paint_turn
from minotaurus_editor.drawing.board.position import fitted, paint_board
from minotaurus_editor.drawing.board.scene import painted_scene, scene_of
from minotaurus_editor.drawing.lettering import LEFT, RIGHT, paint_fitted, paint_title
from minotaurus_editor.drawing.pages.column import (
    MUTED,
    Item,
    LabelledText,
    Paragraph,
    PlayedTurn,
    TeamRolls,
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
_LARGEST_SPACE = 6.2
_SMALLEST_SPACE = 3.4
_USUAL_SIDE = 100.0
_TALLEST_WORDS = 190.0
_NOT_WORTH_CROPPING = 3
"""Spaces."""


@dataclass(frozen=True)
class PrintedPuzzle:
    """A puzzle with all that a book says about it."""

    title: str
    question: Question
    solution: Solution
    lesson: str | None = None
    """What it teaches, if it is a lesson."""

    @property
    def level(self) -> int:
        """Its grade. One that is too large to be graded is taken for the hardest."""
        return self.solution.grade.level if self.solution.grade else MAX_GRADE

    @property
    def points(self) -> float:
        """The points behind its grade, which order the puzzles of one chapter."""
        return self.solution.grade.points if self.solution.grade else math.inf

    @cached_property
    def scene(self) -> QRect:
        """The spaces that its diagram shows: the whole board if the moves that matter are not known."""
        layout = self.question.position.layout
        scene = scene_of(self.question, self.solution.spaces, margin=2)
        nearly_all = max(layout.width - scene.width(), layout.height - scene.height()) <= _NOT_WORTH_CROPPING
        return scene if self.solution.idea and not nearly_all else QRect(0, 0, layout.width, layout.height)


@dataclass(frozen=True)
class PuzzleItem:
    """The task, the diagram and all that is needed to solve it. A large diagram has its words beneath it."""

    puzzle: PrintedPuzzle
    ruled: bool = True
    """Whether a line parts it from what is above."""

    def height(self, width: float) -> float:
        diagram, words = self._boxes(width)
        return max(diagram.bottom(), words.bottom()) + _GAP / 2

    def paint(self, painter: QPainter, width: float) -> None:
        puzzle = self.puzzle
        diagram, words = self._boxes(width)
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
        play += [heading("Rolls, in order", 2), *(TeamRolls(*each) for each in rolls_in_play(question).items())]
        play += [Paragraph(rule, above=1) for rule in rules_in_force(question)]
        places: list[Item] = [heading("Set it up", 3), *(LabelledText(*item) for item in setting_up(question.position))]
        located = _BesideLocator(places, self.puzzle)
        return [TwoColumns(play, [located])] if width > 2 * _WORDS else [*play, located]


@dataclass(frozen=True)
class SolutionItem:
    """A puzzle's solution in words, beside a diagram of its first move. A whole line would be a tangle there."""

    puzzle: PrintedPuzzle
    worked: bool = False
    """Whether it is a worked example, which follows its puzzle on the same page."""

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
            label = "Themes" if len(solution.themes) > 1 else "Theme"
            items.append(Paragraph(f"{label}: {in_words(solution.themes)}", colour=MUTED))
        played = zip(turn_numbers(solution.line), entries_of(question.position, solution.line), strict=True)
        solver = question.solver or question.team
        items += [PlayedTurn(number, each.turn, each.news, each.turn.team == solver) for number, each in played]
        items += [Paragraph(text, 2.9, above=1.2) for text in solution.idea]
        return items + [
            Paragraph(f"{each.tried.move}? {each.reason}", 2.9, colour=MUTED, above=1) for each in solution.tries
        ]


@dataclass(frozen=True)
class TwoColumns:
    """Two lists of items side by side."""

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
        shows_whole_board = self.puzzle.scene == QRect(0, 0, layout.width, layout.height)
        return 0.0 if shows_whole_board else _LOCATOR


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
