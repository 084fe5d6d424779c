"""The command line. `table.py` lists the commands; each is a module here with a function called `command`."""

from collections.abc import Sequence

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        # Imported here, so that Ctrl-C shows no traceback even while the program is still starting.
        from minotaurus_editor.cli.frame import run_command

        return run_command(arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED
