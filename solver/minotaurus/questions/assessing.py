"""Estimates the chances in positions of one game, for advice, rankings and recaps.

A position is first judged by the evaluation, then by looking a roll or two ahead, and then by playouts that are cut
short at an evaluation. All positions get the same dice, which cancels much of the luck between them.
"""

import math
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from statistics import fmean
from typing import NamedTuple, Self, TypeVar

from minotaurus.bots.compiling import is_compiled
from minotaurus.bots.hosting import slowness, table_for
from minotaurus.bots.luck import SEEDS
from minotaurus.bots.playouts import DEFAULT_MAX_TURNS, Series
from minotaurus.bots.shares import ERRORS, Change, Outlook
from minotaurus.bots.table import NOBODY, Table
from minotaurus.game.engine import State
from minotaurus.game.position import Position
from minotaurus.work.control import Control, OutOfTime
from minotaurus.work.parallel import map_in_order

Item = TypeVar("Item")
Result = TypeVar("Result")

ASSUMED_PLAY = "everyone plays on as the normal bot does"
MOST_PLAYOUTS = 1_000_000
FACES = 6
"""Playouts deal the first roll evenly, so they come in multiples of this, and best of its square."""
LEAST_DIFFERENCE = 0.004
"""Two moves whose chances are closer than this are as good as each other."""
STEADY_SEED = 0
"""For all that decides the order of moves, so that advice and rankings name one best move, under any seed."""

_TURNS_BY_ROOT_OF_PLAYOUTS = 1.4
_PLAYOUTS_A_JOB = FACES * FACES
_ENDINGS_SAMPLED = 24
_CLASSIC_CELLS = 1123
_LEAST_CHANCE = 0.001

# The evaluation's own error, as standard errors. benchmarks/judging.py holds the intervals against long playouts.
_ERROR_OF_A_CHANCE = 0.2
"""Times the standard deviation of one game's result, and divided by the number of players."""
_TURNS_THAT_HALVE_IT = 14
"""On the classic board. On a larger one, games are longer."""
_ERROR_OF_A_LEAD = 0.15
"""Times the lead, after playouts. Without any, it is twice that."""


class Effort(NamedTuple):
    """How hard a position is looked at. It is counted and not timed, so that a seed's answer repeats."""

    playouts: int
    plies: int
    """The rolls to look ahead."""
    wall_trials: int
    """The most wall moves to evaluate."""

    @classmethod
    def costing(cls, turns: float, position: Position) -> Self:
        """The effort whose playouts take as long as so many of their turns on the classic board, in machine code."""
        # A large board has more walls too, so that a turn slows down by more than the board's size says.
        crowding = math.pow(_largeness(position), 0.6)
        turns /= max(slowness(position.engine.tables), 1) * crowding
        playouts = int(math.pow(turns / _TURNS_BY_ROOT_OF_PLAYOUTS, 2 / 3))
        batch = _PLAYOUTS_A_JOB if playouts >= _PLAYOUTS_A_JOB else FACES
        plies = 2 if turns >= 200 else int(turns >= 20)
        return cls(playouts - playouts % batch, plies, math.ceil(8 * turns))

    @property
    def turns(self) -> int:
        """The length of a playout. More playouts are also longer, so that the evaluation's error shrinks too."""
        return min(max(round(_TURNS_BY_ROOT_OF_PLAYOUTS * math.sqrt(self.playouts)), 4), DEFAULT_MAX_TURNS)


class Assessment:
    """What is known so far of each seat's chance in one position. An `Assessor` adds to it."""

    def __init__(self, game: Position, state: State, to_move: int) -> None:
        """`game` is any position of the same game."""
        self.players = game.players
        self._largeness = _largeness(game)
        self.state = state
        self.to_move = to_move
        self.winner = game.engine.winner(state)
        """The seat that has won, or is proved to."""
        self.evaluation: Sequence[float] | None = None
        self.results: dict[int, list[Sequence[float]]] = {}
        """By their length in turns, the playouts' chances."""
        self.unfinished: dict[int, float] = {}
        """By the same lengths, about what share of the playouts is cut short."""

    @property
    def known(self) -> bool:
        """Whether there is a proof or any estimate."""
        return self.winner is not None or self.evaluation is not None

    @property
    def playouts(self) -> int:
        """The number behind `outlook`."""
        return len(self.results.get(self._best_length, ()))

    @property
    def shares(self) -> dict[str, Outlook]:
        """Each team's `outlook`."""
        return {team: self.outlook(seat) for seat, team in enumerate(self.players)}

    def at_a_glance(self, seat: int) -> float:
        """The seat's chance without the playouts."""
        if self.winner is not None:
            return float(seat == self.winner)
        return self.evaluation[seat] if self.evaluation else 1 / len(self.players)

    def shift(self, seat: int, amount: float) -> None:
        """Add to the seat's chance at a glance, at the cost of the others'."""
        if self.evaluation and 0 < self.evaluation[seat] < 1:
            share = min(max(self.evaluation[seat] + amount, 0.0), 1.0)
            scale = (1 - share) / (1 - self.evaluation[seat])
            self.evaluation = [share if it == seat else chance * scale for it, chance in enumerate(self.evaluation)]

    def outlook(self, seat: int) -> Outlook:
        """The seat's chance. Its interval allows for the playouts' luck and for the evaluation's own error."""
        if self.winner is not None:
            share = self.at_a_glance(seat)
            return Outlook(share, share, share, proved=True)
        if not self.known:
            return Outlook(self.at_a_glance(seat), 0.0, 1.0)
        turns = self._best_length
        # With its luck taken out, a playout may end below 0 or above 1.
        means = [max(self._mean(other, turns), _LEAST_CHANCE) for other in range(len(self.players))]
        share = means[seat] / sum(means)
        error = _ERROR_OF_A_CHANCE * math.sqrt(share * (1 - share) * self.unfinished.get(turns, 1))
        error *= 0.5 ** (turns / _TURNS_THAT_HALVE_IT / self._largeness) / len(self.players)
        if turns:
            error = math.hypot(error, _mean_of([result[seat] for result in self.results[turns]]).error)
        return outlook_of(share, ERRORS * error + _LEAST_CHANCE)

    def lead(self, other: "Assessment", seat: int, turns: int) -> Change:
        """How much better this is for the seat than the other: by the playouts of that length, if both have some."""
        games = min((len(it.results.get(turns, ())) for it in (self, other) if it.winner is None), default=0)
        if games < FACES:
            lead = self.at_a_glance(seat) - other.at_a_glance(seat)
            return Change(lead, 2 * _ERROR_OF_A_LEAD * abs(lead))
        pairs = zip(self._results_for(seat, turns, games), other._results_for(seat, turns, games), strict=True)
        found = _mean_of([ours - theirs for ours, theirs in pairs])
        return Change(found.mean, math.hypot(found.error, _ERROR_OF_A_LEAD * found.mean))

    @property
    def _best_length(self) -> int:
        """Of the playouts into which the most work has gone, or 0 if there are none."""
        return max(self.results, key=lambda turns: turns * len(self.results[turns]), default=0)

    def _mean(self, seat: int, turns: int) -> float:
        return fmean(result[seat] for result in self.results[turns]) if turns else self.at_a_glance(seat)

    def _results_for(self, seat: int, turns: int, games: int) -> list[float]:
        if self.winner is not None:
            return [self.at_a_glance(seat)] * games
        return [result[seat] for result in self.results[turns][:games]]


