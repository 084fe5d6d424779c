"""The options that say which bricks the user owns. Commands that lay no bricks start sooner without them."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated

from typer import Option

from minotaurus import FileError
from minotaurus.bricks import ANY_COLOUR, SET_NUMBER, BrickList, Stock, load_brick_list

_BRICKS_HELP = (
    'Bricks besides the boxes: "1x1=4, 1x2=50, border 1x6=2", a file that lists them so, '
    "or a list from Rebrickable, BrickLink, BrickStore or Studio."
)
Bricks = Annotated[str | None, Option("--bricks", metavar="LIST", help=_BRICKS_HELP)]


@dataclass(frozen=True, kw_only=True)
class StockOptions:
    """The options that say which bricks the user owns."""

    boxes: Annotated[
        int, Option("--boxes", metavar="N", help="Boxes of the game that you have; 0 leaves only --bricks.")
    ] = 1
    bricks: Bricks = None
    any_colour: Annotated[bool, Option("--any-colour", help="Let --bricks of other colours serve as hedges.")] = False

    @property
    def files(self) -> list[str]:
        """The files that these options read, and which therefore must not be written."""
        if not self.bricks:
            return []
        is_list = "=" in self.bricks or SET_NUMBER.fullmatch(self.bricks)
        return [self.bricks] if not is_list or _is_file(self.bricks) else []

    @cached_property
    def listed(self) -> BrickList:
        """The bricks that `--bricks` gives, in itself or in a file."""
        return _read(self.files[0]) if self.files else BrickList(self.bricks or "")

    @property
    def loose(self) -> str:
        """The bricks besides the boxes, as the text that `Stock.of` reads."""
        return f"{self.listed.text}\n{ANY_COLOUR}" if self.any_colour else self.listed.text

    @property
    def notes(self) -> list[str]:
        """Sentences about what a shop's list holds that cannot be used."""
        notes = list(self.listed.notes(self.any_colour))
        if self.listed.other_colours and not self.any_colour:
            notes.append("With --any-colour, bricks of other colours serve as hedges.")
        return notes

    @property
    def stock(self) -> Stock:
        """All the bricks: the boxes and the loose ones."""
        return Stock.of(self.boxes, self.loose)


def _is_file(name: str) -> bool:
    try:
        return Path(name).is_file()
    except OSError:  # A list can be too long for a file's name.
        return False


def _read(name: str) -> BrickList:
    if not _is_file(name):
        raise FileError(f'--bricks: {name} is neither a file nor a list such as "1x1=4, 1x2=50"')
    return load_brick_list(name)
