"""What a reader needs beside the puzzles: a key to the diagrams, and for a single puzzle, its rules in brief."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QPainter

from minotaurus.board import OFF_BOARD, Layout, Passage, Space
from minotaurus.design import rules
from minotaurus.files import Project, Setup
from minotaurus.game import START, Question
from minotaurus_editor.drawing.board.scene import painted_scene
from minotaurus_editor.drawing.documents.puzzle import TwoColumns
from minotaurus_editor.drawing.documents.rules_card import section_items
from minotaurus_editor.drawing.pages.column import (
    Item,
    Paragraph,
)
from minotaurus_editor.drawing.shapes import saved
from minotaurus_editor.drawing.style import INK

_SAMPLE = 13.0
_SAMPLE_GRID = """
..............................
....##.==.....RR.rr.TT.....~~.
....#.........R..r..TT.....~~.
..............................
bB.yY.wW......................
..............................
"""


@dataclass(frozen=True)
class _KeyEntry:
    """Two spaces by two of the sample board, and what they show."""

    corner: str
    text: str

    def height(self, width: float) -> float:
        return max(_SAMPLE, Paragraph(self.text, above=2).height(width - _SAMPLE - 1))

    def paint(self, painter: QPainter, width: float) -> None:
        passages = frozenset([Passage.parse("L5/M6")])
        shelters = frozenset([Space.parse("O5")])
        layout = replace(Layout.from_grid(_SAMPLE_GRID), passages=passages, shelters=shelters)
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
    """A small picture and a sentence for each thing that diagrams of these labyrinths can show."""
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
    return [_KeyEntry(*sample) for sample in samples.items()]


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
    return [Paragraph(about, above=2), TwoColumns(left, right)]
