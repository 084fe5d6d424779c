"""Reading and writing users' files."""

from minotaurus.files.storage import can_save_to, dumps, load, loads, save

__all__ = ["can_save_to", "dumps", "load", "loads", "save"]
