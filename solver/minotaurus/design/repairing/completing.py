"""From some strokes to a design that can be proposed: other lines give or take studs until the bricks suffice."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from random import Random

from minotaurus.board.bitboard import bits, union
from minotaurus.board.layout import BASEPLATE_SIDE
from minotaurus.bots.playouts import Tally
from minotaurus.bricks.shapes import STUDS
from minotaurus.design.repairing.draft import Draft
from minotaurus.design.repairing.model import cheapest_buildable
from minotaurus.design.repairing.strokes import Lines
from minotaurus.design.symmetry import Mirror
from minotaurus.work.control import Control

_COST_OF_A_CHANGE = 300
_COST_OF_UNDOING = 100
_COST_OF_TRAFFIC = 300
_BY_LOT = 30


class Completer:
    """Completes edits of the `first` hedges, on which some games were `played` with heat maps.

    With `bricks`, those build every result. `most_changes` is for one baseplate, and grows with a larger board's side.
    """

    def __init__(
        self,
        draft: Draft,
        first: int,
        played: Tally,
        bricks: Mapping[str, int] | None,
        most_changes: int,
        random: Random,
        control: Control,
    ) -> None:
        self._draft = draft
        self._first = first
        self._bricks = bricks
        self._random = random
        self._control = control
        self._studs = sum(STUDS[shape] * count for shape, count in bricks.items()) if bricks is not None else math.inf
        most = most_changes * max(BASEPLATE_SIDE, draft.layout.width, draft.layout.height) // BASEPLATE_SIDE
        # The first hedges may have needed some changes to be valid and buildable.
        self.most_changes = max(most - draft.changes(first), most * 3 // 5)
        self._passing = Counter[int]()
        for space, count in played.all_traffic.items():
            for neighbour in space.neighbours():
                self._passing[draft.board.cell(neighbour)] += count
        self._busiest = max(self._passing.values(), default=1)

    def likely_changes(self, hedges: int) -> int:
        """The changes that these hedges make, with the studs that will have to go elsewhere."""
        too_many = max((hedges & self._draft.inside).bit_count() - self._studs, 0)
        return (hedges ^ self._first).bit_count() + int(too_many)

    def complete(self, hedges: int, strokes: int, symmetries: Sequence[Mirror] = ()) -> int | None:
        """These hedges with the strokes made. None unless that is valid, tidy and small, and shuts in no more green.

        What else has to change is the same under the `symmetries`.
        """
        draft = self._draft
        edited: int | None = hedges ^ strokes
        if self._bricks is not None:
            edited = self._buildable(hedges ^ strokes, strokes, self._bricks, symmetries)
        if edited is None or (edited ^ self._first).bit_count() > self.most_changes:
            return None
        if not Lines(draft, hedges).stays_tidy(edited ^ hedges) or draft.closed(edited):
            return None
        return None if draft.lost_green(edited) & ~draft.lost_green(self._first) else edited

    def _buildable(
        self, hedges: int, fixed: int, bricks: Mapping[str, int], symmetries: Sequence[Mirror]
    ) -> int | None:
        """Lines grow by a stud, or shrink from their ends, where heroes seldom pass."""
        draft = self._draft
        lines = Lines(draft, hedges)
        cuts = list(lines.cuts())
        growth = [run[0] for run in lines.extensions() if lines.stays_tidy(1 << run[0])]
        loose = union(1 << cell for cells in (*cuts, growth) for cell in cells) & ~fixed
        # A short line can shrink from either end. It does so from the one that is met first.
        outer: dict[int, int | None] = {}
        for cut in self._random.sample(cuts, len(cuts)):
            if cut[0] not in outer:
                outer |= {inner: before for before, inner in pairwise([None, *cut]) if inner is not None}
        implied = [(cell, before) for cell, before in outer.items() if before is not None]
        implied += [(cell, draft.image(cell, mirror)) for cell in bits(loose) for mirror in symmetries]
        costs = {cell: self._cost(cell, hedges) for cell in bits(loose)}
        return cheapest_buildable(draft.redrawn(hedges, ~loose), bricks, costs, implied, self._control)

    def _cost(self, cell: int, hedges: int) -> int:
        change = _COST_OF_UNDOING if (hedges ^ self._first) >> cell & 1 else _COST_OF_A_CHANGE
        traffic = _COST_OF_TRAFFIC * math.sqrt(self._passing[cell] / self._busiest)
        return change + round(traffic) + self._random.randrange(_BY_LOT)
