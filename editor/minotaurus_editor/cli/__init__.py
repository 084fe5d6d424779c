"""The command line. `table.py` lists the commands; each is a module here with a function called `command`."""

from minotaurus_editor.cli.frame import main

__all__ = ["main"]
