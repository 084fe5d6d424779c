"""Finding and reading the family's files. Any of this may wait for a disk, so it runs on other threads."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import NamedTuple

from minotaurus.board import Layout
from minotaurus.errors import FileError, InvalidPositionError
from minotaurus.files import is_named_as_copy, load
from minotaurus.game import Position
from minotaurus.wording import counted

MOST_IN_A_FOLDER = 500
"""Of a folder with more TOML files, only the newest are looked at."""


class Glimpse(NamedTuple):
    """What a card shows of a file. It has no board if it cannot be read."""

    path: Path
    board: Layout | Position | None
    note: str
    """A few words on what it holds."""
    description: str


class FamilyFiles:
    """The files that were opened or saved here, and the labyrinths that lie beside them."""

    def __init__(self, remembered: Sequence[Path]) -> None:
        self._remembered = remembered
        self._folders = list(dict.fromkeys(path.parent for path in remembered))

    def glimpse(self, path: Path) -> Glimpse | None:
        """Read a file, which may have moved to another of the family's folders. None if it is gone."""
        found = self._located(path)
        if found is None:
            return None
        try:
            project = load(found)
        except FileError as error:
            return Glimpse(found, None, "Cannot be read", str(error))
        note = "" if project.name.casefold() == found.stem.replace("-", " ").casefold() else project.name
        board: Layout | Position = project.layout
        if project.moves or project.puzzle.by_hand:
            note = "Puzzle" if project.puzzle.by_hand else f"Game, {counted(len(project.moves), 'turn')}"
            with suppress(InvalidPositionError):
                board = project.position()
        return Glimpse(found, board, note, project.description)

    def neighbours(self, stop: Event) -> Iterator[Path]:
        """The other labyrinths and games in the family's folders, without puzzles and without kept copies."""
        known = {self._located(path) for path in self._remembered}
        for folder in self._folders:
            for path in _newest_in(folder):
                if stop.is_set():
                    return
                with suppress(FileError):
                    if path not in known and not is_named_as_copy(path) and not load(path).puzzle.by_hand:
                        yield path

    def _located(self, path: Path) -> Path | None:
        elsewhere = (folder / path.name for folder in self._folders if folder / path.name not in self._remembered)
        # Unlike `Path.is_file`, this never raises.
        return path if os.path.isfile(path) else next(filter(os.path.isfile, elsewhere), None)  # noqa: PTH113


def _newest_in(folder: Path) -> list[Path]:
    dated = []
    with suppress(OSError, ValueError):
        for path in folder.iterdir():
            with suppress(OSError):
                if path.suffix.lower() == ".toml" and not path.name.startswith(".") and path.is_file():
                    dated.append((path.stat().st_mtime, path))
    return [path for _, path in sorted(dated, reverse=True)[:MOST_IN_A_FOLDER]]
