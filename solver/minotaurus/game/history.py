"""Turns as they are told to people, alike in the window and on the command line."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from minotaurus.game.corrections import corrected, shortest_walk
from minotaurus.game.moves import Turn
from minotaurus.game.position import Position, known_roll
from minotaurus.game.rolls import MINOTAUR


class Entry(NamedTuple):
    """A turn of a game or of a line, with the positions before and after it."""

    before: Position
    turn: Turn
    """With its path, which a file does not hold."""
    after: Position
    """Just after the move."""

    @property
    def put_right(self) -> Position:
        """The position in which the next turn begins: `after`, with any corrections made."""
        return corrected(self.after, self.turn)

    @property
    def victim(self) -> str | None:
        """The team of the hero that was captured."""
        if self.turn.roll != MINOTAUR:
            return None
        return next((team for team in self.before.players if self.before.heroes[team] != self.after.heroes[team]), None)

    @property
    def homecoming(self) -> bool:
        """Whether a hero came home."""
        return self.after.heroes_home(self.turn.team) > self.before.heroes_home(self.turn.team)

    @property
    def waits(self) -> bool:
        """The piece ends where it began."""
        return self.turn.move.destination is not None and self.turn.move.destination == self.turn.move.origin

    @property
    def news(self) -> str:
        """What happened besides the move, in a word or two."""
        if self.after.winner:
            return "wins"
        if self.victim:
            return f"captures {self.victim}"
        if self.waits:
            return "waits"
        return "home" if self.homecoming else ""


def with_turn(position: Position, team: str) -> Position:
    """The same position, with that team to move."""
    return position if position.to_move == team else position.with_state(position.state, team)


def entry_of(before: Position, turn: Turn) -> Entry:
    """Play one turn of a game, which may be an allowed miscount, and find its path."""
    roll = known_roll(turn.roll)
    if turn.miscounted:
        action, path = shortest_walk(before, roll, turn.move)
    else:
        action = before.action_of(roll, turn.move)
        path = before.turn_of(roll, action).path
    return Entry(before, replace(turn, roll=roll, path=path), before.after(roll, action))


def entries_of(position: Position, line: Iterable[Turn]) -> list[Entry]:
    """Plays a line from the position. Teams without rolls have no turns in a line, so each turn says who moves."""
    entries = []
    for turn in line:
        before = with_turn(position, turn.team)
        position = before.play(turn.roll, turn.move)
        entries.append(Entry(before, turn, position))
    return entries


def turn_numbers(line: Iterable[Turn]) -> list[int]:
    """Each team counts its own turns, so that a win in 3 ends with a turn 3."""
    taken: Counter[str] = Counter()
    numbers = []
    for turn in line:
        taken[turn.team] += 1
        numbers.append(taken[turn.team])
    return numbers
