"""Saying what an edit has dropped along the way: a game, a head start, a puzzle or house rules.

Every edit of the document passes through `losses`, so that no action, present or future, drops one of them silently.
"""

from collections.abc import Collection
from enum import Enum, auto

from minotaurus.files import Project, Puzzle
from minotaurus.game import ALL_AT_START, IN_TEMPLE, Rules
from minotaurus.wording import counted, listed


class Subject(Enum):
    """A part of the file that the user meant to change, and whose loss is therefore no news."""

    GAME = auto()
    POSITION = auto()
    PUZZLE = auto()
    RULES = auto()


def losses(before: Project, after: Project, meant: Collection[Subject] = ()) -> str:
    """A notice that names what `before` had and `after` lacks, or nothing."""
    lost: list[str] = []
    if Subject.GAME not in meant and len(after.moves) < len(before.moves):
        lost.append(_lost_turns(before, after))
    if Subject.POSITION not in meant:
        left = set_up_parts(after)
        lost += [part for part in set_up_parts(before) if part not in left]
    if Subject.PUZZLE not in meant:
        lost += _lost_of_puzzle(before.puzzle, after.puzzle)
    if Subject.RULES not in meant and before.rules != Rules() and after.rules == Rules():
        lost.append("the house rules")
    return f"That removed {listed(lost)}. Undo restores everything." if lost else ""


def set_up_parts(project: Project) -> list[str]:
    """What the position as set up has that the usual start has not, such as "red's head start"."""
    setup = project.setup
    parts = [f"{team}'s head start" for team, places in setup.heroes.items() if places != ALL_AT_START]
    if any(place != IN_TEMPLE for place in setup.minotaurs):
        parts.append("the Minotaur's place outside the temple")
    if setup.walls not in (None, project.layout.walls) or setup.spare_walls not in (None, project.layout.spare_walls):
        parts.append("the walls as set up")
    return parts


def _lost_turns(before: Project, after: Project) -> str:
    dropped = len(before.moves) - len(after.moves)
    if after.moves:
        return "the game's last turn" if dropped == 1 else f"the game's last {dropped} turns"
    return f"the game's {counted(dropped, 'turn')}"


def _lost_of_puzzle(before: Puzzle, after: Puzzle) -> list[str]:
    if before != Puzzle() and after == Puzzle():
        return ["the puzzle"]
    return [
        f"{team}'s rolls in the puzzle" for team, rolls in before.rolls.items() if rolls and team not in after.rolls
    ]
