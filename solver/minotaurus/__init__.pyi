# The public names. lazy-loader reads this file when `minotaurus` is imported, and type checkers read it too.

from .board.layout import Layout as Layout
from .board.spaces import Passage as Passage, Space as Space, Wall as Wall
from .bots.bots import bot_move as bot_move
from .bots.shares import Outlook as Outlook
from .bricks.steps import Building as Building, instructions as instructions
from .design.findings import Playtest as Playtest
from .design.generator.generating import generate as generate
from .design.how_to_play import HowToPlay as HowToPlay, rules as rules
from .design.playtesting import playtest as playtest
from .design.repairing.proposals import repair as repair
from .design.repairing.result import Repair as Repair
from .design.routes import TeamRoutes as TeamRoutes
from .design.validation import Problem as Problem, Report as Report, check as check
from .errors import (
    ConflictError as ConflictError,
    FileError as FileError,
    IllegalMoveError as IllegalMoveError,
    InputError as InputError,
    InvalidPositionError as InvalidPositionError,
    MalformedMoveError as MalformedMoveError,
    MinotaurusError as MinotaurusError,
)
from .explain.captures import Capture as Capture
from .explain.commentary import Remark as Remark
from .files.project import Project as Project, Puzzle as Puzzle, Setup as Setup
from .files.storage import load as load, save as save
from .game.moves import Move as Move, Turn as Turn
from .game.position import Position as Position
from .game.question import Question as Question
from .game.rules import Rules as Rules
from .importing.importer import Imported as Imported, import_maze as import_maze
from .puzzles.composing import compose as compose
from .puzzles.reviewing import Flaw as Flaw, Review as Review, review as review
from .questions.advice import Advice as Advice, AdvisedMove as AdvisedMove, advise as advise
from .questions.estimates import Estimate as Estimate
from .questions.exact_odds import Odds as Odds, odds as odds
from .questions.interceptions import rank_interceptions as rank_interceptions
from .questions.ranked_moves import RankedMove as RankedMove, Ranking as Ranking
from .questions.ranking import analyse as analyse
from .questions.recapping import recap as recap
from .questions.recaps import Recap as Recap, RecapTurn as RecapTurn
from .questions.solving import Answer as Answer, solve as solve
from .search.driver.exact_chances import Chance as Chance
from .work.control import Progress as Progress
