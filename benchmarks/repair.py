"""Repairs of the designs in tests/designs. Run: python -m benchmarks.repair [SEEDS]

Making a doodle buildable is set against counting its missing parts, and making a design fair against the independent
playtest of 10,000 games whose shares are shown. Times are processor time, over all threads, with the libraries loaded.
"""

import sys
import time
from pathlib import Path

import minotaurus
from minotaurus.bricks.parts import list_parts

DESIGNS = Path(__file__).parents[1] / "tests/designs"


def timed(function, *arguments, **options):
    started = time.process_time()
    return function(*arguments, **options), time.process_time() - started


def main(seeds=1):
    minotaurus.repair(minotaurus.load(DESIGNS / "short-2.toml"), buildable=True)
    print(f"{'design':<12}{'seed':>5}{'changes':>9}{'seconds':>9}{'ratio':>7}  result")
    for path in sorted(DESIGNS.glob("short-*")) + sorted(DESIGNS.glob("lopsided-*")):
        design = minotaurus.load(path)
        for seed in range(seeds):
            if path.name.startswith("short"):
                found, seconds = timed(minotaurus.repair, design, buildable=True, seed=seed)
                baseline = timed(list_parts, design.layout)[1]
                result = f"proved fewest: {found.optimal}; buildable: {list_parts(found.project.layout).buildable}"
            else:
                found, seconds = timed(minotaurus.repair, design, fair=True, seed=seed, time_limit=None)
                played, baseline = timed(minotaurus.playtest, found.project, 10_000, seed + 77)
                shares = played.by_team.values()
                result = f"{' '.join(f'{share.rate:.1%}' for share in shares)}; {played.judgement.in_brief}"
            changes = len(found.changed)
            print(
                f"{path.stem:<12}{seed:>5}{changes:>9}{seconds:>9.2f}{seconds / baseline:>7.1f}  {result}", flush=True
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
