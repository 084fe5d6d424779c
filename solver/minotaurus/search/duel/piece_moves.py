"""The moves of heroes and of the Minotaur at one node, and the boxes that follow from their results."""

from collections.abc import Callable, Iterator

from minotaurus.board.bitboard import OFF_GRID, union
from minotaurus.game.engine import NO_ACTION, Action, State
from minotaurus.game.rolls import MINOTAUR
from minotaurus.search.duel.boxes import ANYWHERE, Box
from minotaurus.search.duel.confinement import confine
from minotaurus.search.duel.contest import Contest
from minotaurus.search.duel.guide import Guide
from minotaurus.search.fields import Field

Probe = Callable[[State], Box | None]
"""Searches a state that no legal move leads to here; gives its box if it comes out as the real moves did."""


class PieceMoves:
    """Iterating gives each legal move that no box has covered yet."""

    def __init__(self, contest: Contest, guide: Guide, ply: int, roll: str, state: State) -> None:
        self._contest, self._guide, self._ply, self._roll, self._state = contest, guide, ply, roll, state
        self._engine = engine = contest.engine
        self._seat = contest.plies[ply].seat
        movers = guide.movers(ply, state, engine.movers(state, self._seat, roll))
        self._walks = {piece: engine.walk(state, piece, roll) for piece in movers}
        self._left = {piece: walk.destinations() for piece, walk in self._walks.items()}
        self._prey = self._walks[engine.minotaur].prey if roll == MINOTAUR else 0
        self._covers: list[tuple[int, Box]] = []
        """Each box with the piece whose moves it covers."""
        self._capture_covers: dict[int, Box] = {}
        self._boxes: list[Box] = []

    def __iter__(self) -> Iterator[Action]:
        while any(self._left.values()):
            yield self._guide.piece_move(self._ply, self._roll, self._state, self._left)

    def covered_by(self, action: Action, box: Box) -> dict[int, int]:
        """For each piece, the cells to which a move leads into the box that was found for `action`."""
        if action != NO_ACTION:
            piece, cell = action
            if self._prey >> cell & 1:
                return {piece: 1 << cell}
            if not box.lanes[piece] >> self._state.pieces[piece] & 1:
                return {piece: box.lanes[piece] & ~self._prey}
        return {piece: box.lanes[piece] & ~self._prey for piece in self._walks}

    def cover(self, action: Action, box: Box) -> None:
        if action != NO_ACTION and self._prey >> action[1] & 1:
            self._left[action[0]] ^= 1 << action[1]
            self._capture_covers[self._state.pieces.index(action[1])] = box
        else:
            for piece, cells in self.covered_by(action, box).items():
                if (gained := self._left[piece] & cells) or action == NO_ACTION:
                    self._contest.fired["piece zone"] += gained.bit_count() > 1
                    self._left[piece] ^= gained
                    self._covers.append((piece, box))
        self._boxes.append(box)

    def box_for_any(self, action: Action, box: Box) -> Box | None:
        """If every other move is as good as this one by the same proof, the mover's pieces need not be pinned."""
        if self._boxes or self._prey >> action[1] & 1 or not box.holds(self._state, self._contest.board):
            return None
        if any(left & ~self._prey & ~box.lanes[piece] for piece, left in self._left.items()):
            return None
        self.cover(action, box)
        for hero, cell in enumerate(self._state.pieces):
            if self._left[action[0]] >> cell & 1:
                if not self._known_capture(hero):
                    return None
                self._capture_covers[hero] = box
        self._contest.fired["any move"] += 1
        return self.box_for_all(lambda _: None)

    def box_for(self, action: Action, box: Box) -> Box:
        """The states in which this very move is legal and leads into the box."""
        (piece, cell), board, pieces = action, self._contest.board, self._state.pieces
        path = 0
        for step in self._walks[piece].path(cell, compact=True):
            path |= 1 << step
        elsewhere = board.everywhere ^ path
        lanes = [lane & elsewhere for lane in box.lanes]
        if self._prey >> cell & 1:
            lanes[pieces.index(cell)] = 1 << cell
        lanes[piece] = 1 << pieces[piece]
        return Box(tuple(lanes), box.pinned, box.clear | path & board.green, box.fewest_spares, box.most_spares)

    def box_for_all(self, probe: Probe) -> Box:
        """The states in which every legal move leads into a box that has been found."""
        engine, state = self._engine, self._state
        movers = [engine.minotaur] if self._roll == MINOTAUR else list(engine.heroes[self._seat])
        covers = self._covers + list(self._twin_covers(movers))
        harmless = dict.fromkeys(movers, 0)
        box = self._contest.anything
        for piece, cover in covers:
            harmless[piece] |= cover.lanes[piece]
            box = box.meet(cover.with_lane(piece, ANYWHERE))
        box = box.meet(self._box_for_pass(harmless, probe))
        if self._roll == MINOTAUR:
            return self._confine_minotaur(box, harmless[engine.minotaur], probe)
        for hero in movers:
            lane = engine.home[hero]
            if not engine.is_home(state, hero):
                box, origins, _ = self._confine(box, hero, harmless[hero], 0)
                lane |= origins
            box = box.with_lane(hero, box.lanes[hero] & lane)
        return box

    def _twin_covers(self, movers: list[int]) -> Iterator[tuple[int, Box]]:
        """Of several heroes on the block only one was tried."""
        waiting = [piece for piece in movers if self._state.pieces[piece] == OFF_GRID]
        waiting.sort(key=lambda piece: piece not in self._walks)
        for twin in waiting[1:]:
            self._contest.fired["twin heroes"] += 1
            yield from ((twin, box.with_swapped(waiting[0], twin)) for hero, box in self._covers if hero == waiting[0])

    def _box_for_pass(self, harmless: dict[int, int], probe: Probe) -> Box:
        """Elsewhere in the box the mover might be stuck: either passing is covered too, or one move is kept legal."""
        anything = self._contest.anything
        if staying := [piece for piece, cells in harmless.items() if cells >> self._state.pieces[piece] & 1]:
            piece = max(staying, key=lambda piece: (harmless[piece] & self._contest.board.walkable).bit_count())
            return anything.with_lane(piece, harmless[piece])
        if box := probe(self._state):
            return box
        self._contest.fired["forced move"] += 1
        return self.box_for(next(self._engine.actions(self._state, self._seat, self._roll)), anything)

    def _confine(self, box: Box, piece: int, harmless: int, forbidden: int) -> tuple[Box, int, int]:
        """The box with the obstacles pinned that matter to the piece, its safe origins, and those obstacles' cells."""
        board, state = self._contest.board, self._state
        fixed = board.covered(box.pinned)
        origins, blocking = confine(self._engine, state, piece, self._roll, harmless, forbidden, fixed)
        if blocking:
            self._contest.fired["obstacle"] += 1
            lanes = [1 << at if blocking >> at & 1 else lane for at, lane in zip(state.pieces, box.lanes, strict=True)]
            box = Box(tuple(lanes), box.pinned | state.walls & board.slots_touching(blocking), *box[2:])
        return box, origins, fixed | blocking

    def _confine_minotaur(self, box: Box, harmless: int, probe: Probe) -> Box:
        """Each hero's capture is either covered by a box, or the hero is kept out of the Minotaur's reach."""
        engine, board, minotaur = self._engine, self._contest.board, self._engine.minotaur
        kept_away = []
        for hero in range(minotaur):
            if not box.lanes[hero] & board.green:
                continue
            cover = self._capture_covers.get(hero) or self._known_capture(hero)
            if not cover and box.lanes[hero] >> OFF_GRID & 1 and not self._ends_game(hero):
                cover = probe(self._captured(hero))
                self._boxes += [cover] if cover else []
            if cover:
                # What a capture that ends the game is worth depends on where it happens.
                lane = 1 << self._state.pieces[hero] if self._ends_game(hero) else ANYWHERE
                box = box.meet(cover.with_lane(hero, lane).with_lane(minotaur, ANYWHERE))
            else:
                kept_away.append(hero)
        forbidden = 0
        for hero in kept_away:
            forbidden |= self._elbow_room(hero) & box.lanes[hero]
        box, origins, obstacles = self._confine(box, minotaur, harmless, forbidden)
        lanes = list(box.lanes)
        lanes[minotaur] &= origins
        if kept_away:
            self._contest.fired["out of reach"] += 1
            everywhere = lanes[minotaur] & (board.green & ~obstacles | 1 << OFF_GRID)
            reach = union(engine.walk_among(minotaur, MINOTAUR, everywhere, obstacles).fronts())
            for hero in kept_away:
                lanes[hero] &= board.everywhere ^ reach
        return Box(tuple(lanes), *box[1:])

    def _elbow_room(self, hero: int) -> int:
        """The cells to keep safe for it: its own, and half the gap to the Minotaur if it is on the mover's side."""
        contest, board, cell = self._contest, self._contest.board, self._state.pieces[hero]
        seat, attacking = self._engine.seat_of(hero), contest.plies[self._ply].attacking
        if not any(ply.seat == seat and ply.attacking == attacking for ply in contest.plies[: self._ply]):
            return 1 << cell
        reach = union(self._walks[self._engine.minotaur].fronts())
        around = Field(board, self._engine.entry[hero] if cell == OFF_GRID else 1 << cell, board.walkable)
        return around.within((around.nearest(reach)[0] - 1) // 2) | 1 << cell

    def _ends_game(self, victim: int) -> bool:
        return self._contest.ends_by_capturing(self._seat, victim)

    def _captured(self, hero: int) -> State:
        pieces = list(self._state.pieces)
        pieces[hero] = pieces[-1] = OFF_GRID
        return State(tuple(pieces), self._state.walls, self._state.spares)

    def _known_capture(self, hero: int) -> Box | None:
        if self._ends_game(hero):
            return None
        captured = self._captured(hero)
        return next((box for box in self._boxes if box.holds(captured, self._contest.board)), None)
