"""Telling the roll from the move, for somebody who follows a game on the real board."""

from contextlib import suppress
from typing import NamedTuple

from minotaurus.errors import IllegalMoveError
from minotaurus.game.corrections import miscounted_turn, shortest_walk
from minotaurus.game.history import entry_of
from minotaurus.game.moves import Move, Turn
from minotaurus.game.position import Position
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR


class Reading(NamedTuple):
    """The turns that a move may have been, in the order of the die's faces."""

    legal: tuple[Turn, ...]
    """One for each face on which the move is legal."""
    evident: Turn | None
    """The only legal one, or else the one whose roll is just the number of steps that the piece has come."""
    miscount: Turn | None
    """If none is legal but the way is free: the move as a miscount of the nearest face."""


def read_move(position: Position, move: Move) -> Reading:
    """Find the rolls on which the team to move could have made this move."""
    faces = list(dict.fromkeys(position.rules.die))
    legal = []
    for face in faces:
        with suppress(IllegalMoveError):
            legal.append(position.turn(face, move))
    if legal:
        return Reading(tuple(legal), _evident(position, legal), None)
    miscounts = []
    for face in faces:
        with suppress(IllegalMoveError):
            miscounts.append(miscounted_turn(position, face, move))
    nearest = min(miscounts, key=lambda turn: abs(len(turn.path) - steps_due(position, turn.roll)), default=None)
    return Reading((), None, nearest)


def steps_due(position: Position, roll: str) -> int:
    """The number of steps that a roll gives a hero or the Minotaur."""
    return position.rules.minotaur_steps if roll == MINOTAUR else HERO_STEPS[roll]


def _evident(position: Position, legal: list[Turn]) -> Turn | None:
    if len(legal) == 1:
        return legal[0]
    # A hero stops at home with any steps left over, so the length of that move says nothing of the roll.
    if entry_of(position, legal[0]).homecoming:
        return None
    direct = []
    for turn in legal:
        _, path = shortest_walk(position, turn.roll, turn.move)
        if len(path) == steps_due(position, turn.roll):
            direct.append(turn)
    return direct[0] if len(direct) == 1 else None
