"""Numbered games between bots, on any number of threads or machines, and a tally of what happened in them.

A game depends on the seed and its number alone, so neither the workers nor the grouping into jobs changes a result.
"""

import ctypes
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from operator import add
from random import Random
from statistics import median_low
from typing import NamedTuple

from minotaurus.board.bitboard import any_bit
from minotaurus.board.spaces import Space
from minotaurus.bots.bots import BOTS, NORMAL, STRONG, Bot, bot_action
from minotaurus.bots.bridge import ROLLS, loaded, run
from minotaurus.bots.compiling import is_compiled, wait_until_ready
from minotaurus.bots.kernel.loop import PLAY_GAMES
from minotaurus.bots.kernel.memory import CAPTURES, HUNT, LANDINGS, MOST_GAMES, MOST_LOGGED, NOBODY, RACE, Memory, mix
from minotaurus.bots.shares import Share
from minotaurus.game.engine import NO_ACTION, Action, State
from minotaurus.game.position import Position
from minotaurus.game.question import CAPTURE, HELPING, Question
from minotaurus.game.rolls import MINOTAUR, WALL
from minotaurus.work.control import Control
from minotaurus.work.parallel import map_in_order, worker_count

DEFAULT_MAX_TURNS = 2000

_SECONDS_PER_JOB = 0.04
_SECONDS_PER_DISTANT_JOB = 0.3
"""A job for another process costs more to send."""


@dataclass
class Tally:
    """Games in the order of their numbers. Shares are of the finished ones."""

    position: Position
    winners: list[int] = field(default_factory=list)
    """A seat, or `NOBODY`."""
    turns: list[int] = field(default_factory=list)
    heat: list[list[int]] = field(default_factory=list)
    """The kernel's heat maps, by cell."""
    seconds: float = field(default=0.0, compare=False)

    def add(self, later: "Tally") -> None:
        self.winners += later.winners
        self.turns += later.turns
        self.seconds += later.seconds
        self.heat = [list(map(add, *maps)) for maps in zip(self.heat, later.heat, strict=False)] or later.heat

    @property
    def games(self) -> int:
        return len(self.winners)

    @property
    def unfinished(self) -> int:
        return self.winners.count(NOBODY)

    @property
    def wins(self) -> dict[str, int]:
        return {team: self.winners.count(seat) for seat, team in enumerate(self.position.players)}

    @property
    def shares(self) -> dict[str, Share]:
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
        return self._by_space(*range(len(self.position.players)))

    @property
    def captures(self) -> dict[Space, int]:
        return self._by_space(CAPTURES)

    @property
    def walls(self) -> dict[Space, int]:
        """How often a wall was put down on each space."""
        return self._by_space(LANDINGS)

    def _by_space(self, *maps: int) -> dict[Space, int]:
        counts = map(sum, zip(*(self.heat[index] for index in maps if self.heat), strict=True))
        space = self.position.engine.board.space
        return {space(cell): count for cell, count in enumerate(counts) if count}


class BotTurn(NamedTuple):
    before: State
    seat: int
    roll: str
    action: Action


class Brake:
    """Ends the games that other threads are playing, within a turn."""

    def __init__(self) -> None:
        self.pulled = False
        self.games: dict[int, Memory] = {}

    def pull(self) -> None:
        self.pulled = True
        for game in list(self.games.values()):
            game.stopped = 1


