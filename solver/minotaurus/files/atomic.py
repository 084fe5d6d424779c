"""The one way in which a user's file is written: whole or not at all, and never at the cost of a labyrinth.

If the file that is replaced holds a labyrinth, it is first copied to NAME.old-1.toml, NAME.old-2.toml and so on. That
holds for the library, the commands and the window alike. `recording_copies` lets a caller tell the user of it.
"""

import errno
import os
import stat
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple, TypeVar

from minotaurus.errors import FileError
from minotaurus.files import backups
from minotaurus.files.drafts import draft_of, remove_abandoned_drafts

PathLike = str | os.PathLike[str]
Result = TypeVar("Result")

_PAUSES_WHILE_IN_USE = (0.02, 0.05, 0.1, 0.2, 0.3, 0.4)
"""In seconds. A virus scanner, an indexer or a viewer that is reloading lets go of a file within this time."""


class Kept(NamedTuple):
    """A file that was replaced, and the copy that holds the labyrinth that was in it."""

    file: str
    copy: str

    def __str__(self) -> str:
        return f"The labyrinth that was in {self.file} is kept as {self.copy}."


_records: ContextVar[tuple[list[Kept], ...]] = ContextVar("records", default=())
"""The lists of the `recording_copies` blocks that are open, the innermost last."""


@contextmanager
def recording_copies() -> Iterator[list[Kept]]:
    """Gives a list that gains each copy that is kept within the block."""
    record: list[Kept] = []
    token = _records.set((*_records.get(), record))
    try:
        yield record
    finally:
        _records.reset(token)


def copies_kept_by(write: Callable[..., object], /, *arguments: object, **keywords: object) -> list[Kept]:
    """Call a writer and return the copies that it kept: `recording_copies` for another thread or process."""
    with recording_copies() as record:
        write(*arguments, **keywords)
    return record


def newly_kept() -> list[Kept]:
    """Take the copies off the list of the innermost `recording_copies` block, to tell the user of them now."""
    records = _records.get()
    if not records:
        return []
    kept = records[-1].copy()
    records[-1].clear()
    return kept


def write_atomically(path: PathLike, data: bytes | str, own_versions: Collection[str] = ()) -> None:
    """Write a whole file, as `replacing` does. Text is written as UTF-8, with its line endings as they are."""
    with replacing(path, own_versions) as draft:
        draft.write_bytes(data.encode() if isinstance(data, str) else data)


@contextmanager
def replacing(path: PathLike, own_versions: Collection[str] = ()) -> Iterator[Path]:
    """Gives an empty draft to write, which takes the place of `path` if the block ends without an error.

    `own_versions` are the fingerprints of earlier versions of the very work that is being saved, of which no copy is
    kept. Raises `FileError`, and then the file is as it was.
    """
    target = check_writable(path, own_versions)
    with _explaining_errors(path):
        remove_abandoned_drafts(target.parent)
        with draft_of(target) as draft:
            yield draft
            if target.exists():
                old = _once_free(path, lambda: backups.content_of(target))
                is_own = backups.fingerprint(old) in own_versions
                if not is_own and backups.loses_labyrinth(old, backups.content_of(draft)):
                    _keep_copy(path, target)
            _move_into_place(path, draft, target)


def keep_labyrinth(path: PathLike) -> Kept | None:
    """Keep the copy ahead of the write, for a writer in another process that cannot report it. Raises `FileError`."""
    target = check_writable(path)
    with _explaining_errors(path):
        if target.exists() and backups.loses_labyrinth(_once_free(path, lambda: backups.content_of(target))):
            return _keep_copy(path, target)
    return None


def check_writable(path: PathLike, own_versions: Collection[str] = ()) -> Path:
    """Raise `FileError` if `path` may not be written, and else return the real file, so that a link stays a link."""
    with _explaining_errors(path):
        target = Path(os.path.realpath(path))
        try:
            mode = Path(path).stat().st_mode
        except FileNotFoundError:
            target.parent.stat()  # Raises if the folder is missing too.
            return target
        if not stat.S_ISREG(mode):
            raise _refusal(path, "it is a folder" if stat.S_ISDIR(mode) else "it is not a file")
        # Renaming would get round a read-only mark.
        if not os.access(path, os.W_OK):
            raise _refusal(path, "it is read-only")
        if backups.is_named_as_copy(target):
            content = backups.content_of(target)
            if backups.fingerprint(content) not in own_versions and backups.loses_labyrinth(content):
                raise _refusal(path, "it is the kept copy of a labyrinth; choose another name")
        return target


def _move_into_place(path: PathLike, draft: Path, target: Path) -> None:
    with _once_free(path, lambda: draft.open("rb+")) as written:
        os.fsync(written.fileno())
    if target.exists():
        draft.chmod(stat.S_IMODE(target.stat().st_mode))
    _once_free(path, lambda: draft.replace(target))


def _keep_copy(path: PathLike, target: Path) -> Kept:
    content = _once_free(path, target.read_bytes)
    copy = backups.existing_copy(target, content)
    if copy is None:
        copy = backups.claim_copy(target)
        try:
            with draft_of(copy) as draft:
                draft.write_bytes(content)
                _move_into_place(path, draft, copy)
        except BaseException:
            copy.unlink()
            raise
    # The copy is named as the user spelt the file, unless a link leads to another folder.
    shown = copy if Path(path).is_symlink() else Path(path).with_name(copy.name)
    kept = Kept(os.fspath(path), str(shown))
    for record in _records.get():
        record.append(kept)
    return kept


def _once_free(path: PathLike, step: Callable[[], Result]) -> Result:
    """Take a step that Windows denies while another program has the file open, trying again for a second."""
    for pause in _PAUSES_WHILE_IN_USE:
        with suppress(PermissionError):
            return step()
        time.sleep(pause)
    try:
        return step()
    except PermissionError:
        cause = "another program, such as a viewer, has it open, or it is another user's"
        raise _refusal(path, f"{cause}; close that program and try again, or choose another name") from None


@contextmanager
def _explaining_errors(path: PathLike) -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, NotADirectoryError):
        raise _refusal(path, "its folder does not exist") from None
    except OSError as error:
        if error.errno == errno.ELOOP:
            raise _refusal(path, "its symbolic links run in a loop") from None
        raise FileError(f"{path}: cannot be written: {(error.strerror or str(error)).lower()}") from None


def _refusal(path: PathLike, reason: str) -> FileError:
    return FileError(f"{path}: cannot be written, because {reason}")
