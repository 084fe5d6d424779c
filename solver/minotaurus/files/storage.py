"""Opening and saving a project."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from minotaurus.board.layout import Layout
from minotaurus.errors import FileError, IllegalMoveError, InputError, InvalidPositionError, check_type
from minotaurus.files import shipped
from minotaurus.files.atomic import PathLike, recording_copies, write_atomically
from minotaurus.files.backups import fingerprint
from minotaurus.files.embedded import MAX_PICTURE_BYTES, can_carry_design, carried_design
from minotaurus.files.grids import read_grid_file
from minotaurus.files.project import Project, as_project
from minotaurus.files.text import MAX_FILE_BYTES, Text
from minotaurus.files.toml_reader import LineError, is_labyrinth, is_toml, read_toml
from minotaurus.files.toml_writer import changed_keys, new_toml
from minotaurus.game.position import Position
from minotaurus.wording import shorten

_IMPORT_ADVICE = "A maze in other signs or forms is read by 'minotaurus import --guess'"


class NeedsImportError(FileError):
    """The file is in none of the Workshop's own forms, so it may be a maze that has to be imported."""


_OTHER_FORMATS = {".csv", ".tsv", ".xlsx", ".png", ".jpg", ".jpeg", ".svg", ".pdf", ".dxf", ".ldr", ".json", ".xml"}


def load(path: PathLike) -> Project:
    """Open a TOML file, a plain grid, the Workshop's own PNG, PDF or SVG, or a shipped layout such as "classic".

    Raises `FileError`. A design that breaks the rules opens, so that it can be mended; a game with an
    illegal move does not.
    """
    path = checked_path(path, 'a path or a shipped name, such as "classic"')
    data = read_bytes(path)
    with errors_naming(path):
        project = _load_carried_design(path) if can_carry_design(data) else _load_text(path, data)
        _check_game(project)
    return project


def _load_carried_design(path: str) -> Project:
    design = carried_design(read_large_file(path))
    if design is None:
        raise NeedsImportError(f"{path}: the file carries no labyrinth of the Workshop's. {_IMPORT_ADVICE}")
    return design


def _load_text(path: str, data: bytes) -> Project:
    try:
        return loads(data, path)
    except FileError as refusal:
        try:
            content = Text.decode(data).content
        except InputError:
            content = ""
        if is_labyrinth(content) or not data.strip():
            raise
        if Path(path).suffix.lower() == ".toml":
            if is_toml(content) or not content:
                raise
        elif is_toml(content) or b"\0" in data:
            # What is wrong with code as TOML, or with a photograph as text, would tell the user nothing.
            raise NeedsImportError(f"{path}: this is no labyrinth as it stands. {_IMPORT_ADVICE}") from None
        raise NeedsImportError(f"{refusal}. {_IMPORT_ADVICE}") from None


def loads(data: bytes | str, name: str = "the text") -> Project:
    """Read the content of a TOML file or a plain grid, without replaying its game. `name` is what errors call it."""
    source = data.encode("utf-8", "replace") if isinstance(data, str) else data
    with errors_naming(name):
        content = Text.decode(source).content
        project = read_toml(content) if is_toml(content) else read_grid_file(content)
    return replace(project, source=source)


def dumps(project: Project) -> bytes:
    """The project as TOML, with the comments, encoding and line endings of the file that it came from."""
    if not holds_toml(project.source):
        return Text(new_toml(project)).encode()
    text = Text.decode(project.source)
    before = read_toml(text.content)
    if not changed_keys(before, project):
        return project.source
    from minotaurus.files.toml_editor import edited_toml  # tomlkit is slow to import, and only an edit needs it.

    return replace(text, content=edited_toml(text.content, before, project)).encode()


def save(project: Project | Layout | Position, path: PathLike) -> str | None:
    """Write the project as TOML, whole or not at all, keeping the comments of the file that it came from.

    If the file holds another labyrinth, or has changed since this project was loaded or last saved, that content is
    first kept beside it as NAME.old-1.toml or the like. Returns the name of that copy, or None.

    Raises `FileError`. It writes nothing that `load` would refuse, and never puts TOML in the place of a plain grid.
    """
    check_type("save's first argument", project, Project | Layout | Position, "the project, with the path after it")
    project = as_project(project)
    path = checked_path(path, 'a path such as "mine.toml"')
    if not can_save_to(path):
        if project.source and _bytes_at(path) == project.source and loads(project.source) == project:
            return None
        raise FileError(f"{path}: this is not a TOML file; save as {Path(path).stem}.toml, which can hold everything")
    with errors_naming(f"{path} was not saved"):
        _check_game(project)
        data = dumps(project)
        read_toml(Text.decode(data).content)

    real_path = os.path.realpath(path)
    own_versions = [fingerprint(project.source), project.last_saves.get(real_path, "")]
    with recording_copies() as kept:
        write_atomically(path, data, own_versions)
    project.last_saves[real_path] = fingerprint(data)
    return kept[0].copy if kept else None


def can_save_to(path: PathLike) -> bool:
    """False for a name that promises another format, and for a file such as a plain grid that holds no TOML."""
    suffix = Path(path).suffix.lower()
    if suffix == ".toml" or suffix in _OTHER_FORMATS:
        return suffix == ".toml"
    present = _bytes_at(path)
    return not present or holds_toml(present)


def holds_toml(data: bytes) -> bool:
    """Whether a file's content is meant as TOML, well formed or not."""
    if not data or can_carry_design(data):
        return False
    try:
        return is_toml(Text.decode(data).content)
    except InputError:
        return False


def read_bytes(path: PathLike, limit: int = MAX_FILE_BYTES) -> bytes:
    """The content of a file or a shipped layout, up to one byte past the limit. Raises `FileError`."""
    try:
        with shipped.file_named(path).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise FileError(f"{path}: cannot be read: {(error.strerror or str(error)).lower()}") from None


def read_large_file(path: PathLike) -> bytes:
    """The whole of a file that may be a picture or a workbook. Raises `FileError`, also if it is too large."""
    data = read_bytes(path, MAX_PICTURE_BYTES)
    if len(data) > MAX_PICTURE_BYTES:
        raise FileError(f"{path}: the file is larger than the limit of {MAX_PICTURE_BYTES >> 20} MB")
    return data


@contextmanager
def errors_naming(name: str) -> Iterator[None]:
    """Within the block, a fault in a file's content becomes a `FileError` that names the file and the line."""
    try:
        yield
    except (InputError, IllegalMoveError) as error:
        line = f", line {error.line}" if isinstance(error, LineError) and error.line else ""
        raise FileError(f"{name}{line}: {shorten(str(error))}") from None


def checked_path(path: PathLike, wanted: str) -> str:
    """A caller's path as text. `wanted` says what to pass, for the error if it is no path."""
    check_type("path", path, str | bytes | os.PathLike, wanted)
    name = os.fsdecode(path)
    if not name or "\0" in name:
        raise FileError(f"{name!r}: there is no such file, and none can have that name")
    return name


def _check_game(project: Project) -> None:
    """Raise `IllegalMoveError` if a turn of the game is illegal. Misplaced pieces are for `check` to report."""
    with suppress(InvalidPositionError):
        project.position()


def _bytes_at(path: PathLike) -> bytes:
    with suppress(OSError):
        if Path(path).is_file():
            return read_bytes(path)
    return b""
