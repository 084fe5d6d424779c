"""Times every feature through the command line, the library and the window, against the released product.

python -m benchmarks.everything [PATTERN] [--released FOLDER]

PATTERN is a regular expression for the rows to run, such as "command check" or "window.*128". Times are processor
seconds, children included. The released product is set up once in build/, with its own locked libraries, unless FOLDER
has a copy of it. Bytecode and machine code are compiled before any clock starts. Hard questions are in `whole` and
`depth`. It needs Linux or macOS.
"""

import argparse
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from benchmarks.released import COMMIT, PACKAGES, ROOT, released_copy
from benchmarks.samples import BOARDS, board, sample_file
from minotaurus.board.bitboard import bitboard
from minotaurus.prepare import all_ready

PATIENCE = 15
"""Processor seconds, of any one process. It is then ended, and counts as what it has used so far."""
SHORT = 0.6
"""A run of fewer seconds than this is made twice, and the better counts."""
UNDECIDED = 3
"""The status of a command that has given up, which is no way to be fast."""

LAUNCHER = f"""
import resource, subprocess, sys
resource.setrlimit(resource.RLIMIT_CPU, ({PATIENCE}, {PATIENCE}))
with open(".said", "w") as said:
    status = subprocess.call(sys.argv[1:], stdin=subprocess.DEVNULL, stdout=said, stderr=said)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(status, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""
"""A process inherits its parent's peak of memory, so each run is started by a parent that is small."""

UP_TO_32 = ("small", "classic")
UP_TO_64 = ("small", "classic", "64")
ONCE = ("classic",)


class Case(NamedTuple):
    way: str
    """"command", "library" or "window"."""
    work: str
    """A command line, in which FILE and SIDE are filled in, or the name of a function in calls.py."""
    kind: str = "board"
    """Of the sample file."""
    boards: tuple[str, ...] = BOARDS


CASES = [
    Case("command", "--help", boards=ONCE),
    Case("command", "layouts", boards=ONCE),
    Case("command", "show FILE"),
    Case("command", "check FILE"),
    Case("command", "check FILE --json", "game"),
    Case("command", "rules FILE -o out.pdf", boards=ONCE),
    Case("command", "moves FILE --roll 6", "puzzle"),
    Case("command", "moves FILE --roll wall", "short-game", (*BOARDS, "grand")),
    Case("command", "solve FILE", "puzzle"),
    Case("command", "intercept FILE --team yellow --to-move yellow --rolls minotaur --rank", "puzzle"),
    Case("command", "analyse FILE", "puzzle"),
    Case("command", "odds FILE --alone --rolls '? ? ? ? ?' --time-limit 60", "puzzle"),
    Case("command", "odds FILE --turns 5 --alone --time-limit 60", boards=ONCE),
    Case("command", "odds FILE --turns 12 --alone --time-limit 60", boards=("grand",)),
    Case("command", "advise FILE --roll 5 --playouts 20 --seed 1", "short-game", UP_TO_64),
    Case("command", "recap FILE --playouts 10 --seed 1", "short-game", UP_TO_32),
    Case("command", "playtest FILE --games 200 --seed 1", boards=UP_TO_64),
    Case("command", "generate --size SIDE --seed 1 -o out.toml", boards=UP_TO_64),
    Case("command", "repair FILE --buildable --bricks 1x1=2 --seed 1", "overgrown", UP_TO_32),
    Case("command", "import FILE --guess", "picture"),
    Case("command", "import FILE --guess --json", "text"),
    Case("command", "parts FILE --boxes 16"),
    Case("command", "stencil FILE -o out.pdf"),
    Case("command", "instructions FILE --boxes 16 -o out.pdf", boards=(*UP_TO_64, "grand")),
    Case("command", "export FILE --boxes 16 -o out.ldr", boards=(*UP_TO_64, "grand")),
    Case("command", "render FILE -o out.png", "short-game"),
    Case("command", "compose FILE --turns 2 --count 2 --seed 1 -o out", boards=UP_TO_64),
    Case("command", "review FILE", "puzzle"),
    Case("command", "book FILE -o out.pdf", "puzzle", (*BOARDS, "grand")),
    Case("library", "load", "game"),
    Case("library", "save", "game"),
    Case("library", "check"),
    Case("library", "play"),
    Case("library", "wall moves", "short-game", UP_TO_64),
    Case("library", "solve", "puzzle"),
    Case("library", "odds", "puzzle"),
    Case("library", "review", "puzzle"),
    Case("library", "playtest", boards=UP_TO_64),
    Case("library", "import", "picture"),
    Case("library", "advise", "short-game", UP_TO_32),
    Case("library", "compose", boards=UP_TO_32),
    Case("window", "start"),
    Case("window", "open", "game"),
    Case("window", "strokes", "game"),
    Case("window", "modes"),
    Case("window", "answer", "puzzle"),
]


