"""A puzzle in words for a child: short sentences that speak to the solver, and name no space."""

from collections.abc import Sequence

from minotaurus.board.spaces import Wall
from minotaurus.game.history import Entry
from minotaurus.game.moves import SPARE, START, Turn
from minotaurus.game.question import CAPTURE, HELPING, Question
from minotaurus.game.rolls import MINOTAUR, WALL


def plain_task(question: Question) -> str:
    """The task, such as "You are red. Win in 3 turns." or "You are blue. Stop red from winning."."""
    prey = f"a {question.target} hero" if question.target else "a hero"
    hunting = question.goal == CAPTURE
    when = f" in {question.turns} turns" if question.turns > 1 else ""
    if question.solver:
        deed = f"capturing {prey}" if hunting else "winning"
        return f"You are {question.solver}. Stop {question.team} from {deed}{when}."
    deed = f"Capture {prey}" if hunting else "Win"
    helped = ", with the others' help" if question.opponents == HELPING else ""
    return f"You are {question.team}. {deed}{when or ' with one move'}{helped}."


def piece_hint(turn: Turn) -> str:
    """The words for an arrow that points at what the turn moves."""
    if turn.roll == WALL:
        return "Move this wall."
    if turn.roll == MINOTAUR:
        return "Move the Minotaur from here."
    return "Bring out a new hero." if turn.move.origin == START else "Move this hero."


def move_hint(entry: Entry) -> str:
    """The words for an arrow that shows the whole move."""
    move = entry.turn.move
    if move.destination is None:
        return "There is no legal move, so pass."
    if isinstance(move.destination, Wall):
        return "Put a wall here." if move.origin == SPARE else "Put that wall here."
    if entry.victim:
        return f"Follow the arrow to the {entry.victim} hero."
    if entry.waits:
        return "Walk out and come back."
    return "Follow the arrow home." if entry.homecoming else "Follow the arrow."


def setback(question: Question, entries: Sequence[Entry]) -> str:
    """What goes wrong after a move that fails. `entries` are that move, and then its refutation."""
    tried, *replies = entries
    last = entries[-1]
    hunting = question.goal == CAPTURE
    winner = last.after.winner
    if winner and (hunting or winner != question.team):
        return f"Then {winner} wins first." if replies else "That ends the game too soon."
    if question.solver:
        return f"{question.team.capitalize()} can still {'capture a hero' if hunting else 'win'}."
    if not hunting and any(entry.victim == question.team for entry in replies):
        return "Then the Minotaur captures your hero."
    goal = "make the capture" if hunting else "win"
    if replies and last.turn.team != question.team and last.turn.move.destination is not None:
        what = {WALL: "a wall", MINOTAUR: "the Minotaur"}.get(last.turn.roll, "a hero")
        return f"Then {last.turn.team} moves {what}, and you cannot {goal} in time."
    if question.turns > 1:
        return f"After that you cannot {goal} in time."
    if hunting:
        return "That is not the hero to capture." if tried.victim else "The Minotaur has caught nobody."
    return "That hero is home, but you need more to win." if tried.homecoming else "That gets no hero home."
