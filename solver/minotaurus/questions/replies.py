"""The next move of a question that is being played, from the searches that answered it."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from minotaurus.errors import IllegalMoveError, InputError
from minotaurus.explain import lines
from minotaurus.explain.captures import Capture, decisive_capture
from minotaurus.explain.effort import Effort
from minotaurus.explain.lines import Choice
from minotaurus.game.engine import NO_ACTION, Action, State
from minotaurus.game.moves import Move, Turn
from minotaurus.game.question import Question
from minotaurus.game.rolls import SKIP
from minotaurus.questions.proving import Proof
from minotaurus.search.driver import proved_lines
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact import Search
from minotaurus.work.control import Control, OutOfTime

_POSITIONS_FOR_A_NATURAL_MOVE = 300
_SHARE_OF_TIME_FOR_THE_QUICKEST = 0.8
_MOST_TURNS_RACED_BY_SEARCH = 3


class Step(NamedTuple):
    move: Move | str
    """As it was given."""
    turn: Turn
    rest: Question
    capture: Capture | None
    """If it meets the goal."""


def steps_of(question: Question, moves: Iterable[Move | str], known: Sequence[Step] = ()) -> list[Step]:
    """The question's first turns, which leave no unknown roll. Those in common with `known` are not played again."""
    moves = list(moves)
    steps = [step for step, _ in takewhile(lambda both: both[0].move == both[1], zip(known, moves, strict=False))]
    rest, capture = steps[-1][2:] if steps else (question, None)
    for move in moves[len(steps) :]:
        if capture:
            raise IllegalMoveError(f"play is over: {question.team} has made the capture")
        before = rest
        rest = rest.after(move)
        position = before.next_position
        turn = position.turn(before.schedule[0][1], move)
        steps.append(Step(move, turn, rest, capture := decisive_capture(before, position, turn)))
    if not capture and rest.has_unknown_rolls:
        raise InputError("a question with an unknown roll '?' is answered by a chance, not by a line: use odds")
    return steps


class Known(NamedTuple):
    """A line from the question's start. From ply `start` on, it keeps to a proof."""

    line: tuple[Turn, ...]
    turns: int | None
    """In which the goal is met, or None if it is not."""
    optimal: bool
    start: int = 0

    def next_after(self, played: tuple[Turn, ...]) -> Turn | None:
        follows = self.start <= len(played) < len(self.line) and self.line[: len(played)] == played
        return self.line[len(played)] if follows else None


class ReusableControl(Control):
    """A search keeps the control that it was made with."""

    def restart(self, time_limit: float | None = None) -> None:
        """Without the progress and the cancel of the work before."""
        positions = self.positions
        Control.__init__(self, time_limit)
        self.positions = positions

    @contextmanager
    def without_time_limit(self) -> Iterator[None]:
        deadline = self.deadline
        self.deadline = math.inf
        try:
            yield
        finally:
            self.deadline = deadline


