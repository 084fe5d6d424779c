"""The chances in positions that are to be compared. Their playouts share the dice, which cancels much of the luck."""

import math
from collections.abc import Sequence
from operator import gt, lt

from minotaurus.bots.hosting import slowness
from minotaurus.bots.playouts import DEFAULT_MAX_TURNS, Series, Tally, extend
from minotaurus.bots.shares import ERRORS, Change, Outlook
from minotaurus.game.position import Position
from minotaurus.work.control import Control

MOST_PLAYOUTS = 1_000_000

_TURNS_A_SECOND = 160_000
"""On one core and the classic board. Default budgets follow from this and not from a clock, so that they repeat."""
_FEWEST_GAMES = 24


class Playouts:
    """Of one position, as many as have been asked for so far."""

    def __init__(self, position: Position, seed: int, first_turn: int = 0) -> None:
        longest = max(DEFAULT_MAX_TURNS, position.engine.board.size // 2)
        self.position = position
        self.tally = Tally(position)
        self.series = Series(position, seed, max_turns=longest, first_turn=first_turn)
        self.winner = position.players.index(position.winner) if position.winner else None
        """The seat that has won or is proved to. There are then no playouts."""

    @property
    def games(self) -> int:
        return self.tally.games

    @property
    def shares(self) -> dict[str, Outlook]:
        if self.winner is not None:
            sure = {team: float(seat == self.winner) for seat, team in enumerate(self.position.players)}
            return {team: Outlook(share, share, share, True) for team, share in sure.items()}
        even = 1 / len(self.position.players)
        return {team: Outlook(it.rate if it.games else even, it.low, it.high) for team, it in self.tally.shares.items()}

    def chance(self, seat: int, yardstick: "Playouts") -> Outlook:
        """With fewer playouts than the yardstick, it is that one's chance and the lead over it in the same games."""
        team = self.position.players[seat]
        if self.winner is not None or not 0 < self.games < yardstick.games:
            return self.shares[team]
        base = yardstick.shares[team]
        lead = self.lead(yardstick, seat)
        share = min(max(base.share + lead.mean, 0.0), 1.0)
        margin = math.hypot(ERRORS * lead.error, (base.high - base.low) / 2)
        return Outlook(share, max(share - margin, 0.0), min(share + margin, 1.0))

    def wins(self, seat: int, games: int) -> list[bool]:
        """Whether the seat won each of the first games."""
        return (
            [self.winner == seat] * games
            if self.winner is not None
            else [it == seat for it in self.tally.winners[:games]]
        )

    def lead(self, other: "Playouts", seat: int) -> Change:
        """How much better this is for the seat, over the games that both have played."""
        games = min((it.games for it in (self, other) if it.winner is None), default=1)
        if not games:
            return Change(0.0, 1.0)
        ours = self.wins(seat, games)
        theirs = other.wins(seat, games)
        gained = sum(map(gt, ours, theirs))
        lost = sum(map(lt, ours, theirs))
        # One more game each way, so that a few games that all agree claim no certainty.
        doubt = 2 * (self.winner is None or other.winner is None)
        return Change((gained - lost) / games, math.sqrt(gained + lost + doubt - (gained - lost) ** 2 / games) / games)

    def beats(self, other: "Playouts", seat: int) -> bool:
        """Beyond noise. A proved win beats all else, and all else beats a proved loss."""
        if (self.winner == seat) != (other.winner == seat) or (self.winner is None and other.winner is not None):
            return other.winner != seat
        return self.lead(other, seat).low > 0


def top_up(positions: Sequence[Playouts], games: int, control: Control, workers: int) -> bool:
    """Gives each so many playouts in all. False if it was stopped."""
    wanting = [it for it in positions if it.winner is None and it.games < games]
    return not wanting or extend([it.tally for it in wanting], [it.series for it in wanting], games, control, workers)


def affordable(
    positions: Sequence[Playouts], seconds: float, control: Control, workers: int, most: int = 20_000
) -> int:
    """The playouts for each that take a typical core about so long in all, by the lengths of a few. 0 if stopped."""
    pilots = [it for it in positions if it.winner is None]
    pilots = pilots[:: len(pilots) // 8 + 1]
    if not top_up(pilots, _FEWEST_GAMES, control, workers):
        return 0
    turns = [count for it in pilots for count in it.tally.turns[:_FEWEST_GAMES]]
    speed = _TURNS_A_SECOND / slowness(positions[0].position.engine.tables)
    games = seconds * speed * (len(turns) + 1) / (sum(turns) + 1) / len(positions)
    return min(max(int(float(f"{games:.2g}")), _FEWEST_GAMES), most)
