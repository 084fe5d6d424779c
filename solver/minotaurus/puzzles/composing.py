"""`compose`: seeded attempts on every core, until enough of them have made different puzzles."""

import itertools
import math
import multiprocessing
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from minotaurus.bots.playouts import bot_game
from minotaurus.design.validation import check
from minotaurus.errors import InputError, InvalidPositionError, check_amount, check_count, check_type
from minotaurus.files.project import Project, Setup, as_project
from minotaurus.game.engine import FROM_SPARES, State
from minotaurus.game.history import entries_of
from minotaurus.game.moves import Turn
from minotaurus.game.position import Position, parse_players
from minotaurus.game.question import CAPTURE, WIN, Question, parse_choice
from minotaurus.game.rolls import HERO_STEPS, JUMP, MINOTAUR, SKIP, WALL
from minotaurus.puzzles import themes
from minotaurus.puzzles.briefing import task
from minotaurus.puzzles.collection import PuzzleFolder, fingerprint, puzzle_file
from minotaurus.puzzles.reviewing import is_one_solution, obvious_keys, placed_pieces, same_puzzle, with_state
from minotaurus.puzzles.sketches import Sketcher, Task, faces_of_kind
from minotaurus.puzzles.solutions import annotated
from minotaurus.puzzles.tree import SolutionTree, main_line, plainest, with_defence_cut, with_rolls
from minotaurus.search.driver.exact import OutOfEffort
from minotaurus.wording import counted, listed
from minotaurus.work.control import DEFAULT_MEMORY_LIMIT, Cancel, Control, Progress, StoppedBy
from minotaurus.work.parallel import MAX_WORKERS, core_count, map_in_order

DEFAULT_COUNT = 10
MOST_PUZZLES = 1000
MOST_TURNS = 8
DEFAULT_TIME_LIMIT = 300.0
BOTH, SKETCHES, BOTS, GAME = SOURCES = "both", "sketches", "bots", "game"
"""Where positions come from. "game" is the project's own saved game."""

_TRIES_AN_ATTEMPT = 25
"""Each is made afresh: varying the most promising one was measured, and finds half as many puzzles or fewer."""
_POSITIONS_A_TURN = 150
"""A position that needs more search than this, for each of its turns, is given up. Unlike a clock, it is repeatable."""
_PATIENCE = 10
"""So many times more is spent on the rare position that has turned out to have one solution."""
_LONGEST_GAME = 400
_TURNS_FROM_A_GAME = 4
_MOST_PIECES = 8
_SHARE_OF_A_WAITING_MOVE = 0.5
"""Where more than this share of the legal moves will do, the turn asks nothing of the solver."""

Attempts = Generator[tuple[int, Project | None], None, None]


@dataclass(frozen=True)
class Request:
    """What to compose."""

    project: Project
    openings: tuple[Position, ...]
    """The choices of players, with the asking team first."""
    task: Task
    source: str
    seed: int
    count: int
    memory_limit: float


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
        if not self.stopped_by:
            return f"Composed {counted(len(self), 'puzzle')}." if self else "The game has no such puzzle."
        cause = (
            f"The time limit of {self._time_limit:g} s was reached" if self.stopped_by == "time_limit" else "Stopped"
        )
        return f"{cause} with {len(self)} of {counted(self.wanted, 'puzzle')} found{' and kept' * bool(self.paths)}."

    def to_json(self) -> dict[str, Any]:
        puzzles = [
            {"task": task(each.question()), "themes": list(each.puzzle.themes), "grade": each.puzzle.grade}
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
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
    memory_limit: float | None = DEFAULT_MEMORY_LIMIT,
) -> Composed:
    """Puzzles on the project's labyrinth and with its house rules, each proved to have one solution in `turns`.

    Any two teams play, unless `players` names them. With `defend`, the person has to stop a team that would meet the
    goal. Positions come from random "sketches", from games between "bots", from "both", or from the project's own
    "game", where `turns` is the most and either goal and either side will do.

    A seed gives the same puzzles with any number of `workers`.
    At the time limit, a cancel or Ctrl-C, the list is shorter than `count`.
    """
    request = request_for(project, turns, count, seed, goal, theme, players, defend, source, memory_limit)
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
    control = Control(time_limit, progress, cancel)
    found = Composed(request.count, time_limit)
    seen = set()
    with control.until_stopped(), closing(_attempts(request, workers, control)) as attempts:
        shelf = PuzzleFolder(folder, control) if folder else None
        control.report(f"found 0 of {request.count:,}", 0)
        for number, puzzle in attempts:
            if not puzzle or (mark := fingerprint(puzzle.question())) in seen:
                continue
            seen.add(mark)
            name = puzzle.name or f"{request.project.name or 'Puzzle'} {request.seed}.{len(seen)}"
            found.append(replace(puzzle, name=name))
            found.game_turns += [number] * (request.source == GAME)
            found.paths += [shelf.keep(found[-1])] if shelf else []
            control.report(f"found {len(found):,} of {request.count:,}", len(found) / request.count)
            if len(found) == request.count:
                break
    found.stopped_by = control.stopped_by if len(found) < request.count else None
    return found


