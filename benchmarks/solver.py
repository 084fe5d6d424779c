"""The solver against plain searches, on the cases in tests/cases.

python -m benchmarks.solver [races] [duels]

A baseline that is stopped at its cap counts as the cap, so those ratios are lower bounds.
"""

import resource
import statistics
import sys
import time
from pathlib import Path

import minotaurus
from benchmarks.plain_search import TimeUp, fewest_turns

CASES = Path(__file__).parents[1] / "tests" / "cases"


def solve_all(kind: str) -> dict[str, minotaurus.Answer]:
    """The first plan of a run also pays for loading OR-Tools."""
    paths = sorted(CASES.glob(f"{kind}-[0-9]*.toml"))
    answers = {path.stem: minotaurus.solve(minotaurus.load(path).question()) for path in paths}
    times = [answer.seconds for answer in answers.values()]
    print(
        f"{kind}: {sum(answer.optimal for answer in answers.values())} of {len(answers)} proved,",
        f"median {statistics.median(times):.3f} s, slowest {max(times):.3f} s,",
        f"peak so far {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB",
        flush=True,
    )
    return answers


def compare(answers: dict[str, minotaurus.Answer], cap: float, distance_cut_off: bool) -> None:
    ratios = []
    for name, answer in answers.items():
        started = time.perf_counter()
        try:
            assert fewest_turns(answer.question, cap, distance_cut_off) == answer.turns
            baseline = time.perf_counter() - started
        except TimeUp:
            baseline = cap
        ratios.append(baseline / answer.seconds)
        print(f"  {name}: {answer.seconds:.3f} s, baseline {baseline:.2f} s, {ratios[-1]:,.0f}x", flush=True)
    print(f"  median ratio {statistics.median(ratios):,.0f}x")


def main(parts: list[str]) -> None:
    # The solver goes first, so that the peak of memory is its own.
    races = solve_all("classic-opening") if "races" in parts else {}
    kinds = ["classic-duel", "classic-duel-capture", "classic-duel-walls"] if "duels" in parts else []
    duels = [solve_all(kind) for kind in kinds]
    if races:
        compare(races, 30, distance_cut_off=True)
    if duels:
        compare(duels[-1], 60, distance_cut_off=False)


if __name__ == "__main__":
    main(sys.argv[1:] or ["races", "duels"])
