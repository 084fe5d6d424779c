"""Puzzles as files: one that holds the question and no more, and a folder of them."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from minotaurus.errors import FileError, MinotaurusError
from minotaurus.files import load, save, shipped
from minotaurus.files.hints import shorten
from minotaurus.files.project import Project, Puzzle, Setup
from minotaurus.game.position import ALL_AT_START
from minotaurus.game.question import Question
from minotaurus.puzzles.likeness import fingerprint

SHIPPED = shipped.FOLDER / "puzzles"

_LONGEST_NAME = 255


def puzzle_file(question: Question, name: str, difficulty: int | None = None, themes: tuple[str, ...] = ()) -> Project:
    """It opens for solving by hand. No comment, description or game comes along, as they might give the answer away."""
    position, layout = question.position, question.position.layout
    setup = Setup(
        players=position.players,
        to_move=None if position.to_move == question.team else position.to_move,
        heroes={team: places for team, places in position.heroes.items() if places != ALL_AT_START},
        minotaur=position.minotaur,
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
        difficulty=difficulty,
        themes=themes,
    )
    return Project(layout=layout, name=name, rules=position.rules, setup=setup, puzzle=puzzle)


def puzzles_in(folder: Path) -> Iterator[tuple[Path, Project]]:
    """By name. Whatever else is in the folder is passed over."""
    for path in sorted(folder.glob("*.toml")):
        with suppress(MinotaurusError):
            project = load(path)
            question = project.question()
            if question.turns and not question.position.faults:
                yield path, project


def by_grade(project: Project) -> tuple[int, int]:
    """For sorting, easiest first."""
    return project.question().turns, project.puzzle.difficulty or 0


def require_writable(folder: Path) -> None:
    """Call this before composing, so that no work is lost. A folder that is yet to be made will do."""
    if any(len(os.fsencode(part)) > _LONGEST_NAME for part in folder.parts):
        raise FileError(f"{shorten(str(folder))}: the name is too long")
    there = next(path for path in [folder.absolute(), *folder.absolute().parents] if os.path.exists(path))  # noqa: PTH110
    if not there.is_dir():
        raise FileError(f"{folder}: cannot hold puzzles, because {there.name} is a file, not a folder")
    if not os.access(there, os.W_OK):
        raise FileError(f"{folder}: cannot be written, because the folder is read-only")


def keep(puzzles: Iterable[Project], folder: Path) -> list[tuple[Path, Project]]:
    """Save each under the next free number, unless the folder has it already. No file is ever replaced."""
    there = {fingerprint(project.question()): path for path, project in puzzles_in(folder)}
    kept = []
    for project in puzzles:
        if (likeness := fingerprint(project.question())) not in there:
            there[likeness] = _free_path(folder, project.question())
            save(project, there[likeness])
        kept.append((there[likeness], project))
    return kept


def _free_path(folder: Path, question: Question) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        paths = (folder / f"{question.goal}-in-{question.turns}-{number:03}.toml" for number in count(1))
        return next(path for path in paths if not path.exists())
    except OSError as error:
        raise FileError(f"{folder}: cannot be written: {(error.strerror or str(error)).lower()}") from None
