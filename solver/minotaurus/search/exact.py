"""The one exact search: AND/OR search with chance nodes and a transposition table.

By itself it needs only the engine's legal moves. Where the rules allow, two shortcuts are added: a lower bound on the
steps that the team needs, and proof zones, with which every result is proved for a whole set of states at once.
"""

from collections import defaultdict
from collections.abc import Iterator

from minotaurus.game.engine import NO_ACTION, Action, MoveSet, State
from minotaurus.game.rolls import HERO_STEPS, SKIP, UNKNOWN, WALL
from minotaurus.search.bounds import DistanceBound
from minotaurus.search.control import Control, MemoryBudget
from minotaurus.search.distances import distances_home
from minotaurus.search.horizon import Horizon
from minotaurus.search.ordering import MoveOrdering
from minotaurus.search.piece_moves import PieceMoves
from minotaurus.search.shortcuts import DISTANCE_BOUND, PROOF_ZONES
from minotaurus.search.transpositions import StateTable, ZoneTable
from minotaurus.search.wall_moves import WallMoves
from minotaurus.search.zones import Bound, Probe, Zone, only


class OutOfEffort(Exception):
    """The search has looked at as many positions as it was allowed. What it has proved is kept."""


class EveryMove:
    """The engine's legal moves at one node. No result is carried over to another move, or to another state."""

    def __init__(self, horizon: Horizon, ply: int, roll: str, state: State) -> None:
        self._actions = horizon.engine.actions(state, horizon.plies[ply].seat, roll)
        self._zone = only(state, horizon.board)

    def __iter__(self) -> Iterator[Action]:
        return self._actions

    def covered_by(self, action: Action, zone: Zone) -> dict[int, int]:
        return MoveSet.of(action).masks

    def cover(self, action: Action, zone: Zone) -> None:
        pass

    def zone_for_one(self, action: Action, zone: Zone) -> Zone:
        return self._zone

    def zone_for_all(self, probe: Probe) -> Zone:
        return self._zone


class Search:
    def __init__(self, horizon: Horizon, control: Control, memory: MemoryBudget) -> None:
        self.horizon, self._control = horizon, control
        self.ordering = MoveOrdering(horizon)
        self.last_position: float = float("inf")
        """The count of positions at which to raise `OutOfEffort`."""
        rules = horizon.engine.tables
        self._with_zones = PROOF_ZONES.holds_for(rules)
        racing = not horizon.hunting and DISTANCE_BOUND.holds_for(rules)
        self._distance_bound = DistanceBound(horizon, control, memory) if racing else None
        kind = ZoneTable if self._with_zones else StateTable
        self.tables: dict[tuple[int, str], StateTable] = defaultdict(lambda: kind(horizon.board, horizon.root, memory))

    def decide(self, ply: int, state: State, goal: int = 1, roll: str | None = None) -> Bound:
        """Is the state worth at least `goal`? `roll` is the face that the ply's unknown roll has shown."""
        horizon = self.horizon
        while ply < horizon.end and horizon.plies[ply].roll == SKIP:
            ply += 1
        # 1. Past the horizon the goal is not met, wherever the pieces stand.
        if ply >= horizon.end:
            return Bound(0, horizon.anything)
        roll = roll or horizon.plies[ply].roll
        # 2. The rolls that are left cannot cover the distances home.
        if self._distance_bound and (bound := self._distance_bound.below(ply, roll, state, goal)):
            horizon.fired["distance"] += 1
            return bound
        # 3. The state lies in a zone that is proved already.
        table = self.tables[ply, roll]
        if bound := table.find(state, goal):
            horizon.fired["table"] += 1
            return bound
        # 4. Roll the die, or try the moves.
        bound = self._roll_die(ply, state, goal) if roll == UNKNOWN else self.choose(ply, roll, state, goal)[0]
        table.add(state, bound, bound.value >= goal)
        return bound

    def choose(self, ply: int, roll: str, state: State, goal: int = 1) -> tuple[Bound, Action | None]:
        """As `decide`, with the move that gets the mover its way, if there is one."""
        control = self._control
        control.positions += 1
        control.check()
        if control.positions > self.last_position:
            raise OutOfEffort
        moves, attacking = self.moves(ply, roll, state), self.horizon.plies[ply].attacking
        values = []
        for action in moves:
            value, zone = self.after(ply, roll, state, action, goal)
            # One good move settles it.
            if (value >= goal) == attacking:
                self.ordering.killers[ply, roll] = action
                return Bound(value, moves.zone_for_one(action, zone)), action
            # Every other move into the same zone fails likewise, and is not tried.
            moves.cover(action, zone)
            values.append(value)
            control.check()
        if not values:
            value, zone = self.after(ply, roll, state, NO_ACTION, goal)
            moves.cover(NO_ACTION, zone)
            values.append(value)
        reached = values[0] >= goal

        def probe(other: State) -> Zone | None:
            bound = self.decide(ply + 1, other, goal)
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
            return WallMoves(self.horizon, self.ordering, ply, state)
        return PieceMoves(self.horizon, self.ordering, ply, roll, state)

    def after(self, ply: int, roll: str, state: State, action: Action, goal: int = 1) -> Bound:
        """As `decide`, for the state after a move that may end the game."""
        horizon, engine, seat = self.horizon, self.horizon.engine, self.horizon.plies[ply].seat
        child = engine.after(state, roll, action)
        if (success := horizon.ending(seat, roll, state, action, child)) is not None:
            zone = horizon.anything
            # Guard "winners": the game is over only while the heroes that won it are home.
            for hero in engine.heroes[seat] if roll in HERO_STEPS else ():
                zone = zone.with_places(hero, engine.home[hero]) if engine.is_home(child, hero) else zone
            return Bound(horizon.certain[ply + 1] * success, zone)
        bound = self.decide(ply + 1, child, goal)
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
            bound = self.decide(ply, state, lows[face].value + share, face)
            (lows if bound.value >= lows[face].value + share else highs)[face] = bound
        zone = self.horizon.anything
        # Guard "every face": the sum holds only where the bound of each face does.
        for bound in (lows if low >= goal else highs).values():
            zone = zone.meet(bound.zone)
        return Bound(low if low >= goal else high, zone)
