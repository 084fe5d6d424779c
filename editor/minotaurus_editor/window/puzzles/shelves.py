"""The puzzles to choose from."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Self

from minotaurus.errors import MinotaurusError
from minotaurus.files import Project, loads
from minotaurus.game import Question
from minotaurus.puzzles import SHIPPED, by_grade, lesson_number, puzzle_file, puzzles_in, require_puzzle, tick_keys
from minotaurus_editor.window import settings
from minotaurus_editor.window.document import Document


@dataclass(frozen=True)
class Card:
    """A puzzle as the gallery offers it."""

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
        """The card of the open document. Raises `MinotaurusError` unless its question can be put to a person.

        The stored grade is left out, because an edit may have outdated it.
        """
        project = document.settled
        question = project.question()
        if question.is_duel and not question.solver:
            # With a defender to move, the puzzle is the defender's.
            question = replace(question, solver=question.schedule[0][0])
        require_puzzle(question)
        return cls(" ".join(project.name.split()) or document.title, question, lesson=_lesson_of(project))

    @property
    def project(self) -> Project:
        """The puzzle as a file, with nothing that gives the solution away."""
        project = puzzle_file(self.question, self.name)
        return replace(project, description=self.lesson, puzzle=replace(project.puzzle, grade=self.grade))

    @cached_property
    def keys(self) -> list[str]:
        """Every key under which a tick for this puzzle may be stored, the present one first."""
        return tick_keys(self.question)

    @property
    def key(self) -> str:
        """The key under which a new tick is stored."""
        return self.keys[0]


def _lesson_of(project: Project) -> str:
    return "" if lesson_number(project) is None else " ".join(project.description.split())


@cache
def shipped_cards() -> list[Card]:
    """The puzzles that come with the program, easiest first."""
    # They are known to be sound, and checking them again would take as long as reading them.
    return _cards_of((path, loads(path.read_bytes())) for path in sorted(SHIPPED.glob("*.toml")))


def own_folder() -> Path:
    """The folder of My puzzles."""
    return settings.folder() / "puzzles"


def own_cards() -> list[Card]:
    """The puzzles in My puzzles, easiest first."""
    return _cards_of(puzzles_in(own_folder()))


def _cards_of(files: Iterable[tuple[Path, Project]]) -> list[Card]:
    return [Card.of_file(path, project) for path, project in sorted(files, key=lambda each: by_grade(each[1]))]


def card_in(document: Document) -> Card | None:
    """The card of the open document, or None if it holds no puzzle."""
    try:
        return Card.of_document(document)
    except MinotaurusError:
        return None
