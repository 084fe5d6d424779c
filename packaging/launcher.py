"""What a package's two programs run: `minotaurus`, which is the command, and the window's, which has no console.

A package has no `python`, so whichever of them is running also serves as its own workers and as the compiler.
"""

import ctypes
import multiprocessing
import os
import runpy
import sys
import traceback
from pathlib import Path

_COMPILER = "minotaurus_compiler.build"
_TRIAL_VARIABLE = "MINOTAURUS_TRIAL"
"""Names a script to run in place of the program. That is how trial.py works the window of an installed package."""


def main() -> int:
    """Become what the program's name and its arguments ask for, and return the exit status."""
    for name in "stdin", "stdout", "stderr":
        if getattr(sys, name) is None:
            # Windows gives no streams to a program without a console, and libraries count on them.
            setattr(sys, name, Path(os.devnull).open("r+", encoding="utf-8"))  # noqa: SIM115
    if sys.platform == "linux":
        _keep_our_libraries_from_other_programs()
    try:
        multiprocessing.freeze_support()
        if sys.argv[1:4] == ["-P", "-m", _COMPILER]:
            del sys.argv[1:4]
            runpy.run_module(_COMPILER, run_name="__main__")
            return 0
    except Exception:
        # PyInstaller would show it in a box, even if it is only that the window was closed while a worker started.
        traceback.print_exc()
        return 1
    if sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"):
        _keep_qt_from_asking_for_colours()
    if trial := os.environ.pop(_TRIAL_VARIABLE, None):
        runpy.run_path(trial, run_name="__main__")
        return 0
    if Path(sys.executable).stem == "minotaurus":
        from minotaurus_editor.cli import main as run_command

        return run_command()
    from minotaurus_editor.window.app import run_from_desktop

    return run_from_desktop(sys.argv[1] if sys.argv[1:] else None)


def _keep_our_libraries_from_other_programs() -> None:
    """A web browser that is started from the manual must not be given the package's libraries for its own."""
    os.environ.pop("QT_PLUGIN_PATH", None)
    os.environ.pop("LD_LIBRARY_PATH", None)
    if users_own := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = users_own
    # So our own workers must set themselves up afresh.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def _keep_qt_from_asking_for_colours() -> None:
    """Wine 8 cannot tell the desktop's accent colour, and Qt crashes when it asks. The window has its own colours."""
    from PySide6.QtGui import QGuiApplication

    QGuiApplication.setDesktopSettingsAware(False)


if __name__ == "__main__":
    sys.exit(main())
