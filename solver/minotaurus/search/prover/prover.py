"""The one exact search: AND/OR search with chance nodes and a transposition table.

By itself it needs only the engine's legal moves. Where the rules allow, shortcuts are added: lower bounds on the steps
that the team needs, waiting moves, and proof zones, with which a result is proved for a whole set of states at once.
"""

from collections.abc import Iterator, Sequence

from minotaurus.game.engine import NO_ACTION, Action, MoveSet, State
from minotaurus.game.rolls import HERO_STEPS, SKIP, UNKNOWN, WALL
from minotaurus.search.horizon import Horizon
from minotaurus.search.meter import Meter
from minotaurus.search.prover.killers import Killer
from minotaurus.search.prover.ordering import MoveOrdering, PlannedLine
from minotaurus.search.prover.partnership import Partnership
from minotaurus.search.prover.piece_moves import PieceMoves
from minotaurus.search.prover.restricted_game import RestrictedGame
from minotaurus.search.prover.transpositions import PROVED, Finding, Transpositions
from minotaurus.search.prover.wall_moves import WallMoves
from minotaurus.search.shortcuts import DISTANCE_BOUND, PROOF_ZONES
from minotaurus.search.zone import Bound, Probe, Zone, only
from minotaurus.search.zones.captures import Captures
from minotaurus.search.zones.detours import Detours
from minotaurus.search.zones.distance_bound import DistanceBound
from minotaurus.search.zones.waiting import WaitingMoves
from minotaurus_compiler.marks import COMPILED, leaves_nothing

Decision = tuple[Bound, Action | None]
"""With the move that gets the mover its way, if there is one."""

_MOVES_BETWEEN_POLLS = 4
_POSITIONS_BETWEEN_EXCHANGES = 32


class EveryMove:
    """The move generator for rules under which zones are not sound: every legal move, each searched by itself.

    It shows what the prover asks of a generator. `PieceMoves` and `WallMoves` do the same with zones.
    """

    def __init__(self, horizon: Horizon, ply: int, roll: str, state: State) -> None:
        self._actions = horizon.engine.actions(state, horizon.plies[ply].seat, roll)
        self._zone = only(state, horizon.board)

    def untried(self, only_likeliest: bool = False) -> Iterator[Action]:
        """The moves that are still to be searched."""
        return self._actions

    def covered_by(self, action: Action, zone: Zone) -> dict[int, int]:
        """The moves that lead into the zone that was proved for `action`, as masks."""
        return MoveSet.of(action).masks

    def cover(self, action: Action, zone: Zone) -> None:
        """Note that `action` fails with this zone, and so does each move that it covers."""
        pass

    def zone_for_this(self, action: Action, zone: Zone) -> Zone:
        """The states in which this move is legal and leads into the zone."""
        return self._zone

    zone_for_one = zone_as_a_guess = zone_for_this

    def zone_for_all(self, probe: Probe) -> Zone:
        """The states in which every move fails, once all are covered."""
        return self._zone


Moves = EveryMove | PieceMoves | WallMoves


