"""What may still be asked of an answer, its why and its replies, and the searches that are kept for that.

A search's tables can take hundreds of megabytes, so only the latest answer keeps them. An older answer, or one that
was pickled, proves again what it needs.
"""

import threading
from collections.abc import Iterable, Sequence
from typing import Any
from weakref import WeakSet

from minotaurus.explain.commentary import Remark
from minotaurus.game.history import entries_of
from minotaurus.game.moves import Move, Turn
from minotaurus.game.question import Question
from minotaurus.questions.proving import Proof
from minotaurus.questions.replies import ProvedLine, Replies, ReusableControl
from minotaurus.questions.rivals import Winner
from minotaurus.search.driver.deepening import IterativeDeepening

_keeping_searches: WeakSet["FollowUps"] = WeakSet()
"""At most one. It is held weakly, so that the searches go when their answer does."""
_lock = threading.RLock()


def release_searches() -> None:
    """Free the searches of the latest answer. Each question does this first, so that its memory limit holds."""
    with _lock:
        for follow_ups in list(_keeping_searches):
            follow_ups.take_searches()


class FollowUps:
    """The part of an `Answer` that works after `solve` has returned. Threads may share it."""

    def __init__(self, question: Question, memory_limit: float | None) -> None:
        """For a question of which nothing is proved. `of` makes one from a proof."""
        self._question = question
        self._memory_limit = memory_limit
        self._played: Sequence[Turn] = ()
        self._proved: ProvedLine | None = None
        self._rival: Winner | None = None
        self._positions = 0
        self._remarks: tuple[Remark, ...] | None = ()
        """None until they are worked out."""
        self._searches: Proof | Replies | None = None
        """The proof as `solve` left it, or the replies that have searched on in its tables since."""

    @classmethod
    def of(cls, proof: Proof, memory_limit: float | None, remarks: tuple[Remark, ...] | None) -> "FollowUps":
        """For a proof that has run. Without `remarks`, they are worked out when they are first asked for."""
        follow_ups = cls(proof.question, memory_limit)
        follow_ups._played = proof.played
        follow_ups._rival = proof.rival
        follow_ups._positions = proof.positions
        follow_ups._remarks = remarks
        if proof.line or proof.reason:
            follow_ups._proved = ProvedLine(proof.line or proof.refutation, proof.turns, proof.optimal)
        return follow_ups

    def keep_searches(self, searches: Proof | Replies) -> None:
        """Keep these in place of any other answer's."""
        with _lock:
            release_searches()
            self._searches = searches
            _keeping_searches.add(self)

    def take_searches(self) -> Proof | Replies | None:
        """Hand over the searches, if they are still kept, so that no other thread uses them meanwhile."""
        with _lock:
            searches = self._searches
            self._searches = None
            _keeping_searches.discard(self)
            return searches

    def why(self) -> tuple[Remark, ...]:
        """The sentences that explain the answer. They are the same whenever they are first asked for."""
        if self._remarks is None:
            kept = self.take_searches()
            # The sentences depend on what the tables hold, so tables that have served replies will not do.
            proof = kept if isinstance(kept, Proof) else self._proved_again()
            remarks = proof.why()
            if proof.deepening.control.interrupted:
                raise KeyboardInterrupt
            self._remarks = remarks
            if kept:
                self.keep_searches(kept)
        return self._remarks

    def _proved_again(self) -> Proof:
        proof = Proof(self._new_deepening(), self._played)
        proof.run()
        # The sentences must be about the line that the answer shows.
        proof.entries = entries_of(self._question.position, self._proved.line if self._proved else ())
        proof.rival = self._rival
        return proof

    def reply(self, moves: Iterable[Move | str], time_limit: float | None) -> Turn | None:
        """See `Answer.reply`."""
        replies = self.take_searches()
        if not isinstance(replies, Replies):
            deepening = replies.deepening if replies else self._new_deepening()
            replies = Replies(deepening, self._proved, self._positions)
        try:
            return replies.after(moves, time_limit)
        finally:
            # Ctrl-C may have left the tables half written.
            if not replies.control.interrupted:
                self.keep_searches(replies)

    def _new_deepening(self) -> IterativeDeepening:
        return IterativeDeepening(self._question, ReusableControl(), self._memory_limit)

    def __getstate__(self) -> dict[str, Any]:
        """A pickle has the sentences, so that the process which reads it need not search, and never the searches."""
        self.why()
        return vars(self) | {"_searches": None}
