"""The command as a process of its own, with output that cannot be taken and an early Ctrl-C."""

import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import minotaurus

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="pipes and signals differ there")

MAIN = "import sys, minotaurus_editor.cli as cli; sys.exit(cli.main())"


def run(arguments, stdout=subprocess.PIPE, first="", **variables):
    command = [sys.executable, "-c", first + MAIN, *arguments.split()]
    variables["PYTHONUNBUFFERED"] = ""
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, encoding="utf-8", env=os.environ | variables)


@pytest.mark.parametrize("arguments", ["check classic", "check classic --json", "--version"])
def test_a_closed_pipe_is_not_a_no(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        done = run(arguments, pipe)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", ["check classic", "check classic --json"])
def test_a_full_disk_is_not_the_programs_fault(arguments):
    with Path("/dev/full").open("w") as full:
        done = run(arguments, full)
    assert done.stderr == "minotaurus: the output cannot be written, because the disk is full\n"
    assert done.returncode == 2


@pytest.mark.parametrize("module", ["typer", "minotaurus.wording"])
def test_ctrl_c_while_starting_shows_no_traceback(module):
    interrupt = f"""import sys
def hook(event, arguments):
    if event == "import" and arguments[0] == {module!r}:
        raise KeyboardInterrupt
sys.addaudithook(hook)
"""
    done = run("check classic", first=interrupt)
    assert (done.returncode, done.stderr) == (130, "")


def test_the_chart_reads_without_unicode():
    done = run("odds quick --alone --turns 2", PYTHONIOENCODING="ascii")
    assert ("#." in done.stdout, "?" in done.stdout) == (True, False)


def test_redirected_output_is_utf_8_where_the_system_has_a_code_page(tmp_path):
    """As on Windows, where a pipe or a file gets code page 1252."""
    file = tmp_path / "maze.toml"
    minotaurus.save(replace(minotaurus.load("quick"), name="Лабиринт 迷路"), file)
    windows = "import sys; sys.stdout.reconfigure(encoding='cp1252'); "
    assert "Лабиринт 迷路" in run(f"show {file}", first=windows, PYTHONIOENCODING="").stdout
    assert "?" not in run("odds quick --alone --turns 2", first=windows, PYTHONIOENCODING="").stdout


@pytest.mark.parametrize("command", ["check", "show"])
def test_a_pipe_gets_what_a_terminal_gets_but_for_the_colours(cli, monkeypatch, command):
    piped = cli(command, "puzzles/icarus").out
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    plain, colours = re.subn(r"\x1b\[[\d;]*m", "", cli(command, "puzzles/icarus").out)
    assert colours
    assert list(map(str.rstrip, plain.splitlines())) == list(map(str.rstrip, piped.splitlines()))
