"""A capture as answers tell of it: whose hero, where, and how many steps it loses."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from minotaurus.board.bitboard import OFF_GRID
from minotaurus.board.spaces import Space
from minotaurus.game.distances import UNREACHABLE, steps_lost
from minotaurus.game.history import Entry
from minotaurus.game.moves import Turn
from minotaurus.game.position import Position
from minotaurus.game.question import CAPTURE, Question
from minotaurus.game.rolls import MINOTAUR
from minotaurus.wording import counted


@dataclass(frozen=True, kw_only=True)
class Capture:
    """A hero that the Minotaur catches. It prints as "the blue hero on K12, which loses 14 steps"."""

    team: str
    space: Space
    steps_lost: int | None
    """How much farther from home the victim is on its block. None if it had no way home, before or after."""

    def __str__(self) -> str:
        caught = f"the {self.team} hero on {self.space}"
        if self.steps_lost is None:
            return caught
        if self.steps_lost == 0:
            return f"{caught}, which is then no farther from home"
        verb = "gains" if self.steps_lost < 0 else "loses"
        return f"{caught}, which {verb} {counted(abs(self.steps_lost), 'step')}"

    def to_json(self) -> dict[str, Any]:
        """The fields, as the commands print them with `--json`."""
        return {"team": self.team, "space": str(self.space), "steps_lost": self.steps_lost}


def capture_by(position: Position, turn: Turn) -> Capture | None:
    """The capture that a legal turn makes in this position, if it makes one."""
    space = turn.move.destination
    if turn.roll != MINOTAUR or not isinstance(space, Space):
        return None
    engine = position.engine
    cell = engine.board.cell(space)
    victim = engine.victim(position.state, (engine.minotaur, cell))
    if victim is None:
        return None
    lost = steps_lost(engine, position.state.walls, victim, cell)
    has_a_way_home = abs(lost) < UNREACHABLE // 2
    team = position.players[engine.seat_of(victim)]
    return Capture(team=team, space=space, steps_lost=lost if has_a_way_home else None)


def what_becomes_of_the_minotaur(capture: Entry) -> str:
    """The rest of a sentence about a turn that captures, such as "sends the Minotaur back to the temple"."""
    before, turn, after = capture
    minotaur, _ = before.action_of(turn.roll, turn.move)
    cell = after.state.pieces[minotaur]
    if cell == OFF_GRID:
        return "sends the Minotaur back to the temple"
    return f"leaves the Minotaur on {after.engine.board.space(cell)}"


def decisive_capture(question: Question, position: Position, turn: Turn) -> Capture | None:
    """The capture that a legal turn makes, if it meets the question's goal."""
    if question.goal != CAPTURE or turn.team != question.team:
        return None
    capture = capture_by(position, turn)
    if capture and capture.team != question.team and question.target in (None, capture.team):
        return capture
    return None


def final_capture(question: Question, entries: Sequence[Entry]) -> Capture | None:
    """The capture with which a line meets the question's goal, if it does."""
    if not entries:
        return None
    return decisive_capture(question, entries[-1].before, entries[-1].turn)
