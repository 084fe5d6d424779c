"""Composing on the classic board, on all cores against one. Run: python -m benchmarks.composing"""

import time

import minotaurus
from minotaurus.work.parallel import core_count

COUNT = 10
SEED = 1
TIME_LIMIT = 20
ORDERS = [("win", 3), ("win", 4), ("capture", 2)]


def main():
    classic = minotaurus.load("classic")
    for goal, turns in ORDERS:
        rates = []
        for workers in 1, core_count():
            started = time.perf_counter()
            found = minotaurus.compose(classic, turns, COUNT, SEED, goal=goal, workers=workers, time_limit=TIME_LIMIT)
            seconds = time.perf_counter() - started
            rates.append(60 * len(found) / seconds)
            made = f"{len(found):>2} in {seconds:4.1f} s, {rates[-1]:4.0f} a minute"
            ratio = f", {rates[-1] / rates[0]:.2f}x" if rates[0] else ""
            print(f"{goal:>7} in {turns}, workers {workers}: {made}{ratio}", flush=True)


if __name__ == "__main__":
    main()
