"""The ways to write a maze in a text that are not read, each with what to tell the user."""

import re

from minotaurus.errors import InputError

WORKED_OUT = "the maze is worked out by code, such as [1] * 13, and code is never run; print it and import that"

_STRING_OR_COMMENT = re.compile(r"""(?:"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'|(?://|\#)[^\n]*+)""")
_REPEAT = re.compile(r"""[\]"] ?\* ?[\w(]|\d ?\* ?[\["]|\] ?\+ ?\[|\.(?:repeat|fill)\(""")
_LIST_OF_PLACES = re.compile(r"(?:\b\d{2,5},\s*){30}|(?:[\[({]\s*\d+,\s*\d+\s*[\])}],\s*){30}")
_HEADINGS_OF_CELL_TABLES = [
    {"n", "e", "s", "w"},
    {"north", "east", "south", "west"},
    {"top", "right", "bottom", "left"},
    {"up", "right", "down", "left"},
    {"x", "y"},
    {"row", "col"},
    {"row", "column"},
]


def has_repeats(code: str) -> bool:
    """Whether lists or strings are repeated or joined, outside strings and comments."""
    return _REPEAT.search(_STRING_OR_COMMENT.sub('""', code)) is not None


def refuse_table_of_cells(content: str) -> None:
    """Raise `InputError` for a table with a line for each cell. Its noughts and ones would pass for a narrow maze."""
    lines = content.lstrip().lower().split("\n", 2)[:2]
    headings, *next_line = ([cell.strip(" \"'") for cell in re.split("[,;\t]", line)] for line in lines)
    is_table = bool(next_line) and len(next_line[0]) >= len(headings) == len(set(headings))
    if is_table and any(known <= set(headings) for known in _HEADINGS_OF_CELL_TABLES):
        raise InputError("this is a table with a line for each cell, and not a grid; import a picture of the maze")


def refuse_code_without_grid(content: str) -> None:
    """For a text in which no maze was found: raise `InputError` if it seems to have one in a form that is not read."""
    if _LIST_OF_PLACES.search(content):
        raise InputError("this lists indexes or coordinates, and has no grid; print the maze and import that")
    if has_repeats(content):
        raise InputError(WORKED_OUT)
