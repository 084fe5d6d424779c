"""What each move of a question's first turn leads to, settled a proof zone of moves at a time."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from minotaurus.game.distances import UNREACHABLE
from minotaurus.game.engine import NO_ACTION, Action, MoveSet
from minotaurus.game.rolls import WALL
from minotaurus.questions.exact_odds import Bisection, Chance
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact import OutOfEffort, Search
from minotaurus.search.prover.ordering import Glance
from minotaurus.search.zone import Bound, Zone
from minotaurus.work.control import OutOfTime

NEVER = UNREACHABLE
_OVERTIME_FOR_LISTING = 0.4
Merit = tuple[Fraction, Fraction]
"""What a mover can be sure of, and what it can hope for. Less is better."""


class Prospect(NamedTuple):
    """Bounds on the fewest turns, or where rolls are unknown on the chance."""

    fewest: int = 1
    most: int = NEVER
    chance: Chance | None = None

    @property
    def proved(self) -> bool:
        return self.chance.exact is not None if self.chance else self.fewest == self.most

    def order(self, for_goal: bool) -> Merit:
        chance = self.chance or Chance(Fraction(-self.most), Fraction(-self.fewest))
        return (-chance.low, -chance.high) if for_goal else (chance.high, chance.low)


class FirstMoves:
    def __init__(self, deepening: IterativeDeepening) -> None:
        self._deepening = deepening
        question = deepening.question
        position = question.next_position
        self._roll = question.schedule[0][1]
        masks: dict[int, int] = {}
        self.all_listed = False
        # In a maze with hundreds of walls, even listing the moves takes seconds.
        with deepening.control.overtime(_OVERTIME_FOR_LISTING):
            for source, ends in position.engine.ends(position.state, position.seat, self._roll):
                if any(masks.values()) and self._roll == WALL and deepening.control.should_stop():
                    break
                masks[source] = ends
            else:
                self.all_listed = True
        self._open = MoveSet(masks) or MoveSet.of(NO_ACTION)
        self._open_prospect = Prospect(chance=Chance(Fraction(0), Fraction(1)) if question.has_unknown_rolls else None)
        self._so_far: list[tuple[Prospect, MoveSet]] = []
        self._settled: dict[Prospect, MoveSet] = defaultdict(lambda: MoveSet({}))

    def prospects(self) -> dict[Prospect, MoveSet]:
        """Every legal move under its prospect. If the search is cut short, some prospects are not proved."""
        with self._deepening.control.until_stopped():
            if not self.all_listed:
                raise OutOfTime
            if self._deepening.deciding_turns:
                self._by_chance() if self._open_prospect.chance else self._by_turns()
            never = Chance(Fraction(0), Fraction(0))
            self._open_prospect = Prospect(chance=never) if self._open_prospect.chance else Prospect(NEVER, NEVER)
        for prospect, moves in [*self._so_far, (self._open_prospect, self._open)]:
            self._settle(prospect, moves)
        return {prospect: moves for prospect, moves in self._settled.items() if moves}

    def _settle(self, prospect: Prospect, moves: MoveSet) -> None:
        self._settled[prospect] |= moves & self._open
        self._open -= moves

    def _by_turns(self) -> None:
        for turns in self._deepening.deciding_turns:
            self._open_prospect = Prospect(fewest=turns)
            self._deepening.control.report(f"finding the moves that take {turns}")
            search = self._deepening.search(turns)
            untried = self._open
            while untried:
                self._deepening.control.check()
                action = _likeliest(search, untried)
                value, zone = search.after(0, self._roll, search.horizon.root, action)
                same = _alike(search, action, zone) & untried
                untried -= same
                if value:
                    self._settle(Prospect(turns, turns), same)

    def _by_chance(self) -> None:
        """Should the search be cut short, distances bound the chances from above, and fewer turns from below."""
        *shorter, last = self._deepening.deciding_turns
        upper_bounds = list(self._chances(last, self._upper_bound))
        self._so_far = [(Prospect(chance=Chance(Fraction(0), high)), moves) for high, moves in upper_bounds]
        for turns in shorter:
            self._deepening.control.report(f"finding each move's chance within {turns}")
            self._so_far = [
                (Prospect(chance=Chance(low, high)), same & moves)
                for low, same in self._chances(turns, self._exact)
                for high, moves in upper_bounds
            ]
        self._deepening.control.report(f"finding each move's chance within {last}")
        for chance, same in self._chances(last, self._exact):
            self._settle(Prospect(chance=Chance(chance, chance)), same)

    def _chances(self, turns: int, judge: Callable[[Search, Action], Bound]) -> Iterator[tuple[Fraction, MoveSet]]:
        search = self._deepening.search(turns)
        untried = self._open
        while untried:
            self._deepening.control.check()
            action = _likeliest(search, untried)
            value, zone = judge(search, action)
            same = _alike(search, action, zone) & untried
            untried -= same
            yield Fraction(value, search.horizon.certain[1]), same

    def _upper_bound(self, search: Search, action: Action) -> Bound:
        """The best upper bound that needs no search."""
        horizon = search.horizon
        search.last_position = self._deepening.control.positions
        try:
            return search.after(0, self._roll, horizon.root, action, horizon.certain[1])
        except OutOfEffort:
            return Bound(horizon.certain[1], horizon.anything)
        finally:
            search.last_position = math.inf

    def _exact(self, search: Search, action: Action) -> Bound:
        horizon = search.horizon
        bisection = Bisection(
            Bound(0, horizon.anything),
            Bound(horizon.certain[1], horizon.anything),
            lambda goal: search.after(0, self._roll, horizon.root, action, goal),
        )
        while bisection.width:
            self._deepening.control.check()
            bisection.narrow()
        return Bound(bisection.low.value, bisection.zone)


def _likeliest(search: Search, moves: MoveSet) -> Action:
    """The move to settle next: one whose proof is likely to hold for many."""
    horizon = search.horizon
    source = next(iter(moves.masks))
    if source == NO_ACTION[0]:
        return NO_ACTION
    glance = Glance(search.ordering, 0, roll := horizon.plies[0].roll, horizon.root)
    return (source, glance.harmless_landing(moves.masks[source])) if roll == WALL else glance.piece_move(moves.masks)


def _alike(search: Search, action: Action, zone: Zone) -> MoveSet:
    """The moves that lead into the zone found for one of them."""
    if action == NO_ACTION:
        return MoveSet.of(action)
    horizon = search.horizon
    return MoveSet(search.moves(0, horizon.plies[0].roll, horizon.root).covered_by(action, zone))
