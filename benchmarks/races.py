"""Whole races with seeded rolls: under each family rule alone, and of the kinds that are hard to prove fastest.

python -m benchmarks.races [COUNT] [SECONDS] [KIND...]

Times are processor time, against the rulebook's race in the same run.
"""

import random
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import minotaurus
from minotaurus import Position, Question, Rules
from minotaurus.board.bitboard import any_bit
from minotaurus.explain.goal import Goal
from minotaurus.game.engine import FROM_SPARES

CLASSIC = minotaurus.load("classic")
PLAYERS = ["red", "yellow"]


def under(rng: random.Random, **rules: object) -> Position:
    return replace(CLASSIC, rules=replace(Rules(), **rules)).position(PLAYERS)  # type: ignore[arg-type]


def with_feature(rng: random.Random, name: str) -> Position:
    green = [space for space in CLASSIC.layout.spaces(".") if not any(space in wall for wall in CLASSIC.layout.walls)]
    spaces = rng.sample(green, 8)
    mouths = [
        f"{one}/{other}" for one, other in zip(spaces[:2], spaces[2:], strict=False) if other not in one.neighbours()
    ]
    layout = replace(CLASSIC.layout, **{name: mouths if name == "passages" else spaces})  # type: ignore[arg-type]
    return replace(CLASSIC, layout=layout).position(PLAYERS)


def queue(rng: random.Random) -> Position:
    """Three heroes must get home, and up to eight walls are put on their shortest ways."""
    position = under(rng, heroes_to_win=3)
    for _ in range(rng.randint(4, 8)):
        engine = position.engine
        state = position.state
        in_the_way = engine.board.slots_touching(Goal(Question(position, "red")).shortest_ways(state))
        if slots := engine.wall_landings(state, FROM_SPARES) & in_the_way:
            position = position.after("wall", (FROM_SPARES, any_bit(slots, rng)))
    return replace(position, to_move="red")


def hurdles(rng: random.Random, heroes: int) -> Position:
    project = minotaurus.load("hurdles")
    return replace(project, rules=replace(project.rules, heroes_to_win=heroes)).position(PLAYERS)


KINDS: dict[str, Callable[[random.Random], Position]] = {
    "rulebook": under,
    "passages": partial(with_feature, name="passages"),
    "shelters": partial(with_feature, name="shelters"),
    "minotaurs": partial(under, minotaurs=4),
    "minotaur_exact_steps": partial(under, minotaur_exact_steps=False),
    "leave_on": partial(under, leave_on=("6",)),
    "pass_heroes": partial(under, pass_heroes=True),
    "home_blocks": partial(under, home_blocks=False),
    "heroes_to_win_for": partial(under, heroes_to_win_for={"red": 3}),
    "queue": queue,
    "hurdles": partial(hurdles, heroes=2),
    "hurdles-3": partial(hurdles, heroes=3),
}


def race(kind: str, seed: int) -> Question:
    rng = random.Random(f"{kind} {seed}")
    position = KINDS[kind](rng)
    return Question(position, "red", random.Random(seed).choices(position.rules.die, k=50))


def main(count: int, seconds: float, kinds: list[str]) -> None:
    minotaurus.solve(race("rulebook", 0))
    usual = None
    for kind in kinds:
        times = []
        unproved = []
        for seed in range(count):
            question = race(kind, seed)
            started = time.process_time()
            answer = minotaurus.solve(question, time_limit=seconds)
            times.append(time.process_time() - started)
            unproved += [] if answer.optimal else [seed]
        median = statistics.median(times)
        usual = usual or median
        print(
            f"{kind}: {count - len(unproved)} of {count} proved, median {median:.3f} s ({median / usual:.1f}x),",
            f"slowest {max(times):.2f} s{f'; not seeds {unproved}' if unproved else ''}",
            flush=True,
        )


if __name__ == "__main__":
    arguments = sys.argv[1:]
    main(
        int(arguments[0]) if arguments else 15, float(arguments[1]) if arguments[1:] else 10, arguments[2:] or [*KINDS]
    )
