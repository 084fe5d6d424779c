"""What the composer is asked for, and the refusal of a request that no puzzle could meet."""

import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from minotaurus.design.validation import first_error
from minotaurus.errors import InputError, InvalidPositionError, check_amount, check_count, check_type
from minotaurus.files.keys import MAX_GRADE
from minotaurus.files.project import Project, Setup, as_project
from minotaurus.game.position import Position, parse_players
from minotaurus.game.question import CAPTURE, WIN, parse_choice
from minotaurus.game.rolls import HERO_STEPS, JUMP, MINOTAUR
from minotaurus.puzzles import themes
from minotaurus.wording import listed
from minotaurus.work.control import DEFAULT_MEMORY_LIMIT

MOST_PUZZLES = 1000
MOST_TURNS = 8
_HIGHEST_GRADE_IN_ONE_TURN = 2
"""In one turn neither of the grade's searches can go wrong, and the other points do not add up to grade 3."""

SKETCHES = "sketches"
BOTS = "bots"
BOTH = "both"
GAME = "game"
SOURCES = (BOTH, SKETCHES, BOTS, GAME)
"""Where positions come from: random sketches, games between bots, each in turn, or the project's own saved game."""


class Task(NamedTuple):
    """The kind of puzzle that is wanted."""

    turns: int
    goal: str
    theme: str | None = None
    defend: bool = False
    """The person plays the team that moves just before the asking team, and has to stop it."""


@dataclass(frozen=True)
class Request:
    """Everything that decides which puzzles are composed. Make one with `request_for`."""

    project: Project
    openings: tuple[Position, ...]
    """The choices of players, each with the asking team first."""
    task: Task
    source: str
    seed: int
    count: int
    memory_limit: float
    grade: int | None = None
    """Only puzzles of this grade are kept."""


def faces_of_kind(faces: Iterable[str], kind: str | None) -> list[str]:
    """Those of the faces that a theme's `roll` or `reply` stands for."""
    if kind == themes.NUMBER:
        return [face for face in faces if face in HERO_STEPS]
    return [face for face in faces if face == kind]


def request_for(
    project: Project,
    turns: int,
    count: int,
    seed: int,
    goal: str,
    theme: str | None,
    players: Iterable[str] | None = None,
    defend: bool = False,
    source: str = BOTH,
    memory_limit: float | None = DEFAULT_MEMORY_LIMIT,
    grade: int | None = None,
) -> Request:
    """Check the arguments of `compose`. Raises `InputError` if no puzzle could meet them, rather than search on."""
    project = as_project(project)
    check_count("turns", turns, MOST_TURNS)
    check_count("count", count, MOST_PUZZLES)
    check_type("the seed", seed, int, "a whole number")
    check_type("defend", defend, bool, "True or False")
    check_amount("the memory limit", memory_limit, "MB")
    if grade is not None:
        check_count("the grade", grade, MAX_GRADE)
        if turns == 1 and grade > _HIGHEST_GRADE_IN_ONE_TURN:
            raise InputError(f"a puzzle of grade {grade} needs at least 2 turns")
    if source not in SOURCES:
        raise InputError(f"the source must be {listed(list(map(repr, SOURCES)), 'or')}, not {source!r}")
    if source == GAME and not project.moves:
        raise InputError("there is no saved game to take a puzzle from; play one, or choose another source")
    goal = parse_choice("goal", goal, (WIN, CAPTURE))
    task = Task(turns, goal, themes.parse_theme(theme) if theme else None, defend)
    openings = _openings(project, players)
    if source != GAME:
        _refuse_the_impossible(openings[0], task)
    return Request(project, openings, task, source, seed, count, memory_limit or math.inf, grade)


def _openings(project: Project, players: Iterable[str] | None) -> tuple[Position, ...]:
    """The named players with each of them first, or else every pair of teams."""
    seats = None if players is None else parse_players(players)
    if error := first_error(Project(layout=project.layout, rules=project.rules, setup=Setup(players=seats))):
        raise InvalidPositionError(f"no puzzle can be composed: {error}")
    if seats:
        choices = [seats[first:] + seats[:first] for first in range(len(seats))]
    else:
        choices = list(itertools.permutations(project.layout.teams, 2))
    return tuple(Position.opening(project.layout, project.rules, choice) for choice in choices)


def _refuse_the_impossible(opening: Position, task: Task) -> None:
    die = opening.engine.tables.die
    if task.goal == CAPTURE and MINOTAUR not in die:
        raise InputError("a capture needs a die with the face 'minotaur'")
    if task.goal == WIN and not faces_of_kind(die, themes.NUMBER):
        raise InputError("no face of the die moves a hero, so nobody can win")
    if task.theme and (need := _unmet_need(opening, task, task.theme)):
        raise InputError(f"the theme {task.theme} {need}")


def _unmet_need(opening: Position, task: Task, theme: str) -> str | None:
    """The rest of a sentence about what the theme needs and the task lacks."""
    tables = opening.engine.tables
    minotaur_can_show_it = theme == themes.HEDGE_JUMP and bool(tables.minotaur_gait.hedges)
    for face in themes.THEMES[theme].roll, themes.THEMES[theme].reply:
        if face and not minotaur_can_show_it and not faces_of_kind(tables.die, face):
            return f"needs a die with the face {face!r}; change the house rules"
    if theme == themes.PASSAGE and not tables.board.passages:
        return "needs a labyrinth with a secret passage"
    if theme in (themes.AMBUSH, themes.DECOY) and task.goal != CAPTURE:
        return "goes with the goal 'capture'"
    if theme == themes.GUARD and task.goal != WIN:
        return "goes with the goal 'win'"
    if theme in (themes.GUARD, themes.DECOY) and not task.defend:
        return "is the defender's"
    if theme == themes.AMBUSH and task.defend:
        return "is not the defender's"

    if task.defend:
        shows_in_one_turn = theme not in (themes.LIFT, themes.CLEAR)
    elif task.goal == CAPTURE:
        shows_in_one_turn = minotaur_can_show_it
    else:
        shows_in_one_turn = theme == themes.PASSAGE or (theme == themes.HEDGE_JUMP and JUMP in tables.die)
    if task.turns == 1 and not shows_in_one_turn:
        return "needs at least 2 turns"
    return None
