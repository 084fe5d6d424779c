"""A board as it is seen from another side of the table. Only the picture turns: every space keeps its name."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, Self, TypeVar, cast

from PySide6.QtGui import QTransform

from minotaurus.board import Layout, Passage, Space, Wall
from minotaurus.game import Move, Position, Turn

Place = TypeVar("Place")


class Turning(NamedTuple):
    """So many quarter turns, clockwise, of a board of this size. Its methods say where things then appear."""

    quarters: int
    width: int
    height: int

    @property
    def is_sideways(self) -> bool:
        """Whether the board's rows run down the screen."""
        return self.quarters % 2 == 1

    @property
    def back(self) -> Self:
        """The turning that undoes this one. Its size is the board's as it appears."""
        width, height = (self.height, self.width) if self.is_sideways else (self.width, self.height)
        return type(self)(-self.quarters % 4, width, height)

    @property
    def transform(self) -> QTransform:
        """For points, in units of one space."""
        shift = [(0, 0), (self.height, 0), (self.width, self.height), (0, self.width)][self.quarters]
        return QTransform().translate(*shift).rotate(90 * self.quarters)

    def space(self, space: Space) -> Space:
        """Where a space appears."""
        row, column = space
        from_bottom = self.height - 1 - row
        from_right = self.width - 1 - column
        return Space(*[space, (column, from_bottom), (from_bottom, from_right), (from_right, row)][self.quarters])

    def place(self, place: Place) -> Place:
        """Where a space or a wall appears. Any other place, such as "start", stays what it is."""
        if isinstance(place, Wall):
            return cast(Place, Wall.between(*map(self.space, place)))
        return cast(Place, self.space(place)) if isinstance(place, Space) else place

    def position(self, position: Position) -> Position:
        """The position as it appears, so that bricks and figures can be drawn standing up."""
        return _turned_position(self, position) if self.quarters else position

    def turn(self, turn: Turn) -> Turn:
        """A turn's move and path as they appear."""
        move = Move(self.place(turn.move.origin), self.place(turn.move.destination))
        return replace(turn, move=move, path=tuple(map(self.space, turn.path)))


@lru_cache(maxsize=2)
def _turned_position(turning: Turning, position: Position) -> Position:
    return replace(
        position,
        layout=_turned_layout(turning, position.layout),
        heroes={team: tuple(map(turning.place, places)) for team, places in position.heroes.items()},
        minotaurs=tuple(map(turning.place, position.minotaurs)),
        walls=frozenset(map(turning.place, position.walls)),
    )


@lru_cache(maxsize=2)
def _turned_layout(turning: Turning, layout: Layout) -> Layout:
    rows = layout.rows
    for _ in range(turning.quarters):
        rows = tuple(map("".join, zip(*reversed(rows), strict=True)))
    turned = Layout(
        rows,
        passages=frozenset(Passage.between(*map(turning.space, passage)) for passage in layout.passages),
        shelters=frozenset(map(turning.space, layout.shelters)),
    )
    # Passages are numbered in reading order, but must keep the numbers and colours that they have on the real board.
    vars(turned)["passage_numbers"] = {turning.space(at): number for at, number in layout.passage_numbers.items()}
    return turned
