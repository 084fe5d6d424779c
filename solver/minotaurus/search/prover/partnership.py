"""Two provers on two cores share one proof. Both search all of it, pass on what they find, and keep apart.

Each leaves for later a move on which the other is at work, once the first move of the node has failed (ABDADA). Neither
writes to the other's memory, and what is passed on never changes, so there are no locks.
"""

from collections.abc import Iterator
from typing import NamedTuple

from minotaurus.board.bitboard import bits
from minotaurus.game.engine import Action, State
from minotaurus.search.meter import Meter
from minotaurus.search.prover.transpositions import Finding, Transpositions

_CODES = 2**31 - 1


class _News(NamedTuple):
    """A batch of findings for the other prover, in a linked list that only grows."""

    findings: list[Finding]
    total: int
    """Of these and all earlier ones."""
    earlier: "_News | None"


class Partnership:
    """One prover's side of the partnership. Without an `other` it does nothing."""

    other: "Partnership | None"
    news: _News
    at_work: list[int]
    """For each ply, a code for the face that is being searched, and one for the move."""
    _draft: _News
    _heard: int
    _table: Transpositions
    _meter: Meter

    def __init__(self, plies: int, table: Transpositions, meter: Meter) -> None:
        self.other = None
        self.at_work = [0] * (2 * plies)
        self._table = table
        self._meter = meter
        self._draft = _News([], 0, None)
        self.news = self._draft
        self._heard = 0

    def claims_face(self, ply: int, state: State, face: int) -> bool:
        """Announce work on this face of a chance node. False if the other prover is at it already."""
        return self._claims(2 * ply, state, (face, 0))

    def claims_move(self, ply: int, state: State, action: Action) -> bool:
        """Announce work on this move. False if the other prover is at it already."""
        return self._claims(2 * ply + 1, state, action)

    def _claims(self, place: int, state: State, choice: Action) -> bool:
        """Work is told apart by a hash. A collision costs only time."""
        if not self.other:
            return True
        code = sum(bits(state.walls))
        for number in [*state.pieces, *choice]:
            code = (code * 4099 + number) % _CODES
        self.at_work[place] = code
        return self.other.at_work[place] != code

    def exchange(self) -> None:
        """Publish this prover's new findings, and learn those that the other has published."""
        if not self.other:
            return
        own = self._table.own_findings
        theirs = self.other.news
        self._draft = _News(own[self.news.total :], len(own), self.news)
        # A poll takes the GIL, which makes sure that what one core has written is there for the other.
        self._meter.poll()
        self.news = self._draft
        for finding in _since(theirs, self._heard):
            self._table.learn(*finding)
        self._heard = theirs.total


def _since(news: _News, count: int) -> Iterator[Finding]:
    """The findings after the first `count`, the oldest first."""
    unheard: list[_News] = []
    while news.total > count and news.earlier:
        unheard.append(news)
        news = news.earlier
    for part in reversed(unheard):
        yield from part.findings
