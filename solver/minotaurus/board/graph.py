"""The networkx model of the route rule: routes, routes that share no space, and chokepoints.

networkx is slow to import, so import this module where it is first needed.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import networkx as nx
from networkx.algorithms.flow import build_residual_network, edmonds_karp

from minotaurus.board.layout import AREA, GREEN, Layout
from minotaurus.board.spaces import Space, Wall

if TYPE_CHECKING:
    Network = nx.DiGraph[Any]


def space_graph(layout: Layout, walls: Iterable[Wall]) -> "nx.Graph[Space]":
    """A node for each space that a route may use, and an edge for each step, a passage being one."""
    covered = {space for wall in walls for space in wall}
    graph: nx.Graph[Space] = nx.Graph()
    graph.add_nodes_from(
        space for sign in (GREEN, *AREA.values()) for space in layout.spaces(sign) if space not in covered
    )
    graph.add_edges_from(
        [(space, other) for space in graph for other in space.neighbours() if other > space and other in graph]
    )
    graph.add_edges_from(mouths for mouths in sorted(layout.passages) if all(mouth in graph for mouth in mouths))
    return graph


class RouteGraph:
    """The routes of every team, with the walls where they are. Pieces are ignored."""

    def __init__(self, layout: Layout, walls: Iterable[Wall]) -> None:
        self.layout = layout
        self.graph = space_graph(layout, walls)

    def doorstep(self, team: str) -> list[Space]:
        """The free green spaces next to the team's starting block."""
        beside = {space for block in self.layout.block(team) for space in block.neighbours()}
        return sorted(space for space in beside if space in self.graph and self.layout[space] == GREEN)

    def steps(self, team: str) -> int | None:
        """The length of the shortest route, counting the step off the block; None if there is no route."""
        area = set(self.layout.area(team))
        layers = enumerate(nx.bfs_layers(self.graph, self.doorstep(team)), 1)
        return next((steps for steps, layer in layers if not area.isdisjoint(layer)), None)

    def has_way_home(self, space: Space, team: str) -> bool:
        return not nx.node_connected_component(self.graph, space).isdisjoint(self.layout.area(team))

    def disjoint_routes(self, team: str) -> int:
        """The most routes that share no space, which is also the fewest spaces that would close them all."""
        flow = edmonds_karp(self._network, (team, "block"), (team, "area"), residual=self._residual)
        return int(flow.graph["flow_value"])

    def chokepoints(self, team: str) -> tuple[Space, ...]:
        """The spaces that every route passes, in the order in which they are met."""
        dominators = nx.immediate_dominators(self._network, (team, "block"))
        spaces, node = list(self.graph), (team, "area")
        found: list[Space] = []
        while (node := dominators.get(node, (team, "block"))) != (team, "block"):
            if isinstance(node, int) and node >= 0:
                found.append(spaces[node])
        return tuple(reversed(found))

    @cached_property
    def _network(self) -> "Network":
        """Space number n is an edge from n to ~n, which one route fills."""
        number = {space: index for index, space in enumerate(self.graph)}
        network: Network = nx.DiGraph()
        network.add_edges_from(((index, ~index) for index in number.values()), capacity=1)
        network.add_edges_from(
            (~number[space], number[other]) for space, others in self.graph.adjacency() for other in others
        )
        for team in AREA:
            network.add_nodes_from([(team, "block"), (team, "area")])
            network.add_edges_from(((team, "block"), number[space]) for space in self.doorstep(team))
            network.add_edges_from(
                (~number[space], (team, "area")) for space in self.layout.area(team) if space in number
            )
        return network

    @cached_property
    def _residual(self) -> "Network":
        residual: Network = build_residual_network(self._network, "capacity")
        return residual