def _attempts(request: Request, workers: int | None, control: Control) -> Attempts:
    if workers is not None:
        check_count("the number of workers", workers, MAX_WORKERS)
    # A daemon may have no children. A worker is ended from outside; only work done here has to watch the clock.
    workers = 1 if multiprocessing.current_process().daemon else workers or core_count()
    if request.source == GAME:
        return _faced_in_game(request, control)
    share = replace(request, memory_limit=request.memory_limit / workers)
    job = partial(_attempt_graded, share, control if workers == 1 else None)
    return map_in_order(job, itertools.count(), control, workers=workers)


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
) -> Request:
    """Raises if no puzzle could ever meet it."""
    project = as_project(project)
    check_count("turns", turns, MOST_TURNS)
    check_count("count", count, MOST_PUZZLES)
    check_type("the seed", seed, int, "a whole number")
    check_type("defend", defend, bool, "True or False")
    check_amount("the memory limit", memory_limit, "MB")
    if source not in SOURCES:
        raise InputError(f"the source must be {listed(list(map(repr, SOURCES)), 'or')}, not {source!r}")
    if source == GAME and not project.moves:
        raise InputError("there is no saved game to take a puzzle from; play one, or choose another source")
    wanted = Task(turns, parse_choice("goal", goal, (WIN, CAPTURE)), theme and themes.parse_theme(theme), defend)
    request = Request(project, _openings(project, players), wanted, source, seed, count, memory_limit or math.inf)
    if source != GAME and (reason := _why_impossible(request.openings[0], wanted)):
        raise InputError(reason)
    return request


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


def _why_impossible(opening: Position, wanted: Task) -> str | None:
    """Rather than search until the time is up."""
    tables = opening.engine.tables
    (turns, goal, theme, defend) = wanted
    if goal == CAPTURE and MINOTAUR not in tables.die:
        return "a capture needs a die with the face 'minotaur'"
    if goal == WIN and HERO_STEPS.keys().isdisjoint(tables.die):
        return "no face of the die moves a hero, so nobody can win"
    if not theme:
        return None
    flying = bool(tables.minotaur_gait.hedges) and theme == themes.HEDGE_JUMP
    for face in themes.THEMES[theme].roll, themes.THEMES[theme].reply:
        if face and not flying and not faces_of_kind(tables.die, face):
            return f"the theme {theme} needs a die with the face {face!r}; change the house rules"
    at_once = (
        flying if goal == CAPTURE else theme == themes.PASSAGE or (theme == themes.HEDGE_JUMP and JUMP in tables.die)
    )
    needs = {
        "needs a labyrinth with a secret passage": theme == themes.PASSAGE and not tables.board.passages,
        "goes with the goal 'capture'": theme in (themes.AMBUSH, themes.DECOY) and goal != CAPTURE,
        "goes with the goal 'win'": theme == themes.GUARD and goal != WIN,
        "is the defender's": theme in (themes.GUARD, themes.DECOY) and not defend,
        "is not the defender's": theme == themes.AMBUSH and defend,
        "needs at least 2 turns": turns == 1 and (theme in (themes.LIFT, themes.CLEAR) if defend else not at_once),
    }
    return next((f"the theme {theme} {need}" for need, unmet in needs.items() if unmet), None)


def _attempt_graded(request: Request, control: Control | None, number: int) -> tuple[int, Project | None]:
    control = control or Control()
    question = attempt(request, control, number)
    return number, graded(puzzle_file(question, ""), control, request.memory_limit) if question else None


def graded(puzzle: Project, control: Control, memory_limit: float = DEFAULT_MEMORY_LIMIT) -> Project:
    """A sound puzzle with its grade and themes."""
    tree = SolutionTree(puzzle.question(), control, memory_limit=memory_limit)
    solution = annotated(tree, tree.answer(), explained=False)
    control.check()
    grade = solution.grade.level if solution.grade else None
    return replace(puzzle, puzzle=replace(puzzle.puzzle, grade=grade, themes=solution.themes))


def attempt(request: Request, control: Control, number: int) -> Question | None:
    random = Random(f"{request.seed} {number}")
    opening = random.choice(request.openings)
    sketcher = Sketcher(opening, request.task, random)
    states = None
    if request.source == BOTS or (request.source == BOTH and number % 2):
        game = bot_game(opening, ["normal"], random.getrandbits(31), _LONGEST_GAME)
        states = [turn.before for turn in game if turn.seat == sketcher.first_seat]
    standards = Standards(control, _POSITIONS_A_TURN * request.task.turns, request.task.theme, request.memory_limit)
    for _ in range(_TRIES_AN_ATTEMPT):
        control.check()
        with suppress(OutOfEffort):
            question = sketcher.sketch() if states is None else sketcher.from_game(states)
            if question and (puzzle := standards.accepted(question)):
                return puzzle
    return None


