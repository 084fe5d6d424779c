"""Learns the evaluation's weights by self-play, from nothing. Run: python -m minotaurus.bots.training

Each round, normal bots play with the weights so far, and the networks are then fitted to those games by temporal
differences: the target for a position is a blend of the evaluations that follow it and of the game's result. The
first round's bots know nothing, and just walk forward. All is seeded.

Some things are left out on purpose, so that `benchmarks/judging.py` can test the evaluation on them: games of three,
the boards `meadow`, `crossroads` and `face-off`, and the rules `retrace`, `exact_steps` and `minotaur_jumps`.
"""

import json
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from minotaurus.bots.atlas import Atlas
from minotaurus.bots.compiling import wait_until_ready
from minotaurus.bots.features import FEATURES
from minotaurus.bots.hosting import new_table
from minotaurus.bots.playouts import Series
from minotaurus.bots.table import NOBODY, Table
from minotaurus.bots.weights import CONDITIONS, WEIGHTS_FILE, Weights, conditions_of
from minotaurus.files.storage import load
from minotaurus.game.position import Position
from minotaurus.game.rules import HEROES_PER_TEAM, JUMPING_DIE
from minotaurus.work.control import Control
from minotaurus.work.parallel import worker_count

Array = NDArray[np.float32]

HIDDEN_UNITS = 24
TURNS_BY_ROUND = (150_000, 300_000, 600_000, 1_200_000, 3_000_000)
EPOCHS = 5
LAMBDA = 0.7
"""How much of a position's target comes from beyond the next position."""
LEARNING_RATE = 0.006
WEIGHT_DECAY = 0.01
BATCH = 512
"""Positions of two players in one step of the fit, and as many of four."""

BOARDS = {
    "classic": 22,
    "quick": 2,
    "cloister": 2,
    "spiral": 2,
    "hurdles": 2,
    "single-file": 2,
    "catacombs": 2,
    "stepping-stones": 2,
    "grand": 1,
}
"""With how often each is played."""
HOUSE_RULES: dict[str, tuple[Any, ...]] = {
    "heroes_to_win": (1, 2, 3, 3),
    "die": (
        JUMPING_DIE,
        "5 5 6 6 wall minotaur",
        "2 3 4 6 wall wall",
        "3 4 6 wall minotaur minotaur",
        "3 4 5 6 6 minotaur",
    ),
    "minotaur_steps": (4, 5, 12, 16),
    "trap_heroes": (False,),
    "minotaurs": (2, 3, 4),
    "minotaur_exact_steps": (False,),
    "leave_on": ("6", "5 6"),
    "pass_heroes": (True,),
    "home_blocks": (False,),
    "heroes_to_win_for": ({"red": 1}, {"red": 3}, {"red": 2}),
}

_TURNS_IN_A_SETTING = 3000
_LONGEST_GAME = 1200
_INPUTS = FEATURES + CONDITIONS


class Lessons(NamedTuple):
    """Games between one number of players, as a row for each turn."""

    inputs: NDArray[np.float16]
    """By turn and seat: the features, and then the conditions."""
    networks: NDArray[np.int8]
    """By turn and seat: which network judges it."""
    lengths: NDArray[np.int64]
    """By game."""
    winners: NDArray[np.int64]


def joined(parts: list[Lessons]) -> Lessons:
    """All the games of the parts, which have the same number of players."""
    return Lessons(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))


# Playing


_shipped = cache(load)


def some_opening(luck: random.Random) -> Position:
    """A board with two or four players, and half the time with one to three house rules."""
    project = _shipped(luck.choices(list(BOARDS), list(BOARDS.values()))[0])
    rules = project.rules
    if luck.random() < 0.45:
        for name in luck.sample(list(HOUSE_RULES), luck.randint(1, 3)):
            rules = replace(rules, **{name: luck.choice(HOUSE_RULES[name])})
    players = project.layout.teams
    if luck.random() < 0.55:
        players = tuple(luck.sample(players, 2))
    return Position.opening(project.layout, rules, players)