def outlook_of(share: float, margin: float) -> Outlook:
    """An estimated chance with so much to either side, all kept between 0 and 1."""
    share = min(max(share, 0.0), 1.0)
    return Outlook(share, max(share - margin, 0.0), min(share + margin, 1.0))


def _largeness(game: Position) -> float:
    return max(game.engine.board.size / _CLASSIC_CELLS, 1)


def _mean_of(samples: Sequence[float]) -> Change:
    mean = fmean(samples)
    # A little is added, so that a few playouts that happen to agree claim no certainty.
    squares = sum((sample - mean) ** 2 for sample in samples) + 0.01 / len(samples)
    return Change(mean, math.sqrt(squares / len(samples) / max(len(samples) - 1, 1)))


class Assessor:
    """Does the work on the assessments of one game. Every method raises `OutOfTime` when `control` says stop."""

    def __init__(self, game: Position, seed: int, control: Control, workers: int) -> None:
        self.control = control
        self._engine = game.engine
        self._match = Series(game, seed).match
        self._seed = seed % SEEDS
        self._workers = workers

    def at_table(self, work: Callable[[Table], Result]) -> Result:
        """Do one piece of work at a table, in this thread."""
        with table_for(self._engine, self.control.check) as table:
            return work(table)

    def look_ahead(self, assessments: Sequence[Assessment], plies: int) -> None:
        """Evaluate the positions, as the mean over every roll of so many turns."""
        with table_for(self._engine, self.control.check) as table:
            for it in assessments:
                self.control.check()
                it.evaluation = table.chances(it.state, it.to_move, plies, STEADY_SEED)

    def play_on(self, assessments: Sequence[Assessment], playouts: int, turns: int, steadily: bool = False) -> None:
        """Play until each position has so many playouts of that length; if `steadily`, with the `STEADY_SEED`."""
        seed = STEADY_SEED if steadily else self._seed
        jobs = [
            (it, range(first, min(first + _PLAYOUTS_A_JOB, playouts)))
            for it in assessments
            if it.winner is None
            for first in range(len(it.results.get(turns, ())), playouts, _PLAYOUTS_A_JOB)
        ]

        def play(table: Table, job: tuple[Assessment, range]) -> Sequence[Sequence[float]]:
            it, numbers = job
            if numbers.start == 0:
                match = self._match._replace(start=it.state, first_seat=it.to_move, max_turns=turns)
                winners = table.play(match, range(min(playouts, _ENDINGS_SAMPLED)), False).winners
                it.unfinished[turns] = (winners.count(NOBODY) + 0.5) / (len(winners) + 0.5)
            return table.play_on(it.state, it.to_move, turns, seed, numbers)

        for (it, _), results in zip(jobs, self._each(play, jobs), strict=True):
            it.results.setdefault(turns, []).extend(results)

    def _each(self, work: Callable[[Table, Item], Result], items: Sequence[Item]) -> Iterator[Result]:
        """The results in order. Only machine code gains from more threads."""
        if self._workers == 1 or len(items) < 2 or not is_compiled(self._engine.board):
            with table_for(self._engine, self.control.check) as table:
                for item in items:
                    self.control.check()
                    yield work(table, item)
            return
        is_over = threading.Event()

        def stop_if_over() -> None:
            if is_over.is_set():
                raise OutOfTime

        def run(item: Item) -> Result:
            with table_for(self._engine, stop_if_over) as table:
                return work(table, item)

        done = 0
        with ThreadPoolExecutor(self._workers) as threads:
            try:
                with closing(map_in_order(run, items, self.control, threads, self._workers)) as results:
                    for result in results:
                        done += 1
                        yield result
            finally:
                is_over.set()
        if done < len(items):
            raise OutOfTime
