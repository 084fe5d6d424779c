"""Time and memory at the usual size (32 x 32, a game of 200 turns) and at ten times that (100 x 100, 2,000 turns).

python -m benchmarks.scaling

Each job is a process of its own, from start to exit. The usual size is the baseline.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import minotaurus
from minotaurus import IllegalMoveError, Layout, Move, Project, Space, Wall

SIZES = [(32, 200), (100, 2000)]
ROLLS = "6 5 wall 4 6 6 3 5 " * 5
COMMAND = [sys.executable, "-c", "import sys, minotaurus_editor.cli as cli; sys.exit(cli.main())"]
JOBS = {
    "check": [*COMMAND, "check"],
    "solve": [*COMMAND, "solve", "--team", "red", "--rolls", ROLLS, "--time-limit", "20"],
    "stencil": [*COMMAND, "stencil", "-o", "stencil.pdf"],
    "parts": [*COMMAND, "parts"],
    "editor": [sys.executable, "-m", "benchmarks.scaling"],
}
STROKES = 10


def board(side: int) -> Layout:
    """The classic board's blocks and temple, among a lattice of hedges."""
    classic = minotaurus.load("classic").layout
    middle = side // 2
    signs = {}
    for row in range(side):
        for column in range(side):
            y = min(row, side - 1 - row)
            x = min(column, side - 1 - column)
            if 0 in (y, x) or (y % 4 == 3 and (x + y // 4 * 3) % 6 < 4 and x > 3 and min(y, x) < middle - 4):
                signs[Space(row, column)] = "#"
    for sign in "rbywRBYWT":
        for space in classic.spaces(sign):
            moved = (at + (middle - 16 if sign.isupper() else (at > 16) * (side - 32)) for at in space)
            signs[Space(*moved)] = sign
    return Layout(("." * side,) * side).painted(signs)


def game(layout: Layout, turns: int) -> Project:
    """Seeded random play that brings no hero home."""
    rng = random.Random(1)
    project = Project(layout=layout)
    moves = []
    position = project.position()
    green = layout.spaces(".")
    while len(moves) < turns:
        if (roll := rng.choice(position.rules.die)) == "wall":
            space = rng.choice(green)
            lifted = "spare" if position.spare_walls else rng.choice(sorted(position.walls))
            move = Move(lifted, Wall.between(space, rng.choice(space.neighbours())))
        else:
            move = rng.choice(position.legal_moves(roll))
        try:
            after = position.play(roll, move)
        except IllegalMoveError:
            continue
        if not after.winner:
            moves.append(position.turn(roll, move))
            position = after
    return replace(project, moves=tuple(moves))


def measure(command: list[str], folder: str) -> tuple[float, float]:
    """Seconds, and the peak of memory in MB."""
    environment = os.environ | {
        "QT_QPA_PLATFORM": "offscreen",
        "MINOTAURUS_SETTINGS": folder,
        "PYTHONPATH": str(Path.cwd()),
    }
    started = time.perf_counter()
    with tempfile.TemporaryFile() as said:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=said, stderr=said)
        _, status, usage = os.wait4(process.pid, 0)
        said.seek(0)
        if b"Traceback" in (text := said.read()) or os.waitstatus_to_exitcode(status) not in (0, 1):
            print(f"failed: {text.decode()[-300:]}")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def edit(path: str) -> None:
    """Open the window and paint hedges, one stroke at a time."""
    from PySide6.QtWidgets import QApplication

    from minotaurus_editor.window.frame.main_window import MainWindow

    application = QApplication([])
    window = MainWindow(minotaurus.load(path))
    window.show()
    document = window.document
    for stroke in range(STROKES):
        layout = document.project.layout
        painted = layout.painted({Space(layout.height // 2 - 6, layout.width // 2 + stroke - 5): "#"})
        document.edit(replace(document.project, layout=painted), "Paint")
        window.repaint()
        application.processEvents()
    document.mark_unmodified()
    window.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for side, turns in SIZES:
            minotaurus.save(Project(layout=board(side)), f"{folder}/board-{side}.toml")
            minotaurus.save(game(board(side), turns), f"{folder}/game-{side}.toml")
        print(f"{'':16}{'usual':>17}{'ten times':>17}{'time':>8}{'memory':>8}")
        for job, command in JOBS.items():
            for kind in ("board", "game"):
                usual, large = (measure([*command, f"{kind}-{side}.toml"], folder) for side, _ in SIZES)
                figures = "".join(f"{seconds:8.2f} s{memory:4.0f} MB" for seconds, memory in (usual, large))
                print(f"{job:9}{kind:7}{figures}{large[0] / usual[0]:7.1f}x{large[1] / usual[1]:7.1f}x", flush=True)


if __name__ == "__main__":
    edit(sys.argv[1]) if sys.argv[1:] else main()