def unusual_start(table: Table, opening: Position, luck: random.Random) -> Position:
    """A position that follows some doubtful moves. Without such starts, the evaluation would know only good ones."""
    turn = table.record(Series(opening, luck.getrandbits(60), max_turns=luck.randint(1, 40)).match, 0)[-1]
    position = opening.with_state(turn.before, opening.players[turn.seat])
    for _ in range(3):
        roll = luck.choice(opening.rules.die)
        moves = table.judged_moves(position.state, position.seat, roll, 12, luck.getrandbits(60))
        if not moves:
            break
        after = position.after(roll, luck.choice(moves).action)
        if after.winner:
            break
        position = after
    return position


def play_one_setting(weights: list[Weights], seed: str) -> Lessons:
    """Some thousands of turns on one board under one set of rules."""
    luck = random.Random(seed)
    opening = some_opening(luck)
    engine = opening.engine
    seats = len(opening.players)
    wait_until_ready(engine.board, Control())
    table = new_table(engine, weights)
    games: list[Array] = []
    winners: list[int] = []
    while sum(map(len, games)) < _TURNS_IN_A_SETTING:
        start = unusual_start(table, opening, luck) if luck.random() < 0.2 else opening
        series = Series(start, luck.getrandbits(60), max_turns=_LONGEST_GAME)
        winner, features = table.lessons(series.match, 0)
        games.append(np.array(features, np.float32).reshape(-1, seats, FEATURES))
        winners.append(winner)
    played = np.concatenate(games)
    atlas = Atlas(engine)
    conditions = np.broadcast_to(
        [conditions_of(atlas, seat) for seat in range(seats)], (len(played), seats, CONDITIONS)
    )
    networks = np.broadcast_to(np.array(engine.heroes_needed, np.int8) - 1, (len(played), seats))
    inputs = np.concatenate([played, conditions], axis=2, dtype=np.float16)
    return Lessons(inputs, networks, np.array([len(game) for game in games]), np.array(winners))


