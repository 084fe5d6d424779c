"""A buildable part of a maze that has far more hedges than bricks, chosen greedily and spread over the whole board."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Mapping
from random import Random

from minotaurus.board.bitboard import rising_bits, union
from minotaurus.design.repairing.draft import Draft
from minotaurus.design.repairing.likeness import change_costs
from minotaurus.design.repairing.placements import Placement, placements
from minotaurus.work.control import Control

_SPACING = 4
"""Pieces of hedge are kept this far apart, as long as there is such room."""
_LARGEST_PIECE = 8
"""In studs, about as on the classic board."""
_WORTH_OF_A_FIXED_HEDGE = 1000


def thinned(draft: Draft, hedges: int, bricks: Mapping[str, int], random: Random, control: Control) -> int | None:
    """As many of these hedges as the bricks build, each piece being laid where the board is barest so far.

    None if that leaves out a hedge that has to stay.
    """
    laid = _Thinning(draft, hedges, bricks, random, control).lay_all()
    if not laid.issuperset(rising_bits(hedges & draft.inside & ~draft.changeable)):
        return None
    return hedges & ~draft.inside | union(1 << cell for cell in laid)


class _Thinning:
    def __init__(self, draft: Draft, hedges: int, bricks: Mapping[str, int], random: Random, control: Control) -> None:
        self._draft = draft
        self._bricks = bricks
        self._control = control
        self._left = Counter(bricks)
        self._places = list(placements(draft, hedges & draft.inside, 0, bricks, control))
        self._covering: dict[int, list[Placement]] = defaultdict(list)
        for place in self._places:
            for cell in place.cells:
                self._covering[cell].append(place)
        self._costs = change_costs(draft, random, control)
        self._room = {cell: min(_SPACING, self._steps_to_border(cell)) for cell in self._covering}
        """For each hedge, the steps to the nearest brick that is laid, or to the border. Under a brick it is 0."""
        near = range(1 - _SPACING, _SPACING)
        self._surroundings = {
            down * draft.board.stride + across: max(abs(down), abs(across)) for down in near for across in near
        }
        """The steps to each cell near one, by the difference of their numbers."""

    def _steps_to_border(self, cell: int) -> int:
        row, column = self._draft.board.space(cell)
        layout = self._draft.layout
        return min(row, column, layout.height - 1 - row, layout.width - 1 - column)

    def lay_all(self) -> set[int]:
        """Lay piece after piece, the best first, and give the cells that are covered."""
        queue = []
        for place in self._places:
            self._control.check()
            queue.append((-self._merit(place), place))
        heapq.heapify(queue)
        while queue:
            self._control.check()
            rank, place = heapq.heappop(queue)
            if not self._fits(place):
                continue
            # A merit only falls as bricks are laid, so one that still holds is the best.
            if self._merit(place) < -rank:
                heapq.heappush(queue, (-self._merit(place), place))
            else:
                self._lay_piece(place)
        return {cell for cell, steps in self._room.items() if not steps}

    def _merit(self, place: Placement) -> float:
        worths = [100 * self._room[cell] + self._costs.get(cell, _WORTH_OF_A_FIXED_HEDGE) for cell in place.cells]
        return sum(worths) / len(worths) + 10 * len(worths)

    def _fits(self, place: Placement) -> bool:
        return self._left[place.shape] > 0 and all(self._room.get(cell) for cell in place.cells)

    def _lay_piece(self, first: Placement) -> None:
        """This brick, and others that join it. Those are of the shape of which most is left."""
        stride = self._draft.board.stride
        self._lay(first)
        piece = list(first.cells)
        while True:
            beside = [cell + step for cell in piece for step in (1, -1, stride, -stride)]
            joining = [place for cell in beside for place in self._covering.get(cell, ()) if self._fits(place)]
            if not joining:
                return
            place = max(joining, key=lambda it: (self._left[it.shape] / self._bricks[it.shape], self._merit(it)))
            if len(piece) + len(place.cells) > _LARGEST_PIECE:
                return
            self._lay(place)
            piece += place.cells

    def _lay(self, place: Placement) -> None:
        """The brick, and those of its images that fit."""
        draft = self._draft
        images = [tuple(draft.image(cell, mirror) for cell in place.cells) for mirror in draft.symmetries]
        for cells in (place.cells, *images):
            if not self._fits(Placement(place.shape, cells)):
                continue
            self._left[place.shape] -= 1
            for cell in cells:
                for offset, steps in self._surroundings.items():
                    if self._room.get(cell + offset, 0) > steps:
                        self._room[cell + offset] = steps
