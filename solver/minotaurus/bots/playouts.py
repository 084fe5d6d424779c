"""Numbered games between bots, on any number of threads or machines, and a tally of what happened in them.

A game depends on the seed and its number alone, so neither the workers nor the grouping into jobs changes a result.
"""

import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass, field
from functools import cached_property, partial
from operator import add
from statistics import median_low

from minotaurus.board.spaces import Space
from minotaurus.bots.aims import Aim, Forecast, aim_of, script_of
from minotaurus.bots.bots import Bot, bot_action, bot_name
from minotaurus.bots.compiling import is_compiled, wait_until_ready
from minotaurus.bots.hosting import table_for
from minotaurus.bots.luck import SEEDS
from minotaurus.bots.players import NORMAL, STRONG
from minotaurus.bots.shares import Share
from minotaurus.bots.spectator import Story
from minotaurus.bots.table import CAPTURES, LANDINGS, NOBODY, STUCK, BotTurn, Match, Sample, Table, table_in_source
from minotaurus.bots.weights import shipped_weights
from minotaurus.game.engine import Action, State
from minotaurus.game.position import Position
from minotaurus.game.question import Question
from minotaurus.work.control import Control, OutOfTime
from minotaurus.work.parallel import map_in_order, worker_count

DEFAULT_MAX_TURNS = 2000

_MOST_GAMES_PER_JOB = 4096
_SECONDS_PER_JOB = 0.1
_SECONDS_PER_DISTANT_JOB = 0.3
"""A job for another process costs more to send."""
_SECONDS_WORTH_SHARING = 0.03


@dataclass
class Tally:
    """Games in the order of their numbers. Shares are of the finished ones."""

    position: Position
    winners: list[int] = field(default_factory=list)
    """A seat, or `NOBODY`."""
    turns: list[int] = field(default_factory=list)
    heat: list[list[int]] = field(default_factory=list)
    """The table's heat maps, by cell."""
    stories: list[Story] = field(default_factory=list)
    """Of the games that were watched."""
    seconds: float = field(default=0.0, compare=False)

    def add(self, later: "Tally") -> None:
        """Appends the games that follow these."""
        self.winners += later.winners
        self.turns += later.turns
        self.stories += later.stories
        self.seconds += later.seconds
        if not self.heat:
            self.heat = later.heat
        elif later.heat:
            self.heat = [list(map(add, ours, theirs)) for ours, theirs in zip(self.heat, later.heat, strict=True)]

    @property
    def games(self) -> int:
        """How many were played."""
        return len(self.winners)

    @property
    def unfinished(self) -> int:
        """How many had no winner."""
        return self.winners.count(NOBODY)

    @property
    def wins(self) -> dict[str, int]:
        """The games that each team won."""
        return {team: self.winners.count(seat) for seat, team in enumerate(self.position.players)}

    @property
    def shares(self) -> dict[str, Share]:
        """Each team's share of the finished games."""
        finished = self.games - self.unfinished
        return {team: Share(wins, finished) for team, wins in self.wins.items()}

    @property
    def lengths(self) -> list[int]:
        """The turns of each finished game."""
        return [turns for turns, winner in zip(self.turns, self.winners, strict=True) if winner != NOBODY]

    @property
    def median_turns(self) -> int:
        """Of all the games, an unfinished one at the length where it was given up."""
        return median_low(self.turns or [0])

    @property
    def traffic(self) -> dict[str, dict[Space, int]]:
        """For each team, how often one of its heroes entered each space."""
        return {team: self._by_space(seat) for seat, team in enumerate(self.position.players)}

    @property
    def all_traffic(self) -> dict[Space, int]:
        """How often any hero entered each space."""
        return self._by_space(*range(len(self.position.players)))

    @property
    def captures(self) -> dict[Space, int]:
        """How often a hero was captured on each space."""
        return self._by_space(CAPTURES)

    @property
    def walls(self) -> dict[Space, int]:
        """How often a wall was put down on each space."""
        return self._by_space(LANDINGS)

    @property
    def stuck(self) -> dict[Space, int]:
        """How often a hero stood on each space while its player was stuck, in the games that were watched."""
        return self._by_space(STUCK)

    def _by_space(self, *maps: int) -> dict[Space, int]:
        board = self.position.engine.board
        chosen = [self.heat[index] for index in maps if self.heat]
        counts = chosen[0] if len(chosen) == 1 else map(sum, zip(*chosen, strict=True))
        return {board.space(cell): count for cell, count in enumerate(counts) if count}


