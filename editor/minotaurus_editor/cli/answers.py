"""Prints answers, odds and rankings for people."""

import math
import sys
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import TYPE_CHECKING

from minotaurus import Answer, Odds, Position, Question, Turn, questions
from minotaurus.game import entries_of, turn_numbers
from minotaurus.questions import share_in_words, telling_turns, what_follows
from minotaurus.wording import counted
from minotaurus_editor.cli.terminal import say, table

if TYPE_CHECKING:
    # Rankings bring the bots with them, so their names are looked up only when one is printed.
    from minotaurus import RankedMove, Ranking

_RANKS_SHOWN = 8
_MOVES_SHOWN_OF_A_RANK = 4
_PLACES_SHOWN_OF_A_WALL = 3

_MOST_ROWS_OF_CHANCES = 12
_LONGEST_BAR = 20
_SIGNS = ("\N{BLACK SQUARE}", "\N{WHITE SQUARE}", "\N{MIDDLE DOT}")
_PLAIN_SIGNS = ("#", "o", ".")


def show_answer(asked: Question, played: tuple[Turn, ...], answer: Answer) -> None:
    """Print the answer to what is left of `asked` once those turns are `played`."""
    if answer.odds and not answer.line and not played:
        show_odds(answer.odds)
        return
    say_opening(what_follows(asked, played, answer) if played else answer.summary, asked.assumptions)
    if answer.odds and not answer.line:
        say("The turns below are counted from there.")
        _say_chances(answer.odds)
        return
    if line := answer.line or answer.refutation:
        say()
        if answer.question.is_duel:
            say("Against the longest defence:" if answer.line else "The most promising attempt, and its defence:")
        say_line(asked.position, played + line, skip=len(played))
    if answer.why:
        say("\nWhy:")
        for remark in answer.why:
            say(f"- {remark}")
    _say_estimate(answer, asked.position, played)
    proof = "Proved in" if answer.optimal else "Stopped after"
    searched = f", {counted(answer.positions, 'position')}" if answer.positions else ""
    say(f"\n{proof} {answer.seconds:.2f} s ({answer.engine}{searched}).", "dim")


def show_odds(odds: Odds) -> None:
    """Print the odds: their summary, a bar for each number of turns, and a line that meets the goal."""
    say_opening(odds.full_summary, odds.question.assumptions)
    _say_chances(odds)


def show_ranking(ranking: "Ranking", every: bool, played: Sequence[Turn] = ()) -> None:
    """Print a few moves of each of the best ranks, or `every` move."""
    say_opening(ranking.summary, ranking.assumptions, played)
    say()
    ranks = [list(equals) for _, equals in groupby(ranking.moves, lambda move: move.rank)]
    most_places = _PLACES_SHOWN_OF_A_WALL
    if every:
        most_places = questions.MOST_MOVES_LISTED if ranking.move_count <= questions.MOST_MOVES_LISTED else 0
    else:
        ranks = ranks[:_RANKS_SHOWN]

    rows: list[tuple[object, ...]] = []
    for equals in ranks:
        most = questions.MOST_ALIKE if equals[0].game_chance else _MOVES_SHOWN_OF_A_RANK
        shown = equals if every else equals[:most]
        for move in shown:
            rows.append((ranking.label(move), move.move, move.outcome, _remarks(ranking.question, move, most_places)))
        if more := questions.count_moves(equals[len(shown) :]):
            rows.append(("", f"and {more:,} more", "", ""))
    first = ranking.moves[0].turn
    say(table(["rank", f"{first.team}'s {first.roll}", f"for {ranking.question.team}", ""], rows))

    if worse := questions.count_moves([move for move in ranking.moves if move.rank > len(ranks)]):
        rest = counted(worse, "worse move" if ranking.proved else "more move")
        say(f"Then {rest}, down to '{ranking.moves[-1].outcome}'; --all lists them.", "dim")
    _say_estimate(ranking, ranking.question.position)


def say_line(position: Position, line: Sequence[Turn], skip: int = 0) -> None:
    """Print a line from the position as a table, without its first `skip` turns."""
    rows = []
    for number, entry in zip(turn_numbers(line), entries_of(position, line), strict=True):
        turn = entry.turn
        path = " ".join(str(space) for space in turn.path)
        rows.append((number, turn.team, turn.roll, turn.move, path, entry.news))
    say(table(["turn", "team", "roll", "move", "path", ""], rows[skip:]))


def say_opening(summary: str, assumptions: Sequence[str], played: Sequence[Turn] = ()) -> None:
    """Print a result's summary and what it assumed."""
    say(summary, "bold")
    if played:
        say(f"That is counted from the position after {', '.join(map(str, played))}.")
    say(f"Assumed: {' '.join(assumptions)}", "dim")


def _say_estimate(result: "Answer | Ranking", start: Position, played: Sequence[Turn] = ()) -> None:
    """The turns played lead from `start` to the result's question."""
    if words := result.estimate_summary:
        say(f"\n{words}", "italic")
    if result.estimate:
        say(f"{result.estimate.line_caption}:")
        say_line(start, (*played, *result.estimate.line), skip=len(played))


def _say_chances(odds: Odds) -> None:
    say()
    rows = []
    for turns in telling_turns(odds.by_turns, _MOST_ROWS_OF_CHANCES):
        chance = odds.by_turns[turns - 1]
        if odds.estimate and chance.exact is None:
            bar = _bar(odds.estimate.by_turns[turns - 1].rate, chance.high)
            rows.append([turns, odds.chance_in_words(turns), bar, str(chance)])
        else:
            rows.append([turns, chance, _bar(chance.low, chance.high), "exact" if odds.estimate else ""])
    say(table(["turns", "chance", "", "proved" if odds.estimate else ""], rows))
    if odds.chance is None:
        estimated = "A chance that is not exact is an estimate. " if odds.estimate else ""
        say(f"{estimated}A longer --time-limit may narrow the proved bounds.", "dim")
    if odds.lines:
        caption, line = odds.lines[0]
        say(f"\n{caption}:")
        say_line(odds.question.position, line)


def _bar(likely: float | Fraction, possible: Fraction) -> str:
    """Solid as far as is sure or estimated, and hollow as far as is possible."""
    solid, hollow, empty = _SIGNS if sys.stdout.encoding.lower().startswith("utf") else _PLAIN_SIGNS
    bar = solid * math.ceil(_LONGEST_BAR * likely)
    return bar.ljust(math.ceil(_LONGEST_BAR * possible), hollow).ljust(_LONGEST_BAR, empty)


def _remarks(question: Question, move: "RankedMove", most_places: int) -> str:
    remarks = []
    if move.game_chance:
        kind = "" if move.game_chance.proved else "estimated "
        remarks.append(f"game: {kind}{move.game_chance} for {move.turn.team}")
    if move.estimate:
        remarks.append(f"estimate: {share_in_words(move.estimate)}")
    if move.capture:
        remarks.append(f"captures {move.capture}")
    if distance := questions.distance_left(question, move):
        remarks.append(distance)
    others = len(move.moves) - 1
    if others > most_places:
        remarks.append(f"or {others:,} other places")
    elif others:
        remarks.append(f"or on {' '.join(str(other.destination) for other in move.moves[1:])}")
    return "; ".join(remarks)
