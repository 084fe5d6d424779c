"""Everything that a command prints goes through here, so that users' text stays text."""

import json
import re
import sys
from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.table import Table
    from rich.text import Text

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
TEAM_STYLES = {"red": "bold red", "blue": "bold bright_blue", "yellow": "bold yellow", "white": "bold"}


class Status(IntEnum):
    """Over several files, the highest is the command's."""

    YES = 0
    NO = 1
    BAD_INPUT = 2
    UNKNOWN = 3
    OWN_FAULT = 70
    PIPE_CLOSED = 141


STATUS_OF = {True: Status.YES, False: Status.NO, None: Status.UNKNOWN}


def plain(text: object) -> str:
    """Without the characters that a terminal would obey."""
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", str(text))


def console(stderr: bool = False) -> "Console":
    """One that reads no markup in text."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def say(what: "RenderableType" = "", style: str | None = None) -> None:
    """Print text, which is never wrapped, or anything of rich's, such as a table."""
    if isinstance(what, str):
        console().print(plain(what), style=style, soft_wrap=True)
    else:
        console().print(what)


def say_json(data: Mapping[str, object]) -> None:
    print(json.dumps(data), flush=True)


def complain(message: str) -> None:
    print(f"minotaurus: {plain(message)}", file=sys.stderr, flush=True)


def table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> "Table":
    """In the one look of all commands. A cell that is a team's name takes its colour; numbers stand to the right."""
    from rich.table import Table

    cells = [list(row) for row in rows]
    result = Table(box=None, pad_edge=False, header_style="dim")
    for index, heading in enumerate(headings):
        numbers = any(isinstance(row[index], int | float) for row in cells)
        result.add_column(plain(heading), justify="right" if numbers else "left", overflow="fold")
    for row in cells:
        result.add_row(*map(_cell, row))
    return result


def _cell(value: object) -> "Text":
    from rich.text import Text

    return value if isinstance(value, Text) else Text(plain(value), TEAM_STYLES.get(str(value), ""))
