"""Puzzles as files and folders."""

import math
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from minotaurus.errors import FileError, MinotaurusError
from minotaurus.files import shipped
from minotaurus.files.project import Project, Puzzle, Setup
from minotaurus.files.storage import load, save
from minotaurus.game.position import ALL_AT_START
from minotaurus.game.question import Question
from minotaurus.puzzles.fingerprints import fingerprint
from minotaurus.wording import shorten
from minotaurus.work.control import Control

SHIPPED = shipped.SHIPPED_FOLDER / "puzzles"

_LONGEST_NAME = 255


def puzzle_file(question: Question, name: str) -> Project:
    """A project that holds just this puzzle, and opens for solving by hand.

    No comment, description or saved game comes along, as they might give the answer away.
    """
    position = question.position
    layout = question.position.layout
    setup = Setup(
        players=position.players,
        to_move=None if position.to_move == question.team else position.to_move,
        heroes={team: places for team, places in position.heroes.items() if places != ALL_AT_START},
        minotaurs=position.minotaurs,
        walls=None if position.walls == layout.walls else position.walls,
        spare_walls=None if position.spare_walls == layout.spare_walls else position.spare_walls,
    )
    puzzle = Puzzle(
        team=question.team,
        goal=question.goal,
        target=question.target,
        opponents=question.opponents,
        rolls=question.rolls,
        by_hand=True,
        solver=question.solver,
    )
    return Project(layout=layout, name=name, rules=position.rules, setup=setup, puzzle=puzzle)


def puzzles_in(folder: Path, control: Control | None = None) -> Iterator[tuple[Path, Project]]:
    """The puzzles in a folder, by file name. Whatever else is in the folder is passed over."""
    for path in sorted(folder.glob("*.toml")):
        if control:
            control.check()
        with suppress(MinotaurusError):
            project = load(path)
            question = project.question()
            if question.turns and not question.position.faults:
                yield path, project


def lesson_number(project: Project) -> int | None:
    """The number of a puzzle named "Lesson 3: ...", whose description teaches a point. None for any other puzzle."""
    match = re.match(r"Lesson (\d{1,4}):", project.name)
    return int(match[1]) if match else None


def by_grade(project: Project) -> tuple[float, int, int]:
    """A key that sorts puzzles from the easiest: lessons first, then by grade, then by number of turns."""
    lesson = lesson_number(project)
    return math.inf if lesson is None else lesson, project.puzzle.grade or 0, project.question().turns


class PuzzleFolder:
    """A folder into which new puzzles are saved, each only once.

    Make it before composing: it raises `FileError` if the folder could not be written, so that no work is lost.
    """

    def __init__(self, folder: Path, control: Control | None = None) -> None:
        if any(len(os.fsencode(part)) > _LONGEST_NAME for part in folder.parts):
            raise FileError(f"{shorten(str(folder))}: the name is too long")
        there = next(path for path in [folder.absolute(), *folder.absolute().parents] if os.path.lexists(path))
        if not os.path.isdir(there):  # noqa: PTH112
            raise FileError(f"{folder}: cannot hold puzzles, because {there.name} is a file, not a folder")
        if not os.access(there, os.W_OK):
            raise FileError(f"{folder}: cannot be written, because the folder is read-only")
        self._folder = folder
        self._paths: dict[str, Path] = {}
        self.titles: dict[str, str] = {}
        """The names of the puzzles that were in the folder already, by their fingerprints."""
        for path, project in puzzles_in(folder, control):
            mark = fingerprint(project.question())
            self._paths[mark] = path
            self.titles[mark] = project.name

    def keep(self, puzzle: Project) -> Path:
        """Save a puzzle under the next free number, unless the folder has it already, and return its path.

        No file is ever replaced.
        """
        question = puzzle.question()
        mark = fingerprint(question)
        if mark in self._paths:
            return self._paths[mark]
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = error.strerror or str(error)
            raise FileError(f"{self._folder}: cannot be written: {cause.lower()}") from None
        paths = (self._folder / f"{question.goal}-in-{question.turns}-{number:03}.toml" for number in count(1))
        path = next(path for path in paths if not os.path.lexists(path))
        save(puzzle, path)
        self._paths[mark] = path
        return path
