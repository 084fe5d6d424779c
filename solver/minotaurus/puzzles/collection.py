"""Puzzles as files and folders, and when two puzzles are the same one."""

import hashlib
import math
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, fields, replace
from itertools import count, product
from pathlib import Path

from minotaurus.board.layout import AREA, BLOCK
from minotaurus.board.spaces import TEAMS, Space
from minotaurus.errors import FileError, MinotaurusError
from minotaurus.files import shipped
from minotaurus.files.project import Project, Puzzle, Setup
from minotaurus.files.storage import load, save
from minotaurus.game.position import ALL_AT_START, Position
from minotaurus.game.question import Question
from minotaurus.game.rules import Rules
from minotaurus.wording import shorten
from minotaurus.work.control import Control

SHIPPED = shipped.FOLDER / "puzzles"

_LONGEST_NAME = 255


def puzzle_file(question: Question, name: str) -> Project:
    """It opens for solving by hand. No comment, description or game comes along, as they might give the answer away."""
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


def puzzles_in(folder: Path) -> Iterator[tuple[Path, Project]]:
    """By name. Whatever else is in the folder is passed over."""
    for path in sorted(folder.glob("*.toml")):
        with suppress(MinotaurusError):
            project = load(path)
            question = project.question()
            if question.turns and not question.position.faults:
                yield path, project


def lesson_number(project: Project) -> int | None:
    """A puzzle named "Lesson 3: ..." teaches a point, which its description states. Lessons come before all others."""
    return int(match[1]) if (match := re.match(r"Lesson (\d{1,4}):", project.name)) else None


def by_grade(project: Project) -> tuple[float, int, int]:
    """A key that sorts puzzles from the easiest: lessons first, then by grade, then by number of turns."""
    lesson = lesson_number(project)
    return math.inf if lesson is None else lesson, project.puzzle.grade or 0, project.question().turns


class PuzzleFolder:
    """Make it before composing: it raises if the folder could not be written, so that no work is lost."""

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
        for path, project in puzzles_in(folder):
            (control or Control()).check()
            self._paths[fingerprint(project.question())] = path

    def keep(self, puzzle: Project) -> Path:
        """Save it under the next free number, unless the folder has it already. No file is ever replaced."""
        question = puzzle.question()
        if (mark := fingerprint(question)) not in self._paths:
            names = (self._folder / f"{question.goal}-in-{question.turns}-{number:03}.toml" for number in count(1))
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise FileError(
                    f"{self._folder}: cannot be written: {(error.strerror or str(error)).lower()}"
                ) from None
            save(puzzle, path := next(name for name in names if not os.path.lexists(name)))
            self._paths[mark] = path
        return self._paths[mark]


def fingerprint(question: Question) -> str:
    """Equal for the same task under the same rules in the same position: also mirrored, turned or in other colours.

    The rolls do not count. Teams are named by their place after the asking team; those with nobody out are all alike.
    """
    position = question.position
    layout = question.position.layout
    seat = position.players.index(question.team)
    order = position.players[seat:] + position.players[:seat]
    out = {team: [at for at in position.heroes[team] if isinstance(at, Space)] for team in order}
    names = {team: str(order.index(team)) if team == question.team or out.get(team) else "" for team in TEAMS}
    signs = {kind[team]: f"{kind['red']}{names[team]}" for team in TEAMS for kind in (AREA, BLOCK)}
    things: list[tuple[str, Sequence[Space]]] = [(f"hero{names[team]}", [at]) for team in order for at in out[team]]
    things += [("wall", wall) for wall in position.walls]
    things += [("minotaur", [at]) for at in position.minotaurs if isinstance(at, Space)]
    things += [("passage", mouths) for mouths in layout.passages] + [("shelter", [at]) for at in layout.shelters]
    grid = [[signs.get(sign, sign) for sign in row] for row in layout.rows]
    roles = [team and order.index(team) for team in (question.target, question.solver)]
    task = question.goal, question.turns, roles, question.opponents, position.spare_walls > 0
    return _digest(task, _house_rules(position, order), min(_images(grid, things)))


