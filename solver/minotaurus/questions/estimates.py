"""What playouts expect of a question that no search has decided. It is never a proof."""

import importlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from minotaurus.bots.compiling import is_compiled, is_ready
from minotaurus.bots.playouts import Series, Tally, extend
from minotaurus.bots.shares import Share
from minotaurus.game.moves import Move, Turn
from minotaurus.game.question import CAPTURE, Question
from minotaurus.wording import counted
from minotaurus.work.control import Control

DEFAULT_PLAYOUTS = 2000

_FIRST_ROUND = 8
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
    """A playout that ends as most do, and is of the usual length among those. Only its first 160 turns."""
    turns: int | None
    """The asking team's turns in the middle one of the playouts that meet the goal."""
    moves: Mapping[Move, Share]
    """The same share after each first move that was asked about, from as many playouts as time allowed."""
    caveat: str = ""
    """A sentence on how it squares with what is proved."""

    @property
    def summary(self) -> str:
        does = "captures" if self.goal == CAPTURE else "wins"
        said = f"Estimate, not a proof: with these rolls {self.team} {does} in {self.share}"
        usually = f", typically in {counted(self.turns, 'turn')}" if self.turns else ""
        return f"{said} of {counted(self.share.games, 'playout')} between bots{usually}. {self.caveat}".rstrip()

    def to_json(self) -> dict[str, Any]:
        line = [turn.to_json() for turn in self.line]
        figures = {**self.share.to_json(), "playouts": self.share.games, "turns": self.turns}
        return {**figures, "summary": self.summary, "line": line}


def load() -> None:
    """All that the first playout would otherwise wait for."""
    if is_compiled():
        importlib.import_module("minotaurus_compiler.objects")


def estimate(
    question: Question,
    control: Control,
    moves: Iterable[Move] = (),
    playouts: int = DEFAULT_PLAYOUTS,
    seed: int = 0,
    workers: int | None = None,
    first: Turn | None = None,
) -> Estimate | None:
    """None if the game loop is not compiled yet, for which it does not wait, or if no playout ends in time.

    The playouts begin with the turn `first`, unless that ends the question.
    """
    if not is_ready():
        return None
    opening = (first,) if first and _met_by(question, first.move) is None else ()
    whole = _series(question.after(opening[0].move) if opening else question, seed)
    tally = Tally(whole.position)
    with control.overtime(_OVERTIME):
        extend([tally], [whole], min(_FIRST_ROUND, playouts), control, workers)
    decided: dict[Move, Share] = {}
    branches: dict[Move, Series] = {}
    with control.share_of_time(_SHARE_FOR_SETTING_UP):
        for move in takewhile(lambda _: not control.should_stop(), moves):
            if (met := _met_by(question, move)) is None:
                branches[move] = _series(question.after(move), seed)
            else:
                decided[move] = Share(playouts * met, playouts)
    tallies = [Tally(series.position) for series in branches.values()]
    # In rounds, so that a time limit leaves every move with about as many playouts.
    games = min(_FIRST_ROUND, playouts)
    while extend([tally, *tallies], [whole, *branches.values()], games, control, workers) and games < playouts:
        games = min(4 * games, playouts)
    if not tally.games:
        return None

    asker = question.position.players.index(question.team)
    met_in = sorted((turns, number) for number, turns in enumerate(tally.turns) if tally.winners[number] == asker)
    failed_in = sorted((turns, number) for number, turns in enumerate(tally.turns) if tally.winners[number] != asker)
    usual = max(met_in, failed_in, key=len)
    shares = {move: Share(it.winners.count(asker), it.games) for move, it in zip(branches, tallies, strict=True)}
    order = [team for team, _ in question.schedule]
    return Estimate(
        team=question.team,
        goal=question.goal,
        share=Share(len(met_in), tally.games),
        line=(*opening, *_line(whole, usual[len(usual) // 2][1]))[:_LONGEST_LINE],
        turns=order[: len(opening) + met_in[len(met_in) // 2][0]].count(question.team) if met_in else None,
        moves=decided | {move: share for move, share in shares.items() if share.games},
    )


def _series(question: Question, seed: int) -> Series:
    return Series(question.position, seed, question=question)


def _met_by(question: Question, move: Move) -> bool | None:
    """Whether the first move meets the goal; None if the question is still open after it."""
    position = question.next_position
    (team, roll) = question.schedule[0]
    action = position.action_of(roll, move)
    if question.goal == CAPTURE and team == question.team and action[0] in position.engine.minotaurs and roll != "wall":
        victim = position.engine.victim(position.state, action)
        owner = team if victim is None else position.players[position.engine.seat_of(victim)]
        if owner != team and question.target in (None, owner):
            return True
    if position.after(roll, action).winner:
        return question.goal != CAPTURE and team == question.team
    return None if len(question.schedule) > 1 else False


def _line(series: Series, number: int) -> tuple[Turn, ...]:
    start = series.position
    line = []
    for before, seat, roll, action in series.turns(number)[:_LONGEST_LINE]:
        position = start.with_state(before, start.players[seat])
        line.append(position.turn(roll, position.move_of(roll, action)))
    return tuple(line)