class Timing(NamedTuple):
    seconds: list[float]
    """Cold, and then warm where there is such a thing."""
    megabytes: float
    finished: bool


def command_of(copy: Path, case: Case, name: str, samples: Path) -> list[str]:
    file = str(sample_file(samples, case.kind, name))
    if case.way == "command":
        filled = {"FILE": file, "SIDE": str(board(name).width)}
        return [str(copy / ".venv/bin/minotaurus"), *(filled.get(word, word) for word in shlex.split(case.work))]
    twin = str(sample_file(samples, case.kind, name, twin=True))
    return [str(copy / ".venv/bin/python"), "-P", str(ROOT / "benchmarks/calls.py"), case.way, case.work, file, twin]


def run(copy: Path, case: Case, command: list[str]) -> Timing:
    """Run it in an empty folder, with settings of its own."""
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "MINOTAURUS_SETTINGS": folder}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        if case.way == "window":
            environment["PYTHONPATH"] = str(copy)  # For its tests' `User`.
        launch = [sys.executable, "-S", "-c", LAUNCHER, *command]
        launched = subprocess.run(launch, cwd=folder, env=environment, capture_output=True, text=True, check=True)
        status, seconds, memory = map(float, launched.stdout.split())
        said = Path(folder, ".said").read_text()
        noted = Path(folder, ".seconds")
        figures = [float(word) for word in noted.read_text().split()] if noted.exists() else None
    was_killed = status == -signal.SIGKILL
    has_worked = status in (0, 1, UNDECIDED) and "Traceback" not in said if case.way == "command" else figures
    if not was_killed and not has_worked:
        raise SystemExit(f"{shlex.join(command)} failed:\n{said[-2000:]}")
    finished = not was_killed and status != UNDECIDED
    return Timing(figures or [seconds], memory / (2**20 if sys.platform == "darwin" else 2**10), finished)


def best_of_runs(copy: Path, case: Case, name: str, samples: Path, runs: int) -> Timing:
    command = command_of(copy, case, name, samples)
    best = run(copy, case, command)
    for _ in range(runs - 1):
        if sum(best.seconds) < SHORT:
            again = run(copy, case, command)
            best = best._replace(seconds=list(map(min, best.seconds, again.seconds)))
    return best


def compile_bytecode(copy: Path) -> None:
    compiling = [copy / ".venv/bin/python", "-m", "compileall", "-q", *PACKAGES, "solver", "tests/editor"]
    subprocess.run(compiling, cwd=copy, check=True)


def compile_machine_code(names: set[str]) -> None:
    for name in names:
        while not all_ready(bitboard(*board(name).terrain).size_class):
            time.sleep(0.2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pattern", nargs="?", default="")
    parser.add_argument("--released", type=Path)
    parser.add_argument("--runs", type=int, default=2, help="of a short case")
    arguments = parser.parse_args()
    released = (arguments.released or released_copy()).resolve()
    rows = {
        f"{case.way} {case.work.replace(' FILE', '')[:30]}, {name}": (case, name)
        for case in CASES
        for name in case.boards
    }
    rows = {title: row for title, row in rows.items() if re.search(arguments.pattern, title)}
    for copy in released, ROOT:
        compile_bytecode(copy)
    compile_machine_code({name for case, name in rows.values()})

    ratios = defaultdict(dict)
    print(f"{'':53}{COMMIT + ' s':>10}{'now s':>8}{'faster':>9}{'MB':>6}{'now':>5}")
    with tempfile.TemporaryDirectory() as samples:
        for title, (case, name) in rows.items():
            old, new = (best_of_runs(copy, case, name, Path(samples), arguments.runs) for copy in (released, ROOT))
            for state, before, now in zip(["cold", "warm"], old.seconds, new.seconds, strict=False):
                ratios[f"{case.way}, {state}"][f"{title}, {state}"] = before / now
                figures = f"{before:10.3f}{now:8.3f}{before / now:8.2f}x{old.megabytes:6.0f}{new.megabytes:5.0f}"
                remark = ("" if old.finished else f"  {COMMIT} stopped") + ("" if new.finished else "  stopped now")
                print(f"{title:49}{state}{figures}{remark}", flush=True)

    ratios["everything"] = {title: ratio for group in ratios.values() for title, ratio in group.items()}
    print(f"\n{'':16}{'rows':>5}{'geometric mean':>16}   worst")
    for group, found in ratios.items():
        worst = min(found, key=found.get)
        print(f"{group:16}{len(found):5}{geometric_mean(found.values()):15.2f}x   {found[worst]:.2f}x  {worst}")


if __name__ == "__main__":
    main()
