"""The one meaning of "fair", for playtests, repairs, the generator and the editor alike.

A labyrinth is judged by games between bots *on equal terms*: from the opening, with no handicap, with the same bot in
every seat, and with the first move going round. It is fair when

- the corners are *even*: every corner's 95% interval lies within `FAIR_MARGIN` of an equal share, and
- the order of play does not decide the game: no place in it is shown to be beyond `ORDER_MARGIN`.

Corners that the board's symmetry makes *alike* have the same share, so their wins are pooled, and fewer games tell.

A corner is *favoured* only when some interval lies wholly outside the margin. Between the two the games cannot tell.
That gap is what keeps two runs with different dice from contradicting each other.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Literal

from minotaurus.board.layout import Layout
from minotaurus.bots.playouts import Tally, play_games
from minotaurus.bots.shares import Share
from minotaurus.design.symmetry import alike_seats
from minotaurus.game.position import Position
from minotaurus.game.rules import Rules
from minotaurus.work.control import Control

FAIR_MARGIN = 0.03
ORDER_MARGIN = 0.10
"""Wider than `FAIR_MARGIN`, since moving first helps a little in any race, and players can take turns at it."""
ORDINALS = ("first", "second", "third", "fourth")

FIRST_ROUND = 2000
"""The fewest games that are likely to tell. While they cannot, their number is doubled, up to the limits below."""
GAMES_IF_ALIKE = 1000
"""The first round where some corners are alike. With fewer, nothing is pooled: the order of play would be unknown."""
MOST_GAMES_TO_TELL = 32_000
_MOST_TURNS_TO_TELL = 4_000_000
_FEWEST_GAMES_PER_TEAM = 10
_MOST_UNFINISHED = 0.1
"""With a greater share of games broken off, the rest are no fair sample: short games favour whoever moves first."""
_NARROW_INTERVAL = 0.02
"""If intervals this narrow cannot tell, the design is on the limit, and more games would hardly help."""

FairnessKind = Literal["even", "favoured", "first_mover", "too_few_games"]


@dataclass(frozen=True)
class Fairness:
    """The judgement on some games that were played on equal terms."""

    by_team: Mapping[str, Share] = field(hash=False)
    by_order: Mapping[str, Share] = field(hash=False)
    """The wins of whoever moved "first", "second" and so on, whichever the corner."""
    unfinished: int = 0
    """The games that were broken off, and that the shares leave out."""
    alike: frozenset[frozenset[str]] = frozenset()
    """The teams in groups that the board's symmetry makes alike; empty if there is no need to pool their wins."""

    @property
    def kind(self) -> FairnessKind:
        """The judgement in a word. Only "even" means fair."""
        if self.favoured:
            return "favoured"
        if self.order_decides:
            return "first_mover"
        return "even" if self.corners_even else "too_few_games"

    @property
    def games(self) -> int:
        """How many finished games it rests on."""
        return sum(share.wins for share in self.by_team.values())

    @property
    def is_cut_short(self) -> bool:
        """Whether so many games were broken off that the others say nothing."""
        return self.unfinished > _MOST_UNFINISHED * (self.games + self.unfinished)

    @property
    def corners_even(self) -> bool:
        """Whether every corner is shown to win about an equal share."""
        equal = 1 / len(self.by_team)
        is_shown = all(share.within(size * equal, size * FAIR_MARGIN) for share, size in self._pooled)
        return is_shown and not self.is_cut_short

    @property
    def is_symmetric(self) -> bool:
        """Whether the game is the very same from every seat."""
        return len(self.alike) == 1

    @property
    def rates(self) -> dict[str, float]:
        """The best estimate of each team's share. Alike corners have the mean of theirs."""
        groups = {team: group for group in self.alike for team in group}
        return {team: fmean(self.by_team[each].rate for each in groups.get(team, [team])) for team in self.by_team}

    @property
    def _pooled(self) -> list[tuple[Share, int]]:
        """The wins of each group of alike corners, and how many corners it has."""
        groups = self.alike or [frozenset([team]) for team in self.by_team]
        return [(Share(sum(self.by_team[team].wins for team in group), self.games), len(group)) for group in groups]

    @property
    def favoured(self) -> str | None:
        """The team that wins most, if the corners are shown not to be even."""
        equal = 1 / len(self.by_team)
        pooled = self._pooled
        is_shown = self.has_enough_games and any(
            share.outside(size * equal, size * FAIR_MARGIN) and share.beyond_noise(size * equal, len(pooled))
            for share, size in pooled
        )
        return strongest(self.by_team) if is_shown else None

    @property
    def order_decides(self) -> bool:
        """Whether some place in the order of play is shown to win far too often, or far too seldom."""
        return bool(self._outliers(self.by_order, ORDER_MARGIN))

    @property
    def order_is_fair(self) -> bool:
        """Whether every place in the order of play is shown to be within the margin."""
        equal = 1 / len(self.by_order)
        return not self.is_cut_short and all(share.within(equal, ORDER_MARGIN) for share in self.by_order.values())

    @property
    def order_matters(self) -> bool:
        """Whether the order of play is shown to count for more than a fair corner may. A verdict then names it."""
        return bool(self._outliers(self.by_order, FAIR_MARGIN))

    @property
    def too_close_to_call(self) -> bool:
        """Whether a corner is so near the margin that even many games cannot tell on which side it lies."""
        narrow = all(share.high - share.low <= _NARROW_INTERVAL for share in self.by_team.values())
        return narrow and not (self.corners_even or self.favoured or self.is_cut_short)

    @property
    def has_enough_games(self) -> bool:
        """Whether there are enough games for their shares to be worth a sentence."""
        return self.games >= _FEWEST_GAMES_PER_TEAM * len(self.by_team) and not self.is_cut_short

    @property
    def in_brief(self) -> str:
        """The judgement in a few words, for a table."""
        if self.favoured:
            return f"favours {self.favoured}"
        if self.order_decides:
            return "order of play decides"
        if self.corners_even:
            return "fair"
        return "too close to call" if self.too_close_to_call else "too few games"

    def describe_corners(self) -> str:
        """A sentence on whether the corners are even."""
        equal = 1 / len(self.by_team)
        if self.corners_even and self.is_symmetric:
            return "The corners are even: the labyrinth is the same from each."
        if self.corners_even:
            return f"The corners are even: each one wins about {equal:.0%} of the games."
        if team := self.favoured:
            last = weakest(self.by_team)
            return (
                f"{team.capitalize()}'s corner wins {self.by_team[team].rate:.0%} "
                f"and {last}'s {self.by_team[last].rate:.0%}."
            )
        if self.too_close_to_call:
            team = max(self.by_team, key=lambda name: abs(self.by_team[name].rate - equal))
            return (
                f"The corners are nearly even, and too close to call: {team}'s wins {self.by_team[team].rate:.1%}, "
                f"where {equal:.0%} is even."
            )
        if self.is_cut_short and self.games:
            return "Too many games were broken off to tell whether a corner is favoured."
        if not self.has_enough_games:
            return f"Too few games to tell whether a corner is favoured: {self.games} finished."
        low = min(share.low for share in self.by_team.values())
        high = max(share.high for share in self.by_team.values())
        return (
            "Too few games to tell whether a corner is favoured: "
            f"a corner's share may be anything from {low:.0%} to {high:.0%}."
        )

    def describe_order(self) -> str:
        """A sentence on whether it matters who moves first."""
        equal = 1 / len(self.by_order)
        first = self.by_order[ORDINALS[0]]
        if self.is_cut_short:
            return "Too many games were broken off to tell whether moving first matters."
        if self.order_decides:
            lead_in = "But the game is not fair" if self.corners_even else "The order of play is not fair"
            return f"{lead_in}: {self.order_in_brief} of the games, where {equal:.0%} is even."
        if first.beyond_noise(equal, len(self.by_order)):
            effect = "helps" if first.rate > equal else "hurts"
            return f"Moving first {effect}: the first player wins {first.rate:.0%}, where {equal:.0%} is even."
        if self.order_matters:
            return f"The order of play matters: {self.order_in_brief}, where {equal:.0%} is even."
        if first.within(equal, ORDER_MARGIN / 2):
            return "Moving first makes little or no difference."
        return "Too few games to tell whether moving first matters."

    @property
    def order_in_brief(self) -> str:
        """The place in the order of play that stands out, as in "whoever moves first wins 71%"."""
        equal = 1 / len(self.by_order)
        best = strongest(self.by_order)
        worst = weakest(self.by_order)
        lead = self.by_order[best].rate - equal
        lag = equal - self.by_order[worst].rate
        # Who wins too often is the better explanation, unless someone else loses by far more.
        place = worst if lag > 2 * lead else best
        return f"whoever moves {place} wins {self.by_order[place].rate:.0%}"

    def _outliers(self, shares: Mapping[str, Share], margin: float) -> list[str]:
        """Those that are shown to be further than the margin from an equal share."""
        if not self.has_enough_games:
            return []
        equal = 1 / len(shares)
        return [
            name
            for name, share in shares.items()
            if share.outside(equal, margin) and share.beyond_noise(equal, len(shares))
        ]


