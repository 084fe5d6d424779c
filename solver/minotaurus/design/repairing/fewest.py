"""The fewest changes that make a design valid, or buildable too; and of equally small repairs, the most faithful.

CP-SAT has a Boolean for each space that may change and for each place where a brick could lie. It knows nothing of
routes at first. Whenever a solution closes one, it gets *cuts*, layers of hedge that must each have a gap.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, islice, product
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from minotaurus.board.bitboard import bits, union
from minotaurus.board.layout import OFF_BOARD
from minotaurus.bricks.shapes import STUDS, footprints
from minotaurus.design.repairing.draft import Draft, Link
from minotaurus.work.control import Control
from minotaurus.work.cpsat import SolverRun, await_solver, new_model, solve_model

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import IntVar, LinearExpr

# What counts against one repair among others of its size.
_SHUT_IN_GREEN = 2000
_BROKEN_SYMMETRY = 60
_CHANGED_ROUTE = 40
_CHANGED_OUTLINE = 30
_BARE_STRETCH = 30
_BY_LOT = 5

_EFFORT_FOR_LIKENESS = 0.4
"""In CP-SAT's deterministic time, so that a seed always gives the same repair."""
_ROUNDS_FOR_LIKENESS = 12
_MOST_POCKETS = 40
_SOLVER = {"cp_model_presolve": False, "linearization_level": 2, "cp_model_probing_level": 0, "symmetry_level": 0}
"""The linear relaxation does the work. Without presolve, its proofs need no confirming."""


class Placement(NamedTuple):
    shape: str
    cells: tuple[int, ...]


class Fewest(NamedTuple):
    hedges: int | None
    """None if no repair was found."""
    proved: bool
    """That no fewer changes will do, or that there is no repair."""


def fewest_changes(
    draft: Draft, bricks: Mapping[str, int] | None, random: Random, control: Control, taken: Sequence[int] = ()
) -> Fewest:
    """`bricks` are those for hedges, or None if any will do. No `taken` mask of changes is made in full again."""
    best = None
    proved = False
    with control.until_stopped():
        control.report("looking for the fewest changes")
        best = draft.opened(draft.drawn)
        if bricks is None:
            gaps = _fewest_gaps(draft, draft.changes(best), control)
            best = min(draft.opened(draft.drawn ^ gaps), best, key=draft.changes)
            least = gaps.bit_count()
        else:
            opened = best
            best = None
            best = _thinned(draft, opened, bricks, random, control)
            least = (draft.drawn & draft.inside).bit_count() - sum(STUDS[shape] * n for shape, n in bricks.items())
            least = max(least, 0)
        if best is not None and any(changes & (best ^ draft.drawn) == changes for changes in taken):
            best = None
        proved = best is not None and draft.changes(best) <= least
        # Where very much has to go, the thinning, which spreads the bricks evenly, is the best likeness.
        if proved and (not least or (bricks is not None and least > sum(bricks.values()))):
            return Fewest(best, True)
        control.report("proving that no fewer changes will do")
        await_solver(control)
        model = _RepairModel(draft, bricks, taken, control)
        if not proved:
            for best, proved in model.fewest(best):  # noqa: B007, B020
                pass
        if proved and best not in (None, draft.drawn):
            control.report("choosing the repair that is most like the drawing")
            for best in model.most_faithful(best, change_costs(draft, random, control)):  # noqa: B007, B020
                pass
    return Fewest(best, proved)


def cheapest_buildable(
    draft: Draft, bricks: Mapping[str, int], costs: Mapping[int, int], control: Control
) -> int | None:
    """At a cost for each change, with little effort and no proof. The hedges may close a route."""
    await_solver(control)
    return _RepairModel(draft, bricks, (), control).cheapest(costs)


class _Tree(NamedTuple):
    hedges: int
    root: int
    branches: tuple["_Tree", ...]


