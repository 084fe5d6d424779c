"""The one way in which a file is written: whole, or not at all."""

import contextlib
import os
import stat
from collections.abc import Iterator
from pathlib import Path

from minotaurus.errors import FileError

PathLike = str | os.PathLike[str]


def write_atomically(path: PathLike, data: bytes | str) -> None:
    """Text is written as UTF-8, with its line endings as they are."""
    with replacing(path) as draft:
        draft.write_bytes(data.encode() if isinstance(data, str) else data)


@contextlib.contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """An empty draft beside `path` and with its suffix, which takes its place if the block ends without an error."""
    try:
        # Following links keeps a link a link.
        target = Path(os.path.realpath(path))
        permissions = _permissions(Path(path))
        draft = target.with_name(f".minotaurus-{os.urandom(6).hex()}{target.suffix}")
        draft.touch(exist_ok=False)
        try:
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            if permissions is not None:
                draft.chmod(permissions)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except FileNotFoundError:
        raise FileError(f"{path}: cannot be written, because its folder does not exist") from None
    except OSError as error:
        raise FileError(f"{path}: cannot be written: {(error.strerror or str(error)).lower()}") from None


def _permissions(path: Path) -> int | None:
    """Those of the file that is there now. Renaming would get round a read-only mark, so that is checked here."""
    if not path.exists():
        return None
    if not path.is_file():
        raise FileError(f"{path}: cannot be written, because it is {'a folder' if path.is_dir() else 'not a file'}")
    if not os.access(path, os.W_OK):
        raise FileError(f"{path}: cannot be written, because it is read-only")
    return stat.S_IMODE(path.stat().st_mode)
