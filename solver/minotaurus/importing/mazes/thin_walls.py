"""Mazes whose walls are lines between the cells: `+--+`, box-drawing characters, `|_`, or a bit for each side."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, reduce
from itertools import pairwise, permutations
from operator import or_

from minotaurus.files.drawings import BLANK, Drawing

LINE = "line"

_UP = 1
_DOWN = 2
_LEFT = 4
_RIGHT = 8
_UPRIGHT = _UP | _DOWN
_LEVEL = _LEFT | _RIGHT
_ARMS = {"UP": _UP, "DOWN": _DOWN, "LEFT": _LEFT, "RIGHT": _RIGHT, "VERTICAL": _UPRIGHT, "HORIZONTAL": _LEVEL}

Sides = Callable[[int, int], object]


def from_walls(size: tuple[int, int], above: Sides, left_of: Sides, post: Sides | None = None) -> list[list[str]]:
    """Cells, w by h, as 2w + 1 by 2h + 1 spaces. The functions take a row and a column, up to and including h and w."""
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
    form = f"{form}, {len(rows[0]) // 2} x {len(rows) // 2} cells with thin walls"
    return Drawing(tuple(map(tuple, rows)), form=form, meanings={LINE: "hedge", BLANK: "green"})


def read_thin_walls(rows: list[str]) -> Drawing | None:
    """The rows are of one length."""
    counts = Counter("".join(rows).replace(BLANK, ""))
    level, upright = (sum(n for sign, n in counts.items() if _arms(sign) & arms) for arms in (_LEVEL, _UPRIGHT))
    if min(level, upright) < 3 or level + upright < counts.total() / 3:
        return None
    if counts["_"] > level / 2:
        return _read_underscores(rows)
    ys = _lattice(y for y, row in enumerate(rows) if sum(bool(_arms(sign) & _LEVEL) for sign in row) > row.count("|"))
    ys = _lattice({*ys, *_rows_of_posts(rows, ys)})
    xs = _lattice(x for row in rows for x, sign in enumerate(row) if _arms(sign) & _UPRIGHT)
    if not (xs and ys):
        return None
    # A side that is wholly open still has its posts.
    xs = _extended(xs, len(rows[0]), lambda x: sum(rows[y][x] == rows[y][xs[0]] != BLANK for y in ys) > len(ys) / 2)
    is_plain = all(sign.isascii() for sign in counts if _arms(sign))
    if min(len(xs), len(ys)) < 3 or (is_plain and 1 in (xs[1] - xs[0], ys[1] - ys[0])):
        return None

    def above(row: int, column: int) -> bool:
        return _joined(rows[ys[row]][xs[column] : xs[column + 1] + 1], _RIGHT, _LEFT)

    def left_of(row: int, column: int) -> bool:
        return _joined([line[xs[column]] for line in rows[ys[row] : ys[row + 1] + 1]], _DOWN, _UP)

    def post(row: int, column: int) -> bool:
        return rows[ys[row]][xs[column]] != BLANK

    spaces = from_walls((len(xs) - 1, len(ys) - 1), above, left_of, post)
    for row, (top, bottom) in enumerate(pairwise(ys)):
        for column, (left, right) in enumerate(pairwise(xs)):
            inside = "".join(line[left + 1 : right] for line in rows[top + 1 : bottom] or [rows[top]])
            spaces[2 * row + 1][2 * column + 1] = _mark(inside)
    for row, y in enumerate(ys):
        for column, x in enumerate(xs):
            # A letter may stand in a gap of the border.
            if row in (0, len(ys) - 1) and x < xs[-1] and (mark := _mark(rows[y][x + 1 : xs[column + 1]])).isalpha():
                spaces[2 * row][2 * column + 1] = mark
            if column in (0, len(xs) - 1) and y + 1 < ys[-1] and rows[y + 1][x].isalpha() and y + 1 not in ys:
                spaces[2 * row + 1][2 * column] = rows[y + 1][x]
    return thin_drawing(spaces, "lines drawn in text")


@cache
def _arms(sign: str) -> int:
    """The sides of its box that a character's strokes reach."""
    if (name := unicodedata.name(sign, "")).startswith("BOX DRAWINGS"):
        return reduce(or_, (_ARMS.get(word, 0) for word in name.split() if "DIAGONAL" not in name), 0)
    return _LEVEL if sign in "-=_~\u2013\u2014\u2212\u203e\u00af" else _UPRIGHT if sign in "|!\u00a6\uff5c" else 0


