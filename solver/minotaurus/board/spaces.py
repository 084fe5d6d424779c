"""Spaces, walls, passages and teams, and how they are written."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple, Self, TypeVar

from minotaurus.errors import InputError, check_type

TEAMS = ("red", "blue", "yellow", "white")

_SPACE = re.compile(r"([A-Z]{1,3})([1-9][0-9]{0,3})")


def parse_team(text: str) -> str:
    """A team's name in lower case. Anything else raises `InputError`."""
    team = str(text).strip().lower()
    if team not in TEAMS:
        raise InputError(f"{text!r} is not a team; the teams are red, blue, yellow and white")
    return team


@cache
def column_name(column: int) -> str:
    """The letters of a column counted from 0, as in a spreadsheet. Left of the board they are -A, -B and so on."""
    if column < 0:
        return f"-{column_name(-column - 1)}"
    rest, letter = divmod(column, 26)
    return (column_name(rest - 1) if rest else "") + chr(ord("A") + letter)


@cache
def _column_named(letters: str) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


class Space(NamedTuple):
    """One stud, counted from 0 at the top left. Spaces sort in reading order."""

    row: int
    column: int

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads a space such as "B2", in any letter case."""
        match = _SPACE.fullmatch(str(text).strip().upper())
        if not match:
            raise InputError(f"{text!r} is not a space; write a column and a row, such as B2 or AE31")
        return cls(int(match[2]) - 1, _column_named(match[1]))

    def neighbours(self) -> tuple["Space", ...]:
        """The four adjacent spaces, whether or not a board has them."""
        row, column = self
        return Space(row - 1, column), Space(row, column - 1), Space(row, column + 1), Space(row + 1, column)

    def __str__(self) -> str:
        return f"{column_name(self.column)}{self.row + 1}"


class Wall(NamedTuple):
    """A grey wall on two adjacent spaces, the upper or left one first."""

    first: Space
    second: Space

    @classmethod
    def between(cls, one: Space, other: Space) -> Self:
        """The wall on two adjacent spaces, given in either order."""
        if other not in one.neighbours():
            raise InputError(f"a wall covers two adjacent spaces, and {one} is not next to {other}")
        return cls(min(one, other), max(one, other))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads a wall such as "K12/L12"."""
        halves = str(text).split("/")
        if len(halves) != 2:
            raise InputError(f"{text!r} is not a wall; write its two spaces, such as K12/L12")
        return cls.between(Space.parse(halves[0]), Space.parse(halves[1]))

    @property
    def across(self) -> bool:
        """Whether it lies along a row, and not down a column."""
        return self.first.row == self.second.row

    def __str__(self) -> str:
        (top, left), (bottom, right) = self
        return f"{column_name(left)}{top + 1}/{column_name(right)}{bottom + 1}"


class Passage(NamedTuple):
    """A secret passage, by its two mouths in reading order."""

    first: Space
    second: Space

    @classmethod
    def between(cls, one: Space, other: Space) -> Self:
        """The passage with these two mouths, given in either order."""
        return cls(min(one, other), max(one, other))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads a passage such as "B16/AE16"."""
        mouths = str(text).split("/")
        if len(mouths) != 2:
            raise InputError(f"{text!r} is not a passage; write its two mouths, such as B16/AE16")
        return cls.between(Space.parse(mouths[0]), Space.parse(mouths[1]))

    def __str__(self) -> str:
        return f"{self.first}/{self.second}"


Marking = TypeVar("Marking", Space, Wall, Passage)


def parse_all(kind: type[Marking], values: Iterable[object]) -> frozenset[Marking]:
    """Spaces, walls or passages, given as such or in the notation."""
    if isinstance(values, frozenset) and set(map(type, values)) <= {kind}:
        return values
    return frozenset(kind.parse(str(value)) for value in items_of(values, f"the {kind.__name__.lower()}s"))


def items_of(values: Iterable[object], name: str) -> Iterable[object]:
    """A list, or text split by spaces or commas."""
    check_type(name, values, Iterable, "a list, or text")
    return values.replace(",", " ").split() if isinstance(values, str) else values
