"""What the family has lately built or printed, so that the next booklet can start from it.

Each entry holds every brick, and needs no other file. The form of `built.json` must stay, as users have it stored.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from minotaurus.bricks import Standing
from minotaurus.errors import MinotaurusError
from minotaurus.files import write_atomically
from minotaurus_editor.window import settings

_MOST_KEPT = 5


class Entry(NamedTuple):
    """A labyrinth that was `built`, or else only printed."""

    standing: Standing
    built: bool


def recalled() -> list[Entry]:
    """The entries, the latest first. One that is damaged is left out."""
    entries = []
    with suppress(OSError, ValueError, TypeError):
        for stored in json.loads(_file().read_bytes()):
            with suppress(MinotaurusError, TypeError, LookupError):
                entries.append(Entry(Standing.from_text(stored["bricks"]), bool(stored["built"])))
    return entries


def remember_built(standing: Standing) -> None:
    """Note that this is what stands now."""
    _remember(Entry(standing, built=True))


def remember_printed(finished: Standing, start: Standing | None = None) -> None:
    """Note that a booklet or stencil was printed, which turns what stands at its `start` into `finished`."""
    if start:
        remember_built(start)
    if start is None or set(start.elements) != set(finished.elements):
        _remember(Entry(finished, built=False))


def _remember(entry: Entry) -> None:
    others = [other for other in recalled() if set(other.standing.elements) != set(entry.standing.elements)]
    stored = [{"built": each.built, "bricks": each.standing.to_text()} for each in [entry, *others][:_MOST_KEPT]]
    # As with a setting, a folder that cannot be written to must not stop the building.
    with suppress(OSError, MinotaurusError):
        _file().parent.mkdir(parents=True, exist_ok=True)
        write_atomically(_file(), json.dumps(stored))


def _file() -> Path:
    return settings.folder() / "built.json"
