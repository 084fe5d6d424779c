"""`minotaurus` alone or with a FILE: open the editor, where there is a display."""

import os
import sys

from minotaurus import FileError, MinotaurusError, load
from minotaurus.files import shipped
from minotaurus.files.hints import did_you_mean
from minotaurus_editor.cli import system_libraries
from minotaurus_editor.cli.table import COMMANDS
from minotaurus_editor.cli.terminal import Status, complain

_WITHOUT_DISPLAY = f"These commands need no display: {', '.join(COMMANDS)}. Try: minotaurus show classic"


def open_editor(words: list[str]) -> int:
    file = _file_named(words)
    if not _has_display():
        raise MinotaurusError(f"there is no display, so the editor cannot open.\n{_WITHOUT_DISPLAY}")
    _explain_if_qt_gives_up()
    from minotaurus_editor.window.app import run_editor

    return run_editor(file)


def _file_named(words: list[str]) -> str | None:
    if not words:
        return None
    try:
        shipped.resolve(words[0])
    except FileError:
        if (hint := did_you_mean(words[0], COMMANDS, 0.7)) or words[1:]:
            raise MinotaurusError(f"{words[0]!r} is not a command or a file{hint or '; see --help'}") from None
        raise
    if words[1:]:
        raise MinotaurusError("the editor opens one FILE and takes no options; a command comes first (see --help)")
    load(words[0])
    return words[0]


def _has_display() -> bool:
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    return named or sys.platform in ("win32", "darwin")


def _explain_if_qt_gives_up() -> None:
    """Qt aborts the process when the display that is named cannot be reached."""
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler

    def handle(kind: QtMsgType, _context: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg and "platform plugin" in message:
            complain(f"there is no display that Qt can use, so the editor cannot open.\n{_WITHOUT_DISPLAY}")
            if packages := system_libraries.missing_packages():
                complain(system_libraries.advice(packages))
            os._exit(Status.BAD_INPUT)
        print(message, file=sys.stderr)

    qInstallMessageHandler(handle)