@dataclass(frozen=True)
class Series:
    """Numbered games from one position between the same bots."""

    position: Position
    seed: int = 0
    bots: tuple[Bot, ...] = (NORMAL,)
    """They fill the seats round and round."""
    rotates: bool = False
    """Each game begins one seat further on."""
    alternates: bool = False
    """Whenever each seat has begun a game, the bots move one seat on."""
    max_turns: int = DEFAULT_MAX_TURNS
    keeps_heat: bool = False
    question: Question | None = None
    """With one, a game is its rolls and no more, and is won by the asking team if that meets its goal."""
    watched: Sample = field(default_factory=Sample)
    stride: int = 1
    """With 7, say, it has only every seventh game of the whole series."""

    @cached_property
    def match(self) -> Match:
        """The series in the terms of the game loop."""
        question = self.question
        return Match(
            start=self.position.state,
            seed=self.seed % SEEDS,
            bots=tuple(map(bot_name, self.bots)),
            first_seat=self.position.seat,
            rotates=self.rotates,
            alternates=self.alternates,
            max_turns=len(question.schedule) if question else self.max_turns,
            aim=aim_of(question) if question else Aim(),
            script=script_of(question) if question else (),
            watched=self.watched,
            stride=self.stride,
        )

    @property
    def has_guests(self) -> bool:
        """Whether any of the bots is a user's function."""
        return any(callable(bot) for bot in self.bots)

    def first_seat(self, number: int) -> int:
        """The seat that moves first in a game."""
        return self.match.opener(number, len(self.position.players))

    def bot_at(self, seat: int, number: int) -> int:
        """Who sits in the seat in a game, as an index into `bots`."""
        return self.match.bot_at(seat, number, len(self.position.players))

    def play(self, numbers: range, check: Callable[[], object] | None = None) -> Tally:
        """The games with these numbers. `check` is called every few milliseconds, and may raise to stop them."""
        wait_until_ready(self.position.engine.board, Control())
        with self._table(check) as table:
            started = time.perf_counter()
            winners, turns, heat, stories = table.play(self.match, numbers, self.keeps_heat)
        return Tally(self.position, winners, turns, heat, stories, time.perf_counter() - started)

    def turns(self, number: int, check: Callable[[], object] | None = None) -> list[BotTurn]:
        """All the turns of one game. Only the strong bot waits for machine code. `check` may raise to stop it."""
        if STRONG in self.bots:
            wait_until_ready(self.position.engine.board, Control())
        with self._table(check) as table:
            return table.record(self.match, number)

    def _table(self, check: Callable[[], object] | None) -> AbstractContextManager[Table]:
        if self.has_guests:
            return nullcontext(_TableWithGuests(self, check))
        return table_for(self.position.engine, check)


class _TableWithGuests(Table):
    """The same loop, run as source so that it can call a user's bot. The shipped bots still think in machine code."""

    def __init__(self, series: Series, check: Callable[[], object] | None) -> None:
        super().__init__(table_in_source(series.position.engine, shipped_weights()).judge)
        self._series = series
        self._check = check

    def _ask(self, match: Match, bot: int, state: State, seat: int, roll: str, forecast: Forecast, seed: int) -> Action:
        if self._check:
            self._check()
        start = self._series.position
        return bot_action(start.with_state(state, start.players[seat]), roll, self._series.bots[bot], seed)


Job = tuple[int, Series, range]


