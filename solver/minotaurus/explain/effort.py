"""How much searching may go into natural lines and sentences, on which no proof depends."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from minotaurus.game.engine import State
from minotaurus.search.driver.exact import OutOfEffort, Search
from minotaurus.work.control import Control

SHARE_FOR_WORDS = 0.08
"""The sentences of a hard answer may search this share of the positions that its proof took."""

_MOST_FOR_AN_EASY_QUESTION = 800
_OVERDRAFT_FOR_A_PLY = 10


class Effort:
    """An allowance of positions to search. It counts positions and not seconds, so that results repeat.

    The allowance is `share` of the positions that `control` has counted so far, plus a small amount that lets an
    easy question be explained in full. That amount starts at `least`, and grows quickly up to a cap.
    """

    def __init__(self, control: Control, share: float, least: int = 100) -> None:
        self.control = control
        spent = control.positions
        self._allowance = min(least + 4 * spent, _MOST_FOR_AN_EASY_QUESTION) + share * spent
        self._last_position = spent + self._allowance

    @classmethod
    def of(cls, control: Control, positions: int) -> Self:
        """An allowance of a fixed number of positions, however many have been searched before."""
        effort = cls(control, 0)
        effort._allowance = positions
        effort._last_position = control.positions + positions
        return effort

    @contextmanager
    def on(self, search: Search, share: float = 1, overdraft: bool = False) -> Iterator[None]:
        """Let the block use `search` for this share of what is left; once that is spent, the block ends quietly.

        Looking up what is already proved costs nothing. An `overdraft` adds the whole allowance once more, for a
        move without which there would be no line at all.
        """
        usual_limit = search.position_limit
        now = self.control.positions
        last = self._last_position
        if overdraft:
            last += self._allowance + _OVERDRAFT_FOR_A_PLY * search.horizon.end
        search.position_limit = now + int(share * max(last - now, 0))
        try:
            yield
        except OutOfEffort:
            # The position at which the search gave up was counted, but not searched.
            self.control.positions -= 1
        finally:
            search.position_limit = usual_limit

    def succeeds(self, search: Search, ply: int, state: State, share: float = 0.5) -> bool | None:
        """Whether the goal is met from this ply and state, or None if `share` of what is left does not settle it."""
        with self.on(search, share):
            return search.decide(ply, state).value > 0
        return None