class Replies:
    """All of a duel's replies come from searches of the whole question, so what one has proved serves the next."""

    def __init__(self, deepening: IterativeDeepening, answered: Known | None, positions: int) -> None:
        """`answered` is None for an open question. `positions` is what the answer took."""
        assert isinstance(deepening.control, ReusableControl)
        self._deepening = deepening
        self._question = deepening.question
        self.control = deepening.control
        self._answered = answered
        self._is_duel = deepening.question.is_duel
        self._positions_to_prove_again = 2 * positions + 1000
        self._latest: Known | None = None
        self._steps: list[Step] = []

    def after(self, moves: Iterable[Move | str], time_limit: float | None) -> Turn | None:
        steps = self._steps = steps_of(self._question, moves, self._steps)
        played = tuple(step.turn for step in steps)
        rest = steps[-1].rest if steps else self._question
        self.control.restart(time_limit)
        if (steps and steps[-1].capture) or rest.position.winner:
            return None
        for known in self._known:
            if known.optimal and (known.turns or rest.is_duel) and (turn := known.next_after(played)):
                return turn
        if not self._is_duel or (rest.turns > _MOST_TURNS_RACED_BY_SEARCH and not rest.is_duel):
            turn, settled = self._in_plan(played, rest, time_limit)
            if turn or settled or not self._is_duel:
                return turn
        with self.control.until_stopped():
            return self._in_duel(played, rest)
        return None

    @property
    def _known(self) -> list[Known]:
        return [known for known in (self._latest, self._answered) if known]

    def _in_plan(self, played: tuple[Turn, ...], rest: Question, time_limit: float | None) -> tuple[Turn | None, bool]:
        """The first turn of the quickest line found, and whether the rest of the question is decided."""
        proof = Proof(deepening := IterativeDeepening(rest, Control(time_limit)))
        proof.run()
        optimal = deepening.turns == deepening.lower_bound
        if deepening.turns and (optimal or not self._is_duel):
            turns = self._turns_in(played) + deepening.turns
            if all(turns <= (known.turns or turns) for known in self._known if known.next_after(played)):
                self._latest = Known((*played, *(entry.turn for entry in proof.entries)), turns, optimal, len(played))
        found = (known.next_after(played) for known in self._known if known.turns)
        return next(filter(None, found), None), bool(proof.reason) or deepening.control.interrupted

    def _in_duel(self, played: tuple[Turn, ...], rest: Question) -> Turn | None:
        deepening = self._deepening
        position = rest.next_position
        taken = self._turns_in(played)
        ply = len(played)
        state = position.state
        if not (horizons := [turns for turns in deepening.deciding_turns if turns > taken]):
            return None
        # The horizons before `low` are too near, and from `high` on the goal is met.
        low = 0
        high = len(horizons)
        if known := self._kept_to(played):
            low, high = (0, bisect_left(horizons, known.turns)) if known.turns else (high, high)
        with suppress(OutOfTime), self.control.share_of_time(_SHARE_OF_TIME_FOR_THE_QUICKEST):
            while low < high:
                tried = high - 1 if high < len(horizons) else low
                succeeds = deepening.search(horizons[tried]).decide(ply, state).value
                low, high = (low, tried) if succeeds else (tried + 1, high)
        turns = horizons[high] if high < len(horizons) else None
        if not turns and (low < high or not rest.is_duel):
            return None
        roll = rest.schedule[0][1]
        action = NO_ACTION if roll == SKIP else self._action(ply, state, turns, horizons[low - 1] if low else None)
        turn = position.turn(roll, position.move_of(roll, action))
        self._latest = Known((*played, turn), turns, low == high, ply)
        return turn

    def _kept_to(self, played: tuple[Turn, ...]) -> Known | None:
        """A proof that still holds: the other side may have played anything since its own side last moved."""
        for known in self._known:
            ply = max(known.start, self._after_last_move(played, bool(known.turns)))
            if ply <= len(played) and played[:ply] == known.line[:ply]:
                return known
        if not (answered := self._answered):
            return None
        ply = self._after_last_move(played, bool(answered.turns))
        # That move may be an earlier game's reply, or a blunder after which the search could take for ever.
        search = self._deepening.search(answered.turns or self._deepening.deciding_turns[-1])
        effort = Effort.of(self.control, self._positions_to_prove_again)
        with self.control.without_time_limit():
            succeeds = effort.succeeds(search, ply, self._steps[ply - 1].rest.position.state, 1)
        return answered if succeeds == bool(answered.turns) else None

    def _action(self, ply: int, state: State, turns: int | None, too_few: int | None) -> Action:
        """For a state in which the goal is proved to be met in `turns`, and not in `too_few`."""
        deepening = self._deepening
        longest = deepening.search(turns or deepening.deciding_turns[-1])
        _, roll, attacking = longest.horizon.plies[ply]
        proved = turns if attacking else too_few
        proof = deepening.search(proved) if proved else None
        with suppress(OutOfTime):
            guide = proof
            hopes = [self._alone.search(deepening.deciding_turns[-1])] if attacking and not turns else []
            if turns and longest.horizon.hunting and ply + 1 < longest.horizon.end and (attacking or not proof):
                costliest, costlier = self._costliest(ply, state, turns)
                guide, hopes = (costliest, []) if attacking else (None, [costlier])
            if action := Choice(self._question, ply, roll, state, self._effort()).to_play(guide, hopes):
                return action
        with self.control.without_time_limit():
            return proved_lines.best_move([proof] if proof else [], longest, ply, roll, state)

    def _costliest(self, ply: int, state: State, turns: int) -> tuple[Search, Search]:
        """The search for the costliest capture that is soon made sure of, and for one that costs a step more."""
        search = self._deepening.search
        effort = self._effort()
        losses = range(proved_lines.greatest_loss(search(turns).horizon) + 1)
        too_much = bisect_left(losses, True, key=lambda loss: not effort.succeeds(search(turns, loss), ply, state))
        return search(turns, too_much - 1 if too_much else None), search(turns, too_much)

    def _effort(self) -> Effort:
        return Effort.of(self.control, _POSITIONS_FOR_A_NATURAL_MOVE)

    def _after_last_move(self, played: Sequence[Turn], attacking: bool) -> int:
        """The ply after that side's last move."""
        own = (ply for ply, turn in enumerate(played, 1) if (turn.team == self._question.team) == attacking)
        return max(own, default=0)

    def _turns_in(self, played: Sequence[Turn]) -> int:
        return sum(turn.team == self._question.team for turn in played)

    @cached_property
    def _alone(self) -> IterativeDeepening:
        return lines.unopposed(self._deepening)