def _images(grid: list[list[str]], things: list[tuple[str, Sequence[Space]]]) -> Iterator[str]:
    """The eight ways to look at a board. A thing on two spaces keeps them together, and so its direction."""
    for turned, flip_rows, flip_columns in product((False, True), (1, -1), (1, -1)):
        rows = list(map(list, zip(*grid, strict=True))) if turned else grid
        down = range(len(rows))[::flip_rows]
        across = range(len(rows[0]))[::flip_columns]
        placed = [
            (name, sorted((down[at[turned]], across[at[not turned]]) for at in spaces)) for name, spaces in things
        ]
        yield repr(([row[::flip_columns] for row in rows[::flip_rows]], sorted(placed)))


def _house_rules(position: Position, order: Sequence[str]) -> dict[str, object]:
    """What differs from the rulebook, so that a rule that is added later changes nothing for those that keep it off."""
    rules = replace(position.rules, heroes_to_win=None, heroes_to_win_for={})
    if sorted(rules.die) == sorted(Rules().die):
        rules = replace(rules, die=Rules().die)
    # Rules compare by their meaning, so a field counts only if putting it back would make other rules.
    names = [each.name for each in fields(Rules) if rules != replace(rules, **{each.name: getattr(Rules(), each.name)})]
    changes = {name: sorted(rules.die) if name == "die" else getattr(rules, name) for name in sorted(names)}
    return changes | {"heroes_to_win": [position.heroes_needed(team) for team in order]}


def tick_keys(question: Question) -> list[str]:
    """What a solved puzzle is remembered by, wherever its file is: today's key, then any that older releases stored."""
    position = question.position
    heroes = [position.heroes[team] for team in position.players]
    things = *heroes, position.minotaurs, position.walls, position.layout.passages, position.layout.shelters
    board = position.layout.rows, position.players, [sorted(map(str, each)) for each in things], position.spare_walls
    task = question.team, question.solver, question.schedule, question.goal, question.target, question.opponents
    return [_digest(board, task, _house_rules(position, position.players)), *_first_tick_key(question)]


def _first_tick_key(question: Question) -> list[str]:
    """The first release hashed these very sentences. They are a stored format now, and are never to be reworded."""
    position = question.position
    layout = question.position.layout
    rules = asdict(question.position.rules)
    pieces = []
    for team in position.players:
        out = sorted(place for place in position.heroes[team] if isinstance(place, Space))
        waiting = [f"{3 - len(out)} on the block"] * (len(out) < 3)
        pieces.append((team.capitalize(), ", ".join(map(str, [*out, *waiting]))))
    minotaur = position.minotaurs[0]
    pieces.append(("Minotaur", str(minotaur) if isinstance(minotaur, Space) else "in the temple"))
    for what, walls in ("Take off", layout.walls - position.walls), ("Add", position.walls - layout.walls):
        pieces += [(f"{what} wall{'s' * (len(walls) > 1)}", ", ".join(map(str, sorted(walls))))] * bool(walls)
    pieces.append(("Spare walls", str(position.spare_walls)))
    needed = position.heroes_to_win
    steps = rules.pop("minotaur_steps")
    said = {
        f"A team wins with {needed} hero{'es' * (needed > 1)} home.": True,
        f"The Minotaur takes {steps} step{'s' * (steps > 1)}.": steps != 8,
        "The Minotaur jumps hedges.": rules.pop("minotaur_jumps"),
        "A jump is 3 steps, which may cross a hedge.": any("jump" in rolls for rolls in question.rolls.values()),
        "No move enters a space twice.": not rules.pop("retrace"),
        "A move may stop after any step.": not rules.pop("exact_steps"),
        "A wall may not shut a hero in.": not rules.pop("trap_heroes"),
    }
    later = rules.keys() - {"die", "heroes_to_win"} | {"passages", "shelters"}
    if question.solver or later & position.engine.tables.variations:
        return []
    facts = layout.grid, pieces, [sentence for sentence, holds in said.items() if holds], question.schedule
    return [_digest(facts, question.goal, question.target)]


def _digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
