"""The one exact search: AND/OR search with chance nodes and a transposition table.

By itself it needs only the engine's legal moves. Where the rules allow, shortcuts are added: lower bounds on the steps
that the team needs, waiting moves, and proof zones, with which a result is proved for a whole set of states at once.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from minotaurus.game.engine import NO_ACTION, Action, MoveSet, State
from minotaurus.game.rolls import HERO_STEPS, MINOTAUR, SKIP, UNKNOWN, WALL
from minotaurus.search.bounds import DistanceBound
from minotaurus.search.captures import Captures
from minotaurus.search.control import Control, MemoryBudget
from minotaurus.search.detours import Detours
from minotaurus.search.distances import distances_home
from minotaurus.search.horizon import Horizon
from minotaurus.search.ordering import MoveOrdering
from minotaurus.search.piece_moves import PieceMoves
from minotaurus.search.restrictions import Portfolio, Restriction
from minotaurus.search.shortcuts import DISTANCE_BOUND, PROOF_ZONES
from minotaurus.search.transpositions import StateTable, ZoneTable
from minotaurus.search.waiting import WaitingMoves
from minotaurus.search.wall_moves import WallMoves
from minotaurus.search.zones import Bound, Probe, Zone, only

Decision = tuple[Bound, Action | None]
"""With the move that gets the mover its way, if there is one."""

_CHOSEN_NARROWLY = frozenset([WALL, MINOTAUR])
_MOVES_BETWEEN_LOOKS = 4


class OutOfEffort(Exception):
    """The search has looked at as many positions as it was allowed. What it has proved is kept."""


class EveryMove:
    """The engine's legal moves at one node. No result is carried over to another move, or to another state."""

    def __init__(self, horizon: Horizon, ply: int, roll: str, state: State) -> None:
        self._actions = horizon.engine.actions(state, horizon.plies[ply].seat, roll)
        self._zone = only(state, horizon.board)

    def __iter__(self) -> Iterator[Action]:
        return self._actions

    def likeliest(self) -> Iterator[Action]:
        return self._actions

    def covered_by(self, action: Action, zone: Zone) -> dict[int, int]:
        return MoveSet.of(action).masks

    def cover(self, action: Action, zone: Zone) -> None:
        pass

    def zone_for_this(self, action: Action, zone: Zone) -> Zone:
        return self._zone

    zone_for_one = zone_as_a_guess = zone_for_this

    def zone_for_all(self, probe: Probe) -> Zone:
        return self._zone


