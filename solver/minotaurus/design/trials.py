"""*Trials*: the games by which a search weighs a labyrinth, played a few at a time and ended as soon as they can tell.

They go by counts and never by the clock, so a seed always gives the same result.
"""

import math

from minotaurus.bots.hosting import slowness
from minotaurus.bots.playouts import Tally, play_games
from minotaurus.design.fairness import FAIR_MARGIN, judge, unevenness
from minotaurus.work.control import Control

_FIRST_GAMES = 240
_MOST_GAMES = 8000
_WELL_INSIDE = 0.6 * FAIR_MARGIN
"""A search aims well inside the margin of fairness, so that someone else's games bear it out too."""


def play_up_to(tally: Tally, games: int, seed: int, control: Control, heat: bool = False) -> None:
    """Play on until the tally has so many games. Raises `OutOfTime` if `control` says stop before that."""
    if tally.games < games:
        tally.add(play_games(tally.position, range(tally.games, games), seed, control, heat=heat))
    if tally.games < games:
        raise_stop(control)


def raise_stop(control: Control) -> None:
    """Unwind a search whose games were cut short."""
    if control.interrupted:
        raise KeyboardInterrupt
    control.check()


def unevenness_of(tally: Tally) -> float:
    """How far from an equal share of the wins the furthest player is."""
    return unevenness(share.rate for share in tally.shares.values())


def share_error(tally: Tally) -> float:
    """The standard error of one player's share, if the shares are about equal."""
    equal = 1 / len(tally.position.players)
    return math.sqrt(equal * (1 - equal) / max(tally.games - tally.unfinished, 1))


def effort_of(tally: Tally) -> float:
    """The work that its games took, in turns on the classic board."""
    return sum(tally.turns) * slowness(tally.position.engine.tables)


def play_until_even(tally: Tally, seed: int, control: Control, most_effort: float = math.inf) -> bool:
    """Play on until the corners are shown to be even, or are unlikely to be, or the games have taken too much work."""
    games = max(tally.games, _FIRST_GAMES)
    while True:
        play_up_to(tally, games, seed, control)
        fairness = judge(tally)
        if fairness.corners_even:
            return True
        looks_uneven = unevenness_of(tally) > _WELL_INSIDE + 1.3 * share_error(tally)
        if looks_uneven or fairness.is_cut_short or games >= _MOST_GAMES or effort_of(tally) >= most_effort:
            return False
        # Whole rounds of the first move, for two, three or four players.
        games = 12 * (games // 8)
