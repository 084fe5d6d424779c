"""Everything that a command prints goes through here, so that users' text stays text."""

import json
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from enum import IntEnum
from itertools import islice
from typing import TYPE_CHECKING

from minotaurus import Position, Progress, Space
from minotaurus.board import AREA, BLOCK, GREEN, HEDGE, OFF_BOARD, TEMPLE, column_name
from minotaurus.files import newly_kept

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.table import Table
    from rich.text import Text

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


def console(stderr: bool = False) -> "Console":
    """A console of rich's that reads no markup in text."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def say(what: "RenderableType" = "", style: str | None = None) -> None:
    """Print text, which is never wrapped, or anything of rich's, such as a table."""
    if isinstance(what, str):
        console().print(plain(what), style=style, soft_wrap=True)
    else:
        console().print(what)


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


def table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> "Table":
    """A table in the one style of all commands. A team's name takes its colour, and numbers stand to the right."""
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
    line = rich.Progress(*columns, console=console(stderr=True), transient=True, redirect_stdout=False)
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
    screen = console()
    layout = position.layout
    margin = len(str(layout.height)) + 1
    band = max(4, (screen.width - margin) // 2) if screen.is_terminal else layout.width
    pieces = {**_pieces(position), **(marks or {})}
    for first in range(0, layout.width, band):
        columns = range(first, min(first + band, layout.width))
        text = _letters(columns, margin)
        for row, signs in enumerate(layout.rows):
            text.append(f"{row + 1} ".rjust(margin), "dim")
            for column in columns:
                sign, style = pieces.get(Space(row, column)) or (signs[column], _SIGN_STYLES[signs[column]])
                if sign == HEDGE and (row in (0, layout.height - 1) or column in (0, layout.width - 1)):
                    style = _BORDER_STYLE
                text.append(sign.ljust(2), style)
            text.append("\n")
        screen.print(text, soft_wrap=True, end="")


def _letters(columns: range, margin: int) -> "Text":
    """Two-letter names are written downwards, so that each stands over its own column."""
    from rich.text import Text

    depth = len(column_name(columns[-1]))
    names = [column_name(column).rjust(depth) for column in columns]
    lines = [" " * margin + " ".join(letters) + "\n" for letters in zip(*names, strict=True)]
    return Text.assemble(("".join(lines), "dim"))


def _pieces(position: Position) -> dict[Space, tuple[str, str]]:
    styles: dict[object, str] = {at: _WALL_STYLE for wall in position.walls for at in wall}
    styles |= {at: f"bold {_PIECE_STYLES[team]}" for team, places in position.heroes.items() for at in places}
    styles |= dict.fromkeys(position.minotaurs, "bold color(231) on color(16)")
    return {at: (sign, styles.get(at, _MARKER_STYLE)) for at, sign in position.signs.items()}
