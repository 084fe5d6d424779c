"""Four-player games of normal bots on all cores, against one core. Run: python -m benchmarks.playtest"""

import minotaurus
from minotaurus.search.parallel import core_count

GAMES, BASELINE_GAMES = 1000, 250


def main():
    classic = minotaurus.load("classic")
    alone = minotaurus.playtest(classic, BASELINE_GAMES, workers=1)
    together = minotaurus.playtest(classic, GAMES)
    for workers, result in (1, alone), (core_count(), together):
        speed = sum(result.lengths) / result.seconds
        ratio = speed / (sum(alone.lengths) / alone.seconds)
        played = f"{result.games:>5} games in {result.seconds:5.1f} s"
        print(f"workers {workers}: {played}, {speed:,.0f} turns a second, {ratio:.2f}x")


if __name__ == "__main__":
    main()
