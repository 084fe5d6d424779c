"""The networkx model of the route rule: routes, routes that share no space, chokepoints, and what closes a route.

networkx is slow to import, so import this module where it is first needed.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import networkx as nx
from networkx.algorithms import connectivity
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

    `graph` has a node for each space that a route may use, and an edge for each step, a passage being one.
    """

    def __init__(self, layout: Layout, walls: Iterable[Wall]) -> None:
        self.layout = layout
        self._wall_on = {space: wall for wall in walls for space in wall}
        walkable = [space for sign in (GREEN, *AREA.values()) for space in layout.spaces(sign)]
        self._nodes = {space: space for space in walkable if space not in self._wall_on}
        self.graph = _steps_between(layout, self._nodes)

    def doorstep(self, team: str) -> list[Space]:
        """The free green spaces next to the team's starting block."""
        return [at for at in _beside_block(self.layout, team) if at in self._nodes and self.layout[at] == GREEN]

    def route(self, team: str) -> tuple[Space, ...]:
        """One shortest route, from the step off the block; empty if there is none."""
        area = set(self.layout.area(team))
        layers: list[set[Space]] = []
        for layer in nx.bfs_layers(self.graph, self.doorstep(team)):
            if arrivals := area.intersection(layer):
                way = [max(arrivals)]
                for earlier in reversed(layers):
                    way.append(max(earlier.intersection(self.graph[way[-1]])))
                return tuple(reversed(way))
            layers.append(set(layer))
        return ()

    def steps(self, team: str) -> int | None:
        """The steps of the team's shortest route; None if it has none."""
        return len(self.route(team)) or None

    def disjoint_routes(self, team: str) -> int:
        """The most routes that share no space, which is also the fewest spaces that would close them all."""
        ends = (team, _FROM), (team, _TO)
        return int(connectivity.local_node_connectivity(self._with_ends, *ends, **self._flow_networks))

    def chokepoints(self, team: str) -> tuple[Space, ...]:
        """The spaces that every route passes, in the order in which they are met."""
        start = (team, _FROM)
        node = (team, _TO)
        found = []
        dominators = nx.immediate_dominators(self._with_ends, start)
        while (node := dominators.get(node, start)) != start:
            found.append(node)
        return tuple(reversed(found))

    def reopening(self, team: str) -> Reopening:
        """For a team without a route: the way that crosses the fewest hedges and walls."""
        graph = self._with_obstacles
        start = (team, _FROM)
        end = (team, _TO)
        crossed, ways = nx.single_source_dijkstra(graph, start)
        assert isinstance(crossed, dict) and isinstance(ways, dict)
        if crossed.get(end) != 1:
            return Reopening(tuple(node for node in ways.get(end, ()) if self._is_obstacle(node)), False)
        beyond = nx.single_source_dijkstra_path_length(graph.reverse(copy=False), end, cutoff=0)
        enough = [node for node in beyond if self._is_obstacle(node) and crossed.get(node) == 1]
        return Reopening(tuple(sorted(enough, key=lambda it: (isinstance(it, Space), it))), True)

    def _is_obstacle(self, node: object) -> bool:
        return isinstance(node, Space | Wall) and node not in self._nodes

    @cached_property
    def _with_ends(self) -> "nx.DiGraph[Any]":
        return _with_ends(self.graph, self.layout, self._nodes)

    @cached_property
    def _with_obstacles(self) -> "nx.DiGraph[Any]":
        """Each hedge and each wall is a node too, which costs 1 to enter."""
        walls = {space: wall for space, wall in self._wall_on.items() if self.layout[space] == GREEN}
        nodes: dict[Space, Space | Wall] = {**self._nodes, **{at: at for at in self.layout.spaces(HEDGE)}, **walls}
        graph = _with_ends(_steps_between(self.layout, nodes), self.layout, nodes)
        for _, node, data in graph.edges(data=True):
            data["weight"] = self._is_obstacle(node)
        return graph

    @cached_property
    def _flow_networks(self) -> dict[str, Any]:
        auxiliary = connectivity.build_auxiliary_node_connectivity(self._with_ends)
        return {"auxiliary": auxiliary, "residual": build_residual_network(auxiliary, "capacity")}


def _steps_between(layout: Layout, nodes: Mapping[Any, Space | Wall]) -> "nx.Graph[Any]":
    """`nodes` has the node of each space that may be entered."""
    graph: nx.Graph[Any] = nx.Graph()
    graph.add_nodes_from(nodes.values())
    graph.add_edges_from(
        (node, nodes[other])
        for (row, column), node in nodes.items()
        for other in ((row, column + 1), (row + 1, column))
        if other in nodes
    )
    for mouths in sorted(layout.passages):
        if all(mouth in nodes and layout[mouth] == GREEN for mouth in mouths):
            graph.add_edge(nodes[mouths.first], nodes[mouths.second])
    return graph


def _with_ends(steps: "nx.Graph[Any]", layout: Layout, nodes: Mapping[Any, Space | Wall]) -> "nx.DiGraph[Any]":
    """With two more nodes for each team, where its routes begin and end. Their edges run one way: no short cut."""
    graph: nx.DiGraph[Any] = nx.DiGraph()
    graph.add_nodes_from(steps)
    graph.add_edges_from((node, other) for node, neighbours in steps.adjacency() for other in neighbours)
    for team in TEAMS:
        beside = [space for space in _beside_block(layout, team) if space in nodes and layout[space] in (GREEN, HEDGE)]
        graph.add_nodes_from([(team, _FROM), (team, _TO)])
        graph.add_edges_from(((team, _FROM), nodes[space]) for space in beside)
        graph.add_edges_from((space, (team, _TO)) for space in layout.area(team) if space in nodes)
    return graph


def _beside_block(layout: Layout, team: str) -> list[Space]:
    return sorted({space for block in layout.block(team) for space in block.neighbours()})
