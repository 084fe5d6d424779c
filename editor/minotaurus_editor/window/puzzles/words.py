"""What the panel says to a person who solves a puzzle."""

from minotaurus.board.spaces import Wall
from minotaurus.game.moves import SPARE, START, Turn
from minotaurus.game.question import CAPTURE
from minotaurus.game.rolls import MINOTAUR
from minotaurus.puzzles.themes import in_words
from minotaurus_editor.window.play.words import instruction
from minotaurus_editor.window.puzzles.attempt import WHERE_TO, Attempt, Stage
from minotaurus_editor.window.widgets import sentence


def status(attempt: Attempt, themes: tuple[str, ...], must_pass: bool) -> tuple[str, str, str]:
    """A headline, its role, and the detail."""
    stage, puzzle = attempt.stage, attempt.puzzle
    if stage is Stage.SOLVED:
        about = f" It was about: {in_words(themes)}." * bool(themes)
        return "Solved!", "good", f"{puzzle.team.capitalize()} {attempt.entries[-1].news}.{about}"
    if stage is Stage.JUDGING:
        return "Thinking…", "heading", ""
    if stage is Stage.DEFENDING:
        return "That works", "good", f"{attempt.entries[-1].turn.team.capitalize()} answers."
    if stage is not Stage.TO_MOVE:
        return "That fails", "error", _failure(attempt)
    if attempt.trouble:
        return "No verdict", "warning", sentence(attempt.trouble)
    team, roll = attempt.rest.schedule[0]
    headline = "That works. Your move" if attempt.entries else "Your move"
    headline += f", for {team}" * (team != puzzle.team)
    if must_pass:
        detail = "There is no legal move. Click the board to pass."
    elif attempt.hints_asked:
        detail = _hint(attempt.hint, attempt.hints_asked) if attempt.hint else "Looking for a hint…"
    else:
        detail = instruction(attempt.position, roll)
    return headline, "good" if attempt.entries else "heading", detail


def _failure(attempt: Attempt) -> str:
    puzzle, (tried, *after) = attempt.puzzle, attempt.entries[attempt.sound_entries :]
    deed = "make the capture" if puzzle.goal == CAPTURE else "win"
    if winner := attempt.position.winner:
        outcome = f"{winner} wins first" if winner != puzzle.team else "the game ends without the capture"
    else:
        outcome = f"{puzzle.team} cannot {deed} in time"
    if after and after[0].turn.team != tried.turn.team:
        return f"{after[0].turn.team.capitalize()} answers {tried.turn.move} with {after[0].turn.move}, and {outcome}."
    return f"After {tried.turn.move}, {outcome}."


def _hint(turn: Turn, step: int) -> str:
    origin = turn.move.origin
    if turn.roll == MINOTAUR:
        piece = "Move the Minotaur"
    elif origin == SPARE:
        piece = "Place a spare wall"
    elif origin == START:
        piece = "Move a hero from the starting block"
    else:
        piece = f"Move the {'wall' if isinstance(origin, Wall) else 'hero'} on {origin}"
    if step < WHERE_TO:
        return f"Hint: {piece[0].lower()}{piece[1:]}."
    return f"{piece} {'on' if origin == SPARE else 'to'} {turn.move.destination}."
