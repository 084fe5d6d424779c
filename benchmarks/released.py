"""The library as it was released, to measure against in the same run."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from contextlib import contextmanager
from pathlib import Path

COMMIT = "523386c"
ROOT = Path(__file__).parents[1]
PACKAGES = {
    "editor/minotaurus_editor": "minotaurus_editor",
    "solver/minotaurus": "minotaurus",
    "layouts": "minotaurus_layouts",
    "resources": "minotaurus_resources",
}


def _extract(folder, *paths):
    archive = subprocess.check_output(["git", "archive", COMMIT, *paths], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")


def released_copy():
    """The folder of a whole copy of that commit, with its own libraries and machine code. It is set up once."""
    folder = ROOT / "build" / COMMIT
    if not folder.exists():
        _extract(folder)
    subprocess.run([folder / "run", "--version"], check=True, stdout=subprocess.DEVNULL)
    return folder


@contextmanager
def released(script, *arguments):
    """A process that runs the script with that commit's library. Its `stdin` and `stdout` are pipes of text lines."""
    with tempfile.TemporaryDirectory() as folder:
        _extract(folder, *PACKAGES)
        for source, name in PACKAGES.items():
            Path(folder, source).rename(Path(folder, name))
        command = [sys.executable, "-u", "-c", script, *map(str, arguments)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": folder}, **pipes) as process:
            yield process