def _fewest_gaps(draft: Draft, most: int, control: Control) -> int:
    """The fewest hedges whose removal joins the closed links: a Steiner forest, by the Dreyfus-Wagner recursion.

    Cuts would find it too, but take minutes where hedges lie thick. Links with other walls than the first are left out.
    """
    closed = draft.closed(draft.drawn)
    board = draft.board
    links = [link for link in closed if link.walls == closed[0].walls]
    if not links:
        return 0
    # A node is a hedge, which costs 1, or a whole patch of green, which is free.
    cells = {cell: 1 << cell for cell in bits(draft.drawn & draft.changeable)}
    hedges = set(cells)
    node_of = {cell: cell for cell in cells}
    green = draft.ground(draft.drawn, links[0].walls)
    while green:
        cells[first] = patch = board.flood(1 << (first := green.bit_length() - 1), green)
        node_of |= dict.fromkeys(bits(patch), first)
        green ^= patch

    def nodes_in(mask: int) -> frozenset[int]:
        control.check()
        return frozenset(node_of[cell] for cell in bits(mask) if cell in node_of)

    beside = {node: nodes_in(board.spread(mask) & ~mask) for node, mask in cells.items()}
    # Teams share an end only where it is one node: they may use different ones of several.
    ends = [
        [(nodes, index * (len(nodes) > 1)) for nodes in map(nodes_in, link[:2])] for index, link in enumerate(links)
    ]

    @cache
    def trees(joined: frozenset[tuple[frozenset[int], int]]) -> dict[int, _Tree]:
        """For each node, the tree with the fewest hedges that joins it to all these ends."""
        first, *others = sorted(joined, key=lambda end: (min(end[0]), end[1], len(end[0])))
        found = {} if others else {node: _Tree(node in hedges, node, ()) for node in first[0]}
        for part in (frozenset(part) for size in range(len(others)) for part in combinations(others, size + 1)):
            one = trees(part)
            other = trees(joined - part)
            control.check()
            for node in one.keys() & other.keys():
                if (count := one[node].hedges + other[node].hedges - (node in hedges)) < found.get(
                    node, too_many
                ).hedges:
                    found[node] = _Tree(count, node, (one[node], other[node]))
        queue = sorted((tree.hedges, node) for node, tree in found.items())
        while queue:
            count, node = heapq.heappop(queue)
            for near in beside[node]:
                if count + (near in hedges) < found.get(near, too_many).hedges:
                    found[near] = _Tree(count + (near in hedges), near, (found[node],))
                    heapq.heappush(queue, (found[near].hedges, near))
        return found

    def forest(left: list[int]) -> set[int]:
        """The first link's tree takes in some of the others."""
        options = []
        for part in ((left[0], *more) for size in range(len(left)) for more in combinations(left[1:], size)):
            if joining := trees(frozenset(end for link in part for end in ends[link])):
                branches = [min(joining.values(), key=lambda tree: tree.hedges)]
                for tree in branches:
                    branches += tree.branches
                rest = forest([link for link in left if link not in part])
                options.append(hedges.intersection(tree.root for tree in branches) | rest)
        return min(options, key=len, default=set())

    too_many = _Tree(most + 1, 0, ())
    return union(1 << cell for cell in forest(list(range(len(links)))))


