"""The command line. A command is a function in the module of its topic, listed in that module's `COMMANDS`."""

from collections.abc import Sequence

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, by default on `sys.argv`, and return the exit status."""
    try:
        # Imported here, so that Ctrl-C shows no traceback even while the program is still starting.
        from minotaurus_editor.cli.app import run_command

        return run_command(arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED
