"""A line as it is told to people: each turn with the positions around it, and what came of it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from minotaurus.game.moves import Turn
from minotaurus.game.position import Position
from minotaurus.search.replay import capture_by


@dataclass(frozen=True)
class Step:
    number: int
    """Which of its own turns the team is taking, from 1."""
    before: Position
    turn: Turn
    after: Position

    @property
    def event(self) -> str:
        """ "wins", "home", "captures blue", or nothing for a quiet move."""
        team = self.turn.team
        if self.after.winner:
            return "wins"
        if capture := capture_by(self.before, self.turn):
            return f"captures {capture.team}"
        return "home" if self.after.heroes_home(team) > self.before.heroes_home(team) else ""


def steps_of(position: Position, line: Iterable[Turn]) -> tuple[Step, ...]:
    """Teams without rolls have no turns in a line, so each turn says who moves."""
    steps: list[Step] = []
    for turn in line:
        before = replace(position, to_move=turn.team)
        position = before.play(turn.roll, turn.move)
        steps.append(Step(1 + sum(step.turn.team == turn.team for step in steps), before, turn, position))
    return tuple(steps)
