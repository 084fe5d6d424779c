"""Wider ways, and the size of a baseplate. Both repeat or leave out whole rows and columns."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from minotaurus.board.layout import BASEPLATE_SIDE
from minotaurus.files.drawings import Drawing

_PLAIN = {"green", "hedge", "off-board", "start", "goal"}

Hedges = Sequence[Sequence[bool]]


def widened(drawing: Drawing, meanings: Mapping[str, str], corridor: int) -> Drawing:
    """Where walls and ways do not take turns, both grow."""
    if corridor == 1:
        return drawing
    hedges = _hedges(drawing, meanings)
    is_thin = _takes_turns(hedges)
    rows, columns = (
        [line for line in range(count) for _ in range(corridor if line % 2 or not is_thin else 1)]
        for count in (len(hedges), len(hedges[0]))
    )
    note = f"The ways were made {corridor} spaces wide" + ("." if is_thin else ", and the hedges with them.")
    return _of_lines(drawing, rows, columns, note)


def needs_fitting(drawing: Drawing, meanings: Mapping[str, str]) -> bool:
    """A board with its temple, teams or walls has the size that its designer meant."""
    return set(meanings.values()) <= _PLAIN and {len(drawing.cells), len(drawing.cells[0])} != {BASEPLATE_SIDE}


def fitted(drawing: Drawing, meanings: Mapping[str, str]) -> Drawing:
    """A small maze gets wider ways, and a large one is cut down to its middle. An open edge is to get a border."""
    hedges = _hedges(drawing, meanings)
    columns = list(zip(*hedges, strict=True))
    is_thin = _takes_turns(hedges)
    rim = [*hedges[0], *hedges[-1], *columns[0], *columns[-1]]
    side = BASEPLATE_SIDE - 2 * (sum(rim) < 0.8 * len(rim))
    kept_rows = _fitting_lines(hedges, side, is_thin)
    kept_columns = _fitting_lines(columns, side, is_thin)
    is_cut = max(len(hedges), len(columns)) > side
    note = (
        "It is larger than the baseplate, so parts were left out." if is_cut else "It was stretched to the baseplate."
    )
    return _of_lines(drawing, kept_rows, kept_columns, note)


def _fitting_lines(lines: Hedges, side: int, is_thin: bool) -> list[int]:
    """The first and the last always stay, for they are the border."""
    kept = list(range(len(lines)))
    if len(kept) > side:
        kept = [line for line in kept if not line or line == len(lines) - 1 or lines[line] != lines[line - 1]]
    if len(kept) > side:
        # An odd number, beginning and ending with a way, and no more than leaves the ways two wide.
        count = (side - 2) * 2 // 3 | 1 if is_thin else side - 2
        first = (len(kept) - count) // 2 | is_thin
        kept = [0, *kept[first : first + count], kept[-1]]
    inner = kept[1:-1] or kept
    typical = sorted(sum(lines[line]) for line in inner)[len(inner) // 2]
    ways = [line for line in inner if (line % 2 if is_thin else sum(lines[line]) <= typical)] or inner
    extra = side - len(kept)
    return sorted(kept + [ways[int((step + 0.5) * len(ways) / extra)] for step in range(extra)])


def _hedges(drawing: Drawing, meanings: Mapping[str, str]) -> list[tuple[bool, ...]]:
    return [tuple(meanings[sign] in ("hedge", "off-board") for sign in row) for row in drawing.cells]


def _takes_turns(hedges: Hedges) -> bool:
    """Whether the spaces in odd rows and odd columns are ways, as in a maze with thin walls."""
    cells = [hedge for row in hedges[1::2] for hedge in row[1::2]]
    return bool(len(hedges) % 2 and len(hedges[0]) % 2) and sum(cells) <= 0.08 * len(cells)


def _of_lines(drawing: Drawing, rows: list[int], columns: list[int], note: str) -> Drawing:
    cells = tuple(tuple(drawing.cells[row][column] for column in columns) for row in rows)
    return replace(drawing, cells=cells, notes=(*drawing.notes, note))
