"""What workbooks and Tiled maps have in common: several sparse grids in one packed file, and limits on them."""

from collections.abc import Collection

from minotaurus.importing.drawing import MAX_SPACES

MAX_UNPACKED_BYTES = 16 * 1024 * 1024
MAX_LAYERS = 40
MAX_CELLS = 500_000
"""In all the sheets or layers together."""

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
