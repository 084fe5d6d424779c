"""`compose`: seeded attempts on every core, until enough of them have made different puzzles."""

import itertools
import math
import multiprocessing
from collections.abc import Callable, Generator, Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from minotaurus.board.layout import Layout
from minotaurus.design.validation import check
from minotaurus.errors import InputError, InvalidPositionError, check_count
from minotaurus.files.project import Project, Setup
from minotaurus.game.engine import MoveSet
from minotaurus.game.position import Position, parse_players
from minotaurus.game.question import CAPTURE, WIN, Question, parse_choice
from minotaurus.game.rolls import HERO_STEPS, JUMP, MINOTAUR
from minotaurus.puzzles import themes
from minotaurus.puzzles.briefing import task
from minotaurus.puzzles.collection import PuzzleFolder, fingerprint, puzzle_file
from minotaurus.puzzles.reviewing import is_one_solution, obvious_keys, placed_pieces, same_puzzle, with_state
from minotaurus.puzzles.sketches import OWN_ROLL, Sketcher, faces_of_kind
from minotaurus.puzzles.solutions import bits_to_find, level_of
from minotaurus.puzzles.themes import themes_of
from minotaurus.puzzles.tree import SolutionTree, main_line, megabytes_of
from minotaurus.search.control import DEFAULT_MEMORY_LIMIT, Cancel, Control, Progress, StoppedBy
from minotaurus.search.exact import OutOfEffort
from minotaurus.search.parallel import MAX_WORKERS, core_count, map_in_order
from minotaurus.wording import counted

DEFAULT_COUNT, MOST_PUZZLES, MOST_TURNS = 10, 1000, 8
DEFAULT_TIME_LIMIT = 300.0

_SKETCHES = 25
"""Each is made afresh: varying the most promising one was measured, and finds half as many puzzles or fewer."""
_POSITIONS_A_TURN = 150
"""A sketch that needs more search than this, for each of its turns, is given up. Unlike a clock, it is repeatable."""
_MOST_PIECES = 8
_SHARE_OF_A_WAITING_MOVE = 0.5
"""Where more than this share of the legal moves will do, the turn asks nothing of the solver."""


@dataclass(frozen=True)
class Request:
    """What to compose."""

    openings: tuple[Position, ...]
    """The choices of players, with the team that solves first."""
    turns: int
    goal: str
    theme: str | None
    seed: int
    count: int
    name: str
    """How the puzzles' names begin."""
    memory_limit: float = DEFAULT_MEMORY_LIMIT


class Composed(list[Project]):
    """The puzzles that were found: a list, which also says why it is shorter than was asked for."""

    def __init__(self, wanted: int, time_limit: float | None) -> None:
        self.wanted, self._time_limit = wanted, time_limit
        self.paths: list[Path] = []
        """Where each was saved, if they went into a folder."""
        self.stopped_by: StoppedBy | None = None

    @property
    def summary(self) -> str:
        if len(self) == self.wanted:
            return f"Composed {counted(self.wanted, 'puzzle')}."
        cause = (
            f"The time limit of {self._time_limit:g} s was reached" if self.stopped_by == "time_limit" else "Stopped"
        )
        return f"{cause} with {len(self)} of {counted(self.wanted, 'puzzle')} found{' and kept' * bool(self.paths)}."

    def to_json(self) -> dict[str, Any]:
        puzzles = [
            {"task": task(each.question()), "difficulty": each.puzzle.difficulty, "themes": list(each.puzzle.themes)}
            for each in self
        ]
        for described, path in zip(puzzles, self.paths, strict=False):
            described["file"] = str(path)
        complete = len(self) == self.wanted
        return {"complete": complete, "stopped_by": self.stopped_by, "summary": self.summary, "puzzles": puzzles}


def compose(
    project: Project,
    turns: int,
    count: int = DEFAULT_COUNT,
    seed: int = 0,
    *,
    goal: str = WIN,
    theme: str | None = None,
    players: Iterable[str] | None = None,
    workers: int | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
    memory_limit: float | None = DEFAULT_MEMORY_LIMIT,
) -> Composed:
    """Puzzles on the project's labyrinth and with its house rules, each proved to have one solution in `turns`.

    Any two teams play, unless `players` names them. A seed gives the same puzzles with any number of `workers`.
    At the time limit, a cancel or Ctrl-C, the list is shorter than `count`.
    """
    request = request_for(project, turns, count, seed, goal, theme, players, memory_limit)
    return compose_into(None, request, workers, time_limit, progress, cancel)


