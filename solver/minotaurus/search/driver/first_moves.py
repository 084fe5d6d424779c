"""What each move of a question's first turn leads to. One search settles all the moves that its proof zone holds."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from minotaurus.game.distances import UNREACHABLE
from minotaurus.game.engine import NO_ACTION, Action, MoveSet
from minotaurus.game.rolls import WALL
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact import OutOfEffort, Search
from minotaurus.search.driver.exact_chances import ANY_CHANCE, IMPOSSIBLE, Bisection, Chance
from minotaurus.search.prover.ordering import MovePicker
from minotaurus.search.zone import Bound, Zone
from minotaurus.work.control import OutOfTime

NEVER = UNREACHABLE
"""As a number of turns: the goal is not met."""
_OVERTIME_FOR_LISTING = 0.4


class Merit(NamedTuple):
    """A key that sorts moves, the best for the mover first. Less is better."""

    worst_case: Fraction
    best_case: Fraction


class Prospect(NamedTuple):
    """What is proved of a move: bounds on the fewest turns, or where rolls are unknown on the chance."""

    fewest: int = 1
    most: int = NEVER
    chance: Chance | None = None

    @property
    def proved(self) -> bool:
        """Whether the bounds have met."""
        if self.chance:
            return self.chance.exact is not None
        return self.fewest == self.most

    def merit(self, for_goal: bool) -> Merit:
        """How good this is for a mover that wants the goal met, or for one that does not."""
        if self.chance and for_goal:
            return Merit(-self.chance.low, -self.chance.high)
        if self.chance:
            return Merit(self.chance.high, self.chance.low)
        if for_goal:
            return Merit(Fraction(self.most), Fraction(self.fewest))
        return Merit(Fraction(-self.fewest), Fraction(-self.most))


class FirstMoves:
    """Sorts the legal moves of the first turn by their prospects. The first roll must be known."""

    def __init__(self, deepening: IterativeDeepening) -> None:
        self._deepening = deepening
        self._control = deepening.control
        self._roll = deepening.question.schedule[0][1]
        self._by_chance = deepening.question.has_unknown_rolls
        self.all_listed = True
        """False if the time ran out before every wall's moves were even listed."""
        self._open = self._legal_moves()
        """The moves that are not settled yet."""
        self._open_prospect = Prospect(chance=ANY_CHANCE) if self._by_chance else Prospect()
        """What is known of all of them."""
        self._partly_known: list[tuple[Prospect, MoveSet]] = []
        """Closer bounds for some of them."""
        self._settled: dict[Prospect, MoveSet] = defaultdict(lambda: MoveSet({}))

    def _legal_moves(self) -> MoveSet:
        position = self._deepening.question.next_position
        masks: dict[int, int] = {}
        # In a maze with hundreds of walls, even listing the moves takes seconds.
        with self._control.overtime(_OVERTIME_FOR_LISTING):
            for source, ends in position.engine.ends(position.state, position.seat, self._roll):
                if self._roll == WALL and any(masks.values()) and self._control.should_stop():
                    self.all_listed = False
                    break
                masks[source] = ends
        return MoveSet(masks) or MoveSet.of(NO_ACTION)

    def prospects(self) -> dict[Prospect, MoveSet]:
        """Every legal move under its prospect. If the search is cut short, some prospects are not proved."""
        with self._control.until_stopped():
            if not self.all_listed:
                raise OutOfTime
            # Whatever moves a finished search leaves open never meet the goal.
            if self._by_chance:
                self._settle_chances()
                self._open_prospect = Prospect(chance=IMPOSSIBLE)
            else:
                self._settle_turns()
                self._open_prospect = Prospect(NEVER, NEVER)
        for prospect, moves in self._partly_known:
            self._settle(prospect, moves)
        self._settle(self._open_prospect, self._open)
        return {prospect: moves for prospect, moves in self._settled.items() if moves}

    def _settle(self, prospect: Prospect, moves: MoveSet) -> None:
        self._settled[prospect] |= moves & self._open
        self._open -= moves

    def _settle_turns(self) -> None:
        for turns in self._deepening.deciding_turns:
            self._open_prospect = Prospect(fewest=turns)
            self._control.report(f"finding the moves that take {turns}")
            for succeeds, moves in self._values(turns, self._success):
                if succeeds:
                    self._settle(Prospect(turns, turns), moves)

    def _settle_chances(self) -> None:
        """Should the search be cut short, distances bound the chances from above, and fewer turns from below."""
        if not self._deepening.deciding_turns:
            return
        *shorter, last = self._deepening.deciding_turns
        upper_bounds = list(self._values(last, self._upper_bound))
        self._partly_known = [(Prospect(chance=Chance(Fraction(0), high)), moves) for high, moves in upper_bounds]
        for turns in shorter:
            self._control.report(f"finding each move's chance within {turns}")
            self._partly_known = [
                (Prospect(chance=Chance(low, high)), at_least & at_most)
                for low, at_least in self._values(turns, self._exact_value)
                for high, at_most in upper_bounds
            ]
        self._control.report(f"finding each move's chance within {last}")
        for chance, moves in self._values(last, self._exact_value):
            self._settle(Prospect(chance=Chance(chance, chance)), moves)

    def _values(self, turns: int, judge: Callable[[Search, Action], Bound]) -> Iterator[tuple[Fraction, MoveSet]]:
        """The open moves in groups, each with the chance within `turns` that `judge` gives to one of its moves."""
        search = self._deepening.search(turns)
        untried = self._open
        while untried:
            self._control.check()
            action = _next_to_try(search, untried)
            value, zone = judge(search, action)
            alike = _moves_into(zone, search, action) & untried
            untried -= alike
            yield Fraction(value, search.horizon.certain[1]), alike

    def _success(self, search: Search, action: Action) -> Bound:
        return search.after(0, self._roll, search.horizon.root, action)

    def _upper_bound(self, search: Search, action: Action) -> Bound:
        """The best upper bound that needs no search."""
        horizon = search.horizon
        search.position_limit = self._control.positions
        try:
            return search.after(0, self._roll, horizon.root, action, horizon.certain[1])
        except OutOfEffort:
            return Bound(horizon.certain[1], horizon.anything)
        finally:
            search.position_limit = math.inf

    def _exact_value(self, search: Search, action: Action) -> Bound:
        horizon = search.horizon
        bisection = Bisection(
            Bound(0, horizon.anything),
            Bound(horizon.certain[1], horizon.anything),
            lambda goal: search.after(0, self._roll, horizon.root, action, goal),
        )
        while bisection.width:
            self._control.check()
            bisection.narrow()
        return Bound(bisection.low.value, bisection.zone)


def _next_to_try(search: Search, moves: MoveSet) -> Action:
    """A move whose proof is likely to hold for many others, by the prover's own move ordering."""
    source = next(iter(moves.masks))
    if source == NO_ACTION[0]:
        return NO_ACTION
    roll = search.horizon.plies[0].roll
    picker = MovePicker(search.ordering, 0, roll, search.horizon.root)
    if roll == WALL:
        return source, picker.harmless_landing(moves.masks[source])
    return picker.piece_move(moves.masks)


def _moves_into(zone: Zone, search: Search, action: Action) -> MoveSet:
    """The moves that lead into the zone which was proved for `action`."""
    if action == NO_ACTION:
        return MoveSet.of(action)
    horizon = search.horizon
    return MoveSet(search.moves(0, horizon.plies[0].roll, horizon.root).covered_by(action, zone))
