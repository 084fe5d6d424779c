"""What the readers have in common: sparse grids, of which a file may have several, and the limits on them."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import groupby

from minotaurus.importing.drawing import BLANK, MAX_SPACES, Drawing

MAX_UNPACKED_BYTES = 16 * 1024 * 1024
MAX_LAYERS = 40
MAX_CELLS = 500_000
"""In all the sheets or layers together."""
_LEAST_SIDE_OF_A_BLOCK = 7

Place = tuple[int, int]
"""A row and a column."""


def extent(places: Collection[Place]) -> tuple[range, range]:
    """The rows and the columns of the smallest rectangle that holds all the places."""
    rows = [row for row, _ in places]
    columns = [column for _, column in places]
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)


def too_large(width: int, height: int) -> str:
    """The cause for which a grid past the limit is refused."""
    return f"the grid is {width:,} x {height:,} spaces, and the limit is {MAX_SPACES} x {MAX_SPACES}"


def unreadable(cause: str) -> Drawing:
    """What a reader gives for a grid that it has found and cannot read."""
    return Drawing(((BLANK,),), refusal=cause)


def bands(lines: Iterable[int]) -> list[range]:
    """The runs of neighbours among the numbers of some rows or columns."""
    runs = []
    # Within a run, each line's number is the same amount above its index.
    for _, run in groupby(enumerate(sorted(set(lines))), lambda pair: pair[1] - pair[0]):
        numbers = [line for _, line in run]
        runs.append(range(numbers[0], numbers[-1] + 1))
    return runs


def framed_blocks(places: Collection[Place]) -> list[tuple[range, range]]:
    """The rows and columns of each large block that is filled all round its edge and has empty lines beside it.

    Such a block is a maze by itself, whatever remarks or other mazes stand beside it.
    """
    blocks = []
    in_column = Counter(column for _, column in places)
    for wide in bands(in_column):
        if sum(in_column[column] for column in wide) < len(places) / 7:
            continue
        in_row = Counter(row for row, column in places if column in wide)
        for tall in bands(in_row):
            if sum(in_row[row] for row in tall) < len(places) / 7:
                continue
            rows, columns = extent([(row, column) for row, column in places if row in tall and column in wide])
            if min(len(rows), len(columns)) >= _LEAST_SIDE_OF_A_BLOCK and all(_sides_filled(places, rows, columns, 0)):
                blocks.append((rows, columns))
    # A way that runs straight through a maze is an empty line too, but has the rest of the maze just beyond it.
    if len(blocks) == 1 and any(_sides_filled(places, *blocks[0], beyond=2)):
        return []
    return blocks


def _sides_filled(places: Collection[Place], rows: range, columns: range, beyond: int) -> list[bool]:
    """For each side of a rectangle, whether the line so far beyond it is nearly all filled."""
    sides = [[(row, column) for column in columns] for row in (rows[0] - beyond, rows[-1] + beyond)]
    sides += [[(row, column) for row in rows] for column in (columns[0] - beyond, columns[-1] + beyond)]
    return [sum(place in places for place in side) >= 0.8 * len(side) for side in sides]
