"""The puzzles to choose from, and which of them have been solved."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Self

from minotaurus.errors import MinotaurusError
from minotaurus.files.project import Project
from minotaurus.game.question import Question
from minotaurus.puzzles.collection import SHIPPED, by_grade, lesson_number, puzzle_file, puzzles_in, tick_keys
from minotaurus.puzzles.solutions import require_puzzle
from minotaurus_editor.window import settings
from minotaurus_editor.window.document import Document

_SOLVED = "puzzles/solved"


@dataclass(frozen=True)
class Card:
    name: str
    question: Question
    grade: int | None = None
    themes: tuple[str, ...] = ()
    path: Path | None = None
    """None for the open document's."""
    lesson: str = ""
    """What it teaches."""

    @classmethod
    def of_file(cls, path: Path, project: Project) -> Self:
        """The card of a puzzle that is stored in a file."""
        name = " ".join(project.name.split()) or path.stem
        puzzle = project.puzzle
        return cls(name, project.question(), puzzle.grade, puzzle.themes, path, _lesson_of(project))

    @classmethod
    def of_document(cls, document: Document) -> Self:
        """Raises unless it can be put to a person. Its stored grade is left out, as an edit may have outdated it."""
        project = document.settled
        question = project.question()
        if question.is_duel and not question.solver:
            # With a defender to move, the puzzle is the defender's.
            question = replace(question, solver=question.schedule[0][0])
        require_puzzle(question)
        return cls(" ".join(project.name.split()) or document.title, question, lesson=_lesson_of(project))

    @property
    def project(self) -> Project:
        """With nothing that gives the solution away."""
        project = puzzle_file(self.question, self.name)
        return replace(project, description=self.lesson, puzzle=replace(project.puzzle, grade=self.grade))

    @cached_property
    def keys(self) -> list[str]:
        return tick_keys(self.question)

    @property
    def key(self) -> str:
        return self.keys[0]


def _lesson_of(project: Project) -> str:
    return "" if lesson_number(project) is None else " ".join(project.description.split())


@cache
def shipped_cards() -> list[Card]:
    found = sorted(puzzles_in(SHIPPED), key=lambda each: by_grade(each[1]))
    return [Card.of_file(path, project) for path, project in found]


def own_folder() -> Path:
    return settings.folder() / "puzzles"


def own_cards() -> list[Card]:
    found = sorted(puzzles_in(own_folder()), key=lambda each: by_grade(each[1]))
    return [Card.of_file(path, project) for path, project in found]


def solved_keys() -> set[str]:
    return {key for key in settings.read(_SOLVED, list[object]()) if isinstance(key, str)}


def mark_solved(card: Card) -> None:
    settings.write(_SOLVED, sorted(solved_keys() | {card.key}))


def card_in(document: Document) -> Card | None:
    try:
        return Card.of_document(document)
    except MinotaurusError:
        return None
