"""The moves of heroes and Minotaurs at one node, and the zones that follow from their results."""

from collections.abc import Iterator

from minotaurus.board.bitboard import OFF_GRID, Cells, SharedCells, union
from minotaurus.game.distances import Distances
from minotaurus.game.engine import NO_ACTION, Action, Engine, State
from minotaurus.game.rolls import MINOTAUR
from minotaurus.game.walks import Walk
from minotaurus.search.horizon import Horizon
from minotaurus.search.prover.ordering import MoveOrdering, MovePicker
from minotaurus.search.zone import ANYWHERE, Probe, Zone
from minotaurus.search.zones.waiting import WaitingMoves

_LIKELIEST = 3


class PieceMoves:
    """The move generator for a hero's roll or a Minotaur's. It works out which moves each proved zone covers."""

    _horizon: Horizon
    _engine: Engine
    _waiting: WaitingMoves
    _picker: MovePicker
    _ply: int
    _roll: str
    _seat: int
    _state: State
    _walks: dict[int, Walk]
    _left: dict[int, Cells]
    """For each piece, the destinations that no zone has covered yet."""
    _prey: Cells
    """The cells on which a move captures."""
    _covers: list[tuple[int, Zone]]
    """Each zone with the piece whose moves it covers."""
    _capture_covers: dict[tuple[int, int], Zone]
    """By the captor's cell and the victim."""
    _zones: list[Zone]

    def __init__(self, ordering: MoveOrdering, waiting: WaitingMoves, ply: int, roll: str, state: State) -> None:
        self._horizon = ordering.horizon
        self._waiting = waiting
        self._ply = ply
        self._roll = roll
        self._state = state
        engine = self._horizon.engine
        self._engine = engine
        self._seat = self._horizon.plies[ply].seat
        self._picker = MovePicker(ordering, ply, roll, state)
        self._walks = {piece: engine.walk(state, piece, roll) for piece in self._picker.movers()}
        self._left = {piece: walk.destinations() for piece, walk in self._walks.items()}
        self._prey = union(walk.prey for walk in self._walks.values())
        self._covers = []
        self._capture_covers = {}
        self._zones = []

    def untried(self, only_likeliest: bool = False) -> Iterator[Action]:
        """Each legal move that no zone has covered yet.

        If the caller passes one over, its hero's others go with it, as the zone of the best would cover most of them.
        """
        passed_over: dict[int, Cells] = {}
        tried = 0
        left = self._left
        while any(left.values()) and not (only_likeliest and tried == _LIKELIEST):
            piece, cell = self._picker.next_piece_move(left) if tried else self._picker.piece_move(left)
            yield piece, cell
            tried += 1
            if self._left[piece] >> cell & 1:
                passed_over[piece] = passed_over.get(piece, 0) | (1 << cell if self._roll == MINOTAUR else ANYWHERE)
            if passed_over:
                others: dict[int, Cells] = {it: ends & ~passed_over.get(it, 0) for it, ends in self._left.items()}
                left = others

    def covered_by(self, action: Action, zone: Zone) -> dict[int, Cells]:
        """For each piece, the cells to which a move leads into the zone that was found for `action`."""
        pieces = list(self._walks)
        if action != NO_ACTION:
            piece, cell = action
            if self._prey >> cell & 1:
                return {piece: 1 << cell}
            # Guard "mover stays": if another piece moves instead, this one stays, and that must be in the zone.
            if not zone.places[piece] >> self._state.pieces[piece] & 1:
                pieces = [piece]
        # Guard "captures apart": a capture sends two pieces off the grid, so it does not lead where its cell says.
        return {piece: zone.places[piece] & ~self._prey for piece in pieces}

    def cover(self, action: Action, zone: Zone) -> None:
        """Note that `action` fails with this zone, so that no other move into the zone is tried."""
        pieces = self._state.pieces
        if action != NO_ACTION and self._prey >> action[1] & 1:
            self._left[action[0]] ^= 1 << action[1]
            self._capture_covers[pieces[action[0]], pieces.index(action[1])] = zone
            # Guard "capture that ends": its zone is not one of the next ply, so it says nothing of other captures.
            if self._ends_game(pieces.index(action[1])):
                return
        else:
            for piece, cells in self.covered_by(action, zone).items():
                if (gained := self._left[piece] & cells) or action == NO_ACTION:
                    self._horizon.note("piece zone", gained.bit_count() > 1)
                    self._left[piece] ^= gained
                    self._covers.append((piece, zone))
        self._zones.append(zone)

    def zone_for_one(self, action: Action, zone: Zone) -> Zone:
        """States in which the mover has a move into the zone that was found for `action`."""
        return (
            self._waiting.zone_for(self._ply, self._roll, self._state, zone)
            or self._zone_for_any(action, zone)
            or self.zone_for_this(action, zone)
        )

    def zone_as_a_guess(self, action: Action, zone: Zone) -> Zone:
        """For a restricted game: states in which a move of this kind is likely to lead into the zone."""
        pieces = zip(zone.places, self._state.pieces, strict=True)
        return Zone(tuple([cells if cells >> cell & 1 else 1 << cell for cells, cell in pieces]), *zone[1:])

    def _zone_for_any(self, action: Action, zone: Zone) -> Zone | None:
        """If every other move is as good as this one by the same proof, the mover's pieces need not be pinned."""
        # Guard "no failures": the zones of moves that failed must not be taken for those of good ones.
        if self._zones or self._capture_covers:
            return None
        if self._prey >> action[1] & 1 or not zone.holds(self._state):
            return None
        if any(left & ~self._prey & ~zone.places[piece] for piece, left in self._left.items()):
            return None
        self.cover(action, zone)
        for captor, left in self._left.items():
            # Guard "any capture": a capture that is open to the mover must be as good too.
            for hero, cell in enumerate(self._state.pieces):
                if left >> cell & 1 and not self._known_capture(captor, hero):
                    return None
        self._horizon.note("any move")
        return self.zone_for_all(lambda _: None)

    def zone_for_this(self, action: Action, zone: Zone) -> Zone:
        """The states in which this very move is legal and leads into the zone."""
        piece, cell = action
        board = self._horizon.board
        pieces = self._state.pieces
        walk = self._walks[piece]
        end: Cells = 1 << cell
        path: Cells = union(1 << step for step in walk.path(cell, compact=True))
        passed = path & ~end if self._engine.tables.gaits[piece][self._roll].passes_heroes else 0
        # Guard "free path": no piece may stand in the way of the move.
        places: list[SharedCells] = [
            cells & (board.everywhere ^ path & blocks_on & ~(passed if other < self._engine.minotaur else 0))
            for other, (cells, blocks_on) in enumerate(zip(zone.places, self._engine.tables.blocks_on, strict=True))
        ]
        # Guard "victim": the zone is that of the state after this hero's capture.
        if self._prey & end:
            places[pieces.index(cell)] = end
        places[piece] = 1 << pieces[piece]
        # Guard "open path": no wall may lie in the way of the move.
        return Zone(tuple(places), zone.pinned, zone.banned | board.slots_touching(path), *zone[3:])

    def zone_for_all(self, probe: Probe) -> Zone:
        """The states in which every legal move leads into a zone that has been found."""
        engine = self._engine
        state = self._state
        movers = list(engine.pieces_for(self._seat, self._roll))
        harmless: dict[int, Cells] = {piece: 0 for piece in movers}  # noqa: C420
        zone = self._horizon.anything
        for piece, cover in [*self._covers, *self._stand_in_covers(movers)]:
            harmless[piece] |= cover.places[piece]
            zone = zone.meet(cover.with_places(piece, ANYWHERE))
        # Guard "forced move": elsewhere in the zone the mover might be stuck, and pass.
        zone = zone.meet(self._zone_for_pass(harmless, probe))
        for piece in movers:
            if self._roll == MINOTAUR:
                zone = self._confine_minotaur(zone, piece, harmless[piece], probe)
                continue
            # Guard "home stays home": a hero that is home here was not tried, so it may be nowhere else.
            cells = engine.home[piece]
            if not engine.is_home(state, piece):
                zone, origins, _ = self._confine(zone, piece, harmless[piece], 0)
                cells |= origins
            zone = zone.with_places(piece, zone.places[piece] & cells)
        return zone

    def _stand_in_covers(self, movers: list[int]) -> Iterator[tuple[int, Zone]]:
        """Of several heroes on the block, or Minotaurs in the temple, one was tried, and stands in for the others."""
        waiting = [piece for piece in movers if self._state.pieces[piece] == OFF_GRID]
        waiting.sort(key=lambda piece: piece not in self._walks)
        for other in waiting[1:]:
            tried = waiting[0]
            self._horizon.note("stand-in")
            # Guard "stand-in": what was proved with one of them moved holds for the other with their roles swapped.
            for piece, zone in self._covers:
                if piece == tried:
                    yield other, zone.with_swapped(tried, other)

    def _zone_for_pass(self, harmless: dict[int, Cells], probe: Probe) -> Zone:
        """Either passing is covered too, or one move is kept legal."""
        anything = self._horizon.anything
        if staying := [piece for piece, cells in harmless.items() if cells >> self._state.pieces[piece] & 1]:
            piece = max(staying, key=lambda piece: (harmless[piece] & self._horizon.board.walkable).bit_count())
            return anything.with_places(piece, harmless[piece])
        if zone := probe(self._state):
            return zone
        self._horizon.note("forced move")
        ends = ((piece, walk.destinations()) for piece, walk in self._walks.items())
        return self.zone_for_this(next((piece, cells.bit_length() - 1) for piece, cells in ends if cells), anything)

    def _confine(self, zone: Zone, piece: int, harmless: Cells, forbidden: Cells) -> tuple[Zone, Cells, Cells]:
        """Find the origins from which every move ends on a `harmless` cell and enters no `forbidden` one.

        That is so where the piece stands now. It stays so wherever the obstacles that stop it here remain: others may
        come and go, since a walk that ignores them only reaches more. Gives the zone with those obstacles pinned, the
        origins, and the cells of all obstacles that are sure to be there.
        """
        engine = self._engine
        board = self._horizon.board
        state = self._state
        gait = engine.tables.gaits[piece][self._roll]
        origin: Cells = 1 << state.pieces[piece]
        fixed = board.covered(zone.pinned)
        walk = engine.walk_among(piece, self._roll, 0, fixed)
        layers = _ways_into_trouble(walk, harmless, forbidden)

        # 1. Follow the ways into trouble from where the piece stands, and note what stops it on each.
        blocking = 0
        taken = 0
        first_steps = gait.entry if origin == 1 << OFF_GRID else gait.board.spread(origin)
        front = first_steps & layers[0]
        if front:
            real = engine.walk(state, piece, self._roll)
            obstacles = gait.ground & ~(real.ground | origin)
            for layer in [*layers[1:], 0]:
                blocking |= front & obstacles
                # Guard "taken ends": a hero that may be passed still keeps the mover from ending on its cell.
                taken |= front & real.taken & ~harmless
                front = walk.onward(front & ~obstacles) & layer

        # 2. Pin those obstacles, and find the ways into trouble that are left with them in place.
        if blocking | taken:
            self._horizon.note("obstacle")
            walk = engine.walk_among(piece, self._roll, 0, fixed | blocking)
            layers = _ways_into_trouble(walk, harmless | taken, forbidden)
            # Guard "pieces in the way": they must stay there.
            held = blocking | taken
            pieces = zip(state.pieces, zone.places, strict=True)
            places: list[SharedCells] = [1 << at if held >> at & 1 else cells for at, cells in pieces]
            # Guard "walls in the way": and so must they.
            zone = Zone(tuple(places), zone.pinned | state.walls & board.slots_touching(blocking), *zone[2:])

        # 3. Any origin is safe from which no first step leads onto such a way.
        risky = gait.board.spread(layers[0]) & board.walkable
        if gait.entry & layers[0]:
            risky |= 1 << OFF_GRID
        # These walks may retrace. Where the rules forbid that, the origin can look risky and yet be known to be safe.
        safe_origins = (board.everywhere ^ risky) | origin
        sure_obstacles = fixed | blocking
        return zone, safe_origins, sure_obstacles

    def _confine_minotaur(self, zone: Zone, minotaur: int, harmless: Cells, probe: Probe) -> Zone:
        """Each hero's capture is either covered by a zone, or the hero is kept out of this Minotaur's reach."""
        engine = self._engine
        board = self._horizon.board
        pieces = self._state.pieces
        ground = engine.tables.minotaur_gait.ground
        kept_away: list[int] = []
        for hero in range(engine.minotaur):
            if not zone.places[hero] & ground:
                continue
            cover = self._capture_covers.get((pieces[minotaur], hero)) or self._known_capture(minotaur, hero)
            if not cover and zone.places[hero] >> OFF_GRID & 1 and not self._ends_game(hero):
                cover = probe(self._engine.after_capture(self._state, minotaur, hero))
                if cover:
                    self._zones.append(cover)
            if cover:
                # Guard "place of capture": what a capture that ends the game is worth depends on where it happens.
                cells = 1 << pieces[hero] if self._ends_game(hero) else ANYWHERE
                zone = zone.meet(cover.with_places(hero, cells).with_places(minotaur, ANYWHERE))
            else:
                kept_away.append(hero)
        forbidden = union(self._safety_margin(hero) & zone.places[hero] for hero in kept_away)
        zone, origins, obstacles = self._confine(zone, minotaur, harmless, forbidden)
        places = list(zone.places)
        places[minotaur] &= origins
        # Guard "out of reach": a capture that was not searched must be impossible from every origin.
        if kept_away:
            self._horizon.note("out of reach")
            everywhere = places[minotaur] & (ground & ~obstacles | 1 << OFF_GRID)
            reach = union(engine.walk_among(minotaur, MINOTAUR, everywhere, obstacles).fronts())
            for hero in kept_away:
                places[hero] &= board.everywhere ^ reach
        return Zone(tuple(places), *zone[1:])

    def _safety_margin(self, hero: int) -> Cells:
        """The cells to keep safe for a hero: its own, and half the gap to the Minotaur if its side has moved it."""
        horizon = self._horizon
        board = self._horizon.board
        cell = self._state.pieces[hero]
        seat = self._engine.seat_of(hero)
        attacking = horizon.plies[self._ply].attacking
        if not any(ply.seat == seat and ply.attacking == attacking for ply in horizon.plies[: self._ply]):
            return 1 << cell
        reach = union(front for walk in self._walks.values() for front in walk.fronts())
        around = Distances(board, self._engine.entry[hero] if cell == OFF_GRID else 1 << cell, board.walkable)
        return around.within((around.nearest(reach)[0] - 1) // 2) | 1 << cell

    def _ends_game(self, victim: int) -> bool:
        return self._horizon.ends_by_capturing(self._seat, victim)

    def _known_capture(self, captor: int, hero: int) -> Zone | None:
        """A zone found at this node that holds the state after this capture."""
        # Guard "deciding capture": the capture that the question asks for leads to no next ply.
        if self._ends_game(hero):
            return None
        captured = self._engine.after_capture(self._state, captor, hero)
        return next((zone for zone in self._zones if zone.holds(captured)), None)


def _ways_into_trouble(walk: Walk, harmless: Cells, forbidden: Cells) -> list[Cells]:
    """For each step, the cells from which the rest of the move can do harm."""
    ends = walk.ground & (forbidden | ~harmless)
    # Guard "early stops": a move may also end before its last step.
    early = ends & (walk.stops | forbidden)
    layers = [ends]
    for _ in range(walk.steps - 1):
        layers.append(walk.onward(layers[-1]) | early if ends else 0)
    return list(reversed(layers))
