"""Before the game loop is compiled, and where it cannot be. Setting up with ./run is the test of the compiler."""

import os
import shutil
import subprocess
import sys

import pytest

import minotaurus
from minotaurus import Question
from minotaurus.bots import compiling
from minotaurus.bots.compiling import GAME_LOOP
from minotaurus.questions.estimates import estimate
from minotaurus.work.control import Control
from minotaurus_compiler import caching, loading

QUICK = minotaurus.load("quick")


class Compiler:
    status = None

    def poll(self):
        return self.status


@pytest.fixture
def cold(monkeypatch, tmp_path):
    """An empty cache. Gives the file to come, the real one, and the compilers that were started."""
    if not compiling.is_compiled():
        pytest.skip("there is no compiler here")
    real = next(path for folder in caching.folders() if (path := folder / GAME_LOOP.file_name).exists())
    started = []
    for module in caching, loading:
        monkeypatch.setattr(module, "folders", lambda: [tmp_path])
    monkeypatch.setattr(GAME_LOOP, "_start_compiler", lambda target: started.append(Compiler()) or started[-1])
    for name, value in {"entries": {}, "_is_settled": False, "_compiler": None}.items():
        monkeypatch.setattr(GAME_LOOP, name, value)
    return tmp_path / real.name, real, started


def test_until_it_is_compiled_estimates_say_so_and_keep_their_limits(cold):
    target, real, started = cold
    game = minotaurus.Project(layout=QUICK.layout, moves=["blue wall spare-H2/I2"])
    for result in minotaurus.advise(QUICK, 4, time_limit=0.1), minotaurus.recap(game, time_limit=0.1):
        assert (result.stopped_by, result.playouts) == ("time_limit", 0)
        assert "being compiled" in result.summary
    assert "being compiled" in minotaurus.playtest(QUICK, time_limit=0.1).verdict[0]
    assert estimate(Question(QUICK.position(), "red", "6 6"), Control()) is None
    uncompiled = minotaurus.bot_move(QUICK.position(), "wall", seed=1)
    assert len(started) == 1

    shutil.copy(real, target)
    assert compiling.is_compiled()
    assert minotaurus.bot_move(QUICK.position(), "wall", seed=1) == uncompiled


def test_it_leaves_the_work_to_a_living_compiler_and_takes_over_from_a_dead_one(cold):
    target, _, started = cold
    target.with_suffix(".lock").touch()
    assert (compiling.is_ready(), len(started)) == (False, 0)
    os.utime(target.with_suffix(".lock"), (0, 0))
    assert (compiling.is_ready(), len(started)) == (False, 1)


def test_a_damaged_file_is_not_run_and_a_failed_compile_leaves_the_source(cold):
    target, real, started = cold
    target.write_bytes(real.read_bytes()[:-100])
    assert not compiling.is_ready()
    started[0].status = 1
    assert (compiling.is_ready(), compiling.is_compiled()) == (True, False)


@pytest.mark.parametrize("switch", ["MINOTAURUS_NO_COMPILER", "NUMBA_DISABLE_JIT"])
def test_a_switch_keeps_the_source(cold, monkeypatch, switch):
    target, real, _ = cold
    shutil.copy(real, target)
    monkeypatch.setenv(switch, "1")
    assert (compiling.is_ready(), compiling.is_compiled()) == (True, False)


def test_without_llvmlite_the_same_games_are_played():
    script = (
        "import sys; sys.modules['llvmlite'] = sys.modules['numpy'] = None\n"
        "import minotaurus; print(minotaurus.playtest(minotaurus.load('quick'), 6, workers=2).lengths)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=300)
    assert printed.strip() == str(minotaurus.playtest(QUICK, 6).lengths)


def test_checking_and_an_easy_question_load_nothing_of_it():
    script = (
        "import sys, minotaurus; quick = minotaurus.load('quick'); minotaurus.check(quick)\n"
        "minotaurus.solve(minotaurus.Question(quick.position(), 'red', {'red': '6 6', 'blue': '3'}))\n"
        "assert 'llvmlite' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True, timeout=300)
