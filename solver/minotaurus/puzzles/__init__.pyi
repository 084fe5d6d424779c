# What this package offers to the editor. Each name is imported when it is first used.
from .briefing import (
    rolls_in_play as rolls_in_play,
    rules_in_force as rules_in_force,
    setting_up as setting_up,
    task as task,
)
from .by_hand import Reply as Reply, hint_for as hint_for, reply_to as reply_to
from .collection import (
    SHIPPED as SHIPPED,
    PuzzleFolder as PuzzleFolder,
    by_grade as by_grade,
    lesson_number as lesson_number,
    puzzle_file as puzzle_file,
    puzzles_in as puzzles_in,
)
from .composer.request import (
    BOTH as BOTH,
    BOTS as BOTS,
    GAME as GAME,
    MOST_PUZZLES as MOST_PUZZLES,
    MOST_TURNS as MOST_TURNS,
    SKETCHES as SKETCHES,
    SOURCES as SOURCES,
    Request as Request,
    request_for as request_for,
)
from .composing import (
    COMPOSING_TIME_LIMIT as COMPOSING_TIME_LIMIT,
    DEFAULT_COUNT as DEFAULT_COUNT,
    Composed as Composed,
    compose_into as compose_into,
    puzzles_in_game as puzzles_in_game,
)
from .fingerprints import tick_keys as tick_keys
from .grades import GRADE_NAMES as GRADE_NAMES
from .plain_words import move_hint as move_hint, piece_hint as piece_hint, plain_task as plain_task, setback as setback
from .reviewing import (
    FAULTS as FAULTS,
    SECOND_SOLUTION as SECOND_SOLUTION,
    Flaw as Flaw,
    Review as Review,
    review as review,
)
from .solutions import Solution as Solution, solution_of as solution_of
from .themes import THEMES as THEMES, in_words as in_words
from .verdicts import UndecidedError as UndecidedError, require_puzzle as require_puzzle