class Search:
    """`decide`, `choose` and `after` give proofs. The methods behind them may be playing a restricted game."""

    def __init__(self, horizon: Horizon, control: Control, memory: MemoryBudget) -> None:
        self.horizon, self._control = horizon, control
        self.ordering, self._portfolio = MoveOrdering(horizon), Portfolio(horizon)
        self.last_position: float = float("inf")
        """The count of positions at which to raise `OutOfEffort`."""
        self._end_of_attempt = self.last_position
        rules = horizon.engine.tables
        self._with_zones = PROOF_ZONES.holds_for(rules)
        self._waiting, self._detours = WaitingMoves(horizon), Detours(horizon, memory)
        racing = not horizon.hunting and DISTANCE_BOUND.holds_for(rules)
        self._distance_bound = DistanceBound(horizon, self._waiting, control, memory) if racing else None
        self._captures = Captures(horizon, self._distance_bound, memory)
        new_table = partial(ZoneTable if self._with_zones else StateTable, horizon.board, horizon.root, memory)
        self.tables: dict[tuple[int, str], StateTable] = defaultdict(new_table)
        """What is proved, by ply and roll."""
        self._guesses: dict[tuple[int, str, frozenset[str], bool], StateTable] = defaultdict(new_table)
        """What holds only in a restricted game: also by its idle rolls, and by whether the goal is reached."""
        self._restrict(Restriction())

    def decide(self, ply: int, state: State, goal: int = 1, roll: str | None = None) -> Bound:
        """Is the state worth at least `goal`? `roll` is the face that the ply's unknown roll has shown."""
        return self._prove(lambda: (self._decide(ply, state, goal, roll), None), goal)[0]

    def choose(self, ply: int, roll: str, state: State, goal: int = 1) -> Decision:
        return self._prove(lambda: self._choose(ply, roll, state, goal), goal)

    def after(self, ply: int, roll: str, state: State, action: Action, goal: int = 1) -> Bound:
        """As `decide`, for the state after a move that may end the game."""
        return self._prove(lambda: (self._after(ply, roll, state, action, goal), None), goal)[0]

    def _prove(self, attempt: Callable[[], Decision], goal: int) -> Decision:
        """Play one restricted game after another. What each has proved is kept, so the attempts add up."""
        attempts = self._portfolio.attempts()
        try:
            while True:
                restriction, effort = next(attempts)
                self._restrict(restriction)
                self._end_of_attempt = min(self.last_position, self._control.positions + effort)
                try:
                    decision = attempt()
                except OutOfEffort:
                    if self._control.positions > self.last_position:
                        raise
                    self.ordering.killers.clear()
                    continue
                # Guard "restricted game": a side that did not try everything may have missed its best move.
                if self._portfolio.settles(restriction, decision[0].value >= goal):
                    return decision
        finally:
            self._restrict(Restriction())

    def _restrict(self, restriction: Restriction) -> None:
        last_with = self.horizon.last_ply_with
        self._idle = self.ordering.idle = restriction.idle
        self._last_idle = last_with(False, restriction.idle)
        self._last_narrow = last_with(True, _CHOSEN_NARROWLY) if restriction.narrow else -1

    def _decide(self, ply: int, state: State, goal: int, roll: str | None = None) -> Bound:
        horizon, distance_bound = self.horizon, self._distance_bound
        while ply < horizon.end and horizon.plies[ply].roll == SKIP:
            ply += 1
        # 1. Past the horizon the goal is not met, wherever the pieces stand.
        if ply >= horizon.end:
            return Bound(0, horizon.anything)
        _, scheduled, attacking = horizon.plies[ply]
        roll = roll or scheduled
        # 2. The rolls that are left cannot cover the distances home.
        if distance_bound and (bound := distance_bound.below(ply, roll, state, goal)):
            horizon.fired["distance"] += 1
            return bound
        # 3. The team's heroes are alike, so only one order of them is searched.
        if self._with_zones and (order := self.ordering.nearest_first(state)):
            horizon.fired["heroes alike"] += 1
            pieces = tuple([state.pieces[piece] for piece in order])
            value, zone = self._decide(ply, State(pieces, state.walls, state.spares), goal, roll)
            # Guard "order of heroes": the zone must be put back in the state's order.
            return Bound(value, Zone(tuple([zone.places[order.index(at)] for at in range(len(order))]), *zone[1:]))
        # 4. The state lies in a zone that is proved already, or guessed in this restricted game.
        table, idle = self.tables[ply, roll], self._idle
        if bound := table.find(state, goal):
            horizon.fired["table"] += 1
            return bound
        if ply <= self._last_idle and (bound := self._guesses[ply, roll, idle, True].find(state, goal)):
            return bound
        if ply <= self._last_narrow and (bound := self._guesses[ply, roll, idle, False].find(state, goal)):
            return bound
        # 5. The null move: a defender that can afford to pass, and surely has a move as harmless, need not find it.
        if roll in idle and not attacking and self._with_zones:
            value, zone = bound = self._decide(ply + 1, state, goal)
            if value >= goal or ply <= self._last_narrow:
                return bound
            # Guard "null move": passing is not legal.
            if waiting := self._waiting.zone_for(ply, roll, state, zone):
                return Bound(value, waiting)
        # 6. Nor can the rolls cover the distances round walls that are there to stay.
        if distance_bound and (bound := distance_bound.below_with_walls(ply, roll, state, goal)):
            horizon.fired["lasting walls"] += 1
        # 7. Roll the die, or try the moves.
        else:
            bound = self._roll_die(ply, state, goal) if roll == UNKNOWN else self._choose(ply, roll, state, goal)[0]
        if len(bound.zone.limits) > 1:
            bound = Bound(bound.value, bound.zone.with_fewer_limits(state.walls))
        reached = bound.value >= goal
        # Guard "guesses apart": a result that rests on a restriction further on is no proof.
        if ply <= (self._last_idle if reached else self._last_narrow):
            table = self._guesses[ply, roll, idle, reached]
        table.add(state, bound, reached)
        return bound

    def _choose(self, ply: int, roll: str, state: State, goal: int) -> Decision:
        control = self._control
        control.positions += 1
        if control.positions > self._end_of_attempt:
            raise OutOfEffort
        control.check()
        moves, attacking = self.moves(ply, roll, state), self.horizon.plies[ply].attacking
        restricted = ply <= self._last_narrow and roll in _CHOSEN_NARROWLY if attacking else roll in self._idle
        values, guess = [], self.horizon.anything
        for action in moves.likeliest() if restricted else moves:
            value, zone = self._after(ply, roll, state, action, goal)
            # One good move settles it.
            if (value >= goal) == attacking:
                self.ordering.killers[ply, roll] = action
                wide = self._with_zones and self._captures.zone_for(ply, roll, state, action, Bound(value, zone))
                return Bound(value, wide or moves.zone_for_one(action, zone)), action
            values.append(value)
            if restricted:
                guess = guess.meet(moves.zone_as_a_guess(action, zone))
                if not attacking:
                    break
            # Every other move into the same zone fails likewise, and is not tried.
            moves.cover(action, zone)
            if not len(values) % _MOVES_BETWEEN_LOOKS:
                control.check()
        if restricted and values:
            return Bound(max(values), guess), None
        if not values:
            value, zone = self._after(ply, roll, state, NO_ACTION, goal)
            moves.cover(NO_ACTION, zone)
            values.append(value)
        reached = values[0] >= goal

        def probe(other: State) -> Zone | None:
            bound = self._decide(ply + 1, other, goal)
            if (bound.value >= goal) != reached:
                return None
            values.append(bound.value)
            return bound.zone

        zone = moves.zone_for_all(probe)
        return Bound(min(values) if reached else max(values), zone), NO_ACTION if reached == attacking else None

    def moves(self, ply: int, roll: str, state: State) -> EveryMove | PieceMoves | WallMoves:
        if not self._with_zones:
            return EveryMove(self.horizon, ply, roll, state)
        if roll == WALL:
            return WallMoves(self.horizon, self.ordering, self._detours, self._control, ply, state)
        return PieceMoves(self.horizon, self.ordering, self._waiting, ply, roll, state)

    def _after(self, ply: int, roll: str, state: State, action: Action, goal: int) -> Bound:
        horizon, engine, seat = self.horizon, self.horizon.engine, self.horizon.plies[ply].seat
        child = engine.after(state, roll, action)
        if (success := horizon.ending(seat, roll, state, action, child)) is not None:
            zone = horizon.anything
            # Guard "winners": the game is over only while the heroes that won it are home.
            for hero in engine.heroes[seat] if roll in HERO_STEPS else ():
                zone = zone.with_places(hero, engine.home[hero]) if engine.is_home(child, hero) else zone
            return Bound(horizon.certain[ply + 1] * success, zone)
        bound = self._decide(ply + 1, child, goal)
        # Guard "short of winning": a move that wins the game never gets to the next ply, whatever its zone holds.
        if roll in HERO_STEPS and (bound.value >= goal) != horizon.succeeds_by_winning(seat):
            return Bound(bound.value, self._short_of_winning(bound.zone, child, seat))
        return bound

    def _short_of_winning(self, zone: Zone, state: State, seat: int) -> Zone:
        """The zone without the states in which the seat has won."""
        engine, board = self.horizon.engine, self.horizon.board
        heroes, needed = engine.heroes[seat], engine.heroes_needed[seat]
        home = engine.home[heroes[0]]
        may_be_home = [hero for hero in heroes if zone.places[hero] & home]
        if len(may_be_home) < needed:
            return zone
        distances = distances_home(engine, heroes[0])
        may_be_home.sort(key=lambda hero: distances.at(state.pieces[hero]))
        for hero in may_be_home[needed - 1 :]:
            zone = zone.with_places(hero, zone.places[hero] & (board.everywhere ^ home))
        return zone

    def known_bounds(self, ply: int, roll: str, state: State) -> tuple[Bound, Bound]:
        """The best lower and upper bounds to be had without search."""
        horizon = self.horizon
        certain = horizon.certain[ply if roll == UNKNOWN else ply + 1]
        low, high = Bound(0, horizon.anything), Bound(certain, horizon.anything)
        high = (self._distance_bound and self._distance_bound.below(ply, roll, state, certain)) or high
        for bound, is_lower in self.tables[ply, roll].bounds(state):
            if is_lower and bound.value > low.value:
                low = bound
            elif not is_lower and bound.value < high.value:
                high = bound
        return low, high

    def lucky_face(self, ply: int, state: State) -> str:
        """A face that leaves a chance, in a state that has one."""
        faces = sorted(self.horizon.faces, key=lambda face: -self.known_bounds(ply, face, state)[0].value)
        return next(face for face in faces if self.decide(ply, state, 1, face).value)

    def _roll_die(self, ply: int, state: State, goal: int) -> Bound:
        """A chance node: narrow the faces' bounds, the widest first, until their sum is on one side of the goal."""
        faces = self.horizon.faces
        hoped_for = self.ordering.plan.faces.get(ply, "") if self.ordering.plan else ""
        lows, highs = {}, {}
        for face in faces:
            lows[face], highs[face] = self.known_bounds(ply, face, state)
        while True:
            low = sum(count * lows[face].value for face, count in faces.items())
            high = sum(count * highs[face].value for face, count in faces.items())
            if low >= goal or high < goal:
                break
            gaps = {face: count * (highs[face].value - lows[face].value) for face, count in faces.items()}
            face = hoped_for if gaps.get(hoped_for) else max(gaps, key=gaps.__getitem__)
            share = -(-(goal - low) * (highs[face].value - lows[face].value) // (high - low))
            bound = self._decide(ply, state, lows[face].value + share, face)
            (lows if bound.value >= lows[face].value + share else highs)[face] = bound
        zone = self.horizon.anything
        # Guard "every face": the sum holds only where the bound of each face does.
        for bound in (lows if low >= goal else highs).values():
            zone = zone.meet(bound.zone)
        return Bound(low if low >= goal else high, zone)
