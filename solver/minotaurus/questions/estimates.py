"""What playouts expect of a question that no search has decided. It is never a proof.

The bots are imported only where they are used, since an easy question would wait longer for them than for its answer.
"""

import importlib
import sys
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor
from typing import TYPE_CHECKING, Any

from minotaurus.bots.shares import Share
from minotaurus.explain.captures import decisive_capture
from minotaurus.game.moves import Move, Turn
from minotaurus.game.question import CAPTURE, Question
from minotaurus.search.driver.exact_chances import about_one_in, one_in
from minotaurus.wording import counted
from minotaurus.work.control import Control

if TYPE_CHECKING:
    from minotaurus.bots.playouts import Series, Tally

DEFAULT_PLAYOUTS = 2000
WEAK_DEFENCE = "bots defend less well than the best defence."

_PLAYOUTS_MODULE = "minotaurus.bots.playouts"
_FIRST_ROUND = 8
_SELDOM = 0.03
"""A smaller share is written as "1 in 40"."""
_FEWEST_SUCCESSES_FOR_A_FIGURE = 3
_SUCCESSES_WANTED = 40
_MOST_TIMES_MORE_FOR_A_RARE_GOAL = 50
_LONGEST_LINE = 160
_SHARE_FOR_SETTING_UP = 0.4
_OVERTIME = 0.5
"""Seconds past the limit for the first round: a handful of playouts is better than none."""


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """How often normal bots meet the question's goal with its rolls. They heed little of the rolls to come."""

    team: str
    goal: str
    share: Share
    line: tuple[Turn, ...]
    """A playout of the usual length among those that meet the goal, or among all if none does. At most 160 turns."""
    turns: int | None
    """The asking team's turns in the median playout of those that meet the goal."""
    by_turns: tuple[Share, ...]
    """The share of the playouts that meet the goal within 1 turn, within 2, and so on."""
    moves: Mapping[Move, Share]
    """The same share after each first move that was asked about, from as many playouts as time allowed."""
    caveat: str = ""
    """A sentence that explains why it seems to contradict what is proved, if it does."""

    @property
    def summary(self) -> str:
        """The estimate in a sentence, which says that it is one."""
        said = f"Estimate, not a proof: the chance that {self.team} {self._does} is {share_in_words(self.share)}"
        usually = ""
        if self.turns and self.share.wins >= _FEWEST_SUCCESSES_FOR_A_FIGURE:
            usually = f" When it does, it typically takes {counted(self.turns, 'turn')}."
        return f"{said}, {self.basis}.{usually} {self.caveat}".rstrip()

    @property
    def basis(self) -> str:
        """How far the share can be trusted, as "from 2,000 playouts between bots (95% interval: 3% to 5%)"."""
        share = self.share
        playouts = f"from {counted(share.games, 'playout')} between bots"
        if share.wins < _FEWEST_SUCCESSES_FOR_A_FIGURE:
            return f"{playouts}, of which {share.wins or 'none'} succeeded"
        if share.rate < _SELDOM:
            interval = f"{one_in(Fraction(share.low), ceil)} to {one_in(Fraction(share.high), floor)}"
        else:
            interval = f"{floor(100 * share.low)}% to {ceil(100 * share.high)}%"
        return f"{playouts} (95% interval: {interval})"

    @property
    def line_caption(self) -> str:
        """What `line` is, so that nobody takes it for a proof, or a failure for the way to succeed."""
        if self.share.wins:
            return f"A game between bots in which {self.team} {self._does}"
        return f"A typical game between bots, in which {self.team} fails"

    @property
    def _does(self) -> str:
        return "captures" if self.goal == CAPTURE else "wins"

    def caveat_if_sooner(self, fewest_turns: int) -> str:
        """The caveat for bots that meet the goal sooner than is proved possible against the best defence."""
        if self.turns and self.turns < fewest_turns:
            return f"That is sooner than can be forced: {WEAK_DEFENCE}"
        return ""

    def to_json(self) -> dict[str, Any]:
        """As the command line prints it."""
        return {
            **_share_to_json(self.share),
            "by_turns": [{"turns": turns, **_share_to_json(share)} for turns, share in enumerate(self.by_turns, 1)],
            "playouts": self.share.games,
            "turns": self.turns,
            "summary": self.summary,
            "line": [turn.to_json() for turn in self.line],
        }


def share_in_words(share: Share) -> str:
    """An estimated chance: "about 12%", "about 1 in 400" or "under 1 in 900". It never reads 0% or 100%."""
    if share.wins < _FEWEST_SUCCESSES_FOR_A_FIGURE and share.wins < share.games:
        if share.high < _SELDOM:
            return f"under {one_in(Fraction(share.high), floor)}"
        return f"under {ceil(100 * share.high)}%"
    if share.rate < _SELDOM:
        return about_one_in(Fraction(share.wins, share.games))
    if round(100 * share.rate) == 100:
        return f"over {floor(100 * share.low)}%"
    return f"about {share.rate:.0%}"


def _share_to_json(share: Share) -> dict[str, float]:
    """With enough places that one success in many playouts is not rounded to 0."""
    return {"share": round(share.rate, 6), "low": round(share.low, 6), "high": round(share.high, 6)}