def compose_into(
    folder: Path | None,
    request: Request,
    workers: int | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Composed:
    """Each is saved in the folder as soon as it is found, so that none is lost however the work ends."""
    control, found, seen = Control(time_limit, progress, cancel), Composed(request.count, time_limit), set()
    with control.until_stopped(), closing(_attempts(request, workers, control)) as attempts:
        shelf = PuzzleFolder(folder, control) if folder else None
        control.report(f"found 0 of {request.count:,}", 0)
        for puzzle in filter(None, attempts):
            if (mark := fingerprint(puzzle.question())) in seen:
                continue
            seen.add(mark)
            found.append(replace(puzzle, name=f"{request.name} {request.seed}.{len(seen)}"))
            found.paths += [shelf.keep(found[-1])] if shelf else []
            control.report(f"found {len(found):,} of {request.count:,}", len(found) / request.count)
            if len(found) == request.count:
                break
    found.stopped_by = control.stopped_by
    return found


def _attempts(request: Request, workers: int | None, control: Control) -> Generator[Project | None, None, None]:
    if workers is not None:
        check_count("the number of workers", workers, MAX_WORKERS)
    # A daemon may have no children. A worker is ended from outside; only work done here has to watch the clock.
    workers = 1 if multiprocessing.current_process().daemon else workers or core_count()
    share = replace(request, memory_limit=request.memory_limit / workers)
    job = partial(_attempt_graded, share, control if workers == 1 else None)
    return map_in_order(job, itertools.count(), control, workers=workers)


def request_for(
    project: Project,
    turns: int,
    count: int,
    seed: int,
    goal: str,
    theme: str | None,
    players: Iterable[str] | None = None,
    memory_limit: float | None = DEFAULT_MEMORY_LIMIT,
) -> Request:
    """Raises if no puzzle could ever meet it."""
    project = Project(layout=project) if isinstance(project, Layout) else project
    if not isinstance(project, Project):
        raise InputError(f"compose needs a project, such as minotaurus.load('classic'), not {type(project).__name__}")
    if isinstance(seed, bool) or not isinstance(seed, int):
        raise InputError(f"the seed must be a whole number, not {seed!r}")
    check_count("turns", turns, MOST_TURNS)
    check_count("count", count, MOST_PUZZLES)
    goal, theme = parse_choice("goal", goal, (WIN, CAPTURE)), theme and themes.parse_theme(theme)
    name, megabytes = project.name or "Puzzle", megabytes_of(memory_limit)
    request = Request(_openings(project, players), turns, goal, theme, seed, count, name, megabytes)
    _refuse_impossible(request)
    return request


def _attempt_graded(request: Request, control: Control | None, number: int) -> Project | None:
    control = control or Control()
    if not (question := attempt(request, control, number)):
        return None
    line = main_line(SolutionTree(question, control, memory_limit=request.memory_limit), request.turns)
    return puzzle_file(question, "", level_of(bits_to_find(line)), themes.themes_of(line))


def _openings(project: Project, players: Iterable[str] | None) -> tuple[Position, ...]:
    seats = None if players is None else parse_players(players)
    report = check(Project(layout=project.layout, rules=project.rules, setup=Setup(players=seats)))
    if not report.valid:
        raise InvalidPositionError(f"no puzzle can be composed: {report.problems[0].message}")
    if seats:
        choices = [seats[first:] + seats[:first] for first in range(len(seats))]
    else:
        choices = list(itertools.permutations(project.layout.teams, 2))
    return tuple(Position.opening(project.layout, project.rules, choice) for choice in choices)


def _refuse_impossible(request: Request) -> None:
    """Rather than search until the time is up."""
    tables, theme = request.openings[0].engine.tables, request.theme
    if request.goal == CAPTURE and MINOTAUR not in tables.die:
        raise InputError("a capture needs a die with the face 'minotaur'")
    if request.goal == WIN and HERO_STEPS.keys().isdisjoint(tables.die):
        raise InputError("no face of the die moves a hero, so nobody can win")
    if not theme:
        return
    flying = bool(tables.minotaur_gait.hedges) and theme == themes.HEDGE_JUMP
    if not flying and not faces_of_kind(tables.die, OWN_ROLL[theme]):
        raise InputError(f"the theme {theme} needs a die with the face {OWN_ROLL[theme]!r}; change the house rules")
    if theme == themes.SHELTER and MINOTAUR not in tables.die:
        raise InputError(f"the theme {theme} needs a die with the face {MINOTAUR!r}; change the house rules")
    if theme == themes.AMBUSH and request.goal != CAPTURE:
        raise InputError(f"the theme {theme} goes with the goal 'capture'")
    at_once = flying if request.goal == CAPTURE else theme == themes.HEDGE_JUMP and JUMP in tables.die
    if request.turns == 1 and not at_once:
        raise InputError(f"the theme {theme} needs at least 2 turns")


def attempt(request: Request, control: Control, number: int) -> Question | None:
    random = Random(f"{request.seed} {number}")
    sketcher = Sketcher(random.choice(request.openings), request.turns, request.goal, request.theme, random)
    standards = Standards(control, _POSITIONS_A_TURN * request.turns, request.theme, request.memory_limit)
    for _ in range(_SKETCHES):
        control.check()
        with suppress(OutOfEffort):
            if (question := sketcher.sketch()) and (puzzle := standards.accepted(question)):
                return puzzle
    return None


class Standards:
    """The composer's standards."""

    def __init__(
        self,
        control: Control,
        effort: float = math.inf,
        theme: str | None = None,
        memory_limit: float = DEFAULT_MEMORY_LIMIT,
    ) -> None:
        self._control, self._effort, self._theme, self._memory_limit = control, effort, theme, memory_limit

    def accepted(self, question: Question) -> Question | None:
        """The puzzle that the composer would make of a question, or None if it would drop it."""
        tree = self._tree(question)
        if not tree.takes_every_turn():
            return None
        keys = tree.keys(question.turns)
        if not is_one_solution(tree, keys) or obvious_keys(tree, question.turns, keys):
            return None
        if not self._has_real_defence(question, keys) or not self._plays_well(question):
            return None
        question, keys = self._cleared(question, keys)
        tree = self._tree(question, patience=10)
        if sum(1 for _ in placed_pieces(question)) > _MOST_PIECES or obvious_keys(tree, question.turns, keys):
            return None
        return question if self._has_real_defence(question, keys) and self._plays_well(question) else None

    def _plays_well(self, question: Question) -> bool:
        """It shows the theme, and of the turns between the first and the last, at most half only pass the time."""
        line = main_line(self._tree(question, patience=10), question.turns)
        between = [step for step in line if step.attacking][1:-1]
        waiting = sum(step.share_of_good_moves > _SHARE_OF_A_WAITING_MOVE for step in between)
        return 2 * waiting <= len(between) and (not self._theme or self._theme in themes_of(line))

    def _tree(self, question: Question, patience: int = 1) -> SolutionTree:
        return SolutionTree(question, self._control, self._effort * patience, self._memory_limit)

    def _has_real_defence(self, question: Question, keys: MoveSet) -> bool:
        """If the defenders stood still, it would be another puzzle."""
        alone = replace(question, rolls={question.team: question.rolls[question.team]})
        return question.turns == 1 or not same_puzzle(self._tree(question), keys, self._tree(alone, patience=3))

    def _cleared(self, question: Question, keys: MoveSet) -> tuple[Question, MoveSet]:
        """A piece may become idle when another has gone, so this goes round until every one has been found needed."""
        needed: list[str] = []
        while piece := next((piece for piece in placed_pieces(question) if str(piece) not in needed), None):
            lighter = with_state(question, piece.without)
            if same := same_puzzle(self._tree(question), keys, self._tree(lighter, patience=3)):
                question, keys, needed = lighter, same, []
            else:
                needed.append(str(piece))
        return question, keys
