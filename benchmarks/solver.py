"""Easy questions, the cases in tests/cases, against the released solver: python -m benchmarks.solver

Times are of the CPU, and the least of a few runs. The two solvers take turns, so that a busy machine slows both.
"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median

from benchmarks.released import COMMIT, released

CASES = Path(__file__).parents[1] / "tests" / "cases"
KINDS = "classic-opening", "classic-duel-walls", "classic-duel", "classic-duel-capture"
RUNS = 5

SOLVE = f"""
import json, sys, time, minotaurus
# This loads what the others need.
minotaurus.solve(minotaurus.load({str(CASES / "classic-plan-01.toml")!r}).question())
for path in sys.stdin:
    question = minotaurus.load(path.strip()).question()
    started = time.process_time()
    answer = minotaurus.solve(question)
    solved = time.process_time()
    getattr(answer, "why", None)
    print(json.dumps([[answer.turns, answer.optimal], solved - started, time.process_time() - started]))
"""

COMMAND = """
import json, os, resource, subprocess, sys, tempfile
with tempfile.TemporaryDirectory() as folder:
    # An installed program has its bytecode. The first run writes it.
    env = os.environ | dict(PYTHONPYCACHEPREFIX=folder, PYTHONDONTWRITEBYTECODE="")
    command = [sys.executable, "-c", "import sys, minotaurus_editor.cli as cli; sys.exit(cli.main())", "solve"]
    for path in sys.stdin:
        started = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        status = subprocess.run([*command, path.strip()], env=env, stdout=subprocess.DEVNULL).returncode
        print(json.dumps([status, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - started]))
"""


def side_by_side(script, paths, times):
    """Adds the script's times for each path to `times`, which has them by the solver and the path."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen([sys.executable, "-u", "-c", script], **pipes) as now, released(script) as then:
        for path in paths:
            answers = []
            for name, process in ("now", now), (COMMIT, then):
                print(path, file=process.stdin)
                answer, *seconds = json.loads(process.stdout.readline())
                answers.append(answer)
                times[name, path].append(seconds)
            assert answers[0] == answers[1], path.name


def least(times, solver, paths, column=0):
    return [1000 * min(run[column] for run in times[solver, path]) for path in paths]


def compared(now, then):
    return f"median {median(now):.0f} ms ({median(now) / median(then):.1f}x), slowest {max(now):.0f} ms"


def main() -> None:
    cases = {kind: sorted(CASES.glob(f"{kind}-[0-9]*.toml")) for kind in KINDS}
    solves = defaultdict(list)
    commands = defaultdict(list)
    for _ in range(RUNS):
        side_by_side(SOLVE, [path for paths in cases.values() for path in paths], solves)
    side_by_side(COMMAND, [paths[0] for paths in cases.values()] * (RUNS + 1), commands)
    for kind, paths in cases.items():
        then = least(solves, COMMIT, paths)
        print(f"{kind}, {len(paths)} cases. {COMMIT}: median {median(then):.0f} ms, slowest {max(then):.0f} ms")
        print(f"  solve: {compared(least(solves, 'now', paths), then)}")
        print(f"  solve, and read why: {compared(least(solves, 'now', paths, 1), then)}")
        (cold,), (was,) = (least(commands, solver, paths[:1]) for solver in ("now", COMMIT))
        print(f"  a cold `minotaurus solve {paths[0].name}`: {cold:.0f} ms ({cold / was:.1f}x); {COMMIT}: {was:.0f} ms")


if __name__ == "__main__":
    main()
