"""The places where a brick could lie in a repaired design."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from minotaurus.board.bitboard import bits, union
from minotaurus.bricks.shapes import footprints
from minotaurus.design.repairing.draft import Draft
from minotaurus.work.control import Control


class Placement(NamedTuple):
    """A brick of some shape, such as "1x3", on these cells."""

    shape: str
    cells: tuple[int, ...]


def placements(
    draft: Draft, hedges: int, spare: int, bricks: Mapping[str, int], control: Control
) -> Iterator[Placement]:
    """Each place for one of the bricks that lies on some of these hedges, and otherwise on `spare` cells."""
    room = hedges | spare
    for shape, count in bricks.items():
        if not count:
            continue
        for footprint in footprints(shape):
            steps = [down * draft.board.stride + across for down, across in footprint]
            firsts = union(hedges >> step for step in steps)
            for step in steps:
                firsts &= room >> step
            for first in bits(firsts):
                control.check()
                yield Placement(shape, tuple(first + step for step in steps))
