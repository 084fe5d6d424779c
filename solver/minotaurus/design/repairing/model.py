"""A repair as a CP-SAT model, with a Boolean for each space that may change and each place where a brick could lie.

The model knows nothing of routes at first. Whenever a solution closes one, it gets *cuts*: layers of hedge that must
each have a gap.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from minotaurus.board.bitboard import bits, union
from minotaurus.design.repairing.draft import Draft, Link
from minotaurus.design.repairing.likeness import BARE_STRETCH, BROKEN_SYMMETRY, SHUT_IN_GREEN, steps_round
from minotaurus.design.repairing.placements import placements
from minotaurus.work.control import Control
from minotaurus.work.cpsat import SolverRun, await_solver, new_model, solve_model

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import IntVar, LinearExpr

_EFFORT_FOR_LIKENESS = 0.4
"""In CP-SAT's deterministic time, so that a seed always gives the same repair."""
_ROUNDS_FOR_LIKENESS = 12
_MOST_POCKETS = 40
_CUTS_ROUND_A_POCKET = 3
_SOLVER = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "linearization_level": 2,
    "add_lp_constraints_lazily": False,
    "root_lp_iterations": 1_000_000,
}
"""The linear relaxation does the work, so all of it is solved at once. Without presolve, proofs need no confirming."""


class Fewest(NamedTuple):
    """The smallest repair that is known."""

    hedges: int | None
    """None if no repair was found."""
    proved: bool
    """It is proved that no fewer changes will do, or that there is no repair."""


def cheapest_buildable(
    draft: Draft,
    bricks: Mapping[str, int],
    costs: Mapping[int, int],
    implied: Iterable[tuple[int, int]],
    control: Control,
) -> int | None:
    """Buildable hedges at a cost for each change, found with little effort and no proof. They may close a route.

    Of each `implied` pair of cells, the first changes only if the second does.
    """
    await_solver(control)
    return RepairModel(draft, bricks, (), control).cheapest(costs, implied)


