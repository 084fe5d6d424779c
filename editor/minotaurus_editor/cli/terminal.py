"""Everything that a command prints goes through here, so that users' text stays text.

A terminal gets colours, and tables that fit its width, from rich. A pipe or a file gets neither, and so need not wait
for rich to load.
"""

import json
import os
import re
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from enum import IntEnum
from itertools import groupby, islice
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from minotaurus import Position, Progress, Space
from minotaurus.board import AREA, BLOCK, GREEN, HEDGE, OFF_BOARD, TEMPLE, column_name
from minotaurus.files import newly_kept

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table as RichTable

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
TEAM_STYLES = {"red": "bold red", "blue": "bold bright_blue", "yellow": "bold yellow", "white": "bold"}

_TEAM_COLOURS = {"red": "color(160)", "blue": "color(27)", "yellow": "color(220)", "white": "color(255)"}
_PIECE_STYLES = {
    team: f"{'color(231)' if team in ('red', 'blue') else 'color(16)'} on {colour}"
    for team, colour in _TEAM_COLOURS.items()
}
_WALL_STYLE = "color(240) on color(250)"
_MARKER_STYLE = "bold color(16) on color(223)"
_BORDER_STYLE = "color(22) on color(34)"
_SIGN_STYLES = {
    GREEN: "color(71) on color(22)",
    HEDGE: "color(106) on color(148)",
    TEMPLE: "color(94) on color(223)",
    OFF_BOARD: "dim",
    **{sign[team]: style for team, style in _PIECE_STYLES.items() for sign in (BLOCK, AREA)},
}


class Status(IntEnum):
    """The exit statuses. Over several files, the highest is the command's."""

    YES = 0
    NO = 1
    BAD_INPUT = 2
    UNKNOWN = 3
    OWN_FAULT = 70
    PIPE_CLOSED = 141


STATUS_OF = {True: Status.YES, False: Status.NO, None: Status.UNKNOWN}


def plain(text: object) -> str:
    """The text without the control characters that a terminal would obey."""
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", str(text))


class Table(NamedTuple):
    """A table in the one style of all commands. A team's name takes its colour, and numbers stand to the right."""

    headings: list[str]
    rows: list[list[object]]

    def has_numbers(self, column: int) -> bool:
        """Whether the column is one of numbers."""
        return any(isinstance(row[column], int | float) for row in self.rows)


def table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> Table:
    """A table for `say`."""
    return Table(list(headings), [list(row) for row in rows])


def line_width() -> int:
    """How many characters fit on a line."""
    return shutil.get_terminal_size().columns


def _is_terminal() -> bool:
    return sys.stdout.isatty() or bool(os.environ.get("FORCE_COLOR"))