class _RepairModel:
    def __init__(self, draft: Draft, bricks: Mapping[str, int] | None, taken: Sequence[int], control: Control) -> None:
        self._draft = draft
        self._control = control
        self._bricks = bricks
        self._model = model = new_model()
        self._hedge = {cell: model.new_bool_var("") for cell in bits(draft.drawn & draft.changeable)}
        self._drawn = set(bits(draft.drawn))
        if bricks is not None:
            self._lay(bricks)
        self._changes = sum(map(self._changed, self._hedge))
        for changes in taken:
            model.add_bool_or([~self._changed(cell) if cell in self._hedge else True for cell in bits(changes)])
        self._cut(draft.closed(draft.drawn), draft.drawn)

    def _lay(self, bricks: Mapping[str, int]) -> None:
        draft = self._draft
        model = self._model
        fixed = set(bits(draft.drawn & draft.inside & ~draft.changeable))
        covering: dict[int, list[IntVar]] = defaultdict(list, {cell: [] for cell in (*fixed, *self._hedge)})
        laid: dict[str, list[IntVar]] = defaultdict(list)
        for shape, cells in placements(draft, draft.drawn & draft.inside, draft.changeable, bricks, self._control):
            # Leaving out a brick that lies mostly on green would change less, and close nothing.
            if 2 * len(self._drawn.intersection(cells)) >= len(cells) or not fixed.isdisjoint(cells):
                laid[shape].append(brick := model.new_bool_var(""))
                for cell in cells:
                    covering[cell].append(brick)
        for cell, candidates in covering.items():
            self._control.check()
            if cell not in self._drawn:
                self._hedge[cell] = model.new_bool_var("")
            model.add_exactly_one(candidates if cell in fixed else [*candidates, ~self._hedge[cell]])
        for shape, candidates in laid.items():
            model.add(sum(candidates) <= bricks[shape])

    def _changed(self, cell: int) -> "IntVar":
        return ~self._hedge[cell] if cell in self._drawn else self._hedge[cell]  # type: ignore[return-value]

    def _is_hedge(self, cell: int) -> "LinearExpr | int":
        return self._hedge.get(cell, int(cell in self._drawn))

    def _cut(self, links: Iterable[Link], hedges: int) -> None:
        for link in links:
            for cut in {*self._draft.cuts(link, hedges), *self._draft.cuts(link.backwards, hedges)}:
                self._control.check()
                self._model.add_bool_or([~self._hedge[cell] for cell in bits(cut)])

    def _solve(self, hint: int | None, **limits: float) -> tuple[SolverRun, int]:
        self._model.clear_hints()  # type: ignore[no-untyped-call]
        for cell, hedge in self._hedge.items() if hint is not None else ():
            self._model.add_hint(hedge, bool(hint and hint >> cell & 1))
        outcome = solve_model(self._model, self._control, **_SOLVER, **limits)
        changed = [cell for cell in self._hedge if outcome.found and outcome.solver.boolean_value(self._changed(cell))]
        return outcome, self._draft.drawn ^ union(1 << cell for cell in changed)

    def fewest(self, best: int | None) -> Iterator[Fewest]:
        """Ever better repairs."""
        draft = self._draft
        self._model.minimize(self._changes)
        while True:
            outcome, hedges = self._solve(None)
            if not outcome.found:
                yield Fewest(best, outcome.proved)
                return
            closed = draft.closed(hedges)
            # Taking out hedges opens a route, but may leave a piece that no brick fits.
            valid = hedges if not closed else draft.opened(hedges) if self._bricks is None else None
            if valid is not None and (best is None or draft.changes(valid) <= draft.changes(best)):
                best = valid
            proved = outcome.proved and best is not None and draft.changes(best) == draft.changes(hedges)
            yield Fewest(best, proved)
            if proved:
                return
            self._control.check()
            self._cut(closed, hedges)

    def cheapest(self, costs: Mapping[int, int]) -> int | None:
        self._model.minimize(sum(costs[cell] * self._changed(cell) for cell in self._hedge))
        outcome, hedges = self._solve(None, max_deterministic_time=_EFFORT_FOR_LIKENESS / 4)
        return hedges if outcome.found else None

    def most_faithful(self, best: int, costs: Mapping[int, int]) -> Iterator[int]:
        """Ever better repairs with as many changes as this one. Pockets of green get cuts too, which cost to ignore."""
        draft = self._draft
        model = self._model
        model.add(self._changes == draft.changes(best))
        cost = sum(costs[cell] * self._changed(cell) for cell in self._hedge) + self._asymmetry() + self._bareness()
        shut_in: dict[int, IntVar] = {}
        hedges = best
        fewest_pockets = len(pockets := list(islice(draft.pockets(best), _MOST_POCKETS)))
        effort = _EFFORT_FOR_LIKENESS
        while effort > 0:
            for pocket in pockets:
                self._control.check()
                first = pocket.source.bit_length() - 1
                shut = shut_in.setdefault(first, model.new_bool_var(""))
                filled = [self._hedge[first]] if first in self._hedge else []
                for cut in islice(draft.cuts(pocket._replace(source=1 << first), hedges), 3):
                    model.add_bool_or([shut, *filled, *(~self._hedge[cell] for cell in bits(cut))])
            model.minimize(cost + _SHUT_IN_GREEN * sum(shut_in.values()))
            outcome, hedges = self._solve(best, max_deterministic_time=min(effort, _EFFORT_FOR_LIKENESS / 2))
            effort -= max(outcome.solver.deterministic_time, _EFFORT_FOR_LIKENESS / _ROUNDS_FOR_LIKENESS)
            if not outcome.found:
                return
            self._cut(closed := draft.closed(hedges), hedges)
            pockets = list(islice(draft.pockets(hedges), _MOST_POCKETS))
            if not closed and len(pockets) <= fewest_pockets:
                best = hedges
                fewest_pockets = len(pockets)
                yield best
                if len(pockets) <= sum(map(outcome.solver.boolean_value, shut_in.values())):
                    return

    def _asymmetry(self) -> "LinearExpr | int":
        draft = self._draft
        model = self._model
        pairs = {tuple(sorted((cell, draft.image(cell, it)))) for it in draft.symmetries for cell in self._hedge}
        unlike = []
        for one, other in sorted(pairs):
            self._control.check()
            unlike.append(differ := model.new_bool_var(""))
            model.add(differ >= self._is_hedge(one) - self._is_hedge(other))
            model.add(differ >= self._is_hedge(other) - self._is_hedge(one))
        return _BROKEN_SYMMETRY // max(len(draft.symmetries), 1) * sum(unlike)

    def _bareness(self) -> "LinearExpr | int":
        """A line with small gaps can still be seen; one that has lost a long stretch cannot."""
        stride = self._draft.board.stride
        bare = []
        for cell in self._drawn.intersection(self._hedge) if self._bricks is not None else ():
            self._control.check()
            near = [at for step in (0, *_round_about(stride)) if (at := cell + step) in self._drawn]
            if len(near) > 1 and all(at in self._hedge for at in near):
                bare.append(self._model.new_bool_var(""))
                self._model.add_bool_or([bare[-1], *(self._hedge[at] for at in near)])
        return _BARE_STRETCH * sum(bare)


