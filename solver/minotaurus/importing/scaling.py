"""Widening a maze's ways, and fitting it to the baseplate. Both repeat or leave out whole rows and columns.

A *line* is a row or a column. In a maze with *thin walls* the lines take turns: the even ones hold the walls, and the
odd ones the ways.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from minotaurus.board.layout import BASEPLATE_SIDE
from minotaurus.importing.drawing import SOLID, Drawing

_MEANINGS_OF_A_PLAIN_MAZE = {"green", "hedge", "off-board", "start", "goal"}

Hedges = Sequence[Sequence[bool]]


def widened(drawing: Drawing, meanings: Mapping[str, str], corridor: int) -> Drawing:
    """The maze with ways that are `corridor` spaces wide. Unless its walls are thin, the hedges grow as well."""
    if corridor == 1:
        return drawing
    is_thin = _has_thin_walls(_hedges(drawing, meanings))

    def repeated(count: int) -> list[int]:
        lines = []
        for line in range(count):
            is_thin_wall = is_thin and line % 2 == 0
            lines += [line] if is_thin_wall else [line] * corridor
        return lines

    note = f"The ways were made {corridor} spaces wide" + ("." if is_thin else ", and the hedges with them.")
    return _from_lines(drawing, repeated(drawing.height), repeated(drawing.width)).with_notes(note)


def needs_fitting(drawing: Drawing, meanings: Mapping[str, str]) -> bool:
    """Whether it is a plain maze of another size than the baseplate. A board with game parts has the size it needs."""
    is_plain = set(meanings.values()) <= _MEANINGS_OF_A_PLAIN_MAZE
    return is_plain and (drawing.width, drawing.height) != (BASEPLATE_SIDE, BASEPLATE_SIDE)


def fitted(drawing: Drawing, meanings: Mapping[str, str]) -> Drawing:
    """The maze at the baseplate's size: a small one gets wider ways, and a large one is cut down to its middle."""
    rows = _hedges(drawing, meanings)
    columns = list(zip(*rows, strict=True))
    is_thin = _has_thin_walls(rows)
    rim = [*rows[0], *rows[-1], *columns[0], *columns[-1]]
    needs_room_for_border = sum(rim) < 0.8 * len(rim)
    side = BASEPLATE_SIDE - 2 if needs_room_for_border else BASEPLATE_SIDE
    result = _from_lines(drawing, _fitting_lines(rows, side, is_thin), _fitting_lines(columns, side, is_thin))
    if max(drawing.width, drawing.height) > side:
        return result.with_notes("It is larger than the baseplate, so parts were left out.")
    return result.with_notes("It was stretched to the baseplate.")


def _fitting_lines(lines: Hedges, side: int, is_thin: bool) -> list[int]:
    """The numbers of `side` lines, in order, of which some may repeat. The first and the last stay, as the border."""
    kept = list(range(len(lines)))
    if len(kept) > side:
        kept = [line for line in kept if line in (0, len(lines) - 1) or lines[line] != lines[line - 1]]
    if len(kept) > side:
        kept = [0, *_middle(kept, side - 2, is_thin), kept[-1]]

    # What is lacking is made up by repeating the ways, evenly.
    inner = kept[1:-1] or kept
    if is_thin:
        ways = [line for line in inner if line % 2] or inner
    else:
        typical = sorted(sum(lines[line]) for line in inner)[len(inner) // 2]
        ways = [line for line in inner if sum(lines[line]) <= typical]
    lacking = side - len(kept)
    return sorted(kept + [ways[int((step + 0.5) * len(ways) / lacking)] for step in range(lacking)])


def _middle(lines: list[int], room: int, is_thin: bool) -> list[int]:
    if not is_thin:
        first = (len(lines) - room) // 2
        return lines[first : first + room]
    # They begin and end with a way, and are few enough for every way to be made two wide.
    count = _made_odd(room * 2 // 3)
    first = _made_odd((len(lines) - count) // 2)
    return lines[first : first + count]


def _made_odd(number: int) -> int:
    return number if number % 2 else number + 1


def _hedges(drawing: Drawing, meanings: Mapping[str, str]) -> list[tuple[bool, ...]]:
    return [tuple(meanings[sign] in SOLID for sign in row) for row in drawing.cells]


def _has_thin_walls(hedges: Hedges) -> bool:
    if len(hedges) % 2 == 0 or len(hedges[0]) % 2 == 0:
        return False
    where_ways_cross = [is_hedge for row in hedges[1::2] for is_hedge in row[1::2]]
    return sum(where_ways_cross) <= 0.08 * len(where_ways_cross)


def _from_lines(drawing: Drawing, rows: list[int], columns: list[int]) -> Drawing:
    return replace(drawing, cells=tuple(tuple(drawing.cells[row][column] for column in columns) for row in rows))