def judge(tally: Tally) -> Fairness:
    """Judge games from `level_opening`, numbered from 0, in which the first move went round."""
    alike = _alike(tally.position) if tally.games >= GAMES_IF_ALIKE else frozenset()
    return Fairness(tally.shares, shares_by_order(tally), tally.unfinished, alike)


def _alike(opening: Position) -> frozenset[frozenset[str]]:
    groups = alike_seats(opening.layout, opening.players)
    is_level = opening == level_opening(opening.layout, opening.rules, opening.players)
    return groups if is_level and len(groups) < len(opening.players) else frozenset()


def is_even(share: Share, players: int) -> bool:
    """Whether one player's share is shown to be about an equal one."""
    return share.within(1 / players, FAIR_MARGIN)


def unevenness(rates: Iterable[float]) -> float:
    """How far from an equal share the furthest of the players is."""
    rates = list(rates)
    return max(abs(rate - 1 / len(rates)) for rate in rates)


def strongest(shares: Mapping[str, Share]) -> str:
    """The name with the most wins."""
    return max(shares, key=lambda name: shares[name].wins)


def weakest(shares: Mapping[str, Share]) -> str:
    """The name with the fewest wins."""
    return min(shares, key=lambda name: shares[name].wins)


def shares_by_order(tally: Tally, rotates: bool = True) -> dict[str, Share]:
    """The wins by place in the order of play. If the first move `rotates`, each game began one seat further on."""
    count = len(tally.position.players)
    wins = Counter[int]()
    for number in range(count):
        first_seat = tally.position.seat + (number if rotates else 0)
        winners = tally.winners[number::count]
        for seat in range(count):
            wins[(seat - first_seat) % count] += winners.count(seat)
    finished = tally.games - tally.unfinished
    return {ORDINALS[place]: Share(wins[place], finished) for place in range(count)}


