"""Composing on the classic board: all cores against one, and against sketches that are never varied.

Run: python -m benchmarks.composing
"""

import time
from unittest.mock import patch

import minotaurus
from minotaurus.puzzles import attempts
from minotaurus.search.parallel import core_count

TURNS, COUNT, SEED, TIME_LIMIT = 3, 10, 1, 60


def measure(name, workers, baseline=None):
    started = time.perf_counter()
    found = minotaurus.compose(minotaurus.load("classic"), TURNS, COUNT, SEED, workers=workers, time_limit=TIME_LIMIT)
    seconds = time.perf_counter() - started
    rate = 60 * len(found) / seconds
    ratio = f", {rate / baseline:.2f}x" if baseline else ""
    print(f"{name:<22}{len(found):>3} wins in {TURNS} in {seconds:5.1f} s: {rate:5.1f} a minute{ratio}", flush=True)
    return rate


def main():
    alone = measure("one core", 1)
    measure(f"{core_count()} cores", None, alone)
    with patch.object(attempts.Sketcher, "varied", lambda sketcher, sketch: sketcher.fresh()):
        measure("one core, no varying", 1, alone)


if __name__ == "__main__":
    main()