def play_all(
    orders: Iterable[tuple[Series, range]],
    control: Control,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Generator[tuple[int, Tally], None, None]:
    """The tallies of each order in pieces, in order and with its index, until all are played or `control` says stop."""
    workers = worker_count(workers)
    orders = list(orders)
    has_guests = any(series.has_guests for series, _ in orders)
    boards = {series.position.engine.board for series, _ in orders}
    if not all(wait_until_ready(board, control) for board in boards):
        return
    distant = executor is not None or (workers > 1 and not has_guests and not all(map(is_compiled, boards)))
    size = 1
    games_left = sum(len(numbers) for _, numbers in orders)
    seconds_left = 0.0
    is_over = threading.Event()

    def stop_if_over() -> None:
        if is_over.is_set():
            raise OutOfTime

    def jobs() -> Iterator[Job]:
        for index, (series, numbers) in enumerate(orders):
            while numbers:
                job = numbers[:size]
                numbers = numbers[size:]
                yield index, series, job

    def paced(results: Generator[tuple[int, Tally], None, None]) -> Iterator[tuple[int, Tally]]:
        nonlocal size, games_left, seconds_left
        with closing(results):
            for index, tally in results:
                # A job that is under way at the time limit is waited for.
                left = control.deadline - time.monotonic()
                seconds = _SECONDS_PER_DISTANT_JOB if distant else min(_SECONDS_PER_JOB, left / 4)
                seconds_per_game = tally.seconds / tally.games + 1e-9
                games_left -= tally.games
                seconds_left = games_left * seconds_per_game
                if seconds_left > _SECONDS_WORTH_SHARING:
                    seconds = min(seconds, seconds_left / workers)
                size = max(1, min(int(seconds / seconds_per_game), 16 * tally.games + size // 2, _MOST_GAMES_PER_JOB))
                yield index, tally

    if distant:
        yield from paced(map_in_order(partial(_play_job, None), jobs(), control, executor, workers))
    elif has_guests:
        # A function may be a lambda or keep notes, so it stays in this process unless an executor is given.
        yield from paced(map_in_order(partial(_play_job, control.check), jobs(), control, workers=1))
    else:
        # Each thread needs a table of its own, so this one plays until the rest is known to be worth sharing.
        waiting = jobs()
        few = _for_as_long_as(lambda: seconds_left <= _SECONDS_WORTH_SHARING, waiting)
        yield from paced(map_in_order(partial(_play_job, control.check), few, control, workers=1))
        if not games_left or control.should_stop():
            return
        with ThreadPoolExecutor(workers) as threads:
            try:
                yield from paced(map_in_order(partial(_play_job, stop_if_over), waiting, control, threads, workers))
            finally:
                is_over.set()


def _for_as_long_as(holds: Callable[[], bool], jobs: Iterator[Job]) -> Iterator[Job]:
    while holds() and (job := next(jobs, None)):
        yield job


def _play_job(check: Callable[[], object] | None, job: Job) -> tuple[int, Tally]:
    index, series, numbers = job
    return index, series.play(numbers, check)


def extend(
    tallies: Sequence[Tally], series: Sequence[Series], games: int, control: Control, workers: int | None = None
) -> bool:
    """Plays on until each tally has so many games of its series. False if `control` said stop before that."""
    orders = [(one, range(tally.games, games)) for one, tally in zip(series, tallies, strict=True)]
    with control.until_stopped(), closing(play_all(orders, control, workers)) as parts:
        for index, part in parts:
            tallies[index].add(part)
    return all(tally.games >= games for tally in tallies)


def play_games(
    position: Position,
    games: int | range,
    seed: int = 0,
    control: Control | None = None,
    *,
    bots: Sequence[Bot] = (NORMAL,),
    rotate: bool = True,
    heat: bool = False,
    max_turns: int = DEFAULT_MAX_TURNS,
    workers: int | None = None,
) -> Tally:
    """Games from the position, with a bot for each seat; fewer if `control` says stop.

    A game's number gives it the same dice on any board, so two designs can be compared with less noise.
    """
    series = Series(position, seed, tuple(bots), rotate, False, max_turns, heat)
    tally = Tally(position)
    control = control or Control()
    numbers = range(games) if isinstance(games, int) else games
    with control.until_stopped(), closing(play_all([(series, numbers)], control, workers)) as parts:
        for _, part in parts:
            tally.add(part)
    return tally


def bot_game(
    position: Position,
    bots: Sequence[str],
    seed: int,
    max_turns: int = DEFAULT_MAX_TURNS,
    check: Callable[[], object] | None = None,
) -> list[BotTurn]:
    """The turns of one game from the position, until it is won or reaches `max_turns`. `check` may raise to stop it."""
    return Series(position, seed, tuple(bots), max_turns=max_turns).turns(0, check)
