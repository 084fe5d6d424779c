"""The peak memory of a whole process that searches for longer than its memory limit can hold. It needs Linux.

python -m benchmarks.memory [SECONDS]
"""

import re
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import minotaurus
from benchmarks.endgames import gamble
from benchmarks.machine_code import ROLLS, opening
from minotaurus import Question
from minotaurus.prepare import all_ready

LIMITS = (16, 64, 1024)
"""In megabytes. Under 64 the search runs as Python."""


def peak_megabytes():
    """Of this process. `getrusage` would count the peak of its parent too."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def peak_after(search, question, seconds, limit):
    search(question, time_limit=seconds, memory_limit=limit)
    return peak_megabytes()


def main(seconds=20):
    cases = [(minotaurus.solve, Question(opening(side), "red", ROLLS)) for side in (32, 64, 128)]
    cases += [(minotaurus.analyse, cases[0][1]), (minotaurus.odds, gamble(3, 7, defended=True))]
    cases += [(minotaurus.solve, Question(opening(128), "red", {"red": ROLLS["red"]}))]
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for search, question in cases:
            while not all_ready(question.position.engine.board.size_class):
                time.sleep(0.1)
            side = question.position.layout.width
            for limit in LIMITS:
                peak = pool.submit(peak_after, search, question, seconds, limit).result()
                name = f"{search.__name__}{'' if question.is_duel else ' alone'} on {side} x {side}"
                print(f"{name}: {peak:.0f} MB with a limit of {limit}", flush=True)


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
