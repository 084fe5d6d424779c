"""Opening and saving a project."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from minotaurus.board.layout import MIN_SIDE, Layout
from minotaurus.errors import FileError, IllegalMoveError, InputError, InvalidPositionError, check_type
from minotaurus.files import shipped
from minotaurus.files.atomic import Kept, PathLike, check_writable, keep, keeping, write_atomically
from minotaurus.files.drawings import Drawing
from minotaurus.files.embedded import can_carry_design, carried_design
from minotaurus.files.grids import ForeignSignsError, read_grid_file
from minotaurus.files.project import Project, as_project
from minotaurus.files.text import MAX_FILE_BYTES, Text
from minotaurus.files.toml_reader import LineError, is_labyrinth, is_toml, read_toml
from minotaurus.game.position import Position
from minotaurus.wording import shorten

MAX_MAZE_BYTES = 64 * 1024 * 1024

_IMPORT_ADVICE = "A maze in other signs or forms is read by 'minotaurus import --guess'"


class NeedsImportError(FileError):
    """The file may be a maze in other signs."""


def load(path: PathLike) -> Project:
    """Open a TOML file, a plain grid, the Workshop's own PNG, PDF or SVG, or a shipped layout such as "classic".

    Raises `FileError`. A design that breaks the rules opens, so that it can be mended; a game with an
    illegal move does not.
    """
    path = checked_path(path, 'a path or a shipped name, such as "classic"')
    data = read_bytes(path)
    try:
        with blaming(path):
            project = carried_design(read_maze_bytes(path)) if can_carry_design(data) else None
        project = project or loads(data, path)
    except NeedsImportError:
        raise
    except FileError as refusal:
        from minotaurus.importing.mazes import may_hold_maze

        if not may_hold_maze(read_bytes(path, MAX_MAZE_BYTES) if len(data) > MAX_FILE_BYTES else data):
            raise
        # What is wrong with a grid is worth knowing; what is wrong with code as TOML, or a picture as text, is not.
        cause = (
            refusal
            if "grid" in str(refusal).removeprefix(path) and b"\0" not in data
            else f"{path}: this is no labyrinth as it stands"
        )
        raise NeedsImportError(f"{cause}. {_IMPORT_ADVICE}") from None
    with blaming(path):
        _replay(project)
    return project


def loads(data: bytes | str, name: str = "the text") -> Project:
    """Read what a file holds, without replaying its game. `name` is what errors call it."""
    source = data.encode("utf-8", "replace") if isinstance(data, str) else data
    with blaming(name):
        return replace(_read(Text.decode(source).content), source=source)


def dumps(project: Project) -> bytes:
    """The project as TOML, in the form of the file that it came from."""
    from minotaurus.files import toml_writer  # tomlkit is slow to import, and reading does without it.

    if not holds_toml(project.source):
        return Text(toml_writer.new_toml(project)).encode()
    text = Text.decode(project.source)
    before = read_toml(text.content)
    if not toml_writer.changed_keys(before, project):
        return project.source
    return replace(text, content=toml_writer.edited_toml(text.content, before, project)).encode()


def save(project: Project | Layout | Position, path: PathLike) -> None:
    """Write the project as TOML, atomically, keeping the comments of the file it came from. Raises `FileError`.

    It writes nothing that `load` would refuse, and never puts TOML in the place of a plain grid.
    """
    check_type("save's first argument", project, Project | Layout | Position, "the project, with the path after it")
    project = as_project(project)
    path = checked_path(path, 'a path such as "mine.toml"')
    if not can_save_to(path):
        if project.source and _bytes_at(path) == project.source and loads(project.source) == project:
            return
        raise FileError(f"{path}: this is not a TOML file; save as {Path(path).stem}.toml, which can hold everything")
    with blaming(f"{path} was not saved"):
        _replay(project)
        data = dumps(project)
        _read(Text.decode(data).content)
    write_atomically(path, data)


def keeping_labyrinths() -> AbstractContextManager[list[Kept]]:
    """Commands write within this, so that no output takes the place of a labyrinth's only copy."""
    return keeping(_holds_labyrinth)


def keep_labyrinth(path: Path) -> Kept | None:
    """The same for one file, where another process or a library is to write it."""
    with keeping_labyrinths():
        return keep(path) if check_writable(path).exists() and _holds_labyrinth(path) else None


def can_save_to(path: PathLike) -> bool:
    """False for a spreadsheet's name, or a file such as a plain grid that is TOML neither by name nor by content."""
    suffix = Path(path).suffix.lower()
    if suffix in (".toml", ".csv", ".tsv"):
        return suffix == ".toml"
    present = _bytes_at(path)
    return not present or holds_toml(present)


def read_bytes(path: PathLike, most: int = MAX_FILE_BYTES) -> bytes:
    """A file or shipped layout, read no further than is needed to tell that it is too large."""
    try:
        with shipped.resolve(path).open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise FileError(f"{path}: cannot be read: {(error.strerror or str(error)).lower()}") from None


def read_maze_bytes(path: PathLike) -> bytes:
    if len(data := read_bytes(path, MAX_MAZE_BYTES)) > MAX_MAZE_BYTES:
        raise FileError(f"{path}: the file is larger than the limit of {MAX_MAZE_BYTES >> 20} MB")
    return data


def read_text(path: PathLike) -> str:
    with blaming(str(path)):
        return Text.decode(read_bytes(path)).content


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Turns a fault in a file's content into a `FileError` that names the file."""
    try:
        yield
    except ForeignSignsError as error:
        raise NeedsImportError(f"{name}: {shorten(str(error))}. {_IMPORT_ADVICE}") from None
    except (InputError, IllegalMoveError) as error:
        line = f", line {error.line}" if isinstance(error, LineError) and error.line else ""
        raise FileError(f"{name}{line}: {shorten(str(error))}") from None


def checked_path(path: PathLike, wanted: str) -> str:
    check_type("path", path, str | bytes | os.PathLike, wanted)
    if not (name := os.fsdecode(path)) or "\0" in name:
        raise FileError(f"{name!r}: there is no such file, and none can have that name")
    return name


def _read(content: str) -> Project:
    return read_toml(content) if is_toml(content) else read_grid_file(content)


def _replay(project: Project) -> None:
    # Misplaced pieces are for `check` to report.
    with suppress(InvalidPositionError):
        project.position()


def _bytes_at(path: PathLike) -> bytes:
    with suppress(OSError):
        if Path(path).is_file():
            return read_bytes(path)
    return b""


def holds_toml(data: bytes) -> bool:
    try:
        return not can_carry_design(data) and is_toml(Text.decode(data).content)
    except InputError:
        return False


def _holds_labyrinth(path: Path) -> bool:
    """Also a damaged one, one from a later release, and a maze in other signs."""
    try:
        content = Text.decode(data := read_bytes(path)).content
        if can_carry_design(data):
            return False
        if is_toml(content):
            return is_labyrinth(content) or "grid" in content.lower()
        with suppress(InputError):
            return bool(read_grid_file(content))
        drawing = Drawing.read(content)
    except InputError:
        return False
    counts = list(drawing.signs.values())
    return min(len(drawing.cells), len(drawing.cells[0])) >= MIN_SIDE and sum(counts[:3]) > 0.75 * sum(counts)
