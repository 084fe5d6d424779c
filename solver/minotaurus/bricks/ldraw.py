"""A labyrinth as an LDraw model, for LeoCAD and BrickLink Studio. A stud is 20 units wide, and -Y is up."""

from collections import Counter

from minotaurus.board.layout import BASEPLATE_SIDE
from minotaurus.board.spaces import Space
from minotaurus.bricks.elements import Element
from minotaurus.bricks.parts import baseplates
from minotaurus.bricks.shapes import CORNER
from minotaurus.bricks.steps import Building
from minotaurus.bricks.stock import BASEPLATES, HERO, Part

_STUD = 20
_PLATE = 8
_BRICK = 24
_FIGURE = 48
_TURNS = ("1 0 0 0 1 0 0 0 1", "0 0 1 0 1 0 -1 0 0", "-1 0 0 0 1 0 0 0 -1", "0 0 -1 0 1 0 1 0 0")
"""None to three quarter turns, clockwise as seen from above."""
_CORNER_TURNS = {(-1, 1): 0, (1, 1): 1, (1, -1): 2, (-1, -1): 3}
"""By the way that its arms point, down and across. Unturned, they point to the top and to the right."""
_LONGEST_TITLE = 200


def ldraw_model(building: Building, title: str, file_name: str) -> str:
    """The text of an LDraw file with the building's steps.

    The baseplates come with the first, and spare walls not at all.
    """
    # The fixed first word keeps a title such as "STEP" from being read as a command.
    lines = [f"0 Labyrinth: {_printable(title)}".rstrip(": "), f"0 Name: {_printable(file_name)}"]
    plate = Part(BASEPLATES)
    middle = (BASEPLATE_SIDE - 1) / 2
    for corner in baseplates(building.parts.layout):
        lines.append(_line(plate, plate.numbers[0], corner.row + middle, corner.column + middle, 0, 0))
    heights: Counter[Space] = Counter()
    for step in building.steps:
        for element in step.elements:
            part = element.part
            coloured_like = Part(element.team) if element.kind == HERO else part
            row, column, turns = _placing(element)
            for number in part.numbers:
                top = max(heights[space] for space in element.spaces) + _thickness(element)
                for space in element.spaces:
                    heights[space] = top
                lines.append(_line(coloured_like, number, row, column, top, turns))
        lines.append("0 STEP")
    return "".join(f"{line}\r\n" for line in lines)


def _thickness(element: Element) -> int:
    """That of each piece that makes up the element."""
    if element.is_figure:
        return _FIGURE
    return _BRICK if element.part.shape else _PLATE


def _placing(element: Element) -> tuple[float, float, int]:
    """The row and column of a part's origin, which is its middle or a corner's elbow, and its quarter turns."""
    rows, columns = zip(*element.spaces, strict=True)
    if element.brick.shape == CORNER:
        row = max(rows, key=rows.count)
        column = max(columns, key=columns.count)
        return row, column, _CORNER_TURNS[sum(rows) - 3 * row, sum(columns) - 3 * column]
    lies_down_the_board = len(set(rows)) > len(set(columns))
    return sum(rows) / len(rows), sum(columns) / len(columns), 1 if lies_down_the_board else 0


def _line(coloured_like: Part, number: str, row: float, column: float, top: int, turns: int) -> str:
    half = _STUD * (BASEPLATE_SIDE - 1) / 2
    place = f"{_STUD * column - half:g} {-top} {half - _STUD * row:g}"
    return f"1 {coloured_like.colour_codes['rebrickable']} {place} {_TURNS[turns]} {number}.dat"


def _printable(text: str) -> str:
    return " ".join("".join(sign if sign.isprintable() else " " for sign in text).split())[:_LONGEST_TITLE]
