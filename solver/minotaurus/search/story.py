"""Turns and answers as they are told to people, alike in the window and on the command line."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from minotaurus.game.moves import Turn
from minotaurus.game.position import Position
from minotaurus.game.question import CAPTURE, Question
from minotaurus.game.rolls import MINOTAUR
from minotaurus.search.ranking import RankedMove
from minotaurus.search.solving import NO, Answer
from minotaurus.wording import counted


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


def entries_of(position: Position, line: Iterable[Turn]) -> list[Entry]:
    """Teams without rolls have no turns in a line, so each turn says who moves."""
    entries = []
    for turn in line:
        before = replace(position, to_move=turn.team)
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


def what_follows(asked: Question, played: Sequence[Turn], answer: Answer) -> str:
    """The answer once some turns of `asked` are played, with those turns counted in."""
    team, last, rest = asked.team, played[-1], answer.line or answer.refutation
    own, after = sum(turn.team == team for turn in played), f"After {last.team}'s {last.move}"
    reply = f" {rest[0].team.capitalize()} replies {rest[0].move}." if rest and rest[0].team != last.team else ""
    if answer.turns is not None:
        deed = "makes a capture" if asked.goal == CAPTURE else "wins"
        caught = f": {answer.capture}" if answer.capture else ""
        doubt = "" if answer.optimal else " That is not proved fastest."
        return f"{after}, {team} {deed} in {counted(own + answer.turns, 'turn')} in all{caught}.{reply}{doubt}"
    if answer.verdict != NO:
        return f"{after}, it is unknown: no {asked.goal} before turn {own + answer.lower_bound}, which is undecided."
    reason = answer.reason if answer.question.turns or answer.question.position.winner else "its rolls are used up"
    return f"{after}, {team} cannot {'make a capture' if asked.goal == CAPTURE else 'win'}: {reason}.{reply}"


def distance_left(move: RankedMove) -> str:
    """What tells interceptions with the same outcome apart, unless it is the outcome."""
    by_steps = move.outcome.startswith("needs")
    return "" if move.steps is None or by_steps else f"{counted(move.steps, 'step')} from home"