class RepairModel:
    """The repairs of a draft that `bricks` build, if any are given, and that make no `taken` changes in full."""

    def __init__(self, draft: Draft, bricks: Mapping[str, int] | None, taken: Sequence[int], control: Control) -> None:
        self._draft = draft
        self._control = control
        self._bricks = bricks
        self._model = new_model()
        self._hedge = {cell: self._model.new_bool_var("") for cell in bits(draft.drawn & draft.changeable)}
        """For each cell that may change, whether it has a hedge."""
        self._drawn = set(bits(draft.drawn))
        if bricks is not None:
            self._require_bricks(bricks)
        self._changes = sum(map(self._changed, self._hedge))
        for changes in taken:
            self._model.add_bool_or([~self._changed(cell) if cell in self._hedge else True for cell in bits(changes)])
        self._require_gaps(draft.closed(draft.drawn), draft.drawn)

    def fewest(self, best: int | None) -> Iterator[Fewest]:
        """Ever smaller repairs than the best so far, ending with a proved one."""
        draft = self._draft
        self._model.minimize(self._changes)
        while True:
            outcome, hedges = self._solve(hint=None)
            if not outcome.found:
                yield Fewest(best, outcome.proved)
                return
            closed = draft.closed(hedges)
            # Taking out hedges opens a route, but may leave a piece that no brick fits.
            if not closed or self._bricks is None:
                valid = draft.opened(hedges)
                if best is None or draft.changes(valid) <= draft.changes(best):
                    best = valid
            proved = outcome.proved and best is not None and draft.changes(best) == draft.changes(hedges)
            yield Fewest(best, proved)
            if proved:
                return
            self._control.check()
            self._require_gaps(closed, hedges)

    def cheapest(self, costs: Mapping[int, int], implied: Iterable[tuple[int, int]]) -> int | None:
        """The hedges whose changes cost least, as far as a short search finds. See `cheapest_buildable`."""
        for cell, other in implied:
            if cell in self._hedge:
                self._model.add_bool_or([~self._changed(cell), self._changed(other) if other in self._hedge else False])
        self._model.minimize(self._cost(costs))
        outcome, hedges = self._solve(hint=None, max_deterministic_time=_EFFORT_FOR_LIKENESS / 4)
        return hedges if outcome.found else None

    def most_faithful(self, best: int, costs: Mapping[int, int]) -> Iterator[int]:
        """Repairs with as many changes as this one that are ever more like the drawing, and shut in less green."""
        draft = self._draft
        self._model.add(self._changes == draft.changes(best))
        cost = self._cost(costs) + self._asymmetry() + self._bareness()
        shut_in: dict[int, IntVar] = {}
        hedges = best
        pockets = self._pockets(best)
        fewest_pockets = len(pockets)
        effort = _EFFORT_FOR_LIKENESS
        while effort > 0:
            for pocket in pockets:
                self._open_or_count(pocket, hedges, shut_in)
            self._model.minimize(cost + SHUT_IN_GREEN * sum(shut_in.values()))
            outcome, hedges = self._solve(hint=best, max_deterministic_time=min(effort, _EFFORT_FOR_LIKENESS / 2))
            effort -= max(outcome.solver.deterministic_time, _EFFORT_FOR_LIKENESS / _ROUNDS_FOR_LIKENESS)
            if not outcome.found:
                return
            closed = draft.closed(hedges)
            self._require_gaps(closed, hedges)
            pockets = self._pockets(hedges)
            if not closed and len(pockets) <= fewest_pockets:
                best = hedges
                fewest_pockets = len(pockets)
                yield best
                pockets_counted = sum(map(outcome.solver.boolean_value, shut_in.values()))
                if len(pockets) <= pockets_counted:
                    return

    def _solve(self, hint: int | None, **limits: float) -> tuple[SolverRun, int]:
        """The solver's outcome, and the hedges of its solution if it found one."""
        self._control.check()
        self._model.clear_hints()  # type: ignore[no-untyped-call]
        if hint is not None:
            for cell, hedge in self._hedge.items():
                self._model.add_hint(hedge, bool(hint >> cell & 1))
        outcome = solve_model(self._model, self._control, **_SOLVER, **limits)
        if not outcome.found:
            return outcome, self._draft.drawn
        changed = [cell for cell in self._hedge if outcome.solver.boolean_value(self._changed(cell))]
        return outcome, self._draft.drawn ^ union(1 << cell for cell in changed)

    # Constraints

    def _require_bricks(self, bricks: Mapping[str, int]) -> None:
        """Every hedge inside the border is covered by just one of the bricks."""
        draft = self._draft
        model = self._model
        fixed = set(bits(draft.drawn & draft.inside & ~draft.changeable))
        covering: dict[int, list[IntVar]] = defaultdict(list, {cell: [] for cell in (*fixed, *self._hedge)})
        laid: dict[str, list[IntVar]] = defaultdict(list)
        for shape, cells in placements(draft, draft.drawn & draft.inside, draft.changeable, bricks, self._control):
            # Leaving out a brick that lies mostly on green would change less, and close nothing.
            if 2 * len(self._drawn.intersection(cells)) >= len(cells) or not fixed.isdisjoint(cells):
                brick = model.new_bool_var("")
                laid[shape].append(brick)
                for cell in cells:
                    covering[cell].append(brick)
        for cell, candidates in covering.items():
            self._control.check()
            if cell not in self._drawn:
                self._hedge[cell] = model.new_bool_var("")
            model.add_exactly_one(candidates if cell in fixed else [*candidates, ~self._hedge[cell]])
        for shape, candidates in laid.items():
            self._control.check()
            model.add(sum(candidates) <= bricks[shape])

    def _require_gaps(self, links: Iterable[Link], hedges: int) -> None:
        """Each layer of these hedges that parts one of the links has a gap."""
        for link in links:
            for end in link, link.backwards:
                for cut in self._draft.cuts(end, hedges):
                    self._control.check()
                    self._model.add_bool_or([~self._hedge[cell] for cell in bits(cut)])

    def _pockets(self, hedges: int) -> list[Link]:
        return list(islice(self._draft.pockets(hedges), _MOST_POCKETS))

    def _open_or_count(self, pocket: Link, hedges: int, shut_in: "dict[int, IntVar]") -> None:
        """A pocket of green is opened, or filled, or else its Boolean in `shut_in` is true."""
        self._control.check()
        cell = pocket.source.bit_length() - 1
        if cell not in shut_in:
            shut_in[cell] = self._model.new_bool_var("")
        filled = [self._hedge[cell]] if cell in self._hedge else []
        for cut in islice(self._draft.cuts(pocket._replace(source=1 << cell), hedges), _CUTS_ROUND_A_POCKET):
            self._model.add_bool_or([shut_in[cell], *filled, *(~self._hedge[gap] for gap in bits(cut))])

    # Costs

    def _changed(self, cell: int) -> "IntVar":
        return ~self._hedge[cell] if cell in self._drawn else self._hedge[cell]  # type: ignore[return-value]

    def _is_hedge(self, cell: int) -> "LinearExpr | int":
        return self._hedge.get(cell, int(cell in self._drawn))

    def _cost(self, costs: Mapping[int, int]) -> "LinearExpr | int":
        return sum(costs[cell] * self._changed(cell) for cell in self._hedge)

    def _asymmetry(self) -> "LinearExpr | int":
        """The cost of the cells that differ from their images."""
        draft = self._draft
        model = self._model
        pairs = {tuple(sorted((cell, draft.image(cell, it)))) for it in draft.symmetries for cell in self._hedge}
        unlike = []
        for one, other in sorted(pairs):
            self._control.check()
            differ = model.new_bool_var("")
            model.add(differ >= self._is_hedge(one) - self._is_hedge(other))
            model.add(differ >= self._is_hedge(other) - self._is_hedge(one))
            unlike.append(differ)
        return BROKEN_SYMMETRY // max(len(draft.symmetries), 1) * sum(unlike)

    def _bareness(self) -> "LinearExpr | int":
        """The cost of long stretches that go for want of bricks. A line with small gaps can still be seen."""
        if self._bricks is None:
            return 0
        steps = (0, *steps_round(self._draft.board.stride))
        stretches = []
        for cell in self._drawn.intersection(self._hedge):
            self._control.check()
            near = [cell + step for step in steps if cell + step in self._drawn]
            if len(near) > 1 and all(at in self._hedge for at in near):
                bare = self._model.new_bool_var("")
                self._model.add_bool_or([bare, *(self._hedge[at] for at in near)])
                stretches.append(bare)
        return BARE_STRETCH * sum(stretches)