def _console(stderr: bool = False) -> "Console":
    """A console of rich's that reads no markup in text."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def say(what: str | Table = "", style: str | None = None) -> None:
    """Print text, which is never wrapped, or a table."""
    if not _is_terminal():
        print(plain(what) if isinstance(what, str) else _plain_table(what), flush=True)
    elif isinstance(what, str):
        _console().print(plain(what), style=style, soft_wrap=True)
    else:
        _console().print(_rich_table(what))


def _plain_table(table: Table) -> str:
    columns = []
    for index, heading in enumerate(table.headings):
        cells = [" ".join(plain(cell).splitlines()) for cell in [heading, *(row[index] for row in table.rows)]]
        align = str.rjust if table.has_numbers(index) else str.ljust
        width = max(map(len, cells))
        columns.append([align(cell, width) for cell in cells])
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))


def _rich_table(table: Table) -> "RichTable":
    from rich.table import Table as RichTable
    from rich.text import Text

    result = RichTable(box=None, pad_edge=False, header_style="dim")
    for index, heading in enumerate(table.headings):
        result.add_column(plain(heading), justify="right" if table.has_numbers(index) else "left", overflow="fold")
    for row in table.rows:
        result.add_row(*(Text(plain(cell), TEAM_STYLES.get(str(cell), "")) for cell in row))
    return result


def say_json(data: Mapping[str, object]) -> None:
    """Print one JSON object on a line. It gains the key `kept` if an output has replaced a labyrinth.

    A value that is an iterator is printed as it comes, since a large board has millions of moves.
    """
    if kept := newly_kept():
        data = {**data, "kept": [copy._asdict() for copy in kept]}
    for index, (key, value) in enumerate(data.items()):
        print(", " if index else "{", json.dumps(key), ": ", sep="", end="")
        if isinstance(value, Iterator):
            _print_json_list(value)
        else:
            print(json.dumps(value), end="")
    print("}", flush=True)


def _print_json_list(items: Iterator[object]) -> None:
    print("[", end="")
    separator = ""
    while batch := list(islice(items, 1000)):
        without_brackets = json.dumps(batch)[1:-1]
        print(separator + without_brackets, end="")
        separator = ", "
    print("]", end="")


def complain(message: str) -> None:
    """Print an error or a warning on standard error."""
    print(f"minotaurus: {plain(message)}", file=sys.stderr, flush=True)


@contextmanager
def cancel_on_ctrl_c() -> Iterator[threading.Event]:
    """The first Ctrl-C sets the event, so that the best result so far is still printed. A second one ends all."""
    cancel = threading.Event()

    def interrupt(*_: object) -> None:
        if cancel.is_set():
            raise KeyboardInterrupt
        cancel.set()

    before = signal.signal(signal.SIGINT, interrupt)
    try:
        yield cancel
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def progress_line() -> Iterator[Callable[[Progress], None] | None]:
    """A `progress` callback that draws on standard error, or None if that is no terminal. The line goes at the end."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress as rich

    columns = rich.SpinnerColumn(), rich.BarColumn(20), rich.TextColumn("{task.description}", markup=False)
    line = rich.Progress(*columns, console=_console(stderr=True), transient=True, redirect_stdout=False)
    task = line.add_task("", total=None)

    def show(progress: Progress) -> None:
        total = None if progress.fraction is None else 1
        line.update(task, description=plain(progress), total=total, completed=progress.fraction)
        line.start()

    try:
        yield show
    finally:
        if line.live.is_started:
            line.stop()


def print_board(position: Position, marks: Mapping[Space, tuple[str, str]] | None = None) -> None:
    """Draw a position in the terminal. `marks` gives some spaces another sign and style.

    A board that is wider than the terminal comes in bands, because wrapped rows cannot be read.
    """
    layout = position.layout
    margin = len(str(layout.height)) + 1
    band = max(4, (line_width() - margin) // 2) if _is_terminal() else layout.width
    spaces = [[(sign + " ", _SIGN_STYLES[sign]) for sign in row] for row in layout.rows]
    for row, column in layout.spaces(HEDGE):
        if row in (0, layout.height - 1) or column in (0, layout.width - 1):
            spaces[row][column] = HEDGE + " ", _BORDER_STYLE
    for space, (sign, style) in {**_pieces(position), **(marks or {})}.items():
        if space in layout:
            spaces[space.row][space.column] = sign.ljust(2), style
    parts = []
    for first in range(0, layout.width, band):
        parts.append((_letters(range(first, min(first + band, layout.width)), margin), "dim"))
        for number, row_of_spaces in enumerate(spaces, 1):
            parts.append((f"{number} ".rjust(margin), "dim"))
            for style, run in groupby(row_of_spaces[first : first + band], itemgetter(1)):
                parts.append(("".join(map(itemgetter(0), run)), style))
            parts.append(("\n", ""))
    if _is_terminal():
        from rich.text import Text

        _console().print(Text.assemble(*parts), soft_wrap=True, end="")
    else:
        print("".join(text for text, _ in parts), end="")


def _letters(columns: range, margin: int) -> str:
    """Two-letter names are written downwards, so that each stands over its own column."""
    depth = len(column_name(columns[-1]))
    names = [column_name(column).rjust(depth) for column in columns]
    return "".join(" " * margin + " ".join(letters) + "\n" for letters in zip(*names, strict=True))


def _pieces(position: Position) -> dict[Space, tuple[str, str]]:
    styles: dict[object, str] = {at: _WALL_STYLE for wall in position.walls for at in wall}
    styles |= {at: f"bold {_PIECE_STYLES[team]}" for team, places in position.heroes.items() for at in places}
    styles |= dict.fromkeys(position.minotaurs, "bold color(231) on color(16)")
    return {at: (sign, styles.get(at, _MARKER_STYLE)) for at, sign in position.signs.items()}
