"""The small *figures* that the classic labyrinth is made of, such as hooks, tees and cups, in every size and turn."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from minotaurus.board.bitboard import union

BAR = "bar"
HOOK = "hook"
TEE = "tee"
CROSS = "cross"
CUP = "cup"
STEP = "step"
CHAIR = "chair"
COMB = "comb"

Figure = tuple[int, int]
"""A mask, and the number of the cell in it that is to lie where two guide lines cross."""


@cache
def figures_of(family: str, gap: int, stride: int) -> tuple[Figure, ...]:
    """Every figure of a family that suits corridors `gap` wide, for a bitboard with this stride."""
    origin = 3 * (gap + 2) * (stride + 1)
    found = set()
    for along, aside in (1, stride), (stride, 1):
        for forward, left in product((along, -along), (aside, -aside)):
            for lines in _drawings(family, gap):
                cells = [origin + ahead * forward + beside * left for ahead, beside in _spaces_on(lines)]
                found.add(union(1 << cell for cell in cells))
    return tuple((mask, origin) for mask in sorted(found))


_Line = tuple[int, int, int]
"""A line across a figure's spine: how far along the spine it is, and from where to where it runs."""


def _drawings(family: str, gap: int) -> Iterator[list[_Line]]:
    """Each figure as the lines that cross its spine. The spine runs from the first of them to the last."""
    pitch = gap + 1
    arms = (gap, pitch) if gap > 1 else (pitch, 2 * pitch)
    # Guide lines are a pitch apart, except near the middle of the board.
    spines = range(pitch, 2 * pitch + 2)
    if family == BAR:
        for before, after in product(range(2), range(1, spines.stop)):
            yield [(-before, 0, 0), (after, 0, 0)]
    for arm, other in product(arms, arms):
        if family == HOOK:
            yield [(0, 0, arm), (other, 0, 0)]
            yield [(0, 0, arm), (other + pitch, 0, 0)]
        elif family == TEE:
            yield [(0, -arm, arm), (other, 0, 0)]
        elif family == CROSS:
            yield [(-other, 0, 0), (0, -arm, arm), (other, 0, 0)]
        elif family == CUP:
            yield from ([(0, 0, arm), (spine, 0, other)] for spine in spines)
        elif family == STEP:
            yield [(0, 0, arm), (pitch, -other, 0)]
        elif family == CHAIR:
            yield [(0, -other, arm), (pitch, 0, arm)]
        elif family == COMB:
            yield [(0, 0, arm), (pitch, 0, other), (2 * pitch, 0, arm)]
            yield from ([(-other, 0, 0), (0, 0, arm), (spine, 0, arm), (spine + other, 0, 0)] for spine in spines)


def _spaces_on(lines: list[_Line]) -> Iterator[tuple[int, int]]:
    """The spaces of a figure, each as how far along the spine and how far beside it."""
    for ahead in range(lines[0][0], lines[-1][0] + 1):
        yield ahead, 0
    for ahead, first, last in lines:
        for beside in range(first, last + 1):
            yield ahead, beside
