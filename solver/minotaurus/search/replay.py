"""Every line that a search finds is played again by the public rules before anyone sees it."""

from dataclasses import replace

from minotaurus.board.spaces import Space
from minotaurus.game.moves import Turn
from minotaurus.game.position import Position
from minotaurus.game.question import CAPTURE, Question
from minotaurus.game.rolls import MINOTAUR
from minotaurus.search.answer import Capture
from minotaurus.search.duel.ladder import Line
from minotaurus.search.fields import UNREACHABLE, steps_lost


def replay(question: Question, line: Line, succeeds: bool) -> tuple[tuple[Turn, ...], Capture | None]:
    """The line's turns, and the capture that meets the goal if there is one."""
    position, state, capture = question.position, question.position.state, None
    turns = []
    for (team, _), (roll, action) in zip(question.schedule, line, strict=False):
        position = replace(position, to_move=team)
        # The search may have taken another of the heroes on a block than the rules do, so its state names the move.
        turns.append(position.turn(roll, position.with_state(state, team).move_of(roll, action)))
        state = position.engine.after(state, roll, action)
        capture = decisive_capture(question, position, turns[-1])
        position = position.play(roll, turns[-1].move)
    met = capture is not None if question.goal == CAPTURE else position.winner == question.team
    if line and met != succeeds:
        raise RuntimeError(f"the search and the rules disagree about the line {', '.join(map(str, turns))}")
    return tuple(turns), capture


def capture_by(position: Position, turn: Turn) -> Capture | None:
    if turn.roll != MINOTAUR or not isinstance(space := turn.move.destination, Space):
        return None
    engine, state = position.engine, position.state
    cell = engine.board.cell(space)
    if (victim := engine.victim(state, (engine.minotaur, cell))) is None:
        return None
    lost = steps_lost(engine, state.walls, victim, cell)
    team = position.players[engine.seat_of(victim)]
    return Capture(team=team, space=space, steps_lost=lost if abs(lost) < UNREACHABLE // 2 else None)


def decisive_capture(question: Question, position: Position, turn: Turn) -> Capture | None:
    """The capture that the turn makes, if it meets the question's goal."""
    capture = capture_by(position, turn) if question.goal == CAPTURE and turn.team == question.team else None
    return capture if capture and capture.team != question.team and question.target in (None, capture.team) else None