def _faced_in_game(request: Request, control: Control) -> Attempts:
    """From the end backwards, with the rolls that really followed. Every piece stays where it stood."""
    project = request.project
    last = len(request.project.moves) - 1
    entries = entries_of(project.start_position(), project.moves)
    for index in range(last, -1, -1):
        control.report(f"looking at turn {index + 1}", (last - index) / (last + 1))
        for question in _faced(entries[index].before, project, index, request.task.turns):
            standards = Standards(control, _POSITIONS_A_TURN * question.turns, request.task.theme, request.memory_limit)
            with suppress(OutOfEffort):
                if standards.is_good(question, played=entries[index].turn):
                    name = f"{project.name or 'A game'}, turn {index + 1}"
                    yield index, graded(puzzle_file(question, name), control, request.memory_limit)
                    break


def _faced(position: Position, project: Project, index: int, most_turns: int) -> Iterator[Question]:
    """What the team to move could be asked, the longest first: to win, to stop a win, to capture, to stop that."""
    mover = position.to_move
    later = project.moves[index : index + most_turns * len(position.players)]
    for goal, turns in itertools.product((WIN, CAPTURE), range(most_turns, 0, -1)):
        for team in sorted(position.players, key=mover.__ne__):
            for end in [at for at, turn in enumerate(later, 1) if turn.team == team][turns - 1 : turns]:
                rolls = {each: [turn.roll for turn in later[:end] if turn.team == each] for each in position.players}
                yield Question(position, team, rolls, goal=goal, solver=mover)


class Standards:
    """The composer's."""

    def __init__(
        self,
        control: Control,
        effort: float = math.inf,
        theme: str | None = None,
        memory_limit: float = DEFAULT_MEMORY_LIMIT,
    ) -> None:
        self._control = control
        self._effort = effort
        self._theme = theme
        self._memory_limit = memory_limit

    def accepted(self, question: Question) -> Question | None:
        """The puzzle that the composer would make of a question, or None if it would drop it."""
        if not self.is_good(question):
            return None
        cleared = self._cleared(question)
        lean = sum(1 for _ in placed_pieces(cleared)) <= _MOST_PIECES
        return cleared if lean and (cleared == question or self.is_good(cleared, _PATIENCE)) else None

    def is_good(self, question: Question, patience: int = 1, played: Turn | None = None) -> bool:
        """By all the standards but that of idle pieces. If it was `played` wrongly, it need only be sound."""
        self._control.check()
        tree = self._tree(question, patience)
        if question.solver and not self._is_threatened(question, patience):
            return False
        if not tree.fits_its_turns() or not is_one_solution(tree):
            return False
        if played and not self._theme and question.position.action_of(played.roll, played.move) not in set(tree.keys()):
            return True
        if obvious_keys(tree):
            return False
        tree.allow(self._effort * _PATIENCE)
        return self._is_contested(tree) and self._plays_well(tree)

    def _is_threatened(self, question: Question, patience: int) -> bool:
        """If a defender who solves did nothing at first, the goal would be met, and on the last turn."""
        solver = question.solver or question.team
        idle = with_rolls(question, {solver: (SKIP, *question.rolls[solver][1:])})
        return self._tree(replace(idle, solver=None), patience).fits_its_turns()

    def _is_contested(self, tree: SolutionTree) -> bool:
        """If the defenders stood still, it would be another puzzle. A defence that simply wins is none."""
        question = tree.question
        if question.solver:
            return not question.after(tree.first_turn(plainest(tree, tree.keys())).move).position.winner
        return question.turns == 1 or not same_puzzle(tree, tree.of(with_defence_cut(question)))

    def _plays_well(self, tree: SolutionTree) -> bool:
        """It shows the theme, and of the turns between the first and the last, at most half only pass the time."""
        line = main_line(tree)
        between = [step for step in line if step.own][1:-1]
        waiting = sum(step.share_of_good_moves > _SHARE_OF_A_WAITING_MOVE for step in between)
        return 2 * waiting <= len(between) and (not self._theme or self._theme in themes.themes_of(line))

    def _tree(self, question: Question, patience: int = 1) -> SolutionTree:
        return SolutionTree(question, self._control, self._effort * patience, self._memory_limit)

    def _cleared(self, question: Question) -> Question:
        """A piece may become idle when another has gone, so this goes round until every one has been found needed."""
        tree = self._tree(question)
        needed = set[str]()
        tried = set[str]()
        while changes := [each for each in _simplifications(tree.question) if each[0] not in needed]:
            name, state = min(changes, key=lambda each: each[0] in tried)
            other = self._tree(with_state(tree.question, state), _PATIENCE)
            tree.allow(self._effort * _PATIENCE)
            tried.add(name)
            tree, needed = (other, set()) if same_puzzle(tree, other) else (tree, needed | {name})
        return tree.question


def _simplifications(question: Question) -> Iterator[tuple[str, State]]:
    """Each piece put away, and each wall of the labyrinth that a game has moved put back."""
    position = question.position
    engine = position.engine
    state = position.state
    yield from ((str(piece), piece.without) for piece in placed_pieces(question))
    for wall in sorted(position.layout.walls - position.walls):
        if engine.is_legal(state, 0, WALL, action := (FROM_SPARES, engine.board.slot(wall))):
            yield str(wall), engine.after(state, WALL, action)
