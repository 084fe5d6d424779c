"""Before the game loop is compiled, where it cannot be, and on boards of every size."""

import os
import subprocess
import sys

import pytest

import minotaurus
from minotaurus import Question
from minotaurus.bots import compiling, hosting
from minotaurus.bots.playouts import play_games
from minotaurus.questions.estimates import estimate
from minotaurus.work.control import Control

QUICK = minotaurus.load("quick")


def test_until_it_is_compiled_estimates_say_so_and_keep_their_limits(monkeypatch):
    code = compiling.machine_code_for(QUICK.position().engine.board)
    monkeypatch.setattr(code, "_linked", None)
    monkeypatch.setattr(code, "_advance", lambda: None)
    game = minotaurus.Project(layout=QUICK.layout, moves=["blue wall spare-H2/I2"])
    for result in minotaurus.advise(QUICK, 4, time_limit=0.1), minotaurus.recap(game, time_limit=0.1):
        assert (result.stopped_by, result.playouts) == ("time_limit", 0)
        assert "being compiled" in result.summary
    assert "being compiled" in minotaurus.playtest(QUICK, time_limit=0.1).verdict[0]
    assert estimate(Question(QUICK.position(), "red", "6 6"), Control()) is None
    uncompiled = minotaurus.bot_move(QUICK.position(), "wall", seed=1)

    monkeypatch.undo()
    assert code.is_loaded
    assert minotaurus.bot_move(QUICK.position(), "wall", seed=1) == uncompiled


@pytest.mark.parametrize("size", [33, 64, 128])
def test_large_boards_give_the_same_games_both_ways(machine_code_of_all_sizes, monkeypatch, size):
    rows = QUICK.layout.rows
    grid = ["#" * size] * (size - len(rows)) + [row.rjust(size, "#") for row in rows]
    position = minotaurus.Project(layout=minotaurus.Layout(grid)).position()
    assert compiling.is_compiled(position.engine.board)
    compiled = play_games(position, 4, heat=True, workers=1)
    monkeypatch.setattr(hosting, "is_compiled", lambda board: False)
    in_source = play_games(position, 4, heat=True, workers=1)
    assert (compiled.winners, compiled.turns, compiled.heat) == (in_source.winners, in_source.turns, in_source.heat)


def test_where_memory_may_not_be_made_executable_the_source_plays(tmp_path):
    script = """
import ctypes, llvmlite.binding, minotaurus, sys
PR_SET_MDWE, REFUSE_EXEC_GAIN = 65, 1
if sys.platform != "linux" or ctypes.CDLL(None).prctl(PR_SET_MDWE, *map(ctypes.c_ulong, (REFUSE_EXEC_GAIN, 0, 0, 0))):
    def refuse():
        raise PermissionError
    llvmlite.binding.check_jit_execution = refuse
print(minotaurus.playtest(minotaurus.load("quick"), 6, workers=1).lengths)
"""
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path), "HOME": str(tmp_path)}
    first, second = (
        subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True)
        for _ in range(2)
    )
    assert first.stdout.strip() == second.stdout.strip() == str(minotaurus.playtest(QUICK, 6).lengths)
    assert (first.stderr.count("does not let programs make machine code"), second.stderr) == (1, "")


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
