"""The one way in which a file is written: whole or not at all, and never at the cost of somebody's work."""

import errno
import os
import re
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from minotaurus.errors import FileError

PathLike = str | os.PathLike[str]

_DRAFT = re.compile(r"\.minotaurus-[0-9a-f]{12}(\.[^.]*)?")
_COPY = re.compile(r"(.*)\.old-([0-9]{1,9})(\.[^.]*)?", re.DOTALL)
_LONGEST_STEM = 50
"""In characters of up to four bytes, so that a copy's name is never too long."""


class Kept(NamedTuple):
    file: str
    copy: str

    def __str__(self) -> str:
        return f"The labyrinth that was in {self.file} is kept as {self.copy}."


_keeping: ContextVar[tuple[Callable[[Path], bool], list[Kept]] | None] = ContextVar("keeping", default=None)


@contextmanager
def keeping(is_work: Callable[[Path], bool]) -> Iterator[list[Kept]]:
    """Within the block, a file that `is_work` is copied before it is replaced. Gives the list of those copies."""
    kept: list[Kept] = []
    token = _keeping.set((is_work, kept))
    try:
        yield kept
    finally:
        _keeping.reset(token)


def newly_kept() -> list[Kept]:
    """Takes the copies made so far off that list, for telling the user."""
    kept = keeper[1] if (keeper := _keeping.get()) else []
    return [kept.pop(0) for _ in range(len(kept))]


def write_atomically(path: PathLike, data: bytes | str) -> None:
    """Text is written as UTF-8, with its line endings as they are."""
    with replacing(path) as draft:
        draft.write_bytes(data.encode() if isinstance(data, str) else data)


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """An empty draft beside `path` and with its suffix, which takes its place if the block ends without an error."""
    target = check_writable(path)
    with _explaining(path):
        _sweep(target.parent)
        with _draft_of(target) as draft:
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
                if (keeper := _keeping.get()) and keeper[0](target) and target.read_bytes() != draft.read_bytes():
                    keeper[1].append(keep(path))
            draft.replace(target)


def check_writable(path: PathLike) -> Path:
    """The file that writing to `path` would replace. Following links keeps a link a link."""
    with _explaining(path):
        target = Path(os.path.realpath(path))
        try:
            mode = Path(path).stat().st_mode
        except FileNotFoundError:
            target.parent.stat()
            return target
        if not stat.S_ISREG(mode):
            raise _refusal(path, "it is a folder" if stat.S_ISDIR(mode) else "it is not a file")
        # Renaming would get round a read-only mark.
        if not os.access(path, os.W_OK):
            raise _refusal(path, "it is read-only")
        if (keeper := _keeping.get()) and _COPY.fullmatch(target.name) and keeper[0](target):
            raise _refusal(path, "it is the kept copy of a labyrinth; choose another name")
        return target


@contextmanager
def _explaining(path: PathLike) -> Iterator[None]:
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


def keep(path: PathLike) -> Kept:
    """Copy a file that is about to be replaced. The copy is named as the user spelt it, unless a link leads away."""
    with _explaining(path):
        copy = _copy_of(Path(os.path.realpath(path)))
    return Kept(os.fspath(path), str(copy if Path(path).is_symlink() else Path(path).with_name(copy.name)))


def _copy_of(target: Path) -> Path:
    """The copy beside it, NAME.old-1.toml and so on, that holds the same bytes; made if there is none."""
    data = target.read_bytes()
    stem = target.stem[:_LONGEST_STEM]
    number = 0
    for name in os.listdir(target.parent):  # noqa: PTH208
        if (found := _COPY.fullmatch(name)) and (found[1], found[3] or "") == (stem, target.suffix):
            number = max(number, int(found[2]))
            copy = target.with_name(name)
            if stat.S_ISREG(copy.lstat().st_mode) and copy.stat().st_size == len(data) and copy.read_bytes() == data:
                return copy
    while True:
        number += 1
        copy = target.with_name(f"{stem}.old-{number}{target.suffix}")
        # Claiming the name first keeps two runs at once from sharing it.
        with suppress(FileExistsError):
            copy.touch(stat.S_IMODE(target.stat().st_mode) | stat.S_IWUSR, exist_ok=False)
            break
    try:
        write_atomically(copy, data)
    except BaseException:
        copy.unlink()
        raise
    return copy


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    """It is locked while in use. The system lifts the lock of a writer that is killed, and so gives it to `_sweep`."""
    while True:
        draft = target.with_name(f".minotaurus-{os.urandom(6).hex()}{target.suffix}")
        try:
            with draft.open("xb") as held:
                if _lock(held.fileno()) is False or not draft.exists():
                    continue
                if sys.platform == "win32":  # An open file cannot be renamed there.
                    held.close()
                yield draft
                return
        finally:
            with suppress(OSError):
                draft.unlink()


def _sweep(folder: Path) -> None:
    """Remove the drafts that killed writers left. Where nothing can be locked, those are the ones an hour old."""
    with suppress(OSError):
        for name in filter(_DRAFT.fullmatch, os.listdir(folder)):  # noqa: PTH208
            with suppress(OSError):
                if stat.S_ISREG((status := (draft := folder / name).lstat()).st_mode):
                    with draft.open("rb") as held:
                        if locked := _lock(held.fileno()):
                            draft.unlink()
                    if locked is None and status.st_mtime < time.time() - 3600:
                        draft.unlink()


def _lock(descriptor: int) -> bool | None:
    """Whether the lock was free; None if the system or the disk has no locks."""
    if sys.platform == "win32":
        return None
    import fcntl

    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return False if isinstance(error, BlockingIOError) else None
    return True
