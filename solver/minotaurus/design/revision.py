"""Keeping the tables of a project in step while one of them is edited, so that it can always be saved."""

from dataclasses import replace

from minotaurus.errors import InvalidPositionError
from minotaurus.files.project import Project
from minotaurus.files.replay import replay


def with_legal_game(project: Project) -> Project:
    """Without the turns of its game from the first illegal one on."""
    try:
        _, legal_turns, refusal = replay(project.start_position(), project.moves)
    except InvalidPositionError:
        return project
    return replace(project, moves=project.moves[:legal_turns]) if refusal else project
