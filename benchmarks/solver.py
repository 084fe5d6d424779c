"""Easy questions, the cases in tests/cases, against plain search: python -m benchmarks.solver

Times are of the processor, and the least of a few runs. Plain search is minimax with a table and a distance cut-off.
It gets a second for each case and knows only the goal "win", so its time is a lower bound.
"""

import time
from pathlib import Path
from statistics import median

import minotaurus
from benchmarks.plain_search import TimeUp, fewest_turns

CASES = Path(__file__).parents[1] / "tests" / "cases"
KINDS = "classic-opening", "classic-duel-walls", "classic-duel", "classic-duel-capture"
RUNS = 3
SECONDS_FOR_PLAIN_SEARCH = 1


def milliseconds(work, question):
    times = []
    for _ in range(RUNS):
        started = time.process_time()
        work(question)
        times.append(time.process_time() - started)
    return 1000 * min(times)


def plain_search(question):
    """Its milliseconds, and whether it finished."""
    started = time.process_time()
    try:
        turns = fewest_turns(question, SECONDS_FOR_PLAIN_SEARCH, distance_cut_off=True)
    except TimeUp:
        return 1000 * (time.process_time() - started), False
    spent = time.process_time() - started
    assert turns == minotaurus.solve(question).turns
    return 1000 * spent, True


def main():
    # This loads CP-SAT, which the races need.
    minotaurus.solve(minotaurus.load(CASES / "classic-plan-01.toml"))
    for kind in KINDS:
        questions = [minotaurus.load(path).question() for path in sorted(CASES.glob(f"{kind}-[0-9]*.toml"))]
        solved = [milliseconds(minotaurus.solve, question) for question in questions]
        explained = [milliseconds(lambda it: minotaurus.solve(it).why, question) for question in questions]
        print(f"{kind}, {len(questions)} cases")
        print(f"  solve: median {median(solved):.0f} ms, slowest {max(solved):.0f} ms")
        print(f"  solve, and read why: median {median(explained):.0f} ms, slowest {max(explained):.0f} ms")
        if all(question.goal == "win" for question in questions):
            times, finished = zip(*map(plain_search, questions), strict=True)
            ratio = median(times) / median(solved)
            print(f"  plain search: {sum(finished)} finished; its median is at least {ratio:.1f}x as long", flush=True)


if __name__ == "__main__":
    main()
