"""A position as coloured text. Without colour it is the file's grid, spaced out, with coordinates."""

from rich.text import Text

from minotaurus import Position, Space
from minotaurus.board.layout import AREA, BLOCK, GREEN, HEDGE, OFF_BOARD, TEMPLE, WALL_ACROSS, WALL_DOWN
from minotaurus.board.spaces import column_name
from minotaurus_editor.cli.terminal import console

_TEAM_COLOURS = {"red": "color(160)", "blue": "color(27)", "yellow": "color(220)", "white": "color(255)"}
_TEAM_STYLES = {
    team: f"{'color(231)' if team in ('red', 'blue') else 'color(16)'} on {colour}"
    for team, colour in _TEAM_COLOURS.items()
}
_WALL_STYLE = "color(240) on color(250)"
_STYLES = {
    GREEN: "color(71) on color(22)",
    HEDGE: "color(106) on color(148)",
    TEMPLE: "color(94) on color(223)",
    OFF_BOARD: "dim",
    **{sign[team]: style for team, style in _TEAM_STYLES.items() for sign in (BLOCK, AREA)},
}


def print_board(position: Position) -> None:
    """A board wider than the terminal is printed in bands of columns, since wrapped rows cannot be read."""
    screen, layout = console(), position.layout
    margin = len(str(layout.height)) + 1
    band = max(4, (screen.width - margin) // 2) if screen.is_terminal else layout.width
    pieces = _pieces(position)
    for first in range(0, layout.width, band):
        columns = range(first, min(first + band, layout.width))
        text = _letters(columns, margin)
        for row, signs in enumerate(layout.rows):
            text.append(f"{row + 1} ".rjust(margin), "dim")
            for column in columns:
                sign, style = pieces.get(Space(row, column)) or (signs[column], _STYLES[signs[column]])
                text.append(f"{sign} ", style)
            text.append("\n")
        screen.print(text, soft_wrap=True, end="")


def _letters(columns: range, margin: int) -> Text:
    """Two-letter names are written downwards, so that each stands over its own column."""
    depth = len(column_name(columns[-1]))
    names = [column_name(column).rjust(depth) for column in columns]
    lines = [" " * margin + " ".join(letters) + "\n" for letters in zip(*names, strict=True)]
    return Text.assemble(("".join(lines), "dim"))


def _pieces(position: Position) -> dict[Space, tuple[str, str]]:
    pieces = {at: (WALL_ACROSS if wall.across else WALL_DOWN, _WALL_STYLE) for wall in position.walls for at in wall}
    for team, places in position.heroes.items():
        pieces |= {at: ("@", f"bold {_TEAM_STYLES[team]}") for at in places if isinstance(at, Space)}
    if isinstance(position.minotaur, Space):
        pieces[position.minotaur] = "M", "bold color(231) on color(16)"
    return pieces