def play_round(weights: list[Weights], number: int, turns: int) -> list[Lessons]:
    """The lessons of two players, and those of four."""
    seeds = [f"{number} {setting}" for setting in range(turns // _TURNS_IN_A_SETTING)]
    with ThreadPoolExecutor(worker_count(None)) as threads:
        parts = list(threads.map(lambda seed: play_one_setting(weights, seed), seeds))
    return [joined([part for part in parts if part.networks.shape[1] == seats]) for seats in (2, 4)]


# Fitting


class Learner:
    """The three networks side by side in two arrays, and Adam's running means of their gradients."""

    def __init__(self) -> None:
        self._luck = np.random.default_rng(0)
        units = HEROES_PER_TEAM * HIDDEN_UNITS
        self._first: Array = self._luck.normal(0, 0.2, (_INPUTS, units)).astype(np.float32)
        self._second: Array = np.zeros(units, np.float32)
        self._is_linear = np.arange(units) % HIDDEN_UNITS == 0
        self._units_of_network = np.arange(units) // HIDDEN_UNITS == np.arange(HEROES_PER_TEAM)[:, None]
        self._means = [np.zeros_like(self._first), np.zeros_like(self._second)]
        self._squares = [np.zeros_like(self._first), np.zeros_like(self._second)]
        self._steps = 0

    def weights(self) -> list[Weights]:
        """As they are shipped, to four places."""
        weights = []
        for units in self._units_of_network:
            first = self._first[:, units].astype(float).round(4).tolist()
            second = self._second[units].astype(float).round(4).tolist()
            weights.append(Weights(first[:FEATURES], first[FEATURES:], second))
        return weights

    def fit(self, lessons: list[Lessons]) -> None:
        """Goes over the lessons `EPOCHS` times, each time with fresh targets and smaller steps."""
        batches = sum(len(part.inputs) for part in lessons) // (BATCH * len(lessons))
        for epoch in range(EPOCHS):
            targets = [self._targets(part) for part in lessons]
            orders = [np.array_split(self._luck.permutation(len(part.inputs)), batches) for part in lessons]
            for batch in range(batches):
                gradients = [
                    self._gradients(part, order[batch], wanted)
                    for part, order, wanted in zip(lessons, orders, targets, strict=True)
                ]
                done = (epoch * batches + batch) / (EPOCHS * batches)
                self._step(
                    [np.sum(parts, axis=0) for parts in zip(*gradients, strict=True)], LEARNING_RATE * (1 - done)
                )

    def _forward(self, lessons: Lessons, turns: NDArray[np.int64]) -> tuple[Array, NDArray[np.bool_], Array, Array]:
        """The inputs, which hidden units are active, their values, and each seat's chance."""
        inputs = lessons.inputs[turns].reshape(-1, _INPUTS).astype(np.float32)
        sums = inputs @ self._first
        active = ((sums > 0) | self._is_linear) & self._units_of_network[lessons.networks[turns].ravel()]
        hidden = sums * active
        strengths = (hidden @ self._second).reshape(len(turns), -1)
        chances = np.exp(strengths - strengths.max(axis=1, keepdims=True))
        return inputs, active, hidden, chances / chances.sum(axis=1, keepdims=True)

    def _targets(self, lessons: Lessons) -> Array:
        """TD(lambda), from the end of each game backwards. An unfinished game ends in its last evaluation."""
        chances = np.concatenate([self._forward(lessons, turns)[3] for turns in _in_batches(len(lessons.inputs))])
        last_turns = np.cumsum(lessons.lengths) - 1
        results = np.eye(chances.shape[1], dtype=np.float32)[lessons.winners]
        targets = np.zeros_like(chances)
        targets[last_turns] = np.where(lessons.winners[:, None] == NOBODY, chances[last_turns], results)
        for back in range(1, lessons.lengths.max()):
            turns = last_turns[lessons.lengths > back] - back
            targets[turns] = (1 - LAMBDA) * chances[turns + 1] + LAMBDA * targets[turns + 1]
        return targets

    def _gradients(self, lessons: Lessons, turns: NDArray[np.int64], targets: Array) -> list[Array]:
        """Of the cross-entropy between the targets and the chances."""
        inputs, active, hidden, chances = self._forward(lessons, turns)
        errors = (chances - targets[turns]).ravel() / BATCH
        return [(inputs * errors[:, None]).T @ active.astype(np.float32) * self._second, errors @ hidden]

    def _step(self, gradients: list[Array], rate: float) -> None:
        self._steps += 1
        arrays = zip([self._first, self._second], gradients, self._means, self._squares, strict=True)
        for weights, gradient, mean, square in arrays:
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            step = mean / (1 - 0.9**self._steps) / (np.sqrt(square / (1 - 0.999**self._steps)) + 1e-8)
            weights -= rate * (step + WEIGHT_DECAY * weights)


def _in_batches(count: int) -> Iterator[NDArray[np.int64]]:
    for start in range(0, count, BATCH):
        yield np.arange(start, min(start + BATCH, count))


def train() -> None:
    """Writes the shipped weights anew."""
    learner = Learner()
    started = time.monotonic()
    for number, turns in enumerate(TURNS_BY_ROUND, 1):
        lessons = play_round(learner.weights(), number, turns)
        learner.fit(lessons)
        games = sum(len(part.winners) for part in lessons)
        unfinished = sum((part.winners == NOBODY).sum() for part in lessons)
        print(
            f"Round {number}: {games:,} games, {unfinished} unfinished, after {time.monotonic() - started:.0f} s",
            flush=True,
        )
        WEIGHTS_FILE.write_text(json.dumps([asdict(it) for it in learner.weights()]) + "\n", encoding="utf-8")


if __name__ == "__main__":
    train()