@dataclass(frozen=True)
class Series:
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
    first_turn: int = 0
    """How far into the dice of a game it begins."""
    question: Question | None = None
    """With one, a game is its rolls and no more, and is won by the asking team if that meets its goal."""

    def first_seat(self, number: int) -> int:
        return (self.position.seat + self.rotates * number) % len(self.position.players)

    def bot_at(self, seat: int, number: int) -> int:
        """An index into `bots`."""
        return (seat + self.alternates * (number // len(self.position.players))) % len(self.bots)

    def play(self, numbers: range, brake: Brake | None = None) -> Tally:
        """Fewer games, and heat of one more, if the brake is pulled."""
        wait_until_ready(Control())
        started = time.perf_counter()
        brake = brake or Brake()
        with loaded(self.position.engine, self.position.state, self.seed) as game:
            self._describe(game, numbers)
            brake.games[id(game)] = game
            played = 0 if brake.pulled else run(game, PLAY_GAMES)
            del brake.games[id(game)]
            heat = [counts[: game.size] for counts in game.heat] if self.keeps_heat else []
            seconds = time.perf_counter() - started
            return Tally(self.position, game.winners[:played], game.lengths[:played], heat, seconds)

    def turns(self, number: int) -> list[BotTurn]:
        """Of one game between bots of the kernel, of at most `MOST_LOGGED` turns. It is the same uncompiled."""
        if STRONG in self.bots:
            wait_until_ready(Control())
        engine = self.position.engine
        state = self.position.state
        turns = []
        with loaded(engine, state, self.seed) as game:
            self._describe(game, range(number, number + 1))
            game.keeps_log, game.max_turns = 1, min(game.max_turns, MOST_LOGGED)
            run(game, PLAY_GAMES)
            for entry in game.log[: game.lengths[0]]:
                turns.append(turn := BotTurn(state, entry.seat, ROLLS[entry.roll], (entry.source, entry.target)))
                state = engine.after(state, turn.roll, turn.action)
        return turns

    def _describe(self, game: Memory, numbers: range) -> None:
        game.first_game = numbers.start
        game.games = len(numbers)
        game.first_seat = self.position.seat
        game.rotates = self.rotates
        game.alternates = self.alternates
        game.max_turns = self.max_turns
        game.bot_count = len(self.bots)
        game.bots[: len(self.bots)] = [BOTS.index(str(bot)) for bot in self.bots]
        game.keeps_heat = self.keeps_heat
        game.first_turn = self.first_turn
        for counts in game.heat if self.keeps_heat else ():
            ctypes.memset(counts, 0, 4 * game.size)  # type: ignore[arg-type]
        if question := self.question:
            players = self.position.players
            schedule = question.schedule
            game.goal = HUNT if question.goal == CAPTURE else RACE
            game.max_turns = len(schedule)
            game.asker = players.index(question.team)
            game.helping = question.opponents == HELPING
            game.is_target[: len(players)] = [
                team != question.team and question.target in (None, team) for team in players
            ]
            for entry, (team, roll) in zip(game.script, schedule, strict=False):
                entry.seat = players.index(team)
                entry.roll = ROLLS.index(roll)

    def play_on_engine(self, numbers: range, control: Control | None = None) -> Tally:
        """For bots that are functions. The dice are the kernel's."""
        engine = self.position.engine
        started = time.perf_counter()
        tally = Tally(self.position, heat=[[0] * engine.board.size for _ in range(LANDINGS + 1)])
        for number in numbers:
            position = self.position.with_state(self.position.state, engine.players[self.first_seat(number)])
            key = mix(self.seed % 2**62, number)
            turn = 0
            winner = NOBODY
            while turn < self.max_turns and winner == NOBODY:
                if control:
                    control.check()
                seat = position.seat
                roll = engine.tables.die[mix(key, 2 * turn) % 6]
                chance = mix(key, 2 * turn + 1)
                action = bot_action(position, roll, self.bots[self.bot_at(seat, number)], chance)
                _count(tally.heat, position, roll, action, Random(chance))
                position = position.after(roll, action)
                turn = turn + 1
                winner = seat if engine.has_won(position.state, seat) else NOBODY
            tally.winners.append(winner)
            tally.turns.append(turn)
        tally.seconds = time.perf_counter() - started
        return tally


def _count(heat: list[list[int]], position: Position, roll: str, action: Action, paths: Random) -> None:
    engine = position.engine
    (piece, end) = action
    if action == NO_ACTION:
        return
    if roll == WALL:
        for space in engine.board.wall(end):
            heat[LANDINGS][engine.board.cell(space)] += 1
    elif roll == MINOTAUR:
        heat[CAPTURES][end] += engine.victim(position.state, action) is not None
    else:
        # Always taking the same one of several paths would make a symmetric board look lopsided.
        for cell in engine.walk(position.state, piece, roll).path(end, pick=lambda cells: 1 << any_bit(cells, paths)):
            heat[position.seat][cell] += 1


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
    on_engine = any(callable(bot) for series, _ in orders for bot in series.bots)
    if not wait_until_ready(control):
        return
    distant = executor is not None or (workers > 1 and not on_engine and not is_compiled())
    size = 1 if distant or on_engine else 4
    brake = Brake()

    def jobs() -> Iterator[Job]:
        for index, (series, numbers) in enumerate(orders):
            while numbers:
                job = numbers[:size]
                numbers = numbers[size:]
                yield index, series, job

    def paced(results: Generator[tuple[int, Tally], None, None]) -> Iterator[tuple[int, Tally]]:
        nonlocal size
        with closing(results):
            for index, tally in results:
                # A job that is under way at the time limit is waited for.
                left = control.deadline - time.monotonic()
                seconds = _SECONDS_PER_DISTANT_JOB if distant else min(_SECONDS_PER_JOB, left / 4)
                wanted = seconds * tally.games / (tally.seconds + 1e-9)
                size = max(1, min(int(wanted), 16 * tally.games + size // 2, MOST_GAMES))
                yield index, tally

    if distant:
        yield from paced(map_in_order(partial(_play_job, None, None), jobs(), control, executor, workers))
    elif on_engine:
        # A function may be a lambda or keep notes, so it stays in this process unless an executor is given.
        yield from paced(map_in_order(partial(_play_job, None, control), jobs(), control, workers=1))
    else:
        with ThreadPoolExecutor(workers) as threads:
            try:
                yield from paced(map_in_order(partial(_play_job, brake, None), jobs(), control, threads, workers))
            finally:
                brake.pull()


def _play_job(brake: Brake | None, control: Control | None, job: Job) -> tuple[int, Tally]:
    index, series, numbers = job
    return index, series.play_on_engine(numbers, control) if any(map(callable, series.bots)) else series.play(
        numbers, brake
    )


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


def bot_game(position: Position, bots: Sequence[str], seed: int, max_turns: int = DEFAULT_MAX_TURNS) -> list[BotTurn]:
    """The turns of one game from the position, until it is won or reaches `max_turns`."""
    return Series(position, seed, tuple(bots), max_turns=max_turns).turns(0)
