"""The work that `everything` times in the library and in the window. Each copy of the product runs this file.

python benchmarks/calls.py library|window NAME FILE TWIN

It writes two numbers of processor seconds, children included, to the file `.seconds`. *Cold* is the first call: for the
library with Python's start and the imports, and for the window in one that has just opened. *Warm* is the same call
again, on the twin file.
"""

import os
import resource
import sys
import time
from dataclasses import replace

import minotaurus


def _solve(file):
    assert minotaurus.solve(minotaurus.load(file).question()).summary


def _lone_odds(file):
    question = minotaurus.Question(minotaurus.load(file).position(), "red", "? ? ? ?")
    assert minotaurus.odds(question, time_limit=None).chance is not None


def _save(file):
    minotaurus.save(replace(minotaurus.load(file), name="Renamed"), f"saved-{os.getpid()}-{os.path.basename(file)}")  # noqa: PTH119


def _play(file):
    position = minotaurus.load(file).position()
    for roll in ["3", "minotaur", "6", "4", "5"] * 20:
        position = position.play(roll, position.legal_moves(roll)[0])


LIBRARY = {
    "load": lambda file: minotaurus.load(file).position(),
    "save": _save,
    "check": lambda file: minotaurus.check(minotaurus.load(file)).to_json(),
    "play": _play,
    "wall moves": lambda file: minotaurus.load(file).position().legal_moves("wall"),
    "solve": _solve,
    "odds": _lone_odds,
    "review": lambda file: minotaurus.review(minotaurus.load(file).question()).summary,
    "playtest": lambda file: minotaurus.playtest(minotaurus.load(file), games=40, seed=1),
    "import": lambda file: minotaurus.import_maze(file),
    "advise": lambda file: minotaurus.advise(minotaurus.load(file).position(), "5", playouts=36, seed=1),
    "compose": lambda file: minotaurus.compose(minotaurus.load(file), 2, count=4, seed=1),
}


def _settle():
    from PySide6.QtWidgets import QApplication

    QApplication.processEvents()
    QApplication.processEvents()


def _come_to_rest():
    """Lets the timers fire, and the threads end, that the start or the last piece of work has left behind."""
    for pause in range(30):
        before = time.process_time()
        time.sleep(0.1)
        _settle()
        if pause > 3 and time.process_time() - before < 0.002:
            return


def _open(window, file):
    window.document.open(minotaurus.load(file))
    _settle()


def _strokes(window, _):
    from tests.editor.user import User

    user = User(window, None)
    for row in 2, 3:
        user.hold(minotaurus.Space(row, 5))
        for column in range(6, 12):
            user.hover(minotaurus.Space(row, column))
            _settle()
        user.let_go(minotaurus.Space(row, 11))
        _settle()


def _modes(window, _):
    for mode in "solve", "play", "playtest", "puzzles", "design":
        window.set_mode(mode)
        _settle()


def _answer(window, _):
    """Gives the seconds of the worker, which has been started for this question if it is the first."""
    from calls import processor_seconds  # By this name a worker can import it too.

    from minotaurus_editor.window.jobs import Job, JobRunner

    if not hasattr(window, "asking"):
        window.asking = Job(JobRunner(window), window)
        window.heard = [0]
        window.asking.finished.connect(window.heard.append)
    before = window.heard[-1]
    for call in (minotaurus.solve, window.document.project.question()), (processor_seconds,):
        window.asking.start(*call)
        while window.asking.busy:
            time.sleep(0.005)
            _settle()
    assert window.heard[-2].summary
    return window.heard[-1] - before


WINDOW = {"open": _open, "strokes": _strokes, "modes": _modes, "answer": _answer}


def processor_seconds():
    """Of this process, and of its children that have ended."""
    usages = map(resource.getrusage, [resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN])
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def time_library(name, file, twin):
    LIBRARY[name](file)
    cold = processor_seconds()
    LIBRARY[name](twin)
    return cold, processor_seconds() - cold


def time_window(name, file, twin):
    """Start the editor as its users do, and do the work in place of its event loop."""
    from PySide6.QtWidgets import QApplication

    from minotaurus_editor.cli import main

    def work():
        _settle()
        if name == "start":
            _finish([processor_seconds()])
        window = next(widget for widget in QApplication.topLevelWidgets() if hasattr(widget, "document"))
        seconds = []
        for opened in file, twin:
            if opened == twin and name != "open":
                _open(window, twin)
            _come_to_rest()
            started = processor_seconds()
            in_worker = WINDOW[name](window, opened)
            seconds.append(in_worker or processor_seconds() - started)
        _finish(seconds)

    QApplication.exec = work
    sys.path.append(os.path.dirname(__file__))  # noqa: PTH120
    sys.argv[1:] = ["meadow" if name == "open" else file]
    main()


def _finish(seconds):
    with open(".seconds", "w") as file:  # noqa: PTH123
        print(*seconds, file=file)
    os._exit(0)  # A window would ask whether to save.


if __name__ == "__main__":
    way, name, *files = sys.argv[1:]
    if way == "library":
        _finish(time_library(name, *files))
    time_window(name, *files)
