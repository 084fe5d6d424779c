"""`compose`: seeded attempts on every core, until enough of them have made different puzzles."""

import itertools
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from minotaurus.design.validation import check
from minotaurus.errors import InputError, InvalidPositionError, check_count
from minotaurus.files.project import Project, Setup
from minotaurus.game.position import Position, parse_players
from minotaurus.game.question import CAPTURE, WIN, parse_choice
from minotaurus.game.rolls import HERO_STEPS, JUMP, MINOTAUR
from minotaurus.puzzles import themes
from minotaurus.puzzles.attempts import Order, attempt
from minotaurus.puzzles.difficulty import bits_to_find, level_of
from minotaurus.puzzles.filing import keep, puzzle_file, require_writable
from minotaurus.puzzles.likeness import fingerprint
from minotaurus.puzzles.lines import main_line
from minotaurus.puzzles.sketches import OWN_ROLL, faces_of_kind
from minotaurus.puzzles.tree import Tree
from minotaurus.search.control import Cancel, Control, Progress
from minotaurus.search.parallel import core_count, map_in_order

DEFAULT_COUNT, MOST_PUZZLES, MOST_TURNS = 10, 1000, 8
DEFAULT_TIME_LIMIT = 300.0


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
) -> list[Project]:
    """Puzzles on the project's labyrinth and with its house rules, each proved to have one solution in `turns`.

    Any two teams play, unless `players` names them. A seed gives the same puzzles with any number of `workers`.
    At the time limit, a cancel or Ctrl-C, the list is shorter than `count`.
    """
    order = order_for(project, turns, count, seed, goal, theme, players)
    return list(_composed(order, workers, Control(time_limit, progress, cancel)))


def compose_into(
    folder: Path,
    order: Order,
    workers: int | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> dict[Path, Project]:
    """Each is saved as soon as it is found, so that none is lost however the work ends."""
    require_writable(folder)
    with closing(_composed(order, workers, Control(time_limit, progress, cancel))) as puzzles:
        return dict(keep(puzzles, folder))


def _composed(order: Order, workers: int | None, control: Control) -> Generator[Project, None, None]:
    found: set[str] = set()
    # A worker process is ended from outside; only work in this one has to watch the clock itself.
    job = partial(_attempt_graded, order, control if (workers or core_count()) == 1 else None)
    with control.until_stopped(), closing(map_in_order(job, itertools.count(), control, workers=workers)) as results:
        control.report(f"found 0 of {order.count:,}", 0)
        for puzzle in filter(None, results):
            if (likeness := fingerprint(puzzle.question())) in found:
                continue
            found.add(likeness)
            yield replace(puzzle, name=f"{order.name} {order.seed}.{len(found)}")
            control.report(f"found {len(found):,} of {order.count:,}", len(found) / order.count)
            if len(found) == order.count:
                return


def order_for(
    project: Project,
    turns: int,
    count: int,
    seed: int,
    goal: str,
    theme: str | None,
    players: Iterable[str] | None = None,
) -> Order:
    """Raises if no puzzle could ever meet it."""
    check_count("turns", turns, MOST_TURNS)
    check_count("count", count, MOST_PUZZLES)
    goal, theme = parse_choice("goal", goal, (WIN, CAPTURE)), theme and themes.parse_theme(theme)
    order = Order(_openings(project, players), turns, goal, theme, seed, count, project.name or "Puzzle")
    _refuse_impossible(order)
    return order


def _attempt_graded(order: Order, control: Control | None, number: int) -> Project | None:
    control = control or Control()
    if not (question := attempt(order, control, number)):
        return None
    line = main_line(Tree(question, control), order.turns)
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


def _refuse_impossible(order: Order) -> None:
    """Rather than search until the time is up."""
    rules, theme = order.openings[0].rules, order.theme
    if order.goal == CAPTURE and MINOTAUR not in rules.die:
        raise InputError("a capture needs a die with the face 'minotaur'")
    if order.goal == WIN and HERO_STEPS.keys().isdisjoint(rules.die):
        raise InputError("no face of the die moves a hero, so nobody can win")
    if not theme:
        return
    flying = rules.minotaur_jumps and theme == themes.HEDGE_JUMP
    if not flying and not faces_of_kind(rules.die, OWN_ROLL[theme]):
        raise InputError(f"the theme {theme} needs a die with the face {OWN_ROLL[theme]!r}; change the house rules")
    if theme == themes.SHELTER and MINOTAUR not in rules.die:
        raise InputError(f"the theme {theme} needs a die with the face {MINOTAUR!r}; change the house rules")
    if theme == themes.AMBUSH and order.goal != CAPTURE:
        raise InputError(f"the theme {theme} goes with the goal 'capture'")
    at_once = flying if order.goal == CAPTURE else theme == themes.HEDGE_JUMP and JUMP in rules.die
    if order.turns == 1 and not at_once:
        raise InputError(f"the theme {theme} needs at least 2 turns")