def placements(
    draft: Draft, hedges: int, spare: int, bricks: Mapping[str, int], control: Control
) -> Iterator[Placement]:
    """Each place for a brick that lies on some of these hedges, and otherwise on `spare` cells."""
    room = hedges | spare
    stride = draft.board.stride
    for shape in (shape for shape, count in bricks.items() if count):
        for footprint in footprints(shape):
            steps = [down * stride + across for down, across in footprint]
            firsts = union(hedges >> step for step in steps)
            for step in steps:
                firsts &= room >> step
            for first in bits(firsts):
                control.check()
                yield Placement(shape, tuple(first + step for step in steps))


def _round_about(stride: int) -> tuple[int, ...]:
    """The steps to the eight cells round one, clockwise from above."""
    return -stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -stride - 1


def change_costs(draft: Draft, random: Random, control: Control) -> dict[int, int]:
    """For each cell that may change, how much that would alter the drawing's outline and its routes."""
    board = draft.board
    drawn = set(bits(draft.drawn))
    edge = set(bits(board.beside(board.mask(draft.layout.spaces(OFF_BOARD)))))
    costs = {}
    for cell in bits(draft.changeable):
        ring = [cell + step in drawn for step in _round_about(board.stride)]
        # The hedges round it that would be apart without it. With one, the line only gets longer, shorter or thinner.
        arms = sum(not ring[side] and (ring[side + 1] or ring[(side + 2) % 8]) for side in (0, 2, 4, 6))
        costs[cell] = _CHANGED_OUTLINE * ((arms != 1) + 2 * (cell in edge)) + random.randrange(_BY_LOT)
    for link in draft.routes.values():
        control.check()
        out, home = (draft.distances(end, draft.drawn, link.walls) for end in (link.source, link.target))
        steps = min((out[cell] for cell in bits(link.target) if cell in out), default=None)
        if steps is None:
            continue
        on_route = {cell: out[cell] for cell in out if out[cell] + home.get(cell, steps + 1) == steps}
        abreast = Counter(on_route.values())
        for cell in costs:
            if cell in on_route:
                costs[cell] += _CHANGED_ROUTE // abreast[on_route[cell]]
            elif cell in drawn:
                sides = [cell + step for step in _round_about(board.stride)[::2]]
                shortest = sum(min(field.get(side, steps) for side in sides) + 1 for field in (out, home))
                costs[cell] += _CHANGED_ROUTE * (shortest < steps)
    return costs


