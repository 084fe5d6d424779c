"""Bridges: bricks whose openings are left uncut, so that each page of a cut-out stencil stays in one piece."""

from collections.abc import Collection, Mapping, Sequence

from minotaurus.board import Space
from minotaurus.bricks import HEDGES, WALLS, Element, connected_groups, half_turn
from minotaurus_editor.drawing.stencil.regions import Region


def paper_of(region: Region, piece_at: Mapping[Space, Element], bridges: Collection[Element]) -> set[Space]:
    """The spaces that are still paper once the openings are cut."""
    return {space for space in region.spaces() if space not in piece_at or piece_at[space] in bridges}


def find_bridges(
    regions: Sequence[Region], piece_at: Mapping[Space, Element], far_corner: Space | None
) -> set[Element]:
    """The bricks whose paper has to stay so that no page falls apart. Paper that only touches at a corner is apart.

    A bridge is one on every page that it lies on, or one page could not lie flat on the brick set through another. For
    the same reason, with a `far_corner`, so is the brick half a turn away.
    """
    bridges: set[Element] = set()
    settled = False
    seen: dict[Region, set[Element]] = {}
    while not settled:
        settled = True
        for region in regions:
            own = {piece for piece in bridges if any(map(region.holds, piece.spaces))}
            if seen.get(region) == own:
                continue
            seen[region] = own
            islands = connected_groups(paper_of(region, piece_at, bridges))
            if len(islands) > 1:
                found = _join(islands, region, piece_at)
                bridges |= found
                if far_corner:
                    bridges |= {piece_at[half_turn(piece.spaces[0], far_corner)] for piece in found}
                settled = False
    return bridges


def _join(islands: list[list[Space]], region: Region, piece_at: Mapping[Space, Element]) -> set[Element]:
    """A cheap set of bricks that links all the islands: a Steiner tree, without what it can do without."""
    # Imported here because most boards have no ring, and networkx is slow to load.
    import networkx as nx

    pieces = sorted({piece_at[space] for space in region.spaces() if space in piece_at})
    first_piece = len(islands)
    node_at = {space: node for node, piece in enumerate(pieces, first_piece) for space in piece.spaces}
    node_at |= {space: node for node, island in enumerate(islands) for space in island}
    costs = [0] * first_piece + [_cost(piece) for piece in pieces]
    graph: nx.Graph[int] = nx.Graph()
    for space in region.spaces():
        # Looking only to the right and down finds each pair of neighbours once.
        for beside in filter(region.holds, space.neighbours()[2:]):
            one = node_at[space]
            other = node_at[beside]
            if one != other:
                graph.add_edge(one, other, weight=costs[one] + costs[other])
    tree = nx.approximation.steiner_tree(graph, list(range(first_piece)), method="mehlhorn")
    joined = graph.subgraph(tree).copy()
    for node in sorted(set(joined) - set(nx.articulation_points(joined)), key=lambda node: -costs[node]):
        if node >= first_piece:
            first, *others = joined[node]
            without = nx.restricted_view(joined, [node], [])
            if all(nx.has_path(without, first, other) for other in others):
                joined.remove_node(node)
    return {pieces[node - first_piece] for node in joined if node >= first_piece}


def _cost(piece: Element) -> int:
    """A short plain brick is the easiest to add later, but a 1x1 has little room to say so."""
    return (10 if piece.kind in (HEDGES, WALLS) else 15) + abs(len(piece.spaces) - 2)
