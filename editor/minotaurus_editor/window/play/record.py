"""The turns of the document's game, each with the positions before and after it."""

from typing import NamedTuple

from minotaurus.files.project import Project
from minotaurus.game.moves import Turn
from minotaurus.game.position import Position
from minotaurus.game.rolls import MINOTAUR


class Entry(NamedTuple):
    before: Position
    turn: Turn
    """With its path, which a file does not hold."""
    after: Position

    @property
    def victim(self) -> str | None:
        """The team of the hero that was captured."""
        others = (team for team in self.before.players if self.before.heroes[team] != self.after.heroes[team])
        return next(others, None) if self.turn.roll == MINOTAUR else None

    @property
    def homecoming(self) -> bool:
        return self.after.heroes_home(self.turn.team) > self.before.heroes_home(self.turn.team)

    @property
    def news(self) -> str:
        """What happened besides the move, in a word or two."""
        if self.after.winner:
            return "wins"
        return f"captures {self.victim}" if self.victim else "home" * self.homecoming


def recorded(project: Project, known: list[Entry]) -> list[Entry]:
    """As far as the game still agrees with the `known` entries, those are kept."""
    position = project.start_position()
    entries: list[Entry] = []
    for index, turn in enumerate(() if position.faults else project.moves):
        old = known[index] if index < len(known) else None
        same_start = old is not None and (old.before is position or (index == 0 and old.before == position))
        if old and same_start and (old.turn.roll, old.turn.move) == (turn.roll, turn.move):
            entries.append(old)
        else:
            entries.append(Entry(position, position.turn(turn.roll, turn.move), position.play(turn.roll, turn.move)))
        position = entries[-1].after
    return entries