class Prover:
    """Searches one horizon depth first. Start reading at `decide`, whose steps are numbered.

    Its results hold for the game that it was last told to `play`, which may be a restricted one. The driver reaches it
    only through methods, since it may be a copy in machine code.
    """

    horizon: Horizon
    ordering: MoveOrdering
    with_zones: bool
    partnership: Partnership
    _meter: Meter
    _game: RestrictedGame
    _table: Transpositions
    _waiting: WaitingMoves
    _detours: Detours
    _distance_bound: DistanceBound | None
    _captures: Captures

    def __init__(self, horizon: Horizon, meter: Meter, killers: Sequence[Killer] = ()) -> None:
        self.horizon = horizon
        self.ordering = MoveOrdering(horizon, killers)
        self._meter = meter
        self._game = RestrictedGame()
        rules = horizon.engine.tables
        self.with_zones = PROOF_ZONES.holds_for(rules)
        self._table = Transpositions(horizon, meter)
        self.partnership = Partnership(len(horizon.plies), self._table, meter)
        self._waiting = WaitingMoves(horizon)
        self._detours = Detours(horizon, meter)
        racing = not horizon.hunting and DISTANCE_BOUND.holds_for(rules)
        self._distance_bound = DistanceBound(horizon, self._waiting, meter) if racing else None
        self._captures = Captures(horizon, self._distance_bound, meter)

    def play(self, game: RestrictedGame, plan: PlannedLine | None) -> None:
        """From now on play this game, and try the moves of `plan` first."""
        self._game = game
        self.ordering.idle = self._game.idle
        self.ordering.plan = plan

    def join(self, partner: "Prover") -> None:
        """Share findings with a prover on another core."""
        self.partnership.other = partner.partnership

    def exchange(self) -> None:
        """Publish new findings for the partner, and learn its own."""
        self.partnership.exchange()

    def killers(self) -> list[Killer]:
        """The killer moves, for another prover to start with."""
        return self.ordering.killers.listed()

    def allow(self, positions: int) -> None:
        """Start counting positions from 0, and poll as soon as there are more than so many."""
        self._meter.positions = 0
        self._meter.position_limit = positions

    def positions(self) -> int:
        """How many positions were searched since `allow`."""
        return self._meter.positions

    def findings(self, most: int) -> list[Finding]:
        """Up to so many entries of the table, the most valuable first."""
        return self._table.first_findings(most)

    def learn(self, findings: list[Finding]) -> None:
        """Put another prover's findings into the table."""
        for finding in findings:
            self._table.add(*finding)

    def decide(self, ply: int, state: State, goal: int, roll: str | None = None) -> Bound:
        """Whether the state is worth at least `goal`, as a bound on one side of it or the other.

        `roll` is the face that the ply's unknown roll has shown.
        """
        horizon = self.horizon
        distance_bound = self._distance_bound
        while ply < horizon.end and horizon.plies[ply].roll == SKIP:
            ply += 1
        # 1. Past the horizon the goal is not met, wherever the pieces stand.
        if ply >= horizon.end:
            return Bound(0, horizon.anything)
        _, scheduled, attacking = horizon.plies[ply]
        roll = roll or scheduled
        # 2. The rolls that are left cannot cover the distances home.
        if distance_bound and (bound := distance_bound.below(ply, roll, state, goal)):
            horizon.note("distance")
            return bound
        # 3. The team's heroes are alike, so only one order of them is searched.
        if self.with_zones and (order := self.ordering.nearest_first(state)):
            horizon.note("heroes alike")
            pieces = tuple([state.pieces[piece] for piece in order])
            value, zone = self.decide(ply, State(pieces, state.walls, state.spares), goal, roll)
            # Guard "order of heroes": the zone must be put back in the state's order.
            places = tuple([zone.places[order.index(at)] for at in range(len(order))])
            return Bound(value, zone._replace(places=places))
        # 4. The state lies in a zone that is proved already. A restricted game also reuses its own guesses: successes
        #    that rest on defenders who only waited, and failures that rest on an attack that tried few moves.
        table = self._table
        game = self._game
        if bound := table.find((ply, roll, PROVED), state, goal):
            horizon.note("table")
            return bound
        if ply <= game.last_idle and (bound := table.find((ply, roll, game.guesses(reached=True)), state, goal)):
            return bound
        if ply <= game.last_narrow and (bound := table.find((ply, roll, game.guesses(reached=False)), state, goal)):
            return bound
        # 5. The null move: a side that can afford to pass, and surely has a move as harmless, need not find it.
        idles = not attacking and roll in game.idle
        if self.with_zones and (bound := self._after_passing(ply, roll, state, goal, idles)):
            if idles and (bound.value >= goal or ply <= game.last_narrow):
                return bound
            # Guard "null move": passing is not legal.
            if (bound.value >= goal) == attacking and (waiting := self._waiting.zone_for(ply, roll, state, bound.zone)):
                return Bound(bound.value, waiting)
        return self._settled(ply, roll, state, goal)

    def _after_passing(self, ply: int, roll: str, state: State, goal: int, idles: bool) -> Bound | None:
        """The bound if the mover could pass. It is searched for a defender that `idles`, and else only looked up."""
        if idles:
            return self.decide(ply + 1, state, goal)
        plies = self.horizon.plies
        # A hero of the team's side that steps to and fro might come home, and end the game for the wrong team.
        if roll == UNKNOWN or ply + 1 == self.horizon.end or (plies[ply].attacking and roll in HERO_STEPS):
            return None
        return self._table.find((ply + 1, plies[ply + 1].roll, PROVED), state, goal)

    def _settled(self, ply: int, roll: str, state: State, goal: int) -> Bound:
        """The bound that `_settle` finds. In machine code that frees all it made, so it cannot return an object."""
        self._settle(ply, roll, state, goal)
        assert self._table.newest
        return self._table.newest

    @leaves_nothing
    def _settle(self, ply: int, roll: str, state: State, goal: int) -> None:
        """Find a bound, and put it in the table."""
        game = self._game
        distance_bound = self._distance_bound
        # 6. The rolls cannot cover the distances round walls that are there to stay.
        if distance_bound and (bound := distance_bound.below_with_walls(ply, roll, state, goal)):
            self.horizon.note("lasting walls")
        # 7. Roll the die, or try the moves.
        elif roll == UNKNOWN:
            bound = self._roll_die(ply, state, goal)
        else:
            bound = self.choose(ply, roll, state, goal)[0]
        if bound.zone.limits:
            root_walls = self.horizon.root.walls
            moved = self.horizon.walls_before[ply]
            bound = Bound(bound.value, bound.zone.with_fewer_limits(state.walls, root_walls, moved))
        reached = bound.value >= goal
        # Guard "guesses apart": a result that rests on a restriction further on is no proof.
        is_guess = ply <= (game.last_idle if reached else game.last_narrow)
        self._table.add((ply, roll, game.guesses(reached) if is_guess else PROVED), bound, reached)

    def choose(self, ply: int, roll: str, state: State, goal: int) -> Decision:
        """Search the state's moves: the bound, and the move that gets the mover its way if there is one."""
        self._meter.count_position()
        if self._meter.positions % _POSITIONS_BETWEEN_EXCHANGES == 1:
            self.partnership.exchange()
        # As `moves`, with one call for each class, since machine code must know which it has.
        if not COMPILED:
            return self._try(self.moves(ply, roll, state), ply, roll, state, goal)
        if roll == WALL:
            return self._try(self._wall_moves(ply, state), ply, roll, state, goal)
        return self._try(self._piece_moves(ply, roll, state), ply, roll, state, goal)

    def _try(self, moves: Moves, ply: int, roll: str, state: State, goal: int) -> Decision:
        """Try moves until one gets the mover its way, or the zones of those that failed cover them all."""
        attacking = self.horizon.plies[ply].attacking
        guess = self.horizon.anything
        restricted = self._game.restricts(ply, roll, attacking)
        values: list[int] = []
        for action in self._untried(moves, ply, state, restricted):
            value, zone = self.after(ply, roll, state, action, goal)
            # One good move settles it.
            if (value >= goal) == attacking:
                self.ordering.killers.add(ply, roll, action)
                if self.with_zones and (wide := self._captures.zone_for(ply, roll, state, action, Bound(value, zone))):
                    return Bound(value, wide), action
                return Bound(value, moves.zone_for_one(action, zone)), action
            values.append(value)
            if restricted:
                guess = guess.meet(moves.zone_as_a_guess(action, zone))
                if not attacking:
                    break
            # Every other move into the same zone fails likewise, and is not tried.
            moves.cover(action, zone)
            if len(values) % _MOVES_BETWEEN_POLLS == 0:
                self._meter.tick()
        if restricted and values:
            return Bound(max(values), guess), None
        # A mover with no legal move passes.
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
        bound_of_all = Bound(min(values) if reached else max(values), zone)
        # Only a forced pass can have got the mover its way here.
        if reached == attacking:
            return bound_of_all, NO_ACTION
        return bound_of_all, None

    def _untried(self, moves: Moves, ply: int, state: State, restricted: bool) -> Iterator[Action]:
        """The moves to search. One on which a partner is at work comes last, when its result may have covered it."""
        may_wait = not restricted
        any_left = True
        while any_left:
            any_left = False
            for tried, action in enumerate(moves.untried(restricted)):
                if self.partnership.claims_move(ply, state, action) or not (tried and may_wait):
                    yield action
                else:
                    any_left = True
            may_wait = False

    def moves(self, ply: int, roll: str, state: State) -> Moves:
        """The move generator for one node."""
        if not self.with_zones:
            return EveryMove(self.horizon, ply, roll, state)
        return self._wall_moves(ply, state) if roll == WALL else self._piece_moves(ply, roll, state)

    def _wall_moves(self, ply: int, state: State) -> WallMoves:
        return WallMoves(self.ordering, self._detours, self._meter, ply, state)

    def _piece_moves(self, ply: int, roll: str, state: State) -> PieceMoves:
        return PieceMoves(self.ordering, self._waiting, ply, roll, state)

    def after(self, ply: int, roll: str, state: State, action: Action, goal: int) -> Bound:
        """As `decide`, for the state after a move that may end the game."""
        horizon = self.horizon
        engine = self.horizon.engine
        seat = self.horizon.plies[ply].seat
        child = engine.after(state, roll, action)
        if (success := horizon.ending(seat, roll, state, action, child)) is not None:
            zone = horizon.anything
            # Guard "winners": the game is over only while the heroes that won it are home.
            for hero in engine.heroes[seat]:
                if engine.is_home(child, hero) and roll in HERO_STEPS:
                    zone = zone.with_places(hero, engine.home[hero])
            return Bound(horizon.certain[ply + 1] if success else 0, zone)
        bound = self.decide(ply + 1, child, goal)
        # Guard "short of winning": a move that wins the game never gets to the next ply, whatever its zone holds.
        if roll in HERO_STEPS and (bound.value >= goal) != horizon.succeeds_by_winning(seat):
            return Bound(bound.value, self._short_of_winning(bound.zone, child, seat))
        return bound

    def _short_of_winning(self, zone: Zone, state: State, seat: int) -> Zone:
        """The zone without the states in which the seat has won."""
        engine = self.horizon.engine
        board = self.horizon.board
        heroes = engine.heroes[seat]
        needed = engine.heroes_needed[seat]
        home = engine.home[heroes[0]]
        may_be_home = [hero for hero in heroes if zone.places[hero] & home]
        if len(may_be_home) < needed:
            return zone
        distances = self.horizon.open_distances[seat]
        may_be_home.sort(key=lambda hero: distances.often_at(state.pieces[hero]))
        for hero in may_be_home[needed - 1 :]:
            zone = zone.with_places(hero, zone.places[hero] & (board.everywhere ^ home))
        return zone

    def known_bounds(self, ply: int, roll: str, state: State) -> tuple[Bound, Bound]:
        """The best lower and upper bounds to be had without search."""
        horizon = self.horizon
        certain = horizon.certain[ply if roll == UNKNOWN else ply + 1]
        low = Bound(0, horizon.anything)
        high = Bound(certain, horizon.anything)
        distance_bound = self._distance_bound
        if distance_bound and (too_far := distance_bound.below(ply, roll, state, certain)):
            high = too_far
        return self._table.tightest((ply, roll, PROVED), state, low, high)

    def _roll_die(self, ply: int, state: State, goal: int) -> Bound:
        """A chance node: narrow the faces' bounds, the widest first, until their sum is on one side of the goal."""
        faces = list(self.horizon.faces)
        counts = list(self.horizon.faces.values())
        hoped_for = self.ordering.plan.faces.get(ply, "") if self.ordering.plan else ""
        known = [self.known_bounds(ply, face, state) for face in faces]
        lows = [bounds[0] for bounds in known]
        highs = [bounds[1] for bounds in known]
        while True:
            low = sum(count * lows[face].value for face, count in enumerate(counts))
            high = sum(count * highs[face].value for face, count in enumerate(counts))
            if low >= goal or high < goal:
                break
            gaps = [highs[face].value - lows[face].value for face in range(len(faces))]
            open_faces = (face for face, gap in enumerate(gaps) if gap)
            ranked = sorted(open_faces, key=lambda face: (faces[face] != hoped_for, -counts[face] * gaps[face]))
            face = next((face for face in ranked if self.partnership.claims_face(ply, state, face)), ranked[0])
            # Ask the face for its share, by its gap, of what the sum lacks to reach the goal.
            wanted = lows[face].value - (low - goal) * gaps[face] // (high - low)
            # What a partner has found since may do.
            bound = self._table.find((ply, faces[face], PROVED), state, wanted) if self.partnership.other else None
            bound = bound or self._settled(ply, faces[face], state, wanted)
            if bound.value >= wanted:
                lows[face] = bound
            else:
                highs[face] = bound
        zone = self.horizon.anything
        # Guard "every face": the sum holds only where the bound of each face does.
        for bound in lows if low >= goal else highs:
            zone = zone.meet(bound.zone)
        return Bound(low if low >= goal else high, zone)