def _lattice(places: Iterable[int]) -> list[int]:
    """The evenly spaced lines that the places lie on. A line may have no wall on it."""
    found = sorted(set(places))
    step = math.gcd(*(after - before for before, after in pairwise(found)))
    return list(range(found[0], found[-1] + 1, step)) if step else []


def _rows_of_posts(rows: list[str], known: list[int]) -> list[int]:
    """Those with no wall at all, such as "+   +   +"."""
    posts = {sign for y in known for sign in re.findall(r"([^\s-])--", rows[y]) if not _arms(sign)}
    return [y for y, row in enumerate(rows) if sum(map(row.count, posts)) > 2 and "|" not in row]


def _extended(lines: list[int], length: int, has_posts: Callable[[int], bool]) -> list[int]:
    step = lines[1] - lines[0]
    return _lattice([*lines, *filter(has_posts, range(lines[0] % step, length, step))])


def _joined(signs: Sequence[str], onward: int, back: int) -> bool:
    """Whether a wall runs from the first of the signs to the last."""
    if between := signs[1:-1]:
        return 2 * sum(_arms(sign) & (onward | back) == onward | back for sign in between) > len(between) - (
            len(between) == 2
        )
    return bool(_arms(signs[0]) & onward and _arms(signs[1]) & back)


def _mark(inside: str) -> str:
    text = "".join(sign for sign in inside if sign != BLANK and not _arms(sign))
    return text[0] if len(set(text)) == 1 else text[:8] or BLANK


def _read_underscores(rows: list[str]) -> Drawing | None:
    """A row of text is a row of cells, each with its floor; the first line is the top wall."""
    rows = [BLANK * len(rows[0]), *rows] if "|" in rows[0] else rows
    xs = _lattice(x for row in rows for x, sign in enumerate(row) if sign == "|")
    if len(xs) < 2 or xs[1] - xs[0] < 2:
        return None
    ys = _lattice([0, *(y for y, row in enumerate(rows) if "_" in row)])

    def above(row: int, column: int) -> bool:
        return "_" in rows[ys[row]][xs[column] + 1 : xs[column + 1]]

    spaces = from_walls((len(xs) - 1, len(ys) - 1), above, lambda row, column: rows[ys[row + 1]][xs[column]] == "|")
    for row, (top, bottom) in enumerate(pairwise(ys)):
        for column, (left, right) in enumerate(pairwise(xs)):
            inside = "".join(line[left + 1 : right] for line in rows[top + 1 : bottom + 1])
            spaces[2 * row + 1][2 * column + 1] = _mark(inside)
    return thin_drawing(spaces, "underscores and bars")


def read_wall_bits(cells: Sequence[Sequence[str]]) -> Drawing | None:
    """Numbers from 0 to 15, with a bit for each side. Only the right order of the bits makes all neighbours agree."""
    signs = {sign for row in cells for sign in row}
    if len(signs) < 6 or not all(re.fullmatch(r"[0-9a-fA-F]|1[0-5]|0[xX]0?[0-9a-fA-F]", sign) for sign in signs):
        return None
    values = [[int(sign, 10 if sign.isdigit() else 16) for sign in row] for row in cells]
    across = {pair for row in values for pair in pairwise(row)}
    down = {pair for rows in pairwise(values) for pair in zip(*rows, strict=True)}
    for north, south, west, east in permutations((1, 2, 4, 8)):
        if all(bool(a & east) == bool(b & west) for a, b in across) and all(
            bool(a & south) == bool(b & north) for a, b in down
        ):
            break
    else:
        return None
    height = len(values)
    width = len(values[0])
    # A set bit is a wall or a way, and the outer side of the first row tells which.
    is_wall = 2 * sum(bool(value & north) for value in values[0]) > width

    def above(row: int, column: int) -> bool:
        return bool(values[row][column] & north if row < height else values[-1][column] & south) == is_wall

    def left_of(row: int, column: int) -> bool:
        return bool(values[row][column] & west if column < width else values[row][-1] & east) == is_wall

    return thin_drawing(from_walls((width, height), above, left_of), "a bit for each side")
