"""Which files hold somebody's labyrinth, and the copy that is kept of one before it is replaced."""

import os
import re
import stat
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from minotaurus.board.layout import MIN_SIDE
from minotaurus.errors import InputError
from minotaurus.files.embedded import MAX_PICTURE_BYTES, can_carry_design, carried_design, carry_the_same
from minotaurus.files.grids import read_grid_file
from minotaurus.files.text import MAX_FILE_BYTES, Text
from minotaurus.files.toml_reader import is_labyrinth, is_toml

_NAME_OF_COPY = re.compile(r"(?P<stem>.*)\.old-(?P<number>[0-9]{1,9})(?P<suffix>\.[^.]*)?", re.DOTALL)
_LONGEST_STEM = 50
"""In characters of up to four bytes, so that a copy's name is never too long."""
_MOST_SIGNS_IN_A_ROW = 6


def fingerprint(data: bytes) -> str:
    """A short stand-in for a file's content, by which that version of the file is recognised later."""
    import hashlib  # It loads OpenSSL, and reading does without it.

    return hashlib.sha256(data).hexdigest()


def content_of(path: Path) -> bytes:
    """As much of a file as is needed to tell whether it holds a labyrinth."""
    with path.open("rb") as file:
        return file.read(MAX_PICTURE_BYTES)


def loses_labyrinth(old: bytes, new: bytes = b"") -> bool:
    """Whether a labyrinth would be lost if a file's `old` content gave way to the `new`.

    A damaged labyrinth counts, and so do one from a later release, a maze in other signs, and the design in a picture.
    """
    if old == new:
        return False
    if can_carry_design(old):
        return _loses_carried_design(old, new)
    try:
        content = Text.decode(old).content
    except InputError:
        return b"[board]" in old[:MAX_FILE_BYTES].replace(b"\0", b"").lower()
    if is_toml(content):
        return is_labyrinth(content) or "grid" in content.lower()
    with suppress(InputError):
        read_grid_file(content)
        return True
    return _looks_like_maze(content)


def _loses_carried_design(old: bytes, new: bytes) -> bool:
    """Drawing the same design again, even under another title, loses nothing."""
    if carry_the_same(old, new):
        return False
    try:
        before = carried_design(old)
        if before is None:
            return False
        after = carried_design(new)
    except InputError:
        return True
    return after is None or replace(after, name=before.name) != before


def _looks_like_maze(content: str) -> bool:
    """Whether most lines are rows of a few signs, bare or as a spreadsheet's cells."""
    lines = [line for line in content.splitlines() if line.strip()]
    rows = [line for line in lines if len(line) >= MIN_SIDE and len(set(line)) <= _MOST_SIGNS_IN_A_ROW]
    if len(rows) < MIN_SIDE or len(rows) <= len(lines) / 2:
        return False
    signs = Counter("".join(rows))
    return sum(count for _, count in signs.most_common(3)) > 0.75 * signs.total()


def is_named_as_copy(path: Path) -> bool:
    """Whether the name is one that `claim_copy` gives, such as mine.old-1.toml."""
    return _NAME_OF_COPY.fullmatch(path.name) is not None


def existing_copy(path: Path, content: bytes) -> Path | None:
    """The copy beside the file that has this content already, if there is one."""
    for copy in _copies_of(path).values():
        status = copy.lstat()
        if stat.S_ISREG(status.st_mode) and status.st_size == len(content) and copy.read_bytes() == content:
            return copy
    return None


def claim_copy(path: Path) -> Path:
    """Make an empty file under the next free name for a copy. Two programs at once never get the same name."""
    number = max(_copies_of(path), default=0)
    permissions = stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR
    while True:
        number += 1
        copy = path.with_name(f"{path.stem[:_LONGEST_STEM]}.old-{number}{path.suffix}")
        with suppress(FileExistsError):
            copy.touch(permissions, exist_ok=False)
            return copy


def _copies_of(path: Path) -> dict[int, Path]:
    copies = {}
    for name in os.listdir(path.parent):  # noqa: PTH208
        found = _NAME_OF_COPY.fullmatch(name)
        if found and found["stem"] == path.stem[:_LONGEST_STEM] and (found["suffix"] or "") == path.suffix:
            copies[int(found["number"])] = path.with_name(name)
    return copies
