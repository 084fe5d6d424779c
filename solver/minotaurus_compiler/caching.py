"""Where object files are kept, and the lock that lets one process make each."""

import atexit
import hashlib
import os
import shutil
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

_STALE_SECONDS = 20
"""A compiler touches its lock file every second, so one that is this old was left by a dead process."""
_CHECKSUM_BYTES = 32
_FILES_KEPT = 8
"""Of one name in one folder. Several copies of the program, and several computers, may share a cache."""


@cache
def folders() -> list[Path]:
    """The user's cache; then the place that `./run` fills, which holds for any user of a checkout."""
    from platformdirs import user_cache_path

    return [user_cache_path("minotaurus", appauthor=False), Path(__file__).parent / "__pycache__"]


def claim(file_name: str) -> Path | None:
    """Where to compile to, with its lock taken; None while another process is at it."""
    for folder in folders():
        lock = (folder / file_name).with_suffix(".lock")
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            with suppress(FileNotFoundError):
                if abs(time.time() - lock.stat().st_mtime) > _STALE_SECONDS:
                    lock.unlink()
            try:
                lock.touch(exist_ok=False)
            except FileExistsError:
                return None
            return folder / file_name
    folders().append(Path(tempfile.mkdtemp(prefix="minotaurus-")))
    atexit.register(shutil.rmtree, folders()[-1], ignore_errors=True)
    return folders()[-1] / file_name


def store(code: bytes, target: Path) -> None:
    """With a checksum, since running a damaged file would crash."""
    draft = target.with_suffix(f".{os.getpid()}")
    draft.write_bytes(code + hashlib.sha256(code).digest())
    draft.replace(target)
    _remove_least_used(target)


def stored(path: Path) -> bytes | None:
    try:
        content = path.read_bytes()
    except OSError:
        return None
    code = content[:-_CHECKSUM_BYTES]
    checksum = content[-_CHECKSUM_BYTES:]
    return code if hashlib.sha256(code).digest() == checksum else None


def _remove_least_used(newest: Path) -> None:
    """Loading a file touches it. Drafts and locks that dead processes left go the same way."""
    with suppress(OSError):
        alike = newest.parent.glob(f"{newest.name.rpartition('-')[0]}-*")
        for path in sorted(alike, key=lambda path: -path.stat().st_mtime)[_FILES_KEPT:]:
            path.unlink()
