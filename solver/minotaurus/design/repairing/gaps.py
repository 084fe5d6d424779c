"""The fewest hedges whose removal gives the shut-in teams a route again.

That is a Steiner forest, which the Dreyfus-Wagner recursion finds. CP-SAT's cuts would find it too, but take minutes
where hedges lie thick.
"""

import heapq
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, TypeVar

from minotaurus.board.bitboard import bits, rising_bits, union
from minotaurus.design.repairing.draft import Draft, Link
from minotaurus.work.control import Control

Item = TypeVar("Item")


def fewest_gaps(draft: Draft, most: int, control: Control) -> int:
    """The mask of those hedges, given that `most` are enough. Links with other walls than the first are left out."""
    closed = draft.closed(draft.drawn)
    if not closed:
        return 0
    links = [link for link in closed if link.walls == closed[0].walls]
    search = _ForestSearch(draft, links, most, control)
    return union(1 << cell for cell in search.forest(range(len(links))))


class _End(NamedTuple):
    """One end of a link. A tree has to take in one of its nodes."""

    nodes: frozenset[int]
    owner: int
    """Links share an end only where it is one node, as they may use different ones of several. Then this is -1."""


class _Tree(NamedTuple):
    hedges: int
    """How many it takes in."""
    root: int
    branches: tuple["_Tree", ...]


class _ForestSearch:
    """Works on a graph in which a node is a hedge, which costs 1, or a whole patch of green, which is free."""

    def __init__(self, draft: Draft, links: Sequence[Link], most: int, control: Control) -> None:
        self._control = control
        self._most = most
        self._hedges = set(rising_bits(draft.drawn & draft.changeable))
        self._node_of = {cell: cell for cell in self._hedges}
        cells_of = {cell: 1 << cell for cell in self._hedges}
        green = draft.ground(draft.drawn, links[0].walls)
        for patch in draft.board.regions(green, green):
            control.check()
            node = patch.bit_length() - 1
            cells_of[node] = patch
            self._node_of |= dict.fromkeys(bits(patch), node)
        self._beside = {node: self._nodes_in(draft.board.spread(cells) & ~cells) for node, cells in cells_of.items()}
        self._ends = [
            (self._end(link.source, owner), self._end(link.target, owner)) for owner, link in enumerate(links)
        ]
        self._known: dict[frozenset[_End], dict[int, _Tree]] = {}

    def _nodes_in(self, mask: int) -> frozenset[int]:
        self._control.check()
        return frozenset(self._node_of[cell] for cell in bits(mask) if cell in self._node_of)

    def _end(self, mask: int, owner: int) -> _End:
        nodes = self._nodes_in(mask)
        return _End(nodes, owner if len(nodes) > 1 else -1)

    def forest(self, links: Sequence[int]) -> set[int]:
        """The fewest hedges that join the links with these indexes. The first one's tree takes in some others."""
        if not links:
            return set()
        options = []
        for others in _subsets(links[1:]):
            together = (links[0], *others)
            trees = self._trees(frozenset(end for link in together for end in self._ends[link]))
            if trees:
                tree = min(trees.values(), key=lambda tree: tree.hedges)
                rest = self.forest([link for link in links if link not in together])
                options.append(self._hedges_in(tree) | rest)
        return min(options, key=len, default=set())

    def _hedges_in(self, tree: _Tree) -> set[int]:
        nodes = set()
        branches = [tree]
        while branches:
            branch = branches.pop()
            nodes.add(branch.root)
            branches += branch.branches
        return nodes & self._hedges

    def _trees(self, ends: frozenset[_End]) -> dict[int, _Tree]:
        """For each node, the tree with the fewest hedges that joins it to all these ends."""
        if ends not in self._known:
            self._known[ends] = self._grown(self._forking_trees(ends))
        return self._known[ends]

    def _forking_trees(self, ends: frozenset[_End]) -> dict[int, _Tree]:
        """The best trees that fork at their root, into one for some of the ends and one for the rest."""
        first, *others = sorted(ends, key=lambda end: (min(end.nodes), end.owner, len(end.nodes)))
        if not others:
            return {node: _Tree(self._cost(node), node, ()) for node in first.nodes}
        found: dict[int, _Tree] = {}
        for part in filter(None, _subsets(others)):
            one = self._trees(frozenset(part))
            other = self._trees(ends.difference(part))
            self._control.check()
            for node in one.keys() & other.keys():
                hedges = one[node].hedges + other[node].hedges - self._cost(node)
                if self._is_better(hedges, found.get(node)):
                    found[node] = _Tree(hedges, node, (one[node], other[node]))
        return found

    def _grown(self, found: dict[int, _Tree]) -> dict[int, _Tree]:
        """With the trees that lead from every other node to one of these, by Dijkstra's algorithm."""
        queue = sorted((tree.hedges, node) for node, tree in found.items())
        while queue:
            so_far, node = heapq.heappop(queue)
            for near in self._beside[node]:
                hedges = so_far + self._cost(near)
                if self._is_better(hedges, found.get(near)):
                    found[near] = _Tree(hedges, near, (found[node],))
                    heapq.heappush(queue, (hedges, near))
        return found

    def _cost(self, node: int) -> int:
        return int(node in self._hedges)

    def _is_better(self, hedges: int, known: _Tree | None) -> bool:
        return hedges < known.hedges if known else hedges <= self._most


def _subsets(items: Sequence[Item]) -> Iterator[tuple[Item, ...]]:
    """All of them, the empty one first."""
    for size in range(len(items) + 1):
        yield from combinations(items, size)
