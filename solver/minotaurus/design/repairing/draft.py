"""A design under repair, on bitboards: which spaces may change, and what a set of hedges has to leave open."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from minotaurus.board.bitboard import bitboard, bits, top_bit, union
from minotaurus.board.layout import GREEN, HEDGE
from minotaurus.board.spaces import Space, Wall
from minotaurus.design.strokes import Box
from minotaurus.design.symmetry import BOTH, QUARTER_TURN, Mirror, mirrors
from minotaurus.files.project import Project

_NEARLY_SYMMETRIC = 0.8
"""The share of its hedges that must have their image for a drawing to count as symmetric."""


class Link(NamedTuple):
    """Two masks that some way has to join, and the cells under walls."""

    source: int
    target: int
    walls: int

    @property
    def backwards(self) -> "Link":
        return Link(self.target, self.source, self.walls)


class Draft:
    """Everywhere here, `hedges` is the mask of all the hedges that a repair would leave, the border included."""

    def __init__(self, project: Project, keep: Iterable[Space] = ()) -> None:
        position = project.start_position()
        layout = project.layout
        pieces = [at for places in (*position.heroes.values(), position.minotaurs) for at in places]
        pairs = (*layout.walls, *position.walls, *layout.passages)
        taken = {at for at in pieces if isinstance(at, Space)}.union(layout.shelters, *pairs)
        taken = {space for space in taken if space in layout}
        inside = set(Box(1, 1, layout.height - 2, layout.width - 2).spaces())
        free = inside.difference(keep)
        self.buried = [space for space in taken & free if layout[space] == HEDGE]
        """Where a hedge stands on a piece, a wall, a mouth or a shelter. Every repair takes it out."""
        self.project = replace(project, layout=layout.painted(dict.fromkeys(self.buried, GREEN)))
        self.layout = self.project.layout
        self.board = board = bitboard(*self.layout.terrain)
        self.drawn = board.hedges
        self.inside = board.mask(inside)
        self.changeable = board.mask(free - taken) & (board.green | board.hedges)
        self.routes = {team: self._route(team, layout.walls) for team in layout.teams if board.area[team]}
        """In the design, for each team on the board."""
        self._players = [team for team in position.players if team in self.routes]
        links = [*self.routes.values(), *(self._route(team, position.walls) for team in self._players)]
        # What no hedge is to blame for is left as it is: `check` says whether the design is valid with it.
        self._links = [link for link in dict.fromkeys(links) if self.joins(link, self.drawn & ~self.changeable)]

    def _route(self, team: str, walls: Iterable[Wall]) -> Link:
        board = self.board
        doorstep = board.beside(board.mask(self.layout.block(team))) & (board.green | board.hedges)
        return Link(doorstep, board.area[team], board.mask(at for wall in walls for at in wall if at in self.layout))

    def with_hedges(self, hedges: int) -> Project:
        signs = dict.fromkeys(self.board.spaces(hedges & ~self.board.hedges), HEDGE)
        signs |= dict.fromkeys(self.board.spaces(self.board.hedges & ~hedges), GREEN)
        return replace(self.project, layout=self.layout.painted(signs))

    def redrawn(self, hedges: int, fixed: int) -> "Draft":
        """With other hedges to count changes from, and more cells that may not change."""
        other = copy(self)
        other.drawn = hedges
        other.changeable = self.changeable & ~fixed
        return other

    def changes(self, hedges: int) -> int:
        return (hedges ^ self.drawn).bit_count()

    def ground(self, hedges: int, walls: int = 0) -> int:
        return (self.board.walkable | self.board.hedges) & ~hedges & ~walls

    def reach(self, link: Link, hedges: int) -> int:
        ground = self.ground(hedges, link.walls)
        return self.board.flood(link.source & ground, ground)

    def joins(self, link: Link, hedges: int) -> bool:
        return bool(self.reach(link, hedges) & link.target)

    def closed(self, hedges: int) -> list[Link]:
        """Links that these hedges part, and that every valid design has."""
        if closed := [link for link in self._links if not self.joins(link, hedges)]:
            return closed
        # An area in several parts: while too few of its spaces are within reach, one more has to be.
        engine = self.project.start_position().engine
        for team in self._players:
            seat = engine.players.index(team)
            link = self.routes[team]._replace(walls=0)
            reached = self.reach(link, hedges) & link.target
            crowded = engine.tables.blocks_on[engine.heroes[seat][0]] & link.target
            if crowded and reached.bit_count() < engine.heroes_needed[seat]:
                closed.append(link._replace(target=link.target & ~reached))
        return closed

    def pockets(self, hedges: int) -> Iterator[Link]:
        """From each patch of green that no team can reach, to the doorsteps."""
        doorsteps = union(link.source for link in self.routes.values())
        walls = union(link.walls for link in self.routes.values())
        lost = self.ground(hedges, walls) & ~self.reach(Link(doorsteps, 0, walls), hedges)
        while green := lost & ~self.board.areas:
            pocket = self.board.flood(top_bit(green), lost)
            lost ^= pocket
            yield Link(pocket & green, doorsteps, walls)

    def barriers(self, link: Link, hedges: int) -> Iterator[tuple[int, int]]:
        """The layers of hedge round the source, inmost first, each with all that lies within it.

        Every way to the target crosses each of them, whatever else is changed.
        """
        ground = self.ground(hedges, link.walls)
        within = self.reach(link, hedges)
        while not within & link.target:
            barrier = (self.board.spread(within) | link.source) & hedges & self.changeable & ~within
            yield barrier, within
            if not barrier:
                return
            within |= self.board.flood(barrier, ground & ~within)

    def cuts(self, link: Link, hedges: int) -> Iterator[int]:
        """The barriers, each without the cells from which no way could go on."""
        passable = self.ground(hedges & ~self.changeable, link.walls)
        for barrier, within in self.barriers(link, hedges):
            beyond = passable & ~within & ~barrier
            yield barrier & (self.board.spread(self.board.flood(link.target & beyond, beyond)) | link.target)

    def opened(self, hedges: int) -> int:
        """Valid: each closed link in turn loses the fewest hedges that part it."""
        while closed := self.closed(hedges):
            link = closed[0]
            ground = self.ground(hedges, link.walls)
            wanted = link.target
            for barrier, within in reversed(list(self.barriers(link, hedges))):
                beyond = self.board.flood(wanted & ground & ~within, ground & ~within)
                gap = top_bit(barrier & (self.board.spread(beyond) | wanted))
                hedges = hedges ^ gap
                wanted = self.board.spread(gap) & within
        return hedges

    def distances(self, source: int, hedges: int, walls: int) -> dict[int, int]:
        ground = self.ground(hedges, walls)
        rings = self.board.rings(source & ground, ground)
        return {cell: steps for steps, ring in enumerate(rings) for cell in bits(ring)}

    @cached_property
    def symmetries(self) -> list[Mirror]:
        """The mirrors and turns under which the drawing is the same, or nearly."""
        layout = self.layout
        hedges = set(self.board.spaces(self.drawn & self.inside))
        turns = mirrors(layout, QUARTER_TURN)[1::2] if layout.width == layout.height else []
        return [
            mirror
            for mirror in mirrors(layout, BOTH)[1:] + turns
            if sum(mirror(space) in hedges for space in hedges) >= _NEARLY_SYMMETRIC * len(hedges)
        ]

    def image(self, cell: int, mirror: Mirror) -> int:
        return self.board.cell(mirror(self.board.space(cell)))
