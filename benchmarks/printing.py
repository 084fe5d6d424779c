"""How long a tiling takes.

python -m benchmarks.printing

A tiling is a call with CP-SAT loaded; its baseline is the plain CP-SAT model, a Boolean for each place of a brick.
"""

import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from ortools.sat.python import cp_model

import minotaurus
from minotaurus import Layout, Space
from minotaurus.bricks.parts import split_border, tile_hedges
from minotaurus.bricks.patches import shared_patch
from minotaurus.bricks.shapes import bricks_from
from minotaurus.bricks.stock import Stock
from minotaurus.work.control import Control
from minotaurus.work.cpsat import solve_model

BOARDS = 6
BASELINE_SECONDS = 2


def timed(work: Callable[[], object]) -> tuple[float, object]:
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def with_strokes(layout: Layout, strokes: int, seed: int) -> Layout:
    lots = random.Random(seed)
    hedges = {}
    for _ in range(strokes):
        row = lots.randrange(1, 31)
        column = lots.randrange(1, 31)
        down = lots.randrange(2)
        for step in range(lots.randint(2, 7)):
            hedges[Space(min(30, row + step * down), min(30, column + step * (1 - down)))] = "#"
    return layout.painted(hedges)


def plain_model(layout: Layout) -> int | None:
    """The fewest extra bricks, if proved in time."""
    spaces = set(split_border(layout)[0])
    stock = {"1x1": 0} | Stock.of().shapes("hedge")
    model = cp_model.CpModel()
    covering = defaultdict(list)
    uses = defaultdict(list)
    for first in sorted(spaces):
        for brick in bricks_from(first, spaces, stock):
            uses[brick.shape].append(laid := model.new_bool_var(""))
            for space in brick.spaces:
                covering[space].append(laid)
    for choices in covering.values():
        model.add_exactly_one(choices)
    extra = {shape: model.new_int_var(0, len(spaces), "") for shape in stock}
    for shape, count in stock.items():
        model.add(sum(uses[shape]) <= count + extra[shape])
    model.minimize(sum(extra.values()))
    outcome = solve_model(model, Control(BASELINE_SECONDS))
    return round(outcome.solver.objective_value) if outcome.proved else None


def time_tilings() -> None:
    classic = minotaurus.load("classic").layout
    empty = classic.painted(dict.fromkeys(split_border(classic)[0], "."))
    kinds = {"classic": [classic], "classic and 2 strokes": [with_strokes(classic, 2, seed) for seed in range(BOARDS)]}
    for strokes in 40, 80, 200:
        kinds[f"{strokes} strokes"] = [with_strokes(empty, strokes, seed) for seed in range(BOARDS)]
    tile_hedges(with_strokes(empty, 80, BOARDS))
    print(f"\n{'32 x 32 board':22} hedge spaces  median  slowest  proved  baseline  ratio")
    for name, layouts in kinds.items():
        ours = []
        plain = []
        proved = 0
        for layout in layouts:
            shared_patch.cache_clear()
            seconds, tiling = timed(partial(tile_hedges, layout))
            plain_seconds, fewest = timed(partial(plain_model, layout))
            assert fewest is None or tiling.fewest_extra <= fewest <= len(tiling.extra)
            ours.append(seconds)
            plain.append(plain_seconds)
            proved += tiling.optimal
        size = statistics.mean(len(split_border(layout)[0]) for layout in layouts)
        median = statistics.median(ours)
        baseline = statistics.median(plain)
        print(
            f"{name:22} {size:12.0f} {median:7.3f} {max(ours):8.3f} {proved:5}/{len(layouts)} {baseline:9.3f} "
            f"{median / baseline:6.2f}"
        )


if __name__ == "__main__":
    time_tilings()
