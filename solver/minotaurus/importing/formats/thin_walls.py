"""Mazes whose walls are lines between the cells: `+--+`, box-drawing characters, `|_`, or a bit for each side."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import pairwise, permutations

from minotaurus.importing.drawing import BLANK, Drawing

LINE = "line"
"""The sign of a space that a wall or a post becomes."""

# A character's *arms* are the sides of its box that its strokes reach, with a bit for each.
_UP = 1
_DOWN = 2
_LEFT = 4
_RIGHT = 8
_UPRIGHT = _UP | _DOWN
_LEVEL = _LEFT | _RIGHT
_ARMS = {"UP": _UP, "DOWN": _DOWN, "LEFT": _LEFT, "RIGHT": _RIGHT, "VERTICAL": _UPRIGHT, "HORIZONTAL": _LEVEL}

Sides = Callable[[int, int], bool]
"""Whether the cell in that row and column has a wall on a certain side, or a post at its top left corner."""


def from_walls(size: tuple[int, int], above: Sides, left_of: Sides, post: Sides | None = None) -> list[list[str]]:
    """The signs of a maze of w by h cells, as 2w + 1 by 2h + 1 spaces.

    The functions are also asked about row h and column w, for the walls at the bottom and at the right.
    """
    width, height = size
    rows = [[BLANK] * (2 * width + 1) for _ in range(2 * height + 1)]
    for row in range(height + 1):
        for column in range(width + 1):
            if post and post(row, column):
                rows[2 * row][2 * column] = LINE
            if column < width and above(row, column):
                rows[2 * row][2 * column : 2 * column + 3] = [LINE] * 3
            if row < height and left_of(row, column):
                for step in range(3):
                    rows[2 * row + step][2 * column] = LINE
    return rows


def thin_drawing(rows: Sequence[Sequence[str]], form: str) -> Drawing:
    """The drawing of what `from_walls` gave, with any marks that were put into its cells."""
    form = f"{form}, {len(rows[0]) // 2} x {len(rows) // 2} cells with thin walls"
    return Drawing(tuple(map(tuple, rows)), form=form, meanings={LINE: "hedge", BLANK: "green"})


def read_thin_walls(rows: list[str]) -> Drawing | None:
    """The maze in rows of text of one length, or None if they are not drawn with lines."""
    counts = Counter("".join(rows).replace(BLANK, ""))
    level = sum(count for sign, count in counts.items() if _arms(sign) & _LEVEL)
    upright = sum(count for sign, count in counts.items() if _arms(sign) & _UPRIGHT)
    if min(level, upright) < 3 or level + upright < counts.total() / 3:
        return None
    if counts["_"] > level / 2:
        return _read_underscores(rows)

    # The rows and the columns of characters on which walls can lie.
    ys = _lattice(y for y, row in enumerate(rows) if sum(bool(_arms(sign) & _LEVEL) for sign in row) > row.count("|"))
    ys = _lattice({*ys, *_rows_of_posts(rows, ys)})
    xs = _lattice(x for row in rows for x, sign in enumerate(row) if _arms(sign) & _UPRIGHT)
    if not (xs and ys):
        return None
    xs = _lattice({*xs, *_columns_of_posts(rows, xs, ys)})
    # Only box-drawing characters can show a wall between posts that stand side by side.
    is_ascii = all(sign.isascii() for sign in counts if _arms(sign))
    if min(len(xs), len(ys)) < 3 or (is_ascii and 1 in (xs[1] - xs[0], ys[1] - ys[0])):
        return None

    def above(row: int, column: int) -> bool:
        return _is_wall(rows[ys[row]][xs[column] : xs[column + 1] + 1], _RIGHT, _LEFT)

    def left_of(row: int, column: int) -> bool:
        return _is_wall([line[xs[column]] for line in rows[ys[row] : ys[row + 1] + 1]], _DOWN, _UP)

    def post(row: int, column: int) -> bool:
        return rows[ys[row]][xs[column]] != BLANK

    spaces = from_walls((len(xs) - 1, len(ys) - 1), above, left_of, post)
    for row, (top, bottom) in enumerate(pairwise(ys)):
        lines = rows[top + 1 : bottom] or [rows[top]]
        for column, (left, right) in enumerate(pairwise(xs)):
            spaces[2 * row + 1][2 * column + 1] = _mark("".join(line[left + 1 : right] for line in lines))
    _copy_letters_in_border(rows, xs, ys, spaces)
    return thin_drawing(spaces, "lines drawn in text")


def _copy_letters_in_border(rows: list[str], xs: list[int], ys: list[int], spaces: list[list[str]]) -> None:
    """A letter such as S may stand in a gap of the border."""
    for row in 0, len(ys) - 1:
        for column, (left, right) in enumerate(pairwise(xs)):
            mark = _mark(rows[ys[row]][left + 1 : right])
            if mark.isalpha():
                spaces[2 * row][2 * column + 1] = mark
    for column in 0, len(xs) - 1:
        for row, (top, bottom) in enumerate(pairwise(ys)):
            mark = rows[top + 1][xs[column]]
            if top + 1 < bottom and mark.isalpha():
                spaces[2 * row + 1][2 * column] = mark


@cache
def _arms(sign: str) -> int:
    if sign in "-=_~\u2013\u2014\u2212\u203e\u00af":
        return _LEVEL
    if sign in "|!\u00a6\uff5c":
        return _UPRIGHT
    name = unicodedata.name(sign, "")
    arms = 0
    if name.startswith("BOX DRAWINGS") and "DIAGONAL" not in name:
        for word in name.split():
            arms |= _ARMS.get(word, 0)
    return arms


def _lattice(places: Iterable[int]) -> list[int]:
    """The evenly spaced lines that the places lie on. A line may have no wall on it."""
    found = sorted(set(places))
    step = math.gcd(*(after - before for before, after in pairwise(found)))
    return list(range(found[0], found[-1] + 1, step)) if step else []


def _rows_of_posts(rows: list[str], known: list[int]) -> list[int]:
    """The rows with posts and no wall at all, such as "+   +   +"."""
    posts = {sign for y in known for sign in re.findall(r"([^\s-])--", rows[y]) if not _arms(sign)}
    return [y for y, row in enumerate(rows) if sum(map(row.count, posts)) > 2 and "|" not in row]


def _columns_of_posts(rows: list[str], xs: list[int], ys: list[int]) -> list[int]:
    """A side that is wholly open still has its posts, which are like those of the first column."""
    step = xs[1] - xs[0]
    return [
        x
        for x in range(xs[0] % step, len(rows[0]), step)
        if sum(rows[y][x] != BLANK and rows[y][x] == rows[y][xs[0]] for y in ys) > len(ys) / 2
    ]


def _is_wall(signs: Sequence[str], onward: int, back: int) -> bool:
    """Whether a wall runs from the first of the signs to the last, which are posts."""
    between = signs[1:-1]
    if not between:
        return bool(_arms(signs[0]) & onward and _arms(signs[1]) & back)
    both_ways = onward | back
    strokes = sum(_arms(sign) & both_ways == both_ways for sign in between)
    return strokes > len(between) / 2 or (len(between) == 2 and strokes == 1)


def _mark(inside: str) -> str:
    """The sign of what is written in a cell, or the blank."""
    text = "".join(sign for sign in inside if sign != BLANK and not _arms(sign))
    if len(set(text)) == 1:
        return text[0]
    return text[:8] or BLANK


def _read_underscores(rows: list[str]) -> Drawing | None:
    """A row of text is a row of cells, each with its floor; the first line is the top wall."""
    if "|" in rows[0]:
        rows = [BLANK * len(rows[0]), *rows]
    xs = _lattice(x for row in rows for x, sign in enumerate(row) if sign == "|")
    if len(xs) < 2 or xs[1] - xs[0] < 2:
        return None
    ys = _lattice([0, *(y for y, row in enumerate(rows) if "_" in row)])

    def above(row: int, column: int) -> bool:
        return "_" in rows[ys[row]][xs[column] + 1 : xs[column + 1]]

    def left_of(row: int, column: int) -> bool:
        return rows[ys[row + 1]][xs[column]] == "|"

    spaces = from_walls((len(xs) - 1, len(ys) - 1), above, left_of)
    for row, (top, bottom) in enumerate(pairwise(ys)):
        for column, (left, right) in enumerate(pairwise(xs)):
            inside = "".join(line[left + 1 : right] for line in rows[top + 1 : bottom + 1])
            spaces[2 * row + 1][2 * column + 1] = _mark(inside)
    return thin_drawing(spaces, "underscores and bars")


def read_wall_bits(cells: Sequence[Sequence[str]]) -> Drawing | None:
    """The maze in cells that have a bit for each side, as a number or as four flags; or None if they are no such."""
    bits = {sign: _bits_in(sign) for sign in {sign for row in cells for sign in row}}
    known = {sign: value for sign, value in bits.items() if value is not None}
    if len(bits) < 6 or len(known) < len(bits):
        return None
    values = [[known[sign] for sign in row] for row in cells]
    sides = _bits_of_sides(values)
    if sides is None:
        return None
    north, south, west, east = sides
    height = len(values)
    width = len(values[0])
    # A set bit is a wall or a way, and the outer side of the first row tells which.
    is_wall = 2 * sum(bool(value & north) for value in values[0]) > width

    def above(row: int, column: int) -> bool:
        return bool(values[row][column] & north if row < height else values[-1][column] & south) == is_wall

    def left_of(row: int, column: int) -> bool:
        return bool(values[row][column] & west if column < width else values[row][-1] & east) == is_wall

    return thin_drawing(from_walls((width, height), above, left_of), "a bit for each side")


def _bits_in(sign: str) -> int | None:
    if re.fullmatch(r"[0-9a-fA-F]|1[0-5]|0[xX]0?[0-9a-fA-F]", sign):
        return int(sign, 10 if sign.isdigit() else 16)
    flags = re.findall(r"\b(?:0|1|false|true)\b", sign.lower())
    if len(flags) != 4:
        return None
    return sum(1 << place for place, flag in enumerate(flags) if flag in ("1", "true"))


def _bits_of_sides(values: list[list[int]]) -> tuple[int, int, int, int] | None:
    """The bits for north, south, west and east. Only the right order makes all neighbours agree on their walls."""
    across = {pair for row in values for pair in pairwise(row)}
    down = {pair for rows in pairwise(values) for pair in zip(*rows, strict=True)}
    for north, south, west, east in permutations((1, 2, 4, 8)):
        agree_across = all(bool(left & east) == bool(right & west) for left, right in across)
        agree_down = all(bool(upper & south) == bool(lower & north) for upper, lower in down)
        if agree_across and agree_down:
            return north, south, west, east
    return None
