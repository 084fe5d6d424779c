"""Which games show a playtest's qualities, and how they are played afterwards for a caller who turns out to ask."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from minotaurus.bots.playouts import Series, Tally, extend, play_all
from minotaurus.bots.table import STUCK, Sample
from minotaurus.design.liveliness import Liveliness
from minotaurus.design.qualities import skill_series
from minotaurus.design.trials import raise_stop
from minotaurus.work.control import Control

WATCHED = Sample(first=300, every=7)
"""A watched game takes half as long again. Seven has no factor in common with a number of players."""

_FEWEST_SIDE_GAMES = 400
_GAMES_PER_SIDE_GAME = 5


def side_games(games: int) -> int:
    """How many a series gets that only serves the qualities, in a playtest of so many games."""
    return min(games, max(games // _GAMES_PER_SIDE_GAME, _FEWEST_SIDE_GAMES))


@dataclass(frozen=True)
class PutOff:
    """The qualities of a playtest that has not measured them yet. They come out just as if it had."""

    watched: Series
    """The games between normal bots on equal terms."""
    unwatched: Tally | None
    """Those games, if the playtest has played them."""
    games: int
    """How many the playtest played on equal terms."""
    workers: int | None

    @cached_property
    def liveliness(self) -> Liveliness:
        """Plays the games that it takes."""
        opening = self.watched.position
        watched = self._watch_again(self.unwatched) if self.unwatched else self._play_side_games(self.watched)
        return Liveliness.of(
            watched, self._play_side_games(skill_series(opening, self.watched.seed, self.watched.max_turns))
        )

    def _play_side_games(self, series: Series) -> Tally:
        tally = Tally(series.position)
        control = Control()
        if not extend([tally], [series], side_games(self.games), control, self.workers):
            raise_stop(control)
        return tally

    def _watch_again(self, played: Tally) -> Tally:
        """A game's number fixes all of it, so only those that are to be watched are played again."""
        first, every = WATCHED
        later = range(math.ceil(first / every), math.ceil(played.games / every))
        orders = [(self.watched, range(min(first, played.games))), (replace(self.watched, stride=every), later)]
        again = Tally(played.position)
        for _, part in play_all(orders, Control(), self.workers):
            again.add(part)
        heat = played.heat.copy()
        heat[STUCK] = again.heat[STUCK]
        return replace(played, stories=again.stories, heat=heat)
