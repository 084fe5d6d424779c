"""The next move of a question that is being played, from the searches that answered it."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import NamedTuple

from minotaurus.errors import IllegalMoveError, InputError
from minotaurus.explain import lines
from minotaurus.explain.captures import Capture, decisive_capture
from minotaurus.explain.effort import Effort
from minotaurus.explain.lines import Choice
from minotaurus.game.engine import NO_ACTION, Action, State
from minotaurus.game.moves import Move, Turn
from minotaurus.game.question import Question
from minotaurus.game.rolls import SKIP, UNKNOWN
from minotaurus.questions.proving import Proof
from minotaurus.search.driver import proved_lines
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact import Search
from minotaurus.work.control import Control, OutOfTime

_POSITIONS_FOR_A_NATURAL_MOVE = 300
_SHARE_OF_TIME_FOR_THE_QUICKEST = 0.8
_MOST_TURNS_RACED_BY_SEARCH = 3
"""Once the defenders have no rolls left, a longer race is planned with CP-SAT."""


class PlayedMove(NamedTuple):
    """One of a question's first turns, once it is played."""

    move: Move | str
    """As it was given."""
    turn: Turn
    rest: Question
    """What is left of the question after it."""
    capture: Capture | None
    """The capture that it makes, if that meets the goal."""


def play_moves(question: Question, moves: Iterable[Move | str], earlier: Sequence[PlayedMove] = ()) -> list[PlayedMove]:
    """Play the question's first turns, or raise if a move is not legal.

    Moves with which an `earlier` result of this function began too are not played again.
    """
    played: list[PlayedMove] = []
    follows_earlier = True
    for ply, move in enumerate(moves):
        follows_earlier = follows_earlier and ply < len(earlier) and earlier[ply].move == move
        if follows_earlier:
            played.append(earlier[ply])
            continue
        if played and played[-1].capture:
            raise IllegalMoveError(f"play is over: {question.team} has made the capture")
        before = played[-1].rest if played else question
        if before.turns and before.schedule[0][1] == UNKNOWN:
            raise InputError(f"{before.schedule[0][0]}'s roll is not known, so no move can be played for it")
        rest = before.after(move)
        position = before.next_position
        turn = position.turn(before.schedule[0][1], move)
        played.append(PlayedMove(move, turn, rest, decisive_capture(before, position, turn)))
    return played


class ProvedLine(NamedTuple):
    """A line from the question's start, which keeps to a proof from ply `start` on."""

    line: tuple[Turn, ...]
    turns: int | None
    """In how many turns the goal is met, or None if it is not."""
    optimal: bool
    start: int = 0

    def next_after(self, played: tuple[Turn, ...]) -> Turn | None:
        """The line's next turn, if play has followed it so far."""
        ply = len(played)
        if self.start <= ply < len(self.line) and self.line[:ply] == played:
            return self.line[ply]
        return None


class ReusableControl(Control):
    """A control whose clock can be started again. A search keeps its control, and each reply has a limit of its own."""

    def restart(self, time_limit: float | None = None) -> None:
        """Start a new time limit, and drop the progress and the cancel of the work before."""
        positions = self.positions
        Control.__init__(self, time_limit)
        self.positions = positions

    @contextmanager
    def without_time_limit(self) -> Iterator[None]:
        """Lift the time limit for the block."""
        deadline = self.deadline
        self.deadline = math.inf
        try:
            yield
        finally:
            self.deadline = deadline


