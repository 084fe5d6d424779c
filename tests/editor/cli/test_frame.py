import errno
import io
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import minotaurus
from minotaurus import MinotaurusError, Progress
from minotaurus_editor.cli import main, system_libraries
from minotaurus_editor.cli.app import DEBUG_VARIABLE, JOBS, commands
from minotaurus_editor.cli.files import guard_output
from minotaurus_editor.cli.terminal import cancel_on_ctrl_c, progress_line

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")


def test_version(cli):
    run = cli("--version")
    assert (run.status, run.out.split()[0], run.out.count(".")) == (0, "minotaurus", 2)


@pytest.mark.parametrize("command", commands())
def test_every_command_has_help(cli, command):
    assert f"  {command} " in cli("--help").out
    assert cli(command, "-h").out.startswith(f"Usage: minotaurus {command}")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chek", "classic"], "did you mean 'check'"),
        (["nothing.toml"], "no such file"),
        (["classic", "check"], "a command comes first"),
        (["--jsno"], "No such option"),
        (["check"], "Missing argument"),
    ],
)
def test_bad_usage(cli, arguments, cause):
    run = cli(*arguments)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


@on_linux
def test_without_a_display_the_editor_names_the_other_commands(cli, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    run = cli()
    assert (run.status, run.out) == (2, "")
    assert "no display" in run.err
    assert ", ".join(name for names in JOBS.values() for name in names) in run.err


@on_linux
def test_a_display_that_qt_cannot_use_is_no_crash():
    command = [sys.executable, "-c", "import sys, minotaurus_editor.cli as cli; sys.exit(cli.main())"]
    done = subprocess.run(command, env=os.environ | {"QT_QPA_PLATFORM": "none"}, capture_output=True, text=True)
    assert done.returncode == 2
    assert "no display that Qt can use" in done.stderr


def test_each_file_gets_its_line_and_the_status_is_the_highest(cli):
    Path("bare.txt").write_text("....\n" * 4)
    assert cli("check", "classic", "bare.txt").status == 1
    run = cli("check", "missing.toml", "bare.txt", "classic", "--json")
    found = [(line["file"], line.get("valid"), "error" in line) for line in run.objects]
    assert found == [("missing.toml", None, True), ("bare.txt", False, False), ("classic", True, False)]
    assert (run.status, run.err) == (2, "")


@pytest.mark.parametrize(
    ("error", "status", "said"),
    [(KeyError("x"), 70, "itself: KeyError"), (ImportError("libEGL"), 2, "install libegl1")],
)
def test_no_error_shows_a_traceback(cli, monkeypatch, error, status, said):
    def fail(_):
        raise error

    monkeypatch.delenv(DEBUG_VARIABLE)
    monkeypatch.setattr(minotaurus, "check", fail)
    monkeypatch.setattr(system_libraries, "missing_packages", lambda: ["libegl1"])
    run = cli("check", "classic")
    assert (run.status, "Traceback" in run.err, said in run.err) == (status, False, True)


def test_a_users_text_stays_text(cli):
    source = minotaurus.load("classic").source.replace(b"Classic", rb"[red]x[/] :cat: \u001b[2J")
    Path("[b].toml").write_bytes(source)
    run = cli("show", "[b].toml", "\x1b[2J")
    assert run.out.startswith("[b].toml\n[red]x[/] :cat: \ufffd[2J\n")
    assert "\x1b" not in run.out + run.err


def test_no_name_of_an_input_may_be_the_output(tmp_path):
    (source := tmp_path / "maze.toml").write_text("")
    link_to = Path.hardlink_to if sys.platform == "win32" else Path.symlink_to
    link_to(tmp_path / "soft.toml", source)
    (tmp_path / "hard.toml").hardlink_to(source)
    for name in ("maze.toml", "soft.toml", "hard.toml", f"../{tmp_path.name}/maze.toml"):
        with pytest.raises(MinotaurusError, match="it is the file being read"):
            guard_output(tmp_path / name, source)
    guard_output(tmp_path / "other.toml", source)


def test_the_first_ctrl_c_cancels_and_the_second_interrupts():
    with cancel_on_ctrl_c() as cancel:
        signal.raise_signal(signal.SIGINT)
        assert cancel.is_set()
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)


def test_progress_is_drawn_only_on_a_terminal(capsys, monkeypatch):
    with progress_line() as progress:
        assert progress is None
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with progress_line() as progress:
        progress(Progress(message="trying [b]3 turns", seconds=1))
    out, err = capsys.readouterr()
    assert (out, "trying [b]3 turns" in err) == ("", True)


def test_a_pipe_that_windows_calls_invalid_is_closed(monkeypatch):
    class ClosedPipe(io.StringIO):
        def write(self, _):
            monkeypatch.setattr(sys, "platform", "win32")
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", ClosedPipe())
    assert main(["check", "classic", "--json"]) == 141


def test_help_lists_each_command_once_under_its_job(cli):
    assert sorted(name for names in JOBS.values() for name in names) == sorted(commands())
    assert "Can red win in N turns?\n  solve  " in cli("--help").out
