"""Whole games between bots, and a tally of what happened in them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from minotaurus.board.bitboard import any_bit
from minotaurus.game.engine import NO_ACTION, Action, State
from minotaurus.game.position import Position
from minotaurus.game.rolls import MINOTAUR, WALL
from minotaurus.play.bots import BOTS
from minotaurus.play.race import Race
from minotaurus.search.control import Control


class BotTurn(NamedTuple):
    before: State
    seat: int
    roll: str
    action: Action
    wins: bool


def bot_game(position: Position, bots: Sequence[str], seed: str, first_seat: int) -> Iterator[BotTurn]:
    """The turns of one game, a bot for each seat, until it is won; that may be never."""
    engine, state, seat = position.engine, position.state, first_seat
    # The die has a generator of its own, so that nothing a bot does can foresee or shift a roll.
    die, race = Random(f"die {seed}"), Race(engine)
    players = [BOTS[bot](race, Random(f"seat {index} {seed}")) for index, bot in enumerate(bots)]
    while True:
        roll = die.choice(engine.tables.die)
        action = players[seat].choose(state, seat, roll)
        before, state = state, engine.after(state, roll, action)
        wins = engine.has_won(state, seat)
        yield BotTurn(before, seat, roll, action, wins)
        if wins:
            return
        seat = (seat + 1) % len(bots)


class Outcome(NamedTuple):
    turns: int
    winner: int | None
    """A seat; None if the game was not finished."""
    first_seat: int
    bots: tuple[str, ...]


@dataclass
class Tally:
    """The counters are by cell."""

    outcomes: list[Outcome] = field(default_factory=list)
    traffic: Counter[int] = field(default_factory=Counter)
    captures: Counter[int] = field(default_factory=Counter)
    walls: Counter[int] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.outcomes += other.outcomes
        self.traffic.update(other.traffic)
        self.captures.update(other.captures)
        self.walls.update(other.walls)


@dataclass(frozen=True)
class Series:
    """Numbered games. Each team moves first in turn, and each bot takes each seat in turn, independently."""

    position: Position
    bots: tuple[str, ...]
    seed: int
    max_turns: int

    def play(self, numbers: range, control: Control | None = None) -> Tally:
        tally = Tally()
        for number in numbers:
            self._play_one(number, tally, control or Control())
        return tally

    def _play_one(self, number: int, tally: Tally, control: Control) -> None:
        shift, first_seat = divmod(number, len(self.position.players))
        bots = tuple(self.bots[(seat + shift) % len(self.bots)] for seat in range(len(self.position.players)))
        paths = Random(number)
        for turns, turn in enumerate(bot_game(self.position, bots, f"{self.seed} {number}", first_seat), 1):
            control.check()
            if turn.action != NO_ACTION:
                self._note(turn, tally, paths)
            if turn.wins or turns == self.max_turns:
                tally.outcomes.append(Outcome(turns, turn.seat if turn.wins else None, first_seat, bots))
                return

    def _note(self, turn: BotTurn, tally: Tally, paths: Random) -> None:
        engine, (piece, end) = self.position.engine, turn.action
        if turn.roll == WALL:
            tally.walls.update(map(engine.board.cell, engine.board.wall(end)))
        elif turn.roll != MINOTAUR:
            # Always taking the same one of several paths would make a symmetric board look lopsided.
            walk = engine.walk(turn.before, piece, turn.roll)
            tally.traffic.update(walk.path(end, pick=lambda cells: 1 << any_bit(cells, paths)))
        elif engine.victim(turn.before, turn.action) is not None:
            tally.captures[end] += 1