class Replies:
    """Finds the best next turn of one question, for either side.

    All of a duel's replies come from searches of the whole question, so what one has proved serves the next.
    """

    def __init__(self, deepening: IterativeDeepening, answered: ProvedLine | None, positions: int) -> None:
        """`answered` is the answer's line, or None if it was left open. `positions` is how many the answer took."""
        assert isinstance(deepening.control, ReusableControl)
        self.control = deepening.control
        self._deepening = deepening
        self._question = deepening.question
        self._answered = answered
        self._positions_to_prove_again = 2 * positions + 1000
        self._latest: ProvedLine | None = None
        """The line that ends with the last reply."""
        self._moves: list[PlayedMove] = []

    def after(self, moves: Iterable[Move | str], time_limit: float | None) -> Turn | None:
        """See `Answer.reply`."""
        self._moves = play_moves(self._question, moves, self._moves)
        self.control.restart(time_limit)
        played = tuple(move.turn for move in self._moves)
        rest = self._moves[-1].rest if self._moves else self._question
        if rest.position.winner or (self._moves and self._moves[-1].capture):
            return None
        if self._question.has_unknown_rolls:
            raise InputError("with unknown rolls there is no one best reply: rank the moves with analyse")

        # 1. Play has kept to a line that is proved best.
        for proved in self._proved_lines:
            if proved.optimal and (proved.turns or rest.is_duel) and (turn := proved.next_after(played)):
                return turn

        # 2. Nobody defends, or nobody does any more.
        is_duel = self._question.is_duel
        if not is_duel or (not rest.is_duel and rest.turns > _MOST_TURNS_RACED_BY_SEARCH):
            turn, is_settled = self._reply_in_plan(played, rest, time_limit)
            if turn or is_settled or not is_duel:
                return turn

        # 3. Search the duel from here.
        with self.control.until_stopped():
            return self._reply_in_duel(played, rest)
        return None

    @property
    def _proved_lines(self) -> list[ProvedLine]:
        return [proved for proved in (self._latest, self._answered) if proved]

    def _reply_in_plan(
        self, played: tuple[Turn, ...], rest: Question, time_limit: float | None
    ) -> tuple[Turn | None, bool]:
        """The first turn of the quickest line found, and whether there is no point in searching further."""
        proof = Proof(IterativeDeepening(rest, Control(time_limit)))
        proof.run()
        if proof.turns and (proof.optimal or not self._question.is_duel):
            turns = self._own_turns(played) + proof.turns
            followed = [proved for proved in self._proved_lines if proved.next_after(played)]
            if not any(proved.turns and proved.turns < turns for proved in followed):
                self._latest = ProvedLine(played + proof.line, turns, proof.optimal, len(played))
        is_settled = bool(proof.reason) or proof.deepening.control.interrupted
        for proved in self._proved_lines:
            if proved.turns and (turn := proved.next_after(played)):
                return turn, is_settled
        return None, is_settled

    def _reply_in_duel(self, played: tuple[Turn, ...], rest: Question) -> Turn | None:
        position = rest.next_position
        ply = len(played)
        taken = self._own_turns(played)
        candidates = [turns for turns in self._deepening.deciding_turns if turns > taken]
        if not candidates:
            return None
        low, high = self._bracket_fewest_turns(candidates, played, position.state)
        turns = candidates[high] if high < len(candidates) else None
        too_few = candidates[low - 1] if low else None
        if turns is None and (low < high or not rest.is_duel):
            return None
        roll = rest.schedule[0][1]
        action = NO_ACTION if roll == SKIP else self._action(ply, position.state, turns, too_few)
        turn = position.turn(roll, position.move_of(roll, action))
        self._latest = ProvedLine((*played, turn), turns, optimal=low == high, start=ply)
        return turn

    def _bracket_fewest_turns(self, candidates: list[int], played: tuple[Turn, ...], state: State) -> tuple[int, int]:
        """Indexes `low` and `high`: the candidates before `low` are too few turns, and from `high` on the goal is met.

        They are equal unless the time ran out.
        """
        low = 0
        high = len(candidates)
        proved = self._proof_that_still_holds(played)
        if proved and proved.turns:
            high = bisect_left(candidates, proved.turns)
        elif proved:
            low = high
        with suppress(OutOfTime), self.control.share_of_time(_SHARE_OF_TIME_FOR_THE_QUICKEST):
            while low < high:
                # Better a known win one turn at a time; without one, deepen from the fewest turns.
                tried = high - 1 if high < len(candidates) else low
                if self._deepening.search(candidates[tried]).decide(len(played), state).value:
                    high = tried
                else:
                    low = tried + 1
        return low, high

    def _proof_that_still_holds(self, played: tuple[Turn, ...]) -> ProvedLine | None:
        """A proof holds while its own side keeps to it, whatever the other side has played since."""
        for proved in self._proved_lines:
            ply = max(proved.start, self._ply_after_last_move(played, attacking=bool(proved.turns)))
            if ply <= len(played) and played[:ply] == proved.line[:ply]:
                return proved
        answered = self._answered
        if not answered:
            return None
        # The side's last move is on neither line. It may be a reply from an earlier game, which is soon proved again;
        # or a blunder, after which the search could take for ever.
        ply = self._ply_after_last_move(played, attacking=bool(answered.turns))
        search = self._deepening.search(answered.turns or self._deepening.deciding_turns[-1])
        effort = Effort.of(self.control, self._positions_to_prove_again)
        with self.control.without_time_limit():
            succeeds = effort.succeeds(search, ply, self._moves[ply - 1].rest.position.state, 1)
        return answered if succeeds == bool(answered.turns) else None

    def _action(self, ply: int, state: State, turns: int | None, too_few: int | None) -> Action:
        """The move for a state from which the goal is proved to be met in `turns`, and not in `too_few`."""
        deepening = self._deepening
        longest = deepening.search(turns or deepening.deciding_turns[-1])
        _, roll, attacking = longest.horizon.plies[ply]
        movers_turns = turns if attacking else too_few
        proof = deepening.search(movers_turns) if movers_turns else None
        with suppress(OutOfTime):
            if action := self._natural_action(ply, state, turns, proof):
                return action
        # The proof's own move is in its table, so this takes no time to speak of.
        with self.control.without_time_limit():
            return proved_lines.best_move([proof] if proof else [], longest, ply, roll, state)

    def _natural_action(self, ply: int, state: State, turns: int | None, proof: Search | None) -> Action | None:
        """The most natural move that keeps to the mover's `proof`. A side that is lost plays for the next best."""
        last = self._deepening.deciding_turns[-1]
        horizon = self._deepening.search(turns or last).horizon
        _, roll, attacking = horizon.plies[ply]
        hopes: list[Search] = []
        if attacking and not turns:
            hopes = [self._unopposed.search(last)]
        elif turns and horizon.hunting and ply + 1 < horizon.end:
            # A capture is sure. The hunter makes it as costly as it can, and its prey as cheap.
            if attacking:
                proof, _ = self._costliest_capture(ply, state, turns)
            elif not proof:
                _, costlier = self._costliest_capture(ply, state, turns)
                hopes = [costlier]
        return Choice(self._question, ply, roll, state, self._effort()).to_play(proof, hopes)

    def _costliest_capture(self, ply: int, state: State, turns: int) -> tuple[Search, Search]:
        """The search for the costliest capture that is soon made sure of, and for one that costs a step more."""
        search = self._deepening.search
        effort = self._effort()
        losses = range(proved_lines.greatest_loss(search(turns).horizon) + 1)
        too_much = bisect_left(losses, True, key=lambda loss: not effort.succeeds(search(turns, loss), ply, state))
        sure_loss = too_much - 1 if too_much else None
        return search(turns, sure_loss), search(turns, too_much)

    def _effort(self) -> Effort:
        return Effort.of(self.control, _POSITIONS_FOR_A_NATURAL_MOVE)

    def _ply_after_last_move(self, played: Sequence[Turn], attacking: bool) -> int:
        """Of the asking team, or else of any defender. 0 if that side has not moved."""
        plies = [ply for ply, turn in enumerate(played, 1) if (turn.team == self._question.team) == attacking]
        return max(plies, default=0)

    def _own_turns(self, played: Sequence[Turn]) -> int:
        return sum(turn.team == self._question.team for turn in played)

    @cached_property
    def _unopposed(self) -> IterativeDeepening:
        return lines.unopposed(self._deepening)
