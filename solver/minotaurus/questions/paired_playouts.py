"""Playouts of positions that are to be compared. They share the dice game by game, which cancels much of the luck."""

import math
from collections.abc import Sequence

from minotaurus.bots.compiling import is_compiled
from minotaurus.bots.hosting import slowness
from minotaurus.bots.playouts import DEFAULT_MAX_TURNS, Series, Tally, extend
from minotaurus.bots.shares import ERRORS, Change, Outlook
from minotaurus.game.position import Position
from minotaurus.work.control import Control

MOST_PLAYOUTS = 1_000_000

_TURNS_A_SECOND = 160_000
"""On a typical core and the classic board. Default budgets follow from this where they can, so that they repeat."""
_PATIENCE = 5
"""Where playouts turn out more than so many times slower than that, the clock sets the budget."""
_MOST_SECONDS_BY_THE_CLOCK = 2.5
_PILOT_ROUNDS = (2, 6, 24)
"""The playouts by which a budget is judged, played in rounds so that slow ones are noticed early."""
_MOST_PILOTS = 8
_GAMES_WORTH_NEW_PROCESSES = 200
"""Uncompiled playouts can use several cores only in other processes, which take a while to start."""
_SECONDS_BEYOND_WARMING_UP = 1.0


class Playouts:
    """The playouts of one position: as many as `top_up` has played so far."""

    def __init__(self, position: Position, seed: int, first_turn: int = 0) -> None:
        """The games take their dice from `first_turn` on, so that positions from one game roll the same later."""
        longest = max(DEFAULT_MAX_TURNS, position.engine.board.size // 2)
        self.position = position
        self.tally = Tally(position)
        self.series = Series(position, seed, max_turns=longest, first_turn=first_turn)
        self.winner = position.engine.winner(position.state)
        """The seat that has won, or is proved to. There are then no playouts."""

    @property
    def games(self) -> int:
        """How many have been played."""
        return self.tally.games

    @property
    def shares(self) -> dict[str, Outlook]:
        """Each team's chance to win. Before any game has ended it is an even share, with an interval of 0 to 1."""
        players = self.position.players
        if self.winner is not None:
            sure = {team: float(seat == self.winner) for seat, team in enumerate(players)}
            return {team: Outlook(share, share, share, proved=True) for team, share in sure.items()}
        if self.games == self.tally.unfinished:
            return dict.fromkeys(players, Outlook(1 / len(players), 0.0, 1.0))
        return {team: Outlook(share.rate, share.low, share.high) for team, share in self.tally.shares.items()}

    def chance(self, seat: int, yardstick: "Playouts") -> Outlook:
        """The seat's chance. With fewer games than `yardstick`, it is that one's plus the lead in the same games."""
        team = self.position.players[seat]
        if self.winner is not None or not 0 < self.games < yardstick.games:
            return self.shares[team]
        base = yardstick.shares[team]
        lead = self.lead(yardstick, seat)
        share = min(max(base.share + lead.mean, 0.0), 1.0)
        margin = math.hypot(ERRORS * lead.error, (base.high - base.low) / 2)
        return Outlook(share, max(share - margin, 0.0), min(share + margin, 1.0))

    def wins(self, seat: int, games: int) -> list[bool]:
        """Whether the seat won each of the first so many games."""
        if self.winner is not None:
            return [self.winner == seat] * games
        return [winner == seat for winner in self.tally.winners[:games]]

    def lead(self, other: "Playouts", seat: int) -> Change:
        """How much better this position is for the seat than the other, over the games that both have played."""
        estimated = [playouts for playouts in (self, other) if playouts.winner is None]
        games = min((playouts.games for playouts in estimated), default=1)
        if not games:
            return Change(0.0, 1.0)
        pairs = list(zip(self.wins(seat, games), other.wins(seat, games), strict=True))
        gained = pairs.count((True, False))
        lost = pairs.count((False, True))
        # One more game each way, so that a few games that all agree claim no certainty.
        doubt = 2 if estimated else 0
        spread = gained + lost + doubt - (gained - lost) ** 2 / games
        return Change((gained - lost) / games, math.sqrt(spread) / games)

    def beats(self, other: "Playouts", seat: int) -> bool:
        """Whether this is better for the seat beyond the noise. A proved win is best, and a proved loss worst."""
        if other.winner == seat:
            return False
        if self.winner == seat or (self.winner is None and other.winner is not None):
            return True
        return self.lead(other, seat).low > 0


def top_up(positions: Sequence[Playouts], games: int, control: Control, workers: int) -> bool:
    """Play on until each position has so many playouts in all. False if `control` said stop first."""
    wanting = [playouts for playouts in positions if playouts.winner is None and playouts.games < games]
    if not wanting:
        return True
    new_games = sum(games - playouts.games for playouts in wanting)
    if new_games < _GAMES_WORTH_NEW_PROCESSES and not is_compiled(wanting[0].position.engine.board):
        workers = 1
    tallies = [playouts.tally for playouts in wanting]
    return extend(tallies, [playouts.series for playouts in wanting], games, control, workers)


class Pace:
    """How long the playouts of some positions take, as a few of them show. It turns seconds into a number of games."""

    def __init__(self, positions: Sequence[Playouts]) -> None:
        undecided = [playouts for playouts in positions if playouts.winner is None]
        self._pilots = undecided[:: len(undecided) // _MOST_PILOTS + 1]
        self._positions = positions
        self.seconds_a_game = math.inf
        """By the clock, in the quickest round: the first may have had to load machine code."""

    def affordable(self, seconds: float, control: Control, workers: int, most: int = 20_000) -> int:
        """The playouts for each position that take a core about so long in all, or 0 if `control` said stop.

        The number is the same on every run, unless the playouts are far slower here than on a typical core.
        """
        for games in _PILOT_ROUNDS:
            if not self._play_round(games, control, workers):
                return 0
            is_warm = games > _PILOT_ROUNDS[0] or self._seconds_played() > _SECONDS_BEYOND_WARMING_UP
            if is_warm and self._seconds_for(_PILOT_ROUNDS[-1]) > _PATIENCE * seconds:
                break
        typical = min(self._typical_games(seconds), most)
        if self._seconds_for(typical) <= _PATIENCE * seconds:
            return typical
        allowed = min(_PATIENCE * seconds, _MOST_SECONDS_BY_THE_CLOCK)
        return max(int(allowed / self._seconds_for(1)), _PILOT_ROUNDS[0])

    def _seconds_for(self, games: int) -> float:
        """That so many playouts for each position take by the clock."""
        return games * len(self._positions) * self.seconds_a_game

    def _play_round(self, games: int, control: Control, workers: int) -> bool:
        seconds_before = self._seconds_played()
        new_games = sum(max(games - pilot.games, 0) for pilot in self._pilots)
        if not top_up(self._pilots, games, control, workers):
            return False
        if new_games:
            self.seconds_a_game = min(self.seconds_a_game, (self._seconds_played() - seconds_before) / new_games)
        return True

    def _seconds_played(self) -> float:
        return sum(pilot.tally.seconds for pilot in self._pilots)

    def _typical_games(self, seconds: float) -> int:
        """By the lengths of the pilots' games, rounded to two figures."""
        lengths = [turns for pilot in self._pilots for turns in pilot.tally.turns[: _PILOT_ROUNDS[-1]]]
        turns_a_game = (sum(lengths) + 1) / (len(lengths) + 1)
        turns_a_second = _TURNS_A_SECOND / slowness(self._positions[0].position.engine.tables)
        games = seconds * turns_a_second / turns_a_game / len(self._positions)
        return max(int(float(f"{games:.2g}")), _PILOT_ROUNDS[-1])