def has_handicap(position: Position) -> bool:
    """Whether some players must bring home more heroes than others."""
    return len({position.heroes_needed(team) for team in position.players}) > 1


def level_opening(layout: Layout, rules: Rules, players: Iterable[str] | None = None) -> Position:
    """The position from which a labyrinth is judged: its opening, without any handicap."""
    opening = Position.opening(layout, rules, players)
    if not has_handicap(opening):
        return opening
    return Position.opening(layout, replace(rules, heroes_to_win_for={}), opening.players)


def games_to_tell(tally: Tally) -> int:
    """How many games there should be in all, given these. It is their own number once there is no point in more."""
    fewest = GAMES_IF_ALIKE if _alike(tally.position) else FIRST_ROUND
    if tally.games < fewest:
        return fewest
    fairness = judge(tally)
    if fairness.corners_even or fairness.favoured or fairness.is_cut_short:
        return tally.games
    if tally.games >= MOST_GAMES_TO_TELL or sum(tally.turns) >= _MOST_TURNS_TO_TELL:
        return tally.games
    return 2 * tally.games


def play_until_told(opening: Position, seed: int, control: Control) -> Tally:
    """Play the very games that a playtest with this seed plays by default; fewer if `control` says stop."""
    tally = Tally(opening)
    while (wanted := games_to_tell(tally)) > tally.games:
        tally.add(play_games(opening, range(tally.games, wanted), seed, control))
        if tally.games < wanted:
            break
    return tally
