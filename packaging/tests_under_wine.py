"""Runs the tests on Python for Windows. Run: .venv/bin/python packaging/tests_under_wine.py [PYTEST ARGUMENTS]"""

import os
import subprocess
import sys
from dataclasses import replace

from targets import ROOT, WINDOWS, build_wheel, install_libraries, install_python, install_tools
from trial import virtual_screen

TESTED = replace(WINDOWS, name="windows-tests")
_FONTS = r"Z:\usr\share\fonts\truetype\dejavu"


def main() -> int:
    install_tools(TESTED.debian_tools)
    TESTED.folder.mkdir(parents=True, exist_ok=True)
    install_python(TESTED)
    install_libraries(TESTED, build_wheel(), group="dev")
    python, variables = TESTED.python_command()
    # Wine passes a variable of Qt's on only under this name, and its folder of fonts is empty.
    variables["WINEQT_QPA_FONTDIR"] = _FONTS
    # Without bytecode, each worker takes so long to start that tests give up on it.
    variables["PYTHONDONTWRITEBYTECODE"] = ""
    command = [*python, "-m", "pytest", *sys.argv[1:]]
    with virtual_screen():
        # Through pipes, which Wine passes on as Windows would.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, cwd=ROOT, env=os.environ | variables, **pipes) as tests:
            while printed := tests.stdout.read1():
                os.write(sys.stdout.fileno(), printed)
    return tests.returncode


if __name__ == "__main__":
    sys.exit(main())
