"""How deep the solver gets in 10 s, on seeded classic endgames.

python -m benchmarks.depth [duels] [odds]

The baseline for duels is plain minimax with a table and a distance cut-off, given one second on the first 20 endgames.
"""

import statistics
import sys

import minotaurus
from benchmarks.endgames import duel, gamble
from benchmarks.plain_search import TimeUp, fewest_turns

SECONDS = 10
DUELS = 100
GAMBLES = 20
BASELINES = 20


def row(label: str, times: list[float], settled: int, more: str) -> None:
    spread = f"median {statistics.median(times):.3f} s, slowest {max(times):.2f} s"
    print(f"{label}: {settled} of {len(times)} settled, {spread}; {more}", flush=True)


def baseline_settles(answer: minotaurus.Answer) -> bool:
    try:
        turns = fewest_turns(answer.question, 1, distance_cut_off=True)
    except TimeUp:
        return False
    assert turns == answer.turns or not answer.optimal
    return True


def duels() -> None:
    for turns in range(2, 9):
        answers = [minotaurus.solve(duel(seed, turns), time_limit=SECONDS) for seed in range(DUELS)]
        first = answers[:BASELINES]
        quick = sum(answer.optimal and answer.seconds < 1 for answer in first)
        row(
            f"duel N={turns}",
            [answer.seconds for answer in answers],
            sum(answer.optimal for answer in answers),
            f"{sum(answer.verdict == 'yes' for answer in answers)} wins,"
            f" {sum(not answer.positions or 'steps' in answer.reason for answer in answers)} too far to need search;"
            f" in 1 s {quick} of the first {BASELINES}, the baseline {sum(map(baseline_settles, first))}",
        )


def gambles() -> None:
    for defended in (False, True):
        for turns in range(1, 6):
            found = [minotaurus.odds(gamble(seed, turns, defended), time_limit=SECONDS) for seed in range(GAMBLES)]
            widths = [float(odds.high - odds.low) for odds in found if odds.chance is None]
            row(
                f"odds N={turns} {'defended' if defended else 'alone'}",
                [odds.seconds for odds in found],
                len(found) - len(widths),
                f"{sum(odds.chance != 0 for odds in found)} not zero"
                + (f"; the rest's bounds are {statistics.median(widths):.1%} apart in the median" if widths else ""),
            )


if __name__ == "__main__":
    for part in sys.argv[1:] or ["duels", "odds"]:
        {"duels": duels, "odds": gambles}[part]()
