"""`minotaurus moves`."""

import textwrap
from itertools import groupby
from typing import Annotated

import typer

from minotaurus import Move, Position, Project
from minotaurus.game.rolls import parse_roll
from minotaurus_editor.cli.files import Files, Json, Result, for_each_file
from minotaurus_editor.cli.overrides import PositionOptions
from minotaurus_editor.cli.terminal import Status, console, say

Roll = Annotated[str, typer.Option("--roll", metavar="ROLL", help="1 to 12, wall, minotaur or jump.")]


def command(files: Files, roll: Roll, options: PositionOptions, as_json: Json = False) -> Status:
    """List every legal move for a roll."""
    face = parse_roll(roll)

    def work(project: Project) -> Result:
        position = options.position(project)
        moves = position.legal_moves(face)
        found = {"team": position.to_move, "roll": face, "winner": position.winner, "moves": list(map(str, moves))}
        return Result(found, lambda: _show(position, face, moves))

    return for_each_file(files, as_json, work)


def _show(position: Position, roll: str, moves: list[Move]) -> None:
    team = position.to_move.capitalize()
    if position.winner:
        say(f"The game is over: {position.winner} has won.", "bold")
    elif moves == [Move()]:
        say(f"{team} has no legal move for the roll {roll}, and must pass.", "bold")
    else:
        say(f"{team} has {len(moves):,} legal move{'s' * (len(moves) > 1)} for the roll {roll}.", "bold")
        for _, group in groupby(moves, lambda move: move.origin):
            print(textwrap.fill("  ".join(map(str, group)), console().width, break_on_hyphens=False))
