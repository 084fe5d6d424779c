"""One puzzle, and one solution, each in a box on a page."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from minotaurus.board.spaces import column_name
from minotaurus.files.keys import MAX_DIFFICULTY
from minotaurus.game.question import Question
from minotaurus.puzzles.briefing import rolls_in_play, rules_in_force, setting_up, task
from minotaurus.puzzles.solutions import Solution
from minotaurus.puzzles.themes import in_words
from minotaurus.search.story import entries_of, turn_numbers
from minotaurus_editor.drawing.board import COORDINATE_MARGIN, fitted, paint_board, paint_coordinates
from minotaurus_editor.drawing.book.column import (
    MUTED,
    Dice,
    Item,
    Labelled,
    Played,
    Text,
    Title,
    heading,
    paint_column,
)
from minotaurus_editor.drawing.lettering import LEFT, RIGHT, paint_fitted, paint_title
from minotaurus_editor.drawing.marks import paint_turn
from minotaurus_editor.drawing.scene import painted_scene, scene_of
from minotaurus_editor.drawing.shapes import paint_text, pen, saved
from minotaurus_editor.drawing.style import INK, OUTLINE

SCENE_SIDE = 58.0

_HEAD, _GAP, _WORDS_BESIDE, _WORDS_BELOW, _GRADE = 14.0, 5.0, 62.0, 62.0, 42.0


@dataclass(frozen=True)
class Entry:
    title: str
    """With its number, in a book of several."""
    question: Question
    solution: Solution


def paint_puzzle(painter: QPainter, box: QRectF, entry: Entry) -> None:
    """In an upright box the words stand under the diagram, and otherwise beside it."""
    question, position = entry.question, entry.question.position
    paint_title(painter, QRectF(box.left(), box.top(), box.width() - _GRADE, 7), entry.title, 5.2)
    paint_fitted(painter, QRectF(box.left(), box.top() + 7, box.width(), 6), f"{task(question)}.", 4.0, LEFT)
    if difficulty := entry.solution.difficulty:
        _paint_difficulty(painter, QRectF(box.right() - _GRADE, box.top(), _GRADE, 7), difficulty)

    rolls: list[Item] = [Dice(team, faces) for team, faces in rolls_in_play(question).items()]
    rolls = [heading("Rolls, in order", 2), *rolls, heading("House rules"), *map(Text, rules_in_force(question))]
    places: list[Item] = [Labelled(*item) for item in setting_up(position)]
    body = box.adjusted(0, _HEAD, 0, 0)
    if box.height() > box.width():
        diagram, half = body.adjusted(0, 0, 0, -_WORDS_BELOW), (body.width() - _GAP) / 2
        words = QRectF(body.left(), diagram.bottom(), half, _WORDS_BELOW)
        paint_column(painter, words, rolls)
        paint_column(painter, words.translated(half + _GAP, 0), [heading("Set it up", 2), *places])
    else:
        diagram = body.adjusted(0, 0, -_WORDS_BESIDE - _GAP, 0)
        words = body.adjusted(diagram.width() + _GAP, 0, 0, 0)
        paint_column(painter, words, [*rolls, heading("Set it up"), *places])
    with fitted(painter, position.layout, diagram, COORDINATE_MARGIN) as scale:
        paint_board(painter, position, INK)
        paint_coordinates(painter, position.layout, size=max(min(0.58, 3 / scale), 1.7 / scale), all_sides=True)


def solution_items(entry: Entry) -> list[Item]:
    question, solution = entry.question, entry.solution
    items: list[Item] = [Title(entry.title)]
    if solution.themes:
        items.append(
            Text(f"{'Theme' if len(solution.themes) == 1 else 'Themes'}: {in_words(solution.themes)}", colour=MUTED)
        )
    played = zip(turn_numbers(solution.line), entries_of(question.position, solution.line), strict=True)
    items += [Played(number, each.turn, each.news, each.turn.team == question.team) for number, each in played]
    return items + [Text(note, above=1.2) for note in solution.notes]


def paint_solution(painter: QPainter, box: QRectF, entry: Entry) -> None:
    """Only the first move is drawn: a whole line is a tangle at this size."""
    question, key = entry.question, entry.solution.line[0]
    scene = scene_of(question, key)
    frame = QRectF(box.left() + 3.5, box.top() + 3.5, SCENE_SIDE - 3.5, SCENE_SIDE - 3.5)
    with painted_scene(painter, frame, question, scene, INK) as scale:
        _paint_rim(painter, scene, scale)
        painter.setClipRect(QRectF(scene).adjusted(-0.5, -0.5, 0.5, 0.5), Qt.ClipOperation.IntersectClip)
        paint_turn(painter, question.position.layout, key, INK, label="1")
    paint_column(painter, box.adjusted(SCENE_SIDE + _GAP, 0, 0, 0), solution_items(entry))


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
