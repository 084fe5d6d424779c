"""The labyrinths and puzzles that come with the product, by names such as `classic` and `puzzles/first-steps`."""

import os
from functools import cache
from pathlib import Path

import minotaurus_layouts

from minotaurus.errors import FileError
from minotaurus.files.atomic import PathLike
from minotaurus.wording import did_you_mean

SHIPPED_FOLDER = Path(minotaurus_layouts.__file__).parent


def shipped_names(folder: str | None = None) -> list[str]:
    """All names, `classic` first; or those in one folder, where "" is the labyrinths and "puzzles" the puzzles."""
    return [name for name in _all_names() if folder in (None, name.rpartition("/")[0])]


@cache
def _all_names() -> list[str]:
    found = [path.relative_to(SHIPPED_FOLDER).with_suffix("").as_posix() for path in SHIPPED_FOLDER.rglob("*.toml")]
    return sorted(found, key=lambda name: (name != "classic", "/" in name, name))


def find_shipped(name: PathLike) -> Path | None:
    """The shipped file of that name, in any letter case, or None if there is none."""
    wanted = Path(name).as_posix().lower()
    return SHIPPED_FOLDER / f"{wanted}.toml" if wanted in _all_names() else None


def file_named(name: PathLike) -> Path:
    """The file that a FILE argument stands for. A user's own file wins over a shipped one of the same name."""
    # os.path answers False for a name that is too long or has a NUL in it, where pathlib may raise.
    exists = os.path.exists(name)  # noqa: PTH110
    is_folder = os.path.isdir(name)  # noqa: PTH112
    if exists and not is_folder:
        return Path(name)
    if shipped := find_shipped(name):
        return shipped
    if is_folder:
        raise FileError(f"{name}: this is a folder, not a file")
    beside = [f"{name}.toml"] if os.path.isfile(f"{name}.toml") else []  # noqa: PTH113
    raise FileError(
        f"{name}: there is no such file or shipped layout{did_you_mean(str(name), beside or shipped_names())}"
    )


def is_shipped(path: PathLike) -> bool:
    """Whether a resolved path is one of the product's own files."""
    return Path(os.path.realpath(path)).is_relative_to(SHIPPED_FOLDER.resolve())
