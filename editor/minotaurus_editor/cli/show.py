"""`minotaurus show`."""

from minotaurus import Position, Project
from minotaurus.game.moves import START
from minotaurus_editor.cli.board_text import print_board
from minotaurus_editor.cli.files import Files, Json, Result, for_each_file
from minotaurus_editor.cli.overrides import PositionOptions
from minotaurus_editor.cli.terminal import Status, say, table


def command(files: Files, options: PositionOptions, as_json: Json = False) -> Status:
    """Draw the board in the terminal, with its coordinates and pieces."""

    def work(project: Project) -> Result:
        project = project if options == PositionOptions() else options.apply(project)
        # A position that cannot be played is still shown, so that its fault can be seen.
        position = start if (start := project.start_position()).faults else project.position()
        found = {
            "name": project.name,
            "grid": project.layout.grid.split(),
            "players": position.players,
            "to_move": position.to_move or None,
            "heroes": {team: list(map(str, places)) for team, places in position.heroes.items()},
            "minotaur": str(position.minotaur),
            "walls": list(map(str, sorted(position.walls))),
            "spare_walls": position.spare_walls,
        }
        return Result(found, lambda: _show(project, position))

    return for_each_file(files, as_json, work)


def _show(project: Project, position: Position) -> None:
    if project.name:
        say(project.name, "bold")
    if project.description:
        say(project.description)
    print_board(position)
    if any(place != START for places in position.heroes.values() for place in places):
        say(table(["team", "heroes (@)"], [(team, " ".join(map(str, at))) for team, at in position.heroes.items()]))
    if position.faults:
        state = f"This cannot be played: {position.faults[0].message}"
    else:
        state = f"{position.winner} has won" if position.winner else f"{position.to_move} to move"
    say(f"{state[0].upper()}{state[1:]}. Minotaur (M): {position.minotaur}. Spare walls: {position.spare_walls}.")
    for team, rolls in project.puzzle.rolls.items():
        say(f"Rolls of {team}: {' '.join(rolls)}")
