"""A maze as a reader finds it: a grid of cells, each with one of the maze's own signs, and what those can mean."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from minotaurus.board.layout import AREA, BLOCK, GREEN, HEDGE, OFF_BOARD, TEMPLE, WALL_ACROSS, WALL_DOWN
from minotaurus.board.spaces import Space
from minotaurus.errors import InputError
from minotaurus.files.project import Project, Setup

BLANK = " "
NOTHING = "nothing"
"""The sign of a place that a short row does not reach."""
MAX_SIGNS = 40
MAX_SPACES = 401
"""Along a side. It is more than a board has, since a maze can be cut down to a baseplate."""
MAX_CELL_WIDTH = 4
"""The most characters that one space takes in a text."""

ANY_WALL = "/"
"""Stands for half a wall that may lie either way, until the halves are paired off."""
MEANINGS = {
    "green": GREEN,
    "hedge": HEDGE,
    "wall": ANY_WALL,
    "wall-across": WALL_ACROSS,
    "wall-down": WALL_DOWN,
    "temple": TEMPLE,
    "off-board": OFF_BOARD,
    **{f"{team}-block": sign for team, sign in BLOCK.items()},
    **{f"{team}-area": sign for team, sign in AREA.items()},
    "start": GREEN,
    "goal": GREEN,
}
"""What a sign can mean, and what it becomes in the grid. A start and a goal say where a block and the temple go."""
OWN_MEANINGS = {sign: meaning for meaning, sign in reversed(MEANINGS.items()) if sign != ANY_WALL}
"""What each of the Workshop's own signs means."""
SOLID = ("hedge", "off-board")
"""The meanings through which no way leads."""

Point = tuple[float, float]


class UnreadableError(InputError):
    """A picture was read so poorly that the result is not offered."""

    @classmethod
    def because(cls, cause: str, advice: str) -> Self:
        """The error that names the cause, and tells the user what to do."""
        return cls(f"I could not read this: {cause}. {advice}")


class NoGridError(UnreadableError):
    """A picture has no regular grid. It may still be a freehand drawing."""


class Framing(NamedTuple):
    """Where a maze lies in a picture, as far as the user says so or a reader has found it."""

    corners: tuple[Point, ...] = ()
    """In pixels, clockwise from the top left."""
    size: tuple[int, int] | None = None
    """In spaces, across and down."""
    edges: tuple[tuple[float, ...], ...] = ()
    """The edges of the columns and those of the rows, as shares of the way between the corners."""


@dataclass(frozen=True)
class Drawing:
    """One grid that was found in a file. A sign is any text: a character, a number, a word or a colour's name."""

    cells: tuple[tuple[str, ...], ...]
    title: str = ""
    notes: tuple[str, ...] = ()
    """Sentences on how it was read, where there was more than one way."""
    form: str = ""
    """What it was read as: "a Tiled map"."""
    name: str = ""
    """What tells it from the other grids of its file: a layer, a sheet or a variable."""
    layers: tuple[str, ...] = ()
    """The names of all the grids of its file, the likeliest first."""
    meanings: Mapping[str, str] = field(default_factory=dict)
    """A reader gives those that its format settles, and `guessing` adds the rest."""
    guessed_signs: tuple[str, ...] = ()
    """The signs whose meaning is only a guess, about which the user may be asked."""
    doubts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Those of the notes that are about such guesses, each with the signs that it is about."""
    leanings: Mapping[str, float] = field(default_factory=dict)
    """How strongly the file suggests that a sign is a hedge (above 0) or green (below). This overrides custom."""
    likeness: float = 1.0
    """How much like a maze it is, for choosing among the grids of a file."""
    framing: Framing | None = None
    """Where it lies, if the file is a picture."""
    design: Project | None = None
    """The whole design, if the file is the Workshop's own output."""
    refusal: str = ""
    """Why a grid that was found cannot be read. Such a drawing is no maze, but does not hide the others of its file."""
    is_photograph: bool = False
    """Whether it was read from a photograph of a built board or of a freehand drawing, and so fills the baseplate."""
    is_drawn: bool = False
    """Whether that photograph is of something drawn by hand, which the user may like to see beside the board."""
    unsure: tuple[Space, ...] = ()
    """The spaces that could not be made out clearly."""
    setup: Setup | None = None
    """Where the figures stand, if it shows a game under way."""
    played_on: Project | None = None
    """The labyrinth that the user had open, on which that game may be played."""

    @property
    def width(self) -> int:
        """The number of cells across."""
        return len(self.cells[0])

    @property
    def height(self) -> int:
        """The number of cells down."""
        return len(self.cells)

    @cached_property
    def signs(self) -> dict[str, int]:
        """How often each sign is used, the commonest first."""
        return dict(Counter(cell for row in self.cells for cell in row).most_common())

    def with_notes(self, *notes: str) -> Self:
        """The drawing with more notes after its own."""
        return replace(self, notes=(*self.notes, *notes))

    def with_confirmed(self, meanings: Mapping[str, str]) -> Self:
        """The drawing with the user's own meanings for some signs, and without the doubts that those settle."""
        settled = [note for note, signs in self.doubts.items() if all(sign in meanings for sign in signs)]
        return replace(
            self,
            meanings={**self.meanings, **meanings},
            guessed_signs=tuple(sign for sign in self.guessed_signs if sign not in meanings),
            notes=tuple(note for note in self.notes if note not in settled),
        )


def sign_name(sign: str) -> str:
    """What the user calls a sign: the sign itself, or "blank"."""
    return "blank" if sign == BLANK else sign
