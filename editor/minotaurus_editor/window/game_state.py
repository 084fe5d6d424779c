"""What a game in progress has besides its moves: the roll that waits to be played, and who plays each team.

Neither is a step of undo, so Undo can never be a way to lose a roll or to get another. Both are saved with the file.
"""

from dataclasses import replace
from typing import NamedTuple

from minotaurus.files import Project

PERSON = "person"
"""The seat of a team that no bot plays."""


class Roll(NamedTuple):
    """A roll that has been made and not yet played."""

    face: str
    real_die: bool
    """Whether a person entered it from a real die. Only such a roll may be put right."""


_Moment = tuple[tuple[str, ...], str]
"""A moment of a game: the rolls of the turns so far, and the team to move. Edits of the board do not change it."""


class GameState:
    """The waiting rolls and the seats of the open file. `Document` keeps it in step with the moves."""

    def __init__(self, project: Project, to_move: str) -> None:
        """Start from what a file holds."""
        self.seats = dict(project.seats)
        self._has_own_seats = bool(project.seats)
        self._waiting: dict[_Moment, Roll] = {}
        self._turns_rolled_here: set[int] = set()
        self._turns_without_roll: set[int] = set()
        """Those whose roll was only read from the move. Taken back, they leave none on the table."""
        if project.roll:
            self.set_roll(project, to_move, Roll(project.roll, project.real_die))

    def roll(self, project: Project, to_move: str) -> Roll | None:
        """The roll that waits after the project's last move, if there is one and the die still has that face."""
        roll = self._waiting.get(_moment(project, to_move)) if self._waiting else None
        return roll if roll and roll.face in project.rules.die else None

    def set_roll(self, project: Project, to_move: str, roll: Roll | None) -> None:
        """Let a roll wait after the project's last move. None says that it has been played, or is given up."""
        if roll is None:
            if self._waiting.pop(_moment(project, to_move), None) is None:
                self._turns_without_roll.add(len(project.moves))
            return
        self._turns_without_roll.discard(len(project.moves))
        self._waiting[_moment(project, to_move)] = roll
        if roll.real_die:
            self._turns_rolled_here.discard(len(project.moves))
        else:
            self._turns_rolled_here.add(len(project.moves))

    def follow_take_back(self, before: Project, after: Project) -> None:
        """If turns were taken back, the first of them is to be played again with the same roll."""
        kept = len(after.moves)
        if kept in self._turns_without_roll:
            return
        if kept < len(before.moves) and after.setup == before.setup and after.moves == before.moves[:kept]:
            turn = before.moves[kept]
            self._waiting[_moment(after, turn.team)] = Roll(turn.roll, real_die=kept not in self._turns_rolled_here)

    def added_to(self, project: Project, to_move: str) -> Project:
        """The project as it is to be saved. A labyrinth on which no game has begun gets no seats."""
        roll = self.roll(project, to_move)
        if roll:
            return replace(project, roll=roll.face, real_die=roll.real_die, seats=self.seats)
        if self.seats and (project.moves or self._has_own_seats):
            return replace(project, seats=self.seats)
        return project


def without_game_state(project: Project) -> Project:
    """The project without what `GameState` keeps, as the undo stack holds it."""
    if project.roll or project.real_die or project.seats:
        return replace(project, roll=None, real_die=False, seats={})
    return project


def _moment(project: Project, to_move: str) -> _Moment:
    return tuple(turn.roll for turn in project.moves), to_move