_SPACING = 4
_PIECE = 6
"""Thinned hedges are kept in pieces of about this many studs, as on the classic board, and so far apart at best."""


def _thinned(draft: Draft, hedges: int, bricks: Mapping[str, int], random: Random, control: Control) -> int | None:
    """As many of these hedges as a greedy choice of bricks builds, each piece where the drawing is barest so far.

    None if that leaves out a hedge that has to stay.
    """
    stride = draft.board.stride
    left = Counter(bricks)
    places = list(placements(draft, hedges & draft.inside, 0, bricks, control))
    covering = defaultdict(list)
    for place in places:
        for cell in place.cells:
            covering[cell].append(place)
    fixed = set(bits(hedges & draft.inside & ~draft.changeable))
    costs = change_costs(draft, random, control)
    rims = ((cell, *draft.board.space(cell)) for cell in covering)
    height = draft.layout.height - 1
    width = draft.layout.width - 1
    barren = {cell: min(_SPACING, row, column, height - row, width - column) for cell, row, column in rims}
    """The steps to the nearest brick, or to the border."""

    def merit(place: Placement) -> float:
        worth = sum(100 * barren[cell] + costs.get(cell, 1000) for cell in place.cells) / len(place.cells)
        return worth + 10 * len(place.cells)

    def fits(place: Placement) -> bool:
        return left[place.shape] > 0 and all(barren.get(cell) for cell in place.cells)

    def lay(place: Placement) -> None:
        images = [tuple(draft.image(cell, mirror) for cell in place.cells) for mirror in draft.symmetries]
        for copy in (place._replace(cells=cells) for cells in (place.cells, *images)):
            if fits(copy):
                left[copy.shape] -= 1
                for cell, (steps, offset) in product(copy.cells, around):
                    if barren.get(cell + offset, 0) > steps:
                        barren[cell + offset] = steps

    spread = range(1 - _SPACING, _SPACING)
    around = [(max(abs(down), abs(across)), down * stride + across) for down in spread for across in spread]
    queue = sorted((-merit(place), place) for place in places)
    while queue:
        control.check()
        before, place = heapq.heappop(queue)
        if fits(place) and -before > merit(place):
            heapq.heappush(queue, (-merit(place), place))
            continue
        piece: list[int] = []
        while fits(place) and len(piece) + len(place.cells) <= max(_PIECE + 2, len(place.cells)):
            lay(place)
            piece += place.cells
            joining = [
                it for cell in piece for step in (1, -1, stride, -stride) for it in covering.get(cell + step, ())
            ]
            place = max(
                filter(fits, joining), key=lambda it: (left[it.shape] / bricks[it.shape], merit(it)), default=place
            )
    laid = {cell for cell, steps in barren.items() if not steps}
    return hedges & ~draft.inside | union(1 << cell for cell in laid) if fixed <= laid else None