def summary_of(found: Estimate | None, question: Question) -> str:
    """What to say about the estimate of a question that was left open: its summary, or why there is none."""
    if found:
        return found.summary
    from minotaurus.bots.compiling import NOT_READY, is_ready

    if not is_ready(question.position.engine.board):
        return NOT_READY
    return "There is no estimate, as no playout ended in time."


def is_loaded() -> bool:
    """Whether this process has imported the playouts."""
    return _PLAYOUTS_MODULE in sys.modules


def load(question: Question) -> None:
    """Load all that the question's first playout would otherwise wait for."""
    from minotaurus.bots.compiling import is_ready

    importlib.import_module(_PLAYOUTS_MODULE)
    is_ready(question.position.engine.board)


def estimate(
    question: Question,
    control: Control,
    moves: Iterable[Move] = (),
    playouts: int = DEFAULT_PLAYOUTS,
    seed: int = 0,
    first: Turn | None = None,
) -> Estimate | None:
    """Let bots play the question out, from its start and after each of `moves`, until `control` says stop.

    The playouts from the start begin with the turn `first`, unless that ends the question. The result is None if no
    playout ends in time, or if the game loop is still being compiled, for which this does not wait. A goal that is
    seldom met gets more than `playouts`, unless there are `moves`.
    """
    from minotaurus.bots.compiling import is_compiled, is_ready
    from minotaurus.bots.playouts import Series, Tally, extend

    def series_of(rest: Question) -> Series:
        return Series(rest.position, seed, question=rest)

    board = question.position.engine.board
    if not is_ready(board):
        return None
    # Uncompiled playouts would go to other processes, which take too long to start.
    workers = None if is_compiled(board) else 1

    # 1. A first round from the start, which may run late.
    opening: tuple[Turn, ...] = ()
    whole = series_of(question)
    if first and _meets_goal(question, first.move) is None:
        opening = (first,)
        whole = series_of(question.after(first.move))
    tally = Tally(whole.position)
    games = min(_FIRST_ROUND, playouts)
    with control.overtime(_OVERTIME):
        extend([tally], [whole], games, control, workers)

    # 2. A series of playouts for each move that does not end the question by itself.
    shares: dict[Move, Share] = {}
    branches: dict[Move, Series] = {}
    with control.share_of_time(_SHARE_FOR_SETTING_UP):
        for move in moves:
            if control.should_stop():
                break
            meets_goal = _meets_goal(question, move)
            if meets_goal is None:
                branches[move] = series_of(question.after(move))
            else:
                shares[move] = Share(playouts if meets_goal else 0, playouts)
    tallies = {move: Tally(series.position) for move, series in branches.items()}

    # 3. Growing rounds, so that a time limit leaves every move with about as many playouts.
    while extend([tally, *tallies.values()], [whole, *branches.values()], games, control, workers) and games < playouts:
        games = min(4 * games, playouts)
    if not tally.games:
        return None

    # 4. A rare success needs many more playouts before its share means anything.
    asker = question.position.players.index(question.team)
    most_games = _MOST_TIMES_MORE_FOR_A_RARE_GOAL * playouts
    while not branches and tally.winners.count(asker) < _SUCCESSES_WANTED and tally.games < most_games:
        if not extend([tally], [whole], min(2 * tally.games, most_games), control, workers):
            break

    for move, played in tallies.items():
        if played.games:
            shares[move] = Share(played.winners.count(asker), played.games)
    return _summed_up(question, opening, whole, tally, shares)


def _summed_up(
    question: Question, opening: tuple[Turn, ...], series: "Series", tally: "Tally", moves: Mapping[Move, Share]
) -> Estimate:
    asker = question.position.players.index(question.team)
    by_length = sorted(range(tally.games), key=lambda number: tally.turns[number])
    successes = [number for number in by_length if tally.winners[number] == asker]
    shown = successes or by_length
    line = opening + _line_of(series, shown[len(shown) // 2])
    own_plies = [ply for ply, (team, _) in enumerate(question.schedule, 1) if team == question.team]
    lengths = [len(opening) + tally.turns[number] for number in successes]
    turns = bisect_right(own_plies, lengths[len(lengths) // 2]) if lengths else None
    return Estimate(
        team=question.team,
        goal=question.goal,
        share=Share(len(successes), tally.games),
        line=line[:_LONGEST_LINE],
        turns=turns,
        by_turns=tuple(Share(bisect_right(lengths, ply), tally.games) for ply in own_plies),
        moves=moves,
    )


def _meets_goal(question: Question, move: Move) -> bool | None:
    """Whether this first move meets the goal; None if the question is still open after it."""
    position = question.next_position
    team, roll = question.schedule[0]
    if decisive_capture(question, position, Turn(team, roll, move)):
        return True
    if position.play(roll, move).winner:
        return question.goal != CAPTURE and team == question.team
    return None if len(question.schedule) > 1 else False


def _line_of(series: "Series", number: int) -> tuple[Turn, ...]:
    """The first turns of one playout."""
    start = series.position
    line = []
    for before, seat, roll, action in series.turns(number)[:_LONGEST_LINE]:
        position = start.with_state(before, start.players[seat])
        line.append(position.turn(roll, position.move_of(roll, action)))
    return tuple(line)
