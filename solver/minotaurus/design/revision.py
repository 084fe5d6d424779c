"""Keeping the tables of a project in step while one of them is edited, so that it can always be saved."""

from dataclasses import replace

from minotaurus.errors import IllegalMoveError, InvalidPositionError
from minotaurus.files.project import Project


def with_legal_game(project: Project) -> Project:
    """Without the turns of its game from the first illegal one on."""
    if not project.moves:
        return project
    position = project.start_position()
    for played, turn in enumerate(project.moves):
        try:
            if turn.team != position.to_move and not position.faults:
                raise IllegalMoveError
            position = position.play(turn.roll, turn.move)
        except IllegalMoveError:
            return replace(project, moves=project.moves[:played])
        except InvalidPositionError:
            break
    return project
