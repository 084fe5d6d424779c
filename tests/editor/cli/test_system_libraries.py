import sys

import pytest

from minotaurus_editor.cli import system_libraries

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Qt's wheels hold all that other systems need")


@pytest.fixture
def apt_calls(monkeypatch):
    """On a Debian that lacks libEGL until apt-get installs it."""
    calls = []
    monkeypatch.setattr(system_libraries, "_loads", lambda library: library != "libEGL.so.1" or len(calls) == 2)
    monkeypatch.setattr(system_libraries.shutil, "which", lambda name: name)
    monkeypatch.setattr(system_libraries.subprocess, "run", lambda command, **_: calls.append(command))
    return calls


def test_root_gets_what_is_missing_installed(apt_calls, monkeypatch, capsys):
    monkeypatch.setattr(system_libraries.os, "geteuid", lambda: 0)
    system_libraries.install_missing()
    assert [call[2:] for call in apt_calls] == [["update"], ["install", "--no-install-recommends", "libegl1"]]
    assert capsys.readouterr() == ("", "")


def test_anyone_else_gets_the_command(apt_calls, monkeypatch, capsys):
    monkeypatch.setattr(system_libraries.os, "geteuid", lambda: 1000)
    system_libraries.install_missing()
    out, err = capsys.readouterr()
    assert (apt_calls, out, err.endswith("sudo apt-get install libegl1\n")) == ([], "", True)
