import json
from dataclasses import dataclass

import pytest

from minotaurus_editor.cli import main
from minotaurus_editor.cli.app import DEBUG_VARIABLE


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        (only,) = self.objects
        return only


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Runs `minotaurus` in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(DEBUG_VARIABLE, "1")
    monkeypatch.setenv("COLUMNS", "120")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(*arguments):
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return Run(status, *capsys.readouterr())

    return run
