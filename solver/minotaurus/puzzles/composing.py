"""`compose`: seeded attempts on every core, until enough of them have made different puzzles."""

import itertools
import multiprocessing
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from minotaurus.errors import check_count
from minotaurus.files.project import Project
from minotaurus.game.question import WIN
from minotaurus.puzzles.briefing import task
from minotaurus.puzzles.collection import PuzzleFolder
from minotaurus.puzzles.composer.request import BOTH, GAME, MOST_PUZZLES, Request, request_for
from minotaurus.puzzles.composer.sources import Attempts, faced_in_game, graded_attempt
from minotaurus.puzzles.composer.titles import title_for
from minotaurus.puzzles.fingerprints import fingerprint
from minotaurus.wording import counted
from minotaurus.work.control import DEFAULT_MEMORY_LIMIT, Cancel, Control, Progress, StoppedBy
from minotaurus.work.parallel import MAX_WORKERS, core_count, map_in_order

DEFAULT_COUNT = 10
COMPOSING_TIME_LIMIT = 300.0

_TURNS_FROM_A_GAME = 4
_SECONDS_BEFORE_WORKERS = 1.0
"""About what starting them costs. Of the processor, since on a busy one more workers would not help."""


class Composed(list[Project]):
    """The puzzles that were found: a list, which also says why it is shorter than was asked for."""

    def __init__(self, wanted: int, time_limit: float | None) -> None:
        self.wanted = wanted
        self._time_limit = time_limit
        self.paths: list[Path] = []
        """Where each was saved, if they went into a folder."""
        self.game_turns: list[int] = []
        """For each, the index of the turn at which a player faced it, if they come from a saved game."""
        self.stopped_by: StoppedBy | None = None

    @property
    def summary(self) -> str:
        """How many puzzles were found, and what stopped the search if anything did."""
        if not self.stopped_by:
            return f"Composed {counted(len(self), 'puzzle')}." if self else "The game has no such puzzle."
        cause = "Stopped"
        if self.stopped_by == "time_limit":
            cause = f"The time limit of {self._time_limit:g} s was reached"
        found = "found and kept" if self.paths else "found"
        return f"{cause} with {len(self)} of {counted(self.wanted, 'puzzle')} {found}."

    def to_json(self) -> dict[str, Any]:
        """The result as `minotaurus compose --json` prints it."""
        puzzles = [
            {
                "title": each.name,
                "task": task(each.question()),
                "themes": list(each.puzzle.themes),
                "grade": each.puzzle.grade,
            }
            for each in self
        ]
        for described, path in zip(puzzles, self.paths, strict=False):
            described["file"] = str(path)
        complete = not self.stopped_by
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
    defend: bool = False,
    source: str = BOTH,
    workers: int | None = None,
    time_limit: float | None = COMPOSING_TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
    memory_limit: float | None = DEFAULT_MEMORY_LIMIT,
    grade: int | None = None,
) -> Composed:
    """Puzzles on the project's labyrinth and with its house rules, each proved to have one solution in `turns`.

    Any two teams play, unless `players` names them. With `defend`, the person has to stop a team that would meet the
    goal. Positions come from random "sketches", from games between "bots", from "both", or from the project's own
    "game", where `turns` is the most and either goal and either side will do. With a `grade` from 1 to 5, only
    puzzles of that grade are kept.

    A seed gives the same puzzles with any number of `workers`.
    At the time limit, a cancel or Ctrl-C, the list is shorter than `count`.
    """
    request = request_for(project, turns, count, seed, goal, theme, players, defend, source, memory_limit, grade)
    return compose_into(None, request, workers, time_limit, progress, cancel)


def compose_into(
    folder: Path | None,
    request: Request,
    workers: int | None = None,
    time_limit: float | None = COMPOSING_TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Composed:
    """Compose puzzles for a request, as `compose` does.

    With a `folder`, each is saved there as soon as it is found, so that none is lost however the work ends.
    """
    control = Control(time_limit, progress, cancel)
    found = Composed(request.count, time_limit)
    seen = set()
    with control.until_stopped(), closing(_attempts(request, workers, control)) as attempts:
        destination = PuzzleFolder(folder, control) if folder else None
        titles = set(destination.titles.values()) if destination else set()
        control.report(f"found 0 of {request.count:,}", 0)
        for number, puzzle in attempts:
            if puzzle is None or request.grade not in (None, puzzle.puzzle.grade):
                continue
            mark = fingerprint(puzzle.question())
            if mark in seen:
                continue
            seen.add(mark)
            name = puzzle.name or title_for(mark, titles)
            if destination:
                name = destination.titles.get(mark) or name
            titles.add(name)
            found.append(replace(puzzle, name=name))
            if request.source == GAME:
                found.game_turns.append(number)
            if destination:
                found.paths.append(destination.keep(found[-1]))
            control.report(f"found {len(found):,} of {request.count:,}", len(found) / request.count)
            if len(found) == request.count:
                break
    found.stopped_by = control.stopped_by if len(found) < request.count else None
    return found


def _attempts(request: Request, workers: int | None, control: Control) -> Attempts:
    if workers is not None:
        check_count("the number of workers", workers, MAX_WORKERS)
    # A daemon may have no children.
    workers = 1 if multiprocessing.current_process().daemon else workers or core_count()
    if request.source == GAME:
        return faced_in_game(request, control)
    return _seeded_attempts(replace(request, memory_limit=request.memory_limit / workers), workers, control)


def _seeded_attempts(request: Request, workers: int, control: Control) -> Attempts:
    """The first are made here, since a few easy puzzles are found sooner than a worker starts."""
    numbers = itertools.count()
    started = time.thread_time()
    while workers == 1 or time.thread_time() - started < _SECONDS_BEFORE_WORKERS:
        control.check()
        yield graded_attempt(request, control, next(numbers))
    # A worker is ended from outside, and so need not watch the clock.
    yield from map_in_order(partial(graded_attempt, request, None), numbers, control, workers=workers)


def puzzles_in_game(
    project: Project,
    time_limit: float | None = 20,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> dict[int, Project]:
    """The puzzles that the players of a saved game faced, by the index of the turn. Late turns are looked at first."""
    if not project.moves:
        return {}
    request = request_for(project, _TURNS_FROM_A_GAME, MOST_PUZZLES, 0, WIN, None, source=GAME)
    found = compose_into(None, request, 1, time_limit, progress, cancel)
    return dict(zip(found.game_turns, found, strict=False))
