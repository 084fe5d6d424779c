"""Easy questions, the cases in tests/cases, against the released solver: python -m benchmarks.solver"""

import json
import statistics
import subprocess
import sys
from pathlib import Path

from benchmarks.released import COMMIT, released

CASES = Path(__file__).parents[1] / "tests" / "cases"
KINDS = "classic-opening", "classic-duel-walls", "classic-duel", "classic-duel-capture"

TIME_EACH = """
import json, sys, minotaurus
questions = [minotaurus.load(path).question() for path in sys.argv[1:]]
minotaurus.solve(questions.pop(0))
print(json.dumps([(answer.turns, answer.optimal, answer.seconds) for answer in map(minotaurus.solve, questions)]))
"""


def main() -> None:
    for kind in KINDS:
        # The first is not timed: it loads what the others need.
        paths = [CASES / "classic-plan-01.toml", *sorted(CASES.glob(f"{kind}-[0-9]*.toml"))]
        now = json.loads(subprocess.check_output([sys.executable, "-c", TIME_EACH, *paths]))
        with released(TIME_EACH, *paths) as process:
            then = json.load(process.stdout)
        assert [answer[:2] for answer in now] == [answer[:2] for answer in then]
        times = [[seconds for _, _, seconds in answers] for answers in (now, then)]
        spreads = [f"median {statistics.median(each):.3f} s, slowest {max(each):.3f} s" for each in times]
        ratio = statistics.median(times[0]) / statistics.median(times[1])
        print(f"{kind}, {len(now)}: {spreads[0]}; {COMMIT}: {spreads[1]}; {ratio:.1f}x the time", flush=True)


if __name__ == "__main__":
    main()
