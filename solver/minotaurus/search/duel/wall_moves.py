"""The wall moves at one node, and the boxes that follow from their results.

One box settles every landing that keeps off its clear cells, for every wall that it does not pin. So only moves that
touch every proof found so far are tried, which is dozens out of ten thousand.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID, bits, top_bit
from minotaurus.game.engine import FROM_SPARES, NO_ACTION, Action, State
from minotaurus.game.rolls import WALL
from minotaurus.search.duel.boxes import Box, only
from minotaurus.search.duel.contest import Contest
from minotaurus.search.duel.guide import Guide
from minotaurus.search.duel.piece_moves import Probe

_UNPINNED = 1
"""Stands for the lift of any wall that a box does not pin. No wall can lie in this slot."""


class _Cover(NamedTuple):
    box: Box
    landings: int
    must_lift: int
    """The slot, as a mask, of the wall that lies on the box's clear cells, if one does."""
    for_spare: bool
    for_walls: bool

    def landings_after(self, lift: int) -> int:
        if lift == FROM_SPARES:
            fits = self.for_spare and not self.must_lift
        else:
            fits = self.for_walls and self.must_lift in (0, 1 << lift) and not self.box.pinned >> lift & 1
        return self.landings if fits else 0


class WallMoves:
    """Iterating gives each legal move that no box has covered yet."""

    def __init__(self, contest: Contest, guide: Guide, ply: int, state: State) -> None:
        self._contest, self._guide, self._ply, self._state = contest, guide, ply, state
        self._engine, self._board = contest.engine, contest.board
        self._covers: list[_Cover] = []
        self._detours: dict[Action, Box | None] = {}

    def __iter__(self) -> Iterator[Action]:
        engine, state = self._engine, self._state
        for lift, wanted in self._guide.wall_moves(self._ply, state):
            left, seen = wanted & self._uncovered(lift), len(self._covers)
            left = left and left & engine.free_slots(state, lift)
            while left:
                slot = self._guide.landing(self._ply, state, left)
                left ^= 1 << slot
                if self._detour(lift, slot) or not self._parted(lift, slot):
                    yield lift, slot
                    for cover in self._covers[seen:]:
                        self._contest.fired["wall zone"] += bool(left & cover.landings_after(lift))
                        left &= ~cover.landings_after(lift)
                    seen = len(self._covers)

    def covered_by(self, action: Action, box: Box) -> dict[int, int]:
        """For each lift, the landings that lead into the box that was found for `action`."""
        cover = self._cover_of(box)
        return {lift: cover.landings_after(lift) for lift in self._engine.lifts(self._state)}

    def cover(self, action: Action, box: Box) -> None:
        self._covers.append(self._cover_of(box))

    def box_for_any(self, action: Action, box: Box) -> Box | None:
        """A proof that does not depend on walls holds after any wall move."""
        if box[1:] != self._contest.anything[1:]:
            return None
        self._contest.fired["any move"] += 1
        return box

    def box_for(self, action: Action, box: Box) -> Box:
        """The states in which this very move is legal and leads into the box."""
        (lift, slot), board = action, self._board
        legal = self._detour(lift, slot) or self._whole_routes(lift, slot)
        if legal is None:
            return only(self._state, board)
        box, cells = box.meet(legal), board.covered(1 << slot)
        lanes = tuple([lane & (board.everywhere ^ cells) for lane in box.lanes])
        pinned, clear = box.pinned & ~(1 << slot), box.clear | cells
        if lift == FROM_SPARES:
            return Box(lanes, pinned, clear, box.fewest_spares + 1, box.most_spares + 1)
        return Box(lanes, pinned | 1 << lift, clear & ~board.covered(1 << lift), box.fewest_spares, box.most_spares)

    def box_for_all(self, probe: Probe) -> Box:
        """The states in which every legal move leads into a box that has been found."""
        state, board = self._state, self._board
        box = self._contest.anything if state.spares else self._contest.anything._replace(most_spares=0)
        open_cells = board.green & ~board.covered(state.walls)
        for (lanes, pinned, clear, fewest, most), _, must_lift, for_spare, for_walls in self._covers:
            fewest += bool(for_spare and fewest)
            most += not for_walls
            box = box.meet(Box(lanes, pinned & state.walls | must_lift, clear & open_cells, fewest, most))
        if not any(cover.box.holds(state, board) for cover in self._covers):
            box = box.meet(probe(state) or self._box_for_some_move())
        box = self._rule_out(box, _UNPINNED) or box._replace(pinned=state.walls, clear=open_cells)
        explained = 0 if state.spares else 1 << FROM_SPARES
        while lifts := (box.pinned | 1 << FROM_SPARES) & ~explained:
            explained |= lifts
            for lift in bits(lifts):
                box = self._rule_out(box, lift) or only(state, board)
        return box

    def _box_for_some_move(self) -> Box:
        action = next(self._engine.actions(self._state, self._contest.plies[self._ply].seat, WALL))
        return only(self._state, self._board) if action == NO_ACTION else self.box_for(action, self._contest.anything)

    def _cover_of(self, box: Box) -> _Cover:
        walls, spares, touching = self._state.walls, self._state.spares, self._board.slots_touching(box.clear)
        return _Cover(
            box,
            landings=box.pinned & ~walls or self._board.slots ^ touching,
            must_lift=walls & touching,
            for_spare=box.fewest_spares <= spares - 1 <= box.most_spares,
            for_walls=box.fewest_spares <= spares <= box.most_spares,
        )

    def _uncovered(self, lift: int) -> int:
        covered = 1 << lift
        for cover in self._covers:
            covered |= cover.landings_after(lift)
        return self._board.slots & ~covered

    def _rule_out(self, box: Box, lift: int) -> Box | None:
        """Pin what makes the lift's uncovered landings illegal. None if one of them is not illegal."""
        board, state = self._board, self._state
        others = state.walls & ~(1 << lift)
        left = self._uncovered(lift)
        if not (left := left and left & ~board.slots_touching(board.covered(box.pinned & others))):
            return box
        in_the_way = others & board.slots_touching(board.covered(left))
        left &= ~board.slots_touching(board.covered(in_the_way))
        lanes = list(box.lanes)
        for piece, cell in enumerate(state.pieces):
            if cell != OFF_GRID and (under := left & board.slots_touching(1 << cell)):
                left ^= under
                lanes[piece] = 1 << cell
        box = Box(tuple(lanes), box.pinned | in_the_way, *box[2:])
        for slot in bits(left):
            if not (lifeline := self._parted(lift, slot)):
                return None
            box = self._fence(box, lifeline, others, slot)
        return box

    def _fence(self, box: Box, lifeline: tuple[int, int], others: int, slot: int) -> Box:
        """Pin the walls that, with one more in `slot`, cut a lifeline."""
        self._contest.fired["fence"] += 1
        board, (source, target) = self._board, lifeline
        ground = board.walkable & ~board.covered(others | 1 << slot)
        sides = [board.spread(board.flood(end & ground, ground)) | end for end in lifeline]
        fence = min((others & board.slots_touching(side) for side in sides), key=int.bit_count)
        box = box._replace(pinned=box.pinned | fence)
        if lifeline in self._lifelines[: len(self._engine.players)]:
            return box
        # A hero is protected only if it had a way home before the move.
        way = board.shortest_way(source, target, board.walkable & ~board.covered(self._state.walls))
        box = box.with_lane(self._state.pieces.index(source.bit_length() - 1), source)
        return box._replace(clear=box.clear | way & board.green)

    @cached_property
    def _lifelines(self) -> list[tuple[int, int]]:
        return self._engine.protected_routes(self._state)

    def _parted(self, lift: int, slot: int) -> tuple[int, int] | None:
        return self._engine.cut_route(self._lifelines, self._state.walls & ~(1 << lift) | 1 << slot)

    def _detour(self, lift: int, slot: int) -> Box | None:
        """A wall that can be walked round cuts nothing. This gives the states in which the same way round is open."""
        if (lift, slot) not in self._detours:
            self._detours[lift, slot] = self._find_detour(lift, slot)
        return self._detours[lift, slot]

    def _find_detour(self, lift: int, slot: int) -> Box | None:
        board, others = self._board, self._state.walls & ~(1 << lift)
        cells = board.covered(1 << slot)
        if not self._contest.routes_hold or any(cells & source for source in self._engine.entry[:-1]):
            return None
        ground = board.walkable & ~(board.covered(others) | cells)
        beside = board.spread(cells) & ground
        joined = top_bit(beside)
        corners = (beside << 1 | beside >> 1) & (beside << board.stride | beside >> board.stride) & ground
        if not beside & ~(ring := board.flood(joined, beside | corners)):
            joined = ring
        while apart := beside & ~joined:
            if not (way := board.shortest_way(joined, apart, ground)):
                return None
            joined |= way
        self._contest.fired["detour"] += 1
        neighbours = others & board.slots_touching(board.spread(cells))
        return Box(self._contest.anything.lanes, neighbours, joined & board.green)

    def _whole_routes(self, lift: int, slot: int) -> Box | None:
        """The states in which every lifeline keeps the way that it has here. None if a hero is shut in already."""
        engine, board, state = self._engine, self._board, self._state
        ground = board.walkable & ~board.covered(state.walls & ~(1 << lift) | 1 << slot)
        clear, lanes = 0, list(self._contest.anything.lanes)
        for source, target in self._lifelines[: len(engine.players)]:
            clear |= board.shortest_way(source, target, ground)
        for hero in range(engine.minotaur if engine.tables.protects_heroes else 0):
            way = board.shortest_way(1 << state.pieces[hero], engine.home[hero], ground)
            clear |= way
            lanes[hero] = way | engine.home[hero] | 1 << OFF_GRID
            if not lanes[hero] >> state.pieces[hero] & 1:
                return None
        return Box(tuple(lanes), 0, clear & board.green)
