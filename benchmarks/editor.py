"""How long a stroke holds the GUI thread.

python -m benchmarks.editor

A step of a stroke is a mouse event onto a new space with all that follows it: the edit under both mirrors, validation,
the panels and the repaint, in a window of 1280 x 720. Its baseline plays any saved game again, draws the whole board
afresh and makes the full report on the networkx graph.
The targets are 16 ms on 32 x 32, and 50 ms on larger boards.
Set QT_QPA_PLATFORM to measure on a real display.
"""

import gc
import os
import statistics
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

import minotaurus
from benchmarks.endless_search import solve_races
from benchmarks.samples import board, with_game
from minotaurus import Project, Space
from minotaurus_editor.drawing.board.position import board_image
from minotaurus_editor.window import settings
from minotaurus_editor.window.app import open_window
from minotaurus_editor.window.frame.main_window import MainWindow
from minotaurus_editor.window.jobs import Job
from tests.editor.user import LEFT, RIGHT, User

STROKES = 10
STEPS = 8
FRAME = 0.016
REST = 0.3
"""The seconds between two steps, and between two strokes, in which timers and workers have their turn."""


def idle(seconds: float) -> float:
    """Run the event loop, and give the longest that it was held."""
    longest = 0.0
    end = time.perf_counter() + seconds
    while (started := time.perf_counter()) < end:
        QApplication.processEvents()
        longest = max(longest, time.perf_counter() - started)
        time.sleep(0.002)
    return longest


def strokes(window: MainWindow) -> tuple[list[float], list[float], float]:
    """Each step's seconds by the clock and on the processor, and the longest hold between steps.

    Every other stroke erases. One that cuts the game short is undone.
    """
    user = User(window, None)
    random = Random(1)
    side = window.document.project.layout.width
    steps = []
    worked = []
    between = 0.0
    game = window.document.project.moves
    for button in [LEFT, RIGHT] * (STROKES // 2):
        row = random.randrange(4, side // 2 - 4)
        column = random.randrange(4, side // 2 - STEPS)
        events = [partial(user.hold, button=button), *[user.hover] * (STEPS - 2), user.let_go]
        for step, event in enumerate(events):
            started = time.perf_counter()
            used = time.thread_time()
            event(Space(row, column + step))
            QApplication.processEvents()
            steps.append(time.perf_counter() - started)
            worked.append(time.thread_time() - used)
            between = max(between, idle(FRAME))
        between = max(between, idle(REST))
        if window.document.project.moves != game:
            user.choose("undo")
            idle(REST)
    return steps, worked, between


def plain_step(project: Project) -> float:
    times = []
    for column in range(4, 7):
        edited = replace(project, layout=project.layout.painted({Space(11, column): "#"}))
        started = time.perf_counter()
        position = edited.start_position()
        with suppress(minotaurus.IllegalMoveError):
            for turn in edited.moves:
                position = position.play(turn.roll, turn.move)
        board_image(position, 600)
        minotaurus.check(replace(edited, moves=())).to_json()
        times.append(time.perf_counter() - started)
    return min(times)


def main() -> None:
    window = open_window()
    window.resize(1280, 720)
    window.action("symmetry_both").trigger()
    search = Job(window.context.jobs, window)
    long_game = with_game(Project(layout=board("100")), 2000)
    projects = minotaurus.load("classic"), Project(layout=board("128")), long_game
    baselines = [plain_step(project) for project in projects]
    gc.freeze()
    print("board      turns  search  median ms  95% ms  worst ms  worst CPU  between steps  baseline ms  times faster")
    for searching in False, True:
        if searching:
            search.start(solve_races)
        for project, baseline in zip(projects, baselines, strict=True):
            window.document.open(project)
            idle(1.5)
            steps, worked, between = strokes(window)
            assert search.busy == searching
            median = statistics.median(steps)
            high = statistics.quantiles(steps, n=20)[-1]
            size = f"{project.layout.width} x {project.layout.height}"
            print(
                f"{size:10} {len(project.moves):5}  {'yes' if searching else 'no':6}"
                f" {median * 1e3:10.1f} {high * 1e3:7.1f}"
                f" {max(steps) * 1e3:9.1f} {max(worked) * 1e3:10.1f}"
                f" {between * 1e3:14.1f} {baseline * 1e3:12.0f} {baseline / median:13.0f}"
            )
    window.document.mark_unmodified()
    window.close()


if __name__ == "__main__":
    qInstallMessageHandler(lambda *_: None)  # The offscreen platform complains of each resize.
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as os.environ[settings.FOLDER_VARIABLE]:
        main()
