"""The options that say which bricks are at hand."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated

from typer import Option

from minotaurus import FileError, InputError
from minotaurus.design.bricks import Stock
from minotaurus.files.text import MAX_FILE_BYTES, Text

_BRICKS_HELP = 'Bricks besides the boxes: "1x1=4, 1x2=50, border 1x6=2", or a file that lists them so.'


@dataclass(frozen=True, kw_only=True)
class StockOptions:
    boxes: Annotated[
        int, Option("--boxes", metavar="N", help="Boxes of the game that you have; 0 leaves only --bricks.")
    ] = 1
    bricks: Annotated[str | None, Option("--bricks", metavar="LIST", help=_BRICKS_HELP)] = None

    @property
    def files(self) -> list[str]:
        """Those that are read, and so must not be written."""
        return [self.bricks] if self.bricks and ("=" not in self.bricks or _is_file(self.bricks)) else []

    @cached_property
    def stock(self) -> Stock:
        own = _read(self.files[0]) if self.files else self.bricks or ""
        return Stock.of(self.boxes, own)


def _is_file(name: str) -> bool:
    try:
        return Path(name).is_file()
    except OSError:  # A list can be too long for a file's name.
        return False


def _read(name: str) -> str:
    if not _is_file(name):
        raise FileError(f'--bricks: {name} is neither a file nor a list such as "1x1=4, 1x2=50"')
    try:
        with Path(name).open("rb") as file:
            return Text.decode(file.read(MAX_FILE_BYTES + 1)).content
    except (OSError, InputError) as error:
        raise FileError(f"{name}: cannot be read: {getattr(error, 'strerror', None) or error}") from None
