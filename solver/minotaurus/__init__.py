"""Design, check and solve Minotaurus labyrinths. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING

from minotaurus.board.layout import Layout
from minotaurus.board.spaces import Passage, Space, Wall
from minotaurus.errors import (
    ConflictError,
    FileError,
    IllegalMoveError,
    InputError,
    InvalidPositionError,
    MalformedMoveError,
    MinotaurusError,
)
from minotaurus.explain.lines import Capture
from minotaurus.explain.why import Remark
from minotaurus.files import load, save
from minotaurus.files.project import Project, Puzzle, Setup
from minotaurus.game.moves import Move, Turn
from minotaurus.game.position import Position
from minotaurus.game.question import Question
from minotaurus.game.rules import Rules
from minotaurus.questions.answers import analyse, odds, rank_interceptions, solve
from minotaurus.questions.odds import Chance, Odds
from minotaurus.questions.ranking import RankedMove, Ranking
from minotaurus.questions.solving import Answer
from minotaurus.work.control import Progress

_IMPORTED_ON_FIRST_USE = {
    "design.generator": "generate",
    "design.how_to_play": "HowToPlay rules",
    "importing": "Imported import_maze",
    "design.repairing": "Repair repair",
    "design.routes": "TeamRoutes",
    "design.validation": "Problem Report check",
    "questions.advice": "Advice AdvisedMove advise",
    "bots.bots": "bot_move",
    "questions.estimates": "Estimate",
    "design.findings": "Playtest",
    "design.playtesting": "playtest",
    "questions.recap": "Recap RecapTurn recap",
    "bots.shares": "Outlook",
    "puzzles.composing": "compose",
    "puzzles.reviewing": "Flaw Review review",
}
"""So that a question does not wait for the designer's tools. By module, as below."""

if TYPE_CHECKING:
    from minotaurus.bots.bots import bot_move
    from minotaurus.bots.shares import Outlook
    from minotaurus.design.findings import Playtest
    from minotaurus.design.generator import generate
    from minotaurus.design.how_to_play import HowToPlay, rules
    from minotaurus.design.playtesting import playtest
    from minotaurus.design.repairing import Repair, repair
    from minotaurus.design.routes import TeamRoutes
    from minotaurus.design.validation import Problem, Report, check
    from minotaurus.importing import Imported, import_maze
    from minotaurus.puzzles.composing import compose
    from minotaurus.puzzles.reviewing import Flaw, Review, review
    from minotaurus.questions.advice import Advice, AdvisedMove, advise
    from minotaurus.questions.estimates import Estimate
    from minotaurus.questions.recap import Recap, RecapTurn, recap
else:

    def __getattr__(name: str) -> object:
        for module, names in _IMPORTED_ON_FIRST_USE.items():
            if name in names.split():
                return globals().setdefault(name, getattr(import_module(f"{__name__}.{module}"), name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Advice",
    "AdvisedMove",
    "Answer",
    "Capture",
    "Chance",
    "ConflictError",
    "Estimate",
    "FileError",
    "Flaw",
    "HowToPlay",
    "IllegalMoveError",
    "Imported",
    "InputError",
    "InvalidPositionError",
    "Layout",
    "MalformedMoveError",
    "MinotaurusError",
    "Move",
    "Odds",
    "Outlook",
    "Passage",
    "Playtest",
    "Position",
    "Problem",
    "Progress",
    "Project",
    "Puzzle",
    "Question",
    "RankedMove",
    "Ranking",
    "Recap",
    "RecapTurn",
    "Remark",
    "Repair",
    "Report",
    "Review",
    "Rules",
    "Setup",
    "Space",
    "TeamRoutes",
    "Turn",
    "Wall",
    "advise",
    "analyse",
    "bot_move",
    "check",
    "compose",
    "generate",
    "import_maze",
    "load",
    "odds",
    "playtest",
    "rank_interceptions",
    "recap",
    "repair",
    "review",
    "rules",
    "save",
    "solve",
]
