"""Where machine code is kept between runs, with the record of a compiler that failed.

For one size class of one program there can be these files, which differ in their endings:

    .o        the machine code, and its checksum
    .lock     held by the process that is compiling it
    .log      what that process printed
    .failed   why it could not be compiled
"""

import hashlib
import os
import stat
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_CHECKSUM_BYTES = 32
_ROOM_NEEDED = 4 * 2**20
"""Bytes: more than any program's machine code takes."""
_BUILDS_KEPT = 16
"""Of one name in one folder. Several copies of the application, and several computers, may share a cache."""
_SECONDS_TO_REMEMBER = 24 * 60 * 60
"""After a failure. Its cause, such as a lack of memory, may have passed by then."""

BESIDE_THE_COMPILER = Path(__file__).parent / "__pycache__"
"""What is kept here serves every user of this copy."""


def folders(application: str, to_write: bool = False) -> Iterator[Path]:
    """The places for an application's machine code, the best first. The last is made only when it is needed."""
    from platformdirs import user_cache_path

    yield user_cache_path(application, appauthor=False)
    yield BESIDE_THE_COMPILER
    with suppress(OSError):
        yield _private_temporary_folder(application, to_write)


def _private_temporary_folder(application: str, to_write: bool) -> Path:
    """What is found in it will be run, so nobody else may be able to write there."""
    if not hasattr(os, "getuid"):
        # Windows gives each user a temporary folder of their own.
        return Path(tempfile.gettempdir(), f"{application}-code")
    folder = Path(tempfile.gettempdir(), f"{application}-code-{os.getuid()}")
    if to_write:
        folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    if not stat.S_ISDIR(status.st_mode) or status.st_uid != os.getuid() or status.st_mode & 0o077:
        raise PermissionError(f"{folder} is not this user's alone")
    return folder


def folder_with_room(application: str) -> Path | None:
    """The first place where machine code could be stored. Trying it out spares a compiler whose work would be lost."""
    for folder in folders(application, to_write=True):
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryFile(dir=folder) as probe:
                probe.write(bytes(_ROOM_NEEDED))
            return folder
    return None


def store(code: bytes, target: Path) -> None:
    """Writes machine code with a checksum, since running a damaged file would crash."""
    draft = target.with_suffix(f".{os.getpid()}")
    try:
        draft.write_bytes(code + hashlib.sha256(code).digest())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    with suppress(OSError):
        _remove_least_used(target)


def stored(path: Path) -> bytes | None:
    """The machine code in a file. None if there is no such file, or if it is damaged, when it is removed."""
    try:
        content = path.read_bytes()
    except OSError:
        return None
    code = content[:-_CHECKSUM_BYTES]
    if hashlib.sha256(code).digest() != content[-_CHECKSUM_BYTES:]:
        # Those who wait for the compiler would keep reading it, and Windows replaces no file that is being read.
        with suppress(OSError):
            path.unlink()
        return None
    with suppress(OSError):
        os.utime(path)
    return code


def _remove_least_used(newest: Path) -> None:
    """Reading machine code touches its file. The files that belong to a build go with it."""
    files = list(newest.parent.glob(f"{newest.name.rpartition('-')[0]}-*"))
    files.sort(key=lambda path: path.stat().st_mtime, reverse=True)
    builds = list(dict.fromkeys(path.stem for path in files))
    for path in files:
        if path.stem in builds[_BUILDS_KEPT:]:
            path.unlink()


def remember_failure(target: Path, details: str) -> None:
    """Keeps why the target could not be compiled, so that the next command does not try again."""
    with suppress(OSError):
        target.with_suffix(".failed").write_text(details, encoding="utf-8")


def has_failed_lately(target: Path) -> bool:
    """Whether `remember_failure` was called for the target within the last day."""
    try:
        return abs(time.time() - target.with_suffix(".failed").stat().st_mtime) < _SECONDS_TO_REMEMBER
    except OSError:
        return False


def is_news(application: str, message: str) -> bool:
    """True only the first time that any process asks about the message, if there is a place to note that."""
    name = f"{hashlib.sha256(os.fsencode(message)).hexdigest()[:16]}.told"
    for folder in folders(application, to_write=True):
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            try:
                (folder / name).touch(exist_ok=False)
            except FileExistsError:
                return False
            return True
    return True
