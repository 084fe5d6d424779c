"""The networkx model of the route rule: routes, routes that share no space, chokepoints, and what closes a route.

networkx is slow to import, so import this module where it is first needed.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import permutations
from typing import Any, NamedTuple

import networkx as nx
from networkx.algorithms import approximation, connectivity
from networkx.algorithms.flow import build_residual_network

from minotaurus.board.layout import AREA, GREEN, HEDGE, Layout
from minotaurus.board.spaces import TEAMS, Space, Wall

_FROM = "block"
_TO = "area"


class Reopening(NamedTuple):
    """What to take away so that a team has a route again."""

    obstacles: tuple[Space | Wall, ...]
    """Hedges and walls. None at all if no removal helps."""
    any_one: bool
    """Whether each is enough alone. If not, all must go, and no fewer would do."""


class RouteGraph:
    """The routes of every team, with the walls where they are. Pieces are ignored.

    `graph` has a node for each space that a route may use, and an edge for each step, a passage being one. Each team
    has two more nodes, at which its routes begin and end. Their edges run one way, so that they are no short cut.
    """

    def __init__(self, layout: Layout, walls: Iterable[Wall]) -> None:
        self.layout = layout
        self._wall_on = {space: wall for wall in walls for space in wall}
        walkable = [space for sign in (GREEN, *AREA.values()) for space in layout.spaces(sign)]
        self._nodes = {space: space for space in walkable if space not in self._wall_on}
        self.graph = _steps_between(layout, self._nodes)

    def doorstep(self, team: str) -> list[Space]:
        """The free green spaces next to the team's starting block."""
        return sorted(self.graph[team, _FROM])

    def route(self, team: str) -> tuple[Space, ...]:
        """One shortest route, from the step off the block; empty if there is none."""
        layers: list[set[Any]] = []
        for layer in nx.bfs_layers(self.graph, self.doorstep(team)):
            if (team, _TO) in layer:
                way = [(team, _TO)]
                for earlier in reversed(layers):
                    way.append(max(earlier.intersection(self.graph.predecessors(way[-1]))))
                return tuple(way[:0:-1])  # type: ignore[arg-type]
            layers.append(set(layer))
        return ()

    def steps(self, team: str) -> int | None:
        """The steps of the team's shortest route; None if it has none."""
        return len(self.route(team)) or None

    def disjoint_routes(self, team: str) -> int:
        """The most routes that share no space, which is also the fewest spaces that would close them all."""
        ends = (team, _FROM), (team, _TO)
        # Routes taken one by one are a lower bound. Where they use up the doorstep or the area, no flow is needed.
        found = int(approximation.local_node_connectivity(self.graph, *ends))
        if found in (0, self.graph.out_degree(ends[0]), self.graph.in_degree(ends[1])):
            return found
        return int(connectivity.local_node_connectivity(self.graph, *ends, **self._flow_networks))

    def chokepoints(self, team: str) -> tuple[Space, ...]:
        """The spaces that every route passes, in the order in which they are met."""
        start = (team, _FROM)
        node = (team, _TO)
        found = []
        dominators = nx.immediate_dominators(self.graph, start)
        while (node := dominators.get(node, start)) != start:
            found.append(node)
        return tuple(reversed(found))

    def within_reach(self, sources: Iterable[Space], jumping: bool = False) -> set[Space]:
        """The spaces that a hero can come to from any of these, over single hedges too if it is `jumping`."""
        graph = self.graph
        if jumping:
            hedges = {space: space for space in self.layout.spaces(HEDGE)}
            graph = _steps_between(self.layout, self._nodes | hedges)
            graph.remove_edges_from([(one, other) for one in hedges for other in graph[one] if other in hedges])
        layers = nx.bfs_layers(graph, [space for space in sources if space in self._nodes])
        return {node for layer in layers for node in layer if node in self._nodes}

    def reopening(self, team: str) -> Reopening:
        """For a team without a route: the way that crosses the fewest hedges and walls."""
        graph = self._with_obstacles
        start = (team, _FROM)
        end = (team, _TO)
        crossed, ways = nx.single_source_dijkstra(graph, start)
        assert isinstance(crossed, dict) and isinstance(ways, dict)
        if crossed.get(end) != 1:
            return Reopening(tuple(node for node in ways.get(end, ()) if node not in self.graph), False)
        beyond = nx.single_source_dijkstra_path_length(graph.reverse(copy=False), end, cutoff=0)
        enough = [node for node in beyond if node not in self.graph and crossed.get(node) == 1]
        return Reopening(tuple(sorted(enough, key=lambda it: (isinstance(it, Space), it))), True)

    @cached_property
    def _with_obstacles(self) -> "nx.DiGraph[Any]":
        """Each hedge and each wall is a node too, which costs 1 to enter."""
        walls = {space: wall for space, wall in self._wall_on.items() if self.layout[space] == GREEN}
        graph = _steps_between(self.layout, {**self._nodes, **{at: at for at in self.layout.spaces(HEDGE)}, **walls})
        for _, node, data in graph.edges(data=True):
            data["weight"] = node not in self.graph
        return graph

    @cached_property
    def _flow_networks(self) -> dict[str, Any]:
        auxiliary = connectivity.build_auxiliary_node_connectivity(self.graph)
        return {"auxiliary": auxiliary, "residual": build_residual_network(auxiliary, "capacity")}


def _steps_between(layout: Layout, nodes: Mapping[Any, Space | Wall]) -> "nx.DiGraph[Any]":
    """`nodes` has the node of each space that may be entered."""
    graph: nx.DiGraph[Any] = nx.DiGraph()
    graph.add_nodes_from(nodes.values())
    graph.add_edges_from(
        (node, nodes[other])
        for (row, column), node in nodes.items()
        for other in ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
        if other in nodes
    )
    for mouths in sorted(layout.passages):
        if all(mouth in nodes and layout[mouth] == GREEN for mouth in mouths):
            graph.add_edges_from((nodes[one], nodes[other]) for one, other in permutations(mouths))
    for team in TEAMS:
        beside = sorted({space for block in layout.block(team) for space in block.neighbours() if space in nodes})
        graph.add_nodes_from([(team, _FROM), (team, _TO)])
        graph.add_edges_from(((team, _FROM), nodes[space]) for space in beside if layout[space] in (GREEN, HEDGE))
        graph.add_edges_from((space, (team, _TO)) for space in layout.area(team) if space in nodes)
    return graph
