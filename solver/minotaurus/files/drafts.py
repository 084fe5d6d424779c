"""The hidden draft in which a file is written before it takes its place.

Each draft has a lock file, which its writer holds. The system lifts the lock of a writer that is killed, so a draft
whose lock is free has been abandoned, and the next writer in that folder removes it.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_DRAFT_OR_LOCK = re.compile(r"(?P<stem>\.minotaurus-[0-9a-f]{12})(-lock|\.[^.]*)?")


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """An empty file beside `target` and with its suffix. It is removed after the block, unless it has been renamed."""
    from filelock import FileLock  # Slow to import, and reading does without it.

    stem = f".minotaurus-{os.urandom(6).hex()}"
    draft = target.with_name(stem + target.suffix)
    lock = FileLock(target.with_name(f"{stem}-lock"))
    # A disk that has no locks must still take the file.
    with suppress(OSError, NotImplementedError):
        lock.acquire()
    try:
        draft.touch(exist_ok=False)
        yield draft
    finally:
        _remove(draft)
        lock.release()
        _remove(Path(lock.lock_file))


def remove_abandoned_drafts(folder: Path) -> None:
    """Remove what killed writers have left in the folder. A draft that is in use stays."""
    from filelock import FileLock

    try:
        names = os.listdir(folder)  # noqa: PTH208
    except OSError:
        return
    for name in names:
        if found := _DRAFT_OR_LOCK.fullmatch(name):
            lock_file = folder / f"{found['stem']}-lock"
            # filelock's Timeout, for a lock that is held, is an OSError too.
            with suppress(OSError, NotImplementedError):
                with FileLock(lock_file, blocking=False):
                    _remove(folder / name)
                _remove(lock_file)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
