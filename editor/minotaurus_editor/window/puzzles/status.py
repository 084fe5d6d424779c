"""What the page says about an attempt at a puzzle: plain words first, and the exact reason as a detail."""

from typing import NamedTuple

from minotaurus.explain import instruction, which_piece
from minotaurus.game import WALL, entries_of
from minotaurus.puzzles import in_words, move_hint, piece_hint, setback
from minotaurus_editor.window.puzzles.attempt import WHERE_TO, Attempt, Phase
from minotaurus_editor.window.toolkit.widgets import sentence


class Status(NamedTuple):
    """The words beside the board."""

    headline: str
    role: str
    """The headline's, in the style sheet."""
    words: str = ""
    details: str = ""


def status_of(attempt: Attempt, player: str, themes: tuple[str, ...], must_pass: bool, dots: bool) -> Status:
    """The words for an attempt by a player, who may have no name. `dots` is whether the places to move are shown."""
    stage = attempt.stage
    puzzle = attempt.puzzle
    if stage is Phase.SOLVED:
        outcome = "is stopped" if puzzle.solver else attempt.entries[-1].news
        praise = f"Well done, {player}!" if player else "Well done!"
        about = f"It was about: {in_words(themes)}." if themes else ""
        return Status(praise, "praise", f"{puzzle.team.capitalize()} {outcome}.", about)
    if stage is Phase.JUDGING:
        return Status("Let's see…", "title")
    if stage is Phase.DEFENDING:
        return Status("Good move!", "praise", f"Now it is {attempt.entries[-1].turn.team}'s turn.")
    if stage is Phase.REFUTING:
        return Status("Let's see…", "title", "Watch what happens next.")
    if stage is Phase.FAILED:
        words = setback(attempt.rest, attempt.entries[attempt.sound_entries :])
        return Status("Good try!", "title", f"{words} Have another go.", attempt.reason)
    if attempt.trouble:
        return Status("That could not be checked", "warning", sentence(attempt.trouble))
    team, _ = attempt.rest.schedule[0]
    headline = "Good! Your move again" if attempt.entries else "Your move"
    if attempt.hints_asked:
        headline = "Here is a hint"
    if team != (puzzle.solver or puzzle.team):
        headline += f", for {team}"
    return Status(headline, "title", _what_to_do(attempt, must_pass, dots), _exact_hint(attempt))


def _exact_hint(attempt: Attempt) -> str:
    """The hint by the names of its spaces, for somebody who cannot see the arrow."""
    if not attempt.hint:
        return ""
    return f"Play {attempt.hint.move}." if attempt.hints_asked >= WHERE_TO else f"{which_piece(attempt.hint)}."


def _what_to_do(attempt: Attempt, must_pass: bool, dots: bool) -> str:
    _, roll = attempt.rest.schedule[0]
    if must_pass:
        return "There is no legal move. Click the board to pass."
    if attempt.hints_asked and not attempt.hint:
        return "Looking for a hint…"
    if attempt.hint and attempt.hints_asked < WHERE_TO:
        return piece_hint(attempt.hint)
    if attempt.hint:
        return move_hint(entries_of(attempt.position, [attempt.hint])[0])
    if roll == WALL:
        return instruction(attempt.position, roll)
    if dots:
        return f"{instruction(attempt.position, roll)} Click a dot."
    return "Click the piece, count its steps, and click where it ends."
