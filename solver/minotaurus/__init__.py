"""Design, check and solve Minotaurus labyrinths. Only the names in `__all__` are public."""

from minotaurus.board.layout import Layout
from minotaurus.board.spaces import Space, Wall
from minotaurus.design.routes import TeamRoutes
from minotaurus.design.validation import Problem, Report, check
from minotaurus.errors import (
    FileError,
    IllegalMoveError,
    InputError,
    InvalidPositionError,
    MalformedMoveError,
    MinotaurusError,
)
from minotaurus.files import load, save
from minotaurus.files.project import Project, Puzzle, Setup
from minotaurus.game.moves import Move, Turn
from minotaurus.game.position import Position
from minotaurus.game.question import Question
from minotaurus.game.rules import Rules
from minotaurus.play.bots import bot_move
from minotaurus.play.findings import Playtest
from minotaurus.play.playtesting import playtest
from minotaurus.search.control import Progress

__all__ = [
    "FileError",
    "IllegalMoveError",
    "InputError",
    "InvalidPositionError",
    "Layout",
    "MalformedMoveError",
    "MinotaurusError",
    "Move",
    "Playtest",
    "Position",
    "Problem",
    "Progress",
    "Project",
    "Puzzle",
    "Question",
    "Report",
    "Rules",
    "Setup",
    "Space",
    "TeamRoutes",
    "Turn",
    "Wall",
    "bot_move",
    "check",
    "load",
    "playtest",
    "save",
]
