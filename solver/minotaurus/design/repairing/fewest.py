"""The fewest changes that make a design valid, or buildable too; and of equally small repairs, the most faithful."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from minotaurus.bricks.shapes import STUDS
from minotaurus.design.repairing.draft import Draft
from minotaurus.design.repairing.gaps import fewest_gaps
from minotaurus.design.repairing.likeness import change_costs
from minotaurus.design.repairing.model import Fewest, RepairModel
from minotaurus.design.repairing.thinning import thinned
from minotaurus.work.control import Control
from minotaurus.work.cpsat import await_solver


class _FirstTry(NamedTuple):
    """A repair that is found without CP-SAT, if any, and a number of changes that no repair can go below."""

    hedges: int | None
    least: int


def fewest_changes(
    draft: Draft, bricks: Mapping[str, int] | None, random: Random, control: Control, taken: Sequence[int] = ()
) -> Fewest:
    """The smallest repair, or on a stop the best so far.

    `bricks` are those for hedges, or None if any will do. No `taken` mask of changes is made in full again.
    """
    best = Fewest(None, proved=False)

    def is_new(hedges: int) -> bool:
        return not any(changes & (hedges ^ draft.drawn) == changes for changes in taken)

    with control.until_stopped():
        # 1. A quick repair, which often meets a simple bound.
        control.report("looking for the fewest changes")
        opened = draft.opened(draft.drawn)
        if bricks is None:
            best = Fewest(opened if is_new(opened) else None, proved=False)
            first = _with_fewest_gaps(draft, opened, control)
        else:
            first = _with_hedges_thinned(draft, opened, bricks, random, control)
        if first.hedges is not None and is_new(first.hedges):
            best = Fewest(first.hedges, proved=draft.changes(first.hedges) <= first.least)
        # Where very much has to go, the thinning, which spreads the bricks evenly, is the best likeness.
        much_has_to_go = bricks is not None and first.least > sum(bricks.values())
        if best.proved and (not first.least or much_has_to_go):
            return best

        # 2. The proof.
        control.report("proving that no fewer changes will do")
        await_solver(control)
        model = RepairModel(draft, bricks, taken, control)
        if not best.proved:
            for better in model.fewest(best.hedges):
                best = better

        # 3. The choice among repairs of that size.
        if best.proved and best.hedges is not None and best.hedges != draft.drawn:
            control.report("choosing the repair that is most like the drawing")
            for hedges in model.most_faithful(best.hedges, change_costs(draft, random, control)):
                best = Fewest(hedges, proved=True)
    return best


def _with_fewest_gaps(draft: Draft, opened: int, control: Control) -> _FirstTry:
    gaps = fewest_gaps(draft, draft.changes(opened), control)
    return _FirstTry(min(draft.opened(draft.drawn ^ gaps), opened, key=draft.changes), gaps.bit_count())


def _with_hedges_thinned(
    draft: Draft, opened: int, bricks: Mapping[str, int], random: Random, control: Control
) -> _FirstTry:
    studs = sum(STUDS[shape] * count for shape, count in bricks.items())
    too_many = (draft.drawn & draft.inside).bit_count() - studs
    return _FirstTry(thinned(draft, opened, bricks, random, control), max(too_many, 0))
