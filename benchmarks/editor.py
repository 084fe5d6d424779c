"""How long a stroke holds the GUI thread, and how soon the window is up.

python -m benchmarks.editor

A step of a stroke is a mouse event onto a new space with all that follows it: the edit under both mirrors, validation,
the panels and the repaint, in a window of 1280 x 720. Its baseline plays any saved game again, draws the whole board
afresh and makes the full report on the networkx graph. Start-up runs from a new process to the first paint; its
baseline is an empty Qt window. The targets are 16 ms on 32 x 32, 50 ms on larger boards, and 1.5 s.
Set QT_QPA_PLATFORM to measure on a real display.
"""

import gc
import os
import statistics
import subprocess
import sys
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
from minotaurus import Layout, Project, Space, Turn
from minotaurus.board.bitboard import any_bit
from minotaurus.design.reshaping import empty_board
from minotaurus.game.rolls import WALL
from minotaurus_editor.drawing.board.position import board_image
from minotaurus_editor.window import settings
from minotaurus_editor.window.app import open_window
from minotaurus_editor.window.frame.main_window import MainWindow
from minotaurus_editor.window.jobs import Job
from tests.editor.user import LEFT, RIGHT, User

STROKES = 10
STEPS = 8
STARTS = 5
FRAME = 0.016
REST = 0.3
"""The seconds between two steps, and between two strokes, in which timers and workers have their turn."""

LEAVE_WHEN_PAINTED = """
import os
from PySide6.QtWidgets import QApplication, QMainWindow
def leave_when_painted():
    while not any(window.isExposed() for window in QApplication.topLevelWindows()):
        QApplication.processEvents()
    QApplication.processEvents()
    os._exit(0)
QApplication.exec = leave_when_painted
"""
EDITOR = LEAVE_WHEN_PAINTED + "from minotaurus_editor.cli import main; main()"
EMPTY_WINDOW = LEAVE_WHEN_PAINTED + "app = QApplication([]); window = QMainWindow(); window.show(); QApplication.exec()"


def large_board(side: int) -> Layout:
    """The hedges of as many classic boards as fit, inside one border."""
    classic = minotaurus.load("classic").layout
    layout = empty_board(side, side)
    inner = [at for at in classic.spaces("#") if 0 < at.row < 31 and 0 < at.column < 31]
    corners = range(side % 32 // 2, side - 31, 32)
    hedges = [Space(top + y, left + x) for top in corners for left in corners for y, x in inner]
    return layout.painted({space: "#" for space in hedges if layout[space] == "."})


def with_game(project: Project, turns: int) -> Project:
    """Random moves, with walls that land anywhere."""
    random = Random(1)
    position = project.position()
    game = []
    while len(game) < turns:
        roll = random.choice(position.rules.die)
        engine = position.engine
        state = position.state
        if roll == WALL:
            lift = random.choice(engine.lifts(state))
            move = position.move_of(roll, (lift, any_bit(engine.wall_landings(state, lift), random)))
        else:
            move = random.choice(position.legal_moves(roll))
        if not (after := position.play(roll, move)).winner:
            game.append(Turn(position.to_move, roll, move))
            position = after
    return replace(project, moves=tuple(game))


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


def start_up(script: str) -> float:
    times = []
    for _ in range(STARTS):
        started = time.perf_counter()
        subprocess.run([sys.executable, "-c", script], check=True, stderr=subprocess.DEVNULL)
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def main() -> None:
    editor = start_up(EDITOR)
    empty = start_up(EMPTY_WINDOW)
    print(f"start-up: {editor:.2f} s, {editor / empty:.1f} times an empty window ({empty:.2f} s)")
    window = open_window()
    window.resize(1280, 720)
    window.action("symmetry_both").trigger()
    search = Job(window.context.jobs, window)
    long_game = with_game(Project(layout=large_board(100)), 2000)
    projects = minotaurus.load("classic"), Project(layout=large_board(128)), long_game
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
