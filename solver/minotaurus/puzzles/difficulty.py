"""How narrow a solution is. It is a measure of the search tree, and no rating by people."""

import math
from bisect import bisect_right
from collections.abc import Sequence

from minotaurus.puzzles.lines import Step

MOST_BITS_A_TURN = 6
"""A wall has thousands of places, nearly all of which a person dismisses at a glance."""

LEVEL_STARTS = (7, 11, 15, 19)
"""The bits at which levels 2 to 5 begin."""


def bits_to_find(line: Sequence[Step]) -> float:
    """The sum, over the solver's turns of the main line, of log2(legal moves / moves that succeed in time)."""
    odds = [1 / step.share_of_good_moves for step in line if step.attacking]
    return round(sum(min(math.log2(each), MOST_BITS_A_TURN) for each in odds), 1)


def level_of(bits: float) -> int:
    return 1 + bisect_right(LEVEL_STARTS, bits)
